"""Annotators' answers in a table: a row a word (long), a column an annotator (wide), or a row a person (survey)."""

import ast
import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from annot.errors import Refusal
from annot.locale import Message
from exports.files import File
from exports.problems import Problems, listed, shown
from exports.tables import Row, Table, read_table
from exports.tables.names import HEADER_SEARCH_ROWS, role_of
from exports.tables.rows import trimmed

_HEADER = "annotator,item,substitute"
LEFT_OUT = ("excluded", "withdrawn")
_STATUSES = ("counted", "none", "target", "repeat", "rejected", "group", *LEFT_OUT)
_MODELS = " (models)"
_PERSON_ROLES = ("annotator", "respondent", "id")
_EXPORTED_DETAILS = ("flag", "time")
# The annotator's page has the same rule. A slash needs a space beside it, so that km/h stays whole.
_WORD_END = re.compile(r"[,;|\t\r\n、､，；／،؛]|\s/|/\s")
_LIST_START = re.compile(r"""\s*(?:\[\s*["'\]{\[]|\{\s*["'])""")
_LONGEST_LIST = 2000
_RATING = re.compile(r"[-\d.,?\s]+")
_SECONDS = re.compile(r"\d{1,6}(?:[.,]\d+)?")


@dataclass(slots=True)
class AnswerRow:
    """One annotator's answer to one sentence. No words means "none fits"."""

    line: int
    annotator: str
    item: str
    words: list[str] = field(default_factory=list)
    lemma: str = ""  # The target, if the file names it too.
    ms: int | None = None
    typed: list[str] = field(default_factory=list)  # In an export: the words before review.
    left_out: bool = False


class Membership(NamedTuple):
    """An annotator's group, as an export gives it."""

    group: str
    models: bool
    counts: bool


class AnswerFile(NamedTuple):
    """`problems` is not checked yet, so that those against the campaign can join them."""

    rows: list[AnswerRow]
    problems: Problems
    is_export: bool
    groups: dict[str, Membership]


def split_words(text: str) -> list[str]:
    """The words of one answer."""
    return [word for piece in _WORD_END.split(text) if (word := piece.strip())]


def read_answers(file: File, items: Collection[str] = (), *, keep_blanks: bool = False) -> AnswerFile:
    """`items` are the campaign's ids, by which a survey's columns are known.

    An empty cell of a wide table or of a survey gives no row, unless `keep_blanks`.
    """
    table = read_table(file)
    _refuse_ratings(table)
    if table.columns("typed") and not table.columns("substitute"):
        raise table.refusal(
            Message("this is a log, which does not say which answers count. Import an export of the answers.")
        )
    is_export = bool(table.columns("typed") and table.columns("status"))
    # Beside a lemma or a sentence, `word` is the target; otherwise it is taken for the substitute.
    names_words = table.columns("word") and not (table.columns("lemma") or table.columns("sentence"))
    if survey := _as_survey(table, items):
        table, rows = survey, [row for row in _read_survey(survey, items) if row.words or keep_blanks]
    elif is_export:
        rows = list(_read_export(table))
    elif table.columns("annotator") or table.columns("substitute") or names_words:
        rows = list(_read_long(table))
    else:
        rows = list(_read_wide(table, keep_blanks))
    groups = memberships(table)
    if unread := [name for name in table.unread() if not (is_export and name in _EXPORTED_DETAILS)]:
        message = Message(
            "columns not read (rename any that holds answers): {names}.", names=listed(unread, 30)
        )
        table.problems.warn(None, message)
    return AnswerFile(rows, table.problems, is_export, groups)


def _words(cell: str, line: int, problems: Problems) -> list[str]:
    if problems.refuse_garbled(line, [cell]):
        return []
    if not _LIST_START.match(cell):
        return split_words(cell)
    with problems.at(line):
        return [word for text in _listed_in(cell) for word in split_words(text)]
    return []


