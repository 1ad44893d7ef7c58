"""Goes through a mail's clauses, and carries out, passes over or asks about each.

Each remark is judged to be of one `Kind`. An order is carried out unless a remark in its own sentence
(`doubts`) or near it (`doubted_orders`) puts it in doubt, or a later one takes it back (`corrections`).
"""

from collections.abc import Mapping, Sequence

from pbem.core.orders import Order, Pass
from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.rewording import Rewording
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause, sentences_of
from pbem.orders.grammar.commands import CancelAll, Command, Help, Resend, WaitForDeadline
from pbem.orders.grammar.parser import SentenceMeaning, new_names
from pbem.orders.meaning.advice import question_about, reason_for, reason_in
from pbem.orders.meaning.cancelling import cancel, nothing_to_cancel
from pbem.orders.meaning.corrections import Corrections
from pbem.orders.meaning.doubted_orders import DoubtedOrders
from pbem.orders.meaning.doubts import doubt_within
from pbem.orders.meaning.draft import DraftOrder, DraftOrders
from pbem.orders.meaning.last_checks import (
    ask_about_contradictions,
    drop_restatements,
    hold_back_what_may_be_replaced,
    leave_out_of_the_rest,
)
from pbem.orders.meaning.questions import OpenQuestion
from pbem.orders.meaning.targets import POSITION, may_be_meant, named_by
from pbem.orders.remarks.kinds import CHANGES, CONDITIONS, DOUBTS_WITHIN, Judgement, Kind
from pbem.orders.suggest.unparsed import UnparsedLine

_CONTINUES = r"""^(, )?(and |then )+(\w+ ){0,3}(to|into|via) NAME|^(via|with NUM)
    |(call|name) (it|them|the new)|(be|it 's|they're) (called|named|known as)"""
_REPEATS = "also|another|a second|as well|too"


