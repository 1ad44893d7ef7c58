"""Finds the header that a mail program puts above a quote: `From:`, `Sent:` and so on, or `On ... wrote:`.

They are known by their shape, so in any language. The few words here only settle doubtful cases.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pbem.core.names import fold
from pbem.mail.addresses import sender_in

_FROM = re.compile(
    fold(
        "from|von|de|dela|da|van|från|fra|od|nadawca|feladó|lähettäjä|saatja|nuo|kimden|gönderen|expéditeur"
        "|absender|mittente|remitente|remetente|afzender|dari|từ|от|откого|від|από|מאת|من|จาก"
        "|发件人|寄件者|寄件人|差出人|送信者|보낸사람"
    )
)
_MESSAGE = fold(
    "messag|mensa[jg]|nachricht|bericht|meddel|melding|besked|viesti|wiadomo|zpráva|üzenet"
    "|сообщение|повідомлення|邮件|郵件|消息|メッセージ"
)
_EARLIER = fold(
    "or[iy]gin|forward|repl[iy]|transf|reenvi|encaminh|inoltr|urspr|weitergel|antwort|oorspr|doorgest"
    "|opp?rin|opphav|vid[ae]re|alkuper|przekaz|původ|eredeti|исходн|перенаправ|пересл|початков|原始|转发|轉寄|元の"
)
_FORWARDED = fold("forward|transf|reenvi|encaminh|inoltr|weitergel|doorgest|vid[ae]re|przekaz|пересл|转发")
_WRITES = (
    *("wrote", "writes", "schrieb", "geschrieben", "schreef", "geschreven", "skrev", "kirjoitti", "écrit"),
    *("escribió", "escreveu", "scritto", "napisał", "napsal", "написал", "пише", "写道"),
)
_FIELD = re.compile(r"\*{0,2}([^\W\d_][^:：*\d@<>,!?]{0,24}+)\*{0,2} ?[:：](?!//)\*{0,2}(.*)")
_TIME = re.compile(r"(?<![\d.])\d\d?[:h.]\d\d(?![\d./])")
_DATE = re.compile(
    r"(?<!\d)(?:\d{1,4}([./-]) ?\d\d?\1 ?\d{2,4}|\d{4}[./-]\d\d?[./-]\d"  # 2/3/26, 2026/3/2
    r"|[0-3]?\d(?!\d).{1,24}?(?<!\d)(?:19|20|25)\d\d"  # 2 March 2026, March 2, 2026
    r"|(?:19|20)\d\d(?: ?[年년] ?|\. \D{3,16})\d\d?)(?!\d)"  # 2026年3月2日, 2026. márc. 2.
)
_RULE = re.compile(r"[-_=*—─ ]{3,}")
_TITLED_RULE = re.compile(r"[-_=*—]{2,}+[^-_=*—].{0,60}[-_=*—]{2}")
_BRACKETED = re.compile(r"@[^\s<>]++ ?>[^<>]{0,20}$")
_RUN_IN = re.compile(
    r"(?<!-)(?=-{4,}+ ?[^\W\d_][^-]{0,40}+-{4,}+[^\W\d_]{1,20} ?:)|(?<=----)(?=[^\W\d_]{1,20} ?: )"
    r"|(?<=.{3})(?=(?:On|Le|Am|El|Il|Op|Em|Den) (?:[^\W\d_]{2,10}[.,]{0,2} ){0,2}\d)"
)
_WROTE = re.compile(r"@[^\s<>]++>[^:<>]{0,25}+:(?=\s)")
_STAMP = re.compile(r"\d{4}-\d\d-\d\d \d\d?:\d\d GMT[+-]\d\d:\d\d \w")
_ENDINGS = (":", "：", "--", ">>>", " wrote")
_ANY_ENDING = (*_ENDINGS, *"-_=*—", "To")
"""Of an introduction, a titled rule, or the first label of Lotus Notes."""
_LONGEST_LINE = 1000
_LONGEST_INTRODUCTION = 400
_LINES_OF_INTRODUCTION = 5
_LONGEST_BLOCK = 30
_WRAPPED = 40
"""A mail program never wraps a line that is shorter."""


class QuoteHeader(Struct, frozen=True):
    start: int
    end: int
    """One past its last line."""
    author: str
    """The address of whoever is quoted, if it is given."""
    block: bool = False
    sure: bool = True
    """It opens a quote even with no marks under it."""
    forward: bool = False
    """It says that what follows is forwarded."""


class _HeaderField(Struct):
    label: str
    value: str

    @property
    def is_from(self) -> bool:
        return bool(_FROM.fullmatch(fold(self.label).replace(" ", "")))

    @property
    def is_date(self) -> bool:
        return len(self.value) < 80 and "@" not in self.value and _says_when(self.value)


def find_quote_headers(lines: Sequence[str]) -> list[QuoteHeader]:
    """`lines` all had the same number of quote marks, and are given without them."""
    found: list[QuoteHeader] = []
    floor = 0
    for at, line in enumerate(lines):
        if at >= floor and _could_mark_a_header(line):
            header = _block(lines, at, floor) or _introduction(lines, at, floor)
            if header := header or _bare_title(lines, at) or _lotus_block(lines, at, floor):
                found.append(header)
                floor = header.end
    return found


def _could_mark_a_header(line: str) -> bool:
    """Most lines of a long quote cannot, and are soon passed."""
    return ":" in line or "：" in line or "@" in line or line.endswith(_ANY_ENDING)


def split_at_quote_header(line: str) -> list[str]:
    """Breaks a line before and after a quote header, where some phones leave no line break."""
    if not ("@" in line and ":" in line and _DATE.search(line)):
        return [line]
    *pieces, last = _RUN_IN.split(line, maxsplit=2)
    wrote = _WROTE.search(last[:_LONGEST_INTRODUCTION])
    cut = wrote.end() if wrote and _TIME.search(last[: wrote.start()]) and not _field(last) else 0
    return [piece.strip() for piece in (*pieces, last[:cut], last[cut:]) if piece.strip("- ")]


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) or _TITLED_RULE.fullmatch(line))


def says_wrote(text: str) -> bool:
    return any(verb in text for verb in _WRITES)


def _says_when(text: str) -> bool:
    return bool(_DATE.search(text) or (":" in text and _TIME.search(text)))


def _introduction(lines: Sequence[str], last: int, floor: int) -> QuoteHeader | None:
    """Finds `On ... wrote:`: the fewest lines, ending with `last`, that give a date and an author."""
    line = lines[last]
    if len(line) > _LONGEST_INTRODUCTION:
        return None
    if not line.endswith(_ENDINGS):
        terse = _BRACKETED.search(line) and _DATE.search(line) and (line[0].isdigit() or _TIME.search(line))
        found = (terse and not _field(line)) or _STAMP.match(line)
        return QuoteHeader(last, last + 1, sender_in(line)) if found else None
    partial = None
    for first, text in _unwrapped(lines, last, floor):
        dated, author, wrote = _says_when(text), sender_in(text), says_wrote(text)
        if dated and author:
            return QuoteHeader(first, last + 1, author)
        if partial is None and (dated or author):
            # A player may type `Carthage wrote:`, but hardly with a date and time, or a bracketed address.
            exact = (_DATE.search(text) and _TIME.search(text)) or re.search(r"@[^\s@]+ ?[>)]", text)
            partial = QuoteHeader(first, last + 1, author, sure=wrote and bool(exact))
        if dated and wrote:
            break
    return partial


def _unwrapped(lines: Sequence[str], last: int, floor: int) -> Iterator[tuple[int, str]]:
    """Each line on which a sentence that ends on `last` may begin, with that sentence."""
    text = ""
    for first in range(last, max(floor - 1, last - _LINES_OF_INTRODUCTION), -1):
        line = lines[first]
        if not line:
            if not text.startswith("<"):
                return
            continue
        letter = (field := _field(line)) and field.value and field.label != "mailto"
        if len(line) + len(text) > _LONGEST_INTRODUCTION or letter:
            return
        text = f"{line} {text}".rstrip()
        if first == last or (len(text) >= _WRAPPED and not is_rule(line)):
            yield first, text
        # A short sentence was ended by its writer, and the line above it is none of this one.
        ended = first < last and len(line) < _WRAPPED and " " in line
        if (ended or last - first > 1) and not re.search("[@<]", line):
            return


def _bare_title(lines: Sequence[str], at: int) -> QuoteHeader | None:
    """`-----Original Message-----`, with no headers under it."""
    title = fold(lines[at]).strip("-_=*—– ") if _TITLED_RULE.fullmatch(lines[at]) else ""
    if not (title and len(title.split()) <= 3 and re.search(_MESSAGE, title) and re.search(_EARLIER, title)):
        return None
    under = range(at + 1, min(at + 3, len(lines)))
    if any(_block(lines, each, at) or _introduction(lines, each, at) for each in under):
        return None
    return QuoteHeader(at, at + 1, "", block=True)


def _block(lines: Sequence[str], start: int, floor: int) -> QuoteHeader | None:
    first = _field(lines[start])
    if first is None:
        return None
    above = start - 1 if start > floor and lines[start - 1] else start - 2
    ruled = above >= floor and is_rule(lines[above])
    second = _field(lines[start + 1]) if start + 1 < len(lines) else None
    if not (ruled or first.is_from or first.is_date or "@" in first.value or (second and second.is_date)):
        return None
    fields, end = _fields(lines, start, first)
    sender = next((field for field in fields if field.is_from), None)
    # A player's own `Legio I: Etruria` may stand right above a block, and is no part of it.
    if sender and not (ruled or first is sender or first.is_date):
        return None
    if not _are_headers(fields, sender, titled=ruled and bool(_TITLED_RULE.fullmatch(lines[above]))):
        return None
    author = sender_in(re.split(r"\s\w+: ", (sender or first).value, maxsplit=1)[0])
    forward = above >= 0 and bool(re.search(_FORWARDED, fold(lines[above][:80])))
    return QuoteHeader(above if ruled else start, end, author, block=True, forward=forward)


def _lotus_block(lines: Sequence[str], at: int, floor: int) -> QuoteHeader | None:
    """Lotus Notes gives the writer and the date, and then `To`, `cc` and `Subject` each on its own line."""
    if lines[at] != "To":
        return None
    above = range(at - 1, max(floor, at - 6), -1)
    dated = next((each for each in above if _DATE.search(lines[each][:80])), None)
    under = range(at + 1, min(at + 12, len(lines) - 1))
    subject = next((each for each in under if lines[each] == "Subject"), None)
    if dated is None or subject is None:
        return None
    return QuoteHeader(dated - 1, subject + 2, sender_in(lines[dated - 1]), block=True)


def _are_headers(fields: Sequence[_HeaderField], sender: _HeaderField | None, *, titled: bool) -> bool:
    """Whether `Label: value` lines are a mail's headers, and not a signature or a player's heading."""
    dates = [field.value for field in fields if field.is_date]
    if sender:
        labels = sender.value.count(": ") + ("@" in sender.value)
        run_together = labels > 1 and _DATE.search(sender.value)
        # A player may head orders like a memo, but hardly with both addresses.
        addressed_twice = "@" in sender.value and any("@" in each.value for each in fields[1:])
        undated = any(each.label == "Subject" for each in fields) and (addressed_twice or "<" in sender.value)
        return bool(dates or run_together or undated or (titled and len(fields) > 1))
    addressed = sum("@" in field.value for field in fields)
    full_dates = [date for date in dates if _DATE.search(date)]
    timed = any(map(_TIME.search, full_dates))
    return bool((timed and (addressed or len(fields) > 3)) or (full_dates and addressed > 1))


def _field(line: str) -> _HeaderField | None:
    found = _FIELD.match(line[:_LONGEST_LINE])
    return _HeaderField(found[1].strip(), found[2].strip()) if found and len(found[1].split()) <= 3 else None


def _fields(lines: Sequence[str], start: int, first: _HeaderField) -> tuple[list[_HeaderField], int]:
    """The fields from the first on, which may be wrapped or double spaced, and the line after the last."""
    fields, end = [first], start + 1
    double_spaced = end < len(lines) and not lines[end]
    for at in range(end, min(len(lines), start + _LONGEST_BLOCK)):
        if not lines[at]:
            complete = len(fields) > 3 and any(field.is_date for field in fields)
            if at > end or not double_spaced or complete:
                break
            continue
        field = _field(lines[at])
        if field and all(field.label != earlier.label for earlier in fields):
            fields.append(field)
        elif not field and at == end and _continues_field(lines, at):
            fields[-1].value = f"{fields[-1].value} {lines[at]}"[:_LONGEST_LINE].strip()
        else:
            break
        end = at + 1
    return fields, end


def _continues_field(lines: Sequence[str], at: int) -> bool:
    """Is this the rest of the header above it?"""
    listed = "@" in lines[at] or (";" in lines[at] and ";" in lines[at - 1])
    return listed or (at + 1 < len(lines) and _field(lines[at + 1]) is not None)
