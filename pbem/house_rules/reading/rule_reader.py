"""Reading the rows of Actions, Steps, Tables and Results into a rulebook, with every mistake in them."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar

from pbem.core.book import Book, Layout
from pbem.core.names import did_you_mean, fold, listed
from pbem.core.problems import Problem, warning
from pbem.core.records import ShowRow
from pbem.core.sheets import Row, fields_of
from pbem.core.victory_scale import ResultRow
from pbem.core.words import phrased
from pbem.house_rules.book.schema import POWERS, PROVINCES, Schema, formula_settings, key
from pbem.house_rules.language.effects import Effect, RollOnTable, divided, parse_effects, parse_wording
from pbem.house_rules.language.formulas import Expression, parse_formula, quoted
from pbem.house_rules.mistakes import RuleMistake, blaming
from pbem.house_rules.reading.club_orders import OrderSlot, club_form, read_wordings
from pbem.house_rules.reading.name_checker import NameChecker, Names
from pbem.house_rules.reading.plain_words import cost_in_words
from pbem.house_rules.reading.rulebook import Action, Rule, Rulebook, Step, TableLine, table_key
from pbem.house_rules.records import START, ActionRow, OutcomeRow, StepRow

T = TypeVar("T")
_BETWEEN = "[;\n]"
_ROLL = re.compile(r"(-?\d+)(?: ?(?:to|-|\.\.) ?(-?\d+)| ?(\+|or more|or higher)| (or less|or lower))?")


class RuleReader:
    def __init__(self, book: Book, schema: Schema, whens: tuple[str, ...], sides: str) -> None:
        self.names = NameChecker(schema)
        self.effects: list[Effect] = []
        """Every effect of every rule."""
        self._book, self._schema, self._whens, self._sides = book, schema, whens, sides
        self._problems: list[Problem] = []
        self._tables: dict[str, list[TableLine]] = {key(row.name): [] for row in book.rows(OutcomeRow)}
        self._tried: set[tuple[str, tuple[tuple[str, str], ...]]] = set()

    def rulebook(self) -> Rulebook:
        book = self._book
        for line in self._sound(self._table_line, book.rows(OutcomeRow)):
            self._tables[key(line.name)].append(line)
        for lines in self._tables.values():
            lines.sort(key=lambda line: line.low)
            for earlier, later in pairwise(lines):
                self._read(later.cells["roll"], _apart, earlier, later)
        actions = {action.name: action for action in self._sound(self._action, book.rows(ActionRow))}
        steps = tuple(self._sound(self._step, book.rows(StepRow)))
        results = {result.name: result for result in self._sound(self._result, book.rows(ResultRow))}
        self._distinct(actions.values())
        return Rulebook(
            whens=self._whens,
            actions=actions,
            steps=steps,
            tables={name: tuple(lines) for name, lines in self._tables.items()},
            scale=book.rows(ResultRow),
            results=results,
            sides=self._sides,
            shown=book.rows(ShowRow),
            problems=tuple(dict.fromkeys(self._problems)),
        )

    def settings(self, layout: Layout) -> None:
        """H16: check the settings that hold a formula."""
        for field, title, kind in formula_settings(layout):
            text = getattr(self._book.settings, field)
            names = {
                each: sheet for name, sheet in kind.names for each in self._schema.keys_for(name.title())
            }
            if isinstance(text, str) and text:
                cell = self._book.setting_cell(field)
                formula = self._read(cell, self._formula, text, {"me": POWERS} | names)
                if formula and "DICE" in formula.functions and not kind.rolls:
                    self._problems.append(Problem("error", cell, f"{title} may not roll. Take DICE out."))

    def _sound(self, read: Callable[[Any], T | None], rows: Iterable[Row]) -> Iterator[T]:
        for row in rows:
            errors = sum(problem.severity == "error" for problem in self._problems)
            rule = read(row)
            if rule and errors == sum(problem.severity == "error" for problem in self._problems):
                yield rule

    def _read(self, cell: str, read: Callable[..., T], *arguments: Any) -> T | None:
        """A mistake is noted, so that the rule's other cells are still checked."""
        try:
            with blaming(cell):
                return read(*arguments)
        except RuleMistake as mistake:
            self._problems.append(mistake.as_problem())
            return None

    def _cells(self, row: Row) -> dict[str, str]:
        return {field.name: self._book.cell(row, field.name) for field in fields_of(type(row))}

    def _action(self, row: ActionRow) -> Action | None:
        cells = self._cells(row)
        when = self._read(cells["when"], self._when, row.when)
        if not (read := self._read(cells["order"], read_wordings, row.order, self._schema)):
            return None
        wordings, slots = read
        names = {"me": POWERS} | {
            name: s.sheet for s in slots for name in names_of_slot(s, slots, self._schema)
        }
        self._slots(cells["order"], slots)
        cost = self._read(cells["cost"], self._cost, row.cost, names) or ()
        return Action(
            name=row.name,
            cells=cells,
            when=when or START,
            form=club_form(row.name, wordings, slots, _help(row, cost)),
            slots=slots,
            needs=self._read(cells["needs"], self._formula, row.needs, names),
            otherwise=self._read(cells["otherwise"], self._wording, row.otherwise, names) or (),
            cost=cost,
            limit=self._read(cells["limit"], self._formula, row.limit, names),
            effects=self._do(cells["do"], row.do, names),
            secret=row.secret,
        )

    def _slots(self, cell: str, slots: Iterable[OrderSlot]) -> None:
        shown = [self._schema.named(row.source) for row in self._book.rows(ShowRow)]
        for sheet in (self.names.use(self._schema[slot.sheet]) for slot in slots if slot.sheet):
            if sheet.own and sheet not in shown:
                message = f"no player can see a row of {sheet.name}, so none can name one. Add it to Show."
                self._problems.append(warning(cell, message))

    def _distinct(self, actions: Iterable[Action]) -> None:
        first: dict[object, Action] = {}
        for action in actions:
            sorts = {slot.field: f"<{slot.sheet}{slot.is_text}>" for slot in action.slots}
            other = first.setdefault(fold(action.form.standard.format_map(sorts)), action)
            if other is not action:
                message = f"{other.name} has this wording too. Change one of them."
                self._problems.append(Problem("error", action.cells["order"], message))

    def _step(self, row: StepRow) -> Step | None:
        cells = self._cells(row)
        when = self._read(cells["when"], self._when, row.when)
        names: dict[str, str] = {}
        sheet = None
        if key(row.each) not in ("", "once"):
            if not (sheet := self._read(cells["each"], self._schema.needed, row.each)):
                return None
            names = dict.fromkeys(self.names.use(sheet).nouns, sheet.name)
            names |= {"me": POWERS} if sheet.owner else {}
        return Step(
            name=row.name,
            cells=cells,
            when=when or START,
            each=sheet.name if sheet else "",
            condition=self._read(cells["condition"], self._formula, row.condition, names),
            effects=self._do(cells["do"], row.do, names),
            secret=row.secret,
        )

    def _table_line(self, row: OutcomeRow) -> TableLine:
        cells = self._cells(row)
        low, high = self._read(cells["roll"], _roll, row.roll) or (0, 0)
        effects = self._read(cells["do"], parse_effects, row.do) or ()
        self.effects += effects
        return TableLine(name=row.name, cells=cells, low=low, high=high, effects=effects)

    def _result(self, row: ResultRow) -> Rule:
        names = dict.fromkeys(("me", "winner", "loser", "attacker", "defender"), self._sides)
        names |= dict.fromkeys(self._schema.keys_for("Province"), PROVINCES)
        cells = self._cells(row)
        return Rule(name=row.name, cells=cells, effects=self._do(cells["do"], row.do, names))

    def _when(self, typed: str) -> str:
        when = re.sub(r"^(after|at)( the)? | of( the| each)? turn$", "", fold(typed)) or START
        if when not in self._whens:
            guess = did_you_mean(when, self._whens) or f" Type {listed(self._whens, 'or')}."
            raise RuleMistake(f'there is no When "{typed}".{guess}')
        return when

    def _formula(self, text: str, names: Names) -> Expression | None:
        formula = parse_formula(text) if text else None
        self.names.formulas([formula], names)
        return formula

    def _wording(self, text: str, names: Names) -> tuple[str | Expression, ...]:
        wording = parse_wording(text) if text else ()
        self.names.formulas(wording, names)
        return wording

    def _cost(self, text: str, names: Names) -> tuple[tuple[Expression, str], ...]:
        cost = tuple(map(self._payment, divided(text, _BETWEEN)))
        self.names.formulas((amount for amount, _ in cost), names)
        return cost

    def _payment(self, part: str) -> tuple[Expression, str]:
        """`2 * number Victory points`: the longest ending that is a column, after a formula."""
        words, powers = part.split(), self._schema[POWERS]
        for at in range(max(1, len(words) - 6), len(words)):
            heading = " ".join(words[at:]).removeprefix("me.")
            if heading[0].isalpha() and (column := self._schema.column(powers, heading)):
                with suppress(RuleMistake) if at < len(words) - 1 else blaming(""):
                    amount = parse_formula(" ".join(words[:at]))
                    self.names.used.add(column)
                    return amount, phrased(column.title) if column.field else column.title
        if len(words) > 1 and words[-1][0].isalpha():
            raise self._schema.no_column([powers], words[-1])
        raise RuleMistake(f"{quoted(part)} is not a cost. Type an amount and then a column: 50 Gold.")

    def _do(self, cell: str, text: str, names: Names) -> tuple[Effect, ...]:
        effects = self._read(cell, parse_effects, text) or ()
        self.effects += effects
        waiting = [(cell, effects)]
        for where, each in waiting:
            for effect in each:
                self._read(where, self.names.effect, effect, names)
                if isinstance(effect, RollOnTable):
                    lines = self._read(where, self._lines_to_check, effect.table, names) or ()
                    waiting += [(line.cells["do"], line.effects) for line in lines]
        return effects

    def _lines_to_check(self, table: str, names: Names) -> list[TableLine]:
        """A table has the names of whatever rolls on it, so it is checked once for each set of them."""
        found = table_key(table, self._tables)
        if found not in self._tables:
            guess = did_you_mean(table, (row.name for row in self._book.rows(OutcomeRow)))
            raise RuleMistake(f'there is no table "{table}".{guess or " Add its rows to the Tables sheet."}')
        trial = found, tuple(names.items())
        lines = [] if trial in self._tried else self._tables[found]
        self._tried.add(trial)
        return lines


