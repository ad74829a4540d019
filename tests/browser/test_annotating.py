import json
import random

import pytest
from playwright.sync_api import expect

from annot.campaign import people, settings
from annot.gold.counted import Study
from annot.rounds.round import ANSWERS, RATINGS
from exports.answers import split_words
from tests.browser.annotating import PHONE, open_rating, standing, status, violations
from tests.browser.steps import all_saved, answer, begin, item, press, skip_to
from tests.conftest import ROOT


@pytest.fixture
def page(server, visit):
    return begin(visit(server.link("a")))


def stored(db, page):
    all_saved(page)
    return [(a.kind, a.typed, a.lemmas) for a in ANSWERS.log.history(db) if a.kind != "skip"]


def test_a_first_visit_shows_the_organisers_guidelines_once(server, db, visit):
    settings.change(db, answers_guidelines_fr="Lisez <b>ceci</b>\n- un [mot]")
    page = visit(server.link("a"), locale="fr-FR")
    expect(page.locator("#guidelines")).to_have_text("Lisez <b>ceci</b>un mot")
    begin(page).reload()
    expect(page.get_by_label("Jusqu’à 3 substituts")).to_be_focused()
    page.get_by_label("Langue des écrans").select_option("English")
    expect(page.get_by_label("Up to 3 substitutes")).to_be_focused()
    expect(visit(server.link("a"), locale="fr-FR").locator("html")).to_have_attribute("lang", "en")


