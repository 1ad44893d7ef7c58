"""H8: carrying out effects on a working book."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec import NODEFAULT

from pbem.core.events import Event
from pbem.core.kinds import Choice, Kind, Many, Ref, Untyped, Whole
from pbem.core.names import did_you_mean, fold, tidy
from pbem.core.own_data import Value
from pbem.core.records import Battle, OrderRow
from pbem.core.rulings import rows_for
from pbem.core.words import phrased
from pbem.house_rules.book.evaluator import Evaluator, Scope
from pbem.house_rules.book.schema import ARMIES, POWERS, PROVINCES, TREASURIES, Sheet, SheetColumn, key
from pbem.house_rules.book.working_book import REMOVED, LiveRow
from pbem.house_rules.events import RuleAnnounces, RuleTells
from pbem.house_rules.language import effects
from pbem.house_rules.language.formulas import Expression
from pbem.house_rules.language.values import (
    Values,
    as_number,
    as_text,
    as_truth,
    as_whole,
    held_as,
    items,
    single,
)
from pbem.house_rules.mistakes import RuleMistake, blaming
from pbem.house_rules.reading.rulebook import Rule, Rulebook, table_key
from pbem.house_rules.records import CALLED_BY

DEEPEST = 20
"""Tables rolled on from within tables."""
MOST_EFFECTS = 1000
"""For one order, or one row of a step."""
MOST_CHANGES = 200_000
"""At one When."""
MOST_NEW_ROWS = 5000
"""At one When."""
SUNDRIES = "Sundries"
"""The Ledger's item for a secret rule, since a power is shown its own accounts."""


