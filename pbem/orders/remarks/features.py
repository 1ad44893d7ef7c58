"""What the classifier sees of a remark: its words, alone and in pairs, and facts about where it stands."""

from collections.abc import Sequence
from itertools import pairwise

from pbem.orders.clauses.role_tokens import Shape

ORDER = "@"
"""Stands for an order in the remark's own sentence."""
UNPLACED = "=unplaced"
"""The feature of an example that was written by itself, and so has no facts."""


def words_seen(shape: Shape, ending: str, *, follows: bool = False, leads: bool = False) -> list[str]:
    """With roles for names, and its stop. It `follows` an order in its own sentence, or `leads` to one."""
    stop = "?" if "?" in ending else "…" if ending.startswith(("..", "…")) else ending[:1]
    if leads:  # A label is judged alike whether its order is on the same line or the next.
        stop = "" if shape.texts[-1] == ":" else ORDER
    return [*[ORDER] * follows, *shape.texts, *stop]


def features_of(words: Sequence[str], facts: Sequence[str]) -> list[str]:
    """`^` and `$` are its ends, `_` is any word, `~` is the rest of a word, and `=` marks a fact."""
    edged = ["^", *words, "$"]
    stop = "" if words[-1][-1].isalnum() else words[-1]
    features = [
        *words,
        *map(" ".join, pairwise(edged)),
        *(f"{first} _ {last}" for first, last in zip(edged, edged[2:], strict=False)),
        *(part for word in words if len(word) > 4 for part in (f"{word[:4]}~", f"~{word[-3:]}")),
        *(f"not~ {word}" for at, word in enumerate(words) if any(map(_denies, words[max(at - 3, 0) : at]))),
        *([" ".join(edged)] if len(words) < 6 else []),
        f"=length {min(len(words), 14) // 2}",
        *(each for fact in facts for each in (f"={fact}", f"={fact} {stop}$")),
        *(() if facts else (UNPLACED, f"{UNPLACED} {stop}$")),
    ]
    return list(dict.fromkeys(features))


def _denies(word: str) -> bool:
    return word in ("not", "no", "never", "nothing") or word.endswith("n't")
