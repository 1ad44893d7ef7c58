"""A campaign's state, and the same state indexed as a `World` for the rules to read and change."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import UNSET, Struct, structs

from pbem.core.book import Book
from pbem.core.dice import Dice
from pbem.core.names import by_name, fold
from pbem.core.settings import OVER
from pbem.core.sheets import Row
from pbem.core.sides import allied, same_side
from pbem.core.victory_scale import ResultRow
from pbem.house_rules.setting_values import SettingValues, has_formulas, without_own_cells
from pbem.rules.seasons.state import records
from pbem.rules.seasons.state.geography import geography_of
from pbem.rules.seasons.state.leave_out import orders_left_out
from pbem.rules.seasons.state.settings import SeasonsSettings
from pbem.rules.seasons.state.unit_index import U, units_of
from pbem.rules.seasons.state.units import LOCKED, Army, Fleet, total_ap

R = TypeVar("R", bound=Row)

_TABLES: dict[str, type[Row]] = {
    "powers": records.SeasonsPower,
    "provinces": records.SeasonsProvince,
    "seas": records.Sea,
    "treasuries": records.Treasury,
    "armies": records.ArmyRow,
    "fleets": records.FleetRow,
    "battles": records.SeasonsBattle,
    "ledger": records.Payment,
}
_shared_units = lru_cache(maxsize=4)(units_of)
"""With no fog, most powers' views have the same armies and fleets."""


class SeasonsState(Struct, frozen=True, kw_only=True, dict=True):
    """The workbook's rows and nothing else, so that a paused season needs no other memory."""

    settings: SeasonsSettings
    powers: tuple[records.SeasonsPower, ...]
    provinces: tuple[records.SeasonsProvince, ...]
    seas: tuple[records.Sea, ...]
    treasuries: tuple[records.Treasury, ...]
    armies: tuple[records.ArmyRow, ...]
    fleets: tuple[records.FleetRow, ...]
    battles: tuple[records.SeasonsBattle, ...]
    ledger: tuple[records.Payment, ...]
    scale: tuple[ResultRow, ...] = ()
    """H13: the club's scale of victory, if it has one."""
    hidden_points: frozenset[str] = frozenset()
    """In a view, the powers whose victory points its reader does not know."""
    source: Book | None = None
    """If a setting holds a formula, the workbook as it was read, for the umpire's own sheets."""
    is_view: bool = False

    @staticmethod
    def of(book: Book) -> "SeasonsState":
        tables: dict[str, Any] = {field: book.rows(record) for field, record in _TABLES.items()}
        tables["scale"] = book.rows(ResultRow)
        source = book if has_formulas(book.settings) else None
        return SeasonsState(settings=book.settings_as(SeasonsSettings), source=source, **tables)

    def book(self) -> Book:
        return Book.of(self.settings, *((record, getattr(self, field)) for field, record in _TABLES.items()))

    @cached_property
    def world(self) -> "World":
        """Built once, for code that only reads it. A `Season` is played on a copy of its own."""
        return World(self, share_units=self.is_view)

    def payments_of(self, power: str) -> Sequence[records.Payment]:
        return self._accounts.get(fold(power), ())

    @cached_property
    def _accounts(self) -> Mapping[str, Sequence[records.Payment]]:
        """Every power's report needs its own rows, and the Ledger is long: go through it once."""
        accounts = defaultdict(list)
        for payment in self.ledger:
            accounts[fold(payment.power)].append(payment)
        return accounts


