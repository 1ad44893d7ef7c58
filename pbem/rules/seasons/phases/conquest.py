"""S30 and S31: provinces are conquered, and fleets captured."""

from collections import Counter

from pbem.core.names import by_name
from pbem.rules.seasons import events
from pbem.rules.seasons.state import Fleet, Season, World, largest_first, powers_of


def conquer(season: Season) -> None:
    """S30: an army that has neither moved nor fought takes the province it stands in.

    With Conquest = entry, any army does that has no enemy beside it.
    """
    on_entry = season.settings.conquest == "entry"
    claimants = season.armies if on_entry else (a for a in season.armies if not (a.moved or a.this_season))
    abroad = {army.location for army in claimants if season.owner_of(army.location) != army.commander}
    for province, armies in season.armies_in(abroad):
        if any(army.locked for army in armies):
            continue
        claims: Counter[str] = Counter()
        for army in armies:
            quiet = not army.moved and not army.this_season
            settled = not season.hostile_to(army.commander, armies) if on_entry else quiet
            if settled and may_conquer(season, army.commander, province):
                claims[army.commander] += army.ap
        if claims:
            strongest = [power for power, ap in claims.items() if ap == max(claims.values())]
            audience = season.among(powers_of(armies))
            power = season.dice.highest(f"conquest of {province} tie", strongest, audience)
            loser = season.owner_of(province)
            season.hand_over(province, power)
            concerned = tuple(filter(None, (power, loser)))
            season.announce(events.Conquered(province=province, power=power, loser=loser, concerns=concerned))


def may_conquer(world: World, power: str, place: str) -> bool:
    """False if the province is the power's or an ally's, or one of them gave it up this season."""
    province = world.provinces.get(place)
    if province is None or not world.settings.uses("conquest") or world.friendly(power, province.owner):
        return False
    just_parted = province.held_since == world.settings.turn
    return not (just_parted and world.friendly(power, world.power_called(province.last_owner)))


def capture_fleets(season: Season) -> None:
    """S31: a beached fleet with no friendly army beside it falls to the largest hostile one."""
    beached = [fleet for fleet in season.fleets if not season.at_sea(fleet)]
    present = dict(season.armies_in({fleet.location for fleet in beached}))
    captors: dict[Fleet, str] = {}
    for fleet in sorted(beached, key=lambda fleet: (by_name(fleet.location), fleet.by_name)):
        armies = present[fleet.location]
        if armies and season.hostile_to(fleet.power, armies) == armies and not any(a.locked for a in armies):
            captors[fleet] = largest_first(armies)[0].commander
    names = {fleet: fleet.name for fleet in captors}
    season.hand_over_fleets(captors)
    for fleet, name in names.items():
        captured = events.FleetCaptured(
            fleet=name,
            province=fleet.location,
            loser=fleet.former_commander,
            power=fleet.power,
            new_name=fleet.name,
            concerns=(fleet.power, fleet.former_commander),
        )
        season.show(captured, fleet.location)
