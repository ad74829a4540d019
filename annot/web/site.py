"""Where a campaign is served, and how its cookies name a visitor."""

import hashlib
import ipaddress
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlite_utils import Database
from starlette.responses import RedirectResponse, Response

from annot.campaign import people
from db.connection import opened
from db.people import Person
from db.served import ServedFile

_WILDCARDS = ("", "0.0.0.0", "::")
_COOKIE_DAYS = 365


class Visitor(NamedTuple):
    """An organiser who opens someone's link keeps their own, so a browser can hold two people."""

    member: Person | None
    organiser: Person | None

    @property
    def worker(self) -> Person | None:
        """Whose answers the annotation page takes."""
        return self.member if self.member and self.member.role == "annotator" else self.organiser

    @property
    def at_desk(self) -> Person | None:
        """Who the Streamlit pages are drawn for. An organiser who tries a team's link sees the team's."""
        return self.member if self.member and self.member.role == "participant" else self.organiser


@dataclass(frozen=True)
class Site:
    file: ServedFile
    campaign: str
    host: str
    url: str | None

    @property
    def path(self) -> Path:
        return self.file.path

    @contextmanager
    def opened(self) -> Iterator[Database]:
        """A connection for this thread, unless the file is no longer the one being served."""
        self.file.check()
        with opened(self.path) as db:
            yield db

    @cached_property
    def prefix(self) -> str:
        return urlsplit(self.url or "").path.rstrip("/")

    @cached_property
    def origin(self) -> str | None:
        """The public origin as browsers write it."""
        if not self.url:
            return None
        parts = urlsplit(self.url.lower())
        return f"{parts.scheme}://{parts.netloc.removesuffix(':443' if self.secure else ':80')}"

    @property
    def secure(self) -> bool:
        return (self.url or "").startswith("https:")

    def address(self, port: int, *, for_others: bool) -> str:
        if self.url:
            return self.url.rstrip("/")
        host = self.host
        if host in _WILDCARDS:
            host = socket.gethostname() if for_others else "localhost"
        return f"http://{f'[{host}]' if ':' in host else host}:{port}"

    def answers_to(self, host_header: str) -> bool:
        """A name that is not ours means that a foreign page has pointed its DNS here."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    @cached_property
    def _names(self) -> set[str | None]:
        names = {"localhost", "127.0.0.1", self.host.lower(), urlsplit(self.url or "").hostname}
        if self.host in _WILDCARDS:
            names |= {socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"}
        return names - {""}

    def redirect(self, path: str) -> Response:
        return RedirectResponse(self.prefix + path, 303, {"cache-control": "no-store"})

    def cookie(self, role: str) -> str:
        """Browsers share cookies between the ports of a host, so the name tells campaigns and copies apart."""
        return f"lexgold_{self.campaign}_{self._copy}_{'organiser' if role == 'organiser' else 'member'}"

    @cached_property
    def _copy(self) -> str:
        return hashlib.sha256(bytes(self.path.resolve())).hexdigest()[:8]

    def set_cookie(self, response: Response, role: str, token: str | None) -> None:
        """Without a token the cookie stays, and names nobody, lest that of another copy be read instead."""
        response.set_cookie(
            self.cookie(role),
            token or "-",
            max_age=_COOKIE_DAYS * 86_400,
            path=self.prefix or "/",
            secure=self.secure,
            httponly=True,
            samesite="lax",  # Strict would withhold it after a click in a web mail.
        )

    def tokens(self, cookies: Mapping[str, str], role: str) -> list[str]:
        """A campaign that has been moved reads the cookies that it set before."""
        if self.cookie(role) in cookies:
            return [cookies[self.cookie(role)]]
        ours = f"lexgold_{self.campaign}_"
        return [token for name, token in cookies.items() if name.startswith(ours) and name.endswith(role)][:5]

    def visitor(self, db: Database, cookies: Mapping[str, str]) -> Visitor:
        def holder(role: str) -> Person | None:
            found = filter(None, (people.holder(db, token) for token in self.tokens(cookies, role)))
            return next((p for p in found if (p.role == "organiser") == (role == "organiser")), None)

        return Visitor(holder("member"), holder("organiser"))
