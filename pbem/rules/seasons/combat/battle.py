"""S25, S26 and S32: one battle's dice, losses and points."""

from msgspec import Struct, structs

from pbem.core.names import by_name
from pbem.core.victory_scale import DRAW, result_for_margin, with_result
from pbem.rules.common.results import Cells
from pbem.rules.seasons import events
from pbem.rules.seasons.combat.scale import losses_at
from pbem.rules.seasons.combat.sides import BattleSide, OpenBattle
from pbem.rules.seasons.state import Army, Season, largest_first, powers_of
from pbem.rules.seasons.state.arithmetic import per_cent, rounded, shared_out
from pbem.rules.seasons.state.records import SeasonsBattle


class Margin(Struct, frozen=True):
    """A line of S26's table, in per cent."""

    least: int
    loser_destroyed: int
    rest_broken: int
    winner_destroyed: int


MARGINS = (Margin(10, 100, 0, 0), Margin(6, 45, 100, 5), Margin(3, 30, 100, 10), Margin(0, 20, 50, 15))


def dice(season: Season, battle: OpenBattle) -> list[Army]:
    """S26: two dice a side. The higher total wins, and the defender wins a tie."""
    audience = season.among(battle.powers)
    rolls = {
        side: season.dice.roll(f"battle of {battle.province} {side.role}", 6, 6, seen_by=audience).total
        for side in battle.sides
    }
    totals = {side: rolls[side] + _bonus(battle, side) for side in battle.sides}
    loser, winner = sorted(battle.sides, key=totals.__getitem__)
    if level := result_for_margin(season.state.scale, totals[winner] - totals[loser]):
        victor = DRAW if level.is_draw else winner.leader
        row = structs.replace(battle.row, status="diced", winner=victor, **losses_at(level, battle, victor))
        return _settle(season, battle, with_result(row, level.name), rolls)
    margin = next(line for line in MARGINS if totals[winner] - totals[loser] >= line.least)
    destroyed = per_cent(margin.loser_destroyed, loser.fielded)
    broken = per_cent(margin.rest_broken, loser.fielded - destroyed)
    cells: Cells = {
        "winner": winner.leader,
        f"{loser.role}_lost": destroyed,
        f"{loser.role}_broken": (broken,) if broken else (),
        f"{winner.role}_lost": per_cent(margin.winner_destroyed, min(winner.fielded, loser.fielded)),
        f"{winner.role}_broken": (),
    }
    return _settle(season, battle, structs.replace(battle.row, status="diced", **cells), rolls)


def _bonus(battle: OpenBattle, side: BattleSide) -> int:
    """The larger adds 1 for each full 25% by which its AP, with any bonus, exceed the other's."""
    smaller = min(each.strength for each in battle.sides)
    return 4 * (side.strength - smaller) // smaller


def played(season: Season, battle: OpenBattle, cells: Cells) -> list[Army]:
    """Apply a table result. Cells that the umpire typed are not rewritten."""
    mailed = {field: value for field, value in cells.items() if getattr(battle.row, field) in (None, "", ())}
    row = structs.replace(battle.row, status="played", **mailed)
    return _settle(season, battle, structs.replace(row, winner=cells["winner"]), {})


def call_off(season: Season, battle: OpenBattle) -> None:
    season.battles[battle.index] = structs.replace(battle.row, status="played", turn=_turn_of(season, battle))
    concerned = tuple(filter(None, battle.commanders))
    season.show(events.BattleCalledOff(province=battle.province, concerns=concerned), battle.province)


def _turn_of(season: Season, battle: OpenBattle) -> int:
    """A carried battle keeps the turn in which it began, and so is never taken for one of this season's."""
    return battle.row.turn if battle.carried else season.turn


def beaten_side(battle: OpenBattle, winner: str) -> BattleSide:
    """S28: after a draw it is the attacker who retreats."""
    return battle.defender if winner == battle.attacker.leader else battle.attacker


