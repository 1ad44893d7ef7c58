"""A campaign's workbook as typed records, with no file in sight."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from msgspec import UNSET, Struct, structs

from pbem.core.problems import Problem, error, warning
from pbem.core.settings import Settings
from pbem.core.sheets import Row, own_field, titles_of

R = TypeVar("R", bound=Row)
S = TypeVar("S", bound=Settings)


class Layout(Struct, frozen=True):
    """The settings and sheets of one rule set, in the order of a new workbook's tabs."""

    settings: type[Settings]
    sheets: tuple[type[Row], ...]
    required: tuple[str, ...] = ("Provinces",)
    """The sheets that a workbook must have, besides Settings."""
    own: Mapping[str, tuple[str, ...]] = {}
    """By sheet, the headings of the umpire's own to read and write. For Settings, the names of rows."""
    other_names: Mapping[str, tuple[str, ...]] = {}
    """What a declared sheet, heading or setting may also be called. One that is added gets the first."""

    def names_for(self, title: str) -> tuple[str, ...]:
        return (*self.other_names.get(title, ()), title)


class Book(Struct, frozen=True):
    settings: Settings
    tables: Mapping[str, tuple[Row, ...]]
    """By the sheet's declared name. A sheet that is missing has no rows."""
    cells: Mapping[tuple[str, str], str] = {}
    """By sheet and field: `Armies!C` for a column, and `Settings!B6` for a setting."""
    layout: Layout | None = None
    """What it was read with, for formulas, which may name sheets that have no rows yet."""

    @staticmethod
    def of(settings: Settings, *tables: tuple[type[Row], Iterable[Row]]) -> "Book":
        return Book(settings, {record.sheet: tuple(rows) for record, rows in tables})

    def rows(self, record: type[R]) -> tuple[R, ...]:
        return cast(tuple[R, ...], self.tables.get(record.sheet, ()))

    def settings_as(self, record: type[S]) -> S:
        """The settings, with the type that the rule set's layout declared."""
        if not isinstance(self.settings, record):
            raise TypeError(f"these settings are not {record.__name__}")
        return self.settings

    def with_rows(self, record: type[R], rows: Iterable[R]) -> "Book":
        return structs.replace(self, tables={**self.tables, record.sheet: tuple(rows)})

    def with_settings(self, **changes: Any) -> "Book":
        return structs.replace(self, settings=structs.replace(self.settings, **changes))

    def overlaid(self, dumped: "Book") -> "Book":
        """With the settings and tables that the rules keep in place of its own. No own cell is lost."""
        tables = {
            sheet: _keeping_own(self.tables.get(sheet, ()), rows) for sheet, rows in dumped.tables.items()
        }
        settings = dumped.settings.with_own(self.settings.own_cells() | dumped.settings.own_cells())
        return structs.replace(self, settings=settings, tables={**self.tables, **tables})

    def cell(self, row: Row, field: str) -> str:
        """`Armies!C7`, or as near as can be said of a column or row that is not in the file."""
        column = self.cells.get((row.sheet, field))
        if column and row.row:
            return f"{column}{row.row}"
        return f"{row.sheet}, {titles_of(type(row))[field]} of {row.label()}"

    def own_cell(self, row: Row, heading: str) -> str:
        column = self.cells.get((row.sheet, own_field(heading).name))
        return f"{column}{row.row}" if column and row.row else f"{row.sheet}, {heading} of {row.label()}"

    def setting_cell(self, field: str) -> str:
        return self.cells.get(("Settings", field)) or f"Settings, {titles_of(type(self.settings))[field]}"

    def error(self, row: Row, field: str, message: str) -> Problem:
        return error(self.cell(row, field), message)

    def warning(self, row: Row, field: str, message: str) -> Problem:
        return warning(self.cell(row, field), message)


def _keeping_own(old: tuple[Row, ...], new: tuple[Row, ...]) -> tuple[Row, ...]:
    """A rule set may rebuild a row from its declared fields and its number alone."""
    if old is new:
        return new
    had = {row.row: row for row in old if row.row and row.own is not UNSET}

    def kept(row: Row) -> Row:
        was = had.get(row.row, row)
        return row if was.own == row.own else row.with_own(was.own_cells() | row.own_cells())

    return tuple(map(kept, new)) if had else new
