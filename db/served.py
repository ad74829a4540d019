"""The campaign file while a server has it: claimed by that server alone, watched, and kept whole."""

import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from annot.errors import StorageError
from annot.locale import Message
from db.connection import LOCK_WAIT_SECONDS, explained, writing
from db.drafts import log_of

_GONE = Message(
    "The campaign file was moved, deleted or replaced while it was served, so nothing can be saved. "
    "The organiser must put it back or restart lexgold. Unsent answers wait in the browsers."
)


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """A lock that one process at a time can hold, and that the system frees when it dies."""
    real = path.resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"), thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StorageError(
            "{path} is being served by another lexgold. Use that one, or stop it first.", path=path
        ) from None
    try:
        yield
    finally:
        lock.release()


def empty_log(db: Database, path: Path) -> bool:
    """Fold the whole log into the file, or wait for its server to. False if a reader kept it from ending."""
    with suppress(StorageError), claimed(path):
        (busy, _, _) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy
    size, deadline = log_of(path).stat().st_size, time.monotonic() + LOCK_WAIT_SECONDS
    while size and log_of(path).stat().st_size >= size:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


class ServedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault: Message | None = None  # As found by the last check.
        self._for_life = ExitStack()
        self._for_life.enter_context(claimed(path))
        # Never closed: closing any descriptor of a file drops the locks that SQLite holds on it.
        self._descriptor = os.open(path, os.O_RDONLY)
        self._left_as = self._state()
        self._stamps: list[int] = []  # Those that the file may bear.
        self._guard = threading.RLock()

    @property
    def deleted(self) -> bool:
        return os.fstat(self._descriptor).st_nlink == 0

    def check(self) -> None:
        """Refuse to go on if the path no longer leads to the campaign that is being served."""
        with self._guard:
            self.fault = None if self._in_place() and not self.overwritten() else _GONE
            if self.fault:
                raise StorageError(self.fault)

    def overwritten(self) -> bool:
        """Whether something was copied over the file. Other programs may also touch it in good faith."""
        with self._guard:
            state = self._state()
            if state == self._left_as or not self._in_place():
                return False
            stamp = self._stamp_on_disk()
            if stamp in self._stamps:
                self._left_as = state
            return stamp is not None and stamp not in self._stamps

    def fold(self, db: Database) -> None:
        """Move what waits in SQLite's log into the file, as far as readers allow, and without waiting."""
        with self._guard, explained():
            if self._stamps and (self.overwritten() or not self._log_size()):
                return
            (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
            db.execute("PRAGMA busy_timeout = 0")
            try:
                self._stamp(db)
                (busy, _, _) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            finally:
                db.execute(f"PRAGMA busy_timeout = {patience}")
                self._left_as = self._state()
            if not busy:
                del self._stamps[:-1]

    def drop_foreign_log(self) -> None:
        """Before closing, when SQLite would fold our log into whatever was copied over the file."""
        if self.overwritten() and self._log_size():
            os.truncate(log_of(self.path), 0)

    def _stamp(self, db: Database) -> None:
        if not self._stamps:
            self._stamps = [row["n"] for row in db.table("stamp").rows]
        with suppress(StorageError):  # Locked or full: the stamp before still holds.
            stamp = secrets.randbits(62)
            with writing(db, routine=True):
                db.execute("UPDATE stamp SET n = ?", [stamp])
            self._stamps.append(stamp)

    def _stamp_on_disk(self) -> int | None:
        """-1 for a file that bears none, and None for one that another program is halfway through writing."""
        uri = f"{self.path.resolve().as_uri()}?immutable=1"  # The file alone, without its log.
        try:
            with closing(sqlite3.connect(uri, uri=True)) as alone:
                return int(alone.execute("SELECT n FROM stamp").fetchone()[0])
        except sqlite3.DatabaseError as error:
            return None if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT else -1

    def _in_place(self) -> bool:
        with suppress(OSError):
            return os.path.samestat(self.path.stat(), os.fstat(self._descriptor))
        return False

    def _state(self) -> tuple[int, int]:
        status = os.fstat(self._descriptor)
        return status.st_mtime_ns, status.st_size

    def _log_size(self) -> int:
        with suppress(OSError):
            return log_of(self.path).stat().st_size
        return 1  # It went with its folder, and may hold something.
