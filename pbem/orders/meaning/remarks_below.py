"""Finds the remarks that may bear on an order before them, in this mail or an earlier one.

A remark can touch an order only by leaning on it for its sense, or by referring to it. So what is left of a
remark, once its talk is taken out, must stand by itself, and may refer to an order only to comment on it.
"""

from collections.abc import Collection, Sequence

from pbem.core.orders import Order
from pbem.orders.clauses.cues import CHANGES, POSITION, SERIOUS, Cue
from pbem.orders.clauses.splitter import Clause
from pbem.orders.clauses.word_classes import FIRST_PERSON, FUNCTION_WORDS, QUANTITY, STATEMENT, THIRD_PARTY
from pbem.orders.meaning.harmless_talk import (
    POINTER,
    RESERVES,
    THE_ORDERS,
    HarmlessTalk,
    leans,
    parts_of,
    without_pleasantries,
)

_SECOND_THOUGHT = rf"""(item|number|line|order|paragraph)s? NUM|only (\w+ )?NUM|make (it|that) .*NUM
    |(^|(?<!thanks )(?<!cheers )[,:(-] )(no |just |say |to |in )?(NUM( \w+)?|NAME|UNIT)( \)| only)?(?=$| ,)
    |^POWER$|^(?!no |sorry |actually |stop |hold )({Cue.HESITATES}|later :)(?! for| until| till)(?= .)"""
"""A bare name or number, or a cry such as `oops`."""
_ACTS_ON_IT = r"NUM( \w+)?$|leave|keep|stays?|remains?|stop|save|POWER (has|'s) just"


def remarks_below(
    clauses: Sequence[Clause], talk: HarmlessTalk, earlier: Collection[object], *, is_later: bool
) -> set[Clause]:
    """`earlier` has the names and numbers in the orders in force. With `is_later`, a mail gave them."""
    found: set[Clause] = set()
    ordered, order, chat = set(earlier), None, None
    given: list[Order] = []
    is_sequel = is_later and not any(clause.meaning for clause in clauses)
    for clause in clauses:
        if clause.meaning:
            ordered.update(clause.shape.values)
            given += clause.orders
            order, chat = clause, None
        elif not clause.is_courtesy and (order or earlier):
            remark = _Remark(clause, talk, order, follows_talk=chat == clause.paragraph, is_sequel=is_sequel)
            if remark.may_bear(ordered) or (_ends_in_twins(given) and not _is_chat(clause)):
                found.add(clause)
                chat = None
            elif any(map(talk.is_talk, parts_of(clause.shape))) and talk.has_a_topic(clause.shape):
                chat = clause.paragraph
    return found


def _ends_in_twins(orders: Sequence[Order]) -> bool:
    """The last two would add up, but one may be a slip for the other."""
    return len(orders) > 1 and orders[-1].adds_up and orders[-1].subject() == orders[-2].subject()


def _is_chat(remark: Clause) -> bool:
    return remark.shape.has(Cue.OUTSIDE, Cue.ADDS) or not without_pleasantries(remark.shape).has(r"\w+")


