"""The reader's own theatre. Names are measured by finding their letters in the finished picture."""

import pytest
from msgspec.structs import replace
from PIL import Image

from pbem.core.chart import Arrow, Chart, Counter
from pbem.reports.colours import INK, MARGIN, PAPER, TINTS, colours_of, mixed
from pbem.reports.maps import MapRenderer
from pbem.reports.maps.draw.text import ROMAN, in_two_lines, text_image
from pbem.reports.maps.shapes.geometry import overlap
from tests.reports.maps.charts import (
    arranged,
    at_war,
    changed,
    grid_world,
    hex_world,
    in_pixels,
    panel_of,
    saved,
    seen,
    starter,
    unplaced,
)

PHONE = 390


def pixels(image, colour):
    """The offsets of the pixels of one colour, as the bits of a number."""
    bands = zip(image.convert("RGB").split(), bytes.fromhex(colour[1:]), strict=True)
    found = -1
    for band, wanted in bands:
        found &= int(band.point([48 + (v == wanted) for v in range(256)]).tobytes()[::-1], 2)
    return found


def sizes_on_a_phone(png, names):
    """The size of each name's letters, or 0 if it is not whole in the picture."""
    picture = seen(png)
    ink = pixels(picture, INK)

    def shows(text, points):
        letters = text_image(text, ROMAN, points, INK, MARGIN)
        starts = ink
        for colour, where in ((INK, ink), (MARGIN, ~ink)):
            for at, bit in enumerate(reversed(f"{pixels(letters, colour):b}")):
                x, y = at % letters.width, at // letters.width
                if bit == "1" and letters.getpixel((x, y))[3] == 255:
                    starts = (-1 if starts is ink else starts) & where >> (y * picture.width + x)
                    if not starts:
                        return False
        return True

    def size(name):
        return next((n for n in range(30, 16, -1) if any(shows(t, n) for t in {name, in_two_lines(name)})), 0)

    return {name: size(name) * PHONE / picture.width for name in names}


def own_places(chart):
    armies = [
        counter.place for counter in chart.counters if (counter.power, counter.kind) == (chart.reader, "army")
    ]
    return {*armies, *(place.name for place in chart.places if place.owner == chart.reader)}


@pytest.mark.parametrize(
    ("chart", "picture"),
    [
        (at_war(starter(), 24), None),
        (at_war(hex_world(9, 7, 4), 8), None),
        (at_war(grid_world("squares"), 8), None),
        (in_pixels(starter()), None),
        (unplaced(starter()), None),
        (in_pixels(starter()), saved(Image.new("RGB", (1400, 760), "#7a9a5a"))),
    ],
    ids=["coasts", "hexes", "squares", "pixels", "borders", "picture"],
)
def test_the_readers_places_can_be_read_on_a_phone_as_they_cannot_on_the_whole_map(chart, picture):
    renderer = MapRenderer(picture)
    for reader in list(chart.colours)[:2]:
        own = replace(chart, reader=reader)
        theatre = renderer.draw_theatre(own)
        assert min(sizes_on_a_phone(theatre, own_places(own)).values()) >= 11
        assert len(theatre) < len(renderer.draw(own))
    assert 0 < max(sizes_on_a_phone(renderer.draw(own), [min(own_places(own))]).values()) < 11


def test_the_surroundings_are_shown_and_far_places_are_not():
    theatre = MapRenderer().draw_theatre(replace(starter(), reader="Rome"))
    sizes = sizes_on_a_phone(theatre, ["Insubria", "Apulia", "Bruttium", "Asturia"])
    assert sizes.pop("Asturia") == 0
    assert min(sizes.values()) >= 11


def test_a_realm_that_only_shows_at_the_edge_keeps_its_colour():
    chart = replace(grid_world("squares"), reader="Orks")
    chart = changed(
        chart, lambda p: {"owner": "Orks" if p.name[0] < "D" else "Eldar" if p.name == "E2" else ""}
    )
    theatre = MapRenderer().draw_theatre(chart)
    assert sizes_on_a_phone(theatre, ["E2"]) == {"E2": 0}
    assert pixels(seen(theatre), mixed(PAPER, colours_of(chart)["Eldar"], TINTS[2] / 255)).bit_count() > 300


def test_an_arrow_does_not_stop_short_at_a_counter_that_is_not_shown():
    march = replace(starter(), counters=(), arrows=(Arrow("march", "Gaul", ("Massilia", "Arvernia")),))
    arrived = replace(march, counters=(Counter("army", "Arvernia", "Gaul", 100),))
    layout, whole = arranged(arrived)
    window = int(layout.spots["Arvernia"][0]) - 4, 0, 900, 500
    assert overlap(whole.markers[0].sprite.box, window)
    assert panel_of(arrived, window).picture() == panel_of(march, window).picture()


def test_an_army_far_from_home_is_shown_too():
    chart = replace(starter(), reader="Iberia", counters=(Counter("army", "Palmyra", "Iberia", 100),))
    theatre = MapRenderer().draw_theatre(chart)
    assert min(sizes_on_a_phone(theatre, own_places(chart)).values()) >= 11
    assert pixels(seen(theatre), colours_of(chart)["Iberia"]).bit_count() > 200


def test_an_empire_too_large_to_show_whole_is_shown_where_its_armies_are():
    world = changed(hex_world(22, 12, 1), lambda place: {"owner": "Rome"})
    far = world.places[-1].name
    theatre = MapRenderer().draw_theatre(
        replace(world, reader="Rome", counters=(Counter("army", far, "Rome", 9),))
    )
    assert sizes_on_a_phone(theatre, [far])[far] >= 11
    assert seen(theatre).height < 6 * seen(theatre).width


def test_a_map_that_can_be_read_whole_needs_no_theatre():
    chart, renderer = replace(grid_world("squares", 4, 4), reader="Orks"), MapRenderer()
    assert renderer.draw_theatre(chart) is None
    assert min(sizes_on_a_phone(renderer.draw(chart), own_places(chart)).values()) >= 11


@pytest.mark.parametrize("reader", ["", "Nobody"])
def test_a_reader_with_nothing_on_the_map_has_no_theatre(reader):
    assert MapRenderer().draw_theatre(replace(grid_world("hexes"), reader=reader)) is None
    assert MapRenderer().draw_theatre(Chart(title="", places=(), colours={}, reader=reader)) is None


def test_a_theatre_depends_on_no_chart_drawn_before_it():
    chart, used = replace(at_war(starter(), 12), reader="Rome"), MapRenderer()
    used.draw_theatre(replace(at_war(starter(), 40), reader="Gaul"))
    assert used.draw_theatre(chart) == MapRenderer().draw_theatre(chart)


def test_a_reader_that_is_a_place_and_owns_none_has_that_place_as_its_theatre():
    assert MapRenderer().draw_theatre(replace(starter(), reader="Latium"))
