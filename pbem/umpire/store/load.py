"""Loading a campaign: take the lock, finish a commit that was cut short, read it, find its problems."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from pbem.core.board import check_positions
from pbem.core.book import Book
from pbem.core.calendar import check_turn_names
from pbem.core.problems import Problem, error, has_errors, refuse_errors, warning
from pbem.core.ruleset import RuleSet
from pbem.core.rulings import check_rulings_stage
from pbem.core.words import Words, activate
from pbem.umpire.store.campaign import Campaign, views_of
from pbem.umpire.store.club_words import read_words
from pbem.umpire.store.deadlines import check_calendar
from pbem.umpire.store.file_moves import clear_leftovers
from pbem.umpire.store.folder import Folder, new_key
from pbem.umpire.store.mail_state import read_mail_state
from pbem.umpire.store.missing_data import check_missing_data
from pbem.umpire.store.renames import renamed_powers
from pbem.umpire.store.rule_sets import load_position
from pbem.umpire.store.runs import AFTER, read_runs, run_that_left
from pbem.umpire.store.secrecy import screened
from pbem.umpire.store.shown_tables import read_shown_tables
from pbem.umpire.store.staleness import StalePage, position_id
from pbem.umpire.store.transaction import recover
from pbem.workbook import WorkbookFile, conflicted_copies, workbook_bytes

Position = tuple[RuleSet[Any], Book, Any, list[Problem]]


@contextmanager
def locked_folder(path: Path, *, read_only: bool = False, position: str | None = None) -> Iterator[Folder]:
    """The folder, locked, and with no commit left half made.

    `read_only` makes no lock file: where there is none, no command is at work. `position` is the
    `position_id` of a desk page, which is refused if the campaign has moved on since.
    """
    folder = Folder.at(path)
    with nullcontext() if read_only and not folder.lock_file.exists() else folder.locked():
        recover(folder, lambda: last_run_in(WorkbookFile(folder.workbook)))
        folder.file_finished_mail()
        clear_leftovers(folder)
        if position not in (None, position_id(folder)):
            raise StalePage
        yield folder


@contextmanager
def open_campaign(path: Path, *, read_only: bool = False, position: str | None = None) -> Iterator[Campaign]:
    """A campaign that is fit to play. Its `problems` are warnings."""
    with locked_folder(path, read_only=read_only, position=position) as folder:
        yield load_playable(folder)


@contextmanager
def reading_campaign(path: Path) -> Iterator[Campaign]:
    """The campaign with its errors too, for reading only. The same workbook is not parsed twice running."""
    with locked_folder(path, read_only=True) as folder:
        workbook, words, position = _parsed(folder.workbook, workbook_bytes(folder.workbook))
        activate(words)
        yield _campaign_of(folder, workbook, position)


@lru_cache(maxsize=1)
def _parsed(path: Path, data: bytes) -> tuple[WorkbookFile, Words, Position]:
    workbook = WorkbookFile(path, data)
    activate(words := read_words(workbook))
    return workbook, words, load_position(workbook)


def load_playable(folder: Folder) -> Campaign:
    campaign = load_campaign(folder)
    refuse_errors(campaign.problems)
    return campaign


def load_campaign(folder: Folder, file: Path | None = None) -> Campaign:
    """The campaign, or an earlier workbook of it, with its errors too. Raises if it cannot be read at all."""
    workbook = WorkbookFile(file or folder.workbook)
    if file is None:
        activate(read_words(workbook))
    return _campaign_of(folder, workbook, load_position(workbook))


def _campaign_of(folder: Folder, workbook: WorkbookFile, position: Position) -> Campaign:
    rules, book, state, faults = position
    runs, damaged = read_runs(folder)
    mail_state, unreadable = read_mail_state(folder), workbook.read(rules.layout)[1]
    # A book with unreadable cells has no view, so an umpire who plays hears of those cells first.
    has_no_view = book.settings.umpire_plays and has_errors(unreadable)
    problems = [
        *(unreadable if has_no_view else screened(faults, rules, book, state)),
        *check_missing_data(workbook, rules.layout, runs),
        *read_shown_tables(workbook, rules.layout, book)[1],
        *check_rulings_stage(book),
        *check_positions(book),
        *check_calendar(book),
        *check_turn_names(book),
        *_check_picture(folder, book),
        *_check_copies(folder, book),
        *damaged,
    ]
    return Campaign(
        folder=folder,
        workbook=workbook,
        rules=rules,
        book=book,
        state=state,
        view=views_of(rules, state),
        problems=list(dict.fromkeys(problems)),
        runs=runs,
        mail_state=mail_state,
        renamed=renamed_powers(book, rules.layout, mail_state, run_that_left(runs, book.settings.last_run)),
        dice_key=folder.saved_key() or new_key(),
        now=datetime.now(UTC),
    )


def last_run_in(workbook: WorkbookFile) -> int:
    number = re.match(r"[0-9]+", workbook.setting("Last run")[0])
    return int(number[0]) if number else 0


def _check_picture(folder: Folder, book: Book) -> Iterator[Problem]:
    name = book.settings.map_picture
    picture = (folder.root / name).resolve()
    if name and not (picture.is_relative_to(folder.root.resolve()) and picture.is_file()):
        message = f'there is no picture "{name}" in the campaign folder. Put it there, or clear this cell.'
        yield error(book.setting_cell("map_picture"), message)


def _check_copies(folder: Folder, book: Book) -> Iterator[Problem]:
    """A synced folder can bring an old workbook back, or set a second beside it."""
    for copy in conflicted_copies(folder.workbook):
        message = (
            "looks like a conflicted copy of the workbook. Take any edits you need from it, and remove it."
        )
        yield warning(copy.name, message)
    runs = folder.runs()
    if runs and (latest := max(runs)) > book.settings.last_run:
        after = runs[latest] / AFTER
        newest = folder.name_of(next(after.glob("[!.~]*.xls[xm]"), after / folder.workbook.name))
        message = (
            f"this workbook is an old copy, from before run {latest}. To go on from that run, copy {newest} "
            "over it. Or take that run back."
        )
        yield error(book.setting_cell("last_run"), message, remedy="undo")
