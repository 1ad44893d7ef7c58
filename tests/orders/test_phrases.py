"""Lines as players write them.

A label is the orders, ASK, CHAT, or NONE (a query is optional). Orders may end with `// ASK`. With `~` in
front it is how a person would read the line: pbem must read it so, or else ask and give no other order.
"""

from pathlib import Path

import pytest

from tests.orders.position import named, phrases, read, wordings

HERE = Path(__file__).parent
FILES = sorted((HERE / "phrases").glob("*.tsv"))


def is_as_labelled(reading, label):
    wanted = [part for part in label.removeprefix("~").split(" // ") if part not in ("ASK", "CHAT", "NONE")]
    if label.startswith("~"):
        exact = wordings(reading) == wanted and not reading.queries
        return exact or (bool(reading.queries) and set(wordings(reading)) <= set(wanted))
    return wordings(reading) == wanted and (label == "NONE" or bool(reading.queries) == label.endswith("ASK"))


def misses(file, **names):
    rows = [(text, label, text.replace("\\n", "\n").split("\\m")) for text, label in phrases(file)]
    readings = [(text, label, read(*mails, **names)) for text, label, mails in rows]
    return [(text, label, reading) for text, label, reading in readings if not is_as_labelled(reading, label)]


@pytest.mark.parametrize("file", [*FILES, HERE / "mails.tsv"], ids=lambda file: file.stem)
def test_each_is_read_as_labelled(file):
    """The classifier leans towards asking, so a little chat may draw a question."""
    wrong = misses(file)
    asked = [miss for miss in wrong if miss[1] == "CHAT" and not miss[2].orders]
    assert [miss for miss in wrong if miss not in asked] == []
    assert len(asked) <= 4


def test_each_result_is_read_as_labelled():
    assert misses(HERE / "results.tsv", battle=named("battle 7")) == []
