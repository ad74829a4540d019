"""Campaign files that appear whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from annot.errors import StorageError


def log_of(path: Path) -> Path:
    """Where SQLite keeps the latest changes, until it folds them into the file."""
    return Path(f"{path.resolve()}-wal")


@contextmanager
def drafted(folder: Path) -> Iterator[Path]:
    """An empty file that is gone at the end or, if this process is killed, at the next draft in that folder."""
    if not folder.is_dir():
        raise StorageError("The folder {parent} does not exist. Create it first.", parent=folder)
    for left in folder.glob(".lexgold-*.part"):
        with suppress(OSError), FileLock(f"{left}.lock", timeout=0):  # Its maker holds this while it lives.
            _remove(left)
    draft = folder / f".lexgold-{secrets.token_hex(8)}.part"
    try:
        with FileLock(f"{draft}.lock"):
            draft.touch(0o600)
            yield draft
    finally:
        _remove(draft)


@contextmanager
def published(path: Path) -> Iterator[Path]:
    """A draft that takes the name `path` at the end, and never replaces a file."""
    for taken in (path, log_of(path)):
        if taken.exists():
            raise StorageError(
                "{taken} already exists, and lexgold never overwrites a campaign. Choose another name.",
                taken=taken,
            )
    with drafted(path.parent) as draft:
        yield draft
        check_whole(draft)
        path.touch(exist_ok=False)
        draft.replace(path)


def check_whole(draft: Path) -> None:
    if log_of(draft).exists():  # SQLite keeps the log when it could not fold it into the file.
        raise StorageError("The disk that holds the campaign is full or failing. Check it, then try again.")


def _remove(draft: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal", "", ".lock"):
        with suppress(OSError):
            Path(f"{draft}{suffix}").unlink()
