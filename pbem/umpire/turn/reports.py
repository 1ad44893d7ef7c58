"""The reports of a run: each power's, made from its view, and the umpire's summary."""

from collections.abc import Sequence

from msgspec import structs

from pbem.core.events import seen_by
from pbem.reports.documents import ArrivedLetter, RenderedMail, Summary
from pbem.umpire.outbox.chronicle_chapters import titled
from pbem.umpire.outbox.delayed_letters import letters_due
from pbem.umpire.outbox.left_out import held_for_report
from pbem.umpire.outbox.outbox import Outbox
from pbem.umpire.outbox.reports import dice_commitment, render_with_map, report_for, with_rolls_revealed
from pbem.umpire.store.secrecy import waits_in_words
from pbem.umpire.turn.resolve import TurnResult
from pbem.umpire.turn.unreported import UnreportedRuns


def run_report(outbox: Outbox, result: TurnResult, name: str, unreported: UnreportedRuns) -> RenderedMail:
    reader = result.after.reader(name)
    dice = dice_commitment(result.after, result.next_take)
    power_mail = result.inbox.by_power.get(name)
    fights = any(reader is None or name in wait.powers for wait in result.waits if wait.kind != "decision")
    report = structs.replace(
        report_for(outbox, name, seen_by(name, result.played.events), result.turn),
        kind="final"
        if result.after.over
        else "battle"
        if fights
        else "turn"
        if result.turn_over
        else "interim",
        played=result.turn,
        played_name=result.after.turn_name(result.turn),
        orders=result.played.wordings.get(name, ()),
        by_computer=name in result.terms.computer,
        missed=outbox.powers[name].missed if name in result.missing else 0,
        not_understood=power_mail.reading.queries if power_mail else (),
        held=held_for_report(result.before, result.inbox, name),
        letters=_letters_for(result, name),
        edits=result.edits.seen_by(reader),
        proclamations=result.proclamations,
        dice=with_rolls_revealed(dice, result.turn, result.rolls, name) if result.turn_over else dice,
        correction=result.correction,
    )
    return render_with_map(outbox, name, unreported.added_to(report, name))


def _letters_for(result: TurnResult, name: str) -> list[ArrivedLetter]:
    campaign = result.before
    due = letters_due(campaign, result.delayed, over=result.after.over) if result.turn_over else []
    return [
        ArrivedLetter(
            campaign.renamed.get(each.author, each.author), each.text, campaign.turn_name(each.turn)
        )
        for each in due
        if campaign.renamed.get(each.reader, each.reader) == name
    ]


def umpires_summary(
    outbox: Outbox, result: TurnResult, warnings: Sequence[str], *, kept_back: bool
) -> RenderedMail:
    """An umpire who plays is told the public news alone."""
    campaign, plays = result.after, bool(result.after.settings.umpire_plays)
    view = campaign.view(None) if plays else campaign.state
    events = seen_by(None, result.played.events) if plays else result.played.events
    queries = {power: power_mail.reading.queries for power, power_mail in result.inbox.by_power.items()}
    paper = Summary(
        heading=outbox.heading(None),
        played=result.turn,
        played_name=campaign.turn_name(result.turn),
        events=campaign.rules.with_hindsight(view, None, events),
        orders={} if plays else {**result.played.wordings},
        not_understood={} if plays else {power: lines for power, lines in queries.items() if lines},
        missing=result.missing,
        by_computer=result.terms.computer,
        waiting_for=waits_in_words(result.waits, campaign.settings.umpire_plays),
        held=[f"{campaign.folder.name_of(held.file)}: {held.message}" for held in result.inbox.held],
        warnings=warnings,
        proclamations=result.proclamations,
        standings=campaign.rules.standings(view),
        kept_back=kept_back,
    )
    chart = titled(campaign.rules.chart(view, events), campaign, paper.played_name)
    return outbox.renderer.summary(paper, outbox.map_renderer.draw(chart))
