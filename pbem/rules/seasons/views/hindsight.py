"""What a report adds to a run's events once it is known how the run ended: invasions, and marches undone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from pbem.core.events import Cause, Event, Result
from pbem.core.names import by_name
from pbem.core.settings import OVER
from pbem.rules.seasons import events
from pbem.rules.seasons.combat.sides import unsettled
from pbem.rules.seasons.state import BATTLES, SeasonsState, World

Move = events.Marched | events.Embarked | events.Stays
Reverse = events.Destroyed | events.Retreated


def with_hindsight(view: SeasonsState, power: str | None, told: Sequence[Event]) -> list[Event]:
    world = view.world
    battlefields = {battle.province for battle in unsettled(world)}
    if view.settings.stage == BATTLES:  # the natives are fought only after the table
        battlefields |= {e.place for e in told if isinstance(e, events.Halted) and not e.foes}
    results: dict[Cause | None, Result] = {}
    setbacks = []
    reverses = [(at, event) for at, event in enumerate(told) if isinstance(event, Reverse)]
    for index, event in enumerate(told):
        if event.cause and isinstance(event, Move):
            if setback := _setback(event, [later for at, later in reverses if at > index]):
                setbacks.append(setback)
                results[event.cause] = setback.result
            elif _end_of(event) in battlefields and not isinstance(event, events.Stays):
                results[event.cause] = "pending"
    judged = [structs.replace(e, result=results[e.cause]) if e.cause in results else e for e in told]
    inroads = tuple(_inroads(world, power, told)) if power and view.settings.stage != OVER else ()
    # First, so that no other event of its weight can crowd it out of the headlines.
    alarm = [events.LandInvaded(inroads=inroads, concerns=(power,))] if power and inroads else []
    return [*alarm, *judged, *setbacks]


def _end_of(move: Move) -> str:
    return move.path[-1] if isinstance(move, events.Marched) else move.place


def _setback(move: Move, later: Sequence[Event]) -> events.ThrownBack | None:
    """A retreat is matched by its place, since the army may have been merged into another on arrival."""
    if isinstance(move, events.Stays) and move.rule == "S17":  # a fleet, which never fights
        return None
    place, power = _end_of(move), move.cause and move.cause.power
    army = move.name if isinstance(move, events.Stays) else move.army
    thrown = events.ThrownBack(army=army, place=place, cause=move.cause, result="partly")
    if any(isinstance(e, events.Destroyed) and e.army == army and power in e.concerns for e in later):
        return thrown
    for event in later:
        if isinstance(event, events.Retreated) and (event.power, event.origin) == (power, place):
            return structs.replace(thrown, to=event.to)
    return None


def _inroads(world: World, power: str, told: Sequence[Event]) -> Iterator[events.Inroad]:
    """Each hostile power that stands in this one's land, or was seen to enter it."""
    owned = {province.name for province in world.provinces.values() if province.owner == power}
    conquests = [event for event in told if isinstance(event, events.Conquered)]
    land = owned | {event.province for event in conquests if event.loser == power}
    land -= {event.province for event in conquests if event.power == power}
    entered: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for event in told:
        if isinstance(event, events.Marched) or (isinstance(event, events.Sailed) and event.armies):
            for place in event.path[1:]:
                if place in land and not world.friendly(power, event.power):
                    entered[event.power][place] = 0
    for army in world.hostile_to(power, (army for army in world.armies if army.location in owned)):
        places = entered[army.commander]
        places[army.location] = places.get(army.location, 0) + army.size
    for invader in sorted(entered, key=by_name):
        places = entered[invader]
        yield events.Inroad(invader, tuple(sorted(places, key=by_name)), sum(places.values()))
