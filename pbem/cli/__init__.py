"""The `pbem` command: a thin face on `pbem.umpire`. Each command imports only what it needs."""

import gc
import io
import sys

from pbem.cli import desk, mail, publish, start, turn, undo_verify
from pbem.cli.group import cli

for module in (start, desk, turn, mail, publish, undo_verify):
    for command in module.COMMANDS:
        cli.add_command(command)


def main() -> None:
    # Nearly all that a command makes it keeps, so Python's frequent searches for garbage find little.
    gc.set_threshold(50_000, 5, 5)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        cli(prog_name="pbem")
    except Exception:  # noqa: BLE001 - whatever it was, an umpire cannot read a traceback
        _apologise()


def _apologise() -> None:
    import tempfile
    import traceback

    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", prefix="pbem-", suffix=".txt", delete=False
    ) as log:
        traceback.print_exc(file=log)
    sys.exit(
        "pbem has met a fault of its own. Your campaign is safe: a command is made wholly or not at all.\n"
        f"Please report it, with the file {log.name}"
    )
