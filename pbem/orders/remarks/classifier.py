"""The chance of each kind of remark, from a table of weights that `scripts/train_remarks.py` writes.

Each feature of a remark adds its weights to the kinds that it speaks for or against. A line of the table is a
feature, a tab, and weights in tenths, as in `scratch that<tab>talk-12 withdraws+30`. The lines are sorted.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import exp
from pathlib import Path

from pbem.orders.remarks.kinds import Kind

WEIGHTS = Path(__file__).with_name("weights.tsv")


def chances_of(features: Iterable[str]) -> dict[Kind, float]:
    tenths = dict.fromkeys(Kind, 0)
    for feature in features:
        for kind, weight in _weights_of(feature):
            tenths[kind] += weight
    top = max(tenths.values())
    odds = {kind: exp((score - top) / 10) for kind, score in tenths.items()}
    total = sum(odds.values())
    return {kind: each / total for kind, each in odds.items()}


def is_foreign(words: Sequence[str]) -> bool:
    """There are several, and most are in no example."""
    spelt = [word for word in words if word.isalpha() and len(word) > 2]
    return len(spelt) > 2 and 2 * sum(bool(_weights_of(word)) for word in spelt) < len(spelt)


@lru_cache(maxsize=16384)
def _weights_of(feature: str) -> tuple[tuple[Kind, int], ...]:
    lines, start = _lines(), f"{feature}\t"
    line = "".join(lines[(at := bisect_left(lines, start)) : at + 1])
    weights = re.findall(r"([a-z-]+)([+-]\d+)", line[len(start) :]) if line.startswith(start) else ()
    return tuple((Kind(kind), int(weight)) for kind, weight in weights)


@cache
def _lines() -> list[str]:
    """Searched, and never parsed whole, as a mail needs a few hundred of them."""
    return WEIGHTS.read_text(encoding="utf-8").split("\n")[:-1]
