"""The sentences, with how far the annotators agree on each."""

import numpy as np
import pandas as pd
from sqlite_utils import Database

from annot.agreement.answer_sets import encoded
from annot.agreement.arrays import ABSENT, ratio, sums
from annot.agreement.overlaps import jaccard
from annot.agreement.reading import excerpt
from annot.campaign.sentences import corrections
from annot.gold.counted import Study
from annot.languages.text import unaccented, unligated

_REACH = 85  # Characters on each side of the target: a cell has room for three lines.


def by_sentence(db: Database, study: Study) -> pd.DataFrame:
    """Every sentence, the most disputed first. `entropy` is in bits. A withdrawn sentence has no figures."""
    sets = encoded(study)
    entries, size = sets.entries, len(sets.sentences)
    share = entries.weight / sums(entries.sentence, entries.weight, size)[entries.sentence]
    entropy = sums(entries.sentence, -share * np.log2(share), size)
    overlap = sets.by_sentence(sets.in_sentence.with_others(jaccard))
    table = pd.DataFrame(
        {
            "answers": sets.answers,
            "pairwise": ratio(overlap, sets.answers * (sets.answers - 1)),
            "entropy": np.where(sets.answers > 1, entropy, np.nan),
            "mode": [None if entry == ABSENT else sets.words[entries.word[entry]] for entry in entries.mode],
        },
        index=pd.Index(sets.sentences, dtype="str"),
    )
    corrected = set(corrections(db)["item"])
    listed = pd.DataFrame(
        [
            (s.id, s.target, excerpt(s, _REACH), bool(s.withdrawn), s.id in corrected)
            for s in study.sentences.values()
        ],
        columns=["item", "target", "excerpt", "withdrawn", "corrected"],
    )
    found = listed.join(table.astype({"answers": "Int64", "mode": "str"}), on="item")
    return found.sort_values(["pairwise", "entropy"], ascending=[True, False], ignore_index=True)


def search(study: Study, query: str) -> list[str]:
    """The id that this is or, failing that, the sentences that hold every word, whatever its case or accents."""
    words, sentences = _plain(query).split(), study.sentences.values()
    if exact := [sentence.id for sentence in sentences if sentence.id == query.strip()]:
        return exact
    texts = {s.id: _plain(f"{s.id} {s.target} {''.join(s.parts)}") for s in sentences}
    return [item for item, text in texts.items() if all(word in text for word in words)]


def _plain(text: str) -> str:
    return unaccented(unligated(text.casefold())).replace("’", "'")
