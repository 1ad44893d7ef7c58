"""The lines drawn between places: arrows, crossings, and borders that cannot be crossed."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from pbem.reports.colours import INK, MARGIN, RED, SEA_INK, mixed
from pbem.reports.maps.draw.canvas import Canvas
from pbem.reports.maps.layout.model import CONTACT_STEP
from pbem.reports.maps.shapes import geometry
from pbem.reports.maps.shapes.geometry import Box, Line, Point, box_round, heading, step
from pbem.reports.maps.shapes.masks import Sprite

HEAD = 8
"""An arrowhead's length, in the points of a route, which are two pixels apart."""
# Width, then dash and gap.
_SHAFTS = {"march": (5, 0, 0), "voyage": (4, 6, 4), "retreat": (4, 2, 3), "destiny": (3, 9, 3)}


@lru_cache(maxsize=512)
def route(stops: tuple[Point, ...], lane: int = 0) -> list[Point]:
    """A curve by way of some points. It keeps right, so that opposite marches do not hide each other."""
    line = [stops[0]]
    for a, b in pairwise(stops):
        bow = min(math.dist(a, b) * 0.1, 24) + 9 * lane
        line += [geometry.arc(a, b, bow)[8], b]
    for _ in range(3):
        corners = (geometry.between(a, b, share) for a, b in pairwise(line) for share in (0.25, 0.75))
        line = [line[0], *corners, line[-1]]
    return geometry.points_along(line, 2)


def stopping_at(line: list[Point], box: Box) -> list[Point]:
    """The line up to where it first enters a box."""
    inside = (n for n, (x, y) in enumerate(line) if box[0] <= x <= box[2] and box[1] <= y <= box[3])
    return line[: max(next(inside, len(line)), HEAD + 2)]


@lru_cache(maxsize=512)
def arrow(kind: str, line: tuple[Point, ...], colour: str) -> Sprite:
    width, dash, gap = _SHAFTS[kind]
    shaft, tip = line[: max(2, len(line) - HEAD + 2)], line[-1]
    back = heading(tip, line[max(0, len(line) - HEAD - 1)])
    head = [tip, step(tip, back - 0.46, 19), step(tip, back, 13), step(tip, back + 0.46, 19)]
    canvas, edge = Canvas(box_round([*line, *head], 6)), mixed(colour, INK, 0.6)
    canvas.line([*shaft[::5], shaft[-1]], MARGIN, width + 4.5)
    canvas.disc(shaft[0], width / 2 + 2.25, MARGIN)
    for ink, breadth in ((edge, width + 1), (colour, width - 2)):
        if dash:
            canvas.dashes(shaft, ink, breadth, dash, gap)
        else:
            canvas.line([*shaft[::5], shaft[-1]], ink, breadth)
    canvas.shape(head, MARGIN if kind == "retreat" else colour, [(MARGIN, 2.5), (edge, 1.3)])
    return canvas.sprite()


def link(line: Line, *, by_sea: bool) -> Sprite:
    canvas, ink = Canvas(box_round(line, 8), 3), SEA_INK if by_sea else RED
    canvas.line(line, MARGIN, 6)
    canvas.dashes(line, ink, 3, 3, 2 if by_sea else 1)
    for end in (line[0], line[-1]):
        canvas.disc(end, 6, MARGIN)
        canvas.disc(end, 4.5, ink)
    return canvas.sprite()


def bar(points: Line) -> Sprite:
    """A heavy line with teeth, along a border that cannot be crossed."""
    canvas = Canvas(box_round(points, 8), 3)
    for line in _stretches(points):
        canvas.stroke(line, INK, 3.5)
        for n in range(1, len(line) - 1, 3):
            across = heading(line[max(0, n - 2)], line[min(len(line) - 1, n + 2)]) + math.pi / 2
            canvas.line([step(line[n], across, -6), step(line[n], across, 6)], INK, 2.4)
    return canvas.sprite()


def _stretches(points: Line) -> Iterator[Line]:
    joined = [math.dist(point, points[n - 1]) < 3 * CONTACT_STEP for n, point in enumerate(points)]
    for unbroken, numbers in groupby(range(1, len(points)), joined.__getitem__):
        if unbroken:
            run = list(numbers)
            yield points[run[0] - 1 : run[-1] + 1]
