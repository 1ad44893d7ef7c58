"""Collecting the inbox: this turn's mail sorted by power and read as orders, and the mail that is held."""

from pathlib import Path

from msgspec import Struct, structs

from pbem.core.names import by_name
from pbem.core.orders import Given
from pbem.mail import Held, Submission, sort_inbox
from pbem.orders import ParsedMail
from pbem.umpire.inbox.carried_results import with_late_results
from pbem.umpire.inbox.kept_orders import kept_orders
from pbem.umpire.inbox.late_or_early_mail import as_held, hold_for, reworded
from pbem.umpire.inbox.power_mail import PowerMail, read_power_mail, without_posts
from pbem.umpire.inbox.roster import roster_of
from pbem.umpire.store.campaign import Campaign

_TOO_MANY = "It has over 500 orders."


class Inbox(Struct, frozen=True):
    by_power: dict[str, PowerMail] = {}
    held: list[Held] = []
    passed: list[Path] = []
    """Files with nothing new in them."""

    @property
    def all_orders(self) -> list[Given]:
        return [given for mail in self.by_power.values() for given in mail.orders]

    @property
    def stored_wordings(self) -> dict[str, list[str]]:
        """The orders of each power that has given any, as a run's record spells them."""
        return {
            power: [order.stored_wording() for order in mail.reading.orders]
            for power, mail in self.by_power.items()
            if mail.reading.orders
        }

    @property
    def posts(self) -> list[Submission]:
        return [post for mail in self.by_power.values() for post in mail.posts]


def collect_mail(campaign: Campaign) -> Inbox:
    """Nothing is changed."""
    seen = {identity for run in campaign.runs for identity in run.record.mail}
    found = sort_inbox(campaign.folder.inbox, roster_of(campaign), seen, campaign.folder.leftovers())
    found = with_late_results(campaign, found, seen)
    held, passed = [reworded(campaign, each) for each in found.held], list(found.passed)
    posts: dict[str, list[Submission]] = {}
    for post in found.posts:
        if hold := hold_for(campaign, post):
            held.append(hold)
        else:
            posts.setdefault(post.power, []).append(post)
    kept, by_power = kept_orders(campaign), {}
    for power in sorted(posts.keys() | kept.keys(), key=by_name):
        mail = read_power_mail(campaign, power, posts.get(power, []), kept.get(power, []))
        if long := [post for post, parsed in mail.mails if parsed.too_many]:
            held += [as_held(post, _TOO_MANY, _TOO_MANY) for post in long]
            mail = without_posts(campaign, mail, long)
        # A bare yes or no needs no receipt of its own.
        for answer in [post for post, parsed in mail.mails if post.is_answer and not _asks(parsed)]:
            rest = without_posts(campaign, mail, [answer])
            if structs.replace(rest.reading, mails=()) == structs.replace(mail.reading, mails=()):
                mail = rest
                passed.append(answer.file)
        if mail.posts or mail.kept:
            by_power[power] = mail
    return Inbox(by_power, held, passed)


def _asks(parsed: ParsedMail) -> bool:
    return bool(parsed.letters or parsed.help or parsed.resend)
