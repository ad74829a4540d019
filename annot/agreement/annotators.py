"""Each annotator against the others, and annotators or groups against each other."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from annot.agreement.answer_sets import AnswerSets, encoded
from annot.agreement.arrays import ABSENT, ratio, sums
from annot.agreement.overlaps import hit, jaccard
from annot.gold.counted import Study


def with_others(study: Study) -> pd.DataFrame:
    """A row for each answer, whether it counts or not, set against the other answers that count.

    `overlap` is the sum of its Jaccard similarities with these `others`, and `hit_rate` the share of them
    that it has a word in common with. `others_hit_rate` is the same among themselves. Both need two others.
    """
    sets = encoded(study, everyone=True)
    named = {person.name: person for person in study.people.values()}
    among = np.array([named[name].counts for name in sets.annotators], bool)[sets.annotator]
    others = sets.by_sentence(among)[sets.sentence] - among
    hits = sets.in_sentence.with_others(hit, among)
    among_others = sets.by_sentence(hits * among)[sets.sentence] - 2 * hits * among
    return pd.DataFrame(
        {
            "person": np.array([named[name].n for name in sets.annotators], int)[sets.annotator],
            "others": others,
            "overlap": sets.in_sentence.with_others(jaccard, among),
            "hit_rate": np.where(others > 1, ratio(hits, others), np.nan),
            "others_hit_rate": ratio(among_others, others * (others - 1)),
        }
    )


def annotator_pairs(study: Study, names: Sequence[str]) -> pd.DataFrame:
    """Every two of these annotators, both ways round."""
    table = between(encoded(study, everyone=True), {name: name for name in names})
    return table[table["first"] != table["second"]].reset_index(drop=True)


def between(sets: AnswerSets, sides: Mapping[str, str]) -> pd.DataFrame:
    """Pairwise agreement of each side's answers with each side's, its own included.

    `sides` gives the side of some annotators. The work is one pass over the answers for each side.
    """
    names = sorted(set(sides.values()))
    side = pd.Index(names).get_indexer(pd.Index([sides.get(name) for name in sets.annotators]))
    side = side[sets.annotator]
    kept = side != ABSENT
    first_in_sentence = ~pd.DataFrame({"side": side, "sentence": sets.sentence}).duplicated().to_numpy()
    rows: list[tuple[str, str, int, int, float]] = []
    for number, second in enumerate(names):
        among = side == number
        others = sets.by_sentence(among)[sets.sentence] - among
        columns = first_in_sentence & (others > 0), others, sets.in_sentence.with_others(jaccard, among)
        items, pairs, overlap = (sums(side[kept], column[kept], len(names)) for column in columns)
        pairwise = ratio(overlap, pairs)
        pairs[number] /= 2  # Within a side, each pair was met from both ends.
        rows += zip(names, [second] * len(names), items.astype(int), pairs.astype(int), pairwise, strict=True)
    table = pd.DataFrame(rows, columns=["first", "second", "items", "pairs", "pairwise"])
    return table.sort_values(["first", "second"], ignore_index=True)
