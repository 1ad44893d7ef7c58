"""Fetching the campaign's mail from its mailbox into the inbox."""

import hashlib
from datetime import datetime, time

import msgspec

from pbem.core.problems import Problem, Refused, warning
from pbem.mail.server.errors import MailServerError
from pbem.umpire.inbox.account import AskPassword, login_at, server_of
from pbem.umpire.inbox.roster import roster_of
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.deadlines import local
from pbem.umpire.store.transaction import Transaction, UnfinishedCommit


class MailNotFetched(Refused):
    """The mailbox could not be read before a run."""

    aftermath = "Nothing was run, as orders may be waiting in the mailbox. `--now` goes on without them."


def fetch_before_a_run(campaign: Campaign, ask: AskPassword, *, now: bool) -> list[Problem]:
    """A mailbox that cannot be read stops the run, or with `now` gives a warning."""
    try:
        trouble = fetch(campaign, ask)[1]
    except UnfinishedCommit:
        raise
    except Refused as refusal:
        trouble = refusal.problems[0]
    if trouble is None:
        return []
    if not now:
        raise MailNotFetched(trouble)
    return [warning(trouble.where, f"no mail was fetched first. {trouble.message}", trouble.remedy)]


def fetch(campaign: Campaign, ask: AskPassword) -> tuple[int, Problem | None]:
    """How many mails came, and what stopped the rest. Each is committed with the bookmark past it."""
    folder, settings, server = campaign.folder, campaign.settings, server_of(campaign, "IMAP")
    if server is None:
        return 0, None
    from pbem.mail.server.fetch import Bookmark, fetch_mail

    transaction = Transaction(folder)
    transaction.remember(first_report=campaign.first_report)
    transaction.commit()
    since, roster = local(settings, datetime.combine(campaign.first_report, time())), roster_of(campaign)
    bookmark = msgspec.convert(transaction.mail_state.bookmark, Bookmark)
    # A player who has just been added may have written already, so the mailbox is searched again.
    wanted = [roster.campaign, roster.former_names, roster.addresses]
    roster_hash = hashlib.sha256(msgspec.json.encode(wanted)).hexdigest()
    if roster_hash != transaction.mail_state.roster_hash:
        bookmark = Bookmark(fetched=bookmark.fetched)
    count = 0
    try:
        for mail in fetch_mail(
            login_at(campaign, server, ask), settings.imap_folder, roster, since, bookmark
        ):
            transaction = Transaction(folder)
            transaction.write(folder.inbox / mail.name, mail.data)
            transaction.remember(bookmark=msgspec.to_builtins(mail.bookmark), roster_hash=roster_hash)
            transaction.commit()
            count += 1
    except MailServerError as trouble:
        return count, trouble.problems[0]
    return count, None
