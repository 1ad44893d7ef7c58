"""The club's house rules in plain words, and a trial of one on the present position. Nothing is written."""

import secrets

from msgspec import Struct

from pbem.core.dice import Dice, Roll
from pbem.core.orders import Given, Line, WrittenOrder
from pbem.core.problems import Problem, Refused, error, refuse_errors
from pbem.core.ruleset import UMPIRE
from pbem.house_rules.describe import RuleInWords, Trial, rules_in_words, try_action, try_result, try_step
from pbem.house_rules.events import ActionDone, RuleFired, RuleTells, RuleWentWrong
from pbem.house_rules.reading.club_orders import ClubOrder
from pbem.orders import read_orders
from pbem.umpire.outbox.outbox import renderer_for
from pbem.umpire.store.campaign import Campaign


class RuleTrial(Struct, frozen=True):
    said: list[str]
    """What players would be told."""
    changes: list[str]
    rolls: list[Roll]
    problems: list[Problem]


def house_rules_of(campaign: Campaign) -> list[RuleInWords]:
    return rules_in_words(campaign.rules, campaign.book, campaign.problems)


def may_try(campaign: Campaign) -> bool:
    """A trial shows secrets, so an umpire who plays has none."""
    return campaign.me in ("", UMPIRE) and not campaign.sealed


def try_rule(campaign: Campaign, cell: str, power: str = "", other: str = "", text: str = "") -> RuleTrial:
    """`cell` is the rule's. An action is `text` from `power`, and a result is its win over `other`."""
    if not may_try(campaign):
        raise Refused(error("", "you play in this campaign, and a trial would show the others' secrets."))
    refuse_errors(campaign.problems)
    rule = next((rule for rule in house_rules_of(campaign) if rule.cell == cell), None)
    dice = Dice(secrets.token_hex())  # The turn's own seed would foretell its rolls.
    match rule.kind if rule else None:
        case "action":
            given = _action_in(campaign, campaign.power_named(power), text)
            trial = try_action(campaign.rules, campaign.state, given, dice)
        case "step":
            trial = try_step(campaign.rules, campaign.state, cell, dice)
        case "result" if rule:
            if power == other:
                raise Refused(error("", "choose a winner and a different loser."))
            trial = try_result(campaign.rules, campaign.state, rule.name, power, other, dice)
        case _:
            raise Refused(error("", "that rule is no longer in the workbook. Reload the page."))
    return _in_words(campaign, trial)


def _action_in(campaign: Campaign, power: str, text: str) -> Given:
    names = campaign.rules.names(campaign.view(power), power)
    forms = [form for form in campaign.rules.orders if form is not WrittenOrder]
    read = read_orders([[Line(text)]], forms, names, powers=campaign.named_powers)
    if read.queries:
        raise Refused(*(error(query.line, query.message) for query in read.queries))
    if len(read.orders) != 1 or not isinstance(read.orders[0], ClubOrder):
        raise Refused(error("", "type one of the club's own orders, as a player would."))
    return Given(power, 0, read.orders[0])


def _in_words(campaign: Campaign, trial: Trial) -> RuleTrial:
    renderer, said, changes = renderer_for(campaign), list[str](), list[str]()
    for event in trial.events:
        if isinstance(event, RuleFired):
            changes += map(str, event.cells)
        elif isinstance(event, RuleTells):
            said.append(f"To {event.power}: {event.words}")
        elif not isinstance(event, ActionDone | RuleWentWrong):
            said.append(renderer.sentence(event, event.cause.power if event.cause else None))
    return RuleTrial(list(filter(None, said)), changes, trial.rolls, trial.problems)
