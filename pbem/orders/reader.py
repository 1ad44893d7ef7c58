"""Reads one power's mails into its orders, letters and open questions."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct, structs

from pbem.core.names import Named, fold
from pbem.core.orders import Letter, Line, Order, Pass, Query
from pbem.orders.clauses.role_tokens import Shaper
from pbem.orders.grammar.forms import Grammar, grammar_of
from pbem.orders.grammar.lexicon import Lexicon
from pbem.orders.grammar.matcher import StepBudget
from pbem.orders.grammar.parser import SentenceParser, new_names
from pbem.orders.in_force import OrdersInForce, ParsedMail
from pbem.orders.meaning.mail_parser import MailParser

_STEPS = 550_000
"""The steps allowed for one mail: enough for more orders than a mail may hold."""
_MOST_READINGS = 4


class ParsedOrders(Struct, frozen=True):
    orders: tuple[Order, ...] = ()
    """In force, `pass` included."""
    queries: tuple[Query, ...] = ()
    """Those that no later mail has settled."""
    readings: tuple[str, ...] = ()
    """How loose names were read, and the like, each without its full stop."""
    waiting: bool = False
    mails: tuple[ParsedMail, ...] = ()
    letters: tuple[Letter, ...] = ()
    """Those that stand: not withdrawn by `cancel all`, and not held back for a question."""


def read_orders(
    mails: Sequence[Sequence[Line]],
    forms: Sequence[type[Order]],
    names: Mapping[str, Sequence[Named]],
    *,
    powers: Sequence[Named],
    blanks: Collection[str] = (),
    kept: Sequence[Order] = (),
    turn: int = 0,
    turn_name: str = "",
) -> ParsedOrders:
    """Read one power's mails, oldest first.

    `powers` may be sent letters. `blanks` are the form lines sent this turn. `kept` are orders from an
    earlier stage, which are amended as an earlier mail's would be. `turn` and `turn_name`, such as
    `Summer 218 BC`, tell this turn from another.
    """
    if not mails:
        return ParsedOrders(tuple(kept))
    names = _extended(names, (name for order in kept for name in new_names(order)))
    power_names = {named.name for named in (*powers, *names.get("power", ()))}
    shaper = partial(Shaper, powers=power_names, turn=turn, turn_name=turn_name)
    parsed = _parse_all(mails, grammar_of(tuple(forms)), names, powers, blanks, shaper)
    in_force = OrdersInForce(kept)
    amended = tuple(map(in_force.amend, parsed))
    orders = set(in_force.orders)
    readings = [
        reading
        for mail in parsed
        for clause in mail.clauses
        if clause.meaning and not orders.isdisjoint(clause.orders)
        for reading in clause.meaning.readings
    ]
    if Pass() in amended[-1].orders and len(orders - {*amended[-1].orders, *kept}) > 0:
        readings.append('"pass" withdraws no earlier order. To do that, write cancel all')
    return ParsedOrders(
        tuple(in_force.orders),
        tuple(question.query for question in in_force.questions),
        tuple(dict.fromkeys(readings)),
        in_force.waiting,
        amended,
        tuple(in_force.letters),
    )


def _parse_all(
    mails: Sequence[Sequence[Line]],
    grammar: Grammar,
    names: Mapping[str, Sequence[Named]],
    powers: Sequence[Named],
    blanks: Collection[str],
    shaper: Callable[[SentenceParser], Shaper],
) -> list[MailParser]:
    """A line may name an army that a later one raises, so read again while new names turn up."""
    addressees = Lexicon({"power": powers}, grammar.everyday)
    for _ in range(_MOST_READINGS):
        lexicon = Lexicon(names, grammar.everyday)
        parsers = (SentenceParser(grammar, lexicon, StepBudget(_STEPS)) for _ in mails)
        parsed = [MailParser(shaper(parser), addressees) for parser in parsers]
        for mail, lines in zip(parsed, mails, strict=True):
            mail.parse(lines, blanks)
        introduced = (name for mail in parsed if not mail.too_many for name in mail.parser.introduced)
        known, names = names, _with_needs_met(_extended(names, introduced), parsed)
        if names == known:
            break
    return parsed


def _extended(
    names: Mapping[str, Sequence[Named]], introduced: Iterable[tuple[str, str]]
) -> dict[str, Sequence[Named]]:
    extended = dict(names)
    for kind, name in introduced:
        known = extended.get(kind, ())
        if all(named.refusal or fold(named.name) != fold(name) for named in known):
            extended[kind] = [*known, Named(name)]
    return extended


def _with_needs_met(
    names: Mapping[str, Sequence[Named]], parsers: Sequence[MailParser]
) -> Mapping[str, Sequence[Named]]:
    """Clear `Named.needs` where these mails give that order."""
    clauses = [clause for mail in parsers for clause in mail.clauses]
    if not any(clause.shape.has("FOE") for clause in clauses):
        return names
    given = {order.stored_wording() for clause in clauses for order in clause.orders}
    return {
        kind: [structs.replace(named, needs="") if named.needs in given else named for named in things]
        if any(named.needs in given for named in things)
        else things
        for kind, things in names.items()
    }
