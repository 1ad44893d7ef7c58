"""A rule set of a club's own, declared as docs/order-forms.md says."""

from typing import Annotated, ClassVar

import pytest

from pbem.core.names import Named
from pbem.core.orders import Order
from pbem.core.slots import Name, Several, Written
from pbem.orders import read_orders
from tests.orders.position import lines, named, wordings

NAMES = {
    "town": named("Acre, Jaffa, Tyre"),
    "enemy": [Named("Syrians"), Named("Rum", refusal="Rum is elsewhere")],
}


def read_score(found):
    if found[1] == found[2]:
        raise ValueError("That is a draw.")
    return f"{found[1]}-{found[2]}"


class Take(Order, frozen=True):
    towns: Annotated[tuple[str, ...], Several(Name("town"))]

    standard = "take {towns}"
    phrasings = ("<seize> {towns}",)
    vocabulary: ClassVar = {"seize": "seize*|march* on"}
    topic = "conquests"
    adds_up = True


class Fortify(Take, frozen=True):
    standard = "fortify {towns}"
    phrasings = ()


class Won(Order, frozen=True):
    score: Annotated[str, Written(r"(\d+g?) ?(?:-|:|to) ?(\d+g?)\b", read_score)]

    standard = "won {score}"
    phrasings = ("beat {:enemy} {score}",)


class Feast(Order, frozen=True):
    standard = "hold a feast"
    phrasings = ("we are hungry",)

    def checked(self):
        raise ValueError("It is Lent.")


def read(*mails, forms=(Take, Fortify, Won)):
    return read_orders(list(map(lines, mails)), forms, NAMES, powers=[])


def test_lines_on_one_topic_make_one_list_that_a_later_mail_replaces():
    first = "We will march on Acre, failing that Tyre\nfortify Jaffa\ntake Jaffa"
    assert wordings(read(first)) == ["take Acre, Tyre", "fortify Jaffa", "take Jaffa"]
    assert wordings(read(first, "fortify Tyre")) == ["fortify Tyre"]


@pytest.mark.parametrize(
    "line",
    ["won 4G-2", "Won 4g – 2.", "won 4G:2", "we beat the Syrians 4G to 2", "we won 4G-2 but it was close"],
)
def test_a_slot_with_its_own_reader(line):
    assert wordings(read(line)) == ["won 4g-2"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("won 2-2", "That is a draw."),
        ("we beat Rum 4-2", "Rum is elsewhere."),
    ],
)
def test_a_slot_may_refuse(line, message):
    reading = read(line)
    assert reading.orders == ()
    assert message in reading.queries[0].message


@pytest.mark.parametrize("line", ["hold a feast", "We are hungry!", "take Acre and hold a feast"])
def test_an_order_that_refuses_itself_is_always_asked_about(line):
    reading = read(line, forms=(Take, Feast))
    assert (reading.orders, [query.message for query in reading.queries]) == ((), ["It is Lent."])


def test_names_that_have_come_adrift_from_their_list_are_asked_about():
    reading = read("take Acre\nJaffa, Tyre")
    assert wordings(reading) == []
    assert [query.line for query in reading.queries] == ["Jaffa, Tyre"]
    assert "held back: take Acre" in reading.queries[0].message


def test_another_rule_sets_words_mean_nothing():
    assert read("hold Acre", "Take care!").orders == ()


@pytest.mark.parametrize(
    "phrasing", ["take ({towns}", "take {towns}]", "<grab> {towns}", "take {town}", "take {x=1}"]
)
def test_a_mistake_in_a_phrasing_is_named(phrasing):
    class Broken(Take, frozen=True):
        phrasings = (phrasing,)

    with pytest.raises(ValueError, match="phrasing"):
        read("take Acre", forms=(Broken,))
