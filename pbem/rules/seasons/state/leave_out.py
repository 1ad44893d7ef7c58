"""The parts of the rules, and the orders, that the setting Leave out can name."""

from functools import lru_cache

from pbem.core.orders import Order
from pbem.rules.seasons import orders

PARTS = ("revenue", "upkeep", "natives", "fleets", "conquest", "scoring")

ORDER_NAMES: dict[type[Order], tuple[str, ...]] = {
    orders.Move: ("move",),
    orders.Hold: ("hold",),
    orders.Retreat: ("retreat",),
    orders.Raise: ("raise",),
    orders.Reinforce: ("reinforce",),
    orders.Split: ("split",),
    orders.Merge: ("merge",),
    orders.Detach: ("detach",),
    orders.Disband: ("disband",),
    orders.Build: ("build", "build fleet", "fleets"),
    orders.Embark: ("embark", "fleets"),
    orders.Sail: ("sail", "fleets"),
    orders.Give: ("give",),
    orders.Trade: ("trade",),
    orders.Ally: ("ally", "ally with"),
    orders.EndAlliance: ("end alliance",),
    orders.Lend: ("lend",),
    orders.Recall: ("recall",),
}
"""The words that leave each order out, its own name first."""

CHOICES = tuple(dict.fromkeys((*PARTS, *(name for names in ORDER_NAMES.values() for name in names))))


@lru_cache(maxsize=16)
def orders_left_out(leave_out: tuple[str, ...]) -> frozenset[type[Order]]:
    return frozenset(form for form, names in ORDER_NAMES.items() if any(name in leave_out for name in names))
