"""One run of a turn with house rules: each When at its time, and the stops for rulings and battles."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import structs

from pbem.core.book import Book
from pbem.core.dice import Dice
from pbem.core.events import Event
from pbem.core.names import fold
from pbem.core.orders import Given, Pass, answering
from pbem.core.problems import Problem, Refused, error
from pbem.core.records import Battle, OrderRow
from pbem.core.ruleset import PhaseHook, RuleSet, Terms
from pbem.core.rulings import rulings_told
from pbem.core.settings import OVER, RULINGS
from pbem.core.victory_scale import DRAW, RESULT, result_typed, with_result
from pbem.core.winners import with_winners_of
from pbem.house_rules.book.schema import Schema
from pbem.house_rules.events import BattleDecided, ChallengeCalled, OrderWaits
from pbem.house_rules.reading.club_orders import ClubOrder
from pbem.house_rules.reading.rulebook import Action, Rulebook
from pbem.house_rules.records import BATTLES, END, START
from pbem.house_rules.running import battles
from pbem.house_rules.running.actions import failure
from pbem.house_rules.running.battles import ClubResult, ReportedBattle, is_challenge
from pbem.house_rules.running.changes import Firing
from pbem.house_rules.running.rules_at_when import RulesAtWhen
from pbem.house_rules.running.state import for_rule_set, merged, progress_of, resume_point


def for_the_rule_set(orders: Sequence[Given]) -> list[Given]:
    return [given for given in orders if not isinstance(given.order, ClubOrder | ClubResult)]


def actions_among(rulebook: Rulebook, orders: Sequence[Given]) -> list[tuple[Action, Given]]:
    ours = sorted(orders, key=lambda given: given.number)
    return [(rulebook.actions[g.order.action], g) for g in ours if isinstance(g.order, ClubOrder)]


def has_passed(rulebook: Rulebook, when: str, done: str) -> bool:
    return done in rulebook.whens and rulebook.whens.index(when) <= rulebook.whens.index(done)


def with_results_entered(book: Book, reported: Sequence[ReportedBattle]) -> Book:
    entered = {id(battle.row): battle.entered() for battle in reported if not is_challenge(battle.row)}
    return (
        book.with_rows(Battle, (entered.get(id(row), row) for row in book.rows(Battle))) if entered else book
    )


class HouseRun(PhaseHook[Any]):
    """`play` leaves the new position in `book`."""

    def __init__(
        self, rules: RuleSet[Any], rulebook: Rulebook, schema: Schema, book: Book, dice: Dice, terms: Terms
    ) -> None:
        self.book = book
        self.events: list[Event] = []
        self.firings: list[Firing] = []
        self.kept: list[Given] = []
        self.done = progress_of(book)["rules_done"]
        self._rules, self.rulebook, self._schema, self._dice, self._terms = (
            rules,
            rulebook,
            schema,
            dice,
            terms,
        )
        self._turn = book.settings.turn
        self._done_before = self.done
        self._actions: list[tuple[Action, Given]] = []
        self._ties: dict[tuple[str, ...], list[str]] = {}
        self._carried = {
            row.number for row in book.rows(Battle) if row.status == "waiting" and row.turn < self._turn
        }
        self._rules_on_orders = OrderRow in rules.layout.sheets
        """The rule set has the Orders sheet itself, and so stops for its rows and tells their rulings."""
        self._asked = False
        self._loaded: tuple[Book, tuple[Any, list[Problem]]] | None = None
        self._reported: Sequence[ReportedBattle] = ()

    def play(self, orders: Sequence[Given]) -> None:
        self._actions = actions_among(self.rulebook, orders)
        self._reported = reported = battles.reported(self.book, self.rulebook.scale, orders)
        self.events += battles.stray_results(reported, orders)
        unplayed, advanced = for_the_rule_set(orders), False
        if resume_point(self.book):
            self._resume()
        if not self.paused and START not in self._rules.phases and not self.done:
            self._play_when(START)
        if not self.paused and not self._rule_set_has_finished():
            self._advance(unplayed, reported)
            unplayed, advanced = [], True
        if not self.paused and self._rule_set_has_finished():
            self._finish(tell_rulings=not (advanced and self._rules_on_orders))
        self._answer_results(reported)
        self._keep(unplayed)

    def after(self, phase: str, state: Callable[[], Any]) -> Any:
        if has_passed(self.rulebook, phase, self.done):
            return None
        if not (self._has_rules(phase) or (self.rulebook.scale and (phase == BATTLES or self._carried))):
            self.done = phase
            return None
        self.book = before = merged(self.book, self._rules.dump(state()))
        self._play_when(phase)
        return None if self.book is before else self._load(self.book)[0]

    def _load(self, book: Book) -> tuple[Any, list[Problem]]:
        """The book that was last checked is most often the one that the rule set goes on from."""
        if self._loaded is None or self._loaded[0] is not book:
            self._loaded = book, self._rules.load(for_rule_set(book))
        return self._loaded[1]

    def _rule_set_has_finished(self) -> bool:
        return self.book.settings.turn != self._turn or self.book.settings.stage == OVER

    def _resume(self) -> None:
        point = resume_point(self.book)
        assert point is not None
        self.book = self.book.with_settings(resume_at="", battles_called="")
        self._settle_challenges()
        self.book = self.book.with_settings(turn=point[0], stage=point[1])
        self.resumed = True

    def _advance(self, orders: Sequence[Given], reported: Sequence[ReportedBattle]) -> None:
        state = self._load(with_results_entered(self.book, reported))[0]
        outcome = self._rules.advance_by_phases(state, orders, self._dice, self._terms, self)
        self.book = merged(self.book, self._rules.dump(outcome.state))
        self.events[:0] = outcome.events
        self.kept += outcome.kept
        if self.paused:
            answered = {event.cause for event in outcome.events}
            self.events += [_waits(given) for given in outcome.kept if given.cause not in answered]

    def _finish(self, *, tell_rulings: bool) -> None:
        """Play the Whens that the rule set has no phase for, as part of the turn that it has just ended."""
        following = {"turn": self.book.settings.turn, "stage": self.book.settings.stage}
        self.book = self.book.with_settings(turn=self._turn)
        for when in (BATTLES, END):
            if not self.paused and not has_passed(self.rulebook, when, self.done):
                self._play_when(when)
        self.book = self.book.with_settings(**following)
        if self.paused:
            return
        if following["stage"] == OVER and END not in self._rules.phases and self.firings:
            # The rule set ended the campaign before the last rules had had their say.
            self.events = with_winners_of(self._rules, for_rule_set(self.book), self.events)
        if tell_rulings:
            self.events += rulings_told(self.book.rows(OrderRow), self._turn)
        if progress_of(self.book)["ending"] and self.book.settings.stage != OVER:
            outcome = self._rules.end(self._load(self.book)[0])
            self.book = merged(self.book, self._rules.dump(outcome.state))
            self.events += outcome.events
        self.done = ""
        self.book = self.book.with_settings(ending=False)
        self._fail_actions(lambda action: True, "no phase")

    def _keep(self, unplayed: Sequence[Given]) -> None:
        """Note how far the turn has come, and keep the orders that it has yet to reach."""
        self._fail_actions(lambda action: has_passed(self.rulebook, action.when, self.done), "no phase")
        waiting = [*(g for g in unplayed if not isinstance(g.order, Pass)), *(g for _, g in self._actions)]
        if self.done:
            self.kept += waiting
            self.events += map(_waits, waiting)
        else:
            self.events += (failure(given, "too late") for given in waiting)
        settings = self.book.settings
        self.book = self.book.with_settings(rules_done=self.done)
        if self.paused:
            stage, point = (
                BATTLES if self._open_challenges() else RULINGS,
                f"{settings.turn} {settings.stage}",
            )
            stage = RULINGS if self._asked else stage
            self.book = self.book.with_settings(turn=self._turn, stage=stage, resume_at=point)
            called = ", ".join(str(battle.row.number) for battle in self._open_challenges())
            self.book = self.book.with_settings(battles_called=called)
        if self.rulebook.scale and (rows := self.book.rows(Battle)):
            # An empty text makes the column, so that there is somewhere to type.
            self.book = self.book.with_rows(
                Battle, (r if r.row else with_result(r, result_typed(r)) for r in rows)
            )

    def _fail_actions(self, is_over: Callable[[Action], bool], why: str) -> None:
        for action, given in self._actions:
            if is_over(action):
                late = has_passed(self.rulebook, action.when, self._done_before)
                self.events.append(failure(given, "too late" if late else why, action.when))
        self._actions = [(action, given) for action, given in self._actions if not is_over(action)]

    def _answer_results(self, reported: Sequence[ReportedBattle]) -> None:
        """A battle that still waits keeps its lines, and its row as the umpire had it."""
        rows = {row.number: row for row in self.book.rows(Battle)}
        for battle in reported:
            now = rows.get(battle.row.number)
            waits = now is not None and now.status == "waiting"
            self.events += battle.answers(decided=not waits)
            if now and waits and battle.heard:
                self.kept += [given for given, fate in battle.heard.items() if not fate]
                cells = {RESULT: battle.row.own_cells().get(RESULT)} if battle.scale else {}
                self._put_battle(structs.replace(now, winner=battle.row.winner).with_own(cells))

    def _has_rules(self, when: str) -> bool:
        return when in self.rulebook.whens_in_use()

    def _play_when(self, when: str) -> None:
        self.done = when
        self._play_results(self._finished_battles(when), when)
        if self._has_rules(when):
            self.change(when, lambda rules: self._actions_and_steps(rules, when))
        self._settle_challenges()

    def _actions_and_steps(self, rules: RulesAtWhen, when: str) -> None:
        if any(action.when == when for action in self.rulebook.actions.values()):
            places = {power: place for place, power in enumerate(rules.order_of_play(self._ties))}
            due = [(action, given) for action, given in self._actions if action.when == when]
            self._actions = [(action, given) for action, given in self._actions if action.when != when]
            rules.actions(sorted(due, key=lambda each: places.get(each[1].power, 0)), self.fault_in)
        for step in self.rulebook.steps:
            if step.when == when:
                rules.step(step)

    def change(self, when: str, apply: Callable[[RulesAtWhen], None]) -> None:
        rules = RulesAtWhen(when, self.book, self._schema, self.rulebook, self._dice)
        apply(rules)
        self.events += rules.events
        self.firings += (firing for firing in rules.firings.values() if firing.times)
        if not rules.book.journal:
            return
        book = rules.book.as_book()
        if any(not change.column or change.column.field for change in rules.book.journal):
            book = self._rules.mended(self.book, book)
            if fault := self._new_fault(book):
                raise Refused(error(rules.cell_to_blame(fault), fault))
        known = len(self.book.rows(Battle))
        if len(book.rows(OrderRow)) > len(self.book.rows(OrderRow)):
            self._asked |= not (self._rules_on_orders and when == START)
        self.book = book
        for name, row in battles.open_battles(self.book).items():
            if row in book.rows(Battle)[known:]:
                sides: dict[str, Any] = {
                    "attacker": row.attacker,
                    "defender": row.defender,
                    "province": row.province,
                }
                levels = tuple(level.name for level in self.rulebook.scale if not level.is_draw)
                self.events.append(ChallengeCalled(battle=name, levels=levels, **sides, **self._about(row)))

    def fault_in(self, book: Book) -> str:
        """What the rule set finds wrong with the position as the rules have left it, and did not before."""
        return self._new_fault(self._rules.mended(self.book, book))

    def _new_fault(self, mended: Book) -> str:
        faults = self._errors_in(mended)
        known = self._errors_in(self.book) if faults else []
        new = next((fault for fault in faults if fault not in known), "")
        return new and f"the game cannot go on from this. Limit the rule, as with MIN or an If. ({new})"

    def _errors_in(self, book: Book) -> list[str]:
        return [str(problem) for problem in self._load(book)[1] if problem.severity == "error"]

    def _finished_battles(self, when: str) -> list[Battle]:
        """The rule set's battles whose Results are due: this turn's, and any carried one that has ended."""
        rows = [r for r in self.book.rows(Battle) if r.status != "waiting"] if self.rulebook.scale else []
        due = [r for r in rows if r.number in self._carried or (when == BATTLES and r.turn == self._turn)]
        self._carried -= {row.number for row in due}
        return [row for row in due if row.winner and not is_challenge(row)]

    def _play_results(self, rows: Sequence[Battle], when: str, rolls: tuple[int, ...] = ()) -> None:
        levels = [(row, battles.level_of(self.rulebook.scale, row)) for row in rows]
        for row, level in levels:
            if level or is_challenge(row):
                self._put_battle(with_result(row, level.name) if level else row)
                decided = BattleDecided(
                    attacker=row.attacker,
                    defender=row.defender,
                    province=row.province,
                    winner="" if fold(row.winner) == DRAW else row.winner,
                    level=level.name if level else "",
                    rolls=rolls,
                    **self._about(row),
                )
                # The rule set has its own headline for a battle of its own.
                self.events.append(decided if is_challenge(row) else structs.replace(decided, concerns=()))

        def apply(rules: RulesAtWhen) -> None:
            for row, level in levels:
                if level and level.do:
                    rules.result(self.rulebook.results[level.name], row)

        if any(level and level.do for _, level in levels):
            self.change(when, apply)

    def _settle_challenges(self) -> None:
        """Decide those that have a result or are to be diced. Stop if any is left, or for a ruling."""
        known = {battle.row.number: battle for battle in self._reported}
        for unheard in self._open_challenges():
            battle = known.get(unheard.row.number, unheard)
            unmanned = {battle.row.attacker, battle.row.defender} <= set(self._terms.computer)
            if battle.settled or unmanned or self._terms.dice:
                row, rolls = battles.decided(self.book, battle, self._dice)
                self._play_results([row], self.done, rolls)
        self.paused = self._asked or bool(self._open_challenges())

    def _open_challenges(self) -> list[ReportedBattle]:
        return [b for b in battles.reported(self.book, self.rulebook.scale, ()) if is_challenge(b.row)]

    def _put_battle(self, battle: Battle) -> None:
        rows = self.book.rows(Battle)
        self.book = self.book.with_rows(
            Battle, (battle if row.number == battle.number else row for row in rows)
        )

    def _about(self, battle: Battle) -> dict[str, Any]:
        return {
            "concerns": (battle.attacker, battle.defender),
            "seen_by": battles.audience_of(self.book, battle),
        }


def _waits(given: Given) -> Event:
    return OrderWaits(**answering(given, "pending"))
