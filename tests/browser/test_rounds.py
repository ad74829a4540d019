"""The pages of the rounds, with real clicks: Progress, Pool, and Practice and checks."""

from playwright.sync_api import expect

from annot.campaign import people, settings
from annot.gold.counted import Study
from annot.reports import releasing
from annot.rounds import training
from annot.rounds.round import ANSWERS, RATINGS
from annot.task import submissions
from db import ratings
from exports.files import File
from tests.browser.steps import drop, fill, go_to, press, settle, told
from tests.rounds.conftest import Page


def metric(page, label):
    found = page.get_by_test_id("stMetric").filter(has=page.get_by_text(label, exact=True))
    return found.get_by_test_id("stMetricValue")


def submit(db, name, text):
    submissions.submit(db, None, [File(name, text.encode())], "")


def test_progress_shows_who_holds_what_and_admits_only_what_it_showed(server, db, visit):
    settings.change(db, per_item=1)
    a, typo = (Page(db, invited.person) for invited in people.invite(db, ["a", "typo"], "annotator"))
    a.work()
    people.revoke(db, typo.person)
    a.answer("1", "tir")
    Page(db, a.person).answer("1", "coup")
    page = visit(server.link("boss", "organiser"))
    go_to(page, "Progress")
    expect(metric(page, "Answers to come")).to_have_text("5")
    expect(page.get_by_role("heading", name="Who holds what")).to_be_visible()
    told(page, "1 answer is stored, and does not count yet.")

    a.answer("2", "tir")
    Page(db, a.person).answer("2", "coup")
    page.get_by_role("button", name="Count them").dblclick()
    told(page, "1 now counts.")
    assert [Study.load(db).sets[item]["a"] for item in "12"] == [("coup",), ("tir",)]

    page.get_by_role("button", name="Close the round").dblclick()
    told(page, "This round is closed.")
    assert ANSWERS.state(settings.change(db)) == "closed"


def test_pool_adds_what_was_previewed_remembers_the_depth_and_removes_unrated_pairs(server, db, bring, visit):
    bring(["z,1,tir"])
    releasing.freeze(db, "v1")
    submit(db, "first.txt", "frappe.n 1 :: coup ; but ; essai ; balle\n")
    page = visit(server.link("boss", "organiser"))
    go_to(page, "Pool")
    fill(page, "Guesses from each run", "2")
    expect(metric(page, "Not yet in the pool")).to_have_text("3")

    submit(db, "second.txt", "frappe.n 2 :: botte ; choc\n")
    page.get_by_role("button", name="Add these pairs").dblclick()
    told(page, "3 pairs added.")
    assert sorted(pair.substitute for pair in ratings.pairs(db)) == ["but", "coup", "tir"]
    assert RATINGS.state(settings.change(db)) == "open"

    page.reload()
    settle(page)
    expect(page.get_by_label("Guesses from each run")).to_have_value("2")
    Page(db, people.invite(db, ["r"], "annotator")[0].person).rate("1", "but", 2)
    press(page, "Remove 3 unrated pairs")
    told(page, "2 pairs removed.")
    assert [pair.substitute for pair in ratings.pairs(db)] == ["but"]
    expect(metric(page, "Ratings still wanted")).to_have_text("0")


def test_practice_is_typed_and_checks_are_brought_from_a_file(server, db, visit):
    page = visit(server.link("boss", "organiser"))
    go_to(page, "Practice and checks")
    page.get_by_label("Sentence, with its target word").first.fill("Sa voiture démarre.")
    page.get_by_label("Accepted words").first.fill("auto, véhicule")
    page.get_by_role("button", name="Add", exact=True).first.click()
    told(page, "square brackets")
    page.get_by_label("Sentence, with its target word").first.fill("Sa [voiture] démarre.")
    page.get_by_role("button", name="Add", exact=True).first.dblclick()
    told(page, "1 sentence added.")

    page.get_by_role("textbox", name="Pass mark").fill("80")
    press(page, "Save")
    told(page, "Saved.")
    drop(page, "checks.csv", b"id,lemma,pos,sentence,accepted\nc,mot,n,Tapez le [mot] table .,table\n", nth=1)
    press(page, "Add this file")
    expect(page.get_by_text("Each person gets 1 check.")).to_be_visible()
    assert training.table(db)[["kind", "accepted"]].values.tolist() == [
        ["practice", "auto, véhicule"],
        ["attention", "table"],
    ]
    assert settings.change(db).pass_mark == 80
