"""Each command on a campaign's life, as a whole process."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import corpus
from benchmarks.timing import Figure, seconds_and_megabytes

# In order: each step needs the ones before it. Names with a suffix are generated files.
_STEPS = [
    "new DB sentences.csv",
    "import answers DB answers.csv",
    "progress DB",
    "agreement DB",
    "agreement DB --by word",
    "agreement DB --by annotator",
    "export gold DB -o OUT",
    "export answers DB",
    "export answers DB --format xlsx",
    "export items DB",
    "export mapping DB",
    "export baseline DB --method walk",
    "score -g OUT run.txt",
    "import run DB runs.zip",
    "import ratings DB ratings.csv",
    "agreement DB --ratings",
    "export graded DB",
    "release DB v1",
    "diff DB v1",
    "export kit DB --release v1",
    "export dataset DB --release v1",
    "export paper DB --release v1",
    "export people DB",
    "invite DB someone",
    "backup DB COPY",
]
_TARGETS = {"import answers DB answers.csv": 10, "agreement DB": 5, "export gold DB -o OUT": 3}
_TARGET_SIZE = 30_000


def figures() -> Iterator[Figure]:
    """One run of each, on the smallest campaign and on the largest."""
    for size in dict.fromkeys((min(corpus.SIZES), max(corpus.SIZES))):
        folder, large = corpus.scratch(), size == _TARGET_SIZE
        names: dict[str, Path] = {path.name: path for path in corpus.files(size).iterdir()}
        names |= {name: folder / name for name in ("DB", "OUT", "COPY")}
        for step in _STEPS:
            seconds, megabytes = seconds_and_megabytes(*(names.get(word, word) for word in step.split()))
            yield Figure(f"`{step}`, {size:,} sentences", seconds, "s", _TARGETS.get(step) if large else None)
            if large:
                yield Figure(f"`{step}`, {size:,} sentences: memory", megabytes, "MB", 1000)
