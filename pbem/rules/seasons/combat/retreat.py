"""S28 and S29: every beaten army has one free move."""

from collections import Counter

from pbem.core.events import Cause
from pbem.rules.seasons import events
from pbem.rules.seasons.combat.battle import destroy
from pbem.rules.seasons.combat.natives import overcome
from pbem.rules.seasons.orders import Retreat
from pbem.rules.seasons.state import Army, Fleet, Season, largest_first


def note_retreats(season: Season) -> None:
    """Record this season's `retreat` orders. Call after movement, when each army's place is known."""
    orders = season.last_orders(
        lambda power, order: season.unattached(power, order.army, even_locked=True), Retreat
    )
    for army, (given, order) in orders.items():
        army.retreat_to = tuple(dict.fromkeys(order.to))
        season.retreat_orders[army] = given, _noted(season, army)


def _noted(season: Season, army: Army) -> events.RetreatNoted:
    beside = season.map.provinces_beside(army.location)
    near = tuple(province for province in army.retreat_to if province in beside)
    far = tuple(province for province in army.retreat_to if province not in beside)
    return events.RetreatNoted(
        army=army.name, place=army.location, to=near, too_far=far, result="done" if near else "partly"
    )


def answer_retreat_orders(season: Season) -> None:
    """Answer each unused `retreat` order: it still stands, unless the season is over and its army is free."""
    over = season.settings.turn > season.turn
    for army, (given, noted) in season.retreat_orders.items():
        if army.locked:
            season.answer(
                given,
                events.RetreatKept(
                    army=noted.army,
                    place=noted.place,
                    to=noted.to,
                    too_far=noted.too_far,
                    result=noted.result,
                ),
            )
        else:
            season.answer(given, events.RetreatUnused(army=noted.army) if over else noted)


def retreat(season: Season, beaten: list[Army]) -> None:
    """Armies retreat largest first. Fleets that took any aboard leave when all have gone."""
    if not beaten:
        return
    retreats = _Retreats(season)
    for army in largest_first(dict.fromkeys(army for army in beaten if not army.status)):
        retreats.withdraw(army)
    retreats.put_to_sea()


class _Retreats:
    def __init__(self, season: Season) -> None:
        self.season = season
        self.stood = season.armies_by_place()
        """Who stood in each province when these retreats began, or has retreated into it since."""
        self.taken_aboard: Counter[Fleet] = Counter()
        self.leaving: dict[Fleet, str] = {}
        self.embarked: list[Army] = []

    def withdraw(self, army: Army) -> None:
        season = self.season
        ways = [
            p for p in season.map.land[army.location] if not season.hostile_to(army.commander, self.stood[p])
        ]
        if named := [province for province in army.retreat_to if province in ways]:
            self._fall_back(army, named[0])
        elif army.aboard and self._has_room(army.aboard, army):
            # S29: an army that landed this season treats its fleet as the place it came from.
            self._take_aboard(army, army.aboard, army.aboard.came_from)
        elif army.came_from in ways:
            self._fall_back(army, army.came_from)
        elif ways:
            self._fall_back(army, min(ways, key=lambda province: self._preference(army, province)))
        elif fleet := self._rescuer(army):
            self._take_aboard(army, fleet, "")
        else:
            self._destroy(army, "trapped", army.location)

    def _preference(self, army: Army, province: str) -> int:
        """Its commander's land is best, then an ally's, then another power's, then non-player land."""
        owner = self.season.owner_of(province)
        if owner == army.commander:
            return 0
        if self.season.allied(owner, army.commander):
            return 1
        return 2 if owner else 3

    def _has_room(self, fleet: Fleet, army: Army) -> bool:
        return self.taken_aboard[fleet] + army.size <= fleet.capacity

    def _rescuer(self, army: Army) -> Fleet | None:
        beached = [f for f in self.season.fleets if (f.power, f.location) == (army.commander, army.location)]
        return min((f for f in beached if self._has_room(f, army)), key=lambda f: f.by_name, default=None)

    def _fall_back(self, army: Army, province: str) -> None:
        """S29: non-player land that it did not come from, and no friend holds, must be fought for."""
        season, origin = self.season, army.location
        holders = [other for other in self.stood[province] if other.location == province and not other.status]
        unknown = province != army.came_from and not season.held_for(army.commander, holders)
        army.board(None)
        self._leave(army, province)
        self.stood[province].append(army)
        if unknown and season.non_player(province) and not season.foreseen:
            roll = f"natives of {province} against {army.name}"
            if not overcome(season, province, army.whole, roll, "S29"):
                self._destroy(army, "natives", origin, province)

    def _take_aboard(self, army: Army, fleet: Fleet, sea_it_left: str) -> None:
        seas = self.season.map.seas_beside(fleet.location)
        if sea_it_left in seas:
            self.leaving[fleet] = sea_it_left
        else:
            self.leaving.setdefault(fleet, seas[0])
        self.taken_aboard[fleet] += army.size
        army.board(fleet)
        self.embarked.append(army)

    def put_to_sea(self) -> None:
        for fleet, sea in self.leaving.items():
            for army in largest_first(self.season.passengers(fleet)):
                if army in self.embarked:
                    self._leave(army, sea)
                else:
                    army.board(None)
            fleet.came_from, fleet.location = fleet.location, sea

    def _leave(self, army: Army, to: str) -> None:
        retreated = events.Retreated(
            rule="S29" if army.aboard else "S28",
            army=army.name,
            power=army.commander,
            origin=army.location,
            to=to,
            fleet=army.aboard.name if army.aboard else "",
            concerns=army.powers,
            cause=self._order_for(army, to),
        )
        self.season.show(retreated, army.location, to)
        army.go_to(to)
        for part in army.whole:
            part.this_season = "retreated"

    def _destroy(self, army: Army, why: events.WhyDestroyed, *places: str) -> None:
        self._order_for(army, "")
        for part in army.whole:
            self.season.show(destroy(part, places[-1], why, "S29"), *places)

    def _order_for(self, army: Army, to: str) -> Cause | None:
        """Use up its `retreat` order. If it goes to none of the provinces named, say why."""
        if army not in self.season.retreat_orders:
            return None
        given, noted = self.season.retreat_orders.pop(army)
        if to not in noted.to:
            barred = events.RetreatBarred(
                army=army.name, place=noted.place, closed=noted.to, too_far=noted.too_far, result="failed"
            )
            self.season.answer(given, barred)
        return given.cause
