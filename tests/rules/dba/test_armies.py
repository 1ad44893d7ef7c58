import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.rules import dba
from tests.rules.dba.samples import TROOPS, army


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "1 Cv (Gen), 4 Sp, 3 Bw, 2 LH, 2 Ps"),
        ("1 cv (gen); 11 SP.", "1 Cv (Gen), 11 Sp"),
        ("1 Cv (Gen)\r\n6 Sp\n5 Ps,\n", "1 Cv (Gen), 6 Sp, 5 Ps"),
        ("1x3Cv (Gen), 4x4Sp, 7 x 2Ps", "1 3Cv (Gen), 4 4Sp, 7 2Ps"),
        ("1×3Cv(Gen), 11\u00a0Sp", "1 3Cv (Gen), 11 Sp"),
        ("1x3Cv or 3Kn (Gen), 2x2LH or 1x3Cv + 1x2Ps, 9xSp", "1 3Cv (Gen), 2 2LH, 9 Sp"),
        ("1x3Cv (Gen) or 4Bd (Gen), 11 Sp", "1 3Cv (Gen), 11 Sp"),
        ("3Cv (Gen), 4Sp, 10 Ps", "1 3Cv (Gen), 1 4Sp, 10 Ps"),
        ("3 Cv (Gen), 9 Sp", "1 Cv (Gen), 2 Cv, 9 Sp"),
        ("4 Sp, 1 Cv Gen, 7 Bw", "4 Sp, 1 Cv (Gen), 7 Bw"),
        ("Gen Cv, Sp x 6, Ps x5", "1 Cv (Gen), 6 Sp, 5 Ps"),
        ("1 Cv (C-in-C) + 11 Sp", "1 Cv (Gen), 11 Sp"),
        ("1 Cavalry (General), 6 spears, 4 Light horse, 1 elephant", "1 Cv (Gen), 6 Sp, 4 LH, 1 El"),
        (
            "1 x General (LCh or Cv), 7 x spearmen (3Ax, or Sp), 4 x archers (3/4Bw)",
            "1 LCh (Gen), 7 3Ax, 4 3/4Bw",
        ),
        ("1x3Kn//4Bd (Gen), 5x4Lb, 6x3Cv/2LH", "1 3Kn (Gen), 5 4Lb, 6 3Cv"),
        ("1 Cv (Gen), 5 Sp (levy), 0 El, 6 Ps", "1 Cv (Gen), 5 Sp, 6 Ps"),
        ("1 Cv (Gen), 5 Sp and 6 Ps", "1 Cv (Gen), 5 Sp, 6 Ps"),
    ],
)
def test_lists_as_players_copy_them(typed, meant):
    elements, warnings = dba.read_army(typed, TROOPS)
    assert (dba.army_wording(elements), warnings) == (meant, [])


@pytest.mark.parametrize(
    ("typed", "meant", "warning"),
    [
        ("1 Cv (Gen), 8 Sp, 5 Ps", "1 Cv (Gen), 8 Sp, 3 Ps", "14 elements, not 12"),
        ("13 Sp, 1 Cv (Gen)", "11 Sp, 1 Cv (Gen)", "14 elements, not 12"),
        ("1 Cv (Gen), 999999 Sp", "1 Cv (Gen), 11 Sp", "1000000 elements"),
        ("1 Cv (Gen), 3 Bw, 5 Sp", "1 Cv (Gen), 4 Bw, 7 Sp", "9 elements, not 12"),
        ("4Sp (Gen)", "1 4Sp (Gen), 11 4Sp", "1 element, not 12"),
        ("2 Cv, 10 Sp", "1 Cv (Gen), 1 Cv, 10 Sp", "no general"),
        ("1 Cv (Gen), 11 Sp (Gen)", "1 Cv (Gen), 11 Sp", "more than one general"),
    ],
)
def test_an_odd_list_is_mended_with_a_warning(typed, meant, warning):
    elements, [said] = dba.read_army(typed, TROOPS)
    assert dba.army_wording(elements) == meant
    assert warning in said


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1 Cv (Gen), 11 Spaers", 'no troop type "Spaers". Did you mean Spears?'),
        ("1 Cv (Gen) 11 Sp", "commas"),
        ("1 Gen, 11 Sp", "has no troop type"),
        ("0 Sp", "no elements"),
        ("Sp " * 10_000, "too long"),
        (",(" * 10_000, "too long"),
    ],
    ids=lambda text: text[:24],
)
def test_a_list_that_cannot_be_read_says_why(typed, message):
    with pytest.raises(ValueError, match=message.replace("?", r"\?")):
        dba.read_army(typed, TROOPS)


@pytest.mark.parametrize(
    ("typed", "extra"),
    [
        ("1 Cv (Gen), 3 Bw, 4 Sp, 2 LH, 2 Ps", "Sp Bw Sp Bw"),
        ("1 Cv (Gen), 3 Cv, 4 Sp, 2 Bw, 2 Ps", "Cv Sp Cv Sp"),
        ("1 Bd (Gen), 3 Ps, 5 Sp, 3 Bw", "Sp Ps Sp Ps"),
        ("1 Cv (Gen), 11 Sp", "Sp Cv Sp Cv"),
        ("12 Sp (Gen)", "Sp Sp Sp Sp"),
    ],
)
def test_extra_elements_are_the_two_commonest_types_in_turn(typed, extra):
    grown = dba.reinforced(army(typed), 16)
    assert grown[:12] == army(typed)
    assert [(e.type, e.general) for e in grown[12:]] == [(type_, False) for type_ in extra.split()]


def test_a_chariot_fights_as_cavalry_and_keeps_its_name():
    assert army("12 LCh (Gen)")[1] == dba.Element("Cv", "LCh", "Light chariots")


WORDS = ["1", "4", "x", " ", ",", "(", ")", "Gen", "Sp", "3Cv", " or ", "/", "+", "\n", "*", "²", "é"]


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS)).map("".join))
def test_any_cell_gives_twelve_elements_with_one_general_or_a_message(typed):
    try:
        elements = army(typed)
    except ValueError as fault:
        message = str(fault)
    else:
        assert (len(elements), sum(e.general for e in elements)) == (12, 1)
        return
    assert message.endswith((".", "?"))
