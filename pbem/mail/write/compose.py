"""Builds a mail for the outbox."""

import base64
import binascii
import hashlib
import re
import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime
from email import policy, quoprimime
from email.header import Header
from email.message import Message
from email.mime.application import MIMEApplication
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
    mail = _text_part("plain", text)
    if html:
        mail = _multipart(
            "alternative", mail, _html_part(html, {"map": map, **pictures} if map else pictures)
        )
    if json:
        mail = _multipart(
            "mixed", mail, _file_part(MIMEApplication(json, "json"), "attachment", "report.json")
        )
    return _written(mail, headers)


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
            part.set_payload(_text_part("html", text).get_payload())
    return _written(mail, {})


def _written(mail: Message, headers: Mapping[str, str]) -> bytes:
    for name, value in headers.items():
        del mail[name]
        if value:
            # An address with an accent must stay as UTF-8 (RFC 6532), and not become an encoded word.
            mail[name] = value.encode().decode("ascii", "surrogateescape")
    return mail.as_bytes(policy=_POLICY)


def _html_part(html: str, pictures: Mapping[str, bytes]) -> Message:
    """Mails that differ share no Content-ID, or iOS Mail would show a picture that it kept from the first."""
    unique = hashlib.sha256(b"".join([html.strip().encode(), *pictures.values()])).hexdigest()[:16]
    parts = [_text_part("html", PICTURE_SOURCE.sub(rf"\1.{unique}@pbem", html))]
    for name, png in pictures.items():
        part = MIMENonMultipart("image", "png")
        part.set_payload(_in_base64(png))
        part["Content-Transfer-Encoding"], part["Content-ID"] = "base64", f"<{name}.{unique}@pbem>"
        parts.append(_file_part(part, "inline", f"{name}.png"))
    return _multipart("related", *parts) if pictures else parts[0]


@lru_cache(maxsize=4)
def _in_base64(png: bytes) -> str:
    """Without fog, every report has the same map."""
    return base64.encodebytes(png).decode()


def _text_part(subtype: str, text: str) -> Message:
    part = MIMENonMultipart("text", subtype, charset="utf-8")
    part["Content-Transfer-Encoding"] = "quoted-printable"
    part.set_payload(_quoted_printable(text.encode(errors="surrogateescape")))
    return part


def _quoted_printable(data: bytes) -> str:
    """binascii is much the quicker, but may write too long a line if one ends in a space."""
    if any(awkward in data for awkward in (b" \n", b"\t\n", b"\r")):
        return quoprimime.body_encode(data.decode("latin-1"))
    return binascii.b2a_qp(data).decode("ascii")


def _file_part(part: Message, disposition: str, name: str) -> Message:
    part.add_header("Content-Disposition", disposition, filename=name)
    return part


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
