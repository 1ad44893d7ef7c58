"""Places counters and battle marks in their provinces, and moves any name that is in their way."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from pbem.core.chart import Chart, Place
from pbem.reports.colours import INK, OwnerStyle
from pbem.reports.maps.draw import symbols
from pbem.reports.maps.draw.annotations import open_space
from pbem.reports.maps.draw.background import Background
from pbem.reports.maps.draw.labels import SMALLEST, Label, place_label, pointer
from pbem.reports.maps.layout.crossings import points_inside
from pbem.reports.maps.layout.model import MapLayout
from pbem.reports.maps.shapes import geometry
from pbem.reports.maps.shapes.free_space import FreeSpace, Squares
from pbem.reports.maps.shapes.geometry import Box, Point, Size, box_round, encloses, heading, step
from pbem.reports.maps.shapes.masks import Sprite

Requests = tuple[tuple[Size, Point], ...]
"""The size of each of a place's markers, and where it would best stand."""


class Marker(Struct, frozen=True):
    kind: str
    place: str
    power: str
    sprite: Sprite


class Arrangement(Struct, frozen=True):
    """The names and markers in a window on the map."""

    window: Box
    labels: dict[str, Label]
    markers: list[Marker]
    space: FreeSpace
    """What they leave free."""


class MarkerPlacer:
    def __init__(self, background: Background, places: Iterable[Place], labels: dict[str, Label]) -> None:
        self._layout, self._labels = background.layout, labels
        self._places = {place.name: place for place in places}
        self._whole = whole = 0, 0, *self._layout.size
        self._spots, self._centres = (
            {n: geometry.intersection(box_round([at], reach), whole) for n, at in self._layout.spots.items()}
            for reach in (8, self._layout.spacing / 4)
        )
        self._without_names = open_space(background)
        self._with_names = self._space_round(labels, self._whole)
        # Most markers are on many readers' maps, and go where they would if no other place had any.
        self._alone = cache(lambda place, requests: self._at_home(place, requests, self._with_names))

    def arrange(self, chart: Chart, styles: Mapping[str, OwnerStyle]) -> Arrangement:
        """The whole map."""
        layout, wanted = self._layout, _wanted(chart, styles)
        with_names, space = self._with_names.copy(), self._without_names.copy()
        moves = sorted((arrow.path, arrow.power) for arrow in chart.arrows if len(arrow.path) > 1)
        origins = {(path[-1], power): layout.spots.get(path[-2]) for path, power in moves}
        markers = []
        for place in sorted(
            layout.spots.keys() & wanted.keys(), key=lambda name: (layout.index_for(name).area(name), name)
        ):
            spot, requests = layout.spots[place], []
            for _, power, picture in wanted[place]:
                # On the side that it came from, so that its arrow need not pass under the name.
                origin = origins.get((place, power))
                requests.append((picture.size, step(spot, heading(spot, origin), 14) if origin else spot))
            boxes = self._alone(place, tuple(requests))
            if len(boxes) < len(requests) or not all(map(space.free, boxes)):
                boxes = self._crowded(place, tuple(requests), with_names, space)
            for (kind, power, picture), box in zip(wanted[place], boxes, strict=True):
                with_names.take(box)
                space.take(box)
                markers.append(Marker(kind, place, power, Sprite(box, picture)))
        labels = self._labelled(self._labels, self._labels, space, SMALLEST)
        return Arrangement(self._whole, labels, markers, space)

    def part_of(self, whole: Arrangement, window: Box, smallest: int) -> Arrangement:
        """The same in a window, but what its edge would cut steps inside, and names grow to `smallest`."""
        if (window, smallest) == (whole.window, SMALLEST):
            return whole
        near = [marker for marker in whole.markers if encloses(window, self._spots[marker.place])]
        # A place with markers is shown even at the very edge, where it would otherwise look empty.
        shown = {name for name, centre in self._centres.items() if encloses(window, centre)}
        shown |= {marker.place for marker in near}
        cut = {marker.place for marker in near if not encloses(window, marker.sprite.box)}
        markers = [marker for marker in near if marker.place not in cut]
        with_names, space = self._space_round(whole.labels, window), self._without_names.within(window)
        for marker in markers:
            with_names.take(marker.sprite.box)
            space.take(marker.sprite.box)
        for place, group in groupby((m for m in near if m.place in cut), lambda marker: marker.place):
            moving = list(group)
            requests = tuple((m.sprite.image.size, geometry.centre_of(m.sprite.box)) for m in moving)
            for marker, box in zip(moving, self._crowded(place, requests, with_names, space), strict=True):
                with_names.take(box)
                space.take(box)
                markers.append(replace(marker, sprite=Sprite(box, marker.sprite.image)))

        # A name with none of its place's counters beside it would say that the place is empty.
        hidden = {marker.place for marker in whole.markers} - shown
        inside = {
            name: label
            for name, label in whole.labels.items()
            if encloses(window, label.sprite.box) and label.points >= smallest and name not in hidden
        }
        labels = self._labelled((name for name in self._labels if name in shown), inside, space, smallest)
        return Arrangement(window, labels, markers, space)

    def _space_round(self, labels: dict[str, Label], window: Box) -> FreeSpace:
        space = self._without_names.within(window)
        for label in labels.values():
            if geometry.overlap(window, label.sprite.box):
                space.take(label.sprite.box)
        return space

    def _labelled(
        self, names: Iterable[str], placed: dict[str, Label], space: FreeSpace, smallest: int
    ) -> dict[str, Label]:
        """The labels that no marker covers stay as placed, and the rest of the names are placed afresh."""
        labels = {name: label for name, label in placed.items() if space.free(label.sprite.box)}
        for label in labels.values():
            space.take(label.sprite.box)
        for name in names:
            if name not in labels:
                place, old = self._places[name], self._labels[name]
                labels[name] = place_label(place, self._layout, space, smallest, old)
        return labels

    def _at_home(self, place: str, requests: Requests, space: FreeSpace) -> list[Box]:
        """Boxes that are wholly in the place or over its coast, for as many markers as will fit."""
        index, reach = self._layout.index_for(place), min(96, self._layout.spacing * 0.7)
        home, inside, foreign = index.of(place), index.well_inside(place), self._layout.index.of_others(place)

        def find(free: FreeSpace, size: Size, target: Point) -> Box | None:
            wholly = free.nearest(target, size, reach * 0.7, centred_on=inside, clear_of=index.outside(place))
            return wholly or free.nearest(target, size, reach, centred_on=home, clear_of=foreign)

        return _take_each(requests, space, find)

    def _crowded(self, place: str, requests: Requests, with_names: FreeSpace, space: FreeSpace) -> list[Box]:
        """Boxes for all the markers. They may cover names, and leave the place only if it is full."""
        best: list[Box] = []
        for boxes in self._attempts(place, requests, with_names, space):
            best = max(best, boxes, key=len)
            if len(best) == len(requests):
                return best
        rest, foreign = with_names.copy(), self._layout.index.of_others(place)
        for box in best:
            rest.take(box)
        for size, target in requests[len(best) :]:
            best.append(rest.nearest(target, size, 56, clear_of=foreign) or rest.anywhere(target, size))
            rest.take(best[-1])
        return best

    def _attempts(
        self, place: str, requests: Requests, with_names: FreeSpace, space: FreeSpace
    ) -> Iterator[list[Box]]:
        index, spot = self._layout.index_for(place), self._layout.spots[place]
        yield self._at_home(place, requests, with_names)
        yield self._at_home(place, requests, space)
        yield _centred(requests, space, index.well_inside(place))
        # Markers that start from one end of a place leave more room than those that start in the middle.
        for target in (spot, *geometry.ring(spot, 20, 4), *geometry.ring(spot, 50, 6)):
            packed = tuple((size, target) for size, _ in requests)
            yield _centred(packed, space, index.of(place))
            if len(backwards := _centred(packed[::-1], space, index.of(place))) == len(packed):
                yield backwards[::-1]


