"""The frame of the entrance's pages, which need no JavaScript."""

from html import escape
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from annot import locale
from annot.locale import Translator

_FRAME = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'",
    "x-robots-tag": "noindex",
}


def translator(request: HTTPConnection) -> Translator:
    return Translator(locale.preferred(request.headers.get("accept-language"), locale.tongues()))


def page(t: Translator, title: str, parts: list[str], status: int = 200) -> Response:
    """`title` is text, and `parts` are HTML."""
    body = f"<title>{escape(title)}</title><main><h1 dir=auto>{escape(title)}</h1>{''.join(parts)}</main>"
    return HTMLResponse(f'<!doctype html><html lang="{t.tongue}">{_FRAME}{body}</html>', status, _HEADERS)


def paragraph(text: str, kind: str = "") -> str:
    role = ' role="alert"' if kind == "problem" else ""
    return f'<p class="{kind}" dir="auto"{role}>{escape(text)}</p>'


def button(address: str, label: str) -> str:
    return f'<a class="button first" href="{escape(address)}">{escape(label)}</a>'
