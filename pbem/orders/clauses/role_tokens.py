"""Words with each name and number replaced by its role, so that one pattern serves every campaign."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain

from msgspec import Struct

from pbem.core.names import Named
from pbem.orders.grammar.parser import SentenceParser
from pbem.orders.text.words import Word, numbers_at, numeral, words_of

_SEASONS = frozenset(["spring", "summer", "autumn", "winter"])


class Token(Struct, frozen=True):
    text: str
    """A word, or a role: UNIT (own), FOE (another's unit), SELF, POWER, NAME, NUM, DATE, OTHERTURN."""
    words: Sequence[Word]
    value: str | int | None = None
    """The name or the number."""


class Shape:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.texts = [token.text for token in tokens]
        self.text = " ".join(self.texts)

    @property
    def words(self) -> list[Word]:
        return [word for token in self.tokens for word in token.words]

    @cached_property
    def values(self) -> list[str | int]:
        return [token.value for token in self.tokens if token.value is not None and token.text != "SELF"]

    def has(self, *patterns: str) -> bool:
        for pattern in patterns:  # noqa: SIM110  A generator would cost more than the search.
            if _is_in(pattern, self.text):
                return True
        return False

    def starts(self, pattern: str) -> bool:
        return bool(whole_words(pattern).match(self.text))

    def only(self, *patterns: str) -> bool:
        """Every word is matched by one of the patterns."""
        found = (range(start, end) for pattern in patterns for start, end, _ in self.find(pattern))
        matched = set(chain.from_iterable(found))
        return all(at in matched or not text[-1].isalnum() for at, text in enumerate(self.texts))

    def find(self, pattern: str) -> Sequence[tuple[int, int, re.Match[str]]]:
        """Each match, with the token that it starts at and the one that it ends before."""
        return _matches(pattern, self.text)

    def rewritten(self, pattern: str, rewrite: Callable[["Found"], Sequence[Token] | None]) -> "Shape":
        """With each match replaced by what `rewrite` makes of it, unless that is None."""
        shape = self
        for start, end, match in reversed(_matches(pattern, self.text)):
            if (tokens := rewrite(Found(self.cut(0, start), self.cut(start, end), match))) is not None:
                shape = shape.replaced(start, end, *tokens)
        return shape

    def without(self, pattern: str) -> "Shape":
        return self.rewritten(pattern, lambda _: [])

    def named(self, role: str) -> list[Token]:
        return [token for token in self.tokens if token.text == role]

    def cut(self, start: int, end: int | None = None) -> "Shape":
        return Shape(self.tokens[start:end])

    def replaced(self, start: int, end: int, *tokens: Token) -> "Shape":
        return Shape([*self.tokens[:start], *tokens, *self.tokens[end:]])

    def split(self, pattern: str) -> list["Shape"]:
        """The stretches between matches."""
        edges = [0, *(at for start, end, _ in self.find(pattern) for at in (start, end)), len(self.tokens)]
        return [
            self.cut(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end
        ]


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    """A pattern that starts and ends between the words of a shape. A line break in it is ignored."""
    one_line = re.sub(r"\n *", "", pattern)
    return re.compile(rf"(?<![^ ])(?:{one_line})(?![^ ])")


@lru_cache(maxsize=16384)
def _is_in(pattern: str, text: str) -> bool:
    return bool(whole_words(pattern).search(text))


@lru_cache(maxsize=16384)
def _matches(pattern: str, text: str) -> tuple[tuple[int, int, re.Match[str]], ...]:
    starts = ((text.count(" ", 0, each.start()), each) for each in whole_words(pattern).finditer(text))
    return tuple((start, start + each[0].count(" ") + 1, each) for start, each in starts)


class Found(Struct, frozen=True):
    before: Shape
    phrase: Shape
    match: re.Match[str]


@lru_cache(maxsize=4096)
def name_token(role: str, name: str) -> Token:
    return Token(role, words_of(name), name)


def word_tokens(text: str) -> list[Token]:
    return [Token(word.text, [word]) for word in words_of(text)]


def _may_be_a_number(words: Sequence[Word], at: int) -> bool:
    """`The other one` and `those two` count nothing."""
    is_a_pair = at > 0 and words[at - 1].text in ("those", "these") and words[at].text == "two"
    return words[at].text != "one" and not is_a_pair


def _is_a_date(words: Sequence[Word], at: int) -> bool:
    """The number here is that of `turn 2` or `summer 218`."""
    article, noun = ["", "", *(word.text for word in words[:at])][-2:]
    return (noun in _SEASONS or noun in ("turn", "year")) and article not in ("this", "a", "next", "the")


def _is_hyphenated(words: Sequence[Word]) -> bool:
    """`mix-up` is one word, whose hyphen parts no clauses."""
    if len(words) < 3 or words[1].text != "-" or words[1].spaced or words[2].spaced:
        return False
    return words[0].text.isalpha() and words[2].typed.islower()


class Shaper:
    """Makes shapes from the names that one power may use."""

    def __init__(self, parser: SentenceParser, powers: Collection[str], turn: int, turn_name: str) -> None:
        self.parser = parser
        self._powers, self._turn = powers, turn
        names = parser.lexicon.names
        self.units = {
            kind: [named for named in things if not named.refusal]
            for kind, things in names.items()
            if kind in parser.grammar.made_kinds or any(named.at for named in things)
        }
        """What stands somewhere and takes orders, by kind."""
        self._own = {named.name for named in parser.lexicon.usable("self")}
        now = _SEASONS.intersection(re.findall(r"\w+", turn_name.lower()))
        self._other_turns = _SEASONS - now if now else frozenset()

    @cached_property
    def amount(self) -> str:
        """A pattern for a number and its unit: `50 more gold`."""
        return rf"NUM (\w+ ){{0,2}}({'|'.join(sorted(self.parser.grammar.units)) or '$^'})"

    def shape(self, words: Sequence[Word]) -> Shape:
        self.parser.budget.spend(2 * len(words))
        found: dict[int, tuple[int, list[tuple[str, Named]]]] = {}
        for mention in self.parser.lexicon.mentions(words):
            found.setdefault(mention.start, (mention.end, []))[1].append((mention.kind, mention.named))
        tokens, at = [], 0
        while at < len(words):
            end, named = found.get(at) or self._misspelt(words, at)
            if named:
                role, name = min((self._role(kind, each), each.name) for kind, each in named)
                token = Token(role[1], words[at:end], name)
            elif number := _may_be_a_number(words, at) and next(numbers_at(words, at, thousands=True), None):
                token = Token("NUM", words[at : number[1]], number[0])
                if _is_a_date(words, at):
                    is_another = words[at - 1].text == "turn" and self._turn not in (0, token.value)
                    token = Token("OTHERTURN" if is_another else "DATE", token.words)
            elif _is_hyphenated(words[at : at + 3]) and at + 2 not in found:
                token = Token(words[at].text + words[at + 2].text, words[at : at + 3])
            else:
                token = Token(
                    "OTHERTURN" if words[at].text in self._other_turns else words[at].text, [words[at]]
                )
            tokens.append(token)
            at += len(token.words)
        return Shape(tokens)

    def _misspelt(self, words: Sequence[Word], at: int) -> tuple[int, list[tuple[str, Named]]]:
        lexicon, everyday = self.parser.lexicon, self.parser.grammar.everyday
        numbered = any(numeral(word.text) for word in words[at : at + 2]) and words[at].text not in ("a", "i")
        letters = [word.text for word in words[at : at + 1 + numbered] if not numeral(word.text)]
        # `Legion` is a word of the grammar, and also a slip for `Legio`.
        strange = [text for text in letters if text not in everyday or (numbered and len(text) > 5)]
        if any(len(text) > (2 if numbered else 5) and lexicon.could_hold(text) for text in strange):
            for kind in self.units if numbered else lexicon.names:
                for match in lexicon.meanings(words, at, (kind,)):
                    if (
                        len(match.named) == 1
                        and match.end - at == 1 + numbered
                        and not (numbered and words[at].text.endswith("ns"))
                    ):
                        return match.end, [(kind, match.named[0])]
        return at, []

    def _role(self, kind: str, named: Named) -> tuple[int, str]:
        """With its rank, for a name that has several."""
        if kind in self.units:
            return (4, "FOE") if named.refusal else (0, "UNIT")
        if named.name in self._own:
            return 1, "SELF"
        return (3, "POWER") if named.name in self._powers else (2, "NAME")
