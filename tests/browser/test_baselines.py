from playwright.sync_api import expect

from annot.campaign import language
from annot.task import baselines
from tests.browser.steps import download, drop, go_to, press, settle, told
from tests.languages import tiny_model

WALK, MODEL = "Walk over synonyms", "Language model"
ANSWERS = ["A,3,épreuve", "B,3,épreuve", "A,1,tir", "B,1,tournevis"]


def open_page(server, visit, bring):
    bring(ANSWERS)
    page = visit(server.link("Olga", "organiser"))
    go_to(page, "Baselines")
    ready(page, WALK)
    return page


def ready(page, method):
    expect(page.get_by_test_id("stDownloadButton").get_by_role("button", name=method)).to_be_enabled(
        timeout=180_000
    )
    expect(page.get_by_test_id("stProgress")).to_have_count(0, timeout=180_000)
    settle(page)


def test_lists_are_added_once_and_removed_and_the_baselines_follow(server, visit, bring, db):
    page = open_page(server, visit, bring)
    assert b"tournevis" not in download(page, WALK)

    drop(page, "mine.csv", b"frappe,tournevis\n")
    page.get_by_role("button", name="Add this list").dblclick()
    told(page, "Added: 1 entry.")
    assert [found.name for found in language.lists(db)] == ["mine.csv"]
    press(page, "Leave it out")
    expect(page.get_by_text("thesaurus is left out")).to_be_visible()
    ready(page, WALK)
    assert download(page, WALK).startswith(b"frappe.n 1 :: tournevis\n")

    drop(page, "bad.csv", b"a,b,c\n")
    press(page, "Add this list")
    told(page, "line 1: expected two columns")
    press(page, "Remove")
    told(page, "Removed: mine.csv.")
    told(page, "needs a synonym list")
    assert (language.lists(db), baselines.current(db)) == ([], [])
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_the_context_baseline_runs_in_the_background_while_answers_come(server, visit, bring, db, tmp_path):
    model = tiny_model.save(tmp_path / "tiny")
    page = open_page(server, visit, bring)
    page.get_by_label("Model: its name").fill(str(model))
    press(page, "Run the model")
    expect(page.get_by_test_id("stProgress")).to_be_visible()
    bring(["C,3,contrôle"])
    ready(page, MODEL)
    expect(page.get_by_text("run was made with: tiny@")).to_be_visible()
    assert "épreuve" in download(page, MODEL).decode()

    stored = baselines.current(db)
    press(page, "Run the model")
    press(page, "Stop")
    told(page, "Nothing was stored")
    assert baselines.current(db) == stored
