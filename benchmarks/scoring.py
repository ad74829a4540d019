"""`lexgold score` as a whole process, and the scorer's parts at the real size and at 100 times that."""

import itertools
import random
from collections.abc import Callable, Iterator

from annot.scoring.checks import check_run
from annot.scoring.rules import prepare_gold
from annot.scoring.scores import score_run
from annot.scoring.significance import compare_runs
from benchmarks.timing import DATA, Figure, call_seconds, command_seconds
from exports.files import File
from exports.gold import GoldLine, read_gold, write_gold
from exports.runs import RunLine, read_runs, write_run

RUNS = 30

PUBLIC_DATA = True


def figures() -> Iterator[Figure]:
    semdis = DATA / "semdis2014"
    gold = semdis / "semdis2014_lexsub_gold.txt"
    runs = [semdis / "baseline_dicosyn.txt", *sorted((semdis / "runs").iterdir())]
    yield Figure("score one run", command_seconds("score", "-g", gold, runs[0]), "s", at_most=0.15)
    yield Figure(f"score {len(runs)} runs", command_seconds("score", "-g", gold, *runs), "s", at_most=0.3)
    seconds = command_seconds("score", "-g", gold, *runs, "--significance")
    yield Figure(f"score {len(runs)} runs with intervals and tests", seconds, "s")
    for sentences in (300, 30_000):
        yield from _parts(sentences)


def _parts(sentences: int) -> Iterator[Figure]:
    lines, guessed = _generated(sentences)
    gold_file, run_file = File("gold", write_gold(lines).encode()), File("run", write_run(guessed).encode())
    targets = {line.item: line.target for line in lines}
    gold, run = prepare_gold(lines), read_runs(run_file)[0]
    scores = [score_run(run, gold)] * RUNS
    jobs: dict[str, Callable[[], object]] = {
        "write a gold": lambda: write_gold(lines),
        "read and prepare a gold": lambda: prepare_gold(read_gold(gold_file)),
        "read and check a run": lambda: check_run(read_runs(run_file)[0], targets),
        "score a run": lambda: score_run(run, gold),
        f"intervals and tests for {RUNS} runs": lambda: compare_runs(scores, "oot"),
    }
    for work, job in jobs.items():
        seconds = call_seconds(job)
        yield Figure(f"{work}, {sentences:,} sentences", 1000 * seconds, "ms")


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
