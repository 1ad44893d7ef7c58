"""Looks up typed words among the names that one power may use."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from msgspec import Struct

from pbem.core.names import Named, by_name
from pbem.orders.grammar.english import COMPASS
from pbem.orders.text.words import NUMBER_WORDS, Word, numeral, words_of

_WITHIN_A_NAME = frozenset(["-", ".", "(", ")", "#", "'", "'s"])

Spelling = tuple[str, ...]


class NameMatch(Struct, frozen=True):
    """What the words up to `end` may name. With more than one, the player must be asked."""

    end: int
    named: tuple[Named, ...]
    exact: bool


class Mention(Struct, frozen=True):
    start: int
    end: int
    kind: str
    named: Named


class _Shape(Struct, frozen=True):
    """A name's letters, which may be cut short or mistyped, apart from its numerals, which may not."""

    letters: str
    numerals: Spelling


@lru_cache(maxsize=8192)
def _spelling(name: str) -> Spelling:
    return tuple(word.text for word in words_of(name) if word.text not in _WITHIN_A_NAME)


@lru_cache(maxsize=8192)
def _shape(spelling: Spelling) -> _Shape:
    numerals = [numeral(word) for word in spelling]
    letters = " ".join(word for word, value in zip(spelling, numerals, strict=True) if not value)
    return _Shape(letters, tuple(filter(None, numerals)))


