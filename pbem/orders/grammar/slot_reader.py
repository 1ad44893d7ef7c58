"""How each kind of slot is read."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from pbem.core.names import Named, listed
from pbem.core.slots import (
    NOT_IN_A_NAME,
    Bundle,
    FreeText,
    Name,
    NewName,
    Number,
    Several,
    Slot,
    Written,
    slots_of,
)
from pbem.orders.grammar import english
from pbem.orders.grammar.lexicon import Lexicon, NameMatch
from pbem.orders.grammar.matcher import FAULT, LOOSE, Matcher, PartialMatch, SlotValue, StepBudget
from pbem.orders.grammar.notation import Node, Notation, SlotNode, UnkeptName
from pbem.orders.text.words import BLANK, Word, as_typed, numbers_at, numeral, words_of

_NO_TEXT = r"^(nobody|nothing|none|no one|another|(some|any)(one|body))\b|\band \w+ (him|her|it|them)\b"
"""Free text that names nothing, or goes on to a second order."""


class SlotReader(Matcher):
    def __init__(self, words: Sequence[Word], lexicon: Lexicon, budget: StepBudget) -> None:
        super().__init__(words, lexicon, budget)
        self.notation = Notation(english.TERMS)
        self._unkept_names: dict[tuple[UnkeptName, int], list[PartialMatch]] = {}
        self._fields: dict[tuple[SlotNode, Slot, int], list[PartialMatch]] = {}

    def field(self, node: SlotNode, at: int) -> list[PartialMatch]:
        key = node, self.slots[node.name], self.past_pauses[at]
        if key not in self._fields:
            self._fields[key] = list(self._read(*key))
        self.budget.spend(len(self._fields[key]))
        return self._fields[key]

    def unkept_name(self, node: UnkeptName, way: PartialMatch) -> list[PartialMatch]:
        things = [
            named for fill in way.fills if node.field and fill.field == node.field for named in fill.named
        ]
        stands = things[-1].at if things else ""
        ways = []
        at = self.past_pauses[way.at]
        if (node, at) not in self._unkept_names:
            self._unkept_names[node, at] = list(self._names("", (node.kind,), at, anyones=bool(node.field)))
        for found in self._unkept_names[node, at]:
            fill = found.fills[0]
            if stands and not fill.fault and fill.value != stands:
                fill = SlotValue("", None, fault=f"{things[-1].name} is in {stands}, not {fill.value}.")
                ways.append(way.filled(PartialMatch(found.at, FAULT, (fill,))))
            else:
                # Where the words fit either way, a name is an aside only if it is known to be true.
                doubt = -1 if stands else bool(node.field)
                ways.append(way.filled(PartialMatch(found.at, found.cost + doubt, found.fills)))
        return ways

    def _read(self, node: SlotNode, slot: Slot, at: int, *, listing: bool = False) -> Iterator[PartialMatch]:
        if isinstance(slot, Name) and slot.each and not listing:
            yield from self._list(node.name, at, [english.NEXT_ACTOR], self._items(node, slot), _one_or_each)
        elif isinstance(slot, Name):
            yield from self._name(node.name, slot, at)
        elif isinstance(slot, Number):
            yield from self._number(node.name, slot, at, listing=listing)
        elif isinstance(slot, NewName):
            yield from self._new_name(node, at)
        elif isinstance(slot, Several):
            between = [english.NEXT_ITEM, english.NEXT_CHOICE] if node.choices else [english.NEXT_ITEM]
            yield from self._list(node.name, at, between, self._items(node, slot.item), _values)
            if slot.none:
                yield from (
                    PartialMatch(end, 0, (SlotValue(node.name, ()),)) for end in self.ends(slot.none, at)
                )
        elif isinstance(slot, Bundle):
            yield from self._bundle(node, slot, at)
        elif isinstance(slot, FreeText):
            yield from self._free_text(node.name, at)
        elif isinstance(slot, Written):
            yield from self._written(node.name, slot, at)

    def _free_text(self, field: str, at: int) -> Iterator[PartialMatch]:
        """It runs to the end of the sentence, unless the wording goes on after it, or only `please` does."""
        is_quoted = self.texts[at - 1] == '"'
        for end in range(at + 1, len(self.words) + 1):
            if self.texts[end - 1] == BLANK:
                break
            text = as_typed(self.words[at:end]).removesuffix('"' if is_quoted else "")
            if not is_quoted and re.search(_NO_TEXT, " ".join(self.texts[at:end])):
                fault = f'"{text}" may say too much. If it is meant, put it in quotation marks.'
                yield PartialMatch(end, FAULT, (SlotValue(field, BLANK, fault=fault),))
            else:
                is_polite = self.texts[end - 1] in ("please", ",")
                yield PartialMatch(end, 2 * is_polite + (end < len(self.words)), (SlotValue(field, text),))

    def _items(self, node: SlotNode, slot: Slot) -> Callable[[int], Iterator[PartialMatch]]:
        return lambda at: self._read(node, slot, self.past_pauses[at], listing=True)

    def _list(
        self,
        field: str,
        at: int,
        between: list[str],
        items: Callable[[int], Iterator[PartialMatch]],
        gather: Callable[[Sequence[SlotValue]], object],
    ) -> Iterator[PartialMatch]:
        ways = list(items(at))
        while ways:
            longer = []
            for way in ways:
                self.budget.spend(len(way.fills))
                if (value := gather(way.fills)) is not None:
                    yield PartialMatch(way.at, way.cost, (_gathered(field, value, way.fills),))
                starts = {start for phrasing in between for start in self.ends(phrasing, way.at)}
                longer += [
                    way.filled(item) for start in sorted(starts) for item in items(start) if item.at > start
                ]
            ways = [way for way in longer if way.cost < 2 * FAULT]

    def _name(self, field: str, slot: Name, at: int) -> Iterator[PartialMatch]:
        yield from self._names(field, slot.kinds, at, anyones=slot.anyones)
        for head, phrasing in slot.heads.items():
            for start in (
                self.past_pauses[way.at] for way in self.follow(self._phrasing(phrasing), PartialMatch(at))
            ):
                words = words_of(head)
                for meaning in self.lexicon.meanings([*words, *self.words[start : start + 8]], 0, slot.kinds):
                    if meaning.exact and meaning.end > len(words):
                        end = start + meaning.end - len(words)
                        yield self._meant(field, at, NameMatch(end, meaning.named, exact=True), anyones=False)
        for value, phrasing in slot.words.items():
            ways = self.follow(self._phrasing(phrasing), PartialMatch(at))
            yield from (PartialMatch(way.at, 0, (SlotValue(field, value),)) for way in ways)

    def _names(
        self, field: str, kinds: tuple[str, ...], at: int, *, anyones: bool = False
    ) -> Iterator[PartialMatch]:
        if "self" in kinds and self.texts[at] in english.OURSELVES:
            yield from (
                PartialMatch(at + 1, 0, (SlotValue(field, n.name, (n,)),))
                for n in self.lexicon.usable("self")
            )
        if not any(map(self.lexicon.names.get, kinds)):
            return
        yield from (self._meant(field, at, m, anyones=anyones) for m in self._numeral_alone(kinds, at))
        after_article = at + (self.texts[at] in english.ARTICLES)
        after_kind = self._past_kind(kinds, after_article)
        if after_kind > after_article and self.texts[after_kind] == "of":
            after_kind += 1
        for start in sorted({at, self.past_pauses[after_article], self.past_pauses[after_kind]}):
            meanings = self.meanings(start, kinds)
            spelt_out = max((meaning.end for meaning in meanings if meaning.exact), default=0)
            for meaning in meanings:
                if meaning.end >= spelt_out:
                    way = self._meant(field, start, meaning, anyones=anyones)
                    yield way
                    if (end := self._past_kind(kinds, way.at)) > way.at:
                        yield PartialMatch(end, way.cost + 1, way.fills)

    def _past_kind(self, kinds: tuple[str, ...], at: int) -> int:
        """Past `army`, or the club's word for it, if that stands here."""
        if self.texts[at] in kinds or not self.notation.words.nouns:
            return at + (self.texts[at] in kinds)
        for synonym in (each for kind in kinds for each in self.notation.words.synonyms(kind)):
            texts = [word.text for word in words_of(synonym)]
            if list(self.texts[at : at + len(texts)]) == texts:
                return at + len(texts)
        return at

    def _numeral_alone(self, kinds: tuple[str, ...], at: int) -> Iterator[NameMatch]:
        """The second name of `Legio I and II`."""
        if at < 3 or at == len(self.words) or self.texts[at - 1] not in ("and", "&"):
            return
        first, second = self.texts[at - 2], self.texts[at]
        if numeral(first) and numeral(second) and first.isdigit() == second.isdigit():
            found = self.lexicon.meanings([self.words[at - 3], self.words[at]], 0, kinds)
            yield from (NameMatch(at + 1, each.named, each.exact) for each in found if each.end == 2)

    def _meant(self, field: str, at: int, meaning: NameMatch, *, anyones: bool) -> PartialMatch:
        typed, named = as_typed(self.words[at : meaning.end]), meaning.named[0]
        if len(meaning.named) > 1:
            which = listed((each.name for each in meaning.named[:6]), "or")
            return PartialMatch(
                meaning.end, FAULT, (SlotValue(field, BLANK, fault=f'"{typed}" could be {which}.'),)
            )
        if named.refusal and (named.needs or not anyones):
            fault = named.refusal.rstrip(".") + "."
            return PartialMatch(meaning.end, FAULT, (SlotValue(field, BLANK, (named,), fault=fault),))
        readings = () if meaning.exact else (f'"{typed}" was read as {named.name}',)
        return PartialMatch(
            meaning.end, LOOSE * len(readings), (SlotValue(field, named.name, (named,), readings),)
        )

    def _number(self, field: str, slot: Number, at: int, *, listing: bool) -> Iterator[PartialMatch]:
        if self.texts[at : at + 2] in (["one", "in"], ["one", "at"]):
            return  # In `raise one in Etruria` it is a pronoun.
        for value, end in numbers_at(self.words, at, thousands=not listing):
            if slot.least <= value <= slot.most:
                yield PartialMatch(end, 0, (SlotValue(field, value),))
            else:
                limit = f"at least {slot.least}" if value < slot.least else f"at most {slot.most}"
                yield PartialMatch(
                    end, FAULT, (SlotValue(field, BLANK, fault=f"The number must be {limit}."),)
                )

    def _new_name(self, node: SlotNode, at: int) -> Iterator[PartialMatch]:
        quote = self.texts[at - 1]
        if quote in ('"', "'") and quote in self.texts[at:] and not self.words[at].spaced:
            end = self.texts.index(quote, at)
            yield checked_new_name(node.name, self.words[at:end], end + 1, 0)
            return
        if at < len(self.words) and self.words[at].typed == "the":
            at += 1
        for end in range(at + 1, min(at + 16, len(self.words)) + 1):
            name, texts = as_typed(self.words[at:end]), self.texts[at:end]
            if texts[-1] in NOT_IN_A_NAME or (
                node.capital and not (name[0].isupper() and name[1:2].islower())
            ):
                return
            # In `as the men have nothing to do`, small letters show that it is a reason.
            if name.islower() and end - at > 2 and not as_typed(self.words).islower():
                return
            if NewName.is_plain(name) and not (node.capital and self._is_a_place(at, end)):
                # `Auxilia of Oscans` is a name and a nation, where it can be.
                ofs = sum(word == "of" and after != "the" for word, after in pairwise(texts))
                yield checked_new_name(node.name, self.words[at:end], end, LOOSE * (ofs + node.capital))

    def _is_a_place(self, at: int, end: int) -> bool:
        """In `raise 100 AP in Latium, Etruria`, nothing says that Etruria is a new name."""
        mentions = self.lexicon.mentions(self.words[at:end])
        places = {named.at for things in self.lexicon.names.values() for named in things}
        kinds = {
            kind for kind, things in self.lexicon.names.items() if places & {each.name for each in things}
        }
        return any(each.end - each.start == end - at and each.kind in kinds for each in mentions)

    def _bundle(self, node: SlotNode, slot: Bundle, at: int) -> Iterator[PartialMatch]:
        inner = {name: getattr(each, "item", each) for name, each in slots_of(slot.record).items()}
        wanted = [each for name, all_ in slot.items.items() if node.part in ("", name) for each in all_]

        def items(start: int) -> Iterator[PartialMatch]:
            outer, self.slots = self.slots, inner
            ways = [way for each in wanted for way in self.follow(self._phrasing(each), PartialMatch(start))]
            self.slots = outer
            return iter({(way.at, way.fills): way for way in ways}.values())

        yield from self._list(node.name, at, [english.NEXT_ACTOR], items, lambda fills: _bundled(slot, fills))

    def _written(self, field: str, slot: Written, at: int) -> Iterator[PartialMatch]:
        text, ends = "", {}
        for end, word in enumerate(self.words[at : at + 30], at + 1):
            text += f" {word.text}" if word.spaced and text else word.text
            ends[len(text)] = end
        if (found := re.match(slot.pattern, text)) and (end := ends.get(len(found[0].rstrip()), 0)):
            try:
                yield PartialMatch(end, 0, (SlotValue(field, slot.read(found)),))
            except ValueError as error:
                yield PartialMatch(end, FAULT, (SlotValue(field, None, fault=str(error)),))

    def _phrasing(self, phrasing: str) -> Node:
        return _compiled(self.notation, phrasing)


