"""S35: a table battle that is not played in time locks its own armies, and everyone else plays on."""

from collections.abc import Sequence

from pbem.core.orders import Given, Order
from pbem.core.ruleset import Terms
from pbem.rules.seasons import events
from pbem.rules.seasons.combat import battle as fighting
from pbem.rules.seasons.combat import results, rounds
from pbem.rules.seasons.combat.results import KnownResult
from pbem.rules.seasons.combat.retreat import note_retreats, retreat
from pbem.rules.seasons.combat.sides import OpenBattle, carried_battles
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.orders import Ally, EndAlliance, Retreat
from pbem.rules.seasons.state import Army, Season, World, largest_first


def is_about_a_battle(world: World, given: Given) -> bool:
    """Whether it is a result, or a locked army's retreat. Neither is a power's orders for the season."""
    if not isinstance(given.order, Retreat):
        return isinstance(given.order, results.LINES)
    army = world.armies.meant_by(given.power, given.order.army)
    return bool(army and army.locked)


def settle_first(season: Season, terms: Terms) -> list[Given]:
    """Begin a season with the carried battles that have a result or are overdue. Returns lines to keep."""
    if not lock_carried(season):
        return []
    _note_locked_retreats(season)
    settling, carried = sort_out(season, rounds.read_results(season), terms)
    for known in settling:
        if not (rounds.is_off(season, known) or known.was_played):
            season.tell(events.BattleOverdue(province=known.battle.province), *known.battle.powers)
    # A forecast cannot know the dice, so it leaves the armies of a diced battle as they stand.
    unknown = [known for known in settling if season.foreseen and not known.was_played]
    retreat(season, rounds.settle(season, [known for known in settling if known not in unknown]))
    for known in settling:
        _release(season, known.battle.armies)
    return rounds.keep_lines(season, [*unknown, *carried])


def sort_out(
    season: Season, known_results: Sequence[KnownResult], terms: Terms
) -> tuple[list[KnownResult], list[KnownResult]]:
    """The battles that this run settles, and those that it carries, whose armies are now locked."""
    settling: list[KnownResult] = []
    carried: list[KnownResult] = []
    for known in known_results:
        if rounds.is_carried_on(season, known, terms):
            rounds.lock(known.battle)
            carried.append(known)
        else:
            for army in known.battle.armies:
                army.this_season = "fought"
            settling.append(known)
    return settling, carried


def lock_carried(season: Season) -> list[OpenBattle]:
    """Lock the armies of the carried battles, and free any that the umpire's edits have taken out."""
    battles = list(carried_battles(season))
    fighting_on = {army for battle in battles for army in battle.armies}
    _release(season, [army for army in season.armies if army.locked and army not in fighting_on])
    for battle in battles:
        rounds.lock(battle)
    return battles


def _note_locked_retreats(season: Season) -> None:
    """The other armies' `retreat` orders wait until movement is over."""
    early = [g for g in season.unanswered if isinstance(g.order, Retreat) and is_about_a_battle(season, g)]
    rest, season.unanswered = [given for given in season.unanswered if given not in early], early
    note_retreats(season)
    season.unanswered = rest


def _release(season: Season, armies: Sequence[Army]) -> None:
    """The battle belongs to an earlier season, so its armies have the whole of this one before them."""
    for army in armies:
        army.this_season, army.retreat_to = "", ()
        if not season.at_sea(army):
            army.aboard = None
        if army in season.retreat_orders:
            season.unanswered.append(season.retreat_orders.pop(army)[0])


def keep_sides(season: Season) -> None:
    """Refuse any change of alliance within a carried battle, but for peace between its two leaders."""
    for battle in _still_locked(season):
        leaders = {side.leader for side in battle.sides}
        for given in list(season.unanswered):
            other = _changes_alliance_with(season, given.power, given.order)
            pair = {given.power, other}
            if other and pair <= set(battle.powers) and pair != leaders:
                season.unanswered.remove(given)
                season.answer(given, refusals.SidesAreFixed(other=other, province=battle.province))


def _changes_alliance_with(world: World, power: str, order: Order) -> str:
    if not isinstance(order, Ally | EndAlliance) or order.power == power:
        return ""
    return order.power if world.allied(power, order.power) == isinstance(order, EndAlliance) else ""


def call_off_the_parted(season: Season) -> None:
    """Peace, desertion or a power's retirement may have left a carried battle with nothing to fight."""
    for battle in _still_locked(season):
        if not battle.can_be_fought(season):
            fighting.call_off(season, battle)
            _release(season, [a for a in season.armies if a.locked and a.location == battle.province])


def _still_locked(world: World) -> list[OpenBattle]:
    fields = world.battlefields()
    return [battle for battle in carried_battles(world) if battle.province in fields] if fields else []


def tell_bystanders(season: Season) -> None:
    fields = season.battlefields()
    for army in largest_first(a for a in season.armies if a.location in fields and not a.locked):
        season.tell(events.StoodAside(army=army.name, province=army.location), army.commander)


def announce_carried(season: Season) -> None:
    """Call once the next turn has opened."""
    for battle in carried_battles(season):
        carried = events.BattleCarried(
            province=battle.province,
            attackers=battle.attacker.commanders,
            defenders=battle.defender.commanders,
            turns_left=rounds.turns_left(season, battle) + 1,
            concerns=battle.powers,
        )
        season.show(carried, battle.province)
