"""Finds how far a remark's doubt reaches: `Last turn I ordered:` above orders, `Only joking!` below them.

Doubted orders are asked about. They are passed over only if the remark plainly disowns them, as a joke,
another turn's or another's words, and the player does not go on to agree with them.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import takewhile

from msgspec import Struct

from pbem.orders.clauses.cues import CHANGES, SERIOUS, TURN, Cue
from pbem.orders.clauses.splitter import Clause, sentences_of
from pbem.orders.clauses.word_classes import FIRST_PERSON, STATEMENT
from pbem.orders.grammar.forms import Grammar
from pbem.orders.meaning.harmless_talk import HarmlessTalk, parts_of
from pbem.orders.meaning.remarks_above import bears_on_what_follows, introduces

_ADOPTS = r"""(those|these|that|they) (are|is|'s) (\w+ )?(my|our) orders?|make it so|so be it
    |(^|(so|'s|i'll|we'll|please) )(\w+ )?(do|go with|follow|enter|use) (\w+ )?(that|it|those|both)
    |(make|as) ((that|those|it|them) )?(my orders?|mine)$"""
_UNSETTLES = r"not (so )?sure|(didn't|not|never) (work|happen|go through)|failed|bounced|again|repeat"
_RESUMES = "(i|we|my|our|orders?) (.* )?:$|^(so|now|instead|but|in this|as it is)(?! that)"
_MAY_BE_WANTED = rf"""standing|every|each|in advance|early|away|holiday|missed|forgot
    |(?<!not )this ({TURN}|one)|as well|too|same|again|repeat|agree\w*|accept\w*
    |(so|and) ((i|we) (will|am|do|shall)|i'll|here|go\w*)|orders for (the )?next (turn|season)"""
_QUOTES = rf"""in POWER 's (shoes|place)|DATE (reads?|was|went)|^th(is|ese) (was|were) my
    |^(the|an?|my) (?!.*\b({FIRST_PERSON})\b).*(left|gave|sent) .*:$"""
_PROMISES = "(real|proper|actual|serious|sensible) (orders|ones)|orders proper|(have|get|send) the real"


class Doubt(Struct, frozen=True):
    remark: Clause
    cue: Cue | None
    """Why the orders are in doubt, if that can be told."""
    disowns: bool = False
    """They are plainly not the player's orders for this turn, so there is nothing to ask."""

    @property
    def asked(self) -> "Doubt":
        return Doubt(self.remark, self.cue)


def doubt_in(remark: Clause) -> Doubt:
    """It disowns orders if they are a joke, another turn's, or reported speech."""
    shape, doubts = remark.shape, remark.doubts
    if shape.has("^(if (i|we) (were|was|had)|had (i|we))|what i'd \\w+ if"):
        return Doubt(remark, Cue.UNREAL, disowns=not remark.asks)
    is_elsewhere = shape.has(Cue.NEVER_MEANT, Cue.OTHER_TIME, Cue.VOICE, _QUOTES)
    may_be_wanted = remark.asks or shape.has(Cue.CONDITION, "^suppose", _MAY_BE_WANTED)
    disowns = Cue.UNREAL in doubts or (is_elsewhere and not may_be_wanted)
    cue = Cue.VOICE if shape.has(_QUOTES) else next(iter(doubts), None)
    # A remark that has its own quotation may be about nothing else.
    return Doubt(remark, cue, disowns and not shape.has(Cue.RELAYS, '" .*([A-Z]).* "'))


def may_be_adopted(doubt: Doubt, clauses: Sequence[Clause]) -> bool:
    """The player goes on to agree with the disowned orders, or to ask about them."""
    later = takewhile(
        lambda clause: not clause.shape.has(":$"), clauses[clauses.index(doubt.remark) + 1 :][:20]
    )
    remarks = [c for c in later if not c.meaning and c.sentence is not doubt.remark.sentence]
    parts = [part for remark in remarks for part in parts_of(remark.shape) if not part.has(Cue.NEGATION)]
    asks = any(remark.asks and not remark.shape.has("who|ever|believe|he$") for remark in remarks)
    agrees = doubt.cue is Cue.VOICE and any(part.has(Cue.AGREES) for part in parts)
    is_unsettled = doubt.cue is not Cue.UNREAL and any(remark.shape.has(_UNSETTLES) for remark in remarks)
    return asks or agrees or is_unsettled


class DoubtedOrders:
    def __init__(
        self, clauses: Sequence[Clause], grammar: Grammar, talk: HarmlessTalk, below: Collection[Clause]
    ) -> None:
        """`below` are the remarks that may bear on an order before them."""
        self._clauses, self._grammar, self._talk, self._below = clauses, grammar, talk, below
        self._doubts: dict[Clause, Doubt] = {}
        self._above: list[Clause] = []
        """The orders so far."""

    def find(self, is_an_order: Callable[[Clause], bool], *, is_first_mail: bool) -> dict[Clause, Doubt]:
        """The doubt on each clause that is under one. `is_an_order` tells a would-be order."""
        clauses = self._clauses
        last = max((at for at, clause in enumerate(clauses) if clause.meaning), default=-1)
        for at, remark in enumerate(clauses) if last >= 0 else ():
            if remark.meaning:
                self._above.append(remark)
            elif remark.is_heading or remark.is_courtesy or self._adopts(at):
                continue
            elif remark.is_sentence or remark.shape.has(":$"):
                may_lead = at < last and not self._only_looks_back(remark, is_first_mail=is_first_mail)
                leads = may_lead and self._reach_down(at, is_an_order)
                if self._above and not self._is_a_title(at, leads=leads):
                    self._reach_up(remark, is_last=at > last)
            elif remark.sentence.ending == ";" and remark.shape.starts(Cue.CONDITION):
                line = [clause for clause in clauses[at + 1 : at + 20] if clause.line == remark.line]
                self._doubts |= dict.fromkeys(line, Doubt(remark, Cue.CONDITION))
        unsure = {
            each for each in set(self._doubts.values()) if each.disowns and may_be_adopted(each, clauses)
        }
        return {clause: each.asked if each in unsure else each for clause, each in self._doubts.items()}

    def _adopts(self, at: int) -> bool:
        """`So those are my orders` lifts the doubt from another's words."""
        remark, quoted = self._clauses[at], [c for c, doubt in self._doubts.items() if doubt.cue is Cue.VOICE]
        says_so = quoted and any(part.has(_ADOPTS) and not part.doubts for part in parts_of(remark.shape))
        if not says_so or remark.asks or remark.shape.has(*SERIOUS):
            return False
        for clause in set(quoted).intersection(self._above):
            del self._doubts[clause]
        for clause in self._clauses[max(at - 1, 0) : at + 1]:
            clause.is_courtesy = not clause.meaning
        return True

    def _only_looks_back(self, remark: Clause, *, is_first_mail: bool) -> bool:
        shape = remark.shape
        if shape.has(r"^\( .*\)$") and self._above:
            return True
        if introduces(remark) or (shape.has("th(is|ese)") and not shape.has(Cue.WITHDRAWS, Cue.REPLACES)):
            return False
        if shape.has(Cue.WITHDRAWS, Cue.REPLACES, Cue.POINTS_BACK, "previous|earlier"):
            return bool(self._above) or not is_first_mail or shape.has("above")
        trails = bool(self._above) and self._above[-1].paragraph == remark.paragraph
        is_short = len(shape.tokens) < 4 or parts_of(shape)[0].has(Cue.UNREAL)
        if self._above and remark in self._below and is_short and (trails or remark.sentence.ending):
            return True
        return trails and not shape.has(Cue.ORDERS) and bool(remark.sentence.ending or not remark.doubts)

    def _is_a_title(self, at: int, *, leads: bool) -> bool:
        """It opens a paragraph, and is about the lines under it."""
        before, remark, *after = self._clauses[at - 1 : at + 2]
        has_lines = not remark.sentence.ending and any(each.paragraph == remark.paragraph for each in after)
        is_a_label = has_lines and (leads or not remark.shape.has(Cue.UNREAL, Cue.CONDITION, STATEMENT))
        return remark.shape.has(":$") or (
            before.paragraph < remark.paragraph and (is_a_label or (leads and introduces(remark)))
        )

    def _reach_down(self, at: int, is_an_order: Callable[[Clause], bool]) -> bool:
        """True if the remark here puts the orders after it in doubt."""
        remark, rest = self._clauses[at], self._clauses[at + 1 :]
        shape, before = remark.shape, self._doubts.get(self._above[-1]) if self._above else None
        # After orders that were not the player's, a new heading goes on to those that are.
        answers = before and before.cue not in (None, Cue.CONDITION) and introduces(remark)
        if before and before.remark.shape.has(Cue.TRIAL):  # Or it is the label of another choice.
            answers = answers and _resumes([remark])
        if answers and not (
            remark.asks or shape.has(*SERIOUS, Cue.ADDS) or parts_of(shape)[-1].has("POWER|he|his|her")
        ):
            self._doubts = {c: doubt for c, doubt in self._doubts.items() if c not in self._clauses[at:]}
            return False
        is_above_the_form = next(c for c in rest if c.meaning).sentence.quoted and not remark.sentence.quoted
        following = next(clause for clause in rest if not clause.is_courtesy)
        if (is_above_the_form and not remark.doubts) or not bears_on_what_follows(
            remark, following, self._talk, is_an_order
        ):
            return False
        is_first = not at or self._clauses[at - 1].paragraph < remark.paragraph
        is_a_title = not remark.sentence.ending or (is_first and not shape.has(STATEMENT, Cue.OUTSIDE))
        points = shape.has(Cue.ORDERS, r"these|this(?! \w+s\b)", Cue.NEVER_MEANT) and not shape.has(
            "(my|our) orders to"
        )
        doubt = doubt_in(remark)
        self._cover_below(doubt if is_a_title or points or introduces(remark) else doubt.asked, rest)
        return True

    def _cover_below(self, doubt: Doubt, clauses: Sequence[Clause]) -> None:
        """It covers the first block of orders. Later ones are asked about, until the player speaks again."""
        remark = doubt.remark
        first: Clause | None = None
        spoke: Clause | None = None
        inline = clauses[0].sentence is remark.sentence
        for sentence in sentences_of(clauses):
            head, shape = sentence[0], sentence[0].shape
            is_listed = head.sentence.bulleted or any(
                c.meaning or c.shape.has("UNIT|NAME|NUM") for c in sentence
            )
            is_a_comment = (
                not is_listed and (head.sentence.ending or shape.has(STATEMENT)) and not shape.has(":$")
            )
            moved_on = head.paragraph != (remark if inline else first or head).paragraph
            was_a_table = first and not first.meaning and first.shape.has("NUM") and doubt.cue is Cue.VOICE
            dismissed = (
                spoke and doubt.disowns and (head.line == spoke.line or spoke.shape.doubts or was_a_table)
            )
            resumes = _resumes(sentence) and head.sentence is not remark.sentence
            if dismissed or (moved_on and (spoke or inline or was_a_table)):
                break
            if resumes and (first or is_listed or shape.has(Cue.ORDERS)):
                break
            has_own_words = not head.meaning and (
                len(sentence) > 1 or shape.has("is|are|but|instead", FIRST_PERSON)
            )
            is_apart = (
                moved_on or spoke or not (is_listed or shape.values) or (inline and head.line != remark.line)
            )
            if first and is_a_comment:
                spoke = head
            elif (first and (is_apart or has_own_words or shape.has(":$"))) or (
                is_a_comment and not shape.doubts
            ):
                doubt = doubt.asked
            first = first or (head if is_listed else None)
            self._doubts |= {
                clause: doubt for clause in sentence if doubt.disowns or not self._is_disowned(clause)
            }

    def _reach_up(self, remark: Clause, *, is_last: bool) -> None:
        """With `is_last`, no order follows the remark."""
        order, shape = self._above[-1], self._talk.without_talk(remark.shape)
        cue = next((cue for cue in SERIOUS if shape.has(cue)), Cue.UNSURE if remark.asks else None)
        is_of_a_battle = any(each.is_report for each in order.orders) and not shape.has(Cue.POINTS_BACK)
        if remark.shape.has(_PROMISES):
            self._cover_above(Doubt(remark, Cue.UNREAL, disowns=True))
        elif not cue or remark not in self._below or (is_of_a_battle and cue in (Cue.OTHER_TIME, Cue.VOICE)):
            return
        elif shape.has(Cue.UNREAL):
            first = parts_of(remark.shape)[0]
            is_near = is_last or order.paragraph == remark.paragraph or len(first.tokens) < 6
            is_plain = first.has(Cue.UNREAL) or self._talk.topic_words(remark.shape) < 3
            self._cover_above(Doubt(remark, Cue.UNREAL, is_plain and (is_near or shape.has(Cue.POINTS_BACK))))
        elif cue is Cue.CONDITION or not (
            parts_of(shape)[0].has(Cue.WITHDRAWS) or (shape.has(*CHANGES) and cue is not Cue.VOICE)
        ):
            is_a_label = shape.has(
                r"^(\( )?(that|those|this|these) (was|were|is|are|'s)|above|which|^is what"
            )
            self._cover_above(doubt_in(remark) if is_a_label else Doubt(remark, cue))

    def _cover_above(self, doubt: Doubt) -> None:
        """It covers the orders that it picks out, or else all that it could mean."""
        remark, orders = doubt.remark, self._above
        shape, block = remark.shape, [clause for clause in orders if clause.paragraph == orders[-1].paragraph]
        if all(map(self._is_disowned, block)):
            return
        named = [
            c for c in orders if set(c.shape.values) & set(shape.values) and doubt.cue is not Cue.CONDITION
        ]
        noun = shape.texts[1] if shape.starts(self._talk.a_kind) and not shape.has("and|also|too") else ""
        of_the_kind = [c for c in orders if any(noun in self._grammar.words_of(type(o)) for o in c.orders)]
        is_beside_one = sum(clause.line == remark.line for clause in block) == 1
        if shape.has("above|all|everything|these|those"):
            covered = orders
        elif of_the_kind or named:
            covered = of_the_kind or named
        elif doubt.disowns and (is_beside_one or shape.has("last (one|bit|line)")):
            covered = block[-1:]
        elif block[0].paragraph == remark.paragraph:
            covered, doubt = block, doubt if len(block) == 1 else doubt.asked
        else:
            is_plain = block == orders and not shape.has("first|second|last|about")
            covered, doubt = orders, doubt if is_plain else doubt.asked
        self._doubts |= {clause: doubt for clause in covered if doubt.disowns or clause not in self._doubts}

    def _is_disowned(self, clause: Clause) -> bool:
        return clause in self._doubts and self._doubts[clause].disowns


def _resumes(sentence: Sequence[Clause]) -> bool:
    """It goes on to the player's own orders."""
    opening = sentence[: 1 + (not sentence[0].meaning)]
    says_so = sentence[0].shape.has(_RESUMES) or any(clause.shape.has(Cue.CONFIRMS) for clause in opening)
    return says_so and not sentence[0].shape.has(*SERIOUS, Cue.PAST)
