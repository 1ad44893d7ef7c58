"""H7: working out a rule's names and formulas on a book."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol, cast

from msgspec import Struct

from pbem.core.board import Borders, borders_of
from pbem.core.dice import Dice
from pbem.core.own_data import Value
from pbem.core.records import Province
from pbem.core.sides import allied
from pbem.house_rules.book.schema import (
    POWERS,
    PROVINCES,
    Hop,
    Member,
    RowsOf,
    Sheet,
    SheetColumn,
    is_list,
    key,
)
from pbem.house_rules.book.working_book import LiveRow, WorkingBook
from pbem.house_rules.language.countif_speedup import LongLists
from pbem.house_rules.language.effects import Wording
from pbem.house_rules.language.formula_engine import work_out
from pbem.house_rules.language.formulas import Expression
from pbem.house_rules.language.values import Values, as_text, as_whole, items, within_length
from pbem.house_rules.mistakes import RuleMistake, Unforeseeable

FAR = 999
LONGEST_LIST = 100_000
MOST_DICE, MOST_SIDES = 1000, 1_000_000

Found = LiveRow | Value


class Knowledge(Protocol):
    """What the reader of a forecast can know of the book that it is made from."""

    def knows(self, row: LiveRow, column: SheetColumn) -> bool: ...

    def knows_all(self, sheet: Sheet, link: SheetColumn | None, of: LiveRow | None) -> bool:
        """Whether it has every row of the sheet, or every one that names that row in the linking column."""


class Scope(Struct, frozen=True):
    """A rule as it is being applied to one subject."""

    rule: str
    subject: str
    names: Mapping[str, Found]
    """By key."""
    secret: bool = False

    @property
    def me(self) -> str:
        me = self.names.get("me")
        return me.name if isinstance(me, LiveRow) else ""


@lru_cache(maxsize=4096)
def words_in(name: str) -> tuple[str, tuple[str, ...]]:
    """The key of a dotted name's first word, and its other words."""
    first, *rest = name.split(".")
    return key(first), tuple(rest)


