"""Settles each remark's kind from its chances, leaning towards a question."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import structs

from pbem.core.orders import Order
from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.splitter import Clause
from pbem.orders.remarks.classifier import chances_of, is_foreign
from pbem.orders.remarks.features import features_of
from pbem.orders.remarks.kinds import (
    CHANGES,
    DISOWNS,
    DOUBTS_AFTER,
    DOUBTS_FIRST,
    DOUBTS_WITHIN,
    HARMLESS,
    Judgement,
    Kind,
)
from pbem.orders.remarks.places import PlacedRemark, placed_remarks

_MAY_BEAR = 0.12
"""With this chance of bearing on an order, a remark is taken to."""
_MAY_BEAR_FROM_AFAR = 0.3
"""For a remark well below the last order, which is often a signature or an employer's footer."""
_MAY_BEAR_WITH_A_NUMBER = 0.06
"""For a remark after an order, with a number that is in no order."""
_MAY_BEAR_WITH_AN_IF = 0.01
"""For `if`, `maybe` and the like in an order's own sentence."""
_MAY_BE_AN_ORDER = 0.08
_WORTH_A_THOUGHT = 0.04
"""This chance of adopting or amending orders is enough to widen a question."""
_SURE = 0.6
"""With less, no order is changed without a question."""
_SURE_TO_DROP = 0.7
"""With less, no order is passed over or withdrawn without a question."""
_CERTAIN = 0.9
"""With less, a remark that opens with an order's verb is taken for an order."""
_FACING_NO_ORDER = 0.3
"""The share of its chance that counts for a doubt which points away from every order."""


def judge_remarks(clauses: Sequence[Clause], earlier: Sequence[Order]) -> dict[Clause, Judgement]:
    """`earlier` are the orders that earlier mails left in force."""
    judged = {each.clause: _judged(each) for each in placed_remarks(clauses, earlier)}
    for first, second in pairwise(clauses):
        is_near = first in judged and second in judged and second.line - first.line <= 1
        if is_near and not first.shape.values and _only_leads_up(judged[first], judged[second]):
            judged[first] = Judgement(Kind.CORRECTS, is_sure=False)
    return judged


def _only_leads_up(first: Judgement, second: Judgement) -> bool:
    """In `That is too generous. 100.` the correction shows what the doubt was."""
    is_vague = first.kind in (*DISOWNS, *CHANGES, Kind.UNSURE_AFTER) and not first.is_sure
    return is_vague and second.kind in CHANGES and second.is_sure


def _judged(remark: PlacedRemark) -> Judgement:
    clause = remark.clause
    if clause.is_heading or clause.shape.text == "and" or (clause.is_courtesy and not remark.is_one_name):
        return Judgement()
    chances = chances_of(features_of(remark.words, remark.facts))
    is_known = any(chance >= _CERTAIN for kind, chance in chances.items() if kind is not Kind.TALK)
    is_known |= len(clause.shape.tokens) == 1 and chances[Kind.TALK] >= _CERTAIN  # `END`
    if clause.is_a_command and not (is_known or clause.shape.has(Cue.IN_PLACE_OF, Cue.NEGATION)):
        return Judgement(Kind.ORDER)  # The examples cannot know a club's own verbs.
    least = _least_chance(remark)
    kind = _bearing_kind(remark, chances, least) or _other_kind(remark, chances, least)
    enough = _SURE_TO_DROP if kind in (*DISOWNS, Kind.WITHDRAWS) else _SURE
    may_be_a_footer = remark.is_far_below and len(remark.words) > 12
    judged = Judgement(
        kind,
        is_sure=chances[kind] >= enough and not (clause.asks or remark.is_only_a_date or may_be_a_footer),
        may_adopt=chances[Kind.ADOPTS] >= _WORTH_A_THOUGHT,
        may_amend=clause.shape.has(Cue.IN_PLACE_OF)
        or (_sum(chances, CHANGES) >= _WORTH_A_THOUGHT and not clause.shape.has(Cue.ATTACKS)),
    )
    is_between = remark.has_orders_to_change and remark.has_order_after
    if kind in (*HARMLESS, Kind.ORDER) or not is_between:
        return judged
    each_way = min(_sum(chances, DOUBTS_FIRST), _sum(chances, (*DOUBTS_AFTER, *CHANGES)))
    looks_down = kind in DOUBTS_AFTER and clause.shape.has("next (one|bit|line|order)")
    return structs.replace(judged, both_ways=each_way >= least or looks_down)


