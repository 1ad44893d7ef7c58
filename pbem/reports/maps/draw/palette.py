"""Reduces a map to a fixed palette, which makes a small file and keeps every flat colour exact."""

from collections.abc import Collection

from PIL import Image

from pbem.reports.colours import FLAT, GREEN, INK, PAPER, SEA, SEA_INK, TINTS, OwnerStyle, mixed

_BLENDS = (PAPER, INK, (0.3, 0.52, 0.76)), (SEA, SEA_INK, (0.36, 0.68)), (PAPER, GREEN, (0.4, 0.75))
_ALWAYS = *FLAT, *(mixed(under, over, share) for under, over, shares in _BLENDS for share in shares)


def in_palette(page: Image.Image, styles: Collection[OwnerStyle], picture: Image.Image | None) -> Image.Image:
    colours = [style.colour for style in styles]
    tints = [mixed(PAPER, colour, strength / 255) for strength in TINTS for colour in colours]
    shadows = [mixed(tint, INK, share) for share in (0.35, 0.65) for tint in tints[: len(colours)]]
    pictured = bytes((picture and picture.getpalette()) or ()).hex(" ", 3).split()
    # The least needed come last, where a world of many powers loses them.
    wanted = dict.fromkeys(colour.lstrip("#") for colour in (*_ALWAYS, *colours, *pictured, *tints, *shadows))
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes.fromhex("".join(list(wanted)[:256])))
    return page.quantize(palette=palette, dither=Image.Dither.NONE)