def _listed_in(cell: str) -> list[str]:
    """The words of `['large', 'huge']` or `{"text": ["large"]}`, as pandas and Label Studio export them."""
    for parse in (json.loads, ast.literal_eval):
        try:
            value = parse(cell.strip()[:_LONGEST_LIST])
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            continue
        if isinstance(value, dict) and len(value) == 1:
            (value,) = value.values()
        if isinstance(value, list) and all(isinstance(word, str) for word in value):
            return value
    raise Refusal(
        "“{cell}” is not a plain list of words. Write the words alone, with “;” between them.",
        cell=shown(cell),
    )


def _grouped(table: Table, word_columns: list[int]) -> Iterator[tuple[AnswerRow, list[Row]]]:
    """Each answer of a long table, still without words, and its rows' cells in these columns."""
    keys = [table.require("annotator", expected=_HEADER), table.require("item", "id", expected=_HEADER)]
    answers: dict[tuple[str, str], tuple[AnswerRow, list[Row]]] = {}
    for line, cells in table.cells(keys + word_columns, [target_column(table), table.column("seconds")]):
        key = trimmed(cells[0]), trimmed(cells[1])
        if not all(key):
            table.report_empty(line, keys[key.index("")])
            continue
        if key not in answers:
            answers[key] = AnswerRow(line, *key, lemma=cells[-2], ms=milliseconds(cells[-1])), []
        answers[key][1].append(Row(line, cells[2:-2]))
    return iter(answers.values())


def memberships(table: Table) -> dict[str, Membership]:
    """By annotator. The status "group" marks the work of a group that stays out of the gold."""
    columns = [table.column(role) for role in ("annotator", "group", "status")]
    if None in columns:
        return {}
    rows = {cells for _, cells in table.cells([], columns) if cells[1].strip()}
    aside = {group for _, group, status in rows if status == "group"}
    return {
        trimmed(name): Membership(group.removesuffix(_MODELS), group.endswith(_MODELS), group not in aside)
        for name, group, _ in sorted(rows)
    }


def milliseconds(seconds: str) -> int | None:
    return round(1000 * float(seconds.replace(",", "."))) if _SECONDS.fullmatch(seconds) else None


def target_column(table: Table) -> int | None:
    return next(iter(table.columns("lemma") or table.columns("target")), None)


def _read_long(table: Table) -> Iterator[AnswerRow]:
    if not (word_columns := table.columns("substitute") or table.columns("word")):
        raise table.missing("substitute", _HEADER)
    for answer, rows in _grouped(table, word_columns):
        answer.words = [
            w for line, cells in rows for cell in cells for w in _words(cell, line, table.problems)
        ]
        yield answer


def _read_export(table: Table) -> Iterator[AnswerRow]:
    """Its substitutes are lemmas after review, which may hold a comma."""
    columns = [table.require(role, expected=_HEADER) for role in ("substitute", "typed", "status")]
    for answer, rows in _grouped(table, columns):
        answer.left_out = True
        for line, (substitute, typed, cell) in rows:
            status = cell.strip().lower() or "counted"  # A row added by hand.
            if status not in _STATUSES:
                message = Message(
                    "“{cell}” is not a status. Use one of {statuses}.",
                    cell=shown(cell),
                    statuses=", ".join(_STATUSES),
                )
                table.problems.add(line, message)
            answer.left_out &= status == "rejected" or status in LEFT_OUT
            answer.typed += filter(None, [typed])
            if status != "rejected" and not table.problems.refuse_garbled(line, [substitute]):
                answer.words += filter(None, map(str.strip, substitute.split(";")))
        yield answer


