"""Compiles a rule set's declared orders, and matches them against words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product

from msgspec import Struct

from pbem.core.orders import Order
from pbem.core.slots import NOT_IN_A_NAME, Bundle, FreeText, Name, NewName, Number, Several, Written, slots_of
from pbem.core.words import USUAL, Words, active_words, phrased
from pbem.orders.grammar import english
from pbem.orders.grammar.commands import COMMON, Command
from pbem.orders.grammar.matcher import FAULT, PartialMatch, SlotValue
from pbem.orders.grammar.notation import Constant, Literal, Node, Notation, SlotNode, Verb, leaves, needs
from pbem.orders.grammar.slot_reader import Each, SlotReader
from pbem.orders.text.words import BLANK, NUMBER_WORDS, Word, as_typed, words_of

_SLOT = re.compile(r"\{[^}]*\}")


class FormMatch(Struct, frozen=True):
    """One form's reading of the words up to `end`. It has orders only if it has no fault."""

    form: type[Order]
    end: int
    cost: int
    fills: tuple[SlotValue, ...]
    values: dict[str, object]
    fault: str
    orders: tuple[Order, ...] = ()
    refused: bool = False
    """Every word was understood, but the order cannot be meant."""


class CompiledForm(Struct, frozen=True):
    order: type[Order]
    notation: Notation
    phrasings: list[tuple[Node, list[frozenset[str]]]]
    """Each with the words that it needs, so that most need not be tried."""
    verbs: frozenset[str]
    words: frozenset[str]


