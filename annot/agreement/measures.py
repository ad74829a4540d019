"""The four measures of agreement, for each part of a campaign taken as if it were alone."""

import krippendorff
import numpy as np
import pandas as pd

from annot.agreement.answer_sets import AnswerSets
from annot.agreement.arrays import ABSENT, Floats, Ints, sums
from annot.agreement.intervals import bounds
from annot.agreement.totals import Totals, add_up, alike_in_block, sentence_totals

MEASURES = ("pairwise", "mode_agreement", "alpha_masi", "alpha_choice")


def measured(sets: AnswerSets, part: Ints, parts: int, *, intervals: bool = True) -> pd.DataFrame:
    """A row for each part. `part` numbers the part of each sentence.

    `items` counts the sentences with two answers or more, and `pairs` their pairs of answers.
    """
    by_sentence = sentence_totals(sets, part)
    part = np.where(sets.answers > 1, part, ABSENT)
    alike, kept = alike_in_block(sets, part), part != ABSENT
    totals = add_up(by_sentence, part, parts)
    values = (
        totals.pairwise(),
        totals.mode_agreement(),
        totals.alpha_masi(sums(part[kept], alike[kept], parts)),
        _alpha_choice(sets, part, totals),
    )
    counts = {"items": totals.items, "pairs": totals.pairs, "items_with_mode": totals.items_with_mode}
    table = pd.DataFrame(counts).astype(int)
    ends = bounds(sets, by_sentence, alike, part, parts) if intervals else np.full((2, 4, parts), np.nan)
    for name, value, low, high in zip(MEASURES, values, *ends, strict=True):
        table[name] = value
        table[f"{name}_low"], table[f"{name}_high"] = np.where(np.isnan(value), np.nan, [low, high])
    return table


def _alpha_choice(sets: AnswerSets, part: Ints, totals: Totals) -> Floats:
    yes, answers = sets.entries.weight, sets.answers[sets.entries.sentence]
    votes = np.column_stack([answers - yes, yes])
    entry_part = part[sets.entries.sentence]
    entries_of = pd.Series(entry_part).groupby(entry_part).indices
    alphas = np.full(len(totals.items), np.nan)
    for number in np.flatnonzero(totals.choices > totals.yes):
        given = votes[entries_of[number]]
        # Units where everyone says no weigh the same apart or as one, and are by far the most numerous.
        counts = np.vstack([given, [int(totals.choices[number]) - given.sum(), 0]])
        alphas[number] = krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")
    return alphas