class _Remark:
    def __init__(
        self, clause: Clause, talk: HarmlessTalk, order: Clause | None, *, follows_talk: bool, is_sequel: bool
    ) -> None:
        """`order` is the last one before it in this mail. A sequel is a later mail that has no order."""
        self._clause, self._talk, self._order, self._is_sequel = clause, talk, order, is_sequel
        self._rest = rest = talk.without_talk(clause.shape)
        first = parts_of(clause.shape)[0]
        self._follows_talk = follows_talk or (talk.is_talk(first) and len(first.tokens) > 1)
        """Then that talk can explain its `it` or its `but`."""
        self._changes, self._denies = rest.has(Cue.CORRECTS), rest.has(Cue.NEGATION)
        self._doubts = self._changes or clause.asks or rest.has(*SERIOUS, RESERVES)

    def may_bear(self, ordered: set[object]) -> bool:
        """`ordered` has the names and numbers in the orders before it."""
        whole, rest = self._clause.shape, self._rest
        if whole.has(Cue.NOT_FINAL):
            return False
        if self._has_a_value(ordered) or self._ends_the_order():
            return True
        if not rest.has(r"\w+|\^"):
            return False
        if rest.has(Cue.DEFERS, Cue.WITHDRAWS, Cue.UNREAL, Cue.REPLACES, POSITION) or self._leans():
            return True
        if rest.has(THE_ORDERS):
            is_comment = rest.has(Cue.OUTSIDE, Cue.CONFIRMS, Cue.ADDS, STATEMENT)
            return self._doubts or self._denies or rest.has(THIRD_PARTY) or not is_comment
        if rest.has(POINTER) and not self._follows_talk:
            is_calm = self._is_sequel and "!" not in self._clause.sentence.ending
            return self._doubts or is_calm or not self._only_comments()
        is_named = not ordered.isdisjoint(name for name in rest.values if isinstance(name, str))
        if is_named or rest.has(self._talk.a_kind):
            return self._is_against(is_named=is_named)
        places_it = rest.has(r"(they|it) (\w+ ){1,2}(in|to|at) NAME")
        return not rest.has(Cue.OUTSIDE) and (self._changes or places_it or self._has_no_other_topic())

    def _has_a_value(self, ordered: set[object]) -> bool:
        """It has a name or a number that could take the place of one in an order."""
        shape = self._clause.shape
        numbers = {token.value for token in shape.named("NUM")}
        counts = (numbers & ordered - {1}) or (numbers and self._is_sequel)
        is_explained = shape.has(Cue.OUTSIDE, "^NAME , NAME") or (
            counts and shape.has(Cue.ACCOUNTS, Cue.SOCIAL, Cue.ADDS) and not shape.has("(up|down) to NUM")
        )
        return not is_explained and (bool(counts and self._clause.is_sentence) or shape.has(_SECOND_THOUGHT))

    def _ends_the_order(self) -> bool:
        """It opens with a small letter under an order with a capital, or names what the order makes."""
        order, clause = self._order, self._clause
        if not order or not clause.is_sentence or clause.asks or clause.shape.has(Cue.OUTSIDE):
            return False
        is_small = (
            clause.sentence.text[0].islower()
            and order.sentence.text[0].isupper()
            and not clause.sentence.bulleted
        )
        words = (word for token in clause.shape.tokens[1:] if not token.value for word in token.words)
        names_it = order.may_take_a_name and clause.shape.has("it|them")
        return (is_small and bool(clause.doubts)) or (
            names_it and any(w.typed[1:] and w.typed.istitle() for w in words)
        )

    def _leans(self) -> bool:
        """It opens with `no,`, `oops,` or `unless`, or is a later mail's apology."""
        rest, first = self._rest, next(iter(self._rest.split(",")), self._rest)
        if rest.has(", sorry$") and (self._is_sequel or len(rest.tokens) == 2):
            return self._is_sequel
        hesitates = first.has(*CHANGES) or (first.has(Cue.NEGATION) and not self._follows_talk)
        is_empty = first.only(*CHANGES, FUNCTION_WORDS) and not rest.has("forgot")
        return (hesitates and is_empty) or (leans(rest) and not self._follows_talk)

    def _only_comments(self) -> bool:
        """`He asked for it` only comments. `Take it off`, `Half that` and `The cat typed that` do more."""
        rest, is_near = self._rest, self._order and self._order.paragraph == self._clause.paragraph
        lead = rest.cut(0, rest.find(POINTER)[0][0])
        commands = len(lead.tokens) in (1, 2) and not lead.has(STATEMENT, r"let|worth|bring|so|\w+ing|[,(-]")
        is_past = rest.has(Cue.PAST, r"\w+ed th\w+|(has|have|'s) \w+ne")
        is_news = is_past and not rest.starts(r"(\( )?(they\S*|somebody|he(?! has| 's))")
        denies = self._denies and not rest.has("won't")
        muses = rest.has(FIRST_PERSON, "me|my") and not (is_near or "!" in self._clause.sentence.ending)
        return not (commands or is_news or denies or muses or rest.has(QUANTITY, "NUM|POWER 's|his$"))

    def _is_against(self, *, is_named: bool) -> bool:
        """For a remark about something in an order. In a later mail, sent for a reason, it always is."""
        rest = self._rest
        if rest.has(Cue.OUTSIDE):
            return self._changes or self._denies
        if not is_named:
            return (
                self._doubts or self._denies or self._is_sequel or rest.has(r"can|\w+'ll|^\w+ (the|that|my)")
            )
        denies = rest.has(r"(?<!will )(?<!shall )(?<!did )not|no|nothing|(is|are|do|does|ca|need)n't")
        is_unsure = rest.has(Cue.UNSURE, "too") and not rest.has(Cue.PAST, "will")
        return (
            self._is_sequel
            or self._changes
            or denies
            or is_unsure
            or rest.has(Cue.CONDITION, RESERVES, _ACTS_ON_IT)
        )

    def _has_no_other_topic(self) -> bool:
        """Then it can only be about the orders, unless it is a title, a saying or a cheer."""
        rest, ending = self._rest, self._clause.sentence.ending
        is_a_title = len(rest.tokens) < 3 and not (ending or self._doubts or self._denies)
        is_before_orders = not (self._order or self._is_sequel)
        if self._follows_talk or is_a_title or is_before_orders or rest.has("UNIT|NAME|POWER|FOE"):
            return False
        if self._talk.topic_words(rest) or "!" in ending:
            if self._clause.asks and rest.has(r"an? \w+") and not rest.has(FIRST_PERSON):
                return False  # It asks about something new.
            is_own_no = rest.has(f"{FIRST_PERSON}|he|no$|never$") and not rest.has(r"you\S*")
            return self._doubts or (self._denies and is_own_no)
        return self._doubts or self._denies or not rest.has(STATEMENT, Cue.CONFIRMS, Cue.ADDS, "^.$")
