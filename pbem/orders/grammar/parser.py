"""Parses a sentence into orders. Every word must be used, and in only one way."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from pbem.core.names import listed
from pbem.core.orders import Order
from pbem.core.slots import Name, NewName, slots_of
from pbem.orders.grammar import english
from pbem.orders.grammar.commands import Command
from pbem.orders.grammar.forms import FormMatch, Grammar, outline
from pbem.orders.grammar.lexicon import Lexicon
from pbem.orders.grammar.matcher import SlotValue, StepBudget
from pbem.orders.grammar.slot_reader import SlotReader
from pbem.orders.text.words import NUMBER_WORDS, Word, words_of

LONGEST = 400
"""Words in a sentence."""


class Parse(Struct, frozen=True):
    """The orders in a sentence, or in the first part of one."""

    fits: tuple[FormMatch, ...] = ()
    cost: int = 0
    verb: tuple[Word, ...] = ()
    """The verb that opened the last order, which the next may leave unsaid."""
    intended: bool = False
    """It opened with `I will` or the like, so it cannot go on to report a result."""

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(order for fit in self.fits for order in fit.orders)

    @property
    def fault(self) -> str:
        return next((fit.fault for fit in self.fits if fit.fault), "") or _clash(self.orders)

    @property
    def is_command(self) -> bool:
        return issubclass(self.fits[-1].form, Command)

    @property
    def readings(self) -> list[str]:
        return [reading for fit in self.fits for fill in fit.fills for reading in fill.readings]


class SentenceMeaning(Struct, frozen=True):
    """A sentence that fits the grammar. With a fault it is not carried out."""

    orders: tuple[Order, ...] = ()
    readings: Sequence[str] = ()
    cancels: tuple[Order, ...] = ()
    """What it withdraws. `cancel alliance with Macedon` has these and orders too."""
    fault: str = ""
    for_the_rest: bool = False
    """Its orders are for `everyone else`, and give way to any that name their unit."""


class SentenceParser:
    def __init__(self, grammar: Grammar, lexicon: Lexicon, budget: StepBudget) -> None:
        self.grammar = grammar
        self.lexicon = lexicon
        self.budget = budget
        self.suggestion_budget = StepBudget(budget.left // 6)
        """Separate, so that much chat cannot use up the steps that a mail's last orders need."""
        self.introduced: dict[tuple[str, str], None] = {}
        """The kind and name of each new thing met so far, even in a sentence that then went wrong."""

    def reader(self, words: Sequence[Word]) -> SlotReader:
        self.budget.spend(2 * len(words) + 20)
        return SlotReader(words, self.lexicon, self.budget)

    def understand(self, words: Sequence[Word]) -> SentenceMeaning | None:
        self.budget.spend(len(words))
        if len(words) > LONGEST or (
            any(map(self._is_strange, words)) and not self.grammar.takes_any_word(words)
        ):
            return None
        reader = self.reader(words)
        plain = self._best(reader)
        # `We won, 4-2` is one result, not two that differ.
        plain = [parse for parse in plain if not parse.fault] or plain[:1]
        starts = [end for start in self.openings(reader, 0) for end in reader.ends(english.CANCEL, start)]
        undone = next(filter(None, (self._best(self.reader(words[start:])) for start in starts)), [])
        if len(undone) == 1 and len(undone[0].fits) == 1 and not (undone[0].is_command or undone[0].fault):
            orders = plain[0].orders if len(plain) == 1 else ()
            return SentenceMeaning(orders, undone[0].readings, undone[0].orders)
        if len(plain) > 1:
            options = [
                '"' + "; ".join(order.wording() for order in parse.orders) + '"' for parse in plain[:3]
            ]
            return SentenceMeaning(fault=f"It could mean {listed(options, 'or')}. {_which(plain)}")
        if not plain:
            return None
        orders = plain[0].orders
        return SentenceMeaning(
            orders,
            plain[0].readings,
            fault=plain[0].fault or self._misleading_name(orders) or self._outranked(words, orders),
        )

    def _is_strange(self, word: Word) -> bool:
        """Only a new name could hold it. Most talk has such a word, and need not be parsed."""
        text = word.text
        if len(text) < 4 or not text.isalpha() or text in self.grammar.known or text in NUMBER_WORDS:
            return False
        return not self.lexicon.could_hold(text)

    def openings(self, reader: SlotReader, at: int) -> list[int]:
        """Where an order may start, after `please`, `I would like to` and the like."""
        starts = _repeated(reader, at, english.LEAD_IN, english.INTENT)
        # `Have Legio I march` is an order, but `we have an alliance with Macedon` is not.
        return [
            start
            for start in starts
            if reader.texts[start - 2 : start] not in (["we", "have"], ["i", "have"])
        ]

    def _best(self, reader: SlotReader) -> list[Parse]:
        """The cheapest parses that differ."""
        waiting: dict[int, list[Parse]] = {0: [Parse()]}
        whole: list[Parse] = []
        while waiting:
            at = min(waiting)
            for before in _cheapest(waiting.pop(at)):
                for end, parse in self._next_order(reader, at, before):
                    stops = _repeated(reader, end, english.SIGN_OFF)
                    if any(reader.past_pauses[stop] == len(reader.words) for stop in stops):
                        whole.append(parse)
                    elif not parse.is_command:
                        for start in {start for stop in stops for start in reader.ends(english.THEN, stop)}:
                            waiting.setdefault(start, []).append(parse)
                self._note_names(before)
        best = _cheapest(whole)
        for parse in best[:1]:
            self._note_names(parse)
        return best

    def _next_order(self, reader: SlotReader, at: int, before: Parse) -> Iterator[tuple[int, Parse]]:
        plain = {reader.past_pauses[start] for start in _repeated(reader, at, english.LEAD_IN)}
        for start in {reader.past_pauses[start] for start in self.openings(reader, at)}:
            intended = before.intended or start not in plain
            verb = tuple(reader.words[start : start + 1]) if reader.texts[start] in self.grammar.verbs else ()
            for fit in self._sound_fits(reader, start, commands=not before.fits, reports=not intended):
                yield fit.end, Parse((*before.fits, fit), before.cost + fit.cost, verb, intended)
            for words, name in self._spelt_out(reader.words[start:], before, has_verb=bool(verb)):
                for fit in self._sound_fits(self.reader(words), 0, commands=False, reports=not intended):
                    end = len(reader.words) - len(words) + fit.end
                    if end > start and (_is_about(fit, name) if name else len(fit.values) > 1):
                        fits = (*before.fits, fit)
                        yield end, Parse(fits, before.cost + fit.cost, verb or before.verb, intended)

    def _sound_fits(self, reader: SlotReader, at: int, *, commands: bool, reports: bool) -> list[FormMatch]:
        fits = (fit for _, fit in self.grammar.fits(reader, at, commands=commands))
        return [fit for fit in fits if (fit.orders or fit.refused) and (reports or not fit.form.is_report)]

    def _spelt_out(
        self, rest: Sequence[Word], before: Parse, *, has_verb: bool
    ) -> Iterator[tuple[list[Word], str]]:
        """The rest of a sentence with what it leaves unsaid put back: a verb, or a name."""
        if not has_verb and before.verb:
            yield [*before.verb, *rest], ""
        for fit in before.fits[-1:]:
            for field, slot in slots_of(fit.form).items():
                if isinstance(slot, Name) and slot.implied:
                    yield [*words_of(str(fit.values[field])), *rest], ""
        if has_verb and before.fits:
            for name in _antecedents(before.fits[-1]):
                if len(rest) > 1 and rest[1].text in english.PRONOUNS:
                    yield [rest[0], *words_of(name), *rest[2:]], name
                else:
                    yield [*words_of(name), *rest], name

    def _note_names(self, parse: Parse) -> None:
        for fit in parse.fits[-1:]:
            self.introduced.update(dict.fromkeys(name for order in fit.orders for name in new_names(order)))

    def _outranked(self, words: Sequence[Word], orders: Sequence[Order]) -> str:
        """Words that hold a club's own wording, but do not fit it, are not read as one of pbem's orders."""
        rank, texts = max([0, *(order.precedence for order in orders)]), {word.text for word in words}
        if not (self.grammar.has_ranks and self.grammar.worded_with(texts, beyond=set(), rank=rank)):
            return ""
        named = {at for each in self.lexicon.mentions(words) for at in range(each.start, each.end)}
        standard = {word.text for order in orders for word in words_of(order.wording())}
        loose = {word.text for at, word in enumerate(words) if at not in named}
        rivals = self.grammar.worded_with(loose, beyond=standard, rank=rank)
        return (
            f"It has the words of another order. Write that one like this: {outline(rivals[0])}"
            if rivals
            else ""
        )

    def _misleading_name(self, orders: Sequence[Order]) -> str:
        """A name such as `"Army of Gauls"` would turn into another order when copied from a receipt."""
        for order in orders:
            for name in new_names(order):
                if " of " in name[1].lower():
                    again = self._best(self.reader(words_of(order.wording())))
                    if len(again) == 1 and again[0].orders != (order,):
                        return f"The name {name[1]} reads like part of an order. Please choose another."
        return ""


