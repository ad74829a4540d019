"""A file as every reader takes it, whether it came from a disk, an upload or an archive."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from annot.errors import FileError
from annot.locale import Message

MAX_FILE_MB = 50
MAX_FILE_BYTES = MAX_FILE_MB * 2**20
# On charset_normalizer's scale, French in Windows-1252 stays near 0, and UTF-8 read as such is near 0.2.
_MAX_MESS = 0.15
# That scale misses a few UTF-8 lines among many, as in joined files, and the é of DOS or an old Mac.
_GARBLED_ACCENT = re.compile("Ã[¡-º¼]|[‚Ž](?<=[a-z].)")


class File(NamedTuple):
    name: str
    data: bytes

    def text(self, legacy: str = "cp1252") -> str:
        """The content, without a byte-order mark. Line ends are left as they are.

        `legacy` is the encoding of a file that is neither UTF-8 nor UTF-16.
        """
        import charset_normalizer

        # The library drops a reading that looks messy, and so takes the UTF-8 of "«11" for Windows-1252.
        # Valid Unicode is never a guess: keep every reading, and judge only the legacy one by its mess.
        readings = charset_normalizer.from_bytes(
            self.data,
            threshold=math.inf,
            cp_isolation=["utf_8", "utf_16", legacy],
            preemptive_behaviour=False,
        )
        best = min(readings, key=lambda reading: not reading.encoding.startswith("utf"), default=None)
        if best and (
            best.encoding.startswith("utf")
            or (best.chaos < _MAX_MESS and not _GARBLED_ACCENT.search(str(best)))
        ):
            return str(best)
        raise FileError(
            self.name,
            Message(
                "this is not text in UTF-8, UTF-16 or Windows-1252, or it mixes them. Save it as "
                "UTF-8 text; if it is an archive, unpack it."
            ),
        )


def read_file(path: Path) -> File:
    with path.open("rb") as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise FileError(
            str(path),
            Message("the file is larger than {max_file_mb} MB. Split it.", max_file_mb=MAX_FILE_MB),
        )
    return File(str(path), data)
