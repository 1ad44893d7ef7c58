"""Parses one cell as its column's kind. A ValueError says what is wrong and what to type."""

import re
from datetime import datetime, time, timedelta
from functools import lru_cache

from pbem.core.calendar import MONTHS
from pbem.core.kinds import (
    Address,
    Choice,
    Colour,
    Formula,
    Kind,
    Many,
    Moment,
    Number,
    Ref,
    Text,
    Untyped,
    Whole,
    YesNo,
)
from pbem.core.names import did_you_mean, fold, listed, tidy
from pbem.core.own_data import Date, Value
from pbem.core.sheets import Column
from pbem.core.words import active_words
from pbem.workbook.values.dates import EXAMPLE, end_of_day, parse_date
from pbem.workbook.values.name_index import NameIndex
from pbem.workbook.values.numbers import parse_number, within_bounds
from pbem.workbook.xlsx.cells import Cell, text_cell
from pbem.workbook.xlsx.number_formats import format_kind

NO_RESULT = (
    "this formula has no stored result that is still good, and pbem cannot work it out. "
    "Open the workbook, save it and run again."
)
_AS_TEXT = "Format the cell as Text and type it again."
_PREFIX = re.compile(r'("[^"]*")|_xl(?:fn|ws|udf|pm)\.')
"""What Excel stores before the name of a newer function, except within quotes."""
_REFERENCE = re.compile(r"(?<![\w.])\$?[A-Z]{1,3}\$?[0-9]+(?![\w.(])")
_NUMERAL = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,14})?")
_TIMES = (datetime, time, timedelta)
_YES = ("yes", "y", "x", "true", "1", "on", "✓", "✔", "☑")
_NO = ("no", "n", "false", "0", "off", "☐")


def parse_typed_text(kind: Kind, text: str) -> object:
    """A value typed outside the workbook. A name is not looked up, and a blank is `""`, `()` or None."""
    cell = text_cell(text)
    if cell.blank:
        if isinstance(kind, Many):
            return ()
        return None if isinstance(kind, Whole | Number | YesNo | Moment) else ""
    return parse_cell(cell, Column("", kind, ""), None)


def parse_cell(cell: Cell, column: Column, names: NameIndex | None) -> object:
    """What a cell that is not blank holds."""
    if isinstance(column.kind, Formula) and column.kind.plain and (number := _plain_number(cell)):
        return parse_cell(number, Column(column.title, column.kind.plain, column.note), names)
    if isinstance(column.kind, Formula) and cell.source:
        return _PREFIX.sub(lambda found: found[1] or "", cell.source).strip()
    if isinstance(column.kind, Text) and column.kind.dates and isinstance(day := cell.value, datetime):
        return f"{day.day} {MONTHS[day.month - 1]} {day.year}"
    _refuse_faults(cell, column.kind)
    match kind := column.kind:
        case Formula():
            typed = cell.value if isinstance(cell.value, str) else cell.text
            return "\n".join(typed.strip().removeprefix("=").strip().splitlines())
        case Untyped():
            return _untyped(cell)
        case Text(lines=True) if isinstance(cell.value, str):
            return "\n".join(map(tidy, cell.value.strip().splitlines()))
        case Text():
            return cell.text
        case Whole() | Number():
            if cell.number is not None:
                return within_bounds(cell.number, kind)
            return within_bounds(parse_number(cell.text, kind, column.title, column.note), kind)
        case Ref():
            return names.resolve(kind, cell.text) if names else cell.text
        case Choice():
            return _choice(cell.text, kind)
        case YesNo():
            return _yes_or_no(cell.text)
        case Moment():
            return _moment(cell)
        case Address():
            return _address(cell.text)
        case Colour():
            return _colour(cell.text)
        case Many():
            return _many(cell, Column(column.title, kind.each, column.note), names)


def _plain_number(cell: Cell) -> Cell | None:
    """The cell as a number, if it is one or is worked out from other cells, as no rule can be."""
    if cell.source:
        return cell if _REFERENCE.search(re.sub('"[^"]*"', "", cell.source)) else None
    text = cell.text.removeprefix("=").strip()
    return text_cell(text) if re.fullmatch(r"[-+]?[0-9][0-9.,]*( ?[A-Za-z]{2,})?", text) else None


