"""Finds how far a remark's doubt reaches: `Last turn I ordered:` above orders, `Only joking!` below them.

Doubted orders are asked about. They are passed over only if the remark surely disowns them, it is plain that
it reaches them, and the player does not go on to agree with them.
"""

from collections.abc import Mapping, Sequence

from pbem.orders.clauses.splitter import Clause
from pbem.orders.grammar.forms import Grammar
from pbem.orders.meaning.doubts import Doubt, doubt_in
from pbem.orders.meaning.reach import reach_down, reach_up
from pbem.orders.meaning.targets import POSITION
from pbem.orders.remarks.kinds import CHANGES, DISOWNS, DOUBTS_AFTER, DOUBTS_FIRST, Judgement, Kind


class DoubtedOrders:
    def __init__(
        self, clauses: Sequence[Clause], grammar: Grammar, judged: Mapping[Clause, Judgement]
    ) -> None:
        self._clauses, self._grammar, self._judged = clauses, grammar, judged
        self._doubts: dict[Clause, Doubt] = {}
        self._above: list[Clause] = []
        """The orders so far."""

    def find(self, *, is_first_mail: bool) -> dict[Clause, Doubt]:
        """The doubt on each clause that is under one."""
        last = max((at for at, clause in enumerate(self._clauses) if clause.meaning), default=-1)
        for at, clause in enumerate(self._clauses) if last >= 0 else ():
            if clause.meaning:
                self._above.append(clause)
                self._doubt_its_pronoun(clause, self._clauses[at - 1])
                continue
            judged = self._judged[clause]
            self._look_again(clause, judged)
            if clause.is_sentence or clause.shape.has(":$"):
                self._spread(
                    at, has_orders_below=at < last, has_orders_above=bool(self._above) or not is_first_mail
                )
            elif judged.kind in DOUBTS_FIRST and clause.sentence.ending == ";":
                line = (each for each in self._clauses[at + 1 : at + 20] if each.line == clause.line)
                self._cover(dict.fromkeys(line, Doubt(clause, judged.kind)))
        return self._doubts

    def _doubt_its_pronoun(self, order: Clause, before: Clause) -> None:
        """`They can go to Etruria` may be about something in an order that was not understood."""
        follows_one = self._judged.get(before, Judgement()).kind is Kind.ORDER and before.line <= order.line
        if follows_one and order.shape.starts("it|they") and not order.shape.has("UNIT"):
            self._doubts.setdefault(order, Doubt(before, Kind.DETAIL))

    def _spread(self, at: int, *, has_orders_below: bool, has_orders_above: bool) -> None:
        """A doubt goes the way that its kind says. It goes the other way too if it may, or has to."""
        remark = self._clauses[at]
        judged = self._judged[remark]
        doubt = doubt_in(remark, judged)
        if judged.kind in DOUBTS_FIRST:
            goes_up = judged.both_ways or not has_orders_below
            self._cover_up_and_down(doubt.asked if goes_up else None, doubt if has_orders_below else None, at)
        elif judged.kind in DOUBTS_AFTER:
            goes_down = has_orders_below and (judged.both_ways or not has_orders_above)
            self._cover_up_and_down(doubt, doubt.asked if goes_down else None, at)
        elif judged.both_ways and self._above:
            self._cover_up_and_down(None, doubt, at)

    def _cover_up_and_down(self, up: Doubt | None, down: Doubt | None, at: int) -> None:
        if up and self._above and not self._is_disowned(self._above[-1]):
            found = reach_up(up, self._above, self._grammar)
            self._cover({c: doubt for c, doubt in found.items() if doubt.disowns or c not in self._doubts})
        if down:
            self._cover(dict(reach_down(down, self._clauses[at + 1 :], self._judged)))

    def _cover(self, doubts: Mapping[Clause, Doubt]) -> None:
        self._doubts |= {c: doubt for c, doubt in doubts.items() if doubt.disowns or not self._is_disowned(c)}

    def _look_again(self, remark: Clause, judged: Judgement) -> None:
        """`So those are my orders` lifts the doubt from another's words, and `Is that right?` reopens it."""
        doubt = self._doubts.get(self._above[-1]) if self._above else None
        if not (doubt and doubt.kind in DISOWNS):
            return
        picks_some = remark.shape.has(POSITION, "the (first|second|last) but") or (
            judged.kind in CHANGES and remark.shape.has("UNIT|NAME|only(?! just| order)")
        )
        is_open = (
            judged.kind is Kind.UNSURE_AFTER
            or (judged.kind is Kind.ORDER and (remark.shape.has("FOE") or not self._is_disowned(remark)))
            or (judged.kind is Kind.UNSURE_FIRST and judged.is_sure)
        )
        if not (judged.may_adopt or is_open or picks_some or remark.asks):
            return
        for clause in [clause for clause, each in self._doubts.items() if each.remark is doubt.remark]:
            self._doubts[clause] = doubt.asked
            if judged.kind is Kind.ADOPTS and judged.is_sure:
                del self._doubts[clause]

    def _is_disowned(self, clause: Clause) -> bool:
        return clause in self._doubts and self._doubts[clause].disowns
