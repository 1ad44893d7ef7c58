"""Finding whether a workbook has house rules, and which of the umpire's own sheets and columns they need."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import structs

from pbem.core.book import Book, Layout
from pbem.core.names import listed
from pbem.core.problems import Problem, warning
from pbem.core.records import Battle, OrderRow, ShowRow
from pbem.core.ruleset import RuleSet
from pbem.core.sheets import Row, fields_of, own_sheet
from pbem.core.victory_scale import RESULT, ResultRow
from pbem.house_rules.book.schema import (
    ARMIES,
    OWNER_HEADINGS,
    PLACE_HEADINGS,
    POWERS,
    PROVINCES,
    SETTINGS,
    Schema,
    SheetColumn,
    formula_settings,
    key,
)
from pbem.house_rules.records import (
    BATTLES,
    CALLED_BY,
    END,
    ORDER_OF_PLAY,
    PROGRESS,
    RULE_SHEETS,
    START,
    with_house_settings,
)

if TYPE_CHECKING:
    from pbem.house_rules.reading.rulebook import Rulebook


class WorkbookSource(Protocol):
    def sheet_names(self) -> list[str]: ...
    def setting_names(self) -> list[str]: ...
    def setting(self, title: str) -> tuple[str, str]: ...
    def tabs_for(self, sheet: str, layout: Layout) -> list[str]: ...
    def headings(self, sheet: str, layout: Layout) -> tuple[str, ...]: ...
    def book(self, layout: Layout) -> Book: ...


def with_house_rules(rules: RuleSet[Any], source: WorkbookSource) -> RuleSet[Any]:
    """The rule set itself, if the workbook has no house rules."""
    sheets = [record for record in RULE_SHEETS if _is_in(source, record, rules.layout)]
    titles = [title for _, title, _ in formula_settings(rules.layout)]
    titles += [ORDER_OF_PLAY.title, PROGRESS["resume_at"].title]
    texts = (source.setting(name)[0] for title in titles for name in rules.layout.names_for(title))
    if not sheets and all(re.fullmatch(r"[-+]?[\d.]*", text) for text in texts):
        return rules
    from pbem.house_rules.rule_set import HouseRuleSet  # formualizer takes time to import

    layout = structs.replace(rules.layout, settings=with_house_settings(rules.layout.settings))
    rulebook, layout = _read_rules(rules, source, _with_sheets(layout, *sheets))
    return HouseRuleSet(rules, rulebook, layout, paused=bool(source.setting(PROGRESS["resume_at"].title)[0]))


def _is_in(source: WorkbookSource, record: type[Row], layout: Layout) -> bool:
    """A sheet of the umpire's own may have the name. Ours has two of our headings, or the first alone."""
    if any(key(other.sheet) == key(record.sheet) for other in layout.sheets):
        return False
    ours = [key(field.column.title) for field in fields_of(record)]
    typed = set(map(key, source.headings(record.sheet, layout)))
    return len(typed.intersection(ours)) > 1 and (ours[0] in typed or "do" in typed)


def _read_rules(rules: RuleSet[Any], source: WorkbookSource, layout: Layout) -> tuple["Rulebook", Layout]:
    from pbem.house_rules.language.effects import CallBattle, Say
    from pbem.house_rules.reading.rule_reader import RuleReader

    small = tuple(record for record in layout.sheets if record in (*RULE_SHEETS, ShowRow))
    book = source.book(structs.replace(layout, sheets=small, required=(), own={}))
    phases = [phase for phase in rules.phases if phase not in (START, END)]
    whens = (START, *dict.fromkeys((*phases, BATTLES)), END)
    whole, added = _with_everything(source, layout), []
    while True:
        schema = Schema(whole)
        reader = RuleReader(book, schema, whens, PROVINCES if rules.solo else POWERS)
        reader.settings(whole)
        rulebook = reader.rulebook()
        if not (missing := [each for each in reader.names.missing if each not in added]):
            break
        for sheet, heading in missing:
            whole = _with_own(whole, sheet, heading)
        added += missing
    declared = layout.sheets
    if any(isinstance(effect, Say) and effect.verb == "ask umpire" for effect in reader.effects):
        layout = _with_sheets(layout, OrderRow)
    called = key(CALLED_BY) in map(key, source.headings(Battle.sheet, layout))
    by_hand = ResultRow in declared and all(record.sheet != Battle.sheet for record in declared)
    if called or by_hand or any(isinstance(effect, CallBattle) for effect in reader.effects):
        layout = _with_own(_with_sheets(layout, Battle), Battle.sheet, CALLED_BY)
    named = {column.sheet for column in reader.names.used}
    if any(record.sheet in named or rulebook.problems for record in layout.sheets[len(declared) :]):
        # A formula may name the sheet, which was then missing or taken for one of the umpire's own.
        return _read_rules(rules, source, layout)
    layout = _with_used(layout, schema, reader.names.used)
    if ResultRow in layout.sheets:
        layout = _with_own(layout, Battle.sheet, RESULT)
    notes = (
        warning(sheet, f'there is no column "{heading}" yet. pbem will add it when a rule first fills it in.')
        for sheet, heading in added
        if heading != "Status"
    )
    warnings = (*notes, *_unread_headings(source, layout), *_unused_losses(rules.layout, book))
    return structs.replace(rulebook, problems=(*rulebook.problems, *warnings)), layout


