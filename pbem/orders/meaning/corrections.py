"""Carries out `scratch that`, `no wait, 150` and `instead`, on the orders of this mail or an earlier one.

A correction is carried out only if both its target and its effect are plain. Otherwise every order that it
may refer to is suspended and asked about.
"""

from collections.abc import Callable, Collection, Sequence

from msgspec import structs

from pbem.core.orders import Pass
from pbem.orders.clauses.cues import CHANGES, MAIL, POSITION, Cue
from pbem.orders.clauses.rewording import Rewording
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause
from pbem.orders.clauses.word_classes import QUANTITY
from pbem.orders.meaning.draft import DraftOrder, DraftOrders
from pbem.orders.meaning.questions import OpenQuestion
from pbem.orders.meaning.substitution import NAMES_IT, substitution_in
from pbem.orders.meaning.targets import REACH, named_by, withdrawn_by

_UNCLEAR = "It may change or take back an order."
_REFUSES = r"""(^|, |^\w+ )(no|nope|nah|(of course|certainly|definitely|absolutely) not)(?=$| ,(?! wait))
    |^(sorry , )?that was a (mistake|error)|^not$|^actually no|^no (it|i|he) \w+n't|^no [a-z]+$
    |second thoughts?|think of it|on reflection|can't afford|fallen through|chickened|vetoed|bad idea"""
_LEAVES_OPEN = (
    Cue.CONDITION,
    Cue.UNSURE,
    f"(?!money|ships)({Cue.WAR})",
    QUANTITY,
    "wait|hang on|more|less|other|wrong|double|make|too|not (there|them|him)",
)
_DENIALS = (Cue.WITHDRAWS, Cue.CORRECTS, Cue.UNREAL, Cue.NEGATION, "NUM")
_INSTEAD = "instead|(i|we) meant?|correction|rather|change of plan|second thoughts?"
_CHANGES_MIND = r"chang\w+ (my|our|of) (mind|plans?|heart)"
_WHOLE_MAIL = rf"""(earlier|previous|last|first|second|old|other|original|yesterday 's
    |morning 's|that|my|all) (\w+ )?{MAIL}|((my|the) (last|first)|previous|earlier)(?=$| [,(-]| and| away)
    |everything|the lot|what i (sent|said|wrote)|(morning|yesterday|night) 's|version
    |(old|earlier|previous) ones|(forget|ignore) i \w+|(that|the|my) last one"""
_STARTS_AGAIN = "start(ing)? (again|over|afresh)|clean (sheet|slate)|from scratch"
_BACK_TO_THE_FIRST = r"""(back|revert|stick|go) (to|with) (\w+ ){0,3}(first|original)
    |keep (the|my) (first|original)|(first|original) (\w+ )?stands?"""
_PART_OF_A_MAIL = r"""[a-h] \)|NUM (\) )?with|UNIT|NAME|POWER|(from|in|(?<!place )(?<!instead )of) (my|the)
    |(don't|not|doesn't) (replace|ignore|cancel)|replace (the|my) (?!earlier|previous|last|first|orders)\w+"""


