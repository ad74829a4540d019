"""A campaign's answers as arrays, encoded once and shared by every measure."""

from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from annot.agreement.arrays import ABSENT, Floats, Ints, combinations, encode, sums
from annot.agreement.overlaps import Overlaps
from annot.gold.counted import Study


class Entries(NamedTuple):
    """The gold: one entry for each substitute of each sentence, with the number of answers that hold it."""

    sentence: Ints
    word: Ints
    weight: Ints
    of_answer: Ints  # An answer a line: its entries, padded with ABSENT.
    mode: Ints  # By sentence: its heaviest entry; ABSENT if tied, or with fewer than two answers.


class AnswerSets:
    """Everything is numbered in sorted order, so that no result depends on the order of the input."""

    def __init__(
        self, given: Mapping[str, Mapping[str, Collection[str]]], targets: Mapping[str, str]
    ) -> None:
        """From sentence → annotator → lemmas, and the target word of each of these sentences."""
        self.sentences = sorted(given)
        # By sentence.
        self.target = encode([targets[item] for item in self.sentences])[1]
        self.answers = np.array([len(given[item]) for item in self.sentences], np.int64)
        # By answer, in order of sentence, then of annotator.
        self.sentence = np.repeat(np.arange(len(self.sentences)), self.answers)
        self.annotators, self.annotator = encode([name for s in self.sentences for name in sorted(given[s])])
        lemmas = [given[item][name] for item in self.sentences for name in sorted(given[item])]
        self.answer_set, distinct = pd.factorize(np.fromiter(lemmas, object))
        # A distinct set a line: its words in rising order, padded with ABSENT.
        sizes = np.array([len(each) for each in distinct], np.int64)
        filled = np.arange(sizes.max(initial=1)) < sizes[:, None]
        self.members = np.full(filled.shape, ABSENT, np.int32)
        self.words, self.members[filled] = encode(list(chain.from_iterable(distinct)))
        self.members.sort(axis=1)

    @cached_property
    def entries(self) -> Entries:
        of_answer = self.members[self.answer_set]
        answer, column = np.nonzero(of_answer != ABSENT)
        sentence, word, entry = combinations(self.sentence[answer], of_answer[answer, column])
        of_answer[answer, column] = entry
        weight = np.bincount(entry)
        leaders = np.flatnonzero(weight == pd.Series(weight).groupby(sentence).transform("max"))
        mode = np.full(len(self.sentences), ABSENT)
        mode[sentence[leaders]] = leaders
        mode[(np.bincount(sentence[leaders], minlength=len(mode)) > 1) | (self.answers < 2)] = ABSENT
        return Entries(sentence, word, weight, of_answer, mode)

    @cached_property
    def in_sentence(self) -> Overlaps:
        return Overlaps(self.members, self.answer_set, self.sentence)

    def by_sentence(self, values: ArrayLike) -> Floats:
        """From a value for each answer to their sum for each sentence."""
        return sums(self.sentence, values, len(self.sentences))


_encoded: WeakKeyDictionary[Study, dict[bool, AnswerSets]] = WeakKeyDictionary()


def encoded(study: Study, *, everyone: bool = False) -> AnswerSets:
    """The answers that count, or everyone's. A study never changes, so they are encoded once while it lives."""
    more = everyone and not all(person.counts for person in study.people.values())
    known = _encoded.setdefault(study, {})
    if more not in known:
        known[more] = AnswerSets(study.sets_of(study.answers) if more else study.sets, study.targets)
    return known[more]
