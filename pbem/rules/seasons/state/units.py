"""Living armies and fleets, as they move about during a season."""

from collections.abc import Iterable

from msgspec import Struct, structs

from pbem.core.names import by_name
from pbem.rules.seasons.events import Force
from pbem.rules.seasons.state import records

LOCKED = "locked"


class Unit(Struct, kw_only=True, eq=False):
    name: str
    power: str
    """Its owner."""
    location: str
    came_from: str = ""
    status: str = ""
    former_commander: str = ""
    """Who commanded it before it changed hands this season."""
    record: records.ArmyRow | records.FleetRow | None = None
    """Its row as the run found it. None if it is new."""
    index: int = -1
    """That row's place in its table."""
    commander: str = ""
    """S4: the power it is lent to, or else its owner."""
    by_name: tuple[str, ...] = ()
    """Its sort key: its name and then its owner's, each as it is compared and as it is spelt."""

    def __post_init__(self) -> None:
        self.commander = getattr(self, "lent_to", "") or self.power
        self.by_name = by_name(self.name) + by_name(self.power)

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.power})"

    def answers_to(self, power: str) -> bool:
        return power in (self.power, self.commander)


class Fleet(Unit, kw_only=True, eq=False):
    capacity: int
    record: records.FleetRow | None = None

    def change_owner(self, power: str, name: str) -> None:
        self.former_commander, self.power, self.name = self.power, power, name
        self.__post_init__()

    @staticmethod
    def of(row: records.FleetRow, index: int) -> "Fleet":
        return Fleet(
            record=row,
            index=index,
            name=row.name,
            power=row.power,
            location=row.location,
            capacity=row.capacity,
            came_from=row.came_from,
        )

    def as_row(self) -> records.FleetRow:
        row = self.record or records.FleetRow(name="", power="", location="", capacity=self.capacity)
        return structs.replace(
            row,
            name=self.name,
            power=self.power,
            location=self.location,
            came_from=self.came_from,
            status=self.status,
        )


class Army(Unit, kw_only=True, eq=False):
    ap: int
    generals: int = 1
    army_list: str = ""
    lent_to: str = ""
    host: "Army | None" = None
    """The army that it serves with."""
    contingents: "list[Army]" = []
    aboard: Fleet | None = None
    marching_to: tuple[str, ...] = ()
    retreat_to: tuple[str, ...] = ()
    this_season: str = ""
    ordered: bool = False
    """It has been told this season to move, hold or embark."""
    record: records.ArmyRow | None = None

    @staticmethod
    def of(row: records.ArmyRow, index: int) -> "Army":
        """A living army. Its row's Serves with and Aboard are left to be made into links."""
        return Army(
            record=row,
            index=index,
            name=row.name,
            power=row.power,
            location=row.location,
            ap=row.ap,
            generals=row.generals,
            army_list=row.army_list,
            lent_to=row.lent_to,
            came_from=row.came_from,
            marching_to=row.marching_to,
            retreat_to=row.retreat_to,
            this_season=row.this_season,
        )

    def as_row(self, serves_with: str, aboard: str) -> records.ArmyRow:
        return structs.replace(
            self.record or records.ArmyRow(name=self.name, power=self.power, location="", ap=0),
            location=self.location,
            ap=self.ap,
            generals=self.generals,
            army_list=self.army_list,
            lent_to="" if self.status else self.lent_to,
            serves_with=serves_with,
            aboard=aboard,
            came_from=self.came_from,
            marching_to=self.marching_to,
            retreat_to=self.retreat_to,
            this_season=self.this_season,
            status=self.status,
        )

    @property
    def moved(self) -> bool:
        return bool(self.came_from)

    @property
    def locked(self) -> bool:
        """S35: it is in a carried battle."""
        return self.this_season == LOCKED

    @property
    def whole(self) -> "list[Army]":
        """The army and its contingents."""
        return [self, *self.contingents]

    @property
    def powers(self) -> tuple[str, ...]:
        """Its owner and commander, and those of its contingents."""
        return powers_of(self.whole) if self.lent_to or self.contingents else (self.power,)

    @property
    def size(self) -> int:
        """S15: a contingent counts in the size of the army that it serves with."""
        return self.ap + total_ap(self.contingents) if self.contingents else self.ap

    def go_to(self, place: str) -> None:
        for part in (self, *self.contingents):
            part.came_from, part.location = part.location, place

    def board(self, fleet: Fleet | None) -> None:
        """With no fleet, go ashore."""
        for part in self.whole:
            part.aboard = fleet

    def serve_with(self, host: "Army") -> None:
        self.detach()
        self.host, self.aboard, self.marching_to, self.retreat_to = host, host.aboard, (), ()
        host.contingents.append(self)
        host.contingents.sort(key=lambda part: part.by_name)

    def detach(self) -> None:
        if self.host:
            self.host.contingents.remove(self)
        self.host = None

    def stand_alone(self) -> None:
        for part in self.whole:
            part.detach()

    def change_commander(self, lent_to: str) -> None:
        """S11: it is detached, and so are its contingents. S22: it forgets its goal."""
        self.stand_alone()
        self.former_commander, self.lent_to, self.marching_to = self.commander, lent_to, ()
        self.commander = lent_to or self.power

    def end(self, status: str) -> None:
        self.stand_alone()
        self.status, self.ap, self.aboard = status, 0, None
        self.came_from, self.this_season, self.marching_to, self.retreat_to = "", "", (), ()


def total_ap(armies: Iterable[Army]) -> int:
    return sum(army.ap for army in armies)


def largest_first(armies: Iterable[Army]) -> list[Army]:
    """The armies that are not contingents, by their size with contingents and then by name."""
    leaders = [army for army in armies if not army.host]
    return sorted(leaders, key=lambda army: (-army.size, army.by_name)) if len(leaders) > 1 else leaders


def powers_of(units: Iterable[Unit]) -> tuple[str, ...]:
    """The owners and commanders of these units, by name."""
    return tuple(sorted({power for unit in units for power in (unit.power, unit.commander)}, key=by_name))


def forces(armies: Iterable[Army]) -> tuple[Force, ...]:
    """The armies as events list them, each with its contingents' AP included."""
    return tuple(Force(army.name, army.commander, army.size) for army in largest_first(armies))
