"""Steps that only the tests of the annotator's page take."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annot.rounds.round import ANSWERS, RATINGS

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


def come_back(page):
    """Return to a window, which then asks the server at once what has changed."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def standing(db):
    return sorted(answer.typed for answer in ANSWERS.log.current(db) if answer.kind == "words")


def held(db, round=ANSWERS):
    return [(getattr(e.record, "typed", None) or e.record.rating, e.reason) for e in round.log.held(db)]


def open_rating(db, bring, pairs=("1,tir", "1,coup", "1,shoot", "3,test")):
    bring([f"earlier,{pair},3" for pair in pairs], "ratings")
    RATINGS.set_state(db, "open")


def status(page, text):
    expect(page.locator("#unsent")).to_have_text(text)


def violations(page):
    """What axe finds, by its rules for WCAG 2 and its good practices."""
    found = Axe().run(page).response["violations"]
    return [(rule["id"], node["target"]) for rule in found for node in rule["nodes"]]
