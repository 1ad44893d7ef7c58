"""`pbem send`: the outbox, by SMTP."""

from contextlib import suppress
from datetime import datetime, time
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from pbem.core.problems import Problem, Refused, error
from pbem.core.ruleset import UMPIRE
from pbem.mail.read.mime import read_envelope
from pbem.mail.server.errors import MailServerError
from pbem.mail.server.smtp import SmtpConnection
from pbem.mail.write.parts import readdressed
from pbem.umpire.inbox.account import AskPassword, login_at, no_password, server_of
from pbem.umpire.inbox.roster import roster_of
from pbem.umpire.outbox.rewrite import rewrite_unsent
from pbem.umpire.outbox.unsent import has_no_address, reader_of
from pbem.umpire.store.atomic_write import write_atomically
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.deadlines import local
from pbem.umpire.store.deliveries import DeliveryRecord
from pbem.umpire.store.folder import Folder, free_name
from pbem.umpire.store.load import load_campaign, locked_folder
from pbem.umpire.store.packed_mail import pack_old_mail
from pbem.umpire.store.transaction import Transaction
from pbem.umpire.turn.progress import Progress, no_progress


class Sent(Struct, frozen=True):
    sent: int
    left: int
    """How many mails that have an address are still in the outbox."""
    refused: list[Problem]
    trouble: Problem | None = None
    """What stopped the sending altogether."""
    by_hand: list[str] = []
    """Those whose mail stays in the outbox, as they have no address."""
    sealed: bool = False


def send(path: Path, ask: AskPassword = no_password, *, progress: Progress = no_progress) -> Sent:
    """A mistake on the map keeps no mail back, so the workbook's errors are passed over."""
    with locked_folder(path) as folder:
        campaign = load_campaign(folder)
        if not campaign.can_send:
            message = (
                "no SMTP server is set. Fill it in, or open each mail in the outbox and send it yourself, "
                "then `pbem mark-sent`."
            )
            raise Refused(error(campaign.book.setting_cell("smtp_server"), message))
        transaction = Transaction(folder)
        transaction.remember(kept_back=False)
        transaction.commit()
        rewrite_unsent(campaign.with_saved_mail_state())
        return send_outbox(campaign, ask, progress)


def send_outbox(campaign: Campaign, ask: AskPassword, progress: Progress = no_progress) -> Sent:
    """While the umpire reviews a run, nothing goes to a player: even a receipt would give it away."""
    campaign = campaign.with_saved_mail_state()
    folder, mail_state, server = campaign.folder, campaign.mail_state, server_of(campaign, "SMTP")
    waiting = folder.unsent_mail()
    outbox = [file for file in waiting if not has_no_address(campaign, file)]
    by_hand = sorted(
        {mail_state.addressed[file.name][0] for file in waiting if has_no_address(campaign, file)}
    )
    due = [file for file in outbox if not mail_state.kept_back or reader_of(campaign, file) == UMPIRE]
    if server is None or not due:
        return Sent(0, len(outbox), [], None, by_hand, campaign.sealed)
    folder.sent.mkdir(exist_ok=True)
    sent, refused, trouble = 0, [], None
    try:
        with SmtpConnection(login_at(campaign, server, ask), campaign.settings.umpire_email) as connection:
            for number, file in enumerate(due, 1):
                progress("Sending" if campaign.sealed else f"Sending {number} of {len(due)}")
                went, reasons = _send_file(campaign, connection, file)
                sent += went
                refused += [
                    error("outbox" if campaign.sealed else folder.name_of(file), why) for why in reasons
                ]
    except MailServerError as stopped:
        trouble = stopped.problems[0]
    if sent and campaign.sealed:
        _bin_sent_copies(campaign, ask)
    if sent:
        pack_old_mail(campaign)
    left = len(set(outbox) & set(folder.unsent_mail()))
    return Sent(sent, left, list(dict.fromkeys(refused)), trouble, by_hand, campaign.sealed)


def _send_file(campaign: Campaign, connection: SmtpConnection, file: Path) -> tuple[bool, list[str]]:
    """Send it to those who lack it. Returns whether it went to any, and why not to the others."""
    try:
        data = _addressed(campaign, file)
    except PermissionError:
        return False, ["A mail is open in another program, and cannot be read. Close it, and send again."]
    mail = read_envelope(data)
    record = campaign.folder.deliveries().get(file.name, DeliveryRecord(mail.message_id))
    route = " ".join([campaign.settings.smtp_server, campaign.sender, *mail.readers])
    if record.rejected_route == route:
        return False, [record.rejection]
    delivery = connection.send(data, record.reached)
    reasons = [refusal.message for refusal in delivery.refused]
    if delivery.rejected:
        _record(campaign.folder, file, structs.replace(record, rejected_route=route, rejection=reasons[-1]))
    elif delivery.accepted or not reasons:
        reached = (*record.reached, *delivery.accepted)
        _record(campaign.folder, file, DeliveryRecord(mail.message_id, reached, finished=not reasons))
    return bool(delivery.accepted), reasons


def _record(folder: Folder, file: Path, record: DeliveryRecord) -> None:
    """Record what became of a mail, and only then move it: Windows cannot move a file that is open."""
    try:
        write_atomically(
            folder.deliveries_file, msgspec.json.encode(folder.deliveries() | {file.name: record})
        )
    except OSError:
        if not record.finished:
            raise
        # On a full disk, losing our copy is better than sending the mail a second time.
        try:
            file.replace(free_name(folder.sent / file.name))
        except OSError:
            file.unlink()
    folder.file_finished_mail()


def _bin_sent_copies(campaign: Campaign, ask: AskPassword) -> None:
    """Take the others' reports out of the umpire's Sent folder. If that fails, the next send does it."""
    from pbem.mail.server.sent_folder import bin_sent_copies

    with suppress(Refused):
        if server := server_of(campaign, "IMAP"):
            since = local(campaign.settings, datetime.combine(campaign.first_report, time()))
            login = login_at(campaign, server, ask)
            bin_sent_copies(login, roster_of(campaign), campaign.settings.umpire_plays, since)


def _addressed(campaign: Campaign, file: Path) -> bytes:
    """If the umpire has corrected an address since the mail was written, it goes to the new one."""
    reader, then = campaign.mail_state.addressed.get(file.name, ("", ()))
    now = campaign.addresses(reader)
    return readdressed(file.read_bytes(), now) if now and now != then else file.read_bytes()
