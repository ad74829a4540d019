"""Writing an export to disk."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from annot.errors import FileError
from annot.locale import Message

_SQLITE = b"SQLite format 3\0"


def write_file(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    if path.exists() and not path.is_file():  # A pipe or a device.
        path.write_bytes(data)
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(
            errno.ENOENT, "this folder does not exist. Create it first.", str(path.parent)
        )
    _spare_campaigns(path)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _spare_campaigns(path: Path) -> None:
    database = path.with_name(path.name.removesuffix("-wal").removesuffix("-shm"))
    if not database.is_file():
        return
    with database.open("rb") as stream:
        if stream.read(len(_SQLITE)) == _SQLITE:
            raise FileError(
                str(path),
                Message(
                    "this is a campaign or another database, and is never overwritten. Choose another name."
                ),
            )
