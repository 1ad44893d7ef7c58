"""The manual's links lead somewhere, and its program runs."""

import re
from pathlib import Path

import pytest

from pbem import api

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("examples/**/*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", text_of(page))
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:|mailto:)([^)#]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        headings = re.findall(r"(?m)^#+ (.*)", text_of(target)) if anchor and target.is_file() else []
        anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(f"{path}#{anchor}")
    assert broken == []


@pytest.mark.slow
def test_the_python_page_names_the_whole_api_and_its_example_runs(tmp_path, monkeypatch, capsys):
    page = text_of(ROOT / "docs" / "python.md")
    assert [name for name in api.__all__ if f"`{name}" not in page] == []
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], {})
    assert len(capsys.readouterr().out.splitlines()) > 3
