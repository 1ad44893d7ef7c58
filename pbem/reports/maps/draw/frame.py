"""The title above a map, the frame round it and the key below."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from PIL import Image, ImageDraw

from pbem.core.words import Words, active_words
from pbem.reports.colours import INK, MARGIN, OwnerStyle
from pbem.reports.maps.draw import arrows, symbols
from pbem.reports.maps.draw.base_map import swatch
from pbem.reports.maps.draw.panel import MapPanel
from pbem.reports.maps.draw.text import ITALIC, ROMAN, shortened, text_image, text_size
from pbem.reports.maps.shapes.geometry import Box, points_along, size_of

Entry = tuple[Image.Image, str]
"""A sample, and what it means."""
_Item = tuple[Image.Image, Image.Image]
"""An entry with its words drawn."""

SIDE, TOP, ROW = 14, 70, 40
_NARROWEST, _NEAR, _GAP = 640, 5, 24
_PLAIN = OwnerStyle("#8c8272")


def owners_key(styles: Mapping[str, OwnerStyle], signs: Collection[str]) -> list[Entry]:
    owners = [
        (swatch(style), shortened(owner) + (f" ({style.tag})" if style.tag and "army" in signs else ""))
        for owner, style in styles.items()
    ]
    return [*owners, (swatch(None), "Independent")] if "independent" in signs else owners


def signs_key(signs: Collection[str], marks: Mapping[str, Image.Image]) -> list[Entry]:
    """Whichever signs and terrain the map has."""
    entries = [entry for sign, entry in _signs(active_words()).items() if sign in signs]
    return [*entries, *((mark, shortened(word).capitalize()) for word, mark in marks.items())]


def framed(panel: MapPanel, title: str, owners: list[Entry], signs: list[Entry]) -> Image.Image:
    wide, high = size_of(panel.window)
    width = max(wide, _NARROWEST) + 2 * SIDE
    rows, left = [*_rows(owners, 24, width), *_rows(signs, 21, width)], (width - wide) // 2
    page = panel.picture((left, TOP, width - wide - left, ROW * len(rows) + 24))
    _draw_frame(page, (left, TOP, left + wide, TOP + high))
    _paste_rows(rows, page, TOP + high + 16)
    heading = _heading(title, width - 2 * SIDE)
    page.paste(heading, ((width - heading.width) // 2, (TOP - 4 - heading.height) // 2), heading)
    return page


def stacked(panels: Sequence[MapPanel], owners: list[Entry], points: int) -> Image.Image:
    """Parts of the map of one width, each in a frame, and under them the owners in letters of this size."""
    pictures = [panel.picture() for panel in panels]
    width = pictures[0].width + 2 * SIDE
    rows, top = _rows(owners, points, width), SIDE
    page = Image.new("RGB", (width, sum(p.height + 2 * SIDE for p in pictures) + ROW * len(rows)), MARGIN)
    for picture in pictures:
        page.paste(picture, (SIDE, top))
        _draw_frame(page, (SIDE, top, width - SIDE, top + picture.height))
        top += picture.height + 2 * SIDE
    _paste_rows(rows, page, top - SIDE - 2)
    return page


def _draw_frame(page: Image.Image, inside: Box) -> None:
    left, top, right, bottom = inside
    for out, line in ((1, 1), (6, 3)):
        box = left - out, top - out, right + out - 1, bottom + out - 1
        ImageDraw.Draw(page).rectangle(box, outline=INK, width=line)


def _paste_rows(rows: list[list[_Item]], page: Image.Image, top: int) -> None:
    for number, row in enumerate(rows):
        left = (page.width + _GAP - sum(map(_length, row))) // 2
        for sample, words in row:
            for picture, gap in ((sample, _NEAR), (words, _GAP)):
                page.paste(picture, (left, top + ROW * number + (ROW - picture.height) // 2), picture)
                left += picture.width + gap


def _length(item: _Item) -> int:
    return item[0].width + _NEAR + item[1].width + _GAP


def _heading(title: str, width: int) -> Image.Image:
    title = shortened(title, width // 12)
    points = next((size for size in range(40, 20, -4) if text_size(title, ITALIC, size)[0] <= width), 20)
    return text_image(title, ITALIC, points, INK)


def _rows(entries: list[Entry], points: int, width: int) -> list[list[_Item]]:
    """As few rows as will hold the entries, about equally full."""
    items = [(sample, text_image(text, ROMAN, points, INK)) for sample, text in entries]
    length, usable = sum(map(_length, items)), width - 2 * SIDE
    even = length / (length // usable + 1)
    rows: list[list[_Item]] = []
    used = usable
    for item in items:
        if used + _length(item) - _GAP > usable or used > even:
            rows.append([])
            used = 0
        rows[-1].append(item)
        used += _length(item)
    return rows


@cache
def _signs(words: Words) -> dict[str, Entry]:
    strength = shortened(words.reword("AP"))
    line = points_along([(0, 0), (50, 0)], 2)
    return {
        "army": (symbols.counter("army", strength, _PLAIN), words.reword("Army")),
        "fleet": (symbols.counter("fleet", strength, _PLAIN), words.reword("Fleet")),
        "battle": (symbols.battle(), "Battle"),
        **{
            kind: (arrows.arrow(kind, tuple(line), _PLAIN.colour).image, kind.capitalize())
            for kind in ("march", "voyage", "retreat", "destiny")
        },
        "capital": (symbols.capital(), "Capital"),
        "city": (symbols.city(), "City"),
        "fort": (symbols.fort(), "Fortified"),
        "link": (arrows.link([(0, 0), (34, 0)], by_sea=False).image, "Crossing"),
        "bar": (arrows.bar(points_along([(0, 0), (27, 0)], 3)).image, "No crossing"),
    }
