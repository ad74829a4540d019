"""Taking over the decisions that another campaign exported, or this one at another time."""

from dataclasses import replace
from itertools import groupby

from sqlite_utils import Database

from annot.campaign import free_text, people
from annot.errors import Refusal
from annot.rounds.answer import check_word
from db import decisions, sentences
from db.connection import writing
from db.decisions import Decision
from exports.files import File
from exports.problems import shown
from exports.tables import read_table

_COLUMNS = ("action", "word", "typed", "replacement", "item", "target", "annotator", "reason", "undone_at")
_NEEDED = {
    "accept": ["word"],
    "reject": ["word"],
    "correct": ["word", "replacement"],
    "merge": ["word", "replacement"],
    "withdraw": ["item"],
    "exclude": ["annotator"],
}


def import_decisions(db: Database, file: File) -> int:
    """Record, in the host's name, those that stand in the file and not yet here. Returns how many."""
    table = read_table(file)
    if missing := [name for name in _COLUMNS if name not in table.names]:
        raise table.missing(missing[0], ",".join(_COLUMNS))
    with writing(db):
        taken: dict[Decision, str] = {}
        for line, cells in table.cells([table.names.index(name) for name in _COLUMNS]):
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
