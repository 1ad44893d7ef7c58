"""Charts of every kind, to draw in tests."""

import csv
import math
from collections import defaultdict
from io import BytesIO
from random import Random

from msgspec.structs import replace
from PIL import Image

from pbem.core.board import distances, hexes_touching, two_way_borders
from pbem.core.chart import Arrow, Chart, Counter, Place
from pbem.reports.colours import styles_of
from pbem.reports.maps.draw.annotations import annotate
from pbem.reports.maps.draw.background import draw_background
from pbem.reports.maps.draw.base_map import draw_base_map
from pbem.reports.maps.draw.labels import SMALLEST
from pbem.reports.maps.draw.markers import MarkerPlacer
from pbem.reports.maps.draw.panel import PanelPainter
from pbem.reports.maps.picture import read_picture
from pbem.shipped import shelf

TERRAINS = (
    "Arable",
    "Forest",
    "Hilly",
    "Steppe",
    "Dry",
    "Tropical",
    "Littoral",
    "Marsh",
    "Mountains",
    "Tundra",
)
SYLLABLES = "ka", "ri", "mon", "tes", "ul", "ba", "dor", "ne", "shi", "gar", "vo", "lis"


def sheet(name, rules="seasons"):
    with (shelf("sheets") / rules / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def starter():
    rows = {row.get("Province") or row["Sea"]: row for row in sheet("Provinces") + sheet("Seas")}
    borders = two_way_borders({name: row["Neighbours"].split(", ") for name, row in rows.items()})
    places = tuple(
        Place(
            name=name,
            neighbours=borders[name],
            sea="Sea" in row,
            owner=row.get("Owner", ""),
            terrain=row.get("Terrain", ""),
            longitude=float(row["Longitude"]),
            latitude=float(row["Latitude"]),
        )
        for name, row in rows.items()
    )
    return Chart(
        title="Mare Nostrum: Spring 218 BC",
        places=places,
        colours={row["Power"]: row["Colour"] for row in sheet("Powers")},
        counters=tuple(
            Counter("army", row["Location"], row["Power"], int(row["AP"])) for row in sheet("Armies")
        ),
    )


def at_war(chart, armies, seed=1):
    """The chart with armies that have just marched from home, some fleets, retreats and battles."""
    chance, places = Random(seed), {place.name: place for place in chart.places}
    homes = [place for place in chart.places if place.owner]
    counters, arrows, battles = [], [], []
    for number in range(armies):
        home = chance.choice(homes)
        by_sea = number % 5 == 4
        path = [home.name]
        for _ in range(chance.randrange(3) + by_sea):
            onward = [n for n in places[path[-1]].neighbours if places[n].sea == by_sea and n not in path]
            path += chance.sample(onward, min(1, len(onward)))
        counters.append(
            Counter("fleet" if by_sea else "army", path[-1], home.owner, chance.randrange(40, 500))
        )
        kind = "voyage" if by_sea else "retreat" if number % 6 == 0 else "march"
        arrows.append(Arrow(kind, home.owner, tuple(path)))
        battles += [home.name] * (kind == "retreat")
    return replace(chart, counters=tuple(counters), arrows=tuple(arrows), battles=tuple(battles))


def changed(chart, change):
    """The chart with each place given the fields that `change` returns for it."""
    return replace(chart, places=tuple(replace(place, **change(place)) for place in chart.places))


def unplaced(chart):
    return changed(chart, lambda place: {"longitude": None, "latitude": None, "hex": ""})


def in_pixels(chart):
    return unplaced(changed(chart, lambda p: {"x": (p.longitude + 12) * 25, "y": (50 - p.latitude) * 31}))


def hex_world(columns, rows, powers, seed=1):
    """A continent with ragged edges, shared among powers that each hold the hexes round a capital."""
    chance = Random(seed)
    names = {}
    for column in range(columns):
        for row in range(1, rows + 1):
            if (0 < column < columns - 1 and 1 < row < rows) or chance.random() < 0.6:
                while (name := "".join(chance.sample(SYLLABLES, 3)).title()) in names.values():
                    pass
                names[column, row] = name
    borders = two_way_borders(
        {name: [names.get(h) for h in hexes_touching(*at)] for at, name in names.items()}
    )
    capitals = chance.sample(list(borders), powers)
    owners = defaultdict(str)
    for capital in capitals:
        owners |= {name: capital for name, far in distances(borders, [capital]).items() if far < 2}
    owners |= {capital: capital for capital in capitals}
    places = tuple(
        Place(
            name=name,
            neighbours=borders[name],
            owner=owners[name],
            terrain=chance.choice(TERRAINS),
            hex=f"{'A' * (column // 26)}{chr(65 + column % 26)}{row}",
            capital=name in capitals,
            city=chance.random() < 0.15,
            fort=chance.random() < 0.1,
        )
        for (column, row), name in names.items()
    )
    return Chart(title="A continent", places=places, colours=dict.fromkeys(capitals, ""))


def laid_out(chart, picture=None):
    places = sorted(chart.places, key=lambda place: place.name)
    return draw_background(places, picture and read_picture(picture), chart.grid)


def arranged(chart, window=None):
    """The layout, and the names and markers in a window on it."""
    background = laid_out(chart)
    placer = MarkerPlacer(background, chart.places, annotate(background, chart.places).labels)
    whole = placer.arrange(chart, styles_of(chart))
    return background.layout, placer.part_of(whole, window, SMALLEST) if window else whole


def panel_of(chart, window):
    background = laid_out(chart)
    annotations = annotate(background, chart.places)
    base = draw_base_map(background, annotations, chart.places, styles_of(chart))
    return PanelPainter(chart, base, MarkerPlacer(background, chart.places, annotations.labels)).draw(
        window, SMALLEST
    )


def hex_starter(rules):
    places = tuple(
        Place(name=row["Province"], hex=row["Hex"], sea=row["Terrain"] == "Sea", terrain=row["Terrain"])
        for row in sheet("Provinces", rules)
    )
    return Chart(title=rules, places=places, colours={})


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def seen(png):
    return Image.open(BytesIO(png)).convert("RGB")


def grid_world(grid, columns=8, rows=6):
    """Provinces named after their cells, with a bay, a lake, and three powers in the corners."""
    homes = {"Orks": (0, 1), "Eldar": (columns - 1, 1), "Imperium": (columns // 2, rows)}
    cells = [(c, r) for c in range(columns) for r in range(1, rows + 1) if (c, r) not in ((3, 1), (4, 3))]
    names = {(c, r): f"{chr(65 + c)}{r}" for c, r in cells}

    def touching(c, r):
        return hexes_touching(c, r) if grid == "hexes" else [(c - 1, r), (c + 1, r), (c, r - 1), (c, r + 1)]

    borders = two_way_borders(
        {name: [names.get(other) for other in touching(*at)] for at, name in names.items()}
    )
    places = tuple(
        Place(
            name=name,
            hex=name,
            neighbours=borders[name],
            owner=next((power for power, home in homes.items() if math.dist(at, home) < 2.1), ""),
            terrain=TERRAINS[(at[0] // 2 * 3 + at[1] // 2) % 5],
            capital=at in homes.values(),
        )
        for at, name in names.items()
    )
    return Chart(title="Armageddon, March", places=places, colours=dict.fromkeys(homes, ""), grid=grid)
