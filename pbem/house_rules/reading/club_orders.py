"""H9: an action's wordings, declared as an order form."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, ClassVar, cast

from msgspec import Struct, defstruct

from pbem.core.names import fold
from pbem.core.orders import Order
from pbem.core.slots import FreeText, Name, Number, Slot
from pbem.core.words import phrased
from pbem.house_rules.book.schema import ARMIES, POWERS, PROVINCES, Schema, key
from pbem.house_rules.language.formulas import quoted
from pbem.house_rules.mistakes import RuleMistake

_SLOT = re.compile(r"\{([^{}]*)\}")
_SMALL_WORDS = {"to": "<to>", "in": "<in>", "at": "<in>", "from": "<from>", "and": "<and>"}
_SMALL_WORDS |= dict.fromkeys(("a", "an", "the", "my", "our"), "[a|an|the|my|our]")
_TICKED = "[type yes] (yes|y|x|ok)"
_TAKEN = ("me", "turn", "settings")


class ClubOrder(Order, frozen=True):
    """The base of every action's form."""

    precedence = 10
    action: ClassVar[str]
    umpires_own = True


class OrderSlot(Struct, frozen=True):
    name: str
    """As a key."""
    sheet: str = ""
    """Blank for a number or a text."""
    is_text: bool = False
    anyones: bool = False
    """`{foe: Armies}` takes any army in sight, and `{army}` only the player's own."""
    shown_as: str = ""
    """What `help` calls it."""

    @property
    def field(self) -> str:
        return (
            f"{self.name}_" if hasattr(ClubOrder, self.name) or self.name in ("kind", "action") else self.name
        )

    @property
    def kind(self) -> str:
        """A rule set's own names serve for provinces and armies, so that a new army can be named at once."""
        usual = {PROVINCES: "province"} | ({} if self.anyones else {ARMIES: "army"})
        return usual.get(self.sheet, f"row of {self.sheet}")

    @property
    def slot(self) -> Slot:
        if self.sheet:
            return Name(self.kind, each=True)
        return FreeText() if self.is_text else Number(least=0)


def read_wordings(cell: str, schema: Schema) -> tuple[tuple[str, ...], tuple[OrderSlot, ...]]:
    """Each wording, as plain words and `{field}`, and the slots that they share."""
    wordings, shared = [], None
    for typed in filter(str.strip, re.split("[;\n]", cell)):
        parts = _SLOT.split(typed.strip().rstrip("."))
        slots = [_slot(inside, schema) for inside in parts[1::2]]
        words = " ".join(parts[::2])
        if re.search(r"[^\w\s'’,:-]|_", words) or not any(map(str.isalpha, words)):
            remedy = "Use plain words, and slots in braces: fortify {province}"
            raise RuleMistake(f"{quoted(typed.strip())} cannot be an order. {remedy}")
        if len({slot.name for slot in slots}) < len(slots):
            raise RuleMistake("two slots have one name. Name one of them, as in {target: province}.")
        if shared is not None and _sorts(slots) != _sorts(shared):
            raise RuleMistake(
                f"{quoted(typed.strip())} has other slots than the first wording. Give it the same."
            )
        shared = shared or slots
        parts[1::2] = [f" {{{slot.field}}} " for slot in slots]
        wordings.append(" ".join(re.sub("[,:]", " ", "".join(parts)).split()))
    if shared is None:
        raise RuleMistake("an action needs a wording. Type one, such as fortify {province}.")
    return tuple(wordings), tuple(shared)


def _sorts(slots: list[OrderSlot]) -> set[tuple[str, str, bool]]:
    return {(slot.name, slot.kind, slot.is_text) for slot in slots}


def _slot(inside: str, schema: Schema) -> OrderSlot:
    name, _, sort = (part.strip() for part in inside.rpartition(":"))
    typed, name = name or sort, key(name or sort)
    shown_as = phrased(typed.lower().replace("_", " "))
    if not name.isidentifier() or name in _TAKEN:
        raise RuleMistake(f"{{{inside}}} cannot be a slot. Give it a name, as in {{target: province}}.")
    if key(sort) in ("number", "text"):
        return OrderSlot(name, is_text=key(sort) == "text", shown_as=shown_as)
    sheet = schema.needed(sort)
    anyones = sheet.name == ARMIES and key(sort) not in sheet.nouns
    return OrderSlot(name, sheet.name, anyones=anyones, shown_as=shown_as)


@lru_cache(maxsize=512)
def club_form(
    action: str, wordings: tuple[str, ...], slots: tuple[OrderSlot, ...], help: str
) -> type[ClubOrder]:
    annotated: Any = Annotated
    fields = [(s.field, annotated[str if s.sheet or s.is_text else int, s.slot]) for s in slots]
    phrasings = [_phrasing(wording, slots) for wording in wordings]
    shown = {slot.field: slot.shown_as.upper() for slot in slots}
    namespace = {
        "__doc__": help,
        "action": action,
        "standard": wordings[0],
        "phrasings": (*phrasings, *[f"{phrasings[0]} {_TICKED}"] * (not slots)),
        "examples": tuple(_SLOT.sub(lambda slot: shown[slot[1]], each) for each in wordings),
        "about": tuple(slot.field for slot in slots if slot.sheet)
        or tuple(slot.field for slot in slots if slot.is_text),
    }
    return cast(
        type[ClubOrder], defstruct(f"Action {action}", fields, bases=(ClubOrder,), namespace=namespace)
    )


def _phrasing(wording: str, slots: tuple[OrderSlot, ...]) -> str:
    """The wording as people say it: `we are fortifying`, `Legio drills`, with or without `the`."""
    first, *rest = (word if word.startswith("{") else fold(word) for word in wording.split())
    verb = f"{first}*" if first.isalpha() and first not in _SMALL_WORDS else first
    rest = [_word(word, before, slots) for before, word in pairwise((first, *rest))]
    phrasing = " ".join((verb, *rest))
    if verb != first and rest[:1] == ["{army}"]:
        return f"{phrasing}|{' '.join((rest[0], verb, *rest[1:]))}"
    return phrasing


def _word(word: str, before: str, slots: tuple[OrderSlot, ...]) -> str:
    """`buy a sword` for `buy {item}`, and `sell a shard` for `sell {number} shards`."""
    by_field = {f"{{{slot.field}}}": slot for slot in slots}
    slot, earlier = by_field.get(word), by_field.get(before)
    if slot and slot.sheet not in ("", POWERS, PROVINCES, ARMIES):
        return f"[a|an|some] {word}"
    if slot and not (slot.sheet or slot.is_text):
        return f"({word}|(a|an) {{{slot.field}=1}})"
    if earlier and not (earlier.sheet or earlier.is_text) and re.fullmatch(r"[a-z]{3,}s", word):
        return f"({word}|{word[:-1]})"
    return _SMALL_WORDS.get(word, word)


def blank_line(form: type[ClubOrder]) -> str:
    """Its line on the order form. Every line needs a blank, or it would be obeyed whenever it came back."""
    line = _SLOT.sub("___", form.standard)
    return line if "___" in line else f"{line} (type yes): ___"
