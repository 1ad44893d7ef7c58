"""Compares two books, and lists the cells to write in each sheet."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import count

from msgspec import Struct

from pbem.core.book import Book
from pbem.core.kinds import Untyped
from pbem.core.names import counted
from pbem.core.own_data import Value, WithOwnCells
from pbem.core.problems import Problem, error
from pbem.core.sheets import Field, Row, fields_of, own_field
from pbem.workbook.column_layout import columns_for
from pbem.workbook.read.book_reader import BookReader
from pbem.workbook.read.lookalikes import spelling
from pbem.workbook.read.settings import SettingRow, lines_of, rows_named
from pbem.workbook.read.tables import Table, adjoining_columns
from pbem.workbook.values.format import stored
from pbem.workbook.xlsx.areas import LAST_ROW, Spot
from pbem.workbook.xlsx.cells import Grid, Stored

MAX_TEXT = 32_767


class SheetChanges(Struct):
    """The cells, rows and columns to write in one sheet."""

    table: Table
    grid: Grid
    header: int
    last: int
    """The last row of the table as it was."""
    columns: dict[str, int]
    cells: dict[Spot, Stored] = {}
    new_columns: dict[int, Field] = {}
    new_rows: int = 0
    untyped: set[Spot] = set()
    """The cells with no declared kind, whose number format is the umpire's business."""

    @property
    def added(self) -> range:
        return range(self.last + 1, self.last + self.new_rows + 1)

    def block(self) -> range:
        """Our columns, and the umpire's own that stand among or next to them."""
        return adjoining_columns(self.columns.values(), self.grid.rows.get(self.header, {}))

    def column_for(self, field: Field) -> int:
        if field.name not in self.columns:
            field = next((each for each in self.table.fields if each.name == field.name), field)
            column = self._free_column()
            self.columns[field.name], self.new_columns[column] = column, field
            self.cells[self.header, column] = field.column.title
        return self.columns[field.name]

    def _free_column(self) -> int:
        """The first empty column to the right of ours that is not next to a side table."""
        used = {column for row, line in self.grid.rows.items() if row >= self.header for column in line}
        for area in self.grid.merged:
            if area.top <= self.last and area.bottom >= self.header:
                used.update(range(area.left, area.right + 1))
        last, headed = max(self.columns.values(), default=0), self.grid.rows.get(self.header, {})
        ours = adjoining_columns([last], headed)
        used.update(column + side for column in headed if column >= ours.stop for side in (-1, 1))
        return next(column for column in count(last + 1) if column not in used)

    def change(self, row: int, field: Field, value: object) -> None:
        if field.name in self.columns or value != field.default:
            spot = row, self.column_for(field)
            held, old = stored(value, untyped=isinstance(field.column.kind, Untyped)), self.grid.at(*spot)
            if held != old.value or (
                isinstance(held, int | float) and (isinstance(held, bool) or old.number is None)
            ):
                self.cells[spot] = held
            if isinstance(field.column.kind, Untyped):
                self.untyped.add(spot)

    def own_column(self, heading: str) -> Field:
        """One that the layout did not ask for may be in the sheet all the same."""
        field = own_field(heading)
        if field.name in self.columns:
            return field
        for column, cell in self.grid.rows.get(self.table.header, {}).items():
            if spelling(cell.text) == spelling(heading):
                self.columns.setdefault(field.name, column)
        return field

    def declared_columns(self) -> list[int]:
        """Those in which a formula is neither filled down nor may wait for a row."""
        typed = (field for field in self.table.fields if not isinstance(field.column.kind, Untyped))
        return [self.columns[field.name] for field in typed if field.name in self.columns]

    def add(self, values: Mapping[Field, object]) -> None:
        self.new_rows += 1
        for field, value in values.items():
            if value is not None or not isinstance(field.column.kind, Untyped):
                self.change(self.added[-1], field, value)

    def write_errors(self, sums: Container[int]) -> Iterator[Problem]:
        """`sums` are the rows with a formula that adds up one of the umpire's columns."""
        yield from self._rows_in_the_way(sums)
        touched = [*self.cells, *((row, column) for row in self.added for column in self.declared_columns())]
        for area in self.grid.merged:
            if spot := next((spot for spot in touched if area.holds(*spot)), None):
                message = f"pbem must write in this cell, but it is merged. Unmerge {area}, fill in each cell"
                yield error(self.table.where(*spot), f"{message} and run again.")
        for spot, value in self.cells.items():
            if isinstance(value, str) and len(value) > MAX_TEXT:
                message = (
                    "the text for this cell is over the 32,767 characters that Excel allows. Shorten it."
                )
                yield error(self.table.where(*spot), message)

    def _rows_in_the_way(self, sums: Container[int]) -> Iterator[Problem]:
        """A formula filled down in advance does not count, though writing over one may be refused."""
        ours = self.declared_columns() or [min(self.columns.values())]
        totals = {area.top for area in self.grid.totals if any(area.left <= c <= area.right for c in ours)}
        taken = [
            row
            for row in self.added
            if row in totals or row in sums or any(self.grid.at(row, c).value for c in ours)
        ]
        if taken or self.last + self.new_rows > LAST_ROW:
            first = taken[0] if taken else self.last
            rows = f"rows {first} to {taken[-1]} are" if len(taken) > 1 else f"row {first} is"
            need = f"pbem must add {counted(self.new_rows, 'row')} under row {self.last}"
            advice = "Move totals and notes above the headings or to a sheet of your own, and run again."
            yield error(self.table.where(first, min(ours)), f"{need}, but {rows} in the way. {advice}")


