"""What happens in `crusades`. The wording is in templates/crusades/events.jinja."""

from typing import Literal

from msgspec import Struct

from pbem.core.events import Event, Result
from pbem.core.orders import Given, answering
from pbem.rules.common.orders import OrderAnswer


class Obstacle(Struct, frozen=True):
    """Why an item of a list cannot be had. `power` owns the territory, or is paired with the item."""

    why: Literal[
        # A territory
        "sea",
        "owned",
        "yours",
        "not beaten",
        "not adjacent",
        "too dear",
        "points spent",
        # A fort
        "not yours",
        "city",
        "fortified",
        # A power
        "yourself",
        "out",
        "sits out",
        "paired",
    ]
    power: str = ""
    price: int = 0
    points: int = 0


class PassedOver(OrderAnswer, frozen=True, kw_only=True):
    item: str
    obstacle: Obstacle


WhyUnused = Literal[
    "not needed", "has land", "placement over", "challenges over", "challenged", "arranged", "sits out",
    "no battle", "defender", "battles over", "no such board", "no points", "out", "campaign over",
]  # fmt: skip


class Unused(OrderAnswer, frozen=True, kw_only=True):
    """A whole order that had no effect. `power` is the challenger, or the attacker."""

    why: WhyUnused
    power: str = ""


def unused(
    given: Given, why: WhyUnused, rule: str = "", result: Result = "failed", power: str = ""
) -> Unused:
    return Unused(why=why, power=power, rule=rule, **answering(given, result))


class Kept(OrderAnswer, frozen=True, kw_only=True):
    stage: str


class Hoped(OrderAnswer, frozen=True, kw_only=True):
    """A forecast: what an order will do unless another power, or a die, gets in the way."""

    what: Literal[
        "start",
        "start abroad",
        "challenge",
        "sit out",
        "board",
        "board if attacking",
        "take",
        "fortify",
        "reserve",
    ]
    item: str = ""
    price: int = 0
    second_choice: bool = False


class Foreseen(OrderAnswer, frozen=True, kw_only=True):
    """A forecast of what the rules will do where the orders are silent."""

    what: Literal["start", "challenge", "points", "leftovers", "lost"]
    points: int = 0
    land: tuple[str, ...] = ()
    forts: tuple[str, ...] = ()


class Placed(Event, frozen=True, kw_only=True):
    weight = 8
    power: str
    province: str
    city: bool
    chosen: bool
    far_from: str
    """The power's Homeland, if the territory is outside it."""


class Ranked(Event, frozen=True, kw_only=True):
    powers: tuple[str, ...]
    sizes: tuple[int, ...]


class SatOut(Event, frozen=True, kw_only=True):
    weight = 5
    power: str


class LeftOver(Event, frozen=True, kw_only=True):
    weight = 6
    power: str


class Challenged(Event, frozen=True, kw_only=True):
    weight = 5
    number: int
    challenger: str
    opponent: str
    chosen: bool
    attacker: str
    defender: str
    attacker_total: int
    defender_total: int
    terrain: str


class BoardChosen(Event, frozen=True, kw_only=True):
    number: int
    power: str
    inches: int


class PutOff(Event, frozen=True, kw_only=True):
    """A battle with no result is carried into the next turn."""

    weight = 7
    number: int
    attacker: str
    defender: str
    last_chance: bool


class Conceded(Event, frozen=True, kw_only=True):
    weight = 7
    number: int
    winner: str
    """Blank if both sides have left the campaign."""


class PointsWon(Event, frozen=True, kw_only=True):
    weight = 6
    power: str
    beaten: str
    points: int


class Taken(OrderAnswer, frozen=True, kw_only=True):
    """A territory was bought. If this or `Fortified` has no cause, leftover points paid for it."""

    province: str
    loser: str
    city: bool
    fort: bool
    price: int


class Fortified(OrderAnswer, frozen=True, kw_only=True):
    province: str


class Conquered(Event, frozen=True, kw_only=True):
    """All that one power bought in a turn."""

    weight = 8
    power: str
    free: tuple[str, ...]
    seized: tuple[str, ...]
    loser: str
    cities: tuple[str, ...]
    forts: tuple[str, ...]
    size: int


class PointsLost(Event, frozen=True, kw_only=True):
    section = "news"
    weight = 2
    points: int
    nothing_to_buy: bool


class KnockedOut(Event, frozen=True, kw_only=True):
    weight = 9
    power: str
    by: str


class Retired(Event, frozen=True, kw_only=True):
    weight = 9
    power: str
    provinces: tuple[str, ...]


class NearVictory(Event, frozen=True, kw_only=True):
    weight = 4
    powers: tuple[str, ...]
    size: int
    victory_size: int


class CampaignOver(Event, frozen=True, kw_only=True):
    weight = 10
    why: Literal["size", "alone", "turns", "umpire"]
    winners: tuple[str, ...]
    size: int
