"""Parses one mail into clauses, letters and answers. What they come to is for `interpreter` to say."""

import re
from collections.abc import Collection, Sequence
from itertools import dropwhile, islice

from msgspec import Struct, structs

from pbem.core.orders import Letter, Line
from pbem.orders.clauses.cues import DOUBTS, Cue
from pbem.orders.clauses.role_tokens import Shaper
from pbem.orders.clauses.splitter import Clause, ClauseSplitter
from pbem.orders.clauses.wrapping import rejoined
from pbem.orders.grammar.commands import Command
from pbem.orders.grammar.lexicon import Lexicon
from pbem.orders.grammar.matcher import OutOfSteps
from pbem.orders.meaning.letters import letter_from, names_another_reader
from pbem.orders.meaning.questions import OpenQuestion
from pbem.orders.suggest.unparsed import UnparsedLine
from pbem.orders.text.courtesies import Courtesies, is_a_formula, is_footer
from pbem.orders.text.sentences import (
    LetterDraft,
    Sentence,
    TypedText,
    letter_within,
    paragraphs,
    typed_lines,
)
from pbem.orders.text.signatures import split_signature

MOST_ORDERS = 500
MOST_CHARACTERS = 100_000
TOO_LONG = "The mail is too long, and was not read from here on. Send any further orders in a new one."
_WITHHELD = (
    'This is inside your letter "{head}", but may not be meant for its reader. So the letter was not sent,'
    " and nothing in it was carried out. If it is no part of the letter, send both again with a blank line"
    " between them. If it is, reply: send letter"
)
_ANSWER = re.compile(
    r"(?:(?P<yes>yes|yep|yeah)|no|nope)(?: [,:-])?(?: to)?"
    r"(?P<which>(?: (?:all|both|#|\d{3,4}|,|and))*)(?: ,)?(?: please| thanks| thank you)?"
)


class Answer(Struct, frozen=True):
    sentence: Sentence
    accepts: bool
    numbers: tuple[int, ...]
    to_all: bool


