"""A real server and a real browser on loopback, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import httpx
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from annot.campaign import people
from annot.web.desk import menu
from db.connection import opened

LEXGOLD = str(Path(sys.executable).with_name("lexgold"))
CHROMIUM = os.environ.get("LEXGOLD_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """`lexgold serve` in a process of its own, which can be killed and started again on the same port."""

    def __init__(self, path: Path, *options: str, command: Sequence[str] = (), **popen: Any) -> None:
        self.path, self.port, self._popen = path, free_port(), popen
        self.url = f"http://127.0.0.1:{self.port}"
        words = command or [LEXGOLD, "serve", str(path), "--port", "{port}", *options]
        self._command = [word.replace("{port}", str(self.port)) for word in words]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115

    def start(self) -> float:
        """Returns the seconds until it is ready."""
        with httpx.Client(trust_env=False) as client:
            begun = time.perf_counter()
            self.process = subprocess.Popen(
                self._command, **{"stdout": self._log, "stderr": self._log, **self._popen}
            )
            while time.perf_counter() - begun < 60 and self.process.poll() is None:
                try:
                    if client.get(f"{self.url}/_stcore/health").status_code == 200:
                        return time.perf_counter() - begun
                except httpx.TransportError:
                    time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def output(self) -> str:
        return os.pread(self._log.fileno(), 10**6, 0).decode()

    def megabytes(self) -> float:
        """Its peak memory, as Linux reports it."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def link(self, name: str, role: str = "annotator") -> str:
        with opened(self.path) as db:
            return people.invite(db, [name], role)[0].link(self.url)

    def client(self, name: str | None = None, role: str = "annotator") -> httpx.Client:
        """An HTTP client that has opened this person's link, or a stranger's."""
        client = httpx.Client(base_url=self.url, trust_env=False, timeout=30)
        if name:
            client.get(self.link(name, role))
        return client

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


_SETTLED = """() => {
    const app = document.querySelector('[data-testid="stApp"]');
    const charts = [...document.querySelectorAll('[data-testid="stVegaLiteChart"]')];
    return app?.dataset.testScriptState === "notRunning" && document.querySelector("h1")
        && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')
        && charts.every((chart) => chart.querySelector("svg, canvas"));
}"""


def settle(page: Page) -> None:
    """Wait until a desk page has run and its charts are drawn."""
    page.wait_for_function(_SETTLED, timeout=60_000)


def go_to(page: Page, title: str, tongue: str = "en") -> float:
    """Open a page by the desk's menu and tabs. Returns the seconds from the last click until it is drawn."""
    entries = [*menu.ORGANISER, *menu.TEAM, *menu.SETTING_UP]
    tabs = page.locator(".st-key-tabs").get_by_role("link", name=title, exact=True)
    settle(page)
    if tabs.count():
        return _follow(page, tabs, title)
    entry = next(e for e in entries if title in [name.text(tongue) for name in e.pages.values()])
    link = page.get_by_test_id("stSidebar").locator(
        "a", has=page.get_by_text(entry.title.text(tongue), exact=True)
    )
    first = next(iter(entry.pages.values())).text(tongue)
    seconds = _follow(page, link, first)
    return seconds if first == title else _follow(page, tabs, title)


def _follow(page: Page, link: Locator, title: str) -> float:
    link.evaluate("link => link.addEventListener('click', (event) => (window.clicked = event.timeStamp))")
    link.click()
    drawn = f"title => document.title === `${{title}} · lexgold` && ({_SETTLED})() && performance.now()"
    at = page.wait_for_function(drawn, arg=title, timeout=90_000).json_value()
    return float(at - page.evaluate("clicked")) / 1000
