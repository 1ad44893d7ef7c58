"""Fits the weights by which the order reader tells one kind of remark from another. See docs/reading.md.

    uv run python scripts/train_remarks.py

It reads `scripts/remarks/KIND.txt` and writes `pbem/orders/remarks/weights.tsv`, in about a minute. A line
is a remark as Rome would type it, with `@` at either end for an order in the same sentence. After a tab may
come facts about where it stood in a mail, as `places.py` names them.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from math import exp, sqrt
from operator import itemgetter
from pathlib import Path
from random import Random

from pbem.core.names import Named
from pbem.orders.clauses.role_tokens import Shaper
from pbem.orders.grammar.forms import grammar_of
from pbem.orders.grammar.lexicon import Lexicon
from pbem.orders.grammar.matcher import StepBudget
from pbem.orders.grammar.parser import SentenceParser
from pbem.orders.remarks.classifier import WEIGHTS
from pbem.orders.remarks.features import ORDER, UNPLACED, features_of, words_seen
from pbem.orders.remarks.kinds import Kind
from pbem.orders.text.words import words_of
from pbem.rules.seasons.orders import FORMS

EXAMPLES = Path(__file__).with_name("remarks")
KINDS = list(Kind)
_ROUNDS, _RATE = 6, 0.25
_HIDDEN = 0.25
"""The share of an example's features that each step leaves out, so that no one word is relied on."""
_FROM_A_MAIL = 3
"""An example that has facts came from a whole mail, and counts this many times."""
_SEEN = 2
"""A feature needs this many examples."""
_COMMON = 8
"""A feature with fewer examples loses its weights of one tenth, which would double the table."""
_PLACES = (
    "Latium Etruria Umbria Campania Apulia Bruttium Liguria Gallia Iberia Africa Venetia Illyria Sicilia"
)
_NAMES = {
    "army": [
        *(Named(name, at="Latium") for name in ("Legio I", "Legio II", "Socii")),
        Named("Host", refusal="Host is Carthage's army"),
    ],
    "fleet": [Named("Classis", at="Latium")],
    "province": [Named(name) for name in _PLACES.split()],
    "sea": [Named("Tyrrhenian Sea"), Named("Libyan Sea")],
    "power": [Named("Carthage"), Named("Macedon")],
    "self": [Named("Rome")],
}

Example = tuple[list[str], int]
"""Its features, and the place of its kind in `KINDS`."""


def shaper() -> Shaper:
    grammar = grammar_of(FORMS)
    parser = SentenceParser(grammar, Lexicon(_NAMES, grammar.everyday), StepBudget(sys.maxsize))
    return Shaper(parser, ("Rome", "Carthage", "Macedon"), 2, "Summer")


def words_in(text: str, names: Shaper) -> list[str]:
    body = text.rstrip(".!?…;")
    shape = names.shape(words_of(body.strip(ORDER)))
    return words_seen(shape, text[len(body) :], follows=body.startswith(ORDER), leads=body.endswith(ORDER))


def examples() -> Iterator[Example]:
    names = shaper()
    for place, kind in enumerate(KINDS):
        for line in (EXAMPLES / f"{kind}.txt").read_text(encoding="utf-8").splitlines():
            text, _, facts = line.partition("\t")
            yield features_of(words_in(text, names), facts.split()), place


def fitted(found: Sequence[Example]) -> dict[str, dict[Kind, int]]:
    """Multinomial logistic regression, by AdaGrad.

    Each step takes its turn and its seed from its own example, so that a new example changes little else.
    """
    counts = Counter(feature for features, _ in found for feature in features)
    # The last number of a row is the sum of its squared gradients.
    rows = {feature: [0.0] * len(KINDS) + [0.05] for feature, count in counts.items() if count >= _SEEN}
    steps = [
        (f"{copy} {kind} {features}".encode(), [rows[each] for each in features if each in rows], kind)
        for features, kind in found
        for copy in range(1 if UNPLACED in features else _FROM_A_MAIL)
    ]
    chance, scale = Random(), 1 / (1 - _HIDDEN)
    for number in range(_ROUNDS):
        seeded = [(sha256(b"%d %b" % (number, name)).digest(), *step) for name, *step in steps]
        for seed, all_rows, kind in sorted(seeded, key=itemgetter(0)):
            chance.seed(int.from_bytes(seed[:4]))
            shown = [row for row in all_rows if chance.random() > _HIDDEN] or all_rows
            scores = [scale * sum(column) for column in zip(*shown, strict=True)][:-1]
            odds = [exp(score - scores[kind]) for score in scores]
            total = sum(odds)
            errors = [(at, each / total - (at == kind)) for at, each in enumerate(odds)]
            errors = [(at, error) for at, error in errors if abs(error) > 0.005]
            squared = sum(error * error for _, error in errors)
            for row in shown if errors else ():
                row[-1] += squared
                rate = _RATE / sqrt(row[-1])
                for at, error in errors:
                    row[at] -= rate * error
    return {feature: _tenths(row[:-1], counts[feature]) for feature, row in rows.items()}


def _tenths(weights: Sequence[float], examples: int) -> dict[Kind, int]:
    tenths = zip(KINDS, (round(10 * weight) for weight in weights), strict=True)
    return {kind: weight for kind, weight in tenths if abs(weight) > (examples < _COMMON)}


def first_line() -> str:
    """It shows whether the table was fitted to today's examples, and sorts before every feature."""
    texts = ((EXAMPLES / f"{kind}.txt").read_text(encoding="utf-8") for kind in KINDS)
    digest = sha256("".join(texts).encode()).hexdigest()[:16]
    return f" Written by scripts/train_remarks.py from examples {digest}"


def table(weights: dict[str, dict[Kind, int]]) -> str:
    lines = [first_line()]
    for feature, row in weights.items():
        if kept := [f"{kind}{weight:+}" for kind, weight in row.items()]:
            lines.append(f"{feature}\t{' '.join(kept)}")
    return "\n".join(sorted(lines)) + "\n"


if __name__ == "__main__":
    WEIGHTS.write_text(table(fitted(list(examples()))), encoding="utf-8", newline="\n")
