"""Cells as they are stored, before they are parsed as their column's kind."""

from datetime import datetime, time, timedelta
from typing import Literal

from msgspec import Struct

from pbem.core.names import tidy
from pbem.workbook.xlsx.areas import Area, Spot
from pbem.workbook.xlsx.number_formats import format_kind

Stored = str | int | float | bool | datetime | time | timedelta | None


class Cell(Struct, frozen=True):
    value: Stored = None
    formula: bool = False
    fault: Literal["", "no result", "error"] = ""
    number_format: str = "General"
    """Known only of a number or a date."""
    source: str = ""
    """Its formula's text. A cell that shares a formula has that of the first."""

    @property
    def number(self) -> int | float | None:
        """A percentage is not one, since `50%` in a column of per cent means 50."""
        if isinstance(self.value, bool) or not isinstance(self.value, int | float):
            return None
        return None if format_kind(self.number_format) == "percent" else self.value

    @property
    def blank(self) -> bool:
        return self.value is None and not self.fault

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            return tidy(self.value)
        match self.value:
            case bool():
                return str(self.value).upper()
            case int() | float() if self.number is None:
                return f"{self.value * 100:.12g}%"
            case float():
                return f"{self.value:.15g}"
        return "" if self.value is None else str(self.value)


BLANK = Cell()
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


def text_cell(text: str, *, formula: bool = False) -> Cell:
    """A cell with this text. Spaces and invisible characters alone make a blank cell."""
    seen = text if text.isascii() else text.translate(_INVISIBLE)
    return Cell(seen if seen.strip() else None, formula)


RowCells = dict[int, Cell]
"""The cells of a row that hold anything, by column."""


class Grid(Struct, frozen=True):
    """The rows of a sheet that hold anything, in order."""

    rows: dict[int, RowCells]
    merged: tuple[Area, ...] = ()
    totals: tuple[Area, ...] = ()
    """The totals rows of its Excel tables."""
    comments: dict[Spot, str] = {}

    def at(self, row: int, column: int) -> Cell:
        return self.rows.get(row, {}).get(column, BLANK)
