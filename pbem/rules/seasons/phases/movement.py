"""S17 to S22: fleets sail, and then armies set out on their routes."""

from collections.abc import Iterator

from pbem.core.orders import Given
from pbem.house_rules.setting_values import SettingValues
from pbem.rules.seasons import events
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.events.refusals import OrderFailed
from pbem.rules.seasons.orders import Hold, Move
from pbem.rules.seasons.phases import marching, sailing
from pbem.rules.seasons.phases.marching import March, plan_march
from pbem.rules.seasons.state import Army, Season

LandOrders = dict[Army, tuple[Given, Move | Hold]]


def move(season: Season) -> None:
    for unit in (*(army for army in season.armies if not army.locked), *season.fleets):
        unit.came_from = ""
    forms: tuple[type[Move | Hold], ...] = (Move, Hold)
    orders = season.last_orders(lambda power, order: season.unattached(power, order.army), *forms)
    for army in orders:
        army.marching_to, army.ordered = (), True  # S22: a new order clears the old goal
    sailing.sail(season, set(orders))
    values = season.rolling_values()
    marches = [*_ordered_marches(season, orders, values), *_unfinished_marches(season, values)]
    sailing.leave_ashore(season)
    marching.march(season, marches)


def _ordered_marches(season: Season, orders: LandOrders, values: SettingValues) -> Iterator[March]:
    for army, (given, order) in orders.items():
        try:
            if isinstance(order, Move) and army.aboard:
                raise OrderFailed(refusals.WithTheFleet(army=army.name, fleet=army.aboard.name))
            goals = (*order.via, order.to) if isinstance(order, Move) else ()
            if goals and (march := plan_march(season, army, goals, values, given)).legs:
                yield march
            else:
                fleet = army.aboard.name if army.aboard and (army.moved or season.at_sea(army)) else ""
                season.answer(given, events.Stays(name=army.name, place=army.location, aboard=fleet))
        except OrderFailed as failure:
            season.answer(given, failure.reason)


def _unfinished_marches(season: Season, values: SettingValues) -> Iterator[March]:
    """S22: an army that kept its goal goes on."""
    for army in season.armies:
        goals, army.marching_to = army.marching_to, ()
        if goals and not army.host and not army.aboard:
            try:
                yield plan_march(season, army, goals, values)
            except OrderFailed as failure:
                season.tell(failure.reason, army.commander)
