"""The server over HTTP: its start, its memory, and a lecture hall of annotators who each answer every second."""

import asyncio
import itertools
import json
import multiprocessing
import random
import re
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from annot.campaign import people
from annot.rounds.tasks import SHARED_SENTENCES_AHEAD
from benchmarks import corpus, desk
from benchmarks.timing import Figure, p95, run
from db.connection import opened
from tests.harness import Server, chromium, settle

SECONDS = 20


class Hall(NamedTuple):
    """With `refresh`, each annotator does all that the page does: check words, and ask for work that often."""

    size: int
    annotators: int
    refresh: int | None = 60  # Seconds.


def figures() -> Iterator[Figure]:
    for size in corpus.SIZES:
        server, starts = Server(corpus.campaign(size)), []
        for _ in range(5):
            starts.append(server.start())
            server.kill()
        yield Figure(f"Start to ready, {size:,} sentences", statistics.median(starts), "s", 1.6)
        with Server(corpus.campaign(size)) as server:
            _saves(server, Hall(size, 50))
            yield Figure(f"Memory with 50 annotators, {size:,} sentences", _megabytes(server), "MB", 250)
        for refresh, what in ((None, "500 annotators"), (60, "500 annotators with word checks")):
            with Server(corpus.campaign(size)) as server:
                yield from _report(
                    f"{what}, {size:,} sentences", _saves(server, Hall(size, 500, refresh)), 40
                )
        with Server(corpus.campaign(size)) as server:
            run("set", server.path, "per_item", "100")
            saves = _saves(server, Hall(size, 200, SHARED_SENTENCES_AHEAD // 2))
            yield from _report(f"200 annotators with --per-item, {size:,} sentences", saves, 40)
        yield from _with_dashboards(size)


def _with_dashboards(size: int) -> Iterator[Figure]:
    with Server(corpus.campaign(size)) as server, chromium() as browser:
        page, titles = browser.new_page(locale="en-GB"), itertools.cycle(reversed(desk.TITLES))
        page.goto(server.link("boss", "organiser"))
        settle(page)
        saves = _saves(server, Hall(size, 200), lambda: desk.draw(page, next(titles)))
        yield from _report(f"200 annotators and the dashboards, {size:,} sentences", saves, 100)
        yield Figure(f"Memory with them, {size:,} sentences", _megabytes(server), "MB")


def _report(work: str, saves: list[float | None], target: float) -> Iterator[Figure]:
    yield Figure(f"{work}: p95", 1000 * p95([wait for wait in saves if wait is not None]), "ms", target)
    yield Figure(f"{work}: errors", saves.count(None), "", 0)


def _megabytes(server: Server) -> float:
    """The peak, as Linux reports it."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def _saves(server: Server, hall: Hall, meanwhile: Callable[[], object] | None = None) -> list[float | None]:
    """For each answer, the seconds from when it was due to its receipt; None for an error."""
    with opened(server.path) as db:
        tokens = [i.token for i in people.invite(db, map(str, range(hall.annotators)), "annotator")]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        job = pool.submit(_run_hall, server.port, tokens, hall)
        while meanwhile and not job.done():
            meanwhile()
        return job.result()


def _run_hall(port: int, tokens: list[str], hall: Hall) -> list[float | None]:
    async def everyone() -> list[float | None]:
        start = time.perf_counter() + 2
        found = await asyncio.gather(*(_annotator(port, token, hall, start) for token in tokens))
        return list(itertools.chain.from_iterable(found))

    corpus.items(hall.size)
    return asyncio.run(everyone())


class _Connection:
    """Bare HTTP/1.1, because a full client would take more of the two cores than the server does."""

    def __init__(self, port: int) -> None:
        self._port, self._cookie = port, ""

    async def join(self, token: str) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        head, _ = await self.ask(f"/join/{token}")
        self._cookie = re.findall(r"set-cookie: ([^;]*)", head)[0]

    async def ask(self, path: str, content: object = None) -> tuple[str, Any]:
        body = "" if content is None else json.dumps(content)
        headers = f"Host: localhost\r\nCookie: {self._cookie}\r\nContent-Length: {len(body)}"
        self._writer.write(f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        return head, await self._reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))


async def _annotator(port: int, token: str, hall: Hall, start: float) -> list[float | None]:
    chance, saving = random.Random(token), _Connection(port)
    await saving.join(token)
    items, due = chance.sample(corpus.items(hall.size), SECONDS), start + chance.random()
    answers = [(item.id, corpus.answer(chance, item)) for item in items]

    async def rest_of_page(every: int) -> None:
        asking, refresh = _Connection(port), chance.randrange(every)
        await asking.join(token)
        for second, (item, words) in enumerate(answers):
            await asyncio.sleep(due + second - 0.3 - time.perf_counter())
            await asking.ask("/api/check", {"item": item, "words": words})
            if second % every == refresh:
                await asking.ask("/api/work")

    rest = asyncio.create_task(rest_of_page(hall.refresh) if hall.refresh else asyncio.sleep(0))
    waits: list[float | None] = []
    for second, (item, words) in enumerate(answers):
        await asyncio.sleep(due + second - time.perf_counter())
        _, reply = await saving.ask("/api/answers", [{"id": str(second), "item": item, "words": words}])
        waits.append(time.perf_counter() - due - second if json.loads(reply).get("saved") else None)
    await rest
    return waits
