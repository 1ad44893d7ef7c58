"""The umpire's own columns, settings and sheets, and a club's own words for pbem's."""

from datetime import datetime
from typing import Annotated, ClassVar

import msgspec
import pytest
from msgspec import structs

from pbem.core.book import Layout
from pbem.core.kinds import Formula, Text
from pbem.core.own_data import Date
from pbem.core.records import Notice, Power, Province
from pbem.core.sheets import Column, Row, own_sheet
from pbem.workbook import WorkbookFile
from pbem.workbook.merge.three_way import take_back
from tests.workbook.sample import LAYOUT, SOCII, Army, Settings, add, edit

DAY = datetime.fromisoformat("1813-10-16").replace(year=2013)
Character = own_sheet("Characters", "Character")
OWN = structs.replace(
    LAYOUT,
    sheets=(*LAYOUT.sheets, Character),
    own={
        "Provinces": ("Fort",),
        "Armies": ("Supply", "Double"),
        "Settings": ("Weather", "Omen"),
        "Characters": ("Power", "Wounds"),
    },
)
WORDS = structs.replace(
    LAYOUT,
    other_names={
        "Armies": ("Banners",),
        "Army": ("Banner",),
        "AP": ("Spears",),
        "Generals": ("Captains",),
        "Notices": ("Decrees",),
    },
)
ROSTER = [["The roll of honour"], [], ["Character", "Power", "Wounds"], ["Hanno", "Carthage", 1], ["Scipio"]]


def own(record, index, **cells):
    def change(book):
        rows = list(book.rows(record))
        rows[index] = rows[index].with_own(cells)
        return book.with_rows(record, rows)

    return change


@pytest.fixture
def club(sample):
    sample.layout = OWN
    sample.sheet("Characters", ROSTER)
    return sample.type({"Settings!A4": "Weather", "Settings!B4": "rain"})


@pytest.mark.slow
@pytest.mark.parametrize("value", [3, 2.5, "walled", "=1+1", "two\nlines", True, False, Date(DAY), None])
def test_an_own_cell_reads_back_as_it_was_written_and_survives_json(club, value):
    club.type({"Provinces!D1": "fort", "Provinces!D2": 1})
    club.patch(own(Province, 0, Fort=value))
    row = club.clean().rows(Province)[0]
    assert repr(row.own_cells()) == repr({"Fort": value})
    assert msgspec.json.decode(msgspec.json.encode(row), type=Province) in {row}
    assert club.opened()["Provinces"]["D2"].data_type != "f"


def test_what_is_not_asked_for_is_neither_read_nor_stored(sample):
    book = sample.type({"Provinces!D1": "Fort", "Provinces!D2": "#DIV/0!"}).clean()
    assert b'"own"' not in msgspec.json.encode([book.settings, book.tables])


def test_an_error_in_a_cell_that_is_asked_for_is_a_problem(club):
    club.type({"Provinces!D1": "Fort", "Provinces!D2": "#DIV/0!"})
    assert [problem[:47] for problem in club.problems()] == [
        "error Provinces!D2: this cell shows the error #"
    ]


def test_a_percentage_stays_one(club):
    club.type({"Provinces!D1": "Fort", "Provinces!D2": 0.5}).book["Provinces"]["D2"].number_format = "0%"
    assert club.clean().rows(Province)[0].own_cells() == {"Fort": 0.5}
    club.patch(own(Province, 0, Fort=0.75))
    assert WorkbookFile(club.path).displayed("Provinces", OWN).rows[0].texts[-1] == "75%"


def test_a_row_rebuilt_without_its_own_cells_loses_none(club):
    club.type({"Armies!E1": "Supply", "Armies!E2": 4})
    rebuilt = Army(row=2, name="Legio", power="Rome", location="Etruria", ap=200)
    before = club.clean()
    assert before.overlaid(before.with_rows(Army, [rebuilt])).rows(Army)[0].own_cells()["Supply"] == 4
    club.patch(lambda book: book.with_rows(Army, [rebuilt]))
    assert [cell.value for cell in club.opened()["Armies"][2]] == ["Legio", "Rome", "Etruria", 200, 4]


def test_a_new_row_carries_own_cells_and_gets_the_formulas_above(club):
    club.type({"Armies!E1": "Double", "Armies!E2": ("=D2*2", 400), "Armies!E3": ("=D3*2", 2400)})
    club.patch(add(SOCII.with_own({"Supply": 4, "Double": None})))
    assert [[cell.value for cell in row[4:]] for row in club.opened()["Armies"]["1:4"]][::3] == [
        ["Double", "Supply"],
        ["=D4*2", 4],
    ]


def test_own_settings_are_read_changed_and_added(club):
    assert club.clean().settings.own_cells() == {"Weather": "rain", "Omen": None}
    cells = {"Weather": True, "Omen": 7}
    club.patch(lambda book: structs.replace(book, settings=book.settings.with_own(cells)))
    assert club.clean().settings.own_cells() == cells
    assert [cell.value for cell in club.opened()["Settings"][5]][:2] == ["Omen", 7]


