"""Views share what they can, and that changes nothing that a power is shown."""

from msgspec import structs

from pbem.rules.seasons import RULES
from tests.rules.seasons.bot.test_bot import legio, road, warband


def goals_seen(state, power):
    return {army.name: army.marching_to for army in RULES.view(state, power).world.armies}


def test_a_goal_is_in_its_commanders_view_alone_whichever_view_is_made_first():
    state = road("Rome", "", "", "Gaul", armies=[legio("A", marching_to=("C",)), warband("D")])
    for power in ("Rome", "Gaul", None, "Rome"):
        assert goals_seen(state, power) == {"Legio": ("C",) if power == "Rome" else (), "Warband": ()}


def test_a_chart_has_its_own_positions_owners():
    state = road("Rome", "Gaul")
    taken = structs.replace(state, provinces=tuple(structs.replace(p, owner="Rome") for p in state.provinces))
    owners = [[place.owner for place in RULES.chart(each, ()).places] for each in (state, taken)]
    assert owners == [["Rome", "Gaul", "Gaul"], ["Rome", "Rome", "Rome"]]
