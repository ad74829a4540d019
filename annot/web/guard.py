"""The door that every request passes, Streamlit's own included: host, origin, link, role and rate."""

import re
import time
from collections.abc import Hashable, Sequence

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from annot.errors import StorageError
from annot.locale import Message
from annot.web import notices
from annot.web.access import OpenRoute, Who
from annot.web.site import Site
from annot.web.store import Store
from db.connection import explained
from exports.files import MAX_FILE_BYTES, MAX_FILE_MB

BURST = 2000
REQUESTS_PER_SECOND = 100
_BYTES_PER_REQUEST = 100_000  # An upload counts as several requests.
_MAX_REQUEST_BYTES = MAX_FILE_BYTES + 2**16  # A file, and the form around it.

# The only ones of Streamlit's routes that are open.
_STREAMLIT = [
    (re.compile(pattern), who)
    for pattern, who in {
        r"/_stcore/health$": Who.ANYONE,
        r"/_stcore/(stream|host-config)$": Who.DESK,
        r"/(static|_stcore/upload_file|_stcore/bidi-components)/": Who.DESK,
        r"/(favicon\.png|manifest\.json)$": Who.DESK,
        r"/media/": Who.ORGANISERS,  # It serves any session's download to whoever names it.
        r"/(?!oauth2callback)[a-z0-9_-]*/?$": Who.DESK,  # A page's empty shell.
    }.items()
]
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    # Nothing that a page holds can make a browser contact another host.
    (
        b"content-security-policy",
        b"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'",
    ),
]


class Allowance:
    """For each key, a burst of requests and then a steady rate."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left: dict[Hashable, tuple[float, float]] = {}

    def spend(self, key: Hashable, cost: int = 1) -> bool:
        moment = time.monotonic()
        left, last = self._left.pop(key, (self._burst, moment))
        left = min(self._burst, left + (moment - last) * self._per_second)
        self._left[key] = (left - cost if left >= cost else left, moment)
        if len(self._left) > 50_000:
            del self._left[next(iter(self._left))]  # The key that has been quiet longest.
        return left >= cost


class Guard:
    def __init__(self, app: ASGIApp, site: Site, store: Store, routes: Sequence[OpenRoute]) -> None:
        self._app, self._site, self._store = app, site, store
        self._routes = routes
        self._allowance = Allowance(BURST, REQUESTS_PER_SECOND)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Event) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        connection = HTTPConnection(scope)
        try:
            with explained():
                refusal = self._foreign(connection) or self._outside_prefix(scope) or self._barred(connection)
        except StorageError as error:
            refusal = notices.notice(connection, 503, error.message)
        if refusal is None:
            # Given an origin that it does not know, Streamlit would ask an outside service for our address.
            scope["headers"] = [header for header in scope["headers"] if header[0] != b"origin"]
            return await self._app(scope, receive, send_guarded)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        return await refusal(scope, receive, send_guarded)

    def _foreign(self, connection: HTTPConnection) -> Response | None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self._site.answers_to(host):
            why = Message(
                "This server does not answer to that name. Start it with --url and its public address."
            )
            return notices.notice(connection, 400, why)
        own = (None, self._site.origin, f"http://{host}", f"https://{host}")
        return None if origin in own else notices.forbidden(connection)

    def _outside_prefix(self, scope: Scope) -> Response | None:
        """Take the public sub-path off, unless the proxy has."""
        prefix = self._site.prefix
        if prefix and scope["path"] == prefix:
            return RedirectResponse(f"{prefix}/")
        if prefix and scope["path"].startswith(f"{prefix}/"):
            scope["path"] = scope["path"].removeprefix(prefix)
            scope["raw_path"] = scope["raw_path"].removeprefix(prefix.encode())
        return None

    def _open_to(self, scope: Scope) -> Who | None:
        for route in self._routes:
            if route.matches(scope)[0] is Match.FULL:
                return route.who
        return next((who for pattern, who in _STREAMLIT if pattern.match(scope["path"])), None)

    def _barred(self, connection: HTTPConnection) -> Response | None:
        if self._site.file.fault:
            return notices.notice(connection, 503, self._site.file.fault)
        who = self._open_to(connection.scope)
        if who is Who.ANYONE:
            return None
        visitor = connection.scope["visitor"] = self._site.visitor(self._store.db, connection.cookies)
        person = visitor.member or visitor.organiser
        if person is None:
            return notices.no_link(connection)
        length = connection.headers.get("content-length", "")
        size = int(length) if length.isdecimal() else 0
        if size > _MAX_REQUEST_BYTES:
            too_large = Message("A file holds at most {max_file_mb} MB.", max_file_mb=MAX_FILE_MB)
            return notices.notice(connection, 413, too_large)
        if not self._allowance.spend(person.n, 1 + size // _BYTES_PER_REQUEST):
            return notices.too_many(connection)
        if who is None:
            return notices.not_found(connection)
        if who.admits(visitor):
            return None
        if connection.scope["path"] == "/":
            return RedirectResponse(f"{self._site.prefix}/annotate")
        return notices.forbidden(connection)
