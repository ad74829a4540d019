"""The desk's frame and shared parts, used as hurried people use them."""

from playwright.sync_api import expect

from tests.browser.steps import go_to, press, settle, told

LAPTOP = {"width": 1366, "height": 768}


def at_settings(server, visit, name):
    desk = visit(server.link(name, "organiser"), viewport=LAPTOP)
    go_to(desk, "Settings")
    return desk


def test_settings_are_stored_or_refused_with_the_text_kept(server, visit, lexgold):
    def stored(name):
        return lexgold("set", server.path, name).stdout.splitlines()[1].removeprefix(name).strip()

    ana, ben = (at_settings(server, visit, name) for name in ("ana", "ben"))
    ana.get_by_label("Title").fill("Pilot")
    ana.get_by_label("Substitutes per answer").fill("11")
    ana.get_by_text("Guidelines", exact=True).click()
    ana.get_by_label("English").first.fill("Be brief.")
    press(ana, "Save the settings")
    told(ana, "between 1 and 10")
    expect(ana.locator(".notice")).to_be_in_viewport()
    assert stored("title") == ""
    ana.get_by_label("Substitutes per answer").fill("5")
    ana.get_by_role("button", name="Save the settings").dblclick()
    told(ana, "Saved.")
    assert [stored(name) for name in ("title", "max-words", "answers-guidelines-en")] == [
        "Pilot",
        "5",
        "Be brief.",
    ]
    expect(ana.get_by_text("Give up to 5")).to_be_attached()

    ben.get_by_label("Licence of the sentences").fill("CC0")
    ben.get_by_label("Title").fill("Main study")
    press(ben, "Save the settings")
    told(ben, "another organiser has just changed this")
    expect(ben.get_by_label("Title")).to_have_value("Main study")
    assert (stored("title"), stored("licence")) == ("Pilot", "")
    press(ben, "Save the settings")
    told(ben, "Saved.")
    assert [stored(name) for name in ("title", "licence", "max-words")] == ["Main study", "CC0", "5"]


def test_the_menu_fits_a_laptop_and_home_gives_the_next_step(server, bring, visit, lexgold):
    desk = visit(server.link("boss", "organiser"), viewport=LAPTOP)
    step = desk.locator(".st-key-next-step")
    expect(step).to_contain_text("Invite annotators")
    expect(desk.locator(".campaign b")).to_be_in_viewport()
    expect(desk.get_by_role("link", name="Sign out")).to_be_in_viewport()
    for change, expected in (
        (lambda: bring(["a,1,zzzz", "b,1,tir"]), "1 word needs your eye"),
        (lambda: server.link("c"), "Follow the progress"),
        (lambda: lexgold("revoke", server.path, "c"), "1 word needs your eye"),
        (lambda: lexgold("release", server.path, "v1"), "Download the gold"),
    ):
        change()
        desk.reload()
        expect(step).to_contain_text(expected)


def test_a_change_of_language_keeps_what_was_typed(server, visit):
    desk = at_settings(server, visit, "boss")
    desk.get_by_label("Title").fill("Pilote")
    press(desk, "Français")
    expect(desk.get_by_role("heading", name="Réglages")).to_be_visible()
    settle(desk)
    expect(desk.get_by_label("Titre")).to_have_value("Pilote")


def test_on_a_phone_the_menu_folds_once_a_page_is_chosen(server, visit):
    desk = visit(server.link("boss", "organiser"), viewport={"width": 390, "height": 800})
    settle(desk)
    desk.get_by_test_id("stExpandSidebarButton").click()
    desk.get_by_test_id("stSidebar").get_by_role("link", name="Settings").click()
    expect(desk.get_by_role("heading", name="Settings")).to_be_visible()
    expect(desk.get_by_role("link", name="Sign out")).not_to_be_in_viewport()
