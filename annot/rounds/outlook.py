"""How much work a round still wants, and whether the people at hand can do it."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from sqlite_utils import Database

from annot.campaign import groups
from annot.rounds import training
from annot.rounds.round import ANSWERS, Round
from db import counts, people, settings
from db.connection import reading
from db.people import Person
from db.settings import Settings


class Outlook(NamedTuple):
    coverage: dict[int, int]  # For each task in use, the entries that count.
    left: int  # Entries still to come from those who can give them.
    lacking: int  # Entries that are wanted besides, and that only more people could give.
    more_people: int  # How many more, at the least.


def people_needed(db: Database, round: Round) -> int | None:
    """How many people the whole round takes, if each does their quota. None unless both numbers are set."""
    rules = settings.load(db)
    wanted, each = round.wanted(rules), tasks_each(db, round, rules)
    if not (wanted and each):
        return None
    return max(wanted, math.ceil(len(round.tasks(db)) * wanted / each))


def tasks_each(db: Database, round: Round, rules: Settings) -> int:
    """A quota, less its checks; 0 if there is none."""
    checks = training.checks_each(db, rules) if round is ANSWERS else 0
    return rules.per_person and rules.per_person - checks


def outlook(db: Database, round: Round) -> Outlook:
    with reading(db):
        rules, tasks, everyone = settings.load(db), round.tasks(db), people.everyone(db)
        wanted, each, log = round.wanted(rules), tasks_each(db, round, rules), round.log
        given, done = counts.given(db, log), counts.done(db, log, "person", [p.n for p in everyone], None)
        able: dict[str | None, list[int]] = defaultdict(list)  # By group.
        for person in _awaited(db, round, rules, everyone):
            if (person.counts or not wanted) and (not each or done[person.n] < each):
                able[person.group].append(person.n)
        capacity = 0
        hands: Counter[int] = Counter()  # For each task, how many people could still do it.
        for members in able.values():
            only = groups.sentences_for(db, members[0])
            theirs = [task for task, sentence in tasks.items() if only is None or sentence in only]
            did = counts.done(db, log, "person", members, theirs)
            capacity += sum(
                min(len(theirs) - did[n], each - done[n] if each else len(tasks)) for n in members
            )
            hands.update(dict.fromkeys(theirs, len(members)))
            hands.subtract(counts.done(db, log, log.task, members, theirs))
    coverage, closed = {task: given[task] for task in tasks}, round.state(rules) == "closed"
    if not wanted:  # Everyone answers everything.
        return Outlook(coverage, capacity, 0, 0)
    short = {task: wanted - count for task, count in coverage.items() if count < wanted}
    if not (able or done or closed):  # Nobody is invited yet.
        return Outlook(coverage, sum(short.values()), 0, 0)
    left = min(capacity, sum(min(count, hands[task]) for task, count in short.items()))
    lacking = sum(short.values()) - left
    if closed:
        return Outlook(coverage, left, lacking, 0)
    worst = max((count - hands[task] for task, count in short.items()), default=0)
    return Outlook(coverage, left, lacking, max(worst, math.ceil(lacking / (each or len(tasks) or 1))))


def _awaited(db: Database, round: Round, rules: Settings, everyone: list[Person]) -> list[Person]:
    """An organiser who tries a few sentences does not owe the rest."""
    numbers = set() if round.state(rules) == "closed" else people.awaited(db)
    awaited = [person for person in everyone if person.n in numbers]
    if round is ANSWERS and rules.pass_mark:
        return [p for p in awaited if training.practice_of(db, rules, p).stage != "failed"]
    return awaited
