"""Tells what kind of remark some words are, from labelled examples. See docs/reading.md."""
