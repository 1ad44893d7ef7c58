"""S23 and S24: rounds of battles, each settled whole before anyone retreats, and the pause for the table."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import structs

from pbem.core.names import listed
from pbem.core.orders import Given
from pbem.core.ruleset import MailedResult, Terms, Wait
from pbem.core.victory_scale import DICE
from pbem.rules.seasons import events
from pbem.rules.seasons.combat import battle as fighting
from pbem.rules.seasons.combat import results
from pbem.rules.seasons.combat.results import KnownResult
from pbem.rules.seasons.combat.retreat import retreat
from pbem.rules.seasons.combat.sides import OpenBattle, open_battles, this_turns_battles, unsettled
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.state import Army, Season, World
from pbem.rules.seasons.state.arithmetic import exactly
from pbem.rules.seasons.state.calendar import last_turn


def fight(season: Season, terms: Terms, *, out_of_time: bool = False) -> bool:
    """Hostile armies fight until none are together. False if the season must stop for the table.

    A season that has run out of time for its battles does not stop again.
    """
    while battles := open_battles(season):
        beaten: list[Army] = []
        waiting = False
        for battle in battles:
            if _is_diced_at_once(season, battle, terms) or (out_of_time and not turns_left(season, battle)):
                beaten += fighting.dice(season, battle)
                continue
            _send_to_table(season, battle)
            if out_of_time:
                lock(battle)
            else:
                waiting = True
        if waiting:
            return False
        retreat(season, beaten)
    return True


def _is_diced_at_once(world: World, battle: OpenBattle, terms: Terms) -> bool:
    """Computer battles is for new battles alone: people may have arranged to play one that is waiting."""
    unmanned = any(_is_computers(world, side.commanders, terms.computer) for side in battle.sides)
    by_setting = unmanned and world.settings.computer_battles == DICE
    return terms.dice or by_setting or _is_for_dice(world, battle, terms.computer)


def _is_computers(world: World, powers: Sequence[str], computer: Collection[str]) -> bool:
    return all(power in computer or world.powers[power].computer for power in powers)


def _is_for_dice(world: World, battle: OpenBattle, computer: Collection[str]) -> bool:
    settings = world.settings
    smaller, larger = sorted(side.strength for side in battle.sides)
    return (
        settings.battles == DICE
        or (settings.dice_at_odds is not None and larger >= exactly(settings.dice_at_odds) * smaller)
        or smaller < (settings.dice_below or 0)
        or _is_computers(world, battle.commanders, computer)
    )


def _send_to_table(season: Season, battle: OpenBattle) -> None:
    for army in battle.armies:
        army.this_season, army.marching_to = "fought", ()
    attacker, defender = (side.forces_in(season) for side in battle.sides)
    joined = events.BattleJoined(
        province=battle.province, attacker=attacker, defender=defender, concerns=battle.powers
    )
    season.show(joined, battle.province)


def lock(battle: OpenBattle) -> None:
    for army in battle.armies:
        army.this_season, army.marching_to = "locked", ()


def last_turn_for(world: World, battle: OpenBattle) -> int:
    """S35: the turn whose run dices the battle, if it is carried so far."""
    settings = world.settings
    return min((battle.row.turn or settings.turn) + settings.carry_turns, last_turn(settings))


def turns_left(world: World, battle: OpenBattle) -> int:
    return max(last_turn_for(world, battle) - world.settings.turn, 0)


def _lacks_result(world: World, known: KnownResult, computer: Collection[str] = ()) -> bool:
    return not (known.settled or is_off(world, known) or _is_for_dice(world, known.battle, computer))


def is_off(world: World, known: KnownResult) -> bool:
    """Whether the battle is called off: the umpire has parted its sides, or retired one before play."""
    if not known.battle.can_be_fought(world):
        return True
    return not known.settled and any(world.powers[side.leader].out for side in known.battle.sides)


def awaited(world: World, orders: Sequence[Given], *, carried: bool = False) -> list[Wait]:
    """The results and rulings that hold up the run or, with `carried`, the results that do not."""
    every = (results.reconcile(world, battle, orders) for battle in unsettled(world))
    return [
        _wait_for(world, known)
        for known in every
        if _lacks_result(world, known) and carried == (known.battle.carried and not known.disputed)
    ]


def _wait_for(world: World, known: KnownResult) -> Wait:
    battle = known.battle
    name, audience = battle.title(world), battle.powers if world.settings.fog_of_war else None
    if known.disputed:
        what = f"the umpire's ruling on {name}, whose results differ"
        return Wait("ruling", battle.commanders, what, audience, name)
    rest = f", which still lacks {listed(known.lacking())}" if known.cells else ""
    return Wait("result", battle.commanders, f"the result of {name}{rest}", audience, name)


def mailed_results(world: World, orders: Sequence[Given]) -> Iterator[MailedResult]:
    for battle in unsettled(world):
        known = results.reconcile(world, battle, orders)
        if known.heard and not is_off(world, known) and not results.reconcile(world, battle, ()).settled:
            by_dice = known.cells.get("winner") == DICE
            if by_dice and _is_for_dice(world, battle, ()):
                continue
            alone = {
                power: results.reconcile(world, battle, [given for given in orders if given.power == power])
                for power in battle.commanders
            }
            yield MailedResult(
                battle=battle.title(world),
                sides=tuple(side.commanders for side in battle.sides),
                claims=tuple(given for given, _ in known.heard),
                refused=tuple(given for given, _ in known.refused),
                vouched_by=tuple(power for power, own in alone.items() if own.settled),
                asks_for_dice=by_dice,
                seen_by=battle.powers if world.settings.fog_of_war else None,
            )


def read_results(season: Season) -> list[KnownResult]:
    """What is known of each waiting battle. Lines that can be no part of a result are refused."""
    taken = season.take(*results.LINES)
    lines = [given for given, _ in taken]
    known_results = [results.reconcile(season, battle, lines) for battle in unsettled(season)]
    for known in known_results:
        for given, reason in known.refused:
            season.answer(given, reason)
    for given, line in taken:
        if not any(results.concerns(known.battle, given) for known in known_results):
            season.answer(given, refusals.NotYourBattle(battle=line.battle))
    return known_results


def must_wait(season: Season, known_results: list[KnownResult], terms: Terms) -> bool:
    return not terms.dice and any(
        _lacks_result(season, known, terms.computer)
        for known in known_results
        if not (known.battle.carried or known.battle.title(season) in terms.carry)
    )


def is_carried_on(season: Season, known: KnownResult, terms: Terms) -> bool:
    """S35: whether this run goes on without the battle's result."""
    battle = known.battle
    if terms.dice or is_off(season, known) or not turns_left(season, battle):
        return False
    # The terms also name a battle that only one side has asked to dice.
    unplayed = battle.carried and _lacks_result(season, known)
    return unplayed or battle.title(season) in terms.carry


