"""Nothing that a command or a desk page shows an umpire who plays depends on what that power cannot see.

Two campaigns that differ only in their secrets are taken through the same steps. Each has some mail between
the other powers, and a battle out of sight: that these wait cannot be kept from whoever runs the game.
"""

import re
from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from random import Random

import keyring
import pytest
import time_machine
from keyring.backends import fail

from pbem.cli import cli
from tests.club import Club
from tests.desk.conftest import Visitor
from tests.mail.servers import PASSWORD, USER, Certificates, SmtpServer

NO_CAMPAIGN_YET = {"new", "demo", "setup.start"}
NO_WORDS_OF_ITS_OWN = {"desk", "static"}

# Rome sees Italy as far as Liguria, Venetia and Apulia, and the Tyrrhenian Sea.
POSITION = """
    world seasons
    sheet Notices: Turn | To | Text
    Powers: Syracuse | Fourth player | syracuse@example.org
    Treasuries: Syracuse | 500 | 0
    set Provinces/Sicilia/Owner = Syracuse
    set Settings/Fog of war = yes
    set Settings/Umpire plays = Rome
    set Settings/Battles = table
    set Settings/Points per battle = 0
    set Settings/Umpire email = umpire@example.org
    Armies: Legio | Rome | Latium | 300
    Dice: battle of Africa attacker | 2 | 7
    mail Rome: move Legio to Etruria
"""
HOMES = {"Africa": "Carthage", "Iberia": "Carthage", "Illyria": "Macedon", "Sicilia": "Syracuse"}
RIVALS = ("Carthage", "Macedon", "Syracuse")


class Umpire:
    """Takes a campaign through every command and route, and notes all that is shown."""

    def __init__(self, folder, seed):
        self.club, self.chance = Club(folder), Random(seed)
        self.shown, self.used, self.fights = [], set(), {}
        self.club.do(f"{POSITION}\n{self.secret_position()}").save()
        self.desk = Visitor(folder)

    def secret_position(self):
        chance, lines = self.chance, []
        for province in chance.sample(sorted(HOMES), chance.randint(1, 3)):
            raider = chance.choice([power for power in RIVALS if power != HOMES[province]])
            self.fights[province] = raider
            lines += [
                f"Armies: Guard of {province} | {HOMES[province]} | {province} | {chance.randint(400, 450)}",
                f"Armies: Raiders of {province} | {raider} | {province} | {chance.randint(100, 120)}",
            ]
        if chance.random() < 0.5:
            lines.append("Armies: Hirelings | Carthage | Gallia | 100 | 1 | | Syracuse")  # draws a warning
        for power in RIVALS:
            lines += [
                f"set Treasuries/{power}/Gold = {chance.randint(700, 2000)}",
                f"set Treasuries/{power}/Victory points = {chance.randint(0, 9)}",
                f"mail {power}: pass",
            ]
        return "\n".join(lines)

    def write_secret_letters(self):
        for _ in range(self.chance.randint(1, 4)):
            author, reader = self.chance.sample(RIVALS, 2)
            self.club.mail(author, f"tell {reader}: plan {self.chance.random()}")

    def edit_in_secret(self):
        province = self.chance.choice(sorted(self.fights))
        self.club.do(f"""
            set Armies/Guard of {province}/AP = {self.chance.randint(451, 499)}
            set Treasuries/{self.chance.choice(RIVALS)}/Gold = {self.chance.randint(700, 2000)}
        """)

    def note(self, what, shown):
        if isinstance(shown, str):
            shown = shown.replace(str(self.club.folder), "FOLDER").replace(self.desk.desk.token, "TOKEN")
            # The stamp is a hash of the files' times, by which a page learns that it is out of date.
            shown = re.sub(r'(stamp"?[=:] ?"|of=)[0-9a-f]{16}', "STAMP", shown)
            shown = re.sub("again=[0-9a-f]{8}", "NONCE", shown)
        self.shown.append((what, shown))

    def command(self, name, *flags, exits=0):
        self.used.add(name)
        self.note(" ".join([name, *flags]), self.club.pbem(name, *flags, exits=exits))

    def request(self, method, path, data=None, **query):
        self.club.save()
        self.used.add(self.desk.routes.bind("").match(path, method)[0])
        response = self.desk.open(path, method, {"offered": self.desk.offer(), **query}, data=data)
        assert response.status_code in (200, 409), response.text
        self.note(
            f"{method} {path} {query}", response.data if "image" in response.mimetype else response.text
        )
        if method == "POST" and response.is_json and response.json:
            page = self.desk.client.get(response.json["go"], base_url="http://127.0.0.1:8123")
            self.note(f"the page after {path}", page.text)

    def post(self, path, data=None, **query):
        self.request("POST", path, data, **query)

    def look_everywhere(self):
        for flags in (["status"], ["check"], ["check", "--json"], ["verify"], ["unpack"]):
            self.command(*flags)
        self.command("run", "--now", "--dice", "--dry-run")
        for rule in self.desk.routes.iter_rules():
            if "GET" in rule.methods and rule.endpoint not in NO_WORDS_OF_ITS_OWN:
                paths = [re.sub("<.*>", which, rule.rule) for which in ("receipt", "report")]
                for path in dict.fromkeys(paths):
                    for power in ("Rome", "Macedon") if "orders" in path else ("Rome",):
                        self.request("GET", path, power=power, file="outbox/turn-2-macedon-report.eml")

    def read_own_mail(self):
        for reader in ("Rome", "Umpire"):
            mails = self.club.outbox(reader, "sent") + self.club.outbox(reader)
            parts = (part.get_payload(decode=True) for mail in mails for part in mail.walk())
            self.note(f"the mail of {reader}", sorted(filter(None, parts)))

    def by_hand(self):
        self.command("report", "--welcome")
        self.write_secret_letters()
        self.command("receive")
        self.look_everywhere()
        self.command("mark-sent")
        self.write_secret_letters()
        self.command("run", "--now")
        self.request("GET", "/reports")
        self.post("/sent", {"all": "1"})

        self.command("remind")
        province, raider = self.chance.choice(sorted(self.fights.items()))
        self.club.mail(raider, f"battle of {province} attacker lost: 10\nmove Nobody to Atlantis")
        self.write_secret_letters()
        self.post("/fetch")
        self.post("/remind")
        self.edit_in_secret()
        self.look_everywhere()
        self.command("run", exits=3)
        self.command("undo", "--correct", "A slip")
        self.post("/run", now=1)
        self.edit_in_secret()
        self.post("/undo", {"reason": "Another"})
        self.post("/preview", now=1)
        self.command("run", "--now", "--dice")
        self.look_everywhere()

    def with_a_server(self, smtp):
        self.post(
            "/account", {"mail_user": USER, "imap_server": "", "smtp_server": smtp, "password": PASSWORD}
        )
        self.command("login")
        self.command("send")
        self.write_secret_letters()
        self.command("auto")
        self.write_secret_letters()
        self.command("receive")
        self.request("GET", "/reports")
        self.post("/send")

    def odd_jobs(self):
        self.post("/drop", {"mail": (BytesIO(b"pass"), "nobody.txt")})
        self.post("/held", {"file": "inbox/nobody.txt", "power": "Macedon"})
        self.post("/orders", {"text": "hold Nobody", "was": ""}, power="Carthage")
        self.post("/unclear", {"power": "Carthage", "number": "100", "answer": "yes"})
        self.post("/notice", {"text": "Well played"})
        self.post("/notice/change", {"notice": "gone", "text": "Badly played"})
        self.post("/rewrite")
        self.post("/rulings")
        self.post("/house-rules", {"cell": "Steps!A2", "power": "Macedon"})
        self.post("/account/cancel")
        self.post("/welcome", {"kind": "position", "power": "Rome"})
        self.post("/players", {"setting.time_zone": "Europe/London"})
        self.post("/own-map/picture", {"picture": (BytesIO(b"no picture"), "map.png")})
        self.post("/own-map", {"redrawn": "{}"})
        self.command("map", "--power", "Macedon", exits=1)
        self.command("map")
        self.command("chronicle")
        self.post("/open", {"what": "chronicle"})
        for file in sorted([*self.club.folder.glob("map*.png"), *self.club.folder.glob("chronicle/**/*.*")]):
            self.note(file.name, file.read_bytes())
        for power in RIVALS:  # the end makes them public
            self.club.set("Treasuries", power, "Victory points", to=5)
        self.post("/end")
        self.command("undo")
        self.command("end")
        self.read_own_mail()


