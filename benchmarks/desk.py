"""Each page of the organiser's desk in Chromium, from the click to its charts drawn."""

import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from playwright.sync_api import Page

from annot.web.desk.menu import ORGANISER
from benchmarks import corpus
from benchmarks.timing import DATA, Figure, run
from tests.harness import Server, chromium, go_to, settle

TITLES = [str(title) for entry in ORGANISER for title in entry.pages.values()]
_TARGETS = {300: 0.5, 3000: 3, 30_000: 3}
_ROUNDS = 3


def figures() -> Iterator[Figure]:
    with chromium() as browser:
        for size in corpus.SIZES:
            with Server(corpus.campaign(size)) as server, browser.new_page(locale="en-GB") as page:
                yield from _pages(server, page, size)
        if DATA.is_dir():
            with Server(_semdis()) as server, browser.new_page(locale="en-GB") as page:
                _open(server, page)
                seconds = draw(page, "Pool")
                yield Figure("Pool the 23 SemDis runs, from the click to the pool's size", seconds, "s", 2)


def draw(page: Page, title: str) -> float:
    return go_to(page, title, "Agreement" if title == "Overview" else title)


def _open(server: Server, page: Page) -> float:
    link, start = server.link("boss", "organiser"), time.perf_counter()
    page.goto(link)
    settle(page)
    return time.perf_counter() - start


def _pages(server: Server, page: Page, size: int) -> Iterator[Figure]:
    """A new answer comes in before each click, as in a live campaign, so no figure is simply remembered."""
    yield Figure(f"Organiser's link to first page, {size:,} sentences", _open(server, page), "s")
    ids, item = count(), corpus.items(size)[0]
    times: dict[str, list[float]] = {title: [] for title in [*TITLES[1:], TITLES[0]]}
    with closing(server.client("a0")) as client:
        for _ in range(_ROUNDS):
            for title in times:
                n = next(ids)
                entry = {"id": str(n), "item": item.id, "words": [item.candidates[n % 30]]}
                client.post("/api/answers", json=[entry]).raise_for_status()
                times[title].append(draw(page, title))
    for title, found in times.items():
        yield Figure(f"{title} page, {size:,} sentences", statistics.median(found), "s", _TARGETS.get(size))
    title = max(times, key=lambda title: times[title][0])
    yield Figure(f"Slowest first visit ({title}), {size:,} sentences", times[title][0], "s")


def _semdis() -> Path:
    folder, path = DATA / "semdis2014", corpus.scratch() / "semdis.db"
    run("new", path, folder / "lexsubfr_semdis2014_test.xml")
    run("import", "gold", path, folder / "semdis2014_lexsub_gold.txt")
    for file in sorted((folder / "runs").iterdir()):
        run("import", "run", path, file)
    return path
