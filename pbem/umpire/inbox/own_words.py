"""Takes our own mail out of the parts of a reply that do not count, to leave what the player wrote there."""

from collections.abc import Sequence

from msgspec import Struct

from pbem.mail import IgnoredLines
from pbem.mail.quotes.comparison import compare, is_unedited
from pbem.umpire.inbox.sent_copies import SentMail

_SOME_OF_IT, _NEARLY_ALL = 0.4, 0.9
"""How much of a quote must be in a mail of ours to be that mail: if we have them all, and if we may not."""
_A_LINE, _A_PARAGRAPH, _A_WHOLE_MAIL = 20, 80, 250
"""In letters."""


class OwnWords(Struct, frozen=True):
    aside: IgnoredLines
    texts: Sequence[str]
    in_our_mail: bool = False
    """They were typed into a quote of a mail of ours."""
    beside_our_words: bool = False
    """A paragraph of that quote is ours, at least."""


def own_words(aside: IgnoredLines, sent: SentMail) -> OwnWords:
    texts = [line.text for line in aside.lines]
    if aside.kind == "subject":
        return OwnWords(aside, [sent.without_our_titles(texts[0])])
    is_a_quote = aside.kind in ("quote", "unknown mail")
    # Our mail may be pasted among the player's words. A receipt repeats those words, but is far longer.
    may_hold_ours = (
        aside.kind in ("typed", "forward", "earlier mail") and sum(map(len, texts)) >= _A_WHOLE_MAIL
    )
    if not (is_a_quote or may_hold_ours):
        return OwnWords(aside, texts)
    if is_a_quote and is_unedited(texts, sent.texts):
        return OwnWords(aside, [])
    ours = compare(texts, sent.originals)
    if is_a_quote:
        known = ours.found >= _A_LINE and ours.share >= (_SOME_OF_IT if sent.complete else _NEARLY_ALL)
        return OwnWords(aside, ours.changed, known, ours.found >= _A_PARAGRAPH)
    return OwnWords(
        aside, ours.changed if ours.found >= _A_WHOLE_MAIL and ours.share >= _SOME_OF_IT else texts
    )
