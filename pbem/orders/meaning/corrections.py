"""Carries out `scratch that`, `no wait, 150` and `instead`, on the orders of this mail or an earlier one.

A correction is carried out only if both its target and its effect are plain. Otherwise every order that it
may refer to is suspended and asked about.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct, structs

from pbem.core.orders import Pass
from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.rewording import Rewording
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause
from pbem.orders.meaning.draft import DraftOrder, DraftOrders
from pbem.orders.meaning.questions import OpenQuestion
from pbem.orders.meaning.substitution import NAMES_IT, substitution_in
from pbem.orders.meaning.targets import POSITION, REACH, is_plain, may_be_meant, named_by, withdrawn_by
from pbem.orders.remarks.kinds import CHANGES, DOUBTS_AFTER, Judgement, Kind

_UNCLEAR = "It may change or take back an order."
_INSTEAD = "instead|(i|we) meant?|correction|rather|change of plan|second thoughts?"
_REFERS = r"(the|that|this|those|these|all|both|it|them|everything|earlier|previous|my(?! mind)|above|[A-Z]+)"
_STARTS_AGAIN = "start(ing)? (again|over|afresh)|clean (sheet|slate)|from scratch"
_BACK_TO_THE_FIRST = r"""(back|revert|stick|go) (to|with) (\w+ ){0,3}(first|original)
    |keep (the|my) (first|original)|(first|original) (\w+ )?stands?"""


class _Pending(Struct, frozen=True):
    """A remark such as `no, wait`, which the next words may yet explain."""

    remark: Clause
    judged: Judgement
    in_doubt: list[DraftOrder]
    """What it, or one just before it, may refer to."""
    refuses: bool
    """One of them is a flat `no`."""


class Corrections:
    def __init__(self, draft: DraftOrders, rewording: Rewording) -> None:
        self._draft = draft
        self._rewording = rewording
        self._pending: _Pending | None = None
        self._last_done: Clause | None = None
        self._revision: Clause | None = None
        """`Revised orders:`, which may or may not replace the earlier ones."""
        self._keeps_the_rest = False

    def take_remark(self, remark: Clause, judged: Judgement) -> bool:
        """True if the remark is a correction."""
        shape, draft, kind = remark.shape, self._draft, judged.kind
        self._keeps_the_rest |= shape.has(Cue.KEEPS, Cue.EXCEPTS)
        bears = kind in CHANGES or (kind in DOUBTS_AFTER and not draft.given)
        may_amend = kind in (Kind.ORDER, Kind.ADDS) and shape.has(Cue.COPIES, NAMES_IT)
        if not (bears or may_amend) or not (draft.earlier or draft.given or draft.withdrawn):
            return False
        named = named_by(shape, draft, self._rewording.grammar)
        if self._go_back(remark) or (
            kind is Kind.REPLACES and judged.is_sure and self._start_again(remark, named)
        ):
            return self._done(remark)
        if kind not in DOUBTS_AFTER and (self._swap(remark) or self._substitute(remark, named, judged)):
            return self._done(remark)
        if (
            kind is Kind.REPLACES
            and draft.earlier
            and not named
            and (judged.is_sure or not shape.has("mind"))
        ):
            self._revision = remark
        elif bears:
            self._take_back(remark, judged, named)
        return bears

    def _take_back(self, remark: Clause, judged: Judgement, named: list[DraftOrder]) -> None:
        """Withdraw what the remark plainly means, or else note all that it may mean."""
        shape, draft, before = remark.shape, self._draft, self._pending
        in_doubt = before.in_doubt if before else []
        dealt_with = (entry.values for entry in draft.withdrawn + draft.given[-1:])
        is_done_with = set(shape.values) <= set[object]().union(*dealt_with)
        repeats = shape.only("i|meant?|[A-Z]+") and named == draft.given[-1:]
        if (
            self._goes_on(remark)
            and is_done_with
            and not ((named and not repeats) or shape.has(POSITION, "all|both|too|also"))
        ):
            return
        refuses = judged.is_sure and judged.kind in (Kind.WITHDRAWS, Kind.DISOWNS_AFTER, Kind.REPLACES)
        if refuses and (targets := withdrawn_by(remark, draft, self._rewording.grammar, in_doubt)):
            draft.withdraw(targets)
            self._done(remark)
            return
        if len(in_doubt) == 1 and not (named or shape.values):
            named = in_doubt
        in_doubt = list(dict.fromkeys(in_doubt + may_be_meant(shape, draft, named)))
        refuses |= bool(before and before.refuses and not (judged.is_sure and judged.kind is Kind.CORRECTS))
        self._pending = _Pending(
            remark, judged, in_doubt, refuses and is_plain(remark) and not shape.has(Cue.KEEPS)
        )

    def take_order(self, entry: DraftOrder, clause: Clause, sentence: Shape) -> None:
        """Before an order is entered: `instead`, or a pending `no, wait`, makes it replace another."""
        draft, order = self._draft, entry.order
        if self._goes_on(clause):  # It may spell out the correction that has just been made.
            draft.remove([last for last in draft.given[-1:] if last.order == order])
        if self._pending:
            self._explain(self._pending, entry, clause)
        elif sentence.has(_INSTEAD, "actually|sorry|after all"):
            self._replace(entry, clause, sentence)

    def _explain(self, pending: _Pending, entry: DraftOrder, clause: Clause) -> None:
        """An order that could stand in place of the one in doubt shows what the remark meant."""
        draft, last = self._draft, pending.in_doubt[-1:]
        replaced = [e for e in draft.entries if e.order.subject() == entry.order.subject()][-1:]
        if entry.order.is_report and not replaced:  # It has taken the place of the report before it.
            self._done(pending.remark)
            return
        if not pending.judged.is_sure:  # Then only an order that would be replaced anyway goes.
            replaced = [] if entry.order.adds_up else replaced
        elif not replaced:
            replaced = [
                e
                for e in last
                if _are_rivals(e, entry) or (_are_akin(e, entry) and e.values & entry.values - {0, 1})
            ]
        if (
            not replaced
            and len(pending.in_doubt) == 1
            and pending.remark.shape.has("(instead of|rather than) the")
        ):
            replaced = last
        # `No, wait` may be about any one order, but other words may be about them all.
        is_near = (
            pending.remark.sentence is clause.sentence
            or replaced == last
            or not any(e.clause for e in replaced)
        )
        is_about_one = pending.judged.kind is Kind.CORRECTS or (
            clause.shape.has("instead") and not pending.remark.shape.has(_REFERS)
        )
        said = {token.value for token in pending.remark.shape.tokens if token.text in ("UNIT", "NUM")}
        says_more = not said <= entry.values.union(*(e.values for e in replaced))
        if replaced and not says_more and (replaced == pending.in_doubt or (is_about_one and is_near)):
            draft.withdraw(replaced)
            self._done(pending.remark)

    def _replace(self, entry: DraftOrder, clause: Clause, sentence: Shape) -> None:
        """For an order that says `instead` or `actually` itself."""
        draft, order = self._draft, entry.order
        others = [e for e in draft.entries if not e.clause or e.clause.sentence is not clause.sentence]
        same = [e for e in others if e.order.subject() == order.subject()]
        akin = [e for e in others if _are_akin(e, entry)]
        alike = akin or [e for e in others if _are_rivals(e, entry)]
        is_instead = sentence.has(_INSTEAD) or (order == Pass() and sentence.has("after all|actually"))
        if same:
            draft.withdraw([e for e in same[-1:] if e.clause])
        elif sentence.has(_INSTEAD) and len(alike) == 1:
            draft.withdraw(alike)
        elif not draft.withdrawn and (
            unclear := (alike or others) if is_instead else akin * sentence.has("actually")
        ):
            draft.suspend(
                unclear, OpenQuestion(clause.sentence.text, _UNCLEAR, withdraws=len(unclear) == 1), clause
            )

    def finish(self, as_an_order: Callable[[Clause], OpenQuestion]) -> None:
        """Ask about what is left unexplained. `as_an_order` asks about a remark that is nearly an order."""
        draft = self._draft
        renewed = draft.renewed
        stale = [entry for entry in draft.earlier if renewed.isdisjoint(entry.order.subjects())]
        if pending := self._pending:
            remark = pending.remark
            entries = [e for e in stale + draft.given if e in pending.in_doubt and e.order != Pass()]
            withdraws = len(entries) == 1 and not remark.shape.values
            if withdraws and pending.refuses:
                draft.withdraw(entries)
                self._done(remark)
            elif remark.shape.has("UNIT|NAME"):
                draft.suspend(entries, as_an_order(remark), remark)
            elif entries:
                draft.suspend(
                    entries, OpenQuestion(remark.sentence.text, _UNCLEAR, withdraws=withdraws), remark
                )
        stale = [entry for entry in stale if entry in draft.earlier]
        if self._revision and stale and not self._keeps_the_rest:
            message = "It may be meant to replace your earlier orders."
            draft.suspend(
                stale, OpenQuestion(self._revision.sentence.text, message, withdraws=True), self._revision
            )

    def _done(self, remark: Clause) -> bool:
        self._draft.used.add(remark)
        self._pending, self._last_done = None, remark
        return True

    def _goes_on(self, remark: Clause) -> bool:
        """It follows a correction that has just been carried out, as `my mistake` might."""
        done, given = self._last_done, self._draft.given
        if self._pending or not done or done.paragraph != remark.paragraph:
            return False
        return not any(e.clause and e.clause.sentence.sources > done.sentence.sources for e in given[-1:])

    def _may_revive(self, withdrawn: DraftOrder, remark: Clause) -> bool:
        """In `Scratch that. Umbria.` the second remark amends the order that the first withdrew."""
        is_replaced = any(e.clause in (withdrawn.clause, self._last_done) for e in self._draft.given[-1:])
        return self._goes_on(remark) and not is_replaced

    def _start_again(self, remark: Clause, named: Sequence[DraftOrder]) -> bool:
        """`Ignore my last mail`, `These replace version 1`."""
        shape, draft = remark.shape, self._draft
        if (
            shape.has(Cue.KEEPS, Cue.EXCEPTS, Cue.NEGATION)
            or (named and shape.values)
            or not is_plain(remark)
        ):
            return False
        if draft.earlier:
            only_the_last = shape.has(r"last|second|that|previous \w+[^s]") and not shape.has(
                r"all|everything|replace\w*|supersede\w*"
            )
            draft.go_back(draft.history[-2] if only_the_last and len(draft.history) > 1 else ())
        elif shape.has(_STARTS_AGAIN):
            draft.withdraw(draft.given)
        else:
            return False
        return True

    def _go_back(self, remark: Clause) -> bool:
        """`Go back to my first orders`."""
        shape, history = remark.shape, self._draft.history
        if len(history) <= 2 or not shape.has(_BACK_TO_THE_FIRST) or shape.values:
            return False
        self._draft.go_back(history[1])
        return True

    def _swap(self, remark: Clause) -> bool:
        """`I have those two the wrong way round`, where just two orders are of one form."""
        draft, shape = self._draft, remark.shape
        pair = [entry for entry in draft.entries if type(entry.order) is type(draft.entries[-1].order)]
        if (
            not shape.has("(those|these|them|two|legions|armies) .*(wrong|other) way (a?round|about)")
            or len(pair) != 2
            or shape.values
            or remark.asks
        ):
            return False
        if len(draft.entries) > 2 or not pair[0].order.about or shape.has(Cue.CONDITION, Cue.NEGATION):
            return False
        draft.withdraw(pair)
        for entry, other in (pair, pair[::-1]):
            subject = {field: getattr(entry.order, field) for field in entry.order.about}
            draft.given.append(DraftOrder(structs.replace(other.order, **subject), remark))
        return True

    def _substitute(self, remark: Clause, named: Sequence[DraftOrder], judged: Judgement) -> bool:
        """Put the remark's new values in the one order that can take them."""
        shape, draft = remark.shape, self._draft
        is_sure = judged.is_sure or bool(self._pending and self._pending.judged.is_sure)
        change = substitution_in(remark, self._rewording, is_sure=is_sure)
        if not change:
            return False
        pool = [*draft.entries[-REACH:], *(e for e in draft.withdrawn[-1:] if self._may_revive(e, remark))]
        holding = [entry for entry in pool if entry.values.issuperset(change.old)]
        if not (change.new or change.name or change.factor):
            # `Give 50 gold to Macedon, not Carthage` is an order already, and may replace one like it.
            own = [
                entry
                for entry in draft.given[-1:]
                if entry.clause and entry.clause.sentence is remark.sentence
            ]
            if own and own[0] not in holding:
                draft.withdraw([entry for entry in holding if type(entry.order) is type(own[0].order)][-1:])
            return bool(own) and own[0] not in holding
        # The order just before the remark is the one meant, unless the remark names another.
        is_bare = len(change.new) == 1 and not shape.has("the [a-z]+")
        nearest = [
            e
            for e in pool[-1:]
            if e in holding and e.adjoins(remark) and (is_bare or e in named or not named)
        ]
        for entries in (nearest, [entry for entry in holding if entry in named], holding):
            changed = {e: order for e in entries if (order := change.applied_to(e.order, self._rewording))}
            if changed:
                break
        if len(changed) != 1:
            return False
        [target] = changed
        place = draft.given.index(target) + 1 if target in draft.given else len(draft.given)
        draft.given.insert(
            place, DraftOrder(changed[target], target.clause or remark, target.adds or not target.clause)
        )
        draft.withdraw([] if change.copies else [target])
        return True


def _are_akin(one: DraftOrder, other: DraftOrder) -> bool:
    """Of one form, though neither would replace the other, as two gifts are."""
    return type(one.order) is type(other.order) and (other.order.adds_up or not other.order.topic)


def _are_rivals(one: DraftOrder, other: DraftOrder) -> bool:
    """About one unit, place or power."""
    return bool(one.about & other.about) and not (one.order.is_report and other.order.is_report)
