"""Finds the lines of a quote that are not in the text that it quotes.

Only letters and digits are compared, so wrapping, marks and a change from HTML to text make no difference.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct

from pbem.core.names import folded_letters
from pbem.core.orders import Line

_ADDED_BY_A_PROGRAM = re.compile(r"(?:mailto|https?|cid):\S*+|\[image:|(?<!\S)(?=\S{0,99}%[0-9A-F]{2})\S++")
_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_LIKELIEST = 4


class Comparison(Struct, frozen=True):
    changed: list[str]
    """The lines that differ, with a blank one wherever others lay between."""
    found: int
    """How many of the quote's letters are in the original."""
    share: float
    """The same, as a fraction of them all."""


class Original:
    def __init__(self, text: str) -> None:
        words = _words(text)
        self.pairs = set(pairwise(words))
        self.letters = "".join(words)
        self.gaps = {0, *accumulate(map(len, words))}


def originals_of(texts: Iterable[str]) -> list[Original]:
    """Each text, and what programs that mistake its character set make of it."""
    originals = (
        Original(each)
        for text in texts
        for each in {
            text,
            text.encode("ascii", "replace").decode(),
            text.encode().decode("cp1252", "replace"),
        }
    )
    distinct = {original.letters: original for original in originals}
    return [distinct[letters] for letters in sorted(distinct)]


def with_blanks_rejoined(lines: Sequence[Line], blanks: Collection[str]) -> Iterator[Line]:
    """Rejoins each unfilled line of the order form that quoting has wrapped onto two."""
    at = 0
    while at < len(lines):
        pair = lines[at : at + 2]
        whole = " ".join(line.text for line in pair)
        wrapped = whole in blanks and all(line.quoted for line in pair)
        yield Line(whole, quoted=True) if wrapped else lines[at]
        at += 2 if wrapped else 1


def is_unedited(lines: Sequence[str], texts: Sequence[str]) -> bool:
    """Whether the lines are one stretch of one of the texts, word for word. Far quicker than `compare`."""
    for words_of in (str.split, _words):  # Most programs change nothing but the wrapping.
        quote = " ".join(words_of("\n".join(lines)))
        if any(f" {quote} " in f" {' '.join(words_of(text))} " for text in texts):
            return True
    return False


def compare(lines: Sequence[str], originals: Sequence[Original]) -> Comparison:
    """Compares lines with the original that fits them best. With none, every line that has a word differs."""
    cut = [(at, _words(piece)) for at, line in enumerate(lines) for piece in _SENTENCE_END.split(line)]
    places = [at for at, words in cut if words]
    pieces = ["".join(words) for _, words in cut if words]
    pairs = set(pairwise(word for _, words in cut for word in words))
    likely = sorted(originals, key=lambda each: (-len(pairs & each.pairs), len(each.letters)))
    tries: list[list[int]] = []
    for original in likely[:_LIKELIEST]:
        if all(tries):
            tries.append(_missing(pieces, original))
    missing = min(tries, key=lambda each: sum(len(pieces[at]) for at in each), default=range(len(pieces)))
    whole = sum(map(len, pieces))
    found = whole - sum(len(pieces[at]) for at in missing)
    changed: list[str] = []
    for before, at in pairwise([-1, *sorted({places[at] for at in missing})]):
        changed += [lines[at]] if at == before + 1 else ["", lines[at]]
    return Comparison(changed, found, found / max(whole, 1))


def _words(text: str) -> list[str]:
    return _WORD.findall(folded_letters(_ADDED_BY_A_PROGRAM.sub(" ", text)))


def _missing(pieces: Sequence[str], original: Original) -> list[int]:
    """The indexes of the pieces that are not in the original.

    Each part of the original matches only one piece, so a line that is typed a second time is missing.
    Pieces that are in their original order are matched first.
    """
    letters, gaps = original.letters, original.gaps
    claimed = bytearray(len(letters))
    absent: set[str] = set()

    def fits(text: str, at: int) -> bool:
        end = at + len(text)
        return letters.startswith(text, at) and at in gaps and end in gaps and 1 not in claimed[at:end]

    def place_of(text: str, start: int) -> int | None:
        for begin in () if text in absent else (start, 0):
            at = letters.find(text, begin)
            while at >= 0 and not fits(text, at):
                at = letters.find(text, at + 1)
            if at >= 0:
                return at
        absent.add(text)
        return None

    def claim(text: str, at: int) -> int:
        claimed[at : at + len(text)] = b"\1" * len(text)
        return at + len(text)

    reached, apart = 0, []
    for number, piece in enumerate(pieces):
        at = reached if fits(piece, reached) else place_of("".join(pieces[number : number + 2]), reached)
        if at is not None and fits(piece, at):
            reached = claim(piece, at)
        else:
            apart.append(number)
    missing = []
    for number in sorted(apart, key=lambda number: -len(pieces[number])):
        if (at := place_of(pieces[number], 0)) is None:
            missing.append(number)
        else:
            claim(pieces[number], at)
    return missing
