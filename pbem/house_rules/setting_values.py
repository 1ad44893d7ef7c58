"""The settings that hold either a number or a formula. Only a formula loads the engine."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import UNSET, structs

from pbem.core.book import Book
from pbem.core.dice import Dice
from pbem.core.kinds import Formula
from pbem.core.settings import Settings
from pbem.core.sheets import Row, fields_of

if TYPE_CHECKING:
    from pbem.house_rules.setting_formulas import SettingFormulas


def has_formulas(settings: Settings) -> bool:
    fields = (field for field in fields_of(type(settings)) if isinstance(field.column.kind, Formula))
    return any(value and isinstance(value, str) for value in (getattr(settings, f.name) for f in fields))


def without_own_cells(book: Book) -> Book:
    """The umpire's own columns and settings are secret."""
    tables = {
        sheet: tuple(structs.replace(row, own=UNSET) for row in rows) for sheet, rows in book.tables.items()
    }
    return structs.replace(book, settings=structs.replace(book.settings, own=UNSET), tables=tables)


class SettingValues:
    """Formulas see the position as `book` gives it when the first of them is worked out."""

    def __init__(self, settings: Settings, book: Callable[[], Book], dice: Dice | None) -> None:
        self._settings, self._book, self._dice = settings, book, dice

    def number(self, field: str, names: Callable[[], Mapping[str, Row | str]]) -> float | None:
        """With no dice, None if the formula rolls or reads what the book lacks. True is 1, and a blank 0."""
        value = getattr(self._settings, field)
        if not value or not isinstance(value, str):
            return value or 0
        return self._formulas.number(field, names())

    @cached_property
    def _formulas(self) -> "SettingFormulas":
        from pbem.house_rules.setting_formulas import SettingFormulas

        return SettingFormulas(self._book(), self._dice)
