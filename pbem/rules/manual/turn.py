"""A turn of `manual`: copy what was written into Orders, stop for rulings, and tell each power its own."""

from collections.abc import Sequence

from msgspec import structs

from pbem.core.events import Event
from pbem.core.orders import Given, WrittenOrder, answering
from pbem.core.ruleset import Outcome, Wait
from pbem.core.rulings import rows_for, rulings_awaited, rulings_told
from pbem.core.settings import OVER, RULINGS
from pbem.rules.common.orders import OrderAnswer, of_form, orders_awaited
from pbem.rules.manual.records import ORDERS
from pbem.rules.manual.state import ManualState
from pbem.rules.manual.views import standings


class GivenToUmpire(OrderAnswer, frozen=True, kw_only=True):
    """A text is now a row of Orders."""


class CampaignEnded(Event, frozen=True, kw_only=True):
    weight = 10

    winners: tuple[str, ...]


def awaiting(state: ManualState, orders: Sequence[Given]) -> list[Wait]:
    """A text that comes during the rulings is copied at once, as it may change them."""
    if state.settings.stage == ORDERS:
        return orders_awaited(state.playing(), orders)
    return [] if of_form(orders, WrittenOrder) else rulings_awaited(state.orders, state.settings.turn)


def advance(state: ManualState, orders: Sequence[Given]) -> Outcome[ManualState]:
    turn, written = state.settings.turn, of_form(orders, WrittenOrder)
    rows = [row for given, order in written for row in rows_for(turn, given.power, order.text)]
    state = structs.replace(state, orders=(*state.orders, *rows))
    if rows or (state.settings.stage == ORDERS and rulings_awaited(state.orders, turn)):
        return Outcome(
            state.at(turn, RULINGS), [GivenToUmpire(**answering(g, "pending")) for g, _ in written]
        )
    told = rulings_told(state.orders, turn)
    if turn >= (state.settings.last_turn or turn + 1):
        return _ended(state, told)
    return Outcome(state.at(turn + 1, ORDERS), told)


def end(state: ManualState) -> Outcome[ManualState]:
    """Rulings that have been typed are still told."""
    return _ended(state, [told for told in rulings_told(state.orders, state.settings.turn) if told.ruling])


def _ended(state: ManualState, told: Sequence[Event]) -> Outcome[ManualState]:
    state = state.at(state.settings.turn, OVER)
    winners = tuple(line.power for line in standings(state) if line.rank == 1)
    everyone = tuple(power.name for power in state.powers)
    return Outcome(state, [*told, CampaignEnded(winners=winners, concerns=everyone)])
