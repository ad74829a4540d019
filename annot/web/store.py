"""The server's connections to the campaign, kept off the event loop wherever they may wait."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from sqlite_utils import Database

from annot.errors import StorageError
from db import backups
from db.connection import connect, explained, opened, writing
from db.served import ServedFile

T = TypeVar("T")
Job = Callable[[Database], Any]

_LOCK_WAIT_SECONDS = 10.0  # Longer than the largest import holds the lock.
_FOLD_EVERY_SECONDS = 0.5


class _Thread:
    """One thread with a connection of its own."""

    def __init__(self, path: Path) -> None:
        self._path, self._pool = path, ThreadPoolExecutor(1)
        self._db: Database | None = None

    async def run(self, job: Callable[[Database], T]) -> T:
        def connected() -> T:
            self._db = self._db or connect(self._path, _LOCK_WAIT_SECONDS)
            return job(self._db)

        with explained():
            return await asyncio.get_running_loop().run_in_executor(self._pool, connected)

    async def close(self) -> None:
        if self._db:
            await self.run(Database.close)
        self._pool.shutdown()


class Store:
    """Saves, requests for work, word checks and downloads each have a thread: none queues behind another."""

    def __init__(self, file: ServedFile) -> None:
        self._file = file
        self._writer = _Thread(file.path)
        self.worker = _Thread(file.path)  # Requests for work run in turn, so no task is shared out twice.
        self.checker = _Thread(file.path)  # For short reads that someone waits for while typing.
        self.reader = _Thread(file.path)  # For long ones, such as a download.
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None

    @cached_property
    def db(self) -> Database:
        """For the event loop's own look-ups, which never wait for a writer."""
        return connect(self._file.path, _LOCK_WAIT_SECONDS)

    async def save(self, job: Callable[[Database], T]) -> T:
        """An annotator's write, on disk when this returns. Those that arrive together share one sync."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        return await asyncio.shield(done)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """Keeps the file whole meanwhile. The last connection to close takes the log away."""
        await self._writer.run(self._file.fold)
        # Nothing typed goes through this connection, so it need not wait for the disk: the next fold syncs it.
        await self.worker.run(lambda db: db.execute("PRAGMA synchronous = NORMAL").close())
        tending = asyncio.create_task(self._tend())
        try:
            yield
        finally:
            tending.cancel()
            with suppress(StorageError):
                await self._writer.run(self._file.fold)
            self._file.drop_foreign_log()
            for thread in (self.reader, self.checker, self.worker, self._writer):
                await thread.close()
            self.db.close()

    def fold_at_exit(self) -> None:
        """After a second Ctrl+C, which gives no time to close."""
        with suppress(StorageError):
            self._file.check()
            with opened(self._file.path) as db:
                self._file.fold(db)

    async def _tend(self) -> None:
        told, rescued = None, False

        def tend(db: Database) -> None:
            nonlocal rescued
            if self._file.deleted and not rescued:  # An open file outlives its name.
                rescued, copy = True, backups.dated(self._file.path, "rescued")
                backups.write_copy(db.conn, copy)
                print(f"The campaign file was deleted. Its content is saved as {copy}.", file=sys.stderr)
            self._file.fold(db)
            self._file.check()

        while True:
            await asyncio.sleep(_FOLD_EVERY_SECONDS)
            try:
                await self._writer.run(tend)
                told = None
            except (StorageError, OSError) as error:
                if told != str(error):
                    with suppress(OSError):
                        print(told := str(error), file=sys.stderr, flush=True)

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[tuple[Job, asyncio.Future[Any]]]) -> None:
        def together(db: Database) -> list[Any]:
            self._file.check()
            with writing(db, routine=True):
                return [job(db) for job, _ in batch]

        try:
            results = await self._writer.run(together)
        except Exception as error:  # noqa: BLE001 - each waiting request raises it.
            if len(batch) > 1 and not isinstance(error, StorageError):
                for one in batch:  # One job's refusal must not fail its neighbours.
                    await self._commit([one])
            else:
                for _, done in batch:
                    done.set_exception(error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                done.set_result(result)
