"""A busy room: 500 pages open within 10 s, while an organiser previews an import and makes a release."""

import asyncio
import json
import multiprocessing
import os
import random
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from playwright.sync_api import Page

from annot.campaign import people
from benchmarks import corpus
from benchmarks.timing import Figure, p95, run
from db.connection import opened
from tests.harness import Server, chromium, go_to

PAGES = int(os.environ.get("LEXGOLD_PAGES", "500"))
SENTENCES = 10_000
ANSWERS_EACH = 6
PER_ITEM = 8
OPENING_SECONDS = 10
TOTAL_SECONDS = 40  # At least: the room goes on until the organiser has finished.
PACE_SECONDS = 10  # For one answer.
PULSE_SECONDS = 10

Waits = dict[str, list[float]]


def figures() -> Iterator[Figure]:
    name = f"{PAGES} pages on {SENTENCES:,} sentences"
    with Server(_campaign()) as server, chromium() as browser:
        desk = browser.new_page(locale="en-GB")
        desk.set_default_timeout(300_000)
        desk.goto(server.link("boss", "organiser"))
        go_to(desk, "Import")
        with _room(server, PAGES) as room:
            preview, release = _preview(desk), _release(desk)
        waits, memory = room.result(), server.megabytes()
    for kind, target in (("page", 1000), ("check", 300), ("save", 150)):
        yield Figure(f"{name}: {kind}, p95", 1000 * p95(waits[kind]), "ms", target)
    yield Figure(f"{name}: failed requests", len(waits.get("failed", [])), "", 0)
    yield Figure(f"{name}: answers saved", len(waits["save"]), "")
    yield Figure(f"{name}: previewing {SENTENCES:,} answers meanwhile", preview, "s")
    yield Figure(f"{name}: making a release meanwhile", release, "s")
    yield Figure(f"{name}: memory", memory, "MB")
    yield from _small_server()


def _small_server() -> Iterator[Figure]:
    server, starts = Server(corpus.campaign(SENTENCES, "sentences")), []
    for _ in range(3):
        starts.append(server.start())
        server.kill()
    yield Figure("Start to ready", statistics.median(starts), "s")
    with server:
        with _room(server, 50, OPENING_SECONDS + PACE_SECONDS):
            pass
        yield Figure("Memory with 50 annotators and no organiser", server.megabytes(), "MB")


@cache
def _answers() -> tuple[Path, Path]:
    """Two files: the answers that the campaign holds, and those of one more annotator."""
    held, new = corpus.scratch() / "held.csv", corpus.scratch() / "new.csv"
    answers = pd.read_csv(corpus.files(SENTENCES) / "answers.csv", dtype=str, keep_default_na=False)
    answers[answers["annotator"] < f"a{ANSWERS_EACH}"].to_csv(held, index=False)
    answers[answers["annotator"] == f"a{ANSWERS_EACH}"].to_csv(new, index=False)
    return held, new


def _campaign() -> Path:
    path = corpus.campaign(SENTENCES, "sentences")
    run("import", "answers", path, _answers()[0])
    run("set", path, "per-item", str(PER_ITEM))
    return path


def _preview(desk: Page) -> float:
    begun = time.perf_counter()
    desk.locator("input[type=file]").first.set_input_files(_answers()[1])
    desk.get_by_text("Nothing is stored yet").wait_for()
    return time.perf_counter() - begun


def _release(desk: Page) -> float:
    go_to(desk, "Releases")
    desk.get_by_label("Name of the new release").fill("v1")
    begun = time.perf_counter()
    desk.get_by_role("button", name="Freeze the gold").click()
    desk.locator(".note.success").wait_for()
    return time.perf_counter() - begun


@contextmanager
def _room(server: Server, pages: int, seconds: float = TOTAL_SECONDS) -> Iterator[Future[Waits]]:
    """Annotators at work, in another process, for these seconds and until the block ends."""
    with opened(server.path) as db:
        tokens = [invited.token for invited in people.invite(db, map(str, range(pages)), "annotator")]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(corpus.items, SENTENCES).result()
        over = corpus.scratch() / "over"
        try:
            yield pool.submit(_run_room, server.port, tokens, seconds, over)
        finally:
            over.touch()


