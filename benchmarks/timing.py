"""What every benchmark shares: the figure it reports, and the timing of a command or a call."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tests.harness import LEXGOLD

DATA = Path(os.environ.get("LEXGOLD_DATA", Path(__file__).parent.parent.parent / "shared" / "data"))
# A child's peak starts from its parent's, so a small process stands between this one and the command.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[2:], check=True)
open(sys.argv[1], "w").write(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))"""


class Figure(NamedTuple):
    """One measurement. Each benchmark module has `figures()`, which yields them."""

    work: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None


def run(*arguments: str | Path, prefix: Sequence[str] = ()) -> float:
    """The wall time of `lexgold ARGUMENTS`, as a whole process."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        subprocess.run([*prefix, LEXGOLD, *arguments], check=True, stdout=output, stderr=subprocess.PIPE)
        return time.perf_counter() - start


def seconds_and_megabytes(*arguments: str | Path) -> tuple[float, float]:
    """As `run`, with the command's peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        peak = Path(folder, "peak")
        seconds = run(*arguments, prefix=[sys.executable, "-c", _PEAK, str(peak)])
        return seconds, int(peak.read_text()) * 1024 / 1e6


def command_seconds(*arguments: str | Path, repeats: int = 5) -> float:
    return statistics.median(run(*arguments) for _ in range(repeats))


def call_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    return statistics.median(timeit.repeat(work, "gc.enable()", number=1, repeat=repeats))


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]
