import math
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from pbem.core.chart import Counter
from pbem.reports.maps.draw.annotations import annotate
from pbem.reports.maps.draw.markers import MarkerPlacer, pointers_of
from pbem.reports.maps.shapes.free_space import FreeSpace
from pbem.reports.maps.shapes.geometry import box_at, centre_of, encloses, overlap
from tests.reports.maps.charts import arranged, at_war, hex_starter, hex_world, laid_out, starter, unplaced

HEAPED = replace(starter(), counters=tuple(Counter("army", "Latium", "Rome", 100 + n) for n in range(40)))


def boxes_in(arrangement):
    return [thing.sprite.box for thing in (*arrangement.labels.values(), *arrangement.markers)]


def strays(layout, arrangement):
    return [
        (m.kind, m.place) for m in arrangement.markers if not layout.holds(m.place, centre_of(m.sprite.box))
    ]


@pytest.mark.parametrize(
    "chart",
    [
        starter(),
        at_war(starter(), 40),
        HEAPED,
        at_war(unplaced(starter()), 40),
        at_war(hex_world(8, 7, 6), 40),
    ],
    ids=["starter", "crowded", "heaped", "diagram", "hexes"],
)
def test_no_label_or_counter_covers_another_or_leaves_the_sheet(chart):
    layout, found = arranged(chart)
    boxes = boxes_in(found)
    assert len(boxes) == len(chart.places) + len(chart.counters) + len(set(chart.battles))
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    assert all(encloses((0, 0, *layout.size), box) for box in boxes)


def test_what_the_edge_of_a_window_would_cut_steps_inside():
    chart = at_war(starter(), 40)
    layout, whole = arranged(chart)
    window = 0, 0, int(layout.spots["Latium"][0]) + 24, layout.size[1]
    _, part = arranged(chart, window)
    assert not encloses(window, whole.labels["Latium"].sprite.box)
    assert "Latium" in part.labels
    assert sorted(m.place for m in part.markers) == sorted(
        m.place for m in whole.markers if m.place in part.labels
    )
    assert all(encloses(window, box) for box in boxes_in(part))
    assert not [pair for pair in combinations(boxes_in(part), 2) if overlap(*pair)]


def test_what_is_well_inside_a_window_stands_as_on_the_whole_map():
    chart = at_war(starter(), 40)
    (_, whole), (_, part) = arranged(chart), arranged(chart, (300, 100, 900, 600))
    inner = {box for box in boxes_in(whole) if encloses((380, 180, 820, 520), box)}
    assert len(inner) > 10
    assert inner <= set(boxes_in(part))


def test_an_army_just_inside_a_window_is_shown():
    chart = replace(starter(), counters=(Counter("army", "Moesia", "Rome", 100),))
    layout, _ = arranged(chart)
    _, part = arranged(chart, (0, 0, int(layout.spots["Moesia"][0]) + 12, layout.size[1]))
    assert (len(part.markers), strays(layout, part)) == (1, [])


def test_the_starter_needs_no_pointer_to_a_name_or_a_counter():
    layout, found = arranged(starter())
    assert not [name for name, label in found.labels.items() if label.pointer]
    assert not pointers_of(found, layout)


@pytest.mark.parametrize(
    "chart", [starter(), hex_starter("crusades"), hex_starter("genesis")], ids=lambda c: c.title
)
def test_every_place_of_a_starter_holds_a_counter_all_at_once(chart):
    counters = tuple(Counter("fleet" if p.sea else "army", p.name, "Rome", 200) for p in chart.places)
    assert strays(*arranged(replace(chart, counters=counters))) == []


@pytest.mark.parametrize(
    "chart", [starter(), hex_starter("crusades"), hex_starter("genesis")], ids=lambda c: c.title
)
def test_a_battle_and_its_two_armies_stay_in_any_province_of_a_starter(chart):
    background = laid_out(chart)
    placer = MarkerPlacer(background, chart.places, annotate(background, chart.places).labels)
    found = []
    for name in background.layout.regions:
        armies = Counter("army", name, "Rome", 200), Counter("army", name, "Gaul", 150)
        battle = placer.arrange(replace(chart, counters=armies, battles=(name,)), {})
        assert len(battle.markers) == 3
        found += strays(background.layout, battle)
    assert found == []


def test_a_counter_crowded_out_of_its_province_points_home():
    layout, found = arranged(HEAPED)
    assert len(pointers_of(found, layout)) == len(strays(layout, found)) > 30


def test_the_free_space_finds_the_nearest_box_just_when_one_is_free():
    chance = Random(1)
    for _ in range(40):
        space = FreeSpace((0, 0, 120, 100))
        for _ in range(8):
            x, y = chance.randrange(-10, 110), chance.randrange(-10, 90)
            space.take((x, y, x + chance.randrange(1, 30), y + chance.randrange(1, 30)))
        wide, high = chance.randrange(2, 60, 2), chance.randrange(2, 60, 2)
        boxes = [(x, y, x + wide, y + high) for x in range(2, 120 - wide, 2) for y in range(2, 100 - high, 2)]
        free = [box for box in boxes if space.free(box)]
        found, wanted = space.nearest((60, 50), (wide, high), 200), box_at((60, 50), (wide, high))
        assert found in (free or [None])
        corner = [side // 2 * 2 for side in wanted[:2]]
        assert all(math.dist(found[:2], corner) <= math.dist(box[:2], corner) for box in free)
