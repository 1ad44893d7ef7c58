"""S19 to S22: armies march a step at a time, all together."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

from msgspec import Struct, structs

from pbem.core.events import Result
from pbem.core.names import by_name
from pbem.core.orders import Given
from pbem.house_rules.setting_values import SettingValues
from pbem.rules.seasons import events
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.events.refusals import OrderFailed
from pbem.rules.seasons.state import Army, Season, World, forces, largest_first, powers_of
from pbem.rules.seasons.state.geography import COST_DIGITS
from pbem.rules.seasons.state.pace import Pace


class March(Struct, eq=False):
    army: Army
    given: Given | None
    """None for a march begun in an earlier season."""
    path: list[str]
    """Where it has been, from its start."""
    legs: list[list[str]]
    """What is left of the way to each named province."""
    pace: Pace
    spent: float = 0
    halt: events.Halted | events.Barred | events.Stopped | None = None

    @property
    def ahead(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable(self.legs))

    def can_go_on(self) -> bool:
        return bool(self.legs) and not self.halt and self._spent_after_step() <= self.pace.allowance

    def _spent_after_step(self) -> float:
        return round(self.spent + self.pace.cost(self.path[-1], self.legs[0][0]), COST_DIGITS)

    def step(self) -> None:
        self.spent = self._spent_after_step()
        self.path.append(self.legs[0].pop(0))
        if not self.legs[0]:
            del self.legs[0]
        self.army.go_to(self.path[-1])


def plan_march(
    world: World, army: Army, goals: Sequence[str], values: SettingValues, given: Given | None = None
) -> March:
    """S19: a route never depends on where other armies are."""
    legs, pace = [], Pace(world, army, values)
    for start, goal in pairwise((army.location, *goals)):
        leg = pace.route(start, goal)
        if leg is None:
            raise OrderFailed(refusals.NoRoute(name=army.name, start=start, goal=goal, by="land"))
        if leg:
            legs.append(list(leg))
    return March(army, given, [army.location], legs, pace)


def march(season: Season, marches: list[March]) -> None:
    marches.sort(key=lambda march: (by_name(march.army.commander), march.army.by_name))
    while going := [march for march in marches if march.can_go_on()]:
        if season.settings.halt_if:
            _ask_halt_if(season, going)
        _bar_crossings(season, [march for march in going if not march.halt])
        unfinished = [march for march in marches if march.legs and not march.halt]
        for march in going:
            if not march.halt:
                march.step()
        present = season.armies_by_place()
        for march in unfinished:
            march.halt = _halt(season, march, present[march.army.location])
    for march in marches:
        _report(season, march)


def _ask_halt_if(season: Season, going: list[March]) -> None:
    values = season.rolling_values()
    for march in going:
        army, towards = march.army, march.legs[0][0]
        if march.pace.halts(army.location, towards, values):
            result: Result = "partly" if army.moved else "failed"
            march.halt = events.Stopped(army=army.name, place=army.location, towards=towards, result=result)


def _halt(season: Season, march: March, present: list[Army]) -> events.Halted | None:
    """S20: on meeting a hostile army, or on entering non-player land that no friend holds."""
    army = march.army
    foes = season.hostile_to(army.commander, present)
    natives = season.non_player(army.location) and not season.held_for(army.commander, present)
    if not foes and not natives:
        return None
    halted = events.Halted(army=army.name, place=army.location, foes=forces(foes), ahead=march.ahead)
    if not march.ahead:
        return halted
    # A forecast has the enemy standing still, which is only a guess.
    return structs.replace(halted, result="pending" if season.foreseen and not natives else "partly")


def _bar_crossings(season: Season, going: list[March]) -> None:
    """S21: hostile armies do not pass each other on a border."""
    crossing: defaultdict[tuple[str, str], list[March]] = defaultdict(list)
    for march in going:
        crossing[march.army.location, march.legs[0][0]].append(march)
    both_ways = [(here, there) for here, there in crossing if (there, here) in crossing]
    for here, there in sorted(both_ways, key=lambda border: [by_name(place) for place in border]):
        if by_name(here) < by_name(there):
            one, other = crossing[here, there], crossing[there, here]
            sides = _opposed(season, one, other), _opposed(season, other, one)
            if sides[0]:
                _contest(season, *sides)


def _opposed(season: Season, marches: list[March], oncoming: list[March]) -> list[March]:
    armies = [march.army for march in oncoming]
    return [march for march in marches if season.hostile_to(march.army.commander, armies)]


def _contest(season: Season, *sides: list[March]) -> None:
    """The side with more AP crosses, and the other stays where it is."""
    armies = [[march.army for march in side] for side in sides]
    strengths = [sum(army.size for army in side) for side in armies]
    tie = strengths[0] == strengths[1]
    audience = season.among(powers_of(part for side in armies for army in side for part in army.whole))
    while strengths[0] == strengths[1]:
        leaders = [largest_first(side)[0].commander for side in armies]
        strengths = [season.dice.roll(f"crossing {power}", seen_by=audience).total for power in leaders]
    weaker = strengths.index(min(strengths))
    for march in sides[weaker]:
        march.halt = events.Barred(
            army=march.army.name,
            place=march.army.location,
            towards=march.legs[0][0],
            foes=forces(armies[1 - weaker]),
            tie=tie,
            result="partly" if march.army.moved else "failed",
        )


def _report(season: Season, march: March) -> None:
    army, cause = march.army, march.given.cause if march.given else None
    if march.pace.guessed:
        goal = (*march.path, *march.ahead)[-1]
        season.tell(events.MarchUncertain(army=army.name, goal=goal, cause=cause), army.commander)
        return
    if army.moved:
        marched = events.Marched(
            army=army.name,
            power=army.commander,
            path=tuple(march.path),
            concerns=army.powers,
            cause=cause,
        )
        season.show(marched, *march.path)
    # S35: at a carried battle there is no fight to foretell, and the receipt says why the army stops.
    if march.halt and season.foreseen and army.moved and army.location in season.battlefields():
        return
    if march.halt:
        season.tell(structs.replace(march.halt, cause=cause), army.commander)
    elif march.legs:
        army.marching_to = tuple(leg[-1] for leg in march.legs)
        event = events.MarchesOn if army.moved else events.TooSlow
        season.tell(event(army=army.name, ahead=march.ahead, cause=cause), army.commander)
