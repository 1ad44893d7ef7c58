"""What the umpire hands over to be printed. Each paper holds only what its reader may know."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from pbem.core.chart import Chart
from pbem.core.dice import Roll
from pbem.core.events import Event
from pbem.core.orders import Letter, Query
from pbem.core.ruleset import Standing
from pbem.core.show_sheet import ShownTable


class Heading(Struct, frozen=True, kw_only=True):
    """Who a paper is for, and where the campaign stands."""

    campaign: str
    power: str | None
    """None for the umpire."""
    colour: str = ""
    turn: int
    """The turn now open."""
    turn_name: str
    stage: str
    deadline: datetime | None
    """In the campaign's time zone."""
    tag: str
    """`[Mare Nostrum: Rome, turn 3]`, which starts the subject."""
    reply_to: str
    """The umpire's address, or blank."""
    form: Sequence[str] | None
    """The lines between `ORDERS FOR ...` and `END OF ORDERS`. None if the reader can give no orders."""
    by_mail: bool = True
    """False for somebody who plays alone, at the desk."""


class Edit(Struct, frozen=True):
    """A change that the umpire made to the workbook between runs."""

    kind: Literal["changed", "added", "removed"]
    sheet: str
    noun: str
    name: str
    column: str = ""
    old: str = ""
    new: str = ""


class Proclamation(Struct, frozen=True):
    """An announcement, or with no author a rumour."""

    author: str | None
    text: str


class ArrivedLetter(Struct, frozen=True):
    """A private letter that the setting Letter delay has kept for this report."""

    author: str
    text: str
    written: str
    """The name of the turn in which it was sent."""


class DiceAccount(Struct, frozen=True, kw_only=True):
    turn: int | None = None
    """The turn of `rolls`, once it is over. Until then no roll or seed is given."""
    seed: str | None = None
    commitment: str | None = None
    rolls: Sequence[Roll] = ()
    next_turn: int | None = None
    next_commitment: str | None = None
    earlier: Sequence["DiceAccount"] = ()
    """Rolls of the same turn from an earlier seed, made before a pause and before a correction."""


class Correction(Struct, frozen=True):
    reason: str
    same_dice: bool
    """The orders were unchanged, so the turn kept its seed."""


class Topic(Struct, frozen=True):
    """A part of the gazette."""

    title: str
    paragraphs: dict[str, list[str]]
    """Sentences, by the place or power that they tell of. Those under a blank stand alone."""


class Chapter(Struct, frozen=True, kw_only=True):
    """The public history of one run."""

    turn: int
    turn_name: str
    gazette: Sequence[str]
    proclamations: Sequence[Proclamation]
    standings: Sequence[Standing]
    chart: Chart
    topics: Sequence[Topic] = ()
    """The gazette again, sorted."""


class Report(Struct, frozen=True, kw_only=True):
    kind: Literal["turn", "interim", "battle", "final", "position", "welcome"]
    """`battle` is a battle sheet, and `position` is what `pbem report` writes."""
    heading: Heading
    played: int | None = None
    """The turn that was run."""
    played_name: str = ""
    events: Sequence[Event] = ()
    orders: Sequence[str] = ()
    """In the standard wording. An event's `cause.number` counts along this list."""
    by_computer: bool = False
    missed: int = 0
    """Turns missed in a row, this one included."""
    not_understood: Sequence[Query] = ()
    held: Sequence[Query] = ()
    """The subject of each mail of the reader's that was not counted, and why."""
    notices: Sequence[str] = ()
    letters: Sequence[ArrivedLetter] = ()
    edits: Sequence[Edit] = ()
    proclamations: Sequence[Proclamation] = ()
    position: object = None
    tables: Sequence[ShownTable] = ()
    """Those of the Show sheet that have a row for the reader."""
    standings: Sequence[Standing] = ()
    dice: DiceAccount = DiceAccount()
    settings: dict[str, object] = {}
    has_house_rules: bool = False
    """By field name, less the umpire's private ones."""
    story: Sequence[Chapter] = ()
    """For a welcome."""
    correction: Correction | None = None


class Receipt(Struct, frozen=True, kw_only=True):
    heading: Heading
    orders: Sequence[str]
    forecast: Sequence[Event]
    """Those with a cause belong under that order. The rest tell of gold and of armies without orders."""
    not_understood: Sequence[Query] = ()
    readings: Sequence[str] = ()
    """How loose names were read: `"Etrurria" was read as Etruria`."""
    letters: Sequence[Letter] = ()
    letters_take_time: bool = False
    waiting: bool = False
    """The player has ordered `wait`."""
    awaited: bool = False
    """The power's orders for this stage have not come, though a battle's result may have."""
    disputed: Sequence[str] = ()
    """Its battles whose results wait for the umpire's ruling."""
    late: bool = False
    help: bool = False
    """The player asked for help: add how to order."""
    passed_over: Sequence[str] = ()
    """The lines of this mail that were neither an order, a letter nor asked about."""
    changed_nothing: bool = False


class Summary(Struct, frozen=True, kw_only=True):
    """The umpire's account of a run."""

    heading: Heading
    played: int
    played_name: str
    events: Sequence[Event]
    orders: dict[str, Sequence[str]]
    not_understood: dict[str, Sequence[Query]]
    missing: Sequence[str]
    by_computer: Sequence[str]
    waiting_for: Sequence[str]
    held: Sequence[str]
    warnings: Sequence[str]
    proclamations: Sequence[Proclamation]
    standings: Sequence[Standing]
    kept_back: bool = False
    """The reports are waiting for `pbem send`."""


class Note(Struct, frozen=True, kw_only=True):
    """A short mail. `text` and `author` mean, by kind:

    letter      a private letter, and the power that wrote it
    question    a letter to the umpire, and the power that wrote it
    result      a battle result in the standard wording, and the power that sent it
    held        why the reader's mail was not counted
    reminder    what is still wanted
    withdrawn   why the last report is withdrawn; `commitment` is the second seed's
    rulings     nothing: the orders are with the umpire
    trouble     what stops `auto`, for the umpire
    """

    kind: Literal["letter", "question", "result", "held", "reminder", "withdrawn", "rulings", "trouble"]
    heading: Heading
    text: str
    author: str = ""
    commitment: str = ""
    excerpt: str | None = None
    """What a held mail says, if the reader is asked whether it is theirs."""


class RenderedMail(Struct, frozen=True, kw_only=True):
    subject: str
    text: str
    html: str
    """Shows the map as `cid:map@pbem`, and each of `pictures` likewise by its name."""
    map: bytes | None = None
    pictures: dict[str, bytes] = {}
    json: bytes | None = None
