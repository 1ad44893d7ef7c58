"""Finding rule sets, ours and the club's own, through the `pbem.rules` entry point."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from msgspec import structs

from pbem.core.book import Book
from pbem.core.names import did_you_mean, fold, listed
from pbem.core.problems import Problem, Refused, error
from pbem.core.ruleset import RuleSet
from pbem.core.words import using
from pbem.core.words_sheet import words_in
from pbem.house_rules.loading import with_house_rules
from pbem.umpire.store.club_words import read_words, with_words
from pbem.umpire.store.shown_tables import with_show
from pbem.workbook import WorkbookFile

MAIN = "seasons"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {fold(point.name): point for point in entry_points(group="pbem.rules")}


def rule_set_names() -> list[str]:
    """The main one first."""
    return sorted((point.name for point in _installed().values()), key=lambda name: (name != MAIN, name))


def rule_set(name: str, where: str = "", also: Iterable[str] = ()) -> RuleSet[Any]:
    """`also` are other names that the umpire may have meant."""
    point = _installed().get(fold(name or MAIN))
    if point is None:
        names = [*rule_set_names(), *also]
        choice = did_you_mean(name, names) or f" Choose {listed(names, 'or')}."
        raise Refused(error(where, f'there is no rule set "{name}".{choice}'))
    rules: RuleSet[Any] = point.load()
    return rules


def load_position(workbook: WorkbookFile) -> tuple[RuleSet[Any], Book, Any, list[Problem]]:
    """A workbook's rule set, its tables, its state, and what is wrong with them."""
    words = read_words(workbook)
    with using(words):
        return _load_position(with_words(rule_set(*workbook.setting("Rules")), workbook, words), workbook)


def _load_position(
    rules: RuleSet[Any], workbook: WorkbookFile
) -> tuple[RuleSet[Any], Book, Any, list[Problem]]:
    rules = with_show(rules, workbook)
    rules = with_house_rules(rules, workbook)
    book, unreadable = workbook.read(rules.layout)
    book = structs.replace(book, layout=rules.layout)
    state, unplayable = rules.load(book)
    return rules, book, state, [*unreadable, *words_in(book)[1], *unplayable]
