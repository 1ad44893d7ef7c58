"""Keeps the words of the mail that each power is sent, as the umpire may move or delete the files."""

import html
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from pbem.core.names import slug
from pbem.mail.quotes.comparison import Original, originals_of
from pbem.mail.sort.contents import title_in
from pbem.mail.write.parts import OutgoingParts, read_outgoing
from pbem.reports.documents import RenderedMail
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.mail_state import SentCopy
from pbem.umpire.store.runs import REPORTS
from pbem.umpire.store.transaction import Transaction

_MARKUP = re.compile(r'<style.*?</style>|<img [^<>]*?alt="([^"]*+)"[^<>]*+>|<[^<>]*+>', re.DOTALL)


def keep_copy(transaction: Transaction, campaign: Campaign, name: str | None, rendered: RenderedMail) -> None:
    state, turn = transaction.mail_state, campaign.settings.turn
    if state.copies_from is None:
        transaction.remember(copies_from=turn + 1 if state.campaign_names or campaign.runs else turn)
    if name:
        recent = [copy for copy in state.copies.get(name, ()) if copy.turn >= turn - 1]
        transaction.remember(
            copies={**state.copies, name: tuple(dict.fromkeys([*recent, _copy_of(rendered, turn)]))}
        )


class SentMail:
    """What the player of a power has lately been sent, for any power."""

    def __init__(self, campaign: Campaign, power: str) -> None:
        self._campaign, self.power = campaign, power
        first = campaign.mail_state.copies_from
        self.complete = first is not None and first <= campaign.settings.turn
        """False in the turn in which a campaign comes from a version that kept no copies."""

    @property
    def texts(self) -> list[str]:
        """The latest first, as it is the likeliest to be quoted."""
        return [text for copy in reversed(self._copies) for text in copy.texts()]

    @cached_property
    def originals(self) -> list[Original]:
        return originals_of(self.texts)

    def without_our_titles(self, title: str) -> str:
        """What the player typed in the subject of a reply."""
        for ours in sorted({title_in(copy.subject) for copy in self._copies}, key=len, reverse=True):
            title = title.replace(ours, "")
        return title.strip(" -:,.")

    @cached_property
    def _copies(self) -> list[SentCopy]:
        campaign = self._campaign
        addresses = set(campaign.addresses(self.power))
        others = (power.name for power in campaign.powers if addresses.intersection(power.emails))
        played = {self.power, *others}
        names = sorted(played | {old for old, name in campaign.renamed.items() if name in played})
        kept = [copy for name in names for copy in campaign.mail_state.copies.get(name, ())]
        if not (kept and self.complete):
            kept += [copy for name in names for copy in _from_files(campaign, name)]
        return kept


def sent_files(campaign: Campaign, power: str | None = None) -> list[Path]:
    """The mail of this turn and the last that is still in the folder: to that power, or to anyone."""
    folder, turn = campaign.folder, campaign.settings.turn
    names = [f"turn-{each}-{slug(power) if power else '*'}-*.eml" for each in (turn - 1, turn)]
    files = [file for place in (folder.outbox, folder.sent) for name in names for file in place.rglob(name)]
    for run in campaign.runs:
        if run.record.next_turn == turn:
            stems = (stem for reader, stem in run.record.reports.items() if power in (None, reader))
            files += [run.folder / REPORTS / f"{stem}.eml" for stem in stems]
    return [file for file in files if file.is_file()]


def _from_files(campaign: Campaign, power: str) -> Iterator[SentCopy]:
    mails = (read_outgoing(file.read_bytes()) for file in sent_files(campaign, power))
    return (_copy_of(mail, campaign.settings.turn) for mail in mails)


def _copy_of(mail: RenderedMail | OutgoingParts, turn: int) -> SentCopy:
    page = html.unescape(_MARKUP.sub(lambda tag: f" {tag[1] or ''} ", mail.html))
    return SentCopy.of(turn, mail.subject, mail.text, " ".join(page.split()))