def _unused_losses(layout: Layout, book: Book) -> Iterator[Problem]:
    """Only a rule set's own battles have armies in them."""
    with_losses = [row for row in book.rows(ResultRow) if row.winner_loses or row.loser_loses]
    if with_losses and not {ARMIES, Battle.sheet} <= {record.sheet for record in layout.sheets}:
        remedy = "Put the losses in Do, as in `take 10 from loser.Armies.AP`, and clear these columns."
        yield warning(ResultRow.sheet, f"this game's battles have no armies, so nobody loses any. {remedy}")


def _unread_headings(source: WorkbookSource, layout: Layout) -> Iterator[Problem]:
    """A step whose If is headed Condition would be done for every row."""
    for record in (record for record in RULE_SHEETS if record in layout.sheets):
        ours = {key(field.column.title): field.column for field in fields_of(record)}
        typed = {key(heading): heading for heading in source.headings(record.sheet, layout)}
        lacking = [column.title for each, column in ours.items() if each not in typed and not column.rare]
        for each, heading in typed.items():
            if lacking and each not in ours and not each.startswith(("note", "comment")):
                remedy = f"If it is meant to be {listed(lacking, 'or')}, rename it. If not, call it Notes."
                yield warning(record.sheet, f'the column "{heading}" is not read. {remedy}')


def _with_sheets(layout: Layout, *records: type[Row]) -> Layout:
    known = {record.sheet for record in layout.sheets}
    return structs.replace(layout, sheets=(*layout.sheets, *(r for r in records if r.sheet not in known)))


def _with_own(layout: Layout, sheet: str, *headings: str) -> Layout:
    """A heading that is there already takes this spelling."""
    by_key = {key(heading): heading for heading in (*layout.own.get(sheet, ()), *headings) if key(heading)}
    return structs.replace(layout, own={**layout.own, sheet: tuple(by_key.values())})


def _with_everything(source: WorkbookSource, layout: Layout) -> Layout:
    """With every sheet, heading and setting that the workbook has. No workbook is read with this."""
    whole = _with_own(layout, SETTINGS, *source.setting_names())
    ours = set(source.tabs_for(SETTINGS, layout))
    for record in layout.sheets:
        ours.update(source.tabs_for(record.sheet, layout))
        if not record.log or record.sheet == Battle.sheet:
            whole = _with_own(whole, record.sheet, *source.headings(record.sheet, layout))
    for tab in source.sheet_names():
        if tab not in ours and (headings := source.headings(tab, layout)):
            whole = _with_own(_with_sheets(whole, own_sheet(tab, headings[0])), tab, *headings[1:])
    if ResultRow in layout.sheets:
        whole = _with_own(whole, Battle.sheet, RESULT)
    return whole


def _with_used(layout: Layout, schema: Schema, used: set[SheetColumn]) -> Layout:
    """With the columns that the rules name, and those that say whose a row is, where, and if it lives."""
    for sheet in (*schema.sheets.values(), schema.settings):
        if not used.isdisjoint(sheet.columns.values()):
            always = (*OWNER_HEADINGS, *PLACE_HEADINGS, "Status") if sheet.record else ()
            columns = [c for c in sheet.columns.values() if c in used or key(c.title) in map(key, always)]
            layout = _with_sheets(layout, sheet.record) if sheet.record else layout
            layout = _with_own(layout, sheet.name, *(column.title for column in columns if not column.field))
    return layout
