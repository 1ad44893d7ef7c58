"""A formula's tokens as formualizer is given them, with the calls that make it agree with Excel."""

from collections.abc import Sequence

import formualizer
from msgspec import Struct

_OVER_A_LIST = frozenset(("AND", "OR", "XOR", "SUM", "SUMPRODUCT", "MIN", "MAX"))
_OF_ONE_VALUE = frozenset(
    "NOT ISBLANK ISNUMBER ISTEXT ISEVEN ISODD ABS SIGN SQRT POWER INT TRUNC ROUND ROUNDUP ROUNDDOWN CEILING "  # noqa: SIM905
    "FLOOR MOD LEN LEFT RIGHT MID UPPER LOWER TRIM VALUE".split()
)
"""Given a list, Excel works these out for each item. formualizer does not."""
_ITEM_BY_ITEM = {"", "IF", *_OF_ONE_VALUE}
_ARITHMETIC = frozenset("+-*/^%")
_EXACTING = ("=", "<>", "<", ">", "<=", ">=", "&")
_CUTTING = frozenset(("INT", "TRUNC", "CEILING", "FLOOR", "CEILING.MATH", "FLOOR.MATH", "MOD"))


class _Bracket(Struct):
    """One that is open. Its places are among the parts written so far."""

    function: str
    opening: int
    start: int
    """Of its latest argument."""
    operand: int
    """Of the latest side of a comparison, or of `&`."""
    arguments: int = 0
    has_list: bool = False
    empty: bool = False
    """The list has no items."""
    calculates: bool = False
    """The latest operand has arithmetic in it."""


def translated(tokens: tuple[str | int, ...], empty: Sequence[int] = (), lists: Sequence[int] = ()) -> str:
    """`lists` are the names that stand for lists, and `empty` those with no items.

    Excel has no empty range, so where a sum or a test goes over an empty list, 0 is put in its place.
    """
    parts: list[str] = []
    brackets = [_Bracket("", 0, 0, 0)]
    for place, token in enumerate((*tokens, ")")):
        inside = brackets[-1]
        if token in (*_EXACTING, ",", ")"):
            _end_operand(parts, inside, token)
        inside.calculates |= token in _ARITHMETIC
        if isinstance(token, int):
            inside.empty |= token in empty
            inside.has_list |= token in lists
            nothing_to_find = token in empty and inside.function == "XLOOKUP"
            parts.append("{#N/A}" if nothing_to_find else f"PBEM_NAME({token})")
            continue
        if token in (",", ")") and inside.empty and inside.function in _OVER_A_LIST:
            bare = len([part for part in parts[inside.start :] if part != " "]) == 1
            if not (bare and inside.function in ("MIN", "MAX")):
                parts[inside.start :] = ["0"]
            inside.empty = False
        if token in (",", ")") and _may_multiply_text(inside):
            parts[inside.start :] = ["PBEM_TEXT(", *parts[inside.start :], ")"]
        parts.append(token)
        if token == "DICE(":
            parts.append(f"{place}" if tokens[place + 1 : place + 2] == (")",) else f"{place},")
        if token == ",":
            inside.start, inside.arguments = len(parts), inside.arguments + 1
        elif token.endswith("("):
            brackets.append(_Bracket(token[:-1], len(parts) - 1, len(parts), len(parts)))
        elif token == ")" and len(brackets) > 1:
            brackets.pop()
            brackets[-1].empty |= inside.empty and inside.function in _ITEM_BY_ITEM
            brackets[-1].has_list |= inside.has_list and inside.function in _ITEM_BY_ITEM
            if inside.has_list and inside.function in _OF_ONE_VALUE:
                parts[inside.opening] = f'PBEM_EACH("{inside.function}",'
            brackets[-1].calculates |= inside.calculates
        if token in (*_EXACTING, ","):
            inside.operand = len(parts)
    return f"=PBEM_RESULT(({''.join(parts)})"


def _end_operand(parts: list[str], inside: _Bracket, token: str | int) -> None:
    """As in Excel, 100 * 1.1 is 110 where it is compared, joined to text or cut to a whole number."""
    exacting = token in _EXACTING or inside.operand > inside.start or inside.function in _CUTTING
    if inside.calculates and exacting:
        parts[inside.operand :] = ["PBEM_EXACT(", *parts[inside.operand :], ")"]
        inside.calculates = False


def _may_multiply_text(bracket: _Bracket) -> bool:
    """Unchecked, a few of these arguments inside one another could fill the memory."""
    return (bracket.function, bracket.arguments % 2) in (("SUBSTITUTE", 0), ("LET", 1))


def engine_workbook() -> formualizer.Workbook:
    evaluation = formualizer.EvaluationConfig()
    evaluation.enable_parallel = False  # Dice must be rolled in the order written.
    config = formualizer.WorkbookConfig(mode=formualizer.WorkbookMode.Ephemeral, eval_config=evaluation)
    book = formualizer.Workbook(config=config)
    book.add_sheet("S")
    return book