def _refuse_faults(cell: Cell, kind: Kind) -> None:
    if cell.fault == "no result":
        raise ValueError(NO_RESULT)
    if cell.fault:
        raise ValueError(f"this cell shows the error {cell.text}. Mend its formula, or type the value.")
    if isinstance(cell.value, _TIMES) and not isinstance(kind, Moment | Untyped):
        what = f"a date ({cell.value:%Y-%m-%d})" if isinstance(cell.value, datetime) else "a time of day"
        if isinstance(kind, Whole | Number):
            raise ValueError(f"this is {what}, not a number. Format the cell as General and type it again.")
        raise ValueError(f"the spreadsheet has turned what was typed here into {what}. {_AS_TEXT}")


def _untyped(cell: Cell) -> Value:
    """A numeral in a cell with Text format is the number that it looks like."""
    match value := cell.value:
        case str() if numeral := _NUMERAL.fullmatch(cell.text):
            return float(cell.text) if numeral[2] else int(cell.text)
        case str():
            return "\n".join(map(tidy, value.strip().splitlines()))
        case datetime():
            return Date((value + timedelta(seconds=0.5)).replace(microsecond=0))
        case time() | timedelta():
            return cell.text
        case float() if value.is_integer():
            return int(value)
    return value


def _choice(text: str, kind: Choice) -> str:
    for option in kind.options:
        if fold(text) in map(fold, (option, *active_words().synonyms(option))):
            return option
    options = listed((option for option in kind.options if option), "or")
    raise ValueError(f'"{text}" is not allowed here. Type {options}.{did_you_mean(text, kind.options)}')


def _yes_or_no(text: str) -> bool:
    if fold(text) not in _YES + _NO:
        raise ValueError(f'"{text}" is neither yes nor no. Type one of them.')
    return fold(text) in _YES


def _moment(cell: Cell) -> datetime:
    if isinstance(cell.value, str):
        return parse_date(cell.text)
    if not isinstance(cell.value, datetime) or cell.value.year < 1910:
        raise ValueError(f"this is a number or a time of day, not a date. {EXAMPLE}")
    when = (cell.value + timedelta(seconds=0.5)).replace(microsecond=0)
    return end_of_day(when) if when.time() == time() else when


@lru_cache(maxsize=512)
def _address(text: str) -> str:
    from email_validator import EmailNotValidError, validate_email

    inside = re.fullmatch(r"[^<]*<([^<>]*)>", text)
    bare = re.sub(r"(?i)^mailto:([^?]*).*", r"\1", (inside[1] if inside else text).strip())
    try:
        return validate_email(bare, check_deliverability=False).normalized
    except EmailNotValidError as fault:
        raise ValueError(
            f'"{text}" is not an email address. {fault} Type one like rome@example.org.'
        ) from None


def _colour(text: str) -> str:
    name = fold(text).replace(" ", "").replace("-", "")
    if re.fullmatch("#?[0-9a-f]{6}", name):
        return f"#{name[-6:]}"
    from PIL import ImageColor

    if name not in ImageColor.colormap and not re.fullmatch("#[0-9a-f]{3}", name):
        hint = did_you_mean(name, ImageColor.colormap)
        raise ValueError(f'"{text}" is not a colour. Type a name such as dark red, or #8b0000.{hint}')
    return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(name))


def items_in(cell: Cell) -> list[str]:
    text = cell.value if isinstance(cell.value, str) else cell.text
    return [item for piece in re.split("[,;\r\n]", text) if (item := tidy(piece))]


def _many(cell: Cell, each: Column, names: NameIndex | None) -> tuple[object, ...]:
    number = cell.number or 0
    if number % 1 or (format_kind(cell.number_format) == "thousands" and number >= 1000):
        raise ValueError(f"the spreadsheet has turned this list into the number {cell.text}. {_AS_TEXT}")
    items = items_in(cell)
    if isinstance(each.kind, Address):
        items = items_in(
            text_cell(re.sub(r'"[^"]*"(?= *<)|(?<=>) | (?=[^\s<>]+@[^\s>]+(\s|$))', ",", str(cell.value)))
        )
    elif isinstance(each.kind, Whole):
        items = [piece for item in items for piece in re.split(r"(?<=\d) (?=\d)", item)]
    elif isinstance(each.kind, Ref) and names:
        items = names.rejoined(each.kind, items)
    values, faults = [], []
    for item in items:
        try:
            values.append(parse_cell(Cell(item), each, names))
        except ValueError as fault:
            faults.append(str(fault))
    if faults:
        raise ValueError(" Also, ".join(faults[:5]))
    return tuple(values)
