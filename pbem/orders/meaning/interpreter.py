"""Goes through a mail's clauses, and carries out, passes over or asks about each.

An order is carried out unless a remark above it or below it puts it in doubt (`doubted_orders`), its own
sentence changes it (`remarks_within`), or a later remark takes it back (`corrections`). A remark is passed
over only if it does none of those things, and cannot be meant as an order (`possible_orders`).
"""

from collections.abc import Sequence

from msgspec import structs

from pbem.core.orders import Order, Pass
from pbem.orders.clauses.cues import CHANGES, Cue
from pbem.orders.clauses.rewording import Rewording
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause, sentences_of
from pbem.orders.clauses.word_classes import STATEMENT
from pbem.orders.grammar.commands import CancelAll, Command, Help, Resend, WaitForDeadline
from pbem.orders.grammar.parser import SentenceMeaning
from pbem.orders.meaning.advice import question_about, reason_for
from pbem.orders.meaning.cancelling import cancel, nothing_to_cancel
from pbem.orders.meaning.corrections import Corrections
from pbem.orders.meaning.doubted_orders import Doubt, DoubtedOrders, may_be_adopted
from pbem.orders.meaning.draft import DraftOrder, DraftOrders
from pbem.orders.meaning.harmless_talk import HarmlessTalk, joined
from pbem.orders.meaning.possible_orders import PossibleOrders
from pbem.orders.meaning.questions import OpenQuestion, values_in
from pbem.orders.meaning.remarks_below import remarks_below
from pbem.orders.meaning.remarks_within import doubt_within, is_a_reason
from pbem.orders.suggest.unparsed import UnparsedLine

_CONTINUES = r"""^(, )?(and |then )+(\w+ ){0,3}(to|into|via) NAME|^(via|with NUM)
    |(call|name) (it|them|the new)|(be|it 's|they're) (called|named|known as)"""
_REPEATS = "also|another|a second|as well|too"
_FORGOTTEN = r"forgot( \w+){0,3} [:,-]$"
_EXPLAINS = r"""^(, )?(to|so|because|just|with|for|in|as|at|before|after|under|by|\w+ing)|(so|:)$
    |UNIT (is|are|has|have|'s|looks?)(?! to)"""


