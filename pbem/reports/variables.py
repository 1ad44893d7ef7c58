"""Turns a report, receipt, summary or note into template variables and `report.json`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct, structs, to_builtins

from pbem.core.events import Event
from pbem.core.names import moment_in_words
from pbem.core.orders import Order
from pbem.reports.documents import DiceAccount, Heading, Note, Receipt, Report, Summary

Variables = dict[str, Any]
Wording = Callable[[Event, str | None], str]

JSON_FORMAT = 1
HEADLINES = 3
_IN_JSON = (
    "campaign", "power", "turn", "turn_name", "stage", "deadline", "kind", "played", "played_name",
    "headlines", "correction", "notices", "edits", "by_computer", "missed", "outcomes", "not_understood",
    "held", "events", "position", "tables", "proclamations", "standings", "dice", "form",
)  # fmt: skip


def with_rule(words: str, rule: str) -> str:
    """`Legio I halted (S20).`"""
    if not words or not rule:
        return words
    return f"{words[:-1]} ({rule})." if words.endswith(".") else f"{words} ({rule})"


def of_report(report: Report, wording: Wording) -> Variables:
    power = report.heading.power
    events = _worded_events(report.events, power, wording)
    story = [fields_of(chapter, "chart") for chapter in report.story]
    return common_fields(report, "events", "dice", "story") | {
        "events": events,
        "dice": _dice(report.dice),
        "story": story,
        "headlines": _headlines(report.events, power, wording),
        "outcomes": _outcomes(report.orders, power, events),
        "news": _without_cause(events, "news", "orders"),
    }


def of_receipt(receipt: Receipt, wording: Wording) -> Variables:
    forecast = _worded_events(receipt.forecast, receipt.heading.power, wording)
    outcomes = _outcomes(receipt.orders, receipt.heading.power, forecast)
    loose = [event for event in forecast if not event["cause"]]
    doubts = [each for each in (*outcomes, *loose) if each["result"] in ("failed", "partly")]
    return common_fields(receipt, "forecast") | {
        "forecast": forecast,
        "outcomes": outcomes,
        "not_understood": [
            fields_of(query) | {"accept": query.accept, "drop": query.drop}
            for query in receipt.not_understood
        ],
        "attention": len(doubts) + len(receipt.not_understood),
    }


def of_summary(summary: Summary, wording: Wording) -> Variables:
    events = _worded_events(summary.events, None, wording)
    caused: defaultdict[str, list[Variables]] = defaultdict(list)
    for event in events:
        if event["cause"]:
            caused[event["cause"]["power"]].append(event)
    return common_fields(summary, "events") | {
        "events": events,
        "headlines": _headlines(summary.events, None, wording),
        "outcomes": {
            power: _outcomes(given, power, caused[power]) for power, given in summary.orders.items()
        },
        "news": _without_cause(events, "news", "orders"),
    }


def of_orders(forms: Iterable[type[Order]]) -> list[Variables]:
    """What help says of each order."""
    return [
        {
            "meaning": form.phrase((form.__doc__ or "").strip().partition("\n")[0]),
            "examples": list(map(form.phrase, form.examples)),
        }
        for form in forms
        if form.examples
    ]


def as_json(report: Variables) -> bytes:
    kept = {"format": JSON_FORMAT} | {key: report[key] for key in _IN_JSON}
    return msgspec.json.format(msgspec.json.encode(kept), indent=1)


def fields_of(record: Struct, *but: str) -> Variables:
    secret = (*but, "own")
    fields: Variables = to_builtins({k: v for k, v in structs.asdict(record).items() if k not in secret})
    return fields


def common_fields(document: Report | Receipt | Summary | Note, *but: str) -> Variables:
    """The heading's fields are also at the top, as templates use them all the time."""
    heading: Heading = document.heading
    due = moment_in_words(heading.deadline) if heading.deadline else ""
    return fields_of(heading) | fields_of(document, *but) | {"due": due}


def _dice(account: DiceAccount) -> Variables:
    return fields_of(account, "rolls") | {"rolls": [fields_of(roll, "seen_by") for roll in account.rolls]}


def _worded_events(events: Iterable[Event], reader: str | None, wording: Wording) -> list[Variables]:
    return [
        {"kind": type(event).__name__}
        | fields_of(event, "seen_by")
        | {"section": event.section, "text": with_rule(wording(event, reader), event.rule)}
        for event in events
    ]


def _headlines(events: Iterable[Event], reader: str | None, wording: Wording) -> list[str]:
    """The events that concern the reader most, the weightiest first: a phone's preview shows no more."""
    mine = [event for event in events if event.weight and (reader is None or reader in event.concerns)]
    first: dict[str, tuple[int, int]] = {}
    for place, event in enumerate(mine):
        if words := wording(event, reader):
            first.setdefault(words, (-event.weight, place))
    return sorted(first, key=first.__getitem__)[:HEADLINES]


def _without_cause(events: Iterable[Variables], *sections: str) -> list[str]:
    return [e["text"] for e in events if e["section"] in sections and e["text"] and not e["cause"]]


def _outcomes(orders: Sequence[str], power: str | None, events: Iterable[Variables]) -> list[Variables]:
    caused = defaultdict(list)
    for event in events:
        if event["cause"] and event["cause"]["power"] == power:
            caused[event["cause"]["number"]].append(event)
    return [
        {
            "order": order,
            "result": _result({event["result"] for event in caused[number]}),
            "reasons": [event["text"] for event in caused[number] if event["text"]],
        }
        for number, order in enumerate(orders)
    ]


def _result(results: set[str]) -> str | None:
    if "partly" in results or {"done", "failed"} <= results:
        return "partly"
    return next((result for result in ("failed", "pending", "done") if result in results), None)
