import subprocess
import sys

import pytest
from msgspec import structs
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from pbem.core.problems import Refused
from pbem.workbook import WorkbookFile
from pbem.workbook.calculate import engine
from pbem.workbook.merge.three_way import take_back
from tests.workbook.sample import LAYOUT, SOCII, Army, add, edit

WEAKEN_LEGIO = edit(Army, 0, ap=150)
"""Writes Armies!D2, which was 200."""


def plans(sample):
    return [cell.value for cell in sample.opened(results=True)["Plans"]["A"]]


def strengths(book):
    return [army.ap for army in book.rows(Army)]


@pytest.mark.parametrize("typed", ["=D2*6", ("=D2*6", 5)])
def test_a_formula_with_no_result_or_a_stale_one_is_worked_out_on_reading(sample, typed):
    before = sample.type({"Armies!D3": typed}).save().read_bytes()
    assert strengths(sample.clean()) == [200, 1200]
    assert sample.path.read_bytes() == before


def test_a_patch_stores_the_new_results_and_the_book_takes_them(sample):
    file = WorkbookFile(sample.type({"Armies!D3": "=D2*6", "Settings!B3": "=Armies!D2/50"}).save())
    before, _ = file.read(LAYOUT)
    patch = file.patched(LAYOUT, before, WEAKEN_LEGIO(before))
    book = patch.file.with_results(LAYOUT, WEAKEN_LEGIO(before), file)
    assert (strengths(book), book.settings.turn, patch.notes) == ([150, 900], 3, [])
    sample.path.write_bytes(patch.data)
    assert sample.clean() == book
    assert (sample.opened()["Armies"]["D3"].value, sample.opened(results=True)["Armies"]["D3"].value) == (
        "=D2*6",
        900,
    )


def test_a_new_row_gets_the_result_of_the_formula_that_is_filled_down(sample):
    layout = structs.replace(LAYOUT, own={"Armies": ("Pay",)})
    file = WorkbookFile(sample.type({"Armies!E1": "Pay", "Armies!E2": "=D2/2", "Armies!E3": "=D3/2"}).save())
    before, _ = file.read(layout)
    written = file.patched(layout, before, after := add(SOCII)(before)).file
    assert written.with_results(layout, after, file).rows(Army)[-1].own_cells() == {"Pay": 50}


@pytest.mark.parametrize(
    ("formula", "complaint"),
    [
        ("=MACRO(D2)", "pbem cannot work out this formula"),
        ("=IFERROR(Plans!A1,0)", "pbem cannot work out this formula, or one that it uses"),
        ("=60000/(D2-150)", "after these changes, this cell shows the error #DIV/0!"),
        ("=(D2-170)*40", "after these changes, "),
    ],
)
def test_a_change_that_would_leave_the_game_without_a_value_is_refused(sample, formula, complaint):
    sample.type({"Armies!D3": (formula, 1200), "Plans!A1": ("=MACRO(Armies!D2)", 1200)})
    assert strengths(sample.clean()) == [200, 1200]
    with pytest.raises(Refused, match=f"Armies!D3: {complaint}"):
        sample.patch(WEAKEN_LEGIO)


@pytest.mark.parametrize(
    "formula", ["=RAND()", "=RANDBETWEEN(1,Armies!D2)", "=NOW()", "=TODAY()+Armies!D2", "=Luck"]
)
def test_dice_and_clocks_keep_their_results_and_others_are_worked_out_from_them(sample, formula):
    sample.book.defined_names["Luck"] = DefinedName("Luck", attr_text="RAND()*Armies!$D$2")
    sample.type({"Plans!A1": (formula, 4), "Plans!A2": ("=A1+Armies!D2", 204)}).patch(WEAKEN_LEGIO)
    assert plans(sample) == [4, 154]


def test_a_roll_with_no_stored_result_is_not_made_up(sample):
    (problem,) = sample.type(
        {"Armies!D3": "=IFERROR(Plans!A1,0)", "Plans!A1": "=RANDBETWEEN(1,6)"}
    ).problems()
    assert problem.startswith("error Armies!D3: this formula has no stored result")


@pytest.mark.slow
@pytest.mark.parametrize(
    "formula",
    [
        "=MACRO(Armies!D3)",
        "=IFERROR(MACRO(),0)",
        "=IFERROR(Unnamed,0)",
        "=IFERROR([1]Old!A1,0)",
        "=IFERROR(SUM(Powers:Provinces!Z9),0)",
        "=SUBTOTAL(109,Provinces!Z1:Z9)",
        "=Provinces!A1:A4",
        "=SUMPRODUCT(LEN(Provinces!A:A))",
        "=A1+1",
        "=1+",
        '=VALUE("4 ducats")',
    ],
)
def test_what_cannot_be_worked_out_keeps_its_result_and_stops_nothing_else(sample, formula):
    sample.book["Provinces"].row_dimensions[3].hidden = True
    sample.type({"Plans!A1": (formula, 4), "Plans!C1": ("=Armies!D2+1", 201)}).patch(WEAKEN_LEGIO)
    assert next(sample.opened(results=True)["Plans"].values) == (4, None, 151)


