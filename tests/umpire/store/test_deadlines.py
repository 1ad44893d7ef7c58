from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from pbem.core.names import moment_in_words
from pbem.core.settings import Settings
from pbem.core.time_zones import zone_named
from pbem.umpire.store.deadlines import is_late, next_deadline
from pbem.umpire.store.schedule import read_schedule

wall = datetime.fromisoformat


def after_a_run(schedule, deadline, now, *, battles_end=False, battles_begin=False):
    settings = Settings(schedule=schedule, deadline=deadline and wall(deadline), time_zone="Europe/London")
    moment = wall(now).replace(tzinfo=zone_named("Europe/London")).astimezone(UTC)
    found = next_deadline(settings, moment, battles_end=battles_end, battles_begin=battles_begin)
    return found and f"{found:%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("schedule", "deadline", "now", "wanted"),
    [
        ("Friday 18:00", "2027-03-05 18:00", "2027-03-05 18:05", "2027-03-12 18:00"),
        ("Friday 18:00", "2027-03-05 18:00", "2027-03-04 10:00", "2027-03-12 18:00"),
        ("Friday 18:00", "2027-03-26 18:00", "2027-03-26 19:00", "2027-04-02 18:00"),
        ("fridays at 6pm", None, "2027-03-03 09:00", "2027-03-05 18:00"),
        ("Tue and Fri 6.30 pm", "2027-03-05 18:30", "2027-03-05 19:00", "2027-03-09 18:30"),
        ("every other Sunday, noon", "2027-03-07 12:00", "2027-03-07 13:00", "2027-03-21 12:00"),
        ("every 2 weeks", "2027-03-19 20:00", "2027-03-20 08:00", "2027-04-02 20:00"),
        ("every 2 weeks", "2027-01-01 20:00", "2027-03-01 08:00", "2027-03-12 20:00"),
        ("Fortnightly", None, "2027-03-01 08:00", "2027-03-15 23:59"),
        ("every 10 days 09:00", "2027-03-01 09:00", "2027-03-01 09:30", "2027-03-11 09:00"),
        ("daily 21:00", "2027-03-01 21:00", "2027-03-01 12:00", "2027-03-02 21:00"),
        ("monthly", "2027-01-31 18:00", "2027-02-01 08:00", "2027-02-28 18:00"),
        ("", "2027-03-05 18:00", "2027-03-06 08:00", None),
        ("", "2027-03-12 18:00", "2027-03-06 08:00", "2027-03-12 18:00"),
    ],
)
def test_the_next_deadline(schedule, deadline, now, wanted):
    assert after_a_run(schedule, deadline, now) == wanted


def test_table_battles_get_their_own_days_and_do_not_hold_up_the_next_turn():
    schedule = "Friday 18:00"
    assert (
        after_a_run(schedule, "2027-03-05 18:00", "2027-03-05 18:10", battles_begin=True)
        == "2027-03-26 18:00"
    )
    assert (
        after_a_run(schedule, "2027-03-26 18:00", "2027-03-09 22:00", battles_end=True) == "2027-03-12 18:00"
    )


@pytest.mark.parametrize(
    "text",
    ["soon", "18:00", "Friday 25:00", "Friday 6", "every 0 days", "every 3 days Friday", "2 weeks 3 days"],
)
def test_what_is_no_schedule(text):
    assert read_schedule(text) is None


@pytest.mark.parametrize(
    "name", ["Europe/Atlantis", "BST", "GMT+1", "/etc/passwd", "Europe/../UTC", "London"]
)
def test_what_is_no_time_zone(name):
    assert zone_named(name) is None


def test_a_zone_in_any_letter_case():
    assert (
        moment_in_words(datetime(2027, 7, 2, 18, tzinfo=zone_named("america/new york")))
        == "Friday 2 July 2027, 18:00 EDT"
    )


def test_the_grace_runs_from_the_deadline():
    settings = Settings(deadline=wall("2027-07-02 18:00"), time_zone="Europe/London", grace_hours=2)
    over = datetime(2027, 7, 2, 19, tzinfo=UTC)
    assert not is_late(settings, over)
    assert is_late(settings, over + timedelta(minutes=1))


def test_a_bad_zone_and_schedule_are_errors_with_their_cells(italy):
    italy.do("""
        set Settings/Time zone = Lundon
        set Settings/Schedule = when we can
        run exits 1
        says Settings!B6
        says Settings!B7
    """)


def test_a_run_writes_the_next_deadline_and_reports_give_it(italy):
    italy.do("""
        set Settings/Time zone = Europe/London
        set Settings/Schedule = Friday 18:00
        set Settings/Deadline = 5 March 2027 18:00
    """)
    with time_machine.travel(datetime(2027, 3, 5, 17, 59, tzinfo=UTC)):
        italy.pbem("run", exits=3)
    with time_machine.travel(datetime(2027, 3, 5, 18, 1, tzinfo=UTC)):
        italy.pbem("run")
    italy.do("want Settings/Deadline = 2027-03-12 18:00:00\ntold Rome: 12 March")
