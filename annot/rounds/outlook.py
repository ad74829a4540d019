"""How much work a round still wants, and whether the people at hand can do it."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from sqlite_utils import Database

from annot.rounds import training
from annot.rounds.round import ANSWERS, Round
from db import groups, people, settings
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
    return rules.per_person and rules.per_person - (
        training.checks_each(db, rules) if round is ANSWERS else 0
    )


def outlook(db: Database, round: Round) -> Outlook:
    with reading(db):
        rules, tasks, marks = settings.load(db), round.tasks(db), round.log.marks(db)
        everyone = {person.n: person for person in people.everyone(db)}
        done: dict[int, set[int]] = defaultdict(set)
        coverage = dict.fromkeys(tasks, 0)
        for mark in marks:
            done[mark.person].add(mark.task)
            if mark.answered and mark.task in tasks and everyone[mark.person].counts:
                coverage[mark.task] += 1
        wanted, each = round.wanted(rules), tasks_each(db, round, rules)
        able = [p for p in _able(db, round, rules, everyone) if p.counts or not wanted]
        able = [p for p in able if not each or len(done[p.n]) < each]
        open_to = _tasks_by_group(db, able, tasks)
    theirs = {p.n: done[p.n] & open_to[p.group] for p in able}
    capacity = sum(
        min(len(open_to[p.group]) - len(theirs[p.n]), each - len(done[p.n]) if each else len(tasks))
        for p in able
    )
    if not wanted:  # Everyone answers everything.
        return Outlook(coverage, capacity, 0, 0)
    short = {task: wanted - given for task, given in coverage.items() if given < wanted}
    if not able and not marks and round.state(rules) != "closed":  # Nobody is invited yet.
        return Outlook(coverage, sum(short.values()), 0, 0)
    hands: Counter[int] = Counter()  # For each task, how many people could still do it.
    for group, size in Counter(p.group for p in able).items():
        hands.update(dict.fromkeys(open_to[group], size))
    hands.subtract(task for own in theirs.values() for task in own)
    left = min(capacity, sum(min(count, hands[task]) for task, count in short.items()))
    lacking = sum(short.values()) - left
    if round.state(rules) == "closed":
        return Outlook(coverage, left, lacking, 0)
    worst = max((count - hands[task] for task, count in short.items()), default=0)
    return Outlook(coverage, left, lacking, max(worst, math.ceil(lacking / (each or len(tasks) or 1))))


def _able(db: Database, round: Round, rules: Settings, everyone: dict[int, Person]) -> list[Person]:
    """An organiser who tries a few sentences does not owe the rest."""
    if round.state(rules) == "closed":
        return []
    awaited = [everyone[n] for n in people.awaited(db)]
    if round is ANSWERS and rules.pass_mark:
        return [p for p in awaited if training.practice_of(db, rules, p).stage != "failed"]
    return awaited


def _tasks_by_group(db: Database, able: list[Person], tasks: dict[int, int]) -> dict[str | None, set[int]]:
    found = {}
    for group, member in {person.group: person for person in able}.items():
        only = groups.sentences_for(db, member.n)
        found[group] = {task for task, sentence in tasks.items() if only is None or sentence in only}
    return found
