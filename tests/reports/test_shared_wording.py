"""An event is worded once for all the powers that it does not name, which must change no report."""

import shutil

import pytest

from tests.club import Club, json_in

pytestmark = pytest.mark.slow


def with_own_events(club, source):
    (club.folder / "templates").mkdir()
    (club.folder / "templates" / "events.jinja").write_text(source, encoding="utf-8")
    return club


@pytest.mark.parametrize("rules", ["seasons", "crusades"])
def test_it_gives_the_words_that_each_reader_would_get_alone(tmp_path, rules):
    shared = Club.new(tmp_path / "shared", "--rules", rules).do("set Settings/Missed orders = computer")
    shared.do("set Settings/Computer after = 1").save()
    alone = with_own_events(Club(shutil.copytree(shared.folder, tmp_path / "alone")), "")
    told = []
    for club in (shared, alone):
        club.pbem("run", "--now", "--dice", "--turns", "3")
        reports = (json_in(mail) for mail in club.outbox() if "report.json" in mail.as_string())
        told.append(sorted(event["text"] for report in reports for event in report["events"]))
    assert told[0] == told[1]
    assert len(set(told[0])) > 5


def test_an_umpires_macro_is_given_each_readers_own_name(italy):
    with_own_events(italy, "{% macro Marched(e, me) %}Beware, {{ me }}!{% endmacro %}")
    italy.do("mail Rome: move Legio to Campania\nrun")
    italy.do("told Carthage: Beware, Carthage!\ntold Macedon: Beware, Macedon!")
