"""Deciding a battle: from the Battles sheet, or else from the mail, or else by dice."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec import Struct, structs

from pbem.core.dice import Dice
from pbem.core.events import Event
from pbem.core.names import listed
from pbem.core.orders import Given, answering
from pbem.core.ruleset import MailedResult, Terms, Wait
from pbem.core.victory_scale import DICE
from pbem.rules.dba.diced import Kill, dice_battle
from pbem.rules.dba.events import BattleFought, Fate, ResultHeard, ResultRefused
from pbem.rules.dba.mailed_results import Claim, agreed, claims_on, requests_for_dice
from pbem.rules.dba.records import DbaBattle, Fixture
from pbem.rules.dba.scores import Result
from pbem.rules.dba.troops import Troops
from pbem.rules.dba.typed_results import entry_of, handed_to_dice

B = TypeVar("B", bound=DbaBattle)


class Decision(Struct, frozen=True):
    result: Result
    fought: BattleFought
    answers: tuple[Event, ...]
    """One for each result that was mailed."""

    def entered_in(self, battle: B) -> B:
        """The battle's row, with the result written in."""
        fought = self.fought
        winner = {"attacker": fought.attacker, "defender": fought.defender, "draw": "draw"}[fought.winner]
        return structs.replace(
            battle,
            winner=winner,
            attacker_score=fought.attacker_score,
            defender_score=fought.defender_score,
            status="diced" if fought.diced else "played",
        )


def result_of(fixture: Fixture, orders: Sequence[Given]) -> Result | None:
    """The table's result, if there is one yet. A Winner typed with no scores takes those mailed for it."""
    if handed_to_dice(fixture.battle):
        return None
    entry, claims = entry_of(fixture), claims_on(fixture, orders)
    if entry is None:
        return None if requests_for_dice(fixture, orders) else agreed(claims)
    if entry.scores:
        return entry
    return agreed([claim for claim in claims if claim.agrees_with(entry)]) or entry


def wait_for(fixture: Fixture, orders: Sequence[Given]) -> Wait | None:
    """What this table battle still lacks: a result, or a ruling between two that differ."""
    if handed_to_dice(fixture.battle) or result_of(fixture, orders):
        return None
    title, claims = title_of(fixture), claims_on(fixture, orders)
    asking = [Claim(given) for given in requests_for_dice(fixture, orders)]
    if sound := [claim for claim in claims if claim.result]:
        said = [_quoted(claim) for claim in (*sound, *asking)]
        what = f"a ruling in the Battles sheet on {title}: {listed(said)}"
        return Wait("ruling", fixture.powers, what, battle=title)
    if asking:
        return None
    refused = "".join(f"; {_quoted(claim)}, but {claim.refusal}" for claim in claims)
    return Wait("result", fixture.powers, f"the result of {title}{refused}", battle=title)


def mailed_result(fixture: Fixture, orders: Sequence[Given]) -> MailedResult | None:
    """What has been mailed about this battle, unless its row in the Battles sheet decides it."""
    claims = claims_on(fixture, orders)
    sound = {claim.given: claim.result for claim in claims if claim.result}
    asking = requests_for_dice(fixture, orders)
    if not (sound or asking) or handed_to_dice(fixture.battle) or entry_of(fixture):
        return None
    scored = any(result.scores for result in sound.values())
    whole = [given for given, result in sound.items() if result.scores or not scored]
    return MailedResult(
        battle=title_of(fixture),
        sides=(fixture.attacker.powers, fixture.defender.powers),
        claims=(*sound, *asking),
        refused=tuple(claim.given for claim in claims if not claim.result),
        vouched_by=tuple(given.power for given in (*whole, *asking)),
        asks_for_dice=not sound,
    )


def title_of(fixture: Fixture) -> str:
    place = f" in {fixture.battle.province}" if fixture.battle.province else ""
    return f"battle {fixture.battle.number}{place} ({fixture.title})"


def is_diced(fixture: Fixture, terms: Terms) -> bool:
    """Whether this run dices a table battle that has no result: by request, or for want of players."""
    return terms.dice or (bool(fixture.powers) and set(fixture.powers) <= set(terms.computer))


def decide(fixture: Fixture, orders: Sequence[Given], troops: Troops, dice: Dice) -> Decision:
    """Take the table's result or, with none, dice the battle."""
    battle, attacker, defender = fixture.battle, fixture.attacker, fixture.defender
    played = result_of(fixture, orders)
    kills: tuple[Kill, ...] = ()
    if played:
        result = played
    else:
        result, kills = dice_battle(battle.number, attacker.army, defender.army, troops, dice)
    fought = BattleFought(
        rule="D4" if played else "D5",
        concerns=fixture.powers,
        number=battle.number,
        province=battle.province,
        terrain=fixture.terrain,
        attacker=attacker.name,
        defender=defender.name,
        attacker_elements=len(attacker.army),
        defender_elements=len(defender.army),
        winner=result.winner,
        attacker_score=str(result.scores[0]) if result.scores else "",
        defender_score=str(result.scores[1]) if result.scores else "",
        diced=not played,
        kills=kills,
    )
    answers = (
        _answer(fixture, claim, "stands" if played and claim.agrees_with(played) else "overruled")
        for claim in claims_on(fixture, orders)
    )
    granted = _answer_requests(fixture, orders, "overruled" if played else "stands")
    return Decision(result, fought, (*answers, *granted))


def forecast_results(fixture: Fixture, orders: Sequence[Given]) -> Iterator[Event]:
    """For a receipt: how each mailed result is read, and whether the sheet already outranks it."""
    entry = entry_of(fixture)
    for claim in claims_on(fixture, orders):
        overruled = handed_to_dice(fixture.battle) or (entry and not claim.agrees_with(entry))
        yield _answer(fixture, claim, "overruled" if overruled else "sent")
    yield from _answer_requests(fixture, orders, "overruled" if entry else "sent")


def no_battle(given: Given) -> Event:
    """The answer to a result from a power that has no battle waiting."""
    return _refusal(given, "you have no battle waiting for a result")


def _answer_requests(fixture: Fixture, orders: Sequence[Given], fate: Fate) -> Iterator[Event]:
    for given in requests_for_dice(fixture, orders):
        told = answering(given, "failed" if fate == "overruled" else "done")
        yield ResultHeard(number=fixture.battle.number, winner=DICE, score="", fate=fate, **told)


def _answer(fixture: Fixture, claim: Claim, fate: Fate) -> Event:
    if claim.result is None:
        return _refusal(claim.given, claim.refusal)
    winner, scores = claim.result.winner, claim.result.scores or ()
    turned = winner == "defender" or (winner == "draw" and fixture.defended_by(claim.given.power))
    return ResultHeard(
        number=fixture.battle.number,
        winner="" if winner == "draw" else fixture.name_of(winner),
        score="-".join(map(str, scores[::-1] if turned else scores)),
        fate=fate,
        **answering(claim.given, "failed" if fate == "overruled" else "done"),
    )


def _refusal(given: Given, reason: str) -> Event:
    return ResultRefused(reason=reason, **answering(given, "failed"))


def _quoted(claim: Claim) -> str:
    return f'{claim.given.power} says "{claim.given.order.wording()}"'
