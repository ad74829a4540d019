"""Annotators' answers in a table: one word or answer a row (long), or one column an annotator (wide)."""

import re
import unicodedata
from functools import cache, partial
from typing import NamedTuple

from annot.locale import Message
from exports.files import File
from exports.problems import shown
from exports.tables import Table, read_table

_HEADER = "annotator,item,substitute"
_STATUSES = ("counted", "none", "target", "repeat", "rejected", "excluded", "withdrawn")
_LEFT_OUT = {"rejected", "excluded", "withdrawn"}
_EXPORTED_DETAILS = ("typed", "flag", "seconds", "time")
# The annotator's page has the same rule. A slash needs a space beside it, so that km/h stays whole.
_WORD_END = re.compile(r"[,;|\t\r\n、､，；／،؛]|\s/|/\s")
_LEMMA_END = re.compile(";")  # an exported lemma may hold a comma
_RATING = re.compile(r"[-\d.,?\s]+")


class AnswerRow(NamedTuple):
    """One annotator's answer to one sentence. No words means "none fits"."""

    line: int
    annotator: str
    item: str
    words: tuple[str, ...]
    lemmatised: bool = False
    left_out: bool = False


class AnswerFile(NamedTuple):
    """`unread` names the columns left aside, in case one held words or a person's answers."""

    rows: list[AnswerRow]
    unread: list[str]


def read_answers(file: File) -> AnswerFile:
    table = read_table(file)
    _refuse_ratings(table)
    # Beside a lemma or a sentence, `word` is the target; otherwise it is taken for the substitute.
    names_words = table.columns("word") and not (table.columns("lemma") or table.columns("sentence"))
    is_long = table.columns("annotator") or table.columns("substitute") or names_words
    answers = _read_long(table) if is_long else _read_wide(table)
    table.problems.check()
    return AnswerFile(answers, [name for name in table.unread() if name not in _EXPORTED_DETAILS])


def split_words(text: str) -> list[str]:
    """The words of one answer."""
    return list(_words(text))


def _words(cell: str, word_end: re.Pattern[str] = _WORD_END) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, word_end.split(cell))))


def _read_long(table: Table) -> list[AnswerRow]:
    is_export = bool(table.columns("typed") and table.columns("status"))
    columns = _long_columns(table, is_export)
    words_of = cache(partial(_words, word_end=_LEMMA_END if is_export else _WORD_END))
    name_of = cache(lambda cell: unicodedata.normalize("NFC", cell.strip()))
    answers: dict[tuple[str, str], tuple[int, list[str]]] = {}
    kept = set()
    annotator = item = None
    for line, cells in table.cells(columns):
        if cells[0] != annotator or cells[1] != item:  # the rows of an answer mostly follow each other
            annotator, item = key = name_of(cells[0]), cells[1].strip()
            words = answers.setdefault(key, (line, []))[1]
        if not (annotator and item):
            table.report_empty(line, columns[key.index("")])
        elif is_export:
            status = cells[3] if cells[3] in _STATUSES else _status(cells[3], line, table)
            if status not in _LEFT_OUT:
                kept.add(key)
            if status != "rejected":
                words += words_of(cells[2])
        else:
            for cell in cells[2:]:
                words += words_of(cell)
    return [
        AnswerRow(line, key[0], key[1], tuple(words), is_export, is_export and key not in kept)
        for key, (line, words) in answers.items()
    ]


def _long_columns(table: Table, is_export: bool) -> list[int]:
    """The annotator, the item, then every column of words or, in an export, the substitute and its status."""
    columns = [table.require("annotator", expected=_HEADER), table.require("item", "id", expected=_HEADER)]
    if is_export:
        return columns + [table.require(role, expected=_HEADER) for role in ("substitute", "status")]
    word_columns = table.columns("substitute") or table.columns("word")
    if not word_columns:
        raise table.missing("substitute", _HEADER)
    return columns + word_columns


def _status(cell: str, line: int, table: Table) -> str:
    status = cell.strip().lower() or "counted"  # A row added by hand.
    if status not in _STATUSES:
        table.problems.add(
            line,
            Message(
                "“{cell}” is not a status. Use one of {statuses}.",
                cell=shown(cell),
                statuses=", ".join(_STATUSES),
            ),
        )
    return status


def _read_wide(table: Table) -> list[AnswerRow]:
    item_column = table.require("item", "id", expected=_HEADER)
    annotators = _annotator_columns(table)
    answers = []
    first_lines: dict[str, int] = {}
    for line, (item, *cells) in table.cells([item_column, *annotators.values()]):
        if not (item := item.strip()):
            table.report_empty(line, item_column)
        elif first := first_lines.get(item):
            # This also stops a long table with unknown column names from passing for a wide one.
            table.problems.add(
                line,
                Message(
                    "sentence “{item}” is already on line {first}. With one column an annotator, give "
                    "each sentence one row; otherwise name the columns {header}.",
                    item=shown(item),
                    first=first,
                    header=_HEADER,
                ),
            )
        else:
            first_lines[item] = line
            for annotator, cell in zip(annotators, cells, strict=True):
                if cell and (words := _words(cell)):
                    answers.append(AnswerRow(line, annotator, item, words))
    return answers


def _annotator_columns(table: Table) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, (name, role) in enumerate(zip(table.names, table.roles, strict=True)):
        if name and role is None and columns.setdefault(unicodedata.normalize("NFC", name), index) != index:
            raise table.problems.fatal(
                table.header.line,
                Message(
                    "two columns are named “{name}”. Give each annotator one, with “;” between words.",
                    name=shown(name),
                ),
            )
    if columns:
        return columns
    if not table.columns("sentence"):
        raise table.missing("annotator", _HEADER)
    raise table.problems.fatal(
        table.header.line,
        Message(
            "this is a table of sentences. Answers have the columns {header}, or one column an annotator.",
            header=_HEADER,
        ),
    )


def _refuse_ratings(table: Table) -> None:
    """A column `note` may hold French ratings or English remarks: its content tells which."""
    for column in table.columns("rating"):
        filled = [cells[column] for _, cells in table.rows if column < len(cells) and cells[column]]
        if 2 * sum(bool(_RATING.fullmatch(cell)) for cell in filled) > len(filled):
            name = shown(table.names[column])
            raise table.problems.fatal(
                table.header.line,
                Message(
                    "this is a table of ratings. Import it as ratings, or remove the column “{name}”.",
                    name=name,
                ),
            )
