"""A receipt's forecast: the real phases, played on one power's view with only that power's orders."""

from collections.abc import Container, Sequence

from msgspec import structs

from pbem.core.dice import Dice
from pbem.core.events import Cause, Event, seen_by
from pbem.core.orders import Given
from pbem.core.ruleset import Terms
from pbem.rules.seasons import events
from pbem.rules.seasons.combat import carried_battles, rounds
from pbem.rules.seasons.combat.retreat import note_retreats
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.orders import Merge, Move, Retreat, Trade
from pbem.rules.seasons.phases import money, sequence
from pbem.rules.seasons.state import BATTLES, ORDERS, Season, SeasonsState
from pbem.rules.seasons.state.calendar import ends_year, last_turn
from pbem.rules.seasons.state.records import Treasury

_UNASKED = (
    events.BattleOverdue,
    events.Deserted,
    events.GoldLeft,
    events.Halted,
    events.Idle,
    events.Marched,
    events.MarchesOn,
    events.MarchUncertain,
    events.ResultWaits,
    events.Returned,
    events.SpringAhead,
    events.StoodAside,
    events.Stopped,
    refusals.NoRoute,
)
"""The events that a forecast includes although no order causes them."""


def forecast(view: SeasonsState, power: str, orders: Sequence[Given]) -> list[Event]:
    own = [given for given in orders if given.power == power]
    stage = view.settings.stage
    season = Season(view, own, Dice(""), foreseen=True)
    if stage in (ORDERS, BATTLES):
        sequence.take_in_edits(season, ())
    if stage == ORDERS and power in season.playing():
        _foresee_season(season, power)
    elif stage == BATTLES:
        note_retreats(season)
        rounds.keep_lines(season, rounds.read_results(season))
    sequence.answer_the_rest(season, stage)
    after_loans = {g.cause for g in own if stage == ORDERS and isinstance(g.order, Merge | Retreat)}
    return [
        _unless_lent(season, power, event, after_loans)
        for event in seen_by(power, season.events(power))
        if event.cause or (isinstance(event, _UNASKED) and power in event.concerns)
    ]


def _foresee_season(season: Season, power: str) -> None:
    opening = season.gold_of(power)
    _accept_trades(season, power)
    carried_battles.settle_first(season, Terms())
    sequence.play_until_combat(season, [power])
    idle = [
        season.armies.name_for(power, army)
        for army in season.armies
        if army.commander == power
        and not (army.ordered or army.moved or army.host or army.aboard or army.locked)
    ]
    if idle and Move not in season.left_out:
        season.tell(events.Idle(armies=tuple(idle)), power)
    entries = tuple(events.Entry(row.item, row.gold) for row in season.payments if row.power == power)
    season.tell(events.GoldLeft(opening=opening, entries=entries, gold=season.gold_of(power)), power)
    if ends_year(season.settings, season.turn) and season.turn < last_turn(season.settings):
        spring = money.outlook(season, power)
        ahead = events.SpringAhead(revenue=spring.revenue, upkeep=spring.upkeep, unpaid=spring.unpaid)
        if spring.revenue or spring.upkeep:
            season.tell(structs.replace(ahead, result="partly" if spring.unpaid else "done"), power)


def _unless_lent(season: Season, power: str, event: Event, after_loans: Container[Cause]) -> Event:
    """S11: an order for an ally's army is pending, not failed: the ally may be lending it this season."""
    if isinstance(event, refusals.NotYours) and event.cause in after_loans:
        for army in season.armies.called(event.name):
            if season.either_has_offered(power, army.power):
                return events.NeedsLoan(
                    army=army.name, owner=army.power, cause=event.cause, result="pending", foreseen=True
                )
    return event


def _accept_trades(season: Season, power: str) -> None:
    """Assume that the other power agrees to each trade, as the player's later orders rely on it."""
    trades = [given.order for given in season.unanswered if isinstance(given.order, Trade)]
    for number, trade in enumerate(trades):
        if trade.to != power and trade.to in season.playing():
            gold = season.gold_of(trade.to) + trade.price.gold
            season.treasuries[trade.to] = Treasury(power=trade.to, gold=gold)
            season.unanswered.append(Given(trade.to, number, Trade(trade.price, power, trade.goods)))
