"""A receipt's forecast: the phases' own checks, run on one power's orders as if nobody else had sent any."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from pbem.core.events import Event
from pbem.core.orders import Given, answering
from pbem.rules import dba
from pbem.rules.crusades.battles import beaten_by, choose_boards, fixture_for, points_for
from pbem.rules.crusades.challenges import sit_out, unavailable
from pbem.rules.crusades.conquests import FORT, Spender, unreachable_items
from pbem.rules.crusades.ending import retire_powers
from pbem.rules.crusades.events import (
    BoardChosen,
    Foreseen,
    Fortified,
    Hoped,
    Obstacle,
    PassedOver,
    PointsLost,
    SatOut,
    Taken,
    unused,
)
from pbem.rules.crusades.lists import Item, OrderLists, passed_over
from pbem.rules.crusades.orders import Board, Challenge, Fortify, StartAt, Take
from pbem.rules.crusades.placement import far_from, why_not_start
from pbem.rules.crusades.records import BATTLES, CHALLENGES, CONQUESTS, PLACEMENT
from pbem.rules.crusades.state import CrusadesState
from pbem.rules.crusades.turn import choosers, kept, usable


def forecast(view: CrusadesState, power: str, given: Sequence[Given]) -> list[Event]:
    campaign = view.copy()
    retire_powers(campaign)
    live, events = usable(campaign, given)
    orders = OrderLists(live)
    if campaign.powers[power].out:
        return events
    if campaign.stage != BATTLES and (carried := fixture_for(campaign, power)):
        events += dba.forecast_results(carried, orders.all(*dba.RESULT_ORDERS))
    if campaign.stage == PLACEMENT:
        events += _placement(campaign, power, orders)
    if campaign.stage in (PLACEMENT, CHALLENGES):
        events += [*_challenges(campaign, power, orders), *_too_early(campaign, power, orders)]
    elif campaign.stage == BATTLES:
        events += _battle(campaign, power, orders)
    elif campaign.stage == CONQUESTS:
        events += _conquests(campaign, power, orders, beaten_by(campaign).get(power, ""))
    return events


def _placement(campaign: CrusadesState, power: str, orders: OrderLists) -> Iterator[Event]:
    if power not in choosers(campaign):
        yield from (unused(g, "has land", "C2") for g in orders.all(StartAt))
        return
    items = orders.items(power, StartAt)
    free = [item for item in items if not why_not_start(campaign.provinces[item.name])]
    yield from _judge_items(items, lambda name: why_not_start(campaign.provinces[name]), "start", "C2")
    for item in free:
        if far_from(campaign.powers[power], campaign.provinces[item.name]):
            yield Hoped(what="start abroad", item=item.name, rule="C2", **answering(item.given))
    if not free:
        yield Foreseen(what="start", rule="C2", seen_by=(power,))


def _challenges(campaign: CrusadesState, power: str, orders: OrderLists) -> Iterator[Event]:
    taken = unavailable(campaign, orders)
    for event in sit_out(campaign, orders):
        yield _as_hope(event, "sit out") if isinstance(event, SatOut) else event
    if power in taken:
        yield from _boards(campaign, orders)
        return
    taken[power] = Obstacle("yourself")
    items = orders.items(power, Challenge)
    yield from _judge_items(items, taken.get, "challenge", "C4")
    for given in orders.all(Board):
        yield Hoped(what="board if attacking", rule="C6", **answering(given, "pending"))
    if campaign.stage == CHALLENGES and all(item.name in taken for item in items):
        yield Foreseen(what="challenge", rule="C4", seen_by=(power,))


def _judge_items(
    items: Sequence[Item],
    why_not: Callable[[str], Obstacle | None],
    what: Literal["start", "challenge"],
    rule: str,
) -> Iterator[Event]:
    """Forecast each item by itself, as which one is granted depends on other powers' lists."""
    possible = False
    for item in items:
        if obstacle := why_not(item.name):
            yield passed_over(item, obstacle, rule)
        else:
            yield Hoped(what=what, item=item.name, second_choice=possible, rule=rule, **answering(item.given))
            possible = True


def _boards(campaign: CrusadesState, orders: OrderLists) -> Iterator[Event]:
    for event in choose_boards(campaign, orders):
        yield _as_hope(event, "board") if isinstance(event, BoardChosen) else event


def _battle(campaign: CrusadesState, power: str, orders: OrderLists) -> Iterator[Event]:
    results, fixture = orders.all(*dba.RESULT_ORDERS), fixture_for(campaign, power)
    yield from _boards(campaign, orders)
    if fixture is None:
        yield from map(dba.no_battle, results)
        yield from _conquests(campaign, power, orders, beaten_by(campaign).get(power, ""))
        return
    yield from dba.forecast_results(fixture, results)
    enemy = next(name for name in fixture.powers if name != power)
    if (result := dba.result_of(fixture, results)) is None:
        yield from _too_early(campaign, power, orders)
        return
    won = result.winner != "draw" and fixture.name_of(result.winner) == power
    if won:
        campaign.change_power(power, points=campaign.powers[power].points + points_for(result))
    yield from _conquests(campaign, power, orders, enemy if won else "")


def _too_early(campaign: CrusadesState, power: str, orders: OrderLists) -> Iterator[Event]:
    """Until the result is in, the points are unknown."""
    doomed = dict(unreachable_items(campaign, power, orders))
    yield from (passed_over(item, obstacle, "C8") for item, obstacle in doomed.items())
    yield from map(
        kept, dict.fromkeys(i.given for i in orders.items(power, Take, Fortify) if i not in doomed)
    )


def _conquests(campaign: CrusadesState, power: str, orders: OrderLists, beaten: str) -> Iterator[Event]:
    points = campaign.powers[power].points
    if not points:
        yield from (unused(g, "no points", "C7") for g in orders.all(Take, Fortify))
        return
    if campaign.stage == BATTLES and not orders.all(Take, Fortify):
        yield Foreseen(what="points", points=points, rule="C7", seen_by=(power,))
        return
    events = list(Spender(campaign, power, beaten).spend(orders))
    for event in (event for event in events if event.cause):
        if isinstance(event, Taken):
            yield _as_hope(event, "take", event.province, event.price)
        elif isinstance(event, Fortified):
            yield _as_hope(event, "fortify", event.province, FORT)
        elif isinstance(event, PassedOver):
            # What only the items above it put out of reach is a second choice, and no mistake.
            reserve = event.obstacle.why == "points spent"
            yield _as_hope(event, "reserve", event.item, event.obstacle.price) if reserve else event
    yield from _leftovers(power, [event for event in events if not event.cause])


def _leftovers(power: str, events: Sequence[Event]) -> Iterator[Event]:
    land = tuple(event.province for event in events if isinstance(event, Taken))
    forts = tuple(event.province for event in events if isinstance(event, Fortified))
    if land or forts:
        yield Foreseen(what="leftovers", land=land, forts=forts, rule="C10", seen_by=(power,))
    for event in events:
        if isinstance(event, PointsLost):
            yield Foreseen(what="lost", points=event.points, rule="C10", seen_by=(power,))


def _as_hope(
    event: Event,
    what: Literal["sit out", "board", "take", "fortify", "reserve"],
    item: str = "",
    price: int = 0,
) -> Event:
    audience = (event.cause.power,) if event.cause else ()
    return Hoped(what=what, item=item, price=price, rule=event.rule, cause=event.cause, seen_by=audience)
