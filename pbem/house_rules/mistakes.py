"""What stops a rule."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbem.core.problems import Problem, Refused, error


class RuleMistake(Exception):
    """A rule cannot be read or carried out. The message says why, and what to do."""

    cell = ""

    def as_problem(self) -> Problem:
        return error(self.cell, str(self))

    def refusal(self, subject: str, cell: str = "") -> Refused:
        """What stops the run, if this came of a step or a setting. `subject` is the row that it was for."""
        return Refused(error(self.cell or cell, f"for {subject}, {self}" if subject else str(self)))


class Unforeseeable(Exception):
    """A forecast has come to a roll, or to a cell that its reader may not see."""


@contextmanager
def blaming(cell: str) -> Iterator[None]:
    """Give a mistake this cell, unless it has a nearer one."""
    try:
        yield
    except RuleMistake as mistake:
        mistake.cell = mistake.cell or cell
        raise
