"""The background, which is the same every turn: land and sea, coasts, borders, links and bars."""

from collections.abc import Sequence

from msgspec import Struct
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from pbem.core.board import Borders, two_way_borders
from pbem.core.chart import Place
from pbem.reports.colours import GRID, INK, OUT_OF_PLAY, PAPER, SEA, SEA_INK, WATERS, mixed
from pbem.reports.maps.draw.arrows import bar, link
from pbem.reports.maps.draw.canvas import Canvas
from pbem.reports.maps.layout import crossings
from pbem.reports.maps.layout.model import MapLayout, Pair
from pbem.reports.maps.shapes.geometry import Box, Line, box_round
from pbem.reports.maps.shapes.masks import Sprite

# Water grows paler in steps towards the shore, by how much land is near.
_SHALLOWS = [2 if shade > 44 else 1 if shade > 5 else 0 for shade in range(256)]
_TONES = [*WATERS, OUT_OF_PLAY, GRID, mixed(SEA, SEA_INK, 0.36), mixed(SEA, SEA_INK, 0.68), PAPER]
_FAINT_LIMIT, _LIMIT, _PAPER = range(len(_TONES) - 3, len(_TONES))
# Few shades of ink make a smaller file.
_INKS = 0, 0.3, 0.52, 0.76
_INK_BY_COVER = [(cover >= 45) + (cover >= 110) + (cover >= 175) for cover in range(256)]
TONE_STEP = len(_INKS)
"""Each tone has this many entries in the palette, one for each shade of ink over it."""
PAPER_INDEX = _PAPER * TONE_STEP


class Background(Struct, frozen=True):
    layout: MapLayout
    borders: Borders
    image: Image.Image
    """In a palette. Unless it is the club's picture, the last tone is the provinces' paper."""
    links: list[Sprite]
    bars: list[Sprite]
    keep_clear: list[Box]


def draw_background(places: Sequence[Place], picture: Image.Image | None, grid: str) -> Background:
    # Imported here, as most turns find the background in the cache.
    from pbem.reports.maps.layout.choose import choose_layout

    borders = two_way_borders({place.name: place.neighbours for place in places})
    layout = choose_layout(places, borders, picture, grid)
    seas = {place.name for place in places if place.sea}
    linked = {(a, b): a in seas or b in seas for a, b in crossings.linked(layout, borders)}
    if layout.picture:
        return Background(layout, borders, layout.picture, [], [], [])
    if layout.land is None:
        return Background(layout, borders, _roads(layout, linked), [], [], [])
    lines = {pair: crossings.crossing(layout, *pair) for pair in linked}
    walls = [layout.contacts[pair] for pair in crossings.barred(layout, borders)]
    clear = [box_round([end], 5) for line in lines.values() for end in line]
    clear += [box_round([wall[len(wall) // 2]], 8) for wall in walls]
    links = [link(line, by_sea=linked[pair]) for pair, line in lines.items()]
    bars = [bar(wall) for wall in walls]
    image = _inked(_land_and_sea(layout, layout.land), _outlines(layout))
    return Background(layout, borders, image, links, bars, clear)


def palette_of(tints: Sequence[str] = ()) -> bytes:
    """The background's palette, and then some more tones."""
    return bytes.fromhex("".join(mixed(tone, INK, ink)[1:] for tone in (*_TONES, *tints) for ink in _INKS))


def _roads(layout: MapLayout, by_sea: dict[Pair, bool]) -> Image.Image:
    """A blank background with the roads and sea lanes."""
    tones, roads = Image.new("L", layout.size, _PAPER), Canvas((0, 0, *layout.size), mode="L")
    for pair in by_sea:
        if by_sea[pair]:
            _paste_dashes(tones, crossings.road(layout, *pair), 2)
        else:
            roads.line(crossings.road(layout, *pair), 133, 3)
    return _inked(tones, roads.sprite().image)


def _land_and_sea(layout: MapLayout, land: Image.Image) -> Image.Image:
    nearness = land.reduce(3).filter(ImageFilter.GaussianBlur(3))
    whole = 0, 0, land.width / 3, land.height / 3
    tones = nearness.resize(land.size, Image.Resampling.BILINEAR, whole).point(_SHALLOWS)
    for line in layout.grid:
        ImageDraw.Draw(tones).line(line, _TONES.index(GRID), 2)
    for border in layout.sea_borders:
        _paste_dashes(tones, border.line, 1.5)
    tones.paste(_TONES.index(OUT_OF_PLAY), mask=land)
    for region in layout.regions.values():
        tones.paste(_PAPER, region.box, region.image)
    return tones


def _paste_dashes(tones: Image.Image, line: Line, width: float) -> None:
    canvas = Canvas(box_round(line, 2), mode="L")
    canvas.dashes(line, 255, width, 4, 3)
    dashes = canvas.sprite()
    for tone, least in ((_FAINT_LIMIT, 100), (_LIMIT, 180)):
        tones.paste(tone, dashes.box, dashes.image.point([0] * least + [255] * (256 - least)))


def _inked(tones: Image.Image, lines: Image.Image) -> Image.Image:
    image = ImageChops.add(tones.point(lambda tone: tone * TONE_STEP), lines.point(_INK_BY_COVER))
    image.putpalette(palette_of())
    return image


def _outlines(layout: MapLayout) -> Image.Image:
    canvas = Canvas((0, 0, *layout.size), mode="L")
    for border in layout.borders:
        canvas.line(border.line, 133, 1.5)
    for coast in layout.coasts:
        canvas.line(coast, 210, 1)
    return canvas.sprite().image
