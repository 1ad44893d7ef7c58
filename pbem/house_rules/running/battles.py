"""H13: results on the club's scale, typed or mailed, and the battles with no armies that a rule calls."""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Annotated, Any

from msgspec import Struct, structs

from pbem.core.book import Book
from pbem.core.dice import Audience, Dice
from pbem.core.events import Event
from pbem.core.names import did_you_mean, fold, listed
from pbem.core.orders import Given, Order, answering
from pbem.core.problems import Problem, error
from pbem.core.records import Battle, Power
from pbem.core.ruleset import MailedResult, Wait
from pbem.core.sides import allied
from pbem.core.slots import Name
from pbem.core.victory_scale import (
    DICE,
    DRAW,
    RESULT,
    ResultRow,
    result_called,
    result_for_margin,
    result_typed,
    with_result,
)
from pbem.house_rules.events import ResultLineHeard
from pbem.house_rules.records import CALLED_BY

SIDE, LEVEL = "combatant", "victory"
"""The kinds of name that a result has."""

_IN = "[[<in>] {battle}]"
_LEVEL = "[(by|with|in)] [a|an] {result}"


class ClubResult(Order, frozen=True):
    """Say who won a table battle, and how. Name dice as the winner to have it diced."""

    battle: Annotated[str, Name("battle", implied=True, heads={"battle of": "[the] battle (in|at)"})]
    winner: Annotated[str, Name("self", SIDE, words={DRAW: "[a] (draw|tie)|drawn", DICE: "dice"})] = ""
    result: Annotated[str, Name(LEVEL)] = ""

    standard = "{battle} [winner: {winner}] [result: {result}]"
    phrasings = (
        f"{_IN} [result] [the] (winner|victor) [is|was|=] {{winner}} [[and] [result] {_LEVEL}]",
        f"{_IN} [the] result [is|was|=] [a|an] {{result}} [(for|to) {{winner}}]",
        f"{_IN} [result] {{winner}} (won|wins|win|(was|were|is|are) victorious) [it] [{_LEVEL}]",
        f"{_IN} {{winner}} (won|wins) [it] [[and] it was] {_LEVEL} [<in> {{battle}}]",
        f"{{winner}} (won|wins) ([<in>] {{battle}}|the battle) [[[and] it was] {_LEVEL}]",
        f"{_IN} {{winner}} (beat|defeated) ({{:{SIDE}}}|{{:self}}) [<in> {{battle}}]"
        f" [[[and] it was] {_LEVEL}]",
        f"{_IN} [result] [[it] was] [a|an] {{result}} (for|to|by) {{winner}} [<in> {{battle}}]",
        f"({_IN} it was|{{battle}} [was]) [a|an] {{result}}",
        "{battle} [result] {winner} {result}",
        f"{{battle}} [was] (won by|[a] win (for|to)) {{winner}} [{_LEVEL}]",
        f"({_IN} it (was|ended in)|{{battle}} [result] [was|is|ended in])"
        " ([a] (draw|tie)|drawn) {winner=draw}",
        f"{_IN} we drew {{winner=draw}}",
    )
    examples = ("battle 7 winner: Rome",)
    about = ("battle",)
    is_report = True
    precedence = 10

    def checked(self) -> "ClubResult":
        if not (self.winner or self.result):
            raise ValueError(f"Say who won, like this: {self.battle} winner: Rome")
        if fold(self.result) == DRAW and self.winner in ("", DRAW):
            return ClubResult(self.battle, DRAW)
        if self.result and (self.winner in (DRAW, DICE) or fold(self.result) == DRAW):
            raise ValueError("Give a winner and a result, or else say that it was a draw.")
        return self

    def subject(self) -> Hashable:
        return self.subjects()

    def subjects(self) -> tuple[Hashable, ...]:
        return tuple((field, self.battle) for field in ("winner", "result") if getattr(self, field))


def is_challenge(battle: Battle) -> bool:
    """A rule called it, and no rule set knows of it."""
    return bool(battle.own_cells().get(CALLED_BY))


def is_foggy(book: Book) -> bool:
    return bool(getattr(book.settings, "fog_of_war", False))


