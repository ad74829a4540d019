"""Choosing the (sentence, substitute) pairs of the second round."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.campaign import language
from annot.campaign.settings import change
from annot.errors import Refusal
from annot.gold.releases import Release
from annot.rounds.answer import lemmatise
from annot.rounds.progress import median_seconds
from annot.rounds.round import RATINGS
from annot.scoring.rules import mapping_by_target
from annot.scoring.scores import top_guesses
from annot.task import submissions
from db import ratings, runs, sentences, settings
from db.connection import reading, writing
from db.sentences import Sentence
from exports.runs import Run

ASSUMED_SECONDS = 3.0  # For one rating, until the campaign has timed its own.


class Plan(NamedTuple):
    depth: int
    pairs: int
    new: list[tuple[int, str]]  # The number of a sentence, and a substitute.
    seconds_each: float
    measured: bool
    hours: float

    @property
    def new_pairs(self) -> int:
        return len(self.new)


class Pooler:
    """Turns guesses into the words that raters see: mapped, lemmatised, and never the target."""

    def __init__(self, db: Database, release: Release) -> None:
        rules = settings.load(db)
        self.sentences = {sentence.id: sentence for sentence in sentences.active(db)}
        self._language, self._lemmatised = language.of(db, rules), rules.lemmatise_runs
        self._mapping = mapping_by_target(release.mapping())
        self._lemmas: dict[tuple[str, str, str], str] = {}
        # Words of the gold have been through review, and imported pairs are as typed: neither changes.
        self._settled = {(line.item, word) for line in release.gold() for word, _ in line.weights}
        self._settled |= {(pair.item, pair.substitute) for pair in release.pool()}

    def guesses(self, run: Run, depth: int) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each sentence's first guesses, counted as the scorer will count them."""
        found = top_guesses(self.as_rated(run) if self._lemmatised else run, self._mapping, depth)
        return ((item, guesses) for item, guesses in found.items() if item in self.sentences)

    def words(self, item: str, guesses: Collection[str]) -> list[str]:
        return [word for guess in guesses if (word := self._word(item, guess))]

    def as_rated(self, run: Run) -> Run:
        """The run with each guess as raters saw it, so that it can earn their rating."""
        lines = [
            line._replace(guesses=tuple(self._word(line.item, guess) or guess for guess in line.guesses))
            if line.item in self.sentences
            else line
            for line in run.lines
        ]
        return run._replace(lines=lines)

    def _word(self, item: str, guess: str) -> str | None:
        sentence = self.sentences[item]
        mapped = self._mapping.get(sentence.target.lower(), {})
        guess = mapped.get(guess, guess)
        if (lemma := self._lemma(guess, sentence)) == sentence.own:
            return None
        word = guess if (item, guess) in self._settled else mapped.get(lemma, lemma)
        return None if word == sentence.own else word

    def _lemma(self, guess: str, sentence: Sentence) -> str:
        key = (sentence.target, sentence.form, guess)
        if key not in self._lemmas:
            try:
                self._lemmas[key] = lemmatise(guess, sentence, self._language).lemma
            except Refusal:  # Punctuation, or far too long: nothing that a person could rate.
                self._lemmas[key] = sentence.own
        return self._lemmas[key]


def run_names(db: Database) -> list[str]:
    return [run.name for run in runs.every(db) if not run.withdrawn]


def plan(db: Database, release: Release, names: Collection[str], depth: int) -> Plan:
    """The words of a release's gold, and the first `depth` guesses of the runs with these names."""
    pooler = Pooler(db, release)
    proposed = defaultdict(set, {line.item: set(dict(line.weights)) for line in release.gold()})
    for run in runs.every(db):
        if run.name in names:
            for item, guesses in pooler.guesses(submissions.load(db, run), depth):
                proposed[item].update(guesses)
    pairs = {
        (s.n, word) for item, s in pooler.sentences.items() for word in pooler.words(item, proposed[item])
    }
    new = sorted(pairs.difference((pair.sentence, pair.substitute) for pair in ratings.pairs(db)))
    measured = median_seconds(ratings.current(db))
    seconds = measured or ASSUMED_SECONDS
    return Plan(
        depth, len(pairs), new, seconds, bool(measured), len(new) * settings.load(db).raters * seconds / 3600
    )


def open_round(db: Database, planned: Plan) -> int:
    """Add exactly the planned pairs, and count those that the pool still lacked."""
    with writing(db):
        added = ratings.add_pairs(db, planned.new)
        change(db, pool_depth=planned.depth)
        RATINGS.set_state(db, "open")
    return added


def unrated(db: Database) -> pd.DataFrame:
    with reading(db):
        rated, known = {mark.task for mark in ratings.log.marks(db)}, {s.n: s for s in sentences.active(db)}
        pairs = [pair for pair in ratings.pairs(db) if pair.n not in rated and pair.sentence in known]
    rows = [(pair.n, known[pair.sentence].id, known[pair.sentence].target, pair.substitute) for pair in pairs]
    return pd.DataFrame(rows, columns=["pair", "item", "target", "substitute"])


def remove(db: Database, pairs: Collection[int]) -> int:
    """Take out those of these pairs that are still unrated. A round with nothing left to rate is paused."""
    with writing(db):
        removed = ratings.remove_unrated(db, pairs)
        if RATINGS.state(settings.load(db)) == "open" and not ratings.has_pairs(db):
            RATINGS.set_state(db, "paused")
    return removed
