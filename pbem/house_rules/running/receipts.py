"""What house rules add to a power's names, order form and forecast. All of it comes from the power's view."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec import structs

from pbem.core.book import Book
from pbem.core.events import Event
from pbem.core.names import Named
from pbem.core.orders import Given, Pass, WrittenOrder, answering
from pbem.core.records import Battle, OrderRow, Power
from pbem.core.ruleset import RuleSet
from pbem.house_rules.book.evaluator import Evaluator
from pbem.house_rules.book.schema import Schema
from pbem.house_rules.book.working_book import LiveRow, WorkingBook
from pbem.house_rules.events import LeftToTheUmpire, OrderWaits, StepsNotForecast
from pbem.house_rules.reading.club_orders import OrderSlot, blank_line
from pbem.house_rules.reading.rulebook import Rulebook
from pbem.house_rules.records import START
from pbem.house_rules.running import battles
from pbem.house_rules.running.actions import ActionRunner, failure
from pbem.house_rules.running.battles import LEVEL, SIDE, is_challenge
from pbem.house_rules.running.effect_runner import EffectRunner
from pbem.house_rules.running.state import HouseState, for_rule_set, progress_of, resume_point
from pbem.house_rules.running.turn import actions_among, for_the_rule_set, has_passed

AllNames = Mapping[str, Sequence[Named]]


def book_seen(whole: Book, seen: Book, power: str | None) -> Book:
    """A view's book, with the turn's progress, and the challenges and rows of Orders that it may know."""
    foggy = battles.is_foggy(whole)
    challenges = [
        structs.replace(row, row=0, number=0) if foggy else row
        for row in whole.rows(Battle)
        if is_challenge(row) and (not foggy or power in (row.attacker, row.defender))
    ]
    ordinary = (row for row in seen.rows(Battle) if row.turn >= 0)
    seen = seen.with_rows(Battle, (*ordinary, *challenges)) if challenges or seen.rows(Battle) else seen
    if OrderRow.sheet not in seen.tables:
        seen = seen.with_rows(OrderRow, ())
    progress = progress_of(whole) | {
        "ending": False,
        "battles_called": "",
        "turn": whole.settings.turn,
        "stage": whole.settings.stage,
    }
    settings = structs.replace(whole.settings, **structs.asdict(seen.settings) | progress)
    return structs.replace(seen, settings=settings)


def slot_names(rulebook: Rulebook, schema: Schema, view: HouseState, power: str, known: AllNames) -> AllNames:
    """The rows that its actions may name, for each kind that the rule set does not give."""
    slots = {slot.kind: slot for action in rulebook.actions.values() for slot in action.slots if slot.sheet}
    return {
        kind: [_named(row, slot, power) for row in _nameable(view, schema, slot, power)]
        for kind, slot in sorted(slots.items())
        if kind not in known
    }


def _nameable(view: HouseState, schema: Schema, slot: OrderSlot, power: str) -> list[LiveRow]:
    """Its own outrank their namesakes."""
    book = WorkingBook(view.book_with(slot.sheet), schema)
    rows = (row for row in book.living(schema[slot.sheet]) if row.name)
    return list({row.name: row for row in sorted(rows, key=lambda row: row.commander == power)}.values())


def _named(row: LiveRow, slot: OrderSlot, power: str) -> Named:
    foreign = slot.kind == "army" and row.commander != power
    refusal = f"{row.name} is not yours to command" if foreign else ""
    return Named(row.name, getattr(row.declared, "aliases", ()), refusal)


def result_names(rulebook: Rulebook, book: Book, power: str, known: AllNames) -> AllNames:
    """With no scale, the rule set reads the results of its own battles."""
    ours = {
        name: row for name, row in battles.open_battles(book).items() if rulebook.scale or is_challenge(row)
    }
    theirs = [] if resume_point(book) else list(known.get("battle", ()))
    added = [
        Named(name, (), "" if power in (row.attacker, row.defender) else f"you have no part in {name}")
        for name, row in ours.items()
        if all(named.name != name for named in theirs)
    ]
    sides = {side for row in ours.values() for side in (row.attacker, row.defender)}
    powers = {row.name: Named(row.name, row.aliases) for row in book.rows(Power)} if ours else {}
    everyone = {side: Named(side) for side in sorted(sides)} | powers
    me = known.get("self") or ([everyone[power]] if power in sides else [])
    pairs = [(row.attacker, row.defender) for row in ours.values()]
    enemies = sorted({side for pair in pairs if power in pair for side in pair} - {power})
    return {
        "enemy": known.get("enemy") or [everyone[side] for side in enemies],
        "battle": [*theirs, *added],
        "self": me,
        SIDE: [named for named in everyone.values() if all(named.name != own.name for own in me)],
        LEVEL: [Named(row.name) for row in rulebook.scale],
    }


def with_result_lines(lines: Sequence[str], rulebook: Rulebook, book: Book, names: AllNames) -> list[str]:
    """The form, with a battle's `result` line under its `winner` line."""
    lines = list(lines)
    usable = {named.name for named in names["battle"] if not named.refusal}
    for name, row in battles.open_battles(book).items():
        if name in usable and (rulebook.scale or is_challenge(row)):
            winner = f"{name} winner: ___"
            lines += [winner] * (winner not in lines)
            if rulebook.scale:
                losses = rf"{re.escape(name)} .+ (lost|broken): ___"
                lines = [line for line in lines if not re.fullmatch(losses, line)]
                lines.insert(lines.index(winner) + 1, f"{name} result: ___")
    return lines


