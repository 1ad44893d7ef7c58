"""Puts together again a sentence that runs over more than one line."""

from collections.abc import Callable, Sequence

from pbem.orders.clauses.word_classes import DETERMINERS, PREPOSITIONS
from pbem.orders.text.sentences import Sentence
from pbem.orders.text.words import numeral

_MOST_LINES = 8
_UNFINISHED = (
    "not|never|don't|dont|won't|cannot|can't|shouldn't|to|will|would|should|could|might|may|must|shall|i|we"
    "|he|they|if|unless|whether|or|than|the"
)
_CUT = f"{PREPOSITIONS}|{DETERMINERS}|and|that|can|get|gets|me|us|him|you"
"""A long line that ends with one of these was wrapped there."""
_CARRIES_ON = f"{PREPOSITIONS}|called|named|and|then|or|&|,"


def rejoined(sentences: Sequence[Sentence], parses: Callable[[Sentence], object]) -> list[Sentence]:
    whole, at = [], 0
    while at < len(sentences):
        sentence, taken = _first(sentences[at : at + _MOST_LINES], parses)
        whole.append(sentence)
        at += taken
    return whole


def _first(lines: Sequence[Sentence], parses: Callable[[Sentence], object]) -> tuple[Sentence, int]:
    """The first sentence, and how many of these it takes."""
    best, taken = lines[0], 1
    if len(lines) > 1 and _stop_may_mislead(best, lines[1]) and parses(longer := best.joined(lines[1])):
        return longer, 2
    so_far = best
    for count, following in enumerate(lines[1:], 2):
        adjoins, last = count == taken + 1, so_far.words[-1].text
        if (
            not so_far.open
            or (so_far.ending and not parses(so_far.joined(following)))
            or last == ":"
            or following.bulleted
        ):
            break
        found = adjoins and parses(best)
        if found and (
            not _may_continue(so_far, following) or (following.words[0].text != "and" and parses(following))
        ):
            break
        if (
            following.ends_in_colon
            and following.words[0].typed[0].isupper()
            and not _is_one_of(_UNFINISHED, last)
        ):
            break
        if (
            count == 2
            and not found
            and so_far.is_heading
            and not _is_one_of(_UNFINISHED, last)
            and parses(following)
        ):
            break
        longer = so_far.joined(following)
        if parses(longer) or (adjoins and _is_cut(so_far, following, parses, is_order=bool(found))):
            best, taken = longer, count
        elif count > taken + 2 and not so_far.long:
            break
        so_far = longer
    return best, taken


def _stop_may_mislead(first: Sentence, following: Sentence) -> bool:
    """`add 50 pts. to Legio I`, or `Raise 200 AP in Latium. Call it Legio III.`"""
    adds = following.words[0].text in ("call", "name", "via", "with", "then") and bool(first.ending)
    is_short = (
        first.words[0].text not in ("no", "yes", "ok", "right", "well", "sorry", "hi") and len(first.text) < 6
    )
    return "?" not in first.ending and (
        adds
        or following.words[0].text in ("call", "name")
        or (first.ending == "." and len(first.words[-1].text) <= 3 and following.words[0].typed.islower())
        or (
            first.ending == "."
            and len(first.words) == 1
            and first.sources[0].line == following.sources[0].line
            and is_short
        )
    )


def _may_continue(order: Sentence, following: Sentence) -> bool:
    """A name alone on the next line is a signature, unless something shows that the order was cut."""
    first = following.words[0].text
    bare_numeral = len(following.words) == 1 and numeral(first) is not None and len(first) > 1
    last = order.words[-1].text
    return (
        order.long
        or last in (",", "hundred")
        or last.isdigit()
        or bare_numeral
        or _is_one_of(_CARRIES_ON, first)
    )


def _is_cut(
    line: Sentence, following: Sentence, parses: Callable[[Sentence], object], *, is_order: bool
) -> bool:
    """The two lines are one sentence, though they make no order."""
    last, first = line.words[-1].text, following.words[0]
    if is_order:
        return (
            (
                last.isdigit()
                and (first.typed.islower() or first.typed.isupper())
                and (len(following.words) < 3 or following.words[1].is_mark)
            )
            or first.text == "via"
            or (first.typed.islower() and (line.long or _is_one_of(_CARRIES_ON, first.text)))
        )
    if first.typed in ("He", "She", "They", "It", "We", "This", "That", "My"):
        return False
    if last == "i" and len(line.words) > 2 and line.words[-2].typed.istitle():
        return False  # It is the numeral of a name.
    if (
        numeral(first.text)
        and line.words[-1].typed.istitle()
        and (len(line.sources) > 1 or len(line.words) > 5 or len(following.words) == 1)
    ):
        return True
    has_capitals = line.words[0].typed.istitle() and (line.sources[0].column or len(line.words) > 4)
    if (
        has_capitals
        and (first.typed.islower() or first.text.isdigit())
        and not (parses(following) or following.bulleted)
    ):
        return True
    if _is_one_of(_UNFINISHED, last):
        # A short `move Legio I to` was left unfinished, and the next line is another order.
        return line.long or last != "to" or not parses(following)
    may_be_wrapped = line.long or len(line.sources) > 1 or len(line.words) > 9
    is_cut = _is_one_of(_CUT, last) and not (last == "each" and first.typed.istitle())
    return may_be_wrapped and (is_cut or first.typed.islower()) and not parses(following)


def _is_one_of(words: str, word: str) -> bool:
    return word in words.split("|")
