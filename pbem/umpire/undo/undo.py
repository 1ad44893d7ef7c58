"""`pbem undo`: take the last run back, and keep what the umpire has done since."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from pbem.core.names import tidy
from pbem.core.problems import Refused, error
from pbem.umpire.outbox.outbox import Outbox
from pbem.umpire.outbox.unsent import has_gone
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.folder import Folder, free_name
from pbem.umpire.store.load import last_run_in, load_campaign, locked_folder
from pbem.umpire.store.packed_mail import unpack_run
from pbem.umpire.store.runs import Run, read_runs
from pbem.umpire.undo.correction import extend_withdrawal, withdraw_reports
from pbem.umpire.undo.keep_edits import keep_later_edits
from pbem.umpire.undo.return_mail import return_mail
from pbem.workbook import WorkbookFile, refuse_if_open


class Undone(Struct, frozen=True, kw_only=True):
    turn_name: str
    stage: str
    kept: Path
    """The workbook that was replaced."""
    edits: list[str] | None
    """The game's cells that were edited in it after the run. None if it was not touched at all."""
    conflicts: list[str]
    """The cells that both the run and the umpire changed, and what became of each."""
    rebuilt: bool
    """It could not be used, so the workbook from before the run has taken its place."""
    plays: str
    """The umpire's own power. Edits that it cannot see are not listed."""
    mail: int
    """How many files went back into the inbox."""
    newer: list[str]
    """The mail that came after the run, and now counts for the stage that is open again."""
    withdrawn: int
    """How many unsent reports and receipts were taken out of the outbox."""
    posted: list[Path]
    can_send: bool

    @property
    def of_edits(self) -> str:
        """What has become of the umpire's later work, in a sentence or two."""
        if self.rebuilt:
            return (
                "Some or all of it could not be read, so you have the workbook from before the run, with the "
                "edits that could be copied. Look in the replaced one for any other work of yours."
            )
        unseen = f" Those that {self.plays} cannot see are not listed." if self.plays else ""
        return "" if self.edits is None else f"Your edits since the run have been kept.{unseen}"


def undo(path: Path, correct: str | None = None, *, position: str | None = None) -> Undone:
    """`correct` is the reason to give the players, once they have had their reports."""
    if correct is not None and not correct.strip():
        raise Refused(error("--correct", "needs a reason, for the players to read."))
    with locked_folder(path, position=position) as folder:
        refuse_if_open(folder.workbook)
        run, present = _last_run(folder), folder.workbook.read_bytes()
        restored = keep_later_edits(
            load_campaign(folder, run.folder / run.record.workbook), run, _present(folder)
        )
        campaign = restored.campaign
        unsent = _unsent(campaign, run)
        if correct is None and reports_have_gone(campaign):
            message = f"the reports of {campaign.turn_name()} have gone out, so the players must be told why."
            raise Refused(error("", message, remedy="correct"))
        outbox, undone = Outbox(campaign), free_name(folder.undone / run.folder.name)
        transaction, last_run = outbox.transaction, campaign.settings.last_run
        unpack_run(folder, run.folder)
        transaction.after_commit.append(lambda: _unpack_last_turn(campaign))
        mail, newer = return_mail(campaign, transaction, run)
        transaction.move(run.folder, undone)
        for file in unsent:
            transaction.move(file, undone / "unsent" / file.name.replace(".eml", ".withdrawn"))
        transaction.write(kept := undone / "replaced" / folder.workbook.name, present)
        if correct:
            withdraw_reports(outbox, run, tidy(correct))
        else:
            extend_withdrawal(transaction, campaign, run)
        # Mail that was answered after the run is answered again once the run has been made again.
        answered = {key: number for key, number in campaign.mail_state.answered.items() if number <= last_run}
        transaction.remember(answered=answered, paused=True, kept_back=False)
        # Excel refuses a workbook with macros under the name of one without, and the reverse.
        workbook = campaign.workbook
        transaction.replace_workbook(
            workbook.data, replacing=present, last_run=last_run, suffix=workbook.path.suffix
        )
        transaction.commit()
        return Undone(
            turn_name=campaign.turn_name(),
            stage=campaign.settings.stage,
            kept=kept,
            edits=restored.edits,
            conflicts=restored.conflicts,
            rebuilt=restored.rebuilt,
            plays=campaign.settings.umpire_plays,
            mail=mail,
            newer=newer,
            withdrawn=len(unsent),
            posted=outbox.posted,
            can_send=campaign.can_send,
        )


def _last_run(folder: Folder) -> Run:
    numbers, (runs, damaged) = folder.runs(), read_runs(folder)
    if not numbers:
        raise Refused(error("", "there is no run to take back: turns/ has none."))
    if not runs or runs[-1].folder != numbers[max(numbers)]:
        raise Refused(error(damaged[-1].where, damaged[-1].message))
    run = runs[-1]
    if not (saved := run.folder / run.record.workbook).is_file():
        raise Refused(error(folder.name_of(saved), "is missing, so that run cannot be undone."))
    if (source := _present(folder)) and last_run_in(source) > run.record.number:
        message = (
            f"run {last_run_in(source)} was made elsewhere: its folder is not in turns/. Copy it here first."
        )
        raise Refused(error(source.setting("Last run")[1], message))
    return run


def _unpack_last_turn(campaign: Campaign) -> None:
    """Its reports are the latest again. Trouble with them is told if it too is undone."""
    with suppress(Refused, OSError):
        for run in campaign.runs[:-1]:
            if run.record.turn >= campaign.settings.turn - 1:
                unpack_run(campaign.folder, run.folder)


def _present(folder: Folder) -> WorkbookFile | None:
    """A workbook that is past reading is one of the things that undo is for."""
    try:
        return WorkbookFile(folder.workbook)
    except Refused:
        return None


def _unsent(campaign: Campaign, run: Run) -> list[Path]:
    """Its reports, and whatever was written since of the position that it left. Letters still go."""
    since = (name for name, number in campaign.mail_state.shows_run.items() if number == run.record.number)
    files = (campaign.folder.outbox / name for name in dict.fromkeys([*run.record.posted, *since]))
    waiting = campaign.folder.unsent_mail()
    return [file for file in files if file in waiting]


def reports_have_gone(campaign: Campaign) -> bool:
    """Whether a report of the latest run has been sent to a player, or marked as sent."""
    record, folder, me = campaign.runs[-1].record, campaign.folder, campaign.me
    reports = zip(record.reports, record.posted, strict=False)
    return any(has_gone(folder, name) for reader, name in reports if reader != me)