class Interpreter:
    def __init__(self, clauses: Sequence[Clause], rewording: Rewording, draft: DraftOrders) -> None:
        self.commands: list[tuple[Clause, Command]] = []
        self._clauses = clauses
        self._parser = rewording.parser
        self._units = [unit.name for unit in rewording.references.everyone]
        self._draft = draft
        earlier = {value for entry in draft.earlier for value in entry.values}
        talk = HarmlessTalk(rewording.grammar)
        self._below = remarks_below(clauses, talk, earlier, is_later=len(draft.history) > 1)
        self._possible = PossibleOrders(clauses, rewording.shaper)
        doubted = DoubtedOrders(clauses, rewording.grammar, talk, self._below)
        self._doubts = doubted.find(self._possible.has, is_first_mail=not draft.earlier)
        self._corrections = Corrections(draft, rewording, self._below)
        self._adding = False
        """The mail has said that what follows adds to the earlier orders."""

    def interpret(self) -> None:
        doubted: dict[Clause, list[Clause]] = {}
        for clause, each in self._doubts.items():
            if clause.meaning:
                doubted.setdefault(each.remark, []).extend(
                    [] if each.disowns or _is_harmless(clause) else [clause]
                )
        # The form is there from the start, so that a line above it can cancel a line in it.
        for clauses in sorted(sentences_of(self._clauses), key=lambda group: not group[0].sentence.quoted):
            self.commands += [
                (c, WaitForDeadline())
                for c in clauses
                if not (c.meaning or c.is_courtesy) and c.shape.has(Cue.NOT_FINAL)
            ]
            first, doubt = clauses[0], self._doubts.get(clauses[0])
            if any(clause.meaning for clause in clauses):
                self._sentence(clauses)
            elif not (
                first in doubted
                or first.is_heading
                or first.is_courtesy
                or first.shape.has(Cue.NOT_FINAL)
                or (doubt and doubt.disowns)
            ):
                self._remark(first)
        self._corrections.finish(self._as_an_order)
        for remark, covered in doubted.items():
            if covered:
                in_order = sorted({remark, *covered}, key=lambda clause: clause.sentence.sources)
                self._ask_about(self._doubts[covered[0]].cue, in_order)
        self._leave_out_of_the_rest()
        self._draft.used.update(clause for clause, _ in self.commands)

    def _sentence(self, clauses: list[Clause]) -> None:
        """One that holds an order."""
        if not any(c.meaning and (c not in self._doubts or _is_harmless(c)) for c in clauses):
            return
        whole = joined(clause.shape for clause in clauses)
        remarks = [c for c in clauses if not c.meaning and not c.shape.has(Cue.NOT_FINAL, _FORGOTTEN)]
        corrections = [
            c
            for c in remarks
            if c.shape.has(*CHANGES, Cue.COPIES, "(the|my) (earlier|previous)")
            and not (c.shape.has(Cue.CONDITION) or _only_explains(c, clauses))
        ]
        doubt = self._doubt(clauses, [c for c in remarks if c not in corrections], whole)
        start = len(self._draft.given)
        for clause in clauses:
            if doubt and not _is_harmless(clause):
                continue
            if clause.meaning:
                self._enter(clause, clause.meaning, whole)
            elif clause in corrections and not self._corrections.take_remark(clause):
                doubt = doubt_within(clause, clauses, self._below)
            elif clause in remarks and clause not in corrections and not self._explains(clause, clauses):
                self._ask_if_an_order(clause)
        if doubt:
            self._draft.remove([e for e in self._draft.given[max(start - 1, 0) :] if e.clause in clauses])
            self._draft.used.difference_update(clauses)
            is_disowned = doubt.disowns and not may_be_adopted(doubt, self._clauses)
            if not is_disowned and any(map(_matters, clauses)):
                self._ask_about(doubt.cue, clauses)

    def _rivals(self, cue: Cue | None, clauses: Sequence[Clause]) -> list[DraftOrder]:
        """The orders that these, which are in doubt, may be meant to replace."""
        orders = [order for clause in clauses for order in clause.orders if not isinstance(order, Command)]
        is_instead = any(clause.shape.has("instead") for clause in clauses)
        corrects = (o for o in orders if is_instead or (cue in (None, Cue.NEGATION) and not o.adds_up))
        subjects = {order.subject() for order in corrects}
        subjects |= {Pass().subject()} if orders else set()
        replaces = not clauses[0].meaning and clauses[0].shape.has("everything|earlier|previous")
        earlier = self._draft.earlier if replaces else []
        return [e for e in self._draft.entries if e.order.subject() in subjects or e in earlier]

    def _doubt(self, clauses: list[Clause], remarks: list[Clause], whole: Shape) -> Doubt | None:
        """Why the orders of a sentence cannot be carried out as they stand."""
        is_request = whole.has("(can|could|would|will) you") and not whole.has(
            "if|whether|or|tell|check|advise"
        )
        if clauses[0].asks and not is_request:
            return Doubt(clauses[0], Cue.UNSURE)
        for remark in remarks:
            if doubt := doubt_within(remark, clauses, self._below):
                return doubt
            # A pronoun in the order may stand for something in words that were not understood.
            leads = remark is not clauses[-1] and not self._explains(remark, clauses)
            if leads and whole.has("it|them|they|there|NUM") and self._as_an_order(remark):
                return Doubt(remark, None)
        firm = [order for c in clauses if c.meaning and not c.meaning.for_the_rest for order in c.orders]
        subjects = [order.subject() for order in set(firm) if not order.adds_up]
        clashes = (
            len(clauses) > 1
            and len(set(subjects)) < len(subjects)
            and not whole.has(Cue.CORRECTS, Cue.WITHDRAWS)
        )
        return Doubt(clauses[0], Cue.NEGATION) if clashes else None

    def _explains(self, remark: Clause, sentence: Sequence[Clause]) -> bool:
        """It is a reason or a manner, or speaks only of things in its sentence's orders."""
        ordered = set(values_in(tuple(order for clause in sentence for order in clause.orders)))
        is_a_statement = (
            remark.shape.values and remark.shape.has(STATEMENT) and not remark.shape.starts("(, )?and")
        )
        return remark.shape.has(_EXPLAINS) or bool(is_a_statement and ordered.issuperset(remark.shape.values))

    def _enter(self, clause: Clause, meaning: SentenceMeaning, sentence: Shape) -> None:
        draft, line = self._draft, clause.sentence.text
        draft.used.add(clause)
        if meaning.fault:
            draft.ask(
                question_about(UnparsedLine(self._parser, clause.shape.words), line, verdict=meaning.fault)
            )
            return
        missed = [order for order in meaning.cancels if not cancel(order, draft)]
        if missed and not meaning.orders:
            draft.ask(nothing_to_cancel(line, missed[0], draft))
        for order in meaning.orders if missed or not meaning.cancels else ():
            if isinstance(order, CancelAll):
                below = [
                    e for e in draft.given if e.clause and e.clause.sentence.sources > clause.sentence.sources
                ]
                draft.earlier, draft.given = [], below
            if isinstance(order, Command):
                self.commands.append((clause, order))
            elif (
                order.umpires_own
                and not order.adds_up
                and sentence.has(_REPEATS)
                and any(e.order == order for e in draft.entries)
            ):
                draft.ask(OpenQuestion(line, "You have given this order already, and it counts only once."))
            elif checked := self._with_earlier_report(order, clause) if order.is_report else order:
                is_new = self._adding and all(entry.order != order for entry in draft.earlier)
                adds = order.adds_up and (is_new or (sentence.has(Cue.ADDS) and not sentence.has("instead")))
                entry = DraftOrder(checked, clause, adds)
                if not adds:
                    self._corrections.take_order(entry, clause, sentence)
                draft.given.append(entry)

    def _with_earlier_report(self, report: Order, clause: Clause) -> Order | None:
        """In `We lost. 4-2.` the second sentence must not simply replace the first."""
        for entry in reversed(self._draft.given):
            alike = entry.clause and entry.clause.sentence.quoted == clause.sentence.quoted
            if alike and entry.order.subject() == report.subject():
                self._draft.remove([entry])
                try:
                    return report.following(entry.order)
                except ValueError as error:
                    self._draft.ask(OpenQuestion(clause.sentence.text, str(error), form=type(report)))
                    return None
        return report

    def _remark(self, remark: Clause) -> None:
        """A sentence that holds no order."""
        shape, last = remark.shape, self._draft.given[-1:]
        self._adding |= shape.has(r"add|addition\w*|also|as well|on top|one more") and not shape.values
        if self._corrections.take_remark(remark):
            return
        if last and last[0].adjoins(remark) and shape.has(_CONTINUES):
            question = OpenQuestion(remark.sentence.text, "It may be part of the order before it.")
            self._draft.suspend(last, question, remark)
        else:
            self._ask_if_an_order(remark)

    def _ask_if_an_order(self, remark: Clause) -> None:
        if not (question := self._as_an_order(remark)):
            return
        # `Legio I only as far as Etruria` may be meant in place of the order that Legio I has.
        is_plain = question.about and not (remark.doubts or remark.shape.has(Cue.ATTACKS))
        rivals = [
            e
            for e in self._draft.entries
            if is_plain and not e.order.adds_up and question.is_settled_by(e.order)
        ]
        self._draft.suspend(rivals if remark.shape.has("NAME") else [], question, remark)

    def _as_an_order(self, remark: Clause) -> OpenQuestion | None:
        """The question to ask, if the remark was probably meant as an order."""
        if not self._possible.has(remark):
            return None
        unparsed, doubts = UnparsedLine(self._parser, remark.shape.words), remark.doubts
        return question_about(unparsed, remark.sentence.text, reason=reason_for(doubts[0]) if doubts else "")

    def _ask_about(self, cue: Cue | None, clauses: Sequence[Clause]) -> None:
        """Orders in doubt are offered as they stand, unless the doubt may reverse them."""
        sentence = clauses[0].sentence
        if (
            not cue
            and len(clauses) > 1
            and clauses[-1].sentence is sentence
            and sum(len(c.orders) for c in clauses) == 1
            and clauses[0].meaning
        ):
            question = question_about(UnparsedLine(self._parser, sentence.words), sentence.text)
            self._draft.used.update(clauses)
            self._draft.suspend(self._rivals(cue, clauses), question, clauses[0])
            return
        meanings = [clause.meaning for clause in clauses if clause.meaning]
        orders = [order for each in meanings for order in each.orders if not isinstance(order, Command)]
        if cue is Cue.NEGATION or any(each.cancels or each.fault for each in meanings):
            orders = []
        line = " / ".join({id(clause.sentence): clause.sentence.text for clause in clauses}.values())
        names = frozenset(
            value for clause in clauses for value in clause.shape.values if isinstance(value, str)
        )
        self._draft.used.update(clauses)
        self._draft.suspend(
            self._rivals(cue, clauses),
            OpenQuestion(line, reason_for(cue), names, suggestion=tuple(orders)),
            clauses[0],
        )

    def _leave_out_of_the_rest(self) -> None:
        """`Everyone else holds` is not for a unit that has been told where to go, or to disband."""
        draft = self._draft
        rest = [e for e in draft.given if e.clause and e.clause.meaning and e.clause.meaning.for_the_rest]
        is_open = any(question.names.isdisjoint(self._units) for question in draft.questions)
        if rest and rest[0].clause and (is_open or (rest == draft.entries and not draft.questions)):
            draft.remove(rest)
            self._ask_about(None, [rest[0].clause])
            return
        others = [entry for entry in draft.entries if entry not in rest]
        unsure = {name for question in draft.questions for name in question.names}
        for entry in rest:
            own = [other.order for other in others if other.about & entry.about]
            is_busy = any(order.subject() == entry.order.subject() or _is_absolute(order) for order in own)
            if is_busy or entry.about & unsure:
                draft.remove([entry])


def _only_explains(remark: Clause, sentence: Sequence[Clause]) -> bool:
    """Its `too many` or `can't afford` is the reason for the order, and no change to another."""
    is_general = is_a_reason(remark, sentence) or remark.shape.has("^. you")
    return is_general and not remark.shape.without(r"^to \w+(?= the)").has(
        Cue.WITHDRAWS, "earlier|previous|instead|rather|NUM|actually|sorry|no ,|wait|chang\\w+|thoughts?"
    )


def _is_harmless(clause: Clause) -> bool:
    """It asks for help or a report, which no doubt need stop."""
    return any(isinstance(order, Help | Resend) for order in clause.orders)


def _matters(clause: Clause) -> bool:
    """It is more than a `wait` or a `ready`, which are not worth a question."""
    only_asks = clause.orders and all(isinstance(o, Command) and o != CancelAll() for o in clause.orders)
    return bool(clause.meaning) and not only_asks


def _is_absolute(order: Order) -> bool:
    """It has no amount and no list of choices, as `disband` and `embark` have none."""
    return not any(isinstance(value, int | tuple) for value in structs.astuple(order))
