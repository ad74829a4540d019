"""Scores worked out ahead and kept in the campaign, since a large one takes seconds to score for each run.

They are found by the gold's signature and the run's content, so none can be out of date.
"""

import hashlib
import zlib
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
from sqlite_utils import Database

from annot.errors import StorageError
from annot.scoring.scorer import Scorer
from annot.scoring.scores import Score
from db import runs
from db.connection import writing
from db.runs import StoredRun


def key(db: Database, run: StoredRun | str) -> str:
    """Of a stored run, or of the ceiling with this name."""
    return run if isinstance(run, str) else hashlib.sha256(runs.content(db, run).encode()).hexdigest()


def find(db: Database, scorer: Scorer, name: str, key: str) -> Score | None:
    packed = runs.tallies(db, scorer.signature, key)
    if packed is None:
        return None
    tallies = np.frombuffer(zlib.decompress(packed), "<f8").reshape(-1, len(scorer.rules.tallies))
    return Score(name, scorer.rules, scorer.signature, scorer.sentences, tallies)


def keep(db: Database, signature: str, scores: Iterable[tuple[str, Score]]) -> None:
    """In place of all that was kept before."""
    packed = {key: zlib.compress(score.tallies.astype("<f8").tobytes(), 1) for key, score in scores}
    # What was scored is stored already, and its sender must not be told that it failed.
    with suppress(StorageError), writing(db, routine=True):
        runs.keep_tallies(db, signature, packed)
