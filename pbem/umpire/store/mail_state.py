"""What pbem remembers about mail between commands, so that nothing is answered or sent twice.

It is stored in .pbem/office.json, under the field names given here.
"""

import hashlib
import zlib
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

import msgspec
from msgspec import Struct, field, structs

from pbem.core.problems import Refused, error
from pbem.umpire.store.folder import Folder


class Withdrawal(Struct, frozen=True, kw_only=True):
    """A run that was undone after its reports had gone out."""

    turn: int
    step: int = 0
    """How many runs of that turn came before it. Its number may change when earlier turns are run again."""
    reason: str
    orders: dict[str, list[str]]
    take: int
    next_take: int


class DeferredMail(Struct, frozen=True, kw_only=True):
    """Mail for a turn or stage that an undo has put in the future. It waits for that run."""

    identity: str
    file: str
    """Given if the umpire entered it, as two such files may have one identity."""
    turn: int
    step: int


class SentCopy(Struct, frozen=True):
    """The words of a mail that we wrote, by which to tell whether a quote of it has been edited."""

    turn: int
    subject: str
    text: str = ""
    page: str = ""
    """The words of its HTML."""
    packed: bytes = b""
    """Those two compressed, in their place: a large world's reports would fill the memory."""

    @staticmethod
    def of(turn: int, subject: str, text: str, page: str) -> "SentCopy":
        return SentCopy(turn, subject, packed=zlib.compress(msgspec.json.encode([text, page]), level=1))

    def texts(self) -> list[str]:
        if not self.packed:
            return [self.text, self.page]
        return msgspec.json.decode(zlib.decompress(self.packed), type=list[str])


class KnownPower(Struct, frozen=True):
    """What tells one row of the Powers sheet from another when its name has changed."""

    name: str
    emails: tuple[str, ...]
    colour: str = ""


class MailState(Struct, frozen=True, kw_only=True):
    """Changed only through `Transaction.remember`."""

    answered: Mapping[str, int] = field(default_factory=dict, name="receipts")
    """Each mail that has had a receipt, with the `Last run` of that moment."""
    written_once: frozenset[str] = field(default=frozenset(), name="passed_on")
    """Hashes of letters, reminders and notes about held mail, each of which goes out once."""
    read_for_turns: Mapping[str, frozenset[int]] = field(default_factory=dict, name="taken_for")
    """The turns for which each mail was read, which an undo must not confuse."""
    deferred: tuple[DeferredMail, ...] = field(default=(), name="put_by")
    day: date | None = None
    answers_today: Mapping[str, int] = {}
    first_report: date | None = None
    """No mail from before this day is ever fetched."""
    withdrawals: tuple[Withdrawal, ...] = ()
    paused: bool = False
    """`auto` runs nothing between an undo and the next `pbem run`."""
    kept_back: bool = False
    """`auto` sends nothing to a player between its run and the umpire's `pbem send`."""
    addressed: Mapping[str, tuple[str, tuple[str, ...]]] = {}
    """For each file in the outbox, its reader and the addresses that it was given."""
    shows_run: Mapping[str, int] = field(default_factory=dict, name="telling_of")
    """For each report and receipt in the outbox, the run whose position it shows."""
    letters: Mapping[str, str] = {}
    """For each letter in the outbox, its hash in `written_once`."""
    left_unsent: frozenset[str] = frozenset()
    """The mail that the last run found in the outbox, and left there."""
    queried: Mapping[str, Mapping[str, str]] = {}
    """By `Last run`, a hash of each line that was not understood, with the receipt that first said so."""
    campaign_names: Mapping[str, int] = field(default_factory=dict, name="tagged")
    """Each Name that the campaign has had, with the last turn for which a tag bore it."""
    copies: Mapping[str, tuple[SentCopy, ...]] = {}
    """What each power has been written in this turn and the last."""
    copies_from: int | None = None
    """The first turn in which every mail was copied."""
    keyless_turn: int | None = None
    """The last turn whose tags had no reply key. None until a mail is written with one."""
    powers: tuple[KnownPower, ...] = ()
    """As they were when mail was last written."""
    renamed: Mapping[str, str] = {}
    """Each name that a power had before that, with its name then."""
    welcomed: frozenset[str] | None = None
    """The addresses that have had a welcome, or were there when the first mail was written."""
    notice_answers: Mapping[str, frozenset[str]] = {}
    """For each notice of this turn that the desk has saved, the questions that it answers."""
    bookmark: Mapping[str, Any] = {}
    """How far the mailbox has been read."""
    roster_hash: str = field(default="", name="looking_for")
    """Of the roster with which it was read that far."""

    @property
    def last_keyless_turn(self) -> int:
        """0 unless the campaign was begun by a release that put no key in its tags."""
        if self.keyless_turn is None:
            return max(self.campaign_names.values(), default=0)
        return self.keyless_turn

    def has_written(self, *what: object) -> bool:
        return hash_of(*what) in self.written_once

    def pruned(self, in_outbox: Callable[[str], bool]) -> "MailState":
        """Without what it knows of files that have left the outbox."""
        addressed = {name: to for name, to in self.addressed.items() if in_outbox(name)}
        return structs.replace(
            self,
            addressed=addressed,
            shows_run={name: run for name, run in self.shows_run.items() if name in addressed},
            letters={name: letter for name, letter in self.letters.items() if name in addressed},
        )


def hash_of(*what: object) -> str:
    return hashlib.sha256(msgspec.json.encode(what)).hexdigest()[:20]


def read_mail_state(folder: Folder) -> MailState:
    file = folder.mail_state_file
    try:
        return msgspec.json.decode(file.read_bytes(), type=MailState) if file.exists() else MailState()
    except msgspec.DecodeError:
        message = "is damaged. Restore it, or delete it: mail in the inbox is then answered a second time."
        raise Refused(error(folder.name_of(file), message)) from None
