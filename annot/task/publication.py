"""Showing the teams their results. A published ranking is frozen, with its gold and its measure."""

import json
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.campaign import settings as terms
from annot.errors import Refusal
from annot.gold import releases
from annot.task import baselines, submissions
from annot.task.leaderboard import Basis, Board
from db import runs, settings
from db.connection import writing


class Results(NamedTuple):
    release: str
    graded: bool
    basis: Basis
    signature: str
    ranking: pd.DataFrame


def of_board(board: Board, measure: str | None = None) -> Results:
    """What publishing this ranking would show. `release` is empty for the live gold."""
    basis = Basis(board.basis.rules, measure or board.basis.measure)
    name, ranking = board.release.name or "", board.ranking(basis.measure)
    return Results(name, board.graded, basis, board.scorer.signature, ranking)


def publish(db: Database, seen: Results) -> None:
    """Freeze this ranking, show it to the teams, and close submissions."""
    if not seen.release:
        raise Refusal("Only a ranking against a release can be published. Make a release first.")
    if baselines.stale(db):
        raise Refusal("Nothing was published: the baselines are still being computed. Try again in a moment.")
    rows = []
    for cells in json.loads(seen.ranking.to_json(orient="records", double_precision=15)):
        n = cells.pop("n")
        rows.append((n, {**cells, "run": ""} if n else cells))
    ranked = {n for n, _ in rows if n}
    made = baselines.current(db)  # That reads every sentence: not under the lock.
    with writing(db):
        if {run.n for run in (*submissions.standing(db), *made)} != ranked:
            raise Refusal("Nothing was published: a run came or went meanwhile. Look at the ranking again.")
        runs.publish(
            db,
            rows,
            release=seen.release,
            graded=seen.graded,
            signature=seen.signature,
            **seen.basis._asdict(),
        )
        terms.change(db, published=seen.release)


def set_published(db: Database, name: str) -> None:
    """Publish the usual ranking against a release or, without a name, hide the results."""
    if not name:
        terms.change(db, published="")
        return
    release = releases.find(db, name)
    baselines.update(db)
    publish(db, of_board(Board(db, release, graded=not release.gold())))


def can_reopen(db: Database) -> bool:
    """Whether submissions are closed only because results were shown."""
    last = runs.last_publication(db)
    return bool(last and not last.reopened and not settings.load(db).published)


def reopen(db: Database) -> None:
    """Let teams submit again, though they have seen their scores."""
    with writing(db):
        if settings.load(db).published:
            raise Refusal("Hide the results first.")
        if last := runs.last_publication(db):
            runs.reopen(db, last)


def results(db: Database) -> Results | None:
    """What the teams see; None while nothing is published."""
    name, last = settings.load(db).published, runs.last_publication(db)
    if not name:
        return None
    if last and last.release == name and last.rules and last.measure:
        names = {run.n: run.name for run in runs.every(db)}
        rows = [
            {**cells, "n": n, "run": names[n] if n else cells["run"]}
            for n, cells in runs.published_rows(db, last)
        ]
        ranking = pd.DataFrame(rows).astype({"rank": "Int64", "n": "Int64", last.measure: float})
        return Results(
            name, bool(last.graded), Basis(last.rules, last.measure), last.signature or "", ranking
        )
    # Format 1 kept only the release's name. Its teams saw the SemDis rules, and the runs that there were.
    baselines.update(db)
    release = releases.find(db, name)
    stored = [run for run in submissions.standing(db) if not last or run.at <= last.at]
    return of_board(Board(db, release, not release.gold(), "semdis", stored=stored))
