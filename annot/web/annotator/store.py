"""The server's connections to the campaign, kept off the event loop wherever they may wait."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from sqlite_utils import Database

from annot.errors import StorageError
from db.connection import connect, explained, writing

T = TypeVar("T")
Job = Callable[[Database], Any]

# Short, so that a browser hears of a lock before it retries.
_LOCK_WAIT_SECONDS = 1.0


class _Thread:
    """One thread with a connection of its own."""

    def __init__(self, path: Path) -> None:
        self._path, self._pool = path, ThreadPoolExecutor(1)

    @cached_property
    def _db(self) -> Database:
        return connect(self._path, _LOCK_WAIT_SECONDS)

    async def run(self, job: Callable[[Database], T]) -> T:
        with explained():
            return await asyncio.get_running_loop().run_in_executor(self._pool, lambda: job(self._db))

    async def close(self) -> None:
        await self.run(Database.close)
        self._pool.shutdown()


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer, self._worker = _Thread(path), _Thread(path)
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self.idle = threading.Event()  # Set while no save is under way.
        self.idle.set()

    @cached_property
    def db(self) -> Database:
        """For the event loop's own look-ups, which never wait for a writer."""
        return connect(self._path, _LOCK_WAIT_SECONDS)

    async def run(self, job: Callable[[Database], T]) -> T:
        """A longer job, which must not hold up saves. They run in turn, so no task is shared out twice."""
        return await self._worker.run(job)

    async def save(self, job: Callable[[Database], T]) -> T:
        """An annotator's write, on disk when this returns. Those that arrive together share one sync."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        return await asyncio.shield(done)

    async def close(self) -> None:
        """The last connection to close folds the log into the file, which can then be copied alone."""
        await self._worker.close()
        await self._writer.close()
        self.db.close()

    async def _commit_waiting(self) -> None:
        self.idle.clear()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)
        self.idle.set()

    async def _commit(self, batch: list[tuple[Job, asyncio.Future[Any]]]) -> None:
        def together(db: Database) -> list[Any]:
            with writing(db, routine=True):
                return [job(db) for job, _ in batch]

        try:
            results = await self._writer.run(together)
        except Exception as error:  # noqa: BLE001 - each waiting request raises it.
            if len(batch) > 1 and not isinstance(error, StorageError):
                for one in batch:  # One job's bug must not fail its neighbours.
                    await self._commit([one])
            else:
                for _, done in batch:
                    done.set_exception(error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                done.set_result(result)
