"""What an annotator waits for, in Chromium: the first sentence, the next one, a word's check, the next candidate."""

import itertools
import random
import statistics
from collections.abc import Callable, Iterator

from playwright.sync_api import Browser, Page

from benchmarks import corpus
from benchmarks.timing import Figure, p95, run
from tests.harness import Server, chromium

PRESSES = 40
CHECKED_WORDS = 20

_newcomers = itertools.count()

# From the key's own time stamp to the first task after the frame that shows something else.
_STOPWATCH = """
window.waits = [];
const find = (selector) => document.querySelector(selector);
const shown = () => find("[data-item]")?.dataset.item + find("#candidate").textContent;
const painted = (ready, then) => requestAnimationFrame(() => {
    if (!ready()) return painted(ready, then);
    const channel = new MessageChannel();
    channel.port1.onmessage = then;
    channel.port2.postMessage(0);
});
addEventListener("keydown", (event) => {
    if (!/^(Enter|\\d)$/.test(event.key)) return;
    const before = shown();
    painted(() => shown() !== before, () => waits.push(performance.now() - event.timeStamp));
}, true);
painted(() => find("[data-item]"), () => (window.first = performance.now()));

// From the last letter to the frame that marks the word as doubtful. It includes the page's pause of 120 ms.
window.checks = [];
let lastLetter;
addEventListener("input", (event) => (lastLetter = event.timeStamp), true);
window.timeCheck = () => painted(() => find("#words .doubt"), () => checks.push(performance.now() - lastLetter));
"""


def figures() -> Iterator[Figure]:
    with chromium() as browser:
        for size in corpus.SIZES:
            with Server(corpus.campaign(size)) as server:
                yield from _answering(browser, server, size)
                run("set", server.path, "per_item", "10")
                seconds = _first_task(browser, server)
                yield Figure(f"Link to first sentence with --per-item, {size:,} sentences", seconds, "s", 1)
                run("set", server.path, "raters", "10")
                run("set", server.path, "ratings_round", "open")
                seconds = _first_task(browser, server)
                yield Figure(f"Link to first candidate, {size:,} sentences", seconds, "s", 1)
                waits = _waits(_begin(browser, server.link("rater")), lambda page: "2")
                yield Figure(f"Key to next candidate, {size:,} sentences", statistics.median(waits), "ms", 16)


def _answering(browser: Browser, server: Server, size: int) -> Iterator[Figure]:
    yield Figure(f"Link to first sentence, {size:,} sentences", _first_task(browser, server), "s", 1)
    chance, items = random.Random(corpus.SEED), {item.id: item for item in corpus.items(size)}

    def type_answer(page: Page) -> str:
        item = items[page.locator("[data-item]").get_attribute("data-item") or ""]
        page.keyboard.type(", ".join(corpus.answer(chance, item)))
        return "Enter"

    for latency in (0, 100):
        page = _begin(browser, server.link(f"typist{latency}"))
        conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
        protocol = page.context.new_cdp_session(page)
        protocol.send("Network.enable")
        protocol.send("Network.emulateNetworkConditions", conditions)
        waits, work = _waits(page, type_answer), f"Enter to next sentence, {size:,} sentences, +{latency} ms"
        yield Figure(f"{work}: median", statistics.median(waits), "ms", 16)
        yield Figure(f"{work}: p95", p95(waits), "ms", 25)
    waits = _check_waits(_begin(browser, server.link("speller")))
    work = f"Last letter to a misspelling shown, with the 120 ms pause, {size:,} sentences"
    yield Figure(f"{work}: median", statistics.median(waits), "ms", 200)
    yield Figure(f"{work}: p95", p95(waits), "ms", 300)


def _begin(browser: Browser, link: str) -> Page:
    """Open a link with an empty cache, and leave the guidelines at once."""
    page = browser.new_page()
    page.add_init_script(_STOPWATCH)
    page.goto(link)
    page.keyboard.press("Enter")
    page.wait_for_function("() => window.first && waits.length")
    return page


def _first_task(browser: Browser, server: Server) -> float:
    """The slowest of five newcomers, from the start of the navigation."""
    times = []
    for _ in range(5):
        with _begin(browser, server.link(f"newcomer{next(_newcomers)}")) as page:
            times.append(float(page.evaluate("first")) / 1000)
    return max(times)


def _check_waits(page: Page) -> list[float]:
    """Misspellings are the slowest words to check, since corrections are sought for them."""
    chance = random.Random(corpus.SEED)
    with page:
        for typed in range(CHECKED_WORDS):
            page.evaluate("timeCheck()")
            page.locator("#field").fill(
                f"{chance.choice(['maladi', 'epreuv', 'rapid'])}{chance.choice('kwxz')}q"
            )
            page.wait_for_function("count => checks.length > count", arg=typed)
            page.keyboard.press("Enter")
        return [float(wait) for wait in page.evaluate("checks")]


def _waits(page: Page, prepare: Callable[[Page], str]) -> list[float]:
    chance = random.Random(corpus.SEED)
    with page:
        for pressed in range(1, PRESSES + 1):
            key = prepare(page)
            page.wait_for_timeout(chance.uniform(30, 160))  # So that keys fall anywhere in a frame.
            page.keyboard.press(key)
            page.wait_for_function("count => waits.length > count", arg=pressed)
        page.locator('#unsent[data-unsent="0"]').wait_for()
        return [float(wait) for wait in page.evaluate("waits")[1:]]
