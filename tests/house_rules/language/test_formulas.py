"""H7: formulas are Excel's own, and values reach them only as values."""

from itertools import count

import pytest

from pbem.house_rules.language.formula_engine import work_out
from pbem.house_rules.language.formulas import parse_formula
from pbem.house_rules.mistakes import RuleMistake


def value(text, *values):
    return work_out(parse_formula(text), values, lambda name, arguments: 3)


@pytest.mark.parametrize(
    ("text", "values", "wanted"),
    [
        ("=a.b + 1", [2], 3),
        ("IF(a, b, 1)", [True, None], None),
        ("a < 3", [None], True),
        ("ISBLANK(a)", [None], True),
        ('a = "rome"', ["Rome"], True),
        ("a = “Rome”", ["Rome"], True),
        ("max(a; 7)", [(1, 9)], 9),
        ("LET(x, DICE(), x * x)", [], 9),
        ("FILTER(a, a > 1)", [(1, 2, 3)], (2, 3)),
        ('a & "!"', ["=1/0"], "=1/0!"),
        ('OR(a <> "x")', [()], False),
        ('SUM(IF(a = "x", 1, 2))', [()], 0),
        ("MIN(a, 5)", [()], 5),
        ("COUNTA(a) + SUM(a) + MAX(a)", [()], 0),
        ("XLOOKUP(a, b, c)", ["bow", ("Pike", "Bow"), (5, 7)], 7),
        ("XLOOKUP(a, b, c, 9)", ["Bow", (), ()], 9),
        ("INDEX(a, MATCH(b, c, 0))", [(5, 7), "Bow", ("Pike", "Bow")], 7),
        ('VLOOKUP(a, {1,"x";2,"y"}, 2)', [2], "y"),
        ("0.1 + 0.2", [], 0.3),
        ("IF(a > 2, a * 1.1, 0) = 110", [100], True),
        ('"Price " & a * 1.1', [100], "Price 110"),
        ("INT(a * 1.15)", [100], 115),
        ("MAX(1 / 3, 0) * 3 = 1", [], True),
        ("SUMPRODUCT((a * 1.1 = 110) * 1)", [(100, 3, 100)], 2),
        ("IFERROR(1 / a = 1, 7)", [0], 7),
        ("SUMPRODUCT(ROUNDUP(a / 100, 0), b)", [(110, 20), (1, 3)], 5),
        ("SUM(LEN(a))", [("ab", "c")], 3),
        ('OR(LEFT(a, 1) = "R")', [("Gaul", "Rome")], True),
        ("SUM(IFERROR(INT(1 / a), 9))", [(1, 0)], 10),
        ("INT(MAX(a) / 2)", [(1, 5)], 2),
        ('SUBSTITUTE(a, "o", "u")', ["Rome"], "Rume"),
        ("LET(x, a, y, 1/0, SUM(x) + IFERROR(y, 1))", [(1, 2)], 4),
    ],
)
def test_a_formula_comes_to_what_excel_would_give(text, values, wanted):
    assert value(text, *values) == wanted


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("NOW()", "clock"),
        ("ROUNDUP(a / 3)", "1 argument"),
        ("COUNTIFS(a, 1, b)", "3 arguments"),
        ("randbetween(1, 6)", "DICE"),
        ('INDIRECT("A1")', "dotted name"),
        ("Provinces!B2", "refers to cells"),
        ("SUM(A1:A9)", "refers to cells"),
        ("VLOOKUP(a, Prices, 2, FALSE)", "XLOOKUP(X, Prices.Item, Prices.Cost)"),
        ("VLOOKUP(a, Prices!A:B, 2)", "XLOOKUP(X, Prices.Item, Prices.Cost)"),
        ("SUMIF(Prices!A:A, a)", "Prices.Cost for a whole column"),
        ("COUNTAA(a)", "Did you mean COUNTA?"),
        ("me.Victory points", "Write a space in a name as _"),
        ("IF(a; 1,5; 2)", "both , and ;"),
        ("DICE(1, 2, 3)", "DICE(count, sides)"),
        ("SUM(1", "not a formula"),
        ("(" * 200 + "1" + ")" * 200, "too deeply"),
        ("1+" * 1500 + "1", "2,000 characters"),
        ("LAMBDA(x, x)(1)", "without end"),
    ],
)
def test_a_mistake_says_what_to_do(text, said):
    with pytest.raises(RuleMistake) as raised:
        parse_formula(text)
    assert said in str(raised.value)


def test_a_column_may_be_named_as_in_an_excel_table_but_not_inside_a_text():
    assert parse_formula("SUM(Prices[Unit cost])").names == ("Prices.Unit_cost",)
    assert value('"a[b]" & "c"') == "a[b]c"


def test_iferror_cannot_hide_what_stops_a_roll():
    def refuse(name, arguments):
        raise LookupError

    with pytest.raises(LookupError):
        work_out(parse_formula("IFERROR(DICE(), 1)"), [], refuse)


@pytest.mark.parametrize(
    "text",
    [
        'LEN(SUBSTITUTE(REPT("a", 30000), "a", REPT("a", 30000)))',
        "LEN(" + "SUBSTITUTE(" * 14 + '"a"' + ', "a", "aaaaaaaaaa")' * 14 + ")",
        'LET(x_0, "aaaa", ' + "".join(f"x_{n + 1}, x_{n} & x_{n}, " for n in range(40)) + "LEN(x_40))",
    ],
    ids=["repeated", "nested", "doubled"],
)
def test_a_text_cannot_grow_to_fill_the_memory(text):
    with pytest.raises(RuleMistake, match="5,000 characters"):
        value(text)


@pytest.mark.parametrize(
    ("text", "wanted", "rolls"),
    [
        ('IF(DICE() = 1, "first", "again")', "first", 1),
        ("IF(DICE( ) = 1, DICE(2), DICE(3, 4))", 2, 2),
        ("CHOOSE(DICE(), 10, 20, 30)", 10, 1),
        ("IF(TRUE, IF(DICE() = 1, 5, 6), DICE())", 5, 1),
        ("INDEX({7, 8, 9}, DICE())", 7, 1),
        ("DICE() * 10 + DICE()", 12, 2),
        ("DICE(DICE())", 2, 2),
    ],
)
def test_each_dice_that_is_reached_is_rolled_once_each_time(text, wanted, rolls):
    for _ in range(2):
        faces = count(1)
        assert work_out(parse_formula(text), (), lambda *_, faces=faces: next(faces)) == wanted
        assert next(faces) == rolls + 1
