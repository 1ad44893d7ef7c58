"""A question to a player, with what it is about, so that a later mail can settle it."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from msgspec import Struct, structs

from pbem.core.orders import Letter, Order, Query, values_in

_SHOWN = 200


class OpenQuestion(Struct, frozen=True):
    line: str
    message: str
    names: frozenset[str] = frozenset()
    form: type[Order] | None = None
    about: Mapping[str, object] = {}
    """The fields of the form's subject that could be read."""
    suggestion: tuple[Order, ...] = ()
    """What `yes` puts in force."""
    suspended: tuple[Order, ...] = ()
    """What is held back until it is settled. `no` puts it back in force."""
    withdraws: bool = False
    """The best reading is that the suspended orders are cancelled."""
    withheld: Letter | None = None
    """The letter that does not go until this is settled."""
    shortened: Letter | None = None
    """What `yes` sends of that letter."""
    number: int = 0

    @property
    def query(self) -> Query:
        line = self.line if len(self.line) <= _SHOWN else self.line[:_SHOWN] + "…"
        held = [order.wording() for order in self.suspended]
        offered = [f"cancel {each}" for each in held if self.withdraws] + [
            o.wording() for o in self.suggestion
        ]
        message = self.message
        if held:
            message += f" Until you answer, this is held back: {'; '.join(held)}."
        if offered:
            message += f" Did you mean: {'; '.join(offered)}?"
        return Query(line, message, self.number, tuple(offered))

    def numbered(self, taken: Mapping[int, "OpenQuestion"]) -> "OpenQuestion":
        """The number comes from the words, so that no other mail can make an answer mean another question."""
        orders = [[order.stored_wording() for order in each] for each in (self.suggestion, self.suspended)]
        number = (
            100
            + crc32(repr((self.line, orders, self.withdraws, self.withheld)).encode(errors="replace")) % 900
        )
        while number in taken and taken[number] != structs.replace(self, number=number):
            number += 1
        return structs.replace(self, number=number)

    def after(self, orders: Sequence[Order]) -> "OpenQuestion | None":
        """What is left to ask once these orders are given."""
        if self.withheld:
            return self
        subjects = {subject for order in orders for subject in order.subjects()}
        offered = tuple(order for order in self.suggestion if subjects.isdisjoint(order.subjects()))
        held = tuple(order for order in self.suspended if subjects.isdisjoint(order.subjects()))
        if len(self.suggestion) < 2 and any(map(self.is_settled_by, orders)):
            offered = ()
        elif not (self.suggestion or self.suspended):
            return self
        return structs.replace(self, suggestion=offered, suspended=held) if offered or held else None

    def is_settled_by(self, order: Order) -> bool:
        if self.form is None:
            return not self.suggestion and any(getattr(order, field) in self.names for field in order.about)
        if (self.form.topic or self.form) != (order.topic or type(order)):
            return False
        if self.about:
            return all(getattr(order, field, None) in _several(value) for field, value in self.about.items())
        only_one_subject = not order.about and type(order).subjects is Order.subjects
        return only_one_subject or not self.names or not self.names.isdisjoint(values_in(order))


def _several(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)
