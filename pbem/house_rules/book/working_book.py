"""A book that rules read and change, row by row. It keeps a journal, so that changes can be taken back."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from datetime import datetime
from typing import Any, TypeVar

from msgspec import Struct, structs

from pbem.core.book import Book
from pbem.core.names import fold
from pbem.core.own_data import Date, Value
from pbem.house_rules.book.schema import POWERS, TREASURIES, Schema, Sheet, SheetColumn
from pbem.house_rules.language.values import Values, as_text

T = TypeVar("T")
REMOVED = "removed"


class LiveRow:
    """A row of a sheet, or the settings, as it now stands."""

    __slots__ = ("added", "changed", "declared", "own", "sheet")

    def __init__(self, sheet: Sheet, declared: Any, *, added: bool = False) -> None:
        self.sheet = sheet
        self.declared = declared
        self.own: dict[str, Value] = declared.own_cells()
        self.added = self.changed = added

    def raw(self, column: SheetColumn) -> Any:
        return getattr(self.declared, column.field) if column.field else self.own.get(column.title)

    def value(self, column: SheetColumn) -> Values:
        """As a formula has it."""
        if not column.field:
            return self.own.get(column.title)
        held = getattr(self.declared, column.field)
        return Date(held) if isinstance(held, datetime) else None if held == "" else held

    def text(self, *titles: str) -> str:
        """The first of these cells that it has."""
        column = self.sheet.one_of(titles)
        return as_text(self.value(column)) if column else ""

    @property
    def name(self) -> str:
        name = getattr(self.declared, self.sheet.first.field)
        return name if isinstance(name, str) else as_text(name)

    @property
    def owner(self) -> str:
        owner = self.value(self.sheet.owner) if self.sheet.owner else ""
        return owner if isinstance(owner, str) else as_text(owner)

    @property
    def commander(self) -> str:
        return self.text("Lent to") or self.owner

    @property
    def finished(self) -> bool:
        """A log's rows are all records, and none is passed over."""
        column = self.sheet.columns.get("status")
        if column is None or self.sheet.log or not (status := self.value(column)):
            return False
        return fold(as_text(status)) in (REMOVED, *self.declared.finished)

    def as_row(self) -> Any:
        return self.declared.with_own(self.own) if self.changed else self.declared


class CellChange(Struct, frozen=True):
    row: LiveRow
    column: SheetColumn | None
    """None if the whole row is new."""
    old: Any = None
    new: Any = None


class WorkingBook:
    def __init__(self, book: Book, schema: Schema) -> None:
        self.schema = schema
        self.settings = LiveRow(schema.settings, book.settings)
        self.journal: list[CellChange] = []
        self._book = book
        self._rows: dict[str, list[LiveRow]] = {}
        self._memory: defaultdict[str, defaultdict[SheetColumn | None, dict[Hashable, Any]]]
        self._memory = defaultdict(lambda: defaultdict(dict))

    def as_book(self) -> Book:
        changed = {sheet: rows for sheet, rows in self._rows.items() if any(row.changed for row in rows)}
        tables = {sheet: tuple(row.as_row() for row in rows) for sheet, rows in changed.items()}
        return structs.replace(
            self._book, settings=self.settings.as_row(), tables={**self._book.tables, **tables}
        )

    def every(self, sheet: Sheet) -> list[LiveRow]:
        if sheet.name not in self._rows:
            self._rows[sheet.name] = [LiveRow(sheet, row) for row in self._book.tables.get(sheet.name, ())]
        return self._rows[sheet.name]

    def remembered(self, column: SheetColumn, what: Hashable, make: Callable[[], T]) -> T:
        """Made once, until that column changes, or a row of its sheet is added or finished."""
        memory = self._memory[column.sheet][column]
        if what not in memory:
            memory[what] = make()
        found: T = memory[what]
        return found

    def living(self, sheet: Sheet) -> list[LiveRow]:
        return self.remembered(
            sheet.first, "living", lambda: [r for r in self.every(sheet) if not r.finished]
        )

    def all_called(self, sheet: Sheet, name: Value) -> list[LiveRow]:
        """The rows that go by this name, the living ones first."""
        if known := self._memory[sheet.name][sheet.first].get("names"):
            found: list[LiveRow] = known.get(fold(name if isinstance(name, str) else as_text(name)), [])
            return found

        def index() -> dict[str, list[LiveRow]]:
            names = defaultdict(list)
            rows = sorted(self.every(sheet), key=lambda row: row.finished)
            for row in rows:
                names[fold(row.name)].append(row)
            for row in rows:
                for other in map(fold, (row.declared.label(), *getattr(row.declared, "aliases", ()))):
                    names.setdefault(other, [row])
            return {name: found for name, found in names.items() if name}

        return self.remembered(sheet.first, "names", index).get(fold(as_text(name)), [])

    def find(self, sheet: str, name: Value) -> LiveRow | None:
        found = self.all_called(self.schema.sheets[sheet], name) if sheet in self.schema.sheets else []
        return found[0] if found else None

    def naming(self, column: SheetColumn, row: LiveRow) -> list[LiveRow]:
        """The living rows that name this one in that column."""

        def index() -> dict[str, list[LiveRow]]:
            names = defaultdict(list)
            for each in self.living(self.schema[column.sheet]):
                value = each.value(column)
                for name in value if isinstance(value, tuple) else (value,):
                    names[fold(as_text(name))].append(each)
            return names

        return self.remembered(column, "naming", index).get(fold(row.name), [])

    def owner_of(self, row: LiveRow) -> LiveRow | None:
        return row if row.sheet.name == POWERS else self.find(POWERS, row.owner)

    def holder(self, row: LiveRow, column: SheetColumn) -> LiveRow | None:
        """The row that has this cell: itself, or a power's treasury."""
        return row if row.sheet.name == column.sheet else self.find(TREASURIES, row.name)

    def write(self, row: LiveRow, column: SheetColumn, held: Any) -> None:
        old = row.raw(column)
        if held != old or isinstance(held, bool) != isinstance(old, bool):
            self.journal.append(CellChange(row, column, old, held))
            self._put(row, column, held)

    def add(self, sheet: Sheet, declared: Any) -> LiveRow:
        row = LiveRow(sheet, declared, added=True)
        self.every(sheet).append(row)
        self.journal.append(CellChange(row, None))
        self._memory.pop(sheet.name, None)
        return row

    def take_back(self, length: int) -> None:
        """Undo the changes that were made after the journal had this length."""
        while len(self.journal) > length:
            change = self.journal.pop()
            if change.column:
                self._put(change.row, change.column, change.old)
            else:
                self.every(change.row.sheet).pop()
                self._memory.pop(change.row.sheet.name, None)

    def _put(self, row: LiveRow, column: SheetColumn, held: Any) -> None:
        row.changed = True
        if column.field:
            row.declared = structs.replace(row.declared, **{column.field: held})
        else:
            row.own[column.title] = held
        if column is row.sheet.columns.get("status"):
            self._memory.pop(column.sheet, None)
        else:
            self._memory[column.sheet].pop(column, None)