def test_lemmas_suggestions_and_flags_show_while_typing(page, db):
    skip_to(page, "2")
    expect(page.locator("[data-item]")).to_have_text(
        "Les frappes de l’attaquant, trop molles, passent à côté."
    )
    expect(page.locator("mark")).to_have_text("frappes")
    expect(page.locator("#about")).to_contain_text("noun")
    page.keyboard.type("tirs, epreuve, contrôler, Frappe, tir")
    words = page.locator("#words li")
    expected = ["tirs → tir", "épreuve?", "another part of speech", "the target itself", "repeated"]
    expect(words).to_contain_text(expected)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # On "keep as typed", after which `tir` is a fourth word.
    expect(page.locator("#field")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("At most 3")
    page.locator("#field").fill("tirs, epreuve, coups")
    press(page, "→ épreuve?")
    page.keyboard.press("Enter")
    assert stored(db, page) == [("words", "tirs;épreuve;coups", "tirs;épreuve;coup")]


def test_an_unknown_word_is_saved_as_typed_and_a_quick_typist_is_told(page, db):
    skip_to(page, "3")
    answer(page, "epreuve")
    expect(page.locator("#previous")).to_contain_text("epreuve (unknown word, épreuve?)")
    assert stored(db, page) == [("words", "epreuve", "epreuve")]


def test_nothing_is_saved_by_accident(page, db):
    first, keyboard = item(page), page.keyboard
    for text in ("", " , ", "^", page.locator("#about b").inner_text()):
        page.locator("#field").fill(text)
        expect(page.locator("#notice")).to_be_empty()
        keyboard.press("Enter")
        expect(page.locator("#notice")).not_to_be_empty()
    page.locator("#field").fill("mot")
    keyboard.press("Control+Enter")
    protocol = page.context.new_cdp_session(page)
    protocol.send("Input.imeSetComposition", {"text": "ê", "selectionStart": 1, "selectionEnd": 1})
    keyboard.press("Enter")
    protocol.send("Input.insertText", {"text": "ê"})
    page.locator("#field").fill("coup de pied")
    for _ in range(5):
        keyboard.down("Enter")
    keyboard.up("Enter")
    expect(page.locator("#notice")).to_contain_text("is a phrase")
    assert (item(page), stored(db, page)) == (first, [])
    keyboard.press("Enter")
    assert stored(db, page) == [("words", "coup de pied", "coup de pied")]


def test_a_setting_forbids_phrases(server, db, visit):
    settings.change(db, phrases=False)
    page = begin(visit(server.link("a")))
    answer(page, "coup de pied")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("single words only")
    assert stored(db, page) == []


def test_a_whole_campaign_by_keyboard_with_skips_reports_and_changes(page, db):
    keyboard, skipped = page.keyboard, item(page)
    keyboard.press("Alt+ArrowDown")
    keyboard.press("Control+Enter")
    keyboard.press("F2")
    answer(page, "coupée, je crois")
    changed, listed = answer(page, "aaa"), answer(page, "bbb")
    keyboard.press("Alt+ArrowUp")
    keyboard.press("Alt+ArrowUp")
    expect(page.locator("#field")).to_have_value("aaa")
    assert answer(page, ", ccc") == changed
    page.locator("#sentence").click(position={"x": 1, "y": 1})
    answer(page, "ddd")
    assert answer(page, "eee") == skipped
    expect(page.locator("#rest")).to_contain_text("All done")
    expect(page.locator("#count")).to_have_text("6 / 6")
    keyboard.press("F4")
    keyboard.type("bbb")
    for key in ("Tab", "Tab", "Enter"):
        keyboard.press(key)
    assert answer(page, "b") == listed
    all_saved(page)
    study = Study.load(db)
    assert sorted(a.typed or a.kind for a in study.answers) == [
        "aaa;ccc",
        "bbbb",
        "ddd",
        "eee",
        "none",
        "report",
    ]
    assert [report.comment for report in study.reports] == ["coupée, je crois"]


def test_work_resumes_on_a_phone(server, page, visit):
    answer(page, "aaa")
    all_saved(page)
    phone = visit(server.link("a"), **PHONE)
    expect(phone.locator("#count")).to_have_text("1 / 6")
    assert item(phone) == item(page)
    phone.get_by_role("button", name="None fits").tap()
    expect(phone.locator("#count")).to_have_text("2 / 6")
    expect(phone.locator("#field")).to_be_focused()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_screen_reader_gets_the_sentence_with_the_field(page):
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    shown = [node for node in tree if not node["ignored"]]
    (field,) = (node for node in shown if node["role"]["value"] == "textbox")
    assert page.locator("mark").inner_text() in field["description"]["value"]
    assert all(
        node["name"]["value"] for node in shown if node["role"]["value"] in ("button", "link", "textbox")
    )
    expect(page.locator("[aria-live] [data-item][lang=fr]")).to_be_visible()


def test_shared_sentences_keep_coming_until_none_is_left(server, db, visit):
    settings.change(db, per_item=1)
    links = [server.link(name) for name in "abcdef"]  # Six people for six sentences: one at a time.
    page = begin(visit(links[0]))
    assert len({answer(page, "aaa") for _ in range(6)}) == 6
    expect(page.locator("#rest")).to_contain_text("All done")
    expect(visit(links[1]).locator("#rest")).to_contain_text("nothing to do")


def test_a_double_click_answers_one_sentence(page, db):
    page.locator("#none").dblclick()
    assert stored(db, page) == [("none", "", "")]


def test_a_report_keeps_the_words_typed_before_it_and_an_earlier_answer(page, db):
    page.keyboard.type("tir, coup")
    page.keyboard.press("F2")
    answer(page, "coupée")
    answer(page, "aaa")
    for key in ("Alt+ArrowUp", "F2", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#previous")).to_have_text("Sentence reported.")
    entries = [(kind, typed) for kind, typed, _ in stored(db, page)]
    assert entries == [("report", "tir;coup"), ("words", "aaa"), ("report", "aaa")]
    assert standing(db) == ["aaa"]


def test_an_edit_is_saved_on_leaving_it_or_the_person_is_asked(page, db):
    keyboard, field = page.keyboard, page.locator("#field")
    first, _ = answer(page, "aaa"), answer(page, "bbb")
    keyboard.press("Alt+ArrowUp")
    keyboard.type(", ccc")
    status(page, "Change not saved")
    keyboard.press("Alt+ArrowUp")
    keyboard.type(", ddd, eee, fff")
    press(page, "Forward")
    expect(page.locator("#notice")).to_contain_text("At most 3")
    all_saved(page)
    assert (item(page), standing(db)) == (first, ["aaa", "bbb;ccc"])
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    expect(field).to_have_value("aaa, ddd, eee, fff")
    keyboard.press("Escape")
    expect(field).to_have_value("aaa")
    status(page, "All saved")
    keyboard.type(", ddd")
    keyboard.press("F4")
    press(page, "bbb, ccc")
    expect(field).to_have_value("bbb, ccc")
    all_saved(page)
    assert (warnings, standing(db)) == (["beforeunload"], ["aaa;ddd", "bbb;ccc"])


def test_the_target_typed_quickly_is_told_and_its_sentence_is_not_done(server, db, visit, lexgold, tmp_path):
    rows = ["7,direction,n,Il prend la [direction] du parti .", "8,entraîner,v,Il [entraîne] l' équipe ."]
    (tmp_path / "more.csv").write_text("\n".join(["id,lemma,pos,sentence", *rows]), encoding="utf-8")
    lexgold("import", "sentences", server.path, tmp_path / "more.csv")
    page = begin(visit(server.link("a")))
    page.route("**/api/check", lambda route: route.abort())  # As if Enter came before the check.
    for done, (sentence, target, better) in enumerate(
        [("7", "directions", "tête"), ("8", "entrainer", "former")]
    ):
        skip_to(page, sentence)
        answer(page, target)
        expect(page.locator("#held")).to_contain_text(f"“{target}")
        expect(page.locator("#held")).to_contain_text("no word other than the target")
        expect(page.locator("#count")).to_have_text(f"{done} / 8")
        press(page, "Answer again")
        expect(page.locator("#field")).to_have_value(target)
        page.locator("#field").clear()
        assert answer(page, better) == sentence
        status(page, "All saved")
    assert standing(db) == ["former", "tête"]


def test_a_late_check_leaves_the_focus_on_a_suggestion(page, db):
    skip_to(page, "3")
    page.keyboard.type("epreuve")
    suggestion = page.get_by_role("button", name="épreuve?")
    expect(suggestion).to_be_visible()
    slow = []
    page.route("**/api/check", lambda route: slow.append(route))
    with page.expect_request("**/api/check"):
        page.locator("#field").fill("epreuve, tests")
    page.keyboard.press("Tab")
    expect(suggestion).to_be_focused()
    slow.pop().continue_()
    page.unroute("**/api/check")
    expect(page.locator("#words")).to_contain_text("tests → test")
    expect(suggestion).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert stored(db, page) == [("words", "épreuve;tests", "épreuve;test")]


def test_keep_as_typed_survives_a_reload_for_a_word_with_a_ligature(page, db):
    skip_to(page, "1")
    page.keyboard.type("œuvres")
    press(page, "keep as typed")
    page.keyboard.press("Enter")
    all_saved(page)
    page.reload()
    page.keyboard.press("Alt+ArrowUp")
    answer(page, ", tir")
    assert [lemmas for *_, lemmas in stored(db, page)] == ["oeuvres", "oeuvres;tir"]


def test_the_time_on_a_sentence_adds_up_over_a_skip_and_an_edit(server, visit, db):
    page = visit("data:,")
    page.add_init_script("window.elapsed = 0; performance.now = () => elapsed")
    page.goto(server.link("a"))

    def spend(seconds, *keys):
        page.evaluate(f"elapsed += {seconds * 1000}")
        for key in keys:
            page.keyboard.press(key)

    spend(100, "Enter")
    first = item(page)
    spend(2, "Alt+ArrowDown")
    spend(40, "Alt+ArrowUp")
    spend(3, "F1")
    spend(100, "Escape")
    spend(1, "a", "Enter")
    all_saved(page)
    assert [a.ms for a in ANSWERS.log.current(db) if a.kind == "words"] == [6000]
    page.reload()
    spend(50, "Alt+ArrowUp")
    assert item(page) == first
    spend(4, "b", "Enter")
    all_saved(page)
    assert [(a.typed, a.ms) for a in ANSWERS.log.current(db) if a.kind == "words"] == [("ab", 10_000)]


def test_the_search_minds_neither_accents_nor_apostrophes_and_ends_with_the_list(page):
    for _ in range(6):
        answer(page, "cœur")
    page.keyboard.press("F4")
    for wanted, found in [("l'examen", 1), ("REVELE", 1), ("coeur", 6), ("a cote", 1), ("zzz", 0)]:
        page.get_by_label("Search").fill(wanted)
        expect(page.locator("#entries li")).to_have_count(found)
    page.keyboard.press("Escape")
    page.keyboard.press("F4")
    expect(page.locator("#entries li")).to_have_count(6)


def test_the_numpad_rates_with_numlock_and_moves_without(server, db, bring, visit):
    open_rating(db, bring)
    page = begin(visit(server.link("a")))
    protocol, candidate = page.context.new_cdp_session(page), page.locator("#candidate")

    def strike(key, code):
        protocol.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": code})

    first = candidate.inner_text()
    strike("3", "Numpad3")
    second = candidate.inner_text()
    strike("ArrowUp", "Numpad8")
    expect(candidate).to_have_text(first)
    strike("ArrowDown", "Numpad2")
    strike("End", "Numpad1")
    expect(candidate).to_have_text(second)
    strike("&", "Digit1")  # AZERTY, without Shift.
    all_saved(page)
    rater = people.named(db, "a").n
    assert [rating.rating for rating in RATINGS.log.history(db) if rating.person == rater] == [3, 1]


def test_a_phone_shows_the_target_and_keeps_the_grades_in_place(server, db, bring, visit, lexgold, tmp_path):
    filler = "et la phrase continue encore " * 12
    rows = [f"{n},frappe,n,{filler * (n % 2)}Sa [frappe] {n} {filler * 3}." for n in (7, 8)]
    (tmp_path / "long.csv").write_text("\n".join(["id,lemma,pos,sentence", *rows]), encoding="utf-8")
    lexgold("import", "sentences", server.path, tmp_path / "long.csv")
    page = begin(
        visit(server.link("a"), **{**PHONE, "viewport": {"width": 360, "height": 330}})
    )  # Keyboard up.
    for _ in range(8):
        expect(page.locator("#sentence mark")).to_be_in_viewport(ratio=0.9)
        expect(page.locator("#field")).to_be_in_viewport(ratio=0.9)
        page.evaluate("scrollTo(0, 9999)")
        answer(page, "aaa")
    all_saved(page)
    open_rating(db, bring, ["1,tir", "7,tir", "8,tir"])
    page, places = begin(visit(server.link("b"), **PHONE)), []
    for _ in range(3):
        expect(page.locator("#sentence mark")).to_be_in_viewport(ratio=0.9)
        places.append(page.locator("#grades").bounding_box())
        assert places[-1]["y"] > page.locator("#sentence mark").bounding_box()["y"]
        page.keyboard.press("2")
    assert places == places[:1] * 3


def test_the_page_splits_an_answer_as_an_import_does(page):
    cases = json.loads((ROOT / "tests" / "exports" / "splitting.json").read_text(encoding="utf-8"))
    chance = random.Random(1)
    mixtures = ["".join(chance.choices("ab-' /\u00a0\t\n,;|、，／،؛", k=8)) for _ in range(500)]
    texts = [case["text"] for case in cases] + mixtures
    split = page.evaluate("async texts => texts.map((await import('./widget/words.js')).split)", texts)
    assert split[: len(cases)] == [case["words"] for case in cases]
    assert split == [split_words(text) for text in texts]


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_axe_finds_nothing_on_any_panel(server, db, bring, visit, options):
    page = visit(server.link("a"), bypass_csp=True, **options)
    found = violations(page)
    assert page.evaluate("document.querySelector('#sentence').translate") is False
    skip_to(begin(page), "3")
    page.keyboard.type("epreuve, tests")
    expect(page.locator("#words")).to_contain_text("épreuve?")
    for key in ("Shift", "F2", "Enter", "F4", "Escape"):
        page.keyboard.press(key)
        found += violations(page)
    ANSWERS.set_state(db, "closed")
    answer(page, "aaa")
    expect(page.locator("#rest")).to_contain_text("closed")
    found += violations(page)
    open_rating(db, bring)
    page.reload()
    begin(page).keyboard.press("2")
    page.keyboard.press("ArrowUp")
    assert found + violations(page) == []
