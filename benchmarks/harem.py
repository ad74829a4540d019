"""The XML edition of the First HAREM against its golden collection, at its own size and multiplied."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import DATA, Figure, command_seconds

GOLD = DATA / "harem" / "ColeccaoDouradaHAREM.txt"
RUN = DATA / "harem" / "PrimeiroHarem_v5_flattened.xml"


def _multiplied(source: Path, times: int, folder: Path) -> Path:
    """The same documents again and again, under new identifiers."""
    data = source.read_bytes()
    start, end = re.split(rb"<DOC[ >]", data, maxsplit=1)[0], data.rpartition(b"</DOC>")[2]
    body = data[len(start) : len(data) - len(end)]
    copies = (re.sub(rb'DOCID(>|=")HAREM', rb"DOCID\1COPY%d" % copy, body) for copy in range(times))
    target = folder / source.name
    target.write_bytes(start + b"\n".join(copies) + end)
    return target


PUBLIC_DATA = True


def figures() -> Iterator[Figure]:
    once = command_seconds("harem", GOLD, RUN, "--json")
    yield Figure("HAREM: score the 129 documents", once, "s", at_most=1)
    with tempfile.TemporaryDirectory() as folder:
        gold, run = (_multiplied(source, 10, Path(folder)) for source in (GOLD, RUN))
        tenfold = command_seconds("harem", gold, run, "--json", repeats=3)
    yield Figure("HAREM: score 1,290 documents", tenfold, "s")
    yield Figure("HAREM: time for ten times the collection", tenfold / once, "×", at_most=12)
