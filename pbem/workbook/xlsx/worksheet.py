"""One sheet's XML, by row and column. Excel wants its rows, cells and columns strictly in order."""

from bisect import bisect_left
from collections.abc import Iterator
from copy import deepcopy
from datetime import datetime
from functools import cached_property
from string import digits
from typing import cast

from lxml import etree
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import to_excel

from pbem.workbook.xlsx.areas import Area, Spot, address
from pbem.workbook.xlsx.cells import Stored
from pbem.workbook.xlsx.package import MAIN, Element
from pbem.workbook.xlsx.strings import escaped

FORMULA = f"{MAIN}f"
_RESULTS = (f"{MAIN}v", f"{MAIN}is")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Worksheet:
    def __init__(self, root: Element) -> None:
        self.root = root
        self._data = next(root.iterchildren(f"{MAIN}sheetData"))
        self._rows: dict[int, Element] = {}
        self._cells: dict[int, dict[int, Element]] = {}
        self._spans: dict[int, Element | None] = {}
        number = 0
        for row in self._data.iterchildren(f"{MAIN}row"):
            number = int(row.get("r") or number + 1)
            row.set("r", str(number))
            self._rows[number] = row
        self._numbers = sorted(self._rows)

    def row(self, number: int) -> Element:
        if number not in self._rows:
            row = self._rows[number] = self._data.makeelement(f"{MAIN}row", r=str(number))
            place = bisect_left(self._numbers, number)
            if place:
                self._rows[self._numbers[place - 1]].addnext(row)
            else:
                self._data.insert(0, row)
            self._numbers.insert(place, number)
        return self._rows[number]

    def cells_in(self, row: int) -> dict[int, Element]:
        """The row's cells by column. Any without an address is given one, so that others can be inserted."""
        if row not in self._cells:
            cells, column = self._cells.setdefault(row, {}), 0
            for cell in self._rows[row].iterchildren(f"{MAIN}c") if row in self._rows else ():
                if at := cell.get("r"):
                    column = column_index_from_string(at.rstrip(digits))
                else:
                    cell.set("r", address(row, column := column + 1))
                cells[column] = cell
        return self._cells[row]

    def cell(self, row: int, column: int) -> Element:
        cells = self.cells_in(row)
        if column not in cells:
            line, style = self.row(row), self.style(row, column)
            line.attrib.pop("spans", "")  # an optional hint, which may now be wrong
            cell = line.makeelement(f"{MAIN}c", r=address(row, column))
            if style:
                cell.set("s", str(style))
            line.insert(sum(other < column for other in cells), cell)
            cells[column] = cell
        return cells[column]

    def style(self, row: int, column: int) -> int:
        """A cell that is not stored has its row's style, or else its column's."""
        if column in self.cells_in(row):
            return int(self.cells_in(row)[column].get("s", 0))
        if row in self._rows and self._rows[row].get("customFormat") in ("1", "true"):
            return int(self._rows[row].get("s", 0))
        found = self._span_with(column)
        return 0 if found is None else int(found.get("style", 0))

    def write(self, spot: Spot, value: Stored, epoch: datetime) -> None:
        cell = self.cell(*spot)
        _strip(cell, (FORMULA, *_RESULTS), ("t", "vm", "cm"))
        if isinstance(value, str):
            cell.set("t", "inlineStr")
            cell.insert(0, content := cell.makeelement(f"{MAIN}is"))
            etree.SubElement(content, f"{MAIN}t", {_SPACE: "preserve"}).text = escaped(value)
        elif isinstance(value, bool):
            cell.set("t", "b")
            cell.insert(0, content := cell.makeelement(f"{MAIN}v"))
            content.text = str(int(value))
        elif value is not None:
            cell.insert(0, content := cell.makeelement(f"{MAIN}v"))
            number = to_excel(value, epoch) if isinstance(value, datetime) else value  # type: ignore[no-untyped-call]
            content.text = repr(number)

    def formula_at(self, row: int, column: int) -> Element | None:
        cell = self.cells_in(row).get(column)
        return None if cell is None else next(cell.iterchildren(FORMULA), None)

    def formulas(self) -> Iterator[tuple[Spot, Element]]:
        return ((spot, formula) for spot, _, formula in self.formula_cells())

    def formula_cells(self) -> Iterator[tuple[Spot, Element, Element]]:
        """Each formula's place, its `c` and its `f`."""
        for number, row in self._rows.items():
            for formula in row.iter(FORMULA):
                cell = cast(Element, formula.getparent())
                if not (at := cell.get("r")):
                    self.cells_in(number)
                    at = cell.get("r", "")
                yield (number, column_index_from_string(at.rstrip(digits))), cell, formula

    @cached_property
    def _shared(self) -> dict[str | None, tuple[Spot, str]]:
        found = ((spot, f) for spot, f in self.formulas() if f.get("t") == "shared")
        return {formula.get("si"): (spot, formula.text) for spot, formula in found if formula.text}

    def text_of(self, formula: Element, spot: Spot) -> str | None:
        """A shared formula's text is only in its first cell. None if it cannot be worked out."""
        if formula.text or formula.get("t") != "shared":
            return formula.text or ""
        first = self._shared.get(formula.get("si"))
        return moved_formula(first[1], first[0], spot) if first else None

    def is_orphan(self, formula: Element) -> bool:
        """Whether it shares a formula whose text is nowhere, so that its result can never be had again."""
        return formula.get("t") == "shared" and formula.get("si") not in self._shared

    def unshare(self, first: Element) -> None:
        """Give each cell of a shared formula its own text, so that the first can be written over."""
        group = [(spot, f) for spot, f in self.formulas() if f.get("si") == first.get("si")]
        for formula, text in [(formula, self.text_of(formula, spot)) for spot, formula in group]:
            formula.attrib.clear()
            formula.text = text

    def _span_with(self, column: int) -> Element | None:
        if column not in self._spans:
            spans = (span for group in self.root.iterchildren(f"{MAIN}cols") for span in group)
            holding = (s for s in spans if int(s.get("min", 0)) <= column <= int(s.get("max", 0)))
            self._spans[column] = next(holding, None)
        return self._spans[column]

    def widen(self, column: int, width: float) -> Element:
        """Show a column at least this wide. Returns its `col` element, split from its neighbours'."""
        span = self._span_with(column)
        self._spans.clear()
        if span is None:
            spans = self.root.find(f"{MAIN}cols")
            if spans is None:
                self._data.addprevious(spans := self.root.makeelement(f"{MAIN}cols"))
            span = spans.makeelement(f"{MAIN}col", min=str(column), max=str(column))
            spans.insert(sum(int(other.get("min", 0)) < column for other in spans), span)
        for end, other, step, put in (("min", "max", -1, span.addprevious), ("max", "min", 1, span.addnext)):
            if span.get(end) != str(column):
                rest = deepcopy(span)
                rest.set(other, str(column + step))
                put(rest)
                span.set(end, str(column))
        span.attrib.pop("hidden", "")
        span.attrib.update({"width": f"{max(width, float(span.get('width', 0))):g}", "customWidth": "1"})
        return span

    def cover(self, spots: list[Spot]) -> None:
        """Make the stated dimension take in these cells."""
        for dimension in self.root.iterchildren(f"{MAIN}dimension"):
            old = Area.at(dimension.get("ref") or "A1")
            rows, columns = zip((old.top, old.left), (old.bottom, old.right), *spots, strict=True)
            dimension.set("ref", str(Area(min(rows), min(columns), max(rows), max(columns))))


def drop_result(cell: Element) -> None:
    _strip(cell, _RESULTS, ("t", "vm"))


def _strip(cell: Element, tags: tuple[str, ...], attributes: tuple[str, ...]) -> None:
    for child in list(cell):
        if child.tag in tags:
            cell.remove(child)
    for attribute in cell.keys():  # noqa: SIM118 - an element is not a dict
        if attribute in attributes:
            del cell.attrib[attribute]


def moved_formula(text: str, origin: Spot, target: Spot) -> str | None:
    """A formula as it reads when copied to another cell."""
    try:
        return str(Translator(f"={text}", address(*origin)).translate_formula(address(*target)))[1:]
    except (TokenizerError, TranslatorError, IndexError):
        return None
