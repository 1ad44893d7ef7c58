"""What house rules tell the players and the umpire. templates/events.jinja words them."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from pbem.core.events import Event
from pbem.core.names import counted
from pbem.core.problems import Problem, warning


class ActionDone(Event, frozen=True, kw_only=True):
    section = "orders"

    cost: str = ""
    """Only in a forecast, where it cannot tell of a secret."""
    foreseen: bool = False


class ActionFailed(Event, frozen=True, kw_only=True):
    section = "orders"

    why: Literal[
        "otherwise", "needs", "cost", "negative", "limit", "gone", "too late", "no phase", "out", "error"
    ]
    detail: str = ""
    foreseen: bool = False


class ActionUncertain(Event, frozen=True, kw_only=True):
    """A forecast of an action that depends on dice or on secrets."""

    section = "orders"

    cost: str = ""


class OrderWaits(Event, frozen=True, kw_only=True):
    section = "orders"


class LeftToTheUmpire(Event, frozen=True, kw_only=True):
    """In a forecast, of a player's own words where the club has actions."""

    section = "orders"


class StepsNotForecast(Event, frozen=True, kw_only=True):
    section = "news"


class RuleTells(Event, frozen=True, kw_only=True):
    section = "news"

    power: str
    words: str


class RuleAnnounces(Event, frozen=True, kw_only=True):
    words: str


class ChangedCell(Struct, frozen=True):
    noun: str
    name: str
    """Blank for a setting."""
    column: str = ""
    """Blank if the whole row is new."""
    old: str = ""
    new: str = ""

    def __str__(self) -> str:
        if not self.column:
            return f"New {self.noun}: {self.name}"
        cell = f"{self.column} of {self.name}" if self.name else self.column
        return f"{cell}: {self.old or 'blank'} to {self.new or 'blank'}"


class CellsChanged(Event, frozen=True, kw_only=True):
    """The changes that one reader may see."""

    section = "news"

    cells: tuple[ChangedCell, ...]
    solo: bool = False


class RuleFired(Event, frozen=True, kw_only=True):
    """For the umpire alone: every change."""

    section = "news"

    when: str
    times: int
    cells: tuple[ChangedCell, ...]


class RuleWentWrong(Event, frozen=True, kw_only=True):
    """For the umpire alone: an error that failed one order."""

    section = "news"

    cell: str
    message: str


class ChallengeCalled(Event, frozen=True, kw_only=True):
    weight = 9

    battle: str
    attacker: str
    defender: str
    province: str
    levels: tuple[str, ...] = ()
    """The kinds of victory on the club's scale."""


class BattleDecided(Event, frozen=True, kw_only=True):
    """A battle with no armies is over, or any battle has its place on the club's scale."""

    weight = 7

    attacker: str
    defender: str
    province: str
    winner: str
    """Blank after a draw."""
    level: str
    rolls: tuple[int, ...] = ()


class ResultLineHeard(Event, frozen=True, kw_only=True):
    section = "orders"

    fate: Literal["counted", "waits", "overruled", "no battle", "outsider"]
    lacking: str = ""


def rules_fired(events: Iterable[Event]) -> list[str]:
    """For the umpire: a line for each rule that fired, and under it one for each cell that it changed."""
    lines = []
    for event in events:
        if isinstance(event, RuleFired):
            lines.append(f"{event.rule}, at {event.when}, {counted(event.times, 'time')}")
            lines += (f"  {cell}" for cell in event.cells)
    return lines


def rule_warnings(events: Iterable[Event], *, sealed: bool) -> list[Problem]:
    """An umpire who plays is not told whose order it was, or why."""
    vague = "an error in this rule failed an order. To be told why, clear Umpire plays and run it again."
    wrong = (event for event in events if isinstance(event, RuleWentWrong))
    return list(dict.fromkeys(warning(event.cell, vague if sealed else event.message) for event in wrong))
