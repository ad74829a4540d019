"""The French lexicon and the baselines: first use in a fresh process, then use at scale."""

import random
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

from annot.languages import analyse, load, suggest
from annot.task.baselines.synonyms import METHODS, rank_synonyms
from benchmarks import corpus
from benchmarks.timing import Figure, call_seconds

FIRST_USE = """
import time, tracemalloc
{trace}
start = time.perf_counter()
from annot.lexicon import analyse, load, suggest
{work}
print(time.perf_counter() - start, tracemalloc.get_traced_memory()[0] / 2**20)
"""
LOOKUP = "analyse('epreuve', 'n', 'fr')"
SUGGESTIONS = "for pos in 'nvar': suggest('epreuvve', pos, 'fr')"


def figures() -> Iterator[Figure]:
    yield Figure("Lexicon: first lookup", _first_use(LOOKUP)[0], "s", at_most=0.3)
    yield Figure("Lexicon: memory of the tables", _first_use(LOOKUP, traced=True)[1], "MB")
    yield Figure(
        "Lexicon: memory with suggestions", _first_use(SUGGESTIONS, traced=True)[1], "MB", at_most=50
    )
    draw = random.Random(0)
    forms = draw.sample(_words("lexique"), 40_000)
    typed = draw.choices(forms, [1 / rank for rank in range(1, len(forms) + 1)], k=400_000)
    load("fr").lemmatise.cache_clear()
    yield Figure("Lexicon: 400,000 words", _seconds(lambda: [analyse(*form, "fr") for form in typed]), "s")
    slips = [(f"{word[:2]}x{word[3:]}", pos) for word, pos in forms[:500]]
    waits = [_seconds(partial(suggest, *slip, "fr")) for slip in slips]
    yield Figure("Lexicon: a spelling suggestion, median", 1000 * statistics.median(waits), "ms")
    lemmas = _words("thesaurus")
    rank_synonyms("walk", draw.sample(lemmas, 300), "fr")
    for size in (30, 3000):
        for method in METHODS:
            seconds = _seconds(partial(rank_synonyms, method, draw.sample(lemmas, size), "fr"))
            yield Figure(
                f"Baseline {method}, {size:,} targets", seconds, "s", at_most=0.5 if size == 30 else 3
            )


def _words(source: str) -> list[tuple[str, str]]:
    return [(word, pos) for pos in "nvar" for word in corpus.words(source, pos)]


def _first_use(work: str, traced: bool = False) -> list[float]:
    script = FIRST_USE.format(work=work, trace="tracemalloc.start()" if traced else "")
    return [float(figure) for figure in subprocess.check_output([sys.executable, "-c", script]).split()]


def _seconds(work: Callable[[], object]) -> float:
    """Once only: a second call would find its results remembered."""
    return call_seconds(work, repeats=1)
