"""Nothing typed is lost, and nothing is stored twice."""

import pytest
from playwright.sync_api import expect

from annot.campaign import people, settings
from annot.gold.counted import Study
from db import answers
from db.connection import opened
from tests.browser.steps import all_saved, answer, begin, item, press
from tests.harness import Server


@pytest.fixture
def page(server, visit):
    return begin(visit(server.link("a")))


def typed(db):
    return sorted(a.typed for a in answers.history(db))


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
        assert {item: sets["a"] for item, sets in Study.load(db).sets.items() if sets} == {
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
    begin(laptop).context.set_offline(True)
    shown = answer(laptop, "older")
    phone = begin(visit(server.link("a")))
    assert answer(phone, "newer") == shown
    all_saved(phone)
    laptop.context.set_offline(False)
    all_saved(laptop)
    assert (typed(db), Study.load(db).sets[shown]) == (["newer", "older"], {"a": {"newer"}})


def test_a_refused_answer_blocks_nothing_and_comes_back_to_be_corrected(page, db):
    settings.change(db, max_words=1)
    page.context.set_offline(True)
    refused, _ = answer(page, "aaa, bbb"), answer(page, "ccc")
    page.context.set_offline(False)
    expect(page.locator("#refused")).to_contain_text("Not saved: aaa, bbb")
    expect(page.locator("#unsent")).to_have_text("1 to correct")
    assert typed(db) == ["ccc"]
    press(page, "Correct it")
    expect(page.locator("#field")).to_have_value("aaa, bbb")
    assert item(page) == refused
    page.locator("#field").fill("aaa")
    page.keyboard.press("Enter")
    all_saved(page)
    expect(page.locator("#refused")).to_be_hidden()
    assert typed(db) == ["aaa", "ccc"]


def test_answers_wait_through_a_revoked_link_and_someone_elses_visit(server, page, db):
    people.revoke(db, people.named(db, "a"))
    answer(page, "aaa")
    expect(page.locator("#trouble")).to_contain_text("ask the organiser")
    other = page.context.new_page()
    other.goto(server.link("b"))
    expect(page.locator("#trouble")).to_contain_text("Another person's link")
    assert typed(db) == []
    other.goto(server.link("a"))
    all_saved(page)
    assert [(a.person, a.typed) for a in answers.history(db)] == [(people.named(db, "a").n, "aaa")]


def test_answers_typed_offline_around_the_close_are_all_stored(page, db):
    page.context.set_offline(True)
    answer(page, "aaa")
    page.wait_for_timeout(50)
    settings.change(db, answers_round="closed")
    page.wait_for_timeout(1500)  # The page's idea of the server's clock lags by the time it took to load.
    answer(page, "bbb")
    page.context.set_offline(False)
    expect(page.locator("#trouble")).to_contain_text("had closed")
    study = Study.load(db)
    assert (typed(db), [a.typed for a in study.answers], study.held) == (["aaa", "bbb"], ["aaa"], 1)
    expect(page.locator("#rest-title")).to_have_text("The round is closed")
    settings.change(db, answers_round="open")
    expect(page.locator("#trouble")).to_be_hidden()
