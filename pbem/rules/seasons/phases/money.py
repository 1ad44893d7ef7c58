"""S6 to S8: revenue, disbanding and upkeep, and the Ledger that accounts for them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil
from operator import attrgetter

from msgspec import Struct

from pbem.core.words import phrased
from pbem.rules.seasons import events
from pbem.rules.seasons.events import refusals
from pbem.rules.seasons.events.refusals import OrderFailed
from pbem.rules.seasons.orders import Disband
from pbem.rules.seasons.state import Army, Season, SeasonsSettings, World, powers_of, total_ap
from pbem.rules.seasons.state.arithmetic import exactly, shared_out, times
from pbem.rules.seasons.state.records import Payment, SeasonsProvince

OPENING_BALANCE = "Opening balance"
UMPIRES_CHANGE = "The umpire's change"


class Outlook(Struct, frozen=True, kw_only=True):
    """A power's revenue and upkeep if spring came now."""

    provinces: int
    revenue: int
    ap: int
    upkeep: int
    unpaid: int
    """The AP that would be lost."""


def unrecorded(world: World, power: str) -> Payment | None:
    """The row that would make a power's Ledger add up to its Gold."""
    payments = world.state.payments_of(power)
    difference = world.gold_of(power) - sum(map(attrgetter("gold"), payments))
    item = UMPIRES_CHANGE if payments else OPENING_BALANCE
    return Payment(turn=world.settings.turn, power=power, item=item, gold=difference) if difference else None


def balance_ledger(season: Season, powers: Iterable[str]) -> None:
    season.payments += filter(None, (unrecorded(season, power) for power in powers))


def income_of(province: SeasonsProvince, settings: SeasonsSettings) -> int:
    if not settings.uses("revenue"):
        return 0
    return settings.province_income if province.income is None else province.income


def collect_revenue(season: Season, powers: Sequence[str]) -> None:
    """S6: each province pays its owner, whoever stands in it."""
    lands = season.lands()
    for power in powers:
        if gold := sum(income_of(province, season.settings) for province in lands[power]):
            count = len(lands[power])
            season.pay(
                power,
                phrased(
                    phrased("Revenue from 1 province")
                    if count == 1
                    else phrased("Revenue from {} provinces"),
                    count,
                ),
                gold,
            )
            season.tell(events.Taxed(power=power, provinces=count, gold=gold), power)


def disband(season: Season, power: str, order: Disband) -> events.Disbanded:
    """S7: an army, or some of its AP, with no refund. What is left must be enough for a new army."""
    army = season.owned(power, order.army)
    gone = army.ap if order.ap is None else min(order.ap, army.ap)
    if 0 < army.ap - gone < (least := season.settings.smallest_new_army):
        raise OrderFailed(refusals.TooFewLeft(army=army.name, left=army.ap - gone, least=least))
    army.ap -= gone
    outcome = events.Disbanded(power=power, army=army.name, ap=gone, left=army.ap)
    if army.lent_to:
        season.tell(outcome, army.lent_to)
    if not army.ap:
        army.end("disbanded")
    return outcome


def upkeep_of(ap: int, settings: SeasonsSettings) -> int:
    return times(settings.upkeep_per_ap, ap) if settings.uses("upkeep") else 0


def affordable(ap: int, gold: int, settings: SeasonsSettings) -> int:
    """The most of these AP whose upkeep, once rounded, the gold covers."""
    if upkeep_of(ap, settings) <= gold:
        return ap
    return ceil((gold + Fraction(1, 2)) / exactly(settings.upkeep_per_ap)) - 1


def pay_upkeep(season: Season, powers: Sequence[str]) -> None:
    """S8: the owner pays for every AP, lent or not. Those it cannot pay for are lost."""
    owned = defaultdict(list)
    for army in season.armies:
        owned[army.power].append(army)
    for power in powers:
        ap = total_ap(owned[power])
        kept = affordable(ap, season.gold_of(power), season.settings)
        season.pay(power, phrased("Upkeep of {} AP", kept), -upkeep_of(kept, season.settings))
        for army, lost in _deserters(ap - kept, owned[power]).items() if kept < ap else ():
            if lost:
                army.ap -= lost
                loss = events.Deserted(power=power, army=army.name, ap=lost, left=army.ap, result="partly")
                season.tell(loss, *powers_of([army]))
            if not army.ap:
                army.end("destroyed")


def _deserters(unpaid: int, armies: Sequence[Army]) -> dict[Army, int]:
    """S35: locked armies are paid first, so that a battle is fought as its sheet was sent."""
    free, locked = [army for army in armies if not army.locked], [army for army in armies if army.locked]
    return shared_out(unpaid, free) | shared_out(max(unpaid - total_ap(free), 0), locked)


def outlook(world: World, power: str) -> Outlook:
    provinces = world.lands()[power]
    revenue = sum(income_of(province, world.settings) for province in provinces)
    ap = total_ap(army for army in world.armies if army.power == power)
    return Outlook(
        provinces=len(provinces),
        revenue=revenue,
        ap=ap,
        upkeep=upkeep_of(ap, world.settings),
        unpaid=ap - affordable(ap, world.gold_of(power) + revenue, world.settings),
    )
