"""Generalised average precision (Kishida 2005), as Thater et al. 2010 use it for lexical substitution."""

from collections.abc import Iterable, Mapping

from annot.locale import Message
from annot.scoring.rule_set import Measure

GAP = Measure(
    "gap", "gap_items", Message("GAP"), Message("How close the order of the guesses is to the gold’s own.")
)


def gap_sum(ranking: Iterable[str], weights: Mapping[str, float]) -> float:
    """Over the ranks that hold a gold word: the gold weight gathered so far, divided by the rank."""
    return _gathered(map(weights.get, ranking))


def ideal_gap_sum(weights: Iterable[float]) -> float:
    return _gathered(sorted(weights, reverse=True))


def _gathered(weights: Iterable[float | None]) -> float:
    total = gathered = 0.0
    for rank, weight in enumerate(weights, 1):
        if weight:
            gathered += weight
            total += gathered / rank
    return total
