"""A run that only hands the orders to the umpire writes no report. The next one tells its news."""

from functools import cached_property
from itertools import takewhile

from msgspec import structs

from pbem.core.events import seen_by
from pbem.core.problems import Refused
from pbem.core.settings import RULINGS
from pbem.reports.documents import Edit, Report
from pbem.umpire.outbox.chronicle_chapters import chapters_in
from pbem.umpire.outbox.left_out import held_for_report
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.edits import Edits
from pbem.umpire.store.rule_sets import load_position
from pbem.umpire.store.runs import Run, run_that_left
from pbem.umpire.turn.resolve import TurnResult
from pbem.workbook import WorkbookFile


def report_can_wait(result: TurnResult, name: str) -> bool:
    """The run stopped for rulings, and has nothing for this reader that the next cannot tell."""
    if result.after.settings.stage != RULINGS or result.correction or result.after.rules.solo:
        return False
    mail = result.inbox.by_power.get(name)
    left_out = (mail and mail.reading.queries) or held_for_report(result.before, result.inbox, name)
    return not left_out and all(event.result == "pending" for event in seen_by(name, result.played.events))


class UnreportedRuns:
    """The latest runs of this turn, so far as they stopped for rulings."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._runs = [*takewhile(lambda run: run.record.next_stage == RULINGS, reversed(campaign.this_turn))]

    def added_to(self, report: Report, name: str) -> Report:
        """With the announcements, the umpire's edits and any missed turn that its reader was not told of."""
        for run in takewhile(lambda run: name not in run.record.reports, self._runs):
            said = [each for chapter in chapters_in(run) for each in chapter.proclamations]
            missed = self._campaign.correspondents[name].missed if name in run.record.missing else 0
            report = structs.replace(
                report,
                proclamations=[*said, *report.proclamations],
                edits=[*self._edits_seen(run, name), *report.edits],
                missed=report.missed or missed,
            )
        return report

    def _edits_seen(self, run: Run, name: str) -> list[Edit]:
        edits = self._edits.get(run.record.number)
        return edits.seen_by(name) if edits else []

    @cached_property
    def _edits(self) -> dict[int, Edits]:
        """Those made before each run."""
        found = {}
        for run in self._runs:
            try:
                rules, book, state, _ = load_position(WorkbookFile(run.folder / run.record.workbook))
            except Refused:
                continue  # A lost record stops no turn, and `pbem verify` names it.
            earlier = [each for each in self._campaign.runs if each.record.number < run.record.number]
            found[run.record.number] = Edits(rules, run_that_left(earlier, book.settings.last_run), state)
        return found
