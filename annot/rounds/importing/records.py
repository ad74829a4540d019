"""Taking over the people and the decisions that another campaign exported, or this one at another time."""

from dataclasses import replace
from itertools import groupby

from sqlite_utils import Database

from annot.campaign import free_text, groups, people
from annot.errors import Refusal
from annot.rounds.answer import check_word
from annot.rounds.importing.matching import everyone
from db import decisions, enrolments, sentences
from db.connection import writing
from db.decisions import Decision
from db.people import Person
from exports.files import File
from exports.problems import shown
from exports.tables import read_table
from exports.work import Membership

_COLUMNS = ("action", "word", "typed", "replacement", "item", "target", "annotator", "reason", "undone_at")
_NEEDED = {
    "accept": ["word"],
    "reject": ["word"],
    "correct": ["word", "replacement"],
    "merge": ["word", "replacement"],
    "withdraw": ["item"],
    "exclude": ["annotator"],
}


def import_people(db: Database, file: File) -> int:
    """Add those who are not yet here, as annotators, in their groups and without links. Returns how many."""
    table = read_table(file, "people")
    with writing(db):
        present, new = everyone(db), {}
        for line, (name, label, counts) in table.cells(table.positions("id", "group", "group_counts")):
            table.problems.refuse_garbled(line, [name, label])
            with table.problems.at(line):
                if free_text.name(name).casefold() not in present and not enrolments.by_platform_id(db, name):
                    new[name] = Membership.labelled(label.strip(), counts != "no")
        table.problems.check()
        for name, person in people.annotators_named(db, new).items():
            if new[name].group:
                join(db, person, new[name])
    return len(new)


def join(db: Database, person: Person, membership: Membership) -> None:
    """A group that the campaign has already keeps its standing."""
    if groups.find(db, membership.group) is None:
        made = groups.add(db, membership.group, models=membership.models)
        groups.change(db, made._replace(counts=membership.counts))
    groups.put(db, [person], membership.group)


def import_decisions(db: Database, file: File) -> int:
    """Record, in the host's name, those that stand in the file and not yet here. Returns how many."""
    table = read_table(file, "decisions")
    with writing(db):
        taken: dict[Decision, str] = {}
        for line, cells in table.cells(table.positions(*_COLUMNS)):
            row = dict(zip(_COLUMNS, map(str.strip, cells), strict=True))
            # "keep" settles reports, which belong to the campaign where they were made.
            if row["undone_at"] or row["action"] == "keep" or table.problems.refuse_garbled(line, cells):
                continue
            with table.problems.at(line):
                taken[_decision(db, row)] = free_text.checked(row["reason"], free_text.MAX_COMMENT)
        table.problems.check()
        standing = {
            replace(d, n=0, batch=0, author=0, reason="", at=0, sent_as=None) for d in decisions.every(db)
        }
        new = [decision for decision in taken if decision not in standing]
        for reason, step in groupby(new, key=taken.__getitem__):
            decisions.add(db, list(step), people.host(db).n, reason, None)
    return len(new)


def _decision(db: Database, row: dict[str, str]) -> Decision:
    if row["action"] not in _NEEDED or not all(row[name] for name in _NEEDED[row["action"]]):
        raise Refusal(
            "“{action}” is not a whole decision. Export the decisions again.", action=shown(row["action"])
        )
    check_word(row["replacement"])
    sentence = sentences.find(db, row["item"])
    if row["item"] and sentence is None:
        raise Refusal("There is no sentence {item}.", item=shown(row["item"]))
    return Decision(
        row["action"],
        row["word"] or None,
        row["typed"] or None,
        row["replacement"] or None,
        sentence=sentence.n if sentence else None,
        target=row["target"] or None,
        annotator=people.named(db, row["annotator"]).n if row["annotator"] else None,
    )
