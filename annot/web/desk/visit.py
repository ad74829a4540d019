"""One drawing of a desk page: who is looking, in which language, and the campaign as it now stands."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from sqlite_utils import Database

from annot.agreement import AnswerSets, figures
from annot.gold import editions
from annot.gold.counted import Study
from annot.gold.editions import Edition, Live
from annot.gold.graded import Grading
from annot.locale import Translator
from annot.reports.labels import POS_NAMES
from annot.review import queue
from annot.web.desk.session import Session
from annot.web.site import Site
from db import settings
from db.connection import Revision, revision
from db.people import Person
from db.settings import Settings

T = TypeVar("T")

# Shared by all sessions: for each campaign, a revision and the results computed from it.
_results: dict[str, tuple[Revision, dict[Hashable, Any]]] = {}


@dataclass(frozen=True)
class Visit:
    site: Site
    db: Database
    person: Person
    tongue: str
    settings: Settings
    session: Session
    results: dict[Hashable, Any]
    pages: dict[str, st.Page] = field(default_factory=dict)

    @classmethod
    def begin(cls, site: Site, db: Database, person: Person, tongue: str, session: Session) -> "Visit":
        now = revision(db)
        if site.campaign not in _results or _results[site.campaign][0] != now:
            _results[site.campaign] = (now, {})
        return cls(site, db, person, tongue, settings.load(db), session, _results[site.campaign][1])

    @property
    def t(self) -> Translator:
        return Translator(self.tongue)

    def pos(self, letter: str) -> str:
        return self.t(POS_NAMES[letter]) if letter in POS_NAMES else letter

    def number(self, value: float, digits: int = 3) -> str:
        return self.t.value(value, f",.{digits}f")

    def cached(self, key: Hashable, compute: Callable[[], T], reads: str = "") -> T:
        """Computed once for all sessions, until anything in the campaign changes."""
        if key not in self.results:
            self.results[key] = compute()
        value: T = self.results[key]
        return value

    @property
    def study(self) -> Study:
        return self.cached("study", lambda: Study.load(self.db))

    @property
    def grading(self) -> Grading:
        return self.cached("grading", lambda: Grading.load(self.db))

    @property
    def sets(self) -> AnswerSets:
        return self.cached("sets", lambda: figures.encoded(self.study))

    @property
    def doubts(self) -> list[queue.Doubt]:
        return self.cached("doubts", lambda: queue.queue(self.study))

    def edition(self, name: str | None) -> Edition:
        if name is None:
            return Live(self.study, self.grading)
        return self.cached(("release", name), lambda: editions.release(self.db, name))


def edition_reads(release: str | None) -> str:
    return ""
