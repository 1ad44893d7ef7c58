"""Finds the sign-off and signature at the foot of a letter."""

import re
from collections.abc import Sequence

CLOSING = r"""
    (?:(?:with\ )?(?:(?:my|our|all|the|very|best|kind|kindest|warm|warmest|many|every)\ )*
        (?:regards|wishes|best|thanks|greetings|compliments|love)
      | (?:yours|your\ (?:obedient|humble)\ servant)(?:\ (?:\w+ly|ever|aye|etc|in\ \w+))?
      | (?:sincerely|faithfully|respectfully|cordially|warmly)(?:\ yours)?
      | thank\ you|thanks\ (?:again|a\ lot|and\ regards|in\ advance)|cheers|ta|thx|rgds|br|kr|atb|ttfn|bye
      | ciao|vale|take\ care|signed|(?:see|speak\ to|talk\ to)\ (?:you|ya)(?:\ \w+){0,3}|(?:speak|talk)\ soon)
"""
_NAME = r"(?-i:[A-ZÀ-Þ][\w.'’-]*)"
_SIGN_OFF = rf"{CLOSING}(?:[,.!\ –—-]+{_NAME}(?:\ {_NAME}){{0,2}}|,\ [\w\ ]{{1,30}})?[,.!\ x]*"
FOOTER = r"""
    (?:sent\ (?:from|with|via|using)\ (?:my|an?|\w*mail|outlook|yahoo|proton|samsung)|get\ outlook\ for
      | this\ (?:e-?mail|message|communication)\ .*(?:confidential|intended|virus)
      | (?:confidentiality\ notice|disclaimer)\b
      | if\ (?:you\ (?:are\ not|(?:have\ )?received)|this\ (?:e-?mail|mail|message))
        \ .*(?:intended|in\ error|not\ (?:meant\ )?for\ you)).*
"""
FLAGS = re.VERBOSE | re.IGNORECASE
_OPENS_SIGNATURE = rf"{_SIGN_OFF}|{FOOTER}|[-–—_=*~]{{2,}}|(?:--|[–—~])\ ?{_NAME}.{{0,30}}"
_ENDS_LINE = rf"(?<=[.!?])\ (?:{_SIGN_OFF}|{FOOTER}|[-–—~]+\ ?{_NAME}(?:\ {_NAME})?)$"
_CONTACT = r"\w@\w|www\.|https?://|\d[\d ()-]{7,}\d"
_JOINING = ("of", "the", "and", "&", "de", "von", "van", "|", "-")


def split_signature(lines: Sequence[str], *, published: bool) -> tuple[list[str], list[str]]:
    """A letter's own lines, and those of its signature. A private letter keeps a bare name."""
    first = 1 if lines[0] else 2
    end = next((at for at in range(first, len(lines)) if _opens_signature(lines, at)), len(lines))
    top = end
    while published and top > first and is_name_or_address(lines[top - 1]):
        top -= 1
    is_list = lines[top - 1].endswith(":") or sum(line.startswith("- ") for line in lines[top:end]) > 1
    text, signature = list(lines[: end if is_list else top]), list(lines[end if is_list else top :])
    if published and (found := re.search(_ENDS_LINE, text[-1], FLAGS)):
        text[-1], signature = text[-1][: found.start()], [found[0].strip(), *signature]
    return text, signature


def _opens_signature(lines: Sequence[str], at: int) -> bool:
    line, following = lines[at].strip("*_ ") or lines[at], "".join(lines[at + 1 : at + 2])
    # `Thank you, Carthage.` in the middle of a letter ends nothing.
    goes_on = line.endswith((".", "!")) and following.endswith((".", "!", "?")) and following.count(" ") > 2
    return bool(re.fullmatch(_OPENS_SIGNATURE, line, FLAGS)) and not goes_on


def is_name_or_address(line: str) -> bool:
    words = line.strip("-*_ ").split()
    if re.search(_CONTACT, line):
        return len(words) <= 6 or not line.endswith((".", "!", "?"))
    if not words or line.endswith(("!", "?")) or words[0][0].isdigit():
        return False
    capitals = all(not word[0].islower() or word in _JOINING for word in words) and not (
        line.isupper() and len(words) > 2
    )
    if line.endswith("."):
        return len(words) <= 3 and capitals and (len(words) > 1 or len(line) < 4)
    return len(words) <= (8 if capitals else 4 if words[0] == "The" or "," in line else 2)
