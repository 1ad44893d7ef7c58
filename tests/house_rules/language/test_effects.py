"""H8: reading a Do cell."""

from contextlib import suppress
from random import Random

import pytest

from pbem.house_rules.language.effects import ChangeCell, NewRow, Say, parse_effects
from pbem.house_rules.language.formula_engine import work_out
from pbem.house_rules.mistakes import RuleMistake

SOUND = [
    'set province.Note to "up to; from, here"',
    "add IF(a > 1, 2, 3) to me.Gold",
    "take INDEX({1,2;3,4}, 2, 1) from army.AP",
    'new Mines with Mine = me & ", Pit", Depth = MAX(1, 3)',
    "remove pit",
    "roll DICE(2) + me.Omen on Winds on the Sea",
    "battle me against power in province",
    'tell me: {IF(a, "}", ":")} and; so "on',
    "announce: It's {Turn}",
    "ask umpire: why?",
    "end campaign",
    "clear me.Last stance",
]
PIECES = [
    *"(){}\";:,=.\n\t“”%#!$[]'\\&^@\x00é٣",
    " to ",
    " from ",
    " on ",
    " with ",
    " in ",
    "repeat 2 times: ",
    "1e999",
    "LET(",
    "DICE(",
]


def test_dividers_count_only_outside_quotes_brackets_and_braces():
    effects = parse_effects("\r\n".join(SOUND))
    assert len(effects) == len(SOUND)
    assert [each.value.text for each in effects if isinstance(each, ChangeCell)] == [
        '"up to; from, here"',
        "IF(a > 1, 2, 3)",
        "INDEX({1,2;3,4}, 2, 1)",
        '""',
    ]
    assert [heading for heading, _ in effects[3].cells] == ["Mine", "Depth"]
    assert effects[5].table == "Winds on the Sea"
    assert effects[7].text[-1] == ' and; so "on'


def test_an_if_governs_the_rest_of_its_line():
    effects = parse_effects('if a then remove b; if c, then tell me: so ("\nremove d; remove e')
    assert [getattr(each, "governs", None) for each in effects] == [3, None, 1, None, None, None]


def test_a_repeat_governs_the_rest_of_its_line():
    effects = parse_effects("repeat 2 * a times: if b then remove c; remove d\nRepeat 1 time remove e")
    assert [getattr(each, "governs", None) for each in effects] == [3, 2, None, None, 1, None]
    assert effects[0].times.text == "2 * a"


def test_a_formula_may_run_over_lines_inside_its_brackets():
    first, second = parse_effects("ADD MAX(1,\n 2) TO me.Gold; new Mines")
    assert (first.cell, second) == ("me.Gold", NewRow("Mines", ()))


@pytest.mark.parametrize("seed", range(4))
def test_any_garbled_cell_is_read_or_is_a_mistake_and_so_are_its_formulas(seed):
    chance, read = Random(seed), 0
    for _ in range(400):
        text = chance.choice(["; ", "\n"]).join(chance.sample(SOUND, chance.randint(1, 2)))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(["", *PIECES]) + text[at + chance.randint(0, 3) :]
        with suppress(RuleMistake):
            effects = parse_effects(text)
            read += 1
            for effect in effects:
                parts = effect.text if isinstance(effect, Say) else [getattr(effect, "value", "")]
                for formula in (part for part in parts if not isinstance(part, str)):
                    values = [chance.choice([None, 2, "x", (), (1, "y")]) for _ in formula.names]
                    work_out(formula, values, lambda *_: 1)
    assert 40 < read < 360
