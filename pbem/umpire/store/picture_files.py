"""Takes the pictures out of the mails and pages that pbem wrote, to keep each once, and puts them back."""

import base64
import binascii
import hashlib
import re
from contextlib import suppress
from pathlib import Path

from pbem.umpire.store.atomic_write import write_atomically

PICTURES = "pictures"
"""The folder, which is beside the pages."""
Cuts = dict[int, str]
"""Each picture's name, by its place in what is left of a mail."""

_IN_A_MAIL = re.compile(rb"\nContent-Type: image/png.*\n(?:[^\r\n]+\r\n)*\r\n([^-]+)\r\n(?=--)")
_IN_A_PAGE = re.compile(rb'(<img\b[^<>]*\bsrc=")data:image/png;base64,([^"]+)')
_LINKED = re.compile(rb'(<img\b[^<>]*\bsrc=")pictures/([0-9a-f]+\.png)')


class PictureFiles:
    """Each is named by a hash of itself, so that no name tells whose it is."""

    def __init__(self, pages: Path) -> None:
        self._folder = pages / PICTURES

    def out_of_mail(self, mail: bytes) -> tuple[bytes, Cuts]:
        """What is left is still a mail. A picture stays in unless it could be put back byte for byte."""
        left, cuts, done = b"", {}, 0
        for found in _IN_A_MAIL.finditer(mail):
            if _in_lines(png := _decoded(found[1])) == found[1]:
                left += mail[done : found.start(1)]
                cuts[len(left)], done = self._keep(png), found.end(1)
        return left + mail[done:], cuts

    def into_mail(self, mail: bytes, cuts: Cuts) -> bytes:
        for place, name in sorted(cuts.items(), reverse=True):
            mail = mail[:place] + _in_lines(self._read(name)) + mail[place:]
        return mail

    def out_of_page(self, page: bytes) -> bytes:
        def linked(tag: re.Match[bytes]) -> bytes:
            png = _decoded(tag[2])
            return tag[1] + f"{PICTURES}/{self._keep(png)}".encode() if png else tag[0]

        return _IN_A_PAGE.sub(linked, page)

    def into_page(self, page: bytes) -> bytes:
        def inlined(tag: re.Match[bytes]) -> bytes:
            png = self._read(tag[2].decode())
            return tag[1] + b"data:image/png;base64," + base64.b64encode(png) if png else tag[0]

        return _LINKED.sub(inlined, page)

    def remove(self) -> None:
        """Any other file that has been put there stays."""
        with suppress(OSError):
            for file in list(self._folder.glob("*.png")):
                if file.name == _name_of(file.read_bytes()):
                    file.unlink()
            self._folder.rmdir()

    def _keep(self, png: bytes) -> str:
        if self._read(name := _name_of(png)) != png:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._folder / name, png)
        return name

    def _read(self, name: str) -> bytes:
        """Nothing if the umpire has deleted it: a mail's words are still worth having."""
        file = self._folder / Path(name).name
        return file.read_bytes() if file.is_file() else b""


def _name_of(png: bytes) -> str:
    return f"{hashlib.sha256(png).hexdigest()[:16]}.png"


def _decoded(text: bytes) -> bytes:
    with suppress(binascii.Error):
        return base64.b64decode(text)
    return b""


def _in_lines(png: bytes) -> bytes:
    return base64.encodebytes(png).replace(b"\n", b"\r\n")