class Grammar:
    def __init__(self, orders: Sequence[type[Order]], words: Words = USUAL) -> None:
        self.club_words = words
        every: list[type[Order]] = [*orders, *(each for each in COMMON if each not in orders)]
        notations = {id(each.vocabulary): each.vocabulary for each in every}
        by_id = {key: Notation({**english.TERMS, **terms}, words) for key, terms in notations.items()}
        self.forms = [_form(order, by_id[id(order.vocabulary)]) for order in every]
        self.forms_of_orders = [form for form in self.forms if not issubclass(form.order, Command)]
        own = [form for form in self.forms if form.order in orders]
        self.verbs = frozenset[str]().union(*(form.verbs for form in own))
        self.words = frozenset[str]().union(*(form.words for form in own))
        self._needed = frozenset[str]().union(*(form.verbs | form.words for form in self.forms))
        self._possible = lru_cache(maxsize=1024)(self._with_only)
        self.everyday = self.verbs | self.words | english.EVERYDAY

    def fits(
        self, reader: SlotReader, at: int, *, commands: bool = False
    ) -> Iterator[tuple[CompiledForm, FormMatch]]:
        """Every order that starts here."""
        for form, nodes in self._possible(frozenset(reader.present & self._needed)):
            if commands or not issubclass(form.order, Command):
                reader.slots, reader.notation = slots_of(form.order), form.notation
                ways = [way for node in nodes for way in reader.follow(node, PartialMatch(at)) if way.at > at]
                yield from ((form, _fit(form.order, way, reader)) for way in ways)

    def _with_only(self, present: frozenset[str]) -> list[tuple[CompiledForm, list[Node]]]:
        lacks = present.isdisjoint
        found = [
            (f, [node for node, needed in f.phrasings if not any(map(lacks, needed))]) for f in self.forms
        ]
        return [(form, nodes) for form, nodes in found if nodes]

    @cached_property
    def has_ranks(self) -> bool:
        return any(form.order.precedence > 0 and not form.order.is_report for form in self.forms)

    def worded_with(self, present: set[str], beyond: set[str], rank: int) -> list[type[Order]]:
        """The orders above that rank with a phrasing whose words are all present, and not all in `beyond`."""
        return [
            form.order
            for form in self.forms_of_orders
            if form.order.precedence > rank and not form.order.is_report
            for _, needed in form.phrasings
            if not any(map(present.isdisjoint, needed)) and any(map(beyond.isdisjoint, needed))
        ]

    @cached_property
    def made_kinds(self) -> frozenset[str]:
        """The kinds of thing that orders bring into being."""
        slots = [slot for form in self.forms for slot in slots_of(form.order).values()]
        return frozenset(slot.kind for slot in slots if isinstance(slot, NewName))

    @cached_property
    def known(self) -> frozenset[str]:
        """Every word that an order may hold, apart from names."""
        phrasings = [
            *english.TERMS.values(),
            *english.PHRASINGS,
            *(
                " ".join(each)
                for each in (english.OURSELVES, english.PRONOUNS, english.ARTICLES, english.PAUSES)
            ),
        ]
        for form in self.forms:
            slots = [getattr(slot, "item", slot) for slot in slots_of(form.order).values()]
            phrasings += [
                *form.order.vocabulary.values(),
                *(getattr(slot, "none", "") for slot in slots_of(form.order).values()),
            ]
            phrasings += [
                each
                for slot in slots
                if isinstance(slot, Name)
                for each in (*slot.kinds, *slot.words.values(), *slot.heads.values())
            ]
            phrasings += [
                each
                for slot in slots
                if isinstance(slot, Bundle)
                for item in slot.items.values()
                for each in item
            ]
        return self._needed | self.with_club_words(re.findall(r"[a-z']+", " ".join(dict.fromkeys(phrasings))))

    def with_club_words(self, usual: Iterable[str]) -> frozenset[str]:
        """These words, and the club's for any of them: `war galley`, and `galley` alone."""
        words = frozenset(usual)
        nouns = {noun for word in words if (noun := self.club_words.noun(word))} if self.club_words else ()
        ours = [[word.text for word in words_of(form)] for noun in nouns for form in (noun.one, noun.many)]
        return words.union(*((" ".join(each), each[-1]) for each in ours))

    def takes_any_word(self, words: Sequence[Word]) -> bool:
        """Some form that these words could fit has a slot for a new name, or a reader of its own."""
        forms = self._possible(frozenset(word.text for word in words) & self._needed)
        has_number = any(word.text[0].isdigit() or word.text in NUMBER_WORDS for word in words)
        for form, _ in forms:
            slots = slots_of(form.order)
            lacks_number = not has_number and any(
                isinstance(slots.get(f), Number) for f in _required(form.order)
            )
            names = not lacks_number and any(isinstance(slot, NewName) for slot in slots.values())
            patterns = [slot.pattern for slot in slots.values() if isinstance(slot, Written)]
            if names or any(re.search(pattern, as_typed(words).lower()) for pattern in patterns):
                return True
        return False

    @cached_property
    def keywords(self) -> list[str]:
        """The words of the standard wordings."""
        wordings = " ".join(_SLOT.sub("", form.order.standard) for form in self.forms_of_orders)
        return list(dict.fromkeys(re.findall(r"[a-z]{4,}", wordings.lower())))

    @cached_property
    def openers(self) -> frozenset[str]:
        """The verbs that the standard wordings start with."""
        return frozenset(form.order.standard.split()[0] for form in self.forms_of_orders) & self.verbs

    @cached_property
    def anagrams(self) -> dict[str, list[str]]:
        """The longer words of the grammar, by their letters in alphabetical order."""
        found: dict[str, list[str]] = {}
        for word in sorted(word for word in self.known if len(word) > 3):
            found.setdefault("".join(sorted(word)), []).append(word)
        return found

    def words_of(self, order: type[Order]) -> frozenset[str]:
        """Every word in a form's phrasings."""
        return self._words_by_form.get(order, frozenset())

    @cached_property
    def _words_by_form(self) -> dict[type[Order], frozenset[str]]:
        return {form.order: form.verbs | form.words for form in self.forms}

    def synonyms(self, kind: str) -> list[str]:
        """The single words of the term that has a kind's name: `ships` in `<fleet>`."""
        options = {option for form in self.forms for option in form.order.vocabulary.get(kind, "").split("|")}
        return sorted(
            self.with_club_words([kind]) - {kind} | {option for option in options if option.isalpha()}
        )

    @cached_property
    def optional_parts(self) -> list[list[str]]:
        """`as ___`: what may be dropped from a form line if it is left blank."""
        parts = [part for form in self.forms for part in re.findall(r"\[(\w[^\]]*)\]", form.order.standard)]
        return [_SLOT.sub(BLANK, part).lower().split() for part in dict.fromkeys(parts)]

    @cached_property
    def nouns(self) -> frozenset[str]:
        """The words that mark talk of the game: those of the standard wordings, and the units of numbers."""
        words = set(self.keywords) - self.verbs - NOT_IN_A_NAME - {"pass", "broken", "lost", "winner"}
        plurals = {re.sub("y$", "ie", noun) + "s" for noun in words | self.made_kinds}
        return self.with_club_words(words | plurals | self.made_kinds) | self.units

    @cached_property
    def units(self) -> frozenset[str]:
        """What may follow a number: the words of the terms `<ap>` and `<gold>`, for `{ap}` and `{gold}`."""
        units: set[str] = set()
        for form in self.forms:
            slots = dict(slots_of(form.order))
            for bundle in [slot for slot in slots.values() if isinstance(slot, Bundle)]:
                slots |= slots_of(bundle.record)
            for field in (field for field, slot in slots.items() if isinstance(slot, Number)):
                units.update(re.findall(r"[a-z]+", form.order.vocabulary.get(field, "")))
        return self.with_club_words(units - NOT_IN_A_NAME - english.ARTICLES - {"of", "a", "s"})


