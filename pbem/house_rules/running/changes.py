"""H18: telling the umpire of every cell that a rule changed, and each power of those that it may see."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from pbem.core.events import Event
from pbem.core.names import fold
from pbem.core.ruleset import UMPIRE
from pbem.core.words import phrased
from pbem.house_rules.book.schema import SETTINGS, SheetColumn
from pbem.house_rules.book.visibility import Shown, Viewer
from pbem.house_rules.book.working_book import CellChange
from pbem.house_rules.events import CellsChanged, ChangedCell, RuleFired
from pbem.house_rules.language.values import as_text
from pbem.house_rules.records import PROGRESS


class Firing(Struct):
    """All that one rule did at one When."""

    rule: str
    when: str
    times: int = 0
    changes: list[CellChange] = []
    secret: bool = False


def fired(firing: Firing) -> RuleFired:
    return _fired(firing, tuple(map(_in_words, _net(firing.changes))))


def _fired(firing: Firing, cells: tuple[ChangedCell, ...]) -> RuleFired:
    return RuleFired(rule=firing.rule, when=firing.when, times=firing.times, cells=cells, seen_by=())


def change_events(
    firings: Sequence[Firing], readers: Sequence[str], viewer_of: Callable[[str], Viewer], shown: Shown
) -> Iterator[Event]:
    for firing in firings:
        net = [(change, _in_words(change)) for change in _net(firing.changes)]
        yield _fired(firing, tuple(cell for _, cell in net))
        if firing.secret:
            continue
        changes = [
            (change, column, cell)
            for change, cell in net
            if (column := change.column or change.row.sheet.first) in shown
            or (column.field and not change.row.sheet.own)
        ]
        # Most cells are their owners' alone, and no other reader need be asked about those.
        owned, by_column = defaultdict(list), defaultdict(list)
        for place, (change, column, _) in enumerate(changes):
            by_column[change.row.sheet, column].append(place)
            for power in (change.row.owner, change.row.commander):
                owned[fold(power)].append(place)
        for reader in readers if changes else ():
            viewer = viewer_of(reader)
            others = (places for each, places in by_column.items() if viewer.may_see_of_others(*each))
            candidates = map(changes.__getitem__, sorted({*owned[fold(reader)]}.union(*others)))
            seen = (cell for change, column, cell in candidates if _is_seen(viewer, change, column))
            if cells := tuple(seen):
                yield CellsChanged(rule=firing.rule, cells=cells, solo=reader == UMPIRE, seen_by=(reader,))


def _is_seen(viewer: Viewer, change: CellChange, column: SheetColumn) -> bool:
    row = change.row
    knows_the_row = not row.sheet.own or viewer.sees(row, row.sheet.first)
    return knows_the_row and viewer.sees(row, column) and viewer.sees_move(change)


def _net(changes: Iterable[CellChange]) -> list[CellChange]:
    """Each cell once, from its first value to its last. pbem's own records are left out."""
    net: dict[object, CellChange] = {}
    for change in changes:
        if not change.row.sheet.log and not (change.column and change.column.field in PROGRESS):
            old = net.get((change.row, change.column), change).old
            net[change.row, change.column] = CellChange(change.row, change.column, old, change.new)
    return [change for change in net.values() if not change.column or change.old != change.new]


def _in_words(change: CellChange) -> ChangedCell:
    sheet = change.row.sheet
    noun, name = ("setting", "") if sheet.name == SETTINGS else (sheet.first.title.lower(), change.row.name)
    noun = noun if sheet.own else phrased(noun)
    if change.column is None:
        return ChangedCell(noun, name)
    title = phrased(change.column.title) if change.column.field else change.column.title
    return ChangedCell(noun, name, title, as_text(change.old), as_text(change.new))
