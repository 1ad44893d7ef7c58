"""Splits a line into words, and reads numbers from them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from pbem.core.names import fold

BLANK = "___"
ARROW = "->"
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0980-\u0eff])"
"""With the vowel signs and accents that no letter absorbs."""
_WORD = re.compile(
    r"""(?P<arrow>[-=–—]{0,4}>+|[→⇒⇨➔➜➝➞➡⟶])
      | (?P<with>\bw/(?!\w\b))
      | (?P<blank>(?<!\w)_+(?!\w))
      | (?<![\w.+-])[a-z0-9][\w.+-]{0,63}@[\w-]+(?:\.[a-z0-9-]+)+ | \b(?:https?://|www\.)\S+  # an address
      | \b[a-z][a-z0-9-]{0,30}(?:\.[a-z0-9-]{1,30}){0,3}\.(?:org|com|net|uk)\b
      | (?<![\w)])[-−]\d+ | \d+\.\d+ | \d+(?:st|nd|rd|th)\b | \d+
      | LETTER+(?:['’](?!s\b)LETTER+)* | (?<=\w)['’]s\b
      | [^\s_*`\\]""".replace("LETTER", _LETTER),
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS_OF_DOUBT = "❌❎✖✗✘🚫⛔❓❔🤔"

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL = {word: n for n, word in enumerate(f"{_UNITS} sixteen seventeen eighteen nineteen".split())}
_TENS = {
    word: 10 * n
    for n, word in enumerate(
        ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2
    )
}
_TENS["fourty"] = 40
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS = {word: n for n, word in enumerate(_PLACES.split(), 1)}
_ROMAN = {
    tens + units: 10 * ten + unit
    for ten, tens in enumerate(["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"])
    for unit, units in enumerate(["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"])
    if ten or unit
}
NUMBER_WORDS = frozenset([*_SMALL, *_TENS, *_ORDINALS, *_ROMAN, "hundred", "thousand"])


class Word(Struct, frozen=True):
    text: str
    """As it is compared."""
    typed: str
    spaced: bool = True
    """A space came before it."""

    @property
    def is_mark(self) -> bool:
        return not (self.text[0].isalnum() or self.text[-1].isalnum())


def words_of(text: str) -> list[Word]:
    """Without the emphasis that HTML leaves behind, the rest of a filled blank, or pictures."""
    words, end = [], -1
    for found in _WORD.finditer(text):
        typed = found[0]
        if found.lastgroup:
            plain = {"arrow": ARROW, "blank": BLANK, "with": "with"}[found.lastgroup]
        else:
            plain = "" if _is_picture(typed) else fold(typed)
        if plain:
            words.append(Word(plain, typed, found.start() > end))
            end = found.end()
    return words


def _is_picture(typed: str) -> bool:
    return (
        len(typed) == 1 and unicodedata.category(typed) in ("So", "Sk", "Mn") and typed not in _SIGNS_OF_DOUBT
    )


def as_typed(words: Sequence[Word]) -> str:
    return "".join(f" {word.typed}" if word.spaced else word.typed for word in words).strip()


@lru_cache(maxsize=4096)
def numeral(word: str) -> str | None:
    """What tells `Legio II` from `Legio III`, or `Army A` from `Army B`, in one spelling."""
    if word[0].isdigit():
        return word.rstrip("stndrh").lstrip("0") or "0"
    if value := _ROMAN.get(word) or _SMALL.get(word) or _ORDINALS.get(word):
        return str(value)
    return word if len(word) == 1 or not word.strip("ivxl") else None


def numbers_at(words: Sequence[Word], at: int, *, thousands: bool) -> Iterator[tuple[int, int]]:
    """The number that starts here, if one does, and where it ends."""
    texts = [word.text for word in words[at : at + 10]] + ["", ""]
    if not (texts[0].isdecimal() and len(texts[0]) < 12):
        yield from ((value, at + length) for value, length in _spelt(texts))
        return
    figures, length = texts[0], 1
    while thousands and texts[length] == "," and re.fullmatch(r"\d{3}", texts[length + 1]):
        if words[at + length + 1].spaced:
            break
        figures, length = figures + texts[length + 1], length + 2
    if texts[length] == "hundred":
        figures, length = figures + "00", length + 1
    yield int(figures), at + length


def _spelt(texts: list[str]) -> Iterator[tuple[int, int]]:
    one = texts[0] in ("a", "another")
    value, length = (1, 1) if one else _under_a_hundred(texts)
    if length and texts[length] in ("hundred", "thousand"):
        value *= 100 if texts[length] == "hundred" else 1000
        start = length + 1 + (texts[length + 1] == "and")
        rest, more = _under_a_hundred([*texts[start:], "", ""])
        yield value + rest, start + more if more else length + 1
    elif length and not one:
        yield value, length


def _under_a_hundred(texts: list[str]) -> tuple[int, int]:
    if texts[0] in _TENS:
        at = 1 + (texts[1] == "-")
        unit = _SMALL.get(texts[at], 0)
        return (_TENS[texts[0]] + unit, at + 1) if 0 < unit < 10 else (_TENS[texts[0]], 1)
    return (_SMALL[texts[0]], 1) if texts[0] in _SMALL else (0, 0)
