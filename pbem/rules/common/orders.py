"""Order bookkeeping: picking orders out, answering them, and saying whose are missing."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pbem.core.events import Event
from pbem.core.orders import Given, Order
from pbem.core.ruleset import Wait

Form = TypeVar("Form", bound=Order)


class OrderAnswer(Event, frozen=True, kw_only=True):
    """An event that a report prints under the order that caused it."""

    section = "orders"


def of_form(orders: Iterable[Given], *forms: type[Form]) -> list[tuple[Given, Form]]:
    return [(given, given.order) for given in orders if isinstance(given.order, forms)]


def orders_awaited(powers: Iterable[str], orders: Sequence[Given], what: str = "orders") -> list[Wait]:
    """A wait for each of these powers that has given no order."""
    heard = {given.power for given in orders}
    return [Wait("orders", (power,), f"{what} from {power}") for power in powers if power not in heard]
