from datetime import UTC, datetime, timedelta

import pytest

from pbem.core.dice import seed_for
from tests.club import KEY, json_in, pbem, text_in

BATTLE = "mail Rome: move Legio to Liguria\nmail Carthage: hold Host"


def campaign_files(club):
    return {name: data for name, data in club.files().items() if not name.startswith(("undone/", ".pbem/"))}


def test_undo_brings_back_the_workbook_and_the_mail_and_takes_back_the_reports(italy):
    italy.do(BATTLE)
    (italy.inbox / "Macedon.txt").write_text("pass", encoding="utf-8")
    before = campaign_files(italy)
    italy.do("run")
    assert "--correct" in italy.pbem("undo")
    assert campaign_files(italy) == before
    assert italy.check()["orders"]["Rome"] == ["move Legio to Liguria"]


def test_undo_keeps_the_workbook_that_it_replaces_and_names_its_edits(italy):
    italy.do("run\nset Armies/Host/AP = 237\nset Powers/Rome/Email = consul@example.org")
    edited = italy.files()["campaign.xlsx"]
    italy.pbem("undo")
    italy.do("says changed from 200 to 237\nsays consul@example.org")
    assert italy.files()["undone/001-turn-2-orders/replaced/campaign.xlsx"] == edited


def test_undo_rescues_a_workbook_that_is_past_reading(italy):
    italy.do("run")
    italy.workbook.write_bytes(b"mangled")
    italy.pbem("undo")
    italy.do("want Settings/Turn = 2")


def test_several_steps_back_keep_each_turns_orders_to_their_turn(italy):
    italy.sends_by_hand = False
    italy.do("mail Rome: move Legio to Umbria")
    (italy.inbox / "Carthage.txt").write_text("move Host to Gallia", encoding="utf-8")
    italy.do("run\nmail Rome: move Legio to Campania")
    (italy.inbox / "Carthage.txt").write_text("move Host to Iberia", encoding="utf-8")
    italy.do("run")
    armies = italy.rows("Armies")
    italy.pbem("undo")
    italy.pbem("undo")
    assert "no run" in italy.pbem("undo", exits=1)
    assert italy.check()["orders"] == {"Carthage": ["move Host to Gallia"], "Rome": ["move Legio to Umbria"]}
    italy.do("run\nwant Armies/Host/Location = Gallia\nrun")
    assert italy.rows("Armies") == armies


def test_orders_entered_for_each_turn_keep_to_it_however_alike(italy):
    italy.sends_by_hand = False
    (italy.inbox / "Rome").mkdir()
    for place in ("Umbria", "Latium", "Campania"):
        (italy.inbox / "Macedon.txt").write_text("pass", encoding="utf-8")
        italy.mail("Rome", f"move Legio to {place}").rename(italy.inbox / "Rome" / "orders.eml")
        italy.do("run")
    for _ in range(3):
        assert "newer mail" not in italy.pbem("undo")
    for place in ("Umbria", "Latium", "Campania"):
        assert italy.check()["orders"] == {"Macedon": ["pass"], "Rome": [f"move Legio to {place}"]}
        italy.do("run")
    assert not any(name.startswith("inbox/") for name in italy.files())


def test_orders_that_are_put_by_can_be_released_and_newer_ones_are_named(italy):
    italy.do("run")
    (italy.inbox / "Rome.txt").write_text("hold Legio", encoding="utf-8")
    italy.mail("Carthage", "hold Host", subject="Re: [Mare Nostrum: Carthage, turn 2]")
    italy.mail("Macedon", "pass", at=datetime.now(UTC) + timedelta(minutes=1)).rename(italy.inbox / "new.eml")
    assert "inbox/new.eml" in italy.pbem("undo")
    assert "Rome.txt" not in italy.output
    assert "rename it" in italy.check()["held"][0]["message"]
    (italy.inbox / "Rome.txt").rename(italy.inbox / "Rome 2.txt")
    assert set(italy.check()["orders"]) == {"Rome", "Carthage", "Macedon"}


def test_results_sent_for_a_withdrawn_battle_sheet_wait_for_the_battle(italy):
    italy.do(f"set Settings/Battles = table\n{BATTLE}\nrun")
    italy.do("mail Rome: battle 1 winner: Rome // battle 1 Rome lost: 5 // battle 1 Carthage lost: 50")
    italy.pbem("receive")
    italy.pbem("undo", "--correct", "Macedon's gold was wrong")
    italy.do("run")
    report = json_in(italy.outbox("Rome")[0])
    assert report["correction"]["same_dice"]
    assert not report["not_understood"]
    italy.send_by_hand()
    italy.pbem("receive")
    italy.do("told Rome: battle 1 winner: Rome\nrun\nwant Battles/1/Status = played")


