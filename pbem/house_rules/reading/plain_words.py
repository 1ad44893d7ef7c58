"""A formula in plain words, as far as it has any. A part that has none is left as it was typed."""

import re
from collections.abc import Iterable

from pbem.core.names import listed
from pbem.core.words import phrased
from pbem.house_rules.language.effects import cut, divided
from pbem.house_rules.language.formulas import Expression

_NAME = re.compile(r"[^\W\d]\w*(\.\w+)*")
_CALL = re.compile(r"([A-Za-z]+)\((.*)\)")
_COMPARISONS = {
    "<>": "is not",
    "<=": "is at most",
    ">=": "is at least",
    "<": "is under",
    ">": "is over",
    "=": "is",
}
_FUNCTIONS = {
    ("NOT", 1): "it is not so that {}",
    ("ALLIED", 2): "{} is allied with {}",
    ("COUNTA", 1): "the number of {}",
    ("SUM", 1): "the sum of {}",
    ("MAX", 1): "the greatest of {}",
    ("MIN", 1): "the least of {}",
    ("DISTANCE", 2): "the distance from {} to {}",
    ("DICE", 0): "a die",
    ("DICE", 1): "{} dice",
    ("IF", 3): "{1} if {0}, or else {2}",
    ("OR", 1): "for at least one, {}",
    ("AND", 1): "for every one, {}",
}
_DEEPEST = 6


def in_plain_words(formula: str, depth: int = 0) -> str:
    """`province.Fort < 3` is "the province's Fort is under 3"."""
    text = " ".join(formula.strip().removeprefix("=").split())
    if depth > _DEEPEST or text.upper() in ("TRUE", "FALSE"):
        return text
    for sign, words in _COMPARISONS.items():
        if halves := cut(text, sign):
            left, right = (in_plain_words(half, depth + 1) for half in halves)
            return f"{left} {words} {right}"
    if (call := _CALL.fullmatch(text)) and not cut(call[2], r"\)"):
        name, parts = call[1].upper(), [in_plain_words(part, depth + 1) for part in divided(call[2], "[,;]")]
        if name in ("AND", "OR") and len(parts) > 1:
            words = f", {name.lower()} ".join(parts)
            return f"({words})" if depth else words
        if pattern := _FUNCTIONS.get((name, len(parts))):
            return f"({pattern.format(*parts)})" if depth and name == "IF" else pattern.format(*parts)
    return "blank" if text == '""' else _name(text) if _NAME.fullmatch(text) else text


def cost_in_words(cost: Iterable[tuple[Expression, str]]) -> str:
    """`50 Gold`, or `the item's Price in Gold`."""
    return listed(
        f"{in_plain_words(amount.text.strip('{}'))} in {title}" if amount.names else f"{amount.text} {title}"
        for amount, title in cost
    )


def _name(dotted: str) -> str:
    first, *rest = dotted.replace("_", " ").split(".")
    if first.casefold() == "settings":
        return f"the setting {' '.join(rest)}"
    if rest and first[:1].isupper():
        return f"{' '.join(rest)} in {first}"
    first = phrased("this power") if first.casefold() == "me" else f"the {first}"
    return "'s ".join((first, *rest)).replace("s's ", "s' ")
