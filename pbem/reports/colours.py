"""The map's colours, and owners' colours that a colour-blind reader can tell apart."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product

from msgspec import Struct

from pbem.core.chart import Chart

INK = "#33291f"
PAPER = "#f6eed9"
MARGIN = "#fbf7ec"
OUT_OF_PLAY = "#dcd6c6"
SEA = "#c4dbe2"
SEA_INK = "#2f6079"
WATERS = SEA, "#d0e3e8", "#dfecef"
GRID = "#adc8d2"
WHITE = "#ffffff"
GOLD = "#f2c230"
RED = "#a3161c"
GREEN = "#35592c"
FLAT = INK, PAPER, MARGIN, SEA_INK, OUT_OF_PLAY, WHITE, GOLD, RED, GRID, *WATERS
TINTS = 116, 160, 205
"""The opacity of an owner's colour, out of 255, from the middle of its land to the edge."""

PALETTE = (
    *("#d51e41", "#6e4ca6", "#ffcf0e", "#3854e2", "#009470"),
    *("#d6680e", "#9cbe5b", "#f98aad", "#452209", "#0e1346"),
)
ALIKE = 16
"""Colours with less `difference` than this may be taken for each other."""
HATCHES = 6

# Full sight, then protanopia, deuteranopia and tritanopia (Machado, Oliveira and Fernandes, 2009).
_VISION_TYPES = (
    ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    ((0.1523, 1.0526, -0.2049), (0.1145, 0.7863, 0.0992), (-0.0039, -0.0481, 1.0520)),
    ((0.3673, 0.8606, -0.2280), (0.2801, 0.6725, 0.0474), (-0.0118, 0.0429, 0.9689)),
    ((1.2555, -0.0767, -0.1788), (-0.0784, 0.9308, 0.1476), (0.0047, 0.6914, 0.3039)),
)
_XYZ = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)


class OwnerStyle(Struct, frozen=True):
    """How one owner is shown."""

    colour: str
    hatch: int = 0
    """A pattern on its land, where colour alone would not do."""
    tag: str = ""
    """Letters on its counters, likewise."""


@lru_cache(maxsize=4096)
def mixed(colour: str, other: str, share: float) -> str:
    parts = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in parts).hex()


def linear_light(colour: str) -> list[float]:
    return [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in bytes.fromhex(colour[1:])]


@lru_cache(maxsize=1024)
def _as_seen(colour: str) -> list[tuple[float, float, float]]:
    """CIE Lab, for each kind of sight."""
    light, seen = linear_light(colour), []
    for sight in _VISION_TYPES:
        r, g, b = (min(1, max(0, p * light[0] + q * light[1] + s * light[2])) for p, q, s in sight)
        shares = (p * r + q * g + s * b for p, q, s in _XYZ)
        x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in shares)
        seen.append((116 * y - 16, 500 * (x - y), 200 * (y - z)))
    return seen


def difference(a: str, b: str) -> float:
    """How far apart two colours look to whoever finds them most alike."""
    return min(map(math.dist, _as_seen(a), _as_seen(b)))


def ink_on(colour: str) -> str:
    return INK if _as_seen(colour)[0][0] > 62 else WHITE


def colours_of(chart: Chart) -> dict[str, str]:
    """Every owner's colour as `#rrggbb`: its own, or one chosen to differ from the rest."""
    unlisted = {place.owner for place in chart.places} - {"", *chart.colours}
    asked = chart.colours | dict.fromkeys(sorted(unlisted), "")
    return dict(zip(asked, _chosen(tuple(asked.values())), strict=True))


@lru_cache(maxsize=8)
def _chosen(asked: tuple[str, ...]) -> list[str]:
    spare = _spare([colour for colour in asked if colour])
    return [colour or next(spare) for colour in asked]


def _spare(taken: list[str]) -> Iterator[str]:
    """The palette, and then always the colour that is furthest from all those in use."""
    for colour in PALETTE:
        if all(difference(colour, other) >= ALIKE for other in taken):
            taken.append(colour)
            yield colour
    grid = [rgb for rgb in product(range(24, 240, 35), repeat=3) if 50 < max(rgb) - min(rgb) < 170]
    options = ["#" + bytes(rgb).hex() for rgb in grid]
    gaps = {option: min(difference(option, other) for other in [*taken, SEA, PAPER]) for option in options}
    while True:
        best = max(gaps, key=gaps.__getitem__)
        yield best
        gaps = {option: min(gap, difference(option, best)) for option, gap in gaps.items()}


def styles_of(chart: Chart) -> dict[str, OwnerStyle]:
    return dict(_styles(tuple(colours_of(chart).items())))


@lru_cache(maxsize=8)
def _styles(colours: tuple[tuple[str, str], ...]) -> dict[str, OwnerStyle]:
    by_hatch: list[list[str]] = [[] for _ in range(HATCHES)]
    hatches = []
    for _, colour in colours:
        gaps = [min([ALIKE, *(difference(colour, other) for other in worn)]) for worn in by_hatch]
        hatches.append(gaps.index(max(gaps)))
        by_hatch[hatches[-1]].append(colour)
    styles: dict[str, OwnerStyle] = {}
    for (owner, colour), hatch in zip(colours, hatches, strict=True):
        used = {style.tag for style in styles.values()}
        tag = next(tag for tag in _tags(owner) if tag not in used) if any(hatches) else ""
        styles[owner] = OwnerStyle(colour, hatch, tag)
    return styles


def _tags(owner: str) -> Iterator[str]:
    words = owner.split()
    if len(words) > 1:
        yield owner[0] + (words[-1][:3] if words[-1].isdigit() else words[-1][0])
    yield from (owner[0] + letter for letter in owner[1:] if letter.isalnum())
    yield from (f"{owner[:1]}{number}" for number in count(1))
