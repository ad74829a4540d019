from playwright.sync_api import expect

from annot.campaign import people
from annot.rounds import saving
from annot.rounds.round import ANSWERS
from db import answers, settings
from db.connection import opened
from tests.browser.steps import choose, drop, go_to, press, settle, tick, told
from tests.harness import Server

SHEET = "annotateur;item;substitut\nAna;1;coups\nBob;1;tir\nBob;2;\nBob;3;\n"


def stored(db):
    names = {person.n: name for name, person in people.by_name(db).items()}
    return sorted((names[a.person], a.sentence, a.lemmas) for a in answers.log.current(db))


def test_a_file_is_questioned_imported_once_and_undone(server, visit, db):
    ana = people.invite(db, ["Ana"], "annotator")[0].person
    saving.receive(db, ANSWERS, ana, [{"id": "x", "item": "1", "words": ["essai"]}])
    page = visit(server.link("boss", "organiser"))
    go_to(page, "Import")
    drop(page, "bad.csv", "annotator,item,substitute\nAna,1,fortunÃ©\nAna,99,tir\n".encode())
    told(page, "line 2: “fortunÃ©” is garbled")
    told(page, "line 3: The campaign has no sentence")

    drop(page, "sheet.csv", SHEET.encode())
    told(page, "Many answers are empty: Bob (2/3)")
    told(page, "1 row differs from what its annotator typed")
    button = page.get_by_role("button", name="Import this file")
    expect(page.get_by_test_id("stDataFrame").first).to_contain_text("2Ana1replacesessaicoups → coup")
    page.get_by_text("Not done: skip it").click()
    told(page, "2 empty rows skipped")
    expect(button).to_be_disabled()
    page.get_by_text("Replace it with the file’s").click()
    expect(button).to_be_enabled()

    saving.receive(db, ANSWERS, ana, [{"id": "y", "item": "1", "words": ["but"]}])
    button.click()
    told(page, "The campaign has changed since this file was read")
    assert stored(db) == [("ana", 1, "but")]
    expect(page.get_by_test_id("stDataFrame").first).to_contain_text("replacesbutcoups")

    page.get_by_text("Put these annotators in a group").click()
    page.get_by_label("Group", exact=True).fill("pilot")
    button.dblclick()
    told(page, "Imported. 1 new, 1 superseding")
    assert stored(db) == [("ana", 1, "coup"), ("bob", 1, "tir")]
    assert people.named(db, "Bob").group == "pilot"

    tick(page, 0)
    press(page, "Undo import 1")
    told(page, "Import 1 (sheet.csv) is undone")
    assert stored(db) == [("ana", 1, "but")]
    assert people.named(db, "Ana").group is None


def test_the_first_file_needs_its_language_and_is_read_in_its_code_page(tmp_path, visit):
    with Server(tmp_path / "new.db") as server:
        page = visit(server.link("boss", "organiser"))
        settle(page)
        expect(page.get_by_text("lexgold runs a lexical substitution campaign")).to_be_visible()
        drop(
            page,
            "s.csv",
            "id,lemma,pos,sentence,genre\n1,silný,a,Čeká nás [silný] vítr.,zprávy".encode("cp1250"),
        )
        told(page, "these sentences are not in French")
        page.get_by_role("combobox", name="Language of the sentences").fill("Czech")
        choose(page, "Language of the sentences", "Czech")
        told(page, "Language: Czech.")
        expect(page.get_by_test_id("stDataFrame")).to_contain_text("Čeká nás [silný] vítr.zprávy")
        press(page, "Add these sentences")
        told(page, "1 sentence added.")
    with opened(tmp_path / "new.db") as db:
        assert settings.load(db).language == "cs"
