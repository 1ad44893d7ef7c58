"""A run's folder in turns/: its record, the workbook before and after, its mail and its reports."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Raw

from pbem import __version__
from pbem.core.file_names import safe_file_name
from pbem.core.names import slug
from pbem.core.ruleset import UMPIRE
from pbem.reports import as_page
from pbem.reports.documents import Chapter, RenderedMail
from pbem.umpire.inbox.collect import Inbox
from pbem.umpire.inbox.late_or_early_mail import is_for_later
from pbem.umpire.outbox.chronicle_chapters import chapter_of
from pbem.umpire.outbox.left_out import receipts_of_queries
from pbem.umpire.outbox.outbox import Outbox
from pbem.umpire.outbox.reports import dice_commitment
from pbem.umpire.outbox.unsent import is_outdated_by_a_run
from pbem.umpire.store.file_moves import file_digest
from pbem.umpire.store.folder import Folder, free_name
from pbem.umpire.store.runs import (
    AFTER,
    CHAPTERS,
    HELD,
    MAIL,
    OUTDATED,
    POSITION,
    RECORD,
    REPORTS,
    RunRecord,
    indented_json,
    position_json,
    store_orders,
)
from pbem.umpire.turn.resolve import TurnResult


def inbox_digests(folder: Folder) -> dict[Path, str]:
    """Taken before the mail is read, so that a file that is saved over during a run is not filed as read."""
    digests = {}
    for file in folder.inbox.rglob("*"):
        with suppress(OSError):  # a file that cannot be opened is held, and stops nobody's turn
            if file.is_file():
                digests[file] = file_digest(file)
    return digests


class RunFolder:
    """Adds a run's files to the outbox's transaction."""

    def __init__(self, outbox: Outbox, result: TurnResult) -> None:
        self.outbox, self.result, self.transaction = outbox, result, outbox.transaction
        name = f"{result.after.settings.last_run:03}-turn-{result.turn}-{slug(result.before.settings.stage)}"
        self.path = result.before.folder.turns / name
        self.pages: dict[str, Path] = {}
        self.posted: dict[str, Path] = {}

    def add_report(self, name: str | None, rendered: RenderedMail) -> None:
        """Keep a report as a page and as a mail, and put it in the outbox. None is the umpire's summary."""
        kind, reader = "report" if name else "summary", name or UMPIRE
        page = self.path / REPORTS / safe_file_name(f"{slug(name) if name else kind}.html")
        self.pages[reader] = page = free_name(page, self.transaction.taken)
        if name or self.result.after.addresses(None):
            self.posted[reader] = self.outbox.add(name, kind, rendered, turn=self.result.turn)
            mail = self.transaction.staged(self.posted[reader])
        else:
            mail = self.outbox.compose(name, rendered)
        self.transaction.write(page, as_page(rendered).encode())
        self.transaction.write(page.with_suffix(".eml"), mail)

    def add_inbox(self, digests: Mapping[Path, str]) -> None:
        """Mail that was read leaves the inbox. Held mail stays for one more run, to be released or not."""
        campaign, inbox = self.result.before, self.result.inbox
        stale = campaign.held_before
        staying = {h.file for h in inbox.held if h.identity not in stale or is_for_later(campaign, h)}
        staying |= {held.file for held in inbox.held if held.file not in digests}  # it cannot be opened
        read = {post.file for post in inbox.posts} | set(inbox.passed)
        for file in sorted(read | {held.file for held in inbox.held}):
            target = self.path / (MAIL if file in read else HELD) / file.relative_to(campaign.folder.inbox)
            if file not in staying:
                self.transaction.move(file, target, digests.get(file, ""))
            elif file in read:
                self.transaction.write(target, file.read_bytes())

    def add_outdated_mail(self, inbox: Inbox) -> list[Path]:
        """Take out of the outbox what this run puts out of date. Returns the rest, which has yet to go."""
        campaign = self.result.before
        unsent, last_run = campaign.folder.unsent_mail(), campaign.settings.last_run
        outdated = {file.name for file in unsent if is_outdated_by_a_run(campaign, file)}
        for name in sorted(outdated):
            self.transaction.move(campaign.folder.outbox / name, self.path / OUTDATED / name)
        # If the run is undone, a receipt that never went must not count as having told its reader.
        told = {
            key: name for key, name in receipts_of_queries(campaign, inbox).items() if name not in outdated
        }
        queried = {**campaign.mail_state.queried, str(last_run): told, str(last_run + 1): {}}
        self.transaction.remember(queried=queried)
        return [file for file in unsent if file.name not in outdated]

    def add_chapters(self) -> Chapter:
        """Write the public history of the run, and return it."""
        result, renderer = self.result, self.outbox.renderer
        opening = [] if result.before.runs else [chapter_of(result.before, renderer, 0, (), ())]
        chapter = chapter_of(result.after, renderer, result.turn, result.played.events, result.proclamations)
        self.transaction.write(self.path / CHAPTERS, msgspec.json.encode([*opening, chapter]))
        return chapter

    def add_record(self, workbook: bytes) -> None:
        result, played = self.result, self.result.played
        before, after = result.before, result.after
        name = before.folder.workbook.name
        readers = [reader for reader in self.pages if reader in self.outbox.powers]
        record = RunRecord(
            version=__version__,
            number=after.settings.last_run,
            time=before.now,
            flags=result.flags,
            turn=result.turn,
            stage=before.settings.stage,
            next_turn=after.settings.turn,
            next_stage=after.settings.stage,
            workbook=name,
            take=result.take,
            seed=result.rolls[-1][0],
            next_commitment=dice_commitment(after, result.next_take).next_commitment or "",
            terms=result.terms,
            orders=played.stored_wordings,
            mailed=sorted({given.power for given in result.inbox.all_orders}),
            steps=[store_orders(step) for step in played.steps],
            kept=store_orders(played.kept),
            missing=result.missing,
            rolls=played.rolls,
            events=Raw(msgspec.json.encode(played.events)),
            mail=sorted({post.identity for post in result.inbox.posts}),
            held=sorted({held.identity for held in result.inbox.held if not is_for_later(before, held)}),
            forms={reader: list(self.outbox.heading(reader).form or ()) for reader in readers},
            reports={reader: self.pages[reader].stem for reader in readers},
            letters=result.delayed,
            posted=[file.name for file in self.posted.values()],
            summary=self.posted[UMPIRE].name if UMPIRE in self.posted else "",
        )
        self.transaction.write(self.path / name, before.workbook.data)
        self.transaction.write(self.path / AFTER / name, workbook)
        self.transaction.write(self.path / POSITION, position_json(played.book))
        self.transaction.write(self.path / RECORD, indented_json(record))
