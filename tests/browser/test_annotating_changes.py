"""An open page follows what happens elsewhere: on another device, to the rules, to the rounds."""

import random

from playwright.sync_api import expect

from annot.campaign import people, settings
from annot.rounds.round import ANSWERS, RATINGS
from tests.browser.annotating import come_back, held, open_rating, standing, status
from tests.browser.steps import all_saved, answer, begin, item, press

ANSWER_IF_ASKED = """word => {
    const field = document.getElementById("field");
    if (!field.offsetParent) return false;
    field.value = word;
    field.form.requestSubmit();
    return true;
}"""


def two_devices(server, visit):
    computer = visit(server.link("a"))
    with computer.expect_response("**/api/read"):
        begin(computer)
    return computer, visit(server.link("a"))


def test_a_page_left_open_catches_up_with_a_phone_and_with_another_tab(server, visit, db):
    computer, phone = two_devices(server, visit)
    answer(phone, "aaa"), answer(phone, "bbb")
    all_saved(phone)
    come_back(computer)
    expect(computer.locator("#count")).to_have_text("2 / 6")
    assert item(computer) == item(phone)
    tab = computer.context.new_page()
    tab.goto(computer.url)
    tab.context.set_offline(True)
    answer(tab, "ccc")
    expect(computer.locator("#count")).to_have_text("3 / 6")
    expect(computer.locator("#about")).to_contain_text("answered in another window")
    answer(computer, "ddd")
    tab.context.set_offline(False)
    status(computer, "All saved")
    assert (standing(db), held(db)) == (["aaa", "bbb", "ccc", "ddd"], [])


def test_an_answer_that_the_page_did_not_show_is_replaced_only_once_it_is_seen(server, visit, db):
    computer, phone = two_devices(server, visit)
    computer.keyboard.type("bb")
    shown = answer(phone, "aaa")
    all_saved(phone)
    come_back(computer)
    expect(computer.locator("#count")).to_have_text("1 / 6")
    assert answer(computer, "b") == shown
    expect(computer.locator("#held")).to_contain_text("already answered this elsewhere")
    assert (standing(db), held(db)) == (["aaa"], [("bbb", "unseen")])
    press(computer, "Answer again")
    expect(computer.locator("#about")).to_contain_text("you gave: aaa")
    press(computer, "Use these words")
    computer.keyboard.press("Enter")
    status(computer, "All saved")
    assert (standing(db), held(db)) == (["bbb"], [])


def test_a_draft_does_not_hide_an_answer_given_since(server, visit):
    computer, phone = two_devices(server, visit)
    computer.keyboard.type("stale")
    computer.goto("about:blank")
    phone.reload()  # A page's idea of the server's clock lags by the time that it took to load.
    phone.wait_for_timeout(1000)
    answer(phone, "fresh")
    all_saved(phone)
    computer.goto(phone.url)
    computer.keyboard.press("Alt+ArrowUp")
    expect(computer.locator("#field")).to_have_value("fresh")


def test_ratings_are_caught_up_and_never_overwritten_unseen(server, visit, db, bring):
    open_rating(db, bring)
    computer, phone = two_devices(server, visit)
    computer.context.set_offline(True)
    phone.keyboard.type("33")
    all_saved(phone)
    computer.keyboard.press("0")
    computer.context.set_offline(False)
    status(computer, "1 not counted")
    expect(computer.locator("#count")).to_have_text("2 / 4")
    expect(computer.locator("#candidate")).to_have_text(phone.locator("#candidate").inner_text())
    rater = people.named(db, "a").n
    assert [rating.rating for rating in RATINGS.log.current(db) if rating.person == rater] == [3, 3]
    assert held(db, RATINGS) == [(0, "unseen")]


