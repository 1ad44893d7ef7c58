"""`seasons`: a DBM campaign of provinces, gold and armies. The rules are in docs/rules/seasons.md.

`phases/sequence.py` plays a season. Each folder imports only those after it in this list: `bot`, `checks` and
`views`; `phases`; `combat`; `state`; `events`; `orders`.
"""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from pbem.core.book import Book
from pbem.core.chart import Chart
from pbem.core.dice import Dice
from pbem.core.events import Event
from pbem.core.names import Named
from pbem.core.orders import Given, Order
from pbem.core.problems import Problem
from pbem.core.ruleset import MailedResult, Outcome, PhaseHook, RuleSet, Standing, Terms, Wait
from pbem.rules.common.orders import orders_awaited
from pbem.rules.seasons.checks import workbook
from pbem.rules.seasons.combat import carried_battles, results, rounds
from pbem.rules.seasons.orders import FORMS
from pbem.rules.seasons.phases import rule_changes, scoring, sequence
from pbem.rules.seasons.state import ORDERS, SeasonsState, calendar, fog
from pbem.rules.seasons.state.records import LAYOUT
from pbem.rules.seasons.views import chart, forecast, form, hindsight, position


class Seasons(RuleSet[SeasonsState]):
    name = "seasons"
    summary = "A DBM campaign of provinces, gold and armies, a season to a turn."
    layout = LAYOUT
    orders = FORMS
    phases = sequence.PHASES
    carries_battles = True

    def load(self, book: Book) -> tuple[SeasonsState, list[Problem]]:
        state = SeasonsState.of(book)
        return state, workbook.problems_in(book, state)

    def dump(self, state: SeasonsState) -> Book:
        return state.book()

    def awaiting(self, state: SeasonsState, orders: Sequence[Given]) -> list[Wait]:
        world = state.world
        if state.settings.stage != ORDERS:
            return rounds.awaited(world, orders)
        for_the_season = [given for given in orders if not carried_battles.is_about_a_battle(world, given)]
        return [*orders_awaited(world.playing(), for_the_season), *rounds.awaited(world, orders)]

    def carried(self, state: SeasonsState, orders: Sequence[Given]) -> list[Wait]:
        return rounds.awaited(state.world, orders, carried=True)

    def advance(
        self, state: SeasonsState, orders: Sequence[Given], dice: Dice, terms: Terms
    ) -> Outcome[SeasonsState]:
        return sequence.advance(state, orders, dice, terms, PhaseHook())

    def advance_by_phases(
        self,
        state: SeasonsState,
        orders: Sequence[Given],
        dice: Dice,
        terms: Terms,
        hook: PhaseHook[SeasonsState],
    ) -> Outcome[SeasonsState]:
        return sequence.advance(state, orders, dice, terms, hook)

    def phases_skipped(self, view: SeasonsState) -> Collection[str]:
        return sequence.phases_skipped(view)

    def mended(self, before: Book, after: Book) -> Book:
        return rule_changes.mended(before, after)

    def end(self, state: SeasonsState) -> Outcome[SeasonsState]:
        return sequence.end(state)

    def standings(self, view: SeasonsState) -> list[Standing]:
        return scoring.standings(view.world)

    def chart(self, view: SeasonsState, events: Sequence[Event]) -> Chart:
        return chart.chart_of(view, events)

    def view(self, state: SeasonsState, power: str | None) -> SeasonsState:
        return fog.view(state, power)

    def allies(self, state: SeasonsState, power: str) -> Collection[str]:
        return state.world.allies_of(power)

    def sight(self, state: SeasonsState, power: str | None) -> Collection[str] | None:
        return fog.sight_of(state.world, power) if state.settings.fog_of_war else None

    def position(self, view: SeasonsState, power: str | None, events: Sequence[Event]) -> object:
        return position.position_of(view, power)

    def with_hindsight(self, view: SeasonsState, power: str | None, events: Sequence[Event]) -> list[Event]:
        return hindsight.with_hindsight(view, power, events)

    def names(self, view: SeasonsState, power: str) -> Mapping[str, Sequence[Named]]:
        return form.names_for(view, power)

    def left_out(self, state: SeasonsState) -> Collection[type[Order]]:
        # With the club's own scale of victory, nobody counts casualties.
        return {*state.world.left_out, *(form for form in self.orders if form.is_report and state.scale)}

    def form(self, view: SeasonsState, power: str) -> list[str]:
        return form.form_for(view, power)

    def forecast(self, view: SeasonsState, power: str, orders: Sequence[Given]) -> list[Event]:
        return forecast.forecast(view, power, orders)

    def bot(self, view: SeasonsState, power: str, chance: Random) -> list[Order]:
        from pbem.rules.seasons.bot import orders_for  # most commands need no computer player

        return orders_for(view, power, chance)

    def copies(self, state: SeasonsState, given: Given) -> Sequence[str]:
        return results.copies(state, given)

    def mailed_results(self, state: SeasonsState, orders: Sequence[Given]) -> list[MailedResult]:
        return list(rounds.mailed_results(state.world, orders))

    def turn_name(self, state: SeasonsState, turn: int) -> str:
        return calendar.turn_name(state.settings, turn)


RULES = Seasons()
