"""Reads a campaign's Words sheet and its Game, which must be known before the other sheets are read."""

from typing import Any

from msgspec import structs

from pbem.core.book import Layout
from pbem.core.ruleset import RuleSet
from pbem.core.settings import Settings
from pbem.core.words import PLURALS, Words
from pbem.core.words_sheet import WordRow, layout_with_words, words_in
from pbem.workbook import WorkbookFile

_ALONE = Layout(Settings, (WordRow,), required=())


def read_words(workbook: WorkbookFile) -> Words:
    if workbook.has_sheet(WordRow, _ALONE):
        tabs = (plural.title() for plural in PLURALS.values())
        usual = frozenset(tab for tab in tabs if workbook.tabs_for(tab, _ALONE))
        return structs.replace(words_in(workbook.book(_ALONE))[0], usual_tabs=usual)
    return Words(game=workbook.setting("Game")[0])


def with_words(rules: RuleSet[Any], workbook: WorkbookFile, words: Words) -> RuleSet[Any]:
    """Only if the workbook has the sheet, so that a club's Works or Wards is not taken for a slip."""
    if not workbook.has_sheet(WordRow, _ALONE):
        return rules
    return rules.with_layout(layout_with_words(rules.layout, words))
