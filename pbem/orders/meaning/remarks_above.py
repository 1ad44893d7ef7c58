"""Finds whether a remark may bear on the orders after it.

One that introduces orders is harmless only if it is plainly the player's own way into this turn's. One that
only stands above them is harmless if each of its clauses is talk, or has no doubt and points at nothing.
"""

from collections.abc import Callable

from pbem.orders.clauses.cues import CHANGES, MAIL, SERIOUS, TURN, Cue
from pbem.orders.clauses.role_tokens import Shape
from pbem.orders.clauses.splitter import Clause
from pbem.orders.clauses.word_classes import (
    AUXILIARIES,
    FIRST_PERSON,
    FUNCTION_WORDS,
    MODALS,
    PREPOSITIONS,
    STATEMENT,
    THIRD_PARTY,
)
from pbem.orders.meaning.harmless_talk import HarmlessTalk, parts_of, without_pleasantries

_HEADINGS = rf"""{TURN}|[A-Z]+|bc|ad|things?|movements?|moves?|orders?|recruit\w*
    |spend\w*|builds|diploma\w+|financ\w+|naval|military|arm(y|ies)|fleets?|results?|battles?|retreats?
    |business|follows|following|umpire|written|dated|\w+day|(?<=NUM )[a-z]+(?= NUM)"""
_OWN_WORD = rf"""{FIRST_PERSON}|(my|our)(?! (?!({_HEADINGS}|own|first|last) )\w+ \w)|me|SELF|^(please|kindly)
    |orders?|results?|decisions?|quick\w*|haste|(wills?|commands?) it
    |^here (is|are|'s) the (whole|full|complete)"""
_UNFINISHED = rf"""({PREPOSITIONS}|{AUXILIARIES}|that|this|these|also|then|be|tried
    |says?|said|wr[io]tes?|reads?|ordered|put|play|go|typed?|sen[dt]
    |order|try|do|get|suggest\w*|expect\w*|advis\w+)( [,-])?$"""
_THIS = rf"""(does|would|will|is|are) th(is|ese)|this lot
    |th(is|ese)(?! ({TURN}|time))(?=$| \W| ({FUNCTION_WORDS}|{MAIL}
    |{Cue.ORDERS}|\w+s|\w+ed|work|c[ao]me)\b)"""
_OF_THE_MAIL = rf"""you (are )?get\w* these|(\w+ing|forgot( about)?|seen|done|^sent|^typed|^written
    |^dashed) (one of )?th(is|ese)|sorry|({FIRST_PERSON}) (?!nearly|almost|very|found|(\w+ )+(do|with) th)
    |th(is|ese) (is|are|'s|should|will|means|went)|(at|on) this(?! lot)|of this \w+"""
"""Its `this` is the mail or the game, as in `Typing this on the bus`."""
_A_LABEL = "for|from|the|an?|as|in|to|what|how|things|my"


def introduces(remark: Clause) -> bool:
    """It is unfinished without the orders after it, or points at them."""
    shape = without_pleasantries(remark.shape)
    is_unfinished = remark.shape.has(":$") or (not remark.sentence.ending and shape.has(_UNFINISHED))
    is_a_condition = shape.without("^(only|and|but)(?= .)").starts(Cue.CONDITION) and not shape.has(
        r", \S+ \S+|\w+'ll|will"
    )
    return is_unfinished or is_a_condition or shape.has(Cue.POINTS_ON)


def bears_on_what_follows(
    remark: Clause, following: Clause, talk: HarmlessTalk, is_an_order: Callable[[Clause], bool]
) -> bool:
    """`is_an_order` tells a remark that will be asked about for its own sake, and so introduces nothing."""
    shape = without_pleasantries(remark.shape)
    is_provisional = shape.has(Cue.NOT_FINAL) and not (shape.has(*SERIOUS) and shape.has(Cue.POINTS_ON))
    is_complete = shape.has(r'___|UNIT( to| with)$|: ".*"$|POWER : \w+ \w+$') or not shape.has(r"\w+")
    if is_provisional or is_complete or _confirms(remark):
        return False
    if introduces(remark):
        is_talk = remark.sentence.ending and shape.has(Cue.OUTSIDE) and not shape.has(*SERIOUS)
        return not (is_talk or _is_own_heading(remark, following))
    is_open = not remark.sentence.ending
    runs_on = is_open and following.paragraph == remark.paragraph
    parts = parts_of(shape)
    if any(
        _is_about_orders(part, asks=remark.asks, is_open=is_open and (runs_on or not part.has(Cue.OUTSIDE)))
        for part in parts
    ):
        return True
    if (
        not (following.meaning or (runs_on and following.shape.has("UNIT")))
        or shape.has("UNIT|NAME")
        or any(part.has(Cue.OUTSIDE) for part in parts)
    ):
        return False
    if remark.asks:
        is_chat = shape.has("he|you|any(one|body)|who|already|why|POWER") or talk.has_a_topic(shape)
        return not is_chat or shape.has(f"think|possible|whether|({MODALS}) (i|we)|(i|we) ({MODALS})")
    is_narrative = not runs_on and shape.has(Cue.PAST, r"^(the|an?) (\w+ ){1,2}\w+ed")
    if (is_narrative or shape.has(STATEMENT)) and not shape.has(", as i"):
        is_long = len(shape.tokens) > 5 and not shape.has(Cue.UNSURE, Cue.OTHER_TIME)
        return talk.without_talk(shape).has(*SERIOUS) and not (is_long or shape.has("POWER|he"))
    # A fragment has no subject, so it may be the title of what follows.
    if talk.without_talk(shape).has(Cue.UNSURE) or shape.has(Cue.OTHER_TIME, Cue.UNREAL, "^not (for|to|yet)"):
        return True
    is_a_title = runs_on or (is_open and shape.starts(_A_LABEL) and len(shape.tokens) > 3)
    is_asked = len(shape.tokens) > 2 - len(shape.values) and is_an_order(remark)
    return is_a_title and not (is_asked or _is_own_heading(remark, following))


