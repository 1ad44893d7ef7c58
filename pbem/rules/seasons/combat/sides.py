"""S23: who fights whom."""

from collections.abc import Callable, Iterator, Sequence
from math import floor
from operator import attrgetter

from msgspec import UNSET, Struct

from pbem.core.names import by_name, fold, listed
from pbem.core.victory_scale import DICE, DRAW
from pbem.house_rules.setting_values import SettingValues
from pbem.rules.seasons.events import Contingent, SideForces
from pbem.rules.seasons.state import BATTLES, Army, Season, World, powers_of, total_ap
from pbem.rules.seasons.state.arithmetic import shared_out
from pbem.rules.seasons.state.records import SeasonsBattle


class BattleSide(Struct, frozen=True, eq=False):
    role: str
    """`attacker` or `defender`, as in the Battles sheet's columns and the names of rolls."""
    leader: str
    armies: list[Army]
    fielded: int
    bonus: int = 0

    @property
    def strength(self) -> int:
        """The AP that fight."""
        return max(self.fielded + self.bonus, 1)

    @property
    def commanders(self) -> tuple[str, ...]:
        others = {army.commander for army in self.armies} - {self.leader}
        return (self.leader, *sorted(others, key=by_name))

    def forces_in(self, world: World) -> SideForces:
        fielded = shared_out(self.fielded, self.armies)
        return SideForces(
            leader=self.leader,
            commanders=self.commanders,
            powers=powers_of(self.armies),
            ap=total_ap(self.armies),
            fielded=self.fielded,
            bonus=self.bonus or UNSET,
            armies=tuple(
                Contingent(
                    army=army.name,
                    power=army.power,
                    army_list=world.list_of(army),
                    ap=army.ap,
                    fielded=fielded[army],
                    generals=army.generals,
                )
                for army in self.armies
            ),
        )


class OpenBattle(Struct, frozen=True, eq=False):
    """A row of the Battles sheet, with its armies."""

    index: int
    """Its index in `World.battles`."""
    row: SeasonsBattle
    province: str
    attacker: BattleSide
    defender: BattleSide
    carried: bool = False
    """S35: it began in an earlier turn."""

    @property
    def armies(self) -> list[Army]:
        return [*self.attacker.armies, *self.defender.armies]

    @property
    def sides(self) -> tuple[BattleSide, BattleSide]:
        return self.attacker, self.defender

    @property
    def commanders(self) -> tuple[str, ...]:
        return (*self.attacker.commanders, *self.defender.commanders)

    @property
    def powers(self) -> tuple[str, ...]:
        return powers_of(self.armies)

    def side_of(self, power: str) -> BattleSide | None:
        """The side on which it commands or, failing that, has troops."""
        commanding = [side for side in self.sides if power in side.commanders]
        lending = [side for side in self.sides if power in powers_of(side.armies)]
        return next(iter(commanding or lending), None)

    def winner_typed(self, world: World) -> str | None:
        """The Winner cell as a leader, `draw`, `dice` or blank. None if it names an outsider."""
        typed = fold(self.row.winner)
        side = self.side_of(world.power_called(typed)) or next(
            (s for s in self.sides if s.role == typed), None
        )
        if side:
            return side.leader
        return typed if typed in ("", DRAW, DICE) else None

    def can_be_fought(self, world: World) -> bool:
        """False if the umpire has since moved a side's armies away, or made the sides allies."""
        present = all(any(army.commander == side.leader for army in side.armies) for side in self.sides)
        return present and not world.friendly(self.attacker.leader, self.defender.leader)

    def name(self, world: World) -> str:
        """What mail calls it. Under fog a number would tell of battles unseen."""
        return f"battle of {self.province}" if world.settings.fog_of_war else f"battle {self.row.number}"

    def title(self, world: World) -> str:
        """What the umpire's lists call it: `battle 7 in Liguria (Rome against Carthage)`."""
        name = self.name(world)
        name = f"the {name}" if world.settings.fog_of_war else f"{name} in {self.province}"
        return f"{name} ({listed(self.attacker.commanders)} against {listed(self.defender.commanders)})"


def this_turns_battles(world: World) -> Iterator[OpenBattle]:
    """The battles of a season that is paused, with the armies that have yet to leave each field."""
    if world.settings.stage != BATTLES:
        return
    present = world.armies_by_place()
    for index, row in enumerate(world.battles):
        if row.turn == world.settings.turn or (not row.turn and row.status == "waiting"):
            there = present[world.province_called(row.province)]
            yield _battle_in_row(world, index, [army for army in there if army.this_season != "retreated"])


