"""Ratings of substitutes in a table: `annotator,item,substitute,rating`."""

import re
import unicodedata
from typing import NamedTuple

from annot.locale import Message
from exports.files import File
from exports.problems import Problems, shown
from exports.tables import read_table

_HEADER = "annotator,item,substitute,rating"
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,9})(?:[.,]00?)?")
_UNKNOWN_WORD = ("", "?")
_LEFT_OUT = ("excluded", "withdrawn")


class RatingRow(NamedTuple):
    """`rating` is None where the rater does not know the word."""

    line: int
    annotator: str
    item: str
    substitute: str
    rating: int | None
    left_out: bool = False


def read_ratings(file: File) -> list[RatingRow]:
    """One row for each rater and pair, in file order."""
    table = read_table(file)
    wanted = [("annotator",), ("item", "id"), ("substitute", "word"), ("rating",)]
    columns = [table.require(*roles, expected=_HEADER) for roles in wanted]
    ratings: dict[tuple[str, str, str], RatingRow] = {}
    for line, cells in table.cells(columns + table.columns("status")[:1]):
        annotator, item, substitute, rating, *status = map(str.strip, cells)
        key = unicodedata.normalize("NFC", annotator), item, unicodedata.normalize("NFC", substitute)
        if not all(key):
            table.report_empty(line, columns[key.index("")])
            continue
        if not (number := _WHOLE_NUMBER.fullmatch(rating)) and rating not in _UNKNOWN_WORD:
            _report_not_a_rating(rating, line, table.problems)
            continue
        left_out = bool(status) and status[0].lower() in _LEFT_OUT
        row = RatingRow(line, *key, int(number[1]) if number else None, left_out)
        if (first := ratings.setdefault(key, row)).rating != row.rating:
            _report_conflict(first, line, table.problems)
    table.problems.check()
    return list(ratings.values())


def _report_not_a_rating(cell: str, line: int, problems: Problems) -> None:
    problems.add(
        line,
        Message(
            "“{cell}” is not a rating. Write a whole number, or ? for a word the rater does not know.",
            cell=shown(cell),
        ),
    )


def _report_conflict(first: RatingRow, line: int, problems: Problems) -> None:
    who, word, item = shown(first.annotator), shown(first.substitute), shown(first.item)
    problems.add(
        line,
        Message(
            "{who} rated “{word}” for sentence {item} differently on line {line}. Keep one rating.",
            who=who,
            word=word,
            item=item,
            line=first.line,
        ),
    )
