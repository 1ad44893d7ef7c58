"""Masks: black and white pictures of parts of the map."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from PIL import Image, ImageDraw, ImageOps

from pbem.reports.maps.shapes.free_space import SQUARE
from pbem.reports.maps.shapes.geometry import Box, Line, Size, box_round, size_of


class Sprite(Struct, frozen=True):
    """A small mask or picture, and the part of the map that it covers."""

    box: Box
    image: Image.Image


def as_bits(mask: Image.Image) -> Image.Image:
    """The mask with one bit to a pixel, which is quicker to paste through and smaller to store."""
    return mask.convert("1", dither=Image.Dither.NONE)


def polygon_mask(outlines: Sequence[Line], box: Box | None = None) -> Sprite:
    box = box or box_round((point for outline in outlines for point in outline), 1)
    mask = Image.new("L", size_of(box))
    draw = ImageDraw.Draw(mask)
    for outline in outlines:
        draw.polygon([(x - box[0], y - box[1]) for x, y in outline], 255)
    return Sprite(box, mask)


def crop(sprite: Sprite, box: Box) -> Image.Image:
    """The part of a sprite that lies in a box of the map, blank where it has none."""
    left, top = sprite.box[:2]
    return sprite.image.crop((box[0] - left, box[1] - top, box[2] - left, box[3] - top))


def trimmed(sprite: Sprite) -> Sprite:
    """A mask without its blank margins, still aligned to the squares of FreeSpace."""
    left, top, right, bottom = sprite.image.getbbox() or (0, 0, *sprite.image.size)
    x, y = sprite.box[:2]
    box = (
        x + left - left % SQUARE,
        y + top - top % SQUARE,
        x + right + SQUARE,
        y + bottom + SQUARE,
    )
    return Sprite(box, crop(sprite, box))


def union(sprites: Sequence[Sprite], margin: int = 0) -> Sprite:
    box = box_round((corner for sprite in sprites for corner in (sprite.box[:2], sprite.box[2:])), margin)
    mask = Image.new("L", size_of(box))
    for sprite in sprites:
        mask.paste(255, (sprite.box[0] - box[0], sprite.box[1] - box[1]), sprite.image)
    return Sprite(box, mask)


def flood_fill(start: Size, mask: Image.Image) -> Image.Image:
    """The part of a mask that can be reached from one pixel.

    The pixels are the bits of one integer, which floods far faster than ImageDraw.floodfill.
    """
    framed = as_bits(ImageOps.expand(mask, 1))
    packed = framed.tobytes()
    row = 8 * len(packed) // framed.height
    allowed = int.from_bytes(packed)
    reached, before = 1 << (8 * len(packed) - 1 - (start[1] + 1) * row - (start[0] + 1)), 0
    strides = [*_strides(allowed, 1), *_strides(allowed, row)]
    while reached != before:
        before = reached
        for stride, starts in strides:
            reached |= (reached & starts) << stride | reached >> stride & starts
    return ImageOps.crop(Image.frombytes("1", framed.size, reached.to_bytes(len(packed))), 1).convert("L")


def _strides(allowed: int, stride: int) -> Iterator[tuple[int, int]]:
    """Strides that double in length, each with the pixels from which it can be taken without a gap."""
    starts = allowed & allowed >> stride
    while starts:
        yield stride, starts
        starts, stride = starts & starts >> stride, 2 * stride