def keep_lines(season: Season, known_results: list[KnownResult]) -> list[Given]:
    """Answer the lines of results that cannot be used yet, and return them for the next run."""
    for known in known_results:
        if season.foreseen:
            _foresee(season, known)
        else:
            for given, _ in known.heard:
                season.answer(given, _still_waiting(known))
    return [given for known in known_results for given, _ in known.heard]


def _foresee(season: Season, known: KnownResult) -> None:
    """A receipt notes each line, and says once what the result lacks."""
    _acknowledge(season, known)
    if known.heard and not known.settled:
        season.tell(structs.replace(_still_waiting(known), result="partly"), known.heard[0][0].power)


def _still_waiting(known: KnownResult) -> events.ResultWaits:
    return events.ResultWaits(
        province=known.battle.province, lacking=known.lacking(), disputed=known.disputed, result="pending"
    )


def _acknowledge(season: Season, known: KnownResult) -> None:
    for given, overruled in known.heard:
        season.answer(given, refusals.ResultSetAside(why="umpire") if overruled else events.ResultCounted())


def settle(season: Season, known_results: list[KnownResult]) -> list[Army]:
    """Play, dice or call off each of these battles, and return the armies that must retreat."""
    beaten = []
    for known in known_results:
        battle = known.battle
        if is_off(season, known):
            _set_aside(season, known, refusals.ResultSetAside(why="called off"))
            fighting.call_off(season, battle)
        elif not known.settled:
            why = refusals.ResultSetAside(why="disputed" if known.disputed else "incomplete")
            _set_aside(season, known, why)
            beaten += fighting.dice(season, battle)
        else:
            _acknowledge(season, known)
            by_dice = known.cells["winner"] == DICE
            beaten += (
                fighting.dice(season, battle) if by_dice else fighting.played(season, battle, known.cells)
            )
    return beaten


def _set_aside(season: Season, known: KnownResult, reason: refusals.ResultSetAside) -> None:
    for given, _ in known.heard:
        season.answer(given, reason)


def beaten_before_the_pause(season: Season, known_results: list[KnownResult]) -> list[Army]:
    """The losers of the round's diced battles. Those of earlier rounds have already left the field."""
    waiting = {known.battle.index for known in known_results}
    return [
        army
        for battle in this_turns_battles(season)
        if battle.index not in waiting and battle.row.status == "diced"
        for army in fighting.beaten_side(battle, battle.winner_typed(season) or "").armies
        if army.this_season == "fought"
    ]
