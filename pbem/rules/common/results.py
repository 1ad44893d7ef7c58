"""Reconciling what the two sides say of a table battle."""

from collections.abc import Iterable, Mapping
from typing import Any

Cells = dict[str, Any]
"""A result, or part of one, by field."""


def combined(claims: Iterable[Mapping[str, Any]]) -> tuple[Cells, bool]:
    """The parts of a result put together, and whether any two of them differ."""
    cells: Cells = {}
    conflicts = [differ(cells.setdefault(field, said), said) for c in claims for field, said in c.items()]
    return cells, any(conflicts)


def differ(one: object, other: object) -> bool:
    """The items of a tuple, such as broken commands, may come in any order."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return sorted(one) != sorted(other)
    return one != other
