import pytest

from pbem.house_rules.reading.plain_words import in_plain_words


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("=province.Held_since <= 3", "the province's Held since is at most 3"),
        (
            'AND(army.Location <> "", me.Gold > 5)',
            "the army's Location is not blank, and this power's Gold is over 5",
        ),
        ("AND(a, OR(b, c))", "the a, and (the b, or the c)"),
        (
            "OR(province.Neighbours.Owner = me)",
            "for at least one, the province's Neighbours' Owner is this power",
        ),
        (
            'IF(Settings.Weather = "a = b, c", 1, DICE())',
            '1 if the setting Weather is "a = b, c", or else a die',
        ),
        ("SUM(a) + SUM(b)", "SUM(a) + SUM(b)"),
        ("MOD(Turn, 4) = 0", "MOD(Turn, 4) is 0"),
        ("AND(a,", "AND(a,"),
    ],
)
def test_a_formula_is_put_in_words_or_left_as_typed(formula, words):
    assert in_plain_words(formula) == words
