"""Which of the orders already given a correction is about."""

from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause
from pbem.orders.clauses.word_classes import FUNCTION_WORDS
from pbem.orders.grammar.forms import Grammar
from pbem.orders.meaning.draft import DraftOrder, DraftOrders
from pbem.orders.text.words import numeral

REACH = 40
"""How many orders back a correction is looked for."""
POSITION = r"""(?<=cancel )NUM(?= and NUM$|$)
    |(items?|numbers?|no|lines?|orders?|points?|paragraphs?|#) (\. )?(NUM|(\( )?[a-h] \))|(\( )?[a-h] \)
    |(the|that|my|^\(|^) ?(?P<nth>first|second|third|fourth|last|top
    |middle|bottom|final)(?= (one|of|order|line|item|bit|part)|$)"""
"""An order's place in a list."""
_IN_PART = """one of|cancel one|half|part|some|except|apart from|other than|but (not|the)|^(only|just) the
    |(all|everything) (\\w+ )?(with|to|for|about|that \\w+|involving|else|but|after|before)"""
_COUNTERMANDS = r"(not|\w+n't) (\w+ )?(cancel|withdraw|scrap|ignor|delet|chang|replac)\w*|^leave it$"
_SEVERAL = "voyage|expedition|trip"
"""One of these may take several orders."""
_CLAUSE_END = "[,:-](?! NUM)|but|and(?! NUM| \\()|so"
_POINTS = r"(both|all|that|this|it|those|these|them|above)(?! [a-z]+ [a-z]+ [a-z])"


def named_by(shape: Shape, draft: DraftOrders, grammar: Grammar) -> list[DraftOrder]:
    """The orders that share the most with these words: `the Socii move`, `that gold`."""
    if found := _by_position(shape, draft):
        return found
    shape = shape.without(Cue.KEEPS)
    nouns = shape.without(FUNCTION_WORDS).texts
    phrases = (shape.texts[end : end + 2] for _, end, _ in shape.find("the|that|my|his(?! own)|no|not|don't"))
    content = set(filter(str.isalpha, nouns)) & set(grammar.keywords).union(*phrases) - {"order", "orders"}
    content |= {"gold"} if shape.has("money|cash") else set()
    endings = ("", "ing", "s", "r", "ment", "ments")
    stems = {word.removesuffix(ending) for word in content for ending in endings}
    values = set(shape.values)

    def score(entry: DraftOrder) -> int:
        is_said, words = not stems.isdisjoint(entry.words), grammar.words_of(type(entry.order))
        return 3 * (len(entry.values & values) + is_said) + bool(stems & words) + bool(content & words)

    scores = {entry: score(entry) for entry in draft.entries[-REACH:]} if content or shape.values else {}
    best = max([1, *scores.values()])
    return [entry for entry in scores if scores[entry] == best]


def may_be_meant(shape: Shape, draft: DraftOrders, named: list[DraftOrder]) -> list[DraftOrder]:
    """All that an unclear correction may be about. `named` is what it seems to name."""
    parts = shape.split(_CLAUSE_END)
    several = sum(bool(part.values) for part in parts) > 1 or _names_several(parts)
    spares = shape.has(Cue.EXCEPTS, _SEVERAL, r"stands? .*but|only|just|rest|both|NUM \w{4,}s") or (
        shape.has(POSITION) and shape.has("instead")
    )
    if not named or spares or several:
        return draft.entries if shape.has("earlier|previous") else draft.given or draft.earlier
    subjects = {entry.order.subject() for entry in named if entry.clause}
    return [entry for entry in draft.entries[-REACH:] if entry in named or entry.order.subject() in subjects]


def is_plain(remark: Clause) -> bool:
    """A withdrawal with no doubt, no exception and no `don't cancel`."""
    return not (remark.asks or remark.shape.has(Cue.CONDITION, Cue.UNSURE, _IN_PART, _COUNTERMANDS))


def _names_several(parts: list[Shape]) -> bool:
    """As `the alliance yes, the money no` does."""
    return (
        sum(
            part.has(f"{Cue.DEALINGS}|alliance|move|gold|fleet") and not part.has(Cue.KEEPS) for part in parts
        )
        > 1
    )


def withdrawn_by(
    remark: Clause, draft: DraftOrders, grammar: Grammar, in_doubt: list[DraftOrder]
) -> list[DraftOrder]:
    """What `scratch that` or `drop the gift` plainly withdraws. None at all if it is not plain.

    `in_doubt` is what the remarks just before it may be about.
    """
    # `Drop the gift, keep the move` withdraws only what its own clause names.
    parts = [part for part in remark.shape.split(_CLAUSE_END) if not part.has(Cue.KEEPS)]
    shape = Shape([token for part in parts for token in part.tokens])
    listed, named = draft.given or draft.earlier, named_by(shape, draft, grammar)
    if not (parts and listed and is_plain(remark)) or (len(draft.entries) > 1 and _names_several(parts)):
        return []
    if shape.has(POSITION):
        return _by_position(shape, draft)
    if named and shape.has(_SEVERAL):
        return []
    if named:
        covers = set(shape.values) <= set[object]().union(*(entry.values for entry in named))
        is_whole = len(named) == 1 and not shape.has("and|both|too|as well|either|neither")
        return (
            named if covers and (is_whole or (len(named) > 1 and shape.has("both|all|orders|moves"))) else []
        )
    if shape.values or any(part.has(Cue.KEEPS) for part in remark.shape.split(_CLAUSE_END)):
        return []
    is_all = (
        shape.has("all|everything|above|lot|whole \\w+$")
        and not shape.has("(line|one|order) above|(after|at) all")
    ) or (shape.has("those|these|them") and not (draft.given or len(in_doubt) == 1 or shape.has("don't|not")))
    if len(draft.entries) == 1 or is_all or (shape.has("both") and len(listed) == 2):
        return listed
    if not (shape.has(_POINTS) or len(shape.tokens) < 4):
        return []
    if len(listed) == 1 or len(in_doubt) == 1:
        return listed if len(listed) == 1 else in_doubt
    stands_alone = listed[-2].clause is not listed[-1].clause and not shape.has("those|these|them|both")
    return listed[-1:] if stands_alone and listed[-1].adjoins(remark) else []


def _by_position(shape: Shape, draft: DraftOrders) -> list[DraftOrder]:
    """`Item 2` is of this mail's orders, or of the earlier mail's if there was only one."""
    listed = draft.given or draft.earlier
    if not (listed and shape.has(POSITION)) or (not draft.given and len(draft.history) > 2):
        return []
    if letters := {shape.texts[start] for start, _, _ in shape.find(r"[a-h] \)")}:
        return [entry for letter, entry in zip("abcdefgh", listed, strict=False) if letter in letters]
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
