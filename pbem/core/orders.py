"""An order is declared once, as a record with its wording. `pbem.orders` reads lines into these."""

import re
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, ClassVar, Literal

from msgspec import Struct, structs

from pbem.core.events import Cause, Result
from pbem.core.slots import slots_of
from pbem.core.words import USUAL, active_words, phrased, using

_FIELD = re.compile(r"\{(\w+),?\}")
_OPTIONAL = re.compile(r"\[([^\]]*)\]")


class Order(Struct, frozen=True, tag_field="kind", tag=True):
    """The first line of a subclass's docstring tells players what it does. See docs/order-forms.md."""

    standard: ClassVar[str]
    """The wording of the rule page: `move {army} to {to} [via {via}]`."""
    phrasings: ClassVar[tuple[str, ...]] = ()
    """Everyday ways to say it."""
    vocabulary: ClassVar[Mapping[str, str]] = {}
    """The phrasing that each `<term>` stands for."""
    examples: ClassVar[tuple[str, ...]] = ()
    """In the standard wording, for help and the manual."""
    topic: ClassVar[str] = ""
    """Forms that replace each other, as `move` and `hold` do, share one. Blank is a topic of its own."""
    about: ClassVar[tuple[str, ...]] = ()
    """The fields that, with the topic, make its subject."""
    umpires_own: ClassVar[bool] = False
    """The umpire worded it, so the Words sheet does not change how it is shown."""
    adds_up: ClassVar[bool] = False
    """Two on one subject in one mail both stand. Otherwise the last does."""
    is_report: ClassVar[bool] = False
    """It tells what has happened, as a battle's result does, so `I will` or `I hope to` cannot open it."""
    precedence: ClassVar[int] = 0
    """Where two forms read the same words equally well, the higher is meant."""

    @classmethod
    def phrase(cls, text: str, /, **values: str) -> str:
        """Its wording, an example or its meaning, as players are shown it."""
        if not (cls.umpires_own and active_words()):
            return phrased(text, **values)
        with using(USUAL):
            return phrased(text, **values)

    def wording(self) -> str:
        """The order in the standard wording of its rule page, with the club's words."""
        slots = slots_of(type(self))
        defaults = dict(zip(self.__struct_fields__[::-1], self.__struct_defaults__[::-1], strict=False))
        values = structs.asdict(self)

        def if_given(part: re.Match[str]) -> str:
            given = any(values[field] != defaults.get(field) for field in _FIELD.findall(part[1]))
            return part[1] if given else ""

        shape = " ".join(_OPTIONAL.sub(if_given, self.standard).split())
        written = {field: slots[field].write(values[field]) for field in _FIELD.findall(shape)}
        return self.phrase(shape, **written)

    def stored_wording(self) -> str:
        """As `wording`, but in pbem's own words whatever the club's are, so that it can be compared."""
        with using(USUAL):
            return self.wording()

    def subject(self) -> Hashable:
        """A later mail's orders replace all earlier ones with the same subject."""
        return (self.topic or type(self).__name__, *(getattr(self, field) for field in self.about))

    def subjects(self) -> tuple[Hashable, ...]:
        """All its subjects, for an order that has more than one."""
        return (self.subject(),)

    def checked(self) -> "Order":
        """The order as it is kept. If it cannot be meant, raises ValueError with words for the player."""
        return self

    def following(self, earlier: "Order") -> "Order":
        """A report, in the light of one on its subject earlier in the mail. May raise as `checked` does."""
        return self


def values_in(value: object) -> Iterator[str | int]:
    """The names and numbers in an order."""
    if isinstance(value, str | int):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in structs.astuple(value) if isinstance(value, Struct) else value:
            yield from values_in(part)


class Pass(Order, frozen=True):
    """Give no orders this turn."""

    standard = "pass"
    phrasings = (
        "pass*",
        "[have|has] no (orders|moves|actions|action) [(from|for) (<me>|{:self})]",
        "[(keep* (my|our) powder dry|sit* back|lie* low) [<this_turn>] and] [{:self}] do* nothing [at all"
        "|whatever|whatsoever]",
        "[you can] (carry on|go ahead|run (it|the turn)) without (<me>|[any] orders from <me>)",
        "(won't|shan't|will not|shall not|am not|are not|not) [be] doing anything",
        "let* this (turn|season|one) (go by|pass|go) [without doing anything [at all]]",
        "[{:self}] keep* (my|our|her|its) powder dry",
        "skip* (this (turn|one|season)|<me>)",
        "(count|leave) <me> out",
        "give* this (one|turn|season) a miss",
        "leave* (everything|things) as (it is|they are)",
        "[just] sit* tight <this_turn>",
        "(sit*|sitting) (this [one|turn|season]|it) out",
        "nothing (to do|doing|to order|to (report|add) <this_turn>|(from|for) (<me>|{:self})|<this_turn>)",
        "[my|our] orders [are] (nothing|none)",
    )
    examples = ("pass",)
    precedence = -1


class WrittenOrder(Order, frozen=True):
    """A mail's own text, whole, for the umpire to rule on."""

    adds_up = True

    text: str

    def wording(self) -> str:
        return self.text


class Given(Struct, frozen=True):
    """An order in force, and its place in its power's list."""

    power: str
    number: int
    order: Order

    @property
    def cause(self) -> Cause:
        return Cause(self.power, self.number)


def answering(given: Given, result: Result = "done") -> dict[str, Any]:
    """The fields of an event that tells one power alone what became of its order."""
    return {"cause": given.cause, "seen_by": (given.power,), "result": result}


class Line(Struct, frozen=True):
    """A line of a mail that may hold orders. Blank lines are kept: they end a letter."""

    text: str
    quoted: bool = False
    """It is inside this turn's form, quoted once. On one subject an own line beats it."""


class Query(Struct, frozen=True):
    """A line that looks like an order and was not understood."""

    line: str
    message: str
    """Why, in a sentence to the player, with the nearest valid order if there is one."""
    number: int = 0
    """What the player's answer names it by. With 0, no answer settles it."""
    suggestion: tuple[str, ...] = ()
    """The best reading, as orders in the standard wording."""

    @property
    def accept(self) -> str:
        """The reply that puts the suggestion in force. Blank if there is none."""
        return f"yes {self.number}" if self.number and self.suggestion else ""

    @property
    def drop(self) -> str:
        """The reply that closes the question, as if its line had not been written."""
        return f"no {self.number}" if self.number else ""


class Letter(Struct, frozen=True):
    kind: Literal["tell", "announce", "rumour", "umpire"]
    text: str
    to: tuple[str, ...] = ()
