"""Runs, baselines, annotators and ceilings scored against one gold."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from sqlite_utils import Database

from annot.campaign import language, sentences
from annot.gold import releases
from annot.gold.releases import Draft, Release
from annot.locale import Message
from annot.scoring import rules as rule_sets
from annot.scoring import semdis
from annot.scoring.ceilings import context_blind_run, perfect_run
from annot.scoring.rule_set import TEN, RuleSet
from annot.scoring.scorer import Scorer
from annot.scoring.scores import GROUPINGS, Score, by_column
from annot.scoring.significance import compare_runs
from annot.task import baselines, humans, submissions, tallies
from db import people, runs, settings
from db import sentences as stored_sentences
from db.runs import StoredRun
from exports.gold import with_forms
from exports.problems import shown
from exports.runs import Run

Kind = Literal["run", "baseline", "human", "ceiling"]
KINDS = {
    "run": Message("run"),
    "baseline": Message("baseline"),
    "human": Message("people"),
    "ceiling": Message("ceiling"),
}
OWN_NAMES = {
    ("human", "annotators"): Message("Mean annotator"),
    ("ceiling", "perfect"): Message("Perfect run"),
    ("ceiling", "context-blind"): Message("Best run blind to context"),
    ("baseline", "random"): Message("Synonyms at random"),
    ("baseline", "frequency"): Message("Synonyms by frequency"),
    ("baseline", "walk"): Message("Walk over synonyms"),
    ("baseline", "context"): Message("Language model"),
}
RANKED = ("run", "baseline")
_CEILINGS = {"perfect": perfect_run, "context-blind": context_blind_run}
# Equal scores reached by different sums may differ in their last digits.
_DIGITS_COMPARED = 12


class Basis(NamedTuple):
    """What a ranking goes by."""

    rules: str
    measure: str


class Entry(NamedTuple):
    kind: Kind
    score: Score
    stored: StoredRun | None = None
    key: str = ""  # That of its tallies.
    rated: float | None = None
    """Against a graded gold, the share of its first ten guesses that has a rating, 0 included."""


def usual_basis(release: Release, graded: bool, rules: str | None = None) -> Basis:
    """The rules that the gold shows, and their main measure. A graded gold reads best in scaled form."""
    chosen = rule_sets.named(rules) if rules else rule_sets.shown_by(release.gold(graded)) or semdis.RULES
    return Basis(chosen.name, "best_norm" if graded and "best_norm" in chosen.measures else chosen.shown[0])


def scorer_for(db: Database, release: Release, graded: bool, rules: RuleSet) -> Scorer:
    """Guesses were pooled under their lemmas, so against the ratings of a pool they count as lemmas."""
    spoken = language.of(db)
    pooled = graded and spoken.forms == "lemmas" and bool(release.pool())
    lemmatised = spoken.has_lemmas and (pooled or settings.load(db).lemmatise_runs)
    gold = (
        release.gold(graded)
        if rules.lemma_gold
        else with_forms(release.gold(graded), stored_sentences.every(db))
    )
    return Scorer(gold, rules, release.mapping(), language=spoken if lemmatised else None)


class Board:
    """It keeps scores and no guesses. `stored` limits the runs; `with_humans` adds the annotators' mean."""

    def __init__(
        self,
        db: Database,
        release: Release,
        graded: bool = False,
        rules: str | None = None,
        *,
        stored: Sequence[StoredRun] | None = None,
        with_humans: bool = True,
    ) -> None:
        self.release, self.graded = release, graded
        self.basis = usual_basis(release, graded, rules)
        self.scorer = scorer_for(db, release, graded, rule_sets.named(self.basis.rules))
        stored = submissions.standing(db) if stored is None else stored
        self._rated = (
            {(pair.item, pair.substitute) for pair in release.pool() if pair.mean is not None}
            if graded
            else None
        )
        ceilings = _CEILINGS if self.scorer.rules is semdis.RULES else ()
        self.entries = [self._entry(db, run) for run in (*stored, *baselines.current(db), *ceilings)]
        self.annotators = self._annotators(db) if with_humans and not graded else []
        if self.annotators:
            self.entries.append(Entry("human", humans.mean(self.annotators, self.scorer)))

    def add(self, run: Run) -> None:
        """Rank a run that is not stored."""
        self.entries.append(Entry("run", self.scorer.score(run), rated=self._share_rated(run)))

    def ranking(self, measure: str | None = None) -> pd.DataFrame:
        """Best first. `low` and `high` bound the measure; `level_with` has the ranks not significantly apart."""
        measure = measure or self.basis.measure
        frame = pd.DataFrame(
            {
                "run": e.score.run,
                "kind": e.kind,
                "n": e.stored and e.stored.n,
                "rated": e.rated,
                **self._measures(e),
            }
            for e in self.entries
        ).reindex(columns=["run", "kind", "n", "rated", *self.scorer.rules.measures])
        values = frame[measure].astype(float).round(_DIGITS_COMPARED)
        ranks = values.where(frame["kind"].isin(RANKED)).rank(method="min", ascending=False)
        comparison = compare_runs((entry.score for entry in self.entries), [measure])[measure]
        ranked = {int(row): int(ranks[row]) for row in np.flatnonzero(ranks.notna())}
        frame.insert(0, "rank", ranks.astype("Int64"))
        frame["low"] = [found and found.low for found in comparison.intervals]
        frame["high"] = [found and found.high for found in comparison.intervals]
        frame["level_with"] = [
            _spans(
                [rank for other, rank in ranked.items() if other != row and not comparison.differ(row, other)]
            )
            if row in ranked and found
            else None
            for row, found in enumerate(comparison.intervals)
        ]
        order = frame.assign(value=-values).sort_values(["value", "run"]).index
        numbers = dict.fromkeys([*self.scorer.rules.measures, "rated", "low", "high"], "float")
        return frame.loc[order].reset_index(drop=True).astype({**numbers, "n": "Int64"})

    def breakdown(self, db: Database, by: str, measure: str) -> pd.DataFrame:
        """By `pos`, `word` or one of the organiser's columns. The best run comes first."""
        group_of = GROUPINGS.get(by) or by_column(
            sentences.extra_columns(db).get(by.removeprefix("column:"), {})
        )
        systems = [entry for entry in self.entries if entry.kind in RANKED]
        rows = [
            (entry.score.run, entry.kind, group, figures[measure], figures["items"])
            for entry in sorted(systems, key=lambda entry: -(entry.score.figures[measure] or 0))
            for group, figures in sorted(entry.score.breakdown(group_of).items())
        ]
        return pd.DataFrame(rows, columns=["run", "kind", "group", "score", "sentences"]).astype(
            {"score": float}
        )

    def side_by_side(
        self, db: Database, a: Entry, b: Entry, measure: str
    ) -> tuple[pd.DataFrame, float | None]:
        """Two runs sentence by sentence, the widest differences first, and the p-value of their difference."""
        frame = pd.DataFrame([(s.item, s.target) for s in self.scorer.sentences], columns=["item", "target"])
        for side, entry in (("a", a), ("b", b)):
            frame[side] = entry.score.of_each_sentence(measure)
            guesses = self.scorer.guesses(self._run(db, entry.stored or entry.score.run))
            frame[f"guesses_{side}"] = [" ; ".join(map(shown, words[:TEN])) for words in guesses]
        frame["difference"] = (frame["a"] - frame["b"]).round(_DIGITS_COMPARED)
        frame = frame.dropna().sort_values("difference", key=lambda gaps: -gaps.abs(), kind="stable")
        return frame, compare_runs([a.score, b.score], [measure])[measure].p_values[0][1]

    def _entry(self, db: Database, source: StoredRun | str) -> Entry:
        """Of a stored run, or of the ceiling with this name."""
        stored, key = None if isinstance(source, str) else source, tallies.key(db, source)
        kind: Kind = stored.kind if stored else "ceiling"
        if not self._rated and (score := tallies.find(db, self.scorer, stored.name if stored else key, key)):
            return Entry(kind, score, stored, key)
        run = self._run(db, source)
        return Entry(kind, self.scorer.score(run), stored, key, self._share_rated(run))

    def _run(self, db: Database, source: StoredRun | str) -> Run:
        if isinstance(source, str):
            return _CEILINGS[source](self.release.gold(self.graded))
        return submissions.load(db, source)

    def _share_rated(self, run: Run) -> float | None:
        if not self._rated:  # An imported graded gold does not say which words were rated 0.
            return None
        pairs = zip(self.scorer.sentences, self.scorer.guesses(run), strict=True)
        rated = [
            (s.item, word) in self._rated for s, words in pairs for word in words[:TEN] if word != s.form
        ]
        return sum(rated) / len(rated) if rated else None

    def _annotators(self, db: Database) -> list[Score]:
        release, names = self.release, {person.pseudonym: person.name for person in people.everyone(db)}
        kept = (
            vars(release.study.settings) if isinstance(release, Draft) else release.facts.get("settings", {})
        )
        each = humans.each(
            release.given(), self.scorer, kept.get("min_judges", 1), kept.get("single_words", False)
        )
        return sorted(
            (replace(score, run=names.get(score.run, score.run)) for score in each), key=attrgetter("run")
        )

    def _measures(self, entry: Entry) -> dict[str, Any]:
        names = list(self.scorer.rules.measures)
        if entry.kind == "human":
            return dict(zip(names, humans.table(self.annotators)[names].astype(float).mean(), strict=True))
        return {name: entry.score.figures[name] for name in names}


