"""The annotator's page, its files, and what it calls."""

import html
import json
from functools import cache, partial
from pathlib import Path
from string import Template
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from babel import Locale
from sqlite_utils import Database
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from annot import locale
from annot.campaign import free_text, people
from annot.locale import Message
from annot.reports import catalogue
from annot.rounds import assignment, ending, guidelines, saving, tasks
from annot.rounds.round import ANSWERS, RATINGS, Round
from annot.web import bodies, notices, scripts
from annot.web.access import OpenRoute, Who
from annot.web.annotator import payloads, trial
from annot.web.bodies import BadRequest
from annot.web.site import Site, Visitor
from annot.web.store import Store
from db import workers
from db.connection import now
from db.people import Person

T = TypeVar("T")
_WIDGET = Path(__file__).with_name("widget")
_PAGE_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'",
}
_UNSUPPORTED = Message(
    "This page could not start. Reload it; if that fails, turn JavaScript on or use a more recent browser."
)
_script_messages = cache(locale.script_messages)


class _Check(msgspec.Struct):
    item: str
    words: saving.Words


class _Reading(msgspec.Struct):
    round: Literal["answers", "ratings"]
    stamp: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{1,64}\Z")]


class Routes:
    def __init__(self, site: Site, store: Store) -> None:
        self._site, self._store = site, store
        self._page = Template((_WIDGET / "page.html").read_text(encoding="utf-8"))

    def all(self) -> list[OpenRoute]:
        return [
            OpenRoute("/api/answers", partial(self.save, ANSWERS), Who.WORKERS, ["POST"]),
            OpenRoute("/api/ratings", partial(self.save, RATINGS), Who.WORKERS, ["POST"]),
            OpenRoute("/api/check", self.check, Who.WORKERS, ["POST"]),
            OpenRoute("/api/pulse", self.pulse, Who.WORKERS),
            OpenRoute("/api/work", self.work, Who.WORKERS),
            scripts.route("/widget", _WIDGET, Who.ANYONE),
            OpenRoute("/annotate", self.page, Who.WORKERS),
            OpenRoute("/api/language", self.language, Who.WORKERS, ["GET", "POST"]),
            OpenRoute("/api/read", self.read, Who.WORKERS, ["POST"]),
            OpenRoute("/api/release", self.release, Who.WORKERS, ["POST"]),
            OpenRoute("/api/ending", self.ending, Who.WORKERS, ["POST"]),
            OpenRoute("/api/trial", self.trial, Who.ORGANISERS, ["POST"]),
            OpenRoute("/sentences.xml", self.sentences, Who.DESK),
        ]

    async def page(self, request: Request) -> Response:
        """For organisers: `?own` though they hold someone's link too, `?embedded` in the desk, `?trial=`."""
        visitor: Visitor = request.scope["visitor"]
        asked, part = request.query_params, _trial_part(request)
        person = (visitor.organiser if "own" in asked or part else None) or request.scope["visitor"].worker
        tongue = person.language or _tongue(request)
        start = {
            "me": self._name(person),
            "name": person.name,
            "tongue": tongue,
            "tongues": {code: str(Locale(code).display_name).capitalize() for code in locale.tongues()},
            "messages": _script_messages(tongue),
            "desk": visitor.organiser is not None,
            "embedded": "embedded" in asked,
            "trial": part,
            "work": await self._work(request, person, tongue),
        }
        # With `<` escaped, no sentence can end the script element that holds it.
        data = json.dumps(start, separators=(",", ":")).replace("<", "\\u003c")
        page = self._page.substitute(start=data, unsupported=html.escape(_UNSUPPORTED.text(tongue)))
        return HTMLResponse(page, headers=_PAGE_HEADERS)

    async def sentences(self, request: Request) -> Response:
        """A team's one download. It has its own route because Streamlit's are closed to them."""
        download = await self._store.reader.run(lambda db: catalogue.build(db, catalogue.Request("items")))
        headers = {"content-disposition": 'attachment; filename="sentences.xml"', "cache-control": "no-store"}
        return Response(download.data, headers=headers, media_type="application/xml")

    async def work(self, request: Request) -> Response:
        return notices.as_json(await self._work(request, self._sender(request), _tongue(request)))

    async def pulse(self, request: Request) -> Response:
        pulse = workers.pulse(self._store.db, self._sender(request).n)
        return notices.as_json({**pulse._asdict(), "now": now()})

    async def check(self, request: Request) -> Response:
        asked = await bodies.read(request, _Check, '{"item": "8", "words": ["maladie"]}')
        item = free_text.checked(asked.item, free_text.MAX_COMMENT)
        found = await self._store.checker.run(lambda db: payloads.checks(db, item, asked.words))
        return notices.as_json(found)

    async def save(self, round: Round, request: Request) -> Response:
        entries, person = await _entries(request, list[Any]), self._sender(request)
        receipt = await self._store.save(lambda db: saving.receive(db, round, person, entries))
        return notices.as_json(payloads.receipt(receipt))

    async def trial(self, request: Request) -> Response:
        entries = await _entries(request, list[trial.Tried])
        receipt = await self._store.reader.run(lambda db: trial.receipt(db, entries))
        return notices.as_json(payloads.receipt(receipt))

    async def language(self, request: Request) -> Response:
        """The page's texts in a language, which a POST also remembers as the person's choice."""
        tongue = _tongue(request)
        if request.method == "POST":
            tongue, person = await bodies.read(request, str, '"fr"'), self._sender(request)
            if tongue not in locale.tongues():
                raise bodies.malformed('"fr"')
            await self._store.save(lambda db: people.choose_language(db, person, tongue))
        return notices.as_json(_script_messages(tongue))

    async def read(self, request: Request) -> Response:
        read = await bodies.read(request, _Reading, '{"round": "answers", "stamp": "3f9a"}')
        person = self._sender(request)
        await self._store.save(lambda db: guidelines.mark_read(db, person, read.round, read.stamp))
        return notices.as_json({})

    async def release(self, request: Request) -> Response:
        person = self._sender(request)
        await self._store.save(lambda db: assignment.leave(db, person))
        return notices.as_json({})

    async def ending(self, request: Request) -> Response:
        """The completion code, if what the server has saved leaves this person nothing to do."""
        person = self._sender(request)
        work = await self._store.worker.run(lambda db: tasks.work(db, person, recent=1))
        finished = "completed" if work.done else "no_work"
        outcome = {"finished": finished, "waiting": "no_work", "failed": "failed_practice"}.get(work.stage)
        if outcome is None:
            return notices.as_json({})
        end = await self._store.save(lambda db: ending.finish(db, person, outcome))
        told = end.message.text(_tongue(request))
        return notices.as_json({"message": told, "code": end.code, "url": end.url})

    async def _work(self, request: Request, person: Person, tongue: str) -> payloads.Json:
        part, recent = _trial_part(request), 10**9 if "all" in request.query_params else tasks.RECENT

        def job(db: Database) -> payloads.Json:
            if part:
                return trial.work(db, person, part, tongue)
            return payloads.work(db, person, tasks.work(db, person, recent), tongue)

        return await self._store.worker.run(job)

    def _name(self, person: Person) -> str:
        return f"{self._site.campaign}-{person.n}"

    def _sender(self, request: Request) -> Person:
        """A page says whose it is: another link, opened since, must not receive its answers."""
        visitor: Visitor = request.scope["visitor"]
        claimed = request.headers.get("x-lexgold-person") or request.query_params.get("me")  # A beacon's way.
        for person in (visitor.worker, visitor.organiser):
            if person and claimed in (None, self._name(person)):
                return person
        raise BadRequest(
            409, Message("Another person's link is now open in this browser. Open your own link again.")
        )


def _tongue(request: Request) -> str:
    return locale.preferred(request.headers.get("accept-language"), locale.tongues())


def _trial_part(request: Request) -> trial.Part | None:
    """A trial shows sentences outside anyone's share, and the pool before its round: organisers only."""
    asked = request.query_params.get("trial")
    if asked is None:
        return None
    if not request.scope["visitor"].organiser:
        raise BadRequest(403, notices.FORBIDDEN)
    part: trial.Part = next((part for part in get_args(trial.Part) if part == asked), "answers")
    return part


async def _entries(request: Request, shape: type[list[T]]) -> list[T]:
    entries = await bodies.read(request, shape, '[{"id": "…", "item": "8", "words": ["maladie"]}]')
    if len(entries) > saving.MAX_ENTRIES:
        limit = Message(
            "A request holds at most {most:,} entries. Send it in parts.", most=saving.MAX_ENTRIES
        )
        raise BadRequest(413, limit)
    return entries