def changes_between(
    before: Book, after: Book, reading: BookReader, grids: Mapping[str, Grid]
) -> list[SheetChanges]:
    found, known = [], reading.book.overlaid(before)
    for sheet, table in reading.tables.items():
        header = table.header or max(grids[sheet].rows if sheet in grids else (), default=0) + 1
        last = max(lines_of(table) if table.record is SettingRow else table.rows, default=header)
        changes = SheetChanges(table, grids.get(sheet, Grid({})), header, last, dict(table.columns))
        if table.record is SettingRow:
            _change_settings(changes, known, after, reading)
        elif sheet in after.tables:
            old = (*reading.book.tables[sheet], *known.tables.get(sheet, ()))
            _change_rows(changes, {row.row: row for row in old}, after.tables[sheet])
        if changes.cells:
            found.append(changes)
    return found


def _change_rows(changes: SheetChanges, old: Mapping[int, Row], rows: Sequence[Row]) -> None:
    fields = fields_of(changes.table.record)
    if rows and not changes.columns:
        for field in columns_for(changes.table.record, rows):
            changes.column_for(field)
        for field in changes.table.fields[len(fields) :]:
            changes.column_for(field)
    for row in rows:
        if not row.row:
            own = {changes.own_column(heading): value for heading, value in row.own_cells().items()}
            changes.add({field: getattr(row, field.name) for field in fields} | own)
        elif row != old[row.row] or row.own_cells():  # as rows are compared, TRUE equals 1
            was = old[row.row]
            for field in fields:
                if (value := getattr(row, field.name)) != getattr(was, field.name):
                    changes.change(row.row, field, value)
            for heading, value in _own_changes(was, row):
                changes.change(row.row, changes.own_column(heading), value)


def _own_changes(old: WithOwnCells, new: WithOwnCells) -> Iterator[tuple[str, Value]]:
    was = old.own_cells()
    for heading, value in new.own_cells().items():
        if value != was.get(heading) or isinstance(value, bool) != isinstance(was.get(heading), bool):
            yield heading, value


def _change_settings(changes: SheetChanges, before: Book, after: Book, reading: BookReader) -> None:
    name, value, notes = fields_of(SettingRow)
    rows = reading.setting_rows
    for field in fields_of(type(after.settings)):
        if (new := getattr(after.settings, field.name)) == getattr(before.settings, field.name):
            continue
        if field.name in rows:
            changes.change(rows[field.name], value, new)
        else:
            note = field.column.note if notes.name in changes.columns else ""
            changes.add({name: reading.layout.names_for(field.column.title)[0], value: new, notes: note})
    untyped = Field(value.name, own_field("Value").column, None)
    for title, own in _own_changes(before.settings, after.settings):
        if found := rows_named(changes.table, title):
            changes.change(found[0], untyped, own)
        else:
            changes.add({name: title, untyped: own})
