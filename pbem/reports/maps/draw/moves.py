"""Routes each arrow of a chart from where it starts to its counter."""

from collections import Counter
from itertools import groupby

from msgspec import Struct

from pbem.core.chart import Arrow, Chart
from pbem.reports.maps.draw import arrows
from pbem.reports.maps.draw.markers import Arrangement
from pbem.reports.maps.layout.model import MapLayout
from pbem.reports.maps.shapes.free_space import FreeSpace
from pbem.reports.maps.shapes.geometry import Box, Point, box_round, centre_of
from pbem.reports.maps.shapes.masks import Sprite

CounterKey = tuple[str, str, str]
"""A place, a power and a kind."""


class Move(Struct, frozen=True):
    arrow: Arrow
    stops: tuple[Point, ...]
    box: Box
    lane: int
    """How many arrows before it take the same path."""
    counter: CounterKey
    """The counter that made it."""


def moves_of(chart: Chart, layout: MapLayout) -> list[Move]:
    lanes: Counter[tuple[str, ...]] = Counter()
    moves = []
    for arrow in sorted(set(chart.arrows), key=lambda arrow: (arrow.kind, arrow.power, arrow.path)):
        path = tuple(place for place, _ in groupby(place for place in arrow.path if place in layout.spots))
        if len(path) > 1:
            stops = tuple(layout.spots[place] for place in path)
            counter = path[-1], arrow.power, "fleet" if arrow.kind == "voyage" else "army"
            moves.append(Move(arrow, stops, box_round(stops), lanes[path], counter))
            lanes[path] += 1
    return moves


def counters_in(arrangement: Arrangement) -> dict[CounterKey, Box]:
    return {(m.place, m.power, m.kind): m.sprite.box for m in reversed(arrangement.markers)}


def arrow_for(move: Move, counter: Box | None, colour: str, layout: MapLayout, space: FreeSpace) -> Sprite:
    """An arrow ends at the counter that made it, or else where its head can be seen."""
    arrow, stops = move.arrow, move.stops
    if counter and arrow.kind != "destiny":
        line = arrows.stopping_at(arrows.route((*stops[:-1], centre_of(counter)), move.lane), counter)
    else:
        line = arrows.route(stops, move.lane)
        seen = (n for n in range(len(line), arrows.HEAD + 2, -1) if space.free(box_round([line[n - 3]], 4)))
        arrived = (n for n in seen if layout.holds(arrow.path[-1], line[n - arrows.HEAD]))
        line = line[: next(arrived, len(line))]
    start = min(layout.disc // 2, max(0, len(line) - arrows.HEAD - 2))
    return arrows.arrow(arrow.kind, tuple(line[start:]), colour)