def test_a_result_that_rests_on_a_stale_one_is_stale_too(sample):
    sample.type({"Plans!A1": ("=Armies!D2+0", 9), "Armies!D3": ("=MACRO(Plans!A1)", 9)})
    assert sample.problems()[0].startswith("error Armies!D3: this formula has no stored result")


def test_a_lost_result_is_not_hidden_by_the_formulas_that_use_it(sample):
    cells = {
        "A1": "=MACRO(Armies!D2)",
        "A2": "=COUNT(A1:A1)",
        "A3": '=INDIRECT("A1")',
        "A4": "=A2+0",
        "A5": "=0+1",
    }
    sample.type({f"Plans!{cell}": (formula, 1) for cell, formula in cells.items()}).patch(WEAKEN_LEGIO)
    assert plans(sample) == [None, None, None, None, 1]


def test_a_sheet_that_no_change_can_reach_is_left_as_it_is_but_never_shown_stale(sample):
    file = WorkbookFile(sample.type({"Plans!A1": "Sum", "Plans!A2": ("=1+2", 0)}).save())
    before, _ = file.read(LAYOUT)
    patch = file.patched(LAYOUT, before, WEAKEN_LEGIO(before))
    sample.path.write_bytes(patch.data)
    assert plans(sample) == ["Sum", 0]
    assert patch.file.displayed("Plans", LAYOUT).rows[0].texts == ("3",)


def test_an_error_that_a_change_brings_about_is_stored(sample):
    sample.type({"Plans!A1": ("=MATCH(200,Armies!D:D,0)", 2)}).patch(WEAKEN_LEGIO)
    assert plans(sample) == ["#N/A"]


def test_if_the_engine_fails_only_the_results_that_a_change_reaches_are_dropped(sample, monkeypatch):
    monkeypatch.setattr(engine, "_zipped", lambda *_, **__: b"not a workbook")
    sample.type({"Plans!A1": ("=Armies!D2+0", 200), "Plans!A2": ("=A1+0", 200), "Plans!A3": ("=1+2", 3)})
    sample.patch(WEAKEN_LEGIO)
    assert plans(sample) == [None, None, 3]


def test_text_that_looks_like_a_formula_stays_text(sample):
    sample.type({"Plans!A1": "=Armies!A2", "Plans!A2": "=LEN(Armies!A2)"}).patch(edit(Army, 0, name="=1+1"))
    assert plans(sample) == ["=1+1", 4]
    assert sample.opened()["Armies"]["A2"].data_type == "s"


def test_a_dynamic_array_grows_and_shrinks(sample):
    formula = ArrayFormula("A1:A2", "=_xlfn._xlws.FILTER(Armies!A2:A9,Armies!D2:D9>99)")
    sample.type({"Plans!A1": formula, "Plans!A2": "Sacred Band"}).rewrite('(<c r="A1")(><f)', r'\1 cm="1"\2')
    sample.patch(add(SOCII))
    assert (plans(sample), sample.opened()["Plans"]["A1"].value.ref) == (
        ["Legio", "Sacred Band", "Socii"],
        "A1:A3",
    )
    sample.patch(edit(Army, 0, ap=5))
    assert plans(sample) == ["Sacred Band", "Socii", None]


def test_tables_and_names_are_understood(sample):
    sample.type({"Armies!E1": "Pay [old] ", "Armies!E2": 1, "Armies!E3": 2})
    sample.book["Armies"].add_table(Table(displayName="Forces", ref="A1:E3"))
    sample.book.defined_names["Column"] = DefinedName("Column", attr_text="Armies!$D$2:INDEX(Armies!$D:$D,3)")
    sample.type(
        {"Plans!A1": "=SUM(Forces[Pay '[old'] ])", "Plans!A2": "=SUM(Column)", "Plans!A3": "=Own+Plans!Own"}
    )
    sample.book["Plans"].defined_names["Own"] = DefinedName("Own", attr_text="Armies!$D$2")
    sample.patch(WEAKEN_LEGIO)
    assert plans(sample) == [3, 1350, 300]


def test_undo_works_the_results_out_again(sample):
    before = WorkbookFile(sample.type({"Plans!A1": ("=SUM(Armies!D:D)", 1400)}).save())
    sample.patch(WEAKEN_LEGIO)
    left = WorkbookFile(sample.path)
    sample.patch(edit(Army, 1, ap=1000))
    sample.path.write_bytes(take_back(LAYOUT, before, left, WorkbookFile(sample.path)).data)
    assert plans(sample) == [1200]


@pytest.mark.slow
def test_a_workbook_with_no_formulas_does_not_load_the_engine(sample):
    program = f"""
import sys
from pathlib import Path
from tests.workbook.sample import LAYOUT, SOCII, WorkbookFile, add
file = WorkbookFile(Path({str(sample.save())!r}))
book, _ = file.read(LAYOUT)
assert file.patched(LAYOUT, book, add(SOCII)(book)).data != file.data
assert "formualizer" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
