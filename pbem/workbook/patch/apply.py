"""Changes cells in place. openpyxl never saves the umpire's file, since it would lose their work."""

from collections.abc import Mapping, Sequence

from pbem.core.book import Layout
from pbem.core.problems import Problem, Refused, error, refuse_errors
from pbem.core.records import Power, Province
from pbem.workbook.calculate.formulas import Place
from pbem.workbook.calculate.results import update_results
from pbem.workbook.column_layout import NAVY
from pbem.workbook.patch.changes import SheetChanges
from pbem.workbook.patch.ranges import extend_ranges
from pbem.workbook.patch.sheet_writer import SheetWriter
from pbem.workbook.read.book_reader import BookReader
from pbem.workbook.read.settings import SettingRow
from pbem.workbook.read.tables import find_table
from pbem.workbook.xlsx.areas import Spot
from pbem.workbook.xlsx.cells import Grid, Stored
from pbem.workbook.xlsx.formula_references import FormulaReferences
from pbem.workbook.xlsx.grid_reader import GridReader
from pbem.workbook.xlsx.package import Package
from pbem.workbook.xlsx.package_editor import PackageEditor
from pbem.workbook.xlsx.worksheet import Worksheet


def apply_changes(
    reader: GridReader, titles: Mapping[str, str], reading: BookReader, plan: Sequence[SheetChanges]
) -> tuple[GridReader, list[Problem], set[str]]:
    """`titles` gives the tab of each declared sheet that the workbook has.

    Returns a reader of the new workbook, any warnings, and the sheets whose results are up to date.
    """
    editor = PackageEditor(reader.package)
    by_title = {titles.get(each.table.record.sheet, each.table.title): each for each in plan}
    for title in by_title:
        if title not in editor.sheets:
            editor.add_sheet(title)
    writers = {title: SheetWriter(editor, reader, title, changes) for title, changes in by_title.items()}
    references = FormulaReferences(editor)
    problems = [
        p for title, w in writers.items() for p in by_title[title].write_errors(set(w.sums(references)))
    ]
    notes = refuse_errors(problems + [p for w in writers.values() for p in w.formulas_in_the_way(references)])
    new_table = any(not changes.table.header for changes in plan)
    heading_style = _heading_style(editor, titles, reading) if new_table else 0
    changed: set[Place] = set()
    for title, writer in writers.items():
        writer.write(heading_style)
        extend_ranges(editor, title, by_title[title])
        changed.update((title, spot) for spot in (*by_title[title].cells, *writer.filled))
    results, calculated = update_results(editor, reader.strings, changed)
    if any(writer.filled for writer in writers.values()):
        editor.recalculate_on_opening()
    new = GridReader(Package(reader.package.name, editor.finished()), reader.strings)
    _read_back(new, by_title, results, reading.layout)
    return new, notes, calculated


def _heading_style(editor: PackageEditor, titles: Mapping[str, str], reading: BookReader) -> int:
    """A new sheet's headings look like those of Provinces, or else of Powers, or of a new workbook."""
    tables = (reading.tables.get(record.sheet) for record in (Province, Power))
    table = next((table for table in tables if table and table.columns), None)
    if not table:
        return editor.coloured_heading(NAVY)
    sheet = Worksheet(editor.tree(editor.sheets[titles[table.record.sheet]]))
    return sheet.style(table.header, min(table.columns.values()))


def _read_back(
    reader: GridReader, plan: Mapping[str, SheetChanges], results: set[Place], layout: Layout
) -> None:
    """Each changed sheet must hold what it held before, with the changes and nothing else."""
    for title, changes in plan.items():
        grid = reader.read(title)
        values, formulas = _contents(grid)
        old_values, old_formulas = _contents(changes.grid)
        wanted = {spot: value for spot, value in (old_values | changes.cells).items() if value is not None}
        wrong = {spot for spot, _ in values.items() ^ wanted.items() if (title, spot) not in results}
        if (
            wrong := wrong
            | (old_formulas - formulas - changes.cells.keys())
            | _unread_additions(grid, changes, layout)
        ):
            message = "this cell did not read back as it should, so the workbook was left as it was."
            raise Refused(
                error(changes.table.where(*min(wrong)), f"{message} Save it in Excel and try again.")
            )


def _unread_additions(grid: Grid, changes: SheetChanges, layout: Layout) -> set[Spot]:
    """The new headings and rows that would not be read as part of the table."""
    rows = {row: grid.rows[row] for row in (changes.header, *changes.added) if row in grid.rows}
    record = changes.table.record
    table = find_table(record, Grid(rows), None if record is SettingRow else layout)
    read = {*table.columns.values(), *table.unknown.values()}
    unread = (c for f, c in changes.columns.items() if table.columns.get(f) != c)
    headings = {(changes.header, c) for c in unread if c in changes.declared_columns() or c not in read}
    return headings | {
        (row, changes.block()[0]) for row in rows.keys() - {changes.header, *table.rows, *table.lone}
    }


def _contents(grid: Grid) -> tuple[dict[Spot, Stored], set[Spot]]:
    """The values that were typed, and where the formulas are."""
    cells = [((row, column), cell) for row, line in grid.rows.items() for column, cell in line.items()]
    return {spot: c.value for spot, c in cells if not c.formula}, {spot for spot, c in cells if c.formula}
