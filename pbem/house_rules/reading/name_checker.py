"""H18: finding a name that means nothing before any turn, and noting which columns the rules use."""

import re
from collections.abc import Iterable, Mapping

from msgspec import NODEFAULT

from pbem.core.kinds import Address, Colour, Many, Moment
from pbem.core.names import did_you_mean, listed, nearest
from pbem.core.settings import Settings
from pbem.house_rules.book.evaluator import words_in
from pbem.house_rules.book.schema import (
    SETTINGS,
    TREASURIES,
    Hop,
    RowsOf,
    Schema,
    Sheet,
    SheetColumn,
    is_list,
)
from pbem.house_rules.language import effects
from pbem.house_rules.language.formulas import Expression, arguments_of
from pbem.house_rules.mistakes import RuleMistake
from pbem.house_rules.records import PROGRESS

Names = Mapping[str, str]
"""The names that a rule has, by key, each with its row's sheet, or a blank for a number or a text."""

_FIXED_SETTINGS = {*Settings.__struct_fields__, *PROGRESS} - {"battles", "last_turn"}
_SOUGHT = {
    **dict.fromkeys(("XLOOKUP", "LOOKUP", "MATCH", "XMATCH"), slice(1)),
    **dict.fromkeys(("SUMIF", "AVERAGEIF"), slice(1, 2)),
    **dict.fromkeys(("COUNTIF", "COUNTIFS"), slice(1, None, 2)),
    **dict.fromkeys(("SUMIFS", "AVERAGEIFS", "MAXIFS", "MINIFS"), slice(2, None, 2)),
}
"""The arguments that each looks for. formualizer does not look for each item of a list, as Excel does."""


def _check_lookups(formula: Expression, lists: set[str]) -> None:
    for function, arguments in arguments_of(formula):
        if function == "INDEX" and len(arguments) > 2 and arguments[0] in lists and "." not in arguments[0]:
            remedy = f"Name the column, and give only the row: INDEX({arguments[0]}.Column, row)."
            raise RuleMistake(f"{arguments[0]} alone is only its first column. {remedy}")
        looked_for = arguments[_SOUGHT.get(function, slice(0))]
        if "{" in looked_for:
            raise RuleMistake(
                f"{function} looks for one value, not several in braces. Write it once for each."
            )
        if sought := min(lists.intersection(looked_for), default=""):
            remedy = "Go on from the list to the column that you want, as in SUM(me.Armies.Type.Upkeep)."
            raise RuleMistake(f"{function} looks for one value, and {sought} is a list. {remedy}")


