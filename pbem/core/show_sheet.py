"""The Show sheet: which rows and columns of any sheet each power is sent."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec import Struct

from pbem.core.book import Book, Layout
from pbem.core.names import did_you_mean, fold, listed, tidy
from pbem.core.own_data import DisplayedRow, DisplayedSheet
from pbem.core.problems import Problem, error, refuse_errors, warning
from pbem.core.records import Power, ShowRow
from pbem.core.words import phrased

_OWNERS, _PLACES = ("Power", "Owner"), ("Location", "Province")
_BETWEEN = re.compile(r"[,;\n]")
_NO_RESULT = (
    "a report needs this formula, and pbem cannot work it out. "
    "Open the workbook and save it, or type the value."
)
_ERROR_VALUE = re.compile(r"#(N/A|[A-Z/0]+[!?])")


class ShownTable(Struct, frozen=True):
    """As one reader gets it. Each cell is the text that Excel shows."""

    heading: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class TableRow(Struct, frozen=True):
    cells: tuple[str, ...]
    keys: frozenset[str]
    """The powers or places that decide who sees it, folded."""
    unknown: tuple[str, ...]
    """The addresses of its formulas that have no result."""
    undecided: bool
    """One of those would say who sees it."""


class TableToShow(Struct, frozen=True):
    """A row of Show, with every row that anyone may get."""

    heading: str
    seen_by: str
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]

    def for_reader(
        self, power: str | None, allies: Collection[str], sight: Collection[str] | None
    ) -> ShownTable:
        """`sight` is None where there is no fog. Raises Refused if it needs a formula that has no result."""
        own = [power] if power else []
        names = {"owner": own, "allies": [*own, *allies], "in sight": sight}.get(self.seen_by)
        wanted = None if names is None else set(map(fold, names))
        rows = [row for row in self.rows if wanted is None or row.undecided or row.keys & wanted]
        refuse_errors(error(cell, _NO_RESULT) for row in rows for cell in row.unknown)
        return ShownTable(self.heading, self.columns, tuple(row.cells for row in rows))


def tables_to_show(
    book: Book, layout: Layout, sheet_names: Sequence[str], displayed: Callable[[str], DisplayedSheet | None]
) -> tuple[list[TableToShow], list[Problem]]:
    """The table of each row of Show, and what is wrong with any."""
    tables, problems = [], []
    for show in book.rows(ShowRow):
        if sheet := displayed(show.source):
            reader = _TableReader(book, layout, show, sheet)
            tables.append(reader.table())
            problems += reader.problems
        elif fold(show.source) in map(fold, sheet_names):
            problems.append(
                book.warning(show, "source", f"{show.source} is empty. Give it a row of headings.")
            )
        elif not _declared_as(show.source, layout):
            hint = did_you_mean(show.source, sheet_names) or " Type the name on its tab."
            problems.append(book.error(show, "source", f'there is no sheet "{show.source}".{hint}'))
    return tables, list(dict.fromkeys(problems))


def _declared_as(title: str, layout: Layout) -> str:
    """One of pbem's sheets may be missing until a run first writes to it."""
    sheets = (record.sheet for record in layout.sheets)
    return next((sheet for sheet in sheets if fold(title) in map(fold, layout.names_for(sheet))), "")


def _spelling(heading: str) -> str:
    return re.sub(r"[\s_.:*,-]", "", fold(heading))