def audience_of(book: Book, battle: Battle) -> Audience:
    return (battle.attacker, battle.defender) if is_foggy(book) else None


def open_battles(book: Book) -> dict[str, Battle]:
    """By the name that mail gives each. Under fog a number would tell of battles unseen."""
    found: dict[str, Battle] = {}
    for battle in book.rows(Battle):
        if battle.status != "waiting":
            continue
        place = f"{battle.attacker} against {battle.defender}" if is_challenge(battle) else battle.province
        name = f"battle of {place}" if is_foggy(book) else f"battle {battle.number}"
        while name in found:
            name += " again"
        found[name] = battle
    return found


def side_called(book: Book, battle: Battle, typed: str) -> str:
    """The attacker or the defender, as itself or by an ally; `draw` or `dice`; or else a blank."""
    sides = {"attacker": battle.attacker, "defender": battle.defender, DRAW: DRAW, DICE: DICE}
    sides |= {fold(battle.defender): battle.defender, fold(battle.attacker): battle.attacker}
    if fold(typed) in sides:
        return sides[fold(typed)]
    powers = {fold(name): row for row in book.rows(Power) for name in (*row.aliases, row.name)}
    named, leaders = (
        powers.get(fold(typed)),
        [powers.get(fold(n)) for n in (battle.attacker, battle.defender)],
    )
    friends = [row.name for row in leaders if row and named and (row is named or allied(row, named))]
    return named.name if named and named in leaders else friends[0] if len(friends) == 1 else ""


class ReportedBattle(Struct, kw_only=True):
    """What the Battles sheet and the mail say of one open battle. The sheet outranks the mail."""

    name: str
    row: Battle
    scale: Sequence[ResultRow]
    winner: str = ""
    result: str = ""
    disputed: bool = False
    heard: dict[Given, Any] = {}
    """Each line, with its fate if that is already sealed."""

    @property
    def lacking(self) -> str:
        wanted = ("the winner" * (not self.winner), "the result" * (bool(self.scale) and not self.result))
        return "" if self.winner in (DRAW, DICE) else listed(filter(None, wanted))

    @property
    def settled(self) -> bool:
        return not (self.disputed or self.lacking)

    def entered(self) -> Battle:
        """Its row with what is agreed written in. A rule set is given a winner only with its result."""
        row = with_result(self.row, self.result) if self.result and not self.disputed else self.row
        return structs.replace(row, winner=self.winner) if self.settled and not row.winner else row

    def answers(self, *, decided: bool) -> Iterator[Event]:
        for given, sealed in self.heard.items():
            fate: Any = sealed or ("waits" if not decided else "overruled" if self.disputed else "counted")
            result: Any = {"counted": "done", "waits": "pending"}.get(fate, "failed")
            yield ResultLineHeard(fate=fate, lacking=self.lacking, **answering(given, result))

    def wait(self, book: Book) -> Wait:
        """For a battle that a rule called."""
        row = self.row
        place = f" in {row.province}" if row.province else ""
        title = (
            f"the {self.name}"
            if is_foggy(book)
            else f"{self.name}{place} ({row.attacker} against {row.defender})"
        )
        return Wait(
            "result", (row.attacker, row.defender), f"the result of {title}", audience_of(book, row), title
        )

    def is_awaited_by(self, wait: Wait) -> bool:
        return re.match(rf"(the )?{re.escape(self.name)}($| in | \()", wait.battle) is not None

    def mailed(self, book: Book, wait: Wait) -> MailedResult:
        claims = [given for given, fate in self.heard.items() if not fate]
        alone = {
            g.power: reported(book, self.scale, [o for o in claims if o.power == g.power]) for g in claims
        }
        leaders = (self.row.attacker, self.row.defender)
        sides = [tuple(p for p in wait.powers if side_called(book, self.row, p) == each) for each in leaders]
        return MailedResult(
            battle=wait.battle,
            sides=tuple(sides) if all(sides) else tuple((power,) for power in wait.powers),
            claims=tuple(claims),
            refused=tuple(given for given, fate in self.heard.items() if fate == "outsider"),
            vouched_by=tuple(
                p for p, own in alone.items() if any(b.name == self.name and b.settled for b in own)
            ),
            asks_for_dice=self.winner == DICE and not self.row.winner,
            seen_by=wait.seen_by,
        )


