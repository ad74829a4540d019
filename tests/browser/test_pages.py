"""Every page of the desk, on campaigns with little in them and on text that looks like markup."""

import csv
import io
import json
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from annot.campaign import create, people, settings
from annot.reports import releasing
from annot.reports.catalogue import KINDS
from annot.review import decisions
from annot.rounds import saving
from annot.rounds.round import ANSWERS
from annot.task import submissions
from annot.web.desk.menu import ORGANISER
from db import sentences
from db.connection import opened
from exports.files import File
from exports.gold import read_gold
from tests.browser.steps import begin, download, drop, go_to, settle
from tests.exports.samples import table_of
from tests.harness import Server

PAGES = {name: title for entry in ORGANISER for name, title in entry.pages.items()}


def every_view(desk, tongue="en"):
    """Draw each page and each of its segments, and yield the page's name."""
    for name, title in PAGES.items():
        go_to(desk, title.text(tongue), tongue)
        segments = desk.get_by_test_id("stButtonGroup").get_by_role("radio")
        for index in range(max(segments.count(), 1)):
            if index and index < segments.count():
                segments.nth(index).click()
                expect(segments.nth(index)).to_be_checked()
                desk.wait_for_timeout(100)
                settle(desk)
            assert desk.get_by_test_id("stException").count() == 0, name
            yield name


@pytest.mark.parametrize(
    ("names", "figures"),
    [
        ("", []),
        ("a", ["undefined"] * 4),
        ("abc", ["1.000", "1.000", "undefined", "undefined"]),
    ],
    ids=["empty", "one annotator", "identical answers"],
)
def test_every_page_is_right_with_little_to_show(server, bring, visit, lexgold, names, figures):
    bring([f"{name},{item},mot" for name in names for item in "123456"])
    bring([f"{name},{item},mot,2" for name in names for item in "123456"], "ratings")
    if names:
        lexgold("release", server.path, "v1")
    desk = visit(server.link("boss", "organiser"))
    for name in every_view(desk):
        shown = desk.get_by_test_id("stMetricValue").all_inner_texts()
        assert "nan" not in desk.get_by_test_id("stMain").inner_text().lower().split()
        if name == "agreement":
            assert shown == figures
        if name == "ratings":
            assert shown == ["undefined"] * 3 * bool(names)


def test_every_page_of_the_demo_is_drawn_in_french(tmp_path, visit):
    with Server(tmp_path / "demo.db") as server:
        desk = visit(server.link("boss", "organiser"), locale="fr-FR")
        desk.get_by_role("button", name="Charger la démonstration").click()
        expect(desk.get_by_role("heading", name="Accueil")).to_be_visible()
        for name in every_view(desk, "fr"):
            icons = desk.get_by_test_id("stIconMaterial")  # Their text is the name of their glyph.
            text = desk.get_by_test_id("stMain").inner_text()
            text = re.sub("|".join(sorted(icons.all_inner_texts(), key=len, reverse=True)), "", text)
            assert not re.findall(r"\b(?:the|and|with|yet)\b|\*\*|`|\b[a-z]+_[a-z]+\b", text), name
    assert "Traceback" not in server.output()


# Whatever would load it would ask the test's own server, and show as an element.
TRAP = "=1+1 <img src=/trap> ![x](/trap) **b** $x$ \\end{t} :red[r]"
LONG_TRAP = f"{TRAP} </script><script>document.title='trap'</script>; a :: b\nsecond line"


