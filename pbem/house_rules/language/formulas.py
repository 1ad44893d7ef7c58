"""H7: a formula is Excel's own, with dotted names. It is parsed and checked once."""

import re
from collections.abc import Iterator
from functools import lru_cache

import formualizer
from msgspec import Struct, structs

from pbem.core.names import counted, did_you_mean
from pbem.house_rules.language.formula_translation import engine_workbook, translated
from pbem.house_rules.mistakes import RuleMistake

LONGEST_FORMULA = 2000
OUR_FUNCTIONS = {"DICE": range(3), "DISTANCE": range(2, 3), "ALLIED": range(2, 3)}
"""Each with the numbers of arguments that it takes."""

_REFUSED = {
    **dict.fromkeys(("RAND", "RANDBETWEEN", "RANDARRAY"), "is not a roll that players can check. Use DICE"),
    **dict.fromkeys(("NOW", "TODAY"), "reads the clock, so the turn could not be replayed. Use Turn"),
    **dict.fromkeys(
        (
            "INDIRECT",
            "OFFSET",
            "CELL",
            "INFO",
            "ROW",
            "COLUMN",
            "SHEET",
            "SHEETS",
            "FORMULATEXT",
            "HYPERLINK",
        ),
        "looks outside the rule. Use a dotted name, such as province.Owner",
    ),
    **dict.fromkeys(("WEBSERVICE", "IMAGE", "RTD", "STOCKHISTORY"), "reads from outside. Take it out"),
    **dict.fromkeys(
        ("LAMBDA", "SEQUENCE", "MAKEARRAY", "EXPAND", "MUNIT"),
        "could run without end. Use a step for each row",
    ),
}
_COMMON = (
    "IF IFS AND OR NOT SUM SUMIF SUMIFS COUNT COUNTA COUNTIF COUNTIFS MIN MAX INT ROUND MOD CHOOSE INDEX "
    "IFERROR ROUNDUP ROUNDDOWN MATCH LOOKUP XLOOKUP"
)
"""Each takes 1 for any argument, so that a trial shows whether it has the right number of them."""
_OF_A_BLOCK = ("VLOOKUP", "HLOOKUP")
_NEEDS_A_BLOCK = (
    "needs a block of cells, and a rule has only columns. Name two: XLOOKUP(X, Prices.Item, Prices.Cost), "
    "or LOOKUP(X, Bands.From, Bands.Gold) for the band that a number falls in."
)
_DOTTED = re.compile(r"[^\W\d]\w*(\.\w+)*")
_SHORTHAND = re.compile(r'"[^"]*"|(?<![\w.])(\d+)[dD](\d+)(?![\w.])|\{([^\W\d]\w*)\}(?=\.)')


class Expression(Struct, frozen=True, eq=False):
    text: str
    tokens: tuple[str | int, ...]
    """A number stands for that one of the names."""
    names: tuple[str, ...]
    functions: frozenset[str]
    """Those of OUR_FUNCTIONS that it calls."""

    @property
    def name(self) -> str:
        """The name that is the whole formula, if one is."""
        return self.names[0] if self.tokens == (0,) else ""


class _Call(Struct):
    """A function or a bracket that is open, as the tokens go by."""

    function: str
    start: int
    """The token at which its latest argument began."""
    arguments: int = 0


@lru_cache(maxsize=4096)
def parse_formula(typed: str) -> Expression:
    text = " ".join(typed.strip().removeprefix("=").strip().splitlines())
    if '"' not in text:
        text = re.sub("[“”„]", '"', text)
    if not text:
        raise RuleMistake("a formula is missing. Type a number, a name or a formula there.")
    if len(text) > LONGEST_FORMULA:
        raise RuleMistake(f"a formula may have up to {LONGEST_FORMULA:,} characters. Divide it among steps.")
    try:
        expression = structs.replace(_expression(_SHORTHAND.sub(_in_full, _dotted(text))), text=text)
        formualizer.parse(translated(expression.tokens))
    except (formualizer.TokenizerError, formualizer.ParserError) as fault:
        remedy = "Check its brackets, commas and quotation marks, and write a space in a name as _."
        if re.search("too deep|height limit", str(fault)):
            remedy = "It is nested too deeply. Divide it among steps."
        raise RuleMistake(f"{quoted(text)} is not a formula. {remedy}") from None
    return expression


def _dotted(text: str) -> str:
    """`Prices[Unit cost]`, as Excel names a table's column, is `Prices.Unit_cost`."""
    if "[" not in text:
        return text
    return re.sub(
        r'"[^"]*"|(?<=\w)\[(\w[\w ]*)\]', lambda x: f".{x[1].replace(' ', '_')}" if x[1] else x[0], text
    )


def _in_full(found: re.Match[str]) -> str:
    """`2D6` as DICE, and a slot that has kept its braces, as in `{power}.Gold`, as its name."""
    count, sides, slot = found.groups()
    if (count, sides) == ("1", "66"):
        return "(DICE()*10+DICE())"
    return f"DICE({count},{sides})" if count else slot or found[0]


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'


