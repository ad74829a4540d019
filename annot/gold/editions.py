"""An edition is a gold with what goes with it: the live one, or a release. Both are read the same way."""

import json
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from sqlite_utils import Database

from annot.errors import Refusal
from annot.gold import mapping
from annot.gold.counted import Study
from annot.gold.graded import Graded, Grading
from db import releases
from db.connection import reading
from exports.files import File
from exports.gold import GoldLine, read_gold, write_gold
from exports.mapping import read_mapping, write_mapping

Mapping = dict[tuple[str, str], str]


class Edition(ABC):
    name: str | None

    @abstractmethod
    def gold(self, graded: bool = False) -> list[GoldLine]:
        """Empty where the edition has no such gold."""

    @abstractmethod
    def text(self, part: str) -> str:
        """The file for `gold`, `graded` or `mapping`."""

    @abstractmethod
    def mapping(self) -> Mapping: ...

    @abstractmethod
    def pool(self) -> list[Graded]: ...


class Live(Edition):
    name = None

    def __init__(self, study: Study, grading: Grading) -> None:
        self.study, self.grading = study, grading

    @classmethod
    def load(cls, db: Database) -> "Live":
        with reading(db):
            return cls(Study.load(db), Grading.load(db))

    def gold(self, graded: bool = False) -> list[GoldLine]:
        return self.grading.gold if graded else self.study.gold

    def text(self, part: str) -> str:
        if part == "mapping":
            return write_mapping(self.mapping())
        return write_gold(self.gold(part == "graded"), part == "graded")

    def mapping(self) -> Mapping:
        return mapping.derive([*self.study.gold, *self.grading.gold], self.study.settings.language)

    def pool(self) -> list[Graded]:
        return self.grading.pool


class Frozen(Edition):
    name: str

    def __init__(self, db: Database, release: releases.Release) -> None:
        self.name, self.at = release.name, release.at
        self._parts = releases.files(db, release)
        self._golds: dict[bool, list[GoldLine]] = {}

    def gold(self, graded: bool = False) -> list[GoldLine]:
        if graded not in self._golds:
            file = self._file("graded" if graded else "gold")
            self._golds[graded] = read_gold(file) if file.data else []
        return self._golds[graded]

    def text(self, part: str) -> str:
        return self._parts.get(part, "")

    def mapping(self) -> Mapping:
        return self._mapping

    def pool(self) -> list[Graded]:
        return self._pool

    @cached_property
    def _mapping(self) -> Mapping:
        return read_mapping(self._file("mapping"))

    @cached_property
    def _pool(self) -> list[Graded]:
        return [Graded(*row) for row in json.loads(self.text("pool") or "[]")]

    @cached_property
    def facts(self) -> dict[str, Any]:
        """Its settings, counts and agreement, as they were."""
        return dict(json.loads(self.text("facts")))

    def _file(self, part: str) -> File:
        return File(self.name, self.text(part).encode())


def release(db: Database, name: str) -> Frozen:
    every = releases.every(db)
    for found in every:
        if found.name.casefold() == name.strip().casefold():
            return Frozen(db, found)
    names = ", ".join(found.name for found in every) or "—"
    raise Refusal("There is no release called “{name}”. The releases are: {names}", name=name, names=names)


def load(db: Database, name: str | None) -> Edition:
    return Live.load(db) if name is None else release(db, name)
