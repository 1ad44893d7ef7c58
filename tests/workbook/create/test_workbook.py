from datetime import datetime
from typing import ClassVar

import pytest
from msgspec import structs

from pbem.core.book import Book, Layout
from pbem.core.problems import Refused
from pbem.core.records import Notice, Power, Province
from pbem.core.sheets import fields_of
from pbem.workbook import read_starter
from pbem.workbook.create.workbook import create_workbook
from tests.workbook.excel import assert_sound
from tests.workbook.sample import LAYOUT, SHEETS, SOCII, Army, Settings, add, position

BOOK = Book.of(
    Settings(name="=Genève", deadline=datetime.fromisoformat("2027-04-03T18:00"), fog=True),
    (Power, [Power(name="Rome", emails=("a@example.org", "b@example.org"), colour="#112233")]),
    (
        Province,
        [Province(name="Etruria", owner="Rome", hex="C4"), Province(name="05", neighbours=("Etruria",))],
    ),
    (Army, [structs.replace(SOCII, name="_x0041_", broken=(72, 100), score="4-2")]),
    (Notice, [Notice(text="One.\nTwo.")]),
)


@pytest.fixture
def new(sample):
    create_workbook(sample.path, LAYOUT, BOOK)
    sample.saved = True
    return sample


def test_a_new_workbook_reads_back_as_its_book(new):
    assert_sound(new.path.read_bytes())
    assert position(new.clean()) == position(BOOK)


def test_it_reads_the_same_after_libreoffice_has_saved_it(new, libreoffice):
    libreoffice(new.path)
    assert position(new.clean()) == position(BOOK)


def test_the_first_sheet_leads_to_the_others(new):
    guide, *others = new.opened()
    links = [cell.hyperlink.location for cell in guide["B"] if cell.hyperlink]
    assert links == [f"'{page.title}'!A1" for page in others]
    assert all(page.freeze_panes and all(cell.comment for cell in page[1]) for page in others)


def test_every_setting_is_there_with_the_rule_sets_before_the_mails(new):
    rows = {name: note for name, _, note in new.opened()["Settings"].values}
    assert all(rows[field.column.title] for field in fields_of(Settings))
    order = list(rows)
    assert (
        order.index("Name") < order.index("Fog of war") < order.index("Deadline") < order.index("IMAP server")
    )


def headings(sample, title):
    return [cell.value for cell in sample.opened()[title][1]]


def test_status_comes_late_and_rare_columns_only_if_used_or_the_sheet_is_empty(new):
    assert headings(new, "Armies")[-1] == "Status"
    assert headings(new, "Provinces")[-2:] == ["Also called", "Hex"]
    create_workbook(new.path, LAYOUT, Book.of(Settings()))
    assert headings(new, "Provinces")[-5:] == ["Longitude", "Latitude", "X", "Y", "Hex"]


def test_a_rule_set_may_choose_its_leading_columns(new):
    class Host(Army, frozen=True, kw_only=True):
        leading: ClassVar[tuple[str, ...]] = ("name", "ap", "status")

    create_workbook(new.path, Layout(Settings, (Host,)), Book.of(Settings()))
    assert headings(new, "Armies")[:4] == ["Army", "AP", "Status", "Power"]


def test_dropdowns_follow_later_rows_and_allow_a_sea_or_a_list(new):
    book = new.opened()

    def rule(title, cell):
        return next(each for each in book[title].data_validations.dataValidation if cell in each.sqref)

    assert "COUNTA('Powers'!$A:$A)" in book.defined_names[rule("Armies", "B900").formula1].attr_text
    assert rule("Armies", "H900").formula1 == '"destroyed"'
    strict = [rule(*at).showErrorMessage for at in (("Armies", "B2"), ("Armies", "C2"), ("Provinces", "C2"))]
    assert strict == [True, False, False]


def test_the_first_rows_written_are_dressed_filtered_and_greyed(new):
    create_workbook(new.path, LAYOUT, BOOK.with_rows(Army, ()))
    new.patch(add(structs.replace(SOCII, score="4-2"), SOCII))
    page = new.opened()["Armies"]
    assert (page["G2"].number_format, page["D3"].number_format, page["A3"].fill.fill_type) == (
        "@",
        "General",
        None,
    )
    assert page.auto_filter.ref == "A1:H3"
    (greyed,) = page.conditional_formatting
    assert ("A3" in greyed.sqref, greyed.rules[0].formula) == (True, ['OR($H2="destroyed")'])


@pytest.fixture
def starter(tmp_path):
    for title, rows in SHEETS.items():
        text = "".join(",".join(f'"{value}"' for value in row) + "\r\n" for row in rows)
        (tmp_path / f"{title}.csv").write_bytes(text.encode("utf-8-sig"))
    return tmp_path


def test_a_starter_reads_as_its_workbook_would(starter, tidy):
    assert position(read_starter(starter, LAYOUT)) == tidy


def test_a_starters_mistake_is_named(starter):
    (starter / "Armies.csv").write_text("Army,Power,Location,AP\nLegio,Rom,Latium,5\n", encoding="utf-8")
    with pytest.raises(Refused, match=r"Armies!B2: .* Did you mean Rome"):
        read_starter(starter, LAYOUT)
