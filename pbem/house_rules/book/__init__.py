"""The workbook as rules have it: what a dotted name means, its value, and who may see it."""
