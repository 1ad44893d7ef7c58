"""The table of weights, and the script that fits it."""

import runpy
from pathlib import Path

import pytest

from pbem.orders.remarks.classifier import WEIGHTS, chances_of, is_foreign
from pbem.orders.remarks.features import features_of
from pbem.orders.remarks.kinds import Kind

SCRIPT = Path(__file__).parents[2] / "scripts" / "train_remarks.py"


@pytest.fixture(scope="module")
def training():
    return runpy.run_path(str(SCRIPT))


def test_the_table_was_fitted_to_todays_examples(training):
    assert WEIGHTS.read_text(encoding="utf-8").partition("\n")[0] == training["first_line"]()


def test_the_table_is_sorted_as_its_search_needs():
    lines = WEIGHTS.read_text(encoding="utf-8").split("\n")[:-1]
    assert lines == sorted(lines)


def test_fitting_learns_what_tells_two_kinds_apart_and_is_repeatable(training):
    talk, withdraws = training["KINDS"].index(Kind.TALK), training["KINDS"].index(Kind.WITHDRAWS)
    examples = [(["lovely", "that"], talk), (["scratch", "that"], withdraws)] * 20
    weights = training["fitted"](examples)
    assert weights["scratch"][Kind.WITHDRAWS] > 0 > weights["scratch"][Kind.TALK]
    assert training["fitted"](examples) == weights


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("bin that last one .", Kind.WITHDRAWS),
        ("only teasing you !", Kind.DISOWNS_AFTER),
        ("should POWER refuse to pay :", Kind.CONDITION_FIRST),
        ("the marmalade has set nicely .", Kind.TALK),
        ("besiege the walls of NAME .", Kind.ORDER),
    ],
)
def test_the_likeliest_kind(words, kind):
    chances = chances_of(features_of(words.split(), ()))
    assert max(chances, key=chances.get) is kind
    assert sum(chances.values()) == pytest.approx(1)


def test_words_that_are_in_no_example_are_foreign():
    assert is_foreign(["kiitos", "paljon", "ystävällisin", "terveisin"])
    assert not is_foreign(["thanks", "very", "much", "indeed"])
