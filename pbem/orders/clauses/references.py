"""Puts a name in place of `the army in Umbria`, `the biggest legion`, `the 2nd` and `them`."""

import re
from collections.abc import Mapping, Sequence

from pbem.core.names import Named
from pbem.orders.clauses.role_tokens import Found, Shape, Shaper, Token, name_token, word_tokens
from pbem.orders.text.words import numeral, words_of

THE = "(the|my|our)"
_VAGUE = "troops|forces|units|formations|men|lads|boys|one|lot|whoever|whatever"
_ORDINAL = r"(\d+(st|nd|rd|th)|first|second|third)"
_SIZED = r"((?P<most>big|large|strong|main)\w*|(?P<least>small|weak|little)\w*|NUM (- )?\w+)"
_MOVES = "(move|march|send|sail|go|head|take)(s|es|ing)? .*there"
_THE_GROUP = r"""(them |they )?(both|all)(?= retreat\w*| fall\w*| into| \w+ing)|them(?= .*each$)
    |(?<=each of )them|they (all|both)|them both"""
_PRONOUNS = {
    "POWER": "him|he|(his|their)(?= loss| casual| NUM| were| side| offer| to NUM| came| ally)|theirs"
    "|they(?= (won|lost))",
    "UNIT": "(?<!call )(?<!name )(?<!where )(?<!as )(it|them|they|who|which)(?! are$| is$)",
    "NAME": "(?<!, )there(?! to| is| are| 's)",
}


