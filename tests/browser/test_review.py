import csv
import json

import pytest
from playwright.sync_api import expect

from annot import languages
from annot.campaign import people
from annot.review import decisions
from db.connection import opened
from tests.browser.steps import go_to, press, tick, told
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
                languages.load("fr").lemmatise(target, pos).lemma,
                pos,
                text.replace(target, f"<head>{target}</head>"),
            )
        )
        answers.append((n, *given))
    for name, table in (("sentences", sentences), ("answers", answers)):
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(table)


def reviewing(server, visit, name="boss"):
    desk = visit(server.link(name, "organiser"), viewport={"width": 1366, "height": 768})
    go_to(desk, "Review")
    return desk


def card(desk, word):
    """Wait until this word is on screen, with its sentences."""
    expect(desk.locator(".card .word b")).to_have_text(word)
    expect(desk.locator(".card .sentence").first).to_be_visible()


def stored(desk):
    expect(desk.locator(".unsent")).to_have_attribute("data-unsent", "0")


@pytest.fixture
def gold(campaign, lexgold):
    return lambda: lexgold("export", "gold", campaign).stdout


def test_real_misspellings_are_found_corrected_and_undone_and_a_release_does_not_move(
    tmp_path, data, visit, lexgold
):
    convert(data / "mlsp2024" / "multilex_trial_fr_ls.tsv", tmp_path)
    path = tmp_path / "mlsp.db"
    lexgold("new", path, tmp_path / "sentences.csv")
    lexgold("import", "answers", path, tmp_path / "answers.csv")
    lexgold("release", path, "v1")

    def results():
        pairwise = json.loads(lexgold("agreement", path, "--json").stdout)["pairwise"]
        return lexgold("export", "gold", path).stdout, pairwise

    before = results()
    with Server(path) as server:
        desk = reviewing(server, visit)
        for slip, right in SLIPS.items():
            desk.get_by_label("Search").fill(slip)
            card(desk, slip)
            desk.locator(".hint").get_by_role("button", name=right).click()
            expect(desk.locator(".recent li").first).to_contain_text(f"replaced “{slip}” with “{right}”")
        gold, pairwise = results()
        assert [(slip in gold, f" {right} " in gold) for slip, right in SLIPS.items()] == [(False, True)] * 4
        assert "déclencher 2;" in gold
        assert pairwise > before[1]
        assert lexgold("export", "gold", path, "--release", "v1").stdout == before[0]
        go_to(desk, "Decisions")
        tick(desk, -1)
        press(desk, "Undo the ticked decisions")
        told(desk, "Undone: replaced")
    assert results() == before


def test_one_key_decides_and_what_was_on_screen_is_stored(server, bring, visit, lexgold, gold):
    bring(["a,1,aaaa;bbbb;cccc", "b,1,dddd;maladi;tir", "a,3,verification;coup de pied"])
    desk = reviewing(server, visit)
    card(desk, "aaaa")
    expect(desk.get_by_label("Show")).to_contain_text("To review (6)")  # Not the permitted phrase.
    desk.get_by_label("Reason (optional)").fill("no word")
    desk.get_by_role("button", name="Reject", exact=True).dblclick()
    card(desk, "bbbb")
    desk.keyboard.press("ArrowRight")
    card(desk, "cccc")
    desk.keyboard.press("ArrowDown")
    card(desk, "dddd")
    desk.keyboard.type("amours")
    desk.keyboard.press("Enter")
    card(desk, "maladi")
    desk.keyboard.type("patologie")
    desk.keyboard.press("Enter")
    expect(desk.locator(".hint")).to_contain_text("Press Enter again")
    desk.get_by_label("Replace with").fill("malaise")
    desk.get_by_role("button", name="Replace", exact=True).click()
    card(desk, "verification")
    desk.keyboard.press("Enter")
    card(desk, "cccc")
    stored(desk)
    assert gold() == (
        "frappe.n 1 ::  amour 1; bbbb 1; cccc 1; malaise 1; tir 1;\nexamen.n 3 ::  coup de pied 1; vérification 1;\n"
    )
    log = csv.DictReader(lexgold("export", "decisions", server.path).stdout.splitlines())
    assert [row["reason"] for row in log] == ["no word", "", "", "", ""]

    with opened(server.path) as db:
        decisions.exclude(db, people.named(db, "boss"), people.named(db, "b"))
    desk.reload()
    card(desk, "cccc")
    expect(desk.locator(".undo")).to_contain_text("Undo: replaced “verification” with “vérification”")
    desk.keyboard.press("ArrowUp")
    expect(desk.locator(".said")).to_have_text("Undone: replaced “verification” with “vérification”.")
    assert gold() == "frappe.n 1 ::  bbbb 1; cccc 1;\nexamen.n 3 ::  coup de pied 1; verification 1;\n"


