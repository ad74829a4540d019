"""Assembling and starting the server."""

import asyncio
import atexit
import os
import shutil
import signal
import sys
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
from sqlite_utils import Database
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from annot.campaign import language, people, settings
from annot.campaign.create import create
from annot.errors import UserError
from annot.web import notices
from annot.web.annotator import routes
from annot.web.desk import pages
from annot.web.desk.review import routes as review_routes
from annot.web.entrance.links import Links
from annot.web.entrance.study import Entrance
from annot.web.guard import Guard
from annot.web.site import Site
from annot.web.store import Store
from db import settings as stored_settings
from db.connection import opened
from db.served import ServedFile

# Where `streamlit run app.py` finds them too.
_STREAMLIT_OPTIONS = Path(__file__).parents[2] / ".streamlit" / "config.toml"


def serve(path: Path, host: str, port: int, url: str | None) -> None:
    app = st.App(**app_options(path, host, url))
    options = dict(_dotted(tomllib.loads(_STREAMLIT_OPTIONS.read_text(encoding="utf-8"))))
    app.run(config={**options, "server.address": host, "server.port": port})


def app_options(path: Path, host: str, url: str | None) -> dict[str, Any]:
    """The arguments of `st.App` for a campaign, which is created empty if need be."""
    if url:
        settings.check("url", url)
    if not path.exists():
        with create(path):
            pass
    with opened(path) as db:
        campaign = stored_settings.load(db).id
    site = Site(ServedFile(path), campaign, host, url)
    store = Store(site.file)
    declared = [
        *Links(site, store).routes(),
        *Entrance(site, store).routes(),
        *review_routes.routes(site),
        *routes.Routes(site, store).all(),
    ]

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        # A save gives up the interpreter at each query, and by default waits 5 ms to get it back from a page.
        sys.setswitchinterval(0.0001)
        _stop_when_the_terminal_closes()
        atexit.register(store.fold_at_exit)
        async with store.open():
            _announce(site, store, st.get_option("server.port"))
            checking = asyncio.create_task(store.checker.run(_first_check))
            yield
            checking.cancel()

    def draw() -> None:
        pages.draw(site)

    return {
        "script_path": draw,
        "routes": declared,
        "middleware": [Middleware(Guard, site, store, declared)],
        "lifespan": lifespan,
        "exception_handlers": {
            UserError: notices.explain,
            ClientDisconnect: lambda request, error: Response(status_code=400),
        },
    }


def _stop_when_the_terminal_closes() -> None:
    """In good order, as for `kill`. Under `nohup` the signal is ignored, and stays so."""
    for name in ("SIGHUP", "SIGQUIT"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGTERM))


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        yield from _dotted(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def _first_check(db: Database) -> None:
    """It loads the language's tables, behind which a whole room's checks would otherwise wait."""
    for pos in "nva":
        language.of(db).suggest_while_typing("zzzzz", pos)


def _announce(site: Site, store: Store, port: int) -> None:
    address = site.address(port, for_others=False)
    print(f"lexgold is serving {site.path} at {address}/ (Ctrl+C stops it)", flush=True)
    try:
        settings.change(store.db, url=site.address(port, for_others=True))
        link = people.invite_host(store.db).link(address) if sys.stdout.isatty() else None
    except UserError as error:  # Browsers retry their saves: better to be up when it clears.
        print(error, file=sys.stderr, flush=True)
        return
    if link is None:  # The output may be a log, where no token belongs.
        command = "lexgold" if shutil.which("lexgold") else Path(sys.executable).with_name("lexgold")
        print(f"For an organiser's link, run: {command} invite --role organiser {site.path} NAME", flush=True)
        return
    print(f"Your organiser's link, to keep to yourself:\n\n    {link}\n", flush=True)
    if sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
