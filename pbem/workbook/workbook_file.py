"""A workbook file, loaded once, from which a book is read and a patched copy is made."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import Struct, structs

from pbem.core.book import Book, Layout
from pbem.core.own_data import DisplayedSheet
from pbem.core.problems import Problem, Refused, error, refuse_errors
from pbem.core.settings import FORMAT, Settings
from pbem.core.sheets import OwnRow, Row, fields_of, own_sheet
from pbem.workbook.calculate.formulas import has_formulas
from pbem.workbook.calculate.results import update_sheet
from pbem.workbook.files import WorkbookInUse
from pbem.workbook.patch.apply import apply_changes
from pbem.workbook.patch.changes import SheetChanges, changes_between
from pbem.workbook.patch.outcome import new_faults, with_new_results
from pbem.workbook.read.book_reader import BookReader
from pbem.workbook.read.displayed import displayed_sheet
from pbem.workbook.read.headings import HEADER_ROWS, guess_header, headings_in
from pbem.workbook.read.lookalikes import Lookalike, misspelt, spelling
from pbem.workbook.read.settings import GROUPS, SettingRow, lines_of, rows_named
from pbem.workbook.read.tables import Table, find_table, has_headings_of, header_row
from pbem.workbook.xlsx.cells import Grid
from pbem.workbook.xlsx.grid_reader import GridReader
from pbem.workbook.xlsx.package import MAX_BYTES, TOO_BIG, Package
from pbem.workbook.xlsx.package_editor import PackageEditor

_NO_LAYOUT = Layout(Settings, (), required=(SettingRow.sheet,))


class PatchResult(Struct, frozen=True, dict=True):
    path: Path
    reader: GridReader
    """It has read the changed sheets already, to check them."""
    notes: list[Problem]
    """Warnings for the umpire, of formulas that were replaced."""
    calculated: set[str]
    """The sheets whose formulas need not be worked out again."""

    @property
    def data(self) -> bytes:
        return self.reader.package.data

    @cached_property
    def file(self) -> "WorkbookFile":
        """The workbook as it will be once it is saved."""
        return WorkbookFile(self.path, self.reader, calculated=self.calculated)


class WorkbookFile:
    """Reads the file once, and refuses it if its format or size is wrong.

    Its formulas are worked out when a sheet that has any is first read.
    """

    def __init__(
        self, path: Path, data: bytes | GridReader | None = None, *, calculated: Iterable[str] = ()
    ) -> None:
        """`data` stands in for the file's contents, such as a patch that is not yet saved."""
        self.path, self._calculated = path, set(calculated)
        if not isinstance(data, GridReader):
            package = Package(path.name, workbook_bytes(path) if data is None else data)
            with package.refusing_damage():
                data = GridReader(package)
        self._reader, self._package, self.data = data, data.package, data.package.data
        self._as_saved = data
        """Working out formulas replaces the reader with one of a copy."""
        self._tabs: dict[str, list[str]] = {}
        for title in self._package.sheets:
            self._tabs.setdefault(spelling(title), []).append(title)
        self._grids: dict[str, Grid] = {}
        self._tops: dict[str, Grid] = {}
        self._last: BookReader | None = None
        self._settings = self._table(SettingRow, _NO_LAYOUT, [])
        number, cell = self.setting("Format")
        if number.isdecimal() and float(number) > FORMAT:
            advice = "Upgrade pbem to play it."
            raise Refused(error(cell, f"this workbook has Format {number}, from a later pbem. {advice}"))

    def setting(self, title: str) -> tuple[str, str]:
        """A setting's text and its cell, for use before the layout is known."""
        table = self._settings
        for number in rows_named(table, title):
            text = table.cell(lines_of(table)[number], "value").text
            return text, table.where(number, table.columns["value"])
        return "", f"{SettingRow.sheet}, {title}"

    def setting_names(self) -> list[str]:
        """The names in Settings as they are typed, the umpire's own among them."""
        names = (self._settings.cell(line, "name").text for line in lines_of(self._settings).values())
        return [name for name in names if name and name not in GROUPS]

    def sheet_names(self) -> list[str]:
        return list(self._package.sheets)

    def tabs_for(self, sheet: str, layout: Layout) -> list[str]:
        """The tabs that go by this sheet's name, or by another that the layout gives it."""
        if sheet not in layout.other_names:
            return list(self._tabs.get(spelling(sheet), ()))
        names = set(map(spelling, layout.names_for(sheet)))
        names -= {spelling(record.sheet) for record in layout.sheets} - {spelling(sheet)}
        return [title for title in self._package.sheets if spelling(title) in names]

    def headings(self, sheet: str, layout: Layout) -> tuple[str, ...]:
        """Any sheet's headings as they are typed, or none if there is no such sheet."""
        for title in self.tabs_for(sheet, layout):
            if record := self._record_for(title, layout):
                grid = self._grid(title)
                return headings_in(grid.rows.get(header_row(record, grid, layout), {}))
            header = guess_header(self._top_of(title))
            worked_out = any(cell.formula for cell in header.values())
            return headings_in(guess_header(self._grid(title)) if worked_out else header)
        return ()

    def has_sheet(self, record: type[Row], layout: Layout) -> bool:
        """Whether an optional sheet is there. A namesake with none of its headings is the umpire's own."""
        ours = {spelling(field.column.title) for field in fields_of(record)}
        return not ours.isdisjoint(map(spelling, self.headings(record.sheet, layout)))

    def displayed(self, sheet: str, layout: Layout) -> DisplayedSheet | None:
        """Any sheet's table as Excel shows it, whether or not the layout declares it."""
        if not (headings := self.headings(sheet, layout)):
            return None
        title = self.tabs_for(sheet, layout)[0]
        if (record := self._record_for(title, layout)) and not issubclass(record, OwnRow):
            is_read = self._last is not None and self._last.layout == layout
            # Only the other sheets can tell which lone cells are rows.
            if is_read or (table := self._table(record, layout, [])).lone:
                table = self._reading(layout).tables[record.sheet]
        else:
            whole = structs.replace(_NO_LAYOUT, own={title: headings[1:]})
            table = find_table(own_sheet(title, headings[0]), self._grid(title), whole)
        return displayed_sheet(table, self._grid(title), headings)

    def book(self, layout: Layout) -> Book:
        """As `read`, for a look at a few sheets before the whole layout is known."""
        return self._reading(layout).book

    def read(self, layout: Layout) -> tuple[Book, list[Problem]]:
        """A bad optional cell reads as its default, and a row with a bad required cell is left out."""
        reading = self._reading(layout)
        return reading.book, list(reading.problems)

    def unknown_names(self, layout: Layout) -> dict[str, list[str]]:
        """The headings that are not read, by sheet. Settings has its rows' names, and `""` the tabs."""
        reading, settings = self._reading(layout), self._settings
        rows = (line for n, line in lines_of(settings).items() if n not in reading.setting_rows.values())
        return {sheet: list(table.unknown) for sheet, table in reading.tables.items()} | {
            SettingRow.sheet: [settings.cell(line, "name").text for line in rows],
            "": self._other_titles(layout),
        }

    def patched(self, layout: Layout, before: Book, after: Book) -> PatchResult:
        """The file with what differs between the two books written into it, and `after`'s new rows added."""
        reading = self._reading(layout)
        refuse_errors(problem for table in reading.tables.values() for problem in table.problems)
        grids = {
            sheet: self._grid(title) for sheet in reading.tables for title in self.tabs_for(sheet, layout)
        }
        patch = self.written(layout, changes_between(before, after, reading, grids))
        if patch.data != self.data and self.reads_formulas(layout):
            refuse_errors(new_faults(reading, patch.file._reading(layout)))
        return patch

    def written(self, layout: Layout, plan: Sequence[SheetChanges]) -> PatchResult:
        if not plan:
            return PatchResult(self.path, self._as_saved, [], calculated=set())
        reading = self._reading(layout)
        titles = {sheet: title for sheet in reading.tables for title in self.tabs_for(sheet, layout)}
        with self._package.refusing_damage():
            return PatchResult(self.path, *apply_changes(self._reader, titles, reading, plan))

    def tables(self, layout: Layout) -> Mapping[str, Table]:
        return self._reading(layout).tables

    def with_results(self, layout: Layout, book: Book, earlier: "WorkbookFile") -> Book:
        """The book that was written into `earlier` to make this file, with this file's formulas' results."""
        return with_new_results(book, earlier._reading(layout), self._reading(layout))

    def reads_formulas(self, layout: Layout) -> bool:
        """Whether the book may take any value from a formula, now or in a row that is yet to be added."""
        tables = self._reading(layout).tables
        return any(
            line[column].formula
            for sheet, table in tables.items()
            for title in self.tabs_for(sheet, layout)
            for line in self._grid(title).rows.values()
            for column in line.keys() & table.columns.values()
        )

    def _reading(self, layout: Layout) -> BookReader:
        if self._last is None or self._last.layout != layout:
            others = self._other_titles(layout)
            with self._package.refusing_damage():
                for record in layout.sheets:
                    for title in set(self.tabs_for(record.sheet, layout)) - self._grids.keys():
                        self._package.check_rows(title)
            settings = self._settings
            if not settings.readable:  # One of the other sheets may be it, renamed.
                settings = self._table(SettingRow, _NO_LAYOUT, others)
            tables = {record.sheet: self._table(record, layout, others) for record in layout.sheets}
            self._last = BookReader(layout, {SettingRow.sheet: settings, **tables})
        return self._last

    def _record_for(self, title: str, layout: Layout) -> type[Row] | None:
        return next((r for r in layout.sheets if title in self.tabs_for(r.sheet, layout)), None)

    def _other_titles(self, layout: Layout) -> list[str]:
        sheets = (SettingRow.sheet, *(record.sheet for record in layout.sheets), *layout.own)
        ours = {title for sheet in sheets for title in self.tabs_for(sheet, layout)}
        return [title for title in self._package.sheets if title not in ours]

    def _grid(self, title: str) -> Grid:
        if title not in self._grids:
            with self._package.refusing_damage():
                self._package.check_rows(title)
                xml = self._package.read(self._package.sheets[title])
            if title not in self._calculated and has_formulas(xml):
                self._calculate(title)
            self._grids[title] = self._reader.read(title)
        return self._grids[title]

    def _calculate(self, title: str) -> None:
        """From here on it is a copy that is read and patched. The sheets read so far are the same in it."""
        with self._package.refusing_damage():
            update = update_sheet(editor := PackageEditor(self._package), self._reader.strings, title)
            self._calculated |= update.sheets
            if update.places:
                self._package = Package(self.path.name, editor.finished())
                self._reader = GridReader(self._package, self._reader.strings)

    def _top_of(self, title: str) -> Grid:
        """The first rows of a sheet of the umpire's own. Damage there is no reason to stop."""
        if title not in self._tops:
            self._tops[title] = Grid({})
            with suppress(Refused):
                self._tops[title] = self._reader.read(title, HEADER_ROWS)
        return self._tops[title]

    def _renamed(self, record: type[Row], layout: Layout, others: list[str]) -> str | None:
        if issubclass(record, OwnRow):
            return None
        spelt_alike = (misspelt(name, others) for name in layout.names_for(record.sheet))
        headed_alike = (title for title in others if has_headings_of(record, self._top_of(title), layout))
        return next(filter(None, spelt_alike), None) or next(headed_alike, None)

    def _table(self, record: type[Row], layout: Layout, others: list[str]) -> Table:
        sheet, needed = layout.names_for(record.sheet)[0], record.sheet in layout.required
        match self.tabs_for(record.sheet, layout):
            case [title]:
                return find_table(record, self._grid(title), layout, title)
            case [first, second, *_]:
                problem = error(sheet, f'there are two such sheets, "{first}" and "{second}". Rename one.')
            case _ if near := self._renamed(record, layout, others):
                otherwise = "" if needed else f" If not, add an empty sheet called {sheet}."
                message = f"this sheet is not read. If it is meant to be {sheet}, rename it so.{otherwise}"
                problem = Lookalike("error", near, message)
            case _ if needed:
                advice = "Add it, or start a campaign with `pbem new` to see how it should look."
                if record is SettingRow:
                    advice = "Put it back. To adopt a workbook of your own, use `pbem new DIR --from FILE`."
                problem = error(self.path.name, f"there is no {sheet} sheet. {advice}")
            case _:
                return find_table(record, Grid({}), layout, sheet)
        empty = find_table(record, Grid({}), layout, sheet)
        return structs.replace(empty, problems=[problem], readable=False)


def workbook_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refused(error(path.name, TOO_BIG))
        return path.read_bytes()
    except PermissionError as fault:
        advice = "Close it in any other program, check that you may read it, and try again."
        raise WorkbookInUse(error(path.name, f"the workbook cannot be opened. {advice}")) from fault
    except OSError as fault:
        raise Refused(error(str(path), f"the workbook cannot be opened: {fault.strerror}.")) from fault
