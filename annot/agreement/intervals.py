"""95% intervals for the four measures, by resampling target words, or the sentences of a lone target."""

import math
from typing import NamedTuple

import numpy as np

from annot.agreement.answer_sets import AnswerSets
from annot.agreement.arrays import ABSENT, Floats, Ints, combinations, ratio, sums
from annot.agreement.totals import Totals, add_up, alike_in_block
from annot.scoring import bootstrap

FEWEST_UNITS = 5
RESAMPLES = 1000
_PARTS_AT_ONCE = 100  # The resamples of a part take 100 kB.


class _Pairs(NamedTuple):
    """A unit's share in the expected disagreement of alpha_masi."""

    alike_inside: Floats
    answers_squared: Floats
    alike_across: Floats
    pairs_across: Floats


def bounds(sets: AnswerSets, totals: Totals, alike: Floats, part: Ints, parts: int) -> Floats:
    """By [end, measure, part]; NaN where there is none. `totals`, `alike` and `part` are by sentence."""
    unit_part, unit = _units(sets, part, parts)
    size, kept = len(unit_part), unit != ABSENT
    own = add_up(totals, unit, size)
    inside = sums(unit[kept], alike_in_block(sets, unit)[kept], size)
    others = sums(unit_part, own.answers, parts)[unit_part] - own.answers
    pairs = _Pairs(inside, own.answers**2, sums(unit[kept], alike[kept], size) - inside, own.answers * others)
    columns = np.array([*own, *pairs])

    counts = np.bincount(unit_part, minlength=parts)
    first = np.cumsum(counts) - counts
    units = np.array([counts, sums(unit_part, own.items_with_mode > 0, parts), counts, counts])
    ends = np.full((2, *units.shape), np.nan)
    for count in np.unique(counts[counts >= FEWEST_UNITS]):
        same = np.flatnonzero(counts == count)
        for batch in np.array_split(same, math.ceil(len(same) / _PARTS_AT_ONCE)):
            members = first[batch, None] + np.arange(count)
            ends[:, :, batch] = bootstrap.interval(_resampled_measures(columns[:, members]), units[:, batch])
    # An interval of no width would claim certainty from a sample that merely shows no variation.
    ends[:, (units < FEWEST_UNITS) | np.isclose(ends[0], ends[1], rtol=0, atol=1e-9)] = np.nan
    return ends


def _units(sets: AnswerSets, part: Ints, parts: int) -> tuple[Ints, Ints]:
    """Each unit's part and each sentence's unit: its target word, or itself if the part has only one."""
    kept = np.flatnonzero(part != ABSENT)
    targets = np.bincount(combinations(part[kept], sets.target[kept])[0], minlength=parts)
    unit = np.full(len(part), ABSENT)
    key = np.where(targets[part[kept]] > 1, sets.target[kept], kept)
    unit_part, _, unit[kept] = combinations(part[kept], key)
    return unit_part, unit


def _resampled_measures(columns: Floats) -> Floats:
    """The measures by [measure, part, resample], from the units' sums by [sum, part, unit]."""
    fields = len(Totals._fields)
    drawn = bootstrap.resample(columns, RESAMPLES)
    totals, pairs = Totals(*drawn[:fields]), _Pairs(*drawn[fields:])
    whole = _Pairs(*columns[fields:].sum(axis=-1, keepdims=True))
    # A unit drawn twice must not be compared with its own copy: chance agreement would rise and α fall.
    # Pairs across draws get the mean similarity across distinct units instead, which moves with the draw
    # twice as much as the drawn units' own mean does, because a pair has two ends (Hájek projection).
    across = 2 * pairs.alike_across / pairs.pairs_across - ratio(whole.alike_across, whole.pairs_across)
    alike = pairs.alike_inside + across.clip(0, 1) * (totals.answers**2 - pairs.answers_squared)
    # The krippendorff package takes one table at a time, and there are a thousand for each part.
    no = totals.choices - totals.yes
    choice = 1 - ratio(totals.choice_disagreement * (totals.choices - 1), totals.yes * no)
    return np.array([totals.pairwise(), totals.mode_agreement(), totals.alpha_masi(alike), choice])
