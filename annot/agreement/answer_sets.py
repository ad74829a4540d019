"""A campaign's answers as arrays, encoded once and shared by every measure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from annot.agreement.arrays import ABSENT, Floats, Ints, combinations, encode, sums
from annot.agreement.overlaps import Overlaps, Similarity
from annot.gold.counted import Study


class Entries(NamedTuple):
    """The gold: one entry for each substitute of each sentence, with the number of answers that hold it."""

    sentence: Ints
    word: Ints
    weight: Ints
    of_answer: Ints  # An answer a line: its entries, then ABSENT.
    mode: Ints  # By sentence: its heaviest entry; ABSENT if tied, or with fewer than two answers.


@dataclass(frozen=True, eq=False)
class AnswerSets:
    """Everything is numbered in sorted order, so that no result depends on the order of the input."""

    sentences: tuple[str, ...]
    annotators: tuple[str, ...]
    words: tuple[str, ...]
    # By sentence.
    target: Ints
    answers: Ints
    # By answer, in order of sentence, then of annotator.
    sentence: Ints
    annotator: Ints
    answer_set: Ints
    # A distinct set a line: its words in rising order, then ABSENT.
    members: Ints

    @classmethod
    def of(cls, answers: Mapping[str, Mapping[str, frozenset[str]]], targets: Mapping[str, str]) -> Self:
        """Encode sentence → annotator → lemmas, with the target word of each of these sentences."""
        sentences = tuple(sorted(answers))
        given = [answers[sentence] for sentence in sentences]
        counts = np.fromiter(map(len, given), np.int64, len(given))
        sentence = np.repeat(np.arange(len(sentences)), counts)
        annotators, annotator = encode(list(chain.from_iterable(given)))
        words, members, answer_set = _encode_sets([lemmas for each in given for lemmas in each.values()])
        order = np.argsort(sentence * len(annotators) + annotator, kind="stable")
        target = encode([targets[sentence] for sentence in sentences])[1]
        return cls(
            sentences,
            annotators,
            words,
            target,
            counts,
            sentence,
            annotator[order],
            answer_set[order],
            members,
        )

    @cached_property
    def entries(self) -> Entries:
        of_answer = self.members[self.answer_set]
        answer, column = np.nonzero(of_answer != ABSENT)
        sentence, word, entry = combinations(self.sentence[answer], of_answer[answer, column])
        of_answer[answer, column] = entry
        weight = np.bincount(entry)
        heaviest = np.zeros(len(self.sentences), np.int64)
        np.maximum.at(heaviest, sentence, weight)
        leaders = np.flatnonzero(weight == heaviest[sentence])
        mode = np.full(len(self.sentences), ABSENT)
        mode[sentence[leaders]] = leaders
        mode[(np.bincount(sentence[leaders], minlength=len(mode)) > 1) | (self.answers < 2)] = ABSENT
        return Entries(sentence, word, weight, of_answer, mode)

    @cached_property
    def in_sentence(self) -> Overlaps:
        return Overlaps.of(self.members, self.answer_set, self.sentence)

    def sentence_totals(self, similarity: Similarity) -> Floats:
        """By sentence, the sum of a similarity over its ordered pairs of answers."""
        return sums(self.sentence, self.in_sentence.with_others(similarity), len(self.sentences))


_encoded: WeakKeyDictionary[Study, AnswerSets] = WeakKeyDictionary()


def encoded(study: Study) -> AnswerSets:
    """The answers that count. A study never changes, so they are encoded once for as long as it lives."""
    if study not in _encoded:
        _encoded[study] = AnswerSets.of(study.sets, study.targets)
    return _encoded[study]


def _encode_sets(sets: Sequence[frozenset[str]]) -> tuple[tuple[str, ...], Ints, Ints]:
    """The words, the distinct sets as lines of word numbers, and the line of each set."""
    sizes = np.fromiter(map(len, sets), np.int64, len(sets))
    words, word = encode(list(chain.from_iterable(sets)))
    width = int(sizes.max(initial=1))
    filled = np.arange(width) < sizes[:, None]
    lines = np.full((len(sets), width), len(words))
    lines[filled] = word
    lines.sort(axis=1)
    line = np.unique(lines[:, 0], return_inverse=True)[1]
    for column in lines.T[1:]:
        line = combinations(line, column)[2]
    members = np.empty((line.max(initial=-1) + 1, width), np.int64)
    members[line] = np.where(filled, lines, ABSENT)
    return words, members, line
