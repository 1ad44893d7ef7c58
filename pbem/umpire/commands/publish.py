"""`pbem map` and `pbem chronicle`: pictures and pages of the campaign, which change nothing in it."""

from pathlib import Path

from msgspec import structs

from pbem.core.names import slug
from pbem.core.problems import Refused, error
from pbem.umpire.outbox.chronicle_chapters import chapter_of, chapters_of, titled
from pbem.umpire.outbox.outbox import map_renderer_for, renderer_for
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.load import open_campaign
from pbem.umpire.turn.progress import Progress, no_progress


def map_of(campaign: Campaign, power: str | None = None) -> bytes:
    """The present position as a PNG: as a power sees it, or all that the umpire may see."""
    reader = campaign.own_power(power) if power else campaign.settings.umpire_plays
    chart = campaign.rules.chart(campaign.view(reader) if reader else campaign.state, ())
    return map_renderer_for(campaign).draw(structs.replace(chart, reader=reader if power else ""))


def draw_map(path: Path, power: str | None = None, out: Path | None = None) -> Path:
    with open_campaign(path, read_only=True) as campaign:
        if not (picture := map_of(campaign, power)):
            raise Refused(error("Provinces", "this campaign has no map. To have one, fill in this sheet."))
        name = "-".join(["map", *filter(None, [power and slug(power)]), f"turn-{campaign.settings.turn}.png"])
        file = (out / name if out.is_dir() else out) if out else campaign.folder.root / name
        if file.suffix.lower() != ".png":
            raise Refused(error("--out", f"a map is a PNG picture. Name it {file.with_suffix('.png').name}."))
        if file.resolve() == (campaign.folder.root / campaign.settings.map_picture).resolve():
            raise Refused(error("--out", f"{file.name} is the club's own Map picture. Choose another name."))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(picture)
        return file


def chronicle(path: Path, out: Path | None = None, *, progress: Progress = no_progress) -> Path:
    """Write the public history as a static page. Returns its index.html."""
    with open_campaign(path, read_only=True) as campaign:
        renderer, map_renderer = renderer_for(campaign), map_renderer_for(campaign)
        chapters = chapters_of(campaign) or [chapter_of(campaign, renderer, 0, (), ())]
        maps = []
        for chapter in chapters:
            progress(f"Drawing {chapter.turn_name}")
            maps.append(map_renderer.draw(titled(chapter.chart, campaign, chapter.turn_name)))
        return renderer.chronicle(
            campaign.settings.name, chapters, maps, out or campaign.folder.root / "chronicle"
        )
