"""Reads a stretch of words as orders, rewording it for the grammar where that cannot change its meaning."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from msgspec import structs

from pbem.core.names import fold
from pbem.orders.clauses.cues import DOUBTS, Cue
from pbem.orders.clauses.groups import group_in
from pbem.orders.clauses.references import References
from pbem.orders.clauses.role_tokens import Found, Shape, Shaper, Token, word_tokens
from pbem.orders.clauses.spelling import respelt, with_own_names
from pbem.orders.clauses.word_classes import (
    AUXILIARIES,
    CONJUNCTIONS,
    FUNCTION_WORDS,
    PAST,
    PREPOSITIONS,
    QUANTITY,
    STATEMENT,
)
from pbem.orders.grammar.parser import SentenceMeaning, new_names
from pbem.orders.text.words import BLANK, Word, as_typed

_LABEL = r"""^([a-z]+s : )?UNIT( [,:()\[\]-]| is| now| \w+ly| in| at
    |( [a-z]+s| capacity)?( NUM( [a-z]+)?)| NAME)+$"""
_DESCRIPTION = r"(?<=UNIT )[(\[] (NAME )?(, )?(NUM (\w+ )?|SELF )?[)\]]( NUM \w+(?= [:-]))?(?= .)"
_ASIDE = r"((?<=UNIT )|(?<=^the senate )|(?<=SELF ))[,(-] ([a-z']+ ){1,8}[,)-](?= \w)"
_NEEDLESS = r"""^move(?= UNIT (to )?(stay|hold|remain))|^that(?= (the )?(UNIT|NUM))|, rather$
    |both(?= (the )?UNIT and)|(another|an? (further|extra|additional))(?= NUM)|(?<=NUM )more(?= \w)
    |(?<=and )to(?= POWER$)|(?<=the )pair of|(?<=else )on land
    |(?<=a )second( ,)?( separate)?(?= gift| payment)|(?<=and )there(?= \w+ed)
    |(is|are|being) (already there|there already)( and| just)(?= hold| stay)|(?<=, )(say|of)(?= NUM)
    |(?<=\w )(that )?((i|we) (have|own|possess)|(i|we)'ve got)(?= \w+s\b| to| hold| stay| in)"""
_ORNAMENTS = (
    r"(?<=. )\w{3,}ly",
    r"((?<=the )|(?<=my )|(?<=our )|(?<=those ))([a-z]+ (, )?){0,2}[a-z]+(?= (UNIT|POWER|NAME|gold))",
    r"((?<=a )|(?<=an ))([a-z]+ (, )?){0,1}[a-z]+(?= (new|NUM|alliance))",
    r"(?<=lost )an?(?= NUM)|((?<=with )|(?<=to ))[a-z]+(ous|ble|less|ful|y)(?= POWER)",
)
"""Where words may only colour an order: `boldly`, `the faithless Macedon`."""
_MANNER = r"""(at|with|under|in|by|over|across|through|down|up|along|out of) ((the|a|an|its|their|all) )?
    (?P<words>[a-z]+( [a-z]+)?( (of|and) [a-z]+)?)(?= (to|into|towards|for|on|in|at) NAME)"""
"""`Legio I marches at first light to`, `over the hills into`."""
_WAY_TO_GO = r"""((?<=UNIT )|(?<=will )|(?<=shall )|(?<=can )|(?<=as well )|(?<=better )|(?<=UNIT to )
    |(?<=is to )|(?<=are to )|(?<=UNIT is )|(?<=UNIT are ))[a-z]+(?<!ed)
    ( (up|down|off|on|over|across|along|out|back|away|forth|north|south|east|west
    |(its|their)( \w+)? way|itself|themselves))*
    (?= (to|into|towards|((?<=down )|(?<=forth ))on|((?<=off )|(?<=out ))for|upon|unto) NAME)"""
"""`Legio I storms into`."""
_WAY_TO_SEND = r"(^|(?<=please )|(?<=to ))[a-z]+(?= (the )?UNIT (\w+ )?(to|into) NAME)"
"""`Reroute the Socii to`."""
_SCENERY = r"UNIT (will |shall )?(?P<verb>[a-z]+) (?P<scenery>([a-z]+ ){0,3}[a-z]+)(?= (to|into) NAME)"
"""`Legio I crosses the Rubicon into`."""
_PREAMBLE = r"(?<=UNIT )(, )?([a-z']+ (, )?){1,9}(and( then| so)?|so (it|they))(?= \w)"
"""`Legio I breaks camp and marches`."""
_GAP = r"""(lost|losing|losses|casualties|cost (me|us)) (were |came to )?NUM( [a-z]+)? (,|and|to|against
    |for) (only )?(?P<side>POWER( 's)?|SELF|my|our|mine) (were |only |to |came to )?NUM"""
"""`Rome lost 60, Carthage 75`."""
_GOES_THERE = r"""^((in|off|away) UNIT go(es)?|that 's where (the )?UNIT
    ( 's| is| are)? (go|head)\w*|that 's where (i'm|i am) sending UNIT|(the )?UNIT (is|are|can|will|(may
    |might) as well) \w+ in( and take it)?)$"""
_MEANS_MORE = (*DOUBTS, Cue.HEDGES, Cue.WAR, Cue.ATTACKS)
_BINDING = f"{QUANTITY}|{CONJUNCTIONS}|next|closer?|nearer|halfway|to"


class Rewording:
    def __init__(self, shaper: Shaper) -> None:
        self.shaper = shaper
        self.parser = shaper.parser
        self.grammar = shaper.parser.grammar
        self.references = References(shaper)
        self._places: dict[object, str] = {
            unit.name: unit.at for each in shaper.units.values() for unit in each
        }
        self._parsed: dict[tuple[Word, ...], SentenceMeaning | None] = {}

    def exactly(self, words: list[Word]) -> SentenceMeaning | None:
        key = tuple(words)
        if key not in self._parsed:
            self._parsed[key] = self.parser.understand(self._without_blanks(words))
        return self._parsed[key]

    def read(self, shape: Shape, recent: Mapping[str, Token]) -> SentenceMeaning | None:
        """`recent` has the last thing mentioned in each role, which a pronoun may mean."""
        # In `first and second legion`, the `first` opens no list of orders.
        if not shape.has("(first|1st) (and|&) UNIT") and (found := self.exactly(shape.words)):
            return found
        for other in () if self._ends_strangely(shape) else self._rewordings(shape, recent):
            found = self.exactly(other.words) or self._for_each(other)
            if found and not found.fault and _keeps_new_names(found, shape):
                wordings = "; ".join(order.wording() for order in found.orders)
                notes = [f'"{as_typed(shape.words)}" was read as {wordings}'] if wordings else []
                return structs.replace(found, readings=notes)
        return None

    def _ends_strangely(self, shape: Shape) -> bool:
        """No rewording takes out unknown words that come after the last name or number."""
        tail = takewhile(lambda token: token.value is None, reversed(shape.tokens))
        words = [token.words[0].typed for token in tail if token.text not in self.grammar.known]
        return (
            bool(shape.values) and sum(len(w) > 3 and w.islower() and not w.endswith("ly") for w in words) > 1
        )

    def is_label(self, shape: Shape) -> bool:
        """`Legio I (Latium)` says where a unit is, as a report does."""
        places = [token.value for token in shape.named("NAME")]
        return (
            shape.has(_LABEL)
            and places == [self._places.get(shape.values[0])]
            and not shape.has(r"^UNIT \w+s NUM")
        )

    def _rewordings(self, shape: Shape, recent: Mapping[str, Token]) -> Iterator[Shape]:
        """Each goes further than the one before."""
        shape = shape.rewritten(_ASIDE, lambda found: [] if self._is_colour(found.phrase, _BINDING) else None)
        shape = self.references.named(shape, recent).rewritten(_DESCRIPTION, self._if_true)
        yield (shape := self.references.named(shape.rewritten(_NEEDLESS, lambda _: []), {}))
        if enemy := self.references.enemy:
            yield (shape := shape.rewritten("(i'm|we're)(?= down NUM)", lambda _: word_tokens("we are")))
            yield (shape := shape.rewritten("POWER 's(?= down NUM)", lambda _: word_tokens(f"{enemy} is")))
            yield shape.rewritten("(i|we) lost(?=$| , it| it| by)", lambda _: word_tokens(f"{enemy} won"))
        yield from self._completed(shape, recent)
        yield (shape := with_own_names(respelt(shape, self.grammar), self.parser.lexicon, self.grammar.known))
        if not shape.has("UNIT|NAME|POWER|NUM"):
            return
        steps = (
            *((ornament, self._if_colour) for ornament in _ORNAMENTS),
            (_PREAMBLE, self._if_preamble),
            (_GAP, _filled),
            (_MANNER, self._if_manner),
            (_SCENERY, self._without_scenery),
            (_WAY_TO_GO, self._if_a_way_to_go),
            (_WAY_TO_SEND, self._if_a_way_to_send),
        )
        for pattern, rewrite in steps:
            if (plainer := shape.rewritten(pattern, rewrite)).text != shape.text:
                yield (shape := plainer)

    def _completed(self, shape: Shape, recent: Mapping[str, Token]) -> Iterator[Shape]:
        """With the power or the amount that the words just before it spoke of: `so please pay him`."""
        power, amount, place = recent.get("POWER"), recent.get("AMOUNT"), recent.get("NAME")
        if power and not shape.has("POWER"):
            for _, end, _ in shape.find(
                f"(the|our|an) ({'|'.join(self.grammar.keywords)}|treaty)|allies( no \\w+)?"
            ):
                yield shape.replaced(end, end, *word_tokens("with"), power)
        if place and not shape.has("NAME") and shape.has(_GOES_THERE):
            yield Shape([*shape.named("UNIT"), *word_tokens("to"), place])
        if amount and not shape.has("NUM|UNIT|NAME") and shape.has("POWER$"):
            yield Shape([*shape.tokens, amount])
        for thing in (
            filter(None, (amount, place if not amount else None)) if not shape.has("NUM|UNIT|NAME") else ()
        ):
            for start, end, _ in shape.find("(?<=\\w )it")[:1]:
                yield (whole := shape.replaced(start, end, thing))
                if power and thing is amount and not shape.has("POWER"):
                    yield Shape([*whole.tokens, *word_tokens("to"), power])

    def _for_each(self, shape: Shape) -> SentenceMeaning | None:
        group = group_in(shape, self.references)
        meanings = [self.exactly(sentence.words) for sentence in group.sentences] if group else []
        sound = [each for each in meanings if each and not (each.fault or each.cancels)]
        if not group or not sound or len(sound) < len(meanings):
            return None
        orders = tuple(order for each in sound for order in each.orders)
        return SentenceMeaning(orders, for_the_rest=group.is_the_rest)

    def _if_true(self, found: Found) -> list[Token] | None:
        stands = self._places.get(found.before.tokens[-1].value)
        return [] if all(place.value == stands for place in found.phrase.named("NAME")) else None

    def _if_colour(self, found: Found) -> list[Token] | None:
        is_colour = self._is_colour(
            found.phrase, _BINDING, STATEMENT, PREPOSITIONS, r"big\w*|small\w*|large\w*"
        )
        return [] if is_colour else None

    def _if_a_way_to_go(self, found: Found) -> list[Token] | None:
        verb, is_ongoing = found.phrase, found.before.has("(is|are)$")
        if verb.has(r"withdraw\w*|retir\w+|back") and self.parser.lexicon.usable("battle"):
            goes = False  # After a battle, it is a retreat.
        elif verb.has(r"withdraw\w*|retir\w+"):
            goes = True
        else:
            stays = f"^({PREPOSITIONS})|look\\w*|clos\\w+|near\\w*|belong\\w*"
            goes = self._is_colour(verb, _BINDING, STATEMENT, stays) and not self._is_an_order(
                found.before, verb
            )
        return (
            word_tokens("going" if is_ongoing else "go")
            if goes and (verb.has(r"^\w+ing") or not is_ongoing)
            else None
        )

    def _is_an_order(self, before: Shape, words: Shape) -> bool:
        """With the unit before them, as `digs in` is."""
        is_known = self.grammar.known.issuperset(words.texts)
        return is_known and bool(self.exactly([*before.tokens[-1].words, *words.words]))

    def _if_a_way_to_send(self, found: Found) -> list[Token] | None:
        if found.phrase.has("withdraw|retire"):
            return None if self.parser.lexicon.usable("battle") else word_tokens("send")
        is_a_verb = not found.phrase.has(FUNCTION_WORDS, r"\w+(ed|s|ing)")
        return (
            word_tokens("send")
            if is_a_verb and found.phrase.text not in self.grammar.known and self._is_colour(found.phrase)
            else None
        )

    def _if_manner(self, found: Found) -> list[Token] | None:
        words = found.phrase.cut(1)
        is_colour = self._is_colour(words, QUANTITY, AUXILIARIES, "sea|boat|next|but|or", *self.grammar.nouns)
        return [] if is_colour and found.before.has("UNIT") else None

    def _if_preamble(self, found: Found) -> list[Token] | None:
        words = found.phrase.cut(0, found.phrase.find("and( then| so)?$|so \\w+$")[0][0])
        acts = any(text.removesuffix("s") in self.grammar.openers for text in words.texts)
        binds = words.has(*_MEANS_MORE, QUANTITY, r"stays?|board\w*")
        is_order = self._is_an_order(found.before, words)
        return None if acts or binds or is_order else []

    def _without_scenery(self, found: Found) -> list[Token] | None:
        kept = len(found.phrase.tokens) - len(found.match["scenery"].split())
        is_known = found.match["verb"] in self.grammar.verbs | self.grammar.words and not found.phrase.has(
            "sends?"
        )
        is_colour = is_known and self._is_colour(found.phrase.cut(kept), _BINDING, r"^\w+ed$|^an?")
        return list(found.phrase.tokens[:kept]) if is_colour else None

    def _is_colour(self, words: Shape, *binding: str) -> bool:
        means_more = words.has(*_MEANS_MORE, PAST, *binding)
        acts = (
            text.removesuffix("s") in self.grammar.openers or text in self.grammar.nouns
            for text in words.texts
        )
        return not (means_more or any(acts))

    def _without_blanks(self, words: list[Word]) -> list[Word]:
        """`raise 100 AP in Latium as ___` is whole."""
        if not any(word.text == BLANK for word in words):
            return words
        shape = Shape([Token(word.text, [word]) for word in words])
        for part in self.grammar.optional_parts:
            ends = f"(?=$| ({PREPOSITIONS}) )" if part[-1] == BLANK else ""
            shape = shape.rewritten(" ".join(map(re.escape, part)) + ends, lambda _: [])
        return shape.words


def _keeps_new_names(found: SentenceMeaning, typed: Shape) -> bool:
    """No new name was put together from words that the player typed apart, or is that of a place."""
    names = {name for order in found.orders for _, name in new_names(order)}
    places = {token.value for token in typed.named("NAME")}
    return names.isdisjoint(places) and all(fold(name) in fold(as_typed(typed.words)) for name in names)


def _filled(found: Found) -> list[Token]:
    first, second = found.phrase.named("NUM")
    [side] = found.phrase.cut(found.phrase.tokens.index(first) + 1).find("POWER|SELF|my|our|mine")
    other = found.phrase.cut(found.phrase.tokens.index(first) + 1).tokens[side[0]]
    opening = found.phrase.cut(0, found.phrase.tokens.index(first) + 1).tokens
    return [*opening, *word_tokens(","), other, *word_tokens("lost"), second]
