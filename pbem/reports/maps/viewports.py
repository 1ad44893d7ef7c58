"""Chooses the parts of the map that a reader is shown."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial

from pbem.core.chart import Chart
from pbem.reports.maps.draw.background import Background
from pbem.reports.maps.draw.frame import SIDE
from pbem.reports.maps.draw.labels import SMALLEST, Label
from pbem.reports.maps.shapes.geometry import Box, box_round, encloses, intersection

LARGE = 120
"""In a world of more places than this, a power's map shows its own part."""
PART = 1300, 1000
"""Parts overlap by half or more, like the pages of an atlas, so that neighbours can share one."""
PHONE, LEGIBLE = 375, 11
"""The width of a small phone and the least size of a name on it, in the phone's pixels."""
MOST_PANELS = 4
_BESIDE_COUNTERS, _LARGEST = 22, 26
"""A wider theatre needs larger names. Past these sizes, counters would look too small or names not fit."""


def legible_size(width: int) -> int:
    """How large names must be in a picture of this width."""
    return math.ceil(width * LEGIBLE / PHONE)


def _widest(points: int) -> int:
    """The widest window in which names of this size can be read."""
    return points * PHONE // LEGIBLE - 2 * SIDE


def main_window(chart: Chart, background: Background) -> Box:
    """The whole map, or in a large world the part with the reader's places and all beside them."""
    (width, height), spots = background.layout.size, background.layout.spots
    near = [spots[name] for place in _own(chart, background) for name in (place, *background.borders[place])]
    if len(spots) <= LARGE or not near:
        return 0, 0, width, height
    left, top, right, bottom = box_round(near, 45)
    (left, right), (top, bottom) = _span(left, right, PART[0], width), _span(top, bottom, PART[1], height)
    return left, top, right, bottom


def theatre_windows(chart: Chart, background: Background, labels: Mapping[str, Label]) -> list[Box]:
    """A few windows of one width that hold the reader's places, the one with the most armies first."""
    layout, weights = background.layout, _own(chart, background)
    if not weights:
        return []

    @cache
    def box_of(name: str) -> Box:
        label = [labels[name].sprite.box] if name in labels else []
        box = _round([box_round([layout.spots[name]], layout.spacing * 0.45), *label], 6)
        return intersection(box, (0, 0, *layout.size))

    boxes = {name: box_of(name) for name in weights}
    left, _, right, _ = _round(boxes.values())
    roomy = min(right - left + round(1.4 * layout.spacing), _widest(_BESIDE_COUNTERS))
    needed = min(
        right - left, _widest(_BESIDE_COUNTERS if chart.counters or layout.spacing < 110 else _LARGEST)
    )
    width = min(max(_widest(SMALLEST), roomy, needed), layout.size[0])
    tallest = min(round(width * 1.3), layout.size[1])

    def window_for(group: dict[str, Box]) -> Box:
        core = _round(group.values())
        around = _round([core, *(box_of(name) for place in group for name in background.borders[place])])
        height = min(max(around[3] - around[1], width // 2), tallest)
        x, y = _start(core, around, 0, width, layout.size[0]), _start(core, around, 1, height, layout.size[1])
        return x, y, x + width, y + height

    def cover(choose: Callable[[Iterator[dict[str, Box]]], dict[str, Box]]) -> list[Box]:
        """Windows for all the places, but no more than one too many."""
        windows: list[Box] = []
        rest = boxes
        while rest and len(windows) <= MOST_PANELS:
            group = choose(_groups(choose(_groups(rest, 0, width)), 1, tallest))
            windows.append(window_for(group))
            rest = {n: box for n, box in rest.items() if n not in group and not encloses(windows[-1], box)}
        return windows

    def weight(names: Iterable[str]) -> int:
        return sum(weights[name] for name in names)

    # Taking the best part first can leave a scrap on each side, where working from the west would not.
    windows = cover(partial(max, key=weight))
    if len(windows) > 1:
        windows = min(windows, cover(next), key=len)
    windows.sort(key=lambda window: -weight(name for name in boxes if encloses(window, boxes[name])))
    return windows[:MOST_PANELS]


def _own(chart: Chart, background: Background) -> dict[str, int]:
    """The reader's places, each with how much it matters: counters first, then battles, then land."""
    held = [counter.place for counter in chart.counters if counter.power == chart.reader]
    owned = {
        place.name: 100 if place.name in chart.battles else 1
        for place in chart.places
        if place.owner == chart.reader
    }
    # In `genesis` a reader is a country, which has no colour of its own unless it rules others.
    named = {place.name: 1 for place in chart.places if place.name == chart.reader}
    own = (owned | dict.fromkeys(held, 1000) or named) if chart.reader else {}
    return {name: own[name] for name in sorted(own) if name in background.layout.spots}


def _groups(boxes: dict[str, Box], axis: int, length: int) -> Iterator[dict[str, Box]]:
    """From each box in turn, those that lie within a length of its start, across (0) or down (1)."""
    for first in sorted(boxes.values(), key=lambda box: box[axis]):
        start, end = first[axis], max(first[axis] + length, first[axis + 2])
        yield {name: box for name, box in boxes.items() if start <= box[axis] and box[axis + 2] <= end}


def _start(core: Box, around: Box, axis: int, length: int, whole: int) -> int:
    """Where a window starts that is on the map, holds `core`, and is near to centred on `around`."""
    spare = max(0, length - core[axis + 2] + core[axis]) // 4
    start = (around[axis] + around[axis + 2] - length) // 2
    start = min(max(start, core[axis + 2] + spare - length), core[axis] - spare)
    return min(max(start, 0), whole - length)


def _round(boxes: Iterable[Box], margin: int = 0) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin


def _span(start: int, end: int, least: int, whole: int) -> tuple[int, int]:
    """Of the shortest parts that hold a stretch, the one that has it nearest to its middle."""
    start, end, pitch = max(start, 0), min(end, whole), least // 2
    for length in range(least, whole, pitch):
        steps = math.ceil((whole - length) / pitch)
        firsts = ((whole - length) * step // steps for step in range(steps + 1))
        first = min(firsts, key=lambda first: abs(2 * first + length - start - end))
        if first <= start and end <= first + length:
            return first, first + length
    return 0, whole
