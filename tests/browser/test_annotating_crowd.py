"""Practice, a quota with checks, the completion code; and the same page tried from the desk."""

import re

import pytest
from playwright.sync_api import expect

from annot.campaign import settings, study_link
from annot.rounds import training
from annot.rounds.round import ANSWERS
from exports.files import File
from tests.browser.annotating import come_back, open_rating, standing, status, violations
from tests.browser.steps import all_saved, answer, begin, choose, go_to

PRACTICE = """id,lemma,pos,sentence,accepted,feedback
p1,voiture,n,Sa [voiture] est rouge .,"auto, véhicule",Pensez au garage.
p2,vite,r,Il court [vite] .,rapidement,
"""
CHECKS = """id,lemma,pos,sentence,accepted
c1,table,n,Tapez le mot [table] .,table
c2,maison,n,Sa [maison] est grande .,demeure
"""
BACK = "https://platform.example/done?cc=C0DE"


@pytest.fixture
def study(db):
    training.add(db, "practice", File("practice.csv", PRACTICE.encode()))
    training.add(db, "checks", File("checks.csv", CHECKS.encode()))
    settings.change(db, per_person=4, pass_mark=50, completion_code="C0DE", return_url=BACK)


def content(db):
    """All but the names that hide checks among sentences, drawn when first needed, and the caches' stamp."""
    return [line for line in db.conn.iterdump() if not re.match('INSERT INTO "(aliases|stamp)"', line)]


def practise(page, *words):
    for word in words:
        answer(page, word)
        expect(page.locator("#feedback")).to_contain_text("Accepted")
        page.keyboard.press("Enter")


def test_from_practice_through_a_quota_and_an_outage_to_the_code(study, server, db, visit):
    page, received = visit("data:,", bypass_csp=True, permissions=["clipboard-read", "clipboard-write"]), []
    page.on("response", lambda response: received.append(response) if "/api/" in response.url else None)
    page.goto(server.link("a"))
    expect(begin(page).locator("#count")).to_have_text("Practice: 0 / 2")
    answer(page, "bateau")
    expect(page.locator("#lesson")).to_contain_text("Not quite")
    expect(page.locator("#feedback p")).to_have_text(
        ["Your answer: bateau", "Accepted: auto, véhicule", "Pensez au garage."]
    )
    assert violations(page) == []
    page.keyboard.press("Enter")
    answer(page, "rapidement")
    expect(page.locator("#verdict")).to_have_text("Good answer")
    page.keyboard.press("Enter")
    for done in range(4):
        expect(page.locator("#count")).to_have_text(f"{done} / 4")
        if done == 3:
            page.route("**/api/answers", lambda route: route.abort())
        if "Tapez" in page.locator("#sentence").inner_text():
            answer(page, "table")
        else:
            page.evaluate("navigator.clipboard.writeText('collé')")
            page.keyboard.press("Control+V")
            answer(page, "")
    expect(page.locator("#rest-title")).to_have_text("Sending your last answers…")
    assert page.request.post(f"{server.url}/api/ending").json() == {}
    sent = page.content() + "".join(response.text() for response in received)
    assert not any(secret in sent for secret in ("C0DE", "demeure", '"c1"', '"c2"', "attention"))
    page.route("**/api/ending", lambda route: route.abort(), times=1)
    page.unroute("**/api/answers")
    expect(page.locator("#code")).to_have_text("C0DE")
    expect(page.get_by_role("link", name="Finish and return")).to_have_attribute("href", BACK)
    assert violations(page) == []
    assert [(given.typed, given.pasted) for given in ANSWERS.log.current(db)] == [("collé", True)] * 2
    assert dict(training.results(db).groupby("kind")["passed"].sum()) == {
        "attention": 1,
        "known": 0,
        "practice": 1,
    }