class MailParser:
    def __init__(self, shaper: Shaper, addressees: Lexicon) -> None:
        self.splitter = ClauseSplitter(shaper)
        self.parser = shaper.parser
        self.clauses: list[Clause] = []
        self.answers: list[Answer] = []
        self.letters: list[tuple[TypedText, Letter]] = []
        self.questions: list[OpenQuestion] = []
        self._addressees = addressees
        self._typed: list[TypedText] = []
        self._letter_lines: set[int] = set()
        self._signatures: list[TypedText] = []
        """Those that share a line with their letter."""
        self._courtesies = Courtesies()
        self._footer = -1
        """The paragraph of the last one."""
        self._count = 0
        self._reached = ""

    @property
    def too_many(self) -> bool:
        return self._count > MOST_ORDERS

    def parse(self, lines: Sequence[Line], blanks: Collection[str]) -> None:
        size, within = 0, 0
        while within < len(lines) and (size := size + len(lines[within].text) + 1) <= MOST_CHARACTERS:
            within += 1
        unread = next((line.text for line in islice(lines, within, None) if line.text.strip()), "")
        self._typed = list(typed_lines(lines[:within], blanks))
        try:
            for number, paragraph in enumerate(
                paragraphs(lines[:within], blanks, self.parser.lexicon.punctuated)
            ):
                if isinstance(paragraph, LetterDraft):
                    self._letter(paragraph)
                else:
                    self._paragraph(paragraph, number)
        except OutOfSteps:
            unread = self._reached
        if unread:
            self.questions.append(OpenQuestion(unread, TOO_LONG))

    def passed_over(self, used: Collection[Sentence]) -> tuple[str, ...]:
        """The lines that have no part in a letter or in these sentences, and the rest of those that have."""
        sources = {source for sentence in used for source in sentence.sources}
        lines = self._letter_lines | {source.line for source in sources}
        rest = {source for clause in self.clauses for source in clause.sentence.sources} - sources
        parts = [source for source in (*rest, *self._signatures) if source.line in lines]
        return tuple(
            source.text for source in sorted(parts + [t for t in self._typed if t.line not in lines])
        )

    def _paragraph(self, sentences: list[Sentence], number: int) -> None:
        self._reached = sentences[0].text
        for sentence in rejoined(sentences, self.splitter.parses):
            if self.too_many:
                return
            self._reached = sentence.text
            if answer := self._answer(sentence):
                self.answers.append(answer)
            if not (answer and (answer.numbers or answer.to_all)):
                clauses = self.splitter.split(sentence, number)
                self._mark_courtesy(clauses[0], is_last=sentence.sources[-1] == sentences[-1].sources[-1])
                self.clauses += clauses
                self._count += sum(
                    not isinstance(order, Command) for clause in clauses for order in clause.orders
                )

    def _mark_courtesy(self, clause: Clause, *, is_last: bool) -> None:
        """A footer runs to the end of its paragraph. `is_last` is for the last sentence of one."""
        if clause.meaning or not clause.is_sentence or (clause.is_a_command and len(clause.shape.tokens) > 1):
            return
        text, shape, before = clause.sentence.text, clause.shape, self.clauses[-1:]
        before = [each for each in before if each.paragraph == clause.paragraph]
        self._footer = clause.paragraph if is_footer(text) else self._footer
        stands_apart = is_last and not clause.sentence.ending and all(each.is_courtesy for each in before)
        means_more = not is_a_formula(text) and bool(
            shape.values or shape.has(*DOUBTS, Cue.HEDGES, Cue.ATTACKS)
        )
        accepted = self._courtesies.accepts(text, means_more=means_more, stands_apart=stands_apart)
        clause.is_courtesy = accepted or (self._footer == clause.paragraph and not shape.values)

    def _answer(self, sentence: Sentence) -> Answer | None:
        found = _ANSWER.fullmatch(" ".join(word.text for word in sentence.words))
        if not found or "?" in sentence.ending:
            return None
        numbers = tuple(map(int, re.findall(r"\d+", found["which"])))
        # After an order, `no, 150` corrects it.
        corrects = any(clause.meaning or clause.shape.values for clause in self.clauses)
        if (corrects and not re.fullmatch(r"(?i)(yes|no) \d+", sentence.text)) or (
            numbers and sentence.words[1].text == ","
        ):
            return None
        return Answer(
            sentence, bool(found["yes"]), numbers, to_all=bool(re.search("all|both", found["which"]))
        )

    def _letter(self, draft: LetterDraft) -> None:
        self._reached, first = draft.head, draft.start.line
        letter, (lines, signature) = self._unsigned(draft)
        self._letter_lines.update(range(first, first + len(lines)))
        if len(lines) + len(signature) > len(draft.lines):
            self._signatures.append(TypedText(first + len(lines) - 1, MOST_CHARACTERS, signature[0]))
        if isinstance(letter, OpenQuestion):
            self.questions.append(letter)
        elif question := self._about_strays(draft, letter, signed_at=len(lines)):
            self.questions.append(question)
        else:
            self.letters.append((draft.start, letter))

    def _unsigned(self, draft: LetterDraft) -> tuple[Letter | OpenQuestion, tuple[list[str], list[str]]]:
        """The letter without its signature, and the lines of each."""
        parts = split_signature(draft.lines, published=draft.kind in ("announce", "rumour"))
        return letter_from(structs.replace(draft, lines=parts[0]), self._addressees), parts

    def _about_strays(self, draft: LetterDraft, letter: Letter, signed_at: int) -> OpenQuestion | None:
        """A question about the first part of a letter that may not be meant for its reader."""
        splitter, message = ClauseSplitter(self.splitter.shaper), _WITHHELD.format(head=draft.head)
        others = [line for line in draft.lines[1:] if names_another_reader(line, letter, self._addressees)]
        if others := others or list(filter(None, map(letter_within, draft.lines))):
            return OpenQuestion(others[0], message, withheld=letter)
        found = paragraphs(list(map(Line, ["", *draft.lines[1:]])), (), self.parser.lexicon.punctuated)
        sentences = [sentence for each in found if isinstance(each, list) for sentence in each]
        clauses = [c for each in rejoined(sentences, splitter.parses) for c in splitter.split(each, 0)]
        rest = list(dropwhile(lambda clause: not self._is_an_order(clause), clauses))
        if not rest:
            return None
        question = OpenQuestion(rest[0].sentence.text, message, withheld=letter)
        orders = tuple(order for clause in rest for order in clause.orders)
        is_plain = all(_is_plain(clause) for clause in rest if clause.meaning or clause.line < signed_at)
        shortened, _ = self._unsigned(structs.replace(draft, lines=draft.lines[: rest[0].line]))
        if (
            not (is_plain and rest[0].is_sentence and isinstance(shortened, Letter))
            or rest[0].sentence.sources[0].column
        ):
            return question
        message += ". If you accept the orders below, the letter is sent as far as this line."
        return structs.replace(question, message=message, suggestion=orders, shortened=shortened)

    def _is_an_order(self, clause: Clause) -> bool:
        """`move Legio I to Atlantis` would give a plan away as surely as a sound order."""
        if clause.meaning:
            return not re.search(r", \w+ (said|says?)\b", clause.sentence.text)
        unparsed = UnparsedLine(self.parser, clause.shape.words)
        near = unparsed.near if clause.shape.has("UNIT|NAME") and not clause.shape.has("SELF") else None
        if not near or not near.known or not (near.has_verb or near.known > 1):
            return False
        return not near.left_over or (near.known > 1 and near.unused == clause.shape.words[near.fit.end :])


def _is_plain(clause: Clause) -> bool:
    """It is orders, with nothing to ask about."""
    is_sound = clause.meaning and not (clause.meaning.fault or clause.meaning.cancels or clause.asks)
    return bool(is_sound) and not any(isinstance(order, Command) for order in clause.orders)
