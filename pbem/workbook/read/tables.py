"""Finds a declared table in a sheet as people keep it: its header, its rows, its totals and its notes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Container, Iterator
from itertools import islice

from msgspec import Struct, structs
from openpyxl.utils import get_column_letter

from pbem.core.book import Layout
from pbem.core.kinds import Ref
from pbem.core.names import fold, listed
from pbem.core.problems import Problem, error, warning
from pbem.core.sheets import Field, OwnRow, Row, fields_of, own_field
from pbem.workbook.read.lookalikes import Lookalike, fields_by_spelling, has_note, misspelt, spelling
from pbem.workbook.xlsx.cells import BLANK, Cell, Grid, RowCells

_TOTAL = re.compile(r"(grand |sub-?)?totals? ?:?")


class Table(Struct):
    record: type[Row]
    title: str
    """What messages call the sheet."""
    fields: tuple[Field, ...]
    """The declared ones, titled as they are headed or would be, and then the umpire's own."""
    header: int = 0
    """Its row, or 0 if the sheet is empty or missing."""
    columns: dict[str, int] = {}
    """By field."""
    unknown: dict[str, int] = {}
    """The columns of the other headings."""
    rows: dict[int, RowCells] = {}
    """With merged cells filled in."""
    lone: dict[int, RowCells] = {}
    """The single cells under the last fuller row: notes, unless something shows them to be rows."""
    banners: dict[int, RowCells] = {}
    """The single cells that are merged across columns: notes, wherever they are."""
    problems: list[Problem] = []
    readable: bool = True

    def cell(self, line: RowCells, field: str) -> Cell:
        return line.get(self.columns.get(field, 0), BLANK)

    def where(self, row: int, column: int) -> str:
        return f"{self.title}!{get_column_letter(column)}{row}"


def adjoining_columns(columns: Collection[int], headed: Container[int]) -> range:
    """These columns, and the headed ones that stand among or next to them."""
    left, right = min(columns), max(columns)
    while left - 1 in headed:
        left -= 1
    while right + 1 in headed:
        right += 1
    return range(left, right + 1)


def header_row(record: type[Row], grid: Grid, layout: Layout | None) -> int:
    """Of the first hundred filled rows, the one most like this record's headings. 0 if there is none."""
    fields = _fields_sought(record, layout)
    counted = {key: field for key, field in fields.items() if not field.own or issubclass(record, OwnRow)}
    best, header = (-1, 0, False), 0
    for number in islice((number for number, line in grid.rows.items() if _is_filled(line)), 100):
        line = grid.rows[number]
        if _may_have(best[0], line, counted) and (score := _header_score(line, counted)) > best:
            best, header = score, number
            if best[0] == len(counted) > 1:  # It has every heading, so no row can do better.
                break
    return header


def find_table(record: type[Row], grid: Grid, layout: Layout | None = None, title: str = "") -> Table:
    """The layout gives other names and the umpire's own columns. `title` is the tab's, if there is one."""
    fields = _fields_sought(record, layout)
    table = Table(record, record.sheet if spelling(title) in ("", spelling(record.sheet)) else title, ())
    table.header = header_row(record, grid, layout)
    headings = {spelling(cell.text) for cell in grid.rows.get(table.header, {}).values()}
    table.fields = (
        *(_as_headed(field, headings, layout) for field in fields_of(record)),
        *(field for field in fields.values() if field.own),
    )
    if not table.header:
        return table
    table.problems = list(_read_header(table, grid, fields))
    table.readable = all(field.name in table.columns for field in table.fields if field.required)
    if table.readable:
        below = {
            number: line for number, line in grid.rows.items() if number > table.header and _is_filled(line)
        }
        _classify_rows(table, _with_merges(below, grid), grid)
    return table


def _fields_sought(record: type[Row], layout: Layout | None) -> dict[str, Field]:
    own = layout.own.get(record.sheet, ()) if layout else ()
    return fields_by_spelling([*fields_of(record), *map(own_field, own)], layout)


def _is_filled(line: RowCells) -> bool:
    return not all(cell.blank for cell in line.values())


def _as_headed(field: Field, headings: set[str], layout: Layout | None) -> Field:
    names = layout.names_for(field.column.title) if layout else (field.column.title,)
    title = next((name for name in reversed(names) if spelling(name) in headings), names[0])
    return structs.replace(field, column=structs.replace(field.column, title=title))


def _may_have(count: int, line: RowCells, fields: dict[str, Field]) -> bool:
    """False if its first cells are enough to show that it has fewer of these headings."""
    if not 0 < count <= len(line):
        return count < 1
    return any(spelling(cell.text) in fields for cell in islice(line.values(), len(line) - count + 1))


def _header_score(line: RowCells, fields: dict[str, Field]) -> tuple[int, int, bool]:
    found = [fields[key] for key in {spelling(cell.text) for cell in line.values()} if key in fields]
    return len(found), sum(field.required for field in found), len(line) > 1


def _without_side_tables(line: RowCells, fields: dict[str, Field]) -> RowCells:
    """The header without any smaller table, beyond an empty column, that repeats one of our headings."""
    runs = [
        {column: line[column] for column in run} for run in {adjoining_columns([each], line) for each in line}
    ]
    if len(runs) == 1:
        return line
    main = max(runs, key=lambda run: _header_score(run, fields))
    ours = fields.keys() & {spelling(cell.text) for cell in main.values()}
    lesser = (run for run in runs if _header_score(run, fields) < _header_score(main, fields))
    aside = {c for run in lesser if any(spelling(cell.text) in ours for cell in run.values()) for c in run}
    return {column: cell for column, cell in line.items() if column not in aside}


