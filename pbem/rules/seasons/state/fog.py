"""S34: what a power may know."""

from collections.abc import Container
from functools import partial

from msgspec import structs

from pbem.core.dice import Dice
from pbem.core.settings import OVER
from pbem.core.sides import powers_as_seen
from pbem.core.sight import places_in_sight
from pbem.rules.seasons.state import records
from pbem.rules.seasons.state.settings import BATTLES
from pbem.rules.seasons.state.world import SeasonsState, World


def sight_of(world: World, power: str | None) -> set[str]:
    """The places in and beside its and its allies' provinces and fleets, and in their armies' Sight."""
    if power is None or power not in world.powers:
        return set()
    friends = {power, *world.allies_of(power)} if world.settings.share_sight else {power}
    places = {name for name, province in world.provinces.items() if province.owner in friends}
    places.update(fleet.location for fleet in world.fleets if fleet.power in friends)
    # Sight may not roll, but only a formula that is given dice reports its mistakes.
    values = world.setting_values(None if world.state.is_view else Dice(""))
    watchers = [
        (army.location, values.number("sight", partial(world.formula_names, army)) or 0)
        for army in world.armies
        if army.power in friends or army.lent_to in friends
    ]
    return places_in_sight(world.map.borders, [*watchers, *((place, 1) for place in places)], world.map.seas)


def view(state: SeasonsState, power: str | None) -> SeasonsState:
    """Finished armies and fleets are left out, and so are row numbers that would count hidden rows."""
    known = structs.replace(
        state,
        is_view=True,
        source=state.source and structs.replace(state.source, tables={}),
        powers=powers_as_seen(state.powers, power),
        treasuries=tuple(
            row if row.power == power else structs.replace(row, gold=0) for row in state.treasuries
        ),
        armies=tuple(_army(row, power) for row in state.armies if not row.status),
        fleets=tuple(row for row in state.fleets if not row.status and state.settings.uses("fleets")),
        ledger=tuple(structs.replace(row, row=0) for row in state.payments_of(power)) if power else (),
    )
    return _fogged(known, state.world, power) if state.settings.fog_of_war else known


def _army(row: records.ArmyRow, reader: str | None) -> records.ArmyRow:
    """Where an army is going is an order, and its commander's secret."""
    if not (row.marching_to or row.retreat_to) or row.commander == reader:
        return row
    return structs.replace(row, marching_to=(), retreat_to=())


def _fogged(known: SeasonsState, world: World, power: str | None) -> SeasonsState:
    sight = sight_of(world, power)
    # Points would tell of battles out of sight, so a rival's are secret until the end.
    rivals = frozenset() if world.settings.stage == OVER else frozenset(world.powers) - {power}
    seen = World(
        structs.replace(
            known,
            hidden_points=rivals,
            treasuries=tuple(
                structs.replace(row, points=0) if row.power in rivals else row for row in known.treasuries
            ),
            armies=tuple(structs.replace(row, row=0) for row in known.armies if row.location in sight),
            fleets=tuple(structs.replace(row, row=0) for row in known.fleets if row.location in sight),
            battles=tuple(structs.replace(row, row=0, number=0) for row in _battles_in_sight(world, sight)),
        )
    )
    for unit in (*seen.armies, *seen.fleets):
        if unit.came_from not in sight and not unit.answers_to(power or ""):
            unit.came_from = ""
    for army in seen.armies:
        if not (army.answers_to(power or "") or army.locked):
            army.this_season = ""
    # Writing the rows afresh drops an owner from Serves with or Aboard that only a hidden namesake needed.
    return seen.as_state()


def _battles_in_sight(world: World, sight: Container[str]) -> list[records.SeasonsBattle]:
    """Only the carried, and those of a paused season: the rest are in earlier turns' reports."""
    rows = [world.battles[index] for index in world.carried_rows()]
    if world.settings.stage == BATTLES:
        rows += [row for row in world.battles if row.turn in (world.settings.turn, 0)]
    return [row for row in rows if world.province_called(row.province) in sight]
