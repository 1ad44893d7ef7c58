from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from pbem.core.board import two_way_borders
from pbem.core.chart import Arrow, Chart, Counter, Place
from pbem.core.problems import Refused
from pbem.reports.maps import MapRenderer, colours_of
from pbem.reports.maps.shapes.geometry import box_round, encloses
from pbem.reports.maps.viewports import main_window
from tests.reports.maps.charts import (
    at_war,
    changed,
    grid_world,
    hex_world,
    in_pixels,
    laid_out,
    saved,
    seen,
    starter,
    unplaced,
)

PICTURE = saved(Image.new("RGB", (1400, 760), "#7a9a5a"))
SMALL = hex_world(4, 4, 2)


def pixels_of(colour, png):
    found = {rgb: count for count, rgb in seen(png).getcolors()}
    return found.get(tuple(bytes.fromhex(colour[1:])), 0)


@pytest.mark.parametrize(
    ("chart", "picture"),
    [
        (starter(), None),
        (at_war(hex_world(8, 6, 5), 12), None),
        (at_war(grid_world("squares"), 12), None),
        (in_pixels(starter()), None),
        (unplaced(starter()), None),
        (in_pixels(starter()), PICTURE),
    ],
    ids=["coasts", "hexes", "squares", "pixels", "borders", "picture"],
)
def test_each_kind_is_a_small_picture_with_every_counter_in_its_exact_colour(chart, picture):
    png = MapRenderer(picture).draw(chart)
    assert Image.open(BytesIO(png)).mode == "P"
    assert len(png) < 200_000
    for counter in chart.counters:
        assert pixels_of(colours_of(chart)[counter.power], png) > 200


def test_a_picture_depends_on_no_chart_drawn_before_it():
    chart = at_war(SMALL, 6)
    used = MapRenderer()
    used.draw(at_war(SMALL, 20, seed=2))
    used.draw(changed(chart, lambda place: {"owner": "Usurper", "fort": True}))
    used.draw(at_war(SMALL, 9, seed=3))
    assert used.draw(chart) == MapRenderer().draw(chart)


def test_the_order_of_rows_changes_nothing():
    chart = at_war(starter(), 20)
    turned = replace(
        chart, places=chart.places[::-1], counters=chart.counters[::-1], arrows=chart.arrows[::-1]
    )
    assert MapRenderer().draw(turned) == MapRenderer().draw(chart)


@pytest.mark.parametrize("grid", ["squares", "hexes"])
def test_on_a_grid_a_name_is_enough_for_a_position(grid):
    chart = grid_world(grid, 3, 3)
    named = changed(chart, lambda place: {"hex": "", "x": 1, "y": 1})
    assert MapRenderer().draw(named) == MapRenderer().draw(chart)


def test_readers_of_one_small_chart_share_one_drawing():
    renderer = MapRenderer()
    first, second = (renderer.draw(replace(SMALL, reader=reader)) for reader in SMALL.colours)
    assert first is second


def test_everything_in_a_chart_shows_above_the_key():
    home = SMALL.places[5]
    path, power = (home.name, home.neighbours[0]), next(iter(SMALL.colours))
    plain = changed(SMALL, lambda place: {"city": False, "fort": False, "capital": False})
    fields = {"city": True, "fort": True, "capital": True, "note": "42", "owner": "Rebels", "terrain": "Lava"}
    charts = [
        plain,
        replace(plain, title="Another"),
        replace(plain, battles=(home.name,)),
        *(
            replace(plain, counters=(Counter(kind, home.name, power, strength),))
            for kind in ("army", "fleet")
            for strength in (100, 101)
        ),
        *(
            replace(plain, arrows=(Arrow(kind, power, path),))
            for kind in ("march", "voyage", "retreat", "destiny")
        ),
        *(changed(plain, lambda p, k=k: {k: fields[k]} if p.name == home.name else {}) for k in fields),
    ]
    renderer, size = MapRenderer(), laid_out(plain).image.size
    assert len({seen(renderer.draw(chart)).crop((0, 0, *size)).tobytes() for chart in charts}) == len(charts)


