"""The HTML part of a mail, kept short enough that Gmail does not clip the order form off its end."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from msgspec import structs

from pbem.reports.blocks import OPENERS, Block, one_line
from pbem.reports.columns import fit_of
from pbem.reports.documents import Heading
from pbem.reports.form import answer_link, form_lines, reply_link
from pbem.reports.templates import Templates
from pbem.reports.theme import theme_of

LARGEST = 78_000
"""Bytes. Gmail clips a mail near 100 KB, counted after it has been encoded for sending."""

_SHORTENED = "There is more than a mail can show. The plain-text version of this mail has it all."
_MARKUP = 150
"""About how many bytes of HTML go round a line."""


def as_html(templates: Templates, heading: Heading, subject: str, blocks: Sequence[Block]) -> str:
    sections = _sections(blocks)
    budget = max((sum(map(_size, section)) for section in sections), default=0)
    page = _page(templates, heading, subject, blocks)
    while (size := len(page.encode())) > LARGEST and budget > _MARKUP:
        # Laying a page out is slow, so cut by estimate until it should fit.
        allowed = sum(map(_size, blocks)) * 0.9 * LARGEST / size
        while (estimate := sum(map(_size, blocks))) > allowed and budget > _MARKUP:
            budget = int(budget * min(0.85, allowed / estimate))
            blocks = [kept for each in sections for kept in _cut(each, budget)]
        page = _page(templates, heading, subject, blocks)
    return page


def _page(templates: Templates, heading: Heading, subject: str, blocks: Sequence[Block]) -> str:
    import css_inline

    page = templates.render(
        "mail.html",
        campaign=one_line(heading.campaign),
        subject=subject,
        blocks=blocks,
        form=form_lines(heading),
        link=reply_link(heading),
        answer_link=partial(answer_link, heading),
        fit_of=fit_of,
        zip=zip,
        ink=theme_of(heading.colour),
    )
    return css_inline.inline(page, link_tags="remove", keep_uninlined_css="none", minify_css=True)


def _sections(blocks: Sequence[Block]) -> list[list[Block]]:
    sections: list[list[Block]] = []
    for block in blocks:
        if block.kind in OPENERS or not sections:
            sections.append([])
        sections[-1].append(block)
    return sections


def _size(block: Block) -> int:
    texts = (block.text + block.aside, *block.lines, *chain.from_iterable(block.rows))
    return sum(map(len, texts)) + _MARKUP * len(texts)


def _cut(section: Sequence[Block], budget: int) -> list[Block]:
    """As much of a section as fits the budget. A long block is shortened, to leave some for the rest."""
    if sum(map(_size, section)) <= budget:
        return list(section)
    first, *rest = section
    kept, share = [first], budget // 3
    for block in rest:
        kept.append(_shortened(block, share))
        budget -= _size(kept[-1])
        if budget < 0:
            break
    return [*kept, Block("remark", _SHORTENED)]


def _shortened(block: Block, budget: int) -> Block:
    def cut(text: str) -> str:
        return text if len(text) <= budget else text[:budget] + "…"

    def some(count: int) -> int:
        return max(2, count * budget // _size(block))

    lines = tuple(map(cut, block.lines[: some(len(block.lines))]))
    rows = tuple(tuple(map(cut, row)) for row in block.rows[: some(len(block.rows))])
    return structs.replace(block, text=cut(block.text), lines=lines, rows=rows)
