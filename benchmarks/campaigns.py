"""Campaigns to measure: a folder at some turn, with every power's orders in its inbox."""

import email
import email.policy
import html
import shutil
from datetime import datetime
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from itertools import product
from pathlib import Path
from random import Random

from msgspec import structs

from benchmarks.house_rules import ACTIONS, add_house_rules
from pbem.core.book import Book
from pbem.core.names import slug
from pbem.core.orders import Given, Order
from pbem.house_rules.running.state import HouseState
from pbem.rules.seasons import RULES
from pbem.rules.seasons import orders as o
from pbem.rules.seasons.state.records import ArmyRow, SeasonsPower, SeasonsProvince, Treasury
from pbem.rules.seasons.state.world import SeasonsState
from pbem.shipped import belonging_to
from pbem.umpire.commands.mark_sent import mark_sent
from pbem.umpire.commands.report import report
from pbem.umpire.commands.run import run
from pbem.umpire.store.load import open_campaign
from pbem.workbook import read_starter
from pbem.workbook.create.workbook import create_workbook

ARMIES = ("Guard", "Host", "Levy", "Horse", "Foot")
_SYLLABLES = ("bar", "cor", "dal", "fen", "gal", "kes", "lum", "mar", "nor", "pel", "sar", "tor")


def club() -> Book:
    """The starter's 8 powers and 65 provinces round the Mediterranean, with 40 armies."""
    return _peopled(read_starter(belonging_to(RULES, "sheets"), RULES.layout))


