"""Carrying the rules out, each at its time in a turn, and foreseeing that in a receipt."""
