import re
import shlex

import pytest

from annot.campaign.settings import EDITABLE
from annot.rounds.round import BY_SETTING
from scripts.write_commands import MARK, PAGE, reference
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_reference_is_that_of_todays_commands():
    assert read(PAGE).partition(MARK)[2] == reference(), "run scripts/write_commands.py"


def test_every_setting_is_documented():
    section = read(PAGE).partition("## Settings")[2].partition("\n## ")[0]
    assert [name for name in (*EDITABLE, *BY_SETTING) if f"`{name.replace('_', '-')}`" not in section] == []


def test_the_example_session_runs(tmp_path, monkeypatch, lexgold):
    monkeypatch.chdir(tmp_path)
    session = read(PAGE).partition("```sh\n")[2].partition("```")[0].splitlines()
    outputs = [lexgold(*shlex.split(line)[1:]).stdout for line in session]
    assert "walk.txt" in outputs[-1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    assert page == PAGES[0] or f"(docs/{page.name})" in read(PAGES[0])
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