class NameChecker:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.used: set[SheetColumn] = set()
        self.missing: dict[tuple[str, str], None] = {}
        """The sheet and heading of each column that an effect writes, and that pbem will have to add."""

    def formulas(self, formulas: Iterable[Expression | str | None], names: Names) -> None:
        for formula in formulas:
            if isinstance(formula, Expression):
                lists = {name for name in formula.names if self._is_list(name, names)}
                if lists or "{" in formula.tokens:
                    _check_lookups(formula, lists)

    def _is_list(self, name: str, names: Names) -> bool:
        hops = self._path(name, names)
        whole_sheet = words_in(name)[0] not in (*names, "settings", "turn")
        return whole_sheet or any(is_list(member) for hop in hops for member in hop.values())

    def effect(self, effect: effects.Effect, names: Names) -> None:
        match effect:
            case effects.ChangeCell():
                self._cell(effect.cell, names)
                self.formulas([effect.value], names)
            case effects.NewRow():
                self._new_row(effect)
                self.formulas((formula for _, formula in effect.cells), names)
            case effects.RemoveRow():
                self._removal(effect.row, names)
            case effects.RollOnTable():
                self.formulas([effect.roll], names)
            case effects.CallBattle():
                self.formulas([effect.attacker, effect.defender, effect.province], names)
            case effects.OnlyIf():
                self.formulas([effect.condition], names)
            case effects.Repeat():
                self.formulas([effect.times], names)
            case effects.Say():
                self.formulas([effect.to, *effect.text], names)

    def use(self, sheet: Sheet) -> Sheet:
        self.used.add(sheet.first)
        return sheet

    def _root(self, name: str, names: Names) -> Sheet | None:
        first, rest = words_in(name)
        typed = name.partition(".")[0]
        if first == "settings" and first not in names:
            if not rest:
                raise RuleMistake("name one of the settings, as in Settings.Weather.")
            return self.schema.settings
        if names.get(first):
            return self.use(self.schema[names[first]])
        if first in names or first == "turn":
            if rest:
                raise RuleMistake(f'{typed} is not a row, so it has no "{rest[0]}". Take that part out.')
            return None
        if sheet := self.schema.named(first):
            return self.use(sheet)
        if re.fullmatch(r"d\d+", first):
            raise RuleMistake(
                f"{typed} could be a cell or a die. Write 1{typed} for a die, or a dotted name."
            )
        for row, sheet_name in reversed(list(names.items())):
            if sheet_name and self.schema.column(self.schema[sheet_name], first):
                raise RuleMistake(
                    f"{typed} is a column, so say whose: {row}.{name}. Or put text in quotation marks."
                )
        known = f" This rule has {listed([*names, 'Turn'])}. Text goes in double quotation marks."
        guess = did_you_mean(typed, [*names, "Turn", SETTINGS, *self.schema.sheets])
        raise RuleMistake(f'there is no name "{typed}" here.{guess}{known if not guess or not rest else ""}')

    def _path(self, name: str, names: Names) -> tuple[Hop, ...]:
        sheet = self._root(name, names)
        hops = self.schema.path(sheet, words_in(name)[1]) if sheet else ()
        for hop in hops:
            for each, member in hop.items():
                column = member.column if isinstance(member, RowsOf) else member
                self.used |= {column, self.schema[each].first, self.schema[column.sheet].first}
        return hops

    def _sheets_of(self, name: str, names: Names) -> list[Sheet]:
        """Where the row that it names may be."""
        if hops := self._path(name, names):
            return [sheet for member in hops[-1].values() for sheet in self.schema.sheets_named_by(member)]
        root = self._root(name, names)
        return [root] if root else []

    def _cell(self, name: str, names: Names) -> None:
        row, _, heading = name.rpartition(".")
        if not row:
            raise RuleMistake(f"{name} is not a cell. Name a row and its column, such as province.Fort.")
        sheets = [] if words_in(row) == ("settings", ()) else self._sheets_of(row, names)
        if sheets and not any(self.schema.member(sheet, heading) for sheet in sheets):
            vague = len(sheets) > 2 or any(nearest(heading, self.schema.titles(sheet)) for sheet in sheets)
            if not vague:
                self.missing[sheets[0].name, heading.replace("_", " ")] = None
        for member in self._path(name, names)[-1].values():
            if isinstance(member, RowsOf):
                raise RuleMistake(f"{name} is a list of rows. Name a column of them: {name}.Column")
            self._changeable(member)

    def _changeable(self, column: SheetColumn) -> None:
        sheet, kind = self.schema[column.sheet], column.kind
        if sheet.name == SETTINGS:
            fixed = column.field in _FIXED_SETTINGS
        else:
            is_name = column is sheet.first and not (sheet.own or (sheet.record and not sheet.record.unique))
            fixed = is_name or (bool(column.field) and sheet.log) or column.field == "player"
        if fixed or isinstance(kind.each if isinstance(kind, Many) else kind, Address | Colour | Moment):
            raise RuleMistake(f"a rule cannot change {column.title}. Keep a column or a setting of your own.")

    def _new_row(self, effect: effects.NewRow) -> None:
        sheet = self.use(self.schema.needed(effect.sheet))
        if not sheet.own and (sheet.log or sheet.name in (TREASURIES, "Powers")):
            raise RuleMistake(f"a rule cannot add a row to {sheet.name}. Use a sheet of your own.")
        given = set()
        for heading, _ in effect.cells:
            column = self.schema.column(sheet, heading)
            if column is None:
                raise self.schema.no_column([sheet], heading)
            given.add(column)
        self.used |= given
        lacking = {c.title: None for c in sheet.columns.values() if c.default is NODEFAULT and c not in given}
        lacking.pop(sheet.first.title, None)
        if lacking:
            raise RuleMistake(
                f"a new row of {sheet.name} needs {listed(lacking)}. Add {next(iter(lacking))} = ..."
            )

    def _removal(self, name: str, names: Names) -> None:
        sheets = self._sheets_of(name, names)
        if not sheets or sheets[0].name == SETTINGS:
            raise RuleMistake(f"{name} is not a row. Name a slot, or the row that the step is about.")
        for sheet in (sheet for sheet in sheets if len(sheets) < 3 or sheet.own):
            if sheet.log:
                raise RuleMistake(
                    f"{sheet.name} is a record, and a rule cannot remove its rows. Take it out."
                )
            if "status" not in self.use(sheet).columns:
                self.missing[sheet.name, "Status"] = None
