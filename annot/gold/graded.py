"""A campaign's second round at one moment, and the graded gold as a pure function of it."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlite_utils import Database

from annot.gold.counted import COMPARABLE, left_out
from annot.sentence import Sentence
from db import people, ratings, sentences, settings
from db.connection import reading
from db.people import Person
from db.ratings import Pair, Rating
from db.settings import Settings
from exports.gold import Gold, GoldLine


class Graded(NamedTuple):
    """A pair of the pool. `mean` is None if it was never rated, which is not a mean of 0."""

    item: str
    substitute: str
    mean: float | None
    ratings: int


@dataclass(frozen=True, eq=False)
class Grading:
    settings: Settings
    sentences: dict[int, Sentence]
    people: dict[int, Person]
    pairs: dict[int, Pair]
    ratings: list[Rating]
    held: int

    @classmethod
    def load(cls, db: Database) -> "Grading":
        with reading(db):
            pairs = {pair.n: pair for pair in ratings.pairs(db)}
            pooled = sentences.numbered(db, list({pair.sentence for pair in pairs.values()}))
            return cls(
                settings.load(db),
                {sentence.n: sentence for sentence in pooled},
                {person.n: person for person in people.everyone(db)},
                pairs,
                ratings.log.current(db),
                ratings.count_held(db),
            )

    @cached_property
    def keys(self) -> dict[int, tuple[str, str]]:
        """The sentence id and the substitute of each pair whose sentence is not withdrawn."""
        found = ((n, self.sentences[pair.sentence], pair.substitute) for n, pair in self.pairs.items())
        return {n: (sentence.id, word) for n, sentence, word in found if not sentence.withdrawn}

    @cached_property
    def given(self) -> dict[tuple[str, str], dict[str, int]]:
        """By pair and rater, the ratings that count. Gold and agreement both start here."""
        return self._by_pair([None])

    @cached_property
    def comparable(self) -> dict[tuple[str, str], dict[str, int]]:
        """The ratings that count, and those of groups that stay out of the gold."""
        return self._by_pair(COMPARABLE)

    def left_out(self, rating: Rating) -> str | None:
        return left_out(self.people[rating.person], self.sentences[self.pairs[rating.pair].sentence])

    def _by_pair(self, reasons: Collection[str | None]) -> dict[tuple[str, str], dict[str, int]]:
        result: dict[tuple[str, str], dict[str, int]] = {key: {} for key in self.keys.values()}
        for rating in self.ratings:
            if rating.rating is not None and self.left_out(rating) in reasons:
                result[self.keys[rating.pair]][self.people[rating.person].name] = rating.rating
        return result

    @cached_property
    def pool(self) -> list[Graded]:
        return [
            Graded(*key, sum(given.values()) / len(given) if given else None, len(given))
            for key, given in self.given.items()
        ]

    @cached_property
    def gold(self) -> Gold:
        weights = defaultdict(list)
        for pair in self.pool:
            if pair.mean:
                weights[pair.item].append((pair.substitute, pair.mean))
        lines = [
            GoldLine(s.id, s.target, tuple(weights[s.id])) for s in self.sentences.values() if s.id in weights
        ]
        return Gold("graded", lines, votes=self._votes())

    def _votes(self) -> dict[str, dict[str, tuple[int, int]]]:
        """For Swords, whose judges say yes or no: a rating above the middle of the scale is a yes."""
        middle = statistics.mean(self.settings.grades)
        votes: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
        for (item, word), given in self.given.items():
            if given:
                votes[item][word] = sum(rating > middle for rating in given.values()), len(given)
        return dict(votes)

    @property
    def under_rated(self) -> int:
        """The pairs that fewer raters have seen than the settings ask for."""
        seen = Counter(rating.pair for rating in self.ratings if self.left_out(rating) is None)
        return sum(seen[n] < self.settings.raters for n in self.keys)
