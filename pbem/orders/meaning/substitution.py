"""Reads `make that 150`, `Macedon, not Carthage` and `the same for Legio II` as changes to an order."""

from collections.abc import Collection, Sequence

from msgspec import Struct, structs

from pbem.core.orders import Order
from pbem.core.slots import NewName, slots_of
from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.rewording import Rewording
from pbem.orders.clauses.role_tokens import Shape, Token
from pbem.orders.clauses.splitter import Clause
from pbem.orders.meaning.targets import POSITION
from pbem.orders.text.words import Word, as_typed, words_of

_OLD = (
    "(not|instead of|in place of|rather than|than|from(?= (the )?\\w+ to)|change(?! (that|it) to)"
    "|said|wrote|typed|put(?= \\w+ , read)|for(?= \\w+ (above )?(, )?(please )?read))"
    " ((the|to|in|that) )*(NUM|NAME|UNIT|POWER)"
)
_LINKS = """i|we|it|that|this|them|one|'s|i'll|i'd|is|was|be|will|should|can|could|you|do|please|make|put|go
    |no|not|now|the|a|my|and|or|but|so|then|to|into|in|at|for|with|of|from|->|than|where|oh|ah|well|ps"""
_AROUND_A_VALUE = rf"""{_LINKS}|[A-Z]+|sorry|wait|says?|read|said|meant?|better|just|only|even|oh|ok|obviously
    |course|enough|plenty|fine|send|try|lets?|call|same|again|round|sooner|prefer|plans?|are|reinforcements
    |him|those|were|above|total|altogether|all|up(?= it| th| to)|bump|lower
    |p \. s \.|army|knock|raise(?= (the|it|that))
    |(drop|cut|knock|bring|take)(?= .* to NUM)|yes|definitely|typed|wrote|pardon|beg|your|thoughts?|second|on
    |{Cue.DEALINGS}|down|new|figure|amount|number|\w+(?= (it|that|them) )"""
_CORRECTS = r"""nah|nope|hang on|hold on|hm+|er+m?|um+|w?h?oops|edit|update|actually|reflection|mean|have been
    |correction|typo|mistake|wrong|error|instead|in place|rather|chang\w+|amend\w*|replace|swap|switch|reduce
    |increase|otherwise|after|better still|miscounted|(is|'s) (plenty|enough)|(should|must) (go|read)"""
NAMES_IT = r"""(call|name) (it|them|the new \w+)( the)?|(be|it 's|they're) (called|named|known as)( the)?
    |rather as|that \w+ (called|named)"""
_FACTORS = {
    r"(halve|half( of)?) (it|that|the \w+)( please)?(?=$| ,)": 0.5,
    r"double (it|that( \w+)?|the \w+)( please)?(?=$| ,)": 2.0,
}
_SAYS_MORE = (
    rf"{POSITION}|NUM and NUM|is(?! better| enough| plenty| for)|are(?! for)|has|\w+n't|up by|NUM (\w+ )?off"
)
_ADDS_MORE = "[,(-] (as|called|named|via|with|from|of) (?!i |we |he |[A-Z])\\S+"


