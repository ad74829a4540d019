"""JSON Lines: one object a line, whose keys are the columns."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence

from annot.locale import Message
from exports.problems import Problems
from exports.tables.rows import MAX_CELLS, MAX_ROWS, Row, cell_text, too_large

_START = re.compile(r'^\s*+\[?\s*+\{\s*+"[^"]*+"\s*+:', re.MULTILINE)
# Commas and brackets are let through, so that a JSON array of objects reads as well.
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_json(text: str) -> bool:
    """Also true under a line of comment, which is then named as the fault."""
    return _START.search(text, 0, 1000) is not None


def read_json_lines(text: str, problems: Problems) -> list[Row]:
    """A header made of every key met, then one row an object."""
    columns: dict[str, None] = {}
    rows: list[Row] = []
    first_line, may_be_broken = 0, _SURROGATE_ESCAPE.search(text)
    for line, record in _objects(text, problems):
        first_line = first_line or line
        if record.keys() != columns.keys():
            columns.update(dict.fromkeys(record))
        if len(rows) >= MAX_ROWS or len(rows) * len(columns) > MAX_CELLS:
            raise too_large(problems.name)
        cells = tuple(map(cell_text, map(record.get, columns)))
        if may_be_broken and (found := _SURROGATE.search("".join([*record, *cells]))):
            escape = f"\\u{ord(found[0]):04x}"
            message = Message(
                "{escape} is only half of a character (a lone surrogate). Remove it.", escape=escape
            )
            problems.add(line, message)
        rows.append((line, cells))
    problems.check()
    return [(line, cells) for line, cells in [(first_line, tuple(columns)), *rows] if "".join(cells).strip()]


def write_json_lines(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False, default=cell_text).encode
    text = "".join(encode(dict(zip(columns, map(_finite, row), strict=True))) + "\n" for row in rows)
    # JSON allows these raw, but some readers end a line at them.
    for char in "\x85\u2028\u2029":
        text = text.replace(char, f"\\u{ord(char):04x}")
    return text.encode(errors="replace")


def _finite(value: object) -> object:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _objects(text: str, problems: Problems) -> Iterator[tuple[int, dict[str, object]]]:
    decode = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode
    line, start, end = 1, 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            record, end = decode(text, start)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise problems.fatal(
                line,
                Message('this is not a valid JSON object. Write one a line, such as {{"item": "8", …}}.'),
            )
        yield line, record
