import email
import zipfile

import pytest

from pbem.mail.write.parts import read_outgoing
from tests.club import pbem
from tests.test_format_1 import thawed

pytestmark = pytest.mark.slow
RUN = "turns/001-turn-2-orders"


@pytest.fixture
def ready(italy):
    """Turns 2 and 3 are played. Sending the reports of turn 3 will pack turn 2."""
    italy.do("set Settings/Fog of war = yes").pbem("report")
    italy.mail("Rome", "move Legio to Etruria")
    italy.pbem("receive")
    for _ in range(2):
        italy.pbem("mark-sent")
        italy.do("run")
    return italy


@pytest.fixture
def packed(ready):
    """With `whole`, the files of turn 2 as they were."""
    ready.whole = of_turn_2(ready)
    ready.pbem("mark-sent")
    return ready


def of_turn_2(club):
    return {name: data for name, data in club.files().items() if name.startswith((RUN, "sent/turn-2-"))}


def test_old_mail_is_packed_with_each_picture_and_report_once(packed):
    now, whole = of_turn_2(packed), packed.whole
    mails = [read_outgoing(data) for name, data in whole.items() if name.endswith(".eml")]
    pictures = {png for mail in mails for png in (mail.map, *mail.pictures.values()) if png}
    assert sorted(data for name, data in now.items() if name.endswith(".png")) == sorted(pictures)
    assert [name for name, data in now.items() if name.endswith(".eml") or b"base64," in data] == [
        f"{RUN}/mail/001.eml"
    ]
    with zipfile.ZipFile(packed.folder / RUN / "mail.zip") as archive:
        assert "sent/turn-2-rome-report.eml" not in archive.namelist()
        report = read_outgoing(archive.read("reports/rome.eml"))
    assert (report.text, report.map) == (read_outgoing(whole[f"{RUN}/reports/rome.eml"]).text, b"")


def test_the_last_turns_mail_stays_whole(packed):
    files = packed.files()
    assert files["sent/turn-3-rome-report.eml"] == files["turns/002-turn-3-orders/reports/rome.eml"]
    assert read_outgoing(files["sent/turn-3-rome-report.eml"]).map
    assert b"data:image/png" in files["turns/002-turn-3-orders/reports/rome.html"]


def test_unpacking_gives_back_every_byte_and_time(ready):
    whole = of_turn_2(ready)
    mails = [ready.folder / name for name in whole if name.endswith(".eml")]
    times = [file.stat().st_mtime_ns for file in mails]
    ready.pbem("mark-sent")
    assert "No mail of turn 3 is packed" in ready.pbem("unpack", "--turn", "3")
    assert "Unpacked the mail of 1 run" in ready.pbem("unpack", "--turn", "2")
    assert of_turn_2(ready) == whole
    assert [file.stat().st_mtime_ns for file in mails] == times


def test_a_players_mail_is_left_as_it_came(ready):
    forwarded = ready.files()["sent/turn-2-rome-report.eml"] + b"\r\n"
    (ready.folder / RUN / "mail" / "forwarded.eml").write_bytes(forwarded)
    ready.pbem("mark-sent")
    assert (ready.folder / RUN / "mail.zip").exists()
    assert ready.files()[f"{RUN}/mail/forwarded.eml"] == forwarded


def test_a_mail_that_another_program_saved_anew_comes_back_as_it_was(ready):
    file = ready.folder / "sent" / "turn-2-rome-report.eml"
    file.write_bytes(saved := email.message_from_bytes(file.read_bytes()).as_bytes())
    ready.pbem("mark-sent")
    ready.pbem("unpack")
    assert file.read_bytes() == saved


def test_a_packed_page_shows_its_pictures(packed, visit):
    page = visit((packed.folder / RUN / "reports" / "rome.html").as_uri())
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert widths
    assert all(widths)


def test_the_next_run_packs_for_an_umpire_who_marks_nothing(ready):
    ready.sends_by_hand = False
    ready.do("run")
    assert [file.parent.name for file in ready.folder.glob("turns/*/mail.zip")] == ["001-turn-2-orders"]


def test_a_packed_campaign_and_a_packed_report_are_verified(packed):
    assert packed.pbem("verify").count("with the same result") == 2
    reports = (packed.folder / run / "reports" / "rome.eml" for run in ("turns/002-turn-3-orders", RUN))
    assert "The seed is the one that rome.eml committed to" in pbem("verify", *reports)
    sent = (packed.folder / "sent" / f"turn-{turn}-rome-report.eml" for turn in (3, 2))
    assert "The seed is the one that turn-2-rome-report.eml committed to" in pbem("verify", *sent)


def test_undo_goes_back_through_packed_turns(packed):
    packed.pbem("undo", "--correct", "a slip")
    assert of_turn_2(packed) == packed.whole
    packed.pbem("undo", "--correct", "another")
    assert packed.files()["inbox/001.eml"] == packed.whole[f"{RUN}/mail/001.eml"]


def test_unpacking_writes_over_nothing_and_needs_no_picture(packed):
    (own := packed.folder / "sent" / "turn-2-rome-report.eml").write_bytes(b"mine")
    for picture in list(packed.folder.glob("turns/*/reports/pictures/*")):
        picture.unlink()
    packed.pbem("unpack")
    assert own.read_bytes() == b"mine"
    assert "Legio" in read_outgoing(own.with_stem(f"{own.stem} 2").read_bytes()).text


def test_a_damaged_zip_is_named_and_kept(packed):
    file = packed.folder / RUN / "mail.zip"
    file.write_bytes(file.read_bytes()[:-40])
    before = packed.files()
    assert f"{RUN}/mail.zip" in packed.pbem("unpack", exits=1)
    assert packed.files() == before


def test_mail_stays_as_it_is_if_its_zip_cannot_be_written(ready):
    whole = of_turn_2(ready)
    (ready.folder / RUN / ".mail.zip.new").mkdir()
    ready.pbem("mark-sent")
    assert whole.items() <= of_turn_2(ready).items()


def test_a_turn_stored_in_format_1_is_packed_and_comes_back(tmp_path):
    club = thawed(tmp_path, "seasons-mid-play")
    old = {name: data for name, data in club.files().items() if name.startswith(("turns/", "sent/"))}
    club.do("run").pbem("mark-sent")
    assert list(club.folder.glob("turns/*/reports/pictures/*.png"))
    club.pbem("unpack")
    assert old.items() <= club.files().items()
