"""Why an order is not carried out as it stands, and the doubts that its own sentence raises."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause
from pbem.orders.remarks.kinds import CHANGES, DISOWNS, DOUBTS_WITHIN, Judgement, Kind

_REQUEST = "(can|could|would|will) you|chance you could|^(can|could) .*please$"
_ENQUIRY = "if|whether|or|tell|check|advise"
_EXCEPTION = "(except( for)?|apart from|other than) (the )?UNIT"
_MORE_OF_A_RESULT = "generals?|camp|baggage"
_NEW_NAME = "called|named|call (it|her|them)|^as [^a-zA-Z]"


class Doubt(Struct, frozen=True):
    remark: Clause
    kind: Kind
    disowns: bool = False
    """They are plainly not the player's orders for this turn, so there is nothing to ask."""

    @property
    def asked(self) -> "Doubt":
        return Doubt(self.remark, self.kind)


def doubt_in(remark: Clause, judged: Judgement) -> Doubt:
    return Doubt(remark, judged.kind, disowns=judged.kind in DISOWNS and judged.is_sure)


def doubt_within(
    sentence: Sequence[Clause], whole: Shape, judged: Mapping[Clause, Judgement]
) -> Doubt | None:
    """For a sentence that holds an order. A label that ends in a colon is left to `doubted_orders`."""
    remarks = [clause for clause in sentence if not clause.meaning]
    unlabelled = (each for each in remarks if each is sentence[-1] or not each.shape.has(":$"))
    if doubts := [doubt_in(each, judged[each]) for each in unlabelled if judged[each].kind in DOUBTS_WITHIN]:
        return doubts[0] if len(doubts) == len(sentence) - 1 else doubts[0].asked
    if _is_anothers(sentence, whole, judged):
        return Doubt(sentence[0], Kind.DISOWNS_FIRST)
    if _loses_a_detail(sentence):
        return Doubt(sentence[0], Kind.DETAIL)
    if sentence[0].asks and not (whole.has(_REQUEST) and not whole.has(_ENQUIRY)):
        return Doubt(sentence[0], Kind.UNSURE_AFTER)
    is_corrected = any(judged[each].kind in CHANGES for each in remarks)
    return Doubt(sentence[0], Kind.DENIES) if not is_corrected and _clashes(sentence, whole) else None


def _is_anothers(sentence: Sequence[Clause], whole: Shape, judged: Mapping[Clause, Judgement]) -> bool:
    """It is a quotation, or has another's subject: `Carthage will sail to Sicilia and ally with Macedon`."""
    if whole.starts('"') and any(not each.meaning and each.shape.has(r'" \w+') for each in sentence):
        return True
    return any(
        judged[remark].kind is Kind.ORDER
        and remark.shape.has("(POWER|FOE) .*and$")
        and not order.shape.has("^(the )?(UNIT|i|we)")
        for remark, order in pairwise(sentence)
        if order.meaning and not remark.meaning
    )


def _loses_a_detail(sentence: Sequence[Clause]) -> bool:
    """A remark holds an exception to the order, more of a result, or a name for what the order makes."""
    is_a_result = any(order.is_report for each in sentence for order in each.orders)
    return any(
        remark.shape.has(_EXCEPTION)
        or (is_a_result and remark.shape.has(_MORE_OF_A_RESULT))
        or (before and before.may_take_a_name and remark.shape.has(_NEW_NAME))
        for before, remark in zip([None, *sentence], sentence, strict=False)
        if not remark.meaning
    )


def _clashes(sentence: Sequence[Clause], whole: Shape) -> bool:
    """It has two orders on one subject."""
    orders = [order for c in sentence if c.meaning and not c.meaning.for_the_rest for order in c.orders]
    # In `take 25 off the Socii and disband them`, the second only says the first again.
    if whole.has(Cue.ADDS) or not whole.has("it|them|him"):
        orders = [order for order in set(orders) if len(sentence) > 1 and not order.adds_up]
    return len({(order.subject(), order.adds_up and type(order)) for order in orders}) < len(orders)
