"""Sums of a similarity over all the pairs of answers in a block, without listing the pairs.

A similarity f of two sets depends on their sizes and on i, the number of words they share. Newton's
formula writes it as f(i) = Σ C(i, k) · Δᵏf(0), and C(i, k) counts their common subsets of k words. So it is
enough to count, for each subset, the answers of each size that hold it: a word found in every answer is one
counter, where an inverted index would give a quadratic number of pairs.
"""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from annot.agreement.arrays import ABSENT, Bools, Floats, Ints, combinations, sums

Similarity = Callable[[int, int, int], Fraction]


def jaccard(first: int, second: int, common: int) -> Fraction:
    return Fraction(common, first + second - common)


def masi(first: int, second: int, common: int) -> Fraction:
    """One minus the MASI distance (Passonneau 2006)."""
    thirds = 1 + (common == first) + (common == second)
    return jaccard(first, second, common) * Fraction(thirds, 3)


def hit(first: int, second: int, common: int) -> Fraction:
    """Whether two answers share a word, however long they are."""
    return Fraction(common > 0)


class _Level(NamedTuple):
    """The subsets of one size that two different sets hold: `row[i]` holds `subset[i]`."""

    row: Ints
    subset: Ints


class Overlaps:
    """Answers in blocks. The identical answers of a block are one row."""

    def __init__(self, members: Ints, answer_set: Ints, block: Ints) -> None:
        """`members` has a set a line: its words in rising order, padded with ABSENT."""
        row_block, row_set, self.row = combinations(block, answer_set)
        words = members[row_set]
        self.size, self.width = (words != ABSENT).sum(axis=1), members.shape[1]
        self.levels = list(_shared_subsets(words, row_block))

    def with_others(self, similarity: Similarity, among: Bools | None = None) -> Floats:
        """For each answer, the sum of its similarities to the other answers of its block, or to some."""
        among = np.ones(len(self.row), bool) if among is None else among
        differences, scale = _differences(similarity, self.width)
        weights = sums(self.row, among, len(self.size))
        total = weights * scale
        for level, difference in zip(self.levels, differences, strict=False):
            size, weight = self.size[level.row] - 1, weights[level.row]
            cell = level.subset * self.width + size
            holders = sums(cell, weight, (level.subset.max() + 1) * self.width).reshape(-1, self.width)
            gain = np.einsum("sa,ab->sb", holders, difference).ravel()[cell] - weight * difference[size, size]
            total += sums(level.row, gain, len(total))
        return (total[self.row] - among * scale) / scale


def _shared_subsets(words: Ints, block: Ints) -> Iterator[_Level]:
    """Grow subsets a word at a time, dropping those that one row alone holds, as most long ones are."""
    row, column = np.nonzero(words != ABSENT)
    word = words[row, column]
    subset = combinations(block[row], word)[2]
    shared = np.bincount(subset)[subset] > 1
    row, word, subset = row[shared], word[shared], subset[shared]
    later_words = np.cumsum(np.bincount(row))[row] - np.arange(len(row)) - 1
    last = np.arange(len(row))
    while len(last):
        used = np.cumsum(np.bincount(subset) > 0)
        yield _Level(row[last], used[subset] - 1)
        ways = later_words[last]
        last = np.repeat(last + 1 - (np.cumsum(ways) - ways), ways) + np.arange(ways.sum())
        subset = combinations(np.repeat(subset, ways), word[last])[2]
        shared = np.bincount(subset)[subset] > 1
        last, subset = last[shared], subset[shared]


@cache
def _differences(similarity: Similarity, width: int) -> tuple[Floats, int]:
    """Δᵏf(0) by [k - 1, size - 1, size - 1], scaled to whole numbers: sums of alternating sign stay exact."""
    scale = 3 * math.lcm(*range(1, 2 * width))
    table = np.zeros((width, width, width))
    for first in range(1, width + 1):
        for second in range(1, width + 1):
            most = min(first, second)
            values = [int(similarity(first, second, common) * scale) for common in range(most + 1)]
            table[:most, first - 1, second - 1] = [np.diff(values, k)[0] for k in range(1, most + 1)]
    return table, scale
