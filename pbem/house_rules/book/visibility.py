"""What one power may see: what its view has, and of the umpire's own cells those that Show gives it."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec import structs

from pbem.core.book import Book
from pbem.core.names import fold
from pbem.core.records import ShowRow
from pbem.core.sheets import Row
from pbem.house_rules.book.schema import (
    PLACE_HEADINGS,
    POWERS,
    PROVINCES,
    SETTINGS,
    TREASURIES,
    Schema,
    Sheet,
    SheetColumn,
)
from pbem.house_rules.book.working_book import CellChange, LiveRow
from pbem.house_rules.language.values import as_text

Shown = dict[SheetColumn, set[str]]
"""The columns that Show has, each with its Seen by."""


def columns_shown(schema: Schema, rows: Iterable[ShowRow]) -> Shown:
    shown: Shown = {}
    for row in rows:
        sheet = schema.settings if fold(row.source) == fold(SETTINGS) else schema.named(row.source)
        if sheet is None or (sheet.name == SETTINGS and row.seen_by != "everyone"):
            continue
        whole = not row.columns.strip() or sheet.name == SETTINGS
        named = (sheet.one_of([heading]) for heading in re.split("[,;\n]", row.columns))
        for column in sheet.columns.values() if whole else filter(None, named):
            if not (sheet.name == SETTINGS and column.field):
                shown.setdefault(column, set()).add(row.seen_by)
    return shown


class Viewer:
    """`view` is the rule set's view for this power, dumped. `sight` is None where there is no fog."""

    def __init__(
        self,
        power: str | None,
        view: Book,
        shown: Shown,
        allies: Collection[str],
        sight: Collection[str] | None,
    ) -> None:
        self._power, self._view, self._shown = power, view, shown
        self._friends = {fold(name) for name in (*allies, power or "") if name}
        self._sight = None if sight is None else set(map(fold, sight))
        self._public: dict[SheetColumn, bool] = {}
        self._labelled: dict[str, dict[str, Row]] = {}

    def sees(self, row: LiveRow, column: SheetColumn) -> bool:
        """Whether it may be told of this cell of a row of the whole book."""
        if self.is_shown(row, column):
            return True
        if not column.field or column.quiet or row.sheet.own or row.sheet.log:
            return False
        if row.sheet.name == SETTINGS or row.sheet.name not in self._view.tables:
            return True
        seen = self._as_seen(row)
        in_public = seen is not None and self._is_public(row.sheet, column)
        if not isinstance(row.raw(column), tuple) and (in_public or self._owns(row)):
            return True
        if seen is None:
            return row.finished and self._in_sight(row) and column.field == "status"
        if isinstance(row.raw(column), tuple):  # A view may have only some of a list, and so of its old one.
            return self._power == row.commander
        return self.knows(LiveRow(row.sheet, seen), column)

    def sees_move(self, change: CellChange) -> bool:
        """False if it takes another's row from or to a place that is out of sight, as with a march."""
        row, column = change.row, change.column
        if self._sight is None or column is None or column is not row.sheet.one_of(PLACE_HEADINGS):
            return True
        places = {fold(as_text(place)) for place in (change.old, change.new)}
        return places <= self._sight or self._owns(row) or self._is_shown_anywhere(row, column)

    def knows(self, row: LiveRow, column: SheetColumn) -> bool:
        """Whether this cell of a row of its own view is the true one. A view blanks what is secret."""
        if not column.field:
            return row.added or column.title in row.own
        if row.sheet.name == SETTINGS:
            return not column.quiet
        if row.sheet.own or row.raw(column) not in (None, "", 0, (), column.default) or self._owns(row):
            return True
        return self._is_public(row.sheet, column)

    def may_see_of_others(self, sheet: Sheet, column: SheetColumn) -> bool:
        """False if it sees this column in no rows but its own."""
        if self._shown.get(column, set()) - {"owner"}:
            return True
        if not column.field or sheet.own:
            return False
        hidden = sheet.name in self._view.tables and not self._is_public(sheet, column)
        return not hidden or column.field == "status"

    def _is_public(self, sheet: Sheet, column: SheetColumn) -> bool:
        if column not in self._public:
            rows = self._view.tables.get(sheet.name, ())
            filled = (
                row for row in rows if getattr(row, column.field) not in (None, "", 0, (), column.default)
            )
            self._public[column] = any(not self._owns(LiveRow(sheet, row)) for row in filled)
        return self._public[column] or column.field == "owner"

    def knows_all(self, sheet: Sheet, link: SheetColumn | None, of: LiveRow | None) -> bool:
        """Whether its view has every row of a sheet, or all that name this row in the linking column."""
        mine = of is not None and of.sheet.name == POWERS and of.name == self._power
        near = self._sight is None or (of is not None and of.sheet.name == PROVINCES and self._in_sight(of))
        if link and not link.field and link not in self._shown and not (mine and sheet.own):
            return False
        if sheet.own:
            audiences = self._shown.get(sheet.first, set())
            owned = mine and not audiences.isdisjoint(("owner", "allies"))
            return "everyone" in audiences or owned or (near and "in sight" in audiences)
        return not sheet.log and (mine or near or sheet.name in (POWERS, PROVINCES, TREASURIES, "Seas"))

    def is_shown(self, row: LiveRow, column: SheetColumn) -> bool:
        return column in self._shown and not self._shown[column].isdisjoint(self._audiences_of(row))

    def _is_shown_anywhere(self, row: LiveRow, column: SheetColumn) -> bool:
        return not self._shown.get(column, set()).isdisjoint(self._audiences_of(row) - {"in sight"})

    def _audiences_of(self, row: LiveRow) -> set[str]:
        """The values of Seen by that would show it this row."""
        audiences = {"everyone", "in sight"} if self._in_sight(row) else {"everyone"}
        if (owner := fold(row.owner)) in self._friends:
            audiences |= {"allies", "owner"} if owner == fold(self._power or "") else {"allies"}
        return audiences

    def book(self, whole: Book, schema: Schema, only: Collection[str]) -> Book:
        """Its view with the umpire's own sheets added, and without any own cell that is secret.

        If `only` names any sheets, it has no others.
        """
        wanted = {name: rows for name, rows in self._view.tables.items() if name in only or not only}
        view = whole.overlaid(structs.replace(self._view, tables=wanted))
        tables = {sheet: view.tables[sheet] for sheet in wanted}
        for sheet in (sheet for sheet in schema.sheets.values() if sheet.name in only or not only):
            if sheet.own:
                rows = (LiveRow(sheet, row) for row in whole.tables.get(sheet.name, ()))
                seen = (row.declared for row in rows if self.is_shown(row, sheet.first))
                tables[sheet.name] = self._screened(sheet, [structs.replace(row, row=0) for row in seen])
            elif sheet.name in tables and any(not column.field for column in sheet.columns.values()):
                tables[sheet.name] = self._screened(sheet, tables[sheet.name])
        (settings,) = self._screened(schema.settings, [view.settings])
        return structs.replace(view, settings=settings, tables=tables)

    def _screened(self, sheet: Sheet, rows: Sequence[Any]) -> tuple[Any, ...]:
        """A row that it can see says whose it is, and whether it is removed."""
        own = [column for column in dict.fromkeys(sheet.columns.values()) if not column.field]
        shown = [column for column in own if column in self._shown]
        if not (shown or sheet.own):
            return tuple(structs.replace(declared, own=()) for declared in rows)
        screened = []
        for declared in rows:
            row = LiveRow(sheet, declared)
            audiences = self._audiences_of(row)
            cells = {column.title: row.raw(column) for column in shown if self._shown[column] & audiences}
            for column in own if sheet.own else ():
                mine = fold(str(row.raw(column))) == fold(row.owner) and self._owns(row)
                if mine or (column is sheet.columns.get("status") and row.finished):
                    cells[column.title] = row.raw(column)
            screened.append(structs.replace(declared, own=tuple(sorted(cells.items()))))
        return tuple(screened)

    def _as_seen(self, row: LiveRow) -> Row | None:
        sheet = row.sheet.name
        if sheet not in self._labelled:
            self._labelled[sheet] = {each.label(): each for each in self._view.tables[sheet]}
        return self._labelled[sheet].get(row.declared.label())

    def _owns(self, row: LiveRow) -> bool:
        return self._power is not None and fold(self._power) in (fold(row.owner), fold(row.commander))

    def _in_sight(self, row: LiveRow) -> bool:
        return self._sight is None or fold(row.text(*PLACE_HEADINGS)) in self._sight
