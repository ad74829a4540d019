"""The French tables that scripts/build_lexicon.py writes, searched where they lie in memory.

A table is sorted lines of tab-separated cells: a section (mostly a part of speech), a word, then what
the source says of it. As Python objects its half a million lines would take ten times the memory.
"""

import bisect
import gzip
import re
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
        rows = data[data.index(b"\n\n") + 1 :].removesuffix(b"\n")
        # Whole rows, each after its line break. The blocks are as sorted as the rows are.
        self._blocks: list[bytes] = re.findall(rb"(?s).{1,1000}[^\n]*", rows)

    def rows(self, section: str, word: str) -> list[list[str]]:
        """The cells after the word, for each of its lines."""
        return list(self._after(f"\n{section}\t{word}\t".encode()))

    def entries(self, section: str) -> Iterator[list[str]]:
        """The word and its cells, for each line of a section."""
        return self._after(f"\n{section}\t".encode())

    def _after(self, start: bytes) -> Iterator[list[str]]:
        first, last = bisect.bisect(self._blocks, start), bisect.bisect(self._blocks, start + b"\xff")
        for block in self._blocks[max(0, first - 1) : last]:
            for rest in block.split(start)[1:]:
                yield rest.partition(b"\n")[0].decode().split("\t")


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
