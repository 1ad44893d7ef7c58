import json
import shutil

import openpyxl
import pytest

from tests.club import json_in, pbem


@pytest.fixture
def played(italy):
    """Three runs, with a diced battle, a typed roll and edits in them."""
    italy.do("""
        run
        set Armies/Host/AP = 237
        Armies: Socii | Rome | Campania | 100
        mail Rome: move Legio to Liguria // move Socii to Apulia
        roll natives of Apulia = 2
        run
        set Treasuries/Rome/Gold = 1
        run
    """)
    return italy


def report_of(club, run):
    pbem("unpack", club.folder)
    return next(club.folder.glob(f"turns/00{run}-*/reports/rome.eml"))


def altered_report(club, tmp_path, alter):
    report = json_in(club.outbox("Rome", "sent")[1])
    alter(report["dice"])
    (tmp_path / "report.json").write_text(json.dumps(report), encoding="utf-8")
    return tmp_path / "report.json"


def alter_record(club, alter):
    file = next(club.folder.glob("turns/002-*/run.json"))
    record = json.loads(file.read_bytes())
    alter(record)
    file.write_text(json.dumps(record), encoding="utf-8")


def change_a_die(dice):
    faces = next(roll for roll in dice["rolls"] if roll["faces"])["faces"]
    faces[0] = faces[0] % 6 + 1


def test_an_honest_report_passes_as_mail_or_as_json(played, tmp_path):
    said = pbem("verify", report_of(played, 2), report_of(played, 1))
    assert "committed to" in said
    assert "umpire's own roll" in said
    pbem("verify", altered_report(played, tmp_path, lambda dice: None), report_of(played, 1))


def test_a_changed_roll_in_a_report_is_caught(played, tmp_path):
    assert "battle of Liguria" in pbem("verify", altered_report(played, tmp_path, change_a_die), exits=1)


def test_a_changed_seed_in_a_report_is_caught(played, tmp_path):
    pbem("verify", altered_report(played, tmp_path, lambda dice: dice.update(seed="0" * 64)), exits=1)


def test_a_turn_rolled_again_under_another_key_is_caught_by_the_earlier_report(played, tmp_path):
    shutil.copy(report_of(played, 2), tmp_path / "earlier.eml")
    played.pbem("undo")
    (played.folder / "dice.key").write_text("a luckier key than the first", encoding="utf-8")
    played.do("run")
    pbem("verify", report_of(played, 3))
    pbem("verify", report_of(played, 3), tmp_path / "earlier.eml", exits=1)
    played.pbem("verify", exits=1)


def test_what_is_not_a_report_is_named(played, tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"\xff\xfeh\x00i\x00")
    assert "not a report" in pbem("verify", tmp_path / "notes.txt", exits=1)
    assert "missing.eml" in pbem("verify", tmp_path / "missing.eml", exits=1)
    assert "no commitment" in pbem("verify", report_of(played, 3), report_of(played, 1), exits=1)


def test_an_honest_campaign_passes_without_its_mail_and_lists_the_edits(played):
    for mail in played.folder.glob("turns/*/mail"):
        shutil.rmtree(mail)
    played.do("set Provinces/Sicilia/Owner = Rome")
    played.pbem("verify")
    played.do("says changed from 200 to 237\nsays Socii\nsays to 1\nsays Owner of Sicilia")


@pytest.mark.parametrize(
    "alter",
    [
        change_a_die,
        lambda record: record.update(seed="0" * 64),
        lambda record: record["events"].pop(),
        lambda record: record["orders"]["Rome"].pop(),
        lambda record: record["steps"][0].pop(),
        lambda record: record["rolls"].pop(),
    ],
)
def test_an_altered_record_is_caught(played, alter):
    alter_record(played, alter)
    assert "MISMATCH: 002" in played.pbem("verify", exits=1)


def test_an_altered_old_workbook_is_caught(played):
    file = next(played.folder.glob("turns/002-*/campaign.xlsx"))
    book = openpyxl.load_workbook(file)
    book["Treasuries"]["B4"] = 9000
    book.save(file)
    assert "MISMATCH: 002" in played.pbem("verify", exits=1)


def test_a_run_that_has_gone_missing_is_caught(played):
    shutil.rmtree(next(played.folder.glob("turns/002-*")))
    assert "run 2" in played.pbem("verify", exits=1)


def test_another_versions_run_that_differs_is_not_comparable(played):
    alter_record(played, lambda record: record.update(version="0.0.1", events=[]))
    assert "Not comparable" in played.pbem("verify")
