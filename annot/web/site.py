"""Where a campaign is served, and how its cookies name a visitor."""

import ipaddress
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlite_utils import Database

from annot.campaign import people
from db.people import Person

_WILDCARDS = ("", "0.0.0.0", "::")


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
        """Who the Streamlit pages are drawn for."""
        return self.organiser or (self.member if self.member and self.member.role == "participant" else None)


@dataclass(frozen=True)
class Site:
    path: Path
    campaign: str
    host: str
    url: str | None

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

    def cookie(self, role: str) -> str:
        """Browsers share cookies between the ports of a host, so the name tells campaigns apart."""
        return f"lexgold_{self.campaign}_{'organiser' if role == 'organiser' else 'member'}"

    def visitor(self, db: Database, cookies: Mapping[str, str]) -> Visitor:
        member, organiser = (people.holder(db, cookies.get(self.cookie(r))) for r in ("member", "organiser"))
        return Visitor(member, organiser if organiser and organiser.role == "organiser" else None)
