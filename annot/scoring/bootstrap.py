"""The bootstrap of scores and of agreement. Its units are target words, whose sentences move together."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

SEED = 2014
LEVEL = 0.05
_DRAWS_AT_ONCE = 2**18

Floats = NDArray[np.float64]


def resample(sums: Floats, resamples: int = 1000) -> Floats:
    """From sums by [..., unit] to sums by [..., resample], each over as many units drawn with replacement.

    The draws depend on the number of units alone, so one row's result never depends on the other rows.
    """
    units = sums.shape[-1]
    blocks = []
    for drawn in _draws(units, units, resamples):
        cells = drawn + units * np.arange(len(drawn))[:, None]
        blocks.append(_weighted(sums, np.bincount(cells.ravel(), minlength=drawn.size).reshape(drawn.shape)))
    return np.concatenate(blocks, axis=-1)


def random_halves(sums: Floats, resamples: int) -> Floats:
    """As `resample`, over the units that the toss of a coin picks."""
    return np.concatenate([_weighted(sums, coins) for coins in _draws(2, sums.shape[-1], resamples)], axis=-1)


def interval(resampled: Floats, units: ArrayLike) -> tuple[Floats, Floats]:
    """The 95% bounds of values by [..., resample]. NaN is passed over, and given for fewer than two units.

    Cutting 2.5% at each end is too much for few units, so the percentiles are expanded (Hesterberg 2015).
    """
    from scipy import special  # Slow to import, and a plain score does without it.

    count = np.maximum(units, 2)
    tail = special.ndtr(np.sqrt(count / (count - 1)) * special.stdtrit(count - 1, LEVEL / 2))
    ordered = np.sort(resampled, axis=-1)
    last = np.count_nonzero(~np.isnan(ordered), axis=-1) - 1
    skipped = (tail * last).astype(np.int64)
    ends = np.take_along_axis(ordered, np.stack([skipped, last - skipped], axis=-1), axis=-1)
    enough = np.asarray(units) >= 2
    return np.where(enough, ends[..., 0], np.nan), np.where(enough, ends[..., 1], np.nan)


def _draws(choices: int, units: int, resamples: int) -> Iterator[NDArray[np.int64]]:
    """A number below `choices` for each resample and unit, in blocks that keep memory flat."""
    random = np.random.default_rng(SEED)
    rows = max(1, _DRAWS_AT_ONCE // units)
    for start in range(0, resamples, rows):
        yield random.integers(choices, size=(min(rows, resamples - start), units))


def _weighted(sums: Floats, times: NDArray[np.int64]) -> Floats:
    # Not `@`: on a busy server, BLAS's threads wait on each other for seconds.
    product: Floats = np.einsum("...u,ru->...r", np.ascontiguousarray(sums), times.astype(float))
    return product
