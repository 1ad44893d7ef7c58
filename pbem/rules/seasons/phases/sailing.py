"""S17 and S18: fleets move first, with the armies that embark on them."""

from pbem.core.orders import Given
from pbem.rules.seasons import events
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.events.refusals import OrderFailed
from pbem.rules.seasons.orders import Embark, Sail
from pbem.rules.seasons.state import Army, Fleet, Season, largest_first, powers_of
from pbem.rules.seasons.state.geography import Route


def sail(season: Season, with_land_orders: set[Army]) -> None:
    """An army whose fleet does not sail is still aboard afterwards, so that no march can claim it."""
    _board_as_typed(season, with_land_orders)
    embarked = []
    for given, order in season.take(Embark):
        with season.refusing(given):
            embarked.append((given, *_embark(season, given.power, order)))
    voyages = season.last_orders(lambda power, order: season.fleet_of(power, order.fleet), Sail)
    for fleet, (given, voyage) in voyages.items():
        with season.refusing(given):
            _put_to_sea(season, given, fleet, _route(season, fleet, voyage))
    for given, army, fleet in embarked:
        if fleet.came_from:
            landed = not season.at_sea(fleet)
            outcome = events.Embarked(army=army.name, fleet=fleet.name, place=fleet.location, landed=landed)
            season.answer(given, outcome)
        elif season.at_sea(fleet):
            season.answer(given, events.Stays(name=army.name, place=army.location, aboard=fleet.name))
        else:
            season.answer(given, refusals.NeverSailed(army=army.name, fleet=fleet.name))


def leave_ashore(season: Season) -> None:
    """S18: if the fleet does not sail, the army stays ashore as if it had held."""
    for army in season.armies:
        if army.aboard and not army.moved and not season.at_sea(army):
            army.aboard = None


def _board_as_typed(season: Season, with_land_orders: set[Army]) -> None:
    """The umpire may have put an army aboard a beached fleet. It stays, given room and no other order."""
    aboard = largest_first(army for army in season.armies if army.aboard and not season.at_sea(army))
    berths = [(army, army.aboard) for army in aboard]
    for army, _ in berths:
        army.board(None)
    for army, fleet in berths:
        if fleet and army not in with_land_orders and army.size <= season.room_on(fleet):
            army.board(fleet)


def _embark(season: Season, power: str, order: Embark) -> tuple[Army, Fleet]:
    """S18: on its commander's fleet beached in the same province, if there is room."""
    army = season.unattached(power, order.army)
    army.marching_to, army.ordered = (), True
    fleet = season.fleet_of(power, order.fleet)
    if army.aboard is fleet:
        return army, fleet
    if army.aboard:
        raise OrderFailed(refusals.WithTheFleet(army=army.name, fleet=army.aboard.name))
    if fleet.location != army.location:
        raise OrderFailed(
            refusals.FleetElsewhere(
                army=army.name, place=army.location, fleet=fleet.name, fleet_place=fleet.location
            )
        )
    if army.size > (room := season.room_on(fleet)):
        raise OrderFailed(refusals.NoRoom(army=army.name, ap=army.size, fleet=fleet.name, room=room))
    army.board(fleet)
    return army, fleet


def _route(season: Season, fleet: Fleet, order: Sail) -> Route:
    path: Route = (fleet.location,)
    for goal in (*order.via, order.to):
        leg = season.map.voyage(path[-1], goal)
        if leg is None:
            raise OrderFailed(
                refusals.NoRoute(name=fleet.name, start=path[-1], goal=goal, by="sea", rule="S17")
            )
        path += leg
    return path[1:]


def _put_to_sea(season: Season, given: Given, fleet: Fleet, route: Route) -> None:
    """S17: it enters up to Fleet move seas, and may then beach."""
    if not route:
        season.answer(given, events.Stays(name=fleet.name, place=fleet.location, rule="S17"))
        return
    seas = sum(place in season.map.seas for place in route)
    reach = len(route) if seas <= season.settings.fleet_move else season.settings.fleet_move
    path = (fleet.location, *route[:reach])
    for army in season.passengers(fleet):
        if army.locked:  # S35: it landed from this fleet, and now loses that way of retreat
            army.board(None)
    passengers = season.passengers(fleet)
    for unit in (fleet, *passengers):
        unit.came_from, unit.location = path[-2:]
    for army in passengers:
        army.marching_to = ()
    sailed = events.Sailed(
        fleet=fleet.name,
        power=fleet.power,
        path=path,
        beached=not season.at_sea(fleet),
        armies=tuple(army.name for army in largest_first(passengers)),
        concerns=powers_of([fleet, *passengers]),
        cause=given.cause,
    )
    season.show(sailed, *path)
    if ahead := route[reach:]:
        short = events.VoyageUnfinished(fleet=fleet.name, place=fleet.location, ahead=ahead, result="partly")
        season.answer(given, short)
