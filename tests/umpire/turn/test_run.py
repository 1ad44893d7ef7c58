import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from pbem.umpire.store import spool
from tests.club import Club, json_in


def everyone_passes(club):
    club.do("mail Rome: pass\nmail Carthage: pass\nmail Macedon: pass")


def test_a_run_waits_for_missing_orders_and_changes_nothing(italy):
    italy.do("mail Rome: move Legio to Umbria\nmail Carthage: Thanks, see you on Thursday")
    before = italy.files()
    assert "Carthage and Macedon" in italy.pbem("run", exits=3)
    assert italy.files() == before


def test_a_run_files_the_workbook_the_mail_and_a_report_for_each(italy):
    everyone_passes(italy)
    before = italy.files()
    italy.pbem("run")
    files = italy.files()
    run = "turns/001-turn-2-orders"
    assert files[f"{run}/campaign.xlsx"] == before["campaign.xlsx"]
    assert files[f"{run}/mail/001.eml"] == before["inbox/001.eml"]
    assert not any(name.startswith("inbox/") for name in files)
    assert {f"{run}/reports/{name}.html" for name in ("rome", "carthage", "macedon", "summary")} <= set(files)
    assert json.loads(files[f"{run}/run.json"])["orders"]["Rome"] == ["pass"]
    assert [len(italy.outbox(name)) for name in ("Rome", "Carthage", "Macedon", "Umpire")] == [1, 1, 1, 1]
    assert re.match(r"\[Mare Nostrum: Rome, turn 3, key \w{10}\] ", italy.outbox("Rome")[0]["Subject"])
    italy.do("want Settings/Last run = 1")


def test_a_run_prints_only_public_news(italy):
    italy.do("mail Rome: give 123 gold to Macedon // tell Macedon: the password is garum\nrun")
    assert "123" not in italy.output
    assert "garum" not in italy.output


def test_a_dry_run_changes_nothing_and_foretells_the_run(italy):
    italy.do("mail Rome: move Legio to Liguria")
    before = italy.files()
    foretold = italy.pbem("run", "--now", "--dry-run")
    assert italy.files() == before
    assert "Liguria" in foretold
    assert italy.pbem("run", "--now").split("\n\n")[0] == foretold.split("\n\n")[0]


def test_check_and_status_change_nothing_and_status_shows_no_orders(italy):
    italy.do("mail Rome: move Legio to Umbria // move Legio to Atlantis")
    (italy.folder / "dice.key").unlink()
    before = italy.files()
    assert "Umbria" in italy.pbem("check")
    assert "Umbria" not in italy.pbem("status")
    assert "Carthage and Macedon" in italy.output
    assert italy.files() == before


def test_check_warns_of_an_order_that_the_run_will_refuse(italy):
    italy.do("mail Rome: raise 100 AP in Gallia")
    checked = italy.check()
    assert checked["orders"] == {"Rome": ["raise 100 AP in Gallia"]}
    assert any("Gallia" in p["message"] and p["severity"] == "warning" for p in checked["problems"])


def test_check_gives_json_for_a_broken_workbook_too(italy):
    italy.do("set Armies/Legio/Location = Etruia")
    problems = json.loads(italy.pbem("check", "--json", exits=1))["problems"]
    assert [problem["where"] for problem in problems] == ["Armies!C2"]
    italy.workbook.write_bytes(b"not a workbook")
    assert json.loads(italy.pbem("check", "--json", exits=1))["problems"][0]["severity"] == "error"


def test_a_report_written_twice_is_in_the_outbox_once(italy):
    italy.pbem("report")
    italy.pbem("report", "--power", "rome")
    assert len(italy.outbox("Rome")) == 1


def test_a_missing_key_is_made_and_a_short_or_changed_one_draws_a_warning(italy):
    key = italy.folder / "dice.key"
    assert "short" in italy.pbem("check")
    key.unlink()
    italy.do("run")
    assert len(bytes.fromhex(key.read_text(encoding="utf-8"))) == 32
    assert "dice.key" not in italy.pbem("check")
    key.write_text("another key, and quite long enough", encoding="utf-8")
    assert "Put it back" in italy.pbem("check")


def test_a_typed_roll_that_is_never_used_draws_a_warning(italy):
    italy.do("""
        mail Rome: move Legio to Apulia
        roll natives of Apulai = 3
        run
        says Dice!A2
        says Did you mean natives of Apulia
    """)


def test_an_impossible_typed_roll_stops_the_run(italy):
    italy.do("mail Rome: move Legio to Apulia\nroll natives of Apulia = 7\nrun exits 1\nsays Dice!C2")