def _is_about_orders(part: Shape, *, asks: bool, is_open: bool) -> bool:
    """For one clause of a remark. With `is_open`, it has no stop, and may run on into the next line."""
    is_serious = asks or part.has(*SERIOUS)
    if part.has(_THIS):
        is_talk = part.has(Cue.OUTSIDE) and (part.has(r"(on|about|at|with) this \w+") or part.starts("is"))
        return not is_talk and (
            is_serious
            or part.has(THIRD_PARTY, r"(?<!about )(?<!at )(?<!of )(?<!seen )this$")
            or not part.has(_OF_THE_MAIL)
        )
    if part.has("UNIT|NAME") and not part.has(Cue.UNREAL, Cue.CONDITION):
        return False
    if is_open and part.has(Cue.VOICE, Cue.UNREAL, Cue.CONDITION, Cue.NEVER_MEANT):
        return True
    if part.has(Cue.ORDERS):
        is_doubted = (
            part.has(*SERIOUS)
            or (asks and not part.has("did|have"))
            or part.has(THIRD_PARTY, Cue.NEGATION, "what (i|we)|orders (were|was)")
        )
        return is_doubted or (part.has("plans?|ideas?|scheme") and not part.has(STATEMENT, Cue.OUTSIDE))
    disowns = part.has(Cue.TRIAL, Cue.RELAYS, f"^(, )?(please )?({Cue.WITHDRAWS})|none of (it|them)")
    return disowns and not part.has(Cue.OUTSIDE)


def _confirms(remark: Clause) -> bool:
    """`I was late last turn, so my orders:` does, and `For next year, my orders:` does not."""
    parts = remark.shape.split("[,(-]|but|so") or [remark.shape]
    settled = {Cue.PAST} if remark.shape.has("settled|decided|opted") else set()
    is_own = remark.shape.has("so :$|^not much|^in this one") or any(
        part.has(Cue.CONFIRMS) and not (set(part.doubts) - settled or part.has("POWER|he|his|him"))
        for part in parts
    )
    labels = [part for part in parts if not part.has(STATEMENT, Cue.SOCIAL)]
    is_labelled = any(part.has(Cue.OTHER_TIME, Cue.VOICE, Cue.UNREAL) for part in labels)
    has_a_condition = without_pleasantries(remark.shape).has(Cue.CONDITION)
    return is_own and not (remark.asks or is_labelled or has_a_condition)


def _is_own_heading(remark: Clause, following: Clause) -> bool:
    """It only sorts the orders under it, or is the player's own way into them."""
    shape = without_pleasantries(remark.shape)
    last = (shape.split(",|but") or [shape])[-1]
    if remark.asks or shape.has(*SERIOUS):
        return False
    if shape.starts("POWER and i") or shape.has(*CHANGES, Cue.REPLACES, Cue.REVISES, Cue.ADDS):
        return not last.has("POWER 's|his")
    # `Venetia:` before an order that has nothing to do with Venetia was meant as part of it.
    is_unused = following.line == remark.line and shape.has("^(NAME|battle NUM) :$")
    is_numbered = last.has(r"\w+ ([ivx]{2,} :|[a-c]( :)?$)")
    if is_unused or is_numbered or last.doubts or last.has(_UNFINISHED, f"(?<!with )({THIRD_PARTY})"):
        return False
    is_short = sum(text[0].isalnum() and text != "and" for text in last.texts) <= 2
    is_a_headline = following.line == remark.line and "!" in following.sentence.ending
    follows_talk = shape.has(Cue.OUTSIDE) and last.text != shape.text
    is_plain = is_short or follows_talk or last.has("senate|consul")
    return (
        (is_plain and not is_a_headline)
        or last.has(_OWN_WORD)
        or last.only(_HEADINGS, FUNCTION_WORDS, Cue.WAR)
    )
