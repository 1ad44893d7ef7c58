"""What every report has: the position, the map and the dice, as its reader may know them."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import structs

from pbem.core.dice import Roll, commitment_to, seed_for
from pbem.core.events import Event
from pbem.core.records import Notice
from pbem.core.sheets import fields_of
from pbem.core.show_sheet import ShownTable
from pbem.house_rules.records import has_house_rules
from pbem.reports.documents import DiceAccount, RenderedMail, Report
from pbem.umpire.outbox.chronicle_chapters import chapters_of, titled
from pbem.umpire.outbox.outbox import Outbox
from pbem.umpire.store.campaign import Campaign


def position_report(outbox: Outbox, name: str, kind: Literal["position", "welcome"]) -> RenderedMail:
    campaign = outbox.campaign
    report = structs.replace(
        report_for(outbox, name, (), turn=0 if kind == "welcome" else None),
        kind=kind,
        dice=dice_commitment(campaign, campaign.take),
        story=[chapter for chapter in chapters_of(campaign) if chapter.turn] if kind == "welcome" else (),
    )
    return render_with_map(outbox, name, report)


def report_for(outbox: Outbox, name: str, events: Sequence[Event], turn: int | None) -> Report:
    """What every report has: the position as its reader knows it."""
    campaign = outbox.campaign
    view, settings = campaign.view(name), campaign.settings
    notices = (notice for notice in campaign.book.rows(Notice) if notice.turn in (None, turn))
    public = (field.name for field in fields_of(type(settings)) if not field.column.quiet)
    return Report(
        kind="position",
        heading=outbox.heading(name),
        events=events,
        notices=[notice.text for notice in notices if name in notice.to or not notice.to],
        position=campaign.rules.position(view, campaign.reader(name), events),
        tables=_tables_for(outbox, campaign.reader(name)),
        standings=campaign.rules.standings(view),
        settings={field: msgspec.to_builtins(getattr(settings, field)) for field in public},
        has_house_rules=has_house_rules(settings),
    )


def _tables_for(outbox: Outbox, reader: str | None) -> list[ShownTable]:
    if not outbox.shown_tables:
        return []
    rules, state = outbox.campaign.rules, outbox.campaign.state
    allies, sight = rules.allies(state, reader) if reader else (), rules.sight(state, reader)
    tables = (table.for_reader(reader, allies, sight) for table in outbox.shown_tables)
    return [table for table in tables if table.rows]


def render_with_map(outbox: Outbox, name: str, report: Report) -> RenderedMail:
    campaign = outbox.campaign
    chart = campaign.rules.chart(campaign.view(name), report.events)
    chart = titled(chart, campaign, report.played_name or report.heading.turn_name)
    chart, maps = structs.replace(chart, reader=campaign.reader(name) or ""), outbox.map_renderer
    told = campaign.rules.with_hindsight(campaign.view(name), campaign.reader(name), report.events)
    theatre = maps.draw_theatre(chart) if chart.reader and chart.places else None
    return outbox.renderer.report(structs.replace(report, events=told), maps.draw(chart), theatre)


def dice_commitment(campaign: Campaign, take: int) -> DiceAccount:
    """The commitment to the dice of the turn now open."""
    if campaign.over:
        return DiceAccount()
    turn = campaign.settings.turn
    return DiceAccount(next_turn=turn, next_commitment=commitment_to(seed_for(campaign.dice_key, turn, take)))


def with_rolls_revealed(
    account: DiceAccount, turn: int, rolls: Sequence[tuple[str, Sequence[Roll]]], power: str | None
) -> DiceAccount:
    """Add a finished turn's seed, and the rolls that the power may see, from each run's seed and rolls."""
    by_seed: dict[str, list[Roll]] = {}
    for seed, made in rolls:
        visible = (roll for roll in made if roll.seen_by is None or power in roll.seen_by)
        by_seed.setdefault(seed, []).extend(structs.replace(roll, seen_by=None) for roll in visible)
    *earlier, last = (
        DiceAccount(turn=turn, seed=seed, commitment=commitment_to(seed), rolls=made)
        for seed, made in by_seed.items()
    )
    return structs.replace(
        last, next_turn=account.next_turn, next_commitment=account.next_commitment, earlier=earlier
    )
