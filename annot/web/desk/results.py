"""What the desk has computed from a campaign, shared by all its pages until anything in the campaign changes."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from sqlite_utils import Database

from annot.gold.counted import Study
from annot.review import queue
from db.connection import Revision, revision

T = TypeVar("T")

_latest: dict[str, tuple[Revision, dict[Hashable, Any]]] = {}  # By campaign.


class Results:
    def __init__(self, db: Database, campaign: str) -> None:
        self._db, now = db, revision(db)
        if campaign not in _latest or _latest[campaign][0] != now:
            _latest[campaign] = (now, {})
        _, self._known = _latest[campaign]

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = compute()
        value: T = self._known[key]
        return value

    def close(self) -> None:
        """Streamlit keeps a drawing's callbacks, which would keep an outdated campaign in memory."""
        self._known = {}

    @property
    def study(self) -> Study:
        return self.cached("study", lambda: Study.load(self._db))

    @property
    def doubts(self) -> list[queue.Doubt]:
        return self.cached("doubts", lambda: queue.doubts(self.study))