def _expression(text: str) -> Expression:
    found = [(t.value, str(t.token_type), str(t.subtype)) for t in formualizer.tokenize(f"={text}").tokens()]
    tokens: list[str | int] = []
    names: dict[str, int] = {}
    functions, lets, dividers, brackets = set(), set(), set(), [_Call("", 0)]
    after_value = False
    for value, sort, detail in found:
        inside = brackets[-1]
        if sort == "Whitespace":
            if tokens and not str(tokens[-1]).endswith("("):
                tokens.append(" ")
            continue
        if (sort == "OpInfix" and value in (",", " ")) or (
            after_value and (sort == "Operand" or detail == "Open")
        ):
            remedy = "Write a space in a name as _."
            if joining := re.search(r"(?i)\s(and|or)\s", text):
                remedy = f"As in Excel, write {joining[1].upper()}(this, that)."
            raise RuleMistake(f"{quoted(text)} lacks a sign or a function. {remedy}")
        after_value = sort == "Operand" or detail == "Close"
        if detail == "Open":
            value = value.upper().removeprefix("_XLFN.").removeprefix("_XLWS.")
            brackets.append(_Call(value.removesuffix("("), len(tokens) + 1))
            if sort == "Func":
                functions.add(_known(brackets[-1].function))
        elif detail == "Close" and len(brackets) > 1:
            _count_arguments(brackets.pop(), len(tokens))
        elif sort == "Sep" and inside.function != "{":
            dividers.add(value)
            if len(dividers) > 1:
                remedy = "Put commas between arguments, and write 1.5 so."
                raise RuleMistake(f"{quoted(text)} has both , and ;. {remedy}")
            value, inside.arguments, inside.start = ",", inside.arguments + 1, len(tokens) + 1
        elif detail == "Range" or value == ":":
            if inside.function in _OF_A_BLOCK and inside.arguments == 1 and value.casefold() not in lets:
                raise RuleMistake(f"{inside.function} {_NEEDS_A_BLOCK}")
            if not _DOTTED.fullmatch(value):
                remedy = "Use a dotted name, such as province.Owner, or Prices.Cost for a whole column."
                raise RuleMistake(f"{quoted(text)} refers to cells. {remedy}")
            if inside.function == "LET" and inside.arguments % 2 == 0 and _is_followed_by_comma(value, text):
                lets.add(value.casefold())
            if value.casefold() not in lets:
                tokens.append(names.setdefault(value, len(names)))
                continue
            value = f"let_{value}"
        tokens.append(value)
    while tokens and tokens[-1] == " ":
        tokens.pop()
    return Expression(text, tuple(tokens), tuple(names), frozenset(functions & OUR_FUNCTIONS.keys()))


def arguments_of(expression: Expression) -> Iterator[tuple[str, list[str]]]:
    """Each call of a function, with each argument that is one name or one token, or else a blank."""
    calls: list[tuple[str, list[list[str | int]]]] = [("", [[]])]
    for token in expression.tokens:
        if token in (")", "}") and len(calls) > 1:
            function, arguments = calls.pop()
            alone = (each[0] if len(each) == 1 else "" for each in arguments)
            yield function, [expression.names[each] if isinstance(each, int) else each for each in alone]
        elif token == ",":
            calls[-1][1].append([])
        elif token != " ":
            calls[-1][1][-1].append(token)
            if str(token)[-1] in "({":
                calls.append((str(token)[:-1], [[]]))


def _is_followed_by_comma(name: str, text: str) -> bool:
    return re.search(rf"[(,;]\s*{re.escape(name)}\s*[,;]", text) is not None and "." not in name


def _count_arguments(bracket: _Call, end: int) -> None:
    count = bracket.arguments + (end > bracket.start)
    if count not in OUR_FUNCTIONS.get(bracket.function, (count,)):
        shapes = {"DICE": "count, sides", "DISTANCE": "places, places", "ALLIED": "power, power"}
        raise RuleMistake(f"write it as {bracket.function}({shapes[bracket.function]}).")
    if bracket.function in _COMMON.split() and _error_in(bracket.function, count) == "Value":
        raise RuleMistake(
            f"{bracket.function} cannot have {counted(count, 'argument')}. Write it as you would in Excel."
        )


@lru_cache(maxsize=512)
def _error_in(function: str, count: int) -> object:
    """The kind of error, if any, from calling it with that many ones."""
    book = engine_workbook()
    book.set_formula("S", 1, 1, f"={function}({','.join('1' * count)})")
    answer = book.evaluate_cell("S", 1, 1)
    return answer.get("kind") if isinstance(answer, dict) else None


def _known(function: str) -> str:
    if function in _REFUSED:
        raise RuleMistake(f"{function} {_REFUSED[function]}.")
    familiar = [*_COMMON.split(), *OUR_FUNCTIONS]
    if function not in familiar and (
        not re.fullmatch(r"[A-Z][A-Z0-9.]*", function) or _error_in(function, 0) == "Name"
    ):
        guess = did_you_mean(function, familiar)
        raise RuleMistake(f"there is no function {function}.{guess or ' Use its English name.'}")
    return function
