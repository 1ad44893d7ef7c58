"""A workbook as a zip of XML parts: its limits, its relationships, and a copy with some parts changed."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import IO, NamedTuple, NoReturn, TypeAlias
from urllib.parse import unquote
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from pbem.core.problems import Refused, error
from pbem.workbook.files import SAVE_AS
from pbem.workbook.xlsx.areas import Area, Spot

MAX_BYTES = 200 * 2**20
MAX_PARTS = 5_000
MAX_ROWS = 200_000
TOO_BIG = "the workbook is too large: over 200 MB unzipped. Move big pictures or sheets to another file."

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TYPES = "[Content_Types].xml"

Element: TypeAlias = etree._Element

_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    etree.XMLSyntaxError,
    LookupError,
    StopIteration,
    ValueError,
)


class Link(NamedTuple):
    id: str
    kind: str
    """The last word of the relationship's type: `worksheet`, `table`, `styles`."""
    part: str


class _RootReached(Exception):
    """Stops the parser at the root element, where a DOCTYPE can no longer follow."""


def links_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Package:
    """The bytes of a workbook that is within the limits. Parts are unzipped only when asked for."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.data = data
        self._links: dict[str, list[Link]] = {}
        self._check_format(data)
        with self.refusing_damage():
            self._zip = ZipFile(BytesIO(data))
            self._named = {entry.filename: entry for entry in self._zip.infolist()}
            self._entries = {_key(name): entry for name, entry in self._named.items()}
            self._check_parts()
            self.book_part = self._find_book()
            self.book = self.tree(self.book_part)
            if "purl.oclc.org" in str(self.book.tag):
                self.refuse(f"pbem cannot read a Strict Open XML Spreadsheet. {SAVE_AS}")
            parts = {link.id: link.part for link in self.links(self.book_part) if link.kind == "worksheet"}
            tabs = ((tab.get("name", ""), tab.get(f"{{{OFFICE}}}id")) for tab in self.tabs())
            self.sheets = {title: parts[link] for title, link in tabs if link in parts}
            """The part of each worksheet, by its title."""

    def refuse(self, message: str) -> NoReturn:
        raise Refused(error(self.name, message))

    @contextmanager
    def refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as fault:
            advice = "If it opens in Excel, save it again. Otherwise take the latest copy from turns/."
            message = f"this is not a whole .xlsx workbook: it is damaged or cut short. {advice}"
            raise Refused(error(self.name, message)) from fault

    def _check_format(self, data: bytes) -> None:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            if "EncryptedPackage".encode("utf-16-le") in data:
                advice = "Clear it in Excel, under File, Info, Protect Workbook, and save."
                self.refuse(f"the workbook is encrypted with a password. {advice}")
            self.refuse(f"this is an old .xls workbook, whatever its name says. {SAVE_AS}")
        if not data:
            self.refuse("the workbook is an empty file. If its folder is still syncing, wait and try again.")
        if not data.startswith(b"PK"):
            self.refuse(f"this is not an .xlsx workbook, whatever its name says. {SAVE_AS}")
        # Counted by their signature, since listing a million parts would itself take too long.
        if data.count(b"PK\x01\x02") > MAX_PARTS:
            self.refuse("the workbook has over 5,000 parts. Move some sheets or pictures to another file.")

    def _check_parts(self) -> None:
        entries = self._zip.infolist()
        if sum(entry.file_size for entry in entries) > MAX_BYTES:
            self.refuse(TOO_BIG)
        if any(entry.flag_bits & 1 for entry in entries):
            self.refuse("the workbook is encrypted with a password. Save it without one.")
        for entry in entries:
            if entry.filename.lower().endswith((".xml", ".rels")):
                self._check_prolog(entry)

    def _check_prolog(self, entry: ZipInfo) -> None:
        def doctype(*_: object) -> None:
            self.refuse(f"{entry.filename} has a DOCTYPE, which no spreadsheet program writes. {SAVE_AS}")

        def root(*_: object) -> None:
            raise _RootReached

        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler, parser.StartElementHandler = doctype, root
        # A part that is not XML is copied unread, unless it is one that we need.
        with suppress(_RootReached, expat.ExpatError, *_DAMAGE), self._zip.open(entry) as stream:
            parser.ParseFile(stream)

    def _find_book(self) -> str:
        part = self.linked("", "officeDocument")
        if not part and self.has("mimetype"):
            self.refuse(f"this is an .ods spreadsheet, whatever its name says. {SAVE_AS}")
        if not part or part.endswith(".bin") or part.startswith(("word/", "ppt/")):
            self.refuse(f"this is not an .xlsx workbook, whatever its name says. {SAVE_AS}")
        return part

    def check_rows(self, title: str) -> None:
        """Count in the raw XML, a piece at a time, so that a huge sheet is refused before it is parsed."""
        if self._entry(self.sheets[title]).file_size < MAX_ROWS * len("row>"):
            return
        count, rest = 0, b""
        with self.open(self.sheets[title]) as stream:
            while count <= MAX_ROWS and (piece := stream.read(2**20)):
                *rows, rest = (rest[-(2**20) :] + piece).split(b"row>")
                count += sum(b"v>" in row or b"is>" in row for row in rows)
        if count > MAX_ROWS:
            message = "this sheet has over 200,000 filled rows. Move the old rows to a sheet of your own."
            raise Refused(error(title.strip(), message))

    def tabs(self) -> list[Element]:
        return self.book.findall(f"{MAIN}sheets/{MAIN}sheet")

    def from_1904(self) -> bool:
        """Whether its dates are counted as on an old Mac."""
        return any(each.get("date1904") in ("1", "true") for each in self.book.iter(f"{MAIN}workbookPr"))

    def tables_on(self, part: str) -> list[str]:
        return [link.part for link in self.links(part) if link.kind == "table" and self.has(link.part)]

    def totals_rows(self, title: str) -> tuple[Area, ...]:
        tables = map(self.tree, self.tables_on(self.sheets[title]))
        areas = (Area.at(table.get("ref", "")) for table in tables if int(table.get("totalsRowCount", 0)))
        return tuple(area._replace(top=area.bottom) for area in areas)

    def comments_on(self, title: str) -> dict[Spot, str]:
        part = self.linked(self.sheets[title], "comments")
        found = self.tree(part).iter(f"{MAIN}comment") if part else ()
        return {Area.at(each.get("ref", ""))[:2]: "".join(each.itertext()) for each in found}

    def _entry(self, part: str) -> ZipInfo:
        """Letter case does not count, unless two parts differ in nothing else."""
        return self._named.get(part) or self._entries[_key(part)]

    def has(self, part: str) -> bool:
        return _key(part) in self._entries

    def open(self, part: str) -> IO[bytes]:
        return self._zip.open(self._entry(part))

    def read(self, part: str) -> bytes:
        with self.open(part) as stream:
            return stream.read()

    def tree(self, part: str) -> Element:
        return parse(self.read(part))

    def links(self, part: str) -> list[Link]:
        if part not in self._links:
            listing, folder = links_part(part), posixpath.join("/", posixpath.dirname(part))
            self._links[part] = [
                Link(link.get("Id", ""), link.get("Type", "").rpartition("/")[2], _resolved(folder, link))
                for link in (self.tree(listing).findall("{*}Relationship") if self.has(listing) else ())
            ]
        return self._links[part]

    def linked(self, part: str, kind: str) -> str | None:
        found = (link.part for link in self.links(part) if link.kind == kind and self.has(link.part))
        return next(found, None)

    def rebuilt(self, changes: dict[str, bytes | None]) -> bytes:
        """The workbook with these parts replaced, added or (for None) taken out."""
        changed = {self._entry(p).filename if self.has(p) else p: content for p, content in changes.items()}
        with ZipFile(out := BytesIO(), "w") as target:
            for name in self._named | changed:
                if (content := changed[name] if name in changed else self.read(name)) is not None:
                    target.writestr(ZipInfo(name), content, ZIP_DEFLATED)
        return out.getvalue()


def parse(xml: bytes) -> Element:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _resolved(folder: str, link: Element) -> str:
    return posixpath.normpath(posixpath.join(folder, link.get("Target", "").replace("\\", "/"))).lstrip("/")


def _key(part: str) -> str:
    return unquote(part).replace("\\", "/").lower()
