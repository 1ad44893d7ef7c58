"""Shows a clause to be talk, by its being a pleasantry or having a topic of its own."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from pbem.orders.clauses.cues import CHANGES, MAIL, POSITION, SERIOUS, TURN, Cue
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.word_classes import DETERMINERS, FUNCTION_WORDS, MODALS, QUANTITY, STATEMENT
from pbem.orders.grammar.forms import Grammar

RESERVES = r"yet|wait|confirm\w*|check|think|decide\w*|reckon|tb[cd]|lies?|lying|nonsense|rubbish|[wc]ould"
_OF_ORDERING = rf"""minds?|thoughts?|way|lot|rest|moment|minute|sec|time|things?|bit|mistake|joke|laugh|cost
    |price|risk|word|signal|nod|map|numbers?|figure|sums|maths|amount|whole|second|reply|answer|judge?ment
    |life|sake|bad|point|truth|opposite|reverse|chance|longer|sure|thanks|sorry|new|old|look\w*|seems?|got
    |{TURN}|{MAIL}|{Cue.DEALINGS}|{QUANTITY}|{RESERVES}"""
"""Words that bring in nothing but the orders."""
THE_ORDERS = rf"""{Cue.ORDERS}|{POSITION}|above|foregoing|\^|(other|that) one|(my|the|that) (earlier|previous)
    |(my|the|that) (last|first|original)( {MAIL}| one|(?=$| [,()-]| (and|was|is|of)\b))"""
POINTER = rf"""it|them|(those|these)(?! [A-Z]+| (\w+ ){{0,2}}[a-z]+[^s ]s\b)|(?<=of )th[oe]se(?! \w+s\b)
    |(?<=^, )which|^which|((?<=^is )|(?<=^does )|(?<=would )|(?<=^will ))th(at|is)
    |((that|this)(?! ({TURN}|time|i|we|he|you|they|the|new|old)\b))(?=$
    | \W| ({FUNCTION_WORDS}|lot|two|\w+ed|(?<=that )\w+s|(?<=this )\w+s)\b)"""
"""A `that` or a `those` with a noun of its own is none."""
_MAIN_CLAUSE = rf"(,|then) (?!otherwise|that is|of course|\w+ly$|please$|though)\S+|{MODALS}"
_MEANS_MORE = r"""^dear POWER|same(?! as| \w+ otherwise)
    |(?<!leaves )to NUM|(?<!go )wrong|UNIT .*NAME|th(at|is) ('s|is|was) .*(POWER|if|unless|OTHERTURN|next)"""


class HarmlessTalk:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    @cached_property
    def _of_the_game(self) -> str:
        return "|".join(sorted(self._grammar.nouns | self._grammar.openers - {"end"})) or "$^"

    @cached_property
    def a_kind(self) -> str:
        """A pattern for what players call an order: `the gift`, `that fleet`."""
        return f"(the|that|no|my(?! first)) (new )?({Cue.DEALINGS}|{self._of_the_game})(ing)?"

    def topic_words(self, shape: Shape) -> int:
        """How many of its words have nothing to do with orders."""
        for pattern in (*CHANGES, *SERIOUS, FUNCTION_WORDS, _OF_ORDERING, self._of_the_game):
            shape = shape.without(pattern)
        return sum(text.isalpha() and text.islower() and len(text) > 2 for text in shape.texts)

    def has_a_topic(self, shape: Shape) -> bool:
        """It has a noun of its own, which is no word for an order or for anything in one."""
        phrases = (shape.cut(start, start + 3) for start, _, _ in shape.find(f"{DETERMINERS}|no|those|this"))
        return shape.has(Cue.OUTSIDE) or any(map(self.topic_words, phrases)) or self.topic_words(shape) > 1

    def is_talk(self, part: Shape) -> bool:
        """The more that a clause seems to be about orders, the more of a topic it needs."""
        if is_a_pleasantry(part):
            return True
        if part.has("UNIT|NAME|POWER", THE_ORDERS, Cue.DEFERS) or leans(part):
            return False
        main = next(iter(part.split("if|because|when|in case")), part)
        if part.has(Cue.OUTSIDE):
            if main.has(POINTER) and part.has(Cue.CONDITION) and not main.has(Cue.OUTSIDE):
                return False
            points = main.has(POINTER) and main.has(
                "(?<!like )(that|this|those|these|them|which)(?! (was|is|'s) an?\\b)"
            )
            return not (points and main.has(Cue.PAST, r"\w+ed", *CHANGES, *SERIOUS))
        opens_so = (opening := main.without("^,")).starts(Cue.WITHDRAWS) or (
            opening.starts("that") and opening.starts(POINTER)
        )
        signs = main.has(POINTER) + main.has(*CHANGES, Cue.UNREAL) + opens_so
        refers = part.has(r"NUM( \))?$", self.a_kind)
        return not refers and self.has_a_topic(main) and self.topic_words(main) > 2 * signs

    def without_talk(self, shape: Shape) -> Shape:
        return joined(part for part in parts_of(shape) if not self.is_talk(part))


def parts_of(shape: Shape) -> list[Shape]:
    """Its clauses, each with the comma or the `but` that opens it."""
    starts = (at for at, _, _ in shape.find("[,(-]|:(?= .)|(?<!, )(but|so)"))
    return [shape.cut(start, end) for start, end in pairwise(sorted({0, len(shape.tokens), *starts}))]


def joined(parts: Iterable[Shape]) -> Shape:
    return Shape([token for part in parts for token in part.tokens])


def is_a_pleasantry(part: Shape) -> bool:
    return part.has(Cue.SOCIAL, Cue.CLOSES, Cue.KEEPS, Cue.ACCOUNTS) and not (
        part.has(Cue.WITHDRAWS, Cue.UNREAL, _MEANS_MORE)
        or part.without("^(, )?(only )?if you|^,|^only|^otherwise").starts(Cue.CONDITION)
    )


def without_pleasantries(shape: Shape) -> Shape:
    """`Hello, would this work?` is judged by its second part."""
    return joined(part for part in parts_of(shape) if not is_a_pleasantry(part))


def leans(shape: Shape) -> bool:
    """It makes sense only as the end of what went before, as `unless he attacks` does."""
    if shape.starts(Cue.LEANS) or (shape.has("only$") and not shape.has(STATEMENT)):
        return not (shape.starts("not|only|but") and shape.has(Cue.OUTSIDE))
    for start, _, _ in shape.find(Cue.CONDITION)[:1]:
        before = shape.cut(0, start)
        is_whole = before.has(STATEMENT) or len(before.tokens) > 3 or shape.cut(start).has(_MAIN_CLAUSE)
        return not is_whole or shape.has("only|otherwise")
    return False