def test_a_late_order_that_came_at_a_pause_counts_after_an_undo(italy):
    italy.do(f"set Settings/Battles = table\n{BATTLE}\nrun\nmail Macedon: raise 100 AP in Illyria as Phalanx")
    italy.pbem("receive")
    italy.pbem("undo")
    italy.do("run\nwant Armies/Phalanx/AP = 100")


def test_undo_takes_back_unsent_word_of_the_new_position_but_no_letter(italy):
    italy.do("run\nmail Rome: hold Legio // resend // tell Macedon: Peace?")
    italy.pbem("receive")
    italy.pbem("report")
    italy.pbem("undo")
    (letter,) = italy.outbox()
    assert "Peace?" in text_in(letter)


def test_a_reply_that_was_answered_before_an_undo_is_not_called_uncounted(italy):
    italy.do("run")
    italy.mail("Rome", "hold Legio", subject="Re: [Mare Nostrum: Rome, turn 3]")
    italy.pbem("receive")
    italy.pbem("undo")
    italy.pbem("receive")
    assert not italy.outbox()
    italy.do("says will count then")


def test_a_public_seed_is_not_used_for_new_orders_at_an_earlier_stage(italy):
    italy.sends_by_hand = False
    italy.do(f"set Settings/Battles = table\n{BATTLE}\nrun\nrun --dice")
    public = json_in(italy.outbox("Rome")[-1])["dice"]["seed"]
    assert public
    italy.pbem("undo", "--correct", "Wrong armies")
    italy.pbem("undo")
    italy.do("mail Rome: hold Legio\nrun")
    assert json_in(italy.outbox("Rome")[-1])["dice"]["seed"] not in (None, public)


def test_a_withdrawn_turn_is_corrected_though_the_runs_before_it_are_now_fewer(italy):
    italy.do(f"set Settings/Battles = table\n{BATTLE}\nrun\nrun --dice\nrun")
    public = json_in(italy.outbox("Rome")[0])["dice"]["seed"]
    for _ in range(3):
        italy.pbem("undo", "--correct", "Wrong armies")
    italy.do("run --dice\nmail Macedon: pass\nrun")
    (report,) = italy.outbox("Rome")
    assert "CORRECTED" in report["Subject"]
    assert json_in(report)["dice"]["seed"] != public
    italy.pbem("verify")


def test_undo_gives_a_workbook_back_its_own_ending(italy):
    italy.do("run")
    italy.workbook.rename(italy.workbook.with_suffix(".xlsm"))
    italy.pbem("undo")
    assert [file.name for file in italy.folder.glob("*.xls*")] == ["campaign.xlsx"]
    italy.do("want Settings/Turn = 2")


@pytest.mark.parametrize("server", ["localhost:2525", ""])
def test_sent_reports_need_a_reason(italy, server):
    italy.do(f"set Settings/SMTP server = {server}\nrun")
    italy.pbem("undo")
    italy.do("run")
    italy.send_by_hand()
    assert "--correct" in italy.pbem("undo", exits=1)
    italy.pbem("undo", "--correct", " ", exits=1)
    italy.pbem("undo", "--correct", "Wrong map")


def test_a_correction_with_the_same_orders_keeps_its_dice(italy):
    italy.do(f"{BATTLE}\nrun")
    first = json_in(italy.outbox("Rome")[0])["dice"]
    italy.send_by_hand()
    italy.pbem("undo", "--correct", "Macedon's gold was wrong")
    italy.do("set Treasuries/Macedon/Gold = 400\nrun")
    (report,) = italy.outbox("Rome")
    assert "CORRECTED" in report["Subject"]
    assert json_in(report)["dice"] == first
    italy.do("run")
    assert "CORRECTED" not in italy.outbox("Rome")[0]["Subject"]


def test_a_mistake_is_found_after_the_reports_have_gone(italy):
    italy.do(f"{BATTLE}\nrun")
    (withdrawn,) = italy.outbox("Rome")
    italy.send_by_hand()
    italy.mail(
        "Carthage", "raise 100 AP in Africa as Libyans", subject="Re: [Mare Nostrum: Carthage, turn 3]"
    )
    italy.pbem("receive")
    italy.send_by_hand()

    italy.pbem("undo", "--correct", "The Host had 300 AP")
    for power in ("Rome", "Carthage", "Macedon"):
        italy.do(f"told {power}: The Host had 300 AP")
    italy.send_by_hand()
    italy.do("set Armies/Host/AP = 300")
    italy.mail("Macedon", "raise 150 AP in Illyria as Phalanx", subject="Re: [Mare Nostrum: Macedon, turn 2]")
    italy.pbem("run")
    italy.do("want Battles/1/Defender AP = 300\nwant Armies/Phalanx/AP = 150\nwant no Armies/Libyans")
    for power in ("Rome", "Carthage", "Macedon"):
        mails = italy.outbox(power) + italy.outbox(power, "sent")
        assert sum("CORRECTED" in mail["Subject"] for mail in mails) == 1

    (corrected,) = italy.outbox("Rome")
    assert json_in(corrected)["dice"]["seed"] != json_in(withdrawn)["dice"]["seed"]
    report, notice = italy.folder.glob("outbox/*rome-report*"), italy.folder.glob("sent/*rome-withdrawn*")
    assert "committed to" in pbem("verify", *report, *notice)

    italy.send_by_hand()
    italy.pbem("receive")
    (receipt,) = italy.outbox()
    assert "raise 100 AP in Africa as Libyans" in text_in(receipt)
    italy.do("run\nwant Armies/Libyans/AP = 100")
    italy.pbem("verify")


