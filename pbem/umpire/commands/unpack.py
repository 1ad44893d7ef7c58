"""`pbem unpack`: the mail of old turns, as files again."""

from pathlib import Path

from pbem.umpire.store.load import locked_folder
from pbem.umpire.store.packed_mail import unpack_run
from pbem.umpire.store.runs import read_runs


def unpack(path: Path, turn: int | None = None) -> list[Path]:
    """Of that turn, or of all. Returns the folders of the runs that were packed."""
    with locked_folder(path) as folder:
        runs = (run for run in read_runs(folder)[0] if turn in (None, run.record.turn))
        return [run.folder for run in runs if unpack_run(folder, run.folder)]