class Evaluator:
    """With no dice it makes a forecast: a roll, or what its reader cannot know, raises Unforeseeable."""

    def __init__(self, book: WorkingBook, dice: Dice | None, knowledge: Knowledge | None = None) -> None:
        self.book = book
        self.schema = book.schema
        self._dice = dice
        self._knowledge = knowledge
        self._answers: dict[Hashable, Values] = {}
        self._long_lists = LongLists()

    def value(self, expression: Expression, scope: Scope) -> Values:
        values = [self._named(name, scope) for name in expression.names]
        if expression.name:
            return values[0]
        self._long_lists.shorten(expression, values)
        if expression.functions:
            return work_out(expression, values, lambda name, given: self._call(name, given, scope))
        asked = (expression, *values, *map(type, values))
        if asked not in self._answers:
            self._answers[asked] = work_out(expression, values, lambda *_: None)
        return self._answers[asked]

    def text(self, wording: Wording, scope: Scope) -> str:
        parts = (part if isinstance(part, str) else as_text(self.value(part, scope)) for part in wording)
        return within_length("".join(parts))

    def rows(self, name: str, scope: Scope) -> list[LiveRow]:
        """The rows that a name stands for."""
        found, _, hops = self._start(name, scope)
        found = self._follow(found, hops)[0]
        sheets = [s.name for m in hops[-1].values() for s in self.schema.sheets_named_by(m)] if hops else []
        return list(dict.fromkeys(row for each in found if (row := self._row(each, sheets))))

    def cells(self, name: str, scope: Scope) -> list[tuple[LiveRow, SheetColumn]]:
        found, _, hops = self._start(name, scope)
        if not hops:
            return []
        rows = dict.fromkeys(self._row(each, hops[-1]) for each in self._follow(found, hops[:-1])[0])
        return [(row, cast(SheetColumn, hops[-1][row.sheet.name])) for row in rows if row]

    def cell(self, row: LiveRow, column: SheetColumn) -> Values:
        holder = self.book.holder(row, column)
        if holder and self._knowledge and not self._knowledge.knows(holder, column):
            raise Unforeseeable
        return holder.value(column) if holder else None

    def _named(self, name: str, scope: Scope) -> Values:
        found, many, hops = self._start(name, scope)
        if not many and len(hops) < 2 and isinstance(row := found[0], LiveRow):
            # Most names are a row or one of its cells, with no list to follow.
            if not hops:
                return row.value(row.sheet.first)
            if not is_list(member := hops[0][row.sheet.name]):
                return self.cell(row, cast(SheetColumn, member))
        if many and len(hops) == 1 and not self._knowledge:
            (member,) = hops[0].values()
            if isinstance(member, SheetColumn) and member.sheet in hops[0] and member.field != "neighbours":
                return self.book.remembered(member, "values", lambda: self._values(found, many, hops))
        return self._values(found, many, hops)

    def _values(self, found: Sequence[Found], many: bool, hops: Sequence[Hop]) -> Values:
        found, has_list = self._follow(found, hops)
        values = [cast(Value, x.value(x.sheet.first)) if isinstance(x, LiveRow) else x for x in found]
        return tuple(values) if many or has_list else values[0]

    def _start(self, name: str, scope: Scope) -> tuple[Sequence[Found], bool, Sequence[Hop]]:
        """What the first word stands for, whether that is a list, and the hops from there."""
        first, rest = words_in(name)
        if first in scope.names:
            found = scope.names[first]
        elif first == "turn":
            found = self.book.settings.declared.turn
        elif first == "settings":
            found = self.book.settings
        else:
            sheet = cast(Sheet, self.schema.named(first))
            if self._knowledge and not self._knowledge.knows_all(sheet, None, None):
                raise Unforeseeable
            return self.book.living(sheet), True, self.schema.path(sheet, rest)
        return (found,), False, self.schema.path(found.sheet, rest) if isinstance(found, LiveRow) else ()

    def _follow(self, found: Sequence[Found], hops: Sequence[Hop]) -> tuple[Sequence[Found], bool]:
        """A cell of no row is blank, so that lists from the same rows stay in step."""
        has_list = False
        for hop in hops:
            many = any(map(is_list, hop.values()))
            has_list |= many
            reached: list[Found] = []
            for each in found:
                if isinstance(each, LiveRow):
                    reached += self._member(each, hop[each.sheet.name])
                elif (row := self._row(each, hop)) and not _is_gone(row, hop):
                    reached += self._member(row, hop[row.sheet.name])
                elif not many:
                    reached.append(None)
                if len(reached) > LONGEST_LIST:
                    raise RuleMistake(f"a list has over {LONGEST_LIST:,} items. Chain fewer lists.")
            found = reached
        return found, has_list

    def _row(self, found: Found, sheets: Sequence[str] | Hop) -> LiveRow | None:
        if found is None or isinstance(found, LiveRow):
            return found
        for sheet in sheets:
            if row := self.book.find(sheet, found):
                return row
        if self._knowledge and any(self.schema[sheet].own for sheet in sheets):
            raise Unforeseeable
        return None

    def _member(self, row: LiveRow, member: Member) -> Sequence[Found]:
        if isinstance(member, RowsOf):
            sheet = self.schema[member.column.sheet]
            if self._knowledge and not self._knowledge.knows_all(sheet, member.column, row):
                raise Unforeseeable
            return self.book.naming(member.column, row)
        if member.field == "neighbours" and member.sheet == PROVINCES:
            return self.book.remembered(member, "rows", self._neighbours).get(row.name, ())
        value = self.cell(row, member)
        return value if isinstance(value, tuple) else (value,)

    def _neighbours(self) -> dict[str, list[LiveRow]]:
        living = {row.name: row for row in self.book.living(self.schema[PROVINCES])}
        return {name: [living[x] for x in beside if x in living] for name, beside in self._borders().items()}

    def _borders(self) -> Borders:
        def make() -> Borders:
            provinces: list[Province] = [row.declared for row in self.book.every(self.schema[PROVINCES])]
            return borders_of(provinces, self.book.settings.declared.grid)

        return self.book.remembered(self.schema[PROVINCES].columns["neighbours"], "borders", make)

    def _call(self, function: str, given: Sequence[Values], scope: Scope) -> Value:
        if function == "DICE":
            return self._roll(given, scope)
        if function == "DISTANCE":
            return self._distance(*given)
        ones, others = ([row for n in items(g) if (row := self.book.find(POWERS, n))] for g in given)
        return any(one is other or allied(one.declared, other.declared) for one in ones for other in others)

    def _roll(self, given: Sequence[Values], scope: Scope) -> int:
        if self._dice is None:
            raise Unforeseeable
        count = as_whole(given[0]) if given else 1
        sides = as_whole(given[1]) if len(given) > 1 else 6
        if not (0 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES):
            limits = f"up to {MOST_DICE:,} dice, of 1 to {MOST_SIDES:,} sides"
            raise RuleMistake(f"DICE({count}, {sides}) cannot be rolled. Roll {limits}.")
        name = f"{scope.rule} of {scope.subject}" if scope.subject else scope.rule
        seen_by = () if scope.secret else (scope.me,) if scope.me else None
        return self._dice.roll(name, *[sides] * count, seen_by=seen_by).total if count else 0

    def _distance(self, one: Values, other: Values) -> int:
        ends = [
            frozenset(r.name for n in items(x) if (r := self.book.find(PROVINCES, n))) for x in (one, other)
        ]
        if not all(ends):
            return FAR
        column, borders = self.schema[PROVINCES].columns["neighbours"], self._borders()
        known: dict[frozenset[str], _Search] = self.book.remembered(column, "distances", dict)
        # One search from the depots serves every army, whichever way round the rule has them.
        goals, starts = sorted(ends, key=lambda places: (places in known, len(places)))
        if starts not in known:
            known[starts] = _Search(borders, starts)
        return known[starts].steps_to(goals)


def _is_gone(row: LiveRow, hop: Hop) -> bool:
    """A cell may still name a removed row of the umpire's, such as a dead general. It has only its Status."""
    return row.sheet.own and row.finished and hop[row.sheet.name] is not row.sheet.columns.get("status")


class _Search:
    """Outwards from some places, and only as far as it has been asked about."""

    def __init__(self, borders: Borders, starts: frozenset[str]) -> None:
        self._borders, self._edge, self._far = borders, set(starts), 0
        self._steps = dict.fromkeys(starts, 0)

    def steps_to(self, goals: frozenset[str]) -> int:
        while self._edge and self._steps.keys().isdisjoint(goals):
            self._far += 1
            self._edge = {to for place in self._edge for to in self._borders[place] if to not in self._steps}
            self._steps |= dict.fromkeys(self._edge, self._far)
        return min(self._steps.get(goal, FAR) for goal in goals)