_grammar = cache(Grammar)


def grammar_of(orders: tuple[type[Order], ...]) -> Grammar:
    """It takes the club's words as well as pbem's."""
    return _grammar(orders, active_words())


def _form(order: type[Order], notation: Notation) -> CompiledForm:
    nodes = [notation.read(phrasing) for phrasing in (order.standard, *order.phrasings)]
    if order.umpires_own and notation.words.nouns:
        nodes += [notation.read(notation.words.in_usual_words(phrasing)) for phrasing in order.phrasings]
    first = order.standard.split()[0]
    verbs, words = {first} if first.isalpha() else set(), set()
    for leaf in leaves(nodes):
        if isinstance(leaf, Verb):
            verbs |= leaf.forms
        elif isinstance(leaf, Literal):
            words.add(leaf.text)
        elif isinstance(leaf, SlotNode) and leaf.name not in slots_of(order):
            raise ValueError(f"A phrasing of {order.__name__} has {{{leaf.name}}}, which has no slot.")
        elif isinstance(leaf, Constant) and leaf.field not in order.__struct_fields__:
            raise ValueError(f"A phrasing of {order.__name__} sets {leaf.field}, which is not a field.")
    return CompiledForm(
        order, notation, [(node, needs(node)) for node in nodes], frozenset(verbs), frozenset(words)
    )


def _fit(form: type[Order], way: PartialMatch, reader: SlotReader) -> FormMatch:
    slots = slots_of(form)
    values: dict[str, object] = {}
    for fill in way.fills:
        before = values.get(fill.field)
        if isinstance(slots.get(fill.field), Several) and isinstance(before, tuple):
            values[fill.field] = before + fill.value  # type: ignore[operator]
        elif fill.field:
            values[fill.field] = fill.value
    fault = next((fill.fault for fill in way.fills if fill.fault), "")
    cost = way.cost - form.precedence
    for field in _required(form):
        if field not in values:
            slot = slots.get(field)
            kind = slot.kinds[0] if isinstance(slot, Name) and slot.implied else ""
            only = reader.lexicon.usable(kind)
            values[field] = only[0].name if len(only) == 1 else BLANK
            if len(only) != 1:
                fault, cost = fault or f"It does not say which {phrased(kind or field)}.", cost + FAULT
    if not fault:
        try:
            return FormMatch(form, way.at, cost, way.fills, values, "", tuple(_orders(form, values)))
        except ValueError as error:
            return FormMatch(form, way.at, cost + FAULT, way.fills, values, str(error), refused=True)
    is_text = any(fill.fault and isinstance(slots.get(fill.field), FreeText) for fill in way.fills)
    return FormMatch(form, way.at, cost, way.fills, values, fault, refused=is_text)


def _required(form: type[Order]) -> tuple[str, ...]:
    return form.__struct_fields__[: len(form.__struct_fields__) - len(form.__struct_defaults__)]


def _orders(form: type[Order], values: dict[str, object]) -> Iterator[Order]:
    choices = [value if isinstance(value, Each) else (value,) for value in values.values()]
    if any(len(each) > 1 for each in choices) and any(isinstance(value, int) for value in values.values()):
        raise ValueError("Give each its own order, so that it is clear how the number is shared.")
    for chosen in product(*choices):
        yield form(**dict(zip(values, chosen, strict=True))).checked()


def outline(form: type[Order]) -> str:
    """`raise ___ AP in ___`."""
    return " ".join(_SLOT.sub(BLANK, re.sub(r"\[[^\]]*\]", "", form.phrase(form.standard))).split())
