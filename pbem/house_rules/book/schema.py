"""H7: the sheets and columns that rules may name, and what a dotted name means."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct

from pbem.core.book import Layout
from pbem.core.kinds import Formula, Kind, Many, Ref, Text, Untyped
from pbem.core.names import did_you_mean, fold
from pbem.core.sheets import OwnRow, Row, fields_of
from pbem.house_rules.mistakes import RuleMistake

POWERS, PROVINCES, ARMIES, TREASURIES, SETTINGS = "Powers", "Provinces", "Armies", "Treasuries", "Settings"
OWNER_HEADINGS, PLACE_HEADINGS = ("Power", "Owner"), ("Location", "Province")
_NOT_FOR_RULES = ("Actions", "Steps", "Tables", "Show", "Dice", "Notices")


@lru_cache(maxsize=8192)
def key(title: str) -> str:
    """A name as it is compared, so that `Victory_points` is Victory points."""
    return re.sub(r"[\W_]+", "", fold(title))


def _singulars(plural: str) -> list[str]:
    """`Heroes` may be of `heroe` or of `hero`: the wrong guess is a word that nobody types."""
    endings = (("ies", "y"), ("s", ""), ("es", ""), ("men", "man"))
    guesses = (plural.removesuffix(many) + one for many, one in endings if plural.endswith(many))
    return [guess for guess in guesses if guess not in ("", "me", "turn")]


class SheetColumn(Struct, frozen=True, eq=False):
    sheet: str
    title: str
    field: str = ""
    """Blank for a column of the umpire's own."""
    kind: Kind = Untyped()
    default: Any = None
    quiet: bool = False


class Sheet(Struct, eq=False, dict=True):
    name: str
    record: type[Row] | None
    """None for Settings, which is taken as a sheet of one row."""
    columns: dict[str, SheetColumn]
    """By key, the first column first."""
    nouns: tuple[str, ...] = ()
    """The keys of its first heading, and for a sheet of the umpire's own, of its name in the singular."""

    @cached_property
    def first(self) -> SheetColumn:
        return next(iter(self.columns.values()))

    @cached_property
    def own(self) -> bool:
        return self.record is not None and issubclass(self.record, OwnRow)

    @cached_property
    def owner(self) -> SheetColumn | None:
        return self.one_of(OWNER_HEADINGS)

    @cached_property
    def log(self) -> bool:
        return self.record is not None and self.record.log

    def one_of(self, titles: Iterable[str]) -> SheetColumn | None:
        for title in titles:
            if column := self.columns.get(key(title)):
                return column
        return None


class RowsOf(Struct, frozen=True):
    """The rows of a sheet that name a row in this column, as `me.Provinces`."""

    column: SheetColumn


Member = SheetColumn | RowsOf
Hop = Mapping[str, Member]
"""What one word of a dotted name means, for each sheet that the row before it may be in, likeliest first."""


def is_list(member: Member) -> bool:
    return isinstance(member, RowsOf) or isinstance(member.kind, Many)


