"""A map's layout: where every place, coast and border lies, whoever owns it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import floor

from msgspec import Struct
from PIL import Image

from pbem.core.names import fold
from pbem.reports.maps.shapes.free_space import SQUARE, Squares, squares_of
from pbem.reports.maps.shapes.geometry import Line, Point, Size, Spots
from pbem.reports.maps.shapes.masks import Sprite

Pair = tuple[str, str]
CONTACT_STEP = 3


def is_water(terrain: str) -> bool:
    return fold(terrain) in ("sea", "ocean", "water")


def pair(a: str, b: str) -> Pair:
    return (a, b) if a < b else (b, a)


class RegionIndex:
    """Which place each part of the map belongs to."""

    def __init__(self, regions: Mapping[str, Sprite]) -> None:
        self.squares = {name: squares_of(region.image, region.box) for name, region in regions.items()}

    def area(self, name: str) -> int:
        return sum(map(int.bit_count, self.squares.get(name, {}).values()))

    def holds(self, name: str, point: Point) -> bool:
        row = self.squares.get(name, {}).get(int(point[1] // SQUARE), 0)
        return point[0] >= 0 and bool(row >> int(point[0] // SQUARE) & 1)

    def holds_each(self, name: str, points: Line, dx: float = 0, dy: float = 0) -> list[int]:
        """`holds` for many points at once, each moved by an offset."""
        row = self.squares.get(name, {}).get
        return [
            x >= -dx and row(floor(y + dy) // SQUARE, 0) >> floor(x + dx) // SQUARE & 1 for x, y in points
        ]

    def updated(self, regions: Mapping[str, Sprite]) -> "RegionIndex":
        """A copy with these regions replaced."""
        index = RegionIndex(regions)
        index.squares = self.squares | index.squares
        return index

    def of(self, name: str) -> Squares:
        row = self.squares.get(name, {}).get
        return lambda ys: [row(y, 0) for y in ys]

    def well_inside(self, name: str) -> Squares:
        """The squares on which most of a counter would lie in the place."""
        row = self.squares.get(name, {}).get
        return lambda ys: [(r := row(y, 0)) and r >> 6 & r << 6 & row(y - 3, 0) & row(y + 3, 0) for y in ys]

    def outside(self, name: str) -> Squares:
        row = self.squares.get(name, {}).get
        return lambda ys: [~row(y, 0) for y in ys]

    def of_others(self, name: str) -> Squares:
        row, anyone = self.squares.get(name, {}).get, self._everyone.get
        return lambda ys: [anyone(y, 0) ^ row(y, 0) for y in ys]

    @cached_property
    def _everyone(self) -> dict[int, int]:
        rows: dict[int, int] = {}
        for squares in self.squares.values():
            for y, row in squares.items():
                rows[y] = rows.get(y, 0) | row
        return rows


class Border(Struct, frozen=True):
    """A stretch of drawn border. The first of the pair is blank at the edge of the playing area."""

    places: Pair
    line: Line


class MapLayout(Struct, frozen=True, kw_only=True):
    size: Size
    spots: Spots
    """The centre of each place."""
    spacing: float
    """The usual distance between neighbouring provinces, which sets the size of the lettering."""
    index: RegionIndex
    """The area for each province's name and counters. Where places are discs, seas are here too."""
    waters: RegionIndex = RegionIndex({})
    regions: dict[str, Sprite] = {}
    """A mask of each province. Empty where places are shown as discs."""
    disc: int = 0
    """The radius of those discs."""
    picture: Image.Image | None = None
    land: Image.Image | None = None
    coasts: Sequence[Line] = ()
    borders: Sequence[Border] = ()
    sea_borders: Sequence[Border] = ()
    grid: Sequence[Line] = ()
    """The sides of cells of open water."""
    contacts: dict[Pair, Line] = {}
    """For places that are seen to touch, points along their border or shore, about CONTACT_STEP apart."""

    def index_for(self, name: str) -> RegionIndex:
        return self.index if name in self.index.squares else self.waters

    def holds(self, name: str, point: Point) -> bool:
        return self.index_for(name).holds(name, point)
