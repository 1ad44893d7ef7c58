"""The map: what borders what, and the routes of S17 and S19."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from operator import attrgetter

from pbem.core import records
from pbem.core.board import Borders, borders_of, distances
from pbem.core.names import by_name
from pbem.rules.seasons.state.records import Sea, SeasonsProvince

Route = tuple[str, ...]
"""The places entered, in order. The start is not among them."""
Cost = Callable[[str, str], float]
"""Of a step from one province to the next."""
COST_DIGITS = 9
"""Sums of costs are rounded, so that 0.1 and 0.2 come to 0.3."""
_Outline = tuple[tuple[str, tuple[str, ...], str], ...]


class Geography:
    def __init__(self, provinces: _Outline, seas: _Outline, grid: str) -> None:
        places = [records.Province(name=n, neighbours=near, hex=at) for n, near, at in (*provinces, *seas)]
        self.seas = frozenset(name for name, _, _ in seas)
        self.borders = borders_of(places, grid)
        self.land: Borders = {name: self.provinces_beside(name) for name, _, _ in provinces}
        self.water: Borders = {name: self.seas_beside(name) for name, _, _ in seas}

    def beside(self, place: str) -> tuple[str, ...]:
        """Provinces and seas alike, by name."""
        return self.borders.get(place, ())

    def provinces_beside(self, place: str) -> tuple[str, ...]:
        return tuple(other for other in self.beside(place) if other not in self.seas)

    def seas_beside(self, place: str) -> tuple[str, ...]:
        return tuple(other for other in self.beside(place) if other in self.seas)

    def march(self, start: str, goal: str, steps: int, non_player: Callable[[str], bool]) -> Route | None:
        """S19: within one season's march the least non-player land, then the shorter; else the shortest."""
        if start == goal or goal in self.land.get(start, ()):
            return () if start == goal else (goal,)
        away = distances(self.land, [goal])
        if start not in away:
            return None
        if away[start] > steps:
            return _shortest_route(self.land, away, start)
        best: dict[str, tuple[int, Route]] = {start: (0, ())}
        front = dict(best)
        for left in reversed(range(steps)):
            longer = sorted(
                (
                    (crossed + non_player(onward), (*route, onward))
                    for place, (crossed, route) in front.items()
                    for onward in self.land[place]
                    if away[onward] <= left
                ),
                key=lambda way: (way[0], [by_name(place) for place in way[1]]),
            )
            front = {}
            for crossed, route in longer:
                if route[-1] not in best or crossed < best[route[-1]][0]:
                    front[route[-1]] = best[route[-1]] = crossed, route
        return best[goal][1]

    def march_by_cost(
        self, start: str, goal: str, allowance: float, cost: Cost, non_player: Callable[[str], bool]
    ) -> Route | None:
        """As `march`, with the cheaper for the shorter. A step too dear for any turn is a last resort."""
        within_a_turn = self._best_route(start, goal, cost, lambda _, place: non_player(place), allowance)
        return within_a_turn or self._best_route(
            start, goal, cost, lambda *step: cost(*step) > allowance, inf
        )

    def _best_route(
        self, start: str, goal: str, cost: Cost, unwelcome: Callable[[str, str], bool], most: float
    ) -> Route | None:
        """Of routes that cost at most so much: fewest unwelcome steps, cheapest, shortest, first by name."""
        queue: list[tuple[int, float, int, tuple[tuple[str, str], ...]]] = [(0, 0, 0, (by_name(start),))]
        cheapest: dict[str, float] = {}
        while queue:
            against, spent, steps, path = heappop(queue)
            place = path[-1][1]
            if place == goal:
                return tuple(name for _, name in path[1:])
            if spent < cheapest.get(place, inf):
                cheapest[place] = spent
                for onward in self.land.get(place, ()):
                    if (total := round(spent + cost(place, onward), COST_DIGITS)) <= most:
                        onward_path = (*path, by_name(onward))
                        heappush(queue, (against + unwelcome(place, onward), total, steps + 1, onward_path))
        return None

    def voyage(self, start: str, goal: str) -> Route | None:
        """S17: the fewest seas, then the first by name. It ends on the beach if the goal is a province."""
        if start == goal:
            return ()
        away = distances(self.water, [goal] if goal in self.seas else self.seas_beside(goal))
        beach = () if goal in self.seas else (goal,)
        if start in self.seas:
            return (*_shortest_route(self.water, away, start), *beach) if start in away else None
        first = min(filter(away.__contains__, self.seas_beside(start)), key=away.__getitem__, default=None)
        return (first, *_shortest_route(self.water, away, first), *beach) if first else None


def _shortest_route(borders: Borders, away: dict[str, int], place: str) -> Route:
    """The shortest route to distance 0. Of equals, the first by name."""
    route = []
    while away[place]:
        place = min(borders[place], key=away.__getitem__)
        route.append(place)
    return tuple(route)


def geography_of(provinces: Sequence[SeasonsProvince], seas: Sequence[Sea], grid: str = "") -> Geography:
    return _cached_geography(_outline(provinces), _outline(seas), grid)


def _outline(places: Iterable[SeasonsProvince | Sea]) -> _Outline:
    return tuple(map(attrgetter("name", "neighbours", "hex"), places))


@lru_cache(maxsize=4)
def _cached_geography(provinces: _Outline, seas: _Outline, grid: str) -> Geography:
    """Cached, because every power's view has the same map."""
    return Geography(provinces, seas, grid)
