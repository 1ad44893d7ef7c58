"""Judges a remark in the same sentence as an order: a reason or a flourish, or something that changes it.

A reason, or a statement of its own, may have a `not` or a `was`, and may name things. Any other words are
harmless only if they have no doubt, and no name, number or quantity that the order lacks.
"""

from collections.abc import Collection, Sequence

from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause
from pbem.orders.clauses.word_classes import DETERMINERS, PREPOSITIONS, QUANTITY, STATEMENT, THIRD_PARTY
from pbem.orders.meaning.doubted_orders import Doubt, doubt_in
from pbem.orders.meaning.questions import values_in

_SUBJECT = r"(i|we|he|they|you|it|the|my|there|no\w*|\w+'\w+|[A-Z]+(?! as possible))"
_REASON_BEFORE = "(so|therefore)( please)?$|^(since|because|as|seeing)|, for$"
_REASON_AFTER = rf"""^([,(-] )?(just )?(because|'?cos|cause|bc|since|lest
    |on the (principle|grounds)|for the \w* ?reason|in order
    |in case(?! of)|ready|before|while (i|we) (still )?can|for (SELF|he|i
    |we|they|it is)|so (that|as|{_SUBJECT})|as ({_SUBJECT}|\w+ (would
    |once|said|says))|where(?! (it|they) (will|is|are))
    |(there )?to (?!the |[A-Z]|be (sent|done|paid))[a-z]+)"""
_DETAIL = rf"""(?<!our )NUM(?! small| big| things?| orders?| -)|UNIT|NAME|FOE|___|^against POWER|^and back
    |loan|(?<!a )(?!some [a-z]|half [a-z]+$|rest(?! of)|twice the|part of a)({QUANTITY})(?! of [a-z]{{5}})
    |exchange|return|tomorrow|in (the )?(spring|summer|autumn|winter)|for a (turn|season|year|while)"""
"""What could make it another order."""
_COUNTS_UP = "in addition|on top of|separately|as well as (the|my|that)|making NUM|all NUM of them"
_CUT_SHORT = f"^(, )?and .*({PREPOSITIONS}|{DETERMINERS}|gets?|gives?|pays?)$"
_NAMING = r"^as(?! (ever|always|before|planned|part)\b)|^with .*generals?"
_DECLARES = r"""orders?|line|known|notice|will of|^let it be|this \w+ it|^it (is|'s) with|meant?( to \w+)?$
    |(say|announce|inform you) that$"""


def is_a_reason(remark: Clause, sentence: Sequence[Clause]) -> bool:
    return remark.shape.has(_REASON_AFTER) or (
        remark is not sentence[-1] and remark.shape.has(_REASON_BEFORE)
    )


