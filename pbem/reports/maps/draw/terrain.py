"""Marks for terrain. The umpire may use any word, so one that is not known gets a spare mark."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from PIL import Image

from pbem.core.names import fold
from pbem.reports.colours import GREEN, INK, SEA_INK
from pbem.reports.maps.draw.canvas import Canvas
from pbem.reports.maps.shapes.geometry import Line, ring

SIZE = 26, 18
_BLACK, _BROWN, _GREEN, _BLUE = (INK, 255), (INK, 132), (GREEN, 176), (SEA_INK, 160)
"""Each is a colour and its opacity."""


def _wave(left: float, right: float, y: float, height: float, humps: float) -> Line:
    return [
        (left + (right - left) * n / 16, y - height * math.sin(math.pi * humps * n / 16)) for n in range(17)
    ]


def _loop(x: float, y: float, radius: float, corners: int = 12) -> Line:
    outline = ring((x, y), radius, corners)
    return [*outline, outline[0]]


def _tuft(x: float, y: float) -> list[Line]:
    return [[(x - 2, y), (x - 4, y - 4)], [(x, y), (x, y - 6)], [(x + 2, y), (x + 4, y - 4)]]


def _fir(x: float, y: float) -> list[Line]:
    return [[(x, y), (x + 4.5, y + 10), (x - 4.5, y + 10), (x, y)], [(x, y + 10), (x, y + 13)]]


def _house(left: float, width: float, top: float) -> Line:
    right, eaves = left + width, top + width / 2
    return [(left, 17), (left, eaves), (left + width / 2, top), (right, eaves), (right, 17), (left, 17)]


_BATTLEMENTS: Line = [(5, 2), (9, 2), (9, 6), (11, 6), (11, 2), (15, 2), (15, 6), (17, 6), (17, 2), (21, 2)]

# Each is keyed by the beginnings of the words that it stands for.
_KNOWN: dict[str, tuple[tuple[str, int], list[Line]]] = {
    "mount|alp|peak|crag": (
        _BROWN,
        [[(1, 16), (9, 2), (17, 16)], [(14, 10), (18, 5), (25, 16)], [(9, 2), (10, 11)]],
    ),
    "hill|highland|upland|rough|rocky|moor|down": (_BROWN, [_wave(1, 16, 15, 8, 1), _wave(12, 25, 9, 6, 1)]),
    "tropic|jungle|oasis|palm": (
        _GREEN,
        [[(12, 17), (13, 7)], [(7, 12), (13, 7), (19, 12)], _wave(4, 13, 7, 3, 1), _wave(13, 22, 7, 3, 1)],
    ),
    "forest|wood|taiga": (_GREEN, [*_fir(7, 4), *_fir(18, 1)]),
    "marsh|swamp|bog|fen|delta|wet": (_BLUE, [*_tuft(13, 10), [(3, 12), (23, 12)], [(8, 16), (18, 16)]]),
    "dry|desert|sand|arid|dune": (
        _BROWN,
        [_loop(x, y, 0.4, 4) for x, y in ((3, 12), (8, 6), (11, 14), (15, 8), (20, 13), (22, 5))],
    ),
    "steppe|plain|grass|savann|prairie|pasture": (_GREEN, [*_tuft(6, 16), *_tuft(19, 9)]),
    "arable|farm|field|fertile|cultivat": (_BROWN, [[(x, 13), (x + 5, 5)] for x in (3, 8, 13, 18)]),
    "littoral|coast|shore|river|lake|island": (_BLUE, [_wave(3, 21, 6, 1.6, 4), _wave(5, 23, 12, 1.6, 4)]),
    "castle|fort|keep|citadel": (_BLACK, [[(5, 17), *_BATTLEMENTS, (21, 17), (5, 17)]]),
    "town|city|village": (_BLACK, [_house(2, 10, 7), _house(12, 12, 1)]),
    "mine|quarry": (_BLACK, [[(6, 17), (19, 4)], [(20, 17), (7, 4)], [(15, 1), (22, 8)], [(11, 1), (4, 8)]]),
    "depot|magazine|camp": (_BLACK, [[(4, 16), (13, 2), (22, 16), (4, 16)], [(13, 2), (13, 16)]]),
}
_SPARE: list[list[Line]] = [
    [_loop(13, 9, 4.5)],
    [[(8, 9), (18, 9)], [(13, 4), (13, 14)]],
    [_loop(13, 9, 6, 4)],
    [[(7, 5), (13, 13), (19, 5)]],
    [[(6, 6), (20, 6)], [(6, 12), (20, 12)]],
    [[(9, 5), (17, 13)], [(17, 5), (9, 13)]],
    [_loop(13, 9, 6, 3)],
    [_loop(7, 9, 3), _loop(19, 9, 3)],
]
_MARKS = [*_KNOWN.values(), *((_BROWN, lines) for lines in _SPARE)]


def marks_for(terrains: Iterable[str]) -> dict[str, Image.Image]:
    """A different mark for each folded word, the commonest first, while marks last."""
    numbers: dict[str, int] = {}
    for word, _ in Counter(sorted(fold(terrain) for terrain in terrains if terrain)).most_common():
        fitting = [n for n, starts in enumerate(_KNOWN) if re.search(rf"\b({starts})", word)]
        unused = [n for n in (*fitting, *range(len(_KNOWN), len(_MARKS))) if n not in numbers.values()]
        if unused:
            numbers[word] = unused[0]
    return {word: _mark(numbers[word]) for word in sorted(numbers)}


@cache
def _mark(number: int) -> Image.Image:
    (colour, opacity), lines = _MARKS[number]
    canvas = Canvas((0, 0, *SIZE), 4, "L")
    for line in lines:
        canvas.stroke(line, opacity, 1.4)
    mark = Image.new("RGBA", SIZE, colour)
    mark.putalpha(canvas.sprite().image)
    return mark
