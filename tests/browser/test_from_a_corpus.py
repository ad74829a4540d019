from playwright.sync_api import expect

from db import sentences
from db.connection import opened
from tests.browser.steps import all_saved, answer, begin, choose, drop, go_to, item, press, settle, told
from tests.harness import Server


def test_from_the_german_treebank_to_a_released_gold_with_german_screens(tmp_path, data, visit, lexgold):
    path = tmp_path / "de.db"
    with Server(path) as server:
        desk = visit(server.link("boss", "organiser"))
        go_to(desk, "From a corpus")
        choose(desk, "Language of the sentences", "German")
        drop(desk, "de.conllu.gz", (data / "ud" / "de_gsd-ud-dev.conllu.gz").read_bytes())
        expect(desk.get_by_text("de.conllu.gz")).to_be_visible()
        desk.get_by_label("Sentences for each").fill("2")
        desk.get_by_label("Or your own target words").fill("Preis.n\nanbieten\nfreundlich")
        press(desk, "Draw sentences")
        told(desk, "Target words: 3.")

        lines = desk.locator(".concordance")
        swapped, kept = lines.all_text_contents()
        press(desk, "Swap")
        told(desk, "Another sentence has taken its place.")
        shown = lines.all_text_contents()
        assert shown[0] != swapped
        assert shown[1] == kept
        desk.get_by_role("button", name="Add these sentences").dblclick()
        told(desk, "6 sentences added.")
        with opened(path) as db:
            stored = {sentence.id: sentence for sentence in sentences.every(db)}
        assert ["".join(stored[n].parts) for n in "12"] == shown
        assert all(sentence.source.startswith("de.conllu.gz:dev-s") for sentence in stored.values())
        assert any(sentence.second == "an" for sentence in stored.values())

        typed = {"Preis": "Kosten, Gebühren", "anbieten": "offeriert", "freundlich": "netten"}
        for name in ("Anna", "Ben"):
            page = begin(visit(server.link(name), locale="de-DE"))
            expect(page.locator("html")).to_have_attribute("lang", "de")
            for _ in stored:
                sentence = stored[item(page)]
                expect(page.locator("[data-item] mark")).to_have_text(list(sentence.parts[1::2]))
                answer(page, typed[sentence.lemma])
                expect(page.locator(f'[data-item="{sentence.id}"]:visible')).to_have_count(0)
            all_saved(page)

        desk.reload()
        settle(desk)
        go_to(desk, "Releases")
        desk.get_by_label("Name of the new release").fill("v1")
        press(desk, "Freeze the gold")
        told(desk, "v1")
    assert "Traceback" not in server.output()
    gold = lexgold("export", "gold", path, "--release", "v1").stdout.splitlines()
    assert [" ".join(line.split()) for line in gold[::2]] == [
        "Preis.n 1 :: Gebühr 2; Kosten 2;",
        "anbieten.v 3 :: offerieren 2;",
        "freundlich.a 5 :: nett 2;",
    ]
