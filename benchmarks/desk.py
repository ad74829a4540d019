"""The organiser's desk in Chromium: each page from the click to its charts drawn, and review from key to card."""

import statistics
import time
from collections.abc import Iterator
from contextlib import closing

from playwright.sync_api import Page

from annot.web.desk.menu import ORGANISER
from benchmarks import corpus
from benchmarks.timing import Figure, p95
from tests.harness import Server, chromium, go_to, settle

TITLES = [str(title) for entry in ORGANISER for title in entry.pages.values()]
_PRESSES = 60

# From the key's own time stamp to the first task after the next frame. The card changes within the key's event.
_STOPWATCH = """() => {
    window.waits = [];
    addEventListener("keydown", (event) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => waits.push(performance.now() - event.timeStamp);
        channel.port2.postMessage(0);
    }), true);
}"""


def figures() -> Iterator[Figure]:
    with chromium() as browser:
        for size in corpus.SIZES:
            with Server(corpus.campaign(size)) as server, browser.new_page(locale="en-GB") as page:
                page.set_viewport_size({"width": 1366, "height": 768})
                link, start = server.link("boss", "organiser"), time.perf_counter()
                page.goto(link)
                page.locator(".st-key-next-step a").wait_for()
                settle(page)
                yield Figure(
                    f"Link to the first page, {size:,} sentences", time.perf_counter() - start, "s", 2
                )
                yield from _first_visits(server, page, size)
                yield from _review(page, size)
                yield Figure(f"The server's peak memory, {size:,} sentences", server.megabytes(), "MB", 700)


def _first_visits(server: Server, page: Page, size: int) -> Iterator[Figure]:
    """A new answer comes in before each click, as in a live campaign, so no figure is simply remembered."""
    item = corpus.items(size)[0]
    times: dict[str, float] = {}
    with closing(server.client("a0")) as client:
        for title in [*TITLES[1:], TITLES[0]]:
            entry = {"id": f"desk{len(times)}", "item": item.id, "words": [item.candidates[len(times)]]}
            client.post("/api/answers", json=[entry]).raise_for_status()
            begun = time.perf_counter()
            times[title] = go_to(page, title)
            if title == "Review":  # Its cards come after the page.
                page.locator(".card .sentence").first.wait_for()
                times[title] = time.perf_counter() - begun
    yield Figure(f"First visit of a page, median, {size:,} sentences", statistics.median(times.values()), "s")
    for title in sorted(times, key=times.__getitem__, reverse=True)[:5]:
        yield Figure(f"First visit of {title}, {size:,} sentences", times[title], "s", 3)


def _review(page: Page, size: int) -> Iterator[Figure]:
    go_to(page, "Review")
    page.locator(".card .sentence").first.wait_for()
    page.evaluate(_STOPWATCH)
    for _ in range(_PRESSES):
        if not page.locator(".card .sentence").first.is_visible():
            break
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(250)
    waits = page.evaluate("waits")
    yield Figure(f"Review, key to next card, {size:,} sentences: median", statistics.median(waits), "ms", 16)
    yield Figure(f"Review, key to next card, {size:,} sentences: p95", p95(waits), "ms")