def test_a_paused_workbook_copied_alone_plays_on(italy, tmp_path):
    italy.do("set Settings/Battles = table\nmail Rome: move Legio to Liguria\nrun")
    elsewhere = Club(tmp_path / "elsewhere")
    shutil.copy(italy.workbook, elsewhere.workbook)
    for club in (italy, elsewhere):
        club.do("run --dice\nwant Settings/Turn = 3\nwant Settings/Last run = 2")
    assert elsewhere.rows("Armies") == italy.rows("Armies")


def test_the_seed_is_kept_back_until_the_turn_is_over(italy):
    italy.do("set Settings/Battles = table\nArmies: Socii | Rome | Campania | 100")
    italy.do("mail Rome: move Legio to Liguria // move Socii to Apulia\nrun")
    seed = json.loads(next(italy.folder.glob("turns/*/run.json")).read_bytes())["seed"]
    assert seed not in italy.told("Rome") + italy.told("Umpire")
    italy.do("run --dice")
    assert json_in(italy.outbox("Rome")[0])["dice"]["seed"] == seed


def test_an_old_copy_of_the_workbook_stops_the_run_and_says_how_to_go_on(italy):
    old = italy.files()["campaign.xlsx"]
    italy.do("run")
    italy.workbook.write_bytes(old)
    italy.do("run exits 1\nsays turns/001-turn-2-orders/after/campaign.xlsx\nsays pbem undo")
    shutil.copy(italy.folder / "turns/001-turn-2-orders/after/campaign.xlsx", italy.workbook)
    italy.do("run\nwant Settings/Turn = 4")


def test_a_damaged_record_stops_nothing(italy):
    italy.do("run")
    (italy.folder / "turns/001-turn-2-orders/run.json").write_text("{", encoding="utf-8")
    italy.do("run\nsays run.json\nwant Settings/Turn = 4")


def test_several_turns_stop_at_the_first_wait(italy):
    everyone_passes(italy)
    italy.pbem("run", "--turns", "3")
    italy.do("says No orders yet\nwant Settings/Turn = 3\nrun --turns 2\nwant Settings/Turn = 5")
    assert len(italy.outbox("Rome")) == 2


def test_the_end_writes_final_reports_and_nothing_runs_after_it(italy):
    italy.pbem("end")
    italy.do("want Settings/Stage = over\nuntold Rome: END OF ORDERS\nrun exits 1\nsays over")
    assert json_in(italy.outbox("Rome")[0])["dice"]["next_commitment"] is None


def test_a_final_report_gives_no_advice_for_a_next_turn(italy):
    italy.do("set Armies/Host/Location = Umbria\nFleets: Classis | Rome | Latium | 100")
    italy.pbem("end")
    italy.do("told Rome: Umbria is invaded\ntold Rome: It can carry")
    italy.do("untold Rome: It falls to\nuntold Rome: If left alone\nuntold Rome: Beside it")


