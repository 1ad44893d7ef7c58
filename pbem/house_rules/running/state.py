"""A campaign with house rules: its whole book, and the state that the wrapped rule set has of it."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from pbem.core.book import Book
from pbem.core.records import Battle
from pbem.house_rules.book.visibility import Viewer
from pbem.house_rules.records import CALLED_BY, PROGRESS
from pbem.house_rules.running.battles import is_challenge


class Progress(Struct, frozen=True):
    """How far the turn has come, which is no secret."""

    stage: str
    done: str
    paused: bool

    @staticmethod
    def of(book: Book) -> "Progress":
        return Progress(book.settings.stage, progress_of(book)["rules_done"], bool(resume_point(book)))


class HouseState:
    """A view is one too. Its book has nothing secret, and is made only if it is asked for."""

    def __init__(
        self,
        inner: Any,
        progress: Progress,
        make_book: Callable[[tuple[str, ...]], Book],
        make_viewer: Callable[[], Viewer] | None = None,
    ) -> None:
        self.inner, self.progress = inner, progress
        self.views: dict[str | None, HouseState] = {}
        self._make_book, self._make_viewer = make_book, make_viewer

    @cached_property
    def book(self) -> Book:
        return self._make_book(())

    def book_with(self, *sheets: str) -> Book:
        """A book that may lack every other sheet. For a view, that is much less work than the whole."""
        return self._make_book(sheets)

    @cached_property
    def viewer(self) -> Viewer | None:
        return self._make_viewer() if self._make_viewer else None


def progress_of(book: Book) -> dict[str, Any]:
    return {field: getattr(book.settings, field) for field in PROGRESS}


def resume_point(book: Book) -> tuple[int, str] | None:
    """The rule set's own turn and stage, while a rule has stopped the turn."""
    found = re.fullmatch(r"([0-9]{1,6}) (.+)", progress_of(book)["resume_at"])
    return (int(found[1]), found[2]) if found else None


def with_challenges_marked(book: Book, *, every: bool) -> Book:
    """Where the rule set has no battles, every row is a challenge. A Status typed too soon settles none."""
    called = re.findall("[0-9]+", progress_of(book)["battles_called"])
    if not (every or called):
        return book
    rows = []
    for row in book.rows(Battle):
        row = row.with_own({CALLED_BY: "the umpire"}) if every and not is_challenge(row) else row
        rows.append(structs.replace(row, status="waiting") if str(row.number) in called else row)
    return book.with_rows(Battle, rows) if rows else book


def for_rule_set(book: Book) -> Book:
    """The book as the wrapped rule set is given it. Of a challenge it has only the number, which is taken."""
    if point := resume_point(book):
        book = book.with_settings(turn=point[0], stage=point[1])
    battles = book.rows(Battle)
    if not any(map(is_challenge, battles)):
        return book
    return book.with_rows(Battle, (_number_alone(row) if is_challenge(row) else row for row in battles))


def _number_alone(row: Battle) -> Battle:
    return type(row)(row=row.row, number=row.number, turn=-1, status="played").with_own({CALLED_BY: "a rule"})


def merged(book: Book, dumped: Book) -> Book:
    """The whole book, with what the wrapped rule set has made of its part."""
    both = book.overlaid(dumped)
    challenges = {row.number: row for row in book.rows(Battle) if is_challenge(row)}
    if challenges:
        rows = (challenges.get(row.number, row) if is_challenge(row) else row for row in both.rows(Battle))
        both = both.with_rows(Battle, rows)
    settings = structs.asdict(both.settings) | progress_of(book)
    if resume_point(book):
        settings |= {"turn": book.settings.turn, "stage": book.settings.stage}
    return structs.replace(both, settings=structs.replace(book.settings, **settings))
