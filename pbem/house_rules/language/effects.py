"""H8: the effects of a Do cell, as they are written."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct, structs

from pbem.core.names import did_you_mean
from pbem.house_rules.language.formulas import Expression, parse_formula, quoted
from pbem.house_rules.mistakes import RuleMistake

Wording = tuple[str | Expression, ...]
"""A text, with the formulas to be filled in."""


class ChangeCell(Struct, frozen=True):
    verb: Literal["set", "add", "take"]
    cell: str
    value: Expression


class NewRow(Struct, frozen=True):
    sheet: str
    cells: tuple[tuple[str, Expression], ...]


class RemoveRow(Struct, frozen=True):
    row: str


class RollOnTable(Struct, frozen=True):
    roll: Expression
    table: str


class CallBattle(Struct, frozen=True):
    attacker: Expression
    defender: Expression
    province: Expression | None


class Say(Struct, frozen=True):
    verb: Literal["tell", "announce", "ask umpire"]
    text: Wording
    to: Expression | None = None


class EndCampaign(Struct, frozen=True):
    pass


class OnlyIf(Struct, frozen=True):
    condition: Expression
    governs: int
    """How many of the effects after it are passed over if the condition is false."""


class Repeat(Struct, frozen=True):
    times: Expression
    governs: int
    """How many of the effects after it are repeated."""


Effect = ChangeCell | NewRow | RemoveRow | RollOnTable | CallBattle | Say | EndCampaign | OnlyIf | Repeat

_SHAPES = {
    "set": "set CELL to X",
    "add": "add X to CELL",
    "take": "take X from CELL",
    "new": "new Sheet with Column = X, Column = X",
    "remove": "remove ROW",
    "roll": "roll X on Table",
    "battle": "battle POWER against POWER",
    "tell": "tell POWER: text",
    "announce": "announce: text",
    "ask": "ask umpire: text",
    "end": "end campaign",
    "clear": "clear CELL",
    "if": "if X then EFFECT",
    "repeat": "repeat X times: EFFECT",
}
_GOVERNING: dict[str, tuple[str, type[OnlyIf | Repeat]]] = {
    "if": (r",?\sthen\s", OnlyIf),
    "repeat": (r"\stimes?(\s*[:,]|\s)", Repeat),
}
"""Those that govern the rest of their line, each with the words that end its formula."""
_OTHER_VERBS = {"subtract": "take", "deduct": "take"}
_SAYINGS = ("tell", "announce", "ask")
_NOTHING = re.compile(r"(?i)([-\u2013\u2014]|none|nothing( happens)?|no effect)\.?")
_FIRST_WORD = re.compile(r"[\s;=]*([^\W\d]*)")
_MARKS = re.compile(r'"[^"]*"?|“[^”]*”?|[(){}]')


def parse_effects(cell: str) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    rest = "" if _NOTHING.fullmatch(cell.strip()) else "\n".join(cell.splitlines())
    while rest.strip("; \t\n"):
        line, rest = _line(rest)
        effects += line
    return tuple(effects)


def _line(rest: str) -> tuple[list[Effect], str]:
    """The effects of the first line, and the lines after it."""
    effects: list[Effect] = []
    while True:
        verb, rest = _verb(rest)
        if verb in _GOVERNING and (parts := cut(rest, _GOVERNING[verb][0])) and parts[1].strip("; \t\n"):
            effects.append(_GOVERNING[verb][1](parse_formula(parts[0]), 0))
            rest = parts[1]
            continue
        words = rest.partition("\n")[0] if verb in _SAYINGS else (cut(rest, "[;\n]") or (rest,))[0]
        rest = rest[len(words) :]
        effect = _effect(verb, words.strip() if verb in _SAYINGS else words.strip().removesuffix("."))
        if effect is None:
            raise RuleMistake(f"{quoted(f'{verb} {words.strip()}')} cannot be read. Write: {_SHAPES[verb]}.")
        effects.append(effect)
        if re.match(r"[; \t]*(\n|$)", rest):
            break
    for place, each in enumerate(effects):
        if isinstance(each, OnlyIf | Repeat):
            effects[place] = structs.replace(each, governs=len(effects) - place - 1)
    return effects, rest


def _verb(text: str) -> tuple[str, str]:
    """The word that begins an effect, and what follows it."""
    first = _FIRST_WORD.match(text)
    assert first is not None
    verb, rest = first[1].casefold(), text[first.end() :]
    verb = _OTHER_VERBS.get(verb, verb)
    if verb not in _SHAPES:
        line = (first[1] + rest).partition("\n")[0]
        guess = did_you_mean(verb, _SHAPES) or f" Begin it with one of: {', '.join(_SHAPES)}."
        if sum_ := re.fullmatch(r"(\w+(?:\.\w+)+) ?= ?([^;]{1,80})", line):
            guess = f" Write: set {sum_[1]} to {sum_[2]}"
        raise RuleMistake(f"{quoted(line)} is not an effect.{guess}")
    return verb, rest


def _effect(verb: str, words: str) -> Effect | None:
    if verb == "set" and (parts := cut(words, r"\sto\s")):
        return ChangeCell("set", _name(parts[0]), parse_formula(parts[1]))
    if verb == "add" and (parts := cut(words, r"\sto\s")):
        return ChangeCell("add", _name(parts[1]), _amount(parts[0]))
    if verb == "take" and (parts := cut(words, r"\sfrom\s")):
        return ChangeCell("take", _name(parts[1]), _amount(parts[0]))
    if verb == "clear" and words:
        return ChangeCell("set", _name(words), parse_formula('""'))
    if verb == "new" and words:
        return _new_row(*cut(words, r"\swith\s") or (words, ""))
    if verb == "remove" and words:
        return RemoveRow(_name(words))
    if verb == "roll" and (parts := cut(words, r"\son\s")):
        roll = re.sub(r"(?i)^(?:a )?(?=d\d)", "1", parts[0])  # Here D6 can only be a die.
        return RollOnTable(parse_formula(roll), parts[1].strip().strip('"“”'))
    if verb == "battle" and (parts := cut(words, r"\s(against|versus|vs?\.?)\s")):
        defender, province = cut(parts[1], r"\sin\s") or (parts[1], "")
        place = parse_formula(province) if province else None
        return CallBattle(parse_formula(parts[0]), parse_formula(defender), place)
    if verb == "end":
        return EndCampaign() if re.fullmatch(r"(?i)(the\s+)?campaign\.?", words) else None
    return _saying(verb, *parts) if (parts := cut(words, ":")) and parts[1].strip() else None


def _saying(verb: str, whom: str, text: str) -> Say | None:
    if verb == "tell" and whom.strip():
        return Say("tell", parse_wording(text), parse_formula(whom))
    if verb == "announce" and not whom:
        return Say("announce", parse_wording(text))
    if verb == "ask" and re.fullmatch(r"(?i)(the\s+)?umpire\s*", whom):
        return Say("ask umpire", parse_wording(text))
    return None


def _new_row(sheet: str, cells: str) -> NewRow | None:
    pairs = [part.partition("=") for part in divided(cells, ",")]
    if not all(heading.strip() and equals for heading, equals, _ in pairs):
        return None
    return NewRow(sheet.strip(), tuple((heading.strip(), parse_formula(x)) for heading, _, x in pairs))


def _amount(text: str) -> Expression:
    if share := re.fullmatch(r"(\d{1,3}(?:\.\d{1,3})?) ?%", text.strip()):
        remedy = f"Say of what, as in army.AP * {share[1]}%, or else write {float(share[1]) / 100:g}."
        raise RuleMistake(f"{share[0]} alone is a fraction of 1, and no share of the cell. {remedy}")
    return parse_formula(text)


def _name(text: str) -> str:
    """A heading may keep its spaces here, where no formula can follow it."""
    if re.fullmatch(r"\w+(\.\w[\w ]*)+", text.strip()):
        text = "_".join(text.split())
    if name := parse_formula(text).name:
        return name
    raise RuleMistake(f"{quoted(text.strip())} is not a cell or a row. Name one, such as province.Fort.")


def parse_wording(text: str) -> Wording:
    parts: list[str | Expression] = []
    before, brace, rest = text.strip().partition("{")
    while brace:
        inside = cut(rest, "}")
        if inside is None:
            raise RuleMistake(f"{quoted('{' + rest)} has no closing brace. Add the }}.")
        parts += [before, parse_formula(inside[0])]
        before, brace, rest = inside[1].partition("{")
    return (*parts, before)


def cut(text: str, divider: str) -> tuple[str, str] | None:
    """The text before and after the first divider that is outside quotes, brackets and braces."""
    search: Callable[[str, int, int], re.Match[str] | None] = re.compile(divider, re.IGNORECASE).search
    for start, end in _outside(text):
        if found := search(text, start, end):
            return text[: found.start()], text[found.end() :]
    return None


def divided(text: str, divider: str) -> list[str]:
    """The parts between dividers, less the blank ones."""
    parts = []
    while halves := cut(text, divider):
        parts.append(halves[0])
        text = halves[1]
    return [part.strip() for part in (*parts, text) if part.strip()]


def _outside(text: str) -> Iterator[tuple[int, int]]:
    """The stretches outside quotes, brackets and braces. One that closes nothing counts as outside."""
    start = depth = 0
    for mark in _MARKS.finditer(text):
        closes = mark[0] in ")}"
        if not depth:
            yield start, mark.end() if closes else mark.start()
        depth = max(0, depth - 1) if closes else depth + (mark[0] in "({")
        start = mark.end()
    if not depth:
        yield start, len(text)
