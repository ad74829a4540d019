import pytest
from playwright.sync_api import expect

from annot.campaign import people, settings
from annot.gold.counted import Study
from db import answers
from tests.browser.steps import all_saved, answer, begin, item, press, skip_to


@pytest.fixture
def page(server, visit):
    return begin(visit(server.link("a")))


def stored(db, page):
    all_saved(page)
    return [(a.kind, a.typed, a.lemmas) for a in answers.history(db) if a.kind != "skip"]


def test_a_first_visit_shows_the_organisers_guidelines_once(server, db, visit):
    settings.change(db, answers_guidelines_fr="Lisez <b>ceci</b>\n- un [mot]")
    page = visit(server.link("a"), locale="fr-FR")
    expect(page.locator("#guidelines")).to_have_text("Lisez <b>ceci</b>un mot")
    begin(page).reload()
    expect(page.get_by_label("Jusqu’à 3 substituts")).to_be_focused()
    press(page, "English")
    expect(page.get_by_label("Up to 3 substitutes")).to_be_focused()
    page.wait_for_timeout(200)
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
    phone = visit(server.link("a"), viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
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
    expect(page.locator("[aria-live] [data-item] [lang=fr]")).to_be_visible()


def test_shared_sentences_keep_coming_until_none_is_left(server, db, visit):
    settings.change(db, per_item=1)
    links = [server.link(name) for name in "abcdef"]  # Six people for six sentences: one at a time.
    page = begin(visit(links[0]))
    assert len({answer(page, "aaa") for _ in range(6)}) == 6
    expect(page.locator("#rest")).to_contain_text("All done")
    expect(visit(links[1]).locator("#rest")).to_contain_text("nothing to do")


def test_a_pause_shows_and_work_resumes_by_itself(page, db):
    settings.change(db, answers_round="paused")
    answer(page, "aaa")
    expect(page.locator("#rest")).to_contain_text("paused")
    settings.change(db, answers_round="open")
    expect(page.locator("#field")).to_be_focused()
    expect(page.locator("#count")).to_have_text("1 / 6")


def test_a_double_click_answers_one_sentence(page, db):
    page.locator("#none").dblclick()
    assert stored(db, page) == [("none", "", "")]


def test_a_report_on_an_answered_sentence_is_confirmed(page, db):
    answer(page, "aaa")
    for key in ("Alt+ArrowUp", "F2", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#previous")).to_have_text("Sentence reported.")
    assert [kind for kind, *_ in stored(db, page)] == ["words", "report"]


def test_work_freed_meanwhile_follows_the_last_sentence_at_once(server, db, visit):
    settings.change(db, per_item=1)
    link, leaver = server.link("a"), server.client("b")
    assert len(leaver.get("/api/work").json()["tasks"]) == 3
    page = visit(link)
    page.clock.install()
    page.reload()
    begin(page).keyboard.type("aaa")
    people.revoke(db, people.named(db, "b"))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 30)  # Or polling would find it too.
    for _ in range(3):
        answer(page, "a")
    page.clock.run_for(100)
    expect(page.locator("#count")).to_have_text("3 / 6")
