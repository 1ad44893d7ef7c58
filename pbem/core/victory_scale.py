"""H13: the Results sheet, which is a club's scale of victory, and a battle's place on it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, TypeVar

from pbem.core.kinds import Formula, Number, Text, Whole
from pbem.core.names import fold
from pbem.core.records import Battle
from pbem.core.sheets import Column, Row

B = TypeVar("B", bound=Battle)
DRAW, DICE = "draw", "dice"
"""What a battle's Winner may be, besides a side."""
RESULT = "Result"
"""The column that Battles gets in a campaign with a scale."""


class ResultRow(Row, frozen=True, kw_only=True):
    """The club's scale of victory. A battle's result is a winner and one of these."""

    sheet: ClassVar[str] = "Results"
    noun: ClassVar[str] = "result"
    log: ClassVar[bool] = True

    name: Annotated[str, Column("Result", Text(), "Its name. A row named Draw is for draws.")]
    margin: Annotated[
        int | None, Column("Margin", Whole(), "The least by which the dice must be won. Blank means never.")
    ] = None
    winner_loses: Annotated[float, Column("Winner loses", Number(0, 100), "Per cent of its fielded AP.")] = 0
    loser_loses: Annotated[float, Column("Loser loses", Number(0, 100), "Per cent of its fielded AP.")] = 0
    do: Annotated[
        str, Column("Do", Formula(), "Effects, of winner, loser, attacker, defender and province.")
    ] = ""

    @property
    def is_draw(self) -> bool:
        return fold(self.name) == DRAW


def result_called(scale: Sequence[ResultRow], name: str) -> ResultRow | None:
    return next((row for row in scale if fold(row.name) == fold(name)), None)


def result_for_margin(scale: Sequence[ResultRow], margin: int) -> ResultRow | None:
    """The row with the highest Margin reached, or else the lowest. Never one with no Margin."""
    rows = sorted((row for row in scale if row.margin is not None), key=lambda row: row.margin or 0)
    reached = [row for row in rows if (row.margin or 0) <= margin]
    return reached[-1] if reached else next(iter(rows), None)


def result_typed(battle: Battle) -> str:
    cell = battle.own_cells().get(RESULT)
    return "" if cell is None else str(cell)


def with_result(battle: B, name: str) -> B:
    return battle.with_own({RESULT: name})
