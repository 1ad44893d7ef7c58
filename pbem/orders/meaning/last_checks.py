"""What can be checked only when a whole mail has been gone through."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import structs

from pbem.core.orders import Order
from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.splitter import Clause
from pbem.orders.meaning.advice import reason_for
from pbem.orders.meaning.draft import DraftOrder, DraftOrders
from pbem.orders.meaning.questions import OpenQuestion
from pbem.orders.remarks.kinds import Judgement, Kind

_CONTRADICTS = "It differs from an order that the same mail gives."


def drop_restatements(draft: DraftOrders) -> None:
    """`Macedon is welcome to Umbria. Make it over to him.` is one gift. Two plain lines are two."""
    seen: dict[Order, DraftOrder] = {}
    for entry in [entry for entry in draft.given if entry.order.adds_up]:
        first = seen.setdefault(entry.order, entry)
        is_repeat = entry.adds or (entry.clause and entry.clause.shape.has(Cue.ADDS))
        if first is not entry and not is_repeat and not (_is_spelt_out(first) and _is_spelt_out(entry)):
            draft.remove([entry])


def _is_spelt_out(entry: DraftOrder) -> bool:
    clause = entry.clause
    return bool(
        clause and clause.is_sentence and entry.order in clause.orders and not clause.shape.has("it|him")
    )


def leave_out_of_the_rest(draft: DraftOrders, units: Collection[str]) -> None:
    """`Everyone else holds` is not for a unit that has been told where to go, or to disband."""
    rest = [e for e in draft.given if e.clause and e.clause.meaning and e.clause.meaning.for_the_rest]
    is_open = any(question.names.isdisjoint(units) for question in draft.questions)
    if rest and (clause := rest[0].clause) and (is_open or (rest == draft.entries and not draft.questions)):
        draft.remove(rest)
        draft.ask(
            OpenQuestion(clause.sentence.text, reason_for(Kind.DETAIL), suggestion=clause.orders), clause
        )
        return
    others = [entry for entry in draft.entries if entry not in rest]
    unsure = {name for question in draft.questions for name in question.names}
    for entry in rest:
        own = [other.order for other in others if other.about & entry.about]
        is_busy = any(order.subject() == entry.order.subject() or _is_absolute(order) for order in own)
        if is_busy or entry.about & unsure:
            draft.remove([entry])


def _is_absolute(order: Order) -> bool:
    """It has no amount and no list of choices, as `disband` and `embark` have none."""
    return not any(isinstance(value, int | tuple) for value in structs.astuple(order))


def ask_about_contradictions(
    draft: DraftOrders, clauses: Sequence[Clause], judged: Mapping[Clause, Judgement]
) -> None:
    """Two orders on one subject may be options, in a list, or else a quotation, with talk between them."""
    places = {clause: at for at, clause in enumerate(clauses)}
    last: dict[object, tuple[DraftOrder, Clause]] = {}
    for entry in list(draft.given):
        order, clause = entry.order, entry.clause
        if not clause or clause.sentence.quoted or order.adds_up or order.is_report:
            continue
        other, start = last.get(order.subject(), (entry, clause))
        last[order.subject()] = entry, clause
        between = (
            judged[each].kind for each in clauses[places[start] + 1 : places[clause]] if each in judged
        )
        are_options = (
            start.sentence.bulleted and clause.sentence.bulleted and start.paragraph == clause.paragraph
        )
        if other.order != order and (are_options or Kind.TALK in between):
            draft.remove([entry])
            question = OpenQuestion(clause.sentence.text, _CONTRADICTS, suggestion=(order,))
            draft.suspend([other] if other in draft.given else [], question, clause)


def hold_back_what_may_be_replaced(draft: DraftOrders) -> None:
    """An earlier mail's order waits with any on its subject that a question offers or holds back."""
    renewed = draft.renewed
    for at, question in enumerate(draft.questions):
        subjects = {order.subject() for order in (*question.suggestion, *question.suspended)} - renewed
        if rivals := [entry for entry in draft.earlier if entry.order.subject() in subjects]:
            draft.remove(rivals)
            held = (*(entry.order for entry in rivals), *question.suspended)
            draft.questions[at] = structs.replace(question, suspended=held)