def test_a_file_that_cannot_be_opened_stops_nobodys_turn(italy, monkeypatch):
    locked, opener = italy.mail("Carthage", "hold Host"), Path.open

    def open_unless_locked(file, *arguments, **options):
        if file == locked:
            raise PermissionError(13, "Permission denied", str(file))
        return opener(file, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    italy.do("mail Rome: move Legio to Umbria\nrun\nsays cannot be opened\nrun")
    italy.do("want Armies/Legio/Location = Umbria")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_files_named_in_another_code_page_are_read_and_filed(italy):
    italy.mail("Rome", "move Legio to Umbria").rename(italy.inbox / os.fsdecode(b"r\xe9ponse.eml"))
    (italy.inbox / os.fsdecode(b"d\xeener.txt")).write_text("Soup", encoding="utf-8")
    italy.do("run\nwant Armies/Legio/Location = Umbria\nrun")
    assert not list(italy.inbox.iterdir())


def test_a_folder_that_cannot_be_changed_can_still_be_checked(italy, monkeypatch):
    def refuse(folder, **_):
        raise PermissionError(13, "Permission denied", str(folder))

    italy.do("mail Rome: pass").save()
    monkeypatch.setattr(Path, "mkdir", refuse)
    assert "that you may change it" in italy.pbem("receive", exits=1)
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "Rome" in italy.pbem("status")
    assert json.loads(italy.pbem("check", "--json", exits=1))["orders"] == {"Rome": ["pass"]}
    italy.do("run exits 1\nwant Settings/Turn = 2")


def test_a_retyped_turn_draws_a_warning(italy):
    italy.do("run\nset Settings/Turn = 2")
    assert "know the dice of turn 2" in italy.pbem("check")
    italy.do("set Settings/Turn = 4")
    assert "replies to its reports are held" in italy.pbem("check")


def test_a_run_suggests_no_secret_roll(italy):
    italy.do(
        "set Settings/Fog of war = yes\nmail Rome: move Legio to Apulia\nroll natives of Apulai = 3\nrun"
    )
    assert "natives of Apulia" not in italy.output
    assert "Did you mean natives of Apulia" in italy.pbem("check")


def test_word_of_held_mail_is_true_when_a_run_writes_it(italy):
    italy.mail("Rome", "hold Legio", subject="Re: [Mare Nostrum: Rome, turn 1]")
    italy.mail("Carthage", "hold Host", subject="Re: [Mare Nostrum: Carthage, turn 3]")
    italy.do("run\ntold Rome: a reply to this mail counts for turn 3\ntold Carthage: kept for that turn")
    assert italy.check()["orders"] == {"Carthage": ["hold Host"]}


def test_check_finds_a_broken_template_and_still_shows_the_orders(italy):
    (italy.folder / "templates").mkdir()
    (italy.folder / "templates" / "report.jinja").write_text("{% if %}", encoding="utf-8")
    italy.do("mail Rome: pass")
    checked = json.loads(italy.pbem("check", "--json", exits=1))
    assert checked["orders"] == {"Rome": ["pass"]}
    assert any("report.jinja, line 1" in problem["where"] for problem in checked["problems"])
    italy.do("run exits 1\nsays report.jinja, line 1")
    assert "workbook" not in italy.output


def test_a_game_with_no_addresses_is_read_and_not_sent(club):
    club.do("world genesis\nset Settings/Umpire email =\nrun\nsays Next: read them")


def test_powers_whose_names_share_a_slug_get_a_report_each(italy):
    italy.do("""
        Powers: ../Rome | Fourth player | pretender@example.org
        set Provinces/Apulia/Owner = ../Rome
        run
    """)
    assert len(italy.outbox("Pretender")) == len(italy.outbox("Rome")) == 1
    assert len(list(italy.folder.glob("turns/*/reports/rome*.html"))) == 2
    for power in ("Rome", "../Rome", "Rome"):
        italy.pbem("report", "--power", power)
    assert len(italy.outbox("Pretender")) == len(italy.outbox("Rome")) == 2


def test_a_deadline_at_the_end_of_the_calendar_is_never(italy):
    italy.do("""
        set Settings/Deadline = 31 December 9999
        set Settings/Grace hours = 100
        set Settings/Schedule = weekly
    """)
    italy.pbem("run", exits=3)
    italy.do("run\nsays 31 December 9999")


def test_held_mail_in_an_mbox_is_not_to_be_released_with_the_rest(italy):
    files = italy.mail("Rome", "hold Legio"), italy.mail("Stranger", "hold Host")
    mails = (b"From x Mon Mar  2 12:00:00 2026\n" + file.read_bytes() + b"\n" for file in files)
    (italy.inbox / "saved").write_bytes(b"".join(mails))
    for file in files:
        file.unlink()
    assert "on its own" in italy.check()["held"][0]["message"]


def test_orders_kept_for_a_power_that_is_then_replaced_draw_a_warning(club):
    club.do("world crusades\nmail Syrians: challenge Rum // take Edessa\nrun")
    for cell in (cell for sheet in club.book for row in sheet for cell in row if cell.value == "Syrians"):
        cell.value = "Zengids"
    club.do("set Powers/Zengids/Email = zengids@example.org")
    assert "orders of Syrians were kept" in club.pbem("check")


def test_replies_to_the_last_reports_count_though_the_campaign_is_renamed(italy):
    italy.do("run\nset Settings/Name = The Punic War")
    italy.mail("Rome", "move Legio to Umbria", subject="Re: [Mare Nostrum: Rome, turn 3]")
    italy.do("run\nwant Armies/Legio/Location = Umbria")
    italy.mail("Rome", "hold Legio", subject="Re: [Mare Nostrum: Rome, turn 4]")
    assert "another campaign" in italy.check()["held"][0]["message"]


def test_a_run_too_large_for_memory_is_written_whole(italy, monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 1000)
    everyone_passes(italy)
    before = italy.files()
    italy.pbem("run", "--dry-run")
    assert italy.files() == before
    italy.pbem("run")
    files, run = italy.files(), "turns/001-turn-2-orders"
    assert files[f"{run}/campaign.xlsx"] == before["campaign.xlsx"]
    assert files[f"{run}/after/campaign.xlsx"] == files["campaign.xlsx"]
    assert files[f"{run}/reports/rome.eml"] == files["outbox/turn-2-rome-report.eml"]
    italy.pbem("verify")