class Substitution(Struct, frozen=True):
    old: list[object]
    """The values that it says were wrong."""
    new: list[Token]
    verbs: frozenset[str]
    """Those of the order that it is about, if it gives any."""
    copies: bool
    """It makes a second order, and leaves the first."""
    name: Sequence[Word] = ()
    """What it calls the thing that the order makes."""
    factor: float = 0
    """What it multiplies the order's number by."""

    def applied_to(self, order: Order, rewording: Rewording) -> Order | None:
        """None unless each new value has just one place in the order."""
        if not self.verbs <= rewording.grammar.words_of(type(order)):
            return None
        if self.name:
            fields = [field for field, slot in slots_of(type(order)).items() if isinstance(slot, NewName)]
            named = structs.replace(order, **dict.fromkeys(fields, as_typed(self.name)))
            found = rewording.exactly(words_of(named.wording()))
            return named if found and found.orders == (named,) != (order,) else None
        shape = rewording.shaper.shape(words_of(order.wording()))
        scaled = [float(token.value or 0) * self.factor for token in shape.named("NUM")[:1] if self.factor]
        new = [*self.new, *(Token("NUM", (), int(each)) for each in scaled if each.is_integer())]
        new = [token for token in new if token.value not in shape.values]
        if len({token.text for token in new}) < len({token.value for token in new}):
            return None
        for token in new:
            places = [at for at, each in enumerate(shape.tokens) if each.text == token.text]
            places = [at for at in places if shape.tokens[at].value in self.old] or places
            if len(places) != 1:
                return None
            spelt_out = Token(token.text, words_of(str(token.value)), token.value)
            shape = shape.replaced(places[0], places[0] + 1, spelt_out)
        found = rewording.exactly(shape.words)
        if not found or found.fault or len(found.orders) != 1:
            return None
        return found.orders[0] if found.orders[0] != order or (self.copies and order.adds_up) else None


def _says_more(part: Shape, verbs: Collection[str]) -> bool:
    """As `- oh, just hold` does after a new value."""
    return not part.values and part.has(
        "|".join(["^(just )?hold$", "(call|name) it", *(f"^{verb}" for verb in verbs)])
    )


def substitution_in(remark: Clause, rewording: Rewording, *, is_sure: bool) -> Substitution | None:
    """None if a name or a number in the remark stands among words that could give it another meaning.

    Unless it `is_sure` to be a correction, its own words must say so.
    """
    for _, end, _ in remark.shape.find(f"({NAMES_IT})(?! NUM| ,)(?= .)"):
        name = remark.shape.cut(end).split("(?<=. )(,|please|instead)")[0].words
        if all(word.typed[0].isupper() for word in name) and not remark.shape.has(
            Cue.CONDITION, "maybe|or(?! rather)"
        ):
            return Substitution([], [], frozenset(), copies=False, name=name)
    copies, grammar = remark.shape.has(Cue.COPIES), rewording.grammar
    shape = rewording.references.named(remark.shape, {}) if copies else remark.shape
    shape = shape.rewritten('"', lambda _: [])
    verbs = grammar.openers - {"hold"}
    parts = [part for part in shape.split("[,:(-]") if part.values]
    allowed = "|".join(
        [_AROUND_A_VALUE, *sorted(grammar.nouns | verbs), *(f"{verb}(ments?|d|ed)" for verb in sorted(verbs))]
    )
    is_a_question = remark.asks and not shape.has("(can|could) you|^(can|could) .*(rather than|instead)")
    if is_a_question or shape.has(Cue.CONDITION, "or(?! rather| better| no)", _ADDS_MORE, ":$|still go"):
        return None
    things = "|".join(sorted(grammar.nouns - grammar.units))
    last = shape.split("[,:(-]")[-1:]
    if shape.has(f"NUM (new |more )?({things})") or any(_says_more(part, verbs) for part in last if parts):
        return None
    if not (
        is_sure
        or copies
        or shape.has(_CORRECTS, "no|not|sorry|wait|make|meant|knock|bump|^(NUM|POWER|NAME)$")
    ):
        return None
    if not parts:
        factors = [factor for pattern, factor in _FACTORS.items() if shape.has(pattern)]
        return Substitution([], [], frozenset(), copies=False, factor=factors[0]) if factors else None
    is_explicit = shape.has("(?P<role>[A-Z]+) (\\w+ )?(, )?not (the )?(?P=role)( \\w+)?$") and not shape.has(
        Cue.UNSURE, r"\w+n't"
    )
    if not (
        is_explicit
        or all(part.only(allowed, _CORRECTS, Cue.COPIES) and not part.has(_SAYS_MORE) for part in parts)
    ):
        return None
    old: list[object] = [shape.tokens[end - 1].value for _, end, _ in shape.find(_OLD)]
    new = [token for token in shape.tokens if token.value in shape.values and token.value not in old]
    return Substitution(old, new, verbs.intersection(shape.texts), copies)
