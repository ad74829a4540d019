"""The pages Sentences, Agreement, Annotators and Ratings, checked against what is stored."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from annot.campaign.people import invite_host
from annot.campaign.sentences import marked
from annot.review.decisions import exclude, on_sentence
from db import decisions, people, sentences
from db.connection import opened
from tests.browser.steps import download, fill, go_to, press, settle, tick, told
from tests.harness import Server


def table(page, nth=0):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download as CSV").nth(nth).click()
    return pd.read_csv(started.value.path(), dtype=str, keep_default_na=False)


def find(page, item):
    fill(page, "Search by word or id", item)
    expect(page.locator(".sentence small")).to_have_text(item)
    settle(page)


def test_a_sentence_is_found_corrected_withdrawn_and_put_back(server, visit, db, bring):
    bring(["a,1,tir", "b,1,coup", "a,4,étude", "b,4,étude"])
    desk, other = (visit(server.link(name, "organiser")) for name in ("first", "second"))
    for page in (desk, other):
        go_to(page, "Sentences")
        fill(page, "Search by word or id", "REVELE")
        expect(page.locator(".sentence")).to_contain_text("révèle une fissure")
        page.get_by_text("Correct the text").click()
    desk.get_by_label("with the target word in square brackets").fill("Un examen sans crochets .")
    press(desk, "Save the correction")
    told(desk, "Sentence 4")
    expect(desk.locator("textarea")).to_have_value("Un examen sans crochets .")
    desk.locator("textarea").fill("Un [examen] rapide révèle une fissure .")
    desk.get_by_role("button", name="Save the correction").dblclick()
    told(desk, "Sentence 4 is corrected")
    other.locator("textarea").fill("Un [examen] lent révèle une fissure .")
    press(other, "Save the correction")
    told(other, "Someone has just corrected sentence 4")
    expect(other.locator("textarea")).to_have_value("Un [examen] lent révèle une fissure .")
    assert marked(sentences.find(db, "4")) == "Un [examen] rapide révèle une fissure ."

    for item in ("1", "3"):
        find(desk, item)
        desk.get_by_label("Reason").fill(f"fault {item}")
        desk.get_by_role("button", name="Withdraw the sentence").dblclick()
        told(desk, f"Sentence {item} is withdrawn")
    assert [decision.reason for decision in decisions.every(db)] == ["fault 1", "fault 3"]
    desk.get_by_role("button", name="Put it back").dblclick()
    told(desk, "Sentence 3 is back")
    assert [sentence.id for sentence in sentences.every(db) if sentence.withdrawn] == ["1"]


@pytest.fixture
def crowd(tmp_path, lexgold):
    """Four careful people, two cheats and a model, on twelve sentences."""
    path, words = tmp_path / "crowd.db", ["tir", "coup", "attaque"]
    texts = [f"{n},frappe,n,Une [frappe] numéro {n} .,{'ab'[n % 2]}" for n in range(12)]
    rows = [f"careful {who},{n},{words[(n + (n % 4 == who)) % 3]}" for who in range(4) for n in range(12)]
    rows += [
        f"{name},{n},{word}" for name, word in (("lazy", "chose"), ("*masher*", "qsdfg")) for n in range(12)
    ]
    (tmp_path / "s.csv").write_text("\n".join(["id,lemma,pos,sentence,genre", *texts]), encoding="utf-8")
    (tmp_path / "a.csv").write_text("\n".join(["annotator,item,substitute", *rows]))
    (tmp_path / "m.csv").write_text("annotator,item,substitute\nbert,0,tir\n")
    lexgold("new", path, tmp_path / "s.csv", "--language", "fr")
    lexgold("import", "answers", path, tmp_path / "a.csv")
    lexgold("import", "answers", path, tmp_path / "m.csv", "--group", "model")
    with Server(path) as server:
        yield server
    assert "Traceback" not in server.output()


def excluded(server):
    with opened(server.path) as db:
        return {person.name for person in people.everyone(db) if person.excluded}


def test_suspects_are_read_and_excluded_together_and_charts_are_saved(crowd, visit):
    desk = visit(crowd.link("boss", "organiser"))
    go_to(desk, "Annotators")
    told(desk, "2 people are flagged")
    assert set(table(desk)["Annotator"]) == {"lazy", "*masher*"}
    tick(desk, -1)
    told(desk, "Gave the same word")
    assert len(table(desk, 1)) == 12
    desk.get_by_label("Reason").fill("one word")
    desk.get_by_role("button", name="Exclude 2 people").dblclick()
    told(desk, "Excluded:")
    assert excluded(crowd) == {"lazy", "*masher*"}
    desk.get_by_role("button", name="Restore 2 people").dblclick()
    told(desk, "No longer excluded")
    assert excluded(crowd) == set()

    go_to(desk, "Agreement")
    desk.get_by_text("By your own columns").click()
    expect(desk.get_by_role("combobox", name="Column")).to_be_visible()
    settle(desk)
    assert table(desk)["Value"].tolist() == ["a", "b"]
    desk.get_by_text("By group of people").click()
    told(desk, "Not in the gold, nor in the figures at the top of this page: model (models)")
    press(desk, "Save the chart")
    assert b"model (models)" in download(desk, "SVG")
    assert download(desk, "PDF").startswith(b"%PDF")
    desk.keyboard.press("Escape")
    press(desk, "Français")
    told(desk, "model (modèles)")


def test_ratings_are_set_against_an_imported_gold(tmp_path, campaign, lexgold, bring, server, visit):
    (tmp_path / "gold.txt").write_text("frappe.n 1 :: tir 4; coup 1;\n")
    lexgold("import", "gold", campaign, tmp_path / "gold.txt", "--name", "published")
    grades = {"tir": 3, "coup": 2, "mur": 0}
    bring([f"{name},1,{word},{grade}" for name in "abc" for word, grade in grades.items()], "ratings")
    lexgold("release", campaign, "graded")
    bring(["a,3,épreuve"])  # A trial answer does not make the live gold the one that was rated.
    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "Ratings")
    expect(desk.get_by_text("Ratings still wanted: 0")).to_be_visible()
    desk.get_by_text("Against the first round").click()
    expect(desk.get_by_text("the imported one, from “published”")).to_be_visible()
    settle(desk)
    assert table(desk).astype(float).to_numpy().tolist() == [[0, 0, 1], [1, 2, 1], [4, 3, 1]]
    go_to(desk, "Annotators")
    tick(desk, 0)
    press(desk, "Exclude 1 person")
    told(desk, "Excluded:")
    assert excluded(server) == {"a"}


def test_the_pages_stand_with_next_to_nothing_to_measure(server, visit, db, bring):
    desk, boss = visit(server.link("boss", "organiser")), invite_host(db).person

    def look(*titles):
        for title in titles:
            go_to(desk, title)
            expect(desk.get_by_test_id("stException")).to_have_count(0)

    bring(["a,1,tir"])
    bring(["a,1,tir,2"], "ratings")
    look("Sentences", "Agreement", "Annotators", "Target words", "Ratings")
    for detail, said in (
        ("Against the first round", "Mean rating"),
        ("most disputed", "two different ratings"),
    ):
        desk.get_by_text(detail).click()
        expect(desk.get_by_text(said).first).to_be_attached()
    exclude(db, boss, people.everyone(db)[-1:])
    look("Sentences", "Agreement", "Annotators", "Target words", "Ratings")
    told(desk, "None of the ratings counts")
    for sentence in sentences.every(db):
        on_sentence(db, boss, sentence, withdraw=True)
    look("Sentences", "Agreement", "Annotators", "Target words", "Ratings")
