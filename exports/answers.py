"""Annotators' answers in a table: a row a word (long), a column an annotator (wide), or a row a person (survey)."""

import ast
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from annot.errors import Refusal
from annot.locale import Message
from exports.files import File
from exports.problems import Problems, garbled, is_garbled, listed, shown
from exports.tables import Table, read_table
from exports.tables.names import HEADER_SEARCH_ROWS, role_of
from exports.tables.rows import trimmed
from exports.work import LEFT_OUT, AnswerRow, WorkFile, memberships, milliseconds, target_column

_HEADER = "annotator,item,substitute"
_STATUSES = ("counted", "none", "target", "repeat", "rejected", "group", *LEFT_OUT)
_PERSON_ROLES = ("annotator", "respondent", "id")
_EXPORTED_DETAILS = ("flag", "comment", "time")
# The annotator's page has the same rule. A slash needs a space beside it, so that km/h stays whole.
_WORD_END = re.compile(r"[,;|\t\r\n、､，；／،؛]|\s/|/\s")
_LIST_START = re.compile(r"""\s*(?:\[\s*["'\]{\[]|\{\s*["'])""")
_LONGEST_LIST = 2000
_RATING = re.compile(r"[-\d.,?\s]+")


def split_words(text: str) -> list[str]:
    """The words of one answer."""
    return [word for piece in _WORD_END.split(text) if (word := piece.strip())]


def read_answers(
    file: File, items: Collection[str] = (), *, keep_blanks: bool = False
) -> WorkFile[AnswerRow]:
    """`items` are the campaign's ids, by which a survey's columns are known.

    An empty cell of a wide table or of a survey gives no row, unless `keep_blanks`.
    """
    table = read_table(file, "answers", "history")
    _refuse_ratings(table)
    # Beside a lemma or a sentence, `word` is the target; otherwise it is taken for the substitute.
    names_words = table.columns("word") and not (table.columns("lemma") or table.columns("sentence"))
    if survey := _as_survey(table, items):
        table, rows = survey, [row for row in _read_survey(survey, items) if row.words or keep_blanks]
    elif table.export == "history":
        rows = _read_history(table)
    elif table.columns("typed") and table.columns("status"):
        columns = [table.require(role, expected=_HEADER) for role in ("substitute", "typed", "status")]
        rows = _read_long(table, columns, _add_exported)
    elif table.columns("annotator") or table.columns("substitute") or names_words:
        rows = _read_long(table, table.columns("substitute") or table.columns("word"), _add_typed)
    else:
        rows = [row for row in _read_wide(table) if row.words or keep_blanks]
    groups = memberships(table)
    if unread := [
        name for name in table.unread() if not (table.columns("typed") and name in _EXPORTED_DETAILS)
    ]:
        message = Message(
            "columns not read (rename any that holds answers): {names}.", names=listed(unread, 30)
        )
        table.problems.warn(None, message)
    return WorkFile(rows, table.problems, groups)


def _add_typed(answer: AnswerRow, line: int, cells: Iterable[str], problems: Problems) -> None:
    for cell in cells:
        try:
            answer.words += _words_in(cell)
        except Refusal as refusal:
            problems.add(line, refusal.message)


@lru_cache(2**16)
def _words_in(cell: str) -> tuple[str, ...]:
    if is_garbled(cell):
        raise Refusal(garbled(cell))
    return tuple(split_words(";".join(_listed_in(cell)) if _LIST_START.match(cell) else cell))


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


def _add_exported(answer: AnswerRow, line: int, cells: Iterable[str], problems: Problems) -> None:
    """An export's substitutes are lemmas after review, which may hold a comma."""
    substitute, typed, cell = cells
    status = cell.strip().lower() or "counted"  # A row added by hand.
    if status not in _STATUSES:
        message = Message(
            "“{cell}” is not a status. Use one of {statuses}.",
            cell=shown(cell),
            statuses=", ".join(_STATUSES),
        )
        problems.add(line, message)
    answer.left_out = (answer.left_out or not answer.exported) and status in ("rejected", *LEFT_OUT)
    answer.exported = True
    if status == "rejected":
        answer.rejected += (typed,)
    elif not problems.refuse_garbled(line, [substitute]):
        for lemma in filter(None, map(str.strip, substitute.split(";"))):
            answer.words += (lemma,)
            answer.typed += (typed or lemma,)


