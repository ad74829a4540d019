"""How well people do at the task: each annotator's answers as a run, against the gold of the others."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

import numpy as np
import pandas as pd

from annot.gold.counted import has_space
from annot.scoring.scorer import Scorer
from annot.scoring.scores import Score

Given = Mapping[str, Mapping[str, tuple[str, ...]]]
"""By sentence id and annotator, the words that count, in the order typed."""


def each(given: Given, scorer: Scorer, min_judges: int = 1, single_words: bool = False) -> list[Score]:
    """A score for each annotator, on the sentences that they share with someone. The others' gold is built
    like the whole one."""
    rules, sentences, tallies = scorer.rules, defaultdict(list), defaultdict(list)
    for sentence in scorer.sentences:
        answers = given.get(sentence.item, {})
        counts = Counter(word for word in chain(*answers.values()) if not (single_words and has_space(word)))
        for name, own in answers.items():
            others = [
                (word, n) for word, count in counts.items() if (n := count - (word in own)) >= min_judges
            ]
            if own and others:
                sentences[name].append(sentence)
                tallies[name].append(rules.tally(sentence._replace(weights=tuple(others)), own))
    return [
        Score(name, rules, scorer.signature, sentences[name], np.array(rows, dtype=float))
        for name, rows in sorted(tallies.items())
    ]


def mean(scores: list[Score], scorer: Scorer) -> Score:
    """One score in which each annotator weighs the same, however many sentences they answered."""
    place = {sentence.item: row for row, sentence in enumerate(scorer.sentences)}
    tallies = np.zeros((len(place), len(scorer.rules.tallies)))
    for score in scores:
        tallies[[place[sentence.item] for sentence in score.sentences]] += score.tallies / len(
            score.sentences
        )
    return replace(scores[0], run="annotators", sentences=scorer.sentences, tallies=tallies)


def table(scores: list[Score]) -> pd.DataFrame:
    return pd.DataFrame([{"annotator": score.run, **score.figures} for score in scores])
