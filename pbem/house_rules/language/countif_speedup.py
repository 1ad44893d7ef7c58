"""Shortening the columns given to COUNTIF and SUMIF, so that a step need not read them whole for each row."""

import re
from collections import defaultdict
from functools import lru_cache

from pbem.core.names import fold
from pbem.core.own_data import Value
from pbem.house_rules.language.formulas import Expression
from pbem.house_rules.language.values import Values

_LONG = 30
_PLAIN_NAME = re.compile(r"[^\W\d][\w '-]*")
"""A criterion with no wildcard and no comparison."""


class LongLists:
    def __init__(self) -> None:
        self._indexes: dict[str, tuple[tuple[Value, ...], dict[str, list[int]]]] = {}

    def shorten(self, expression: Expression, values: list[Values]) -> None:
        """Take out items that cannot match. The formula itself still decides which of the rest do."""
        for searched, criterion, *summed in _searches(expression):
            items, wanted = values[searched], values[criterion]
            if not (isinstance(items, tuple) and len(items) > _LONG):
                continue
            lists = {
                n: v
                for n in (searched, *summed)
                if isinstance(v := values[n], tuple) and len(v) == len(items)
            }
            if isinstance(wanted, str) and _PLAIN_NAME.fullmatch(wanted) and len(lists) > len(summed):
                index = self._index(expression.names[searched], items)
                # Excel has no empty range, so one item stays even if none matches.
                places = sorted({*index.get(fold(wanted), ()), *index.get("=", ())}) or [0]
                for name, whole in lists.items():
                    values[name] = tuple(whole[place] for place in places)

    def _index(self, name: str, items: tuple[Value, ...]) -> dict[str, list[int]]:
        """Where each text is. Numbers and the like, which a text may stand for, are all under `=`."""
        if name not in self._indexes or self._indexes[name][0] is not items:
            index = defaultdict(list)
            for place, item in enumerate(items):
                index[fold(item or "") if isinstance(item, str | None) else "="].append(place)
            self._indexes[name] = items, index
        return self._indexes[name][1]


@lru_cache(maxsize=4096)
def _searches(expression: Expression) -> list[tuple[int, ...]]:
    """The names in each COUNTIF or SUMIF that has only names, and whose lists are used nowhere else."""
    tokens = [token for token in expression.tokens if token != " "]
    found: list[tuple[int, ...]] = []
    for place in range(len(tokens)):
        match tokens[place : place + 7]:
            case ["COUNTIF(", int(searched), ",", int(criterion), ")", *_]:
                found.append((searched, criterion))
            case ["SUMIF(", int(searched), ",", int(criterion), ",", int(summed), ")"]:
                found.append((searched, criterion, summed))
    return [names for names in found if all(tokens.count(n) == 1 for n in (names[0], *names[2:]))]