def _read_long(
    table: Table, columns: list[int], add: Callable[[AnswerRow, int, Sequence[str], Problems], None]
) -> list[AnswerRow]:
    """`add` gives an answer the cells that one of its rows has in `columns`."""
    if not columns:
        raise table.missing("substitute", _HEADER)
    keys = [table.require("annotator", expected=_HEADER), table.require("item", "id", expected=_HEADER)]
    answers: dict[tuple[str, str], AnswerRow] = {}
    for line, cells in table.cells(keys + columns, [target_column(table), table.column("seconds")]):
        annotator, item, *given, target, seconds = cells
        key = trimmed(annotator), trimmed(item)
        if not all(key):
            table.report_empty(line, keys[key.index("")])
            continue
        if key not in answers:
            answers[key] = AnswerRow(line, *key, target=target, ms=milliseconds(seconds))
        add(answers[key], line, given, table.problems)
    return list(answers.values())


def _read_history(table: Table) -> list[AnswerRow]:
    """Each person's latest answer to each sentence. The rows of one entry follow each other."""
    columns = table.positions("typed", "lemma", "annotator", "item", "kind")
    rows = table.cells(columns, as_shown=table.positions("seconds", "time"))
    entries: dict[tuple[str, ...], tuple[str, int, AnswerRow]] = {}
    for key, group in groupby(rows, key=lambda row: row[1][2:]):
        annotator, item, kind, seconds, time = key
        if kind in ("skip", "report"):
            continue
        words = {line: (lemma, typed, "counted") for line, (typed, lemma, *_) in group}
        answer = AnswerRow(min(words), trimmed(annotator), trimmed(item), ms=milliseconds(seconds))
        for line, cells in words.items():
            _add_exported(answer, line, cells, table.problems)
        if key in entries:
            message = Message(
                "this replaces an answer of the same time. If the rows were sorted, export again."
            )
            table.problems.warn(answer.line, message)
        entries[key] = time, answer.line, answer
    message = Message(
        "a history has the answers before review: import the decisions too. It does not mark held answers, "
        "which will count here; an export of the answers leaves them out."
    )
    table.problems.warn(None, message)
    return list({(answer.annotator, answer.item): answer for *_, answer in sorted(entries.values())}.values())


def _read_wide(table: Table) -> Iterator[AnswerRow]:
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
    for line, (item, *cells, target) in table.cells(
        [item_column, *annotators.values()], [target_column(table)]
    ):
        if not (item := trimmed(item)):
            table.report_empty(line, item_column)
        elif (first := first_lines.setdefault(item, line)) != line:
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
            for annotator, cell in zip(annotators, cells, strict=True):
                answer = AnswerRow(line, annotator, item, target=target)
                _add_typed(answer, line, [cell], table.problems)
                yield answer


def _refuse_numbers(table: Table, annotators: dict[str, int]) -> None:
    """A crowd platform's export has a column for the worker's id, another for the time taken, and so on."""
    for name, column in annotators.items():
        if table.roles[column] or table.mostly(column, re.compile(r"\d").search):
            message = Message(
                "the column “{name}” holds numbers, dates or ids, so it is no annotator. Delete it, or name "
                "the columns {header}.",
                name=shown(name),
                header=_HEADER,
            )
            table.problems.add(table.line, message)


def _refuse_ratings(table: Table) -> None:
    """A column `note` may hold French ratings or English remarks: its content tells which."""
    names_pairs = {"item", "id"} & set(table.roles) and {"substitute", "word"} & set(table.roles)
    for column in table.columns("rating"):
        if names_pairs and table.mostly(column, _RATING.fullmatch):
            raise table.refusal(
                Message(
                    "this is a table of ratings. Import it as ratings, or remove the column “{name}”.",
                    name=shown(table.names[column]),
                )
            )


def _item_named(title: str, items: Collection[str]) -> str | None:
    """A form's column is headed by its question, such as `12. Une [eau] claire`."""
    first = "".join(title.split()[:1])
    bare = first.rstrip(".:)]").lstrip("[(")
    return next((item for item in (first, bare, bare.upper(), bare.lower()) if item in items), None)


def _as_survey(table: Table, items: Collection[str]) -> Table | None:
    """The table again, under a header that has a column for the person and one for each sentence."""
    if any(map(table.columns, ("item", "substitute", "word"))):
        return None
    ids = (cell for column in table.columns("id") for cell in table.filled(column))
    if not table.columns("respondent") and any(cell in items for cell in ids):
        return None
    rows = [*table.start, *table.rows]
    for at, (_, cells) in enumerate(rows[:HEADER_SEARCH_ROWS]):
        if any(role_of(c) in _PERSON_ROLES for c in cells) and any(_item_named(c, items) for c in cells):
            survey = Table(rows, at, table.problems)
            # Qualtrics has two more rows of headings, the last of which is in JSON.
            if any(cells[0].startswith('{"ImportId"') for _, cells in survey.rows[1:2]):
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
                _add_typed(answers[item], line, [cell], table.problems)
            yield from answers.values()
