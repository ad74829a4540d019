"""A target word's sentences against its substitutes, ordered so that its senses form blocks."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations
from typing import NamedTuple

from annot.gold.counted import Study

MAX_SENTENCES = 60
MAX_SUBSTITUTES = 28


class Grid(NamedTuple):
    """`counts` is whole; `items` and `substitutes` are the part of it that fits a chart, in order."""

    counts: dict[str, Counter[str]]
    items: list[str]
    substitutes: list[str]


def grid(study: Study, items: Sequence[str]) -> Grid:
    counts = {
        item: Counter(chain.from_iterable(study.sets[item].values())) for item in items if study.sets[item]
    }
    order = _chained(dict(list(counts.items())[:MAX_SENTENCES]))
    totals = Counter(chain.from_iterable(counts[item].elements() for item in order))
    frequent = sorted(totals, key=lambda word: (-totals[word], word))[:MAX_SUBSTITUTES]

    def centre(word: str) -> float:
        return sum(place * counts[item][word] for place, item in enumerate(order)) / totals[word]

    return Grid(counts, order, sorted(frequent, key=centre))


def _chained(counts: dict[str, Counter[str]]) -> list[str]:
    """Join the two most alike runs of sentences, again and again, as in average-link clustering."""
    alike = {(a, b): (x & y).total() / (x | y).total() for a, x in counts.items() for b, y in counts.items()}
    runs = [[item] for item in counts]

    def likeness(pair: tuple[list[str], list[str]]) -> float:
        return sum(alike[a, b] for a in pair[0] for b in pair[1]) / (len(pair[0]) * len(pair[1]))

    while len(runs) > 1:
        first, second = max(combinations(runs, 2), key=likeness)
        first += second
        runs.remove(second)
    return runs[0] if runs else []
