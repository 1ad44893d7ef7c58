"""Reads a sheet's cells from its XML.

openpyxl's `load_workbook` would scan every sheet of the umpire's own, and its read-only mode hides
merged cells and formulas with no result.
"""

from datetime import datetime, time
from itertools import islice
from string import digits

from lxml import etree
from msgspec import structs
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from pbem.workbook.xlsx.areas import LAST_ROW, Area
from pbem.workbook.xlsx.cells import Cell, Grid, RowCells, Stored, text_cell
from pbem.workbook.xlsx.number_formats import format_kind, formats_in
from pbem.workbook.xlsx.package import MAIN, MAX_ROWS, Element, Package
from pbem.workbook.xlsx.strings import SharedStrings, text_in, unescaped

_ROW, _CELL, _MERGE, _FORMULA, _VALUE, _INLINE = (MAIN + n for n in ("row", "c", "mergeCell", "f", "v", "is"))
_NO_RESULT = Cell(formula=True, fault="no result")


class GridReader:
    def __init__(self, package: Package, strings: SharedStrings | None = None) -> None:
        self.package = package
        shared, styles = (package.linked(package.book_part, kind) for kind in ("sharedStrings", "styles"))
        self.strings = strings or SharedStrings(package.read(shared) if shared else b"")
        self.formats = formats_in(package.tree(styles)) if styles else []
        self.epoch: datetime = MAC_EPOCH if package.from_1904() else WINDOWS_EPOCH
        self._grids: dict[tuple[str, int], Grid] = {}

    def read(self, title: str, most_rows: int = LAST_ROW) -> Grid:
        if (title, most_rows) not in self._grids:
            grid = self._grids[title, most_rows] = self._parse(title, most_rows)
            if len(grid.rows) <= most_rows:  # That was the whole sheet.
                self._grids.setdefault((title, LAST_ROW), grid)
        return self._grids[title, most_rows]

    def _parse(self, title: str, most_rows: int) -> Grid:
        """The sheet's stated dimension is never consulted: a stale one would hide rows."""
        with self.package.refusing_damage(), self.package.open(self.package.sheets[title]) as xml:
            rows: dict[int, RowCells] = {}
            number, merged, uncalculated, shared = 0, [], list[Area](), dict[str | None, str]()
            for _, element in etree.iterparse(xml, tag=(_ROW, _MERGE), resolve_entities=False):
                if element.tag == _MERGE:
                    merged.append(Area.at(element.get("ref", "")))
                    continue
                number = int(element.get("r") or number + 1)
                if line := self._line(element, uncalculated, shared):
                    rows[number] = line
                if len(rows) > most_rows:
                    break
                element.clear()
                if (earlier := element.getprevious()) is not None and (
                    parent := earlier.getparent()
                ) is not None:
                    parent.remove(earlier)
            for area in uncalculated:
                for row, column in islice(area.spots(), MAX_ROWS):
                    rows.setdefault(row, {})[column] = _NO_RESULT
            totals, comments = self.package.totals_rows(title), self.package.comments_on(title)
        return Grid(dict(sorted(rows.items())), tuple(merged), totals, comments)

    def _line(self, row: Element, uncalculated: list[Area], shared: dict[str | None, str]) -> RowCells:
        """Adds to `uncalculated` each array formula that has no result, and to `shared` each shared text."""
        line, column = {}, 0
        for element in row.iterchildren(_CELL):
            column = column_index_from_string(at.rstrip(digits)) if (at := element.get("r")) else column + 1
            if not (size := len(element)):
                continue
            tag = (first := element[0]).tag if size == 1 else None
            if tag == _VALUE:  # Nearly every cell is a value alone, or a text.
                cell = self._cell(element, first.text or "", formula=False)
            elif tag == _INLINE:
                cell = text_cell(text_in(first))
            else:
                cell = self._cell_of_parts(element, uncalculated, shared)
            if cell.value is not None or cell.formula or cell.fault:
                line[column] = cell
        return line

    def _cell_of_parts(
        self, element: Element, uncalculated: list[Area], shared: dict[str | None, str]
    ) -> Cell:
        parts = {child.tag: child for child in element}
        formula, text = parts.get(_FORMULA), parts[_VALUE].text if _VALUE in parts else None
        if _INLINE in parts:
            cell = text_cell(text_in(parts[_INLINE]), formula=formula is not None)
        elif formula is None or text or (element.get("t") == "str" and _VALUE in parts):
            cell = self._cell(element, text or "", formula=formula is not None)
        else:
            cell = _NO_RESULT
            if formula.get("t") == "array":
                uncalculated.append(Area.at(formula.get("ref", "")))
        if formula is None:
            return cell
        if formula.text and formula.get("t") == "shared":
            shared[formula.get("si")] = formula.text
        return structs.replace(cell, source=formula.text or shared.get(formula.get("si"), ""))

    def format_of(self, style: int) -> str:
        return self.formats[style] if style < len(self.formats) else "General"

    def _cell(self, element: Element, text: str, *, formula: bool) -> Cell:
        kind = element.get("t", "n")
        if kind == "e":
            return Cell(text or None, formula, "error")
        if not text or kind not in ("n", "b", "d"):
            return text_cell(
                self.strings[int(text)] if text and kind == "s" else unescaped(text), formula=formula
            )
        if kind == "b":
            return Cell(bool(int(text)), formula)
        if kind == "d":
            when = from_ISO8601(text)
            return Cell(when if isinstance(when, Stored) else datetime.combine(when, time()), formula)
        value = float(text) if "." in text or "e" in text.lower() else int(text)
        code = self.format_of(int(element.get("s") or 0))
        is_date = format_kind(code) == "date" and 0 <= value < 2_900_000
        return Cell(from_excel(value, self.epoch) if is_date else value, formula, number_format=code)
