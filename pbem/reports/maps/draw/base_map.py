"""The base map, which readers share: the background with owners' colours and terrain, but no names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from pbem.core.chart import Place
from pbem.core.names import fold
from pbem.reports.colours import INK, MARGIN, PAPER, SEA, SEA_INK, TINTS, OwnerStyle, mixed
from pbem.reports.maps.draw import terrain
from pbem.reports.maps.draw.annotations import Annotations, disc_box
from pbem.reports.maps.draw.background import PAPER_INDEX, TONE_STEP, Background, palette_of
from pbem.reports.maps.draw.canvas import Canvas, paste_sprite
from pbem.reports.maps.layout.model import MapLayout
from pbem.reports.maps.shapes.geometry import box_at, box_round, ring
from pbem.reports.maps.shapes.masks import Sprite, as_bits, polygon_mask, union

# An owner's land is tinted lightly, and more strongly near its edge.
_TINT_BY_DEPTH = [TONE_STEP * (1 + (depth < 249) + (depth < 206)) for depth in range(256)]
_HATCHES = (
    lambda x, y: False,
    lambda x, y: (x + y) % 12 < 2,
    lambda x, y: x % 12 in (4, 5, 6, 7) and y % 12 in (4, 5, 6, 7),
    lambda x, y: (x - y) % 12 < 2,
    lambda x, y: y % 12 < 2,
    lambda x, y: x % 12 < 2,
)


class BaseMap(Struct, frozen=True):
    background: Background
    image: Image.Image
    marks: dict[str, Image.Image]
    """The mark of each terrain."""


def draw_base_map(
    background: Background,
    annotations: Annotations,
    places: Sequence[Place],
    styles: Mapping[str, OwnerStyle],
) -> BaseMap:
    layout, image = background.layout, background.image.convert("RGB")
    marks = {} if layout.picture else terrain.marks_for(place.terrain for place in places if not place.sea)
    if not layout.disc:
        _colour_realms(image, background, places, styles)
    for place in places:
        mark = marks.get(fold(place.terrain))
        if layout.disc:
            paste_sprite(_disc(place, layout, styles.get(place.owner), mark), image)
        elif mark:
            for corner in annotations.terrain_marks.get(place.name, ()):
                image.paste(mark, corner, mark)
    for sprite in (*background.bars, *background.links):
        paste_sprite(sprite, image)
    return BaseMap(background, image, marks)


def tinted(paper: Image.Image, realm: Image.Image, style: OwnerStyle) -> Image.Image:
    """A piece of the background in an owner's colour. Only what the realm's mask covers is of use."""
    steps = realm.filter(ImageFilter.BoxBlur(6)).point(_TINT_BY_DEPTH)
    if style.hatch:
        steps.paste(0, mask=_hatching(style.hatch, realm.size))
    picture = ImageChops.add(paper, steps)
    picture.putpalette(palette_of([mixed(PAPER, style.colour, strength / 255) for strength in TINTS]))
    return picture.convert("RGB")


def _hatching(hatch: int, size: tuple[int, int]) -> Image.Image:
    width, height = size
    tile = [bytes(255 if _HATCHES[hatch](x, y) else 0 for x in range(12)) for y in range(12)]
    band = b"".join((row * (width // 12 + 1))[:width] for row in tile)
    return Image.frombytes("L", size, band * (height // 12 + 1))


@lru_cache(maxsize=256)
def swatch(style: OwnerStyle | None) -> Image.Image:
    """A sample of an owner's land, or of nobody's."""
    realm = ImageOps.expand(Image.new("L", (38, 26), 255), 1)
    paper = Image.new("P", realm.size, PAPER_INDEX)
    picture = tinted(paper, realm, style) if style else Image.new("RGB", realm.size, PAPER)
    ImageDraw.Draw(picture).rectangle((0, 0, 39, 27), outline=INK)
    return picture.convert("RGBA")


def _colour_realms(
    image: Image.Image, background: Background, places: Sequence[Place], styles: Mapping[str, OwnerStyle]
) -> None:
    owners = {place.name: place.owner for place in places if place.owner in styles and not place.sea}
    layout, realms = background.layout, defaultdict(list)
    for name, owner in owners.items():
        realms[owner].append(layout.regions[name])
    for owner, regions in realms.items():
        realm = union(regions, 8)
        picture = tinted(background.image.crop(realm.box), realm.image, styles[owner])
        image.paste(picture, realm.box, as_bits(realm.image))
    for border in layout.borders:
        if owners.get(border.places[0]) != owners.get(border.places[1]):
            canvas = Canvas(box_round(border.line, 3), mode="L")
            canvas.line(border.line, 200, 2.5)
            frontier = canvas.sprite()
            image.paste(INK, frontier.box, frontier.image)


def _disc(place: Place, layout: MapLayout, style: OwnerStyle | None, mark: Image.Image | None) -> Sprite:
    spot, radius = layout.spots[place.name], layout.disc
    canvas = Canvas(disc_box(place.name, layout), 3)
    canvas.disc(spot, radius + 1.5, MARGIN)
    canvas.disc(spot, radius, SEA_INK if place.sea else INK)
    canvas.disc(spot, radius - 1.7, SEA if place.sea else style.colour if style else PAPER)
    if mark and style:
        canvas.disc(spot, radius - 8, mixed(PAPER, style.colour, TINTS[0] / 255))
    disc = canvas.sprite()
    middle = disc.image.width / 2, disc.image.height / 2
    if mark and not place.sea:
        disc.image.alpha_composite(mark, box_at(middle, mark.size)[:2])
    if style and style.hatch:
        face = polygon_mask([ring(middle, radius - 3, 16)], (0, 0, *disc.image.size)).image
        disc.image.paste(PAPER, mask=ImageChops.darker(face, _hatching(style.hatch, face.size)))
    return disc
