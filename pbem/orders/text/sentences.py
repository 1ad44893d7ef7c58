"""Splits a mail's lines into paragraphs of sentences, and letters."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from pbem.core.names import fold, tidy
from pbem.core.orders import Line
from pbem.orders.text.words import BLANK, Word, words_of

WRAPPED = 64
"""A line of this many characters may have been broken by a mail client."""

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_BULLET = re.compile(
    r"""(?: \#\d{1,2}[.:)]?\s | \[(?:\d{1,2}|[xX])\] | (?i:order|item|step)\s\d{1,2}\s?[-:–.)]
          | [-–—•·‣◦▪●○■#]+(?![-–—]*>) | [A-D]:\s | [*+o~]\s
          | [*_]*\(?(?:\d{1,3}|[a-hA-H]|[ivx]{1,4}|[IVX]{1,4}(?=[.)]\s+[A-Za-z]))\\?[.)](?!\d)(?=.*\w)
          | (?:One|Two|Three|Four|Five|Six)[.:)]\s(?=[A-Z])
          | \d{1,2}\.\d{1,2}\.?\s(?=[A-Z]) | \d{1,2}\s?[-:–/>](?=\s*[^\W\d]) | \s )*""",
    re.VERBOSE,
)
_ENDING = (
    r"(?P<ending>;|[!?]+[.!?]*|\.{2,}|…|(?<=[a-z]{3})\.(?=[A-Z][a-z])"
    r"|(?<!\b[A-Z][a-z]{2}(?=\. (?:II+|IV|V|\d\d?|I(?= to| hold| -?>)) ))"  # Leg. II
    r"""(?<!\b[Nn]o(?=\. \d\b))(?<!\bSt)(?<!\bMt)(?<!\bP\.S)(?<!\b\w\.[Pp])\.(?=[\s*_"”)]|$))"""
)
_QUOTATION = r"""["“][^"“”]{1,60}["”](?<![.!?].)|(?<=[a-z,:] )["“][^"“”]{1,300}?(?=[.!?]?["”])"""
"""A short one, or one that other words lead into, is part of their sentence."""
_LINK = r"https?://\S*[^\s.!?;]"
_LETTER = re.compile(
    r"""[*_]*(?:(?:please|p\.?p?\.?s\.?|and|also|then|oh)[:,]?\s){0,3}(?:
        (?:tell|(?:private\s)?(?:message|letter|note|write|say)\s(?:to|for)
            |(?:pass|forward|relay)\s(?:this\s|the\sfollowing\s)?(?:note\s|message\s)?(?:on\s)?to)\s(?!me\b|you\b|us\b)
            (?P<tell>[^:.!?]{1,120}?)(?:\sfrom\sme|\sthis)?
        | (?P<announce>announce(?:ment)?|proclaim|proclamation)
        | (?P<rumour>(?:spread\s(?:a\s|the\s)?)?rumou?r)
        | (?P<umpire>(?:(?:question\s)?(?:to|for)\s(?:the\s)?)?umpire)
    )[*_\s]*:[*_]*\s?""",
    re.VERBOSE | re.IGNORECASE,
)

LetterKind = Literal["tell", "announce", "rumour", "umpire"]


class TypedText(Struct, frozen=True, order=True):
    """Some text as it was typed, and where it starts."""

    line: int
    column: int
    text: str


class Sentence(Struct, frozen=True):
    """A sentence, or as much of one as is on one line."""

    text: str
    words: list[Word]
    ending: str
    """The mark that ends it, or nothing at the end of a line."""
    quoted: bool = False
    bulleted: bool = False
    long: bool = False
    """Its line is long enough to have been wrapped."""
    sources: tuple[TypedText, ...] = ()

    @property
    def open(self) -> bool:
        return self.ending in ("", "…") or self.ending.startswith("..")

    @property
    def ends_in_colon(self) -> bool:
        return not self.ending and self.words[-1].text == ":"

    @property
    def is_heading(self) -> bool:
        return self.ends_in_colon or (not self.ending and len(self.words) <= 3)

    def joined(self, other: "Sentence") -> "Sentence":
        first, *rest = other.words
        words = [*self.words, Word(first.text, first.typed), *rest]
        return Sentence(
            f"{self.text}{self.ending.strip('?')} {other.text}",
            words,
            other.ending,
            self.quoted,
            self.bulleted,
            other.long,
            self.sources + other.sources,
        )


class LetterDraft(Struct):
    """A letter, before its addressees are known."""

    kind: LetterKind
    head: str
    to: str
    lines: list[str]
    start: TypedText


def paragraphs(
    lines: Sequence[Line], blanks: Collection[str], names: str
) -> Iterator[list[Sentence] | LetterDraft]:
    """The sentences of each paragraph, and the letters. `names` is a pattern for names that hold a stop."""
    untouched = {_outline(blank) for blank in blanks}
    endings = re.compile(f"(?i:{names})|{_LINK}|{_QUOTATION}|{_ENDING}")
    sentences: list[Sentence] = []
    letter, quoted, numbered = None, False, _bare_numbers(lines)
    for number, line in enumerate(lines):
        text = _visible(line)
        skipped = not text or ("_" in text and _outline(text) in untouched)
        if skipped or line.quoted != quoted:
            yield from filter(None, (sentences, letter))
            sentences, letter, quoted = [], None, line.quoted
        if letter and _LETTER.match(text, _after_bullet(text, 0)):
            yield from filter(None, (sentences, letter))
            sentences, letter = [], None
        if letter:
            letter.lines.append(text)
        elif not skipped:
            text = text.replace(" ", ") ", 1) if number in numbered else text
            letter = _split(text, number, endings, sentences, quoted=quoted)
    yield from filter(None, (sentences, letter))


def typed_lines(lines: Sequence[Line], blanks: Collection[str]) -> Iterator[TypedText]:
    """Each line that is neither empty nor an untouched line of the form."""
    untouched = {_outline(blank) for blank in blanks}
    for number, line in enumerate(lines):
        text = _visible(line)
        if text and not ((line.quoted or "_" in text) and _outline(text) in untouched):
            yield TypedText(number, 0, text)


def letter_within(text: str) -> str:
    """The rest of a letter's line, from a later sentence that seems to start another letter."""
    starts = (found.end() for found in re.finditer(r"[.!?;] ", text))
    return next((text[start:] for start in starts if _LETTER.match(text, start)), "")


def _bare_numbers(lines: Sequence[Line]) -> set[int]:
    """The lines of a list that is numbered 1, 2, 3 with no mark after each number."""
    found: set[int] = set()
    for number, line in enumerate(lines):
        if re.match(rf"{len(found) + 1} [A-Z][a-z]", line.text):
            found.add(number)
    return found if len(found) > 1 else set()


def _visible(line: Line) -> str:
    return tidy(line.text.translate(_INVISIBLE))


def _after_bullet(text: str, at: int) -> int:
    bullet = _BULLET.match(text[at : at + 40])
    return at + (bullet.end() if bullet else 0)


def _split(
    text: str, number: int, endings: re.Pattern[str], sentences: list[Sentence], *, quoted: bool
) -> LetterDraft | None:
    """Add a line's sentences to the pieces, up to any letter."""
    at = 0
    while at < len(text):
        start = _after_bullet(text, at)
        if (head := _LETTER.match(text, start)) and head.lastgroup:
            kind: LetterKind = head.lastgroup  # type: ignore[assignment]
            return LetterDraft(
                kind,
                head[0].strip(),
                head["tell"] or "",
                [text[head.end() :]],
                TypedText(number, at, text[at:]),
            )
        stop = next((found for found in endings.finditer(text, start) if found["ending"]), None)
        end, ending = (stop.start(), stop[0]) if stop else (len(text), "")
        words = words_of(text[start:end])
        if any(not word.is_mark for word in words):
            shown = text[start:end].strip() + (ending if "?" in ending else "")
            sentences.append(
                Sentence(
                    shown,
                    words,
                    ending,
                    quoted=quoted,
                    bulleted=bool(text[at:start].strip()),
                    long=len(text) >= WRAPPED,
                    sources=(TypedText(number, at, text[at : end + len(ending)].strip()),),
                )
            )
        at = end + len(ending)
    return None


def _outline(text: str) -> str:
    """A form line, whatever a mail client has done to its spaces, bullets and blanks."""
    words = words_of(fold(text[_after_bullet(text, 0) :]))
    return (
        " ".join(word.text for word in words if not word.is_mark or word.text == BLANK)
        .replace(f"{BLANK} ", "")
        .removesuffix(BLANK)
        .strip()
    )
