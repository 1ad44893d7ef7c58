"""Any rule set, with a club's house rules around it."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec import structs

from pbem.core.book import Book, Layout
from pbem.core.chart import Chart
from pbem.core.dice import Dice
from pbem.core.events import Event
from pbem.core.names import Named
from pbem.core.orders import Given, Order, Pass
from pbem.core.problems import Problem, error
from pbem.core.records import Battle, OrderRow, Power
from pbem.core.ruleset import UMPIRE, MailedResult, Outcome, RuleSet, Standing, Terms, Wait
from pbem.core.rulings import rulings_awaited
from pbem.core.settings import OVER, RULINGS
from pbem.house_rules.book.schema import schema_of
from pbem.house_rules.book.visibility import Viewer, columns_shown
from pbem.house_rules.reading.club_orders import ClubOrder
from pbem.house_rules.reading.rulebook import Rulebook
from pbem.house_rules.records import BATTLES, CALLED_BY
from pbem.house_rules.running import battles, receipts
from pbem.house_rules.running.battles import ClubResult, ReportedBattle, is_challenge
from pbem.house_rules.running.changes import change_events
from pbem.house_rules.running.state import (
    HouseState,
    Progress,
    for_rule_set,
    merged,
    progress_of,
    resume_point,
    with_challenges_marked,
)
from pbem.house_rules.running.turn import HouseRun, for_the_rule_set, with_results_entered


class HouseRuleSet(RuleSet[HouseState]):
    def __init__(self, rules: RuleSet[Any], rulebook: Rulebook, layout: Layout, *, paused: bool) -> None:
        self.rules, self.rulebook, self.schema = rules, rulebook, schema_of(layout)
        self._shown = columns_shown(self.schema, rulebook.shown)
        ours = (*(a.form for a in rulebook.actions.values()), *[ClubResult] * self._hears_results(layout))
        vars(self).update({name: getattr(rules, name) for name in RuleSet.__annotations__})
        vars(self).update(layout=layout, orders=(*rules.orders, *ours))
        vars(self).update(carries_battles=rules.carries_battles and not paused)

    def _hears_results(self, layout: Layout) -> bool:
        return bool(self.rulebook.scale or CALLED_BY in layout.own.get(Battle.sheet, ()))

    def load(self, book: Book) -> tuple[HouseState, list[Problem]]:
        has_battles = any(record.sheet == Battle.sheet for record in self.rules.layout.sheets)
        book = with_challenges_marked(structs.replace(book, layout=self.layout), every=not has_battles)
        inner, problems = self.rules.load(for_rule_set(book))
        problems = [
            *problems,
            *self.rulebook.problems,
            *battles.problems_in_battles(book, self.rulebook.scale),
        ]
        if progress_of(book)["resume_at"] and not resume_point(book):
            message = "pbem keeps this, and it has been changed. Take the last run back with `pbem undo`."
            problems.append(error(book.setting_cell("resume_at"), message))
        return HouseState(inner, Progress.of(book), lambda _: merged(book, self.rules.dump(inner))), problems

    def dump(self, state: HouseState) -> Book:
        """With the sheets that house rules may change."""
        kept = {*self.rules.dump(state.inner).tables, Battle.sheet, OrderRow.sheet}
        kept.update(sheet.name for sheet in self.schema.sheets.values() if not sheet.log)
        tables = {sheet: rows for sheet, rows in state.book.tables.items() if sheet in kept}
        return Book(state.book.settings, tables)

    def awaiting(self, state: HouseState, orders: Sequence[Given]) -> list[Wait]:
        book, reported = state.book, self._reported(state, orders)
        if resume_point(book) and book.settings.stage == RULINGS:
            return rulings_awaited(book.rows(OrderRow), book.settings.turn)
        if resume_point(book):
            waits = [b.wait(book) for b in reported if is_challenge(b.row) and not b.settled]
        else:
            # An action that was only kept from an earlier stage must not stand for this stage's orders.
            acting = () if progress_of(book)["rules_done"] else orders
            heard = [Given(g.power, g.number, Pass()) for g in acting if isinstance(g.order, ClubOrder)]
            waits = self.rules.awaiting(
                self._with_results(state, reported), [*for_the_rule_set(orders), *heard]
            )
        return _with_rulings(waits, reported)

    def carried(self, state: HouseState, orders: Sequence[Given]) -> list[Wait]:
        reported = self._reported(state, orders)
        return _with_rulings(
            self.rules.carried(self._with_results(state, reported), for_the_rule_set(orders)), reported
        )

    def mailed_results(self, state: HouseState, orders: Sequence[Given]) -> list[MailedResult]:
        reported = [b for b in self._reported(state, orders) if "" in b.heard.values()]
        waits = [*self.awaiting(state, ()), *self.carried(state, ())] if reported else []
        ours = [b.mailed(state.book, wait) for b in reported for wait in waits if b.is_awaited_by(wait)]
        return [*self.rules.mailed_results(state.inner, for_the_rule_set(orders)), *ours]

    def copies(self, state: HouseState, given: Given) -> Sequence[str]:
        if isinstance(given.order, ClubResult):
            sides = (side for result in self.mailed_results(state, [given]) for side in result.sides)
            return [power for side in sides for power in side if power != given.power]
        return () if isinstance(given.order, ClubOrder) else self.rules.copies(state.inner, given)

    def _reported(self, state: HouseState, orders: Sequence[Given]) -> list[ReportedBattle]:
        return battles.reported(state.book, self.rulebook.scale, orders) if ClubResult in self.orders else []

    def _with_results(self, state: HouseState, reported: Sequence[ReportedBattle]) -> Any:
        if all(battle.entered() == battle.row for battle in reported):
            return state.inner
        return self.rules.load(for_rule_set(with_results_entered(state.book, reported)))[0]

    def advance(
        self, state: HouseState, orders: Sequence[Given], dice: Dice, terms: Terms
    ) -> Outcome[HouseState]:
        run = HouseRun(self.rules, self.rulebook, self.schema, state.book, dice, terms)
        if state.book.settings.stage != OVER:
            run.play(orders)
        after = self.load(run.book)[0]
        readers = [power.name for power in run.book.rows(Power)] + [UMPIRE] * self.solo

        def viewer_of(reader: str) -> Viewer:
            return self._viewer(self.view(after, None if reader == UMPIRE and self.solo else reader))

        changes = change_events(run.firings, readers, viewer_of, self._shown)
        return Outcome(after, [*run.events, *changes], sorted(run.kept, key=lambda given: given.number))

    def end(self, state: HouseState) -> Outcome[HouseState]:
        outcome = self.rules.end(state.inner)
        book = state.book.with_settings(rules_done="", resume_at="", battles_called="", ending=False)
        return Outcome(self.load(merged(book, self.rules.dump(outcome.state)))[0], outcome.events)

    def view(self, state: HouseState, power: str | None) -> HouseState:
        if power not in state.views:
            inner = self.rules.view(state.inner, power)

            @cache
            def viewer() -> Viewer:
                by_sight = any("in sight" in audiences for audiences in self._shown.values())
                sight = self.sight(state, power) if by_sight or battles.is_foggy(state.book) else None
                allies = self.allies(state, power) if power else ()
                return Viewer(power, self.rules.dump(inner), self._shown, allies, sight)

            @cache
            def book(only: tuple[str, ...]) -> Book:
                return receipts.book_seen(state.book, viewer().book(state.book, self.schema, only), power)

            state.views[power] = HouseState(inner, state.progress, book, viewer)
        return state.views[power]

    def _viewer(self, view: HouseState) -> Viewer:
        assert view.viewer is not None
        return view.viewer

    def names(self, view: HouseState, power: str) -> Mapping[str, Sequence[Named]]:
        names = dict(self.rules.names(view.inner, power))
        names |= receipts.slot_names(self.rulebook, self.schema, view, power, names)
        if ClubResult in self.orders:
            book = view.book_with(Battle.sheet, Power.sheet)
            names |= receipts.result_names(self.rulebook, book, power, names)
        return names

    def form(self, view: HouseState, power: str) -> list[str]:
        paused, stage = view.progress.paused, view.progress.stage
        lines = [] if paused else list(self.rules.form(view.inner, power))
        if ClubResult in self.orders and (not paused or stage == BATTLES):
            book = view.book_with(Battle.sheet)
            if battles.open_battles(book):
                lines = receipts.with_result_lines(lines, self.rulebook, book, self.names(view, power))
        playing = any(row.name == power and not row.out for row in self.rules.dump(view.inner).rows(Power))
        if playing and not paused and stage != OVER:
            lines += receipts.action_lines(
                self.rulebook, view.progress.done, self.rules.phases_skipped(view.inner)
            )
        return list(dict.fromkeys(lines))

    def forecast(self, view: HouseState, power: str, orders: Sequence[Given]) -> list[Event]:
        return receipts.forecast(self.rules, self.rulebook, self.schema, view, power, orders)

    def standings(self, view: HouseState) -> list[Standing]:
        return self.rules.standings(view.inner)

    def chart(self, view: HouseState, events: Sequence[Event]) -> Chart:
        return self.rules.chart(view.inner, _without_ours(events))

    def position(self, view: HouseState, power: str | None, events: Sequence[Event]) -> object:
        return self.rules.position(view.inner, power, _without_ours(events))

    def with_hindsight(self, view: HouseState, power: str | None, events: Sequence[Event]) -> Sequence[Event]:
        return self.rules.with_hindsight(view.inner, power, events)

    def allies(self, state: HouseState, power: str) -> Collection[str]:
        return self.rules.allies(state.inner, power)

    def sight(self, state: HouseState, power: str | None) -> Collection[str] | None:
        return self.rules.sight(state.inner, power)

    def left_out(self, state: HouseState) -> Collection[type[Order]]:
        return self.rules.left_out(state.inner)

    def bot(self, view: HouseState, power: str, chance: Random) -> list[Order]:
        return self.rules.bot(view.inner, power, chance)

    def turn_name(self, state: HouseState, turn: int) -> str:
        return self.rules.turn_name(state.inner, turn)


def _with_rulings(waits: Sequence[Wait], reported: Sequence[ReportedBattle]) -> list[Wait]:
    """A result on which the two sides differ waits for the umpire."""
    return [
        structs.replace(
            wait, kind="ruling", what=f"the umpire's ruling on {wait.battle}, whose results differ"
        )
        if any(battle.disputed and battle.is_awaited_by(wait) for battle in reported)
        else wait
        for wait in waits
    ]


def _without_ours(events: Sequence[Event]) -> list[Event]:
    """A rule set may rely on having declared every event."""
    return [event for event in events if type(event).__module__ != "pbem.house_rules.events"]