def _read_wide(table: Table, keep_blanks: bool) -> Iterator[AnswerRow]:
    item_column = table.require("item", "id", expected=_HEADER)
    annotators = table.named(at for at, role in enumerate(table.roles) if role in (None, "respondent"))
    if not annotators and table.columns("sentence"):
        raise table.refusal(
            Message(
                "this is a table of sentences. Answers have the columns {header}, or one column an annotator.",
                header=_HEADER,
            )
        )
    if not annotators:
        raise table.missing("annotator", _HEADER)
    _refuse_numbers(table, annotators)
    first_lines: dict[str, int] = {}
    for line, (item, *cells, lemma) in table.cells(
        [item_column, *annotators.values()], [target_column(table)]
    ):
        if not (item := trimmed(item)):
            table.report_empty(line, item_column)
        elif first := first_lines.get(item):
            # This also stops a long table with unknown column names from passing for a wide one.
            message = Message(
                "sentence “{item}” is already on line {first}. With one column an annotator, give "
                "each sentence one row; otherwise name the columns {header}.",
                item=shown(item),
                first=first,
                header=_HEADER,
            )
            table.problems.add(line, message)
        else:
            first_lines[item] = line
            for annotator, cell in zip(annotators, cells, strict=True):
                if (words := _words(cell, line, table.problems) if cell else []) or keep_blanks:
                    yield AnswerRow(line, annotator, item, words, lemma)


def _refuse_numbers(table: Table, annotators: dict[str, int]) -> None:
    """A crowd platform's export has a column for the worker's id, another for the time taken, and so on."""
    for name, column in annotators.items():
        cells = table.filled(column)
        if table.roles[column] or 2 * sum(bool(re.search(r"\d", cell)) for cell in cells) > len(cells):
            message = Message(
                "the column “{name}” holds numbers, dates or ids, so it is no annotator. Delete it, or name "
                "the columns {header}.",
                name=shown(name),
                header=_HEADER,
            )
            table.problems.add(table.header.line, message)


def _item_named(title: str, items: Collection[str]) -> str | None:
    """A form's column is headed by its question, such as `12. Une [eau] claire`."""
    first = "".join(title.split()[:1])
    bare = first.rstrip(".:)]").lstrip("[(")
    return next((item for item in (first, bare, bare.upper(), bare.lower()) if item in items), None)


def _as_survey(table: Table, items: Collection[str]) -> Table | None:
    """The table again, under a header that has a column for the person and one for each sentence."""
    if any(map(table.columns, ("item", "substitute", "word"))):
        return None
    if not table.columns("respondent") and any(
        c in items for at in table.columns("id") for c in table.filled(at)
    ):
        return None
    rows = [*table.above, table.header, *table.rows]
    for at, (_, cells) in enumerate(rows[:HEADER_SEARCH_ROWS]):
        if any(role_of(c) in _PERSON_ROLES for c in cells) and any(_item_named(c, items) for c in cells):
            survey = Table(rows, at, table.problems)
            # Qualtrics has two more rows of headings, the last of which is in JSON.
            if len(survey.rows) > 1 and survey.rows[1].cells[0].startswith('{"ImportId"'):
                survey.rows = survey.rows[2:]
            return survey
    return None


def _read_survey(table: Table, items: Collection[str]) -> Iterator[AnswerRow]:
    """Several columns may name one sentence, as `Q1 first word` and `Q1 second word` do."""
    asked = {at: item for at, name in enumerate(table.names) if (item := _item_named(name, items))}
    naming = [column for role in _PERSON_ROLES for column in table.columns(role)]
    who = max(naming, key=lambda column: len(set(table.filled(column))))
    first_lines: dict[str, int] = {}
    for line, (name, *cells) in table.cells([who, *asked]):
        if not (name := trimmed(name)):
            table.report_empty(line, who)
        elif (first := first_lines.setdefault(name, line)) != line:
            message = Message(
                "“{name}” is already on line {first}. Keep one row.", name=shown(name), first=first
            )
            table.problems.add(line, message)
        else:
            answers = {item: AnswerRow(line, name, item) for item in asked.values()}
            for item, cell in zip(asked.values(), cells, strict=True):
                answers[item].words += _words(cell, line, table.problems)
            yield from answers.values()


def _refuse_ratings(table: Table) -> None:
    """A column `note` may hold French ratings or English remarks: its content tells which."""
    for column in table.columns("rating"):
        filled = table.filled(column)
        if 2 * sum(bool(_RATING.fullmatch(cell)) for cell in filled) > len(filled):
            raise table.refusal(
                Message(
                    "this is a table of ratings. Import it as ratings, or remove the column “{name}”.",
                    name=shown(table.names[column]),
                )
            )
