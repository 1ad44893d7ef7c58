from fnmatch import fnmatch
from pathlib import Path

import pytest

from pbem.core.words import USUAL, using

pytest.register_assert_rewrite("tests.club")

from tests.club import Club  # noqa: E402 - its asserts must be rewritten first

# Files that play whole turns, draw maps, start a browser or try many inputs. `-m "not slow"` leaves them out.
SLOW = """
    cli/* desk/* reports/maps/* umpire/commands/* umpire/inbox/* umpire/outbox/* umpire/turn/* umpire/undo/*
    umpire/*/test_faults.py umpire/*/test_missing_data.py umpire/*/test_open_files.py
    umpire/setup/test_mail_account.py
    */test_bot.py */test_commands.py */test_properties.py */test_starter.py */test_in_a_browser.py
    orders/test_phrases.py orders/test_mails.py reports/test_on_a_phone.py mail/server/test_folders.py
    mail/server/test_imap.py
    rules/genesis/* rules/seasons/views/* house_rules/test_rule_set.py house_rules/book/*
    workbook/test_files.py workbook/patch/test_cells.py workbook/patch/test_formulas.py workbook/create/*
    test_cases.py test_club_settings.py test_cookbook.py test_example.py test_fog.py test_format_1.py
    test_nothing_vanishes.py test_own_rules.py test_show.py test_starters.py test_whole_campaigns.py
    test_windows.py
"""


def _is_slow(file):
    name = file.relative_to(Path(__file__).parent).as_posix()
    return any(fnmatch(name, files) for files in SLOW.split())


def pytest_ignore_collect(collection_path, config):
    """Even loading the slow files takes seconds."""
    return (config.getoption("markexpr") == "not slow" and _is_slow(collection_path)) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _is_slow(item.path):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def usual_words():
    """Loading a campaign makes its words active, and they must not reach the next test."""
    with using(USUAL):
        yield


@pytest.fixture
def club(tmp_path):
    """An empty campaign folder, with a space and an accent in its name."""
    return Club(tmp_path / "guerre de Genève")


@pytest.fixture
def italy(club):
    """Summer in the small world of the rule cases, with an army each for Rome and Carthage."""
    return club.do("""
        world seasons
        sheet Notices: Turn | To | Text
        Armies: Legio | Rome | Latium | 200
        Armies: Host | Carthage | Liguria | 200
    """)
