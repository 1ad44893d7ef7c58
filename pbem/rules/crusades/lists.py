"""Orders that are lists of choices, best first, and picking the first choice that is possible."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from pbem.core.events import Event
from pbem.core.orders import Given, Order, answering
from pbem.rules.crusades.events import Obstacle, PassedOver, unused
from pbem.rules.crusades.orders import ListOrder


class Item(Struct, frozen=True):
    """A name on a list, and the line that it is on."""

    name: str
    given: Given


class OrderLists:
    """The orders in force, each power's as written."""

    def __init__(self, orders: Iterable[Given]) -> None:
        self._by_power: dict[str, list[Given]] = {}
        for given in sorted(orders, key=lambda given: (given.power, given.number)):
            self._by_power.setdefault(given.power, []).append(given)

    def of(self, power: str, *forms: type[Order]) -> list[Given]:
        return [given for given in self._by_power.get(power, ()) if isinstance(given.order, forms)]

    def all(self, *forms: type[Order]) -> list[Given]:
        return [given for power in self._by_power for given in self.of(power, *forms)]

    def items(self, power: str, *forms: type[ListOrder]) -> list[Item]:
        """A power's lines of these forms make one list."""
        return [
            Item(name, given)
            for given in self.of(power, *forms)
            if isinstance(given.order, ListOrder)
            for name in dict.fromkeys(given.order.names)
        ]


def passed_over(item: Item, obstacle: Obstacle, rule: str) -> PassedOver:
    return PassedOver(item=item.name, obstacle=obstacle, rule=rule, **answering(item.given, "failed"))


def first_choice(
    items: Sequence[Item], why_not: Callable[[str], Obstacle | None], rule: str
) -> tuple[Item | None, list[Event]]:
    """The first item that can be had, and what became of those above it and of the lines below."""
    answers: list[Event] = []
    for place, item in enumerate(items):
        if obstacle := why_not(item.name):
            answers.append(passed_over(item, obstacle, rule))
            continue
        below = {other.given.number: other.given for other in items[place:] if other.given is not item.given}
        answers += [unused(given, "not needed", rule, "done") for given in below.values()]
        return item, answers
    return None, answers
