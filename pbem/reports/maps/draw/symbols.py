"""Counters and signs, each a small picture."""

import math
from functools import cache, lru_cache

from PIL import Image

from pbem.reports.colours import GOLD, INK, MARGIN, RED, WHITE, OwnerStyle, ink_on
from pbem.reports.maps.draw.canvas import Canvas
from pbem.reports.maps.draw.text import BOLD, side_by_side, text_image
from pbem.reports.maps.shapes.geometry import Point, box_at, step

_EDGED = (MARGIN, 2.6), (INK, 1.3)


def _canvas(width: int, height: int) -> Canvas:
    return Canvas((0, 0, width, height), 4)


@lru_cache(maxsize=1024)
def counter(kind: str, figure: str, style: OwnerStyle) -> Image.Image:
    """An army is a block and a fleet is a ship."""
    text = text_image(figure, BOLD, 19, ink_on(style.colour))
    if style.tag:
        text = side_by_side([text_image(style.tag, BOLD, 13, ink_on(style.colour)), text], -2)
    blank, middle = (_block, 14) if kind == "army" else (_ship, 26)
    picture = blank(max(text.width, 18), style.colour).copy()
    picture.alpha_composite(text, box_at((picture.width / 2, middle), text.size)[:2])
    return picture


@lru_cache(maxsize=256)
def _block(room: int, colour: str) -> Image.Image:
    canvas, right = _canvas(room + 8, 28), room + 5
    canvas.shape([(3, 3), (right, 3), (right, 25), (3, 25)], colour, _EDGED)
    return canvas.sprite().image


@lru_cache(maxsize=256)
def _ship(room: int, colour: str) -> Image.Image:
    width = room + 20
    canvas, mast = _canvas(width, 39), width / 2
    sail = [(mast - 9, 3), (mast + 9, 3), (mast + 11, 8), (mast + 10, 13), (mast - 8, 13), (mast - 7, 8)]
    prow: list[Point] = [(mast, 36), (14, 36), (8, 32), (4, 23), (3, 11), (7, 16), (12, 17)]
    canvas.shape([*prow, *((width - x, y) for x, y in reversed(prow))], colour, _EDGED)
    canvas.line([(mast, 12), (mast, 17)], INK, 2)
    canvas.shape(sail, WHITE, _EDGED[1:])
    return canvas.sprite().image


def _star(centre: Point, points: int, outer: float, inner: float) -> list[Point]:
    return [step(centre, math.pi * (n / points - 0.5), inner if n % 2 else outer) for n in range(2 * points)]


@cache
def battle() -> Image.Image:
    canvas = _canvas(36, 36)
    canvas.shape(_star((18, 18), 12, 16.5, 13), RED, [(MARGIN, 1.5)])
    for side in (-1, 1):
        blade = [(-6, 4), (5.5, -7.8), (9, -9), (7.8, -5.5), (-4, 6)]
        canvas.shape([(18 + side * x, 18 + y) for x, y in blade], WHITE, [(RED, 0.7)])
        canvas.stroke([(18 - side * 7.5, 20), (18 - side * 2, 25.5)], GOLD, 2)
        canvas.stroke([(18 - side * 5, 23), (18 - side * 8, 26)], GOLD, 2.5)
    return canvas.sprite().image


@cache
def capital() -> Image.Image:
    canvas = _canvas(26, 26)
    canvas.shape(_star((13, 14), 5, 11, 4.8), GOLD, _EDGED[1:])
    return canvas.sprite().image


@cache
def city() -> Image.Image:
    """Houses round a dome."""
    canvas = _canvas(36, 28)
    canvas.disc((18, 12), 7.6, INK)
    canvas.disc((18, 12), 6.3, GOLD)
    canvas.line([(18, 1), (18, 5)], INK, 1.4)
    for left in (3, 25):
        canvas.shape([(left, 25), (left, 16), (left + 8, 16), (left + 8, 25)], WHITE, _EDGED[1:])
        canvas.shape([(left, 15), (left + 4, 10), (left + 8, 15)], RED, _EDGED[1:])
    canvas.shape([(12, 25), (12, 13), (24, 13), (24, 25)], WHITE, _EDGED[1:])
    canvas.stroke([(18, 20), (18, 24)], INK, 4)
    return canvas.sprite().image


@cache
def fort() -> Image.Image:
    canvas = _canvas(26, 28)
    half: list[Point] = [(4, 25), (6, 12), (3, 9), (3, 3), (7, 3), (7, 7), (11, 7), (11, 3)]
    canvas.shape([*half, *((26 - x, y) for x, y in reversed(half))], INK, [(MARGIN, 1.5)])
    canvas.stroke([(13, 19), (13, 24)], MARGIN, 5)
    return canvas.sprite().image
