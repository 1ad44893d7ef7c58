"""`pbem new --from`: a campaign's workbook made from one that the umpire already keeps."""

from pbem.core.names import tidy
from pbem.core.records import Power
from pbem.umpire.store.club_words import read_words, with_words
from pbem.umpire.store.rule_sets import load_position, rule_set
from pbem.workbook import WorkbookFile
from pbem.workbook.adopt import powers_named, with_needed_sheets

BY_HAND = "manual"


def adopted(file: WorkbookFile, rules: str) -> bytes:
    """With Settings and Powers. If it has a Name it keeps it, and its Rules unless others are given."""
    typed, where = file.setting("Rules")
    chosen = rule_set(rules or typed or BY_HAND, "--rules" if rules else where)
    chosen = with_words(chosen, file, read_words(file))
    name = file.setting("Name")[0] or tidy(file.path.stem.replace("_", " "))
    settings = chosen.layout.settings(name=name, rules=chosen.name)
    file = with_needed_sheets(file, chosen.layout, settings)

    book, _ = file.read(chosen.layout)
    before = book.with_settings(rules=typed and book.settings.rules)  # so that even the default is written
    after = book.with_settings(name=name, rules=chosen.name)
    if not book.rows(Power):
        record = next(sheet for sheet in chosen.layout.sheets if issubclass(sheet, Power))
        after = after.with_rows(Power, (record(name=each) for each in powers_named(file, chosen.layout)))
    file = file.patched(chosen.layout, before, after).file

    # Sheets such as Show are part of the layout only once they are found.
    return with_needed_sheets(file, load_position(file)[0].layout, settings).data
