"""Carries out one sheet's changes in its XML."""

from collections.abc import Iterator
from datetime import datetime

from lxml import etree

from pbem.core.kinds import Text
from pbem.core.problems import Problem, error, warning
from pbem.workbook.column_layout import needs_text_format, width_for
from pbem.workbook.patch.changes import SheetChanges
from pbem.workbook.read.settings import SettingRow
from pbem.workbook.values.format import shown
from pbem.workbook.xlsx.areas import Area, Spot, address
from pbem.workbook.xlsx.cells import Stored
from pbem.workbook.xlsx.formula_references import FormulaReferences
from pbem.workbook.xlsx.grid_reader import GridReader
from pbem.workbook.xlsx.number_formats import DATE_FORMAT, DATE_WIDTH, DAY_FORMAT, format_kind
from pbem.workbook.xlsx.package_editor import PackageEditor
from pbem.workbook.xlsx.worksheet import FORMULA, Worksheet, moved_formula

_ROW_STYLE, _ROW_HEIGHT = ("s", "customFormat"), ("ht", "customHeight")


class SheetWriter:
    def __init__(self, editor: PackageEditor, reader: GridReader, title: str, changes: SheetChanges) -> None:
        self._editor, self._reader, self._changes = editor, reader, changes
        self.title = title
        self.sheet = Worksheet(editor.edit(editor.sheets[title]))
        self.filled: set[Spot] = set()
        """The cells into which a formula was filled down."""

    def sums(self, references: FormulaReferences) -> Iterator[int]:
        """The rows to be added that hold a total: a formula over its own column, unlike the one above it."""
        for row in self._changes.added:
            for column in self._changes.block():
                if (formula := self.sheet.formula_at(row, column)) is None:
                    continue
                text, above = (
                    self.sheet.text_of(formula, (row, column)),
                    self.sheet.formula_at(row - 1, column),
                )
                pattern = None if above is None else self.sheet.text_of(above, (row - 1, column))
                if pattern and moved_formula(pattern, (row - 1, column), (row, column)) == text:
                    continue
                for sheet, area in references.of(text, self.title.lower(), row):
                    if sheet == self.title.lower() and area.left == column and area.top < area.bottom < row:
                        yield row

    def formulas_in_the_way(self, references: FormulaReferences) -> Iterator[Problem]:
        """A warning for each plain sum that will be overwritten, and an error for any other formula."""
        changes = self._changes
        if not any(cell.formula for line in changes.grid.rows.values() for cell in line.values()):
            return
        arrays = [Area.at(f.get("ref", "")) for _, f in self.sheet.formulas() if f.get("t") == "array"]
        for spot, value in changes.cells.items():
            formula, where = self.sheet.formula_at(*spot), changes.table.where(*spot)
            if array := next((a for a in arrays if a.holds(*spot) and a[:2] != a[2:]), None):
                message = f"pbem must change this cell, but one formula fills all of {array}."
                yield error(where, f"{message} Type the values in its place, and run again.")
            elif formula is not None:
                text = self.sheet.text_of(formula, spot)
                if any(references.of(text, self.title.lower(), spot[0])):
                    message = "pbem must change this cell, but it holds a formula that uses other cells."
                    yield error(where, f"{message} Type its value in its place, and run again.")
                else:
                    yield warning(
                        where, f"the formula ={text} has been replaced by {shown(value) or 'a blank'}."
                    )

    def write(self, heading_style: int) -> None:
        changes, sheet = self._changes, self.sheet
        for column in changes.new_columns:
            self._format_column(column, heading_style)
        formula_columns = self._formula_columns()
        for row in changes.added:
            self._format_row(row)
            for column in formula_columns:
                self._fill_down(row, column)
        for spot, value in changes.cells.items():
            formula = sheet.formula_at(*spot)
            if formula is not None:
                self._editor.drop_calculation_chain()
                if formula.get("t") == "shared":
                    sheet.unshare(formula)
            sheet.write(spot, value, self._reader.epoch)
            if not isinstance(value, str | None):
                self._fix_number_format(spot, value)
        corner = (changes.added.stop - 1, changes.block()[-1])
        sheet.cover([*changes.cells, corner, *((row, max(line)) for row, line in changes.grid.rows.items())])

    def _format_column(self, column: int, heading_style: int) -> None:
        changes, declared = self._changes, self._changes.new_columns[column]
        texts = (shown(value) for (_, at), value in changes.cells.items() if at == column)
        span = self.sheet.widen(column, width_for(changes.table.record, declared, texts))
        if needs_text_format(declared.column.kind):
            wrap = declared.column.kind == Text(lines=True)
            span.set("style", str(self._editor.formatted(int(span.get("style", 0)), "@", wrap=wrap)))
        ours = changes.table.columns.values()
        style = self.sheet.style(changes.header, max(ours)) if ours else heading_style
        self.sheet.cell(changes.header, column).set("s", str(style))

    def _format_row(self, row: int) -> None:
        """A new row looks like the one above it, unless that is the header."""
        changes, sheet = self._changes, self.sheet
        line = sheet.row(row)
        line.attrib.pop("hidden", "")
        if changes.last == changes.header:
            return
        above = sheet.row(changes.last)
        if above.get("customFormat") or above.get("customHeight"):
            # A row with wrapped text must find its own height.
            wraps = any(field.column.kind == Text(lines=True) for field in changes.table.fields)
            keys = _ROW_STYLE if wraps else (*_ROW_STYLE, *_ROW_HEIGHT)
            line.attrib.update({key: value for key in keys if (value := above.get(key))})
        for column in changes.block():
            style = sheet.style(changes.last, column)
            if style and style != sheet.style(row, column) and changes.grid.at(row, column).blank:
                sheet.cell(row, column).set("s", str(style))

    def _formula_columns(self) -> list[int]:
        """The umpire's own columns that have a formula in each of the last rows."""
        changes = self._changes
        if not changes.new_rows or changes.table.record is SettingRow:
            return []
        # An empty Excel table keeps its formulas in one blank row.
        rows = [*changes.table.rows][-2:] or [changes.header + 1]
        own = (column for column in changes.block() if column not in changes.declared_columns())
        return [c for c in own if all(self.sheet.formula_at(row, c) is not None for row in rows)]

    def _fill_down(self, row: int, column: int) -> None:
        origin = (max(self._changes.last, self._changes.header + 1), column)
        above = self.sheet.formula_at(*origin)
        if (
            above is None
            or column in self._changes.grid.rows.get(row, {})
            or (row, column) in self._changes.cells
        ):
            return
        text = self.sheet.text_of(above, origin)
        if text and (text := moved_formula(text, origin, (row, column))):
            cell = self.sheet.cell(row, column)
            self.sheet.write((row, column), None, self._reader.epoch)
            formula = etree.SubElement(cell, FORMULA)
            formula.text = text
            if above.get("t") == "array":
                formula.attrib.update({"t": "array", "ref": address(row, column)})
                if dynamic := self.sheet.cell(*origin).get("cm"):
                    cell.set("cm", dynamic)
            self.filled.add((row, column))

    def _fix_number_format(self, spot: Spot, value: Stored) -> None:
        """A date needs a format that shows its time, and a number one that does not make it a date."""
        style = self.sheet.style(*spot)
        code = self._reader.format_of(style)
        if spot in self._changes.untyped:
            if isinstance(value, datetime) and format_kind(code) != "date":
                self.sheet.widen(spot[1], DATE_WIDTH)
                self.sheet.cell(*spot).set("s", str(self._editor.formatted(style, DAY_FORMAT)))
            elif isinstance(value, int | float) and format_kind(code) == "date":
                self.sheet.cell(*spot).set("s", str(self._editor.formatted(style, "General")))
        elif isinstance(value, datetime):
            self.sheet.widen(spot[1], DATE_WIDTH)
            if format_kind(code) != "date" or not {"d", "h"} <= set(code.lower()):
                self.sheet.cell(*spot).set("s", str(self._editor.formatted(style, DATE_FORMAT)))
        elif isinstance(value, int | float) and format_kind(code) in ("date", "percent"):
            self.sheet.cell(*spot).set("s", str(self._editor.formatted(style, "General")))
