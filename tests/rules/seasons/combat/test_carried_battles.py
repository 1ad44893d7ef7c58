"""What must hold of carried battles, over campaigns of random orders in which few results come."""

from random import Random

import pytest

from pbem.core.ruleset import Terms
from pbem.rules.seasons import RULES
from pbem.rules.seasons.combat.sides import carried_battles
from tests.rules.seasons.games import foreseeable_faults, numbered
from tests.rules.seasons.random_play import dice_for, everyones_orders, random_campaign


def runs(seed):
    chance = Random(seed)
    state = random_campaign(chance, battles="table", unplayed_battles="carry", fog_of_war=seed % 2 == 0)
    while state.settings.stage != "over":
        orders = everyones_orders(state, chance) if state.settings.stage == "orders" else []
        unplayed = [wait.battle for wait in RULES.awaiting(state, orders) if wait.kind == "result"]
        outcome = RULES.advance(state, orders, dice_for(state), Terms(carry=tuple(unplayed)))
        yield state, orders, outcome
        state = outcome.state


@pytest.mark.slow
def test_locked_armies_stay_put_and_every_battle_is_settled_in_time():
    held = 0
    for before, orders, outcome in (run for seed in range(5) for run in runs(seed)):
        after, problems = RULES.load(RULES.dump(outcome.state))
        assert [problem for problem in problems if problem.severity == "error"] == []
        assert {event.cause for event in outcome.events if event.cause} == {given.cause for given in orders}
        assert before.settings.stage == "orders" or after.settings.turn == before.settings.turn + 1
        waiting = [row for row in after.battles if row.status == "waiting"]
        assert all(row.turn >= after.settings.turn - 2 for row in waiting)
        assert not (waiting and after.settings.stage == "over")
        carried = {battle.index: battle for battle in carried_battles(after.world)}
        fighting = {army for battle in carried.values() for army in battle.armies}
        assert {army for army in after.world.armies if army.locked} == fighting
        for old in (battle for battle in carried_battles(before.world) if battle.index in carried):
            held += 1
            assert {a.full_name for a in carried[old.index].armies} <= {a.full_name for a in old.armies}
            for power in old.commanders:
                view = RULES.view(before, power)
                assert old.province in [b.province for b in RULES.position(view, power, ()).battles]
                assert not foreseeable_faults(view, power, numbered(power, RULES.bot(view, power, Random(1))))
    assert held > 5
