"""Renders reports, receipts and notes through the templates, as text and HTML."""

import base64
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert, structs, to_builtins

from pbem.core.events import Event
from pbem.core.names import tidy
from pbem.core.orders import Order
from pbem.core.problems import Refused, error
from pbem.core.ruleset import RuleSet
from pbem.reports import variables
from pbem.reports.blocks import Ui, blocks_of, one_line
from pbem.reports.documents import Chapter, Heading, Note, Receipt, RenderedMail, Report, Summary, Topic
from pbem.reports.form import form_lines
from pbem.reports.gazette import TopicPlan, by_topic
from pbem.reports.html_part import as_html
from pbem.reports.templates import Templates
from pbem.reports.text_part import as_text
from pbem.shipped import belonging_to, shelf

_PICTURE_SOURCE = re.compile(r'(<img\b[^<>]*\bsrc=")cid:(\w+)@pbem')
_BYSTANDER = "(another power)"
"""Our own macros tell an event alike to all the powers that it does not name. Other people's may not."""


class Renderer:
    """A mistake in a template raises Refused, naming its file and line."""

    def __init__(
        self, rules: RuleSet[Any], own_templates: Path | None, left_out: Collection[type[Order]] = ()
    ) -> None:
        self._rules = rules
        self._offered = [form for form in rules.orders if form not in left_out]
        self._templates = Templates(own_templates, belonging_to(rules, "templates"), shelf("templates"))
        self._all_shipped = not (rules.home or own_templates)
        self._wordings: dict[tuple[str, str | None], str] = {}

    def report(self, report: Report, map: bytes | None, theatre: bytes | None = None) -> RenderedMail:
        """`theatre` is the reader's own part of the map, which is shown before the whole."""
        fields = variables.of_report(report, self._wording) | self._gazette_fields(report.events)
        flag = "CORRECTED:" if report.correction else ""
        return self._render("report", report.heading, fields, map, variables.as_json(fields), flag, theatre)

    def summary(self, summary: Summary, map: bytes | None) -> RenderedMail:
        fields = variables.of_summary(summary, self._wording) | self._gazette_fields(summary.events)
        return self._render("summary", summary.heading, fields, map)

    def receipt(self, receipt: Receipt) -> RenderedMail:
        return self._render("receipt", receipt.heading, variables.of_receipt(receipt, self._wording))

    def note(self, note: Note) -> RenderedMail:
        return self._render("note", note.heading, variables.common_fields(note))

    def sentence(self, event: Event, reader: str | None) -> str:
        return variables.with_rule(self._wording(event, reader), event.rule)

    def gazette(self, events: Iterable[Event]) -> list[str]:
        """The public news and battles, without rule numbers."""
        return [words for _, words in self._news(events, "gazette", "battles")]

    def topics(self, events: Iterable[Event]) -> list[Topic]:
        """The sentences of `gazette`, sorted."""
        return by_topic(self._news(events, "gazette", "battles"), self._topic_plan)

    def chronicle(self, campaign: str, chapters: Sequence[Chapter], maps: Sequence[bytes], out: Path) -> Path:
        """Write the public history into a folder, with a map for each chapter, and return its index.html."""
        from pbem.reports.chronicle import write_chronicle

        return write_chronicle(self._templates, campaign, chapters, maps, out)

    def _gazette_fields(self, events: Iterable[Event]) -> variables.Variables:
        """Worded in the third person, so that every reader gets the same lines."""
        news = self._news(events, "gazette")
        return {
            "gazette": [words for _, words in news],
            "topics": to_builtins(by_topic(news, self._topic_plan)),
        }

    @cached_property
    def _topic_plan(self) -> TopicPlan:
        try:
            return convert(self._templates.value("gazette.jinja", "topics"), dict[str, dict[str, str]])
        except ValidationError as fault:
            message = 'It must set topics, as in {% set topics = {"Conquests": {"Conquered": "power"}} %}.'
            raise Refused(error("templates/gazette.jinja", message)) from fault

    def _news(self, events: Iterable[Event], *sections: str) -> list[tuple[Event, str]]:
        public = (event for event in events if event.section in sections)
        return [(event, words) for event in public if (words := self._wording(event, None))]

    def _wording(self, event: Event, reader: str | None) -> str:
        # Every power's gazette has the same sentences, so each is made once.
        fields = repr(event)
        if reader and self._all_shipped and repr(reader)[1:-1] not in fields:
            reader = _BYSTANDER
        key = (fields, reader)
        if key not in self._wordings:
            kind = type(event).__name__
            macro = self._templates.macros("events.jinja").get(kind)
            if macro is None:
                where = str(belonging_to(self._rules, "templates") / "events.jinja")
                raise Refused(error(where, f"Nothing says how to tell of {kind}. Add a macro {kind}(e, me)."))
            with self._templates.reporting_mistakes():
                self._wordings[key] = tidy(str(macro(to_builtins(event), reader)))
        return self._wordings[key]

    def _render(
        self,
        document: str,
        heading: Heading,
        fields: variables.Variables,
        map: bytes | None = None,
        json: bytes | None = None,
        flag: str = "",
        theatre: bytes | None = None,
    ) -> RenderedMail:
        ui = Ui()
        fields = fields | {"order_help": variables.of_orders(self._offered)}
        sections = self._templates.macros("sections.jinja")
        output = self._templates.render(f"{document}.jinja", ui=ui, sections=sections, **{document: fields})
        blocks = blocks_of(output, ui)
        title = next((block.text for block in blocks if block.kind == "subject"), "")
        subject = tidy(f"{heading.tag} {flag} {title}")
        blocks = [block for block in blocks if block.kind != "subject" and (map or block.kind != "map")]
        blocks = [structs.replace(b, mark=bool(theatre)) if b.kind == "map" else b for b in blocks]
        html = as_html(self._templates, heading, one_line(subject), blocks)
        shown = {name for _, name in _PICTURE_SOURCE.findall(html)}
        return RenderedMail(
            subject=subject,
            text=as_text(one_line(heading.campaign), blocks, form_lines(heading)),
            html=html,
            map=map if any(block.kind == "map" for block in blocks) else None,
            pictures={"theatre": theatre} if theatre and "theatre" in shown else {},
            json=json,
        )


def as_page(printed: RenderedMail) -> str:
    """The HTML as a page that stands alone, with its pictures inside it."""
    pictures = {"map": printed.map or b"", **printed.pictures}

    def inlined(tag: re.Match[str]) -> str:
        return f"{tag[1]}data:image/png;base64,{base64.b64encode(pictures.get(tag[2], b'')).decode()}"

    return _PICTURE_SOURCE.sub(inlined, printed.html)
