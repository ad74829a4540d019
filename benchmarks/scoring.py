"""`lexgold score` as a whole process: on SemDis, on CoInCo, and its memory with many runs of many sentences."""

import itertools
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import DATA, Figure, command_seconds, seconds_and_megabytes
from exports.gold import GoldLine, write_gold
from exports.runs import RunLine, write_run

RUNS = 50
SENTENCES = 20_000

PUBLIC_DATA = True


def figures(sentences: int = SENTENCES) -> Iterator[Figure]:
    semdis, melamud = DATA / "semdis2014", DATA / "melamud"
    gold = semdis / "semdis2014_lexsub_gold.txt"
    runs = [semdis / "baseline_dicosyn.txt", *sorted((semdis / "runs").iterdir())]
    yield Figure("score one run", command_seconds("score", "-g", gold, runs[0]), "s")
    seconds = command_seconds("score", "-g", gold, *runs, "--significance", repeats=3)
    yield Figure(f"score {len(runs)} runs with intervals and tests", seconds, "s")
    coinco = melamud / "coinco_all.no_problematic.gold", melamud / "coinco.random.oot"
    yield Figure("score CoInCo", command_seconds("score", "-g", *coinco), "s", at_most=1)
    seconds, megabytes = _many_runs(sentences)
    work = f"score {RUNS} runs of {sentences:,} sentences with intervals and tests"
    yield Figure(work, seconds, "s")
    yield Figure(f"{work}: peak memory", megabytes, "MB", at_most=500)


def _many_runs(sentences: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        gold, run = Path(folder, "gold.txt"), Path(folder, "run.txt")
        lines, guessed = _generated(sentences)
        gold.write_text(write_gold(lines), "utf-8")
        run.write_text(write_run(guessed), "utf-8")
        return seconds_and_megabytes("score", "-g", gold, *[run] * RUNS, "--significance")


def _generated(sentences: int) -> tuple[list[GoldLine], list[RunLine]]:
    """Ten sentences a target word, whose substitutes follow Zipf's law."""
    chance = random.Random(0)
    skew = list(itertools.accumulate(1 / rank for rank in range(1, 41)))
    gold, run = [], []
    for item in range(sentences):
        target = f"cible{item // 10}.n"
        words = [f"mot{(item // 10 * 7 + rank) % 20_000}é" for rank in range(len(skew))]
        given = chance.choices(words, cum_weights=skew, k=10)
        gold.append(
            GoldLine(str(item), target, tuple((word, given.count(word)) for word in sorted(set(given))))
        )
        run.append(RunLine(str(item), target, tuple(chance.sample(words, 10))))
    return gold, run
