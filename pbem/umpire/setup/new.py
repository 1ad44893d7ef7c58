"""`pbem new` and `pbem demo`: a campaign folder from a starter, a workbook or an example."""

import shutil
from pathlib import Path

from pbem.core.problems import Refused, error
from pbem.shipped import belonging_to
from pbem.umpire.setup.adopt import adopted
from pbem.umpire.setup.launcher import write_launcher
from pbem.umpire.setup.starters import is_house_starter, starter
from pbem.umpire.store.atomic_write import write_atomically
from pbem.umpire.store.folder import Folder, free_name, new_key
from pbem.umpire.store.rule_sets import MAIN, rule_set
from pbem.workbook import (
    WorkbookFile,
    find_workbook,
    refuse_if_open,
)
from pbem.workbook.create.workbook import create_workbook

WORKBOOK = "campaign.xlsx"
DEMO = "pbem-demo"


def new(directory: Path, rules: str = "", *, blank: bool = False, from_file: Path | None = None) -> Path:
    """Returns the workbook. The rules are `seasons` if none are named, or with `from_file` `manual`."""
    if from_file:
        if blank:
            raise Refused(error("--blank", "this cannot go with --from. Leave out one of them."))
        if is_house_starter(rules):
            raise Refused(error("--rules", f"{rules} is a workbook itself. Leave out --rules or --from."))
        if from_file.is_dir():
            raise Refused(error(str(from_file), "is a folder. Name your workbook, an .xlsx or .xlsm file."))
        refuse_if_open(find_workbook(from_file))
        return adopt(directory, WorkbookFile(from_file), rules)
    layout, book = starter(rules, blank=blank)
    _refuse_if_taken(directory)
    workbook = _make_folder(directory / WORKBOOK)
    create_workbook(workbook, layout, book)
    return workbook


def adopt(directory: Path, file: WorkbookFile, rules: str = "") -> Path:
    """Start a campaign with a copy of the umpire's own workbook. Returns the copy."""
    _refuse_if_taken(directory)
    data = adopted(file, rules)
    workbook = _make_folder(
        (directory / WORKBOOK).with_suffix(".xlsm" if file.path.suffix.lower() == ".xlsm" else ".xlsx")
    )
    write_atomically(workbook, data)
    return workbook


def _refuse_if_taken(directory: Path) -> None:
    if directory.is_file():
        raise Refused(error(str(directory), "is a file. Name a folder for the campaign."))
    if found := [file.name for file in directory.glob("*.xls*")]:
        raise Refused(error(str(directory), f"already holds {found[0]}. Name a new folder for the campaign."))


def _make_folder(workbook: Path) -> Path:
    """All but the workbook itself, whose full path is returned."""
    folder = Folder(workbook.absolute())
    for made in (folder.inbox, folder.outbox):
        made.mkdir(parents=True, exist_ok=True)
    if not folder.saved_key():
        write_atomically(folder.key_file, f"{new_key()}\n".encode())
    write_launcher(folder.root)
    return folder.workbook


def copy_example(directory: Path | None, rules: str = MAIN) -> Path:
    """Copy a rule set's example, to `pbem-demo` or the next free name if none is given."""
    example = None if is_house_starter(rules) else belonging_to(rule_set(rules, "--rules"), "examples")
    if not (example and example.is_dir()):
        raise Refused(error("--rules", f"{rules} has no example. `pbem new` starts a campaign of it."))
    directory = directory or free_name(Path(DEMO))
    if directory.is_file() or (directory.is_dir() and any(directory.iterdir())):
        raise Refused(error(str(directory), "is not empty. Name a new folder for the demonstration."))
    # The workbook goes last, since its notices answer only the mail that was there before it.
    for file in sorted(filter(Path.is_file, example.rglob("*")), key=lambda file: file.name == WORKBOOK):
        copy = directory / file.relative_to(example)
        copy.parent.mkdir(parents=True, exist_ok=True)
        # The contents alone: an installed example may be read-only.
        shutil.copyfile(file, copy)
    write_launcher(directory)
    return directory
