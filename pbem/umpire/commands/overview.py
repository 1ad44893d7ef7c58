"""All that the desk's first screen says of a turn, less what an umpire who plays may not know."""

from typing import Literal

from msgspec import Struct

from pbem.core.orders import Query, WrittenOrder
from pbem.core.problems import Problem, warning
from pbem.core.records import Notice, Power
from pbem.core.ruleset import UMPIRE, Standing, Wait
from pbem.mail.limits import Unreadable
from pbem.mail.read.files import read_file
from pbem.mail.sort.results import Held
from pbem.reports.colours import colours_of
from pbem.reports.documents import Topic
from pbem.umpire.commands.status import Status, status_of
from pbem.umpire.commands.view_mail import MailFile, mail_file
from pbem.umpire.inbox.cache import cached_inbox
from pbem.umpire.inbox.collect import Inbox
from pbem.umpire.inbox.power_mail import PowerMail
from pbem.umpire.inbox.questions import is_answered, key_of, questions_in
from pbem.umpire.outbox.chronicle_chapters import chapters_of
from pbem.umpire.outbox.newcomers import newcomers
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.secrecy import waits_in_words
from pbem.umpire.store.warnings import borderless_places, setup_warnings
from pbem.umpire.turn.next_step import mail_due
from pbem.umpire.turn.readiness import Readiness, mentionable_powers, readiness_of

EXCERPT = 1500

SeatState = Literal["out", "computer", "missing", "not ready", "untold", "incomplete", "in", "free"]


class Seat(Struct, frozen=True, kw_only=True):
    power: str
    player: str
    colour: str
    state: SeatState
    """`free` means that nothing is wanted of it now."""
    has_unclear: bool


class AwaitedResult(Struct, frozen=True):
    what: str
    powers: list[str]
    """Those for whom the umpire can type it."""


class UmpireQuestion(Struct, frozen=True):
    power: str
    answered: list[str]
    open: dict[str, str]
    """The questions that have no notice in reply, by key."""


class UnclearLine(Struct, frozen=True):
    power: str
    query: Query
    mail: str
    """The player's own words in the mail that raised it."""


class HeldFile(Struct, frozen=True):
    file: str
    reason: str
    power: str
    excerpt: str


class Overview(Struct, frozen=True, kw_only=True):
    status: Status
    me: str
    """The correspondent whom the umpire plays, if any."""
    solitaire: bool
    seats: list[Seat]
    results: list[AwaitedResult]
    carried: list[AwaitedResult]
    rulings: list[str]
    undecided: int
    """How many rows of Orders have no Ruling."""
    has_map: bool
    ruled_by_hand: bool
    to_collect: bool
    """The next run copies mail into Orders."""
    questions: list[UmpireQuestion]
    unclear: list[UnclearLine]
    notices: dict[str, Notice]
    """Those that the next run will report, by key."""
    newcomers: list[str]
    held: list[HeldFile]
    due: list[MailFile]
    """The mail that somebody is waiting for."""
    warnings: list[Problem]
    standings: list[Standing]
    news_of: str
    news: list[Topic]


def overview(campaign: Campaign) -> Overview:
    inbox = cached_inbox(campaign)
    readiness = readiness_of(campaign, inbox)
    chart = campaign.rules.chart(campaign.view(None), ())
    colours = colours_of(chart)
    plays, known = campaign.settings.umpire_plays, mentionable_powers(campaign)
    status = status_of(campaign, inbox, readiness)
    held = {each.file: each for each in inbox.held if status.held}
    latest = chapters_of(campaign)[-1:]
    return Overview(
        status=status,
        me=campaign.me,
        solitaire=campaign.solitaire,
        seats=[_seat(campaign, power, inbox, readiness, colours, known) for power in campaign.powers],
        results=_awaited_results(campaign, readiness.results),
        carried=_awaited_results(campaign, readiness.carried),
        rulings=waits_in_words(readiness.rulings, plays),
        undecided=len(readiness.decisions),
        has_map=bool(chart.places),
        ruled_by_hand=WrittenOrder in campaign.rules.orders,
        to_collect=any(isinstance(given.order, WrittenOrder) for given in inbox.all_orders),
        unclear=[
            UnclearLine(power, query, _words_behind(query, power_mail))
            for power, power_mail in inbox.by_power.items()
            if campaign.open_to_umpire(power)
            for query in power_mail.reading.queries
        ],
        questions=_questions(campaign, inbox),
        notices={
            key_of(each): each
            for each in campaign.book.rows(Notice)
            if each.turn in (None, campaign.settings.turn)
        },
        newcomers=newcomers(campaign),
        held=[_held_file(campaign, each) for each in held.values()],
        due=[mail_file(campaign, file) for file in mail_due(campaign)],
        warnings=[
            *campaign.problems,
            *_past_deadline(campaign, status),
            *borderless_places(campaign),
            *(each for each in setup_warnings(campaign) if _is_worth_showing(campaign, each)),
        ],
        standings=campaign.rules.standings(campaign.view(plays) if plays else campaign.state),
        news_of=latest[0].turn_name if latest else "",
        news=list(latest[0].topics) if latest else [],
    )


