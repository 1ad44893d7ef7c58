"""The orders that an earlier run read, and left for this one."""

from contextlib import suppress

import msgspec

from pbem.core.orders import Order
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.renames import with_present_names
from pbem.umpire.store.runs import restore_orders


def kept_orders(campaign: Campaign) -> dict[str, list[Order]]:
    """The orders that the last run kept for this stage of the turn, or for a carried battle."""
    run, powers, renamed = campaign.last_run, campaign.correspondents, campaign.renamed
    kept: dict[str, list[Order]] = {}
    if run and run.record.next_turn == campaign.settings.turn and run.record.kept:
        orders = []
        for stored in run.record.kept:
            # The umpire may have changed the rule set or an action, and the workbook outranks the record.
            with suppress(msgspec.ValidationError):
                orders += restore_orders(campaign.rules, [stored])
        for given in orders:
            if (power := renamed.get(given.power, given.power)) in powers:
                kept.setdefault(power, []).append(with_present_names(given.order, renamed))
    return kept
