"""The commands that put a mistake right, or show that there was none."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import command, how_to_send, near, say, say_next, section
from pbem.cli.group import PROBLEM, campaign_path
from pbem.core.names import counted

if TYPE_CHECKING:
    from pbem.umpire.commands.verify_report import Finding


@click.command()
@campaign_path
@click.option(
    "--correct", metavar="REASON", help="The reports have gone out: tell the players why they are void."
)
def undo(path: Path, correct: str | None) -> None:
    """Take the last run back, with its mail and its unsent reports. Your later edits stay."""
    from pbem.umpire.undo.undo import undo

    undone = undo(path, correct)
    say(f"Back at {undone.turn_name}, stage {undone.stage}.", bold=True)
    if undone.plays:
        say("Its mail went back into the inbox, and any unsent reports came out of the outbox.")
    if undone.mail and not undone.plays:
        say(f"{counted(undone.mail, 'file')} went back into the inbox.")
    if undone.withdrawn and not undone.plays:
        say(f"{counted(undone.withdrawn, 'unsent mail')} came out of the outbox.")
    say(f"The workbook that this replaced is kept as {near(undone.kept)}.")
    if undone.of_edits:
        say(undone.of_edits)
    section("Edited since the run", undone.edits or ())
    section("Changed both by the run and by you", undone.conflicts)
    if undone.plays:
        say("Mail that has come since may count too. Take out any that is meant for later.")
    else:
        section("This newer mail now counts too. Take out any that is meant for later", undone.newer)
    again = f"mend the workbook, and {command('run', path)}."
    if undone.posted:
        say(f"Wrote {counted(len(undone.posted), 'mail')} with your reason.")
        say_next(f"{how_to_send(path, can_send=undone.can_send)} Then {again}")
        return
    if not undone.can_send and not correct:
        say("\nNone of its reports was marked as sent. If you did send any, run it again unchanged,")
        say('and take it back with `pbem undo --correct "the reason"`.')
    say_next(again)


@click.command()
@click.argument("path", metavar="[PATH | REPORT]", default=".", type=click.Path(path_type=Path))
@click.argument("earlier", metavar="[EARLIER_REPORT]", required=False, type=click.Path(path_type=Path))
def verify(path: Path, earlier: Path | None) -> None:
    """Check the dice of a player's report, or replay a whole campaign."""
    whole = path.is_dir() or path.suffix.lower() in (".xlsx", ".xlsm")
    if whole and earlier:
        raise click.UsageError("An earlier report goes with a report, not with a campaign.")
    if whole:
        from pbem.umpire.commands.verify_campaign import verify_campaign

        findings: Iterable[Finding] = verify_campaign(path)
    else:
        from pbem.umpire.commands.verify_report import verify_report

        findings = verify_report(path, earlier)
    verdicts = set()
    for finding in findings:
        verdicts.add(finding.verdict)
        label = {"mismatch": "MISMATCH: ", "not comparable": "Not comparable: "}.get(finding.verdict, "")
        say(label + finding.text, colour="red" if finding.verdict == "mismatch" else None)
    if "mismatch" in verdicts:
        say_next("look for the true copy of what is named." if whole else "show this to the umpire.")
        raise click.exceptions.Exit(PROBLEM)
    say_next("nothing. All that could be checked agrees.")


@click.command()
@campaign_path
@click.option("--turn", type=click.IntRange(1), metavar="N", help="Only the mail of this turn.")
def unpack(path: Path, turn: int | None) -> None:
    """Put the mail of old turns back as it was before it was packed, with its pictures."""
    from pbem.umpire.commands.unpack import unpack

    if runs := unpack(path, turn):
        say(f"Unpacked the mail of {counted(len(runs), 'run')}. It is back in sent/ and in turns/.")
    else:
        say(f"No mail of turn {turn} is packed." if turn else "No mail is packed.")
    say_next(f"{command('status', path)} says where the turn stands.")


COMMANDS = (undo, verify, unpack)
