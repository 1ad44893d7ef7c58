"""One power's mail, read as orders."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct, structs

from pbem.core.names import slug
from pbem.core.orders import Given, Order, WrittenOrder
from pbem.core.settings import RULINGS
from pbem.mail import Submission
from pbem.mail.quotes.comparison import with_blanks_rejoined
from pbem.orders import ParsedMail, ParsedOrders, read_orders
from pbem.umpire.inbox.sent_copies import SentMail
from pbem.umpire.inbox.uncounted import Uncounted, UncountedSearch
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.renames import with_former_names


class PowerMail(Struct, frozen=True):
    """One power's mail, oldest first, and what it comes to."""

    power: str
    posts: list[Submission]
    reading: ParsedOrders
    uncounted: list[Uncounted]
    """For each mail."""
    kept: list[Order]
    """The orders that were in force before the first."""

    @property
    def mails(self) -> list[tuple[Submission, ParsedMail]]:
        return list(zip(self.posts, self.reading.mails, strict=True))

    @property
    def orders(self) -> list[Given]:
        return [Given(self.power, number, order) for number, order in enumerate(self.reading.orders)]

    @property
    def to_the_umpire(self) -> list[str]:
        return [letter.text for letter in self.reading.letters if letter.kind == "umpire"]


def read_power_mail(campaign: Campaign, power: str, posts: list[Submission], kept: list[Order]) -> PowerMail:
    read = _reader(campaign, power)
    reading = read([post.lines for post in posts], kept=kept)
    sent = SentMail(campaign, power)
    uncounted = [
        UncountedSearch(campaign, sent, read, reading, n).search(post) for n, post in enumerate(posts)
    ]
    # A question stands until the player has been asked it, and has written again with orders.
    last = max((number for number, parsed in enumerate(reading.mails) if parsed.orders), default=0)
    standing = [
        query
        for number, post in enumerate(posts)
        if number >= last or receipt_key(post) not in campaign.mail_state.answered
        for query in uncounted[number].queries
    ]
    queries = tuple(dict.fromkeys([*reading.queries, *standing]))
    return PowerMail(power, posts, structs.replace(reading, queries=queries), uncounted, kept)


def without_posts(campaign: Campaign, mail: PowerMail, posts: list[Submission]) -> PowerMail:
    return read_power_mail(
        campaign, mail.power, [post for post in mail.posts if post not in posts], mail.kept
    )


def receipt_key(post: Submission) -> str:
    return f"{post.identity} {slug(post.power)}"


def changed_nothing(campaign: Campaign, power_mail: PowerMail, number: int) -> bool:
    """Whether the orders, the letters and any `wait` were the same after that mail as before it."""
    read, mails = _reader(campaign, power_mail.power), [post.lines for post in power_mail.posts]
    before, after = (read(mails[:count], kept=power_mail.kept) for count in (number, number + 1))
    return (before.orders, before.letters, before.waiting) == (after.orders, after.letters, after.waiting)


def _reader(campaign: Campaign, power: str) -> Callable[..., ParsedOrders]:
    rules, view = campaign.rules, campaign.view(power)
    sent = (run.record.forms for run in campaign.runs if run.record.next_turn == campaign.settings.turn)
    renamed, names = campaign.renamed, rules.names(view, power)
    own = [lines for forms in sent for name, lines in forms.items() if renamed.get(name, name) == power]
    blanks = {*rules.form(view, power), *(line for lines in own for line in lines)}
    readers = [other for other in campaign.named_powers if campaign.reader(other.name)]
    powers = campaign.correspondents
    of_powers = [kind for kind in names if renamed and all(each.name in powers for each in names[kind])]
    read = partial(
        read_orders,
        forms=[form for form in rules.orders if form is not WrittenOrder],
        names={**names, **{kind: with_former_names(names[kind], renamed) for kind in of_powers}},
        powers=with_former_names(readers, renamed),
        blanks=blanks,
        turn=campaign.settings.turn,
        turn_name=rules.turn_name(view, campaign.settings.turn),
    )
    if WrittenOrder in rules.orders:
        from pbem.orders.free_text_orders import read_written_orders

        read = partial(
            read_written_orders,
            read=read,
            names=names,
            powers=readers,
            writer=[power, *powers[power].aliases, powers[power].player],
            blanks=blanks,
            handed_over=campaign.settings.stage == RULINGS,
        )
    return lambda mails, kept: read([list(with_blanks_rejoined(mail, blanks)) for mail in mails], kept=kept)
