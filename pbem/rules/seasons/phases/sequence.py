"""S5: the order in which a season runs."""

from collections.abc import Callable, Sequence

from msgspec import structs

from pbem.core.dice import Dice
from pbem.core.names import by_name
from pbem.core.orders import Given
from pbem.core.ruleset import Outcome, PhaseHook, Terms
from pbem.core.settings import OVER
from pbem.rules.seasons.combat import carried_battles, rounds
from pbem.rules.seasons.combat.natives import fight_natives
from pbem.rules.seasons.combat.retreat import answer_retreat_orders, note_retreats, retreat
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.orders import Disband, Lend, Merge
from pbem.rules.seasons.phases import conquest, diplomacy, membership, merging, money, rule_changes, scoring
from pbem.rules.seasons.phases.movement import move
from pbem.rules.seasons.phases.recruitment import recruit
from pbem.rules.seasons.phases.trade import exchange
from pbem.rules.seasons.state import BATTLES, ORDERS, Season, SeasonsState
from pbem.rules.seasons.state.calendar import starts_year

PHASES = (
    *("start", "revenue", "upkeep", "diplomacy", "recruitment", "movement"),
    *("battles", "retreat", "conquest", "end"),
)
"""As house rules name them."""
Phases = dict[str, Callable[[], object]]


def advance(
    state: SeasonsState, orders: Sequence[Given], dice: Dice, terms: Terms, hook: PhaseHook[SeasonsState]
) -> Outcome[SeasonsState]:
    season = Season(state, orders, dice)
    stage = state.settings.stage
    kept: list[Given] = []
    if stage != OVER:
        take_in_edits(season, sorted(season.powers, key=by_name))
        if stage == BATTLES:
            kept = _resume(season, terms, hook)
        elif hook.done in PHASES:
            kept = _go_on_after(hook.done, season, terms, hook)
        else:
            kept = carried_battles.settle_first(season, terms)
            _play(season, _before_combat(season, season.playing()) | _from_combat(season, terms), hook)
    if hook.paused:
        kept, season.unanswered = [*kept, *season.unanswered], []
    answer_the_rest(season, stage)
    return Outcome(season.as_state(), season.events(), kept)


def end(state: SeasonsState) -> Outcome[SeasonsState]:
    """End the campaign. Results that are in the Battles sheet count, and other battles go unfought."""
    season = Season(state, (), Dice(""))
    rounds.settle(season, [known for known in rounds.read_results(season) if known.was_played])
    scoring.end_campaign(season, "umpire")
    return Outcome(season.as_state(), season.events())


def take_in_edits(season: Season, powers: Sequence[str]) -> None:
    """Take in what the umpire has typed since the last run."""
    membership.admit(season)
    money.balance_ledger(season, powers)
    playing = set(season.playing())
    for given in season.unanswered:
        if given.power not in playing:
            season.answer(given, refusals.PowerIsOut(power=given.power))
    season.unanswered = [given for given in season.unanswered if given.power in playing]


def phases_skipped(state: SeasonsState) -> tuple[str, ...]:
    return () if starts_year(state.settings, state.settings.turn) else ("revenue", "upkeep")


def _play(season: Season, phases: Phases, hook: PhaseHook[SeasonsState]) -> None:
    """Play these phases and close the season, unless a table battle or a house rule stops it."""
    skipped = phases_skipped(season.state)
    for name, phase in phases.items():
        phase()
        if season.settings.stage == BATTLES:
            return
        if name not in skipped and (changed := hook.after(name, season.as_state)):
            rule_changes.go_on_from(season, changed)
        if hook.paused:
            return
    scoring.end_if_due(season)
    season.settings = structs.replace(season.settings, turn=season.turn + 1)
    carried_battles.announce_carried(season)


def play_until_combat(season: Season, treasuries: Sequence[str]) -> None:
    """For a forecast. `treasuries` are the powers that get revenue and pay upkeep."""
    for phase in _before_combat(season, treasuries).values():
        phase()


def _before_combat(season: Season, treasuries: Sequence[str]) -> Phases:
    paying = () if phases_skipped(season.state) else treasuries

    def upkeep() -> None:
        season.obey({Disband: money.disband})
        money.pay_upkeep(season, paying)

    def negotiation() -> None:
        carried_battles.keep_sides(season)
        diplomacy.negotiate(season)
        carried_battles.call_off_the_parted(season)
        exchange(season)

    def movement() -> None:
        move(season)
        season.obey({Lend: diplomacy.lend})
        season.obey({Merge: merging.merge})
        note_retreats(season)
        carried_battles.tell_bystanders(season)

    return {
        "start": lambda: membership.retire(season),
        "revenue": lambda: money.collect_revenue(season, paying),
        "upkeep": upkeep,
        "diplomacy": negotiation,
        "recruitment": lambda: recruit(season),
        "movement": movement,
    }


def _from_combat(season: Season, terms: Terms, *, out_of_time: bool = False) -> Phases:
    def battles() -> None:
        if not rounds.fight(season, terms, out_of_time=out_of_time):
            season.settings = structs.replace(season.settings, stage=BATTLES)

    def conquests() -> None:
        conquest.conquer(season)
        conquest.capture_fleets(season)

    def close() -> None:
        for army in (army for army in season.armies if not army.locked):
            army.this_season, army.retreat_to = "", ()
            if not season.at_sea(army):
                army.aboard = None
        scoring.score(season)

    return {
        "battles": battles,
        "retreat": lambda: retreat(season, fight_natives(season)),
        "conquest": conquests,
        "end": close,
    }


def _go_on_after(done: str, season: Season, terms: Terms, hook: PhaseHook[SeasonsState]) -> list[Given]:
    """Go on from a house rule's pause. Returns the lines to keep for carried battles."""
    kept = rounds.keep_lines(season, rounds.read_results(season))
    if done == "movement":
        note_retreats(season)
    phases = _before_combat(season, season.playing()) | _from_combat(season, terms)
    _play(season, {name: phases[name] for name in PHASES[PHASES.index(done) + 1 :]}, hook)
    return kept


def _resume(season: Season, terms: Terms, hook: PhaseHook[SeasonsState]) -> list[Given]:
    """Go on from a pause for the table. Returns the lines to keep for the results that are still missing."""
    carried_battles.lock_carried(season)
    note_retreats(season)
    known_results = rounds.read_results(season)
    if rounds.must_wait(season, known_results, terms):
        return rounds.keep_lines(season, known_results)
    out_of_time = any(k.battle.title(season) in terms.carry for k in known_results if not k.battle.carried)
    beaten = rounds.beaten_before_the_pause(season, known_results)
    settling, carried = carried_battles.sort_out(season, known_results, terms)
    beaten += rounds.settle(season, settling)
    kept = rounds.keep_lines(season, carried)
    membership.retire(season)
    retreat(season, beaten)
    season.settings = structs.replace(season.settings, stage=ORDERS)
    _play(season, _from_combat(season, terms, out_of_time=out_of_time), hook)
    return kept


def answer_the_rest(season: Season, stage: str) -> None:
    answer_retreat_orders(season)
    for given in season.unanswered:
        season.answer(given, refusals.WrongStage(stage=stage))