def score_ahead(db: Database) -> None:
    """Keep the scores that the leaderboard opens on. Call it once a run, a baseline or a release is stored.

    Not under other rules than SemDis's, which read the sentences, nor for lemmas, which come from libraries:
    the signature covers neither.
    """
    name = releases.latest(db)
    if name is None or not runs.every(db) or settings.load(db).lemmatise_runs:
        return
    release = releases.find(db, name)
    if release.has("gold") and usual_basis(release, graded=False).rules == semdis.RULES.name:
        board = Board(db, release, with_humans=False)
        tallies.keep(db, board.scorer.signature, ((entry.key, entry.score) for entry in board.entries))


def two_golds(counted: pd.DataFrame, graded: pd.DataFrame, measure: str) -> tuple[pd.DataFrame, float | None]:
    """From two rankings: each system's score and rank on both golds, and Kendall's τ-b between them."""
    from scipy import stats  # Slow to import, and the ranking does without it.

    first, second = (
        ranking.dropna(subset="rank")[["run", "kind", measure, "rank"]].rename(columns={measure: "score"})
        for ranking in (counted, graded)
    )
    both = first.merge(second, on=["run", "kind"], suffixes=("_counted", "_graded"))
    if min(both["rank_counted"].nunique(), both["rank_graded"].nunique()) < 2:
        return both, None
    return both, float(
        stats.kendalltau(both["rank_counted"].tolist(), both["rank_graded"].tolist()).statistic
    )


def _spans(ranks: list[int]) -> str:
    """`1–4, 7`"""
    spans: list[list[int]] = []
    for rank in sorted(set(ranks)):
        if spans and spans[-1][-1] == rank - 1:
            spans[-1][1:] = [rank]
        else:
            spans.append([rank])
    return ", ".join("–".join(map(str, span)) for span in spans)