class Schema:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.sheets = {
            record.sheet: self._sheet(record.sheet, record, record)
            for record in layout.sheets
            if record.sheet not in _NOT_FOR_RULES
        }
        self.settings = self._sheet(SETTINGS, None, layout.settings)
        self._named = {key(n): sheet for sheet in self.sheets.values() for n in layout.names_for(sheet.name)}
        self._paths: dict[tuple[str, tuple[str, ...]], tuple[Hop, ...]] = {}

    def _sheet(self, name: str, record: type[Row] | None, declared: type[Struct]) -> Sheet:
        columns: dict[str, SheetColumn] = {}
        for field in fields_of(declared):
            title, kind, quiet = field.column.title, field.column.kind, field.column.quiet
            column = SheetColumn(name, title, field.name, kind, field.default, quiet)
            columns |= dict.fromkeys(self.keys_for(title), column)
        nouns = self.keys_for(fields_of(declared)[0].column.title) if record else ()
        if record and issubclass(record, OwnRow):
            nouns = tuple(dict.fromkeys((*nouns, *_singulars(key(name)))))
        for title in self._layout.own.get(name, ()):
            column = SheetColumn(name, title)
            columns |= {each: column for each in self.keys_for(title) if each not in columns}
        return Sheet(name, record, columns, nouns)

    def keys_for(self, title: str) -> tuple[str, ...]:
        """Its own, and those of the club's words for it."""
        return tuple(map(key, (title, *self._layout.other_names.get(title, ()))))

    def __getitem__(self, name: str) -> Sheet:
        return self.settings if name == SETTINGS else self.sheets[name]

    def named(self, word: str) -> Sheet | None:
        return self._named.get(key(word))

    def called(self, word: str) -> Sheet | None:
        """By its name, or else by its first heading."""
        by_noun = (sheet for sheet in self.sheets.values() if key(word) in sheet.nouns)
        return self.named(word) or min(by_noun, key=lambda sheet: sheet.nouns.index(key(word)), default=None)

    def needed(self, word: str) -> Sheet:
        if sheet := self.called(word):
            return sheet
        guess = did_you_mean(word, [*self.sheets, *(s.first.title.lower() for s in self.sheets.values())])
        raise RuleMistake(
            f'there is no sheet "{word}".{guess or " Add it, with its headings in the top row."}'
        )

    def column(self, sheet: Sheet, word: str) -> SheetColumn | None:
        """A power's columns are in Powers or Treasuries."""
        found = sheet.columns.get(key(word))
        if found is None and sheet.name == POWERS and TREASURIES in self.sheets:
            return self.sheets[TREASURIES].columns.get(key(word))
        return found

    def member(self, sheet: Sheet, word: str) -> Member | None:
        if (column := self.column(sheet, word)) or not sheet.record:
            return column
        other = self.named(word)
        link = self._link(other, sheet) if other else None
        return RowsOf(link) if link else None

    def _link(self, sheet: Sheet, to: Sheet) -> SheetColumn | None:
        """The column by which a sheet's rows belong to rows of another."""
        usual = {POWERS: OWNER_HEADINGS, PROVINCES: PLACE_HEADINGS, "Seas": ("Location",)}.get(to.name, ())
        headed = (sheet.columns.get(key(title)) for title in (*usual, *to.nouns, to.name))
        declared = (c for c in sheet.columns.values() if isinstance(c.kind, Ref) and to.name in c.kind.sheets)
        return next((c for c in (*headed, *declared) if c and not (sheet is to and c is sheet.first)), None)

    def sheets_named_by(self, member: Member) -> list[Sheet]:
        """Where the row that this names may be, likeliest first."""
        if isinstance(member, RowsOf):
            return [self.sheets[member.column.sheet]]
        kind = member.kind.each if isinstance(member.kind, Many) else member.kind
        if isinstance(kind, Ref):
            return [self.sheets[name] for name in kind.sheets if name in self.sheets]
        if not isinstance(kind, Text | Untyped):
            return []
        heading, home = key(member.title), self[member.sheet]
        rest = [sheet for sheet in self.sheets.values() if not sheet.log and sheet.name != TREASURIES]
        plurals = (heading, f"{heading}s", f"{heading}es", f"{heading[:-1]}ies")
        headed = [sheet for sheet in rest if heading in sheet.nouns or key(sheet.name) in plurals]
        usual = PROVINCES if heading == "location" else POWERS
        if member is home.first:
            headed.sort(key=lambda sheet: sheet is home)
        return headed or sorted(rest, key=lambda sheet: sheet.name != usual)

    def path(self, sheet: Sheet, words: tuple[str, ...]) -> tuple[Hop, ...]:
        """What these words mean, after a row of this sheet."""
        if (sheet.name, words) not in self._paths:
            hops: list[Hop] = []
            sheets = [sheet]
            for word in words:
                hops.append({s.name: member for s in sheets if (member := self.member(s, word))})
                if not hops[-1]:
                    raise self.no_column(sheets, word, words[len(hops) - 2])
                sheets = [s for member in hops[-1].values() for s in self.sheets_named_by(member)]
            self._paths[sheet.name, words] = tuple(hops)
        return self._paths[sheet.name, words]

    def titles(self, sheet: Sheet) -> list[str]:
        also = self.sheets.get(TREASURIES) if sheet.name == POWERS else None
        columns = (*sheet.columns.values(), *(also.columns.values() if also else ()))
        lists = (other.name for other in self.sheets.values() if sheet.record and self._link(other, sheet))
        return [*(column.title.replace(" ", "_") for column in columns), *lists]

    def no_column(self, sheets: Sequence[Sheet], word: str, before: str = "") -> RuleMistake:
        if not sheets:
            return RuleMistake(f'{before} does not name a row, so it has no "{word}". Take that part out.')
        guess = did_you_mean(word, {title for sheet in sheets for title in self.titles(sheet)})
        if sheets[0].name == SETTINGS:
            return RuleMistake(f'Settings has no row "{word}".{guess or " Add it, or correct the name."}')
        if (other := self.named(word)) and len(sheets) < 3:
            owned = f"says which row of {sheets[0].name} each of its rows belongs to"
            return RuleMistake(f"no column of {other.name} {owned}. Head one {sheets[0].first.title}.")
        lacks = f"{sheets[0].name} has no" if len(sheets) < 3 else f"no sheet that {before} may name has a"
        return RuleMistake(f'{lacks} column "{word}".{guess or " Add that heading, or correct the name."}')


_latest: list[tuple[Layout, Schema]] = []


def schema_of(layout: Layout) -> Schema:
    """Every view of a campaign has the one layout, so the last schema is kept."""
    known = _latest[:1]
    if not known or known[0][0] is not layout:
        _latest[:] = known = [(layout, Schema(layout))]
    return known[0][1]


def formula_settings(layout: Layout) -> list[tuple[str, str, Formula]]:
    """The field, title and kind of each setting that takes a formula."""
    fields = fields_of(layout.settings)
    return [(f.name, f.column.title, f.column.kind) for f in fields if isinstance(f.column.kind, Formula)]
