"""The page in its six languages, and sentences of other shapes."""

import pytest
from playwright.sync_api import expect

from annot.rounds.round import ANSWERS
from db.connection import opened
from tests.browser.annotating import violations
from tests.browser.steps import all_saved, answer, begin
from tests.harness import Server


@pytest.fixture
def serve(tmp_path, lexgold):
    def new(rows, *options):
        (tmp_path / "own.csv").write_text("\n".join(rows), encoding="utf-8")
        lexgold("new", tmp_path / "own.db", tmp_path / "own.csv", *options)
        return Server(tmp_path / "own.db")

    return new


def test_typed_forms_a_target_in_two_pieces_and_neighbours_in_each_language(serve, visit):
    rows = [
        "id,lemma,pos,sentence,previous,next",
        "1,anfangen,v,Wir [fangen] morgen [an] .,Es ist spät .,Kommt ihr ?",
    ]
    with serve(rows, "--language", "de", "--forms", "typed") as server:
        page = visit(server.link("a"), locale="de-AT", bypass_csp=True)
        expect(page.locator("#rules")).to_contain_text("wie es im Satz stünde")
        expect(page.locator("#translated")).to_contain_text("Sprachmodell")
        for tongue, title in {
            "es": "Instrucciones",
            "it": "Istruzioni",
            "pt": "Instruções",
            "fr": "Consignes",
            "en": "Guidelines",
        }.items():
            page.locator("#tongue").select_option(tongue)
            expect(page.locator("#guide h2")).to_have_text(title)
            expect(page.locator("#guidelines")).to_contain_text("Sie leitet die Abteilung. → führt, lenkt")
        page.locator("#tongue").select_option("de")
        expect(page.locator("#guidelines")).to_contain_text("Beispiele")
        expect(begin(page).locator("#sentence mark")).to_have_text(["fangen", "an"])
        expect(page.locator("#about")).to_have_text("anfangen · Verb")
        expect(page.locator("#sentence")).to_have_text("Wir fangen morgen an.")
        page.keyboard.press("F3")
        expect(page.locator("#sentence")).to_have_text("Es ist spät. Wir fangen morgen an. Kommt ihr?")
        page.keyboard.type("starteten")
        expect(page.locator("#preview")).to_have_text("Wir starteten morgen.")
        page.keyboard.type(", legen los")
        expect(page.locator("#preview")).to_have_text("Wir legen morgen los.")
        assert violations(page) == []
        page.keyboard.type("\n\n")
        expect(page.locator("#rest-title")).to_have_text("Alles erledigt. Vielen Dank!")
    with opened(server.path) as db:
        assert [given.lemmas for given in ANSWERS.log.current(db)] == ["starteten;legen los"]


def test_hebrew_runs_from_right_to_left_in_the_sentence_and_in_the_field(serve, visit):
    rows = ["id,lemma,pos,sentence", "1,מהיר,a,התקנתי שרת Debian [מהיר] אתמול בערב!"]
    with serve(rows, "--language", "he") as server:
        page = begin(visit(server.link("a")))
        left_of = """word => {
            const texts = document.createTreeWalker(document.getElementById("sentence"), NodeFilter.SHOW_TEXT);
            while (!texts.nextNode().data.includes(word));
            const range = new Range(), at = texts.currentNode.data.indexOf(word);
            range.setStart(texts.currentNode, at), range.setEnd(texts.currentNode, at + word.length);
            return range.getBoundingClientRect().left;
        }"""
        places = [page.evaluate(left_of, word) for word in ("התקנתי", "Debian", "מהיר", "בערב", "!")]
        assert places == sorted(places, reverse=True)
        expect(page.locator("#field")).to_have_css("direction", "rtl")
        answer(page, "זריז، חזק")
        all_saved(page)
    with opened(server.path) as db:
        assert [given.typed for given in ANSWERS.log.current(db)] == ["זריז;חזק"]
