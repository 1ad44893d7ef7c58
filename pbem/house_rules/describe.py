"""For the umpire: the club's rules in plain words with their problems, and a trial of one."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from pbem.core.book import Book
from pbem.core.dice import Dice, Roll
from pbem.core.events import Event
from pbem.core.names import listed
from pbem.core.orders import Given
from pbem.core.problems import Problem, Refused, error
from pbem.core.records import Battle
from pbem.core.ruleset import RuleSet, Terms
from pbem.core.sheets import Row, fields_of
from pbem.core.victory_scale import ResultRow
from pbem.house_rules.book.schema import formula_settings
from pbem.house_rules.events import rule_warnings
from pbem.house_rules.language.effects import divided
from pbem.house_rules.reading.plain_words import in_plain_words
from pbem.house_rules.records import BATTLES, END, START, ActionRow, OutcomeRow, StepRow
from pbem.house_rules.rule_set import HouseRuleSet
from pbem.house_rules.running.changes import fired
from pbem.house_rules.running.rules_at_when import RulesAtWhen
from pbem.house_rules.running.turn import HouseRun, actions_among

_TIMES = {START: "at the start of each turn", END: "at the end of each turn", BATTLES: "once results are in"}


class RuleInWords(Struct, frozen=True):
    kind: Literal["action", "step", "table", "result", "setting"]
    name: str
    cell: str
    """Where its name is: `Actions!A2`."""
    words: str
    effects: tuple[str, ...]
    """The lines of its Do."""
    problems: tuple[Problem, ...]


class Trial(Struct, frozen=True):
    events: list[Event]
    """As a run would have them. `rules_fired` lists the changed cells."""
    rolls: list[Roll]
    problems: list[Problem]


def rules_in_words(rules: RuleSet[Any], book: Book, problems: Sequence[Problem]) -> list[RuleInWords]:
    """Every rule, those with mistakes too. `problems` are the workbook's, and each rule is given its own."""
    if not isinstance(rules, HouseRuleSet):
        return []

    def described(kind: Any, row: Row, words: str) -> RuleInWords:
        cells = [book.cell(row, field.name) for field in fields_of(type(row))]
        effects = tuple(line.strip() for line in getattr(row, "do", "").splitlines() if line.strip())
        own = tuple(problem for problem in problems if problem.where in cells)
        return RuleInWords(kind, row.label(), cells[0], words, effects, own)

    found = [
        *(described("action", row, _action(row)) for row in book.rows(ActionRow)),
        *(described("step", row, _step(row)) for row in book.rows(StepRow)),
        *(described("table", row, f"On a roll of {row.roll}.") for row in book.rows(OutcomeRow)),
        *(described("result", row, _result(row)) for row in book.rows(ResultRow)),
    ]
    for field, title, _ in formula_settings(rules.layout):
        text, cell = getattr(book.settings, field), book.setting_cell(field)
        if isinstance(text, str) and text:
            own = tuple(problem for problem in problems if problem.where == cell)
            found.append(RuleInWords("setting", title, cell, f"It is {in_plain_words(text)}.", (), own))
    return found


def _action(row: ActionRow) -> str:
    wordings = listed((f'"{each.strip()}"' for each in re.split("[;\n]", row.order) if each.strip()), "or")
    limit = f", up to {in_plain_words(row.limit)} in a turn" if row.limit else ""
    needs = f", if {in_plain_words(row.needs)}" if row.needs else ""
    cost = listed(divided(row.cost, "[;\n]")) or "nothing"
    return f"A player may order {wordings}{limit}. It costs {cost}, and is done {_time(row)}{needs}."


def _step(row: StepRow) -> str:
    each = f"for each {'row of ' * row.each[:1].isupper()}{row.each}" if row.each else "once"
    condition = f", if {in_plain_words(row.condition)}" if row.condition else ""
    return f"It is done {_time(row)}, {each}{condition}."


def _result(row: ResultRow) -> str:
    diced = "Dice never give it" if row.margin is None else f"Dice give it from a margin of {row.margin}"
    first, second = ("defender", "attacker") if row.is_draw else ("winner", "loser")
    return f"{diced}. The {first} loses {row.winner_loses:g}% and the {second} {row.loser_loses:g}%."


def _time(row: ActionRow | StepRow) -> str:
    return "secretly " * row.secret + _TIMES.get(row.when.casefold() or START, f"after {row.when}")


def try_action(rules: RuleSet[Any], state: Any, given: Given, dice: Dice) -> Trial:
    """What one of the club's orders would do to the position as it stands."""

    def apply(at: RulesAtWhen, run: HouseRun) -> None:
        at.actions(actions_among(run.rulebook, [given]), run.fault_in)

    return _trial(rules, state, dice, apply)


def try_step(rules: RuleSet[Any], state: Any, cell: str, dice: Dice) -> Trial:
    """`cell` is the step's `RuleInWords.cell`, as two steps may have one name."""

    def apply(at: RulesAtWhen, run: HouseRun) -> None:
        at.step(next(step for step in run.rulebook.steps if step.cells["name"] == cell))

    return _trial(rules, state, dice, apply)


def try_result(rules: RuleSet[Any], state: Any, name: str, winner: str, loser: str, dice: Dice) -> Trial:
    """The Do of a row of Results, as if the winner had attacked."""
    battle = Battle(number=1, attacker=winner, defender=loser, winner=winner)
    return _trial(rules, state, dice, lambda at, run: at.result(run.rulebook.results[name], battle))


def _trial(
    rules: RuleSet[Any], state: Any, dice: Dice, apply: Callable[[RulesAtWhen, HouseRun], None]
) -> Trial:
    if not isinstance(rules, HouseRuleSet):
        return Trial([], [], [error("", "this campaign has no house rules.")])
    if mistakes := [problem for problem in rules.rulebook.problems if problem.severity == "error"]:
        return Trial([], [], mistakes)
    run = HouseRun(rules.rules, rules.rulebook, rules.schema, state.book, dice, Terms())
    try:
        run.change("this trial", lambda at: apply(at, run))
    except Refused as refusal:
        return Trial([], dice.rolls, list(refusal.problems))
    events = [*run.events, *map(fired, run.firings)]
    return Trial(events, dice.rolls, rule_warnings(events, sealed=False))
