"""The deadline, and the next. All arithmetic is in local time, so 18:00 stays 18:00."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

from pbem.core.book import Book
from pbem.core.problems import Problem, error
from pbem.core.settings import Settings
from pbem.core.time_zones import zone_named
from pbem.umpire.store.schedule import read_schedule

END_OF_DAY = time(23, 59)
NEVER = 9000
"""A Deadline past this year means none, and the calendar has no room for a next one."""


def check_calendar(book: Book) -> Iterator[Problem]:
    settings = book.settings
    if settings.time_zone and zone_named(settings.time_zone) is None:
        message = f'"{settings.time_zone}" is not a time zone. Type a region and a city: Europe/London.'
        yield error(book.setting_cell("time_zone"), message)
    if settings.schedule and read_schedule(settings.schedule) is None:
        message = f'"{settings.schedule}" is not a schedule. Type one like `Friday 18:00` or `every 2 weeks`.'
        yield error(book.setting_cell("schedule"), message)


def local(settings: Settings, moment: datetime) -> datetime:
    """In the campaign's zone, which is also where a time with no zone is taken to be."""
    zone = zone_named(settings.time_zone)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def deadline_of(settings: Settings) -> datetime | None:
    return local(settings, settings.deadline) if settings.deadline else None


def is_late(settings: Settings, moment: datetime) -> bool:
    """Whether the deadline and its grace were over by then."""
    deadline = deadline_of(settings)
    if deadline is None or deadline.year > NEVER:
        return False
    return moment > deadline.astimezone(UTC) + timedelta(hours=settings.grace_hours)


def next_deadline(
    settings: Settings, now: datetime, *, battles_end: bool, battles_begin: bool
) -> datetime | None:
    """The Deadline after a run, as its cell holds it. With no Schedule, one that has gone by is cleared."""
    now, old = local(settings, now), deadline_of(settings)
    schedule = read_schedule(settings.schedule)
    if schedule is None or (old and old.year > NEVER):
        return settings.deadline if old and old > now else None
    today = datetime.combine(now.date(), schedule.clock or (old.time() if old else END_OF_DAY), now.tzinfo)
    if battles_begin:
        return (today + timedelta(settings.battle_days)).replace(tzinfo=None)
    # Battles that are played early must not hold the campaign up until their own distant deadline.
    return schedule.after(today if battles_end or old is None else old, now).replace(tzinfo=None)
