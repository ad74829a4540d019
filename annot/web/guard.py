"""The door that every request passes, Streamlit's own included: host, origin, link, role and rate."""

import time

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from annot.errors import StorageError
from annot.locale import Message
from annot.web import notices
from annot.web.annotator.store import Store
from annot.web.site import Site, Visitor
from db.connection import explained
from exports.files import MAX_FILE_BYTES, MAX_FILE_MB

BURST = 2000
REQUESTS_PER_SECOND = 100
_BYTES_PER_REQUEST = 100_000  # An upload counts as several requests.
_MAX_REQUEST_BYTES = MAX_FILE_BYTES + 2**16  # A file, and the form around it.

_PUBLIC = ("/join/", "/widget/")
_FOR_WORKERS = {
    "/annotate",
    *(f"/api/{name}" for name in ("work", "check", "answers", "ratings", "language")),
}
_UNUSED = ("/api/", "/_stcore/metrics", "/_stcore/agent", "/auth/", "/oauth2callback", "/component/", "/app/")
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    # Nothing that a page holds can make a browser contact another host.
    (
        b"content-security-policy",
        b"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'",
    ),
]


class Guard:
    def __init__(self, app: ASGIApp, site: Site, store: Store) -> None:
        self._app, self._site, self._store = app, site, store
        self._allowances: dict[int, tuple[float, float]] = {}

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
            return notices.notice(
                connection,
                400,
                Message(
                    "This server does not answer to that name. Start it with --url and its public address."
                ),
            )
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

    def _barred(self, connection: HTTPConnection) -> Response | None:
        path = connection.scope["path"]
        if path == "/_stcore/health" or path.startswith(_PUBLIC):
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
        if not self._within_rate(person.n, 1 + size // _BYTES_PER_REQUEST):
            refusal = notices.notice(
                connection,
                429,
                Message("Too many requests. Wait a moment."),
            )
            refusal.headers["retry-after"] = "1"
            return refusal
        return self._barred_by_role(connection, visitor)

    def _barred_by_role(self, connection: HTTPConnection, visitor: Visitor) -> Response | None:
        path = connection.scope["path"]
        if path == "/leave":
            return None
        if path in _FOR_WORKERS:
            return None if visitor.worker else notices.forbidden(connection)
        if path.startswith(_UNUSED):
            return notices.not_found(connection)
        if visitor.at_desk is None:
            return (
                RedirectResponse(f"{self._site.prefix}/annotate")
                if path == "/"
                else notices.forbidden(connection)
            )
        # Streamlit serves any session's download to whoever names it.
        return notices.forbidden(connection) if path.startswith("/media") and not visitor.organiser else None

    def _within_rate(self, person: int, cost: int) -> bool:
        moment = time.monotonic()
        left, last = self._allowances.get(person, (BURST, moment))
        left = min(BURST, left + (moment - last) * REQUESTS_PER_SECOND)
        self._allowances[person] = (left - cost if left >= cost else left, moment)
        return left >= cost
