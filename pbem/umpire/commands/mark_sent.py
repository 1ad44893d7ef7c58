"""`pbem mark-sent`: the umpire has sent mail from the outbox by hand."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from pbem.umpire.outbox.unsent import reader_of
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.load import load_campaign, locked_folder
from pbem.umpire.store.packed_mail import pack_old_mail
from pbem.umpire.store.transaction import Transaction


class Marked(Struct, frozen=True):
    marked: int
    left: int
    sealed: bool


def mark_sent(path: Path, power: str | None = None, *, earlier: bool = False) -> Marked:
    """The umpire has sent the outbox by hand: all of it, a power's mail, or what the last run found there."""
    with locked_folder(path) as folder:
        campaign, waiting = load_campaign(folder), folder.unsent_mail()
        reader = campaign.power_named(power) if power else None
        gone = [file for file in waiting if reader in (None, reader_of(campaign, file))]
        gone = [file for file in gone if not earlier or file.name in campaign.mail_state.left_unsent]
        _move_to_sent(campaign, gone)
        return Marked(len(gone), len(waiting) - len(gone), campaign.sealed)


def mark_files_sent(path: Path, position: str, files: list[str]) -> int:
    """Returns how many of them were still in the outbox."""
    with locked_folder(path, position=position) as folder:
        gone = [file for file in folder.unsent_mail() if folder.name_of(file) in files]
        _move_to_sent(load_campaign(folder), gone)
        return len(gone)


def _move_to_sent(campaign: Campaign, files: Iterable[Path]) -> None:
    transaction = Transaction(campaign.folder)
    for file in files:
        transaction.move(file, campaign.folder.sent / file.name)
    transaction.commit()
    pack_old_mail(campaign)
