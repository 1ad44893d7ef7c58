"""Reading the setting Schedule, such as `Friday 18:00` or `every 2 weeks`."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count

from msgspec import Struct

from pbem.core.names import fold

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NUMBERS = {"other": 2, "second": 2, "third": 3, "one": 1, "two": 2, "three": 3, "four": 4, "ten": 10}
_PERIODS = {
    **dict.fromkeys(("day", "days", "daily"), (1, 0)),
    **dict.fromkeys(("week", "weeks", "weekly"), (7, 0)),
    **dict.fromkeys(("fortnight", "fortnights", "fortnightly"), (14, 0)),
    **dict.fromkeys(("month", "months", "monthly"), (0, 1)),
}
_FILLERS = {"every", "each", "on", "at", "and", "a", "once"}
_CLOCK = re.compile(r"\b([0-9]{1,2})(?:[:.h]([0-9]{2}) ?([ap]m)?| ?([ap]m))\b")


class Schedule(Struct, frozen=True):
    days: int
    months: int
    weekdays: tuple[int, ...]
    clock: time | None

    def after(self, last: datetime, now: datetime) -> datetime:
        """The first scheduled time that is later than both."""
        return next(moment for moment in self._from(last) if moment > max(last, now))

    def _from(self, last: datetime) -> Iterator[datetime]:
        from dateutil.relativedelta import relativedelta

        start = datetime.combine(last.date(), self.clock or last.time(), last.tzinfo)
        if not self.weekdays:
            if self.days == 1:
                yield start
            yield from (start + relativedelta(days=self.days * n, months=self.months * n) for n in count(1))
        first = sorted(start + timedelta((day - start.weekday()) % 7) for day in self.weekdays)
        yield from (moment + timedelta(self.days * n) for n in count() for moment in first)


def read_schedule(text: str) -> Schedule | None:
    """`Friday 18:00`, `every 2 weeks`, `every other Sunday at 6pm`; None if it is none of these."""
    words = fold(text).replace("noon", "12:00").replace("midnight", "23:59")
    clocks = [_clock(found) for found in _CLOCK.finditer(words)]
    weekdays, periods, numbers = [], [], []
    for word in re.findall(r"[^\s,;&]+", _CLOCK.sub(" ", words)):
        if word in _PERIODS:
            periods.append(_PERIODS[word])
        elif word in _NUMBERS or re.fullmatch(r"[1-9][0-9]{0,2}", word):
            numbers.append(_NUMBERS.get(word) or int(word))
        elif len(word) > 2 and (days := [n for n, d in enumerate(_DAYS) if f"{d}s".startswith(word)]):
            weekdays += days
        elif word not in _FILLERS:
            return None
    if None in clocks or max(len(clocks), len(periods), len(numbers)) > 1 or not (periods or weekdays):
        return None
    if numbers and not periods and words.rstrip()[-1].isdigit() and not clocks:
        return None  # `Friday 6` is an hour, not every sixth Friday
    (days_apart, months), times = (periods or [(7, 0)])[0], (numbers or [1])[0]
    if weekdays and (months or days_apart % 7):
        return None
    return Schedule(days_apart * times, months * times, tuple(weekdays), clocks[0] if clocks else None)


def _clock(found: re.Match[str]) -> time | None:
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3] or found[4]
    if minute > 59 or hour > (12 if half else 23):
        return None
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return time(hour, minute)
