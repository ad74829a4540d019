"""What a person does in the browser, in one line each."""

from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.harness import go_to, settle

__all__ = ["go_to", "settle"]


def begin(page):
    expect(page.locator("#guide")).to_be_visible()
    page.keyboard.press("Enter")
    return page


def item(page):
    return page.locator("[data-item]").get_attribute("data-item")


def answer(page, text):
    """Type an answer and press Enter. Returns the id of the sentence that it was for."""
    shown = item(page)
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    return shown


def skip_to(page, wanted):
    for _ in range(300):
        if item(page) == wanted:
            return
        page.keyboard.press("Alt+ArrowDown")
    raise AssertionError(f"sentence {wanted} never came")


def all_saved(page):
    expect(page.locator("#unsent")).to_have_attribute("data-unsent", "0")


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def fill(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")
    page.wait_for_timeout(150)
    settle(page)


def choose(page, label, option):
    """A menu folds if the page moves under it, as when a panel above is still unfolding: then open it again."""
    menu = page.get_by_role("combobox", name=label)
    for last in (False, False, False, True):
        menu.click()
        try:
            page.get_by_role("option", name=option).first.click(timeout=20_000 if last else 2000)
            break
        except PlaywrightTimeout:
            if last:
                raise
            menu.blur()
    page.wait_for_timeout(150)
    settle(page)


def drop(page, name, data, nth=0):
    page.locator("input[type=file]").nth(nth).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return Path(started.value.path()).read_bytes()


def told(page, text):
    expect(page.locator(".note", has_text=text).first).to_be_visible()
    settle(page)


def tick(page, row, table=0):
    """Tick a row of a table, counted from 0; -1 is the header, which ticks them all."""
    grid = page.get_by_test_id("stDataFrame").nth(table)
    expect(grid.locator("canvas").first).to_be_visible()
    grid.click(position={"x": 16, "y": 52 + 35 * row}, delay=50)
