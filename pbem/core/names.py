"""How names are compared, sorted, suggested, listed, counted and put into file names."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from msgspec import Struct

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ`´", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


class Named(Struct, frozen=True):
    """Something that an order may name."""

    name: str
    aliases: tuple[str, ...] = ()
    refusal: str = ""
    """Why this power cannot use it here, such as `Host is Carthage's army`. Blank if it can."""
    at: str = ""
    """Where it stands, if that is known: `Legio I stays in Umbria` is asked about if it is in Latium."""
    needs: str = ""
    """An order, in its standard wording, without which even a slot for `anyones` keeps to the refusal."""
    size: int = 0
    """Its strength, if it has one, so that `my biggest army` can be read."""


@lru_cache(maxsize=8192)
def tidy(text: str) -> str:
    """The text as it is shown and stored: composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The text as it is compared: without case, accents, curly marks or stray spaces."""
    return " ".join(folded_letters(text).split())


def folded_letters(text: str) -> str:
    """As `fold`, for a long text: its spaces are left, and it is not remembered."""
    lower = text.lower().replace("`", "'")
    return lower if lower.isascii() else _NOT_ASCII.sub(lambda run: _unaccented(run[0]), lower)


@lru_cache(maxsize=1024)
def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return "".join(c for c in letters if not unicodedata.combining(c)).casefold()


@lru_cache(maxsize=8192)
def by_name(name: str) -> tuple[str, str]:
    """The sort key for every rule that says `by name`."""
    return fold(name), name


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that was most likely meant, to suggest. Never a reason to act."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        typed, sorted(names, key=by_name), scorer=fuzz.ratio, processor=fold, score_cutoff=65
    )
    return found[0] if found else None


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence to end a message with, or nothing."""
    name = nearest(typed, names)
    return f" Did you mean {name}?" if name else ""


def slug(text: str) -> str:
    """A part of a file name that is safe on every system. Different names may share one."""
    return "-".join(re.findall(r"[^\W_]+", fold(text)))[:40].strip("-") or "unnamed"


def counted(number: int, one: str, many: str = "") -> str:
    """`1 mail`, `2 mails`, or with `many` given `2 armies`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def counted_mail(number: int, one: str = "mail", *, sealed: bool) -> str:
    """`2 answers`, or for an umpire who plays `some answers`: a number would tell of the others' letters."""
    if sealed and number:
        return f"some {one}" if one.endswith("mail") else f"some {one}s"
    return counted(number, one)


def listed(names: Iterable[str], last: str = "and") -> str:
    """`Rome, Carthage and Macedon`."""
    *most, final = [*names] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def moment_in_words(moment: datetime) -> str:
    """`Friday 2 April 2027, 18:00 BST`. Windows calls a zone `GMT Summer Time`, which serves as well."""
    zone = moment.tzname() or ""
    if zone.startswith(("+", "-")):
        zone = f"UTC{zone}"
    return f"{moment:%A} {moment.day} {moment:%B %Y, %H:%M} {zone}".strip()
