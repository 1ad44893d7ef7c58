"""Orders as players write them."""

from pathlib import Path

import pytest

from pbem.core.orders import Line
from pbem.orders import read_orders
from pbem.rules.crusades import RULES
from pbem.rules.crusades.records import CrusadesBattle
from tests.rules.crusades.games import starter

LINES = (Path(__file__).parent / "phrases.tsv").read_text(encoding="utf-8").splitlines()
PHRASES = [line.split("\t") for line in LINES if not line.startswith("#")]


@pytest.fixture(scope="module")
def names():
    campaign = starter(stage="battles")
    campaign.battles[1] = CrusadesBattle(number=1, turn=1, attacker="Syrians", defender="Fatimids")
    return RULES.names(campaign, "Syrians")


def read(names, *mails):
    lines = [[Line(line) for line in mail.splitlines()] for mail in mails]
    return read_orders(lines, RULES.orders, names, powers=names["power"])


def wordings(reading):
    return " // ".join(order.wording() for order in reading.orders)


@pytest.mark.parametrize(("line", "label"), PHRASES)
def test_phrase(names, line, label):
    reading = read(names, line)
    assert wordings(reading) == ("" if label in ("?", "~", "no", "-") else label)
    if label != "no":
        assert bool(reading.queries) == (label in ("?", "~"))


@pytest.mark.parametrize("example", [example for form in RULES.orders for example in form.examples])
def test_an_example_reads_as_itself(names, example):
    assert wordings(read(names, example)) == example


def test_a_later_mail_replaces_only_the_list_that_it_speaks_of(names):
    reading = read(names, "challenge Rum\ntake Homs\nfortify Bosra\nboard 30", "fortify Homs\nsit out")
    assert sorted(wordings(reading).split(" // ")) == ["board 30", "fortify Homs", "sit out"]


def test_a_boast_beside_an_order_is_no_result(names):
    assert wordings(read(names, "I will take Homs and beat the Fatimids 4-2")) == "take Homs"
