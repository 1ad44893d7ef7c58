import pytest

from tests.orders.position import orders, read, wordings

MOVE = "move Legio I to Etruria"


def test_another_turns_orders_are_listed_as_passed_over():
    reading = read(f"Last turn I ordered the following.\n{MOVE}")
    assert (reading.orders, reading.queries) == ((), ())
    assert reading.mails[0].passed_over == ("Last turn I ordered the following.", MOVE)


def test_an_order_that_its_own_mail_takes_back_is_listed_as_passed_over():
    reading = read("Give 50 gold to Carthage.\nScratch that.")
    assert (reading.orders, reading.mails[0].passed_over) == ((), ("Give 50 gold to Carthage.",))
    assert read("Give 50 gold to Carthage. No wait, 40.").mails[0].passed_over == ()


@pytest.mark.parametrize("heading", ["Scribbled on a beer mat at dawn:", "Found under the gaming sofa"])
def test_an_introduction_that_is_not_understood_is_asked_about(heading):
    reading = read(f"{heading}\n{MOVE}")
    assert (reading.orders, reading.queries[0].suggestion) == ((), (MOVE,))


@pytest.mark.parametrize("line", ["cancel all if he attacks", f"If he attacks, cancel {MOVE}", "cancel all?"])
def test_a_cancellation_in_doubt_cancels_nothing(line):
    reading = read(MOVE, line)
    assert (wordings(reading), len(reading.queries)) == ([MOVE], 1)


def test_orders_that_are_not_final_stand_and_ask_for_the_deadline():
    mail = f"Provisional, don't run early.\n{MOVE}"
    assert (orders(mail), read(mail).waiting) == ([MOVE], True)


@pytest.mark.parametrize(
    "foot",
    [
        "--\nSome One",
        "Best regards\n\nOther One",
        "I was glad to join this tournament.",
        "Some One | Club Secretary",
        "Envoyé à partir de mon téléphone<https://example.org/app>",
        "Email: rome@example.org",
        "https://example.org/jokes/only-kidding",
    ],
)
def test_a_signature_or_an_address_changes_no_order(foot):
    assert orders(f"{MOVE}\n\n{foot}\n\nhold Socii") == [MOVE, "hold Socii"]


@pytest.mark.parametrize("foot", ["Not That One", "Only Joking", "I don't want this arrangement."])
def test_a_second_thought_is_no_signature(foot):
    assert wordings(read(f"{MOVE}\n\n{foot}")) == []


@pytest.mark.parametrize(
    "heading", ["Written on 2 March 2026 at 11:45:", "March 2, 2026:", "Monday, 9 June 2025:"]
)
def test_a_date_is_a_harmless_heading(heading):
    assert orders(f"{heading}\n\n{MOVE}") == [MOVE]


def test_a_doubt_and_its_order_in_one_sentence_always_draw_the_same_question():
    mails = ("Embark Legio I on Classis", "Get Legio I off the boat, it holds in Latium.")
    assert {read(*mails).queries[0].suggestion for _ in range(30)} == {("hold Legio I",)}
