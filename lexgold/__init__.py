"""lexgold for notebooks and scripts: a campaign's tables as DataFrames, and the scorer. See docs/python.md."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from annot import __version__
from annot.agreement import tables as agreement
from annot.errors import Refusal, UserError
from annot.gold import releases
from annot.gold.releases import Draft, Release
from annot.reports import tables
from annot.scoring.report import Report, run_of
from annot.task import baselines
from annot.task.leaderboard import Board
from db import backups

__all__ = ["Campaign", "UserError", "__version__", "open", "score"]

Location = str | os.PathLike[str]
Guesses = Mapping[Any, Sequence[str]]


class Campaign:
    """A campaign as it was when it was opened. The file is read once, and never changed."""

    def __init__(self, path: Location) -> None:
        self._db = backups.in_memory(Path(path))
        self._draft = Draft.load(self._db)

    def sentences(self, release: str | None = None) -> pd.DataFrame:
        """Those that are not withdrawn, or a release's. `sentence[start:end]` is the target's `form`."""
        return tables.of_sentences(releases.sentences(self._db, self._release(release)))

    def answers(self) -> pd.DataFrame:
        """A row a word. The gold is made of those whose `status` is `counted`."""
        return _with_times(tables.of_answers(self._draft.study))

    def ratings(self) -> pd.DataFrame:
        return _with_times(tables.of_ratings(self._draft.grading))

    def gold(self, release: str | None = None, *, graded: bool = False) -> pd.DataFrame:
        """A row a substitute, of the live gold or of a release."""
        return tables.of_gold(self._release(release).gold(graded))

    def agreement(self, by: str | None = None, *, ratings: bool = False) -> pd.DataFrame:
        """One row or, `by` pos, word, item, annotator, group or a column of your own, a row for each."""
        return agreement.of(self._db, self._draft.grading if ratings else self._draft.study, by)

    def leaderboard(
        self, runs: Mapping[str, Guesses] | None = None, release: str | None = None, *, graded: bool = False
    ) -> pd.DataFrame:
        """The campaign's runs and baselines, the annotators' mean, and any `runs` of yours, by name."""
        baselines.update(self._db)  # In the copy.
        board = Board(self._db, self._release(release), graded)
        for name, guesses in (runs or {}).items():
            board.add(run_of(guesses)._replace(name=name))
        return board.ranking().drop(columns="n")

    def _release(self, name: str | None) -> Release:
        return self._draft if name is None else releases.find(self._db, name)


def open(path: Location) -> Campaign:
    return Campaign(path)


def score(
    gold: Location,
    run: Location | Guesses,
    *,
    rules: str | None = None,
    mapping: Location | bool = True,
    lemmatise: str | None = None,
    single_words: bool = False,
    by: str | None = None,
) -> dict[str, Any]:
    """One run's record of `lexgold score --json`. The run is a file, or each sentence id's guesses, best first.

    By default, the rules are those that the files show, and the mapping is the `mapping.txt` beside the gold.
    """
    records = Report(
        Path(gold),
        [run if isinstance(run, Mapping) else Path(run)],
        rules=rules,
        mapping=None if isinstance(mapping, bool) else Path(mapping),
        no_mapping=mapping is False,
        single_words=single_words,
        lemmatise=lemmatise,
        warn=warnings.warn,
    ).records(by)
    if len(records) > 1:
        raise Refusal("This archive holds several runs. Score them one at a time.")
    return records[0]


def _with_times(table: pd.DataFrame) -> pd.DataFrame:
    return table.infer_objects().assign(time=pd.to_datetime(table["time"], utc=True))