def reported(book: Book, scale: Sequence[ResultRow], orders: Sequence[Given]) -> list[ReportedBattle]:
    lines = [(given, given.order) for given in orders if isinstance(given.order, ClubResult)]
    battles = []
    for name, row in open_battles(book).items():
        level = result_called(scale, result_typed(row))
        winner = side_called(book, row, row.winner) or row.winner if row.winner else ""
        typed = {
            "winner": winner or DRAW * bool(level and level.is_draw),
            "result": level.name if level else "",
        }
        battle = ReportedBattle(
            name=name, row=row, scale=scale, winner=typed["winner"], result=typed["result"]
        )
        for given, line in lines:
            if fold(line.battle) == fold(name):
                said = {"winner": line.winner and side_called(book, row, line.winner), "result": line.result}
                _hear(battle, given, said, typed, outsider=bool(line.winner and not said["winner"]))
        battles.append(battle)
    return battles


def _hear(
    battle: ReportedBattle, given: Given, said: dict[str, str], typed: dict[str, str], *, outsider: bool
) -> None:
    overruled = any(typed[field] and value and typed[field] != value for field, value in said.items())
    battle.heard[given] = "outsider" if outsider else "overruled" if overruled else ""
    for field, value in said.items():
        if value and not battle.heard[given]:
            battle.disputed |= getattr(battle, field) not in ("", value)
            setattr(battle, field, value)


def stray_results(battles: Sequence[ReportedBattle], orders: Sequence[Given]) -> list[Event]:
    lines = (g for g in orders if isinstance(g.order, ClubResult) and not any(g in b.heard for b in battles))
    return [ResultLineHeard(fate="no battle", **answering(given, "failed")) for given in lines]


def decided(book: Book, battle: ReportedBattle, dice: Dice) -> tuple[Battle, tuple[int, ...]]:
    """A challenge's finished row and any rolls: two dice a side, and the defender wins a tie."""
    row = battle.row
    if battle.settled and battle.winner != DICE:
        return structs.replace(battle.entered(), winner=battle.winner, status="played"), ()
    names = (f"{battle.name} {role}" for role in ("attacker", "defender"))
    rolls = tuple(dice.roll(name, 6, 6, seen_by=audience_of(book, row)).total for name in names)
    level = result_for_margin(battle.scale, abs(rolls[0] - rolls[1]))
    winner = DRAW if level and level.is_draw else row.attacker if rolls[0] > rolls[1] else row.defender
    row = with_result(row, level.name if level else "") if battle.scale else row
    return structs.replace(row, winner=winner, status="diced"), rolls


def level_of(scale: Sequence[ResultRow], battle: Battle) -> ResultRow | None:
    """A finished battle's place on the scale: its Result, or else what its scores come to."""
    if fold(battle.winner) == DRAW:
        return result_called(scale, DRAW)
    margin, wins = battle.margin(), [row for row in scale if not row.is_draw]
    return result_called(wins, result_typed(battle)) or (
        None if margin is None else result_for_margin(wins, margin)
    )


def problems_in_battles(book: Book, scale: Sequence[ResultRow]) -> Iterator[Problem]:
    for row in open_battles(book).values():
        typed, names = result_typed(row), [level.name for level in scale]
        level, winner = result_called(scale, typed), side_called(book, row, row.winner)
        if scale and typed and not level:
            guess = did_you_mean(typed, names) or f" Type {listed(names, 'or')}."
            yield error(book.own_cell(row, RESULT), f'there is no result "{typed}".{guess}')
        elif level and winner not in ("", DICE) and level.is_draw != (winner == DRAW):
            yield error(
                book.own_cell(row, RESULT), f"this does not go with the Winner, {row.winner}. Correct one."
            )
        if is_challenge(row) and row.winner and not winner:
            choices = f"{row.attacker}, {row.defender}, draw or dice"
            yield book.error(row, "winner", f'"{row.winner}" did not fight in this battle. Type {choices}.')
