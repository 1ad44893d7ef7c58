"""S32 and S33: victory points, powers that are out, and the end of the campaign."""

from collections import Counter
from operator import attrgetter
from typing import Literal

from msgspec import structs

from pbem.core.names import by_name
from pbem.core.records import Power
from pbem.core.ruleset import Standing
from pbem.core.settings import OVER
from pbem.core.sides import ranked_by_side, side_of, teams_of
from pbem.core.words import phrased
from pbem.rules.seasons import events
from pbem.rules.seasons.phases import membership
from pbem.rules.seasons.state import Season, World, powers_of
from pbem.rules.seasons.state.calendar import ends_year, last_turn


def score(season: Season) -> None:
    lands = Counter(map(attrgetter("owner"), season.provinces.values()))
    landless = [power for power in season.playing() if not lands[power]]
    armed = powers_of(season.armies) if landless else ()
    for power in landless:
        if power not in armed:
            season.announce(events.Fallen(power=power, concerns=(power,)))
            membership.dissolve(season, power)
    each = season.settings.points_per_province if season.settings.uses("scoring") else 0
    if each and ends_year(season.settings, season.turn):
        points = {power: each * lands[power] for power in season.playing()}
        for power, earned in points.items():
            season.score(power, earned)
        season.announce(events.YearScored(points=points, concerns=tuple(points)))


def end_if_due(season: Season) -> None:
    playing = season.playing()
    if len(playing) <= 1 or _one_side_is_left(season, playing):
        end_campaign(season, "one left")
    elif season.turn >= last_turn(season.settings):
        end_campaign(season, "years")


def _one_side_is_left(world: World, playing: list[str]) -> bool:
    """A campaign that has only ever had one Side goes on."""
    first = playing[0]
    return all(world.same_side(first, power) for power in playing[1:]) and not all(
        world.same_side(first, power) for power in world.powers
    )


def end_campaign(season: Season, why: Literal["years", "one left", "umpire"]) -> None:
    season.settings = structs.replace(season.settings, stage=OVER)
    first = [standing for standing in standings(season) if standing.rank == 1]
    over = events.CampaignOver(
        winners=tuple(standing.power for standing in first),
        points=sum(season.points_of(power.name) for power in _team_of(season, first[0].power))
        if first
        else 0,
        why=why,
        concerns=tuple(sorted(season.powers, key=by_name)),
    )
    season.announce(over)


def _team_of(world: World, name: str) -> list[Power]:
    return next(team for team in teams_of(world.powers.values()) if world.powers[name] in team)


def standings(world: World) -> list[Standing]:
    """Most victory points; then most provinces; then it is shared. Powers that are out come last.

    The powers of a Side are added together. While any points are hidden, the order is by provinces alone.
    """
    lands, hidden = world.lands(), world.state.hidden_points
    strength: Counter[str] = Counter()
    for army in world.armies:
        strength[army.power] += army.ap
    points = {name: world.points_of(name) for name in world.powers}
    merit = {name: (0 if hidden else points[name], len(lands[name])) for name in world.powers}
    scored = world.settings.uses("scoring") or any(points.values())
    has_sides = any(power.side for power in world.powers.values())
    provinces, ap, table = phrased("Provinces"), phrased("AP"), []
    for rank, power, (team_points, team_provinces) in ranked_by_side(world.powers.values(), merit):
        name, by_points = power.name, scored and not hidden
        score, heading = (team_points, "Points") if by_points else (team_provinces, provinces)
        figures: dict[str, int | str] = {heading: score}
        if has_sides:
            figures = {f"Side's {heading.lower()}": score, "Side": side_of(power), heading: 0}
        figures[provinces] = len(lands[name])
        if scored:
            figures["Points"] = "?" if name in hidden else points[name]
        if not world.settings.fog_of_war:
            # A club may well call AP points.
            figures["Strength" if ap in figures else ap] = strength[name]
        table.append(Standing(rank, name, score, figures, power.out))
    return table
