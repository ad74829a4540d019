from playwright.sync_api import expect

from tests.browser.steps import all_saved, answer, begin, download, drop, go_to, press, settle, told
from tests.harness import Server
from tests.reports.hub import load

# Model-written.
CORPUS = """Le médecin a prescrit un examen complet avant la fin de la semaine.
Les étudiants attendent devant la salle où leur examen commencera dans une heure.
Nous avons garé la voiture derrière la vieille église du village.
Une voiture rouge roulait lentement sur la route qui longe la rivière.
"""
TYPED = {
    "Philomène": {"examen": "épreuves, contrôle", "voiture": "automobile"},
    "Théodule": {"examen": "épreuve", "voiture": "automobil"},
}


def test_from_a_corpus_through_a_study_link_and_review_to_a_data_set_that_loads(tmp_path, visit):
    with Server(tmp_path / "campaign.db") as server:
        desk = visit(server.link("boss", "organiser"))
        go_to(desk, "From a corpus")
        drop(desk, "corpus.txt", CORPUS.encode())
        expect(desk.get_by_text("corpus.txt")).to_be_visible()
        desk.get_by_label("Sentences for each").fill("2")
        desk.get_by_label("Or your own target words").fill("examen.n\nvoiture.n")
        press(desk, "Draw sentences")
        told(desk, "Target words: 2.")
        press(desk, "Add these sentences")
        told(desk, "4 sentences added.")

        go_to(desk, "Study link")
        desk.get_by_label("Places", exact=True).fill("2")
        desk.get_by_label("Consent text", exact=True).fill("Your answers will be published.")
        press(desk, "Create the link")
        link = desk.get_by_test_id("stCode").first.inner_text().strip()
        for name, typed in TYPED.items():
            page = visit(link)
            page.locator("input[type=text]").fill(name)
            press(page, "I agree")
            begin(page)
            for turn in range(4):
                answer(page, typed[page.locator("[data-item] mark").inner_text().strip()])
                expect(page.locator("#count")).to_contain_text(f"{turn + 1} / 4")
            all_saved(page)

        go_to(desk, "Review")
        expect(desk.locator(".card .word b")).to_have_text("automobil")
        desk.get_by_label("Replace with").fill("automobile")
        desk.get_by_role("button", name="Replace", exact=True).click()
        expect(desk.locator(".recent li").first).to_contain_text("replaced “automobil” with “automobile”")
        expect(desk.locator(".unsent")).to_have_attribute("data-unsent", "0")

        go_to(desk, "Releases")
        desk.get_by_label("Name of the new release").fill("v1")
        press(desk, "Freeze the gold")
        told(desk, "Released v1.")
        go_to(desk, "Publish")
        desk.get_by_label("Licence of the annotations").fill("CC BY 4.0")
        press(desk, "Save the data sheet")
        told(desk, "Saved.")
        settle(desk)
        archive = download(desk, "Data set")
    assert "Traceback" not in server.output()

    gold = load(archive, tmp_path)["test"]
    assert sorted(gold["sentence"]) == sorted(CORPUS.splitlines())
    for row in gold:
        assert row["sentence"][row["start"] : row["end"]] == row["lemma"]
        weights = {entry["substitute"]: entry["weight"] for entry in row["substitutes"]}
        assert weights == ({"épreuve": 2, "contrôle": 1} if row["lemma"] == "examen" else {"automobile": 2})
    answers = load(archive, tmp_path, "answers")["test"]
    assert (len(answers), len(set(answers["annotator"]))) == (8, 2)
    card = (tmp_path / "unzipped" / "README.md").read_text(encoding="utf-8")
    assert "2 people accepted this consent text" in card
    assert "cc-by-4.0" in card
    assert not any(name.encode() in archive for name in (*TYPED, "boss"))
