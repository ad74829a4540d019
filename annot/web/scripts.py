"""Serving a folder of the keyboard screens' scripts."""

import hashlib
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from annot.web import notices
from annot.web.access import OpenRoute, Who

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


def route(prefix: str, folder: Path, who: Who) -> OpenRoute:
    """From memory: a room asks for thousands at once, and `StaticFiles` spends nearly 2 ms of threads on each."""
    files = {file.name: file.read_bytes() for file in sorted(folder.iterdir()) if file.suffix in _MEDIA_TYPES}
    etag = f'"{hashlib.sha256(b"".join(files.values())).hexdigest()[:16]}"'
    headers = {"etag": etag, "cache-control": "no-cache"}  # An upgrade must reach every browser.

    async def serve(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in files:
            return notices.not_found(request)
        if etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(files[name], headers=headers, media_type=_MEDIA_TYPES[Path(name).suffix])

    return OpenRoute(f"{prefix}/{{name:path}}", serve, who)
