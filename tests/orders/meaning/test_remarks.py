"""A remark that may bear on an order, or be one, draws a question. Talk costs nothing."""

import pytest

from pbem.orders import read_orders
from tests.orders.position import FORMS, NAMES, POWERS, lines, orders, read, wordings

MOVE, GIFT = "move Legio I to Etruria", "give 50 gold to Macedon"


@pytest.mark.parametrize(
    "later",
    [
        "The zeppelin society meets in a draughty annexe.",
        "Splendid marmalade!",
        "Has the gondola turned up yet at the marina?",
        "Carthage has been very quiet.",
    ],
)
def test_a_later_mail_with_a_topic_of_its_own_holds_nothing_back(later):
    assert orders(f"{MOVE}\n{GIFT}", later) == [MOVE, GIFT]


@pytest.mark.parametrize("later", ["Macedon has been odious.", "The gift was a folly.", "50 is a bit steep."])
def test_a_later_mail_about_one_order_holds_back_only_that_one(later):
    reading = read(f"{MOVE}\n{GIFT}", later)
    assert (wordings(reading), len(reading.queries)) == ([MOVE], 1)


@pytest.mark.parametrize("below", ["Defenestrate it.", "Pending a nod.", "Drat, 40 odd."])
def test_a_remark_that_leans_on_an_order_or_points_at_it_holds_it_back(below):
    reading = read(f"{GIFT}\n{below}")
    assert (wordings(reading), len(reading.queries)) == ([], 1)


@pytest.mark.parametrize(
    "above", ["The parrot dictated this.", "Yonder pipsqueak has", "A wheeze from the attic"]
)
def test_a_remark_that_introduces_an_order_and_is_not_understood_stops_it(above):
    assert wordings(read(f"{above}\n{MOVE}")) == []


@pytest.mark.parametrize(
    "line",
    [
        "Whitewash the aqueducts",
        "Legio II gallivants.",
        "Socii: tiddlywinks",
    ],
)
def test_a_command_or_a_clause_about_the_players_things_is_asked_about(line):
    reading = read(f"{MOVE}\n\n{line}")
    assert (wordings(reading), len(reading.queries)) == ([MOVE], 1)


def test_an_order_that_is_asked_about_holds_back_the_one_that_it_may_replace():
    reading = read(f"{MOVE}\n{GIFT}", "Umpteenth go, here: Legio I onwards unto Umbria")
    assert wordings(reading) == [GIFT]


def test_a_reason_is_not_taken_for_a_new_name():
    assert orders("Raise 100 AP in Latium, as the farm boys have nothing to do.") == [
        "raise 100 AP in Latium"
    ]


def test_an_unknown_province_is_named_in_the_question():
    (query,) = read("raise 100 AP in Atlantis").queries
    assert query.message.startswith('There is no province called "Atlantis".')


@pytest.mark.parametrize(
    "foot", ["L.", "With every good wish,\nE.", "Sent with Pigeon (https://example.org/?from=mail)"]
)
def test_initials_a_closing_or_a_link_hold_nothing_back(foot):
    assert orders(f"{MOVE}\n\n{foot}") == [MOVE]


def test_one_word_in_a_later_mail_is_not_taken_for_a_signature():
    assert wordings(read(MOVE, "Undo")) == []


@pytest.mark.parametrize(
    "mail",
    [
        "Raise one in Etruria",
        "Raise 100 AP in Latium, Etruria",
        "Carve 60 points out of Legio II to make a little force called Pickets.",
        "They say that Carthage will sail to Sicilia and ally with Macedon.",
        "A: Legio I to Etruria\nB: Legio I to Campania",
        "Legio I holds\n\nUnless he has offered peace, in which case\nLegio I to Campania",
        "Legio II falls back to Latium",
    ],
)
def test_what_could_be_taken_two_ways_is_asked_about(mail):
    reading = read(mail)
    assert (wordings(reading), bool(reading.queries)) == ([], True)


def test_a_label_is_told_from_this_turns_by_its_number():
    mail = [lines("Turn 1 orders were:\nhold Socii\n\nTurn 2\nhold Legio I")]
    assert wordings(read_orders(mail, FORMS, NAMES, powers=POWERS, turn=2)) == ["hold Legio I"]


def test_a_signed_mail_is_read_as_any_other():
    head, foot = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256", "-----BEGIN PGP SIGNATURE-----"
    assert orders(f"{head}\n\n{MOVE}\n{foot}\n\niQEzBAEBCAAdFiEE\n-----END PGP SIGNATURE-----") == [MOVE]
