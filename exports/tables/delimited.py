"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from annot.errors import FileError
from annot.locale import Message
from exports.tables.names import HEADER_SEARCH_ROWS, role_of
from exports.tables.rows import MAX_CELLS, MAX_ROWS, Row, cell_text, too_large

_SEPARATORS = ",;\t|"
_SAMPLE_LENGTH = 50_000
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)

# Where a spreadsheet could see a formula begin: at the start of a cell, and also inside one, because
# a French Excel cuts a comma-separated line at its semicolons. An apostrophe there disarms it.
# Apostrophes already there get one more, so that removing one always gives the text back.
_FORMULA_START = r"(?:^(?='*[\t\r])|(?:^|(?<=[;\t\r\n]))(?='* *[=+\-@]))"
_UNGUARDED = re.compile(_FORMULA_START)
_GUARDED = re.compile(_FORMULA_START + "'")
_MAY_NEED_GUARD = re.compile(r"[=+\-@\t\r]")


def read_delimited(name: str, text: str) -> list[Row]:
    if stated := _SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _plausibility(text, candidate))
    line_count = max(text.count("\n"), text.count("\r"))
    if line_count > MAX_ROWS or line_count + text.count(separator) > MAX_CELLS:
        raise too_large(name)
    try:
        return _parse(name, text, separator, quoted=True)
    except FileError:
        if separator != "\t":
            raise
        # Spreadsheets quote the cells of a TSV, but scripts do not, and a sentence may open with a quote.
        return _parse(name, text, separator, quoted=False)


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[object]], spreadsheet: bool = False) -> bytes:
    """Excel needs a byte-order mark to read accents, and LibreOffice cuts at any semicolon left unquoted."""
    buffer = io.StringIO()
    plain, quoting = csv.writer(buffer), csv.writer(buffer, quoting=csv.QUOTE_ALL)
    for row in chain([columns], rows):
        cells = list(map(_guarded, row))
        (quoting if spreadsheet and re.search("[;\t]", "".join(cells)) else plain).writerow(cells)
    return buffer.getvalue().encode("utf-8-sig" if spreadsheet else "utf-8", errors="replace")


def _unguarded(cell: str) -> str:
    return _GUARDED.sub("", cell)


def _guarded(value: object) -> str:
    if isinstance(value, str) and _MAY_NEED_GUARD.search(value):
        return _UNGUARDED.sub("'", value)
    return cell_text(value)


def _sample(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(text[:_SAMPLE_LENGTH], newline="")
    return list(islice(filter(any, csv.reader(lines, delimiter=separator)), HEADER_SEARCH_ROWS))


def _plausibility(text: str, separator: str) -> tuple[int, int]:
    """The right separator is the one that brings out column names or, failing that, cuts the most rows."""
    rows = [cells for cells in _sample(text, separator) if len(cells) > 1]
    headers = (roles for cells in rows if {"id", "item"} & (roles := set(map(role_of, cells))))
    return len(next(headers, set()) - {None}), len(rows)


def _is_spaced(text: str, separator: str) -> bool:
    """Whether the file was typed with a space after each separator, as its header shows."""
    headers = (cells for cells in _sample(text, separator) if len(cells) > 1 and any(map(role_of, cells)))
    return all(cell.startswith(" ") for cell in next(headers, ["", ""])[1:])


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines is rather whole rows, caught between two stray quotation marks."""
    joined = separator.join(cells)
    counts = [line.count(separator) for line in re.split(r"\r\n?|\n", joined)]
    if separator == "\t":
        return any("\t" in cell and "\n" in cell for cell in cells)
    # In prose, a space follows the comma.
    return min(counts) >= len(cells) - 1 > 0 and f"{separator} " not in joined


def _parse(name: str, text: str, separator: str, quoted: bool) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=_is_spaced(text, separator),
        strict=True,
    )
    rows, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_rows(cells, separator):
                raise csv.Error
            if whole := "".join(cells).strip():
                rows.append((line, tuple(map(_unguarded, cells) if "'" in whole else cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError(
            name,
            Message(
                "a cell is far too long, or opens a quotation mark that does not close at its end. "
                'Put the whole cell between " and double each " inside it.'
            ).at(line),
        ) from error
    return rows