def carried_battles(world: World) -> Iterator[OpenBattle]:
    """S35: the battles of earlier turns. In a row that the umpire wrote, every army there takes part."""
    for index in world.carried_rows():
        province = world.province_called(world.battles[index].province)
        there = [army for army in world.armies if army.location == province]
        yield _battle_in_row(world, index, [army for army in there if army.locked] or there, carried=True)


def _battle_in_row(world: World, index: int, there: list[Army], *, carried: bool = False) -> OpenBattle:
    row = world.battles[index]
    attacker, defender = world.power_called(row.attacker), world.power_called(row.defender)
    return OpenBattle(
        index,
        row,
        world.province_called(row.province),
        _side(world, "attacker", attacker, defender, there, row.attacker_ap, row.attacker_bonus),
        _side(world, "defender", defender, attacker, there, row.defender_ap, row.defender_bonus),
        carried,
    )


def unsettled(world: World) -> list[OpenBattle]:
    """The battles that wait, by province. A Status that the umpire typed in too soon settles nothing."""
    waiting = list(carried_battles(world))
    for battle in this_turns_battles(world):
        # A table result is followed at once by its retreats, and a diced battle always has a winner.
        too_soon = battle.row.status == "played" or battle.winner_typed(world) in ("", DICE)
        if battle.row.status == "waiting" or (too_soon and battle.can_be_fought(world)):
            waiting.append(battle)
    return sorted(waiting, key=lambda battle: by_name(battle.province))


def open_battles(season: Season) -> list[OpenBattle]:
    """One battle in each province that has hostile armies and no carried battle, numbered by name."""
    number = max(map(attrgetter("number"), season.battles), default=0)
    opened, values = [], season.rolling_values()
    last_seen = {army.location: army.commander for army in season.armies}
    shared = {army.location for army in season.armies if army.commander != last_seen[army.location]}
    for province, armies in season.armies_in(shared - season.battlefields()):
        if province in season.provinces and (leaders := _leaders(season, province, armies)):
            attacker = _side(
                season, "attacker", *leaders, armies, bonus=_bonus(values, "attacker", leaders[0], province)
            )
            defender = _side(
                season,
                "defender",
                *leaders[::-1],
                armies,
                bonus=_bonus(values, "defender", leaders[1], province),
            )
            number += 1
            row = SeasonsBattle(
                number=number,
                turn=season.turn,
                province=province,
                attacker=attacker.leader,
                defender=defender.leader,
                attacker_ap=attacker.fielded,
                defender_ap=defender.fielded,
                attacker_bonus=attacker.bonus or None,
                defender_bonus=defender.bonus or None,
            )
            opened.append(OpenBattle(len(season.battles), row, province, attacker, defender))
            season.battles.append(row)
    return opened


def _bonus(values: SettingValues, role: str, leader: str, province: str) -> int:
    """It is worked out as the battle is joined, and kept in the battle's row."""
    return floor((values.number(f"{role}_bonus", lambda: {"me": leader, "province": province}) or 0) + 0.5)


def _leaders(season: Season, province: str, armies: list[Army]) -> tuple[str, str] | None:
    """The attacker and the defender."""
    strength = {army.commander: 0 for army in armies}
    for army in armies:
        strength[army.commander] += army.ap
    with_enemies = [power for power in strength if season.hostile_to(power, armies)]
    if not with_enemies:
        return None

    def chosen(tied: list[str]) -> str:
        audience = season.among(powers_of(armies))
        return season.dice.highest(f"battle of {province} tie", tied, audience)

    unmoved = {army.commander for army in armies if not army.moved}
    defenders = _narrowed(with_enemies, unmoved.__contains__)
    defenders = _narrowed(defenders, lambda power: power == season.owner_of(province))
    fewest = min(strength[power] for power in defenders)
    defender = chosen([power for power in defenders if strength[power] == fewest])
    enemies = [power for power in strength if not season.friendly(power, defender)]
    most = max(strength[power] for power in enemies)
    return chosen([power for power in enemies if strength[power] == most]), defender


def _narrowed(powers: list[str], test: Callable[[str], bool]) -> list[str]:
    """The powers that pass the test, or all of them if none does."""
    return [power for power in powers if test(power)] or powers


def _side(
    world: World,
    role: str,
    leader: str,
    enemy: str,
    present: Sequence[Army],
    fielded: int | None = None,
    bonus: int | None = None,
) -> BattleSide:
    """A third power joins if it is allied to this side's leader and not to the other's."""
    armies = [
        army
        for army in present
        if world.friendly(army.commander, leader) and not world.friendly(army.commander, enemy)
    ]
    armies.sort(key=lambda army: (army.commander != leader, -army.ap, army.by_name))
    return BattleSide(
        role, leader, armies, fielded or min(total_ap(armies), world.settings.largest_army), bonus or 0
    )
