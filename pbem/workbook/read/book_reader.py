"""From the tables found in the sheets to typed records, with every problem at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any

from openpyxl.utils import get_column_letter

from pbem.core.board import hex_at
from pbem.core.book import Book, Layout
from pbem.core.kinds import Formula, Many, Ref, Text, Whole
from pbem.core.names import fold
from pbem.core.problems import Problem, error, warning
from pbem.core.records import Province
from pbem.core.settings import Settings
from pbem.core.sheets import Column, Field, Row, fields_of
from pbem.core.words import phrased
from pbem.workbook.read.retyped import retyped_columns, unknown_settings
from pbem.workbook.read.settings import SettingRow, lines_of, locate_settings, settings_in
from pbem.workbook.read.tables import Table
from pbem.workbook.values.name_index import NameIndex
from pbem.workbook.values.parse import items_in, parse_cell
from pbem.workbook.xlsx.cells import Cell, RowCells

_DASHES = ("-", "–", "—", "--")


class BookReader:
    """Parses the tables into `book` and `problems`. Lone cells that prove to be rows join `rows`."""

    def __init__(self, layout: Layout, tables: Mapping[str, Table]) -> None:
        self.layout, self.tables = layout, tables
        self._names = NameIndex({record.sheet: phrased(record.noun) for record in layout.sheets})
        self._cells: dict[tuple[str, str], str] = {}
        self.setting_rows, repeats = locate_settings(tables[SettingRow.sheet], layout)
        ours = [tables[record.sheet] for record in layout.sheets]
        for table in ours:
            self._index_names(table, table.rows)
        if any(table.lone for table in ours):
            named = self._mentions(ours, layout.settings)
            for table in ours:
                self._promote_lone_rows(table, named[table.record.sheet])
        for table in ours:
            table.problems += retyped_columns(table, self._names)
        self._in_headings = [problem for table in tables.values() for problem in table.problems] + repeats
        self._in_cells = [_note(t, *each) for t in ours for each in (t.banners | t.lone).items()]
        settings = self._settings()
        rows = {table.record.sheet: tuple(self._rows(table, settings.turn)) for table in ours}
        self.book = Book(settings, rows, self._cells)

    @cached_property
    def problems(self) -> list[Problem]:
        """To a layout of a few sheets most settings are unknown, and guessing at each takes time."""
        unknown = unknown_settings(self.tables[SettingRow.sheet], self.layout, self.setting_rows, self._names)
        return [*self._in_headings, *unknown, *self._in_cells]

    def _index_names(self, table: Table, lines: Mapping[int, RowCells]) -> None:
        sheet, key = table.record.sheet, fields_of(table.record)[0].name
        if not table.readable:
            self._names.unreadable.add(sheet)
        for line in lines.values():
            name, aliases = table.cell(line, key), table.cell(line, "aliases")
            if name.fault or aliases.fault:
                self._names.unreadable.add(sheet)
            if name.text:
                self._names.add(sheet, name.text, () if aliases.blank else items_in(aliases))

    def _mentions(self, tables: list[Table], settings: type[Settings]) -> dict[str, set[str]]:
        """By sheet, whatever is typed in the cells that refer to it."""
        named: dict[str, set[str]] = defaultdict(set)
        cells = [(field, self._setting_cell(field)) for field in fields_of(settings)]
        for table in tables:
            referring = [field for field in fields_of(table.record) if _sheets_named_by(field)]
            cells += [(f, table.cell(line, f.name)) for f in referring for line in table.rows.values()]
        for field, cell in set(cells):
            items = items_in(cell)
            for sheet in _sheets_named_by(field):
                named[sheet].update(map(fold, (cell.text, *items, *map(", ".join, pairwise(items)))))
        return named

    def _promote_lone_rows(self, table: Table, named: set[str]) -> None:
        key = fields_of(table.record)[0]
        required = [field for field in fields_of(table.record) if field.required]
        # Notices need only their Text, and a sheet of nothing but names has no notes.
        enough = len(required) == 1 and (required[0] != key or not table.rows)
        rows = {}
        for number, line in table.lone.items():
            name, kind = table.cell(line, key.name).text, key.column.kind
            known = fold(name) in named or (isinstance(kind, Ref) and self._names.meanings(kind, name))
            is_a_cell = issubclass(table.record, Province) and hex_at(name)  # On a grid it needs no more.
            if (name and known) or is_a_cell or (enough and not table.cell(line, required[0].name).blank):
                rows[number] = line
        self._index_names(table, rows)
        table.rows |= rows
        table.lone = {number: line for number, line in table.lone.items() if number not in rows}

    def _setting_cell(self, field: Field) -> Cell:
        table = self.tables[SettingRow.sheet]
        return table.cell(lines_of(table).get(self.setting_rows.get(field.name, 0), {}), "value")

    def _settings(self) -> Settings:
        table, values = self.tables[SettingRow.sheet], dict[str, Any]()
        for field in (fields := settings_in(self.layout)):
            if number := self.setting_rows.get(field.name):
                where = self._cells[SettingRow.sheet, field.name] = table.where(
                    number, table.columns["value"]
                )
                try:
                    values[field.name] = self._value(self._setting_cell(field), field)
                except ValueError as fault:
                    self._in_cells.append(error(where, str(fault)))
        return self.layout.settings(**_with_own_gathered(values, [f for f in fields if f.own]))

    def _value(self, cell: Cell, field: Field) -> object:
        dash = cell.value in _DASHES and not field.required and not field.default
        blank = cell.blank and not (cell.source and isinstance(field.column.kind, Formula))
        if blank or (dash and not isinstance(field.column.kind, Text)):
            if field.required:
                raise ValueError(_blank(field.column))
            return field.default
        return parse_cell(cell, field.column, self._names)

    def _rows(self, table: Table, turn: int) -> Iterator[Row]:
        record, key = table.record, fields_of(table.record)[0]
        fields = [(f, table.columns[f.name]) for f in table.fields if f.name in table.columns]
        own = [field for field in table.fields if field.own]
        for field, column in fields:
            self._cells[record.sheet, field.name] = f"{table.title}!{get_column_letter(column)}"
        seen: dict[str, int] = {}
        for number, line in table.rows.items():
            values, faults = dict[str, Any](), list[tuple[Field, Problem]]()
            for field, column in fields:
                try:
                    if column in line or field.required:
                        values[field.name] = self._value(table.cell(line, field.name), field)
                except ValueError as fault:
                    faults.append((field, error(table.where(number, column), str(fault))))
            values = _with_own_gathered(values, own)
            if faults:
                unread = {f.name: _as_typed(table.cell(line, f.name), f) for f, _ in faults if f.required}
                if record(**values, **unread).is_history(turn):
                    values, faults = values | unread, []
                self._in_cells += (problem for _, problem in faults)
            name = str(values.get(key.name, ""))
            if record.unique and name and (first := seen.setdefault(fold(name), number)) != number:
                message = (
                    f'row {first} already has the {phrased(record.noun)} "{name}". '
                    "Rename one, or delete its row."
                )
                self._in_cells.append(error(table.where(number, table.columns[key.name]), message))
            elif not any(field.required for field, _ in faults):
                yield record(row=number, **values)


def _with_own_gathered(values: dict[str, Any], own: list[Field]) -> dict[str, Any]:
    """Values by field, as a record takes them."""
    if own:
        values["own"] = tuple(sorted((field.column.title, values.pop(field.name, None)) for field in own))
    return values


def _sheets_named_by(field: Field) -> tuple[str, ...]:
    kind = field.column.kind.each if isinstance(field.column.kind, Many) else field.column.kind
    return kind.sheets if isinstance(kind, Ref) else ()


def _as_typed(cell: Cell, field: Field) -> Any:
    """What a finished row keeps of a required cell that cannot be read. The cell itself is left alone."""
    return 0 if isinstance(field.column.kind, Whole) else cell.text


def _blank(column: Column) -> str:
    return f"{column.title} is blank, and every row needs it. Fill it in, or clear the whole row."


def _note(table: Table, number: int, line: RowCells) -> Problem:
    column = next(column for column in table.columns.values() if column in line and not line[column].blank)
    text = line[column].text
    quoted = text if len(text) <= 40 else f"{text[:40]}…"
    advice = f"If it is a new {phrased(table.record.noun)}, fill in more of its row."
    return warning(table.where(number, column), f'"{quoted}" is taken as a note, and not read. {advice}')
