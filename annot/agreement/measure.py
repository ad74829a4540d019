"""A figure, or the reason why there is none."""

from typing import NamedTuple

from annot.locale import Message


class Measure(NamedTuple):
    """`value` is None exactly when there is a `reason`.

    Where a 95% interval was asked of a defined value, it is `low` to `high`, or `no_interval` says why not.
    """

    value: float | None
    reason: Message | None = None
    low: float | None = None
    high: float | None = None
    no_interval: Message | None = None
