import csv
import json

from playwright.sync_api import expect

from annot import languages
from tests.browser.steps import choose, download, fill, go_to, press, told
from tests.harness import Server

# The file gives neither lemmas nor parts of speech: these are its targets' in order, model-labelled.
MLSP_POS = "nvvvnvvvavvnrvnnnavnnnanvnnnnv"
SLIPS = {
    "déclanchera": "déclencher",
    "auxilliaires": "auxiliaire",
    "entraineur": "entraîneur",
    "simplante": "implanter",
}


def convert(source, folder):
    rows = [line.split("\t") for line in source.read_text(encoding="utf-8").splitlines()]
    sentences = [("id", "lemma", "pos", "sentence")]
    answers = [("item", *(f"annotator{n}" for n in range(max(map(len, rows)) - 2)))]
    for n, ((text, target, *given), pos) in enumerate(zip(rows, MLSP_POS, strict=True)):
        sentences.append(
            (
                n,
                languages.analyse(target, pos, "fr").lemma,
                pos,
                text.replace(target, f"<head>{target}</head>"),
            )
        )
        answers.append((n, *given))
    for name, table in (("sentences", sentences), ("answers", answers)):
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(table)


def test_real_misspellings_are_found_corrected_and_undone_and_a_release_does_not_move(
    tmp_path, data, visit, lexgold
):
    convert(data / "mlsp2024" / "multilex_trial_fr_ls.tsv", tmp_path)
    path = tmp_path / "mlsp.db"
    lexgold("new", path, tmp_path / "sentences.csv")
    lexgold("import", "answers", path, tmp_path / "answers.csv")

    def results(desk):
        go_to(desk, "Gold")
        return download(desk, "Gold file").decode(), json.loads(lexgold("agreement", path, "--json").stdout)[
            "pairwise"
        ]

    with Server(path) as server:
        desk = visit(server.link("boss", "organiser"))
        before = results(desk)
        go_to(desk, "Releases")
        desk.get_by_label("Name of the new release").fill("v1")
        press(desk, "Freeze the gold")
        told(desk, "Released v1")
        go_to(desk, "Review")
        fill(desk, "Reason (optional)", "spelling")
        for slip, right in SLIPS.items():
            fill(desk, "Search", slip)
            expect(desk.locator(".word b")).to_have_text([slip])
            desk.get_by_role("button", name="Correct").or_(desk.get_by_role("button", name="Merge")).click()
            told(desk, f"{slip} → {right}")
        gold, pairwise = results(desk)
        assert [(slip in before[0], slip in gold, f" {right} " in gold) for slip, right in SLIPS.items()] == [
            (True, False, True)
        ] * 4
        assert "déclencher 2;" in gold
        assert pairwise > before[1]
        go_to(desk, "Releases")
        expect(desk.get_by_text("Entries added: 2; removed: 4; with another weight: 2.")).to_be_visible()
        assert download(desk, "Gold file").decode() == before[0]

        go_to(desk, "Review")
        press(desk, "Undo my last step")
        told(desk, "Undone")
        desk.get_by_role("radio", name="Decisions").click()
        choose(desk, "Decisions in force", "Select all")
        desk.keyboard.press("Escape")
        press(desk, "Undo these decisions")
        expect(desk.get_by_role("button", name="Undo these decisions")).to_be_disabled()
        assert results(desk) == before
    log = list(csv.DictReader(lexgold("export", "decisions", path).stdout.splitlines()))
    assert {(row["author"], row["reason"], row["undone_by"]) for row in log} == {("boss", "spelling", "boss")}


def test_bulk_decisions_any_substitute_and_the_trace(server, bring, visit, lexgold):
    bring(["a,3,epreuve;controle", "b,3,épreuve;test", "b,4,test"])
    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "Review")
    desk.get_by_text("Several at once").click()
    choose(desk, "Words", "Select all")
    desk.keyboard.press("Escape")
    press(desk, "Apply their suggestions")
    told(desk, "Nothing is waiting")
    desk.get_by_role("radio", name="Any substitute").click()
    choose(desk, "Target word", "examen.n")
    choose(desk, "Substitutes", "test")
    desk.keyboard.press("Escape")
    choose(desk, "A decision covers", "the sentences shown")
    choose(desk, "Where", "3")
    press(desk, "Reject")
    told(desk, "Reject test")
    assert (
        lexgold("export", "gold", server.path).stdout
        == "examen.n 3 ::  épreuve 2; contrôle 1;\nexamen.n 4 ::  test 1;\n"
    )
    go_to(desk, "Gold")
    trace = list(csv.reader(download(desk, "Download as CSV").decode("utf-8-sig").splitlines()))
    assert trace[1][:5] == ["épreuve", "a", "epreuve", "epreuve", "counted"]
    assert "Merge epreuve → épreuve (examen.n) · boss" in trace[1][5]


def test_an_exclusion_shows_its_effect_first_and_can_be_undone(server, bring, visit, lexgold):
    bring(["a,1,tir", "b,1,tir", "c,1,pomme"])
    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "Annotators")
    choose(desk, "Annotator", "c")
    expect(desk.get_by_text("from 2 to 1 entries")).to_be_visible()
    assert "pomme" in lexgold("export", "gold", server.path).stdout
    press(desk, "Exclude this annotator")
    told(desk, "no longer counts")
    assert "pomme" not in lexgold("export", "gold", server.path).stdout
    press(desk, "Restore this annotator")
    told(desk, "counts again")
    assert "pomme" in lexgold("export", "gold", server.path).stdout


def test_the_last_step_may_be_a_withdrawal(server, bring, visit, lexgold):
    bring(["a,1,tir", "a,3,test;zzz"])
    server.client("a").post("/api/answers", json=[{"id": "x", "item": "1", "kind": "report"}])
    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "Review")
    press(desk, "Reject")
    told(desk, "Reject zzz")
    press(desk, "Withdraw the sentence")
    told(desk, "You can undo it")
    press(desk, "Undo my last step")
    told(desk, "Undone")
    assert lexgold("export", "gold", server.path).stdout == "frappe.n 1 ::  tir 1;\nexamen.n 3 ::  test 1;\n"


def test_a_second_click_on_a_rounds_button_does_not_undo_the_first(server, visit):
    desk = visit(server.link("boss", "organiser"))
    pause = desk.get_by_role("button", name="Pause")
    left = pause.bounding_box()["x"]
    pause.click()
    expect(pause).to_be_disabled()
    assert pause.bounding_box()["x"] == left
