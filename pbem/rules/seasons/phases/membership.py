"""Powers joining and leaving: a new row joins, and one that is out leaves the map."""

from msgspec import structs

from pbem.core.names import by_name
from pbem.rules.seasons import events
from pbem.rules.seasons.phases import diplomacy
from pbem.rules.seasons.state import Season, largest_first
from pbem.rules.seasons.state.records import Treasury


def admit(season: Season) -> None:
    for power in season.playing():
        if power not in season.treasuries:
            season.treasuries[power] = Treasury(power=power, gold=0)
            season.announce(events.Joined(power=power, concerns=(power,)))


def retire(season: Season) -> None:
    """The umpire has typed `out`: its land becomes nobody's and its forces disband."""
    if not (out := sorted((name for name, row in season.powers.items() if row.out), key=by_name)):
        return
    lands = season.lands()
    armed = {unit.power for unit in (*season.armies, *season.fleets)}
    for power in out:
        if lands[power] or power in armed:
            provinces = tuple(sorted((province.name for province in lands[power]), key=by_name))
            for province in provinces:
                season.hand_over(province, "")
            season.announce(events.Retired(power=power, provinces=provinces, concerns=(power,)))
        dissolve(season, power)


def dissolve(season: Season, power: str) -> None:
    """Take what is left of a power off the map."""
    season.powers[power] = structs.replace(season.powers[power], status="out")
    for other in season.powers:
        diplomacy.clear_offers(season, power, other)
    for army in season.armies:
        if army.power == power:
            army.end("disbanded")
        elif army.lent_to == power:
            diplomacy.end_loan(season, army)
    for fleet in [fleet for fleet in season.fleets if fleet.power == power]:
        passengers = largest_first(season.passengers(fleet))
        if passengers and season.at_sea(fleet):
            # An army at sea cannot be left with no ship under it.
            season.hand_over_fleets({fleet: passengers[0].commander})
            fleet.former_commander = ""
            season.tell(events.FleetLeftToYou(fleet=fleet.name, power=power, to=fleet.power), fleet.power)
        else:
            fleet.status, fleet.came_from = "disbanded", ""
            for army in passengers:
                army.board(None)