def test_two_organisers_on_one_card_and_steps_that_outlast_an_outage(server, bring, visit, gold):
    bring(["a,1,aaaa;bbbb;tir"])
    ana, ben = (reviewing(server, visit, name) for name in ("ana", "ben"))
    for desk in (ana, ben):
        card(desk, "aaaa")
    ana.keyboard.press("ArrowRight")
    stored(ana)
    ben.keyboard.press("ArrowLeft")
    expect(ben.locator(".said")).to_contain_text("Not recorded: ana decided first (accepted “aaaa”).")
    assert "aaaa" in gold()
    press(ben, "Record mine anyway")
    expect(ben.locator(".recent")).to_contain_text("1 use leaves the gold.")
    assert "aaaa" not in gold()

    ben.route("**/api/review/take*", lambda route: route.abort())
    ben.get_by_role("button", name="Reject", exact=True).click()
    expect(ben.locator(".unsent")).to_contain_text("1 decision is not saved yet")
    ben.on("dialog", lambda dialog: dialog.accept())
    ben.reload()
    assert "bbbb" in gold()
    ben.unroute("**/api/review/take*")
    expect(ben.get_by_text("Nothing is waiting for review.")).to_be_visible()
    assert gold() == "frappe.n 1 ::  tir 1;\n"


def test_several_at_once_any_substitute_scopes_and_reports(server, bring, visit, gold):
    bring(["a,3,epreuve;controle;zzzz", "b,3,épreuve;test", "b,4,test", "a,1,tir", "a,2,tir"])
    server.client("c").post(
        "/api/answers", json=[{"id": "x", "item": "1", "kind": "report", "comment": "cut"}]
    )
    desk = reviewing(server, visit)
    expect(desk.get_by_text("c reported: cut")).to_be_visible()
    card(desk, "")
    press(desk, "Withdraw the sentence")
    desk.get_by_label("Several at once").check()
    desk.get_by_label("Select all").check()
    press(desk, "Apply their suggestions")
    expect(desk.locator(".said")).to_have_text("1 word has no sure suggestion, and still waits: zzzz.")
    press(desk, "Reject them")

    desk.get_by_label("Show").select_option("any")
    desk.get_by_label("Search").fill("test")
    expect(desk.locator(".rows li:visible b")).to_have_text(["test"])
    desk.get_by_label("Several at once").uncheck()
    card(desk, "test")
    desk.get_by_label("A decision covers").select_option("sentence")
    desk.get_by_label("Where").select_option("3")
    desk.keyboard.type("essai")
    desk.keyboard.press("Enter")
    expect(desk.locator(".recent li").first).to_contain_text("replaced “test” with “essai”")
    desk.get_by_label("A decision covers").select_option("target")
    desk.keyboard.press("ArrowLeft")
    expect(desk.locator(".recent li").first).to_contain_text("1 use leaves the gold. 1 use stays as it was")
    assert gold() == "frappe.n 2 ::  tir 1;\nexamen.n 3 ::  épreuve 2; contrôle 1; essai 1;\n"


def test_no_card_is_fetched_again_under_the_hands_that_work_on_it(server, bring, visit, gold):
    bring(["a,1,coup de pied;coup de tête;tir"])
    desk = reviewing(server, visit)
    press(desk, "Glance over 2 permitted phrases")
    desk.get_by_label("Several at once").uncheck()
    card(desk, "coup de pied")
    fetched = []
    desk.route("**/api/review/cards*", lambda route: fetched.append(route))
    desk.keyboard.press("ArrowRight")
    card(desk, "coup de tête")
    desk.keyboard.type("choc")
    expect(desk.locator(".hint")).to_contain_text("choc")
    stored(desk)
    assert not fetched
    desk.unroute("**/api/review/cards*")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("No word matches.")).to_be_visible()
    assert gold() == "frappe.n 1 ::  choc 1; coup de pied 1; tir 1;\n"

    desk.get_by_label("Show").select_option("any")
    desk.get_by_label("Several at once").uncheck()
    expect(desk.locator(".card .sentence").first).to_be_visible()
    desk.route("**/api/review/cards*", lambda route: None)
    desk.get_by_label("Search").fill("tir")
    expect(desk.locator(".card")).to_be_hidden()