class Lexicon:
    def __init__(self, names: Mapping[str, Sequence[Named]], everyday: Container[str]) -> None:
        self.names = names
        self._everyday = everyday
        self._exact: dict[Spelling, list[tuple[str, Named]]] = defaultdict(list)
        for kind, things in names.items():
            for named in things:
                for name in (named.name, *named.aliases):
                    self._exact[_spelling(name)].append((kind, named))
        self._longest = max(map(len, self._exact), default=0)
        self._words = set(chain.from_iterable(self._exact))
        self._held: dict[str, bool] = {}
        self._loosely: dict[tuple[Spelling, Spelling], list[Named]] = {}

    @cached_property
    def punctuated(self) -> str:
        """A pattern for the names, such as `St. Albans`, that hold what would otherwise end a sentence."""
        names = (
            name for each in self.names.values() for named in each for name in (named.name, *named.aliases)
        )
        found = re.findall(r"(?m)^.*[.;!?].*$", "\n".join(names))
        return "|".join(sorted(map(re.escape, found), key=len, reverse=True)) or "(?!)"

    @cached_property
    def stems(self) -> dict[str, set[str]]:
        """The kinds of the names, such as `Legio II`, that are this word and a numeral."""
        stems: dict[str, set[str]] = {}
        for spelling, found in self._exact.items():
            if (shape := _shape(spelling)).numerals and shape.letters not in self._everyday:
                stems.setdefault(shape.letters, set()).update(kind for kind, _ in found)
        return stems

    def could_hold(self, word: str) -> bool:
        """The word is part of a name, or could be the start of one or a slip in one."""
        if word in self._words:
            return True
        if word not in self._held:
            alike = (part for end in _ends(word) for part in self._parts.get(end, ()))
            self._held[word] = any(
                part.startswith(word) or _one_slip(f"{word}..", f"{part}..") or _one_slip(word, part)
                for part in alike
            )
        return self._held[word]

    @cached_property
    def _parts(self) -> dict[str, set[str]]:
        """The words of the names, by their first two letters and their last two."""
        parts = defaultdict(set)
        for part in {part for spelling in self._exact for part in (*spelling, "".join(spelling))}:
            for end in _ends(part):
                parts[end].add(part)
        return parts

    def usable(self, kind: str) -> list[Named]:
        return [named for named in self.names.get(kind, ()) if not named.refusal]

    def meanings(self, words: Sequence[Word], at: int, kinds: Spelling) -> list[NameMatch]:
        found = []
        for end, spelling, may_be_loose in self._candidates(words, at):
            if real := self._exact.get(spelling):
                # A real name of another kind is never a slip for one of this kind.
                named = [named for kind, named in real if kind in kinds]
                named = [each for each in named if each.name == _typed(words[at:end])] or named
            else:
                named = self._loose(spelling, kinds) if may_be_loose else []
            if named:
                found.append(NameMatch(end, _preferred(named), exact=bool(real)))
        return found

    def mentions(self, words: Sequence[Word]) -> Iterator[Mention]:
        """Each name that is spelt out, or differs only in the style of its numerals."""
        at = 0
        while at < len(words):
            spans = [
                (end, self._exact.get(spelling) or (self._restyled(spelling) if may_be_loose else []))
                for end, spelling, may_be_loose in self._candidates(words, at)
            ]
            end, found = next((span for span in reversed(spans) if span[1]), (at + 1, []))
            yield from (Mention(at, end, kind, named) for kind, named in found)
            at = end

    def _candidates(self, words: Sequence[Word], at: int) -> list[tuple[int, Spelling, bool]]:
        """Each run of words from here that may be a name, and whether a slip in one is worth looking for."""
        first = next((n for n in range(at, min(at + 2, len(words))) if not _is_a_count(words[n].text)), at)
        if at >= len(words) or not (words[at].text in self._words or self._is_no_plain_word(words, first)):
            return []
        spans = list(self._spans(words, at))
        spelt_out = max((end for end, spelling in spans if spelling in self._exact), default=0)
        if spelt_out:
            goes_on = spelt_out < len(words) and words[spelt_out].text not in self._everyday
            return [(end, spelling, goes_on and end > spelt_out) for end, spelling in spans]
        is_plain = words[at].text in self._everyday and not _is_proper(words, at)
        return [(end, spelling, len(spelling) > 1 or not is_plain) for end, spelling in spans]

    def _is_no_plain_word(self, words: Sequence[Word], at: int) -> bool:
        text = words[at].text
        is_in_a_name = text in self._words or text[:-1] in self._words
        return is_in_a_name or text not in self._everyday or _is_proper(words, at)

    def _spans(self, words: Sequence[Word], at: int) -> Iterator[tuple[int, Spelling]]:
        if at < len(words) and words[at].text in _WITHIN_A_NAME:
            return
        spelling: Spelling = ()
        for end, word in enumerate(words[at : at + 2 * self._longest + 2], at + 1):
            if word.text in _WITHIN_A_NAME:
                continue
            spelling += (word.text,)
            if len(spelling) > self._longest + 1:
                return
            if not word.is_mark or spelling in self._exact:
                yield end, spelling

    @cached_property
    def _shapes(self) -> dict[Spelling, dict[str, list[tuple[str, Named]]]]:
        shapes: dict[Spelling, dict[str, list[tuple[str, Named]]]] = {}
        for spelling, found in self._exact.items():
            shape = _shape(spelling)
            shapes.setdefault(shape.numerals, {}).setdefault(shape.letters, []).extend(found)
            if shape.numerals and len(spelling) > 1:
                shapes.setdefault(("joined",), {}).setdefault("".join(spelling), []).extend(found)
        return shapes

    @cached_property
    def _by_end(self) -> dict[tuple[Spelling, str], list[str]]:
        by_end = defaultdict(list)
        for numerals, shapes in self._shapes.items():
            for letters in shapes:
                for end in _ends(letters):
                    by_end[numerals, end].append(letters)
        return by_end

    def _restyled(self, spelling: Spelling) -> list[tuple[str, Named]]:
        """`Legio 2`, `2nd Legio` and `LegioII` are all `Legio II`."""
        shape = _shape(spelling)
        if not shape.numerals:
            return self._shapes.get(("joined",), {}).get(shape.letters, [])
        found = self._shapes.get(shape.numerals, {}).get(shape.letters, [])
        return [each for each in found if _may_lead(spelling, each[1])]

    def _loose(self, spelling: Spelling, kinds: Spelling) -> list[Named]:
        if (spelling, kinds) not in self._loosely:
            found = self._restyled(spelling) or self._near(spelling)
            self._loosely[spelling, kinds] = [named for kind, named in found if kind in kinds]
        return self._loosely[spelling, kinds]

    def _near(self, spelling: Spelling) -> list[tuple[str, Named]]:
        # `Ill` is a mistyped numeral after `Legio`, but alone it is the beginning of Illyria.
        alone = len(spelling) == 1 and not spelling[0].strip("ivxl")
        shape = _Shape(spelling[0], ()) if alone else _shape(spelling)
        typed = shape.letters
        if len(typed) < 3 or not typed.replace(" ", "").isalpha():
            return []
        alike = (letters for end in _ends(typed) for letters in self._by_end.get((shape.numerals, end), ()))
        return [
            each
            for letters in dict.fromkeys(alike)
            if letters.startswith(typed)
            or (letters.endswith(" sea") and _one_slip(typed, letters.removesuffix(" sea")))
            or _one_slip(typed, letters)
            for each in self._shapes[shape.numerals][letters]
            if _may_lead(spelling, each[1])
        ]

    def sounding_like(self, typed: str) -> list[str]:
        """The names that differ from a word only in their ending or, if they are long, in two letters."""
        from rapidfuzz.distance import OSA

        names = {
            named.name: None
            for spelling in self._by_start.get(typed[:3], ())
            for _, named in self._exact[spelling]
            if not named.refusal
        }
        return [
            name
            for name in names
            if (
                len(name) > 5
                and re.fullmatch(rf"{re.escape(name.lower()[:-2])}\w{{0,4}}(ans?|ese|ish)?", typed)
            )
            or (min(len(typed), len(name)) > 6 and OSA.distance(typed, name.lower()) == 2)
        ]

    @cached_property
    def _by_start(self) -> dict[str, list[Spelling]]:
        starts: dict[str, list[Spelling]] = defaultdict(list)
        for spelling in self._exact:
            if len(spelling) == 1:
                starts[spelling[0][:3]].append(spelling)
        return starts

    def nearest(self, words: Sequence[Word], kinds: Spelling) -> list[str]:
        """The names most like these words, to suggest."""
        from rapidfuzz.fuzz import ratio

        typed = " ".join(word.text for word in words)
        scores = {
            named.name: max(ratio(typed, " ".join(_spelling(name))) for name in (named.name, *named.aliases))
            for kind in kinds
            for named in self.usable(kind)
        }
        letters = _shape(tuple(typed.split())).letters
        # Names that end alike, as Narnia and Africa do, are not slips for each other.
        alike = {name: score for name, score in scores.items() if score >= 75 or name[0].lower() == typed[:1]}
        best = max([60, *alike.values()])
        stems = [name for name in scores if _shape(_spelling(name)).letters == letters]
        return sorted(stems or (name for name, score in alike.items() if score == best), key=by_name)


