"""A formula's results, and how each is taken as a number, a truth, text or a cell's contents."""

import math
from datetime import datetime, timedelta

from pbem.core.kinds import Choice, Formula, Kind, Number, Text, Untyped, Whole, YesNo
from pbem.core.names import fold, listed, tidy
from pbem.core.own_data import Date, Value
from pbem.house_rules.mistakes import RuleMistake

Values = Value | tuple[Value, ...]
"""One value, or a list."""

LONGEST_TEXT = 5000
LARGEST = 10**15
_DAY_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001
_TRUTHS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def items(value: Values) -> tuple[Value, ...]:
    """A list's items that are not blank. One value is a list of one."""
    return tuple(each for each in (value if isinstance(value, tuple) else (value,)) if each not in (None, ""))


def single(value: Values) -> Value:
    if not isinstance(value, tuple):
        return None if value == "" else value
    if len(value) > 1:
        raise RuleMistake(
            "this gives a list where one value is wanted. Put it inside SUM, MAX, OR or the like."
        )
    return single(value[0]) if value else None


def as_number(value: Values) -> float:
    one = single(value)
    if isinstance(one, Date):
        return (one.when.replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)
    try:
        number = float(one or 0)
    except ValueError:
        number = math.nan
    if not abs(number) < LARGEST:
        fault = "is not a number" if math.isnan(number) else "is too large a number"
        raise RuleMistake(f'"{as_text(one)[:40]}" {fault}. Correct the rule, or the cell that it reads.')
    return number


def as_whole(value: Values) -> int:
    """Halves round up, even one that arithmetic has left a hair short."""
    return math.floor(round(as_number(value), 9) + 0.5)


def as_truth(value: Values) -> bool:
    one = single(value)
    if not isinstance(one, str):
        return bool(one)
    if fold(one) not in _TRUTHS:
        raise RuleMistake(
            f'"{one[:40]}" is neither true nor false. Compare it with something, using = or <>.'
        )
    return _TRUTHS[fold(one)]


def as_text(value: Values) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case tuple():
            return listed(map(as_text, items(value)))
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.15g}"
        case Date(when=when):
            return f"{when.day} {when:%B} {when.year}"
    return str(value)


def within_length(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise RuleMistake(f"this makes a text of over {LONGEST_TEXT:,} characters. Make it shorter.")
    return text


def plain_number(number: float) -> int | float:
    """To the fifteen figures that Excel keeps, and without a point if it is whole."""
    return int(number) if number.is_integer() and abs(number) < LARGEST else float(f"{number:.15g}")


def held_as(kind: Kind, title: str, value: Value) -> object:
    """A value that is not blank, as a column of this kind holds it."""
    match kind:
        case Untyped():
            if isinstance(value, float):
                return plain_number(as_number(value))
            return within_length(value) if isinstance(value, str) else value
        case Whole(low=low, high=high) | Number(low=low, high=high):
            number = as_whole(value) if isinstance(kind, Whole) else as_number(value)
            if low is not None and number < low:
                remedy = "Use take, which stops at 0." if low == 0 else "Limit it with MAX."
                raise RuleMistake(f"{title} cannot be {as_text(number)}: the least is {low}. {remedy}")
            if high is not None and number > high:
                raise RuleMistake(
                    f"{title} cannot be {as_text(number)}: the most is {high}. Limit it with MIN."
                )
            return number
        case YesNo():
            return as_truth(value)
        case Text(lines=lines):
            return within_length(as_text(value) if lines else tidy(as_text(value)))
        case Formula(plain=plain):  # Only ever a number, so that no text becomes a formula.
            return held_as(plain, title, value) if plain else as_text(as_number(value))
        case Choice(options=options):
            for option in options:
                if fold(option) == fold(as_text(value)):
                    return option
            raise RuleMistake(f'{title} cannot be "{as_text(value)[:40]}". Use {listed(options, "or")}.')
    raise RuleMistake(f"a rule cannot change {title}. Type it by hand.")