class World:
    def __init__(self, state: SeasonsState, *, share_units: bool = False) -> None:
        self.state = state
        self.settings = state.settings
        self.map = geography_of(state.provinces, state.seas, state.settings.grid)
        self.powers = {power.name: power for power in state.powers}
        self.provinces = {province.name: province for province in state.provinces}
        self.treasuries = {treasury.power: treasury for treasury in state.treasuries}
        self.battles = list(state.battles)
        self.payments: list[records.Payment] = []
        """The Ledger's new rows."""
        self.left_out = orders_left_out(state.settings.leave_out)
        """The orders that this campaign does not use."""
        fleets = state.fleets if state.settings.uses("fleets") else ()
        self.armies, self.fleets = (_shared_units if share_units else units_of)(state.armies, fleets)

    def playing(self) -> list[str]:
        """The powers that are not out, by name."""
        return sorted([name for name, power in self.powers.items() if not power.out], key=by_name)

    def has_offered(self, power: str, to: str) -> bool:
        named = power != to and power in self.powers and to in self.powers[power].allies
        return named or self.allied(power, to)

    def allied(self, one: str, other: str) -> bool:
        """S9: each names the other, or they are of one Side."""
        return one in self.powers and other in self.powers and allied(self.powers[one], self.powers[other])

    def same_side(self, one: str, other: str) -> bool:
        return same_side(self.powers[one], self.powers[other])

    def either_has_offered(self, one: str, other: str) -> bool:
        """Either names the other in Allies, so they are allies or could become so this season."""
        return self.has_offered(one, other) or self.has_offered(other, one)

    def allies_of(self, power: str) -> list[str]:
        candidates = self.powers if self.powers[power].side else self.powers[power].allies
        return sorted({ally for ally in candidates if self.allied(power, ally)}, key=by_name)

    def friendly(self, one: str, other: str) -> bool:
        """S4: the same, or allied."""
        return one == other or self.allied(one, other)

    def hostile_to(self, power: str, armies: Iterable[Army]) -> list[Army]:
        return [army for army in armies if army.commander != power and not self.allied(power, army.commander)]

    def held_for(self, power: str, armies_there: Iterable[Army]) -> bool:
        """S20: a friendly army has stood there since the season began."""
        return any(not army.moved and self.friendly(power, army.commander) for army in armies_there)

    def armies_by_place(self) -> defaultdict[str, list[Army]]:
        """The living armies in each place, by name."""
        places = defaultdict(list)
        for army in sorted(self.armies, key=attrgetter("by_name")):
            places[army.location].append(army)
        return places

    def armies_in(self, places: Collection[str]) -> list[tuple[str, list[Army]]]:
        """These places by name, each with its armies."""
        present = self.armies_by_place() if places else {}
        return [(place, present[place]) for place in sorted(places, key=by_name)]

    def battlefields(self) -> set[str]:
        """S35: the provinces of the carried battles."""
        return {army.location for army in self.armies if army.this_season == LOCKED}

    def carried_rows(self) -> list[int]:
        """The indexes of the carried battles. Locked armies mark one, whatever is typed in its Status."""
        fields, carrying = self.battlefields(), self.settings.unplayed_battles == "carry"
        if self.settings.stage == OVER or not (fields or carrying):
            return []
        earlier = [(n, row) for n, row in enumerate(self.battles) if 0 < row.turn < self.settings.turn]
        waiting = {
            self.province_called(row.province): index for index, row in earlier if row.status == "waiting"
        }
        rows = {index for province, index in waiting.items() if carrying or province in fields}
        if marked_too_soon := fields - set(waiting):
            latest = {self.province_called(row.province): index for index, row in earlier}
            rows.update(latest[province] for province in marked_too_soon if province in latest)
        return sorted(rows)

    def lands(self) -> defaultdict[str, list[records.SeasonsProvince]]:
        """Each owner's provinces."""
        lands = defaultdict(list)
        for province in self.provinces.values():
            lands[province.owner].append(province)
        return lands

    def owner_of(self, place: str) -> str:
        return self.provinces[place].owner if place in self.provinces else ""

    def non_player(self, place: str) -> bool:
        """Whether it has natives: no player owns it, and natives are not left out."""
        return place in self.provinces and not self.provinces[place].owner and self.settings.uses("natives")

    def at_sea(self, unit: Army | Fleet) -> bool:
        return unit.location in self.map.seas

    def passengers(self, fleet: Fleet) -> list[Army]:
        return [army for army in self.armies if army.aboard is fleet]

    def room_on(self, fleet: Fleet) -> int:
        return fleet.capacity - total_ap(self.passengers(fleet))

    def list_of(self, army: Army) -> str:
        """S13: its own list, or else its owner's."""
        return army.army_list or self.powers[army.power].army_list

    def gold_of(self, power: str) -> int:
        return self.treasuries[power].gold if power in self.treasuries else 0

    def points_of(self, power: str) -> int:
        return self.treasuries[power].points if power in self.treasuries else 0

    def uses_name(self, power: str, name: str) -> bool:
        return any(unit.answers_to(power) for unit in (*self.armies.called(name), *self.fleets.called(name)))

    def power_called(self, text: str) -> str:
        """The power that a free-text cell names, or a blank."""
        return _called(text, self.state.powers)

    def province_called(self, text: str) -> str:
        return text if text in self.provinces else _called(text, self.state.provinces)

    def setting_values(self, dice: Dice | None = None) -> SettingValues:
        """For the position as it now stands. In a view, no formula reads the umpire's own cells."""

        def book() -> Book:
            tables, source = self.as_state().book(), self.state.source
            whole = source.overlaid(tables) if source else tables
            return without_own_cells(whole) if self.state.is_view else whole

        return SettingValues(self.settings, book, dice)

    def formula_names(self, army: Army) -> dict[str, Row | str]:
        row = self._army_row(army)
        return {"army": structs.replace(row, own=UNSET) if self.state.is_view else row, "me": army.commander}

    def as_state(self) -> SeasonsState:
        """The rows as they now stand, each in its old place, and the new ones last."""
        found = self.state
        return structs.replace(
            found,
            settings=self.settings,
            powers=tuple(self.powers.values()),
            provinces=tuple(self.provinces.values()),
            treasuries=tuple(self.treasuries.values()),
            armies=_rewritten(found.armies, self.armies.every, self._army_row),
            fleets=_rewritten(found.fleets, self.fleets.every, Fleet.as_row),
            battles=tuple(self.battles),
            ledger=found.ledger + tuple(self.payments),
        )

    def _army_row(self, army: Army) -> records.ArmyRow:
        return army.as_row(
            serves_with=self.armies.name_for(army.commander, army.host) if army.host else "",
            aboard=self.fleets.name_for(army.commander, army.aboard) if army.aboard else "",
        )


def _rewritten(found: tuple[R, ...], units: Iterable[U], row_of: Callable[[U], R]) -> tuple[R, ...]:
    rows = list(found)
    for unit in units:
        if unit.record:
            rows[unit.index] = row_of(unit)
        else:
            rows.append(row_of(unit))
    return tuple(rows)


def _called(text: str, rows: Iterable[records.SeasonsPower | records.SeasonsProvince]) -> str:
    found = [row.name for row in rows if fold(text) in map(fold, (row.name, *row.aliases))]
    return next((name for name in found if fold(name) == fold(text)), found[0] if len(found) == 1 else "")