def _settle(
    season: Season, battle: OpenBattle, row: SeasonsBattle, rolls: dict[BattleSide, int]
) -> list[Army]:
    """Write in the result, take the losses, and return the armies that must retreat."""
    season.battles[battle.index] = structs.replace(
        row,
        turn=_turn_of(season, battle),
        attacker_ap=battle.attacker.fielded,
        defender_ap=battle.defender.fielded,
    )
    forces = [side.forces_in(season) for side in battle.sides]
    beaten = beaten_side(battle, row.winner)
    loser = None if row.winner == DRAW else beaten
    scorers = _score(season, battle, loser)
    losses, fallen = [], []
    for side in battle.sides:
        destroyed, broken = getattr(row, f"{side.role}_lost"), getattr(row, f"{side.role}_broken")
        lost = _take_losses(side, destroyed, broken)
        fallen += _remove_fallen(season, side, battle.province, beaten=side is loser)
        left = tuple(army.ap for army in side.armies)
        bonus = _bonus(battle, side) if rolls else 0
        losses.append(
            events.SideLosses(
                roll=rolls.get(side), bonus=bonus, destroyed=destroyed, broken=broken, lost=lost, left=left
            )
        )
    rule = "S26" if rolls else "S24"
    account = events.BattleFought(
        rule=rule,
        number=None if season.settings.fog_of_war else row.number,
        province=battle.province,
        terrain=season.provinces[battle.province].terrain,
        attacker=forces[0],
        defender=forces[1],
        winner=row.winner,
        attacker_toll=losses[0],
        defender_toll=losses[1],
        points=season.settings.points_per_battle if scorers else 0,
        scorers=scorers,
    )
    season.tell(account, *battle.powers)
    season.show(_in_brief(account, battle), battle.province)
    for event in fallen:
        season.show(event, battle.province)
    return [army for army in beaten.armies if not army.status]


def _in_brief(account: events.BattleFought, battle: OpenBattle) -> events.BattleReported:
    return events.BattleReported(
        rule=account.rule,
        province=account.province,
        attackers=account.attacker.commanders,
        defenders=account.defender.commanders,
        winner=account.winner,
        attacker_lost=account.attacker_toll.lost,
        defender_lost=account.defender_toll.lost,
        concerns=battle.powers,
    )


def _score(season: Season, battle: OpenBattle, loser: BattleSide | None) -> tuple[str, ...]:
    """S32: each power that owned troops on the winning side, if the loser was large enough."""
    settings = season.settings
    if loser is None or loser.fielded < settings.smallest_scoring_battle or not settings.uses("scoring"):
        return ()
    winner = battle.attacker if loser is battle.defender else battle.defender
    scorers = tuple(sorted({army.power for army in winner.armies}, key=by_name))
    for power in scorers:
        season.score(power, season.settings.points_per_battle)
    return scorers


def _take_losses(side: BattleSide, destroyed: int, broken: tuple[int, ...]) -> int:
    """S25: destroyed AP are lost, and a third of what each broken command has left."""
    lost_in_all = destroyed + sum(rounded(left, 3) for left in broken)
    shares = shared_out(min(lost_in_all, side.fielded), side.armies)
    for army, lost in shares.items():
        army.ap -= lost
        army.this_season, army.marching_to = "fought", ()
    return sum(shares.values())


def _remove_fallen(
    season: Season, side: BattleSide, province: str, *, beaten: bool
) -> list[events.Destroyed]:
    """S25: an army at 0 AP, and a loser left with under half of Smallest new army, contingents and all."""
    remnants = [
        part
        for army in largest_first(side.armies)
        if beaten and 2 * army.size < season.settings.smallest_new_army
        for part in army.whole
    ]
    return [
        destroy(army, province, "remnant" if army.ap else "losses")
        for army in side.armies
        if not army.ap or army in remnants
    ]


def destroy(army: Army, province: str, why: events.WhyDestroyed, rule: str = "S25") -> events.Destroyed:
    army.end("destroyed")
    return events.Destroyed(
        rule=rule, army=army.name, power=army.power, province=province, why=why, concerns=powers_of([army])
    )
