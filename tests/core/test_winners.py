"""The winner is the one at the head of the final standings."""

import pytest


@pytest.mark.slow
@pytest.mark.parametrize("house_rule", ["", "sheet Steps: Step | Do\nSteps: Omen | announce: A comet"])
def test_the_winner_is_named_by_the_new_value_of_a_formula(italy, house_rule):
    italy.do(f"""
        {house_rule}
        set Settings/Last turn = 2
        set Treasuries/Macedon/Victory points = =SUMIF(Armies!B:B,"Macedon",Armies!D:D)
        mail Macedon: raise 130 AP in Illyria
        run
        told Rome: The last turn has been played. Victory goes to Macedon, with 130 victory points.
    """)
    assert "replayed, with the same result" in italy.pbem("verify")
