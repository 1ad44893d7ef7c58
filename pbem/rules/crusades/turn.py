"""The stages of a turn: what each waits for, and how a run passes through them."""

from collections.abc import Iterator, Sequence

from pbem.core.dice import Dice
from pbem.core.events import Event
from pbem.core.orders import Given, Order, Pass, answering
from pbem.core.problems import Refused, error
from pbem.core.ruleset import Outcome, PhaseHook, Terms, Wait
from pbem.core.settings import OVER
from pbem.core.words import phrased
from pbem.rules import dba
from pbem.rules.common.orders import orders_awaited
from pbem.rules.crusades.battles import (
    choose_boards,
    dice_at_once,
    fight_battles,
    fixture_for,
    is_carried,
    open_fixtures,
    results_awaited,
)
from pbem.rules.crusades.challenges import pair_powers, rank_powers
from pbem.rules.crusades.conquests import spend_points, unreachable_items
from pbem.rules.crusades.ending import end_campaign, end_turn, retire_powers
from pbem.rules.crusades.events import Kept, PassedOver, unused
from pbem.rules.crusades.lists import OrderLists
from pbem.rules.crusades.orders import Board, Challenge, Fortify, SitOut, StartAt, Take
from pbem.rules.crusades.placement import place_powers
from pbem.rules.crusades.records import BATTLES, BOARDS, CHALLENGES, CONQUESTS, PLACEMENT, STAGES
from pbem.rules.crusades.state import CrusadesState

FORMS_OF: dict[str, tuple[type[Order], ...]] = {
    PLACEMENT: (StartAt, Pass),
    CHALLENGES: (Challenge, SitOut, Board, Pass),
    BATTLES: (Board, *dba.RESULT_ORDERS, Pass),
    CONQUESTS: (Take, Fortify, Pass),
}
"""The orders that each stage answers. The first stage to meet an order uses it up."""


def awaiting(campaign: CrusadesState, orders: Sequence[Given]) -> list[Wait]:
    stage = campaign.stage
    if stage == OVER or len(campaign.playing()) < 2:
        return []
    if stage == BATTLES:
        return list(results_awaited(campaign, [g for g in orders if not campaign.powers[g.power].out]))
    # An order kept for a later stage puts a power in. One too late to use, such as a result, does not.
    what = {PLACEMENT: "a place to start", CHALLENGES: "challenges", CONQUESTS: "conquests"}[stage]
    lists = [given for given in usable(campaign, orders)[0] if not given.order.is_report]
    rulings = [wait for wait in results_awaited(campaign, orders) if wait.kind == "ruling"]
    return [*orders_awaited(choosers(campaign), lists, what), *rulings]


def choosers(campaign: CrusadesState) -> list[str]:
    """The powers that have a list to send in this stage."""
    if campaign.stage == PLACEMENT:
        return [power.name for power in campaign.landless()]
    if campaign.stage == CHALLENGES:
        paired = {p for f in open_fixtures(campaign) if is_carried(campaign, f) for p in f.powers}
        return [power.name for power in campaign.playing() if power.name not in paired]
    return [power.name for power in campaign.playing() if campaign.stage == CONQUESTS and power.points]


def advance(
    before: CrusadesState, orders: Sequence[Given], dice: Dice, terms: Terms, hook: PhaseHook[CrusadesState]
) -> Outcome[CrusadesState]:
    """The first stage is played whatever it lacks, and each later one only if it lacks nothing."""
    if len(before.powers) < 2:
        raise Refused(error("Powers", phrased("a campaign needs at least two powers. Add a row for each.")))
    campaign = before.copy()
    events = retire_powers(campaign)
    live, refusals = usable(campaign, orders)
    events += refusals
    if campaign.stage != OVER and len(campaign.playing()) < 2:
        events += [unused(g, "campaign over") for g in live if g.order != Pass()]
        return Outcome(campaign, [*events, end_campaign(campaign, "alone")])
    waits = hook.resumed and hook.done == BATTLES and awaiting(campaign, live)
    while (stage := campaign.stage) != OVER and not waits:
        events += _play_stage(campaign, OrderLists(live), dice, terms)
        live = [given for given in live if not isinstance(given.order, FORMS_OF[stage])]
        if campaign.stage == CONQUESTS:
            campaign = hook.after(BATTLES, campaign.copy) or campaign
        if stage == CONQUESTS or hook.paused or awaiting(campaign, live):
            break
    return Outcome(campaign, [*events, *map(kept, live), *_warnings(campaign, live)], live)


def usable(campaign: CrusadesState, orders: Sequence[Given]) -> tuple[list[Given], list[Event]]:
    """The orders that this stage or a later one can use, and why the others are refused."""
    live, refusals = [], []
    for given in orders:
        if refusal := _refusal(campaign, given):
            refusals.append(refusal)
        else:
            live.append(given)
    return live, refusals


def kept(given: Given) -> Event:
    stage = next(stage for stage in STAGES if isinstance(given.order, FORMS_OF[stage]))
    return Kept(stage=stage, **answering(given, "pending"))


def _warnings(campaign: CrusadesState, kept_orders: Sequence[Given]) -> Iterator[Event]:
    """Warn of impossible items in lists kept for a later stage, while they can still be changed."""
    orders = OrderLists(kept_orders)
    for power in sorted({given.power for given in kept_orders}):
        for item, obstacle in unreachable_items(campaign, power, orders):
            yield PassedOver(item=item.name, obstacle=obstacle, rule="C8", **answering(item.given, "pending"))


def _refusal(campaign: CrusadesState, given: Given) -> Event | None:
    stage, order = campaign.stage, given.order
    if isinstance(order, Pass) and stage != OVER:
        return None
    if stage == OVER or campaign.powers[given.power].out:
        return unused(given, "campaign over" if stage == OVER else "out")
    if isinstance(order, Board) and order.inches not in BOARDS:
        return unused(given, "no such board", "C6")
    # A result that comes before its battle is last turn's, and must not decide this turn's.
    if isinstance(order, dba.RESULT_ORDERS) and stage != BATTLES:
        return None if is_carried(campaign, fixture_for(campaign, given.power)) else dba.no_battle(given)
    if any(isinstance(order, FORMS_OF[later]) for later in STAGES[STAGES.index(stage) :]):
        return None
    if isinstance(order, StartAt):
        return unused(given, "placement over", "C2")
    if isinstance(order, Board):
        return unused(given, "battles over", "C6")
    return unused(given, "challenges over", "C4")


def _play_stage(campaign: CrusadesState, orders: OrderLists, dice: Dice, terms: Terms) -> Iterator[Event]:
    if campaign.stage == PLACEMENT:
        yield from place_powers(campaign, orders, dice)
        campaign.change_settings(stage=CHALLENGES)
    elif campaign.stage == CHALLENGES:
        yield from rank_powers(campaign, dice)
        yield from pair_powers(campaign, orders, dice)
        yield from choose_boards(campaign, orders)
        yield from dice_at_once(campaign, orders, dice, terms)
        campaign.change_settings(stage=BATTLES)
    elif campaign.stage == BATTLES:
        yield from choose_boards(campaign, orders)
        yield from fight_battles(campaign, orders, dice, terms)
        campaign.change_settings(stage=CONQUESTS)
    else:
        yield from spend_points(campaign, orders)
        yield from end_turn(campaign)
