"""A crowd by the study link: 2,000 workers enter within a minute, and each answers every 10 s."""

import asyncio
import json
import os
import random
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from annot.campaign import settings, study_link
from benchmarks import corpus
from benchmarks.timing import Figure, p95
from db.connection import opened
from tests.harness import Server

WORKERS = int(os.environ.get("LEXGOLD_WORKERS", "2000"))
LATECOMERS = 50  # They find the study full.
SENTENCES = 3000
PER_ITEM = 5
QUOTA = 4  # Small, so that many reach it, and try for one more.
ENTERING_SECONDS = 60
TOTAL_SECONDS = 80
PACE_SECONDS = 10


def figures() -> Iterator[Figure]:
    path = corpus.campaign(SENTENCES, "sentences")
    with opened(path) as db:
        settings.change(db, per_person=QUOTA, per_item=PER_ITEM, completion_code="DONE")
        study = study_link.change(db, places=WORKERS, param="PROLIFIC_PID", consent="I agree.")
    with Server(path) as server:
        crowd = _Crowd(server.port, study_link.link(study, ""))
        asyncio.run(crowd.run())
    with opened(path) as db:
        entered = study_link.places_taken(db)
        sql = "SELECT count(*) AS answers FROM current_answers GROUP BY person"
        most = max(row["answers"] for row in db.query(sql))
    name = f"A crowd of {WORKERS:,}"
    for kind, target in (("save", 150), ("check", 300), ("entering", None), ("page", 1000)):
        yield Figure(f"{name}: {kind}, p95", 1000 * p95(crowd.waits[kind]), "ms", target)
    yield Figure(f"{name}: failed requests", crowd.failures, "", 0)
    yield Figure(f"{name}: places taken", entered, "", WORKERS, WORKERS)
    yield Figure(f"{name}: most answers counted for a quota of {QUOTA}", most, "", QUOTA, QUOTA)


class _Crowd:
    def __init__(self, port: int, link: str) -> None:
        self.port, self.link, self.failures = port, link, 0
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.items = {item.id: item for item in corpus.items(SENTENCES)}

    async def run(self) -> None:
        self.start = time.perf_counter()
        outcomes = await asyncio.gather(*map(self.work, range(WORKERS + LATECOMERS)), return_exceptions=True)
        for outcome in filter(None, outcomes):
            if not isinstance(outcome, OSError):
                raise outcome
            self.failures += 1

    async def work(self, number: int) -> None:
        """All that a worker's browser asks for, apart from the page's scripts."""
        chance, browser = random.Random(number), _Browser(self)
        due = ENTERING_SECONDS * number / (WORKERS + LATECOMERS)
        await self.until(due)
        link = f"{self.link}?PROLIFIC_PID=w{number}"
        form = dict(re.findall(r'name="(ticket|version)" value="(\w+)"', await browser.ask("form", link)))
        if not form or "are taken" in await browser.ask("entering", link, urlencode(form), refusal="403"):
            return
        page = await browser.ask("page", "/annotate")
        work = json.loads(page.partition('id="start-data">')[2].partition("</script>")[0])["work"]
        await browser.send("read", "/api/read", {"round": "answers", "stamp": work["guidelines"]["stamp"]})
        offered = [task[0] for task in work["tasks"]]
        extra = chance.choice([item for item in map(str, range(1, QUOTA + 2)) if item not in offered])
        for turn, item in enumerate([*offered, extra]):
            if (due := due + PACE_SECONDS) > TOTAL_SECONDS:
                return
            words = corpus.answer(chance, self.items[item])
            await self.until(due - PACE_SECONDS / 2)
            await browser.ask("pulse", "/api/pulse")
            await self.until(due - 1)
            await browser.send("check", "/api/check", {"item": item, "words": words})
            await self.until(due)
            entry = {"id": str(turn), "item": item, "words": words, "rules": work["rules"]}
            receipt = await browser.send("save", "/api/answers", [entry])
            self.failures += not (receipt["saved"] or receipt["held"])
            if turn == QUOTA - 1:
                await browser.ask("work", "/api/work")
                await browser.send("ending", "/api/ending", {})

    async def until(self, second: float) -> None:
        await asyncio.sleep(self.start + second - time.perf_counter())


class _Browser:
    """Bare HTTP, a connection a request: a full client would take more of the machine than the server."""

    def __init__(self, crowd: _Crowd) -> None:
        self._crowd, self._cookie = crowd, ""

    async def send(self, kind: str, path: str, content: object) -> Any:
        return json.loads(await self.ask(kind, path, json.dumps(content)))

    async def ask(self, kind: str, path: str, body: str = "", refusal: str = "") -> str:
        begun = time.perf_counter()
        reader, writer = await asyncio.open_connection("127.0.0.1", self._crowd.port)
        headers = (
            f"Host: localhost\r\nCookie: {self._cookie}\r\nContent-Length: {len(body)}\r\nConnection: close"
        )
        writer.write(f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
        head, _, reply = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        self._crowd.waits[kind].append(time.perf_counter() - begun)
        if not head or head.split()[1] not in ("200", "303", refusal):
            raise ConnectionError(head)
        self._cookie = next(iter(re.findall(r"set-cookie: ([^;]*)", head)), self._cookie)
        return reply