class _TableReader:
    def __init__(self, book: Book, layout: Layout, show: ShowRow, sheet: DisplayedSheet) -> None:
        self._book, self._layout, self._show, self._sheet = book, layout, show, sheet
        self._places = {_spelling(heading): at for at, heading in enumerate(sheet.headings)}
        self.problems: list[Problem] = []

    def table(self) -> TableToShow:
        show, sheet = self._show, self._sheet
        columns, keys, names = list(self._columns()), self._key_columns(), self._names()
        rows = []
        for row in self._living_rows():
            cells = tuple(row.texts[at] for at in columns)
            found = frozenset(fold(name) for at in keys for name in self._named_in(row, at, names))
            unknown = {
                at: sheet.cell(row, at) for at in (*columns, *keys) if sheet.headings[at] in row.unknown
            }
            undecided = any(at in unknown for at in keys)
            if (any(cells) or unknown) and (found or undecided or show.seen_by == "everyone"):
                rows.append(TableRow(cells, found, tuple(unknown.values()), undecided))
                for at in (at for at in columns if _ERROR_VALUE.fullmatch(row.texts[at])):
                    message = f"a report would show the error {row.texts[at]}. Mend the formula."
                    self.problems.append(warning(sheet.cell(row, at), message))
        headings = tuple(sheet.headings[at] for at in columns)
        if _declared_as(sheet.title, self._layout):
            headings = tuple(self._layout.names_for(heading)[0] for heading in headings)
        return TableToShow(
            show.heading or self._layout.names_for(sheet.title)[0], show.seen_by, headings, tuple(rows)
        )

    def _find(self, title: str) -> int | None:
        """By its heading, in pbem's word or the club's."""
        others = (
            name
            for key in self._layout.other_names
            if fold(title) in map(fold, self._layout.names_for(key))
            for name in self._layout.names_for(key)
        )
        return next(
            (self._places[key] for key in map(_spelling, (title, *others)) if key in self._places), None
        )

    def _columns(self) -> Iterator[int]:
        typed, headings = [*filter(None, map(tidy, _BETWEEN.split(self._show.columns)))], self._sheet.headings
        if not typed:
            yield from range(len(headings))
        while typed:
            # A heading may itself hold a comma.
            joined = ((count, self._find(",".join(typed[:count]))) for count in range(1, len(typed) + 1))
            count, found = next(((count, at) for count, at in joined if at is not None), (1, None))
            if found is None:
                hint = did_you_mean(typed[0], headings) or f" It has {listed(headings)}."
                self._error("columns", f'{self._sheet.title} has no column "{typed[0]}".{hint}')
            else:
                yield found
            del typed[:count]

    def _key_columns(self) -> list[int]:
        seen_by = self._show.seen_by
        if seen_by == "everyone":
            return []
        titles = _PLACES if seen_by == "in sight" else _OWNERS
        found = [at for at in map(self._find, titles) if at is not None]
        if not found:
            self._error(
                "seen_by",
                f"`{seen_by}` goes by a column headed {listed(titles, 'or')}, "
                f"and {self._sheet.title} has none. Add one, or type `everyone` here.",
            )
        # Beside a Location, a Province is where something comes from.
        return found[:1] if seen_by == "in sight" else found

    def _names(self) -> dict[str, str]:
        """The name of each power or place, by every way of typing it."""
        sheets = ("Provinces", "Seas") if self._show.seen_by == "in sight" else (Power.sheet,)
        rows = [row for sheet in sheets for row in self._book.tables.get(sheet, ())]
        aliases = {fold(alias): row.label() for row in rows for alias in getattr(row, "aliases", ())}
        return aliases | {fold(row.label()): row.label() for row in rows}

    def _living_rows(self) -> Iterator[DisplayedRow]:
        """Less destroyed armies and the like. A log keeps all its rows, and Powers those that are out."""
        status, declared = self._find("Status"), _declared_as(self._sheet.title, self._layout)
        record = next((record for record in self._layout.sheets if record.sheet == declared), None)
        finished = {"removed", *(record.finished if record and not record.log else ())} - {"out"}
        return (row for row in self._sheet.rows if status is None or fold(row.texts[status]) not in finished)

    def _named_in(self, row: DisplayedRow, at: int, names: dict[str, str]) -> Iterator[str]:
        text = row.texts[at]
        parts = [text] if fold(text) in names else map(tidy, re.split(r"[,;\n&/]| and ", text))
        for typed in filter(None, parts):
            if fold(typed) in names or not names:
                yield names.get(fold(typed), typed)
                continue
            noun = "place" if self._show.seen_by == "in sight" else "power"
            hint = did_you_mean(typed, set(names.values()))
            if noun == "place":
                yield typed  # Without fog, all see it wherever it is.
            if hint:
                message = (
                    f'there is no {phrased(noun)} "{typed}", so this row may be left out of a report.{hint}'
                )
                self.problems.append(warning(self._sheet.cell(row, at), message))

    def _error(self, field: str, message: str) -> None:
        self.problems.append(self._book.error(self._show, field, message))
