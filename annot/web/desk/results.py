"""What the desk has computed from a campaign, shared by all its pages until anything in the campaign changes."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlite_utils import Database

from annot.gold.counted import Study
from annot.review import queue
from db.connection import Revision, revision

T = TypeVar("T")

_latest: dict[str, tuple[Revision, dict[Hashable, Any]]] = {}  # By campaign.

# Streamlit starts a thread for each drawing. With one that lasts, two organisers never compute the same thing
# twice, and each computation reuses the memory of the last: the system keeps freed memory thread by thread.
_THREAD = "results"
_computer = ThreadPoolExecutor(1, _THREAD)


class Results:
    def __init__(self, db: Database, campaign: str) -> None:
        self._db, now = db, revision(db)
        if campaign not in _latest or _latest[campaign][0] != now:
            _latest[campaign] = (now, {})
        _, self._known = _latest[campaign]

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute` runs on another thread, so it must call nothing of Streamlit's."""
        if key not in self._known:
            if not threading.current_thread().name.startswith(_THREAD):
                return _computer.submit(self.cached, key, compute).result()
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