def _read_header(table: Table, grid: Grid, fields: dict[str, Field]) -> Iterator[Problem]:
    line = grid.rows[table.header]
    declared = {key: field for key, field in fields.items() if not field.own}
    for column, cell in _without_side_tables(line, declared).items():
        field, where = fields.get(spelling(cell.text)), table.where(table.header, column)
        if field is None:
            table.unknown[cell.text] = column
        elif (first := table.columns.setdefault(field.name, column)) != column and not issubclass(
            table.record, OwnRow
        ):
            message = f"column {get_column_letter(first)} is also headed {line[first].text}. Rename one."
            if spelling(cell.text) != spelling(line[first].text):
                message = f"{cell.text} and {line[first].text} mean the same, by the Words sheet. Rename one."
            yield error(where, message)
    missing = [field for field in table.fields if not field.own and field.name not in table.columns]
    if not table.columns:
        titles = listed(field.column.title for field in missing if field.required) or missing[0].column.title
        message = f"no row has the headings {titles}. Add them above the rows, or rename a sheet of your own."
        yield error(table.title, message)
        return
    if missing and (unknown := [column for column, cell in line.items() if cell.fault]):
        message = "this heading is a formula with no result, so its column is not read. Type the heading."
        yield warning(table.where(table.header, unknown[0]), message)
    for field in missing:
        noted = (
            heading
            for heading, column in table.unknown.items()
            if has_note(grid.comments.get((table.header, column), ""), field.column.note)
        )
        if near := misspelt(field.column.title, table.unknown) or next(noted, None):
            yield retyped_column(table, near, field)
            del table.unknown[near]
        elif field.required:
            message = f"there is no {field.column.title} column. Add one, headed in row {table.header}."
            others = listed((f'"{heading}"' for heading in table.unknown if heading), "or")
            yield error(table.title, f"{message} If it is {others}, head it so." if others else message)


def retyped_column(table: Table, heading: str, field: Field) -> Problem:
    title = field.column.title
    message = f'the column "{heading}" is not read. If it is meant to be {title}, head it so.'
    otherwise = "" if field.required else f" If not, add an empty column headed {title}."
    return Lookalike("error", table.where(table.header, table.unknown[heading]), message + otherwise)


def has_headings_of(record: type[Row], grid: Grid, layout: Layout) -> bool:
    """Whether a sheet with another name is headed like this one. One heading in common is only chance."""
    fields = fields_by_spelling(fields_of(record), layout)
    needed = sum(field.required for field in fields_of(record))
    for line in grid.rows.values():
        known, required, _ = _header_score(line, fields)
        if required == needed and known > 1 and (needed > 1 or known > 2 or known == len(line)):
            return True
    return False


def _with_merges(lines: dict[int, RowCells], grid: Grid) -> dict[int, RowCells]:
    """A cell merged down several rows belongs to each of them that holds anything else."""
    numbers = list(lines)
    for area in grid.merged:
        if area.top in lines:
            for number in numbers[bisect_left(numbers, area.top + 1) : bisect_right(numbers, area.bottom)]:
                lines[number] = lines[number] | {area.left: grid.at(area.top, area.left)}
    return lines


def _classify_rows(table: Table, lines: dict[int, RowCells], grid: Grid) -> None:
    own_sheet = issubclass(table.record, OwnRow)
    fields = [field for field in table.fields if field.name in table.columns and (own_sheet or not field.own)]
    if not fields:
        return
    key = max(fields, key=lambda field: field.required)
    block = adjoining_columns([table.columns[field.name] for field in fields], grid.rows[table.header])
    banners = {area.top for area in grid.merged if area.left <= table.columns[key.name] < area.right}
    columns = [(field.name, table.columns[field.name]) for field in fields]
    for number, line in lines.items():
        ours = {name: line[at] for name, at in columns if at in line and not line[at].blank}
        if any(area.holds(number, table.columns[key.name]) for area in grid.totals):
            continue
        if key.name not in ours and all(cell.formula or cell.value is False for cell in ours.values()):
            continue  # formulas or tick boxes that wait for a row, or sums with no label
        if _is_total(line, ours, key, fields) or _repeats_header(ours, fields):
            continue
        entries = (column in block and not (cell.blank or cell.formula) for column, cell in line.items())
        alone = len(ours) == 1 and sum(entries) == 1
        if alone and number in banners and key is fields[0]:
            table.banners[number] = line
        elif alone and not own_sheet:
            table.lone[number] = line
        else:
            table.rows |= table.lone
            table.lone.clear()
            table.rows[number] = line


def _is_total(line: RowCells, ours: dict[str, Cell], key: Field, fields: list[Field]) -> bool:
    """Whether it is a totals row. An army may be called Total, but its row names a power or a place."""
    labels = [ours[key.name]] if key.name in ours else line.values()
    if not any(isinstance(cell.value, str) and _TOTAL.fullmatch(fold(cell.value)) for cell in labels):
        return False
    named = (ours.get(field.name, BLANK) for field in fields if isinstance(field.column.kind, Ref))
    return not any(cell.text[:1].isalpha() and not _TOTAL.fullmatch(fold(cell.text)) for cell in named)


def _repeats_header(ours: dict[str, Cell], fields: list[Field]) -> bool:
    return len(ours) == len(fields) > 1 and all(
        fold(ours[f.name].text) == fold(f.column.title) for f in fields
    )
