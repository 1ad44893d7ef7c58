"""Draws windows on the map: the base map, and over it arrows, names and markers."""

from collections.abc import Iterator

from msgspec import Struct
from PIL import Image

from pbem.core.chart import Chart
from pbem.reports.colours import INK, MARGIN, OwnerStyle, styles_of
from pbem.reports.maps.draw.base_map import BaseMap
from pbem.reports.maps.draw.canvas import paste_sprite
from pbem.reports.maps.draw.markers import Arrangement, MarkerPlacer, pointers_of
from pbem.reports.maps.draw.moves import Move, arrow_for, counters_in, moves_of
from pbem.reports.maps.layout.model import MapLayout
from pbem.reports.maps.shapes.geometry import Box, box_round, intersection, overlap, size_of
from pbem.reports.maps.shapes.masks import Sprite, crop


class MapPanel(Struct, frozen=True):
    base: Image.Image
    window: Box
    sprites: list[Sprite]
    powers: set[str]
    signs: set[str]
    """The powers and the signs in it, for the key."""
    smallest_name: int

    def picture(self, margins: Box = (0, 0, 0, 0)) -> Image.Image:
        """With blank margins of these widths, so that a large map need not be copied on to its page."""
        (left, top, right, bottom), (width, height) = margins, size_of(self.window)
        x, y = self.window[0] - left, self.window[1] - top
        image = self.base.crop((x, y, self.window[2] + right, self.window[3] + bottom))
        for sprite in self.sprites:
            paste_sprite(sprite, image, (x, y))
        for blank in (
            (0, 0, image.width, top),
            (0, 0, left, image.height),
            (left + width, 0, *image.size),
            (0, top + height, *image.size),
        ):
            image.paste(MARGIN, blank)
        return image


class PanelPainter:
    """Arranges a chart once, for all the windows on it."""

    def __init__(self, chart: Chart, base: BaseMap, placer: MarkerPlacer) -> None:
        self._chart, self._base, self._placer, self._styles = chart, base, placer, styles_of(chart)
        self._whole = placer.arrange(chart, self._styles)
        self._moves, self._counters = moves_of(chart, base.background.layout), counters_in(self._whole)

    def draw(self, window: Box, smallest: int) -> MapPanel:
        """`smallest` is the least size of a name."""
        background, styles = self._base.background, self._styles
        layout, arrangement = background.layout, self._placer.part_of(self._whole, window, smallest)
        labels, markers = arrangement.labels, arrangement.markers
        moves = [move for move in self._moves if overlap(move.box, window)]
        sprites = [
            *self._arrows(moves, arrangement),
            *(label.pointer for label in labels.values() if label.pointer),
            *pointers_of(arrangement, layout),
            *(label.sprite for label in labels.values()),
            *(marker.sprite for marker in markers),
        ]
        places = [place for place in self._chart.places if place.name in labels]
        owners = {place.owner for place in places}
        # A province at the edge has no name here, but its colour must be in the palette and the key.
        owners |= {
            p.owner for p in self._chart.places if p.owner not in owners and _shows(p.name, layout, window)
        }
        found = {
            "independent": any(not place.sea and place.owner not in styles for place in places),
            "capital": any(place.capital for place in places),
            "city": any(place.city for place in places),
            "fort": any(place.fort for place in places),
            "link": bool(background.links),
            "bar": bool(background.bars),
        }
        signs = {marker.kind for marker in markers} | {move.arrow.kind for move in moves}
        return MapPanel(
            self._base.image,
            window,
            sprites,
            owners | {marker.power for marker in markers} | {move.arrow.power for move in moves},
            signs | {sign for sign, there in found.items() if there},
            min((label.points for label in labels.values()), default=smallest),
        )

    def _arrows(self, moves: list[Move], arrangement: Arrangement) -> Iterator[Sprite]:
        # An arrow that leaves the window can be the whole map's, but must not end at a gap inside it.
        beyond = {key: box for key, box in self._counters.items() if not overlap(box, arrangement.window)}
        counters, layout = beyond | counters_in(arrangement), self._base.background.layout
        for move in moves:
            colour = self._styles.get(move.arrow.power, OwnerStyle(INK)).colour
            yield arrow_for(move, counters.get(move.counter), colour, layout, arrangement.space)


def _shows(name: str, layout: MapLayout, window: Box) -> bool:
    if region := layout.regions.get(name):
        return overlap(region.box, window) and bool(crop(region, intersection(region.box, window)).getbbox())
    return overlap(box_round([layout.spots[name]], layout.disc), window)
