"""Puts right a slip in one of the grammar's words, and a name that is spelt the English way."""

import re
from collections.abc import Container
from functools import lru_cache

from pbem.orders.clauses.role_tokens import Found, Shape, Token, name_token, word_tokens
from pbem.orders.clauses.word_classes import FUNCTION_WORDS, PAST, PREPOSITIONS, QUANTITY
from pbem.orders.grammar.forms import Grammar
from pbem.orders.grammar.lexicon import Lexicon
from pbem.orders.text.words import words_of

_SHORT_SLIPS = {
    "too": "to",
    "t": "to",
    "tp": "to",
    "ti": "to",
    "yo": "to",
    "ot": "to",
    "tto": "to",
    "2": "to",
    "w": "with",
    "n": "and",
    "vai": "via",
    "form": "from",
}


def respelt(shape: Shape, grammar: Grammar) -> Shape:
    """With `move` for `mvoe`, and once for a word that was typed twice."""

    shape = shape.rewritten(r"(?P<word>[a-z]+) (?P=word)", lambda found: found.phrase.tokens[:1])
    shape = shape.rewritten(
        f"({'|'.join(_SHORT_SLIPS)}|(?<=UNIT )NUM|(?<=gold )NUM|(?<=g )NUM)(?= NAME| POWER)|w(?= NUM)"
        f"|n(?= UNIT)|((?<=ap )|(?<=pts )|(?<=points ))form(?= (the )?UNIT)",
        _lengthened,
    )
    shape = shape.rewritten(r"(?<=\w )\.(?= \w)", lambda _: []).rewritten(
        "full stop|comma", lambda _: word_tokens(",")
    )
    shape = shape.rewritten("NUM o+", _with_zeros)
    # One order runs straight into the next.
    shape = shape.rewritten("((?<=NAME )|(?<=hold )|(?<=holds ))UNIT(?= .)", _after_a_comma)
    commands_a_unit = shape.has(r"^\w+ (the )?UNIT")
    for at, text in enumerate(shape.texts):
        if (
            text.isalpha()
            and text.islower()
            and (meant := _meant(text, grammar, commands_a_unit=commands_a_unit and not at))
        ):
            shape = shape.replaced(at, at + 1, *word_tokens(meant)[:1])
    return shape


@lru_cache(maxsize=4096)
def _meant(text: str, grammar: Grammar, *, commands_a_unit: bool) -> str:
    """The grammar's word that this one is a slip for or is short for, if there is one."""
    from rapidfuzz.distance import OSA

    word = Shape(word_tokens(text))
    if len(text) < 3 or text in grammar.verbs or word.has(PAST, r"\w{3,}ed"):
        return ""
    if (single := re.sub(r"(.)\1\1", r"\1\1", text)) != text and single in grammar.known:
        return single
    near = [
        verb for verb in sorted(grammar.openers) if commands_a_unit and _consonants(verb) == _consonants(text)
    ]
    if not (near or text in grammar.everyday or word.has(FUNCTION_WORDS, QUANTITY)):
        units = sorted(unit for unit in grammar.units if len(unit) > 3)
        verbs = sorted(verb for verb in grammar.verbs if min(len(verb), len(text)) > 5)
        words = (*grammar.keywords, *units, *grammar.anagrams.get("".join(sorted(text)), ()), *verbs)
        near = [each for each in words if each[0] == text[0] and OSA.distance(each, text) == 1]
        near += [
            each
            for each in grammar.keywords
            if (len(text) > 3 and each.startswith(text) and each in grammar.openers)
            or text in (_consonants(each), f"{each[:-1]}ie", f"{each[:-1]}ey")
        ]
    return near[0] if near else ""


def _consonants(word: str) -> str:
    return re.sub("(?<=.)[aeiou]", "", word)


def _lengthened(found: Found) -> list[Token] | None:
    return word_tokens(_SHORT_SLIPS.get(found.phrase.words[0].text, "")) or None


def _with_zeros(found: Found) -> list[Token] | None:
    """`1OO`."""
    first, letters = found.phrase.words[0], found.phrase.words[-1]
    figures = first.text + "0" * len(letters.text)
    return (
        None if letters.spaced or not figures.isdecimal() else [Token("NUM", words_of(figures), int(figures))]
    )


def _after_a_comma(found: Found) -> list[Token] | None:
    return [*word_tokens(","), *found.phrase.tokens] if found.before.has("UNIT") else None


def with_own_names(shape: Shape, lexicon: Lexicon, everyday: Container[str]) -> Shape:
    """With `Sicilia` for `Sicily`, and `Macedon` for `the Macedonians`."""

    def corrected(found: Found) -> list[Token] | None:
        token = found.phrase.tokens[0]
        word = token.words[0]
        if len(token.words) > 1 or word.text in everyday or (token.value and not word.text.endswith("ians")):
            return None
        if word.typed.islower() and not found.before.has(f"({PREPOSITIONS}|and|,|give|pay|UNIT)$"):
            return None
        if word.typed.startswith(("to", "in")) and word.typed[2:].istitle():
            return word_tokens(f"{word.typed[:2]} {word.typed[2:]}")
        alike = [name for name in lexicon.sounding_like(word.text) if name != token.value]
        return [name_token("NAME", alike[0])] if len(alike) == 1 else None

    return shape.rewritten("[a-z]{6,}|NAME", corrected)
