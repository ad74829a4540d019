"""A round of work: its states, its log, and how many people each of its tasks wants."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, ClassVar

from sqlite_utils import Database

from annot.errors import Refusal
from db import answers, ratings, sentences, settings
from db.connection import now, writing
from db.log import Log
from db.settings import Settings

STATES = ("open", "paused", "closed")


class Round(ABC):
    name: ClassVar[str]
    log: ClassVar[Log[Any]]

    @abstractmethod
    def state(self, rules: Settings) -> str: ...

    @abstractmethod
    def closed_at(self, rules: Settings) -> int: ...

    @abstractmethod
    def wanted(self, rules: Settings) -> int:
        """How many people should do each task; 0 for everyone."""

    @abstractmethod
    def tasks(self, db: Database) -> dict[int, int]:
        """The number of each task in use, and that of its sentence."""

    def set_state(self, db: Database, state: str) -> None:
        """Raters see other people's substitutes, so opening one round stops the other."""
        if state not in STATES:
            raise Refusal("“{state}” is not a round’s state. Write open, paused or closed.", state=state)
        with writing(db):
            rules = settings.load(db)
            if state != self.state(rules):
                settings.save(db, self._moved(db, rules, state))

    @abstractmethod
    def _moved(self, db: Database, rules: Settings, state: str) -> Settings: ...


class _Answers(Round):
    name, log = "answers", answers.log

    def state(self, rules: Settings) -> str:
        return rules.answers_round

    def closed_at(self, rules: Settings) -> int:
        return rules.answers_closed_at

    def wanted(self, rules: Settings) -> int:
        return rules.per_item

    def tasks(self, db: Database) -> dict[int, int]:
        gone = sentences.withdrawn(db)
        return {n: n for n in range(1, sentences.count(db) + 1) if n not in gone}

    def _moved(self, db: Database, rules: Settings, state: str) -> Settings:
        if state == "closed":
            return replace(rules, answers_round=state, answers_closed_at=now())
        other = "paused" if rules.ratings_round == "open" else rules.ratings_round
        return replace(rules, answers_round=state, ratings_round=other)


class _Ratings(Round):
    name, log = "ratings", ratings.log

    def state(self, rules: Settings) -> str:
        return rules.ratings_round

    def closed_at(self, rules: Settings) -> int:
        return rules.ratings_closed_at

    def wanted(self, rules: Settings) -> int:
        return rules.raters

    def tasks(self, db: Database) -> dict[int, int]:
        gone = sentences.withdrawn(db)
        return {pair.n: pair.sentence for pair in ratings.pairs(db) if pair.sentence not in gone}

    def _moved(self, db: Database, rules: Settings, state: str) -> Settings:
        if state == "closed":
            return replace(rules, ratings_round=state, ratings_closed_at=now())
        if state == "open" and not ratings.has_pairs(db):
            raise Refusal("There is nothing to rate yet. Pool some substitutes first.")
        if state == "open" and rules.answers_round != "closed":
            rules = ANSWERS._moved(db, rules, "closed")
        return replace(rules, ratings_round=state)


ANSWERS: Round = _Answers()
RATINGS: Round = _Ratings()
ROUNDS = (ANSWERS, RATINGS)
BY_SETTING = {"answers_round": ANSWERS, "ratings_round": RATINGS}


def current(db: Database, rules: Settings | None = None) -> Round:
    """The round that annotators' links lead to."""
    rules = rules or settings.load(db)
    begun = rules.ratings_round == "open" or (rules.answers_round == "closed" and RATINGS.log.exists(db))
    return RATINGS if begun else ANSWERS
