"""A target word's sentences against its substitutes, ordered so that its senses form blocks."""

from collections import Counter
from collections.abc import Collection
from itertools import chain

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage

from annot.gold.counted import Study

MAX_SENTENCES = 60
MAX_SUBSTITUTES = 28


def substitutes(study: Study, items: Collection[str]) -> pd.DataFrame:
    """How many `annotators` gave each substitute for each of these sentences."""
    numbers = {study.active[item].n for item in items}
    sets = study.sets_of(a for a in study.answers if a.sentence in numbers and study.left_out(a) is None)
    rows = [
        (item, word, count)
        for item in items
        for word, count in Counter(sorted(chain.from_iterable(sets[item].values()))).most_common()
    ]
    return pd.DataFrame(rows, columns=["item", "substitute", "annotators"])


def grid(table: pd.DataFrame) -> pd.DataFrame:
    """As much of that table as fits a chart, sentences down and substitutes across, in order."""
    shown = table[table["item"].isin(table["item"].unique()[:MAX_SENTENCES])]
    counts = shown.pivot_table("annotators", "item", "substitute", aggfunc="sum", fill_value=0)
    if len(counts) > 2:
        counts = counts.iloc[leaves_list(linkage(counts, "average", "braycurtis", optimal_ordering=True))]
    counts = counts[counts.sum().nlargest(MAX_SUBSTITUTES).index]
    centres = counts.mul(np.arange(len(counts)), axis=0).sum() / counts.sum()
    return counts[centres.sort_values(kind="stable").index]