def world(columns: int, rows: int, powers: int) -> Book:
    """Provinces in rough rows across Asia, shared among the powers in compact realms."""
    chance = Random(1)
    words = ["".join(parts).title() for parts in product(_SYLLABLES, repeat=3)]
    chance.shuffle(words)
    realms = [f"{words.pop()}ia" for _ in range(powers)]
    names = {spot: words.pop() for spot in product(range(columns), range(rows))}
    in_bands = sorted(names, key=lambda spot: (spot[1] // 3, spot))
    provinces = [
        SeasonsProvince(
            name=names[x, y],
            owner=realms[number * powers // len(names)],
            neighbours=tuple(names[at] for at in ((x + 1, y), (x, y + 1), (x + 1, y + 1)) if at in names),
            terrain=chance.choice(["Arable", "Hilly", "Steppe", "Forest", "Dry"]),
            longitude=round(60 + 2.2 * (x - y / 2) + chance.uniform(-0.3, 0.3), 1),
            latitude=round(30 + 1.6 * y + chance.uniform(-0.3, 0.3), 1),
        )
        for number, (x, y) in enumerate(in_bands)
    ]
    settings = RULES.layout.settings(name="Asia", rules=RULES.name)
    return _peopled(
        Book.of(
            settings,
            (SeasonsPower, (SeasonsPower(name=name) for name in realms)),
            (SeasonsProvince, provinces),
        )
    )


def _peopled(book: Book) -> Book:
    powers = [structs.replace(p, emails=(f"{slug(p.name)}@example.org",)) for p in book.rows(SeasonsPower)]
    armies = []
    for power in powers:
        home = [province.name for province in book.rows(SeasonsProvince) if province.owner == power.name]
        armies += [
            ArmyRow(name=f"{power.name} {name}", power=power.name, location=home[n % len(home)], ap=100)
            for n, name in enumerate(ARMIES)
        ]
    return (
        book.with_rows(SeasonsPower, powers)
        .with_rows(ArmyRow, armies)
        .with_rows(Treasury, (Treasury(power=power.name, gold=300) for power in powers))
        .with_settings(umpire_email="umpire@example.org", battles="dice", years=11)
        .with_settings(deadline=datetime.fromisoformat("2100-01-01 18:00"), schedule="Friday 18:00")
    )


def random_orders(state: SeasonsState, power: str, chance: Random) -> list[Order]:
    """An order for each army, and new armies for those lost, less any that a receipt would warn of."""
    view = RULES.view(state, power)
    armies = [army for army in RULES.names(view, power)["army"] if not army.refusal]
    home = [province.name for province in view.provinces if province.owner == power]
    orders: list[Order] = [
        o.Raise(100, chance.choice(home)) for _ in range(len(ARMIES) - len(armies)) if home
    ]
    for army in armies:
        ways = view.world.map.provinces_beside(army.at)
        marches = ways and chance.random() < 0.75
        orders.append(o.Move(army.name, chance.choice(ways)) if marches else o.Hold(army.name))
    forecast = RULES.forecast(view, power, [Given(power, *each) for each in enumerate(orders)])
    refused = {event.cause.number for event in forecast if event.cause and event.result == "failed"}
    return [order for number, order in enumerate(orders) if number not in refused]


def _start(book: Book, folder: Path, house_rules: bool) -> None:
    (folder / "inbox").mkdir(parents=True)
    (folder / "dice.key").write_text("the same dice for every benchmark", encoding="utf-8")
    create_workbook(folder / "campaign.xlsx", RULES.layout, book)
    if house_rules:
        add_house_rules(folder / "campaign.xlsx")


def with_typed_orders(book: Book, folder: Path, house_rules: bool) -> Path:
    """A campaign at its first turn, with each power's orders in a text file. No report is drawn."""
    _start(book, folder, house_rules)
    chance = Random(1)
    with open_campaign(folder) as campaign:
        for power in campaign.powers:
            orders = "\n".join(_lines(campaign.state, power.name, chance))
            (folder / "inbox" / f"{power.name}.txt").write_text(orders, encoding="utf-8")
    return folder


def play(book: Book, folder: Path, turns: list[int], *, house_rules: bool = False) -> list[Path]:
    """Play a campaign by mail, and return a copy of its folder as each of these turns was ready to run."""
    chance, copies = Random(1), []
    _start(book, folder, house_rules)
    report(folder)
    for turn in range(1, max(turns) + 1):
        _reply(folder, chance)
        mark_sent(folder)
        if turn in turns:
            copies.append(shutil.copytree(folder, folder.with_name(f"{folder.name}-{turn}")))
        if turn < max(turns):
            run(folder, now=True)
    return copies


def _reply(folder: Path, chance: Random) -> None:
    """Each player answers as a phone does: in text and HTML, with the whole report quoted beneath."""
    sent = (file.read_bytes() for file in (folder / "outbox").glob("*.eml"))
    reports = {m["To"]: m for m in (email.message_from_bytes(d, policy=email.policy.default) for d in sent)}
    with open_campaign(folder) as campaign:
        for power in (power for power in campaign.powers if not power.out):
            orders = _lines(campaign.state, power.name, chance)
            mail = _answer(reports[power.emails[0]], "\n".join(orders or ["pass"]))
            (folder / "inbox" / f"{slug(power.name)}.eml").write_bytes(bytes(mail))


def _lines(state: SeasonsState | HouseState, power: str, chance: Random) -> list[str]:
    if isinstance(state, SeasonsState):
        return [order.wording() for order in random_orders(state, power, chance)]
    provinces = (row.name for row in state.book.rows(SeasonsProvince) if row.owner == power)
    armies = (row.name for row in state.book.rows(ArmyRow) if row.power == power and not row.status)
    names = {"province": next(provinces), "army": next(armies)}
    return [*_lines(state.inner, power, chance), *(action.format(**names) for action in ACTIONS)]


def _answer(report: EmailMessage, orders: str) -> EmailMessage:
    text, page = (part.get_content() for kind in ("plain", "html") if (part := report.get_body((kind,))))
    wrote = f"On {report['Date']}, {report['From']} wrote:"
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = report["To"], report["From"], f"Re: {report['Subject']}"
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="example.org")
    quoted = "".join(f"> {line}\n" for line in text.splitlines())
    mail.set_content(f"{orders}\n\nSent from my phone\n\n{wrote}\n{quoted}")
    own = html.escape(orders).replace("\n", "<br>")
    mail.add_alternative(
        f'<div>{own}</div>{wrote}<blockquote type="cite">{page}</blockquote>', subtype="html"
    )
    return mail
