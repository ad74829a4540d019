"""Reading a release, or the draft that a release made now would hold, and comparing two."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from sqlite_utils import Database

from annot.errors import Refusal
from annot.gold import mapping
from annot.gold.counted import Study
from annot.gold.graded import Graded, Grading
from db import releases as stored
from db.connection import now, reading
from exports.files import File
from exports.gold import GoldLine, item_order, read_gold, write_gold
from exports.mapping import read_mapping, write_mapping


class Release:
    """Golds and what goes with them, read from the very files that were frozen."""

    def __init__(self, name: str | None, at: int, parts: Mapping[str, str]) -> None:
        self.name, self.at, self._parts = name, at, parts
        self._golds: dict[bool, list[GoldLine]] = {}

    def gold(self, graded: bool = False) -> list[GoldLine]:
        """Empty where there is no such gold."""
        if graded not in self._golds:
            file = self._file("graded" if graded else "gold")
            self._golds[graded] = read_gold(file) if file.data else []
        return self._golds[graded]

    def has(self, part: str) -> bool:
        return part in self._parts

    def text(self, part: str) -> str:
        """The file for `gold`, `graded`, `mapping` or another part; empty if there is none."""
        return self._parts.get(part, "")

    def mapping(self) -> dict[tuple[str, str], str]:
        return read_mapping(self._file("mapping"))

    def pool(self) -> list[Graded]:
        return [Graded(*row) for row in json.loads(self.text("pool") or "[]")]

    @cached_property
    def facts(self) -> dict[str, Any]:
        """Its settings, counts and agreement, as they were."""
        return dict(json.loads(self.text("facts") or "{}"))

    def _file(self, part: str) -> File:
        return File(self.name or part, self.text(part).encode())


class Draft(Release):
    """The live gold, read like a release. It has no name and no facts."""

    def __init__(self, study: Study, grading: Grading) -> None:
        super().__init__(None, now(), {})
        self.study, self.grading = study, grading

    @classmethod
    def load(cls, db: Database) -> "Draft":
        with reading(db):
            return cls(Study.load(db), Grading.load(db))

    def gold(self, graded: bool = False) -> list[GoldLine]:
        return self.grading.gold if graded else self.study.gold

    def has(self, part: str) -> bool:
        return part in ("gold", "graded") and bool(self.gold(part == "graded"))

    def text(self, part: str) -> str:
        if part == "mapping":
            return write_mapping(self.mapping())
        return write_gold(self.gold(part == "graded"), part == "graded") if self.has(part) else ""

    def mapping(self) -> dict[tuple[str, str], str]:
        return mapping.derive([*self.study.gold, *self.grading.gold], self.study.settings.language)

    def pool(self) -> list[Graded]:
        return self.grading.pool


def names(db: Database) -> list[str]:
    """Oldest first."""
    return [record.name for record in stored.every(db)]


def latest(db: Database) -> str | None:
    return next(reversed(names(db)), None)


def holding(db: Database, person: int) -> list[str]:
    """The releases that froze this person's answers or ratings."""
    numbers = stored.with_work_of(db, person)
    return [record.name for record in stored.every(db) if record.n in numbers]


def find(db: Database, name: str) -> Release:
    for record in stored.every(db):
        if record.name.casefold() == name.strip().casefold():
            return Release(record.name, record.at, stored.files(db, record.n))
    known = ", ".join(names(db)) or "—"
    raise Refusal("There is no release called “{name}”. The releases are: {names}", name=name, names=known)


def load(db: Database, name: str | None) -> Release:
    """The release of that name or, without one, the live gold."""
    return Draft.load(db) if name is None else find(db, name)


class Change(NamedTuple):
    """A weight of None: the gold does not have the word. In a graded gold, 0: it was rated 0."""

    item: str
    target: str
    substitute: str
    before: float | None
    after: float | None


def changes(before: Release, after: Release, graded: bool = False) -> list[Change]:
    old, new = _weights(before, graded), _weights(after, graded)
    targets = {line.item: line.target for release in (before, after) for line in release.gold(graded)}
    return [
        Change(item, targets.get(item, ""), word, old[item].get(word), new[item].get(word))
        for item in sorted(
            (item for item in old.keys() | new.keys() if old[item] != new[item]), key=item_order
        )
        for word in sorted({word for word, _ in old[item].items() ^ new[item].items()})
    ]


def _weights(release: Release, graded: bool) -> defaultdict[str, dict[str, float]]:
    weights = defaultdict(dict, {line.item: dict(line.weights) for line in release.gold(graded)})
    for pair in release.pool() if graded else ():
        if pair.mean == 0:
            weights[pair.item][pair.substitute] = 0.0
    return weights
