"""A file that another program has open stops no turn, and is not read or sent twice."""

import pytest

from pbem.umpire.commands.edit_inbox import type_orders, typed_for
from pbem.umpire.commands.run import run
from pbem.umpire.store import atomic_write
from pbem.umpire.store.folder import Folder
from pbem.umpire.store.load import open_campaign
from pbem.umpire.store.staleness import position_id
from tests.club import json_in
from tests.faults import kills
from tests.open_files import held_open

pytestmark = pytest.mark.slow

RAISE = "raise 100 AP in Latium"


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(atomic_write, "_PAUSES", (0, 0))


def typed(club, name, text=RAISE):
    file = club.inbox / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


def romes_orders(club):
    return club.check()["orders"].get("Rome", [])


@pytest.mark.parametrize("kind", ["mail", "text", "mail in a power's folder"])
def test_an_open_inbox_file_counts_once_and_goes_when_it_is_closed(italy, kind):
    file = typed(italy, "Rome.txt") if kind == "text" else italy.mail("Rome", RAISE)
    if "folder" in kind:
        (italy.inbox / "Rome").mkdir()
        file = file.rename(italy.inbox / "Rome" / file.name)
    data = file.read_bytes()
    with held_open(file):
        italy.do("run")
        assert romes_orders(italy) == []
        italy.do("run")
        assert file.exists()
    assert italy.column("Armies", "Power").count("Rome") == 2
    assert italy.pbem("verify").count("replayed, with the same result") == 2
    assert not file.exists()
    assert not Folder(italy.workbook).leftovers_file.exists()
    italy.pbem("unpack")
    (kept,) = italy.folder.glob(f"turns/*/mail/**/{file.name}")
    assert (kept.read_bytes(), "001-" in str(kept.relative_to(italy.folder))) == (data, True)


def test_orders_saved_into_the_open_file_afterwards_are_the_next_turns(italy):
    file = typed(italy, "Rome.txt")
    with held_open(file):
        italy.do("run")
        typed(italy, "Rome.txt", "hold Legio")
        assert romes_orders(italy) == ["hold Legio"]
    assert romes_orders(italy) == ["hold Legio"]


def test_the_desk_does_not_offer_last_turns_typing(italy):
    italy.save()
    type_orders(italy.folder, position_id(Folder(italy.workbook)), "Rome", RAISE, "")
    with held_open(next(italy.inbox.rglob("*.txt"))):
        italy.do("run")
        with open_campaign(italy.folder) as campaign:
            assert typed_for(campaign, "Rome") == ""
        type_orders(italy.folder, position_id(Folder(italy.workbook)), "Rome", "hold Legio", "")
    assert romes_orders(italy) == ["hold Legio"]


@pytest.mark.parametrize("later", [None, "hold Legio"])
def test_an_undo_gives_back_the_orders_of_a_file_that_is_still_open(italy, later):
    file = typed(italy, "Rome.txt")
    before = romes_orders(italy)
    with held_open(file):
        italy.do("run")
        if later:
            typed(italy, "Rome.txt", later)
        italy.pbem("undo")
        assert romes_orders(italy) == before
    assert romes_orders(italy) == before
    italy.do("run")
    assert romes_orders(italy) == ([later] if later else [])


def test_a_kill_at_each_operation_never_has_an_open_file_read_twice(italy, printed_once, tmp_path):
    file = typed(italy, "Rome.txt")
    italy.save()
    with held_open(file):
        copies = kills(italy.folder, lambda path: run(path, now=True), tmp_path)
    outcomes = set()
    for copy, _ in copies[-12:]:
        with open_campaign(copy) as campaign:
            filed = len(list(copy.glob("turns/*/mail/Rome*.txt")))
            outcomes.add((campaign.settings.last_run, filed, (copy / "inbox/Rome.txt").exists()))
    assert outcomes == {(1, 1, False)}


@pytest.mark.parametrize("readable", [True, False])
def test_an_open_receipt_that_a_run_puts_out_of_date_is_never_sent(italy, readable):
    italy.do(f"mail Rome: {RAISE}").pbem("receive")
    (receipt,) = italy.folder.glob("outbox/*receipt.eml")
    with held_open(receipt, readable):
        italy.do("run")
        assert "Marked 4 mails" in italy.pbem("mark-sent")
    italy.pbem("status")
    assert [file.parent.name for file in italy.folder.rglob(receipt.name)] == ["outdated"]


@pytest.mark.parametrize("readable", [True, False])
def test_a_report_that_is_still_open_can_be_marked_as_sent(italy, readable):
    italy.do("run")
    (report,) = italy.folder.glob("outbox/*rome-report.eml")
    with held_open(report, readable):
        italy.pbem("mark-sent")
        assert "Marked 0 mails" in italy.pbem("mark-sent")
        assert "have gone out" in italy.pbem("undo", exits=1)
    italy.pbem("status")
    assert (italy.outbox(), len(italy.outbox("Rome", "sent"))) == ([], 1)


def test_an_open_report_is_withdrawn_by_an_undo(italy):
    italy.do("run")
    (report,) = italy.folder.glob("outbox/*rome-report.eml")
    with held_open(report):
        italy.pbem("undo")
        assert Folder(italy.workbook).unsent_mail() == []
        italy.do(f"mail Rome: {RAISE} as Socii\nrun")
    italy.pbem("status")
    assert ["Socii" in str(json_in(mail)) for mail in italy.outbox("Rome")] == [True]


@pytest.mark.parametrize(
    ("first", "command", "pattern"),
    [("run --now", "undo", "turns/*/campaign.xlsx"), ("report", "report", "outbox/*rome*")],
)
def test_what_cannot_be_left_behind_is_named_and_nothing_is_changed(italy, first, command, pattern):
    italy.pbem(*first.split())
    before, (file,) = italy.files(), italy.folder.glob(pattern)
    with held_open(file):
        assert f"{file.name}: is open in another program" in italy.pbem(command, exits=1)
        assert italy.files() == before
        italy.pbem("status")
    italy.pbem(command)