def test_an_own_sheet_is_read_changed_and_added_to(club):
    assert [row.name for row in club.clean().rows(Character)] == ["Hanno", "Scipio"]
    club.patch(own(Character, 1, Wounds=2, Status="removed"))
    club.patch(add(Character(name=7).with_own({"Power": "Rome"})))
    assert list(club.opened()["Characters"].values)[2:] == [
        ("Character", "Power", "Wounds", "Status"),
        ("Hanno", "Carthage", 1, None),
        ("Scipio", None, 2, "removed"),
        (7, "Rome", None, None),
    ]
    book = club.clean()
    assert book.own_cell(book.rows(Character)[1], "Wounds") == "Characters!C5"


def test_an_own_sheet_that_is_missing_is_added(sample):
    sample.layout = OWN
    sample.patch(add(Character(name="Hanno").with_own({"Wounds": 1})))
    assert list(sample.opened()["Characters"].values) == [
        ("Character", "Power", "Wounds"),
        ("Hanno", None, 1),
    ]


def test_names_and_headings_can_be_listed(club):
    file = WorkbookFile(club.save())
    assert file.sheet_names() == ["Settings", "Powers", "Provinces", "Armies", "Characters"]
    assert file.headings("characters", LAYOUT) == ("Character", "Power", "Wounds")
    assert file.headings("Provinces", LAYOUT) == ("Province", "Owner", "Neighbours")
    assert file.headings("Nowhere", LAYOUT) == ()
    assert file.setting_names() == ["Name", "Turn", "Weather"]
    shown = file.displayed("Characters", LAYOUT)
    assert [(row.row, row.texts) for row in shown.rows] == [
        (4, ("Hanno", "Carthage", "1")),
        (5, ("Scipio", "", "")),
    ]


def test_a_lone_name_is_displayed_only_if_it_is_read_as_a_row(club):
    club.type({"Provinces!A5": "Sicilia", "Provinces!A6": "Ask about islands", "Armies!C2": "Sicilia"})
    shown = WorkbookFile(club.save()).displayed("Provinces", LAYOUT)
    assert [row.texts[0] for row in shown.rows if row.row > 4] == ["Sicilia"]


def test_undo_takes_back_own_cells_and_keeps_later_edits(club):
    before = WorkbookFile(club.save())
    club.patch(own(Character, 0, Wounds=3))
    club.patch(own(Province, 0, Fort=1))
    club.patch(add(Character(name="Mago").with_own({"Wounds": 1})))
    club.patch(lambda book: structs.replace(book, settings=book.settings.with_own({"Weather": "snow"})))
    left = WorkbookFile(club.path)
    club.patch(own(Character, 1, Power="Rome"))
    merged = take_back(OWN, before, left, WorkbookFile(club.path))
    assert (merged.conflicts, merged.rebuilt) == ([], False)
    club.path.write_bytes(merged.data)
    assert club.clean() == own(Character, 1, Power="Rome")(before.read(OWN)[0])


@pytest.fixture
def banners(sample):
    sample.layout = WORDS
    sample.type({"Armies!A1": "Banner", "Armies!D1": "spears"}).book["Armies"].title = "Banners"
    return sample


def test_other_names_are_read_and_written_to(banners):
    banners.patch(edit(Army, 0, ap=150, generals=2))
    banners.patch(add(Notice(text="Hear ye")))
    book = banners.opened()
    assert book.sheetnames == ["Settings", "Powers", "Provinces", "Banners", "Decrees"]
    assert [row[3:] for row in book["Banners"].values][:2] == [("spears", "Captains"), (150, 2)]
    assert banners.clean().rows(Army)[0].generals == 2


def test_problems_use_the_other_names(banners):
    banners.type({"Banners!D2": None})
    assert [problem[:34] for problem in banners.problems()] == ["error Banners!D2: Spears is blank,"]


def test_a_sheet_under_both_names_is_an_error(banners):
    banners.sheet("Armies", [])
    assert banners.problems() == [
        'error Banners: there are two such sheets, "Banners" and "Armies". Rename one.'
    ]


def test_a_layout_says_which_sheets_are_required(sample):
    del sample.book["Provinces"], sample.book["Armies"]
    sample.layout = structs.replace(LAYOUT, required=("Powers",))
    assert len(sample.clean().rows(Power)) == 2


class Step(Row, frozen=True, kw_only=True):
    sheet: ClassVar[str] = "Steps"
    noun: ClassVar[str] = "step"

    name: Annotated[str, Column("Step", Text(), "")]
    condition: Annotated[str, Column("If", Formula(), "")] = ""


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("me.Gold > 5", "me.Gold > 5"),
        ("=me.Gold > 5", "me.Gold > 5"),
        (" =me.Gold > 5", "me.Gold > 5"),
        (("=1+1", 2), "1+1"),
        ('=_xlfn.XOR(me = "_xlfn.")', 'XOR(me = "_xlfn.")'),
        (2, "2"),
    ],
)
def test_a_rule_is_read_as_it_was_typed(sample, typed, rule):
    sample.layout = Layout(Settings, (Step,), required=())
    sample.sheet("Steps", [["Step", "If"], ["tax"]])
    assert sample.type({"Steps!B2": typed}).clean().rows(Step)[0].condition == rule
