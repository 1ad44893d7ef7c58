"""Reads mail for a rule set in which whatever a player writes is an order."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from msgspec import Struct, structs

from pbem.core.names import Named, fold, nearest, tidy
from pbem.core.orders import Line, Order, Pass, Query, WrittenOrder
from pbem.orders.grammar.commands import CancelAll, Ready, WaitForDeadline
from pbem.orders.grammar.forms import grammar_of
from pbem.orders.grammar.lexicon import Lexicon
from pbem.orders.grammar.matcher import OutOfSteps, StepBudget
from pbem.orders.grammar.parser import SentenceParser
from pbem.orders.in_force import ParsedMail
from pbem.orders.reader import ParsedOrders
from pbem.orders.text.courtesies import Courtesies
from pbem.orders.text.sentences import LetterDraft, paragraphs, typed_lines
from pbem.orders.text.signatures import split_signature
from pbem.orders.text.words import words_of

_STEPS, _LONGEST_COMMAND = 20_000, 120
_BLANK_TO_FILL = re.compile(r"^_{3}(?!_)\s*|\s*(?<!_)_{3}$")
_PHRASE_END = re.compile(r"[,;]|[.!:](?=\s|$)|\s[–—-]\s")
_ANSWER = re.compile(r"(?i)(yes|no) (\d{3}|all)")
_PASS_WITHDRAWS_NOTHING = '"pass" withdraws no earlier order. To do that, write cancel all'


class _Examined(Struct):
    """One mail."""

    text: str = ""
    """Blank if it has nothing for the umpire to rule on."""
    commands: list[Order] = []
    queries: list[Query] = []
    """Those about its letters."""


def read_written_orders(
    mails: Sequence[Sequence[Line]],
    read: Callable[..., ParsedOrders],
    names: Mapping[str, Sequence[Named]],
    *,
    powers: Sequence[Named],
    writer: Collection[str] = (),
    blanks: Collection[str] = (),
    kept: Sequence[Order] = (),
    handed_over: bool = False,
) -> ParsedOrders:
    """A mail with any line but declared orders, letters, commands and courtesies is a WrittenOrder, whole.

    `read` is `read_orders` for the declared orders, and `writer` the names that the player may sign with.
    Once earlier texts are `handed_over` to the umpire, `cancel all` is for the umpire to read too.
    """
    reading = read(mails, kept=[order for order in kept if not isinstance(order, WrittenOrder)])
    examiner = _Examiner(names, powers, writer, blanks)
    texts = [order for order in kept if isinstance(order, WrittenOrder)]
    passes, waiting, parsed = Pass() in kept, False, []
    for lines, heard in zip(mails, reading.mails, strict=True):
        mail = examiner.examine(lines, heard, handed_over=handed_over)
        for command in mail.commands:
            if isinstance(command, CancelAll):
                texts, passes = [], False
            elif isinstance(command, WaitForDeadline | Ready):
                waiting = isinstance(command, WaitForDeadline)
            passes = passes or isinstance(command, Pass)
        written = [WrittenOrder(mail.text)] if mail.text else []
        texts = list(dict.fromkeys(texts + written))
        given = _or_pass([*_declared(heard.orders), *written], Pass() in mail.commands)
        passed_over = () if written else heard.passed_over
        parsed.append(
            structs.replace(heard, orders=given, queries=tuple(mail.queries), passed_over=passed_over)
        )
    asked = {query for mail in parsed for query in mail.queries}
    readings = [each for each in reading.readings if each != _PASS_WITHDRAWS_NOTHING]
    readings += filter(None, (_hint(query) for query in reading.queries if texts and query not in asked))
    orders = _or_pass([*_declared(reading.orders), *texts], passes)
    if parsed and Pass() in parsed[-1].orders and Pass() not in orders:
        readings.append(_PASS_WITHDRAWS_NOTHING)
    return structs.replace(
        reading,
        orders=orders,
        queries=tuple(query for query in reading.queries if query in asked),
        readings=tuple(readings),
        waiting=waiting,
        mails=tuple(parsed),
    )


def _hint(query: Query) -> str:
    """For a line that is nearly a declared order, so that the player does not take it for one."""
    wording = "; ".join(query.suggestion) or query.message.partition("like this: ")[2]
    return (
        wording
        and f'"{query.line}" goes to the umpire as you wrote it. To order it outright, write: {wording}'
    )


def _declared(orders: Sequence[Order]) -> list[Order]:
    return [order for order in orders if not isinstance(order, Pass)]


def _or_pass(orders: list[Order], passes: bool) -> tuple[Order, ...]:
    return tuple(orders or ([Pass()] if passes else []))


class _Examiner:
    def __init__(
        self,
        names: Mapping[str, Sequence[Named]],
        powers: Sequence[Named],
        writer: Collection[str],
        blanks: Collection[str],
    ) -> None:
        self._grammar, self._writer, self._blanks = grammar_of(()), writer, blanks
        self._lexicon = Lexicon({"self": names.get("self", ())}, self._grammar.everyday)
        self._readers = [name for power in powers for name in (power.name, *power.aliases)]
        in_the_game = " ".join([*self._readers, *(named.name for each in names.values() for named in each)])
        self._in_the_game = set(fold(in_the_game).split()) - set(fold(" ".join(writer)).split())

    def examine(self, lines: Sequence[Line], heard: ParsedMail, *, handed_over: bool) -> _Examined:
        mail, courtesies = _Examined(), Courtesies(self._writer)
        parts = list(paragraphs(lines, self._blanks, self._lexicon.punctuated))
        sentences: list[str] = []
        for part in parts:
            sentences += (
                self._outside(part, heard, mail)
                if isinstance(part, LetterDraft)
                else [each.text for each in part]
            )
        more = [self._says_more(sentence, courtesies, mail.commands) for sentence in sentences]
        if _declared(heard.orders):
            asked = (query.line for query in heard.queries if query not in mail.queries)
            more = [self._says_more(text, courtesies, []) for text in (*heard.passed_over, *asked)]
        # With no parts, it has marks or pictograms and no words.
        if any(more) or not parts or (handed_over and CancelAll() in mail.commands):
            mail.text = "\n".join(self._own_lines(lines)).strip()
        return mail

    def _says_more(self, sentence: str, courtesies: Courtesies, commands: list[Order]) -> bool:
        """Whether it has anything but courtesies and commands. Adds those that count to the list."""
        found: list[Order] = []
        for phrase in filter(None, map(tidy, _PHRASE_END.split(sentence))):
            if (meaning := self._commands_in(phrase, courtesies)) is None:
                # `Wait, then charge` is all the umpire's. `Cancel all, and charge` does cancel.
                commands += [command for command in found if isinstance(command, CancelAll)]
                return True
            found += meaning
        commands += found
        return False

    def _outside(self, letter: LetterDraft, heard: ParsedMail, mail: _Examined) -> list[str]:
        """What of a letter's lines is no letter: its signature, or all of `Tell the scouts: ride north`."""
        whole = tidy(" ".join([letter.head, *letter.lines]))
        queries = [query for query in heard.queries if query.line in whole]
        if queries and letter.to and not any(map(self._is_near_a_reader, re.split(",| and ", letter.to))):
            return [whole]
        mail.queries += queries
        return split_signature(letter.lines, published=letter.kind in ("announce", "rumour"))[1]

    def _is_near_a_reader(self, typed: str) -> bool:
        return nearest(typed, [*self._readers, "umpire"]) is not None

    def _commands_in(self, phrase: str, courtesies: Courtesies) -> Sequence[Order] | None:
        """None if the phrase is for the umpire."""
        names_a_thing = not self._in_the_game.isdisjoint(fold(phrase).split())
        if courtesies.accepts(phrase, means_more=names_a_thing) or _ANSWER.fullmatch(phrase):
            return ()
        if len(phrase) > _LONGEST_COMMAND:
            return None
        try:
            parser = SentenceParser(self._grammar, self._lexicon, StepBudget(_STEPS))
            meaning = parser.understand(words_of(phrase))
        except OutOfSteps:
            return None
        if not meaning or meaning.fault or meaning.cancels or phrase.endswith("?"):
            return None
        return meaning.orders

    def _own_lines(self, lines: Sequence[Line]) -> Iterator[str]:
        """Without the untouched lines of the form, and with one blank line between paragraphs."""
        last = -1
        for typed in typed_lines(lines, self._blanks):
            if any(not line.text for line in lines[last + 1 : typed.line]):
                yield ""
            yield _BLANK_TO_FILL.sub("", lines[typed.line].text)
            last = typed.line
