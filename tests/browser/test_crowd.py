"""A study from the organiser's form to the list of those to pay, with a stand-in platform on loopback."""

import html
import http.server
import threading

import pytest
from playwright.sync_api import expect

from annot.campaign import people, study_link
from db import enrolments, settings
from tests.browser.steps import all_saved, answer, begin, go_to, item, press, settle, told

PRACTICE = "id,lemma,pos,sentence,accepted\np1,voiture,n,Sa [voiture] est en panne .,auto\n"
CHECKS = """id,lemma,pos,sentence,accepted
c1,mot,n,Tapez le [mot] table .,table
c2,mot,n,Tapez le [mot] chaise .,chaise
"""


@pytest.fixture
def platform():
    """It sends a worker to `study`, with their id filled in, and notes the addresses by which they come back."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            running.visits.append(self.path)
            study = running.study.replace("{{%PROLIFIC_PID%}}", self.path.rpartition("=")[2])
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()
            self.wfile.write(f'<h1>Platform</h1><a href="{html.escape(study)}">Open the study</a>'.encode())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.visits, running.url = [], f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.shutdown()


def test_a_worker_goes_from_a_platform_to_a_code(server, visit, platform, db, lexgold, tmp_path):
    for kind, rows in (("practice", PRACTICE), ("checks", CHECKS)):
        (tmp_path / "rows.csv").write_text(rows, encoding="utf-8")
        lexgold("import", kind, server.path, tmp_path / "rows.csv")
    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "Study link")
    desk.get_by_text("Prolific", exact=True).click()
    expect(desk.get_by_placeholder("Prolific’s address")).to_be_visible()
    desk.get_by_text("Other codes").click()
    for label, text in {
        "Places": "many",
        "Sentences per annotator": "5",
        "Annotators per sentence": "2",
        "Consent text": "Your answers will be published.",
        "Questions": "First language?\n- French\n- Another *",
        "Completion code": "C0DE",
        "Return address": f"{platform.url}/complete?cc=C0DE",
        "Code for no consent": "NOPE",
    }.items():
        desk.get_by_label(label, exact=True).fill(text)
    press(desk, "Create the link")
    told(desk, "give a whole number")
    assert (study_link.current(db).token, settings.load(db).per_person) == ("", 0)
    desk.get_by_label("Places", exact=True).fill("2")
    desk.get_by_role("button", name="Create the link").dblclick()
    told(desk, "needs 4 people")
    platform.study = desk.get_by_test_id("stCode").first.inner_text().strip()

    def arrive(worker):
        page = visit(f"{platform.url}/?worker={worker}")
        page.get_by_text("Open the study").click()
        expect(page.get_by_text("Your answers will be published.")).to_be_visible()
        return page

    page = arrive("declines")
    press(page, "I do not agree")
    page.get_by_text("Return to the platform").click()
    expect(page.locator("h1")).to_have_text("Platform")
    assert enrolments.every(db) == []

    page = arrive("w1")
    page.get_by_label("French").check()
    press(page, "I agree")
    begin(page)
    answer(page, "auto")
    expect(page.locator("#lesson")).to_be_visible()
    press(page, "Continue")
    expect(page.locator("#count")).to_contain_text("0 / 5")
    for turn in range(5):
        if turn == 3:
            all_saved(page)
            server.kill()
        sentence = page.locator("#sentence").inner_text()
        shown = answer(page, next((word for word in ("table", "chaise") if word in sentence), "voir"))
        expect(page.locator("#count")).to_contain_text(f"{turn + 1} / 5")
        assert turn == 4 or item(page) != shown
    expect(page.locator("#unsent")).to_have_attribute("data-unsent", "2")
    assert "C0DE" not in page.content()
    server.start()
    expect(page.locator("#code")).to_have_text("C0DE")
    page.locator("#return").click()
    expect(page.locator("h1")).to_have_text("Platform")
    assert [path for path in platform.visits if "cc=" in path] == ["/complete?cc=NOPE", "/complete?cc=C0DE"]
    assert enrolments.of(db, people.named(db, "w1").n).outcome == "completed"
    assert len(lexgold("export", "gold", server.path).stdout.splitlines()) == 3

    desk.reload()
    settle(desk)
    desk.get_by_label("Amount per answer").fill("0,05")
    desk.keyboard.press("Enter")
    expect(desk.get_by_test_id("stCode").last).to_have_text("w1,0.25")
