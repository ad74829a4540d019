"""The French tables that scripts/build_lexicon.py writes, searched where they lie in memory.

A table is sorted lines of tab-separated cells: a section (mostly a part of speech), a word, then what
the source says of it. As Python objects its half a million lines would take ten times the memory.
"""

import bisect
import gzip
import threading
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

FOLDER = Path(__file__).parent / "data"
PARTS_OF_SPEECH = "nvar"
OTHER_POS = "x"
PARTICIPLES = "p"

_BLOCK_BYTES = 1024

Key = ParamSpec("Key")
Value = TypeVar("Value")


class Table:
    def __init__(self, data: bytes) -> None:
        """`data` is a notice, an empty line, then the rows."""
        self._data = data
        first, last = data.index(b"\n\n") + 1, len(data) - 1
        self._starts = sorted({data.rindex(b"\n", 0, at + 1) for at in range(first, last, _BLOCK_BYTES)})
        self._first_lines = [data[start : data.index(b"\n", start + 1)] for start in self._starts]
        self._starts.append(last)

    def rows(self, section: str, word: str) -> list[list[str]]:
        """The cells after the word, for each of its lines."""
        prefix = f"\n{section}\t{word}\t".encode()
        rows = []
        start = self._find(prefix)
        while start >= 0 and self._data.startswith(prefix, start):
            end = self._data.index(b"\n", start + 1)
            rows.append(self._data[start + len(prefix) : end].decode().split("\t"))
            start = end
        return rows

    def section(self, section: str) -> memoryview:
        """All the lines of a section, each after its line break, without copying them."""
        prefix = f"\n{section}\t".encode()
        return memoryview(self._data)[
            self._find(prefix) : self._data.index(b"\n", self._data.rindex(prefix) + 1)
        ]

    def _find(self, prefix: bytes) -> int:
        block = bisect.bisect_left(self._first_lines, prefix)
        return self._data.find(prefix, self._starts[max(block - 1, 0)], self._starts[block] + len(prefix))


def loaded_once(load: Callable[Key, Value]) -> Callable[Key, Value]:
    """Unlike functools.cache alone, this does not let fifty threads each load their own copy."""
    cached: Callable[..., Value] = cache(load)
    lock = threading.Lock()

    @wraps(load)
    def get(*arguments: Key.args, **named: Key.kwargs) -> Value:
        with lock:
            return cached(*arguments, **named)

    return get


@loaded_once
def table(source: str) -> Table:
    return Table(gzip.decompress((FOLDER / f"{source}.tsv.gz").read_bytes()))
