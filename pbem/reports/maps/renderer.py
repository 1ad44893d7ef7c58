"""Draws charts as PNG files, reusing the layers that they have in common."""

import hashlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PIL import Image

from pbem.core.chart import Chart, Place
from pbem.reports.colours import OwnerStyle, styles_of
from pbem.reports.maps.cache import LayerCache
from pbem.reports.maps.draw import frame
from pbem.reports.maps.draw.annotations import Annotations, annotate
from pbem.reports.maps.draw.background import Background, draw_background
from pbem.reports.maps.draw.base_map import BaseMap, draw_base_map
from pbem.reports.maps.draw.labels import SMALLEST
from pbem.reports.maps.draw.markers import MarkerPlacer
from pbem.reports.maps.draw.palette import in_palette
from pbem.reports.maps.draw.panel import MapPanel, PanelPainter
from pbem.reports.maps.layout.model import is_water
from pbem.reports.maps.picture import read_picture
from pbem.reports.maps.shapes.geometry import Box, size_of
from pbem.reports.maps.shapes.masks import Sprite, as_bits
from pbem.reports.maps.viewports import legible_size, main_window, theatre_windows

Places = tuple[Place, ...]


class _DrawnMap(msgspec.Struct, frozen=True):
    png: bytes
    legible: bool
    """Its names can be read on a phone."""


class MapRenderer:
    """Each layer is cached by all its inputs, so nothing of one chart can show in another's picture.

    `picture` is the club's own map, if it has one. Drawing raises Refused if that cannot be read.
    `cache` is a folder for the layers that last from turn to turn. Only `save_cache` writes there.
    """

    def __init__(self, picture: bytes | None = None, cache: Path | None = None) -> None:
        self._picture, self._stored = picture, LayerCache(cache)
        self._picture_digest = None if picture is None else hashlib.sha256(picture).digest()
        self._background = lru_cache(maxsize=1)(self._new_background)
        self._annotated = lru_cache(maxsize=2)(self._new_annotated)
        self._base = lru_cache(maxsize=1)(self._new_base)
        self._painter = lru_cache(maxsize=1)(self._new_painter)
        self._maps: Callable[[bytes], dict[Box, _DrawnMap]] = lru_cache(maxsize=8)(lambda packed: {})

    def draw(self, chart: Chart) -> bytes:
        """The map as a PNG file, which is empty for a campaign with no map."""
        return self._map(chart).png if chart.places else b""

    def draw_theatre(self, chart: Chart) -> bytes | None:
        """The land and armies of `chart.reader`, with names that can be read on a phone, as a PNG file.

        None if the reader has nothing on the map, or if the names of `draw` can be read there already.
        """
        if not chart.places:
            return None
        base, annotations, _ = self._layers(chart)
        windows = theatre_windows(chart, base.background, annotations.labels)
        if not windows or self._map(chart).legible:
            return None
        points = max(SMALLEST, legible_size(size_of(windows[0])[0] + 2 * frame.SIDE))
        panels = [self._painter(_packed(chart)).draw(window, points) for window in windows]
        styles = _styles_in(panels, chart)
        owners = frame.owners_key(styles, {sign for panel in panels for sign in panel.signs})
        return _png(frame.stacked(panels, owners, points), styles, base)

    def save_cache(self) -> None:
        self._stored.save()

    def _map(self, chart: Chart) -> _DrawnMap:
        packed, base = _packed(chart), self._layers(chart)[0]
        drawn, window = self._maps(packed), main_window(chart, base.background)
        if window not in drawn:
            panel = self._painter(packed).draw(window, SMALLEST)
            styles = _styles_in([panel], chart)
            title = chart.title if size_of(window) == base.image.size else f"{chart.title} (part of the map)"
            key = frame.owners_key(styles, panel.signs), frame.signs_key(panel.signs, base.marks)
            page = frame.framed(panel, title, *key)
            drawn[window] = _DrawnMap(
                _png(page, styles, base), panel.smallest_name >= legible_size(page.width)
            )
        return drawn[window]

    def _new_painter(self, packed: bytes) -> PanelPainter:
        chart = msgspec.json.decode(packed, type=Chart)
        base, _, placer = self._layers(chart)
        return PanelPainter(chart, base, placer)

    def _layers(self, chart: Chart) -> tuple[BaseMap, Annotations, MarkerPlacer]:
        return self._base(chart.places, chart.grid, tuple(styles_of(chart).items()))

    def _new_base(
        self, given: Places, grid: str, styles: tuple[tuple[str, OwnerStyle], ...]
    ) -> tuple[BaseMap, Annotations, MarkerPlacer]:
        places = [
            replace(p, sea=p.sea or is_water(p.terrain), hex=p.hex or (p.name if grid else ""))
            for p in sorted(given, key=lambda place: place.name)
        ]
        background, annotations, placer = self._annotated(tuple(replace(p, owner="") for p in places), grid)
        return draw_base_map(background, annotations, places, dict(styles)), annotations, placer

    def _new_annotated(self, places: Places, grid: str) -> tuple[Background, Annotations, MarkerPlacer]:
        bare = tuple(replace(p, city=False, fort=False, capital=False, note="") for p in places)
        background, inputs = self._background(bare, grid), (places, grid, self._picture_digest)
        annotations = self._stored.get(Annotations, inputs, lambda: annotate(background, places))
        return background, annotations, MarkerPlacer(background, places, annotations.labels)

    def _new_background(self, places: Places, grid: str) -> Background:
        def make() -> Background:
            picture = None if self._picture is None else read_picture(self._picture)
            background = draw_background(places, picture, grid)
            # Only the background is drawn from these, so they need not be stored.
            layout = replace(background.layout, land=None, coasts=(), sea_borders=(), grid=(), contacts={})
            regions = {name: Sprite(r.box, as_bits(r.image)) for name, r in layout.regions.items()}
            return replace(background, layout=replace(layout, regions=regions))

        return self._stored.get(Background, (places, grid, self._picture_digest), make)


def _packed(chart: Chart) -> bytes:
    """A key that is the same for all readers who are shown the same."""
    return msgspec.json.encode(replace(chart, reader=""))


def _styles_in(panels: Iterable[MapPanel], chart: Chart) -> dict[str, OwnerStyle]:
    powers = {power for panel in panels for power in panel.powers}
    return {owner: style for owner, style in styles_of(chart).items() if owner in powers}


def _png(page: Image.Image, styles: dict[str, OwnerStyle], base: BaseMap) -> bytes:
    file = BytesIO()
    # Pillow then loads its code for PNG alone, where a `format` would load four more.
    file.name = "map.png"
    in_palette(page, styles.values(), base.background.layout.picture).save(file, compress_level=4)
    return file.getvalue()
