"""One drawing of a desk page: who is looking, in which language, and the campaign as it now stands."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from sqlite_utils import Database

from annot.agreement import AnswerSets, figures
from annot.gold import editions
from annot.gold.counted import Study
from annot.gold.editions import Edition, Live
from annot.gold.graded import Grading
from annot.locale import Translator
from annot.reports.labels import POS_NAMES
from annot.review import queue
from annot.web.site import Site
from db.connection import Revision
from db.people import Person
from db.settings import Settings

T = TypeVar("T")
Reads = Literal["answers", "ratings", "both", "neither"]

# Shared by all sessions: for each kind of result, the revision that it was computed from, and the results.
_memos: dict[tuple[str, Reads], tuple[object, dict[Hashable, Any]]] = {}
_studies: dict[str, Study] = {}  # The latest of each campaign, which the next one starts from.


@dataclass(frozen=True)
class Visit:
    site: Site
    db: Database
    person: Person
    tongue: str
    settings: Settings
    memos: dict[Reads, dict[Hashable, Any]]

    @property
    def t(self) -> Translator:
        return Translator(self.tongue)

    def pos(self, letter: str) -> str:
        return self.t(POS_NAMES[letter]) if letter in POS_NAMES else letter

    def number(self, value: float, digits: int = 3) -> str:
        return self.t.value(value, f",.{digits}f")

    def cached(self, key: Hashable, compute: Callable[[], T], reads: Reads = "both") -> T:
        """Computed once, until the campaign changes. New answers or ratings count only if it `reads` them."""
        memo = self.memos[reads]
        if key not in memo:
            memo[key] = compute()
        value: T = memo[key]
        return value

    @property
    def study(self) -> Study:
        return self.cached("study", self._current_study, "answers")

    def _current_study(self) -> Study:
        last = _studies.get(self.site.campaign)
        study = _studies[self.site.campaign] = last.refreshed(self.db) if last else Study.load(self.db)
        return study

    @property
    def grading(self) -> Grading:
        return self.cached("grading", lambda: Grading.load(self.db), "ratings")

    @property
    def sets(self) -> AnswerSets:
        return self.cached("sets", lambda: figures.encoded(self.study), "answers")

    @property
    def doubts(self) -> list[queue.Doubt]:
        return self.cached("doubts", lambda: queue.queue(self.study), "answers")

    def edition(self, name: str | None) -> Edition:
        if name is None:
            return Live(self.study, self.grading)
        return self.cached(("release", name), lambda: editions.release(self.db, name), "neither")


def edition_reads(release: str | None) -> Reads:
    return "neither" if release else "both"


def memos_for(campaign: str, now: Revision) -> dict[Reads, dict[Hashable, Any]]:
    """The results that still hold. The others are dropped."""
    stamps: dict[Reads, object] = {
        "answers": (now.other, now.answers),
        "ratings": (now.other, now.ratings),
        "both": now,
        "neither": now.other,
    }
    found = {}
    for reads, stamp in stamps.items():
        kept = _memos.get((campaign, reads))
        found[reads] = kept[1] if kept and kept[0] == stamp else {}
        _memos[campaign, reads] = stamp, found[reads]
    return found
