"""Whether a run that replaces a withdrawn one rolls the same dice."""

from collections.abc import Iterable
from typing import Any

from pbem.core.orders import Given
from pbem.core.ruleset import RuleSet
from pbem.reports.documents import Correction
from pbem.umpire.inbox.collect import Inbox
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.runs import RunRecord, restore_orders


def take_for(campaign: Campaign, inbox: Inbox) -> tuple[int, Correction | None]:
    """A withdrawn run keeps its dice only if it keeps its orders, for its seed may be public.

    A battle's result is no order: it tells what happened on the table.
    """
    take = campaign.take
    withdrawn = campaign.withdrawal
    if withdrawn is None:
        return take, None
    # A withdrawal that pbem 0.1.0 stored has the results among its orders.
    if withdrawn.orders not in (_without_results(inbox.all_orders), inbox.stored_wordings):
        take = max(take, withdrawn.next_take)
    return take, Correction(withdrawn.reason, same_dice=take == withdrawn.take)


def orders_played(rules: RuleSet[Any], record: RunRecord) -> dict[str, list[str]]:
    """The players' own orders in a run, as a corrected run must repeat them to keep its dice."""
    first = restore_orders(rules, record.steps[0]) if record.steps else []
    return _without_results(given for given in first if given.power in record.mailed)


def _without_results(orders: Iterable[Given]) -> dict[str, list[str]]:
    wordings: dict[str, list[str]] = {}
    for given in orders:
        if not given.order.is_report:
            wordings.setdefault(given.power, []).append(given.order.stored_wording())
    return wordings
