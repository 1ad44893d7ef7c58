"""The plain-text part of a mail."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.reports.blocks import Block, Row

WIDTH = 58
_SIGNS = {"done": "+", "partly": "~", "failed": "x"}


def as_text(campaign: str, blocks: Iterable[Block], form: Sequence[str]) -> str:
    parts = ["\n".join(_lines(block, campaign)) for block in blocks]
    return "\n\n".join(filter(None, [*parts, "\n".join(form)])) + "\n"


def _lines(block: Block, campaign: str) -> Iterator[str]:
    match block.kind:
        case "masthead":
            yield "=" * WIDTH
            yield from _each([campaign.upper(), block.text, block.aside])
            yield "=" * WIDTH
        case "heading":
            yield ""
            yield from _wrapped(block.text.upper())
            yield "-" * min(len(block.text), WIDTH)
        case "subheading":
            yield from _wrapped(f"== {block.text} ==")
        case "lead" | "paragraph" | "remark":
            yield from _wrapped(block.text if block.aside in block.text else f"{block.aside}. {block.text}")
        case "reply":
            yield from _each([block.text, *block.lines])
        case "warning":
            yield from _wrapped(block.text, "! ", "  ")
        case "quote":
            yield from _each(block.lines, "  | ", "  | ")
            yield from _wrapped(block.aside, "    - ", "      ")
        case "bullets":
            yield from _each(block.lines, "* ", "  ")
        case "facts" | "codes":
            yield from _each((f"{label}: {value}" for label, value in block.rows), "", "  ")
        case "table":
            yield from _table(block)
        case "card":
            yield from _wrapped(f"{block.text} ({block.aside})" if block.aside else block.text)
            yield from _each(block.lines, "  ", "    ")
        case "versus":
            for prefix, title, lines in zip(("", "against "), block.head, block.rows, strict=True):
                yield from _wrapped(prefix + title)
                yield from _each(lines, "  ", "    ")
        case "order":
            title = f"{block.text} [{block.aside}]" if block.aside else block.text
            yield from _wrapped(title, _SIGNS.get(str(block.mark), "-") + " ", "  ")
            yield from _each(block.lines, "    ", "    ")
        case "answers":
            yield from _each((f'{label}: reply "{reply}"' for label, reply in block.rows), "    ", "    ")
        case "examples":
            yield from _wrapped(block.text)
            yield from (f"    {line}" for line in block.lines)


def _wrapped(text: str, first: str = "", rest: str = "") -> Sequence[str]:
    """No word is broken. A block's text has single spaces, so this need not be as slow as `textwrap`."""
    lines, indent = [], first
    while len(text) > (room := WIDTH - len(indent)) and " " in text:
        cut = max(text.rfind(" ", 0, room + 1), text.find(" "))
        lines.append(indent + text[:cut])
        indent, text = rest, text[cut + 1 :]
    return [*lines, indent + text] if text else lines


def _each(lines: Iterable[str], first: str = "", rest: str = "") -> Iterator[str]:
    for line in lines:
        yield from _wrapped(line, first, rest)


def _table(block: Block) -> Iterator[str]:
    every = [row for row in (block.head, *block.rows, block.foot) if row]
    widths = [max(map(len, column)) for column in zip(*every, strict=True)]
    whole = sum(widths) + 2 * (len(widths) - 1)
    if whole > WIDTH:
        yield from _each(
            (_row_as_sentence(block.head, row) for row in (*block.rows, block.foot) if row), "* ", "  "
        )
        return

    def aligned(row: Row) -> str:
        cells = zip(row, widths, block.figures, strict=True)
        return "  ".join(cell.rjust(n) if figure else cell.ljust(n) for cell, n, figure in cells).rstrip()

    if block.head:
        yield aligned(block.head)
    yield from map(aligned, block.rows)
    if block.foot:
        yield "-" * whole
        yield aligned(block.foot)


def _row_as_sentence(head: Row, row: Row) -> str:
    """A row of a table too wide for its columns to line up."""
    cells = zip(head[1:] or [""] * len(row[1:]), row[1:], strict=True)
    rest = "; ".join(f"{title} {cell}".strip() for title, cell in cells if cell)
    return f"{row[0]}: {rest}" if rest else row[0]