def _bearing_kind(remark: PlacedRemark, chances: Mapping[Kind, float], least: float) -> Kind | None:
    """The likeliest way in which it bears on orders, if together they are likely enough."""
    if max(chances[Kind.ADDS], chances[Kind.ADOPTS]) >= _SURE:
        return None
    kinds, facing_away = _may_bear(remark), _facing_no_order(remark)
    chance = sum(chances[kind] * (_FACING_NO_ORDER if kind in facing_away else 1) for kind in kinds)
    is_an_order = remark.clause.is_sentence and chances[Kind.ORDER] >= 2 * chance
    return max(kinds, key=chances.__getitem__) if chance >= least and not is_an_order else None


def _other_kind(remark: PlacedRemark, chances: Mapping[Kind, float], least: float) -> Kind:
    is_wrapped = len(remark.clause.sentence.sources) > 1
    if is_wrapped and remark.has_order_after and remark.clause.shape.starts("if .*(i|we) (would|will)"):
        return Kind.CONDITION_FIRST  # It has run into the first of a list.
    # With no order to correct, `either hold or march` can only be meant as one.
    may_be_idle = remark.clause.shape.has("UNIT|NAME|POWER|NUM|or|^cancel")
    idle = CHANGES if may_be_idle and not remark.has_orders_to_change else ()
    enough = least if least > _MAY_BEAR else _MAY_BE_AN_ORDER
    is_an_order = _sum(chances, (Kind.ORDER, *idle)) >= enough
    kind = Kind.ORDER if is_an_order else max(HARMLESS, key=chances.__getitem__)
    passes = kind in (Kind.TALK, Kind.ORDER) and chances[Kind.PASS] >= max(least, chances[Kind.ORDER])
    return Kind.PASS if passes else kind


def _sum(chances: Mapping[Kind, float], kinds: Sequence[Kind]) -> float:
    return sum(chances[kind] for kind in kinds)


def _least_chance(remark: PlacedRemark) -> float:
    """The examples have no players' names and little but English, so a mail's head and foot need more."""
    clause = remark.clause
    is_a_courtesy = clause.is_courtesy or remark.may_be_a_signature or remark.may_be_a_salutation
    if is_a_courtesy or (is_foreign(remark.words) and not remark.has_order_after):
        return _SURE
    if not clause.is_sentence and clause.shape.has(Cue.CONDITION, Cue.UNSURE, "except|apart from|instead of"):
        return _MAY_BEAR_WITH_AN_IF
    if remark.has_order_before and clause.shape.starts(r"(\( )?(but )?(not|only) if"):
        return _MAY_BEAR_WITH_AN_IF
    if remark.is_far_below:
        return _MAY_BEAR_FROM_AFAR
    return _MAY_BEAR_WITH_A_NUMBER if "new-NUM" in remark.facts and remark.has_order_before else _MAY_BEAR


def _facing_no_order(remark: PlacedRemark) -> Sequence[Kind]:
    if not remark.clause.is_sentence:
        return ()
    if not remark.has_order_after:
        return DOUBTS_FIRST
    return () if remark.has_orders_to_change else DOUBTS_AFTER


def _may_bear(remark: PlacedRemark) -> list[Kind]:
    """The kinds that would have an order to bear on, where this remark stands."""
    if not (remark.clause.is_sentence or remark.words[-1] == ":"):
        doubts: Sequence[Kind] = DOUBTS_WITHIN
    elif remark.has_order_before or remark.has_order_after:
        doubts = (*DOUBTS_FIRST, *DOUBTS_AFTER)
    else:
        doubts = DOUBTS_AFTER if remark.is_in_a_later_mail else ()
    return [*doubts, *(CHANGES if remark.has_orders_to_change else ())]
