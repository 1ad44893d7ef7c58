"""Asks about the orders in the parts of a mail that do not count: its quotes, subject and attachments."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from msgspec import Struct

from pbem.core.names import fold, tidy
from pbem.core.orders import Line, Order, Query, WrittenOrder
from pbem.mail import IgnoredLines, Submission
from pbem.orders import ParsedMail, ParsedOrders
from pbem.umpire.inbox.own_words import OwnWords, own_words
from pbem.umpire.inbox.sent_copies import SentMail
from pbem.umpire.store.campaign import Campaign

_ATTACHMENT = "This attachment was not read. If it holds orders, send them in the mail itself."
_TOO_LONG = "From here on there was too much to search for orders. Send any at the top of a reply."
_MOST_CHARACTERS, _LEAST_CHARGE = 20_000, 200
"""What is searched for orders in one mail, and the least that each search uses up."""
_BULLETS = "+-~*•✓✗! "


class Uncounted(Struct):
    """What the player is told of those parts of one mail."""

    queries: list[Query] = []
    passed_over: list[str] = []


class UncountedSearch:
    """Of one mail. `read` is `read_orders` for its power, and `number` is its place in the reading."""

    def __init__(
        self,
        campaign: Campaign,
        sent: SentMail,
        read: Callable[..., ParsedOrders],
        reading: ParsedOrders,
        number: int,
    ) -> None:
        self._campaign, self._sent, self._read, self._reading = campaign, sent, read, reading
        self._so_far, self._from_here = reading.mails[: number + 1], reading.mails[number:]
        parsed = reading.mails[number]
        self._said_nothing = not (parsed.orders or parsed.letters or parsed.help or parsed.resend)
        self._queries: list[Query] = []
        self._passed_over: list[str] = []
        self._allowance = _MOST_CHARACTERS
        self._cut_short = False

    def search(self, post: Submission) -> Uncounted:
        for aside in sorted(post.asides, key=lambda each: each.kind != "subject"):
            typed = own_words(aside, self._sent)
            texts = typed.texts
            match aside.kind:
                case "picture" if not self._said_nothing:
                    self._passed_over += texts
                case "picture" | "encrypted":
                    self._query(texts, aside)
                case "subject":
                    self._subject(texts[0], aside, post)
                case "typed":
                    self._ask(texts, aside)
                case "forward" | "earlier mail":
                    self._own_mail(texts, aside)
                case "quote" | "unknown mail" if texts:
                    self._quote(typed)
        files = [Query(name, _ATTACHMENT) for name in post.unread]
        return Uncounted(list(dict.fromkeys(files + self._queries)), self._passed_over)

    def _subject(self, title: str, aside: IgnoredLines, post: Submission) -> None:
        """Where any words are an order, a subject is one only if the mail has no other."""
        if not title:
            return
        parsed = self._as_a_mail([title]).mails[0]
        has_body = not self._said_nothing or any(not line.quoted for line in post.lines)
        is_a_title = has_body and parsed.orders == (WrittenOrder(title),)
        if is_a_title or (parsed.queries and not self._said_nothing):
            self._passed_over.append(title)
        else:
            self._ask([title], aside, may_repeat=True)

    def _quote(self, typed: OwnWords) -> None:
        """Asks about what was typed into a quote of our mail."""
        aside = typed.aside
        if typed.in_our_mail and aside.kind == "quote":
            self._ask(typed.texts, aside, may_repeat=not self._sent.complete)
        elif self._said_nothing or aside.kind == "unknown mail" or typed.beside_our_words:
            self._query(self._plain_orders(typed.texts), aside)

    def _own_mail(self, texts: Sequence[str], aside: IgnoredLines) -> None:
        """Finds what is in the player's own forwarded or quoted mail, and never reached us."""
        if aside.kind == "forward" or (self._said_nothing and self._allowance > sum(map(len, texts))):
            self._ask(texts, aside, may_repeat=True)
        else:
            self._passed_over += self._plain_orders(texts)

    def _ask(self, texts: Sequence[str], aside: IgnoredLines, *, may_repeat: bool = False) -> None:
        """Asks about whatever these lines would do, and lists the rest as passed over.

        With `may_repeat` they may be an earlier mail over again, and what that said is not asked about.
        """
        texts, rest = self._within_allowance(texts)
        if any(rest) and not self._cut_short:
            self._queries.append(Query(next(filter(None, rest)), _TOO_LONG))
            self._cut_short = True
        if not any(texts):
            return
        after = self._as_a_mail(texts)
        parsed, earlier = after.mails[0], self._so_far if may_repeat else ()
        known = {tidy(order.wording()) for order in (*self._reading.orders, *_orders_in(earlier))}
        known |= set(map(tidy, self._played)) if aside.kind == "earlier mail" else set()
        orders = [order for order in parsed.orders if tidy(order.wording()) not in known]
        asked = [order.wording() for order in orders if not self._is_overruled(order)]
        # An earlier turn's letters and slips are not on record, so those of a quoted mail may be old.
        if aside.kind != "earlier mail":
            asked += self._letters_and_slips(parsed, earlier)
        if parsed.too_many:
            asked.append(next(filter(None, texts)))
        elif not may_repeat:
            asked += self._commands(after)
        self._query(asked, aside)
        self._passed_over += [order.wording() for order in orders if self._is_overruled(order)]
        if not (asked or parsed.orders):
            self._passed_over += [text for text in texts if text and "___" not in text]
        elif asked or not may_repeat:
            self._passed_over += parsed.passed_over

    def _letters_and_slips(self, parsed: ParsedMail, earlier: Sequence[ParsedMail]) -> list[str]:
        sent = {*self._reading.letters, *(letter for mail in earlier for letter in mail.letters)}
        asked = {query.line for mail in earlier for query in mail.queries}
        slips = [
            query.line for query in parsed.queries if "___" not in query.line and query.line not in asked
        ]
        return [letter.text for letter in parsed.letters if letter not in sent] + slips

    def _commands(self, after: ParsedOrders) -> list[str]:
        replaced = _subjects_in(after.mails)
        gone = [order for order in self._reading.orders if order not in after.orders]
        cancels = [f"cancel {order.wording()}" for order in gone if replaced.isdisjoint(order.subjects())]
        return [*cancels, "wait"] if after.waiting and not self._reading.waiting else cancels

    def _plain_orders(self, texts: Sequence[str]) -> list[str]:
        """Lines that are just an order in its standard wording, and one that we cannot have printed."""
        lines = dict.fromkeys(fold(text).strip(_BULLETS) for text in texts)
        unknown, _ = self._within_allowance([line for line in lines if line not in self._printable])
        if not unknown:
            return []
        # A mail for each, so that our own sentences cannot put the player's line in doubt.
        orders = _orders_in(self._read([[Line(line)] for line in unknown], kept=self._reading.orders).mails)
        wordings = (order.wording() for order in orders if not self._is_overruled(order))
        return [wording for wording in wordings if fold(wording) in unknown]

    def _query(self, lines: Iterable[str], aside: IgnoredLines) -> None:
        self._queries += [Query(line, aside.message) for line in lines]

    def _within_allowance(self, texts: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        """The lines that may still be searched, and the rest."""
        sizes = [size for size in accumulate(len(text) + 1 for text in texts) if size <= self._allowance]
        self._allowance -= max([_LEAST_CHARGE, *sizes]) if texts else 0
        return texts[: len(sizes)], texts[len(sizes) :]

    def _as_a_mail(self, texts: Sequence[str]) -> ParsedOrders:
        """What would stand if these lines were sent now."""
        return self._read([[Line(text) for text in texts]], kept=self._reading.orders)

    def _is_overruled(self, order: Order) -> bool:
        """Whether this mail or a later one gives another order in its place."""
        return not order.adds_up and not _subjects_in(self._from_here).isdisjoint(order.subjects())

    @cached_property
    def _played(self) -> set[str]:
        runs = self._campaign.runs
        return {order for run in runs for order in run.record.orders.get(self._sent.power, ())}

    @cached_property
    def _printable(self) -> str:
        """Every order that a mail of ours may show."""
        given = (order.wording() for order in (*_orders_in(self._reading.mails), *self._reading.orders))
        examples = (example for form in self._campaign.rules.orders for example in form.examples)
        return fold(" ".join([*given, *examples, *self._played]))


def _orders_in(mails: Sequence[ParsedMail]) -> list[Order]:
    return [order for mail in mails for order in mail.orders]


def _subjects_in(mails: Sequence[ParsedMail]) -> set[object]:
    return {subject for order in _orders_in(mails) for subject in order.subjects()}