class Interpreter:
    def __init__(
        self,
        clauses: Sequence[Clause],
        judged: Mapping[Clause, Judgement],
        rewording: Rewording,
        draft: DraftOrders,
    ) -> None:
        self.commands: list[tuple[Clause, Command]] = []
        self._clauses, self._judged, self._draft = clauses, judged, draft
        self._parser = rewording.parser
        self._units = [unit.name for unit in rewording.references.everyone]
        self._doubts = DoubtedOrders(clauses, rewording.grammar, judged).find(is_first_mail=not draft.earlier)
        self._corrections = Corrections(draft, rewording)
        self._has_orders = any(clause.meaning for clause in clauses)
        self._adding = False
        """The mail has said that what follows adds to the earlier orders."""

    def interpret(self) -> None:
        draft, judged = self._draft, self._judged
        self.commands += [(c, WaitForDeadline()) for c, each in judged.items() if each.kind is Kind.NOT_FINAL]
        to_ask: dict[Clause, list[Clause]] = {}
        """The orders that each remark puts in doubt."""
        for clause, doubt in self._doubts.items():
            if clause.meaning:
                to_ask.setdefault(doubt.remark, []).extend(
                    [] if doubt.disowns or _is_harmless(clause) else [clause]
                )
        # The form is there from the start, so that a line above it can cancel a line in it.
        for clauses in sorted(sentences_of(self._clauses), key=lambda group: not group[0].sentence.quoted):
            first = clauses[0]
            is_disowned = first in self._doubts and self._doubts[first].disowns
            if any(clause.meaning for clause in clauses):
                self._sentence(clauses)
            elif not is_disowned and (first not in to_ask or judged[first].kind in CHANGES):
                self._remark(first, judged[first])
        self._corrections.finish(self._as_an_order)
        for remark, covered in to_ask.items():
            if covered:
                involved = {remark, *covered}
                in_order = [clause for clause in self._clauses if clause in involved]
                self._ask_about(self._doubts[covered[0]].kind, in_order)
        drop_restatements(draft)
        leave_out_of_the_rest(draft, self._units)
        ask_about_contradictions(draft, self._clauses, judged)
        hold_back_what_may_be_replaced(draft)
        draft.used.update(clause for clause, _ in self.commands)

    def _sentence(self, clauses: list[Clause]) -> None:
        """One that holds an order."""
        if not any(c.meaning and (c not in self._doubts or _is_harmless(c)) for c in clauses):
            if self._judged.get(clauses[0], Judgement()).kind in CHANGES:
                self._remark(clauses[0], Judgement(self._judged[clauses[0]].kind, is_sure=False))
            return
        whole = Shape([token for clause in clauses for token in clause.shape.tokens])
        doubt = doubt_within(clauses, whole, self._judged)
        for clause in clauses:
            judged = self._judged.get(clause)
            if clause.meaning and (not doubt or _is_harmless(clause)):
                self._enter(clause, clause.meaning, whole)
            elif judged and not doubt and judged.kind not in DOUBTS_WITHIN:
                self._remark(clause, judged)
            elif judged and judged.kind in CHANGES and clause is clauses[0]:
                self._remark(clause, Judgement(judged.kind, is_sure=False))
        if doubt and not doubt.disowns and any(map(_matters, clauses)):
            self._ask_about(doubt.kind, clauses)

    def _rivals(self, kind: Kind, clauses: Sequence[Clause]) -> list[DraftOrder]:
        """The orders that these, which are in doubt, may be meant to replace."""
        orders = [order for clause in clauses for order in clause.orders if not isinstance(order, Command)]
        is_instead = any(clause.shape.has("instead|^unless") for clause in clauses)
        subjects = {order.subject() for order in (*orders, Pass()) if orders}
        replaces = self._judged.get(clauses[0], Judgement()).both_ways
        # In one mail, `otherwise Legio I to Umbria` leaves the order before it standing.
        own = self._draft.given if is_instead or kind not in CONDITIONS else []
        rivals = [e for e in own if e.order.subject() in subjects and (is_instead or not e.order.adds_up)]
        rivals = rivals or [e for e in self._draft.given if orders and e.order == Pass()]
        return [e for e in self._draft.earlier if replaces or e.order.subject() in subjects] + rivals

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
            rivals = [
                e for e in draft.given if e.adjoins(clause) and e.order.subject() == missed[0].subject()
            ]
            draft.suspend(rivals, nothing_to_cancel(line, missed[0], draft), clause)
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

    def _remark(self, remark: Clause, judged: Judgement) -> None:
        kind, draft, last = judged.kind, self._draft, self._draft.given[-1:]
        self._adding |= kind is Kind.ADDS
        if self._corrections.take_remark(remark, judged):
            return
        if last and _continues(remark, last[0]):
            draft.suspend(
                last, OpenQuestion(remark.sentence.text, "It may be part of the order before it."), remark
            )
        elif kind is Kind.PASS and not self._has_orders:
            if judged.is_sure and not draft.earlier:
                draft.given.append(DraftOrder(Pass(), remark))
                draft.used.add(remark)
            else:
                draft.ask(
                    OpenQuestion(remark.sentence.text, "It was not understood.", suggestion=(Pass(),)), remark
                )
        elif kind is Kind.ADOPTS and judged.is_sure and not (self._has_orders or draft.earlier):
            draft.ask(
                OpenQuestion(remark.sentence.text, "Please write out the orders that you mean."), remark
            )
        elif kind is Kind.ORDER or (kind in CHANGES and remark.shape.has("UNIT|NAME")):
            question = self._as_an_order(remark)
            draft.suspend(self._may_replace(remark.shape, judged, question), question, remark)

    def _may_replace(self, shape: Shape, judged: Judgement, question: OpenQuestion) -> list[DraftOrder]:
        """`Legio I only as far as Etruria` may be meant in place of the order that Legio I has."""
        draft = self._draft
        is_plain = question.about and shape.has("NAME") and not shape.has(Cue.ATTACKS)
        rivals = [
            e for e in draft.entries if is_plain and not e.order.adds_up and question.is_settled_by(e.order)
        ]
        if judged.may_amend and shape.has(POSITION, "^no ,"):
            rivals += may_be_meant(shape, draft, [])
        elif judged.may_amend and shape.has("the|that|it|this|UNIT|POWER|NUM"):
            rivals += named_by(shape, draft, self._parser.grammar)
        return list(dict.fromkeys(rivals))

    def _as_an_order(self, remark: Clause) -> OpenQuestion:
        unparsed = UnparsedLine(self._parser, remark.shape.words)
        return question_about(unparsed, remark.sentence.text, reason=reason_in(remark))

    def _ask_about(self, kind: Kind, clauses: Sequence[Clause]) -> None:
        """Orders in doubt are offered as they stand, unless the doubt may reverse them."""
        sentence = clauses[0].sentence
        if (
            kind is Kind.DETAIL
            and len(clauses) > 1
            and clauses[-1].sentence is sentence
            and sum(len(c.orders) for c in clauses) == 1
            and clauses[0].meaning
        ):
            question = question_about(UnparsedLine(self._parser, sentence.words), sentence.text)
            self._draft.used.update(clauses)
            self._draft.suspend(self._rivals(kind, clauses), question, clauses[0])
            return
        meanings = [clause.meaning for clause in clauses if clause.meaning]
        orders = [order for each in meanings for order in each.orders if not isinstance(order, Command)]
        if kind is Kind.DENIES or any(each.cancels or each.fault for each in meanings):
            orders = []
        line = " / ".join({id(clause.sentence): clause.sentence.text for clause in clauses}.values())
        names = frozenset(
            value for clause in clauses for value in clause.shape.values if isinstance(value, str)
        )
        self._draft.used.update(clauses)
        self._draft.suspend(
            self._rivals(kind, clauses),
            OpenQuestion(line, reason_for(kind), names, suggestion=tuple(orders)),
            clauses[0],
        )


def _continues(remark: Clause, last: DraftOrder) -> bool:
    """`Call it protection money` adds nothing to an order that can have no name."""
    if not (
        (remark.is_sentence or remark.shape.has("known as|called|named"))
        and last.adjoins(remark)
        and remark.shape.has(_CONTINUES)
    ):
        return False
    has_a_name = (last.clause and last.clause.may_take_a_name) or new_names(last.order)
    return bool(has_a_name) or not remark.shape.starts("call")


def _is_harmless(clause: Clause) -> bool:
    """It asks for help or a report, which no doubt need stop."""
    return any(isinstance(order, Help | Resend) for order in clause.orders)


def _matters(clause: Clause) -> bool:
    """It is more than a `wait` or a `ready`, which are not worth a question."""
    only_asks = clause.orders and all(isinstance(o, Command) and o != CancelAll() for o in clause.orders)
    return bool(clause.meaning) and not only_asks
