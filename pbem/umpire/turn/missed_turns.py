"""Counting the turns that a power misses, and when the computer stands in for it."""

from msgspec import structs

from pbem.core.book import Book
from pbem.core.records import Power
from pbem.umpire.inbox.collect import Inbox
from pbem.umpire.store.campaign import Campaign


def count_misses(campaign: Campaign, missing: list[str]) -> dict[str, int]:
    """Each missing power's turns missed in a row. A turn of several stages counts once at most."""
    counted = {power for run in campaign.this_turn for power in (*run.record.missing, *run.record.orders)}
    return {
        power.name: power.missed if power.name in counted else power.missed + 1
        for power in campaign.powers
        if power.name in missing
    }


def computer_plays(campaign: Campaign, missed: dict[str, int]) -> tuple[str, ...]:
    settings = campaign.settings
    stands_in = settings.missed_orders == "computer"
    absent = [name for name, count in missed.items() if stands_in and count >= settings.computer_after]
    return tuple(power.name for power in campaign.powers if power.computer or power.name in absent)


def with_misses(book: Book, inbox: Inbox, missed: dict[str, int]) -> Book:
    counts = dict.fromkeys(inbox.stored_wordings, 0) | missed
    powers = (structs.replace(row, missed=counts.get(row.name, row.missed)) for row in book.rows(Power))
    return book.with_rows(Power, powers)
