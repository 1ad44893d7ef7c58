"""The campaign's public history, a chapter a run."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import msgspec
from msgspec import structs

from pbem.core.chart import Chart
from pbem.core.events import Event, seen_by
from pbem.reports.documents import Chapter, Proclamation, Topic
from pbem.reports.gazette import joined_topics
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.runs import CHAPTERS, Run

if TYPE_CHECKING:
    from pbem.reports import Renderer


def chapter_of(
    campaign: Campaign, renderer: "Renderer", turn: int, events: Sequence[Event], said: Sequence[Proclamation]
) -> Chapter:
    """What anyone may know of these events and of the position that `campaign` holds."""
    view, public = campaign.view(None), seen_by(None, events)
    return Chapter(
        turn=turn,
        turn_name=campaign.turn_name(turn) if turn else "The opening position",
        gazette=renderer.gazette(public),
        topics=renderer.topics(public),
        proclamations=said,
        standings=campaign.rules.standings(view),
        chart=campaign.rules.chart(view, public),
    )


def titled(chart: Chart, campaign: Campaign, turn_name: str) -> Chart:
    """A rule set names its map for the turn now open, but under a heading it must name that heading's."""
    return structs.replace(chart, title=f"{campaign.settings.name}, {turn_name}")


def chapters_of(campaign: Campaign) -> list[Chapter]:
    """A chapter for each turn, after one for the opening position."""
    chapters = [chapter for run in campaign.runs for chapter in chapters_in(run)]
    return [_joined(list(parts)) for _, parts in groupby(chapters, lambda chapter: chapter.turn)]


def chapters_in(run: Run) -> list[Chapter]:
    try:
        return msgspec.json.decode((run.folder / CHAPTERS).read_bytes(), type=list[Chapter])
    except (FileNotFoundError, msgspec.DecodeError):
        return []  # a history with a gap is better than none, and `pbem verify` names the file


def _joined(parts: list[Chapter]) -> Chapter:
    charts = [part.chart for part in parts]
    return structs.replace(
        parts[-1],
        gazette=[line for part in parts for line in part.gazette],
        topics=joined_topics(
            part.topics or [Topic("", {"": [*part.gazette]})] for part in parts if part.gazette
        ),
        proclamations=[said for part in parts for said in part.proclamations],
        chart=structs.replace(
            charts[-1],
            arrows=tuple(dict.fromkeys(arrow for chart in charts for arrow in chart.arrows)),
            battles=tuple(dict.fromkeys(place for chart in charts for place in chart.battles)),
        ),
    )
