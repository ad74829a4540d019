"""The People page, and signing out, with real clicks."""

from playwright.sync_api import expect

from annot.campaign import groups, people
from db import people as stored
from tests.browser.steps import choose, download, go_to, press, settle, told


def names(db):
    return [person.name for person in people.everyone(db)]


def test_an_organiser_invites_mends_groups_and_erases(server, visit, db, bring):
    bring(["ann,1,tir"])
    page = visit(server.link("boss", "organiser"))
    go_to(page, "People")
    page.get_by_label("Names, one a line").fill("bbo\ntypo")
    page.get_by_role("button", name="Create links").dblclick()
    told(page, "2 links created")
    expect(page.locator(".note.error")).to_have_count(0)
    assert names(db) == ["ann", "boss", "bbo", "typo"]

    choose(page, "Person", "bbo")
    page.get_by_label("New name").fill("bob")
    press(page, "Rename")
    told(page, "bbo is now called bob")
    choose(page, "Person", "typo")
    page.get_by_role("button", name="Remove this person").dblclick()
    told(page, "typo is removed")
    assert names(db) == ["ann", "boss", "bob"]
    assert stored.awaited(db) == {people.named(db, "bob").n}

    page.get_by_text("Groups", exact=True).click()
    page.get_by_label("New group").fill("pilot")
    press(page, "Add the group")
    told(page, "“pilot” counts")
    page.get_by_text("Counts in the gold", exact=True).click()
    page.get_by_label("Only these sentences").fill("1, 3")
    press(page, "Save the group")
    told(page, "“pilot” does not count")
    assert groups.limited_to(db, groups.find(db, "pilot")) == ["1", "3"]

    choose(page, "Person", "ann")
    expect(page.get_by_role("button", name="Remove this person")).to_have_count(0)
    page.get_by_text("Personal data").click()
    assert b'"typed": "tir"' in download(page, "Download all that is stored")
    page.get_by_text("The person and all their work").click()
    press(page, "Erase")
    told(page, "Tick the box first")
    page.get_by_text("I understand").first.click()
    press(page, "Erase")
    told(page, "with all their work")
    assert (names(db), db.table("answers").count) == (["boss", "bob"], 0)


def test_an_organiser_tries_a_team_reissues_their_link_and_signs_out(server, visit, db):
    link = server.link("boss", "organiser")
    page = visit(link)
    page.goto(server.link("lab", "participant"))
    expect(page.locator("h1")).to_have_text("Submit a run")
    page.get_by_text("Back to my desk").click()
    go_to(page, "People")
    choose(page, "Person", "boss")
    press(page, "Reissue my link")
    new = page.locator(".keep").inner_text()
    assert server.client().get(link).status_code == 401
    page.get_by_text("Continue").click()
    settle(page)

    other_tab = page.context.new_page()
    other_tab.goto(new)
    other_tab.get_by_text("Sign out").click()
    way_back = other_tab.locator(".keep").inner_text()
    page.get_by_label("Names, one a line").fill("intruder")
    page.get_by_text("Organiser", exact=True).first.click()
    press(page, "Create links")
    expect(page.get_by_text("no longer valid")).to_be_visible()
    assert "intruder" not in names(db)
    assert other_tab.goto(new).status == 401
    other_tab.goto(way_back)
    go_to(other_tab, "People")
