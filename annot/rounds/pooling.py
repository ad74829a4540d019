"""Choosing the (sentence, substitute) pairs of the second round."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sqlite_utils import Database

from annot.campaign.settings import change
from annot.errors import Refusal
from annot.gold.editions import Edition
from annot.rounds import progress
from annot.rounds.answer import lemmatise
from annot.scoring.rules import mapping_by_target
from annot.scoring.scores import top_guesses
from db import ratings, sentences, settings
from db.connection import writing
from db.sentences import Sentence
from exports.runs import Run

ASSUMED_SECONDS = 3.0  # For one rating, until the campaign has timed its own.


class Plan(NamedTuple):
    pairs: int
    new_pairs: int
    new: dict[int, set[str]]  # By sentence number.
    seconds_each: float
    measured: bool
    hours: float


class Pooler:
    """Turns guesses into the words that raters see: mapped, lemmatised, and never the target."""

    def __init__(self, db: Database, edition: Edition) -> None:
        self.sentences = {sentence.id: sentence for sentence in sentences.active(db)}
        self._language = settings.load(db).language
        self._mapping = mapping_by_target(edition.mapping())
        self._lemmas: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        # Words of the gold have been through review, and imported pairs are as typed: neither changes.
        self._settled = defaultdict(set, {line.item: set(dict(line.weights)) for line in edition.gold()})
        for pair in edition.pool():
            self._settled[pair.item].add(pair.substitute)

    def guesses(self, run: Run, depth: int) -> Iterator[tuple[str, tuple[str, ...]]]:
        return (
            found for found in top_guesses(run, self._mapping, depth).items() if found[0] in self.sentences
        )

    def words(self, item: str, guesses: Collection[str]) -> list[str]:
        sentence, settled = self.sentences[item], self._settled[item]
        own, known = sentence.own, self._lemmas[sentence.target, sentence.form]
        for guess in set(guesses).difference(known):
            known[guess] = self._lemma(guess, sentence)
        lemmas = [guess if guess in settled else known[guess] for guess in guesses if known[guess] != own]
        mapped = self._mapping.get(sentence.target.lower(), {})
        return [word for word in map(mapped.get, lemmas, lemmas) if word != own]

    def _lemma(self, guess: str, sentence: Sentence) -> str:
        try:
            return lemmatise(guess, sentence, self._language).lemma
        except Refusal:  # Punctuation, or far too long: nothing that a person could rate.
            return sentence.own


def plan(db: Database, edition: Edition, runs: Iterable[Run], depth: int) -> Plan:
    pooler = Pooler(db, edition)
    known = pooler.sentences
    proposed = defaultdict(set, {s.item: set(dict(s.weights)) for s in edition.gold() if s.item in known})
    for run in runs:
        for item, guesses in pooler.guesses(run, depth):
            proposed[item].update(guesses)
    new = {known[item].n: set(pooler.words(item, guesses)) for item, guesses in proposed.items()}
    pairs = sum(map(len, new.values()))
    for pair in ratings.pairs(db):
        new.get(pair.sentence, set()).discard(pair.substitute)
    added, measured = sum(map(len, new.values())), progress.median_seconds(ratings.current(db))
    seconds = measured or ASSUMED_SECONDS
    return Plan(pairs, added, new, seconds, bool(measured), added * settings.load(db).raters * seconds / 3600)


def open_round(db: Database, planned: Plan) -> None:
    with writing(db):
        ratings.add_pairs(db, ((n, word) for n in sorted(planned.new) for word in sorted(planned.new[n])))
        change(db, ratings_round="open")
