"""Whether a remark is about an order already given, and which."""

from functools import reduce

from pbem.orders.clauses.cues import CHANGES, POSITION, Cue
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause
from pbem.orders.clauses.word_classes import FUNCTION_WORDS
from pbem.orders.grammar.forms import Grammar
from pbem.orders.meaning.draft import DraftOrder, DraftOrders
from pbem.orders.text.words import numeral

REACH = 40
"""How many orders back a correction is looked for."""
_EMPTY = (
    *CHANGES,
    FUNCTION_WORDS,
    r"orders?|line|whole \w+|above|lot|p|s|appl\w+|tear|cross|rub|throw|knock",
)
_POINTS = "(both|all|that|this|it|those|these|them|the above)(?! [a-z]+ [a-z]+ [a-z])"
_SPARES = r"^keep|^leave .*(alone|as (it )?is)"
_TAKES_BACK = r"""(was|is) a (typo|mistake|error)|^(?!i |we )(\w+ )?(don't|do not) \w+|^lose the
    |no longer want|^(replace|change) .*(with|to)$|no need|^no (?!NUM)\w+( (for|to) \w+)?$"""


def named_by(shape: Shape, draft: DraftOrders, grammar: Grammar) -> list[DraftOrder]:
    """The orders that share the most with these words: `the Socii move`, `that gold`."""
    if found := _by_position(shape, draft):
        return found
    phrases = (shape.texts[end : end + 2] for _, end, _ in shape.find("the|that|my|his(?! own)|no|not|don't"))
    rest = reduce(Shape.without, (Cue.KEEPS, *_EMPTY), shape)
    content = set(filter(str.isalpha, rest.texts)) & set(grammar.keywords).union(*phrases)
    values = set(shape.values)

    def score(entry: DraftOrder) -> int:
        is_said = not content.isdisjoint(entry.words)
        is_meant = not content.isdisjoint(grammar.words_of(type(entry.order)))
        return 2 * (len(entry.values & values) + is_said) + is_meant

    scores = {entry: score(entry) for entry in draft.entries[-REACH:]} if content or shape.values else {}
    best = max([1, *scores.values()])
    return [entry for entry in scores if scores[entry] == best]


def withdrawn_by(
    remark: Clause, draft: DraftOrders, grammar: Grammar, in_doubt: list[DraftOrder]
) -> list[DraftOrder]:
    """What `scratch that` or `drop the gift` plainly withdraws. None at all if it is not plain.

    `in_doubt` is what the remarks just before it may be about.
    """
    # `Drop the gift, keep the move` withdraws only what its own clause names.
    parts = [
        part
        for part in remark.shape.split("[,:-](?! NUM)|but|and(?! NUM)|so")
        if not part.has(_SPARES, Cue.KEEPS)
    ]
    verbs = [part for part in parts if part.has(Cue.WITHDRAWS, _TAKES_BACK)]
    if (
        not verbs
        or remark.asks
        or remark.shape.has(Cue.CONDITION, "maybe|perhaps|might|except|apart from|other than|but (not|the)")
    ):
        return []
    shape, whole = (Shape([token for part in each for token in part.tokens]) for each in (verbs, parts))
    is_bare = not (parts[0].has(Cue.OUTSIDE) and shape.has("it")) and any(
        part.only(*_EMPTY) for part in verbs
    )
    shape = whole if is_bare and (whole.has(POSITION) or named_by(whole, draft, grammar)) else shape
    listed, named = draft.given or draft.earlier, named_by(shape, draft, grammar)
    if shape.has("one of|cancel one|half|part|some", Cue.UNSURE) or not listed:
        return []
    if shape.has(POSITION):
        return _by_position(shape, draft)
    if named:
        covers = set(shape.values) <= set[object]().union(*(entry.values for entry in named))
        return named if covers and (len(named) == 1 or shape.has("both|all|orders|moves")) else []
    points = any(shape.cut(end).starts(_POINTS) for _, end, _ in shape.find(Cue.WITHDRAWS))
    if (
        shape.values
        or remark.shape.has(_SPARES, Cue.KEEPS)
        or not (points or is_bare)
        or not shape.has(Cue.WITHDRAWS, "don't|not|typo|mistake|error")
    ):
        return []
    if shape.has("(all|everything) (\\w+ )?(with|to|for|about|that \\w+|involving)"):
        return []
    is_all = (shape.has("all|everything|above|lot|whole") and not shape.has("(line|one|order) above")) or (
        shape.has("those|these|them") and not (draft.given or len(in_doubt) == 1 or shape.has("don't|not"))
    )
    if len(listed) == 1 or is_all or (shape.has("both") and len(listed) == 2):
        return listed
    if len(in_doubt) == 1:
        return in_doubt
    stands_alone = listed[-2].clause is not listed[-1].clause and not shape.has("those|these|them|both")
    return listed[-1:] if stands_alone and listed[-1].adjoins(remark) else []


def _by_position(shape: Shape, draft: DraftOrders) -> list[DraftOrder]:
    """`Item 2` is of this mail's orders, or of the earlier mail's if there was only one."""
    listed = draft.given or draft.earlier
    if not (listed and shape.has(POSITION)) or (not draft.given and len(draft.history) > 2):
        return []
    for start, _, _ in shape.find(r"[a-h] \)"):
        return listed["abcdefgh".index(shape.texts[start]) :][:1]
    if shape.has("NUM (, NUM )*and NUM"):
        return [entry for place, entry in enumerate(listed, 1) if place in shape.values]
    found = shape.find(f"{POSITION}|NUM")
    if len(found) > 1:
        return []
    if not (nth := found[0][2]["nth"]):
        place = int(shape.named("NUM")[0].value or 0)
        return listed[place - 1 : place]
    # Of two orders on one subject, `the first` is the earlier of those two.
    twins = [entry for entry in listed if entry.order.subject() == listed[-1].order.subject()]
    among = twins if len(twins) > 1 else listed
    if nth == "middle":
        return listed[1:2] if len(listed) == 3 else []
    place = len(among) if nth in ("last", "bottom", "final") else int(numeral(nth) or 1)
    return among[place - 1 : place]