@cache
def _compiled(notation: Notation, phrasing: str) -> Node:
    return notation.read(phrasing)


class Each(tuple[object, ...]):
    """Several names in a field that takes one: there is an order for each."""


def _values(fills: Sequence[SlotValue]) -> tuple[object, ...]:
    return tuple(fill.value for fill in fills)


def _one_or_each(fills: Sequence[SlotValue]) -> object:
    return fills[0].value if len(fills) == 1 else Each(_values(fills))


def _gathered(field: str, value: object, fills: Sequence[SlotValue]) -> SlotValue:
    named: tuple[Named, ...] = tuple(named for fill in fills for named in fill.named)
    readings = tuple(reading for fill in fills for reading in fill.readings)
    return SlotValue(field, value, named, readings, next((fill.fault for fill in fills if fill.fault), ""))


def _bundled(slot: Bundle, fills: Sequence[SlotValue]) -> object:
    """The record, or None if it is given two of what it can hold one of."""
    values: dict[str, object] = {}
    for field, inner in slots_of(slot.record).items():
        found = _values([fill for fill in fills if fill.field == field])
        if len(found) > 1 and not isinstance(inner, Several):
            return None
        if found:
            values[field] = found if isinstance(inner, Several) else found[0]
    return slot.record(**values)


def checked_new_name(field: str, words: Sequence[Word], end: int, cost: int) -> PartialMatch:
    name = as_typed(words)
    plain = all(c in " '’-." or unicodedata.category(c)[0] in "LMN" for c in name)
    if len(name) > NewName.longest:
        fault = f"A name can have up to {NewName.longest} letters."
    elif not (plain and name[:1].isalnum() and any(c.isalpha() for c in name)):
        fault = "A name needs a letter, and can hold only letters, figures, spaces, hyphens and apostrophes."
    else:
        return PartialMatch(end, cost, (SlotValue(field, name),))
    return PartialMatch(end, FAULT, (SlotValue(field, BLANK, fault=fault),))
