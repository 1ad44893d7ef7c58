"""S24: a table battle's result, from the Battles sheet and from the mail of either side."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from pbem.core.names import fold
from pbem.core.orders import Given
from pbem.core.victory_scale import DICE, DRAW
from pbem.core.words import phrased
from pbem.rules.common.results import Cells, combined, differ
from pbem.rules.seasons.combat.scale import typed_losses
from pbem.rules.seasons.combat.sides import BattleSide, OpenBattle, unsettled
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.events.refusals import OrderFailed
from pbem.rules.seasons.orders import BattleBroken, BattleLost, BattleWinner
from pbem.rules.seasons.state import SeasonsState, World

Line = BattleWinner | BattleLost | BattleBroken
LINES: tuple[type[Line], ...] = (BattleWinner, BattleLost, BattleBroken)

_NEEDED = ("winner", "attacker_lost", "defender_lost")
_NONE_BROKEN: Cells = {"attacker_broken": (), "defender_broken": ()}


class KnownResult(Struct, kw_only=True, eq=False):
    """What is known of one battle's result."""

    battle: OpenBattle
    cells: Cells
    disputed: bool = False
    heard: list[tuple[Given, bool]] = []
    """Each valid line, and whether the umpire's entry overrules it."""
    refused: list[tuple[Given, refusals.OrderRefusal]] = []

    @property
    def settled(self) -> bool:
        return not self.disputed and _is_whole(self.cells)

    @property
    def was_played(self) -> bool:
        return self.settled and self.cells["winner"] != DICE

    def lacking(self) -> tuple[str, ...]:
        if _is_whole(self.cells):
            return ()
        wanted = {"winner": "the winner"} | {
            f"{side.role}_lost": phrased("the AP that {} lost", side.leader) for side in self.battle.sides
        }
        return tuple(words for field, words in wanted.items() if field not in self.cells)


def names_of(battle: OpenBattle) -> tuple[str, str]:
    return f"battle {battle.row.number}", f"battle of {battle.province}"


def concerns(battle: OpenBattle, given: Given) -> bool:
    """Whether this is a line of the battle's result, from one of those who fight it."""
    if not isinstance(given.order, Line) or given.power not in battle.commanders:
        return False
    return fold(given.order.battle) in map(fold, names_of(battle))


def copies(state: SeasonsState, given: Given) -> list[str]:
    """A result is copied to the others who fight."""
    battles = unsettled(state.world) if isinstance(given.order, Line) else []
    fighting = [power for battle in battles if concerns(battle, given) for power in battle.commanders]
    return [power for power in fighting if power != given.power]


def reconcile(world: World, battle: OpenBattle, orders: Sequence[Given]) -> KnownResult:
    """Combine the Battles sheet with each side's mail. The sheet outranks both; two that differ conflict."""
    typed = _typed(world, battle)
    known = KnownResult(battle=battle, cells=typed)
    lines = [given for given in orders if concerns(battle, given)]
    accounts: list[Cells] = []
    for sender in battle.commanders:
        sent = sorted((given for given in lines if given.power == sender), key=lambda given: given.number)
        try:
            claims = [_claim(battle, given) for given in sent]
            cells = _as_one(battle, claims)
        except OrderFailed as failure:
            known.refused += [(given, failure.reason) for given in sent]
            continue
        for given, (field, value, _) in zip(sent, claims, strict=True):
            known.heard.append((given, differ(typed.get(field, value), value) or typed.get("winner") == DICE))
        if not _is_whole(typed):
            accounts.append(cells | typed)
    known.cells, known.disputed = combined([typed, *accounts])
    known.disputed |= any(excesses(battle, known.cells))
    return known


def _typed(world: World, battle: OpenBattle) -> Cells:
    cells: Cells = {"winner": battle.winner_typed(world) or (DICE if battle.row.status == "diced" else None)}
    for side in battle.sides:
        cells[f"{side.role}_lost"] = getattr(battle.row, f"{side.role}_lost")
        cells[f"{side.role}_broken"] = _commands(getattr(battle.row, f"{side.role}_broken")) or None
    typed = {field: value for field, value in cells.items() if value is not None}
    return _completed(typed_losses(world, battle, cells["winner"]) | typed)


def typed_excesses(world: World, battle: OpenBattle) -> list[tuple[BattleSide, str, int]]:
    return list(excesses(battle, _typed(world, battle)))


def excesses(battle: OpenBattle, cells: Cells) -> Iterator[tuple[BattleSide, str, int]]:
    """Each side said to have more AP destroyed and broken than it fielded, the field at fault, and the AP."""
    for side in battle.sides:
        lost, broken = cells.get(f"{side.role}_lost", 0), sum(cells.get(f"{side.role}_broken", ()))
        if lost > side.strength:
            yield side, f"{side.role}_lost", lost
        elif lost + broken > side.strength:
            yield side, f"{side.role}_broken", lost + broken


def _claim(battle: OpenBattle, given: Given) -> tuple[str, object, str]:
    """The field that a line fills, its value, and the power that it names."""
    match given.order:
        case BattleWinner(winner=winner):
            return "winner", winner if winner in (DRAW, DICE) else _side_named(battle, winner).leader, ""
        case BattleLost(power=power, ap=ap):
            return f"{_side_named(battle, power).role}_lost", ap, power
        case BattleBroken(power=power, commands=commands):
            return f"{_side_named(battle, power).role}_broken", _commands(commands), power
    raise TypeError(f"{given.order} is no part of a result")


def _as_one(battle: OpenBattle, claims: list[tuple[str, object, str]]) -> Cells:
    """One sender's lines as one result. If any line is impossible, all are refused."""
    named: dict[str, str] = {}
    for field, _, power in claims:
        if named.setdefault(field, power) != power:
            raise OrderFailed(refusals.OneFigureASide(side=_side_named(battle, power).leader))
    cells = _completed({field: value for field, value, _ in claims})
    if excess := next(excesses(battle, cells), None):
        side, _, ap = excess
        raise OrderFailed(refusals.MoreThanFielded(side=side.leader, ap=ap, fielded=side.strength))
    return cells


def _side_named(battle: OpenBattle, power: str) -> BattleSide:
    side = battle.side_of(power)
    if side is None:
        raise OrderFailed(refusals.Outsider(power=power))
    return side


def _commands(commands: Sequence[int]) -> tuple[int, ...]:
    return tuple(filter(None, commands))


def _is_whole(cells: Cells) -> bool:
    return cells.get("winner") == DICE or all(field in cells for field in _NEEDED)


def _completed(cells: Cells) -> Cells:
    """In a whole result, a blank `broken` is none."""
    return _NONE_BROKEN | cells if _is_whole(cells) else cells
