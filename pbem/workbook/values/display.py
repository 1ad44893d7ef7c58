"""A cell as Excel shows it under its number format, in English and with a point for decimals."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

from openpyxl.utils.datetime import WINDOWS_EPOCH

from pbem.workbook.xlsx.cells import Cell

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_DIGITS = ("0", "#", "?")
_LOCAL_DATES = {"mm-dd-yy": "d mmm yyyy", "m/d/yy h:mm": "d mmm yyyy hh:mm"}
"""Excel shows these in each computer's own order, so the month is named."""


def displayed(cell: Cell) -> str:
    match value := cell.value:
        case str():
            return value.strip()
        case bool() | None:
            return cell.text
        case int() if cell.number_format == "General" and abs(value) < 10**15:
            return str(value)
        case int() | float():
            return _number(value, _sections(cell.number_format))
        case time():
            value = datetime.combine(WINDOWS_EPOCH, value)
        case timedelta():
            value = WINDOWS_EPOCH + value
    code = "yyyy-mm-dd" if cell.number_format == "General" else cell.number_format
    return _date(
        (value + timedelta(seconds=0.5)).replace(microsecond=0), _sections(_LOCAL_DATES.get(code, code))[0]
    )


def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    """Padding and colours are left out. `[$€-407]` is a currency."""
    if len(token) > 1 and token[0] in '"\\':
        return token[1:].removesuffix('"') if token[0] == '"' else token[1:]
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if len(token) > 1 and token[0] in "_*[" else token


def _section_for(value: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The section that applies, and whether it leaves the minus sign to be added."""
    if _CONDITION.search("".join(sections[0])):
        for tokens in sections:
            found = _CONDITION.search("".join(tokens))
            bound = float(found[2]) if found else 0
            if not found or ("<" if value < bound else ">" if value > bound else "=") in found[1]:
                return tokens, True
        return ["General"], True
    if value < 0 and len(sections) > 1 and "@" not in sections[1]:
        return sections[1], False
    return sections[2 if value == 0 and len(sections) > 2 else 0], True


def _number(value: float, sections: list[list[str]]) -> str:
    tokens, signed = _section_for(value, sections)
    size = Decimal(f"{abs(value):.15g}") * 100 ** tokens.count("%")
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if places and "/" in tokens[places[0] : places[-1] + 2]:
        tokens, places = ["General"], []  # a fraction is given as a decimal
    if places:
        start, end = places[0] - (tokens[places[0] - 1] == "." and places[0] > 0), places[-1] + 1
        while tokens[end : end + 1] == [","]:
            size, end = size / 1000, end + 1
        if exponent := next((token for token in tokens if re.match("[eE][+-]", token)), ""):
            power = size.adjusted() if size else 0
            size = size.scaleb(-power)
            tokens = [f'"E{power:+0{len(exponent) - 1}}"' if token == exponent else token for token in tokens]
        figure = _figure(size, tokens[start : places[-1] + 1])
        text = "".join([*map(_literal, tokens[:start]), figure, *map(_literal, tokens[end:])])
    else:
        figure = f"{size.normalize():f}" if size == int(size) and size < 10**15 else f"{float(size):.10g}"
        text = "".join(figure if token.lower() in ("general", "@") else _literal(token) for token in tokens)
    return ("-" if signed and value < 0 and re.search("[1-9]", figure) else "") + text.strip()


def _figure(size: Decimal, tokens: list[str]) -> str:
    """The digits under a pattern such as `#,##0.00` or `000-000`."""
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], [token for token in tokens[point:] if token in _DIGITS]
    rounded = size.quantize(Decimal(1).scaleb(-len(after)), ROUND_HALF_UP, Context(prec=700))
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").rjust(before.count("0"), "0")
    if "," in before:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    else:
        digits, tail = list(whole), ""
        for token in reversed(before):
            tail = (_literal(token) if token not in _DIGITS else digits.pop() if digits else "") + tail
        whole = "".join(digits) + tail
    return whole + "." * ("." in tokens) + decimals.rstrip("0").ljust(after.count("0"), "0")


def _date(when: datetime, tokens: list[str]) -> str:
    codes = [token.lower() for token in tokens]
    hour = (when.hour - 1) % 12 + 1 if "am/pm" in codes else when.hour
    seconds = int((when - WINDOWS_EPOCH).total_seconds())
    parts = {
        "d": when.day,
        "dd": f"{when:%d}",
        "ddd": f"{when:%a}",
        "dddd": f"{when:%A}",
        "m": when.month,
        "mm": f"{when:%m}",
        "mmm": f"{when:%b}",
        "mmmm": f"{when:%B}",
        "mmmmm": f"{when:%b}"[0],
        "y": f"{when:%y}",
        "yy": f"{when:%y}",
        "yyy": when.year,
        "yyyy": when.year,
        "h": hour,
        "hh": f"{hour:02}",
        "s": when.second,
        "ss": f"{when:%S}",
        "[h]": seconds // 3600,
        "[hh]": f"{seconds // 3600:02}",
        "[m]": seconds // 60,
        "[mm]": f"{seconds // 60:02}",
        "am/pm": "AM" if when.hour < 12 else "PM",
    }
    texts = [str(parts.get(code, _literal(token))) for code, token in zip(codes, tokens, strict=True)]
    units = [(index, code.strip("[]")[0]) for index, code in enumerate(codes) if code in parts]
    for place, (index, _) in enumerate(units):
        earlier, later = (
            units[place - 1][1] if place else "",
            "".join(u for _, u in units[place + 1 : place + 2]),
        )
        if codes[index] in ("m", "mm") and (earlier == "h" or later == "s"):
            texts[index] = f"{when.minute:0{len(codes[index])}}"
    return "".join(texts).strip()
