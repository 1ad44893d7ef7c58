"""Everything that a run writes, gathered in one transaction: workbook, reports, letters and its folder."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct, structs

from pbem.core.problems import Problem
from pbem.core.records import ShowRow
from pbem.core.ruleset import UMPIRE
from pbem.house_rules.events import rule_warnings, rules_fired
from pbem.reports.documents import Note
from pbem.umpire.inbox.account import AskPassword
from pbem.umpire.inbox.collect import Inbox
from pbem.umpire.inbox.held_listing import held_mail
from pbem.umpire.outbox.held_notes import write_held_notes
from pbem.umpire.outbox.letters import write_letters
from pbem.umpire.outbox.outbox import Outbox
from pbem.umpire.outbox.receipts import mark_read
from pbem.umpire.store.packed_mail import pack_old_mail
from pbem.umpire.store.secrecy import screened
from pbem.umpire.store.transaction import Transaction
from pbem.umpire.store.warnings import setup_warnings, unused_rolls
from pbem.umpire.turn.progress import Progress, no_progress
from pbem.umpire.turn.readiness import anonymised
from pbem.umpire.turn.reports import run_report, umpires_summary
from pbem.umpire.turn.resolve import TurnResult
from pbem.umpire.turn.run_folder import RunFolder
from pbem.umpire.turn.summary import RunSummary, for_dry_run
from pbem.umpire.turn.unreported import UnreportedRuns, report_can_wait


class RunOptions(Struct, frozen=True, kw_only=True):
    """How a run is carried out. What it plays depends on its `Flags` alone."""

    dry_run: bool = False
    ask: AskPassword | None = None
    """If given, the mail is fetched first."""
    keep_back: bool = False
    """The reports are to wait for the umpire's review."""
    earlier_mail: list[Path] | None = None
    """What the outbox held when the command began, if it has written more since."""
    progress: Progress = no_progress


def render(
    result: TurnResult,
    inbox: Inbox,
    digests: Mapping[Path, str],
    untold: list[str],
    notes: list[Problem],
    options: RunOptions,
) -> tuple[Transaction, RunSummary]:
    """`notes` are warnings from earlier in the run."""
    before, after, workbook = result.before, result.after, result.workbook
    standing = [*before.problems, *setup_warnings(before)]
    new = [*_unused_rolls(result), *screened(workbook.notes, before.rules, before.book, before.state)]
    new += rule_warnings(result.played.events, sealed=before.sealed)
    warnings = [*notes, *standing, *new]
    later = [name for name in result.readers if report_can_wait(result, name)]
    readers = [name for name in result.readers if name not in later]
    keep_back = options.keep_back and before.can_send and bool(set(readers) - {UMPIRE})

    if after.book.rows(ShowRow):  # Its tables are shown as the run leaves them.
        after = structs.replace(after, workbook=workbook.file)
    outbox = Outbox(after)
    folder, transaction = RunFolder(outbox, result), outbox.transaction
    unsent = folder.add_outdated_mail(inbox)
    unsent = [file for file in unsent if options.earlier_mail is None or file in options.earlier_mail]
    transaction.remember(left_unsent=frozenset(file.name for file in unsent))
    write_letters(outbox, inbox, result.turn, result.delayed)
    write_held_notes(outbox, result.inbox, before)
    for name in filter(after.addresses, later):
        outbox.add_note(name, Note(kind="rulings", heading=outbox.heading(name), text=""))
    summary_mail = None
    if not after.rules.solo:  # First, as its map is the largest, and is best drawn while memory is free.
        summary_mail = umpires_summary(outbox, result, [*map(str, warnings)], kept_back=keep_back)
    unreported = UnreportedRuns(before)
    for name in readers:
        options.progress(f"Writing the report for {name}")
        folder.add_report(name, last_report := run_report(outbox, result, name, unreported))
    if summary_mail:
        folder.add_report(None, last_report := summary_mail)
    folder.add_inbox(digests)
    chapter = folder.add_chapters()
    folder.add_record(workbook.data)

    mark_read(transaction, before.settings, result.inbox.posts)
    transaction.remember(
        deferred=tuple(before.deferred), paused=False, kept_back=keep_back, first_report=before.first_report
    )
    transaction.save_key(before.dice_key)
    transaction.after_commit.append(lambda: pack_old_mail(before))  # for an umpire who marks nothing as sent
    transaction.replace_workbook(
        workbook.data, replacing=before.workbook.data, last_run=after.settings.last_run
    )

    summary = RunSummary(
        turn=result.turn,
        turn_name=chapter.turn_name,
        turn_over=result.turn_over,
        next_turn_name=after.turn_name(),
        next_stage=after.settings.stage,
        over=after.over,
        battles_wait=any(wait.kind != "decision" for wait in result.waits),
        deadline=after.deadline,
        gazette=list(chapter.gazette),
        standings=list(chapter.standings),
        missing=result.missing,
        untold=[] if result.flags.end else anonymised(before, untold),
        held=held_mail(before, result.inbox),
        warnings=warnings,
        new_warnings=[*notes, *new],
        folder=folder.path,
        pages=folder.pages,
        posted=outbox.posted,
        unsent=unsent,
        me=before.me,
        sealed=before.sealed,
        solitaire=before.solitaire,
        can_send=before.can_send,
        to_send=any(transaction.mail_state.addressed[file.name][1] for file in outbox.posted),
        kept_back=keep_back,
        rules_fired=rules_fired(result.played.events) if options.dry_run else [],
    )
    return transaction, for_dry_run(summary, before, last_report) if options.dry_run else summary


def _unused_rolls(result: TurnResult) -> Iterator[Problem]:
    if result.turn_over:
        made = [roll for _, rolls in result.rolls for roll in rolls]
        yield from unused_rolls(result.before, result.turn, made, public=True)
