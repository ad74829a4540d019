"""Who holds which task for now, and how well each is covered. A task is a sentence, or a pair to rate."""

import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from db.log import Log

# More than any task can be wanted, which is how a withdrawn one is never handed out.
_FULL = 10**9
_COUNTED = "EXISTS (SELECT 1 FROM counted_people p WHERE p.n = {}.person)"
_HELD = "SELECT task FROM leases WHERE person = :person AND round = :round"
_TELL = "UPDATE workers SET version = version + 1 WHERE person = ?"  # Their pages then ask for work again.


def release(db: Database, person: int) -> None:
    if db.execute("DELETE FROM leases WHERE person = ?", [person]).rowcount:
        db.execute(_TELL, [person])


def holdings(db: Database, log: Log[Any]) -> list[dict[str, Any]]:
    sql = """SELECT name AS annotator, count(*) AS in_hand, active AS last_active
             FROM leases JOIN workers USING (person) JOIN people ON n = person
             WHERE round = ? GROUP BY person ORDER BY active"""
    return list(db.query(sql, [log.name]))


def count_awaited(db: Database, unless_below: float) -> int:
    """0, without counting, if the campaign has had fewer people than that in all."""
    sql = "SELECT iif(n < ?, 0, (SELECT count(*) FROM awaited_people)) FROM last_person"
    return int(db.execute(sql, [unless_below]).fetchone()[0])


def recount(db: Database, log: Log[Any]) -> None:
    """Bring up to date the cover of the tasks that have changed."""
    given = f"""SELECT count(*) FROM current_{log.name} c
                WHERE c.{log.task} = task AND answered AND {_COUNTED.format("c")}"""
    leased = f"""SELECT count(*) FROM leases l
                 WHERE l.round = cover.round AND l.task = cover.task AND {_COUNTED.format("l")}"""
    gone = """(SELECT withdrawn FROM sentences WHERE n = cover.sentence)
              OR round = 'ratings' AND (SELECT removed FROM pairs WHERE n = task)"""
    # The luck is a hash of the sentence, which keeps its pairs together. It changes with each entry,
    # so that the same people do not always share the same sentences.
    db.execute(
        f"""UPDATE cover SET (given, taken, luck) = (
                SELECT given, given + leased, sentence * (2654435761 + (given + leased) * 40503) % 4294967291
                FROM (SELECT iif({gone}, {_FULL}, ({given})) AS given, ({leased}) AS leased LIMIT 1)
            ) WHERE round = ? AND taken = -1""",
        [log.name],
    )


@dataclass(frozen=True)
class Hand:
    """One person's leases in one round, where each task is wanted from `wanted` people. Recount first."""

    db: Database
    log: Log[Any]
    person: int
    wanted: int
    pilot: bool

    def held(self) -> list[int]:
        """Those that are still needed. The others are let go."""
        self._run(
            f"""DELETE FROM leases WHERE person = :person AND round = :round AND NOT EXISTS (
                    SELECT 1 FROM cover WHERE round = :round AND task = leases.task
                    AND given < :wanted AND taken <= :wanted AND {self._allowed})"""
        )
        return self._tasks(_HELD)

    def free(self, limit: int) -> list[int]:
        """The least covered first."""
        sql = f"""SELECT task FROM cover INDEXED BY {"cover_sentence" if self.pilot else "cover_order"}
                  WHERE round = :round AND taken < :wanted AND {self._new} ORDER BY taken, luck LIMIT :limit"""
        return self._tasks(sql, limit=limit)

    def free_beside(self, tasks: Collection[int]) -> list[int]:
        """The free tasks that have the same sentence as one of these."""
        same = """SELECT sentence FROM cover
                  WHERE round = :round AND task IN (SELECT value FROM json_each(:tasks))"""
        sql = f"""SELECT task FROM cover INDEXED BY cover_sentence WHERE sentence IN ({same})
                  AND round = :round AND taken < :wanted AND {self._new}"""
        return self._tasks(sql, tasks=json.dumps(list(tasks)))

    def free_idle(self, since: int, limit: int) -> None:
        """End the leases that keep work from this person, of people who have done nothing since then."""
        idle = f"""SELECT l.person, l.round, l.task FROM workers w
                   CROSS JOIN leases l ON l.person = w.person AND l.round = :round
                   CROSS JOIN cover ON cover.round = :round AND cover.task = l.task
                   WHERE w.active < :since AND given < :wanted AND {_COUNTED.format("w")} AND {self._new}
                   ORDER BY w.active LIMIT :limit"""
        sql = f"DELETE FROM leases WHERE (person, round, task) IN ({idle}) RETURNING person"
        self.db.conn.executemany(_TELL, set(self._run(sql, since=since, limit=limit)))

    def take(self, tasks: list[int], at: int) -> None:
        if tasks:
            sql = "INSERT INTO leases (person, round, task) SELECT :person, :round, value FROM json_each(:tasks)"
            self._run(sql, tasks=json.dumps(tasks))
            self._run("UPDATE workers SET active = :at WHERE person = :person", at=at)

    def drop(self, tasks: list[int]) -> None:
        sql = """DELETE FROM leases WHERE person = :person AND round = :round
                 AND task IN (SELECT value FROM json_each(:tasks))"""
        self._run(sql, tasks=json.dumps(tasks))

    def left(self) -> tuple[int, int]:
        """Of the tasks that they have not done and do not hold: those free, and those that others hold."""
        counts = """SELECT total({0} * (taken < :wanted)) AS free,
                           total({0} * (given < :wanted AND taken >= :wanted)) AS waiting"""
        if self.pilot:
            sql = f"""{counts.format(1)} FROM cover INDEXED BY cover_sentence
                      WHERE round = :round AND {self._new}"""
        else:
            mine = f"{self._done} UNION {_HELD}"
            sql = f"""{counts.format("tasks")} FROM (
                          SELECT given, taken, tasks FROM cover_totals WHERE round = :round UNION ALL
                          SELECT given, taken, -1 FROM cover WHERE round = :round AND task IN ({mine}))"""
        [(free, waiting)] = self._run(sql)
        return int(free), int(waiting)

    @property
    def _done(self) -> str:
        log = self.log
        return f"""SELECT c.{log.task} FROM current_{log.name} c JOIN {log.name} e ON e.n = c.{log.pointer}
                   WHERE c.person = :person AND NOT {log.skipped}"""

    @property
    def _allowed(self) -> str:
        theirs = "SELECT sentence FROM group_sentences JOIN people USING (group_n) WHERE people.n = :person"
        return f"cover.sentence IN ({theirs})" if self.pilot else "TRUE"

    @property
    def _new(self) -> str:
        return f"{self._allowed} AND cover.task NOT IN ({self._done}) AND cover.task NOT IN ({_HELD})"

    def _run(self, sql: str, **values: object) -> sqlite3.Cursor:
        own = {"person": self.person, "round": self.log.name, "wanted": self.wanted}
        return self.db.execute(sql, own | values)

    def _tasks(self, sql: str, **values: object) -> list[int]:
        # As one row, because the write lock is held, and each row would wait its turn among the threads.
        [(tasks,)] = self._run(f"SELECT json_group_array(task) FROM ({sql})", **values)
        return list(json.loads(tasks))
