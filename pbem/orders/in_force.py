"""The orders, letters and questions that stand, as each mail amends them."""

from collections.abc import Sequence

from msgspec import Struct

from pbem.core.orders import Letter, Order, Pass, Query
from pbem.orders.grammar.commands import CancelAll, Help, Ready, Resend, SendLetter, WaitForDeadline
from pbem.orders.meaning.draft import DraftOrder, DraftOrders
from pbem.orders.meaning.interpreter import Interpreter
from pbem.orders.meaning.mail_parser import Answer, MailParser
from pbem.orders.meaning.questions import OpenQuestion
from pbem.orders.remarks.judging import judge_remarks
from pbem.orders.text.sentences import Sentence, TypedText

_WHICH = (
    "You have several questions open, so nothing was done. Answer each with its number, like this: {answer}"
)
_NO_SUCH = "No open question has that number, so nothing was done. See your latest receipt."
_NOTHING_TO_ACCEPT = "That question offers no order to accept. Please write out the order that you want."


class ParsedMail(Struct, frozen=True):
    """What one mail said."""

    orders: tuple[Order, ...] = ()
    queries: tuple[Query, ...] = ()
    letters: tuple[Letter, ...] = ()
    resend: bool = False
    help: bool = False
    too_many: bool = False
    """It has over 500 orders, and counts for nothing."""
    passed_over: tuple[str, ...] = ()
    """Each typed line, or sentence of one, that was neither an order, a letter nor asked about."""


class OrdersInForce:
    def __init__(self, kept: Sequence[Order]) -> None:
        self.orders = list(kept)
        self.letters: list[Letter] = []
        self.questions: list[OpenQuestion] = []
        self.waiting = False
        self._history = [list(kept)]
        self._asked: dict[int, OpenQuestion] = {}
        """Every question so far, settled or not, so that an answer can be repeated or changed."""
        self._answers: dict[int, bool] = {}
        self._about_answers: list[OpenQuestion] = []

    def amend(self, mail: MailParser) -> ParsedMail:
        if mail.too_many:
            return ParsedMail(too_many=True)
        before, posted = list(self.orders), list(self.letters)
        withheld = [question.withheld for question in self.questions if question.withheld]
        answered, unclear = self._answer(mail.answers)
        accepted = [order for order in self.orders if order not in before]
        mail.parser.budget.lift()
        draft = DraftOrders([*self._history[:-1], self.orders])
        clauses = [clause for clause in mail.clauses if clause.sentence not in answered]
        judged = judge_remarks(clauses, self.orders)
        interpreter = Interpreter(clauses, judged, mail.splitter.rewording, draft)
        interpreter.interpret()
        letters = [
            (TypedText(-1, 0, ""), letter) for letter in self.letters if letter not in posted
        ] + mail.letters
        if draft.starts_afresh:
            self.questions = [question for question in self.questions if question.withheld]
        for clause, command in interpreter.commands:
            place = clause.sentence.sources[0]
            if isinstance(command, CancelAll):
                self.letters, self.questions, withheld = [], [], []
                letters = [(start, letter) for start, letter in letters if start > place]
            elif isinstance(command, SendLetter):
                letters += [(place, letter) for letter in withheld]
            elif isinstance(command, WaitForDeadline | Ready):
                self.waiting = isinstance(command, WaitForDeadline)
        sent = self._send([letter for _, letter in letters])
        given = self._enter(draft)
        raised = self._ask([*mail.questions, *draft.questions, *unclear])
        self._about_answers += raised[len(raised) - len(unclear) :]
        if self.orders != before:
            self._history.append(list(self.orders))
        commands = {type(command) for _, command in interpreter.commands}
        return ParsedMail(
            (*accepted, *given),
            tuple(question.query for question in raised),
            sent,
            resend=Resend in commands,
            help=Help in commands,
            passed_over=mail.passed_over(
                [*answered, *(clause.sentence for clause in draft.used - draft.taken_back)]
            ),
        )

    def _answer(self, answers: Sequence[Answer]) -> tuple[list[Sentence], list[OpenQuestion]]:
        """Returns the sentences that were answers, and a question about each that settled nothing."""
        answered, unclear = [], []
        if answers:
            self.questions = [question for question in self.questions if question not in self._about_answers]
        for answer in answers:
            meant = [self._asked.get(number) for number in answer.numbers] or [*self.questions]
            if not meant:
                continue
            answered.append(answer.sentence)
            if len(meant) > 1 and not (answer.numbers or answer.to_all):
                example = f"{'yes' if answer.accepts else 'no'} {self.questions[0].number}"
                unclear.append(OpenQuestion(answer.sentence.text, _WHICH.format(answer=example)))
                continue
            for question in meant:
                if question and (question.query.suggestion or not answer.accepts):
                    self._settle(question, accepts=answer.accepts)
                elif not answer.to_all:
                    unclear.append(
                        OpenQuestion(answer.sentence.text, _NOTHING_TO_ACCEPT if question else _NO_SUCH)
                    )
        return answered, unclear

    def _settle(self, question: OpenQuestion, *, accepts: bool) -> None:
        """A question can be answered again, and the later answer undoes the earlier."""
        number = question.number
        if still_open := [each for each in self.questions if each.number == number]:
            self.questions.remove(still_open[0])
            self._asked[number] = question = still_open[0]
        elif self._answers.get(number, accepts) == accepts:
            return
        chosen, other = (question.suggestion, question.suspended)[:: 1 if accepts else -1]
        for order in other if number in self._answers else ():
            if order in self.orders:
                self.orders.remove(order)
        self._answers[number] = accepts
        self.orders = _merged(
            self.orders, [DraftOrder(order, adds=order in question.suspended) for order in chosen]
        )
        self.letters = [letter for letter in self.letters if letter != question.shortened]
        self.letters += [question.shortened] if accepts and question.shortened else []

    def _send(self, letters: Sequence[Letter]) -> tuple[Letter, ...]:
        """A letter settles the question about one that was held back from the same readers."""
        self.letters = list(dict.fromkeys([*self.letters, *letters]))
        readers = {(letter.kind, letter.to) for letter in letters}
        self.questions = [
            q for q in self.questions if not q.withheld or (q.withheld.kind, q.withheld.to) not in readers
        ]
        return tuple(dict.fromkeys(letters))

    def _enter(self, draft: DraftOrders) -> list[Order]:
        entries = _within_one_mail(draft.given)
        given = [entry.order for entry in entries]
        self.orders = _merged([entry.order for entry in draft.earlier], entries)
        settling = given + [entry.order for entry in draft.withdrawn]
        self.questions = [left for question in self.questions if (left := question.after(settling))]
        return given

    def _ask(self, questions: Sequence[OpenQuestion]) -> list[OpenQuestion]:
        raised = []
        for question in questions:
            raised.append(numbered := question.numbered(self._asked))
            self._asked[numbered.number] = numbered
            self._answers.pop(numbered.number, None)
        self.questions = list({question.number: question for question in self.questions + raised}.values())
        return raised


