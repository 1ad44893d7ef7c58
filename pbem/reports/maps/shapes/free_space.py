"""What is still free on the map, so that no label or counter covers another.

The map is cut into small squares, and each row of them is an integer with a bit for each square.
A search joins the nearby rows into one integer, and a few shifts then try every position at once.
"""

import math
from collections.abc import Callable, Iterator

from PIL import Image

from pbem.reports.maps.shapes.geometry import Box, Point, Size, box_at

SQUARE = 2
Squares = Callable[[range], list[int]]
"""A part of the map: given some rows, its squares in each."""


def squares_of(mask: Image.Image, box: Box) -> dict[int, int]:
    """The rows of a mask that lies over a box of the map."""
    small = mask.reduce(SQUARE).convert("1", dither=Image.Dither.NONE)
    packed, length, left = small.tobytes("raw", "1;R"), (small.width + 7) // 8, box[0] // SQUARE
    rows = (int.from_bytes(packed[at : at + length], "little") for at in range(0, len(packed), length))
    return {y: row << max(0, left) >> max(0, -left) for y, row in enumerate(rows, box[1] // SQUARE) if row}


def rim_of(squares: dict[int, int]) -> Iterator[Point]:
    """Points round the edge of some squares."""
    for y in list(squares)[::2]:
        ends = squares[y] & ~(squares[y] << 1 & squares[y] >> 1)
        while ends:
            x = ends.bit_length() - 1
            yield (x + 0.5) * SQUARE, (y + 0.5) * SQUARE
            ends ^= 1 << x


def _columns(left: int, right: int) -> int:
    return (1 << max(0, right)) - (1 << max(0, left)) if right > left else 0


def _blocked_starts(squares: int, length: int, stride: int) -> int:
    """The squares at which a run of this length would start, if it met one of these squares."""
    covered = 1
    while 2 * covered < length:
        squares |= squares >> covered * stride
        covered *= 2
    return squares | squares >> max(0, length - covered) * stride


def _covering(box: Box) -> Box:
    return (
        max(0, box[0] // SQUARE),
        max(0, box[1] // SQUARE),
        -(-box[2] // SQUARE),
        max(0, -(-box[3] // SQUARE)),
    )


class FreeSpace:
    def __init__(self, bounds: Box, rows: list[int] | None = None) -> None:
        self._bounds = bounds
        self._rows = rows or [0] * (bounds[3] // SQUARE + 1)

    def within(self, bounds: Box) -> "FreeSpace":
        """A copy, for a part of the map."""
        return FreeSpace(bounds, self._rows.copy())

    def copy(self) -> "FreeSpace":
        return self.within(self._bounds)

    def free(self, box: Box) -> bool:
        left, top, right, bottom = _covering(box)
        return not any(map(_columns(left, right).__and__, self._rows[top:bottom]))

    def take(self, box: Box) -> None:
        left, top, right, bottom = _covering(box)
        self._rows[top:bottom] = map(_columns(left, right).__or__, self._rows[top:bottom])

    def nearest(
        self,
        target: Point,
        size: Size,
        reach: float,
        *,
        centred_on: Squares | None = None,
        clear_of: Squares | None = None,
    ) -> Box | None:
        """The free box nearest to a target. Only its edge may overlap `clear_of`."""
        wide, high = math.ceil(size[0] / SQUARE), math.ceil(size[1] / SQUARE)
        x, y = (max(0, side // SQUARE) for side in box_at(target, size)[:2])
        west, north, east, south = (side // SQUARE for side in self._bounds)
        steps = int(reach / SQUARE)
        lefts = range(max(west + 1, x - steps), min(east - wide, x + steps + 1))
        tops = range(max(north + 1, y - steps), min(south - high, y + steps + 1))
        if not (lefts and tops):
            return None
        length = (len(lefts) + wide) // 8 + 1

        def joined(rows: list[int], left: int, width: int) -> int:
            columns = _columns(0, width)
            parts = [(row >> left & columns).to_bytes(length, "little") for row in rows]
            return int.from_bytes(b"".join(parts), "little")

        def blocked(rows: list[int], left: int, width: int, height: int) -> int:
            across = _blocked_starts(joined(rows, left, 8 * length), width, 1)
            return _blocked_starts(across, height, 8 * length)

        middles = range(tops.start + high // 2, tops.stop + high // 2)
        starts = centred_on(middles) if centred_on else [-1] * len(tops)
        corners = joined(starts, lefts.start + wide // 2, len(lefts))
        if corners and clear_of:
            barred = clear_of(range(tops.start + 2, tops.stop + high - 2))
            corners &= ~blocked(barred, lefts.start + 1, wide - 2, high - 4)
        if corners:
            corners &= ~blocked(self._rows[tops.start : tops.stop + high], lefts.start, wide, high)
        found = _closest(corners, 8 * length, x - lefts.start, y - tops.start, steps + 0.5)
        if not found:
            return None
        left, top = (lefts.start + found[0]) * SQUARE, (tops.start + found[1]) * SQUARE
        return left, top, left + size[0], top + size[1]

    def anywhere(self, target: Point, size: Size) -> Box:
        """The nearest free box, or on a full map the target itself."""
        return self.nearest(target, size, 100) or self.nearest(target, size, 1000) or box_at(target, size)


def _closest(squares: int, stride: int, x: int, y: int, reach: float) -> Size | None:
    """The column and row of the nearest square that is within reach, in rows joined at this stride."""
    if not squares:
        return None
    filled = range(
        ((squares & -squares).bit_length() - 1) // stride, (squares.bit_length() - 1) // stride + 1
    )
    west, east, best = _columns(0, min(x, stride)), _columns(x, stride), None
    for top in sorted(filled, key=lambda top: abs(top - y - 0.25)):
        if abs(top - y) >= reach:
            break
        row = squares >> top * stride
        before, after = row & west, row & east
        for side in (before, after & -after):
            if side and (distance := math.hypot(side.bit_length() - 1 - x, top - y)) < reach:
                best, reach = (side.bit_length() - 1, top), distance
    return best
