"""Refusals, as a short page for a person or as JSON for a program."""

import json
from typing import Any

from starlette.requests import HTTPConnection
from starlette.responses import Response

from annot.errors import StorageError, UserError
from annot.locale import Message
from annot.web.entrance.page import page, paragraph, translator

FORBIDDEN = Message("Your link does not open this page.")
_NO_LINK = Message(
    "Open your personal link to come in. If it no longer works, ask the organiser for a new one: "
    "your work is kept."
)


def as_json(content: Any, status: int = 200) -> Response:
    # ASCII only, so that an id with a lone surrogate can still be named in a refusal.
    body = json.dumps(content, separators=(",", ":"))
    return Response(body, status, {"cache-control": "no-store"}, "application/json")


def notice(connection: HTTPConnection, status: int, message: Message) -> Response:
    if "text/html" in connection.headers.get("accept", ""):
        t = translator(connection)
        return page(t, "lexgold", [paragraph(t(message))], status)
    return as_json({"error": message.by_tongue()}, status)


def no_link(connection: HTTPConnection) -> Response:
    return notice(connection, 401, _NO_LINK)


def forbidden(connection: HTTPConnection) -> Response:
    return notice(connection, 403, FORBIDDEN)


def not_found(connection: HTTPConnection) -> Response:
    return notice(connection, 404, Message("There is no such page."))


def too_many(connection: HTTPConnection) -> Response:
    refusal = notice(connection, 429, Message("Too many requests. Wait a moment."))
    refusal.headers["retry-after"] = "1"
    return refusal


async def explain(request: HTTPConnection, error: UserError) -> Response:
    """For an error that a route lets through."""
    status = 503 if isinstance(error, StorageError) else getattr(error, "status", 400)
    return notice(request, status, error.message)
