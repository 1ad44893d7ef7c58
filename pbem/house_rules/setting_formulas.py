"""H16: working out the settings that take a formula, for a rule set."""

from collections.abc import Mapping

from pbem.core.book import Book, Layout
from pbem.core.dice import Dice
from pbem.core.sheets import Row
from pbem.house_rules.book.evaluator import Evaluator, Found, Scope
from pbem.house_rules.book.schema import Sheet, SheetColumn, formula_settings, schema_of
from pbem.house_rules.book.working_book import LiveRow, WorkingBook
from pbem.house_rules.language.formulas import parse_formula
from pbem.house_rules.language.values import as_number
from pbem.house_rules.mistakes import RuleMistake, Unforeseeable


class SettingFormulas:
    """With no dice, a formula that rolls, fails or reads a cell that the book lacks gives None."""

    def __init__(self, book: Book, dice: Dice | None) -> None:
        layout = book.layout or Layout(
            type(book.settings), tuple(type(rows[0]) for rows in book.tables.values() if rows)
        )
        self._book, self._foreseen = book, dice is None
        self._settings = {field: (title, kind) for field, title, kind in formula_settings(layout)}
        working = WorkingBook(book, schema_of(layout))
        self._evaluator = Evaluator(working, dice, _WhatIsThere(book) if self._foreseen else None)

    def number(self, field: str, names: Mapping[str, Row | str]) -> float | None:
        """Each name is given a row, which need not be in the book, or a row's name."""
        scope = self._scope(field, names)
        try:
            return as_number(self._evaluator.value(parse_formula(getattr(self._book.settings, field)), scope))
        except Unforeseeable:
            return None
        except RuleMistake as mistake:
            if self._foreseen:
                return None
            raise mistake.refusal(scope.subject, self._book.setting_cell(field)) from None

    def _scope(self, field: str, given: Mapping[str, Row | str]) -> Scope:
        title, kind = self._settings[field]
        book, sheets = self._evaluator.book, {"me": "Powers", **dict(kind.names)}
        names: dict[str, Found] = {}
        for name in (name for name in (*dict(kind.names), "me") if name in given):
            row = given[name]
            found = (
                book.find(sheets[name], row) if isinstance(row, str) else LiveRow(book.schema[row.sheet], row)
            )
            for each in book.schema.keys_for(name.title()):
                names[each] = found or str(row) or None
        first = next(iter(names.values()), None)
        if "me" not in names:
            names["me"] = book.owner_of(first) if isinstance(first, LiveRow) else None
        return Scope(title, first.name if isinstance(first, LiveRow) else "", names)


class _WhatIsThere:
    """A view has lost the own cells and own rows that are secret."""

    def __init__(self, book: Book) -> None:
        self._book = book

    def knows(self, row: LiveRow, column: SheetColumn) -> bool:
        return bool(column.field) or column.title in row.own

    def knows_all(self, sheet: Sheet, link: SheetColumn | None, of: LiveRow | None) -> bool:
        return not sheet.own or bool(self._book.tables.get(sheet.name))
