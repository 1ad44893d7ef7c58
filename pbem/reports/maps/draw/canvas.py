"""Smooth lines and shapes. Pillow draws hard edges, so they are drawn large and then reduced."""

import math
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

from pbem.reports.maps.shapes.geometry import Box, Line, Point, points_along, size_of
from pbem.reports.maps.shapes.masks import Sprite

Paint = str | int


class Canvas:
    """A transparent image over a box of the map, drawn on in the map's coordinates. Mode L makes a mask.

    Paints are opaque, so the image can be in the premultiplied mode that reducing it needs.
    """

    def __init__(self, box: Box, oversample: int = 2, mode: str = "RGBa") -> None:
        self._box, self._oversample = box, oversample
        width, height = size_of(box)
        self._image = Image.new(mode, (width * oversample, height * oversample))
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        (left, top), oversample = self._box[:2], self._oversample
        return [((x - left) * oversample, (y - top) * oversample) for x, y in points]

    def line(self, points: Line, paint: Paint, width: float) -> None:
        self._draw.line(self._scaled(points), paint, round(width * self._oversample))

    def stroke(self, points: Line, paint: Paint, width: float) -> None:
        """A line with round ends and corners."""
        self.line(points, paint, width)
        self.discs(set(points), width / 2, paint)

    def dashes(self, points: Line, paint: Paint, width: float, dash: int, gap: int) -> None:
        """Dash and gap are counted in twos of pixels."""
        steps = points_along(points, 2)
        for start in range(0, len(steps) - 1, dash + gap):
            self.line([steps[start], steps[min(start + dash, len(steps) - 1)]], paint, width)

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        self.discs([centre], radius, paint)

    def discs(self, centres: Iterable[Point], radius: float, paint: Paint) -> None:
        reach = max(0, radius * self._oversample - 0.5)
        for x, y in self._scaled(centres):
            box = round(x - reach), round(y - reach), math.floor(x + reach), math.floor(y + reach)
            self._draw.ellipse(box, paint)

    def shape(self, outline: Line, fill: Paint, edges: Sequence[tuple[Paint, float]] = ()) -> None:
        """A polygon inside its edgings, each a paint and how far out it reaches, the widest first."""
        for paint, reach in edges:
            self.stroke([*outline, outline[0]], paint, 2 * reach)
        self._draw.polygon(self._scaled(outline), fill)

    def sprite(self) -> Sprite:
        image = self._image.reduce(self._oversample)
        return Sprite(self._box, image if image.mode == "L" else image.convert("RGBA"))


def paste_sprite(sprite: Sprite, image: Image.Image, origin: tuple[int, int] = (0, 0)) -> None:
    """Paste a sprite on an image whose top left corner is at `origin` on the map."""
    image.paste(sprite.image, (sprite.box[0] - origin[0], sprite.box[1] - origin[1]), sprite.image)
