"""Picks out the lines of a mail that may be orders, and splits them among the sender's powers."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct

from pbem.core.names import listed
from pbem.core.orders import Line
from pbem.mail.quotes.depth import MailLine, label_quotes
from pbem.mail.quotes.flattened import with_forms_unflattened
from pbem.mail.quotes.pasted import is_end_of_form, mark_pasted
from pbem.mail.roster import Roster
from pbem.mail.sort.results import IgnoredKind, IgnoredLines

_FORM = re.compile(r"[\W_]*+orders for (.{1,200}), ?turn ([0-9]{1,6})[\W_]*+", re.IGNORECASE)
_HEADING = re.compile(r"[\W_]*+(?:(?:orders )?for |as )?([^:]{1,80}+)(:[*_\s]*+|$)(.*)", re.IGNORECASE)
_BLANK = Line("")
_OURS = ("quote", "unknown mail")
_UNDER_THE_FORM = (
    "This is in the quoted mail, under the end of its form, so it does not count. "
    "Send it again at the top of a reply."
)
_IN_THE_QUOTE = "This is in the quoted mail, so it does not count. Send it again at the top of a reply."
_FORWARDED = (
    "This is in a mail that you quoted or forwarded, so it does not count. "
    "If you mean it for this turn, send it again at the top of a reply."
)


class _QuotedLines(Struct):
    kind: IgnoredKind
    lines: list[Line] = []


class _OpenForm(Struct):
    depth: int
    into: list[Line] | None
    """Where its lines go. None if nowhere."""
    power: str = ""


class OrderSplitter:
    """Collects one mail's lines by power. Lines that nothing ties to a power are under a blank name."""

    def __init__(
        self,
        roster: Roster,
        powers: Sequence[str],
        turns: Collection[int],
        first: str,
        *,
        forward: bool = False,
    ) -> None:
        """`powers` are the sender's, `turns` those whose form counts, and `first` has the opening lines.

        `forward` says that the mail is a forward, not a reply.
        """
        self._forward, self._attached = forward, False
        self._just_forwarded = False
        """The last quote header said that what follows is forwarded."""
        self._quotes: list[_QuotedLines] = []
        self._open_quotes: dict[tuple[int, str], _QuotedLines] = {}
        """By depth and author."""
        self._roster, self._powers, self._turns, self._first = roster, powers, turns, first
        self._lines: dict[str, list[Line]] = {}
        self._ignored: list[tuple[list[Line], str]] = []
        self._power = first
        self._form: _OpenForm | None = None
        self._latest: list[Line] | None = None
        """The list that took the line before. None if that was left out."""

    def read(self, text: str, *, may_be_a_copy: bool = False) -> None:
        """Reads a body, an attachment or a text file. Raises Unreadable if it is too long."""
        lines = label_quotes(text, may_be_a_copy=may_be_a_copy)
        mark_pasted(lines, self._roster)
        self._attached = False
        self._split(lines)

    def read_attached(self, text: str, author: str) -> None:
        """Reads the text of an attached mail, all of which counts as quoted."""
        lines = label_quotes(text)
        mark_pasted(lines, self._roster)
        for line in lines:
            line.depth, line.author = line.depth + 1, line.author if line.depth else author
        self._attached = True
        self._split(lines)

    def is_another_player(self, address: str) -> bool:
        powers = self._roster.powers_at(address)
        return bool(powers) and not self._roster.is_umpire(address) and set(powers).isdisjoint(self._powers)

    def _split(self, lines: list[MailLine]) -> None:
        self._power, self._form, self._latest, self._open_quotes = self._first, None, None, {}
        self._just_forwarded = False
        for line in with_forms_unflattened(_with_headings_rejoined(lines), self._roster):
            if line.quote_header:
                self._form, self._latest = None, None
                self._just_forwarded = line.quote_header.forward
            elif is_end_of_form(line.text):
                self._open_quotes.pop((line.depth, line.author), None)
                self._form, self._latest = self._under_the_form(), None
            elif self._open_form(line):
                self._latest = None
            elif line.depth == 0:
                self._add_own(line.text)
            else:
                self._add_quoted(line)

    def lines_by_power(self) -> dict[str, tuple[Line, ...]]:
        """The lines of each power that has any."""
        return {power: _trimmed(lines) for power, lines in self._lines.items() if lines}

    def ignored(self) -> list[IgnoredLines]:
        typed = [IgnoredLines(_trimmed(lines), why) for lines, why in self._ignored if lines]
        return typed + [
            IgnoredLines(_trimmed(each.lines), _IN_THE_QUOTE if each.kind in _OURS else _FORWARDED, each.kind)
            for each in self._quotes
            if each.lines
        ]

    def _open_form(self, line: MailLine) -> bool:
        found = "orders" in line.text.lower() and _FORM.fullmatch(" ".join(line.text[:300].split()))
        if not found:
            return False
        roster = self._roster
        named, turn = roster.called(found[1]), int(found[2])
        # A player may head a list in the same words, but we print them in capitals.
        if "ORDERS FOR" not in found[0] and (line.depth or not named):
            return False
        power = next((power for power in named if power in self._powers), "")
        # Quoted once from a player, it is the sender's earlier mail or another player's doing.
        a_players = line.depth and roster.powers_at(line.author) and not roster.is_umpire(line.author)
        current = bool(power) and turn in self._turns
        if not current and (quote := self._open_quotes.get((line.depth, line.author))):
            quote.kind = "unknown mail" if quote.kind == "quote" else quote.kind
        if current and line.depth <= 1 and not (a_players or self._attached):
            self._form = _OpenForm(line.depth, self._lines.setdefault(power, []), power)
        elif line.depth == 0:
            why = f"it is turn {roster.turn}" if power else f"you play {listed(self._powers)}"
            self._form = self._ignore(0, f"This is under “{found[0]}”, but {why}, so it does not count.")
        elif power and not self.is_another_player(line.author):
            lately = current or (line.depth == 1 and not a_players) or self._forward or self._attached
            self._quotes.append(_QuotedLines("forward" if lately else "earlier mail"))
            self._form = _OpenForm(line.depth, self._quotes[-1].lines)
        else:
            self._form = _OpenForm(line.depth, None)
        return True

    def _under_the_form(self) -> _OpenForm | None:
        """Our mail ends with its form, so whatever follows that in the quote was typed there."""
        form = self._form
        return self._ignore(form.depth, _UNDER_THE_FORM) if form and form.power and form.depth else None

    def _ignore(self, depth: int, why: str) -> _OpenForm:
        lines: list[Line] = []
        self._ignored.append((lines, why))
        return _OpenForm(depth, lines)

    def _add_own(self, text: str) -> None:
        if heading := self._heading(text):
            (self._power, text), self._form = heading, None
        form = self._form
        # What is typed between the lines of a quoted form is for that form's power.
        if form and (form.depth == 0 or form.power):
            self._add(form.into, Line(text))
        else:
            self._add(self._lines.setdefault(self._power, []), Line(text))

    def _add_quoted(self, line: MailLine) -> None:
        form = self._form
        into = form.into if form and line.depth == form.depth else self._quote_for(line)
        self._add(into, Line(line.text, quoted=True))

    def _quote_for(self, line: MailLine) -> list[Line] | None:
        """The list that a quoted line belongs in. None for another player's words, which are dropped."""
        if (line.depth, line.author) not in self._open_quotes:
            if self.is_another_player(line.author):
                return None
            own = self._roster.powers_at(line.author) and not self._roster.is_umpire(line.author)
            forwarded = self._just_forwarded or (line.depth == 1 and (self._forward or self._attached))
            self._quotes.append(
                _QuotedLines(("forward" if forwarded else "earlier mail") if own else "quote")
            )
            self._open_quotes[line.depth, line.author] = self._quotes[-1]
        return self._open_quotes[line.depth, line.author].lines

    def _heading(self, text: str) -> tuple[str, str] | None:
        """The power that `Rome:` names, if it is the sender's, and the rest of the line."""
        found = _HEADING.match(text[:1000])
        named = self._roster.called(found[1]) if found else []
        if not found or len(named) != 1 or named[0] not in self._powers:
            return None
        several, colon = len(self._powers) > 1, bool(found[2])
        new_paragraph = not self._latest or self._latest[-1] == _BLANK
        if (several and colon) or (new_paragraph and (several or colon)):
            return named[0], text[found.start(3) :]
        return None

    def _add(self, into: list[Line] | None, line: Line) -> None:
        if into is not None:
            if (into is not self._latest or not line.text) and into and into[-1] != _BLANK:
                into.append(_BLANK)
            if line.text:
                into.append(line)
        self._latest = into


def _with_headings_rejoined(lines: list[MailLine]) -> list[MailLine]:
    """Rejoins a form's first line, which is wrapped if the power's name is long."""
    kept: list[MailLine] = []
    for line in lines:
        above = kept[-1].text if kept else ""
        if above.startswith("ORDERS FOR") and not _FORM.fullmatch(above[:300]) and line.text:
            whole = f"{above[:300]} {line.text[:300]}"
            if _FORM.fullmatch(whole):
                kept[-1].text = whole
                continue
        kept.append(line)
    return kept


def _trimmed(lines: list[Line]) -> tuple[Line, ...]:
    return tuple(lines[:-1] if lines[-1] == _BLANK else lines)
