"""Splits a sentence into the stretches that are orders, and the remarks between them."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from msgspec import Struct, structs

from pbem.core.orders import Order
from pbem.core.slots import NewName, slots_of
from pbem.orders.clauses.rewording import Rewording
from pbem.orders.clauses.role_tokens import Shape, Shaper, Token, name_token
from pbem.orders.clauses.word_classes import FUNCTION_WORDS, MODALS
from pbem.orders.grammar.commands import Command
from pbem.orders.grammar.parser import SentenceMeaning, new_names
from pbem.orders.text.courtesies import is_a_formula
from pbem.orders.text.sentences import Sentence
from pbem.orders.text.words import words_of

_BEFORE_AN_ORDER = (
    "[,:()|-]|so|and|(?<!all )but|then|therefore|while|(?<=, )for|where(?= (it|they) (is|are|will|can) \\w)"
    "|(?<=s )as(?= UNIT| SELF)"
)
_AFTER_AN_ORDER = rf"""{_BEFORE_AN_ORDER}|< -|\[ (no|not|sorry|or)
    |to|because|since|as|for|with|without|in|at|on|like|just|where|before
    |ready|under|once|until|if|unless|(?<=ap )of|(?<=points )of|after|not|or|from|against|now|which|who
    |instead|next|when|bc|cos|over|through|upon|about|amid|despite|lest|what with|there|whatever|should
    |provided|only|by|(?!(?:noth|someth|anyth|everyth)ing)\w{{3,}}ing|\w{{3,}}ly"""
_ADVERBIAL = r"""after|with|at|in|on|under|amid|despite|by|for|from|through|against|come|off
    |(?!sad|unfort|appar)\w+ly|\w+ing"""
"""How words before an order's subject can open, with no comma after them."""
_DECLARES = r"""^(replace|change) \S+ \S+( \))? (with|to)|(i|we) meant?
    |(orders?|one|line) (\w+ )?(is|are|be|to be)( just| simply)?|^let it be( \w+){1,3} that
    |this \w+ it (is|'s)( just)?|(known|notice|announce|say|inform|will of|^it \S+ with)( \w+){0,4} that"""
_SECOND_TRY = "[,-] (sorry|i mean|actually|correction)( [,:-])?(?= .)"
"""Between two orders, the second of which may correct the first."""
_IS_ABOUT_AN_ORDER = "^(let (it|them|that)|the (first|second|third|others?|rest|remainder)( is to)?) stands?$"
"""And so is no order to a unit to hold."""
_MOST_TRIES = 60
_MOST_STRANGE = 6
"""Words in an order that the grammar does not know."""


class Clause(Struct, eq=False):
    sentence: Sentence
    paragraph: int
    shape: Shape
    meaning: SentenceMeaning | None = None
    """None for a remark."""
    is_heading: bool = False
    """It is a remark such as `Legio I:`, which the orders under it complete."""
    is_courtesy: bool = False
    """It is a greeting, a sign-off, a signature or a footer."""
    is_a_command: bool = False
    """It is a remark that opens as one of the declared orders does, such as `fortify Atlantis`."""

    @property
    def line(self) -> int:
        return self.sentence.sources[0].line

    @property
    def is_sentence(self) -> bool:
        return len(self.shape.words) == len(self.sentence.words)

    @property
    def asks(self) -> bool:
        return "?" in self.sentence.ending

    @property
    def orders(self) -> tuple[Order, ...]:
        return self.meaning.orders if self.meaning else ()

    @property
    def may_take_a_name(self) -> bool:
        """An order in it could take a new name, and has none."""
        slots = ((order, *each) for order in self.orders for each in slots_of(type(order)).items())
        return any(isinstance(slot, NewName) and not getattr(order, field) for order, field, slot in slots)


def sentences_of(clauses: Iterable[Clause]) -> Iterator[list[Clause]]:
    return (list(group) for _, group in groupby(clauses, lambda clause: id(clause.sentence)))


class ClauseSplitter:
    """Takes a mail's sentences in turn, as a heading or a pronoun reaches from one to the next."""

    def __init__(self, shaper: Shaper) -> None:
        self.shaper = shaper
        self.rewording = Rewording(shaper)
        self._heading: Clause | None = None
        enemy = self.rewording.references.enemy
        self._at_first = {"POWER": name_token("POWER", enemy)} if enemy else {}
        self._recent = dict(self._at_first)
        self._units = {unit.name for units in shaper.units.values() for unit in units}
        self._previous: Clause | None = None

    def parses(self, sentence: Sentence) -> bool:
        return bool(self.rewording.exactly(sentence.words))

    def split(self, sentence: Sentence, paragraph: int) -> list[Clause]:
        if self._previous and self._previous.paragraph != paragraph:
            self._recent = dict(self._at_first)
            # HTML puts a blank line between a heading and its list.
            if self._previous is not self._heading or not self._previous.sentence.ends_in_colon:
                self._heading = None
        shape = self.shaper.shape(sentence.words)
        is_label = self.rewording.is_label(shape) or (
            shape.text == "UNIT" and sentence.ending == "." and sentence.bulleted
        )
        clauses = []
        for part, meaning in [(shape, None)] if is_label else self._parts(sentence, shape):
            clause = Clause(sentence, paragraph, part, meaning)
            clause.is_a_command = self._is_a_command(clause)
            clauses.append(clause)
            self._remember(clause)
        in_list = self._heading and self._heading.sentence.ends_in_colon
        may_head = is_label or sentence.ends_in_colon or (sentence.is_heading and not in_list)
        if may_head and not clauses[-1].meaning:
            self._heading = clauses[-1]
            self._heading.is_heading = is_label and shape.has(r"\(|NUM")
        return clauses

    def _is_a_command(self, clause: Clause) -> bool:
        shape = clause.shape
        if clause.meaning or not clause.is_sentence or shape.texts[0] not in self.rewording.grammar.openers:
            return False
        is_an_idiom = shape.cut(1, 2).has(FUNCTION_WORDS, r"\W") or shape.has(":$|- -")
        return len(shape.tokens) < 7 and not (is_an_idiom or is_a_formula(clause.sentence.text))

    def _parts(self, sentence: Sentence, shape: Shape) -> Iterator[tuple[Shape, SentenceMeaning | None]]:
        if not shape.values and is_a_formula(sentence.text):
            yield shape, self.rewording.exactly(shape.words)
            return
        for start, end, _ in shape.find(_SECOND_TRY)[:1]:
            first, second = self._read(shape.cut(0, start)), self._read(shape.cut(end))
            if not second and len(shape.cut(end).values) > 1:
                second = self._read(Shape([shape.tokens[0], *shape.tokens[end:]]))
            if first and second and first.orders and second.orders:
                yield from (
                    (shape.cut(0, start), first),
                    (shape.cut(start, end), None),
                    (shape.cut(end), second),
                )
                return
        if whole := (not sentence.ends_in_colon and self._under_heading(shape)) or self._read(shape):
            yield shape, whole
            return
        done = 0
        for start, end in islice((span for span in self._spans(shape) if span[0] >= done), _MOST_TRIES):
            lead, span = shape.cut(done, start), shape.cut(start, end)
            self._note_names(self.rewording.references.named(lead, {}))
            for amount in (lead.cut(*found[:2]) for found in lead.find(self.shaper.amount)):
                self._recent["AMOUNT"] = Token("NUM", amount.words, amount.values[0])
            meaning = self._read(
                span, follows=bool(done) and lead.only(_BEFORE_AN_ORDER)
            ) or self._with_subject(lead, span)
            if meaning and _stands_apart(meaning, shape.cut(0, start), span, shape.cut(end)):
                if not lead.only(_BEFORE_AN_ORDER):
                    yield lead, None
                yield span, meaning
                done = end
        if not done or not shape.cut(done).only("[,:()-]"):
            yield shape.cut(done), None

    def _spans(self, shape: Shape) -> Iterator[tuple[int, int]]:
        """Where an order may lie: earliest first, and then longest first."""
        grammar, whole = self.rewording.grammar, len(shape.tokens)
        verbs = [end for _, end, _ in shape.find("NAME(?= .)") if shape.texts[end] in grammar.openers]
        starts = {0, *verbs, *(end for _, end, _ in shape.find(f"({_BEFORE_AN_ORDER})(?! so| [,:()-])"))}
        starts.update(end for _, end, _ in shape.find(_DECLARES))
        starts.update(start for start, _, _ in shape.find("(?<=UNIT )(which|who)"))
        if shape.starts(_ADVERBIAL):
            starts.update(start for start, _, _ in shape.find("((the|my|our) (\\w+ )?)?UNIT|i|we|SELF")[:2])
        ends = {whole, *verbs, *(start for start, _, _ in shape.find(f"(?<!sorry )({_AFTER_AN_ORDER})"))}
        strange = [at for at, text in enumerate(shape.texts) if text.islower() and text not in grammar.known]
        for start in sorted(starts):
            limit = next(islice((at for at in strange if at >= start), _MOST_STRANGE, None), whole)
            nearest = sorted(end for end in ends if start < end <= limit and end - start < whole)[:12]
            yield from ((start, end) for end in reversed(nearest))

    def _read(self, shape: Shape, *, follows: bool = False) -> SentenceMeaning | None:
        """`follows` is for words after an order in the same sentence."""
        if shape.has("^NUM$", _IS_ABOUT_AN_ORDER):
            return None
        if self._previous and self._previous.orders and shape.has("(want|need|have) (it|them) back"):
            return None  # It is about the order just given.
        if found := self.rewording.read(shape, self._recent):
            return None if self._may_be_a_march(shape) else found
        before, unit = self._previous, self._recent.get("UNIT")
        if follows and before and (found := self._for_the_same_side(before, shape)):
            return found
        if not (before and before.orders and unit) or shape.has("UNIT|FOE") or not shape.values:
            return None
        # A bare name after `and` would repeat the order before it, and is no march.
        if shape.only("NAME|and|the"):
            return None
        if not follows and (shape.has("NUM") or self.rewording.grammar.verbs.isdisjoint(shape.texts)):
            return None
        # `Legio II holds. Retreat to Latium.` goes on about the same unit, but must not undo its order.
        subject = words_of(f"{unit.value} to" if shape.starts("be") else str(unit.value))
        found = self.rewording.exactly([*subject, *shape.words])
        subjects = {order.subject() for order in before.orders}
        is_sound = found and not found.fault and subjects.isdisjoint(o.subject() for o in found.orders)
        return found if is_sound else None

    def _may_be_a_march(self, shape: Shape) -> bool:
        """With no battle fought, and no order just given to it, a unit that `falls back` may be marching."""
        if not shape.has("^(the )?UNIT falls? back (to|on) NAME( ,)?$") or self.shaper.parser.lexicon.usable(
            "battle"
        ):
            return False
        return not (
            self._previous and self._previous.orders and shape.values[0] in self._previous.shape.values
        )

    def _for_the_same_side(self, before: Clause, shape: Shape) -> SentenceMeaning | None:
        """`Rome lost 76, broken 20`."""
        sides = before.shape.find("SELF|POWER|i|we")
        if not (sides and before.orders and before.orders[-1].is_report) or shape.has("SELF|POWER"):
            return None
        return self.rewording.exactly([*before.shape.cut(0, sides[0][1]).words, *shape.words])

    def _with_subject(self, lead: Shape, span: Shape) -> SentenceMeaning | None:
        """In `The Socii are bored and can march to Apulia`, the second verb has the first one's subject."""
        subject = lead.find("^((the|my|our) )?UNIT(?= .* and$)")
        if not subject or not span.starts(rf"{MODALS}|(is|are|had|has|have) (to|better|going|off)|\w+s"):
            return None
        return self.rewording.read(Shape([*lead.tokens[: subject[0][1]], *span.tokens]), {})

    def _under_heading(self, shape: Shape) -> SentenceMeaning | None:
        if not self._heading or len((head := self._heading.shape).tokens) > 8:
            return None
        if not head.values and not self.rewording.grammar.known.issuperset(
            t for t in head.texts if t.isalpha()
        ):
            return None
        words = head.cut(0, 1).words if self.rewording.is_label(head) else head.words
        found = self.rewording.exactly([*words, *shape.words])
        has_a_verb = any(text.removesuffix("s") in self.rewording.grammar.openers for text in head.texts)
        self._heading.is_heading |= bool(found and (head.values or has_a_verb))
        return found

    def _remember(self, clause: Clause) -> None:
        self._previous = clause
        is_spelt_out = not clause.meaning.readings if clause.meaning else is_a_formula(clause.sentence.text)
        self._note_names(clause.shape if is_spelt_out else self.rewording.references.named(clause.shape, {}))
        self._recent.pop("AMOUNT", None)
        values = [value for order in clause.orders for value in structs.astuple(order)]
        units = [value for value in values if isinstance(value, str) and value in self._units]
        if len(clause.orders) > 1 and len(set(units)) > 1 and not clause.shape.has("UNIT$"):
            self._recent.pop("UNIT", None)
            if len({type(order) for order in clause.orders}) == 1:
                self.rewording.references.group = list(dict.fromkeys(units))
        elif units:
            self.rewording.references.group = []
            self._recent["UNIT"] = name_token("UNIT", units[-1])

    def _note_names(self, shape: Shape) -> None:
        """A pronoun may mean the thing that these words name in its role, unless they name several."""
        for role in ("UNIT", "POWER", "NAME"):
            if len(tokens := {token.value: token for token in shape.named(role)}) == 1:
                self._recent[role] = tokens.popitem()[1]
            elif tokens:
                self._recent.pop(role, None)


def _stands_apart(meaning: SentenceMeaning, before: Shape, span: Shape, rest: Shape) -> bool:
    """The span is an order of its own, and does not just look like one, as in `Wait, I have to go`."""
    orders = meaning.orders
    is_one_word = len(span.tokens) == 1 and any(isinstance(order, Command) for order in orders)
    boasts = any(order.is_report for order in orders) and before.has(
        r"will|shall|\w+'ll|hope\w*|expect|going"
    )
    loses_a_name = span.has("(call|name) (it|them)") and not any(map(new_names, orders))
    if (rest.starts("with") and span.has("to do$")) or (rest.starts(r"\w+ing") and span.has("stops?$")):
        return False
    if span.has("^(and )?NUM (for|to) (him|POWER)") and before.has("NUM"):
        return False  # `73 lost for me, 66 for him` is no gift.
    if span.has(r"(shall|will|\w+'ll) (want|need|have it back)|^i are"):
        return False
    if meaning.fault or is_one_word or boasts or loses_a_name or (rest.starts("as") and span.has(r"as \w+$")):
        return False
    is_clear = span.values or span.has(r"it|them|\w+ \w+ \w+")
    return bool(is_clear) or not rest.tokens or rest.starts("[,(-]|because|since|as|so|and|but|if|unless")