def _run_room(port: int, tokens: list[str], seconds: float, over: Path) -> Waits:
    waits: Waits = defaultdict(list)
    items = {item.id: item for item in corpus.items(SENTENCES)}

    async def everyone() -> None:
        end = time.perf_counter() + seconds
        pages = [_Page(port, waits, items, token).work(end, over) for token in tokens]
        for outcome in filter(None, await asyncio.gather(*pages, return_exceptions=True)):
            if not isinstance(outcome, OSError | EOFError):
                raise outcome
            waits["failed"].append(0)

    asyncio.run(everyone())
    return dict(waits)


class _Page:
    """Every request of a real page, in bare HTTP: 500 browsers would leave the server no processor."""

    def __init__(self, port: int, waits: Waits, items: dict[str, corpus.Item], token: str) -> None:
        self._port, self._waits, self._items, self._token = port, waits, items, token
        self._chance, self._cookie, self._used = random.Random(token), "", 0.0
        self._writer: asyncio.StreamWriter | None = None

    async def work(self, end: float, over: Path) -> None:
        await asyncio.sleep(self._chance.uniform(0, OPENING_SECONDS))
        work, pulse_due = await self._open(), time.perf_counter() + 2
        hand = [item for item, _, given in work["tasks"] if not given]
        low = len(hand) // 2
        while time.perf_counter() + PACE_SECONDS < end or not over.exists():
            item = hand.pop(0)
            words = corpus.answer(self._chance, self._items[item])
            # A word is checked at each pause in the typing: here, halfway through it and at its end.
            for typed in [part for word in words for part in (word[: len(word) // 2 + 1], word)]:
                await asyncio.sleep(self._chance.uniform(0, PACE_SECONDS / len(words)))
                await self._ask("check", "/api/check", {"item": item, "words": [typed]})
            entry = {"id": item, "item": item, "words": words, "rules": work["rules"], "replaces": []}
            if json.loads(await self._ask("save", "/api/answers", [entry]))["saved"] != [item]:
                raise ConnectionError("not saved")
            if time.perf_counter() > pulse_due:
                pulse_due += PULSE_SECONDS
                await self._ask("pulse", "/api/pulse")
            if len(hand) <= low:
                work = json.loads(await self._ask("work", "/api/work"))
                hand = [item for item, _, given in work["tasks"] if not given]

    async def _open(self) -> Any:
        """From the link to the last script. The page's time is that of all these requests."""
        begun = time.perf_counter()
        await self._ask("link", f"/join/{self._token}")
        page = await self._ask("document", "/annotate")
        for path in re.findall(r'"(widget/[^"]+)"', page):
            await self._ask("script", f"/{path}")
        self._waits["page"].append(time.perf_counter() - begun)
        work = json.loads(page.partition('id="start-data">')[2].partition("</script>")[0])["work"]
        await self._ask("read", "/api/read", {"round": "answers", "stamp": work["guidelines"]["stamp"]})
        return work

    async def _ask(self, kind: str, path: str, content: object = None) -> str:
        begun, body = time.perf_counter(), "" if content is None else json.dumps(content)
        if self._writer is None or begun - self._used > 3:  # Before the server drops an idle connection.
            if self._writer:
                self._writer.close()
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        headers = f"Host: localhost\r\nCookie: {self._cookie}\r\nContent-Length: {len(body)}"
        self._writer.write(f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        reply = await self._reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        if head.split()[1] not in ("200", "303"):
            raise ConnectionError(head)
        self._cookie = next(iter(re.findall(r"set-cookie: ([^;]*)", head)), self._cookie)
        self._used = time.perf_counter()
        self._waits[kind].append(self._used - begun)
        return reply.decode()