@pytest.fixture
def hostile(tmp_path):
    rows = [(f"={n}<b>", TRAP, "n", f"{LONG_TRAP} <head>{TRAP}</head>") for n in range(2)]
    table = File("s.jsonl", table_of(["id", "lemma", "pos", "sentence"], rows, "jsonl"))
    with create.create(tmp_path / "hostile.db") as db:
        create.add_sentences(db, table, "fr")
        texts = dict.fromkeys(["credit", "licence", "answers_guidelines_en"], LONG_TRAP)
        settings.change(db, title=TRAP, **texts)
        first, second = sentences.every(db)
        boss, *others = (i.person for i in people.invite(db, [TRAP, f"+{TRAP}", f"@{TRAP}"], "organiser"))
        for person in (boss, *others):
            entries = [
                {"id": "x", "item": first.id, "words": [f"a{TRAP}", "b\nc", "=a"]},
                {"id": "y", "item": second.id, "kind": "report", "comment": LONG_TRAP},
            ]
            assert saving.receive(db, ANSWERS, person, entries).saved == ["x", "y"]
        decisions.record(
            db, boss, decisions.about_word("correct", "b c", [first], "target", f"z{TRAP}"), LONG_TRAP
        )
        releasing.freeze(db, TRAP)
        team = people.invite(db, [f"-{TRAP}"], "participant")[0].person
        submissions.submit(
            db, team, [File(TRAP, f"{first.target} {first.id} :: {TRAP} ; a\n".encode())], LONG_TRAP
        )
    (tmp_path / "ratings").write_bytes(
        table_of(
            ["annotator", "item", "substitute", "rating"],
            [(name, first.id, TRAP, n) for n, name in enumerate([TRAP, f"+{TRAP}"])],
            "csv",
        )
    )
    return tmp_path / "hostile.db"


def is_inert(page):
    markup = 'img[src*="trap"], .katex, [data-testid="stMain"] strong:text-is("b"), b:text-is("b")'
    return page.locator(markup).count() == 0 and page.title() != "trap"


def test_peoples_text_stays_text_on_every_page(tmp_path, hostile, visit, lexgold):
    lexgold("import", "ratings", hostile, tmp_path / "ratings")
    with Server(hostile) as server:
        page = visit(server.link(f"a{TRAP}"))
        expect(page.locator("#guidelines")).to_contain_text("<img src=/trap>")
        expect(begin(page).locator("mark")).to_contain_text("<img src=/trap>")
        assert is_inert(page)
        desk = visit(server.link(TRAP, "organiser"))
        for name in every_view(desk):
            for menu in desk.get_by_test_id("stMain").get_by_role("combobox").all():
                if menu.is_visible() and menu.is_enabled():
                    menu.click()
                    assert is_inert(desk), name
                    desk.keyboard.press("Escape")
            assert is_inert(desk), name
        go_to(desk, "Leaderboard")
        desk.get_by_role("radio", name="Ranking").click()
        assert b"\\end{t}" not in download(desk, "Download as LaTeX")
        assert b",'-=1+1" in download(desk, "Download as CSV")
        lexgold("set", hostile, "published", TRAP)
        team = visit(server.link(f"-{TRAP}", "participant"))
        for title in ("Submit a run", "Results"):
            go_to(team, title)
            assert is_inert(team)
    assert "Traceback" not in server.output()


def test_peoples_text_stays_text_in_every_export(tmp_path, hostile, lexgold):
    lexgold("import", "ratings", hostile, tmp_path / "ratings")
    for kind in KINDS:
        for form in (forms := KINDS[kind].formats):
            options = ["--format", form] * (len(forms) > 1) + ["--release", TRAP] * (
                kind in ("sheet", "facts")
            )
            options += {"person": ["--name", TRAP], "kit": ["--start"]}.get(kind, [])
            content = lexgold("export", kind, hostile, *options).stdout_bytes
            if form == "csv":
                cells = [
                    cell for row in csv.reader(io.StringIO(content.decode(), newline="")) for cell in row
                ]
                assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))], kind
            elif form == "xlsx":
                sheet = openpyxl.load_workbook(io.BytesIO(content)).active
                assert "f" not in {cell.data_type for row in sheet.iter_rows() for cell in row}, kind
            elif form == "jsonl":
                assert [json.loads(line) for line in content.splitlines()], kind
    exported = lexgold("export", "gold", hostile)
    assert "official" in exported.stderr
    with opened(hostile) as db:
        first = sentences.every(db)[0]
    ((item, target, weights),) = read_gold(File("gold", exported.stdout_bytes))
    assert (item, target, [weight for _, weight in weights]) == (first.id, first.target, [3, 3, 3])


def test_the_harem_page_scores_two_files_and_charts_them(server, data, visit):
    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "HAREM scorer")
    for nth, name in enumerate(("small-gold.sgml", "small-system.sgml")):
        drop(desk, name, (data / "harem" / name).read_bytes(), nth)
    expect(desk.get_by_test_id("stVegaLiteChart")).to_contain_text("PESSOA")
    assert json.loads(download(desk, "JSON"))["identification"]["f"] == pytest.approx(41 / 60)