def test_new_rules_and_guidelines_show_once_and_a_pause_interrupts_no_answer(server, visit, db):
    page = visit("data:,")
    page.clock.install()
    page.goto(server.link("a"))
    begin(page).keyboard.type("aa")
    settings.change(db, max_words=2, answers_guidelines_en="New text.")
    with page.expect_request("**/api/pulse", timeout=4000):
        page.clock.run_for(11_000)
    expect(page.get_by_label("Up to 2 substitutes")).to_have_value("aa")
    answer(page, "a")
    expect(page.locator("#guide")).to_contain_text("The guidelines have changed")
    expect(page.locator("#guidelines")).to_have_text("New text.")
    expect(page.locator("#rules")).to_contain_text("up to 2")
    page.keyboard.type("blind\n")
    with page.expect_response("**/api/read"):
        begin(page)
    for again in (page, visit(server.link("a"))):
        again.reload()
        expect(again.locator("#field")).to_be_focused()

    page.keyboard.type("bb")
    ANSWERS.set_state(db, "paused")
    come_back(page)
    expect(page.locator("#trouble")).to_contain_text("You can finish this answer")
    answer(page, "b")
    expect(page.locator("#rest")).to_contain_text("paused")
    all_saved(page)
    ANSWERS.set_state(db, "open")
    come_back(page)
    expect(page.locator("#field")).to_be_focused()
    assert standing(db) == ["aaa", "bbb"]


def test_the_second_round_is_announced_and_what_the_first_left_stays_in_view(server, visit, db, bring):
    page = begin(visit(server.link("a")))
    page.route("**/api/answers", lambda route: route.abort())  # First, or a request under way escapes it.
    page.context.set_offline(True)
    open_rating(db, bring)
    answer(page, "late"), answer(page, ", ".join(["aaa"] * 31))
    page.context.set_offline(False)
    expect(page.locator("#news")).to_contain_text("second round")
    status(page, "2 unsent")
    page.unroute("**/api/answers")
    begin(page).keyboard.press("2")
    status(page, "1 to correct")
    page.reload()
    expect(page.locator("#count")).to_have_text("1 / 4")
    expect(page.locator("#held")).to_contain_text("1 answer is stored, but does not count")
    expect(page.locator("#refused")).to_contain_text("aaa")
    press(page, "Discard")
    status(page, "1 not counted")
    press(page, "Details")
    expect(page.locator("#entries li").first).to_contain_text(
        "lateNot counted. It came after the round closed"
    )


def test_nobody_is_done_while_others_hold_sentences_and_leaving_frees_them(server, visit, db):
    settings.change(db, per_item=1)
    links = [server.link(name) for name in "abc"]
    stayer, closer, quitter = (begin(visit(link)) for link in links)
    answer(stayer, "aaa"), answer(stayer, "aaa")
    for leave in (lambda: closer.goto("about:blank"), quitter.get_by_role("link", name="Sign out").click):
        expect(stayer.locator("#rest-title")).to_have_text("Nothing is free for now")
        leave()
        come_back(stayer)
        expect(stayer.locator("#field")).to_be_focused()
        answer(stayer, "aaa"), answer(stayer, "aaa")
    expect(stayer.locator("#rest-title")).to_have_text("All done. Thank you!")
    assert standing(db) == ["aaa"] * 6


def test_whatever_two_devices_do_on_a_bad_network_each_word_is_stored_and_both_show_the_truth(
    server, visit, db
):
    chance, pages, entered = random.Random(1), two_devices(server, visit), set()
    for _ in range(80):
        page, move = (
            chance.choice(pages),
            chance.choice(["answer"] * 3 + ["back"] * 3 + ["skip", "net", "look"]),
        )
        if move == "net":
            page.context.set_offline(chance.random() < 0.6)
        elif move == "look":
            come_back(page)
        elif move == "answer":
            word = "zq" + "".join(chance.choices("bcdfg", k=6))
            # In one step, or the page might catch up between the look at it and the typing.
            if page.evaluate(ANSWER_IF_ASKED, word):
                entered.add(word)
        else:
            page.keyboard.press("Alt+ArrowUp" if move == "back" else "Alt+ArrowDown")
    for page in pages:
        page.context.set_offline(False)
        all_saved(page)
    assert len(entered) > 10
    assert sorted(a.typed for a in ANSWERS.log.history(db) if a.kind == "words") == sorted(entered)
    for page in pages:
        come_back(page)
        page.keyboard.press("F4")
        counted = page.locator("#entries button:not(:has(.why)) b", has_text="zq")
        expect(counted).to_have_count(len(standing(db)))
        for word in standing(db):
            expect(counted.filter(has_text=word)).to_have_count(1)
        expect(page.locator("#entries .why")).to_have_count(len(held(db)))
