"""The routes beside Streamlit's: links, the annotation page, and what that page calls."""

import json
import threading
from functools import partial
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from annot.campaign import free_text, people
from annot.errors import Refusal, StorageError
from annot.locale import Message
from annot.reports import catalogue
from annot.rounds import saving, tasks
from annot.web import notices
from annot.web.annotator import payloads
from annot.web.annotator.store import Store
from annot.web.desk import pages
from annot.web.site import Site, Visitor
from db.people import Person

MAX_BODY_BYTES = 2**20
COOKIE_DAYS = 365

_WIDGET = Path(__file__).with_name("widget")
_PAGE_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'"


class BadRequest(Refusal):
    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status = status


class _Widget(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["cache-control"] = "no-cache"  # An upgrade must reach every browser.
        return response


class Routes:
    def __init__(self, site: Site, store: Store) -> None:
        self._site, self._store = site, store
        self._page = (_WIDGET / "page.html").read_text(encoding="utf-8")

    def all(self) -> list[BaseRoute]:
        return [
            Route("/join/{token:path}", self.join),
            Route("/leave", self.leave),
            Route("/annotate", self.page),
            Route("/sentences.xml", self.sentences),
            Route("/api/work", self.work),
            Route("/api/check", self.check, methods=["POST"]),
            Route("/api/language", self.language, methods=["POST"]),
            Route("/api/answers", partial(self.save, "answers"), methods=["POST"]),
            Route("/api/ratings", partial(self.save, "ratings"), methods=["POST"]),
            Route("/api/{other:path}", notices.not_found),  # Streamlit would answer 200.
            Mount("/widget", _Widget(directory=_WIDGET)),
        ]

    async def join(self, request: Request) -> Response:
        token = request.path_params["token"].strip("/.,;)> ")  # What a mail program may have glued on.
        person = people.holder(self._store.db, token)
        if person is None:
            return notices.no_link(request)
        response = self._redirect("/annotate" if person.role == "annotator" else "/")
        self._set_cookie(response, person.role, token)
        if person.role == "organiser":
            threading.Thread(target=pages.warm_up, daemon=True).start()
            self._set_cookie(response, "member", None)
        return response

    async def leave(self, request: Request) -> Response:
        response = notices.notice(
            request,
            200,
            Message("You have signed out. Open your personal link to come back."),
        )
        for role in ("member", "organiser"):
            self._set_cookie(response, role, None)
        return response

    async def page(self, request: Request) -> Response:
        visitor: Visitor = request.scope["visitor"]
        if "own" in request.query_params and visitor.organiser:
            response = self._redirect("/annotate")
            self._set_cookie(response, "member", None)
            return response
        person = _worker(request)
        start = {
            "me": f"{self._site.campaign}-{person.n}",
            "name": person.name,
            "tongue": person.language,
            "desk": visitor.organiser is not None,
            "work": await self._store.run(lambda db: payloads.work_of(db, person)),
        }
        # With `<` escaped, no sentence can end the script element that holds it.
        page = self._page.replace(
            "{{start}}", json.dumps(start, separators=(",", ":")).replace("<", "\\u003c")
        )
        return HTMLResponse(
            page, headers={"cache-control": "no-store", "content-security-policy": _PAGE_POLICY}
        )

    async def sentences(self, request: Request) -> Response:
        """A participant's one download. It has its own route because Streamlit's are closed to them."""
        download = await self._store.run(lambda db: catalogue.build(db, catalogue.Request("items")))
        headers = {"content-disposition": 'attachment; filename="sentences.xml"', "cache-control": "no-store"}
        return Response(download.data, headers=headers, media_type="application/xml")

    async def work(self, request: Request) -> Response:
        person = self._sender(request)
        recent = 10**9 if "all" in request.query_params else tasks.RECENT
        return notices.as_json(await self._store.run(lambda db: payloads.work_of(db, person, recent)))

    async def check(self, request: Request) -> Response:
        match await _body(request):
            case {"item": str(item), "words": list(typed)} if len(typed) <= saving.MAX_TYPED_WORDS and all(
                isinstance(word, str) for word in typed
            ):
                item = free_text.checked(item, free_text.MAX_COMMENT)
                return notices.as_json(await self._store.run(lambda db: payloads.checks(db, item, typed)))
        raise _malformed('{"item": "8", "words": ["maladie"]}')

    async def language(self, request: Request) -> Response:
        tongue, person = await _body(request), self._sender(request)
        if tongue not in ("en", "fr"):
            raise _malformed('"fr"')
        await self._store.save(lambda db: people.choose_language(db, person, tongue))
        return notices.as_json({})

    async def save(self, round_name: str, request: Request) -> Response:
        entries, person = await _body(request), self._sender(request)
        if not isinstance(entries, list):
            raise _malformed('[{"id": "…", "item": "8", "words": ["maladie"]}]')
        if len(entries) > saving.MAX_ENTRIES:
            raise _too_large()
        receipt = await self._store.save(lambda db: saving.receive(db, round_name, person, entries))
        refused = [{"id": sent_as, **why.message.by_tongue()} for sent_as, why in receipt.refused]
        return notices.as_json({**receipt._asdict(), "refused": refused})

    def _sender(self, request: Request) -> Person:
        """A page says whose it is: another link, opened since, must not receive its answers."""
        visitor: Visitor = request.scope["visitor"]
        claimed = request.headers.get("x-lexgold-person")
        for person in (_worker(request), visitor.organiser):
            if person and claimed in (None, f"{self._site.campaign}-{person.n}"):
                return person
        raise BadRequest(
            409,
            Message("Another person's link is now open in this browser. Open your own link again."),
        )

    def _redirect(self, path: str) -> Response:
        return RedirectResponse(self._site.prefix + path, 303, {"cache-control": "no-store"})

    def _set_cookie(self, response: Response, role: str, token: str | None) -> None:
        response.set_cookie(
            self._site.cookie(role),
            token or "",
            max_age=COOKIE_DAYS * 86_400 if token else 0,
            path=self._site.prefix or "/",
            secure=self._site.secure,
            httponly=True,
            samesite="lax",  # Strict would withhold it after a click in a web mail.
        )


async def explain(request: Request, error: Refusal | StorageError) -> Response:
    status = 503 if isinstance(error, StorageError) else getattr(error, "status", 400)
    return notices.notice(request, status, error.message)


def _worker(request: Request) -> Person:
    person: Person = request.scope["visitor"].worker  # The guard lets nobody else reach these routes.
    return person


async def _body(request: Request) -> Any:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise _too_large()
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise BadRequest(400, Message("The request is not valid JSON.")) from error


def _malformed(example: str) -> BadRequest:
    return BadRequest(400, Message("The request should look like {example}", example=example))


def _too_large() -> BadRequest:
    return BadRequest(
        413,
        Message(
            "A request holds at most 1 MB and {max_entries} entries. Send it in parts.",
            max_entries=saving.MAX_ENTRIES,
        ),
    )
