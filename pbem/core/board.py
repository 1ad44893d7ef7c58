"""The map as a graph: squares, hexes, borders and distances."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pbem.core.book import Book
from pbem.core.names import by_name
from pbem.core.problems import Problem
from pbem.core.records import Province

Borders = Mapping[str, tuple[str, ...]]
"""Each place's neighbours, by name."""


def hex_at(text: str) -> tuple[int, int] | None:
    """`C4` as column 2, row 4."""
    found = re.fullmatch(r"([A-Za-z]{1,2}) ?([0-9]{1,3})", text)
    if not found:
        return None
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2])


def hexes_touching(column: int, row: int) -> list[tuple[int, int]]:
    """Hexes are flat-topped, and columns B, D ... stand half a hex lower."""
    slant = 1 if column % 2 else -1
    beside = [(column + side, row + step) for side in (-1, 1) for step in (0, slant)]
    return [(column, row - 1), (column, row + 1), *beside]


def squares_touching(column: int, row: int) -> list[tuple[int, int]]:
    return [(column, row - 1), (column, row + 1), (column - 1, row), (column + 1, row)]


def two_way_borders(listed: Mapping[str, Iterable[str]]) -> Borders:
    """A border listed on either side counts."""
    found: dict[str, set[str]] = {name: set() for name in listed}
    for name, neighbours in listed.items():
        for other in neighbours:
            if other != name and other in found:
                found[name].add(other)
                found[other].add(name)
    return {name: tuple(sorted(neighbours, key=by_name)) for name, neighbours in found.items()}


def cell_of(province: Province, grid: str) -> tuple[int, int] | None:
    """Its Hex or, on a grid, its name."""
    return hex_at(province.hex or province.name) if province.hex or grid else None


def borders_of(provinces: Sequence[Province], grid: str = "") -> Borders:
    """The listed borders, and those of touching cells. `grid` is the setting Grid."""
    at = {spot: province.name for province in provinces if (spot := cell_of(province, grid))}
    around = squares_touching if grid == "squares" else hexes_touching
    touching = {name: [at[cell] for cell in around(*spot) if cell in at] for spot, name in at.items()}
    return two_way_borders({p.name: [*p.neighbours, *touching.get(p.name, ())] for p in provinces})


def distances(borders: Borders, starts: Iterable[str]) -> dict[str, int]:
    """How many borders each place lies from the nearest start. Places out of reach are left out."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for place in queue:
        for neighbour in borders[place]:
            if neighbour not in found:
                found[neighbour] = found[place] + 1
                queue.append(neighbour)
    return found


def check_positions(book: Book) -> Iterator[Problem]:
    """Cells that cannot be read or are taken twice, and positions with one half missing."""
    taken: dict[tuple[int, int], str] = {}
    grid = book.settings.grid
    rows = (row for table in book.tables.values() for row in table) if grid else ()
    bordered = {name for row in rows for name in getattr(row, "neighbours", ())}
    for province in book.rows(Province):
        spot = cell_of(province, grid)
        if province.hex and spot is None:
            yield book.error(province, "hex", f'"{province.hex}" is not a hex. Type a column and a row: C4.')
        elif spot and taken.setdefault(spot, province.name) != province.name:
            field = "hex" if province.hex else "name"
            cell = getattr(province, field)
            yield book.error(province, field, f"{taken[spot]} is already in {cell}. Move one of them.")
        elif grid and not (spot or province.neighbours or province.name in bordered):
            yield book.error(
                province,
                "name",
                f'Grid is {grid}, and "{province.name}" is not on it. Name it by its column and row, such as '
                "C7, or type those in a Hex column, or give it Neighbours.",
            )
        for pair in (("longitude", "latitude"), ("x", "y")):
            lacks_first = getattr(province, pair[0]) is None
            if lacks_first != (getattr(province, pair[1]) is None):
                message = f"{province.name} needs both {pair[0].title()} and {pair[1].title()}, or neither."
                yield book.error(province, pair[0] if lacks_first else pair[1], message)