def doubt_within(remark: Clause, sentence: Sequence[Clause], below: Collection[Clause]) -> Doubt | None:
    """`below` are the remarks that may bear on an order before them."""
    shape, leads, is_reason = remark.shape, remark is sentence[0], is_a_reason(remark, sentence)
    if remark is not sentence[-1] and shape.has(":$"):
        return None
    is_whole = shape.has(STATEMENT, Cue.SOCIAL) and (leads or shape.starts("[,(-]|and"))
    harmless = _harmless_doubts(shape, is_reason=is_reason, is_whole=is_whole)
    if cue := next((cue for cue in shape.doubts if cue not in harmless), None):
        return Doubt(remark, cue, disowns=_quotes(remark, sentence))
    if (
        shape.has("^(. )?or|or (not|[A-Z]+|to|maybe|else|it|them)|but(?= .*(UNIT|NAME|NUM|keep|leave))")
        and not is_reason
    ):
        return Doubt(remark, Cue.UNSURE)
    ordered = set(values_in(tuple(order for clause in sentence for order in clause.orders)))
    more = Shape([token for token in shape.tokens if token.value not in ordered])
    may_name = not leads and any(clause.may_take_a_name for clause in sentence)
    is_cut_short = remark is sentence[-1] and not remark.sentence.ending and shape.has(_CUT_SHORT)
    if is_cut_short or shape.has("except|apart from|other than|(bar|save|but) (the )?UNIT"):
        changes = True
    elif is_reason:
        changes = more.has("^to .*NUM(?! :)(?<!: NUM)") or (
            may_name and shape.has(_NAMING) and not shape.has(STATEMENT)
        )
    elif leads:
        changes = _lead_changes(shape, more, is_whole=is_whole)
    elif shape.has(Cue.POINTS_ON, "(killed|lost|took|sacked) .*(general|camp)"):
        changes = True
    elif is_whole:
        takes_back = remark in below and shape.has(r"but|only|^. (i|we) \w+n't|not (it|that|them)(?! \w)")
        changes = takes_back or (more.has("NUM|half") and not shape.has(Cue.OUTSIDE, Cue.ACCOUNTS))
    else:
        words = [word for word in shape.words if not word.is_mark and word.text not in ("and", "to", "via")]
        capitals = [word.typed[0].isupper() for word in words]
        names = may_name and (shape.has(_NAMING) or any(capitals[:2]))
        changes = (more.has(_DETAIL) and not shape.has(_COUNTS_UP)) or all(capitals) or names
    return Doubt(remark, None) if changes or (may_name and shape.has(r"call\w*|nam(e|ed|ing)")) else None


def _quotes(remark: Clause, sentence: Sequence[Clause]) -> bool:
    """It gives the order as another's words, or labels it as another turn's."""
    shape = remark.shape
    if remark is not sentence[0]:
        return sentence[0].shape.starts('"') and shape.starts(r'(, )?(" )?(says|said|writes|wrote)')
    reports = shape.has(Cue.VOICE) and not shape.has(
        r"^(?!according)\w+ing|(but|so)$|as|like|^(?!.*(me|us) to ).*and$"
    )
    is_a_label = shape.has(Cue.OTHER_TIME, Cue.UNREAL) and not shape.has(STATEMENT, "(but|so|and)$|as|like")
    return (reports or is_a_label) and doubt_in(remark).disowns


def _lead_changes(shape: Shape, more: Shape, *, is_whole: bool) -> bool:
    """For words before the order. `more` is without the order's own names and numbers."""
    is_own = shape.has(Cue.CONFIRMS, _DECLARES) and not shape.has(THIRD_PARTY)
    governs = shape.has(STATEMENT, "that$") and not (is_own or shape.has("([,(-]|and|but|then|while)$"))
    governs = governs or (not is_own and shape.has(r"that (i|we|i'm|i'll|UNIT|SELF) .*and$"))
    has_a_detail = more.has(f"NUM(?! things?| orders?)|UNIT|NAME|FOE|({QUANTITY})( of)?( ,)?$")
    is_explained = is_whole or shape.has("news|results?|time", _COUNTS_UP)
    return (
        governs
        or shape.has(r"^POWER( ,)?$|^\w+ and$|(call|name) (it|them)")
        or (has_a_detail and not is_explained)
    )


def _harmless_doubts(shape: Shape, *, is_reason: bool, is_whole: bool) -> set[Cue]:
    """A `not` or a `was` in a statement of its own is about that statement, and not about the order."""
    harmless = set()
    if (
        is_whole
        or is_reason
        or shape.has(r"^([,(-] )?(with|without|no|nothing|and not|for no)|\w+ no \w+|you never|not \w+ing to")
    ):
        harmless |= {Cue.PAST, Cue.NEGATION}
    if is_reason:
        harmless |= {Cue.OTHER_TIME, Cue.VOICE, Cue.UNSURE, *([Cue.UNREAL] if shape.starts("to") else [])}
    if is_whole and shape.has(r"sorry|apolog\w+|thanks?"):
        harmless.add(Cue.OTHER_TIME)
    if shape.has("let me know|(sorry|apologies) if") or (is_reason and shape.has("in case")):
        harmless.add(Cue.CONDITION)
    return harmless