class EffectRunner:
    def __init__(self, evaluator: Evaluator, rulebook: Rulebook) -> None:
        self.evaluator = evaluator
        self.book = evaluator.book
        self.events: list[Event] = []
        self._schema, self._tables = evaluator.schema, rulebook.tables
        self._effects_left = 0
        self._work = self._new_rows = 0

    def do(self, rule: Rule, scope: Scope) -> None:
        self._effects_left = MOST_EFFECTS
        self._do(rule, scope, 0)

    def mark(self) -> tuple[int, ...]:
        return len(self.book.journal), len(self.events), self._work, self._new_rows

    def take_back(self, mark: tuple[int, ...]) -> None:
        changes, events, self._work, self._new_rows = mark
        self.book.take_back(changes)
        del self.events[events:]

    def _do(self, rule: Rule, scope: Scope, depth: int) -> None:
        with blaming(rule.cells["do"]):
            to_do = list(reversed(rule.effects))
            while to_do:
                effect = to_do.pop()
                self._effects_left -= 1
                self._spend(1)
                if isinstance(effect, effects.OnlyIf | effects.Repeat):
                    to_do[-effect.governs :] *= self._times(effect, scope)
                else:
                    self._effect(effect, scope, depth)

    def _times(self, effect: effects.OnlyIf | effects.Repeat, scope: Scope) -> int:
        if isinstance(effect, effects.OnlyIf):
            return as_truth(self.evaluator.value(effect.condition, scope))
        times = as_whole(self.evaluator.value(effect.times, scope))
        if times * effect.governs > MOST_EFFECTS:
            raise RuleMistake(f"this repeats over {MOST_EFFECTS:,} effects at once. Limit it with MIN.")
        return times

    def _spend(self, work: int) -> None:
        self._work += work
        if self._effects_left < 0:
            raise RuleMistake(
                f"this does over {MOST_EFFECTS:,} effects at once. Let its tables and repeats come to an end."
            )
        if self._work > MOST_CHANGES or self._new_rows > MOST_NEW_ROWS:
            limits = f"{MOST_CHANGES:,} changes or {MOST_NEW_ROWS:,} new rows"
            raise RuleMistake(f"the rules make over {limits} at one When. Narrow this one with an If.")

    def _effect(self, effect: effects.Effect, scope: Scope, depth: int) -> None:
        match effect:
            case effects.ChangeCell():
                cells = self.evaluator.cells(effect.cell, scope)
                value = self.evaluator.value(effect.value, scope) if cells else None
                self._spend(len(cells))
                for row, column in cells:
                    self.change(effect.verb, row, column, value, SUNDRIES if scope.secret else scope.rule)
            case effects.NewRow():
                self._new_row(effect, scope)
            case effects.RemoveRow():
                for row in self.evaluator.rows(effect.row, scope):
                    self._finish(row, REMOVED)
            case effects.RollOnTable():
                self._roll(effect, scope, depth)
            case effects.CallBattle():
                self._call_battle(effect, scope)
            case effects.Say():
                self._say(effect, scope)
            case effects.EndCampaign():
                self.book.write(self.book.settings, self._schema.settings.columns["ending"], True)

    def change(self, verb: str, row: LiveRow, column: SheetColumn, value: Values, rule: str) -> None:
        if verb != "set":
            had = self.evaluator.cell(row, column)
            value = _combined(verb, had, value, column.kind)
            if had is None and not value:
                return
        holder = self.book.holder(row, column) or self._add(self._schema[TREASURIES], {"power": row.name})
        old, new = holder.raw(column), self._held(column, value)
        self.book.write(holder, column, new)
        if (
            (column.sheet, column.field) == (TREASURIES, "gold")
            and new != old
            and "Ledger" in self._schema.sheets
        ):
            payment = {"turn": self._turn, "power": row.name, "item": rule, "gold": new - old}
            self._add(self._schema["Ledger"], payment)
        self._destroy_if_spent(holder, column)

    @property
    def _turn(self) -> int:
        return int(self.book.settings.declared.turn)

    def _destroy_if_spent(self, row: LiveRow, column: SheetColumn) -> None:
        if (column.sheet, key(column.title)) == (ARMIES, "ap") and row.raw(column) == 0 and not row.finished:
            self._finish(row, "destroyed")

    def _finish(self, row: LiveRow, status: str) -> None:
        if column := row.sheet.columns.get("status"):
            if isinstance(column.kind, Choice) and status not in column.kind.options:
                status = (*row.declared.finished, *column.kind.options)[0]
            self.book.write(row, column, status)

    def _held(self, column: SheetColumn, value: Values) -> Any:
        if isinstance(column.kind, Many):
            return tuple(dict.fromkeys(self._one(column, column.kind.each, each) for each in items(value)))
        if (one := single(value)) is not None:
            return self._one(column, column.kind, one)
        if column.default not in (None, "", False) or column.default is NODEFAULT:
            if isinstance(column.kind, Whole):
                return self._one(column, column.kind, 0)
            raise RuleMistake(f"{column.title} cannot be blank. Guard the rule with an If.")
        return column.default

    def _one(self, column: SheetColumn, kind: Kind, value: Value) -> object:
        if not isinstance(kind, Ref):
            return held_as(kind, column.title, value)
        return value if value in kind.also else self._named(kind.sheets, value).name

    def _named(self, sheets: Sequence[str], name: Value) -> LiveRow:
        for sheet in sheets:
            if row := self.book.find(sheet, name):
                return row
        sheet_, typed = self._schema[sheets[0]], as_text(name)[:40]
        guess = did_you_mean(typed, (row.name for row in self.book.living(sheet_)))
        remedy = guess or " Correct the rule, or the cell that it reads."
        raise RuleMistake(f'there is no {phrased(sheet_.first.title.lower())} "{typed}".{remedy}')

    def _add(self, sheet: Sheet, fields: dict[str, Any], own: dict[str, Value] | None = None) -> LiveRow:
        assert sheet.record is not None
        self._new_rows += not sheet.log
        blanks = {column.title: None for column in sheet.columns.values() if not column.field}
        return self.book.add(sheet, sheet.record(**fields).with_own(blanks | (own or {})))

    def _new_row(self, effect: effects.NewRow, scope: Scope) -> None:
        sheet = self._schema.needed(effect.sheet)
        values = {sheet.columns[key(heading)]: self.evaluator.value(x, scope) for heading, x in effect.cells}
        name = single(values.pop(sheet.first, None))
        cells = {column: self._held(column, value) for column, value in values.items()}
        fields = {column.field: held for column, held in cells.items() if column.field}
        if not sheet.own or name is None:
            name = self._free_name(sheet, as_text(name), fields.get("power", "") or scope.me * sheet.own)
        fields[sheet.first.field] = self._held(sheet.first, name)
        row = self._add(sheet, fields, {c.title: held for c, held in cells.items() if not c.field})
        for column in cells:
            self._destroy_if_spent(row, column)

    def _free_name(self, sheet: Sheet, name: str, owner: str) -> str:
        """Only its owner's own names are in the way, so that a number tells of no hidden army."""
        stem = name or f"{owner} {phrased(sheet.first.title)}".strip()
        for number in count(1):
            trial = name if name and number == 1 else f"{stem} {number}"
            if all(
                row.finished or (owner and row.owner != owner) for row in self.book.all_called(sheet, trial)
            ):
                break
        return trial

    def _roll(self, effect: effects.RollOnTable, scope: Scope, depth: int) -> None:
        if depth == DEEPEST:
            raise RuleMistake(f"tables are rolled on more than {DEEPEST} deep. Let them come to an end.")
        lines = self._tables[table_key(effect.table, self._tables)]
        roll = min(max(as_whole(self.evaluator.value(effect.roll, scope)), lines[0].low), lines[-1].high)
        for line in lines:
            if line.low <= roll <= line.high:
                self._do(line, scope, depth + 1)

    def _row_named(self, sheet: str, formula: Expression | None, scope: Scope) -> str:
        name = single(self.evaluator.value(formula, scope)) if formula else None
        return "" if name is None else self._named([sheet], name).name

    def _call_battle(self, effect: effects.CallBattle, scope: Scope) -> None:
        attacker, defender = (self._row_named(POWERS, x, scope) for x in (effect.attacker, effect.defender))
        if not (attacker and defender):
            return
        if attacker == defender:
            raise RuleMistake(f"{attacker} cannot fight itself. Rule that out, as with power <> me.")
        sheet = self._schema[Battle.sheet]
        fields = {
            "number": 1 + max((row.declared.number for row in self.book.every(sheet)), default=0),
            "turn": self._turn,
            "province": self._row_named(PROVINCES, effect.province, scope),
            "attacker": attacker,
            "defender": defender,
        }
        self._new_rows += 1
        self._add(sheet, fields, {CALLED_BY: scope.rule})

    def _say(self, effect: effects.Say, scope: Scope) -> None:
        told = items(self.evaluator.value(effect.to, scope)) if effect.to else ()
        words = self.evaluator.text(effect.text, scope) if told or not effect.to else ""
        self._spend(len(told))
        for power in dict.fromkeys(self._named([POWERS], name).name for name in told):
            self.events.append(RuleTells(power=power, words=words, seen_by=(power,)))
        if effect.verb == "announce":
            self.events.append(RuleAnnounces(words=words))
        elif effect.verb == "ask umpire":
            self._new_rows += 1
            for row in rows_for(self._turn, scope.me, words or scope.rule):
                self.book.add(self._schema[OrderRow.sheet], row)


def _is_words(value: Values) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))


def _with_item(verb: str, cell: str, item: str) -> str:
    """A cell of the umpire's own as a list, such as `sword, sword, shield`."""
    had = [each.strip() for each in cell.split(",") if each.strip()]
    if verb == "add":
        had.append(tidy(item.replace(",", " ")))
    elif fold(item) in (folded := [*map(fold, had)]):
        del had[folded.index(fold(item))]
    return ", ".join(had)


def _combined(verb: str, old: Values, value: Values, kind: Kind) -> Values:
    if isinstance(kind, Many):
        given = items(value)
        return (*items(old), *given) if verb == "add" else tuple(x for x in items(old) if x not in given)
    if isinstance(kind, Untyped) and _is_words(value) and (old is None or _is_words(old)):
        return _with_item(verb, as_text(old), as_text(value))
    had, amount = as_number(old), as_whole(value) if isinstance(kind, Whole) else as_number(value)
    return had + amount if verb == "add" else max(had - amount, min(had, 0.0))
