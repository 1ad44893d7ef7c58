"""A shortened column gives the answer of the whole one."""

from random import Random

import pytest

from pbem.house_rules.language.countif_speedup import LongLists
from pbem.house_rules.language.formula_engine import work_out
from pbem.house_rules.language.formulas import parse_formula

CELLS = ["Rome", "ROME", "Rome ", "Róme", "New Rome", "Gaul", None, "", 3, True, "3"]


@pytest.mark.parametrize(
    "text", ["COUNTIF(a, b)", "1 + SUMIF(a, b, c)", "COUNTIF(a, b) / COUNTA(a)", "SUMIF(a, b, c) - SUM(c)"]
)
def test_the_answer_is_that_of_the_whole_column(text):
    chance, formula, lists = Random(1), parse_formula(text), LongLists()
    for cells in (CELLS, CELLS[:6]):
        column, numbers = tuple(chance.choices(cells, k=60)), tuple(chance.choices(range(99), k=60))
        for wanted in (*CELLS, "R*", "<>Rome", "Nobody", "true"):
            values = [column, wanted, numbers][: len(formula.names)]
            whole = work_out(formula, values, None)
            lists.shorten(formula, values)
            assert work_out(formula, values, None) == whole, wanted


def test_a_power_is_given_only_its_own_rows_of_a_large_world():
    values = [tuple(f"Power {n % 80}" for n in range(640)), "Power 7", tuple(range(640))]
    LongLists().shorten(parse_formula("SUMIF(Provinces.Owner, me, Provinces.Income)"), values)
    assert values == [("Power 7",) * 8, "Power 7", tuple(range(7, 640, 80))]
