"""The map of a position."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pbem.core.chart import Arrow, Chart, Counter, Place
from pbem.core.events import Event
from pbem.core.names import by_name
from pbem.core.settings import OVER
from pbem.rules.common.rows import place_of
from pbem.rules.seasons import events
from pbem.rules.seasons.combat.sides import unsettled
from pbem.rules.seasons.state import SeasonsState, largest_first
from pbem.rules.seasons.state.calendar import turn_name
from pbem.rules.seasons.state.geography import Geography
from pbem.rules.seasons.state.records import Sea, SeasonsProvince


def chart_of(view: SeasonsState, told: Sequence[Event]) -> Chart:
    world, settings = view.world, view.settings
    when = "the end" if settings.stage == OVER else turn_name(settings, settings.turn)
    fought = {event.province for event in told if isinstance(event, events.BattleReported)}
    return Chart(
        title=f"{settings.name}, {when}",
        places=_places((*view.provinces, *view.seas), world.map),
        colours={power.name: power.colour for power in view.powers},
        counters=(
            *(Counter("army", a.location, a.commander, a.size) for a in largest_first(world.armies)),
            *(Counter("fleet", f.location, f.power, f.capacity) for f in world.fleets),
        ),
        grid=settings.grid,
        arrows=tuple(_arrows(told)),
        battles=tuple(sorted(fought | {b.province for b in unsettled(world) if b.province}, key=by_name)),
    )


@lru_cache(maxsize=1)
def _places(rows: tuple[SeasonsProvince | Sea, ...], borders: Geography) -> tuple[Place, ...]:
    """Cached, because every power's view has the same."""
    return tuple(place_of(row, borders.beside(row.name), sea=isinstance(row, Sea)) for row in rows)


def _arrows(told: Sequence[Event]) -> Iterator[Arrow]:
    for event in told:
        match event:
            case events.Marched():
                yield Arrow("march", event.power, event.path)
            case events.Sailed():
                yield Arrow("voyage", event.power, event.path)
            case events.Retreated():
                yield Arrow("retreat", event.power, (event.origin, event.to))
