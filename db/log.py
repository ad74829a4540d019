"""A log of all that people sent, and which entry stands for each person and task."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from sqlite_utils import Database


class Record(msgspec.Struct, frozen=True, array_like=True):
    """What a person sent. A struct, since hundreds of thousands load at once, and named tuples are slower."""

    person: int


R = TypeVar("R", bound=Record)


class Entry(NamedTuple, Generic[R]):
    """A record, and its place in the log."""

    record: R
    n: int
    task: int
    ref: str  # What a browser calls it: its id, unless it was imported.
    reason: str  # Why it is held, or "".
    link: str  # The resumed link that sent it, or "".


@dataclass(frozen=True)
class Log(Generic[R]):
    """The table `name`, and `current_<name>`, whose column `pointer` gives the entries that stand.

    The other texts are SQL, about an entry `e`.
    """

    name: str
    record: type[R]
    task: str
    pointer: str
    answered: str  # Whether it gives words or a grade.
    skipped: str  # Whether it leaves the task to do.
    answers_outrank: bool  # Whether an entry that is not `answered` leaves an earlier answer standing.

    def add(self, db: Database, record: R, sent_as: str, reason: str = "", link: str = "") -> None:
        """Store a browser's entry. With a reason it is held: it does not stand unless it is admitted."""
        extra = {"id": sent_as, "held": bool(reason), "reason": reason, "link": link}
        self._add(db, [record], extra)

    def add_imported(self, db: Database, records: Iterable[R], number: int) -> None:
        last = self._add(db, records, {"held": False, "import": number})
        self._tell_pages(db, "n > ?", [last])

    def retract(self, db: Database, number: int) -> int:
        """Take back an import's entries, and count them. Those that they displaced stand again."""
        count = db.execute(f"UPDATE {self.name} SET retracted = 1 WHERE import = ?", [number]).rowcount
        touched = f"(person, {self.task}) IN (SELECT person, {self.task} FROM {self.name} WHERE import = ?)"
        db.execute(f"DELETE FROM current_{self.name} WHERE {touched}", [number])
        self._promote(db, touched, [number])
        self._tell_pages(db, "import = ?", [number])
        return count

    def admit(self, db: Database, numbers: Sequence[int]) -> None:
        chosen, values = "n IN (SELECT value FROM json_each(?))", [json.dumps(numbers)]
        db.execute(f"UPDATE {self.name} SET held = 0 WHERE {chosen}", values)
        self._promote(db, chosen, values)
        self._tell_pages(db, chosen, values)

    def current(self, db: Database) -> list[R]:
        """The standing entries, in the order of the log."""
        return list(self._records(db, f"+n IN (SELECT {self.pointer} FROM current_{self.name})"))

    def history(self, db: Database) -> Iterator[R]:
        """Every entry, except those of imports that were undone."""
        return self._records(db, "NOT retracted")

    def unheld(self, db: Database, person: int | None = None) -> Iterator[R]:
        """Every entry that stands or once stood, of one person or of all."""
        whose = "TRUE" if person is None else f"person = {person:d}"
        return self._records(db, f"NOT held AND NOT retracted AND {whose}")

    def activity(self, db: Database, most_ms: int) -> dict[int, int]:
        """The milliseconds that each person's standing entries took, none counting for more than `most_ms`."""
        sql = f"SELECT c.person, sum(min(ms, ?)) FROM {self._standing} WHERE ms IS NOT NULL GROUP BY c.person"
        return dict(db.execute(sql, [most_ms]))

    def typed_in_browser(self, db: Database) -> set[tuple[int, int]]:
        """Each person and task whose standing entry was not imported."""
        return set(db.execute(f"SELECT c.person, c.{self.task} FROM {self._standing} WHERE id IS NOT NULL"))

    def exists(self, db: Database) -> bool:
        return db.execute(f"SELECT 1 FROM {self.name} WHERE NOT retracted LIMIT 1").fetchone() is not None

    def sent(self, db: Database, person: int, sent_as: str) -> Entry[R] | None:
        return next(
            iter(self._entries(db, f"{self.name} e WHERE person = ? AND id = ?", [person, sent_as])), None
        )

    def standing(self, db: Database, person: int, task: int) -> Entry[R] | None:
        source = f"{self._standing} WHERE c.person = ? AND c.{self.task} = ?"
        return next(iter(self._entries(db, source, [person, task])), None)

    def latest(self, db: Database, person: int, limit: int = -1) -> list[Entry[R]]:
        """A person's last standing entries that are not skips, oldest first."""
        source = (
            f"{self._standing} WHERE c.person = ? AND NOT {self.skipped} ORDER BY c.at DESC, n DESC LIMIT ?"
        )
        return self._entries(db, source, [person, limit])[::-1]

    def skips(self, db: Database, person: int) -> list[Entry[R]]:
        source = f"{self._standing} WHERE c.person = ? AND NOT c.answered AND {self.skipped} ORDER BY c.at, n"
        return self._entries(db, source, [person])

    def done(self, db: Database, person: int) -> set[int]:
        """The tasks that a person will not be given again."""
        sql = f"SELECT c.{self.task} FROM {self._standing} WHERE c.person = ? AND NOT {self.skipped}"
        return {task for (task,) in db.execute(sql, [person])}

    def durations(self, db: Database) -> list[int]:
        """The milliseconds that each standing entry took, where that is known."""
        return [ms for (ms,) in db.execute(f"SELECT ms FROM {self._standing} WHERE ms IS NOT NULL")]

    def held(self, db: Database, person: int | None = None) -> list[Entry[R]]:
        """For each person and task, the last held entry, unless one that stands came after it."""
        would_stand = self._outranks(self.answered, "e.at", "n", "c.")
        source = f"""{self.name} e LEFT JOIN current_{self.name} c USING (person, {self.task})
                     WHERE held AND e.person {"IS NOT" if person is None else "="} ?
                     AND (c.at IS NULL OR iif(reason = 'no_word', e.at > c.at, {would_stand}))
                     ORDER BY e.at, n"""
        entries = self._entries(db, source, [person])
        return list({(entry.record.person, entry.task): entry for entry in entries}.values())

    @cached_property
    def _standing(self) -> str:
        return f"current_{self.name} c JOIN {self.name} e ON e.n = c.{self.pointer}"

    @cached_property
    def _columns(self) -> str:
        return ", ".join(
            "e.id IS NULL" if name == "imported" else f"e.{name}" for name in self.record.__struct_fields__
        )

    def _records(self, db: Database, where: str) -> Iterator[R]:
        sql = f"SELECT {self._columns} FROM {self.name} e WHERE {where} ORDER BY n"
        return starmap(self.record, db.execute(sql))

    def _entries(self, db: Database, source: str, values: list[Any]) -> list[Entry[R]]:
        place = f"n, e.{self.task}, coalesce(id, '#' || n), iif(held, reason, ''), link"
        rows = db.execute(f"SELECT {place}, {self._columns} FROM {source}", values)
        return [
            Entry(self.record(*fields), n, task, ref, reason, link)
            for n, task, ref, reason, link, *fields in rows
        ]

    def _add(self, db: Database, records: Iterable[R], extra: dict[str, Any]) -> int:
        """Returns the number that the log had reached before."""
        (last,) = db.execute(f"SELECT coalesce(max(n), 0) FROM {self.name}").fetchone()
        stored = {
            name: f"$[{i}]" for i, name in enumerate(self.record.__struct_fields__) if name != "imported"
        }
        values = [*(f"json_extract(value, '{path}')" for path in stored.values()), *"?" * len(extra)]
        # One statement: in the server, each row of an `executemany` would wait its turn among the threads.
        db.execute(
            f"INSERT INTO {self.name} ({', '.join([*stored, *extra])}) SELECT {', '.join(values)} FROM json_each(?)",
            [*extra.values(), msgspec.json.encode(list(records)).decode()],
        )
        self._promote(db, "n > ?", [last])
        return int(last)

    def _outranks(self, answered: str, at: str, n: str, standing: str = "") -> str:
        """The later entry stands, whenever it arrives."""
        ours, theirs = f"{at}, {n}", f"{standing}at, {standing}{self.pointer}"
        if self.answers_outrank:
            ours, theirs = f"{answered}, {ours}", f"{standing}answered, {theirs}"
        return f"({ours}) > ({theirs})"

    def _promote(self, db: Database, where: str, values: list[Any]) -> None:
        db.execute(
            f"""INSERT INTO current_{self.name} SELECT person, {self.task}, {self.answered}, at, n
                FROM {self.name} e WHERE NOT held AND NOT retracted AND {where}
                ON CONFLICT DO UPDATE
                SET answered = excluded.answered, at = excluded.at, {self.pointer} = excluded.{self.pointer}
                WHERE {self._outranks("excluded.answered", "excluded.at", f"excluded.{self.pointer}")}""",
            values,
        )

    def _tell_pages(self, db: Database, where: str, values: list[Any]) -> None:
        people = f"SELECT person FROM {self.name} WHERE {where}"
        db.execute(f"UPDATE workers SET version = version + 1 WHERE person IN ({people})", values)