def test_in_a_large_world_a_power_sees_its_own_part_and_all_its_armies():
    world, renderer = hex_world(26, 8, 6), MapRenderer()
    reader = next(iter(world.colours))
    chart = replace(world, reader=reader)
    whole, part = seen(renderer.draw(world)), seen(renderer.draw(chart))
    assert part.width < whole.width / 2
    assert pixels_of(colours_of(chart)[reader], renderer.draw(chart)) < 20
    home = replace(chart, counters=(Counter("army", reader, reader, 100),))
    assert pixels_of(colours_of(chart)[reader], renderer.draw(home)) > 200
    ends = tuple(Counter("army", world.places[n].name, reader, 100) for n in (0, -1))
    assert seen(renderer.draw(replace(chart, counters=ends))).width > whole.width * 0.95


def test_in_a_large_world_neighbours_share_a_part_that_holds_all_beside_them():
    world = hex_world(30, 16, 40)
    background = laid_out(world)
    windows = {power: main_window(replace(world, reader=power), background) for power in world.colours}
    assert len(set(windows.values())) < len(windows) / 2
    for place in (place for place in world.places if place.owner):
        near = box_round((background.layout.spots[name] for name in (place.name, *place.neighbours)), 40)
        assert encloses(windows[place.owner], near)


def odd_world(chance):
    names = [
        chance.choice(["Å", "Ἑλλάς", "Русь <b>", "Very long " * 9]) + str(n)
        for n in range(chance.randrange(9) or 1)
    ]
    borders = two_way_borders({name: chance.sample(names, chance.randrange(2)) for name in names})
    positions = [
        dict,
        lambda: {
            "longitude": chance.choice([-180, 0, 0.001, 12, 180]),
            "latitude": chance.choice([-90, 42, 90]),
        },
        lambda: {"longitude": 12.0},
        lambda: {"x": chance.choice([-50, 0, 300, 1e7]), "y": chance.choice([0, 0.5, 200])},
        lambda: {"hex": chance.choice(["A0", "A1", "B1", "C4", "ZZ9", "nonsense"])},
    ]
    used = chance.sample(positions, 2)
    places = tuple(
        Place(
            name=name,
            neighbours=borders[name],
            sea=chance.random() < 0.3,
            owner="Rome",
            **chance.choice(used)(),
        )
        for name in names
    )
    anywhere = [*names, "Nowhere"]
    return Chart(
        title=chance.choice(["", "Long " * 90]),
        places=places,
        colours={"Rome": "#ffffff"},
        counters=tuple(Counter("army", chance.choice(anywhere), "Nobody", 10**9) for _ in range(3)),
        arrows=tuple(Arrow("march", "", tuple(chance.choices(anywhere, k=n))) for n in range(4)),
        battles=(chance.choice(anywhere),),
    )


def test_a_chart_with_no_places_has_no_map():
    chart = Chart(title="", places=(), colours={}, reader="Rome")
    assert (MapRenderer(None).draw(chart), MapRenderer(None).draw_theatre(chart)) == (b"", None)


@pytest.mark.parametrize("seed", range(8))
def test_odd_positions_still_put_every_place_on_the_sheet(seed):
    chart, picture = odd_world(Random(seed)), PICTURE if seed % 4 == 0 else None
    layout = laid_out(chart, picture).layout
    assert seen(MapRenderer(picture).draw(chart)).width > layout.size[0]
    MapRenderer(picture).draw_theatre(replace(chart, reader="Rome"))
    assert layout.spots.keys() == {place.name for place in chart.places}
    assert all(0 <= x < layout.size[0] and 0 <= y < layout.size[1] for x, y in layout.spots.values())


@pytest.mark.parametrize(
    "data", [b"", b"%PDF-1.7", b"<svg/>", PICTURE[:400]], ids=["empty", "pdf", "svg", "cut"]
)
def test_a_bad_picture_is_refused_with_a_remedy(data):
    with pytest.raises(
        Refused, match=r"Map picture is damaged, or is not a picture\. Save it as PNG or JPEG"
    ):
        MapRenderer(data).draw(SMALL)


@pytest.mark.parametrize("side", [10000, 14000])
def test_a_huge_picture_is_refused(side):
    with pytest.raises(Refused, match="over 60 million pixels"):
        MapRenderer(saved(Image.new("1", (side, side)))).draw(SMALL)
