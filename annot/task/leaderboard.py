"""Runs, baselines and ceilings scored against one gold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sqlite_utils import Database

from annot.errors import Refusal
from annot.gold.counted import Study
from annot.gold.editions import Edition
from annot.rounds.pooling import Pooler
from annot.scoring.ceilings import context_blind_run, perfect_run
from annot.scoring.rankings import kendall_tau
from annot.scoring.rules import OOT_GUESSES, prepare_gold
from annot.scoring.scores import Measure, Score, score_run
from annot.scoring.significance import Interval, compare_runs
from annot.task import baselines, submissions
from annot.task.baselines import synonyms
from db import runs
from exports.runs import Run, RunLine

Kind = Literal["run", "baseline", "ceiling"]


class Entry(NamedTuple):
    kind: Kind
    run: Run
    score: Score


class Standing(NamedTuple):
    """Ceilings see the gold, and have no rank. `level_with` holds the ranks that do not differ significantly."""

    entry: Entry
    rank: int | None
    value: float | None
    interval: Interval | None
    level_with: list[int] | None


def contestants(db: Database, *, submitted: bool = True) -> list[tuple[Kind, Run]]:
    """The runs, and the baselines that the campaign has the lists for."""
    stored = [run for run in runs.every(db) if submitted and not run.withdrawn]
    found: list[tuple[Kind, Run]] = [("run", submissions.load(db, run)) for run in stored]
    for method in synonyms.METHODS:
        try:
            found.append(("baseline", baselines.baseline(db, method)))
        except Refusal:
            continue
    return found


def score_all(field: Sequence[tuple[Kind, Run]], edition: Edition, graded: bool) -> list[Entry]:
    """Empty if the edition has no such gold."""
    if not edition.gold(graded):
        return []
    gold = prepare_gold(edition.gold(graded), edition.mapping())
    ceilings: list[tuple[Kind, Run]] = [("ceiling", make(gold)) for make in (perfect_run, context_blind_run)]
    return [Entry(kind, run, score_run(run, gold)) for kind, run in [*field, *ceilings]]


def standings(entries: Sequence[Entry], measure: Measure) -> list[Standing]:
    ordered = sorted(entries, key=lambda entry: (-(_value(entry, measure) or 0), entry.run.name))
    comparison = compare_runs([entry.score for entry in ordered], measure)
    values = [_value(entry, measure) for entry in ordered]
    ranked = {
        i: value for i, value in enumerate(values) if ordered[i].kind != "ceiling" and value is not None
    }
    ranks = {i: 1 + sum(other > value for other in ranked.values()) for i, value in ranked.items()}
    result = []
    for i, entry in enumerate(ordered):
        tested = i in ranks and comparison.intervals[i] is not None
        level = (
            [rank for j, rank in ranks.items() if j != i and not comparison.differ(i, j)] if tested else None
        )
        result.append(Standing(entry, ranks.get(i), values[i], comparison.intervals[i], level))
    return result


def rated_shares(db: Database, edition: Edition, entries: Sequence[Entry]) -> list[float | None]:
    """For each entry, the share of its first ten guesses that has a rating, 0 included."""
    rated = {pair[:2] for pair in edition.pool() if pair.mean is not None}
    if not rated:  # An imported graded gold does not say which words were rated 0.
        return [None] * len(entries)
    pooler = Pooler(db, edition)

    def share(run: Run) -> float | None:
        guessed = pooler.guesses(run, OOT_GUESSES)
        found = [(item, word) in rated for item, guesses in guessed for word in pooler.words(item, guesses)]
        return sum(found) / len(found) if found else None

    return [share(entry.run) for entry in entries]


def ranking_change(counted: Sequence[Entry], graded: Sequence[Entry], measure: Measure) -> float | None:
    """Kendall's τ between the rankings of the same runs and baselines on the two golds."""
    pairs = [
        (first, second)
        for a, b in zip(counted, graded, strict=True)
        if a.kind != "ceiling" and (first := _value(a, measure)) is not None
        if (second := _value(b, measure)) is not None
    ]
    return kendall_tau([first for first, _ in pairs], [second for _, second in pairs])


def annotators_against_others(study: Study) -> Iterator[Score]:
    """Each annotator's answers as a run, against the gold of the others, on the sentences they share."""
    lines = defaultdict(list)
    for answer in study.counting:
        sentence = study.sentences[answer.sentence]
        if guesses := tuple(study.lemmas(answer)):
            lines[study.people[answer.person].name].append(RunLine(sentence.id, sentence.target, guesses))
    for name, own in sorted(lines.items()):
        others = (
            study.gold_line(line.item, (given for who, given in study.sets[line.item].items() if who != name))
            for line in own
        )
        if gold := [line for line in others if line.weights]:
            yield score_run(Run(name, own), prepare_gold(gold))


def _value(entry: Entry, measure: Measure) -> float | None:
    value: float | None = getattr(entry.score.figures, measure)
    return value
