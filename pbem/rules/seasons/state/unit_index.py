"""S4: which army or fleet a name means, and how to name one so that it can mean no other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from operator import attrgetter
from typing import Generic, TypeVar

from pbem.core.names import fold
from pbem.rules.seasons.state.records import ArmyRow, FleetRow
from pbem.rules.seasons.state.units import Army, Fleet, Unit

U = TypeVar("U", bound=Unit)


class UnitIndex(Generic[U]):
    """The armies, or the fleets, indexed by name. Iterating gives the living ones in a fixed order."""

    def __init__(self, units: Iterable[U]) -> None:
        self.every: list[U] = sorted(units, key=attrgetter("by_name"))
        """All units, including those that ended in this run."""
        self._named: defaultdict[str, list[U]] = defaultdict(list)
        self._once_named: defaultdict[str, list[U]] = defaultdict(list)
        for unit in self.every:
            self.index_name(unit)

    def __iter__(self) -> Iterator[U]:
        return filterfalse(attrgetter("status"), self.every)

    def add(self, unit: U) -> None:
        self.every.append(unit)
        self.index_name(unit)

    def index_name(self, unit: U) -> None:
        name, _, power, _ = unit.by_name
        self._named[name].append(unit)
        self._named[f"{name} ({power})"].append(unit)

    def unindex_name(self, unit: U) -> None:
        """Call before a unit changes hands. This run's orders still find it by its old name."""
        for name in (unit.name, unit.full_name):
            self._named[fold(name)].remove(unit)
            self._once_named[fold(name)].append(unit)

    def called(self, name: str) -> list[U]:
        """The living ones that bear this name now."""
        return [unit for unit in self._named.get(fold(name), ()) if not unit.status]

    def meant_by(self, power: str, name: str) -> U | None:
        """The unit that a power's order names, if it is that power's or was earlier in this run."""
        key = fold(name)
        bearers: tuple[U, ...] = (*self._named.get(key, ()), *self._once_named.get(key, ()))
        known = [each for each in bearers if power in (each.power, each.commander, each.former_commander)]
        if len(known) < 2:
            return known[0] if known else None
        return max(
            known, key=lambda p: (not p.status, p.answers_to(power), p.power == power, not p.former_commander)
        )

    def meant_in_row(self, army: Army, name: str) -> list[U]:
        """The units that an army's Serves with or Aboard may mean, preferring its own place and commander."""
        found = self.called(name)
        nearness = [
            (p is not army, p.location == army.location, p.commander == army.commander) for p in found
        ]
        return [unit for unit, near in zip(found, nearness, strict=True) if near == max(nearness)]

    def name_for(self, power: str, unit: U) -> str:
        """Its name in a power's orders and cells: with the owner added, where it could mean another."""
        if self._named.get(fold(unit.name)) == [unit]:
            return unit.name
        own = unit.answers_to(power)
        rivals = (other for other in self.called(unit.name) if not own or other.answers_to(power))
        return unit.full_name if any(other is not unit for other in rivals) else unit.name


def units_of(
    army_rows: tuple[ArmyRow, ...], fleet_rows: tuple[FleetRow, ...]
) -> tuple[UnitIndex[Army], UnitIndex[Fleet]]:
    """The living armies and fleets, each army linked to its host and its fleet."""
    armies = UnitIndex(Army.of(row, index) for index, row in enumerate(army_rows) if not row.status)
    fleets = UnitIndex(Fleet.of(row, index) for index, row in enumerate(fleet_rows) if not row.status)
    linked = [(army, row) for army in armies if (row := army.record) and (row.serves_with or row.aboard)]
    for army, row in linked:
        if row.serves_with and (hosts := armies.meant_in_row(army, row.serves_with)):
            army.host = hosts[0]
            army.host.contingents.append(army)
        if row.aboard and (carriers := fleets.meant_in_row(army, row.aboard)):
            army.aboard = carriers[0]
    for army, _ in linked:
        if army.host:
            army.aboard = army.host.aboard
    return armies, fleets
