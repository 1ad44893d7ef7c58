"""Carries out `cancel` and then an order."""

from msgspec import structs

from pbem.core.orders import Order, values_in
from pbem.orders.meaning.draft import DraftOrders
from pbem.orders.meaning.questions import OpenQuestion


def cancel(unwanted: Order, draft: DraftOrders) -> bool:
    """False if there is no such order, or there are several that it could be."""
    alike = {entry.order for entry in draft.entries if _says_no_more(unwanted, entry.order)}
    if unwanted not in alike and len(alike) != 1:
        return False
    order = unwanted if unwanted in alike else alike.pop()
    given = [entry for entry in draft.given if entry.order == order][-1 if order.adds_up else 0 :]
    draft.withdraw(given + [entry for entry in draft.earlier if entry.order == order][:1])
    return True


def nothing_to_cancel(line: str, unwanted: Order, draft: DraftOrders) -> OpenQuestion:
    near = [entry.order for entry in draft.entries if entry.order.subject() == unwanted.subject()]
    advice = f" To withdraw the one that you have, write: cancel {near[-1].wording()}" if near else ""
    about = {field: getattr(unwanted, field) for field in unwanted.about}
    names = frozenset(value for value in values_in(unwanted) if isinstance(value, str))
    return OpenQuestion(line, f"You have no such order to cancel.{advice}", names, type(unwanted), about)


def _says_no_more(short: Order, full: Order) -> bool:
    """`cancel move Legio I to Gallia` need not repeat the route."""
    fields = structs.fields(short)
    return type(short) is type(full) and all(
        getattr(short, field.name) in (getattr(full, field.name), field.default) for field in fields
    )
