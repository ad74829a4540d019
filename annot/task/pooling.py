"""Choosing the (sentence, substitute) pairs of the second round."""

import statistics
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.campaign import language
from annot.campaign.settings import change
from annot.errors import Refusal
from annot.gold import releases
from annot.languages import Language, tidy
from annot.rounds.answer import lemmatise
from annot.rounds.round import RATINGS
from annot.scoring.guesses import Rewriter
from annot.sentence import Sentence
from annot.task import submissions
from db import ratings, sentences, settings
from db.connection import writing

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


def run_names(db: Database) -> list[str]:
    return [run.name for run in submissions.standing(db)]


def plan(db: Database, release_name: str | None, names: Collection[str], depth: int) -> Plan:
    """The words of a release's gold, and the first `depth` guesses of the runs with these names.

    Guesses are rewritten as the scorer rewrites them, so that each can earn the rating of its lemma.
    """
    release = releases.load(db, release_name)
    rules, spoken, known = settings.load(db), language.of(db), {s.id: s for s in sentences.active(db)}
    lemmas = spoken if rules.forms == "lemmas" or rules.lemmatise_runs else None
    as_rated = Rewriter(release.mapping(), lemmas)
    as_scored = as_rated if rules.lemmatise_runs else Rewriter(release.mapping())
    proposed = defaultdict(set, {line.item: {word for word, _ in line.weights} for line in release.gold()})
    # Words of the gold have been through review, and imported pairs are as typed: neither changes.
    settled = defaultdict(set, {item: set(words) for item, words in proposed.items()})
    for pair in release.pool():
        settled[pair.item].add(pair.substitute)
    for run in submissions.standing(db):
        for line in submissions.load(db, run).lines if run.name in names else ():
            guesses = as_scored.words(line.target, line.guesses, settled[line.item])[:depth]
            proposed[line.item].update(as_rated.words(line.target, guesses, settled[line.item]))
    pairs = {
        (s.n, tidy(w)) for item, s in known.items() for w in proposed[item] if _can_be_rated(w, s, spoken)
    }
    new = sorted(pairs.difference((pair.sentence, pair.substitute) for pair in ratings.pairs(db)))
    measured = statistics.median(ratings.log.durations(db) or [0]) / 1000
    seconds = measured or ASSUMED_SECONDS
    return Plan(depth, len(pairs), new, seconds, bool(measured), len(new) * rules.raters * seconds / 3600)


def open_round(db: Database, planned: Plan) -> int:
    """Add exactly the planned pairs, and count those that the pool still lacked."""
    with writing(db):
        added = ratings.add_pairs(db, planned.new)
        change(db, pool_depth=planned.depth)
        RATINGS.set_state(db, "open")
    return added


def unrated(db: Database) -> pd.DataFrame:
    return pd.DataFrame(ratings.unrated(db), columns=["pair", "item", "target", "substitute"])


def remove(db: Database, pairs: Collection[int]) -> int:
    """Take out those of these pairs that are still unrated. A round with nothing left to rate is paused."""
    with writing(db):
        removed = ratings.remove_unrated(db, pairs)
        if RATINGS.state(settings.load(db)) == "open" and not ratings.has_pairs(db):
            RATINGS.set_state(db, "paused")
    return removed


def _can_be_rated(word: str, sentence: Sentence, spoken: Language) -> bool:
    try:
        return lemmatise(word, sentence, spoken).lemma != sentence.own
    except Refusal:  # Punctuation, or far too long.
        return False