class Corrections:
    def __init__(self, draft: DraftOrders, rewording: Rewording, below: Collection[Clause]) -> None:
        """`below` are the remarks that may bear on an order before them."""
        self._below = below
        self._draft = draft
        self._rewording = rewording
        self._pending: Clause | None = None
        """A remark such as `no, wait`, which the next words may yet explain."""
        self._in_doubt: list[DraftOrder] = []
        """What it may refer to."""
        self._refuses = False
        """It, or one before it, is a flat `no`."""
        self._last_done: Clause | None = None
        self._revision: Clause | None = None
        """`Revised orders:`, which may or may not replace the earlier ones."""
        self._keeps_the_rest = False

    def take_remark(self, remark: Clause) -> bool:
        """True if the remark is a correction."""
        shape, draft = remark.shape, self._draft
        self._keeps_the_rest |= shape.has(Cue.KEEPS, Cue.EXCEPTS)
        if not (draft.earlier or draft.given or draft.withdrawn):
            return False
        if shape.has(Cue.OUTSIDE) and not draft.earlier and remark not in self._below:
            return False
        if (
            draft.given
            and not draft.earlier
            and remark.is_sentence
            and shape.has(_STARTS_AGAIN)
            and not remark.doubts
        ):
            draft.withdraw(draft.given)
            return self._done(remark)
        named = named_by(shape, draft, self._rewording.grammar)
        if (
            (draft.earlier and self._undo_mails(remark, named))
            or self._swap(remark)
            or self._substitute(remark, named)
        ):
            return self._done(remark)
        # Players talk over a battle that they have reported, and only a figure or a denial can change it.
        is_history = {e.order.is_report for e in draft.entries[-REACH:]} == {True} and not shape.has(
            *_DENIALS
        )
        if is_history or remark not in self._below:
            return False
        is_done_with = set(shape.values) <= set[object]().union(*(entry.values for entry in draft.withdrawn))
        if self._goes_on(remark) and is_done_with and not (named or shape.has(POSITION, "all|both|too|also")):
            return True
        if self._pending and len(self._in_doubt) == 1 and not (named or shape.values):
            named = self._in_doubt
        if targets := withdrawn_by(remark, draft, self._rewording.grammar, self._in_doubt):
            draft.withdraw(targets)
            return self._done(remark)
        subjects = {entry.order.subject() for entry in named if entry.clause}
        named = [e for e in draft.entries[-REACH:] if e in named or e.order.subject() in subjects]
        is_particular = (
            named
            and not shape.has(Cue.EXCEPTS, "stands? .*but")
            and not (shape.has(POSITION) and shape.has("only|just|instead|keep"))
        )
        nearest = draft.entries if shape.has("earlier|previous") else draft.given or draft.earlier
        self._pending = remark
        self._refuses |= not remark.asks and shape.has(_REFUSES)
        self._in_doubt = list(dict.fromkeys(self._in_doubt + (named if is_particular else nearest)))
        return True

    def take_order(self, entry: DraftOrder, clause: Clause, sentence: Shape) -> None:
        """Before an order is entered: `instead`, or a pending `no, wait`, makes it replace another."""
        draft, order = self._draft, entry.order
        if self._goes_on(clause):  # It may spell out the correction that has just been made.
            draft.remove([last for last in draft.given[-1:] if last.order == order])
        if not (self._pending or sentence.has(_INSTEAD, "actually|sorry|after all")):
            return
        is_instead = sentence.has(_INSTEAD) or (order == Pass() and sentence.has("after all|actually"))
        others = [
            e
            for e in draft.entries
            if self._pending or not e.clause or e.clause.sentence is not clause.sentence
        ]
        same = [e for e in others if e.order.subject() == order.subject()]
        akin = [e for e in others if type(e.order) is type(order) and (order.adds_up or not order.topic)]
        rivals = [e for e in others if e.about & entry.about and not (order.is_report and e.order.is_report)]
        if self._pending:
            last = self._in_doubt[-1:]
            replaced = same[-1:] or [
                e for e in last if e in rivals or (e in akin and e.values & entry.values - {0, 1})
            ]
            # `No, wait` may be about any one order, but other words may be about them all.
            pending = self._pending.shape
            is_about_one = (pending.has(Cue.CORRECTS) and not pending.has(Cue.WITHDRAWS)) or (
                is_instead and pending.has(_CHANGES_MIND)
            )
            is_near = self._pending.sentence is clause.sentence or not any(e.clause for e in replaced)
            if (
                not replaced
                and is_instead
                and len(self._in_doubt) == 1
                and pending.has("(instead of|rather than) the")
            ):
                replaced = self._in_doubt
            if replaced and (replaced == self._in_doubt or (is_about_one and (is_near or replaced == last))):
                draft.withdraw(replaced)
                self._done(self._pending)
        elif same:
            draft.withdraw([e for e in same[-1:] if e.clause])
        elif sentence.has(_INSTEAD) and len(akin or rivals) == 1:
            draft.withdraw(akin or rivals)
        elif not draft.withdrawn:
            unclear = (akin or rivals or others) if is_instead else akin * sentence.has("actually")
            if unclear:
                draft.suspend(
                    unclear, OpenQuestion(clause.sentence.text, _UNCLEAR, withdraws=len(unclear) == 1), clause
                )

    def finish(self, as_an_order: Callable[[Clause], OpenQuestion | None]) -> None:
        """Ask about what is left unexplained. `as_an_order` asks about a remark that is nearly an order."""
        draft = self._draft
        renewed = {subject for entry in draft.given for subject in entry.order.subjects()}
        stale = [entry for entry in draft.earlier if renewed.isdisjoint(entry.order.subjects())]
        if remark := self._pending:
            entries = [
                entry for entry in stale + draft.given if entry in self._in_doubt and entry.order != Pass()
            ]
            withdraws = len(entries) == 1 and not remark.shape.values
            is_new = self._is_a_new_order(remark.shape)
            question = as_an_order(remark) if remark.shape.values or is_new else None
            if question and is_new:
                entries = [entry for entry in entries if _is_alike(entry, remark.shape)]
            if withdraws and self._refuses and not (remark.asks or remark.shape.has(*_LEAVES_OPEN)):
                draft.withdraw(entries)
                self._done(remark)
            elif entries or question:
                draft.suspend(
                    entries,
                    question or OpenQuestion(remark.sentence.text, _UNCLEAR, withdraws=withdraws),
                    remark,
                )
        elif self._revision and draft.given and stale and not self._keeps_the_rest:
            message = "These orders may be meant to replace your earlier ones."
            draft.suspend(
                stale, OpenQuestion(self._revision.sentence.text, message, withdraws=True), self._revision
            )

    def _is_a_new_order(self, shape: Shape) -> bool:
        """It opens as an order does, and nothing in it points at another or changes it."""
        shape = shape.without("^((oh|and|also|then|please|,) )*(oh|and|also|then|please|,)(?= .)")
        bears = shape.has(*CHANGES, Cue.POINTS_BACK, _INSTEAD, "it|them|that|those|off") or (
            shape.has("the") and not shape.starts(Cue.ATTACKS)
        )
        commands = shape.texts[0] in self._rewording.grammar.verbs or shape.starts(Cue.ATTACKS)
        return commands and not (bears or shape.doubts)

    def _done(self, remark: Clause) -> bool:
        self._draft.used.add(remark)
        self._pending, self._in_doubt, self._last_done, self._refuses = None, [], remark, False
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

    def _undo_mails(self, remark: Clause, named: Sequence[DraftOrder]) -> bool:
        """`Ignore my last mail`, `These replace version 1`, `Go back to my first orders`."""
        shape, history = remark.shape, self._draft.history
        if shape.has(Cue.REVISES):
            self._revision = remark
        if remark.asks or shape.has(Cue.CONDITION):
            return False
        if len(history) > 2 and shape.has(_BACK_TO_THE_FIRST) and not shape.values:
            orders = history[1]
        elif shape.has(Cue.KEEPS, Cue.EXCEPTS, _PART_OF_A_MAIL, "everything (with|to|for|about)"):
            return False
        elif shape.has(Cue.REPLACES):
            orders = ()
        elif (
            shape.has(Cue.WITHDRAWS, "^that was (the|an?) (wrong|old)")
            and shape.has(_WHOLE_MAIL, "(wrong|old) (file|draft|list|version)")
            and not (named or shape.has("(one|line|item|order|bit) (off|out|of|from)"))
        ):
            only_the_last = shape.has(r"last|second|that|previous \w+[^s]") and not shape.has(
                "all|everything"
            )
            orders = history[-2] if only_the_last and len(history) > 1 else ()
        else:
            return False
        self._draft.go_back(orders)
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

    def _substitute(self, remark: Clause, named: Sequence[DraftOrder]) -> bool:
        """Put the remark's new values in the one order that can take them."""
        shape, draft = remark.shape, self._draft
        is_starred = "*" in remark.sentence.sources[0].text and len(shape.tokens) < 4
        is_cued = shape.has(*CHANGES, Cue.COPIES, NAMES_IT, "meant|half|(it|that|the) (\\w+ ){0,3}to NUM")
        explains = self._pending and self._pending.paragraph == remark.paragraph and not shape.has(r"^\w+ :")
        is_bare = shape.has(r"^([,(-] )?NUM( \w+)?( \))?$|- NUM$|^NUM ,") and remark in self._below
        change = (
            substitution_in(remark, self._rewording) if is_cued or is_starred or is_bare or explains else None
        )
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
        is_plain = len(change.new) == 1 and not shape.has("the [a-z]+")
        nearest = [
            e
            for e in pool[-1:]
            if e in holding and e.adjoins(remark) and (is_plain or e in named or not named)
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


def _is_alike(entry: DraftOrder, shape: Shape) -> bool:
    """They name the same thing, or open with the same word and could be one order sent twice."""
    names = {value for value in shape.values if isinstance(value, str)}
    is_twin = entry.order.adds_up and entry.order.wording().split()[0] == shape.texts[0]
    return is_twin or not (names.isdisjoint(entry.values) or shape.has(Cue.ATTACKS))
