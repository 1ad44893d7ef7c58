"""What a power's orders may name, and its order form."""

from collections.abc import Container

from pbem.core.names import Named, by_name, fold
from pbem.core.words import phrased
from pbem.rules.common.rows import named
from pbem.rules.seasons.combat.sides import OpenBattle, unsettled
from pbem.rules.seasons.state import ORDERS, Army, Fleet, SeasonsState, World
from pbem.rules.seasons.state.leave_out import ORDER_NAMES
from pbem.rules.seasons.state.unit_index import U, UnitIndex


def names_for(view: SeasonsState, power: str) -> dict[str, list[Named]]:
    world = view.world
    nations = {fold(nation): nation for nation in sorted({row.nation for row in view.provinces})}
    offered = {other for other in world.powers if world.has_offered(power, other)}
    foreign = phrased("is an army of")
    return {
        "army": [_army(world, army, power, offered, foreign) for army in world.armies],
        "fleet": [_named(world.fleets, fleet, power) for fleet in world.fleets],
        "province": named(view.provinces),
        "sea": named(view.seas),
        "power": named(row for row in view.powers if row.name != power),
        "self": named(row for row in view.powers if row.name == power),
        "nation": [Named(nation) for nation in sorted(nations.values(), key=by_name) if nation],
        "battle": [_battle(world, battle, power) for battle in unsettled(world)],
        "enemy": [Named(name) for name in _opponents(world, power)],
    }


def _named(units: UnitIndex[U], unit: U, power: str, refusal: str = "", needs: str = "") -> Named:
    """S4: the bare name of a foreign namesake must not make one's own army ambiguous."""
    name = units.name_for(power, unit)
    aliases: tuple[str, ...] = (unit.full_name,)
    if name != unit.name:
        outranked = not unit.answers_to(power) and units.meant_by(power, unit.name)
        aliases = () if outranked else (unit.name,)
    size = unit.ap if not refusal and isinstance(unit, Army) else 0
    return Named(name, aliases, refusal, unit.location, needs, size)


def _army(world: World, army: Army, power: str, offered: Container[str], foreign: str) -> Named:
    """S11: another power's army can be lent in time for a `merge` or a `retreat`, but only to an ally."""
    if army.answers_to(power):
        return _named(world.armies, army, power)
    needs = "" if army.power in offered else f"ally with {army.power}"
    return _named(world.armies, army, power, f"{army.name} {foreign} {army.power}", needs)


def _opponents(world: World, power: str) -> list[str]:
    """Who `he` may be, in a battle's result."""
    battles = [battle for battle in unsettled(world) if power in battle.commanders]
    return [side.leader for battle in battles for side in battle.sides if power not in side.commanders]


def _battle(world: World, battle: OpenBattle, power: str) -> Named:
    aliases = () if world.settings.fog_of_war else (f"battle of {battle.province}",)
    refusal = "" if power in battle.commanders else f"you have no part in the battle of {battle.province}"
    return Named(battle.name(world), aliases, refusal)


def form_for(view: SeasonsState, power: str) -> list[str]:
    world = view.world
    if power not in world.playing():
        return []
    lines = _orders_form(world, power) if view.settings.stage == ORDERS else []
    battles = [battle for battle in unsettled(world) if power in battle.commanders]
    return lines + [line for battle in battles for line in _result_form(world, battle, power)]


def _orders_form(world: World, power: str) -> list[str]:
    armies = [army for army in world.armies if army.commander == power and not (army.host or army.locked)]
    fleets = [fleet for fleet in world.fleets if fleet.power == power]
    lines = [
        f"move {world.armies.name_for(power, army)} to ___"
        for army in armies
        if world.map.land.get(army.location)
    ]
    for fleet in fleets:
        lines += _fleet_lines(world, fleet, armies)
    if world.lands()[power]:
        lines.append(phrased("raise ___ AP in ___"))
    if any(army.power == power == world.owner_of(army.location) and not army.locked for army in world.armies):
        lines.append(phrased("reinforce ___ with ___ AP"))
    return _in_use(world, lines) or _in_use(world, ["move ___ to ___"])


def _in_use(world: World, lines: list[str]) -> list[str]:
    left_out = {ORDER_NAMES[form][0] for form in world.left_out}
    return [line for line in lines if line.split()[0] not in left_out]


def _fleet_lines(world: World, fleet: Fleet, armies: list[Army]) -> list[str]:
    beside = not world.at_sea(fleet) and any(army.location == fleet.location for army in armies)
    sail = f"sail {fleet.name} to ___"
    return [f"embark ___ on {fleet.name}", sail] if beside else [sail]


def _result_form(world: World, battle: OpenBattle, power: str) -> list[str]:
    name = battle.name(world)
    lines = [f"{name} winner: ___"]
    for side in battle.sides:
        lines += [f"{name} {side.leader} lost: ___", f"{name} {side.leader} broken: ___"]
    own = [army for side in battle.sides for army in side.armies if army.commander == power and not army.host]
    return lines + _in_use(world, [f"retreat {world.armies.name_for(power, army)} to ___" for army in own])
