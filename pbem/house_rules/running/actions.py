"""H9: carrying out a club's order, whole or not at all, and foreseeing one."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pbem.core.events import Event
from pbem.core.kinds import Whole
from pbem.core.names import listed
from pbem.core.orders import Given, answering
from pbem.core.words import phrased
from pbem.house_rules.book.evaluator import Found, Scope
from pbem.house_rules.book.schema import POWERS, key
from pbem.house_rules.book.working_book import LiveRow
from pbem.house_rules.events import ActionDone, ActionFailed, ActionUncertain, RuleWentWrong
from pbem.house_rules.language.values import as_number, as_text, as_truth, as_whole, plain_number
from pbem.house_rules.mistakes import RuleMistake, Unforeseeable, blaming
from pbem.house_rules.reading.club_orders import OrderSlot
from pbem.house_rules.reading.plain_words import cost_in_words
from pbem.house_rules.reading.rule_reader import names_of_slot
from pbem.house_rules.reading.rulebook import Action
from pbem.house_rules.running.effect_runner import EffectRunner


class _Failure(Exception):
    def __init__(self, why: Any, detail: str = "") -> None:
        self.why, self.detail = why, detail


def failure(given: Given, why: Any, detail: str = "", *, foreseen: bool = False) -> ActionFailed:
    return ActionFailed(why=why, detail=detail, foreseen=foreseen, **answering(given, "failed"))


class ActionRunner:
    def __init__(self, effects: EffectRunner) -> None:
        self._effects = effects
        self._evaluator, self._book = effects.evaluator, effects.book
        self._given: Counter[tuple[str, str]] = Counter()
        self._in_doubt = False
        """An earlier order of this forecast has effects that cannot be foreseen."""

    def carry_out(self, action: Action, given: Given, confirm: Callable[[int], None]) -> bool:
        """`confirm` has the journal's length before the action, and raises if the game cannot go on so."""
        effects = self._effects
        mark = effects.mark()
        try:
            scope = self._allowed(action, given)
            self._pay(action, scope)
            effects.do(action, scope)
            with blaming(action.cells["do"]):
                confirm(mark[0])
        except _Failure as failed:
            effects.take_back(mark)
            effects.events.append(failure(given, failed.why, failed.detail))
            return False
        except RuleMistake as mistake:
            effects.take_back(mark)
            message = f'"{given.order.wording()}" from {given.power} failed: {mistake}'
            warning = RuleWentWrong(cell=mistake.cell, message=message, seen_by=())
            effects.events += [failure(given, "error"), warning]
            return False
        effects.events.append(ActionDone(rule=action.name, **answering(given)))
        return True

    def foresee(self, action: Action, given: Given) -> Event:
        effects, cost = self._effects, None
        mark = effects.mark()
        try:
            scope = self._allowed(action, given)
            cost = self._pay(action, scope)
            effects.do(action, scope)
        except Unforeseeable:
            self._in_doubt = True
        except _Failure as failed:
            effects.take_back(mark)
            if not self._in_doubt or failed.why in ("limit", "out"):
                return failure(given, failed.why, failed.detail, foreseen=True)
        except RuleMistake:
            effects.take_back(mark)
            return failure(given, "error", foreseen=True)
        if cost is None:
            return ActionUncertain(cost=cost_in_words(action.cost), **answering(given, "pending"))
        return ActionDone(rule=action.name, cost=cost, foreseen=True, **answering(given))

    def _allowed(self, action: Action, given: Given) -> Scope:
        self._given[action.name, given.power] += 1
        scope, value = self._scope(action, given), self._evaluator.value
        with blaming(action.cells["limit"]):
            limit = as_whole(value(action.limit, scope)) if action.limit else None
        if limit is not None and self._given[action.name, given.power] > limit:
            raise _Failure("limit", "" if action.limit and action.limit.names else str(limit))
        with blaming(action.cells["needs"]):
            if action.needs and not as_truth(value(action.needs, scope)):
                raise self._otherwise(action, scope) or _Failure("needs", action.needs.text)
        return scope

    def _otherwise(self, action: Action, scope: Scope) -> _Failure | None:
        with blaming(action.cells["otherwise"]):
            words = self._evaluator.text(action.otherwise, scope)
        return _Failure("otherwise", words) if words else None

    def _scope(self, action: Action, given: Given) -> Scope:
        me = self._book.find(POWERS, given.power)
        if me is None or me.finished:
            raise _Failure("out")
        names: dict[str, Found] = {"me": me}
        for slot in action.slots:
            found = getattr(given.order, slot.field)
            if slot.sheet:
                found = self._row(slot, found, given.power)
            names |= dict.fromkeys(names_of_slot(slot, action.slots, self._book.schema), found)
        return Scope(action.name, given.power, names, action.secret)

    def _row(self, slot: OrderSlot, name: str, power: str) -> LiveRow:
        """Of namesakes, the power's own."""
        rows = [row for row in self._book.all_called(self._book.schema[slot.sheet], name) if not row.finished]
        if slot.kind == "army":
            rows = [row for row in rows if row.commander == power]
        if not rows:
            raise _Failure("gone", name)
        return min(rows, key=lambda row: key(row.owner) != key(power))

    def _pay(self, action: Action, scope: Scope) -> str:
        """Returns what was paid, in words."""
        me, schema = scope.names["me"], self._book.schema
        assert isinstance(me, LiveRow)
        paid = []
        with blaming(action.cells["cost"]):
            for value, title in [(self._evaluator.value(x, scope), title) for x, title in action.cost]:
                column = schema.column(me.sheet, title)
                assert column is not None
                amount = as_whole(value) if isinstance(column.kind, Whole) else plain_number(as_number(value))
                if as_number(value) < 0:
                    raise _Failure("negative", title)
                if amount and amount > round(as_number(self._evaluator.cell(me, column)), 9):
                    raise (None if action.needs else self._otherwise(action, scope)) or _Failure(
                        "cost", title
                    )
                if amount:
                    self._effects.change("take", me, column, amount, action.name)
                    figure = as_text(amount)
                    paid.append(
                        phrased("{} " + column.title, figure) if column.field else f"{figure} {title}"
                    )
        return listed(paid)
