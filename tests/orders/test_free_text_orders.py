"""Where whatever a player writes is an order."""

from functools import partial

import pytest

from pbem.core.names import Named
from pbem.core.orders import Line, Pass, WrittenOrder
from pbem.orders import read_orders
from pbem.orders.free_text_orders import read_written_orders
from pbem.rules.seasons.orders import FORMS

POWERS = [Named("Rome"), Named("Carthage"), Named("Macedon")]
NAMES = {"self": POWERS[:1], "power": POWERS[1:], "province": [Named("Etruria")], "army": [Named("Legio")]}


def read(*mails, forms=(), **more):
    declared = partial(read_orders, forms=forms, names=NAMES, powers=POWERS, blanks=["___"])
    lines = [[Line(t.removeprefix("> "), t.startswith("> ")) for t in mail.split("\n")] for mail in mails]
    return read_written_orders(
        lines, declared, NAMES, powers=POWERS, writer=["Rome", "First player"], blanks=["___"], **more
    )


def texts(reading):
    return [order.text for order in reading.orders if isinstance(order, WrittenOrder)]


@pytest.mark.parametrize(
    "text",
    [
        "Send scouts along the river",
        "Hi Umpire,\n\n1. Dig in.\n2. If he comes, run?\n\nCheers,\nRome",
        "=SUM(A1:A9)",
        "42",
        "???",
        "🐘🐘",
        "yes",
        "pass the river",
        "Pass, and the scouts go north",
        "Do nothing until he comes",
        "Wait, then charge",
        "Help Carthage",
        "Thanks, attack the bridge",
        "Cheers\nAttack Carthage",
        "Hello\nCharge",
        "Archers: do nothing\nHorse: charge",
        "If he attacks, cancel all",
        "Tell the scouts: ride north",
        "Raid the coast\n\ntell Carthage: sorry about the coast",
        "tell Carthage: hello\nCheers\nthen we burn his ships",
    ],
)
def test_a_mail_is_one_order_whole(text):
    reading = read("Earlier orders", text)
    assert reading.orders == (WrittenOrder("Earlier orders"), WrittenOrder(text))
    assert (reading.queries, reading.waiting, reading.mails[1].passed_over) == ((), False, ())


@pytest.mark.parametrize(
    "text",
    [
        "pass",
        "Pass.",
        "No orders from me this turn, thanks",
        "Hi Umpire,\n\nPass.\n\nBest wishes,\nPat Player\n\nSent from my iPhone",
        "pass\n\nRome",
        "pass\n> ___",
        "pass\n\ntell Carthage: peace?",
    ],
)
def test_a_pass_with_courtesies_and_letters_needs_no_ruling(text):
    assert read(text).orders == (Pass(),)


@pytest.mark.parametrize("text", ["Thanks!", "help", "wait", "resend", "announce: We are at peace.", "> ___"])
def test_letters_commands_and_courtesies_are_no_orders(text):
    assert read(text).orders == ()


def test_what_is_typed_into_the_quoted_form_counts():
    assert texts(read("Dig in\n\n> ___\n> and wait for dawn", "> ___ Hold the ford")) == [
        "Dig in\n\nand wait for dawn",
        "Hold the ford",
    ]


def test_cancel_all_withdraws_earlier_mails_and_pass_does_not():
    assert read("March", "Dig in", "cancel all").orders == ()
    assert read("March", "Cancel all, please.\npass").orders == (Pass(),)
    assert texts(read("March", "Cancel my previous orders. Dig in")) == ["Cancel my previous orders. Dig in"]
    kept = read("March", "pass")
    assert kept.orders == (WrittenOrder("March"),)
    assert "withdraws no earlier order" in kept.readings[0]


def test_once_the_umpire_has_the_texts_cancel_all_goes_to_the_umpire():
    assert texts(read("cancel all", handed_over=True)) == ["cancel all"]


def test_the_same_text_twice_is_one_order():
    assert texts(read("March", "March")) == ["March"]


def test_wait_stands_until_ready():
    assert read("March\nwait").waiting
    assert not read("wait", "ready").waiting


def test_a_letter_to_a_misspelt_power_is_asked_about():
    reading = read("tell Carthge and Macedoon or so: hello")
    assert (reading.orders, reading.letters, len(reading.queries)) == ((), (), 1)


def test_beside_declared_orders_a_mail_goes_to_the_umpire_only_if_it_says_more():
    assert texts(read("Hi,\nmove Legio to Etruria\nThanks", forms=FORMS)) == []
    for more in ("Bribe the ferryman", "move Legio to Atlantis"):
        reading = read(f"give 5 gold to Carthage\n{more}", forms=FORMS)
        assert [order.wording() for order in reading.orders] == [
            "give 5 gold to Carthage",
            f"give 5 gold to Carthage\n{more}",
        ]
        assert not reading.queries


def test_a_line_that_is_nearly_a_declared_order_gets_a_hint():
    reading = read("move Legio to Atlantis", forms=FORMS)
    assert texts(reading) == ["move Legio to Atlantis"]
    assert reading.readings[0].endswith("write: move Legio to ___")
