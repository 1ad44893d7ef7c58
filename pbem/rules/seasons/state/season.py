"""A season in play: the world, the orders not yet answered, the dice, and who is told what."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, count
from typing import Any, TypeVar

from msgspec import structs

from pbem.core.dice import Audience, Dice
from pbem.core.events import Event
from pbem.core.names import by_name
from pbem.core.orders import Given, Order, Pass
from pbem.house_rules.setting_values import SettingValues
from pbem.rules.common.orders import Form
from pbem.rules.seasons.events import RetreatNoted, SeasonEvent, refusals
from pbem.rules.seasons.events.refusals import OrderFailed
from pbem.rules.seasons.state.fog import sight_of
from pbem.rules.seasons.state.leave_out import ORDER_NAMES
from pbem.rules.seasons.state.records import Payment
from pbem.rules.seasons.state.units import Army, Fleet
from pbem.rules.seasons.state.world import SeasonsState, World

U = TypeVar("U", Army, Fleet)
Action = Callable[["Season", str, Any], SeasonEvent | None]
"""Carries out one order of a power and says what came of it, or nothing to leave it for a later phase."""


class Season(World):
    def __init__(
        self, state: SeasonsState, orders: Sequence[Given], dice: Dice, *, foreseen: bool = False
    ) -> None:
        super().__init__(state)
        self.turn = state.settings.turn
        self.dice = dice
        self.foreseen = foreseen
        self.unanswered = sorted(
            (given for given in orders if not isinstance(given.order, Pass)),
            key=lambda given: (by_name(given.power), given.number),
        )
        self.retreat_orders: dict[Army, tuple[Given, RetreatNoted]] = {}
        """The `retreat` orders that have not been used yet."""
        self._events: list[tuple[SeasonEvent, Sequence[str]]] = []
        for given, order in self.take(*self.left_out):
            self.answer(given, refusals.NotUsed(order=ORDER_NAMES[type(order)][0]))

    def rolling_values(self) -> SettingValues:
        """The formula settings, with this turn's dice. A forecast rolls none."""
        return self.setting_values(None if self.foreseen else self.dice)

    def take(self, *forms: type[Form]) -> list[tuple[Given, Form]]:
        """The orders of these forms, each power's as written. Whoever takes an order must answer it."""
        wanted = {form for form in {type(g.order) for g in self.unanswered} if issubclass(form, forms)}
        if not wanted:
            return []
        taken: list[tuple[Given, Any]] = [(g, g.order) for g in self.unanswered if type(g.order) in wanted]
        self.unanswered = [given for given in self.unanswered if type(given.order) not in wanted]
        return taken

    def last_orders(
        self, unit_of: Callable[[str, Form], U], *forms: type[Form]
    ) -> dict[U, tuple[Given, Form]]:
        """Take these orders. Of two for one army or fleet, the last stands."""
        orders: dict[U, tuple[Given, Form]] = {}
        for given, order in self.take(*forms):
            try:
                unit = unit_of(given.power, order)
            except OrderFailed as failure:
                self.answer(given, failure.reason)
            else:
                if unit in orders:
                    self.answer(orders[unit][0], refusals.Replaced(name=unit.name))
                orders[unit] = given, order
        return orders

    def obey(self, actions: Mapping[type[Order], Action]) -> None:
        for given, order in self.take(*actions):
            with self.refusing(given):
                if outcome := actions[type(order)](self, given.power, order):
                    self.answer(given, outcome)
                else:
                    self.unanswered.append(given)

    @contextmanager
    def refusing(self, given: Given) -> Iterator[None]:
        """Answer the order with whatever refusal is raised."""
        try:
            yield
        except OrderFailed as failure:
            self.answer(given, failure.reason)

    def answer(self, given: Given, event: SeasonEvent) -> None:
        self.tell(structs.replace(event, cause=given.cause), given.power)

    def tell(self, event: SeasonEvent, *powers: str) -> None:
        """News for these powers alone."""
        self._events.append((structs.replace(event, seen_by=powers, concerns=event.concerns or powers), ()))

    def announce(self, event: SeasonEvent) -> None:
        """News for all, whatever the fog."""
        self._events.append((event, ()))

    def show(self, event: SeasonEvent, *places: str) -> None:
        """S34: news for all or, under fog, for those it concerns and those who can see all these places."""
        self._events.append((event, places))

    def among(self, powers: Iterable[str]) -> Audience:
        """Who may see a roll: under fog, only those for whom it was made."""
        return tuple(sorted(set(powers), key=by_name)) if self.settings.fog_of_war else None

    def events(self, *readers: str) -> list[Event]:
        """Sight is taken as the run ends, so that no event shows a place that the report's map hides.

        If `readers` are named, no other power's sight is worked out.
        """
        foggy = self.settings.fog_of_war
        watchers = [power for power in self.playing() if not readers or power in readers] if foggy else []
        sights = {power: sight_of(self, power) for power in watchers}
        told: list[Event] = []
        for event, places in self._events:
            audience = None if places else event.seen_by
            if places and foggy:
                watching = [power for power, sight in sights.items() if sight.issuperset(places)]
                audience = self.among((*event.concerns, *watching))
            told.append(structs.replace(event, seen_by=audience, foreseen=self.foreseen))
        return told

    def pay(self, power: str, item: str, gold: int) -> None:
        """Add gold to a treasury, or with a minus take it out."""
        if gold:
            self.treasuries[power] = structs.replace(self.treasuries[power], gold=self.gold_of(power) + gold)
            self.payments.append(Payment(turn=self.turn, power=power, item=item, gold=gold))

    def score(self, power: str, points: int) -> None:
        if power in self.treasuries:
            treasury = self.treasuries[power]
            self.treasuries[power] = structs.replace(treasury, points=treasury.points + points)

    def hand_over(self, province: str, to: str) -> None:
        row = self.provinces[province]
        self.provinces[province] = structs.replace(row, owner=to, held_since=self.turn, last_owner=row.owner)

    def hand_over_fleets(self, takers: Mapping[Fleet, str]) -> None:
        """S31: all at once. One whose new owner already uses its name has the next free number added."""
        fleets = sorted(takers, key=lambda fleet: fleet.by_name)
        for fleet in fleets:
            self.fleets.unindex_name(fleet)
        for fleet in fleets:
            names = chain([fleet.name], (f"{fleet.name} {number}" for number in count(2)))
            free = next(each for each in names if not self.uses_name(takers[fleet], each))
            fleet.change_owner(takers[fleet], free)
            self.fleets.index_name(fleet)

    def army_of(self, power: str, name: str, *, even_locked: bool = False) -> Army:
        """The living army that an order names, if the power owns or commands it."""
        army = self.armies.meant_by(power, name)
        if army is None:
            raise OrderFailed(refusals.NotYours(name=name, sort="army"))
        if not army.answers_to(power):
            raise OrderFailed(refusals.NotInCommand(army=army.name, commander=army.commander))
        if army.status:
            raise OrderFailed(refusals.ArmyGone(army=army.name, status=army.status))
        if army.locked and not even_locked:
            raise OrderFailed(refusals.LockedInBattle(army=army.name, province=army.location))
        return army

    def commanded(self, power: str, name: str, *, even_locked: bool = False) -> Army:
        """S4: the commander gives an army its orders."""
        army = self.army_of(power, name, even_locked=even_locked)
        if army.commander != power:
            raise OrderFailed(refusals.NotInCommand(army=army.name, commander=army.commander))
        return army

    def unattached(self, power: str, name: str, *, even_locked: bool = False) -> Army:
        """S15: a contingent goes wherever the army that it serves with goes."""
        army = self.commanded(power, name, even_locked=even_locked)
        if army.host:
            raise OrderFailed(refusals.Serving(army=army.name, host=army.host.name))
        return army

    def owned(self, power: str, name: str) -> Army:
        """S4: only the owner may disband, reinforce, lend or recall."""
        army = self.army_of(power, name)
        if army.power != power:
            raise OrderFailed(refusals.NotTheOwner(army=army.name, owner=army.power))
        return army

    def fleet_of(self, power: str, name: str) -> Fleet:
        fleet = self.fleets.meant_by(power, name)
        if fleet is None:
            raise OrderFailed(refusals.NotYours(name=name, sort="fleet"))
        if fleet.former_commander:
            raise OrderFailed(refusals.FleetChangedHands(fleet=name, owner=fleet.power))
        return fleet

    def other_power(self, power: str, other: str) -> str:
        """S33: a power that is out can be given nothing."""
        if other == power:
            raise OrderFailed(refusals.Yourself())
        if self.powers[other].out:
            raise OrderFailed(refusals.PowerIsOut(power=other))
        return other
