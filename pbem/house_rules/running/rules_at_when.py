"""H10, H11 and H13: carrying out the rules of one When, from a book to a book."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from pbem.core.book import Book
from pbem.core.dice import Dice
from pbem.core.names import by_name, fold
from pbem.core.orders import Given
from pbem.core.records import Battle
from pbem.core.victory_scale import DRAW
from pbem.house_rules.book.evaluator import Evaluator, Found, Scope
from pbem.house_rules.book.schema import POWERS, PROVINCES, TREASURIES, Schema, Sheet
from pbem.house_rules.book.working_book import LiveRow, WorkingBook
from pbem.house_rules.language.formulas import Expression, parse_formula
from pbem.house_rules.language.values import Values, as_number, as_truth
from pbem.house_rules.mistakes import RuleMistake
from pbem.house_rules.reading.rulebook import Action, Rule, Rulebook, Step
from pbem.house_rules.records import ORDER_OF_PLAY
from pbem.house_rules.running.actions import ActionRunner
from pbem.house_rules.running.changes import Firing
from pbem.house_rules.running.effect_runner import EffectRunner

T = TypeVar("T")


class RulesAtWhen:
    """An error in a step or a result raises Refused."""

    def __init__(self, when: str, book: Book, schema: Schema, rulebook: Rulebook, dice: Dice) -> None:
        self.book = WorkingBook(book, schema)
        self._opening, self._rulebook, self._dice = book, rulebook, dice
        self._evaluator = Evaluator(self.book, dice)
        self._effects = EffectRunner(self._evaluator, rulebook)
        self.events = self._effects.events
        names = (*rulebook.results, *rulebook.actions, *(step.name for step in rulebook.steps))
        self.firings = {name: Firing(name, when) for name in names}
        """In the order of the sheets. The order in which they first fired would tell of hidden orders."""
        self._to_blame: dict[tuple[str, str], str] = {}

    def order_of_play(self, ties: dict[tuple[str, ...], list[str]]) -> list[str]:
        """Every power takes part, so that the rolls do not tell who has given an action."""
        formula = parse_formula(getattr(self._opening.settings, "order_of_play", "") or "0")
        cell = self._opening.setting_cell("order_of_play")
        ranks = {}
        for power in sorted(self.book.living(self.book.schema[POWERS]), key=lambda row: by_name(row.name)):
            scope = Scope(ORDER_OF_PLAY.title, power.name, {"me": power})
            ranks[power.name] = self._worked_out(formula, scope, cell, as_number)
        order = []
        for _, group in groupby(sorted(ranks, key=lambda name: -ranks[name]), ranks.get):
            tied = tuple(group)
            if tied not in ties:
                ties[tied] = self._dice.low_to_high("order of play of", tied)[::-1]
            order += ties[tied]
        return order

    def actions(self, orders: Sequence[tuple[Action, Given]], fault_in: Callable[[Book], str]) -> None:
        def confirm(since: int) -> None:
            """Armies and fleets have rules of their own, such as a largest size."""
            touched = {c.row.sheet for c in self.book.journal[since:] if not c.column or c.column.field}
            plain = (POWERS, TREASURIES, PROVINCES)
            risky = any(not (sheet.own or sheet.log or sheet.name in plain) for sheet in touched)
            if risky and (fault := fault_in(self.book.as_book())):
                raise RuleMistake(fault)

        runner = ActionRunner(self._effects)
        for action, given in orders:
            since = len(self.book.journal)
            if runner.carry_out(action, given, confirm):
                self._note(action, since)

    def step(self, step: Step) -> None:
        scopes = list(self._scopes(step))
        if step.condition:
            cell = step.cells["condition"]
            scopes = [each for each in scopes if self._worked_out(step.condition, each[1], cell, as_truth)]
        for row, scope in scopes:
            if not (row and row.finished):
                self._do(step, scope)

    def _worked_out(self, formula: Expression, scope: Scope, cell: str, read: Callable[[Values], T]) -> T:
        try:
            return read(self._evaluator.value(formula, scope))
        except RuleMistake as mistake:
            raise mistake.refusal(scope.subject, cell) from None

    def _scopes(self, step: Step) -> Iterator[tuple[LiveRow | None, Scope]]:
        if not step.each:
            yield None, Scope(step.name, "", {}, step.secret)
            return
        sheet = self.book.schema[step.each]
        # Steps share these until a name or an owner changes.
        owners = self.book.remembered(sheet.owner or sheet.first, "version", object)
        for row, names in self.book.remembered(sheet.first, owners, lambda: self._subjects(sheet)):
            yield row, Scope(step.name, row.name, names, step.secret)

    def _subjects(self, sheet: Sheet) -> list[tuple[LiveRow, Mapping[str, Found]]]:
        rows = sorted(self.book.living(sheet), key=lambda row: (by_name(row.name), by_name(row.owner)))
        return [(row, {"me": self.book.owner_of(row), **dict.fromkeys(sheet.nouns, row)}) for row in rows]

    def result(self, result: Rule, battle: Battle) -> None:
        """After a draw the attacker is the loser."""
        attacker, defender = (self._side(name) for name in (battle.attacker, battle.defender))
        won = fold(battle.winner) != DRAW and self._side(battle.winner) is attacker
        winner, loser = (attacker, defender) if won else (defender, attacker)
        names: dict[str, Found] = {
            "winner": winner,
            "loser": loser,
            "attacker": attacker,
            "defender": defender,
        }
        province = self.book.find(PROVINCES, battle.province)
        names |= dict.fromkeys(self.book.schema.keys_for("Province"), province) | {"me": winner}
        self._do(result, Scope(result.name, winner.name if winner else "", names))

    def _side(self, name: str) -> LiveRow | None:
        return self.book.find(self._rulebook.sides, name)

    def _do(self, rule: Rule, scope: Scope) -> None:
        since = len(self.book.journal)
        try:
            self._effects.do(rule, scope)
        except RuleMistake as mistake:
            raise mistake.refusal(scope.subject) from None
        self._note(rule, since)

    def _note(self, rule: Rule, since: int) -> None:
        firing, changes = self.firings[rule.name], self.book.journal[since:]
        firing.times += 1
        firing.secret |= rule.secret
        firing.changes += changes
        for change in changes:
            if not change.column or change.column.field:
                self._to_blame[change.row.sheet.name, change.row.name] = rule.cells["do"]

    def cell_to_blame(self, fault: str) -> str:
        """The Do cell that last changed a row which this message names."""
        named = [cell for (_, name), cell in self._to_blame.items() if name and name in fault]
        return (named or [*self._to_blame.values()] or [""])[-1]
