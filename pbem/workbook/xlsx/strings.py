"""Text as a workbook stores it."""

import re

from pbem.workbook.xlsx.package import MAIN, Element, parse

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_TEXT, _PHONETIC = f"{MAIN}t", f"{MAIN}rPh"


def unescaped(text: str) -> str:
    """Decode Excel's escapes, such as `_x000D_` for a carriage return."""
    if "_x" not in text:
        return text
    halves = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escaped(text: str) -> str:
    """Escape the text, so that a player's `_x0041_` does not come back as `A`."""
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


def writable(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return _UNWRITABLE.sub("", text)


def text_in(item: Element) -> str:
    """A shared or inline string, without its fonts and its guide to pronunciation."""
    if len(item) == 1 and (only := item[0]).tag == _TEXT:
        return unescaped(only.text or "")
    runs = (run for child in item if child.tag != _PHONETIC for run in child.iter(_TEXT))
    return "".join(unescaped(run.text or "") for run in runs)


class SharedStrings:
    """The shared strings, each parsed when asked for, since most may belong to the umpire's own sheets."""

    def __init__(self, xml: bytes) -> None:
        self._xml = xml
        root = re.search(rb"<(\w+:|)sst\b", xml)
        self._items = re.finditer(b"<%bsi[ >/]" % (root[1] if root else b""), xml)
        self._starts: list[int] = []
        self._end = xml.rfind(b"</")
        self._known: dict[int, str] = {}

    def __getitem__(self, index: int) -> str:
        if index not in self._known:
            starts, xml = self._starts, self._xml
            while len(starts) < index + 2 and (item := next(self._items, None)):
                starts.append(item.start())
            end = starts[index + 1] if index + 1 < len(starts) else self._end
            alone = parse(xml[: starts[0]] + xml[starts[index] : end] + xml[self._end :])
            self._known[index] = text_in(alone[0])
        return self._known[index]
