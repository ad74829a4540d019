"""Counts of the entries that stand. SQLite makes them, as a large campaign's entries take seconds to load."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlite_utils import Database

from db.log import Log

_QUARTER_MS = 15 * 60_000
_ANSWERS = """current_answers c JOIN answers e ON e.n = c.answer
              WHERE +c.sentence NOT IN (SELECT n FROM sentences WHERE withdrawn)"""


def given(db: Database, log: Log[Any]) -> Counter[int]:
    """For each task, the words or grades that it has from people who count."""
    sql = f"""SELECT {log.task}, count(*) FROM current_{log.name}
              WHERE answered AND +person IN (SELECT n FROM counted_people) GROUP BY 1"""
    return Counter(dict(db.execute(sql)))


def done(
    db: Database, log: Log[Any], by: str, people: Iterable[int], tasks: Iterable[int] | None
) -> Counter[int]:
    """How many of these tasks (None: all) these people have done, by the column `person` or the log's `task`."""
    sql = f"""SELECT {by}, count(*) FROM current_{log.name} c
              WHERE person IN (SELECT value FROM json_each(:people))
              AND (:tasks IS NULL OR {log.task} IN (SELECT value FROM json_each(:tasks)))
              AND (answered OR (SELECT NOT {log.skipped} FROM {log.name} e WHERE n = c.{log.pointer}))
              GROUP BY 1"""
    among = {"people": json.dumps(list(people)), "tasks": None if tasks is None else json.dumps(list(tasks))}
    return Counter(dict(db.execute(sql, among)))


def by_annotator(db: Database) -> list[dict[str, Any]]:
    """`flags` has one for each word, with `;` between them. `times` lists milliseconds."""
    sql = f"""SELECT c.person, sum(answered) AS answered, sum(kind = 'none') AS none,
                  sum(kind = 'skip') AS skipped, sum(kind = 'report') AS reported, max(c.at) AS last_answer,
                  group_concat(flags, ';') FILTER (WHERE kind = 'words') AS flags,
                  json_group_array(ms) FILTER (WHERE answered AND ms IS NOT NULL) AS times
              FROM {_ANSWERS} GROUP BY c.person"""
    return [row | {"times": json.loads(row["times"])} for row in db.query(sql)]


def by_quarter(db: Database) -> dict[int, int]:
    """The answers from browsers that count, by the start of their quarter of an hour, which suits any time zone."""
    sql = f"""SELECT c.at / {_QUARTER_MS} * {_QUARTER_MS}, count(*) FROM {_ANSWERS}
              AND answered AND id IS NOT NULL AND c.person IN (SELECT n FROM counted_people) GROUP BY 1"""
    return dict(db.execute(sql))
