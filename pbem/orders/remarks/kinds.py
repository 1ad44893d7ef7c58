"""What a remark can be. A remark is any stretch of a mail that the grammar does not read as an order."""

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    """Each has a file of examples, under its value, in `scripts/remarks/`."""

    # These leave every order as it stands.
    TALK = "talk"
    HEADING = "heading"
    """`My orders:`, `What I am really doing:`. It ends any doubt from above."""
    ADDS = "adds"
    """`One more thing:`"""
    NOT_FINAL = "not-final"
    """`Provisional, don't run early.`"""
    PASS = "pass"
    """`Sitting this one out.`"""
    ORDER = "order"
    """`Raze Etruria.` It is meant as an order, and so is asked about."""
    ADOPTS = "adopts"
    """`He is right, so do that.`"""

    # These put the orders after them in doubt.
    CONDITION_FIRST = "condition-first"
    """`If he comes south:`"""
    UNSURE_FIRST = "unsure-first"
    """`Would this work?`"""
    DISOWNS_FIRST = "disowns-first"
    """`Last turn I ordered:`, `Carthage wants me to`, `How to lose:`"""

    # These put the orders before them in doubt.
    CONDITION_AFTER = "condition-after"
    """`Only if he pays first.`"""
    UNSURE_AFTER = "unsure-after"
    """`Or is that daft?`"""
    DISOWNS_AFTER = "disowns-after"
    """`Only joking!`"""

    # These put the order in their own sentence in doubt.
    DENIES = "denies"
    """`Whatever you do, don't`"""
    DETAIL = "detail"
    """`but leave 50 behind`"""

    # These change orders that have been given.
    WITHDRAWS = "withdraws"
    """`Scratch that.`"""
    CORRECTS = "corrects"
    """`No wait, 150.`"""
    REPLACES = "replaces"
    """`Ignore my last mail.`"""


HARMLESS = (Kind.TALK, Kind.HEADING, Kind.ADDS, Kind.NOT_FINAL, Kind.PASS, Kind.ADOPTS)
DOUBTS_FIRST = (Kind.CONDITION_FIRST, Kind.UNSURE_FIRST, Kind.DISOWNS_FIRST)
DOUBTS_AFTER = (Kind.CONDITION_AFTER, Kind.UNSURE_AFTER, Kind.DISOWNS_AFTER)
DOUBTS_WITHIN = (*DOUBTS_FIRST, *DOUBTS_AFTER, Kind.DENIES, Kind.DETAIL)
CHANGES = (Kind.WITHDRAWS, Kind.CORRECTS, Kind.REPLACES)
CONDITIONS = (Kind.CONDITION_FIRST, Kind.CONDITION_AFTER)
DISOWNS = (Kind.DISOWNS_FIRST, Kind.DISOWNS_AFTER)


class Judgement(Struct, frozen=True):
    kind: Kind = Kind.TALK
    is_sure: bool = True
    """If not, the orders that the remark may bear on are asked about, and none is dropped or changed."""
    may_adopt: bool = False
    """It may make the orders before it the player's own."""
    may_amend: bool = False
    """It seems to be an order, but may be meant in place of another."""
    both_ways: bool = False
    """It may bear on the orders before it, and on those after it."""