def _within_one_mail(entries: Sequence[DraftOrder]) -> list[DraftOrder]:
    """In the order written. An own line beats the form, and on one subject the last order stands."""
    placed = sorted(
        ((e.clause.sentence, e) for e in entries if e.clause), key=lambda pair: pair[0].sources[0]
    )
    own = {subject for sentence, entry in placed if not sentence.quoted for subject in entry.order.subjects()}
    kept = [
        entry for sentence, entry in placed if not sentence.quoted or own.isdisjoint(entry.order.subjects())
    ]
    last = {entry.order.subject(): entry for entry in kept}
    return [entry for entry in kept if entry.order.adds_up or last[entry.order.subject()] is entry]


def _merged(earlier: Sequence[Order], entries: Sequence[DraftOrder]) -> list[Order]:
    """The later orders as written, and the rest in their old places: money is spent in this order."""
    later = [entry.order for entry in entries]
    if not all(order.is_report for order in later):
        earlier = [order for order in earlier if not isinstance(order, Pass)]
    renewed = {
        s for entry in entries if not (entry.adds and entry.order.adds_up) for s in entry.order.subjects()
    }
    places = {
        s: place
        for place, order in reversed(list(enumerate(earlier)))
        for s in order.subjects()
        if s in renewed
    }
    standing = [(place, order) for place, order in enumerate(earlier) if renewed.isdisjoint(order.subjects())]
    old = [max(places.get(subject, -1) for subject in order.subjects()) for order in later]
    merged: list[Order] = []
    for index, order in enumerate(later):
        limit = old[index] if max(old[index:]) >= 0 else len(earlier)
        while standing and standing[0][0] < limit:
            merged.append(standing.pop(0)[1])
        merged.append(order)
    return merged + [order for _, order in standing]
