"""A campaign folder with a real workbook and real mail files, driven through the commands in-process.

`Club.do` takes the lines of a rule case (tests/cases/README.md), so tests are written in that syntax.
"""

import email
import email.policy
import json
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path

import openpyxl
from click.testing import CliRunner

from pbem.cli import cli

CASES = Path(__file__).parent / "cases"
KEY = "a key for checking"


def lines_of(text):
    stripped = (line.strip() for line in text.splitlines())
    return [line for line in stripped if line and not line.startswith("#")]


def address(power):
    return f"{power.lower().replace(' ', '-')}@example.org"


def typed(text):
    """What a spreadsheet makes of these keystrokes, but for keeping `05` as text."""
    text = text.strip()
    return int(text) if text.removeprefix("-").isdigit() and text == str(int(text)) else text or None


def pbem(*arguments, exits=0):
    """Run a command, and return what it printed."""
    result = CliRunner().invoke(cli, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == exits, result.output
    return result.output


def text_in(mail):
    """Every text part of a mail, its JSON too."""
    parts = (
        p for p in mail.walk() if p.get_content_maintype() == "text" or p.get_content_subtype() == "json"
    )
    return "\n".join(part.get_payload(decode=True).decode() for part in parts)


def json_in(mail):
    return json.loads(
        next(p for p in mail.walk() if p.get_filename() == "report.json").get_payload(decode=True)
    )


class Club:
    sends_by_hand = True
    """When a run finds earlier mail in the outbox, the umpire says that it was sent."""

    def __init__(self, folder):
        self.folder = folder
        self.workbook = folder / "campaign.xlsx"
        self.inbox = folder / "inbox"
        self.inbox.mkdir(parents=True, exist_ok=True)
        (folder / "dice.key").write_text(KEY, encoding="utf-8")
        self.output = ""
        self._book, self._edited, self._mails = None, False, 0

    @classmethod
    def new(cls, folder, *flags):
        """From `pbem new`, with an address for everyone."""
        pbem("new", folder, *flags)
        club = cls(folder)
        club.do("set Settings/Umpire email = umpire@example.org")
        for power in club.column("Powers", "Power"):
            club.do(f"set Powers/{power}/Email = {address(power)}")
        return club

    @property
    def book(self):
        if self._book is None and self.workbook.exists():
            self._book = openpyxl.load_workbook(self.workbook, data_only=True)
        elif self._book is None:
            self._book = openpyxl.Workbook()
            self._book.remove(self._book.active)
        return self._book

    def save(self):
        """Save the umpire's typing, and close the workbook."""
        if self._edited:
            self._book.save(self.workbook)
        self._book, self._edited = None, False

    def pbem(self, command, *flags, exits=0):
        self.save()
        self.output = pbem(command, self.folder, *flags, exits=exits)
        if self.sends_by_hand and "mark-sent" in self.output and "--earlier" in self.output:
            pbem("mark-sent", self.folder, "--earlier")
        return self.output

    def check(self, *flags):
        return json.loads(self.pbem("check", "--json", *flags))

    def rows(self, sheet):
        header, *rows = self.book[sheet].values if sheet in self.book else [()]
        return [dict(zip(header, row, strict=True)) for row in rows if any(v is not None for v in row)]

    def column(self, sheet, title):
        return [row.get(title) for row in self.rows(sheet)]

    def get(self, sheet, name, column="Value"):
        row, header = self._row(sheet, name), self._header(sheet)
        assert row, f"{sheet} has no row {name}"
        value = self.book[sheet].cell(row, header.index(column) + 1).value if column in header else None
        return "" if value is None else str(value)

    def set(self, sheet, name, column="Value", *, to):
        if not self._row(sheet, name):
            self._append(sheet, [name])
        header = self._header(sheet)
        index = header.index(column) + 1 if column in header else len(header) + 1
        self.book[sheet].cell(1, index, column)
        self.book[sheet].cell(self._row(sheet, name), index).value = typed(to) if isinstance(to, str) else to
        self._edited = True

    def mail(self, power, text, subject="Orders", at=None, sender=None):
        self._mails += 1
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = sender or address(power), "umpire@example.org", subject
        mail["Date"] = format_datetime(at or datetime.now(UTC))
        mail["Message-ID"] = f"<{self._mails}@example.org>"
        mail.set_content(text)
        file = self.inbox / f"{self._mails:03}.eml"
        file.write_bytes(bytes(mail))
        return file

    def outbox(self, power=None, folder="outbox"):
        """The mail waiting to go, to one power or to anyone, oldest first."""
        if folder == "sent" and any(self.folder.glob("turns/*/mail.zip")):
            pbem("unpack", self.folder)
        files = sorted((self.folder / folder).glob("*.eml"), key=lambda file: file.stat().st_mtime_ns)
        mails = [email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files]
        return [mail for mail in mails if power is None or address(power) in str(mail["To"])]

    def told(self, power):
        mails = self.outbox(power)
        assert mails, f"nothing in the outbox for {power}"
        return "\n".join(map(text_in, mails))

    def send_by_hand(self):
        (self.folder / "sent").mkdir(exist_ok=True)
        for file in (self.folder / "outbox").glob("*.eml"):
            file.rename(self.folder / "sent" / file.name)

    def files(self):
        """Every file but the lock, with its contents."""
        self.save()
        found = (file for file in self.folder.rglob("*") if file.is_file() and file.name != "lock")
        return {file.relative_to(self.folder).as_posix(): file.read_bytes() for file in found}

    def do(self, text):
        for line in lines_of(text):
            self._step(line)
        return self

    def _step(self, line):
        verb, _, rest = line.partition(" ")
        name, _, text = (part.strip() for part in rest.partition(":"))
        place, _, value = (part.strip() for part in rest.partition("="))
        match verb:
            case "world":
                self.do((CASES / "worlds" / f"{rest}.txt").read_text(encoding="utf-8"))
            case "sheet":
                self.book.create_sheet(name)
                self._append(name, text.split("|"))
            case "set":
                self.set(*place.split("/"), to=value)
            case "roll":
                self._append("Dice", [place, self.get("Settings", "Turn"), value])
            case "mail":
                self.mail(name, "\n".join(part.strip() for part in text.split("//")))
            case "run":
                flags, _, code = rest.partition("exits")
                self.pbem("run", "--now", *flags.split(), exits=int(code or 0))
            case "want" if rest.startswith("no "):
                assert not self._row(*rest[3:].split("/")), line
            case "want":
                sheet, name, column = (*place.split("/"), "Value")[:3]
                assert not value or column in self._header(sheet), f"{line}, but there is no such column"
                found = self.get(sheet, name, column)
                assert _alike(found) == _alike(value), f"{line}, but it is {found!r}"
            case "told" | "untold":
                assert (text.casefold() in self.told(name).casefold()) == (verb == "told"), line
            case "says":
                assert rest.casefold() in " ".join(self.output.casefold().split()), f"{line}: {self.output}"
            case _:
                self._append(verb.removesuffix(":"), rest.split("|"))

    def _header(self, sheet):
        return [cell.value for cell in self.book[sheet][1]]

    def _append(self, sheet, cells):
        page = self.book[sheet]
        last = max((row[0].row for row in page if any(cell.value is not None for cell in row)), default=0)
        for column, text in enumerate(cells, 1):
            page.cell(last + 1, column).value = typed(text)
        self._edited = True

    def _row(self, sheet, name):
        """The last row of that name. `Legio@Rome` asks for the second column too."""
        wanted = name.casefold().split("@")
        rows = self.book[sheet].iter_rows(min_row=2, max_col=len(wanted)) if sheet in self.book else ()
        return max(
            (row[0].row for row in rows if [str(c.value).casefold() for c in row] == wanted), default=0
        )


def _alike(text):
    return "" if text.casefold() in ("0", "no", "false") else text.casefold()
