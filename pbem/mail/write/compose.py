"""Builds a mail for the outbox."""

import base64
import hashlib
import re
import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime
from email import policy
from email.charset import QP, Charset
from email.header import Header
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.parser import BytesParser
from email.utils import format_datetime
from functools import lru_cache
from urllib.parse import quote

from pbem.mail.addresses import addresses_in, ascii_domain
from pbem.mail.message import MESSAGE_ID, OUR_HEADER

PICTURE_SOURCE = re.compile(r'(<img\b[^<>]*\bsrc="cid:([a-z0-9-]+))(?:\.[0-9a-f]+)?@pbem')
"""A template shows a picture as `cid:NAME@pbem`. In a mail there is a hash after the name."""
_REPLY_LINK = re.compile(r'(<a\b[^<>]*\bhref="mailto:)[^"?]*(?=\?subject=)')
_LONGEST_LINE = 998
# Headers are written as they are given: refolding would break a long In-Reply-To, and add spaces to a tag.
_POLICY = policy.compat32.clone(linesep="\r\n", max_line_length=None)


def compose(
    *,
    to: Sequence[str],
    sender: str,
    reply_to: str,
    subject: str,
    text: str,
    html: str,
    now: datetime,
    map: bytes | None = None,
    pictures: Mapping[str, bytes] = {},
    json: bytes | None = None,
    in_reply_to: str = "",
) -> bytes:
    """The bytes of an .eml file. `to`, `sender` and `reply_to` may be empty.

    `pictures` are any PNG files besides the `map`, by the names under which the HTML shows them.
    """
    author = address_header([sender])
    domain = author.rpartition("@")[2] if author and author.isascii() else "pbem.invalid"
    answered = in_reply_to if MESSAGE_ID.fullmatch(in_reply_to) else ""
    headers = {
        "X-Unsent": "1",
        "From": author,
        "To": address_header(to),
        "Reply-To": address_header([reply_to]),
        "Subject": _subject_header(subject),
        "Date": format_datetime(now),
        "Message-ID": f"<pbem.{secrets.token_hex(12)}@{domain}>",
        "In-Reply-To": answered,
        "References": answered,
        # RFC 3834's way and Exchange's. A person's reply carries neither, and bounces still come.
        "Auto-Submitted": "auto-replied" if answered else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        OUR_HEADER: "1",
    }
    bodies = _Bodies()
    mail = bodies.text_part("plain", text)
    if html:
        page = _html_part(bodies, html, {"map": map, **pictures} if map else pictures)
        mail = _multipart("alternative", mail, page)
    if json:
        attached = bodies.file_part("application/json", json, "attachment", "report.json")
        mail = _multipart("mixed", mail, attached)
    return bodies.put_into(_written(mail, headers))


def with_headers(data: bytes, headers: Mapping[str, str]) -> bytes:
    """The same mail with these headers replaced. A blank value removes its header."""
    return _written(BytesParser().parsebytes(data, headersonly=True), headers)


def with_reply_link_to(data: bytes, address: str) -> bytes:
    """The same mail, with the button that opens a reply going to this address."""
    mail = BytesParser().parsebytes(data)
    for part in mail.walk():
        if part.get_content_type() == "text/html" and isinstance(
            html := part.get_payload(decode=True), bytes
        ):
            text = _REPLY_LINK.sub(rf"\g<1>{quote(address, safe='@')}", html.decode(errors="replace"))
            del part["Content-Transfer-Encoding"]
            part["Content-Transfer-Encoding"] = "quoted-printable"
            part.set_payload(_quoted_printable(text).decode())
    return _written(mail, {})


def _written(mail: Message, headers: Mapping[str, str]) -> bytes:
    for name, value in headers.items():
        del mail[name]
        if value:
            # An address with an accent must stay as UTF-8 (RFC 6532), and not become an encoded word.
            mail[name] = value.encode().decode("ascii", "surrogateescape")
    return mail.as_bytes(policy=_POLICY)


class _Bodies:
    """The email package is given a token for each body, as it would copy one out a line at a time."""

    def __init__(self) -> None:
        self._token = secrets.token_hex(16)
        self._encoded: list[bytes] = []

    def text_part(self, subtype: str, text: str) -> Message:
        part = MIMENonMultipart("text", subtype, charset="utf-8")
        return self._holding(part, "quoted-printable", _quoted_printable(text))

    def file_part(self, content_type: str, data: bytes, disposition: str, name: str) -> Message:
        part = self._holding(MIMENonMultipart(*content_type.split("/")), "base64", in_base64(data))
        part.add_header("Content-Disposition", disposition, filename=name)
        return part

    def put_into(self, mail: bytes) -> bytes:
        return re.sub(rf"{self._token}(\d+)".encode(), lambda token: self._encoded[int(token[1])], mail)

    def _holding(self, part: Message, encoding: str, body: bytes) -> Message:
        part["Content-Transfer-Encoding"] = encoding
        part.set_payload(f"{self._token}{len(self._encoded)}")
        self._encoded.append(body)
        return part


def _html_part(bodies: _Bodies, html: str, pictures: Mapping[str, bytes]) -> Message:
    """Mails that differ share no Content-ID, or iOS Mail would show a picture that it kept from the first."""
    unique = hashlib.sha256(b"".join([html.strip().encode(), *pictures.values()])).hexdigest()[:16]
    parts = [bodies.text_part("html", PICTURE_SOURCE.sub(rf"\1.{unique}@pbem", html))]
    for name, png in pictures.items():
        parts.append(part := bodies.file_part("image/png", png, "inline", f"{name}.png"))
        part["Content-ID"] = f"<{name}.{unique}@pbem>"
    return _multipart("related", *parts) if pictures else parts[0]


@lru_cache(maxsize=4)
def in_base64(data: bytes) -> bytes:
    """As the body of a part. Cached, as without fog every report has the same map."""
    return b"\r\n".join([*re.findall(rb".{1,76}", base64.b64encode(data)), b""])


def _quoted_printable(text: str) -> bytes:
    charset = Charset("utf-8")
    charset.body_encoding = QP
    return charset.body_encode(text).replace("\n", "\r\n").encode()


def _multipart(subtype: str, *parts: Message) -> Message:
    """Neither encoding can give `=_`, which saves searching the parts for a boundary that they lack."""
    return MIMEMultipart(subtype, f"=_{subtype}_{secrets.token_hex(6)}", parts)


def address_header(addresses: Sequence[str]) -> str:
    """One address from each entry and nothing else, so that none can add a header or a reader."""
    found = [each for entry in addresses for each in addresses_in(entry)[:1]]
    return ",\r\n ".join(dict.fromkeys(ascii_domain(each) for each in found if each.isprintable()))


def _subject_header(subject: str) -> str:
    """Folded only between encoded words, where no reader can add or lose a space."""
    line = " ".join("".join(c if c.isprintable() else " " for c in subject).split())
    if line.isascii() and "=?" not in line and len(f"Subject: {line}") <= _LONGEST_LINE:
        return line
    return Header(line, "utf-8", header_name="Subject").encode(linesep="\r\n", maxlinelen=76)
