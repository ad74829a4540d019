"""Nothing typed is lost, and nothing is stored twice."""

import pytest
from playwright.sync_api import expect

from annot.campaign import people, settings
from annot.gold.counted import Study
from annot.rounds import holds
from annot.rounds.round import ANSWERS
from db.connection import opened
from tests.browser.annotating import held, standing, status
from tests.browser.steps import all_saved, answer, begin, press
from tests.harness import Server


@pytest.fixture
def page(server, visit):
    return begin(visit(server.link("a")))


def typed(db):
    return sorted(a.typed for a in ANSWERS.log.history(db))


def test_a_server_killed_in_mid_typing_finds_every_answer_stored_once(semdis, visit):
    words = [f"zzq{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    with Server(semdis) as server:
        page = begin(visit(server.link("a")))
        given = {answer(page, word): word for word in words[:8]}
        page.keyboard.type("zz")
        server.kill()
        given[answer(page, words[8][2:])] = words[8]
        page.wait_for_timeout(4000)  # Long enough for any dialog to take the focus.
        given |= {answer(page, word): word for word in words[9:20]}
        assert int(page.locator("#unsent").get_attribute("data-unsent")) >= 12
        expect(page.locator("#trouble")).to_contain_text("out of reach")
        server.start()
        given |= {answer(page, word): word for word in words[20:]}
        all_saved(page)
        expect(page.locator("#trouble")).to_be_hidden()
    with opened(semdis) as db:
        assert typed(db) == words
        assert {item: set(sets["a"]) for item, sets in Study.load(db).sets.items() if sets} == {
            i: {w} for i, w in given.items()
        }


def test_a_refresh_keeps_the_words_being_typed(page):
    page.keyboard.type("tir, cou")
    page.reload()
    expect(page.locator("#field")).to_have_value("tir, cou")


def test_answers_given_offline_in_a_closed_tab_arrive_at_the_next_visit(server, page, db):
    context = page.context
    context.set_offline(True)
    answer(page, "aaa"), answer(page, "bbb")
    expect(page.locator("#unsent")).to_have_text("2 unsent")
    page.close()
    context.set_offline(False)
    again = context.new_page()
    again.goto(server.url)
    expect(again.locator("#count")).to_have_text("2 / 6")
    all_saved(again)
    assert typed(db) == ["aaa", "bbb"]


def test_a_lost_reply_or_a_rate_limit_only_means_a_retry(page, db):
    faults = [lambda route: (route.fetch(), route.abort()), lambda route: route.fulfill(status=429, json={})]
    page.route("**/api/answers", lambda route: faults.pop(0)(route) if faults else route.continue_())
    answer(page, "aaa")
    all_saved(page)
    assert (faults, typed(db)) == ([], ["aaa"])


def test_an_old_answer_from_a_device_with_a_fast_clock_does_not_replace_a_newer_one(server, visit, db):
    laptop = visit("data:,")
    laptop.add_init_script("const real = Date.now; Date.now = () => real() + 3600e3")
    laptop.goto(server.link("a"))
    with laptop.expect_response("**/api/read"):
        begin(laptop)
    laptop.context.set_offline(True)
    shown = answer(laptop, "older")
    phone = visit(server.link("a"))
    assert answer(phone, "newer") == shown
    all_saved(phone)
    laptop.context.set_offline(False)
    all_saved(laptop)
    assert (typed(db), Study.load(db).sets[shown]) == (["newer", "older"], {"a": ("newer",)})


def test_answers_wait_through_a_revoked_link_and_someone_elses_visit(server, page, db):
    people.revoke(db, people.named(db, "a"))
    answer(page, "aaa")
    expect(page.locator("#trouble")).to_contain_text("ask the organiser")
    expect(page.locator("#field")).to_be_hidden()
    expect(page.locator("main")).not_to_contain_text("carry on")
    other = page.context.new_page()
    other.goto(server.link("b"))
    expect(page.locator("#trouble")).to_contain_text("Another person's link")
    assert typed(db) == []
    other.goto(server.link("a"))
    all_saved(page)
    expect(page.locator("#field")).to_be_visible()
    assert [(a.person, a.typed) for a in ANSWERS.log.history(db)] == [(people.named(db, "a").n, "aaa")]


def test_an_answer_that_met_the_rules_on_screen_counts(page, db):
    page.context.set_offline(True)
    answer(page, "aaa, bbb, ccc")
    settings.change(db, max_words=2)
    page.context.set_offline(False)
    status(page, "All saved")
    assert standing(db) == ["aaa;bbb;ccc"]


def test_a_refused_entry_blocks_nothing_and_comes_back_to_be_corrected(page, db):
    page.context.set_offline(True)
    refused, _ = answer(page, ", ".join(["aaa"] * 31)), answer(page, "ccc")
    page.context.set_offline(False)
    expect(page.locator("#refused")).to_contain_text("Not saved: aaa, aaa")
    status(page, "1 to correct")
    assert typed(db) == ["ccc"]
    press(page, "Correct it")
    expect(page.locator("#field")).to_have_value(", ".join(["aaa"] * 31))
    page.locator("#field").clear()
    assert answer(page, "aaa") == refused
    status(page, "All saved")
    assert typed(db) == ["aaa", "ccc"]


def test_what_was_typed_offline_before_the_close_counts(page, db):
    page.context.set_offline(True)
    answer(page, "aaa")
    page.wait_for_timeout(2000)  # An answer's age is reckoned from its arrival, so it seems a little younger.
    ANSWERS.set_state(db, "closed")
    page.context.set_offline(False)
    expect(page.locator("#rest-title")).to_have_text("The round is closed")
    assert (standing(db), held(db)) == (["aaa"], [])


def test_an_answer_after_the_close_is_held_though_the_clock_was_set_back(page, db):
    answer(page, "aaa")
    all_saved(page)
    page.context.set_offline(True)
    ANSWERS.set_state(db, "closed")
    page.evaluate("() => { const real = Date.now; Date.now = () => real() - 3600e3 }")
    answer(page, "bbb")
    page.context.set_offline(False)
    expect(page.locator("#rest-title")).to_have_text("The round is closed")
    assert (standing(db), held(db)) == (["aaa"], [("bbb", "late")])
    page.reload()
    status(page, "1 not counted")
    expect(page.locator("#held")).to_contain_text("after the round closed")
    page.keyboard.press("F4")
    expect(page.locator("#entries li")).to_contain_text(["bbbNot counted", "aaa"])
    holds.admit(db, ANSWERS, holds.table(db, ANSWERS)["entry"])
    status(page, "All saved")


def test_closing_or_signing_out_with_unsent_answers_warns(page, db):
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    page.route("**/api/answers", lambda route: route.abort())
    answer(page, "aaa")
    page.get_by_role("link", name="Sign out").click()
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    page.unroute("**/api/answers")
    status(page, "All saved")
    page.get_by_role("link", name="Sign out").click()
    expect(page.get_by_role("heading")).to_contain_text("signed out")
    assert (warnings, typed(db)) == (["confirm", "beforeunload"], ["aaa"])


def test_safari_15_saves_and_an_older_browser_says_that_it_cannot(server, visit, db):
    page = visit("data:,")
    lacking = (
        "AbortSignal.timeout Array.prototype.at Array.prototype.findLast Object.hasOwn window.structuredClone"
    )
    page.add_init_script(";".join(f"delete {name}" for name in lacking.split()))
    page.goto(server.link("a"))
    answer(begin(page), "aaa")
    all_saved(page)
    assert typed(db) == ["aaa"]
    expect(page.locator("#unsupported")).to_be_hidden()
    page.route("**/widget/session.js", lambda route: route.abort())  # To the page, the same as unreadable.
    page.reload()
    expect(page.locator("#unsupported")).to_contain_text("more recent browser")
    expect(page.locator("#unsupported")).to_be_visible()
