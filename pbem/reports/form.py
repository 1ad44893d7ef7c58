"""The order form that ends a mail, and the link that opens a reply with the form in it."""

import re
from urllib.parse import quote

from pbem.core.names import fold, folded_letters, tidy
from pbem.reports.documents import Heading

INDENT = "   "
LONGEST_LINK = 2000
"""Outlook, and Windows itself, give up on a link of about 2,080 characters."""

_MARKS = re.compile(r"[^\w,]|_")
_LIKE_THE_FORM = re.compile(r"\bend of(?= orders)|\borders(?= for (?:.{1,200}, ?|(?:\w+ ){1,2})turn ?\d)")


def form_lines(heading: Heading) -> list[str]:
    """The whole form, or nothing for a reader who can give no orders, or an umpire with no lines in it."""
    if heading.form is None or not (heading.form or heading.power):
        return []
    first = f"ORDERS FOR {tidy(heading.power or 'Umpire').upper()}, TURN {heading.turn}"
    return [first, *(INDENT + tidy(line) for line in heading.form), "END OF ORDERS"]


def reply_link(heading: Heading) -> str:
    """A `mailto:` link with the tag and as many lines of the form as will fit."""
    if not (heading.reply_to and heading.form):
        return ""
    first, *blanks, last = (quote(line + "\r\n", safe="") for line in form_lines(heading))
    link = answer_link(heading, "") + first
    for blank in blanks:
        if len(link + blank + last) <= LONGEST_LINK:
            link += blank
    return link + last


def answer_link(heading: Heading, reply: str) -> str:
    """A `mailto:` link that opens a mail with the tag and these words."""
    if not heading.reply_to:
        return ""
    subject = quote(f"{heading.tag} Orders", safe="")
    return f"mailto:{quote(heading.reply_to, safe='@')}?subject={subject}&body={quote(reply, safe='')}"


def break_form_markers(text: str) -> str:
    """Break up anything that reads like the form's first or last line, with a word in brackets.

    Otherwise one player could plant a filled-in form in another's mail, to be quoted back as orders.
    Mail programs wrap lines anew, so it is not enough to keep such words from the start of a line.
    """
    if "orders" not in folded_letters(text):
        return text
    bare: list[str] = []
    places: list[int] = []
    for place, typed in enumerate(text):
        for letter in " " if typed.isspace() else _MARKS.sub(" ", fold(typed)):
            if letter != " " or bare[-1:] != [" "]:
                bare.append(letter)
                places.append(place)
    pieces, done = [], 0
    for found in _LIKE_THE_FORM.finditer("".join(bare)):
        cut = places[found.end() - 1] + 1
        pieces += [text[done:cut], " [the]" if found[0] == "end of" else " [meant]"]
        done = cut
    return "".join(pieces) + text[done:]