def action_lines(rulebook: Rulebook, done: str, skipped: Collection[str]) -> list[str]:
    """A line for each action whose time is still to come."""
    due = (
        a
        for a in rulebook.actions.values()
        if a.when not in skipped and not has_passed(rulebook, a.when, done)
    )
    return [blank_line(action.form) for action in due]


def forecast(
    rules: RuleSet[Any],
    rulebook: Rulebook,
    schema: Schema,
    view: HouseState,
    power: str,
    orders: Sequence[Given],
) -> list[Event]:
    """Actions are tried on the position as it stands. Those at `start` come before the rule set's orders."""
    orders = [given for given in orders if given.power == power]
    book, done, skipped = view.book, progress_of(view.book)["rules_done"], rules.phases_skipped(view.inner)
    reported = battles.reported(book, rulebook.scale, orders)
    events = battles.stray_results(reported, orders)
    events += (event for battle in reported for event in battle.answers(decided=battle.settled))
    working = WorkingBook(book, schema)
    runner = ActionRunner(EffectRunner(Evaluator(working, None, view.viewer), rulebook))
    for action, given in sorted(
        actions_among(rulebook, orders), key=lambda x: rulebook.whens.index(x[0].when)
    ):
        if has_passed(rulebook, action.when, done) or action.when in skipped:
            events.append(
                failure(
                    given, "no phase" if action.when in skipped else "too late", action.when, foreseen=True
                )
            )
        else:
            events.append(runner.foresee(action, given))
        if action.when == START:
            book = working.as_book()
    others = for_the_rule_set(orders)
    if resume_point(book):
        waiting = (given for given in others if not isinstance(given.order, Pass))
        return [*events, *(OrderWaits(**answering(given, "pending")) for given in waiting)]
    # Loaded afresh from the view's book, the rule set has no secret cell for a setting's formula to read.
    theirs = rules.forecast(rules.load(for_rule_set(rules.mended(view.book, book)))[0], power, others)
    written = (given for given in others if rulebook.actions and isinstance(given.order, WrittenOrder))
    events += [*theirs, *(LeftToTheUmpire(**answering(given, "pending")) for given in written)]
    if rulebook.steps and any(event.cause is None for event in theirs):
        events.append(StepsNotForecast(seen_by=(power,)))
    return events
