"""Putting mail in the outbox, as part of a transaction."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from pbem.core.names import slug
from pbem.core.ruleset import UMPIRE
from pbem.core.show_sheet import TableToShow
from pbem.mail import compose, tag_for
from pbem.reports.colours import colours_of
from pbem.reports.documents import Heading, Note, RenderedMail
from pbem.umpire.inbox.roster import reply_key
from pbem.umpire.inbox.sent_copies import keep_copy
from pbem.umpire.outbox.newcomers import addresses_of, welcomed_addresses
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.folder import free_name
from pbem.umpire.store.mail_state import hash_of
from pbem.umpire.store.renames import known_powers
from pbem.umpire.store.shown_tables import read_shown_tables
from pbem.umpire.store.transaction import Transaction

if TYPE_CHECKING:
    from pbem.reports import Renderer
    from pbem.reports.maps import MapRenderer

DAILY_CAP = 20
"""Answers to one address in a day, which ends any loop with a machine that we fail to recognise."""
_OF_A_POSITION = ("report", "summary", "position", "welcome", "receipt")


def renderer_for(campaign: Campaign, *, plain: bool = False) -> "Renderer":
    """`plain` leaves out the umpire's own templates."""
    from pbem.reports import Renderer

    own = campaign.folder.templates
    return Renderer(
        campaign.rules, own if own.is_dir() and not plain else None, campaign.rules.left_out(campaign.state)
    )


def map_renderer_for(campaign: Campaign) -> "MapRenderer":
    from pbem.reports.maps import MapRenderer

    picture = campaign.settings.map_picture
    return MapRenderer(
        (campaign.folder.root / picture).read_bytes() if picture else None, campaign.folder.map_cache
    )


class Outbox:
    """Writes mail about the position that `campaign` holds. A name of None means the umpire."""

    def __init__(self, campaign: Campaign, *, plain: bool = False) -> None:
        self.campaign, self.transaction = campaign, Transaction(campaign.folder)
        self.powers = campaign.correspondents
        self.posted: list[Path] = []
        self._plain = plain
        self._headings: dict[str | None, Heading] = {}

    @cached_property
    def renderer(self) -> "Renderer":
        return renderer_for(self.campaign, plain=self._plain)

    @cached_property
    def map_renderer(self) -> "MapRenderer":
        renderer = map_renderer_for(self.campaign)
        self.transaction.after_commit.append(renderer.save_cache)
        return renderer

    @cached_property
    def shown_tables(self) -> list[TableToShow]:
        campaign = self.campaign
        return read_shown_tables(campaign.workbook, campaign.rules.layout, campaign.book)[0]

    @cached_property
    def _colours(self) -> dict[str, str]:
        return colours_of(self.campaign.rules.chart(self.campaign.view(None), ()))

    def heading(self, name: str | None) -> Heading:
        if name not in self._headings:
            campaign, settings = self.campaign, self.campaign.settings
            key = reply_key(campaign.dice_key, name, settings.turn) if name else ""
            playing = name is not None and not campaign.over and not self.powers[name].out
            self._headings[name] = Heading(
                campaign=settings.name,
                power=name and campaign.reader(name),
                colour=self._colours.get(name, "") if name else "",
                turn=settings.turn,
                turn_name=campaign.turn_name(),
                stage=settings.stage,
                deadline=None if campaign.over else campaign.deadline,
                tag=tag_for(settings.name, name or UMPIRE, settings.turn, key),
                reply_to=settings.umpire_email,
                by_mail=not (campaign.solitaire and name == campaign.me),
                form=campaign.rules.form(campaign.view(name), name) if name and playing else None,
            )
        return self._headings[name]

    def compose(self, name: str | None, rendered: RenderedMail, in_reply_to: str = "") -> bytes:
        return compose(
            to=self.campaign.addresses(name),
            sender=self.campaign.sender,
            reply_to=self.campaign.settings.umpire_email,
            now=self.campaign.now,
            in_reply_to=in_reply_to,
            **structs.asdict(rendered),
        )

    def add(
        self,
        name: str | None,
        kind: str,
        rendered: RenderedMail,
        in_reply_to: str = "",
        *,
        turn: int = 0,
        replace: bool = False,
        file: Path | None = None,
    ) -> Path:
        """Add `turn-3-rome-receipt.eml`, under a name that no sent mail has either.

        With `replace`, it takes the place of such a mail that is still unsent, or of `file`.
        """
        campaign, transaction, reader = self.campaign, self.transaction, name or UMPIRE
        folder, settings, state = campaign.folder, campaign.settings, transaction.mail_state

        def taken(path: Path) -> bool:
            replaced = replace and state.addressed.get(path.name, (reader, ()))[0] == reader
            return (transaction.taken(path) and not replaced) or (folder.sent / path.name).exists()

        file = file or free_name(
            folder.outbox / f"turn-{turn or settings.turn}-{slug(reader)}-{kind}.eml", taken
        )
        transaction.write(file, self.compose(name, rendered, in_reply_to), overwrite=replace)
        keep_copy(transaction, campaign, name, rendered)
        if not self.posted:
            transaction.save_key(campaign.dice_key)
            transaction.remember(
                keyless_turn=state.last_keyless_turn,
                campaign_names={**state.campaign_names, settings.name: settings.turn},
                renamed=campaign.renamed,
                welcomed=welcomed_addresses(campaign),
                powers=known_powers(campaign.powers),
            )
        transaction.remember(
            left_unsent=state.left_unsent - {file.name},
            addressed={**state.addressed, file.name: (reader, campaign.addresses(name))},
        )
        if kind == "welcome":
            welcomed = transaction.mail_state.welcomed or frozenset()
            transaction.remember(welcomed=welcomed | addresses_of([self.powers[reader]]))
        if kind in _OF_A_POSITION:
            transaction.remember(shows_run={**state.shows_run, file.name: settings.last_run})
        self.posted.append(file)
        return file

    def add_note(self, name: str | None, note: Note, in_reply_to: str = "") -> Path:
        return self.add(name, note.kind, self.renderer.note(note), in_reply_to)

    def is_first_time(self, *what: object) -> bool:
        """True only the first time that a mail about these things is to be written."""
        written, key = self.transaction.mail_state.written_once, hash_of(*what)
        self.transaction.remember(written_once=written | {key})
        return key not in written

    def is_within_cap(self, power: str) -> bool:
        """Counts one more answer to that power today."""
        state, today = self.transaction.mail_state, self.campaign.now.date()
        answers = Counter(state.answers_today if state.day == today else {})
        addresses = [address.casefold() for address in self.campaign.addresses(power)]
        answers.update(addresses)
        self.transaction.remember(day=today, answers_today=dict(answers))
        return all(answers[address] <= DAILY_CAP for address in addresses)

    def is_read_by_a_person(self, name: str | None) -> bool:
        if name is None:
            return bool(self.campaign.addresses(None))
        return name in self.powers and not self.powers[name].computer


@contextmanager
def writing_mail(campaign: Campaign, *, plain: bool = False) -> Iterator[Outbox]:
    """Everything that is added is committed together, at the end."""
    outbox = Outbox(campaign, plain=plain)
    yield outbox
    outbox.transaction.commit()