def names_of_slot(slot: OrderSlot, slots: Iterable[OrderSlot], schema: Schema) -> list[str]:
    """One that is called after its sheet also goes by that sheet's first heading."""
    sheet = schema[slot.sheet] if slot.sheet else None
    nouns = sheet.nouns if sheet and schema.called(slot.name) is sheet else ()
    taken = {other.name for other in slots}
    return [slot.name, *(noun for noun in nouns if noun not in taken)]


def _roll(text: str) -> tuple[float, float]:
    if bound := re.fullmatch(r"([<>])(=?) ?(-?\d+)", text.strip()):
        edge, beyond = int(bound[3]), not bound[2]
        return (edge + beyond, math.inf) if bound[1] == ">" else (-math.inf, edge - beyond)
    if re.fullmatch(r"\d+((, ?|,? or )\d+)+", fold(text)):
        rolls = sorted(map(int, re.findall(r"\d+", text)))
        if any(later != earlier + 1 for earlier, later in pairwise(rolls)):
            raise RuleMistake(f"{quoted(text)} has a gap. Give each run of numbers a row of its own.")
        return rolls[0], rolls[-1]
    found = _ROLL.fullmatch(fold(text))
    if not found or (found[2] and int(found[2]) < int(found[1])):
        raise RuleMistake(f"{quoted(text)} is not a roll. Type one such as 3, 1 to 2 or 11+.")
    return -math.inf if found[4] else int(found[1]), math.inf if found[3] else int(found[2] or found[1])


def _apart(earlier: TableLine, later: TableLine) -> None:
    if later.low <= earlier.high:
        raise RuleMistake(f"this roll overlaps the one in {earlier.cells['roll']}. Change one of them.")


def _help(row: ActionRow, cost: Iterable[tuple[Expression, str]]) -> str:
    limit = f" You may give {row.limit} in a turn." if row.limit.isdecimal() else ""
    return f"{row.name[:1].upper()}{row.name[1:]}. It costs {cost_in_words(cost) or 'nothing'}.{limit}"
