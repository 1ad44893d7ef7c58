"""H9 to H13: a club's rules, parsed."""

import math
import re
from collections.abc import Container, Mapping

from msgspec import Struct

from pbem.core.problems import Problem
from pbem.core.records import ShowRow
from pbem.core.victory_scale import ResultRow
from pbem.house_rules.book.schema import key
from pbem.house_rules.language.effects import Effect, Wording
from pbem.house_rules.language.formulas import Expression
from pbem.house_rules.reading.club_orders import ClubOrder, OrderSlot


class Rule(Struct, frozen=True, kw_only=True):
    name: str
    cells: Mapping[str, str]
    """The address of each cell of its row, by field."""
    effects: tuple[Effect, ...]
    secret: bool = False


class Action(Rule, frozen=True, kw_only=True):
    when: str
    form: type[ClubOrder]
    slots: tuple[OrderSlot, ...]
    needs: Expression | None
    otherwise: Wording
    cost: tuple[tuple[Expression, str], ...]
    """Each amount, with the column of the power that pays it."""
    limit: Expression | None


class Step(Rule, frozen=True, kw_only=True):
    when: str
    each: str
    """A sheet, or blank for once."""
    condition: Expression | None


class TableLine(Rule, frozen=True, kw_only=True):
    low: float = -math.inf
    high: float = math.inf


class Rulebook(Struct, frozen=True, kw_only=True):
    """A rule with a mistake is left out, and is among the problems."""

    whens: tuple[str, ...]
    actions: Mapping[str, Action]
    steps: tuple[Step, ...]
    tables: Mapping[str, tuple[TableLine, ...]]
    """By key, the lowest roll first."""
    scale: tuple[ResultRow, ...]
    results: Mapping[str, Rule]
    sides: str
    """The sheet whose rows fight battles."""
    shown: tuple[ShowRow, ...]
    problems: tuple[Problem, ...]

    def whens_in_use(self) -> set[str]:
        return {action.when for action in self.actions.values()} | {step.when for step in self.steps}


def table_key(typed: str, tables: Container[str]) -> str:
    """A table may be rolled on as `Fate` or as `the Fate table`."""
    bare = re.sub(r"(?i)^the\s+", "", typed)
    keys = map(key, (typed, bare, re.sub(r"(?i)\s+table$", "", bare)))
    return next((each for each in keys if each in tables), key(typed))
