"""A campaign's second round at one moment, and the graded gold as a pure function of it."""

import statistics
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlite_utils import Database

from annot.gold.counted import COMPARABLE, left_out
from db import people, ratings, sentences, settings
from db.connection import reading
from db.people import Person
from db.ratings import Pair, Rating
from db.sentences import Sentence
from db.settings import Settings
from exports.gold import GoldLine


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
                ratings.current(db),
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
    def gold(self) -> list[GoldLine]:
        weights = defaultdict(list)
        for pair in self.pool:
            if pair.mean:
                weights[pair.item].append((pair.substitute, pair.mean))
        return [
            GoldLine(s.id, s.target, tuple(weights[s.id])) for s in self.sentences.values() if s.id in weights
        ]

    @property
    def left(self) -> int:
        """How many ratings are still wanted."""
        return sum(max(self.settings.raters - pair.ratings, 0) for pair in self.pool)


def by_count(pool: Iterable[Graded], first_gold: Iterable[GoldLine]) -> list[tuple[float, float, int]]:
    """For each weight in the first gold, 0 included: the mean rating of such words, and how many there are."""
    weights = {(line.item, word): weight for line in first_gold for word, weight in line.weights}
    means = defaultdict(list)
    for pair in pool:
        if pair.mean is not None:
            means[weights.get((pair.item, pair.substitute), 0)].append(pair.mean)
    return [(weight, statistics.fmean(found), len(found)) for weight, found in sorted(means.items())]
