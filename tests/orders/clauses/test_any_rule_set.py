"""The reader works from the declared orders, even from those that are declared at run time."""

from typing import Annotated

import pytest
from msgspec import defstruct

from pbem.core.names import Named
from pbem.core.orders import Order
from pbem.core.slots import FreeText, Name, Number
from pbem.orders import read_orders
from pbem.rules.seasons.orders import FORMS as SEASONS
from pbem.rules.seasons.orders import Hold
from tests.orders.position import NAMES, lines, named, wordings


def declared(name, standard, precedence=0, **slots):
    fields = [(field, Annotated[object, slot]) for field, slot in slots.items()]
    about = tuple(field for field, slot in slots.items() if isinstance(slot, Name))
    namespace = {"standard": standard, "about": about, "precedence": precedence}
    return defstruct(name, fields, bases=(Order,), namespace=namespace, frozen=True)


FORMS = (
    declared("Drill", "drill {regiment} for {days} days", regiment=Name("regiment"), days=Number()),
    declared("Inspect", "inspect {regiment}", regiment=Name("regiment")),
)
REGIMENTS = {
    "regiment": [Named("Blues", at="York"), Named("Greys", at="Hull")],
    "town": named("York, Hull"),
}


@pytest.mark.parametrize(
    ("mail", "wanted"),
    [
        ("Inspect both regiments.", ["inspect Blues", "inspect Greys"]),
        ("Inspect the regiment in Hull, because it has grown slack.", ["inspect Greys"]),
        ("Drill the Blues for 5 days. No wait, 7.", ["drill Blues for 7 days"]),
        ("inpsect Greys\nDrill Blues for 2 days\nScratch that.", ["inspect Greys"]),
        ("Last turn I ordered:\ninspect Blues", []),
    ],
)
def test_groups_reasons_corrections_and_frames_come_with_every_order(mail, wanted):
    reading = read_orders([lines(mail)], FORMS, REGIMENTS, powers=[])
    assert (wordings(reading), reading.queries) == (wanted, ())


def test_an_order_that_the_rules_lack_is_asked_about():
    reading = read_orders([lines("Raze York")], FORMS, REGIMENTS, powers=[])
    assert [query.line for query in reading.queries] == ["Raze York"]


def test_of_two_forms_with_the_same_words_the_one_with_precedence_is_meant():
    rest = declared("Rest", "halt {army}", precedence=1, army=Name("army"))
    assert read_orders([lines("halt Socii")], (Hold, rest), NAMES, powers=[]).orders == (rest("Socii"),)


def with_club_orders(*mails):
    def club(name, standard, **slots):
        form = declared(name, standard, precedence=10, **slots)
        form.umpires_own = True
        return form

    forms = (
        club("Scout", "{army} scouts {place}", army=Name("army"), place=Name("province", each=True)),
        club("ForceMarch", "{army} force marches", army=Name("army")),
        club("Entrench", "{army} digs in", army=Name("army")),
        club("Enlist", "enlist {who}", who=FreeText()),
    )
    return read_orders(list(map(lines, mails)), (*SEASONS, *forms), NAMES, powers=[])


def test_a_name_after_and_repeats_the_order_before_it():
    reading = with_club_orders("Socii scouts Apulia and Latium")
    assert wordings(reading) == ["Socii scouts Apulia", "Socii scouts Latium"]


@pytest.mark.parametrize("line", ["Socii force marches to Apulia via Latium", "Socii digs in at Campania"])
def test_a_line_with_a_clubs_wording_is_not_read_as_one_of_pbems_orders(line):
    reading = with_club_orders(line)
    assert (reading.orders, len(reading.queries)) == ((), 1)


@pytest.mark.parametrize("text", ["Nobby and buy him a lasgun", "another ganger please", "nobody this week"])
def test_free_text_that_may_say_more_is_asked_about(text):
    reading = with_club_orders(f"enlist {text}")
    assert (reading.orders, len(reading.queries)) == ((), 1)


@pytest.mark.parametrize(("text", "kept"), [("Nobby please", "Nobby"), ('"Nobody Smith"', "Nobody Smith")])
def test_free_text_ends_before_please_and_may_be_quoted(text, kept):
    assert [order.who for order in with_club_orders(f"enlist {text}").orders] == [kept]


def test_a_repeat_that_would_count_only_once_is_asked_about():
    reading = with_club_orders("Socii digs in", "also Socii digs in")
    assert (wordings(reading), len(reading.queries)) == (["Socii digs in"], 1)


@pytest.mark.parametrize("verb", ["heal", "bless", "harvest", "visit"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_slip_in_a_clubs_own_order_is_asked_about_and_holds_no_other_back(verb, gap):
    forms = (declared("Own", f"{verb} {{place}}", place=Name("province")),)
    reading = read_orders([lines(f"{verb} Etruria{gap}{verb.title()} Nowhere")], forms, NAMES, powers=[])
    assert (wordings(reading), len(reading.queries)) == ([f"{verb} Etruria"], 1)
