"""The Show sheet of a campaign's workbook."""

from typing import Any

from msgspec import structs

from pbem.core.book import Book, Layout
from pbem.core.problems import Problem
from pbem.core.records import ShowRow
from pbem.core.ruleset import RuleSet
from pbem.core.settings import Settings
from pbem.core.show_sheet import TableToShow, tables_to_show
from pbem.workbook import WorkbookFile


def layout_with_show(layout: Layout) -> Layout:
    return structs.replace(layout, sheets=tuple(dict.fromkeys([*layout.sheets, ShowRow])))


def with_show(rules: RuleSet[Any], workbook: WorkbookFile) -> RuleSet[Any]:
    """Only if the workbook has the sheet, so that a club's Shop or Snow is not taken for a slip.

    Nor is a sheet that Show names: it is declared to be the umpire's own.
    """
    if not workbook.has_sheet(ShowRow, rules.layout):
        return rules
    alone = Layout(Settings, (ShowRow,), required=())
    named: dict[str, tuple[str, ...]] = {row.source: () for row in workbook.book(alone).rows(ShowRow)}
    return rules.with_layout(
        structs.replace(layout_with_show(rules.layout), own={**named, **rules.layout.own})
    )


def read_shown_tables(
    workbook: WorkbookFile, layout: Layout, book: Book
) -> tuple[list[TableToShow], list[Problem]]:
    return tables_to_show(
        book, layout, workbook.sheet_names(), lambda sheet: workbook.displayed(sheet, layout)
    )