class References:
    def __init__(self, shaper: Shaper) -> None:
        self._placed = {kind: [unit for unit in units if unit.at] for kind, units in shaper.units.items()}
        self.everyone = next(iter(self._placed.values()), [])
        """The units of the first kind: armies, and not fleets."""
        self.powers = [named.name for named in shaper.parser.lexicon.usable("power")]
        enemies = shaper.parser.lexicon.usable("enemy")
        self.enemy = enemies[0].name if len(enemies) == 1 else ""
        """The other side in the player's only battle."""
        self.group: list[str] = []
        """The units that were last given an order together, whom `both` may mean."""
        self._by_noun: dict[str, list[Named]] = {}
        """By a pattern: `army` for a kind, and `legion` for the units that differ only by a numeral."""
        for kind, units in self._placed.items():
            for unit in units:
                letters = [word.text for word in words_of(unit.name) if not numeral(word.text)]
                if len(letters) == 1 and _numerals(unit) and letters[0] != kind:
                    self._by_noun.setdefault(re.escape(letters[0]) + "n?", []).append(unit)
            nouns = [re.sub("y$", "(y|ie)", re.escape(kind)), *shaper.parser.grammar.synonyms(kind)]
            self._by_noun["|".join(nouns)] = units
        self._by_noun[f"{_VAGUE}|unit|force|garrison"] = self.everyone
        self.noun = f"(?P<noun>({'|'.join(self._by_noun)})(e?s)?)"

    def named(self, shape: Shape, recent: Mapping[str, Token]) -> Shape:
        """With a name for each reference to one thing. `recent` has the last thing mentioned in each role."""
        noun = self.noun
        shape = shape.rewritten("UNIT (and|&|\\+) ii+", self._pair)
        if shape.has(noun):
            shape = shape.rewritten(f"({THE} )?{noun} in NAME and NAME", self._by_places)
            standing = r"((that |which )?(is|'s) |now |up |down |over |\w+ly |\w+ed |\w+ing )?(in|at) NAME"
            shape = shape.rewritten(f"({THE} )?{noun} {standing}", self._by_place)
            shape = shape.rewritten(f"({THE} )?NAME ('s )?{noun}", self._by_place)
            shape = shape.rewritten(f"{THE} (?!{_VAGUE}){noun}(?! of| in)", self._by_place)
            shape = shape.rewritten(f"^(?!{_VAGUE}){noun}(?= (to|->|:|\\w+s) )", self._by_place)
        shape = shape.rewritten(f"{THE} {_SIZED} one", self._by_size_in_a_pair)
        shape = shape.rewritten(
            f"((?<!raise )(?<!build ){THE} |^(?=\\w+est)){_SIZED}( {noun}|(?<=est)(?=$| to| with| by"
            f"| \\w+s\\b))",
            self._by_size,
        )
        shape = shape.rewritten(f"({noun} |^(?=i ))(NUM|[ivx]+) (and|&) (NUM|[ivx]+)", self._pair)
        shape = shape.rewritten(f"({THE} )?{_ORDINAL} (and|&) ({_ORDINAL} {noun}|UNIT)", self._pair)
        ordinal = f"(ii+|iv|\\d+[a-z][a-z]|(?<=the ){_ORDINAL})"
        shape = shape.rewritten(
            rf"^(the )?{ordinal}(?= to| ->| \w+s\b| is| will| can)|the {ordinal}$|((?<=, )|(?<=and )"
            rf"|(?<=while ))the {ordinal}(?= to| \w+s\b)",
            self._by_numeral,
        )
        shape = shape.rewritten("(^|(?<=, ))i(?= (to|->) NAME)", self._by_numeral)
        shape = shape.rewritten(r"^[a-z] [a-zA-Z]{3,}(?<!NUM)", self._by_initial)
        shape = shape.rewritten(f"({noun}|[b-z]) (NUM|l+|lii?)", self._by_mistyped_numeral)
        shape = shape.rewritten(r"[b-z](i{1,3}|iv)(?= to| ->| hold\w*| NAME)", self._by_initial_and_numeral)
        if self.group:
            names = [
                token for name in self.group for token in (*word_tokens("and"), name_token("UNIT", name))
            ]
            shape = shape.rewritten(_THE_GROUP, lambda _: names[1:])
        shape = shape.rewritten("(?<=. )off(?= they go to)|^off(?= (they|it) \\w+ to)", lambda _: [])
        for role, pronouns in _PRONOUNS.items():
            for start, end, _ in shape.find(pronouns)[:1]:
                if shape.cut(0, start).has(f"{role} (and|&|from) (the )?{role}"):
                    continue
                if earlier := next(reversed(shape.cut(0, start).named(role)), recent.get(role)):
                    where = word_tokens("" if role != "NAME" else "to" if shape.has(_MOVES) else "in")
                    shape = shape.replaced(start, end, *where, name_token(role, str(earlier.value)))
        return shape

    def meant_by(self, noun: str, phrase: Shape) -> list[Named]:
        """The units that a noun may mean, at any place that its phrase names."""
        by_noun = (units for each, units in self._by_noun.items() if re.fullmatch(f"({each})(e?s)?", noun))
        places = [str(token.value) for token in phrase.named("NAME")]
        # A place may be named by its people: `the Campanian army`.
        return [
            unit
            for unit in next(by_noun, self.everyone)
            if all(unit.at in (place, place.rstrip("s")[:-1]) for place in places)
        ]

    def _by_place(self, found: Found) -> list[Token] | None:
        is_new = found.before.has(r"(a|an|new|all|both|NUM|NUM \w+|of)$") and not found.phrase.starts("the")
        is_new = is_new or found.phrase.starts("one")
        return None if is_new else _only(self.meant_by(found.match["noun"], found.phrase))

    def _by_places(self, found: Found) -> list[Token] | None:
        """`The armies in Umbria and Campania`."""
        noun = found.match["noun"]
        first, second = (_only(self.meant_by(noun, Shape([place]))) for place in found.phrase.named("NAME"))
        return [*first, *word_tokens("and"), *second] if first and second and noun.endswith("s") else None

    def _by_size_in_a_pair(self, found: Found) -> list[Token] | None:
        """`The weaker one`, where just one pair of units have a noun to themselves."""
        pairs = [units for units in self._by_noun.values() if len(units) == 2]
        return self._by_size(found, pairs[0]) if len(pairs) == 1 and found.phrase.has(r"\w+er") else None

    def _by_size(self, found: Found, among: Sequence[Named] = ()) -> list[Token] | None:
        units = among or self.meant_by(found.match["noun"] or "", found.phrase)
        is_of_two = found.phrase.has(r"\w+er") and len(units) == 2
        if (
            not units
            or not all(unit.size for unit in units)
            or (found.phrase.has(r"\w+er") and not is_of_two)
        ):
            return None
        pick = max if found.match["most"] else min
        size = found.phrase.values[0] if found.phrase.values else pick(unit.size for unit in units)
        return _only([unit for unit in units if unit.size == size])

    def _pair(self, found: Found) -> list[Token] | None:
        """`Legions I and II`."""
        at = found.phrase.find(r"and|&|\+")[0][0]
        first, joint, second = found.phrase.tokens[at - 1 : at + 2]
        wanted = {numeral(word.text) for word in (*first.words, *second.words)}
        noun = found.match.groupdict().get("noun") or ""
        units = [unit for unit in self.meant_by(noun, found.phrase) if _numerals(unit) & wanted]
        tokens = [name_token("UNIT", unit.name) for unit in units]
        return [tokens[0], joint, tokens[1]] if len(tokens) == 2 else None

    def _by_numeral(self, found: Found) -> list[Token] | None:
        return _only([unit for unit in self.everyone if numeral(found.phrase.texts[-1]) in _numerals(unit)])

    def _by_mistyped_numeral(self, found: Found) -> list[Token] | None:
        """`L2`, `Legio ll`, and `Legio 11` where there is no eleventh."""
        stem, figure = found.phrase.words[0].text, found.phrase.words[-1]
        if len(stem) == 1 and figure.spaced:
            return None
        wanted = numeral(re.sub("^(l[li]*|11+)$", lambda found: "i" * len(found[0]), figure.text))
        units = (unit for unit in self.everyone if unit.name.lower().startswith(stem.removesuffix("n")))
        return _only([unit for unit in units if wanted in _numerals(unit)])

    def _by_initial_and_numeral(self, found: Found) -> list[Token] | None:
        """`LII`."""
        typed = found.phrase.words[0].typed
        units = (unit for unit in self.everyone if typed.isupper() and unit.name.startswith(typed[0]))
        return _only([unit for unit in units if numeral(typed[1:].lower()) in _numerals(unit)])

    def _by_initial(self, found: Found) -> list[Token] | None:
        """`A Lat-Etr`: the first letter of a kind, and the place where the unit stands."""
        initial, place = found.phrase.words[:2]
        units = (
            unit for kind, each in self._placed.items() if kind[0].upper() == initial.typed for unit in each
        )
        return _only([unit for unit in units if unit.at.lower().startswith(place.text)])


def _only(units: Sequence[Named]) -> list[Token] | None:
    return [name_token("UNIT", units[0].name)] if len(units) == 1 else None


def _numerals(unit: Named) -> set[str | None]:
    return {numeral(word.text) for word in words_of(unit.name)} - {None}
