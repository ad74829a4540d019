"""Names as numbers, and sums over the rows that bear the same number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.signedinteger]
Floats = NDArray[np.float64]

ABSENT = -1


def encode(names: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct names, sorted so that the order of the input is forgotten, and each name's rank."""
    distinct = sorted(set(names))
    rank = {name: index for index, name in enumerate(distinct)}
    return distinct, np.array([rank[name] for name in names], np.int32)


def combinations(major: Ints, minor: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct (major, minor) in order, as two columns, and each row's place among them."""
    base = np.int64(minor.max(initial=0)) + 1
    keys, place = np.unique(major * base + minor, return_inverse=True)
    return (keys // base).astype(np.int32), (keys % base).astype(np.int32), place.astype(np.int32)


def sums(codes: Ints, values: ArrayLike, size: int = 0) -> Floats:
    """The sum of `values` for each code from 0 to the highest, or to `size` - 1."""
    return np.bincount(codes, np.asarray(values, np.float64), size).astype(np.float64, copy=False)


def ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """NaN wherever the divisor is not positive."""
    return np.asarray(np.divide(above, np.where(np.greater(below, 0), below, np.nan)))
