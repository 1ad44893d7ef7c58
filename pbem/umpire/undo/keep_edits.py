"""The workbook that an undo leaves: the run's changes taken back, and the umpire's later edits kept."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from pbem.core.book import Book
from pbem.core.problems import Refused, has_errors
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.edits import edits_for_umpire, in_words
from pbem.umpire.store.load import last_run_in, load_campaign
from pbem.umpire.store.runs import AFTER, Run
from pbem.umpire.store.secrecy import as_seen, row_at, shows
from pbem.workbook import WorkbookFile
from pbem.workbook.merge.three_way import Conflict, take_back


class Restored(Struct, frozen=True):
    campaign: Campaign
    edits: list[str] | None
    conflicts: list[str] = []
    rebuilt: bool = False
    """The present workbook could not be used, so it is the one from before the run."""


def keep_later_edits(before: Campaign, run: Run, present: WorkbookFile | None) -> Restored:
    """`before` holds the workbook from before the run, and `present` is None if it is past reading."""
    with suppress(Refused):
        left = WorkbookFile(run.folder / AFTER / run.record.workbook)
        if present and present.data == left.data:
            return Restored(before, None)
        if present and not _is_older(present, before):
            return _merge(before, left, present)
    return Restored(before, [], rebuilt=True)


def _is_older(present: WorkbookFile, before: Campaign) -> bool:
    """An old copy differs from the run's workbook by whole turns, which are nobody's edits."""
    turn = present.read(before.rules.layout)[0].settings.turn
    return last_run_in(present) < before.settings.last_run and turn <= before.settings.turn


def _merge(before: Campaign, left: WorkbookFile, present: WorkbookFile) -> Restored:
    rules, plays = before.rules, _umpire_plays(before, present)
    merged = take_back(rules.layout, before.workbook, left, present)
    with TemporaryDirectory() as scratch:
        file = Path(scratch) / (before.workbook if merged.rebuilt else present).path.name
        file.write_bytes(merged.data)
        campaign = load_campaign(before.folder, file)
    old, (new, faults) = left.read(rules.layout)[0], present.read(rules.layout)
    edits = edits_for_umpire(rules, old, new, plays, sound=not has_errors(faults))
    conflicts = _in_sight(merged.conflicts, before, old, plays) if plays else merged.conflicts
    return Restored(campaign, [*map(in_words, edits)], [*map(_in_words, conflicts)], merged.rebuilt)


def _umpire_plays(before: Campaign, present: WorkbookFile) -> str:
    """A name that cannot be read still means that the umpire plays."""
    settings = present.read(before.rules.layout)[0].settings
    return settings.umpire_plays or present.setting("Umpire plays")[0]


def _in_sight(conflicts: list[Conflict], before: Campaign, left: Book, power: str) -> list[Conflict]:
    """Even to say that the run changed a cell is to tell what happened there."""
    rules = before.rules
    earlier, later = (rules.dump(rules.view(state, power)) for state in (before.state, rules.load(left)[0]))

    def is_known(conflict: Conflict) -> bool:
        old, new = (row_at(book, conflict.sheet, conflict.row) for book in (before.book, left))
        if new is None:
            return conflict.sheet == "Settings"
        seen = as_seen(new, later)
        if seen is None or seen.label() != new.label() or not shows(later, new, conflict.field):
            return False
        return old is None or shows(earlier, old, conflict.field)

    return [conflict for conflict in conflicts if is_known(conflict)]


def _in_words(conflict: Conflict) -> str:
    cell = conflict.name if conflict.sheet == "Settings" else f"{conflict.column} of {conflict.name}"
    was, left, now = (text or "blank" for text in (conflict.before, conflict.left, conflict.now))
    run = f"the run changed it from {was} to {left}"
    outcome = {
        "kept": f"{run}, and you to {now}. It is still {now}",
        "put back": f"{run}, and you to {now}. It is {was} again",
        "row removed": f"you changed it to {now}, but the run added that row, so the row has gone",
        "row deleted": f"{run}, and you deleted its row. It stays deleted",
    }
    return f"{conflict.sheet}, {cell}: {outcome[conflict.outcome]}"