def _questions(campaign: Campaign, inbox: Inbox) -> list[UmpireQuestion]:
    by_power: dict[str, UmpireQuestion] = {}
    for question in questions_in(campaign, inbox):
        asked = by_power.setdefault(question.power, UmpireQuestion(question.power, [], {}))
        if is_answered(campaign, question):
            asked.answered.append(question.text)
        else:
            asked.open[question.key] = question.text
    return list(by_power.values())


def _seat(
    campaign: Campaign,
    power: Power,
    inbox: Inbox,
    readiness: Readiness,
    colours: dict[str, str],
    known: set[str],
) -> Seat:
    name, power_mail = power.name, inbox.by_power.get(power.name)
    states: dict[SeatState, object] = {
        "out": power.out,
        "computer": power.computer,
        "missing": name in readiness.missing,
        "not ready": name in readiness.not_ready,
        "untold": campaign.open_to_umpire(name) and name in readiness.untold,
        "incomplete": name in known and power_mail and power_mail.orders and readiness.owes_a_result(name),
        "in": name in known and power_mail and power_mail.orders,
    }
    return Seat(
        power=name,
        player="" if power.computer else power.player,
        colour=colours.get(name, ""),
        state=next((state for state, holds in states.items() if holds), "free"),
        has_unclear=bool(campaign.open_to_umpire(name) and power_mail and power_mail.reading.queries),
    )


def _awaited_results(campaign: Campaign, waits: list[Wait]) -> list[AwaitedResult]:
    awaited = (_awaited(campaign, wait) for wait in waits)
    return sorted({each.what: each for each in awaited}.values(), key=lambda each: not each.powers)


def _words_behind(query: Query, power_mail: PowerMail) -> str:
    posts = [post for post, parsed in power_mail.mails if any(q.line == query.line for q in parsed.queries)]
    return "\n".join(line.text for post in posts[-1:] for line in post.lines)[:EXCERPT].strip()


def _awaited(campaign: Campaign, wait: Wait) -> AwaitedResult:
    what, people = waits_in_words([wait], campaign.settings.umpire_plays)[0], campaign.correspondents
    sides = [power for power in wait.powers if power in people and not people[power].computer]
    return AwaitedResult(what, [UMPIRE] if campaign.rules.solo else sides if what == wait.what else [])


def _held_file(campaign: Campaign, held: Held) -> HeldFile:
    """Held mail may be anyone's orders, so an umpire who plays is not shown it."""
    excerpt = ""
    if not campaign.settings.umpire_plays:
        try:
            found = read_file(held.file)
        except Unreadable:
            found = ""
        excerpt = found if isinstance(found, str) else "\n\n".join(f"{m.subject}\n\n{m.body}" for m in found)
    return HeldFile(campaign.folder.name_of(held.file), held.reason, held.power, excerpt[:EXCERPT].strip())


def _past_deadline(campaign: Campaign, status: Status) -> list[Problem]:
    if status.next in ("players", "welcome") and campaign.deadline and campaign.deadline <= campaign.now:
        message = "the Deadline has already passed. Set a later one before you welcome the players."
        return [warning(campaign.book.setting_cell("deadline"), message)]
    return []


def _is_worth_showing(campaign: Campaign, problem: Problem) -> bool:
    """The umpire's own power reads its reports at the desk, and needs no address."""
    unreachable = campaign.unreachable
    only_me = [power.name for power in unreachable] == [campaign.me]
    return not (only_me and problem.where == campaign.book.cell(unreachable[0], "emails"))
