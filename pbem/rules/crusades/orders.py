"""The orders of `crusades`. A battle's result is an order of `pbem.rules.dba`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pbem.core.orders import Order
from pbem.core.slots import Name, Number, Several
from pbem.rules import dba

Territories = Annotated[tuple[str, ...], Several(Name("territory"))]

_VOCABULARY = {
    "list": "list|choice|choices|preference|preferences",
    "is": "[is|are|will be]",
    "ordered": "[in (that|this) order|in order [of preference]|best first|first]",
    "turn": "[[for] this (turn|round|time|one)]",
    "points": "[my|our|the] [a|1|2|3|4|5|6|one|two|three|four|five|six] [conquest] (point|points|pt|pts)",
    "city": "[[the] (city|cities) of]",
    "fort": "[a] (fort|castle|fortress|fortification)|forts|castles|fortresses|fortifications",
    "inches": 'inch|inches|in|"',
    "choose": "[use|choose|pick|prefer|take|play on|fight on] [a|the]",
    "table": "board|table|battlefield",
}


class CrusadesOrder(Order, frozen=True):
    vocabulary: ClassVar[Mapping[str, str]] = _VOCABULARY


class ListOrder(CrusadesOrder, frozen=True):
    """A line of a list, best first. Several such lines in one mail make one list."""

    names: tuple[str, ...]

    adds_up = True


class StartAt(ListOrder, frozen=True):
    """Name the territories in which you would like to start, best first."""

    names: Territories

    standard = "start at {names}"
    phrasings = (
        "(start*|begin*|beginning|set* up|deploy*|settle*) [at|in|on|from|with] <city> {names} <ordered>",
        "(place|put|start) <me> (at|in|on) {names} <ordered>",
        "[my|our] (start|starting|placement) [<list>|territory|position|place|city] <is> {names} <ordered>",
        "(choose*|pick*) {names} (as|for) [my|our] (start|capital|base|starting (territory|place|city))",
        "[my|our] (capital|base|home [city]) <is> [at|in] {names}",
    )
    examples = ("start at Acre, Tripoli, Jaffa",)


class Challenge(ListOrder, frozen=True):
    """Name the powers that you would like to fight, best first."""

    names: Annotated[tuple[str, ...], Several(Name("power"))]

    standard = "challenge {names}"
    phrasings = (
        "(challenge*|fight*|attack*|take* on|play*|call* out|face*) [against] {names}"
        " [to [a] (battle|fight|game)]"
        " <ordered> <turn>",
        "a (game|battle|fight) (against|with) {names} <ordered> <turn>",
        "go* to war (with|against) {names} <ordered> <turn>",
        "([declare*|make*] war|march*) (on|against) {names} <ordered> <turn>",
        "(throw* down the gauntlet|(issue*|send*) a challenge) to {names} <ordered>",
        "(choose*|pick*) {names} (as|for) [my|our] (opponent|enemy|challenge)",
        "[my|our] (challenge|challenges|opponent|opponents) [<list>] <ordered> (<is>|goes to) {names}"
        " <ordered>",
        "put <me> down (against|to (fight|play)) {names} <turn>",
    )
    examples = ("challenge Fatimids, Syrians",)
    topic = "challenges"


class SitOut(CrusadesOrder, frozen=True):
    """Fight no battle this turn. Nobody can challenge you, and you get no points."""

    standard = "sit out"
    phrasings = (
        "((sit*|sitting) out|sitout) <turn>",
        "(sit*|sitting) (it|this [one|turn|round]) out",
        "(count|leave|sit) <me> out <turn>",
        "skip* this (turn|round)",
        "(take* a bye|no (battle|game) for <me>) <turn>",
    )
    examples = ("sit out",)
    topic = "challenges"
    adds_up = True


class Board(CrusadesOrder, frozen=True):
    """Choose a board of 24 or 30 inches, if you turn out to be the attacker."""

    inches: Annotated[int, Number()]

    standard = "board {inches}"
    phrasings = (
        "[set] [the] board [size|width] (<is>|to) {inches} [<inches>]",
        "[the] <table> [size|width] <is> {inches} <inches>",
        "<choose> {inches} [<inches>] <table>",
        "<choose> (24 x 24 {inches=24}|30 x 30 {inches=30}) [<inches>] <table>",
        "<choose> (big|bigger|large|larger) <table> {inches=30}",
        "<choose> (small|smaller) <table> {inches=24}",
    )
    examples = ("board 30",)


class Take(ListOrder, frozen=True):
    """Spend conquest points on territories next to your own, best first."""

    names: Territories

    standard = "take {names}"
    phrasings = (
        "(take* [over|control of]|conquer*|capture*|seize*|annex*|occupy*|claim*|buy*|grab*|invade*"
        "|attack*) <city> {names}"
        " [from {:power}] [(for|with) <points>] <ordered>",
        "(expand*|advance*|push*) (to|into) {names} <ordered>",
        "(spend*|use*) (<points>|it|them) (on|to take|to buy) {names} <ordered>",
        "[my|our] (conquests|conquest <list>) <is> {names} <ordered>",
    )
    examples = ("take Ascalon, Jerusalem",)
    topic = "conquests"


class Fortify(ListOrder, frozen=True):
    """Spend a conquest point on a fort in a territory of yours that has no city."""

    names: Territories

    standard = "fortify {names}"
    phrasings = (
        "fortify* {names} [(for|with) <points>] <ordered>",
        "[build*|put*|place*|raise*|buy*|add*|construct*|erect*] <fort> [put up|built] [in|at|on] {names}"
        " <ordered>",
        "(spend*|use*) (<points>|it|them) (to fortify|on <fort> (in|at)) {names} <ordered>",
    )
    examples = ("fortify Jaffa",)
    topic = "conquests"


FORMS: tuple[type[Order], ...] = (StartAt, Challenge, SitOut, Board, *dba.RESULT_ORDERS, Take, Fortify)
