"""Recognises greetings, thanks, signatures and footers. When in doubt, words are no courtesy."""

import re
from collections.abc import Collection

from pbem.core.names import fold
from pbem.orders.text.signatures import CLOSING, FLAGS, FOOTER, is_name_or_address

_GREETING = r"""
    (?:hi|hiya|hello|hey|dear|greetings|(?:good\ )?(?:morning|afternoon|evening))
    (?:\ (?:all|there|again|everyone|(?:mr\ )?umpire|sir|mate))?
"""
_PLEASANTRY = r"""
    please|sorry|apologies|umpire|mate|sir|x+|\S+@\S+
    | (?:sorry|apologies)\ (?:for\ (?:the\ delay|being\ (?:so\ )?(?:late|slow))|(?:it['’]s|this\ is)\ late)
    | (?:many\ )?(?:thanks|thank\ you)\ (?:very\ much|for\ (?:the\ report|running\ (?:this|it|the\ \w+)))
    | (?:i\ )?hope\ (?:you['’]re|you\ are|all\ is|all['’]s)\ well
    | (?:begin|end)\ pgp\ [a-z\ ]+|hash:\ sha\d+
    | have\ a\ (?:good|nice|great)\ (?:day|week|weekend|evening|one)|good\ luck|take\ care,?\ (?:all|everyone)
    | (?:here\ are\ )?(?:my|our)\ orders(?:\ (?:for\ )?this\ turn)?
    | (?:(?:please\ )?(?:see|find)\ |(?:my\ )?orders\ (?:are\ )?)?(?:attached|enclosed|below)
    | (?:the\ )?form\ (?:is\ )?(?:(?:filled\ in|completed)\ )?(?:below|attached)
"""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = rf"""
    (?:(?:written|typed|dated)\ (?:on\ )?)?(?:[a-z]+day,?\ )?
    (?:\d\d?(?:st|nd|rd|th)?\ {_MONTH}|{_MONTH}\ \d\d?,?)\ \d{{4}}(?:,?\ (?:at\ )?\d\d?[:.]\d\d(?:\ ?[ap]m)?)?
"""
_MARKS = " .,!:;*_~–—-"


class Courtesies:
    """Takes one mail's phrases in order, since a name is a courtesy only in certain places."""

    def __init__(self, writer: Collection[str] = ()) -> None:
        """`writer` are the names that its writer may sign with."""
        self._writer = {word for name in writer for word in fold(name).split()}
        self._signed_off = False

    def accepts(self, phrase: str, *, means_more: bool, stands_apart: bool = False) -> bool:
        """A name counts with a greeting or a sign-off, or if it `stands_apart`, unless it `means_more`."""
        bare = phrase.strip(_MARKS)
        under_a_sign_off, self._signed_off = self._signed_off, bool(re.fullmatch(CLOSING, bare, FLAGS))
        if is_a_formula(bare):
            return True
        opened = re.fullmatch(rf"(?:{_GREETING}|{CLOSING}),?\ (?:[–—-]\ )?(?P<name>.+)", bare, FLAGS)
        name = opened["name"] if opened else bare
        if self._writer.issuperset(fold(name).split()):
            return True
        is_in_place = bool(opened or under_a_sign_off or stands_apart)
        return is_in_place and not means_more and name.istitle() and is_name_or_address(name)


def is_a_formula(text: str) -> bool:
    """It is a footer, a date, or a greeting or a sign-off with no name."""
    bare = text.strip(_MARKS)
    return is_footer(bare) or any(
        re.fullmatch(each, bare, FLAGS) for each in (CLOSING, _GREETING, _PLEASANTRY, _DATE)
    )


def is_footer(text: str) -> bool:
    """A mail program or an employer added it."""
    return bool(re.fullmatch(FOOTER, text, FLAGS))
