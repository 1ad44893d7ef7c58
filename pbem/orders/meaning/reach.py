"""Which orders one doubt covers, by the layout of the mail. Where that is not plain, they are asked about."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.splitter import Clause, sentences_of
from pbem.orders.grammar.forms import Grammar
from pbem.orders.meaning.doubts import Doubt
from pbem.orders.remarks.kinds import DISOWNS, DOUBTS_FIRST, Judgement, Kind

_RESUMES = r"""^(so|now|instead|but|anyway|meanwhile|actually|in reality|between)(?! that)|for now|^orders?
    |(?<!not )this (turn|season|time)|(real|actual|own|my|our|summer|spring|autumn|winter) orders?"""
"""Words that show an order or a heading to be the player's own, after some that were not."""
_SPEAKS = "^(\\w+ ){0,3}(my|mine)"


def reach_down(
    doubt: Doubt, below: Sequence[Clause], judged: Mapping[Clause, Judgement]
) -> Iterator[tuple[Clause, Doubt]]:
    """It covers the first block of orders. Later ones are asked about, until the player speaks again."""
    block = _Block(doubt, is_inline=below[0].sentence is doubt.remark.sentence)
    for sentence in sentences_of(below):
        head = sentence[0]
        kind = judged.get(head, Judgement()).kind
        is_under_way = block.first and head.sentence is not doubt.remark.sentence
        if is_under_way and kind in DOUBTS_FIRST and head.is_sentence:
            return  # That doubt takes over.
        if not (block.goes_on if is_under_way else block.opens)(sentence, kind):
            return
        yield from ((clause, block.doubt) for clause in sentence)


class _Block:
    """The lines under a doubt, taken a sentence at a time. Each step says whether the doubt still holds."""

    def __init__(self, doubt: Doubt, *, is_inline: bool) -> None:
        """It `is_inline` if its first order is in the doubt's own sentence."""
        self.doubt, self._is_inline = doubt, is_inline
        self.first = doubt.remark if is_inline else None
        self._comment: Clause | None = None
        """Talk after the first order."""
        self._has_headings = False

    def opens(self, sentence: Sequence[Clause], kind: Kind) -> bool:
        """For a sentence up to the first order."""
        if kind is Kind.HEADING:
            self._has_headings, self.doubt = True, self.doubt.asked
            return not (self.doubt.remark.sentence.ending and sentence[0].shape.has(_RESUMES, "i|i'm|my"))
        if _is_listed(sentence):
            self.first = self.first or sentence[0]
        elif kind not in DISOWNS:
            self.doubt = self.doubt.asked
        return True

    def goes_on(self, sentence: Sequence[Clause], kind: Kind) -> bool:
        head, first, comment = sentence[0], self.first or sentence[0], self._comment
        is_heading = kind is Kind.HEADING or (head.is_courtesy and head.shape.has("orders"))
        has_moved_on = head.paragraph != first.paragraph
        if has_moved_on and head.meaning and head.shape.has(_SPEAKS):
            return False
        if has_moved_on and (comment or self._is_inline or not first.meaning):
            return False
        if comment and self.doubt.disowns and (head.line == comment.line or comment.shape.has("i|no|not")):
            return False  # `I am not that man.`
        if (is_heading and not self._has_headings) or (
            (is_heading or head.meaning) and head.shape.has(_RESUMES)
        ):
            return False
        is_a_label = is_heading or head.shape.has(":$")
        is_apart = has_moved_on or comment or (self._is_inline and head.line != first.line)
        if not (is_a_label or _is_listed(sentence)):
            self._comment = head
        elif is_apart or is_a_label or len(sentence) > 1:
            self.doubt = self.doubt.asked
        return True


def _is_listed(sentence: Sequence[Clause]) -> bool:
    return sentence[0].sentence.bulleted or any(c.meaning or c.shape.has("UNIT|NAME|NUM") for c in sentence)


def reach_up(doubt: Doubt, orders: Sequence[Clause], grammar: Grammar) -> dict[Clause, Doubt]:
    """It covers the orders that it picks out, or else all that it could mean."""
    remark, shape = doubt.remark, doubt.remark.shape
    block = [clause for clause in orders if clause.paragraph == orders[-1].paragraph]
    is_beside_one = sum(clause.line == remark.line for clause in block) == 1
    if shape.has("above|all|everything|these|those"):
        return dict.fromkeys(orders, doubt)
    if named := _named_by(doubt, orders, grammar):
        return dict.fromkeys(named, doubt)
    if doubt.disowns and (is_beside_one or shape.has("last (one|bit|line)")):
        return {block[-1]: doubt}
    if block[0].paragraph == remark.paragraph:
        return dict.fromkeys(block, doubt if len(block) == 1 else doubt.asked)
    is_plain = len(block) == len(orders) and not shape.has("first|second|last|about")
    return dict.fromkeys(orders, doubt if is_plain else doubt.asked)


def _named_by(doubt: Doubt, orders: Sequence[Clause], grammar: Grammar) -> list[Clause]:
    """`The gift is only if he pays`, `Not sure about Etruria`."""
    shape = doubt.remark.shape
    if shape.has(r"^(the|that) \w+") and not shape.has("and|also|too"):
        noun = shape.texts[1]
        if noun in grammar.nouns or shape.cut(1).starts(Cue.DEALINGS):
            return [c for c in orders if any(noun in grammar.words_of(type(order)) for order in c.orders)]
    return [c for c in orders if doubt.kind is Kind.UNSURE_AFTER and set(c.shape.values) & set(shape.values)]
