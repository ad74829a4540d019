"""Generalised average precision (Kishida 2005), as Thater et al. 2010 use it for lexical substitution."""

from collections.abc import Iterable

from annot.locale import Message
from annot.scoring.rule_set import Measure

GAP = Measure(
    "gap", "gap_items", Message("GAP"), Message("How close the order of the guesses is to the gold’s own.")
)


def gap(ranked: Iterable[float | None], gold: Iterable[float]) -> float:
    """`ranked` has the gold weight of each guess, if it has one, and `gold` all the sentence's weights."""
    found = _gathered(ranked)
    return found / _gathered(sorted(gold, reverse=True)) if found else 0.0


def _gathered(weights: Iterable[float | None]) -> float:
    """Over the ranks that have a weight: the weight gathered so far, divided by the rank."""
    total = gathered = 0.0
    for rank, weight in enumerate(weights, 1):
        if weight:
            gathered += weight
            total += gathered / rank
    return total
