"""Words that were not understood: the names in them, and the order that they come nearest to."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from pbem.core.orders import Pass
from pbem.core.slots import NewName, slots_of
from pbem.orders.grammar.forms import CompiledForm, FormMatch
from pbem.orders.grammar.matcher import OutOfSteps
from pbem.orders.grammar.parser import SentenceParser
from pbem.orders.suggest.lenient_reader import LenientSlotReader
from pbem.orders.text.words import Word

SEARCHED = 40
"""The nearest order is looked for in this many words."""
_LEFT_OVER = (55, 60, 30, 20, 20, 10, 10)
"""What it costs a suggestion to ignore a first word, a second, and so on."""


class NearestOrder(Struct, frozen=True):
    fit: FormMatch
    unused: list[Word]
    has_verb: bool

    @property
    def left_over(self) -> list[Word]:
        return [word for word in self.unused if not word.is_mark]

    @property
    def known(self) -> int:
        """How many of its names and numbers are really there. Any word could be a new name."""
        slots = slots_of(self.fit.form)
        fills = (fill for fill in self.fit.fills if not isinstance(slots.get(fill.field), NewName))
        return sum(bool(fill.named) or not fill.fault for fill in fills)

    @property
    def distance(self) -> int:
        """On the scale of a fault's cost."""
        return (
            self.fit.cost
            + sum(_LEFT_OVER[: len(self.left_over)])
            - 40 * self.known
            - (90 if self.has_verb else 0)
        )


class UnparsedLine:
    def __init__(self, parser: SentenceParser, words: Sequence[Word]) -> None:
        parser.budget.spend(8 * len(words))
        self.parser = parser
        self.grammar = parser.grammar
        self.words = words
        self.mentions = list(parser.lexicon.mentions(words))
        within = {at for mention in self.mentions for at in range(mention.start, mention.end)}
        self.texts = ["" if at in within else word.text for at, word in enumerate(words)]
        """The words, with names blanked out: an army may be called No Surrender."""

    @cached_property
    def names(self) -> frozenset[str]:
        """All but the sender's own."""
        own = {named.name for named in self.parser.lexicon.usable("self")}
        return frozenset(mention.named.name for mention in self.mentions) - own

    @cached_property
    def start(self) -> int:
        """Where an order would begin, after `please` and the like."""
        reader = self.parser.reader(self.words[:SEARCHED])
        return reader.past_pauses[max(self.parser.openings(reader, 0))]

    @cached_property
    def near(self) -> NearestOrder | None:
        """The order that needs the fewest changes."""
        try:
            self.parser.suggestion_budget.spend(100)
            return self._nearest()
        except OutOfSteps:
            return None

    def _nearest(self) -> NearestOrder | None:
        words = self._respelt(self.words[:SEARCHED])
        reader = LenientSlotReader(
            words, self.parser.lexicon, self.parser.suggestion_budget, self.grammar.everyday
        )
        verbs = [at for at, word in enumerate(words) if word.text in self.grammar.verbs]
        figures = [at for at, word in enumerate(words) if word.text.isdigit()]
        starts = {0, self.start, *verbs[:3], *figures[:1], *(mention.start for mention in self.mentions[:3])}
        found = [
            self._near(form, fit, words, start)
            for start in sorted(at for at in starts if at < len(words))
            for form, fit in self.grammar.fits(reader, start)
        ]
        likely = [near for near in found if near.fit.form is not Pass and (near.known or near.has_verb)]
        moment_in_words = {word.text for word in words}

        def distance(near: NearestOrder) -> int:
            return (
                near.distance - 30 if near.fit.form.standard.split()[0] in moment_in_words else near.distance
            )

        return min(likely, key=distance, default=None)

    def _near(self, form: CompiledForm, fit: FormMatch, words: Sequence[Word], start: int) -> NearestOrder:
        unused = [*words[self.start : start], *words[fit.end :]]
        return NearestOrder(fit, unused, any(word.text in form.verbs for word in words[start : fit.end]))

    def _respelt(self, words: Sequence[Word]) -> list[Word]:
        """With a mistyped or past verb put right, for the suggestion's sake."""
        respelt = list(words)
        if self.mentions and self.grammar.verbs.isdisjoint(self.texts):
            for at in {self.start, self.mentions[0].end}:
                if at < len(words) and (verb := self._verb_like(self.texts[at])):
                    respelt[at] = Word(verb, words[at].typed)
        return respelt

    def _verb_like(self, text: str) -> str:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if stem := next(
            (s for s in (text[:-1], text[:-2]) if text.endswith("ed") and s in self.grammar.verbs), ""
        ):
            return stem
        if len(text) < 3 or text in self.grammar.everyday:
            return ""
        keywords = [form.order.standard.split()[0] for form in self.grammar.forms_of_orders]
        anagrams = [word for word in keywords if word[0] == text[0] and len(set(word) ^ set(text)) <= 2]
        for verbs, slips in (
            (keywords, 1),
            (anagrams, 2),
            (sorted(self.grammar.verbs), 2 if len(text) > 5 else 1),
        ):
            if found := process.extractOne(text, verbs, scorer=OSA.distance, score_cutoff=slips):
                return found[0]
        return ""
