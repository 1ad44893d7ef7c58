"""S27: entering non-player land is a battle with its natives."""

from pbem.rules.seasons import events
from pbem.rules.seasons.combat.battle import destroy
from pbem.rules.seasons.state import Army, Season, forces, powers_of
from pbem.rules.seasons.state.arithmetic import per_cent


def fight_natives(season: Season) -> list[Army]:
    """Armies that entered non-player land that no friend holds fight its natives. Returns the beaten."""
    beaten = []
    entered = {army.location for army in season.armies if army.moved and season.non_player(army.location)}
    for province, present in season.armies_in(entered):
        # Whoever is left on a battlefield has won it, or is a friend of the winner, or has yet to fight.
        if any(a.this_season == "fought" or a.locked for a in present):
            continue
        invaders = [
            army
            for army in present
            if army.moved and army.this_season != "retreated" and not season.held_for(army.commander, present)
        ]
        if invaders and not overcome(season, province, invaders, f"natives of {province}"):
            beaten += _take_losses(season, province, invaders)
    return beaten


def overcome(season: Season, province: str, armies: list[Army], roll_name: str, rule: str = "S27") -> bool:
    """Roll one die for all these armies. True if it is at most the setting Natives lose on."""
    powers, needed = powers_of(armies), season.settings.natives_lose_on
    roll = season.dice.roll(roll_name, seen_by=season.among(powers)).total
    for army in armies:
        army.this_season, army.marching_to = army.this_season or "fought", ()
    has_losses = roll > needed and rule == "S27"
    fought = events.NativesFought(
        rule=rule,
        province=province,
        nation=season.provinces[province].nation,
        armies=forces(armies),
        roll=roll,
        needed=needed,
        lost=sum(_losses(season, army) for army in armies) if has_losses else 0,
        concerns=powers,
    )
    season.show(fought, province)
    return roll <= needed


def _losses(season: Season, army: Army) -> int:
    return per_cent(season.settings.native_losses, army.ap)


def _take_losses(season: Season, province: str, armies: list[Army]) -> list[Army]:
    for army in armies:
        army.ap -= _losses(season, army)
        if not army.ap:
            season.show(destroy(army, province, "natives", "S27"), province)
    return [army for army in armies if army.ap]
