"""Prints each figure as a row of the table in docs/speed.md."""

import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import click

from benchmarks.campaigns import club, play, with_typed_orders, world
from benchmarks.desk import seconds_for_a_page
from benchmarks.formulas import with_formulas
from benchmarks.house_rules import seconds_to_play
from benchmarks.limits import past_limits
from benchmarks.processes import BASELINE, PBEM, Job, side_by_side
from benchmarks.reading import seconds_to_read
from benchmarks.rules import season_and_phase
from pbem.core.book import Book

RUN, STATUS = (PBEM, "run"), (PBEM, "status")
Figures = Iterator[tuple[str, str]]
"""What each is, and what was measured."""


def times(seconds: float, other: float) -> str:
    return f"{seconds / other:.2f} times ({seconds:.2f} s to {other:.2f} s)"


def megabytes_in(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 2**20


@cache
def club_campaign(scratch: Path) -> list[Path]:
    """At turns 2, 3 and 4. One run is made and not counted, which compiles the modules and the templates."""
    second, *later = play(club(), scratch / "club", [2, 3, 4])
    side_by_side({"baseline": Job(second, BASELINE), "run": Job(second, RUN)}, 1, scratch)
    return [second, *later]


def club_turn(rounds: int, scratch: Path) -> Figures:
    clear, third, fourth = club_campaign(scratch)
    [foggy] = play(club().with_settings(fog_of_war=True), scratch / "fog", [2])
    jobs = {
        "baseline": Job(clear, BASELINE),
        "A club turn, to the baseline": Job(clear, RUN),
        "The same with fog of war": Job(foggy, RUN),
        "A first turn, with no cache": Job(clear, RUN, cold=True),
        "`pbem status`": Job(clear, STATUS),
    }
    costs = side_by_side(jobs, rounds, scratch)
    baseline = costs.pop("baseline").cpu
    yield from ((what, times(cost.cpu, baseline)) for what, cost in costs.items())
    yield "A desk page, when nothing has changed", times(seconds_for_a_page(clear, rounds), baseline)
    yield "The campaign folder's growth", f"{megabytes_in(fourth) - megabytes_in(third):.2f} MB a turn"


def large_world(rounds: int, scratch: Path) -> Figures:
    [small] = play(world(10, 6, powers=8), scratch / "small", [2])
    [large] = play(world(30, 20, powers=80), scratch / "large", [2])
    cost = side_by_side({"small": Job(small, RUN)}, rounds, scratch)
    cost |= side_by_side({"large": Job(large, RUN)}, max(1, rounds // 5), scratch)
    yield "Ten times the world, to a club's", times(cost["large"].cpu, cost["small"].cpu)
    yield "Its memory", f"{cost['large'].megabytes:.0f} MB"


def long_campaign(rounds: int, scratch: Path) -> Figures:
    early, late = play(club(), scratch / "long", [2, 42])
    cost = side_by_side({"early": Job(early, RUN), "late": Job(late, RUN)}, _half(rounds), scratch)
    yield "Turn 42, to turn 2", times(cost["late"].cpu, cost["early"].cpu)


def many_formulas(rounds: int, scratch: Path) -> Figures:
    plain = club_campaign(scratch)[0]
    aside, read = (with_formulas(plain, scratch / f"formulas-{each}", read=each) for each in (False, True))
    jobs = {
        "plain": Job(plain, RUN),
        "100,000 formulas that a turn changes": Job(aside, RUN),
        "The same, if the game needs them first": Job(read, RUN),
    }
    costs = side_by_side(jobs, _half(rounds), scratch)
    without = costs.pop("plain").cpu
    yield from ((what, f"adds {cost.cpu - without:.2f} s") for what, cost in costs.items())


def house_rules(rounds: int, scratch: Path) -> Figures:
    def added(name: str, book: Book) -> float:
        plain, ruled = (with_typed_orders(book, scratch / f"{name}-{on}", on) for on in (False, True))
        return seconds_to_play(ruled, rounds) - seconds_to_play(plain, rounds)

    [ruled] = play(club(), scratch / "house", [2], house_rules=True)
    jobs = {"plain": Job(club_campaign(scratch)[0], RUN), "ruled": Job(ruled, RUN, says="weather")}
    cost = side_by_side(jobs, rounds, scratch)
    yield "A club turn with 30 house rules, to one with none", times(cost["ruled"].cpu, cost["plain"].cpu)
    small = added("house-small", world(10, 6, powers=8))
    large = added("house-large", world(30, 20, powers=80))
    yield "What they add in ten times the world", times(large, small)


def rules_alone(rounds: int, scratch: Path) -> Figures:
    season, phase = season_and_phase(_half(rounds), scratch)
    measured = f"{phase / season:.2f} as fast ({season * 1000:.1f} ms to {phase * 1000:.1f} ms)"
    yield "A season, to a phase of `diplomacy`", measured


def long_mail(rounds: int, scratch: Path) -> Figures:
    yield "Reading a mail of 500 lines", f"{seconds_to_read(rounds):.2f} s"


def refusals(rounds: int, scratch: Path) -> Figures:
    [campaign] = play(club(), scratch / "limits", [1])
    for what, cost in side_by_side(past_limits(campaign), _half(rounds), scratch).items():
        yield what, f"refused in {cost.cpu:.2f} s and {cost.megabytes:.0f} MB"


def _half(rounds: int) -> int:
    return (rounds + 1) // 2


PARTS: dict[str, Callable[[int, Path], Figures]] = {
    "club": club_turn,
    "large": large_world,
    "long": long_campaign,
    "formulas": many_formulas,
    "house": house_rules,
    "rules": rules_alone,
    "reading": long_mail,
    "limits": refusals,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rounds", default=5, show_default=True, type=click.IntRange(1), help="Runs of a club turn.")
def main(parts: tuple[str, ...], rounds: int) -> None:
    """Measure these parts, or all of them."""
    click.echo("| Figure | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory(prefix="pbem-benchmark-") as scratch:
        club_campaign(Path(scratch))
        for part in dict.fromkeys(parts or PARTS):
            for what, measured in PARTS[part](rounds, Path(scratch)):
                click.echo(f"| {what} | {measured} |")
    machine = f"Python {platform.python_version()} on {platform.system()}, with {os.cpu_count()} cores"
    click.echo(f"\nMeasured with {machine} and `--rounds {rounds}`.")


main()
