"""Labels each line of a mail with how many times it is quoted, and whose words it is."""

import re
from itertools import groupby, pairwise

from msgspec import Struct

from pbem.mail import limits
from pbem.mail.quotes.headers import (
    QuoteHeader,
    find_quote_headers,
    is_rule,
    says_wrote,
    split_at_quote_header,
)

_INVISIBLE = re.compile(
    "[\ud800-\udfff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffc\x00-\x08]"
)
_MARKS = re.compile(r"[\s>]*+")
_BARS = re.compile(r"^\|[|> ]*+")
_DEEPEST = 50


class MailLine(Struct):
    text: str
    """Without its quote marks."""
    marks: int
    depth: int = 0
    """How many times it is quoted, with marks or without. The writer's own lines have 0."""
    author: str = ""
    """Whose words it quotes, if the quote says."""
    quote_header: QuoteHeader | None = None
    """It is a line that the mail program wrote to open a quote."""


class _QuoteLevel(Struct):
    """The text at one number of quote marks."""

    depth: int
    author: str = ""
    introduced: bool = True
    """Apple Mail puts a quote's introduction inside it, where that must not open a second."""


def label_quotes(text: str, *, may_be_a_copy: bool = False) -> list[MailLine]:
    """Every line of a text, with its depth and author. Raises Unreadable if the text is too long.

    A text file may be a copy of a whole mail, and then the headers at its top open no quote.
    """
    limits.check_size(len(text), limits.TEXT_BYTES, "has", " of text")
    raw = _INVISIBLE.sub("", text).splitlines()
    limits.check_count(len(raw), limits.TEXT_LINES, "lines of text")
    lines = [line for each in raw for line in _unmarked(each)]
    _mend_wrapped_addresses(lines)
    _mark_quote_headers(lines)
    if _is_marked_with_bars(lines):
        lines = [line for each in raw for line in _unmarked(_BARS.sub(_as_marks, each))]
        _mark_quote_headers(lines)
    _count_depths(lines, _QuoteLevel(0, introduced=not may_be_a_copy))
    return lines


def _unmarked(raw: str) -> list[MailLine]:
    prefix = _MARKS.match(raw)
    start = prefix.end() if prefix else 0
    marks, text = min(raw.count(">", 0, start), _DEEPEST), raw[start:].rstrip()
    if marks >= 3 and text.endswith(">>>"):  # GroupWise: `>>> Name <address> date >>>`
        marks -= 3
    return [MailLine(piece, marks) for piece in split_at_quote_header(text)]


def _is_marked_with_bars(lines: list[MailLine]) -> bool:
    """Some programs mark a quote with `|`, and others draw the tables of an unmarked quote with it."""
    written = [line for line in lines if line.text and not line.marks]
    first = next(
        (line.text for above, line in pairwise(written) if above.quote_header and not line.quote_header), ""
    )
    form_is_bare = any(line.text.startswith("END OF ORDERS") for line in written)
    return first.startswith("|") and not first[1:].endswith("|") and not form_is_bare


def _as_marks(bars: re.Match[str]) -> str:
    return bars[0].replace("|", ">")


def _mend_wrapped_addresses(lines: list[MailLine]) -> None:
    """Gmail may wrap an introduction just before the `>` that closes its address."""
    for above, line in pairwise(lines):
        if line.marks != above.marks + 1 or not line.text.endswith(":") or "@" not in above.text:
            continue
        unclosed = above.text.rfind("<") > above.text.rfind(">") and len(line.text) < 40
        if unclosed or (" " not in line.text and says_wrote(line.text)):
            line.marks, line.text = above.marks, f"> {line.text}"


def _mark_quote_headers(lines: list[MailLine]) -> None:
    for _, same_marks in groupby(lines, lambda line: line.marks):
        run = list(same_marks)
        for quote_header in find_quote_headers([line.text for line in run]):
            for line in run[quote_header.start : quote_header.end]:
                line.quote_header = quote_header


def _count_depths(lines: list[MailLine], top: _QuoteLevel) -> None:
    levels = [top]
    waiting: _QuoteLevel | None = None
    """The marked quote that a quote header has announced."""
    previous = None
    for at, line in enumerate(lines):
        if line.text:
            del levels[line.marks + 1 :]
        while len(levels) <= line.marks:
            levels.append(waiting or _QuoteLevel(levels[-1].depth + 1, introduced=False))
            waiting = None
        level = levels[line.marks]
        quote_header = line.quote_header
        if quote_header and quote_header is not previous:
            waiting = _open_quote(lines, at, quote_header, level)
        elif not (level.introduced or quote_header) and line.text and not is_rule(line.text):
            level.introduced = True
        line.depth, line.author, previous = level.depth, level.author, line.quote_header


def _open_quote(
    lines: list[MailLine], at: int, quote_header: QuoteHeader, level: _QuoteLevel
) -> _QuoteLevel | None:
    """Deepens this level if the quote has no marks. Returns the marked quote that follows, if one does."""
    end = at + quote_header.end - quote_header.start
    if not level.introduced:
        level.author, level.introduced = quote_header.author, True
        return None
    marked = _marks_follow(lines, end, lines[at].marks, at_once=quote_header.block or not quote_header.sure)
    quote = _QuoteLevel(level.depth + 1, quote_header.author)
    if quote_header.block or (quote_header.sure and not marked):
        level.depth, level.author = quote.depth, quote.author
    elif not marked:
        for line in lines[at:end]:
            line.quote_header = None
    return quote if marked else None


def _marks_follow(lines: list[MailLine], start: int, marks: int, *, at_once: bool) -> bool:
    """Is the next quote a marked one? A player may have typed between an introduction and its quote."""
    typed = False
    for at in range(start, len(lines)):
        line = lines[at]
        if not line.text:
            continue
        if line.marks != marks:
            return line.marks > marks and not (typed and line.quote_header)
        if at_once or line.quote_header:
            return False
        typed = True
    return False