def new_names(order: Order) -> list[tuple[str, str]]:
    """The kind and name of whatever an order brings into being."""
    slots = slots_of(type(order)).items()
    return [
        (s.kind, getattr(order, field))
        for field, s in slots
        if isinstance(s, NewName) and getattr(order, field)
    ]


def _repeated(reader: SlotReader, at: int, *phrasings: str) -> list[int]:
    found = [at]
    for start in found:
        if start < len(reader.words) and len(found) < 12:
            ends = {end for phrasing in phrasings for end in reader.ends(phrasing, start)}
            found += sorted(ends.difference(found))
    return found


def _cheapest(parses: Sequence[Parse]) -> list[Parse]:
    least = min((parse.cost for parse in parses), default=0)
    return list({parse.orders: parse for parse in reversed(parses) if parse.cost == least}.values())[:3]


def _antecedents(fit: FormMatch) -> list[str]:
    made = [name for order in fit.orders for _, name in new_names(order)]
    return made or [fill.named[0].name for fill in fit.fills if fill.field and _names_one(fill)]


def _names_one(fill: SlotValue) -> bool:
    return len(fill.named) == 1 and fill.value in (fill.named[0].name, (fill.named[0].name,))


def _is_about(fit: FormMatch, name: str) -> bool:
    slots = slots_of(fit.form).items()
    return list(fit.values.values()) == [(name,)] or any(
        isinstance(slot, Name) and slot.each and fit.values.get(field) == name for field, slot in slots
    )


def _which(parses: Sequence[Parse]) -> str:
    if any(new_names(order) for parse in parses for order in parse.orders):
        return "Please put the new name in quotation marks."
    return "Please send the one that you mean."


def _clash(orders: Sequence[Order]) -> str:
    """`move to Etruria and hold` is a plan, not a change of mind, so the last must not simply win."""
    seen: dict[object, Order] = {}
    for order in orders:
        other = seen.setdefault(order.subject(), order)
        if other != order and not order.adds_up:
            return f'It says both "{other.wording()}" and "{order.wording()}". Please send only one.'
    return ""
