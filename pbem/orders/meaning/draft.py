"""One power's orders and questions while a mail is amending them."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from msgspec import Struct, structs

from pbem.core.orders import Order, values_in
from pbem.orders.clauses.splitter import Clause
from pbem.orders.meaning.questions import OpenQuestion


class DraftOrder(Struct, eq=False, dict=True):
    order: Order
    clause: Clause | None = None
    """None if an earlier mail gave it."""
    adds: bool = False
    """It stands beside an earlier mail's order on its subject."""

    @cached_property
    def words(self) -> list[str]:
        return self.order.wording().split()

    @cached_property
    def values(self) -> set[str | int]:
        return set(values_in(self.order)) - {""}

    @property
    def about(self) -> set[object]:
        """The unit, place or power that it is chiefly about."""
        return {getattr(self.order, field) for field in self.order.about}

    def adjoins(self, remark: Clause) -> bool:
        return self.clause is not None and self.clause.paragraph == remark.paragraph


class DraftOrders:
    def __init__(self, history: Sequence[Sequence[Order]]) -> None:
        self.history = history
        """The orders in force at first, and after each earlier mail that changed them."""
        self.earlier = [DraftOrder(order) for order in history[-1]]
        self.given: list[DraftOrder] = []
        self.starts_afresh = False
        """The earlier mails are void, and their questions with them."""
        self.withdrawn: list[DraftOrder] = []
        self.questions: list[OpenQuestion] = []
        self.used: set[Clause] = set()
        """The clauses that were carried out or asked about."""

    @property
    def entries(self) -> list[DraftOrder]:
        return self.earlier + self.given

    @property
    def renewed(self) -> set[Hashable]:
        """The subjects that this mail gives orders on."""
        return {subject for entry in self.given for subject in entry.order.subjects()}

    @property
    def taken_back(self) -> set[Clause]:
        """The clauses whose orders this mail gave and withdrew, with nothing like them in their place."""
        kinds, standing = {type(e.order) for e in self.given}, {e.clause for e in self.given}
        gone = (e.clause for e in self.withdrawn if type(e.order) not in kinds)
        return {clause for clause in gone if clause and clause not in standing}

    def remove(self, entries: Sequence[DraftOrder]) -> None:
        self.earlier = [entry for entry in self.earlier if entry not in entries]
        self.given = [entry for entry in self.given if entry not in entries]

    def withdraw(self, entries: Sequence[DraftOrder]) -> None:
        self.withdrawn += entries
        self.remove(entries)

    def go_back(self, orders: Sequence[Order]) -> None:
        """Put these in place of the earlier mails' orders."""
        self.earlier = [DraftOrder(order) for order in orders]
        self.starts_afresh = not orders

    def ask(self, question: OpenQuestion, *clauses: Clause) -> None:
        self.questions.append(question)
        self.used.update(clauses)

    def suspend(self, entries: Sequence[DraftOrder], question: OpenQuestion, remark: Clause) -> None:
        """Hold orders back until the question is settled."""
        self.remove(entries)
        self.ask(structs.replace(question, suspended=tuple(entry.order for entry in entries)), remark)