def _centred(requests: Requests, space: FreeSpace, on: Squares) -> list[Box]:
    return _take_each(requests, space, lambda free, size, at: free.nearest(at, size, 130, centred_on=on))


def _take_each(
    requests: Requests, space: FreeSpace, find: Callable[[FreeSpace, Size, Point], Box | None]
) -> list[Box]:
    """A box for each request in turn, until one finds none. `space` is left as it was."""
    space = space.copy()
    boxes: list[Box] = []
    for size, target in requests:
        if (box := find(space, size, target)) is None:
            break
        space.take(box)
        boxes.append(box)
    return boxes


def _wanted(chart: Chart, styles: Mapping[str, OwnerStyle]) -> dict[str, list[tuple[str, str, Image.Image]]]:
    """The kind, power and picture of each place's markers. The first has the best claim to be inside it."""
    wanted = defaultdict(list)
    for place in set(chart.battles):
        wanted[place].append(("battle", "", symbols.battle()))
    for c in sorted(chart.counters, key=lambda c: (c.kind, -c.strength, c.power)):
        style = styles.get(c.power, OwnerStyle(INK))
        wanted[c.place].append((c.kind, c.power, symbols.counter(c.kind, str(c.strength or ""), style)))
    return dict(wanted)


def pointers_of(arrangement: Arrangement, layout: MapLayout) -> list[Sprite]:
    """A line from each marker to its disc, or to a free point in its place if it lies outside."""
    pointers = []
    for marker in arrangement.markers:
        middle, spot = geometry.centre_of(marker.sprite.box), layout.spots[marker.place]
        if layout.disc:
            pointers.append(pointer(marker.sprite.box, step(spot, heading(spot, middle), layout.disc - 3)))
        elif not layout.holds(marker.place, middle):
            ends = sorted(points_inside(layout, marker.place), key=partial(math.dist, middle))
            bare = (end for end in ends if arrangement.space.free(box_round([end], 2)))
            pointers.append(pointer(marker.sprite.box, next(bare, ends[0])))
    return pointers
