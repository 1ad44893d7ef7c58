"""H7: working a formula out, with formualizer."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from functools import lru_cache
from threading import RLock
from typing import Any, cast

import formualizer

from pbem.core.own_data import Date, Value
from pbem.house_rules.language.formula_translation import engine_workbook, translated
from pbem.house_rules.language.formulas import Expression, parse_formula, quoted
from pbem.house_rules.language.values import Values, as_number, plain_number, within_length
from pbem.house_rules.mistakes import RuleMistake

_ERRORS = {
    "Div": "divides by zero. Guard it with IF or IFERROR",
    "Na": "looks for something that is not there (#N/A). Guard it with IFERROR",
    "Num": "gives a number that cannot be (#NUM!). Guard it with IFERROR",
    "Value": "has text where a number is wanted, or a function has the wrong arguments (#VALUE!). Correct it",
}
_WHOLE = re.compile("[0-9]{1,15}")
Functions = Callable[[str, Sequence[Values]], Value]
"""Works out one of OUR_FUNCTIONS."""


class _Program:
    """A formula in a workbook of its own. Values reach it by a call, so none is ever read as a formula."""

    def __init__(self, expression: Expression, empty: tuple[int, ...], lists: tuple[int, ...]) -> None:
        self._lock = RLock()  # The desk answers on several threads.
        self._inputs: list[object] = []
        self._functions: Functions | None = None
        self._results: list[object] = []
        self._stops: list[Exception] = []
        self._rolls: dict[object, object] = {}
        self._book = engine_workbook()
        self._register("PBEM_NAME", lambda number: self._inputs[int(number)])
        self._register("PBEM_RESULT", self._results.append)
        self._register("PBEM_EACH", _for_each_item)
        self._register("PBEM_EXACT", _to_15_figures)
        self._register("PBEM_TEXT", self._of_bounded_length)
        if "DICE" in expression.functions:
            self._register("DICE", self._roll)
        for name in expression.functions - {"DICE"}:
            self._register(name, lambda *arguments, name=name: self._call(name, arguments))
        self._book.set_formula("S", 1, 1, translated(expression.tokens, empty, lists))

    def _register(self, name: str, function: Callable[..., Any]) -> None:
        self._book.register_function(name, function, min_args=0, max_args=4, volatile=True)

    def _of_bounded_length(self, value: object = None) -> object:
        try:
            within_length(max((each for each in _flat(value) if isinstance(each, str)), key=len, default=""))
        except RuleMistake as mistake:
            self._stops.append(mistake)
            raise
        return value

    def _roll(self, place: object, *arguments: object) -> object:
        """formualizer may work out a part of a formula twice, so each DICE is told its place in it."""
        if place not in self._rolls:
            self._rolls[place] = self._call("DICE", arguments)
        return self._rolls[place]

    def _call(self, name: str, arguments: Sequence[object]) -> object:
        try:
            assert self._functions is not None
            if failed := next((each for each in _flat(list(arguments)) if isinstance(each, dict)), None):
                return failed
            return self._functions(name, [_result(each, name) for each in arguments])
        except Exception as stop:  # formualizer would turn it into #VALUE!, which IFERROR could hide.
            self._stops.append(stop)
            raise

    def run(self, values: Sequence[Values], functions: Functions) -> object:
        with self._lock:
            self._inputs, self._functions = [_input(value) for value in values], functions
            self._results.clear()
            self._stops.clear()
            self._rolls.clear()
            answer = self._book.evaluate_cell("S", 1, 1)
            if self._stops:
                raise self._stops[0]
            return self._results[-1] if self._results else answer


_program = lru_cache(maxsize=4096)(_Program)


def work_out(expression: Expression, values: Sequence[Values], functions: Functions) -> Values:
    """`values` are those of the expression's names. What `functions` raises comes through."""
    if expression.name:
        return values[0]
    if _WHOLE.fullmatch(expression.text):
        return int(expression.text)
    empty = tuple(number for number, value in enumerate(values) if value == ())
    lists = tuple(number for number, value in enumerate(values) if value and isinstance(value, tuple))
    try:
        answer = _program(expression, empty, lists).run(values, functions)
    except (RuntimeError, formualizer.ExcelEvaluationError, formualizer.FormualizerHostError):
        answer = {}
    return _result(answer, expression.text)


def _input(value: Values) -> object:
    if isinstance(value, tuple):
        return [[as_number(each) if isinstance(each, Date) else each] for each in value]
    return as_number(value) if isinstance(value, Date) else value


def _for_each_item(function: str, *arguments: object) -> list[list[object]]:
    columns = [_flat(each) for each in arguments]
    program = _program(parse_formula(f"{function}({','.join('xyz'[: len(columns)])})"), (), ())
    rows = zip(*(each * max(map(len, columns)) if len(each) == 1 else each for each in columns), strict=True)
    return [[program.run(cast(Sequence[Values], row), lambda *_: None)] for row in rows]


def _to_15_figures(value: object = None) -> object:
    if isinstance(value, list):
        return [_to_15_figures(each) for each in value]
    return float(f"{value:.15g}") if isinstance(value, float) else value


def _flat(answer: object) -> list[object]:
    found = [answer]
    while list in map(type, found):
        found = [item for each in found for item in (each if isinstance(each, list) else (each,))]
    return found


def _result(answer: object, text: str) -> Values:
    if isinstance(answer, list):
        return tuple(_value(each, text) for each in _flat(answer))
    return _value(answer, text)


def _value(answer: object, text: str) -> Value:
    match answer:
        case float():
            return plain_number(answer)
        case None | str() | int():
            return answer
        case datetime():
            return Date(answer)
        case date():
            return Date(datetime.combine(answer, time()))
    fault = _ERRORS.get(answer.get("kind", "")) if isinstance(answer, dict) else None
    raise RuleMistake(f"{quoted(text)} {fault or 'cannot be worked out. Try it in smaller parts'}.")
