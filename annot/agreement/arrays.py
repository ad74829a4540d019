"""Names as numbers, and sums over the rows that bear the same number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

ABSENT = -1


def encode(names: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """The distinct names, sorted so that the order of the input is forgotten, and each name's rank."""
    distinct = tuple(sorted(set(names)))
    rank = {name: index for index, name in enumerate(distinct)}
    return distinct, np.array([rank[name] for name in names], np.int64)


def combinations(major: Ints, minor: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct (major, minor) in order, as two columns, and each row's place among them."""
    base = minor.max(initial=0) + 1
    keys, place = np.unique(major * base + minor, return_inverse=True)
    return keys // base, keys % base, place


def sums(codes: Ints, values: ArrayLike, size: int) -> Floats:
    """The sum of `values` for each code from 0 to `size` - 1."""
    return np.bincount(codes, np.asarray(values, np.float64), size).astype(np.float64, copy=False)


def ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """NaN wherever the divisor is not positive."""
    return np.asarray(np.divide(above, np.where(np.greater(below, 0), below, np.nan)))


def means(codes: Ints, values: ArrayLike, size: int) -> Floats:
    """The mean of `values` for each code, NaN for a code that no row bears."""
    return ratio(sums(codes, values, size), np.bincount(codes, minlength=size))
