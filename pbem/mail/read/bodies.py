"""Turns a plain or HTML body into text, with `>` in front of each line that is marked as a quote."""

import re

from pbem.mail import limits

_STRUCK_OUT = re.compile(r"<(?:s|strike|del)[\s>]")
_FORM_LINE = re.compile(r"^[> \t\xa0*]*+END OF ORDERS", re.MULTILINE)


def from_plain(text: str, *, flowed: bool, delete_space: bool) -> str:
    """Rejoins the lines of `format=flowed` (RFC 3676)."""
    if not flowed:
        return text
    limits.check_count(text.count("\n"), limits.TEXT_LINES, "lines of text")
    lines: list[list[str]] = []
    open_at = None
    for raw in text.splitlines():
        line = raw.lstrip(">")
        depth = len(raw) - len(line)
        line = line.removeprefix(" ")
        if open_at != depth or line == "-- " or not line:
            lines.append(["> " * depth])
        goes_on = line.endswith(" ") and line != "-- " and not line.isspace()
        lines[-1].append(line[:-1] if goes_on and delete_space else line)
        open_at = depth if goes_on else None
    return "\n".join("".join(pieces) for pieces in lines)


def from_html(html: str) -> str:
    limits.check_size(len(html), limits.TEXT_BYTES, "has", " of text")
    limits.check_count(html.count("<"), limits.HTML_TAGS, "HTML tags")
    from pbem.mail.read.html_text import html_to_text

    return html_to_text(html)


def choose_body(plain: str, html: str) -> str:
    """The plain version of a body, which is far quicker to read, unless it has lost something.

    Some phones run all its lines together, or leave the quote out of it. It never shows what was struck out.
    """
    run_together = len(plain.strip().splitlines()) <= 1 or (
        "END OF ORDERS" in html and not _FORM_LINE.search(plain)
    )
    markup = html.lower()
    if html and (run_together or "line-through" in markup or _STRUCK_OUT.search(markup)):
        page = from_html(html)
        if page.strip():
            return page
    return plain
