"""Where each remark stands among a mail's orders, as facts for the classifier."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pbem.core.orders import Order, values_in
from pbem.orders.clauses.splitter import Clause
from pbem.orders.remarks.features import words_seen
from pbem.orders.text.courtesies import is_a_formula

_LINK = re.compile(r"https?://|www\.")
_INITIALS = re.compile(r"[A-Z](\. ?[A-Z])*")


class PlacedRemark(Struct, frozen=True):
    clause: Clause
    words: list[str]
    facts: list[str]
    has_order_before: bool
    has_order_after: bool
    is_in_a_later_mail: bool

    @property
    def has_orders_to_change(self) -> bool:
        """Above it, or from an earlier mail."""
        return self.has_order_before or self.is_in_a_later_mail

    @property
    def may_be_a_signature(self) -> bool:
        """It is capitalised as a name or an address is, has no stop, and leads into no order."""
        clause = self.clause
        words = [word.typed for word in clause.shape.words if len(word.text) > 3 and word.text.isalpha()]
        stop = "" if _INITIALS.fullmatch(clause.sentence.text) else clause.sentence.ending
        is_a_line = clause.is_sentence and not (stop or clause.sentence.bulleted)
        text = clause.sentence.text
        is_a_name = (text[0].isupper() and all(map(str.istitle, words))) or bool(_LINK.search(text))
        return is_a_line and is_a_name and not (self.has_order_after or clause.shape.has("UNIT|NAME|POWER"))

    @property
    def is_far_below(self) -> bool:
        """It names nothing, and a blank line and another remark part it from the last order."""
        is_apart = "order-before-in-mail" in self.facts and any(
            f.startswith("remark-before") for f in self.facts
        )
        return is_apart and not (self.has_order_after or self.clause.shape.values)

    @property
    def is_only_a_date(self) -> bool:
        """Players miscount turns, so `Turn 3` above orders may mean this one."""
        shape = self.clause.shape
        return shape.has("turn|year") and shape.only("turn|year|DATE|OTHERTURN|spring|summer|autumn|winter")

    @property
    def is_one_name(self) -> bool:
        """It is one word that is no greeting: perhaps a signature, and perhaps `Undo`."""
        return len(self.clause.shape.tokens) == 1 and not is_a_formula(self.clause.sentence.text)

    @property
    def may_be_a_salutation(self) -> bool:
        """A few words and a comma on a line of their own, at the head or the foot of a mail."""
        is_short = self.clause.is_sentence and self.words[-1] == "," and len(self.words) < 6
        return (
            is_short and not (self.has_order_before and self.has_order_after) and not self.clause.shape.values
        )


def placed_remarks(clauses: Sequence[Clause], earlier: Sequence[Order]) -> Iterator[PlacedRemark]:
    """`earlier` are the orders that earlier mails left in force."""
    coming = [clause for clause in reversed(clauses) if clause.meaning]
    ordered, in_the_mail = (
        set(values_in(tuple(earlier))),
        {value for clause in coming for value in values_in(clause.orders)},
    )
    before: Clause | None = None
    mail = ("later-mail" if earlier else "first-mail") + ("" if coming else "-without-orders")
    for previous, remark, following in zip([None, *clauses], clauses, [*clauses[1:], None], strict=False):
        if remark.meaning:
            before = coming.pop()
            ordered.update(values_in(remark.orders))
            continue
        after = coming[-1] if coming else None
        facts = [
            mail,
            *_neighbours(remark, "before", before, previous),
            *_neighbours(remark, "after", after, following),
        ]
        for token in (token for token in remark.shape.tokens if token.value in remark.shape.values):
            status = (
                "ordered" if token.value in ordered else "coming" if token.value in in_the_mail else "new"
            )
            facts.append(f"{status}-{token.text}")
        flags = {
            "bullet": remark.sentence.bulleted,
            "small-letter": remark.is_sentence and remark.sentence.text[0].islower(),
            "after-a-result": before and any(order.is_report for order in before.orders),
            "after-a-new-unit": before and before.may_take_a_name,
        }
        facts += [flag for flag, holds in flags.items() if holds]
        follows, leads = (bool(each and each.sentence is remark.sentence) for each in (previous, following))
        words = words_seen(remark.shape, remark.sentence.ending, follows=follows, leads=leads)
        yield PlacedRemark(
            remark, words, list(dict.fromkeys(facts)), bool(before), bool(after), bool(earlier)
        )


def _neighbours(remark: Clause, side: str, order: Clause | None, neighbour: Clause | None) -> Iterator[str]:
    """The nearest order on one side, and the next clause there if it is a remark too."""
    for what, other in (("order", order), ("remark", neighbour if neighbour is not order else None)):
        if other and not other.is_courtesy:
            shared = {
                "sentence": other.sentence is remark.sentence,
                "line": other.line == remark.line,
                "paragraph": other.paragraph == remark.paragraph,
            }
            yield f"{what}-{side}-in-{next((name for name, is_same in shared.items() if is_same), 'mail')}"