@pytest.fixture(scope="module")
def umpire_of(tmp_path_factory):
    certificates = Certificates(tmp_path_factory.mktemp("tls"))
    with (
        pytest.MonkeyPatch.context() as patch,
        SmtpServer(certificates) as smtp,
        time_machine.travel(datetime.now(UTC).replace(second=0), tick=False),
    ):
        patch.setenv("SSL_CERT_FILE", str(certificates.authority))
        patch.setenv("PBEM_PASSWORD", PASSWORD)
        patch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
        patch.setattr("click.launch", lambda _: 0)

        def played(seed):
            umpire = Umpire(tmp_path_factory.mktemp("secrets") / "campaign", seed)
            umpire.by_hand()
            umpire.with_a_server(smtp.setting)
            umpire.odd_jobs()
            return umpire

        yield cache(played)


def test_every_command_and_route_is_tried(umpire_of):
    umpire = umpire_of(0)
    everything = {*cli.commands, *(rule.endpoint for rule in umpire.desk.routes.iter_rules())}
    assert everything - NO_CAMPAIGN_YET - NO_WORDS_OF_ITS_OWN == umpire.used


@pytest.mark.parametrize("seed", [1, 4])
def test_secrets_change_nothing_that_is_shown(umpire_of, seed):
    one, other = umpire_of(0), umpire_of(seed)
    assert one.fights != other.fights
    assert [what for what, _ in one.shown] == [what for what, _ in other.shown]
    pairs = zip(one.shown, other.shown, strict=True)
    leaks = [f"{what}: {differing(a, b)}" for (what, a), (_, b) in pairs if a != b]
    assert not leaks, "\n".join(leaks)


def differing(one, other):
    return sorted(set(one.splitlines()) ^ set(other.splitlines())) if isinstance(one, str) else "its bytes"