def test_the_corrected_report_has_the_plain_name_and_each_withdrawn_one_is_marked_void(italy):
    italy.do("run")
    for reason in ("A slip", "Another slip"):
        italy.send_by_hand()
        italy.pbem("undo", "--correct", reason)
        italy.do("run")
    italy.send_by_hand()
    reports = {file.name: file.read_bytes() for file in italy.folder.glob("sent/*rome-report*")}
    assert sorted(reports) == [f"turn-2-rome-report{end}.eml" for end in ("-void 2", "-void", "")]
    assert b"Another slip" in reports["turn-2-rome-report.eml"]
    italy.do("run\nrun")
    italy.pbem("verify")


def test_a_correction_after_a_pause_reveals_both_seeds(italy):
    italy.do("""
        set Settings/Battles = table
        mail Rome: move Legio to Etruria
        run
        mail Rome: move Legio to Liguria
        mail Carthage: move Host to Etruria
        run
        run --dice
    """)
    italy.pbem("undo", "--correct", "A retreat was overlooked")
    italy.do("mail Carthage: retreat Host to Liguria\nrun --dice")
    dice = json_in(italy.outbox("Rome")[0])["dice"]
    assert any(roll["name"].startswith("crossing") for roll in dice["earlier"][0]["rolls"])
    assert dice["earlier"][0]["seed"] != dice["seed"]
    pbem("verify", *italy.folder.glob("outbox/*rome-report*"))
    italy.pbem("verify")


def seed_told_to(club, power):
    return json_in([m for m in club.outbox(power) if "CORRECTED" in m["Subject"]][-1])["dice"]["seed"]


def test_a_corrected_result_keeps_the_dice_of_the_other_battle(italy):
    result = "mail Rome: battle {} winner: Rome // battle {} Rome lost: 5 // battle {} Carthage lost: {}"
    italy.do(f"""
        set Settings/Battles = table
        Armies: Socii | Rome | Umbria | 200
        Armies: Phalanx | Macedon | Venetia | 200
        {BATTLE}
        mail Rome: move Socii to Venetia
        run
        {result.format(1, 1, 1, 50)}
        run --dice
    """)
    diced = italy.rows("Battles")[1]
    italy.pbem("undo", "--correct", "A figure was wrong")
    italy.do(f"{result.format(1, 1, 1, 70)}\nrun --dice\nwant Battles/1/Defender lost = 70")
    assert diced["Status"] == "diced"
    assert italy.rows("Battles")[1] == diced
    assert seed_told_to(italy, "Macedon") == seed_for(KEY, 2, 1)


def test_a_corrected_score_keeps_the_seed_in_crusades(club):
    club.do("""
        world crusades
        set Settings/Battles = table
        mail Byzantium: challenge Rum
        mail Syrians: challenge Fatimids
        run
        mail Byzantium: won 4-2
        run --dice
    """)
    diced = [row for row in club.rows("Battles") if row["Status"] == "diced"]
    club.pbem("undo", "--correct", "A figure was wrong")
    club.do("mail Byzantium: won 4-3\nrun --dice\nrun")
    assert len(diced) == 1
    assert diced[0] in club.rows("Battles")
    club.do(f"told Syrians: {seed_for(KEY, 1, 1)}")
    (played,) = (row for row in club.rows("Battles") if row["Status"] == "played")
    assert {str(played[f"{side} score"]) for side in ("Attacker", "Defender")} == {"4", "3"}


def test_a_text_file_for_the_next_stage_waits_for_it(club):
    club.do("world crusades\nset Settings/Battles = table\nmail Byzantium: challenge Rum\nrun")
    (club.inbox / "Byzantium.txt").write_text("take Smyrna", encoding="utf-8")
    club.pbem("undo")
    assert club.check()["orders"] == {"Byzantium": ["challenge Rum"]}
    club.do("run")
    assert "take Smyrna" in club.check()["orders"]["Byzantium"]
