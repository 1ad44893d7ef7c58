"""What a power may know in `manual`."""

from functools import partial

from msgspec import structs

from pbem.core.dice import Dice
from pbem.core.names import fold
from pbem.core.sides import powers_as_seen
from pbem.core.sight import places_in_sight
from pbem.house_rules.setting_values import SettingValues
from pbem.rules.manual.state import ManualState


def sight_of(state: ManualState, power: str | None) -> set[str] | None:
    """The places in and beside its and its allies' provinces, and in their armies' Sight. None if no fog."""
    if not state.settings.fog_of_war:
        return None
    if power is None:
        return set()
    friends = {power, *state.allies_of(power)} if state.settings.share_sight else {power}
    watchers = [(province.name, 1.0) for province in state.provinces if province.owner in friends]
    # Sight may not roll, but only a formula that is given dice reports its mistakes.
    source, dice = (state.source, Dice("")) if state.source else (state.book(), None)
    values = SettingValues(state.settings, lambda: source.overlaid(state.book()), dice)
    watchers += [
        (army.location, values.number("sight", partial(dict, army=army)) or 0)
        for army in state.living_armies()
        if army.power in friends and army.location
    ]
    return places_in_sight(state.borders, watchers)


def view(state: ManualState, power: str | None) -> ManualState:
    """Row numbers are left out where they would count hidden rows."""
    sight = sight_of(state, power)
    seen = None if sight is None else set(map(fold, sight))
    # Points would tell of what happened out of sight, so a rival's are secret until the end.
    rivals = frozenset(() if sight is None or state.over else (row.name for row in state.powers)) - {power}
    return structs.replace(
        state,
        powers=tuple(
            structs.replace(row, points=None) if row.name in rivals else row
            for row in powers_as_seen(state.powers, power)
        ),
        armies=tuple(
            structs.replace(army, row=0)
            for army in state.living_armies()
            if seen is None or army.power == power or fold(army.location) in seen
        ),
        treasuries=tuple(structs.replace(row, row=0) for row in state.treasuries if row.power not in rivals),
        orders=tuple(structs.replace(row, row=0) for row in state.orders if row.power == power),
        hidden_points=rivals,
        source=None,
    )
