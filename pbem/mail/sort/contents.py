"""Finds what a player wrote in a mail: in its body, its subject and its attachments."""

import re
from collections.abc import Collection, Iterator, Sequence

from pbem.core.orders import Line
from pbem.mail import limits
from pbem.mail.limits import Unreadable
from pbem.mail.message import Attachment, Mail
from pbem.mail.read.attachments import kind_of
from pbem.mail.read.files import mails_in, plain_text
from pbem.mail.roster import Roster
from pbem.mail.sort.results import IgnoredLines
from pbem.mail.sort.splitter import OrderSplitter

_PREFIXES = re.compile(r"(?:\s*+(?:re|aw|sv|antw|odp|res|r|fwd?|wg|tr|rv|vs|enc|i)\s*+:)*+", re.IGNORECASE)
_FORWARD = re.compile(r"\s*+(?:fwd?|wg|tr|rv|vs|enc|i)\s*+:", re.IGNORECASE)
_TAG = re.compile(r"\[.*?,\s*+turn\s*+\d[^\[\]]*+\]|\[[^\[\]]*+\]", re.IGNORECASE)
_CIPHERTEXT = re.compile(r"-----BEGIN PGP (MESSAGE|SIGNATURE)-----(?:[^-]++|-(?!----))*+-----END PGP \1-----")
_SUBJECT = "This is in the subject, so it does not count. Send it again in the mail itself."
_PICTURE = "Pictures are not read. If this one holds orders, type them in the mail itself."
_ENCRYPTED = (
    "This is encrypted, or sealed by a digital signature, so it was not read. "
    "Send your orders again with encryption and signing turned off."
)


def contents_of(
    mail: Mail, roster: Roster, powers: Sequence[str], turns: Collection[int], first: str
) -> tuple[dict[str, tuple[Line, ...]], list[IgnoredLines], list[str]]:
    """Each power's lines, the lines that do not count, and the attachments that were not read."""
    contents = _ContentsReader(
        OrderSplitter(roster, powers, turns, first, forward=bool(_FORWARD.match(mail.subject)))
    )
    contents.read(mail)
    asides = [*contents.splitter.ignored(), *contents.encrypted[:1], *contents.pictures, *_subject_of(mail)]
    return contents.splitter.lines_by_power(), asides, contents.unread


def title_in(subject: str) -> str:
    """A subject without its tags and its `Re:`."""
    untagged = _TAG.sub(" ", subject[:1000])
    return " ".join(_PREFIXES.sub("", untagged, count=1).split())


def _subject_of(mail: Mail) -> Iterator[IgnoredLines]:
    title = title_in(mail.subject)
    if title.casefold() not in ("", "orders"):
        yield IgnoredLines((Line(title),), _SUBJECT, "subject")


class _ContentsReader:
    def __init__(self, splitter: OrderSplitter) -> None:
        self.splitter = splitter
        self.unread: list[str] = []
        self.pictures: list[IgnoredLines] = []
        self.encrypted: list[IgnoredLines] = []
        self._size = 0

    def read(self, mail: Mail, depth: int = 0) -> None:
        """Reads a mail and its attachments. At a `depth` above 0 it is an attached mail, and cannot count."""
        limits.check_count(depth, limits.NESTED_PARTS, "parts one inside another")
        author = mail.sender if depth else None
        if author and not mail.ours and self.splitter.is_another_player(author):
            return
        self._read_text(_CIPHERTEXT.sub("", mail.body), author)
        if "-----BEGIN PGP MESSAGE-----" in mail.body:
            self.encrypted.append(IgnoredLines((Line("PGP message"),), _ENCRYPTED, "encrypted"))
        enclosed = list(mail.enclosed)
        for file in mail.attachments:
            enclosed += self._open(file, author)
        for inner in enclosed:
            self.read(inner, depth + 1)

    def _open(self, file: Attachment, author: str | None) -> list[Mail]:
        """Reads an attachment, and returns any mails in it."""
        name, kind = file.name or f"A file with no name ({file.media_type})", kind_of(file)
        if kind == "text":
            self._count(len(file.content()))
        try:
            if kind == "text":
                self._read_text(plain_text(file.content(), file.charset), author)
            elif kind == "mail" and (mails := mails_in(file.content())):
                return mails
            elif kind == "encrypted":
                self.encrypted.append(
                    IgnoredLines((Line(file.name or "Your mail"),), _ENCRYPTED, "encrypted")
                )
            elif kind == "picture":
                self.pictures.append(IgnoredLines((Line(name),), _PICTURE, "picture"))
            elif kind != "decoration":
                self.unread.append(name)
        except Unreadable:
            self.unread.append(name)
        return []

    def _read_text(self, text: str, author: str | None) -> None:
        if author is None:
            self.splitter.read(text)
        else:
            self._count(len(text))
            self.splitter.read_attached(text, author)

    def _count(self, size: int) -> None:
        self._size += size
        limits.check_size(self._size, limits.TEXT_BYTES, "has", " of text")
