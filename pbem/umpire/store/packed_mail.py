"""Packs the mail that pbem wrote in an old turn, with each picture and each mail once, and unpacks it.

A file is removed only when what replaces it is safely written, so either may be cut short at any point.
"""

import hashlib
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec import Struct

from pbem.core.problems import Refused, error
from pbem.umpire.store.atomic_write import write_atomically
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.folder import Folder, free_name
from pbem.umpire.store.picture_files import Cuts, PictureFiles
from pbem.umpire.store.runs import OUTDATED, REPORTS

PACKED, _INDEX = "mail.zip", "index.json"


class PackedFile(Struct, frozen=True):
    """A line of the index. Its field names are part of the stored format."""

    entry: str
    """In the zip. Files that are the same share one."""
    saved: int
    """Nanoseconds."""
    pictures: Cuts


def pack_old_mail(campaign: Campaign) -> None:
    """That of the turn before last. On a full disk, or if a file is held, the mail stays as it is."""
    folder, turn = campaign.folder, campaign.settings.turn - 2
    runs = (run for run in campaign.runs[:-1] if run.record.turn == turn)
    loose = [run for run in runs if not (run.folder / PACKED).exists()]
    with suppress(OSError):
        for run in loose:
            sent = folder.sent.glob(f"turn-{turn}-*.eml")
            _pack(folder, run.folder, [f for f in sent if f.name in run.record.posted or run is loose[-1]])


def _pack(folder: Folder, run: Path, sent: Sequence[Path]) -> None:
    files = {
        file.relative_to(run).as_posix(): file
        for part in (REPORTS, OUTDATED)
        for file in sorted((run / part).glob("*.eml"))
        # A zip cannot hold a name that is not valid Unicode.
        if file.is_file() and str(file).isprintable()
    } | {folder.name_of(file): file for file in sorted(sent)}
    pictures = PictureFiles(run / REPORTS)
    write_atomically(run / PACKED, _zipped(files, pictures))
    for file in files.values():
        with suppress(OSError):  # a mail program has it open
            file.unlink()
    with suppress(OSError):
        (run / OUTDATED).rmdir()
    for page in list((run / REPORTS).glob("[!.]*.html")):
        write_atomically(page, pictures.out_of_page(page.read_bytes()))


def _zipped(files: dict[str, Path], pictures: PictureFiles) -> bytes:
    index: dict[str, PackedFile] = {}
    entries: dict[bytes, tuple[str, Cuts]] = {}
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            data = file.read_bytes()
            if (digest := hashlib.sha256(data).digest()) not in entries:
                data, cuts = pictures.out_of_mail(data)
                archive.writestr(ZipInfo.from_file(file, name, strict_timestamps=False), data, ZIP_DEFLATED)
                entries[digest] = name, cuts
            entry, cuts = entries[digest]
            index[name] = PackedFile(entry, file.stat().st_mtime_ns, cuts)
        archive.writestr(_INDEX, msgspec.json.encode(index))
    return buffer.getvalue()


def unpack_run(folder: Folder, run: Path) -> bool:
    """Put every file back as it was, and over no other. False if the run was not packed."""
    if not (run / PACKED).is_file():
        return False
    pictures = PictureFiles(run / REPORTS)
    with _opened(run) as (archive, index):
        for name, packed in index.items():
            home = folder.root if name.startswith(f"{folder.sent.name}/") else run
            if ".." in (file := home / name).parts[len(home.parts) :] or not file.is_relative_to(home):
                raise BadZipFile
            _restore(file, pictures.into_mail(archive.read(packed.entry), packed.pictures), packed.saved)
    for page in list((run / REPORTS).glob("[!.]*.html")):
        write_atomically(page, pictures.into_page(page.read_bytes()))
    (run / PACKED).unlink()
    pictures.remove()
    return True


def packed_report(file: Path) -> bytes | None:
    """The mail that was at this place in `sent` or in a run's `reports`, less its pictures."""
    home, name = file.absolute().parent.parent, f"{file.absolute().parent.name}/{file.name}"
    for packed in [] if file.exists() else [*home.glob(PACKED), *home.glob(f"turns/*/{PACKED}")]:
        with _opened(packed.parent) as (archive, index):
            if name in index:
                return archive.read(index[name].entry)
    return None


@contextmanager
def _opened(run: Path) -> Iterator[tuple[ZipFile, dict[str, PackedFile]]]:
    try:
        with ZipFile(run / PACKED) as archive:
            yield archive, msgspec.json.decode(archive.read(_INDEX), type=dict[str, PackedFile])
    except (BadZipFile, zlib.error, KeyError, msgspec.DecodeError) as fault:
        message = "is damaged. Restore it from a backup, or move it away to go on without its mail."
        raise Refused(error(f"{run.parent.name}/{run.name}/{PACKED}", message)) from fault


def _restore(file: Path, data: bytes, saved: int) -> None:
    file = free_name(file, lambda path: path.exists() and path.read_bytes() != data)
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data)
        os.utime(file, ns=(saved, saved))
