"""Places each name and its signs, as large as its province allows and clear of all others."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct
from PIL import Image

from pbem.core.board import hex_at
from pbem.core.chart import Place
from pbem.reports.colours import INK, MARGIN, SEA, SEA_INK
from pbem.reports.maps.draw import symbols, text
from pbem.reports.maps.draw.canvas import Canvas
from pbem.reports.maps.draw.text import BOLD, ITALIC, ROMAN
from pbem.reports.maps.layout.model import MapLayout, is_water
from pbem.reports.maps.shapes.free_space import FreeSpace
from pbem.reports.maps.shapes.geometry import Box, Point, Size, box_round, centre_of
from pbem.reports.maps.shapes.masks import Sprite

SMALLEST = 18
"""The least size of a name, in pixels."""
_SLACK = 22
"""How much further than usual from its place's centre a name may go when it has to move."""


class Label(Struct, frozen=True):
    sprite: Sprite
    points: int
    """The size of its letters, in pixels."""
    pointer: Sprite | None
    """A line to its place, if there was no room there."""


def place_labels(places: Sequence[Place], layout: MapLayout, space: FreeSpace) -> dict[str, Label]:
    """The smallest provinces are labelled first, and seas last."""
    # A hex of open water needs a name in the workbook, but "Sea B5" is only clutter on a map.
    named = [
        p for p in places if hex_at(p.name) or not (is_water(p.terrain) and any(map(str.isdigit, p.name)))
    ]
    named.sort(key=lambda place: (place.sea, layout.index.area(place.name), place.name))
    return {place.name: place_label(place, layout, space) for place in named}


def pointer(box: Box, spot: Point) -> Sprite:
    start = min(max(spot[0], box[0]), box[2]), min(max(spot[1], box[1]), box[3])
    canvas = Canvas(box_round([start, spot], 5))
    canvas.line([start, spot], MARGIN, 4)
    canvas.disc(spot, 4.5, MARGIN)
    canvas.line([start, spot], INK, 2)
    canvas.disc(spot, 3.5, INK)
    return canvas.sprite()


def place_label(
    place: Place, layout: MapLayout, space: FreeSpace, smallest: int = SMALLEST, old: Label | None = None
) -> Label:
    """Take a free box for a place's label. If an `old` one has to move, it keeps its size where it can."""
    face, ink = (ITALIC, SEA_INK) if place.sea else (ROMAN, INK)
    halo = SEA if place.sea and not layout.disc else MARGIN
    signs, index = _signs(place), layout.index_for(place.name)
    x, y = spot = layout.spots[place.name]
    reach = 2 * layout.disc + 36 if layout.disc else layout.spacing * (0.5 if place.sea else 0.22)
    reach += _SLACK if old else 0
    home = index.of(place.name) if place.name in index.squares else None
    # A name may hang over the coast, but not over another province.
    foreign = None if layout.disc else layout.index.of_others(place.name)
    for name, points in _text_options(place, layout, smallest, old):
        width, height = text.text_size(name, face, points)
        size: Size = (max(width, signs.width), height + signs.height) if signs else (width, height)
        # Above the spot, which leaves room there for a counter, or else under a disc.
        target = x, y + (layout.disc + size[1] / 2 + 1 if layout.disc else -8)
        if box := space.nearest(target, size, reach, centred_on=home, clear_of=foreign):
            break
    box = (
        box
        or space.nearest(target, size, reach, centred_on=home)
        or space.nearest(target, size, reach + 20, clear_of=foreign)
        or space.anywhere(target, size)
    )
    space.take(box)
    if old and (old.points, old.sprite.image.size) == (points, size):
        picture = old.sprite.image
    else:
        picture = text.text_image(name, face, points, ink, halo)
        picture = _one_above_another(signs, picture) if signs else picture
    middle = centre_of(box)
    astray = not layout.holds(place.name, middle) and math.dist(middle, spot) > 30
    return Label(Sprite(box, picture), points, pointer(box, spot) if astray else None)


def _one_above_another(upper: Image.Image, lower: Image.Image) -> Image.Image:
    picture = Image.new("RGBA", (max(upper.width, lower.width), upper.height + lower.height))
    for part, top in ((upper, 0), (lower, upper.height)):
        picture.paste(part, ((picture.width - part.width) // 2, top))
    return picture


def _text_options(
    place: Place, layout: MapLayout, smallest: int, old: Label | None
) -> Iterator[tuple[str, int]]:
    name = text.shortened(place.name)
    largest = old.points if old else min(30, round(14.5 + layout.spacing / 10)) - (2 if place.sea else 0)
    for points in (*range(largest, smallest, -4 if old else -2), smallest):
        for option in dict.fromkeys((name, text.in_two_lines(name))):
            yield option, points


def _signs(place: Place) -> Image.Image | None:
    drawn = (place.capital, symbols.capital), (place.city, symbols.city), (place.fort, symbols.fort)
    signs = [sign() for shown, sign in drawn if shown]
    if place.note:
        signs.append(text.text_image(text.shortened(place.note, 10), BOLD, 20, INK, MARGIN))
    return text.side_by_side(signs) if signs else None