def test_a_failed_practice_earns_no_code_and_finding_no_work_does(study, server, db, visit):
    failer = begin(visit(server.link("a")))
    practise(failer, "bateau", "mal")
    expect(failer.locator("#rest-text")).to_contain_text("after the practice")
    expect(failer.locator("#ending")).to_be_empty()
    ANSWERS.set_state(db, "closed")
    assert failer.request.post(f"{server.url}/api/ending").json()["code"] == ""
    ANSWERS.set_state(db, "open")
    settings.change(db, per_item=1, per_person=8)
    for name in "bc":  # The first takes all six sentences.
        page = begin(visit(server.link(name)))
        practise(page, "auto", "rapidement")
        expect(page.locator("#count")).not_to_contain_text("Practice")
    expect(page.locator("#rest-title")).to_have_text("Nothing is free for now")
    expect(page.locator("#code")).to_have_text("C0DE")


def test_a_long_pause_gives_a_worker_the_code_and_the_work_resumes_for_one_who_stays(server, db, visit):
    settings.change(db, completion_code="C0DE")
    page = visit("data:,")
    page.clock.install()
    page.goto(study_link.link(study_link.change(db, places=1, param="id"), server.url) + "?id=w1")
    page.locator("form button").first.click()
    begin(page)
    ANSWERS.set_state(db, "paused")
    come_back(page)
    expect(page.locator("#rest-title")).to_have_text("The round is paused")
    expect(page.locator("#ending")).to_be_empty()
    db.execute("UPDATE enrolments SET seen_at = seen_at - 6 * 60000")
    page.clock.fast_forward("06:00")
    expect(page.locator("#code")).to_have_text("C0DE")
    expect(page.locator("#rest-text")).to_contain_text("You can finish now")
    ANSWERS.set_state(db, "open")
    come_back(page)
    expect(page.locator("#field")).to_be_focused()


def test_the_desk_tries_each_part_without_storing_anything_or_annotates_for_real(
    study, server, db, bring, visit
):
    settings.change(db, per_item=1, per_person=0)
    open_rating(db, bring)
    ANSWERS.set_state(db, "open")
    desk = visit(server.link("boss", "organiser"))
    before = content(db)
    go_to(desk, "Annotate")
    screen = desk.frame_locator("iframe")

    def start(mode, first_count):
        choose(desk, "Mode", mode)
        expect(screen.locator("#count")).to_have_text(first_count)
        screen.get_by_role("button", name="Start").click()

    start("Try annotating", "0 / 6")
    desk.keyboard.type("zzqk")
    expect(screen.locator("#words")).to_contain_text("unknown word")
    desk.keyboard.type("\n" + "aaa\n" * 5)
    expect(screen.locator("#rest-title")).to_have_text("The trial is over")
    start("Try the practice", "Practice: 0 / 2")
    desk.keyboard.type("autos\n")
    expect(screen.locator("#verdict")).to_have_text("Good answer")
    screen.get_by_label("Language of the screens").select_option("Français")
    expect(screen.locator("#verdict")).to_have_text("Bonne réponse")
    start("Try rating", "0 / 4")
    desk.keyboard.press("2")
    expect(screen.locator("#count")).to_have_text("1 / 4")
    all_saved(screen)
    assert content(db) == before
    assert [key for key in desk.evaluate("Object.keys(localStorage)") if key.startswith("lexgold:")] == []
    assert server.client("a").get("/api/work?trial=ratings").status_code == 403

    training.remove(db, list(training.table(db)["exercise"]))
    start("Annotate under my name", "0 / 6")
    desk.keyboard.type("bbb\n")
    expect(screen.locator("#count")).to_have_text("1 / 6")
    status(screen, "All saved")
    assert standing(db) == ["bbb"]


def test_a_platforms_id_resumes_on_another_device_and_shows_no_earlier_answer(server, db, visit, lexgold):
    printed = lexgold("study", server.path, "--places", "2", "--param", "pid", "--url", server.url).stdout
    link = f"{printed.split()[-1].partition('?')[0]}?pid=w1"

    def enter():
        page = visit(link)
        page.locator("form button").first.click()
        return page

    first = enter()
    with first.expect_response("**/api/read"):
        begin(first)
    answered = answer(first, "secret")
    all_saved(first)
    second = enter()
    expect(second.locator("#count")).to_have_text("1 / 6")
    expect(second.locator("#back")).to_be_disabled()
    assert answer(second, "bbb") != answered
    with second.expect_response("**/api/work?all") as listing:
        second.keyboard.press("F4")
    expect(second.locator("#entries b")).to_have_text(["bbb"])
    assert "secret" not in second.content() + listing.value.text()