def _is_a_count(text: str) -> bool:
    """`Ill` is not, as it may begin a name."""
    return text[0].isdigit() or text in NUMBER_WORDS or len(text) == 1


def _typed(words: Sequence[Word]) -> str:
    return " ".join(word.typed for word in words)


def _is_proper(words: Sequence[Word], at: int) -> bool:
    """`to Camp` may be the beginning of Campania, though `to camp` and `to West` are only words."""
    placed = at > 0 and words[at - 1].typed in ("to", "in", "via", "->", "→", ":")
    return placed and words[at].typed.istitle() and words[at].text not in COMPASS


def _may_lead(spelling: Spelling, named: Named) -> bool:
    """A figure or `I` before a name is a count or a pronoun, unless the name itself starts with a numeral."""
    plain = spelling[0].isdigit() or spelling[0] in ("i", "a", "one", "two", "three")
    return not plain or any(numeral(w) for name in (named.name, *named.aliases) for w in _spelling(name)[:1])


def _preferred(found: Iterable[Named]) -> tuple[Named, ...]:
    """Each name once, and one's own before another's."""
    ordered = sorted(found, key=lambda named: by_name(named.name))
    own = {named.name: named for named in reversed(ordered) if not named.refusal}
    return tuple(reversed(own.values())) or tuple(ordered[:1])


def _ends(letters: str) -> tuple[str, str]:
    """A name that is cut short, or has one slip, keeps its first two letters or its last two."""
    return letters[:2], letters[-2:]


def _one_slip(typed: str, name: str) -> bool:
    """One letter added, dropped, changed or swapped with the next, in a name of five or more."""
    if len(name) < 5 or abs(len(typed) - len(name)) > 1 or (typed[0] != name[0] and typed[-1] != name[-1]):
        return False
    at = next((n for n, (a, b) in enumerate(zip(typed, name, strict=False)) if a != b), None)
    if at is None:
        return True
    swapped = typed[at : at + 2] == name[at : at + 2][::-1] and typed[at + 2 :] == name[at + 2 :]
    return swapped or typed[at + 1 :] in (name[at + 1 :], name[at:]) or typed[at:] == name[at + 1 :]
