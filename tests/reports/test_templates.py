import os
import re
import shutil
import stat
import tempfile
from pathlib import Path

import pytest

from pbem.core.events import Event
from pbem.core.problems import Refused
from pbem.reports.blocks import Ui
from pbem.reports.filters import FILTERS
from tests.reports.samples import parts, renderer, report

MANUAL = (Path(__file__).parents[2] / "docs" / "templates.md").read_text(encoding="utf-8")


def with_own(folder, files):
    for name, source in files.items():
        (folder / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    return renderer(folder).report(report(), None)


def position(body):
    return {"sections.jinja": "\n{% macro position(ui, report) %}\n" + body + "\n{% endmacro %}"}


def test_the_manuals_example(italy):
    (italy.folder / "templates").mkdir(parents=True)
    for name, source in re.findall(r"(?s)`(templates/[\w.]+)`:\s+```jinja\n(.*?)```", MANUAL):
        (italy.folder / name).write_text(source, encoding="utf-8")
    italy.do("""
        set Armies/Legio/Location = Apulia
        run
        told Carthage: From our correspondent in Massilia, who has 1 item of news.
        told Carthage: The banners of Rome fly over Apulia.
        told Carthage: background:#ffffff
    """)


def test_an_umpire_may_replace_a_few_macros(tmp_path):
    events = "\ufeff{% macro Conquered(e, me) %}{{ e.place }} fell to {{ e.by }} – hélas.{% endmacro %}\r\n"
    mail = with_own(tmp_path, {"events.jinja": events} | position("{{ ui.paragraph('All is well.') }}"))
    for part in parts(mail):
        assert "Apulia fell to Rome – hélas." in part
        assert "Legio I halted in Liguria" in part
        assert "All is well." in part
        assert "Sacred Band" not in part
        assert "Standings" in part.title()


def test_a_whole_report_of_ones_own_still_has_the_tag_and_the_form(tmp_path):
    mail = with_own(tmp_path, {"report.jinja": "Hail, <{{ report.power }}>!\n\nFarewell."})
    assert mail.subject == "[Mare Nostrum: Rome, turn 3]"
    assert mail.text.startswith("Hail, <Rome>!\n\nFarewell.\n\nORDERS FOR ROME, TURN 3\n")
    assert "Hail, &lt;Rome&gt;!" in mail.html


def test_an_umpires_styles_add_to_the_shipped_ones(tmp_path):
    mail = with_own(tmp_path, {"mail.css": '{% include "shared/mail.css" %}\nh1 { color: #123456 }'})
    assert re.search(r"<h1[^>]*font-size:36px[^>]*color:#123456", mail.html)


def test_a_table_too_wide_for_a_phone_is_spelt_out_in_the_text(tmp_path):
    table = "{{ ui.table(['Army', 'In', 'AP'], [['Legio ' * 6, 'Gallia ' * 4, 200], ['Socii']]) }}"
    assert (
        "Legio: In Gallia Gallia Gallia Gallia; AP 200 * Socii"
        in parts(with_own(tmp_path, position(table)))[0]
    )


@pytest.mark.parametrize(
    ("files", "line", "phrase"),
    [
        (position("{% if %}"), 3, "Expected an expression"),
        (position("{{ report.power|shouted }}"), 3, "shouted"),
        (position("{{ ui.paragraph(report.gold) }}"), 3, "nothing here called 'gold'"),
        (position("{{ ui.bullets([treasury]) }}"), 3, "'treasury' is undefined"),
        (position("{{ ui.facts(['Gold']) }}"), 3, "list of pairs"),
        (position("{{ 1 // 0 }}"), 3, "zero"),
        (position("{{ report.__class__.__mro__ }}"), 3, "not allowed"),
        (position("{{ ui._made }}"), 3, "not allowed"),
        (position("{% for n in range(10 ** 9) %}{% endfor %}"), 3, "Range too big"),
        (position("{{ position(ui, report) }}"), 3, "without end"),
        (position("{% include '../dice.key' %}"), 3, "no template called ../dice.key"),
        ({"events.jinja": "\n\n{% macro Paid(e, me) %}\n{{ e.silver }}{% endmacro %}"}, 4, "silver"),
        ({"events.jinja": "\n{% macro Paid(e) %}{% endmacro %}"}, 2, "must begin Paid(e, me)"),
        ({"events.jinja": "\n{{ stray }}"}, 2, "stray"),
        ({"report.jinja": "\n{% include 'report.jinja' %}"}, 2, "without end"),
        ({"report.jinja": "\n{{ sections.outcomes(ui, 3) }}"}, 2, "not iterable"),
        ({"note.jinja": "\n\n{% endif %}"}, 3, "endif"),
        ({"note.jinja": "\nhélas".encode("cp1252")}, 2, "UTF-8"),
        ({"note.jinja": "hello".encode("utf-16")}, 1, "UTF-8"),
        ({"mail.css": "\nh1 { color: {{ ink.gold }} }"}, 2, "gold"),
    ],
)
def test_a_mistake_names_its_file_and_line(tmp_path, files, line, phrase):
    with pytest.raises(Refused) as refusal:
        with_own(tmp_path, files)
    (problem,) = refusal.value.problems
    assert problem.where == f"{tmp_path / next(iter(files))}, line {line}"
    assert phrase in problem.message


def test_other_files_in_the_folder_are_passed_over(tmp_path):
    files = dict.fromkeys(["._report.jinja", "Thumbs.db", "notes.txt"], b"\xff{%")
    assert with_own(tmp_path, files) == renderer().report(report(), None)


def test_an_event_with_no_wording_is_refused():
    class Eclipse(Event, frozen=True):
        pass

    with pytest.raises(Refused, match=r"events\.jinja: .* Add a macro Eclipse\(e, me\)"):
        renderer().sentence(Eclipse(), None)


def test_a_damaged_or_unwritable_cache_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    wanted = renderer().report(report(), None)
    cached = list(tmp_path.rglob("*.cache"))
    assert cached
    for file in cached[::2]:
        file.write_bytes(file.read_bytes()[:30])
    for file in cached[1::2]:
        file.unlink()
        file.mkdir()
    assert renderer().report(report(), None) == wanted
    monkeypatch.setattr(tempfile, "tempdir", str(cached[0] / "not a folder"))
    assert renderer().report(report(), None) == wanted


@pytest.mark.skipif(os.name == "nt", reason="on Windows each user has a temporary folder of their own")
def test_compiled_templates_are_kept_from_other_users(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    wanted = renderer().report(report(), None)
    (folder,) = {file.parent for file in tmp_path.rglob("*.cache")}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    shutil.rmtree(folder)
    (elsewhere := tmp_path / "another user's").mkdir()
    folder.symlink_to(elsewhere)
    assert renderer().report(report(), None) == wanted
    assert list(elsewhere.iterdir()) == []


def test_the_manual_names_every_macro_filter_variable_and_key(tmp_path):
    shipped = (Path(__file__).parents[2] / "templates" / "sections.jinja").read_text(encoding="utf-8")
    variables = with_own(tmp_path, {"report.jinja": "{{ report|join(' ') }}"}).text.split("ORDERS")[0].split()
    names = [*re.findall(r"macro (\w+)", shipped), *FILTERS, *variables, "format"]
    names += [f"ui.{name}" for name in vars(Ui) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"`{name}\b", MANUAL)] == []


def test_a_key_does_not_hide_the_method_of_that_name(tmp_path):
    source = "{% set cart = {'items': 1, 'oxen': 2} %}{{ cart.items()|list|length }} and {{ cart.oxen }}"
    assert with_own(tmp_path, {"report.jinja": source}).text.startswith("2 and 2")


@pytest.mark.parametrize("private", ["ui._made", "report.events.__class__", "report.__class__"])
def test_a_template_reads_nothing_private(tmp_path, private):
    with pytest.raises(Refused, match="not allowed"):
        with_own(tmp_path, {"report.jinja": f"{{{{ {private} }}}}"})
