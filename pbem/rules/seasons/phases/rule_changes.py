"""Taking in what a club's house rules have changed between two phases."""

from msgspec import structs

from pbem.core.book import Book
from pbem.rules.seasons.state import Season, SeasonsState, World
from pbem.rules.seasons.state.records import ArmyRow, FleetRow, SeasonsProvince


def go_on_from(season: Season, state: SeasonsState) -> None:
    """Put this position in place of the season's own, keeping what no row records."""
    before = {(type(unit), unit.full_name): unit for unit in (*season.armies, *season.fleets)}
    World.__init__(season, state)
    for unit in (*season.armies, *season.fleets):
        if old := before.get((type(unit), unit.full_name)):
            unit.former_commander = old.former_commander
    armies = {army.full_name: army for army in season.armies}
    season.retreat_orders = {
        armies.get(army.full_name, army): order for army, order in season.retreat_orders.items()
    }


def mended(before: Book, after: Book) -> Book:
    """A province notes its change of hands, and those that serve with or sail in a unit share its move."""
    provinces = [
        new
        if old.owner == new.owner
        else structs.replace(new, held_since=after.settings.turn, last_owner=old.owner)
        for old, new in zip(before.rows(SeasonsProvince), after.rows(SeasonsProvince), strict=False)
    ]
    if before.rows(SeasonsProvince) is not after.rows(SeasonsProvince):
        after = after.with_rows(SeasonsProvince, (*provinces, *after.rows(SeasonsProvince)[len(provinces) :]))
    if all(before.rows(record) is after.rows(record) for record in (ArmyRow, FleetRow)):
        return after
    return after.with_rows(ArmyRow, _mended_armies(before, after))


def _mended_armies(before: Book, after: Book) -> list[ArmyRow]:
    world = SeasonsState.of(before).world
    rows = list(after.rows(ArmyRow))
    for army in sorted(world.armies, key=lambda army: army.host is not None):
        row = rows[army.index]
        host = rows[army.host.index] if army.host else None
        fleet = after.rows(FleetRow)[army.aboard.index] if army.aboard else None
        leader = host if host and not host.status else fleet if fleet and not fleet.status else None
        if leader and row.location == army.location:
            row = structs.replace(row, location=leader.location)
        if host and (host.status or (host.location, host.commander) != (row.location, row.commander)):
            row = structs.replace(row, serves_with="")
        if fleet and (fleet.status or fleet.location != row.location):
            sunk = fleet.status and row.location in world.map.seas
            row = structs.replace(row, aboard="", status=row.status or ("destroyed" if sunk else ""))
        if row.status:
            row = structs.replace(row, serves_with="", aboard="", lent_to="", marching_to=(), retreat_to=())
        rows[army.index] = row
    return rows
