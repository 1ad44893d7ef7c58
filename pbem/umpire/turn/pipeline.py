"""A run from top to bottom: load, collect the mail, decide readiness, resolve, render, commit."""

from pbem.core.problems import Problem, Refused, error
from pbem.umpire.inbox.collect import collect_mail
from pbem.umpire.inbox.fetch import fetch_before_a_run
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.folder import Folder
from pbem.umpire.store.load import load_playable
from pbem.umpire.store.runs import Flags
from pbem.umpire.turn.readiness import readiness_of
from pbem.umpire.turn.render import RunOptions, render
from pbem.umpire.turn.resolve import resolve
from pbem.umpire.turn.run_folder import inbox_digests
from pbem.umpire.turn.summary import RunSummary
from pbem.umpire.turn.waiting import Waiting, reasons_to_wait
from pbem.workbook import refuse_if_open


def run_turn(folder: Folder, flags: Flags, options: RunOptions) -> RunSummary:
    """Play up to the next wait. Raises Waiting if it is too soon, and Refused for a problem.

    The folder must be locked. Fetched mail is saved at once, whatever becomes of the run.
    """
    campaign = load_playable(folder)
    if campaign.over:
        raise Refused(error(campaign.book.setting_cell("stage"), "the campaign is over.", remedy="chronicle"))
    if not options.dry_run:
        refuse_if_open(folder.workbook)

    notes: list[Problem] = []
    if options.ask and campaign.settings.imap_server and not options.dry_run:
        options.progress("Fetching the mail")
        notes = fetch_before_a_run(campaign, options.ask, now=flags.now)
        campaign = campaign.with_saved_mail_state()
    return _run_from_inbox(campaign, flags, options, notes)


def _run_from_inbox(
    campaign: Campaign, flags: Flags, options: RunOptions, notes: list[Problem]
) -> RunSummary:
    """Nothing is written before the last step."""
    options.progress("Reading the orders")
    digests = inbox_digests(campaign.folder)
    inbox = collect_mail(campaign)

    readiness = readiness_of(campaign, inbox)
    if holdups := readiness.holdups(flags):
        raise Waiting(list(reasons_to_wait(campaign, readiness, holdups)))

    result = resolve(campaign, inbox, readiness, flags)

    transaction, summary = render(result, inbox, digests, readiness.untold, notes, options)

    if not options.dry_run:
        options.progress("Saving the workbook")
        transaction.commit()
    return summary
