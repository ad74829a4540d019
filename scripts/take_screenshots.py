"""Follow the tutorial in Chromium and save its pictures: `python -m scripts.take_screenshots`."""

import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from tests.harness import Server, chromium, go_to, settle

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def picture(page: Page, name: str) -> None:
    settle(page)
    page.add_style_tag(content=".notice { display: none }")
    page.mouse.move(1150, 700)
    page.wait_for_timeout(700)
    page.screenshot(path=IMAGES / f"{name}.png")
    Image.open(IMAGES / f"{name}.png").convert("RGB").quantize(dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def follow(page: Page) -> None:
    page.get_by_role("button", name="Load the demo").click()
    page.locator(".st-key-next-step a").wait_for()
    picture(page, "home")
    go_to(page, "Annotate")
    screen = page.frame_locator("iframe")
    screen.locator("#guide").wait_for()
    screen.locator("#guide button").first.click()
    for _ in range(30):
        if "blessures" in screen.locator("#sentence").inner_text():
            break
        screen.locator("#field").press("Alt+ArrowDown")
    screen.locator("#field").press_sequentially("bénignes, superficiele")
    picture(page, "annotate")
    go_to(page, "Agreement")
    picture(page, "agreement")
    go_to(page, "Review")
    page.locator(".hint").get_by_role("button", name="addition").click()
    page.get_by_text("1 use changes").wait_for()
    picture(page, "review")
    go_to(page, "Releases")
    page.get_by_label("Name of the new release").fill("v1")
    page.get_by_role("button", name="Freeze the gold").click()
    page.get_by_role("button", name="Gold file").wait_for()
    picture(page, "release")
    go_to(page, "Baselines")
    page.get_by_text("walk").first.wait_for(state="attached")
    page.wait_for_timeout(5000)
    picture(page, "baselines")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "demo.db") as server,
        chromium() as browser,
    ):
        desk = browser.new_page(viewport={"width": 1200, "height": 720}, locale="en-GB")
        desk.set_default_timeout(90_000)
        desk.goto(server.link("organiser", "organiser"))
        follow(desk)
