"""A round of work: its states, its log, and how many people each of its tasks wants."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from sqlite_utils import Database

from annot.errors import Refusal
from db import answers, exercises, ratings, sentences, settings
from db.connection import now, writing
from db.log import Log
from db.settings import Settings

STATES = ("open", "paused", "closed")


@dataclass(frozen=True)
class Round:
    name: str
    log: Log[Any]
    logs: tuple[Log[Any], ...]  # With that of its practice and checks, if it has any.
    state: Callable[[Settings], str]
    closed_at: Callable[[Settings], int]
    wanted: Callable[[Settings], int]  # How many people should do each task; 0 for everyone.

    def tasks(self, db: Database) -> dict[int, int]:
        """The number of each task in use, and that of its sentence."""
        gone = sentences.withdrawn(db)
        if self is ANSWERS:
            return {n: n for n in range(1, sentences.count(db) + 1) if n not in gone}
        return {pair.n: pair.sentence for pair in ratings.pairs(db) if pair.sentence not in gone}

    def about(self, db: Database, tasks: Collection[int]) -> dict[int, tuple[int, str | None]]:
        """For each of these tasks, the number of its sentence, and the substitute if it is one to rate."""
        if self is ANSWERS:
            return {n: (n, None) for n in tasks}
        return {pair.n: (pair.sentence, pair.substitute) for pair in ratings.pairs_numbered(db, tasks)}

    def set_state(self, db: Database, state: str) -> None:
        """Raters see other people's substitutes, so opening one round stops the other."""
        if state not in STATES:
            raise Refusal("“{state}” is not a round’s state. Write open, paused or closed.", state=state)
        with writing(db):
            if state == self.state(settings.load(db)):
                return
            if self is RATINGS and state == "open":
                if not ratings.has_pairs(db):
                    raise Refusal("There is nothing to rate yet. Pool some substitutes first.")
                ANSWERS.set_state(db, "closed")
            if self is ANSWERS and state != "closed" and RATINGS.state(settings.load(db)) == "open":
                RATINGS.set_state(db, "paused")
            changes: dict[str, Any] = {f"{self.name}_round": state}
            if state == "closed":
                changes[f"{self.name}_closed_at"] = now()
            settings.save(db, replace(settings.load(db), **changes))


ANSWERS = Round(
    "answers",
    answers.log,
    logs=(answers.log, exercises.log),
    state=lambda rules: rules.answers_round,
    closed_at=lambda rules: rules.answers_closed_at,
    wanted=lambda rules: rules.per_item,
)
RATINGS = Round(
    "ratings",
    ratings.log,
    logs=(ratings.log,),
    state=lambda rules: rules.ratings_round,
    closed_at=lambda rules: rules.ratings_closed_at,
    wanted=lambda rules: rules.raters,
)
ROUNDS = (ANSWERS, RATINGS)
BY_SETTING = {"answers_round": ANSWERS, "ratings_round": RATINGS}


def current(db: Database, rules: Settings | None = None) -> Round:
    """The round that annotators' links lead to."""
    rules = rules or settings.load(db)
    begun = rules.ratings_round == "open" or (rules.answers_round == "closed" and RATINGS.log.exists(db))
    return RATINGS if begun else ANSWERS
