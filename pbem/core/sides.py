"""Powers that stand together: the Side and Allies columns of Powers."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, TypeVar

from msgspec import structs

from pbem.core.kinds import Text
from pbem.core.names import by_name, fold
from pbem.core.records import Power
from pbem.core.sheets import Column

P = TypeVar("P", bound=Power)

SideName = Annotated[
    str, Column("Side", Text(), "Powers of one side are always allied, and are ranked together.", rare=True)
]


def side_of(power: Power) -> str:
    """Blank if it has none, or its rule set has no sides."""
    return str(getattr(power, "side", ""))


def same_side(one: Power, other: Power) -> bool:
    side = side_of(one)
    return bool(side) and fold(side) == fold(side_of(other))


def allied(one: Power, other: Power) -> bool:
    """Two powers are of one Side, or each names the other in Allies."""
    mutual = other.name in getattr(one, "allies", ()) and one.name in getattr(other, "allies", ())
    return one.name != other.name and (mutual or (same_side(one, other) and not (one.out or other.out)))


def powers_as_seen(powers: Sequence[P], reader: str | None) -> tuple[P, ...]:
    """Without the others' addresses and missed turns. An unanswered offer is known only to the two powers."""
    offers = {row.name: getattr(row, "allies", ()) for row in powers}

    def seen(row: P) -> P:
        allies = (ally for ally in offers[row.name] if ally == reader or row.name in offers.get(ally, ()))
        return structs.replace(row, allies=tuple(allies), emails=(), missed=0)

    return tuple(row if row.name == reader else seen(row) for row in powers)


def teams_of(powers: Iterable[Power]) -> list[list[Power]]:
    """The powers of each side, by name. A power with no Side is a team of one."""
    teams: dict[tuple[str, str], list[Power]] = {}
    for power in sorted(powers, key=lambda power: by_name(power.name)):
        side = fold(side_of(power))
        teams.setdefault((side, "" if side else power.name), []).append(power)
    return list(teams.values())


def ranked_by_side(
    powers: Iterable[Power], merit: Mapping[str, tuple[int, ...]]
) -> list[tuple[int, Power, tuple[int, ...]]]:
    """Each power, best first, with its team's rank and total. More is better, and a team all out is last."""
    teams = teams_of(powers)
    totals = [tuple(map(sum, zip(*(merit[power.name] for power in team), strict=True))) for team in teams]
    keys = [(any(not power.out for power in team), total) for team, total in zip(teams, totals, strict=True)]
    worst_first = sorted(keys)
    ranks = [len(keys) - bisect_right(worst_first, key) + 1 for key in keys]
    table = sorted(zip(ranks, teams, totals, strict=True), key=lambda line: line[0])
    return [(rank, power, total) for rank, team, total in table for power in team]
