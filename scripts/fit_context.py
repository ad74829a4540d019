"""Fit the context baseline's weights: python scripts/fit_context.py SENTENCES GOLD LANGUAGE SYNONYMS…

The weights make a softmax over each sentence's candidates as close as can be to the gold's shares.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from annot import languages
from annot.campaign.sentences import with_own
from annot.task.baselines.context import Evidence, Reader
from annot.task.baselines.masked import DEFAULT_MODEL, MaskedModel
from annot.task.baselines.synonyms import Thesaurus
from exports.files import read_file
from exports.gold import read_gold
from exports.sentences import read_sentences
from exports.synonyms import read_synonyms

Case = tuple[NDArray[np.float64], NDArray[np.float64]]


def cases(sentences: str, gold: str, code: str, *lists: str) -> Iterator[Case]:
    """For each sentence, its candidates' evidence and their shares of the gold."""
    language = languages.load(code)
    weights = {line.item: dict(line.weights) for line in read_gold(read_file(Path(gold)))}
    read = read_sentences(read_file(Path(sentences))).sentences
    stored = [with_own(s, language) for s in read if weights.get(s.id)]
    sets = [read_synonyms(read_file(Path(name))) for name in lists]
    thesaurus = Thesaurus(language, [(s.lemma, s.pos) for s in stored], sets)
    reader = Reader(MaskedModel(DEFAULT_MODEL), thesaurus)
    for sentence in stored:
        if found := reader.evidence(sentence, thesaurus.spelt(sentence.lemma, sentence.pos)):
            given = weights[sentence.id]
            yield (
                np.array(list(found.values())),
                np.array([given.get(w, 0) for w in found]) / sum(given.values()),
            )


def fitted(known: list[Case]) -> Evidence:
    def loss(weights: NDArray[np.float64]) -> float:
        return -float(sum(shares @ log_softmax(evidence @ weights) for evidence, shares in known))

    return Evidence(*minimize(loss, np.zeros(len(Evidence._fields))).x.round(2).tolist())


if __name__ == "__main__":
    print(fitted(list(cases(*sys.argv[1:]))))
