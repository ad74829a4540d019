"""Reading a request's body: within a limit and, if it is JSON, in a known shape."""

import json
from typing import TypeVar

import msgspec
from starlette.requests import Request

from annot.errors import Refusal
from annot.locale import Message

MAX_BODY_BYTES = 2**20

T = TypeVar("T")


class BadRequest(Refusal):
    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status = status


async def raw(request: Request, most_bytes: int, too_long: Message) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise BadRequest(413, too_long)
    return body


async def read(request: Request, shape: type[T], example: str) -> T:
    """`example` shows the right shape to whoever sends another."""
    body = await raw(request, MAX_BODY_BYTES, Message("A request holds at most 1 MB. Send it in parts."))
    try:
        # msgspec's own decoder would refuse a whole outbox for half an emoji in one entry.
        return msgspec.convert(json.loads(body), shape)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise malformed(example) from error
    except (ValueError, RecursionError) as error:
        raise BadRequest(400, Message("The request is not valid JSON.")) from error


def malformed(example: str) -> BadRequest:
    return BadRequest(400, Message("The request should look like {example}", example=example))
