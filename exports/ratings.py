"""Ratings of substitutes in a table: `annotator,item,substitute,rating`."""

import re

from annot.locale import Message
from exports.files import File
from exports.problems import shown
from exports.tables import read_table
from exports.tables.rows import trimmed
from exports.work import LEFT_OUT, RatingRow, WorkFile, memberships, milliseconds, target_column

_HEADER = "annotator,item,substitute,rating"
_PAIR = [("item", "id"), ("substitute", "word")]
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,9})(?:[.,]00?)?")


def read_ratings(file: File) -> WorkFile[RatingRow]:
    """One row for each rater and pair, in file order."""
    table = read_table(file, "ratings")
    wanted = [("annotator",), *_PAIR, ("rating",)]
    columns = [table.require(*roles, expected=_HEADER) for roles in wanted]
    details = [table.column("status"), target_column(table), table.column("seconds")]
    ratings: dict[tuple[str, str, str], RatingRow] = {}
    for line, cells in table.cells(columns, details):
        annotator, item, substitute, rating, status, target, seconds = map(trimmed, cells)
        key, number = (annotator, item, substitute), _WHOLE_NUMBER.fullmatch(rating)
        if not all(key):
            table.report_empty(line, columns[key.index("")])
        elif not number and rating not in ("", "?"):
            message = Message(
                "“{cell}” is not a rating. Write a whole number, or ? for a word the rater does not know.",
                cell=shown(rating),
            )
            table.problems.add(line, message)
        elif not table.problems.refuse_garbled(line, [substitute]):
            value, blank = int(number[1]) if number else None, not rating and not status
            row = RatingRow(
                line, *key, value, blank, status.lower() in LEFT_OUT, target, milliseconds(seconds)
            )
            if (first := ratings.setdefault(key, row)).rating != row.rating:
                message = Message(
                    "{who} rated “{word}” for sentence {item} differently on line {first}. Keep one rating.",
                    who=shown(annotator),
                    word=shown(substitute),
                    item=shown(item),
                    first=first.line,
                )
                table.problems.add(line, message)
    return WorkFile(list(ratings.values()), table.problems, memberships(table))


def read_pool(file: File) -> WorkFile[RatingRow]:
    """The pairs to have rated, as rows without a rater."""
    table = read_table(file, "pool", "gold")
    columns = [table.require(*roles, expected="item,substitute") for roles in _PAIR]
    rows = [
        RatingRow(line, "", trimmed(item), trimmed(word), None)
        for line, (item, word) in table.cells(columns)
        if not table.problems.refuse_garbled(line, [word])
    ]
    return WorkFile(rows, table.problems, {})
