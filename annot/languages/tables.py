"""The French tables that scripts/build_lexicon.py writes, searched where they lie in memory.

A table is sorted lines of tab-separated cells: a section (mostly a part of speech), a word, then what
the source says of it. As Python objects its half a million lines would take ten times the memory.
"""

import bisect
import gzip
import threading
from collections.abc import Callable, Iterator
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

FOLDER = Path(__file__).parent / "data"
PARTS_OF_SPEECH = "nvar"
OTHER_POS = "x"
PARTICIPLES = "p"

Key = ParamSpec("Key")
Value = TypeVar("Value")


class Table:
    def __init__(self, data: bytes) -> None:
        """`data` is a notice, an empty line, then the rows."""
        self._data = data[data.index(b"\n\n") + 1 :]

    def rows(self, section: str, word: str) -> list[list[str]]:
        """The cells after the word, for each of its lines."""
        return [cells[2:] for cells in self._starting(f"{section}\t{word}\t")]

    def entries(self, section: str) -> Iterator[list[str]]:
        """The word and its cells, for each line of a section."""
        return (cells[1:] for cells in self._starting(f"{section}\t"))

    def _starting(self, start: str) -> Iterator[list[str]]:
        data, prefix = self._data, f"\n{start}".encode()

        def line_round(at: int) -> bytes:
            return data[data.rindex(b"\n", 0, at + 1) : at + len(prefix)]

        at = bisect.bisect_left(range(len(data) - 1), prefix, key=line_round)
        while data.startswith(prefix, at):
            end = data.index(b"\n", at + 1)
            yield data[at + 1 : end].decode().split("\t")
            at = end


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
