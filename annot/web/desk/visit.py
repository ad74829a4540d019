"""One drawing of a desk page: who is looking, in which language, and the campaign as it now stands."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar

import streamlit as st
from sqlite_utils import Database

from annot.gold import releases
from annot.gold.counted import Study
from annot.gold.graded import Grading
from annot.gold.releases import Draft, Release
from annot.locale import Translator
from annot.reports.labels import pos_name
from annot.review import queue
from annot.web.desk.results import Results
from annot.web.desk.session import Session
from annot.web.site import Site
from db.people import Person
from db.settings import Settings

T = TypeVar("T")


@dataclass(frozen=True)
class Visit:
    site: Site
    db: Database
    person: Person
    tongue: str
    settings: Settings
    session: Session
    results: Results
    pages: dict[str, st.Page] = field(default_factory=dict)

    @property
    def t(self) -> Translator:
        return Translator(self.tongue)

    def pos(self, letter: str) -> str:
        return pos_name(self.t, letter)

    def number(self, value: float, digits: int = 3) -> str:
        return self.t.value(value, f",.{digits}f")

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Computed once for all sessions, until anything in the campaign changes."""
        return self.results.cached(key, compute)

    @property
    def study(self) -> Study:
        return self.results.study

    @property
    def grading(self) -> Grading:
        return self.cached("grading", lambda: Grading.load(self.db))

    @property
    def draft(self) -> Draft:
        site = self.site

        # Not through `cached`: the draft holds a lock meanwhile, for which the results' thread may be waiting.
        def load() -> Grading:
            with site.opened() as db:  # The draft may ask after this drawing's connection has closed.
                return Grading.load(db)

        return self.cached("draft", lambda: Draft(self.db, self.study, load))

    @property
    def doubts(self) -> list[queue.Doubt]:
        return [doubt for doubt in self.results.doubts if not queue.is_permitted(doubt, self.study)]

    def release(self, name: str | None) -> Release:
        if name is None:
            return self.draft
        return self.cached(("release", name), lambda: releases.find(self.db, name))
