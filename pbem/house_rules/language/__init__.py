"""The text of a rule: its formulas and effects are parsed, and formulas worked out on plain values."""
