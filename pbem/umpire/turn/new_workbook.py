"""The workbook as a run leaves it."""

from msgspec import structs

from pbem.core.book import Book
from pbem.core.ruleset import Wait
from pbem.core.settings import OVER, RULINGS
from pbem.core.winners import with_winners_of
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.deadlines import next_deadline
from pbem.umpire.turn.play import Played
from pbem.workbook import PatchResult


def new_book(campaign: Campaign, played: Played, waits: list[Wait]) -> Book:
    """The rules' tables laid over the umpire's, with the run's number and the next deadline."""
    were_battles = campaign.settings.stage == "battles"
    deadline = next_deadline(
        campaign.settings, campaign.now, battles_end=were_battles, battles_begin=bool(waits)
    )
    book = campaign.book.overlaid(played.book)
    if book.settings.stage == RULINGS:  # The players are not waited for, so no new date is set.
        deadline = campaign.settings.deadline
    return book.with_settings(
        last_run=campaign.settings.last_run + 1, deadline=None if book.settings.stage == OVER else deadline
    )


def patched_workbook(campaign: Campaign, after: Book) -> PatchResult:
    # As the rules spell it, so that only what the run changed is written.
    book = campaign.book.overlaid(campaign.rules.dump(campaign.state))
    if ("Settings", "stage") not in book.cells:
        book = book.with_settings(stage="")  # so that its row is added, even for the default
    return campaign.workbook.patched(campaign.rules.layout, book, after)


def with_formula_results(
    campaign: Campaign, patch: PatchResult, book: Book, played: Played
) -> tuple[Book, Played]:
    """Formulas kept their opening values during the run. Its reports give their new ones."""
    layout, earlier = campaign.rules.layout, campaign.workbook
    if not earlier.reads_formulas(layout) or (new := patch.file.with_results(layout, book, earlier)) == book:
        return book, played
    left = patch.file.with_results(layout, played.book, earlier)
    events = with_winners_of(campaign.rules, new, played.events)
    return new, structs.replace(played, book=left, state=campaign.rules.load(new)[0], events=events)
