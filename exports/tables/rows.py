"""What the table formats share: rows of text, and the limits on their number."""

import datetime
import math
import unicodedata

from annot.errors import FileError
from annot.locale import Message

MAX_ROWS = 2_000_000
MAX_CELLS = 10_000_000

Row = tuple[int, tuple[str, ...]]  # Its line, and its cells.


class NotText(str):
    """A cell that held a date, a truth value, an error or a nested object.

    What was typed cannot be recovered (a French spreadsheet stores `vrai` as TRUE, and `1-2` as a date),
    so such a cell is refused in the columns that a reader uses, and only there. It is empty for a merged
    cell, and for a formula without a result.
    """


class Number(str):
    """A cell that a spreadsheet stored as a number: it may have been typed, and shown, as 1.10 or 007."""


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return NotText(str(value).lower())
    if isinstance(value, float):
        if not math.isfinite(value):
            return ""
        return str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, list | tuple) and all(isinstance(word, str) for word in value):
        return ";".join(value)
    if isinstance(value, datetime.date):
        return NotText(value.isoformat())
    if isinstance(value, int):
        return str(value)
    return NotText("{…}" if isinstance(value, list | dict) else value)


def trimmed(cell: str) -> str:
    """Without spaces round it, and in NFC. A `Number` stays one."""
    return cell if type(cell) is Number else unicodedata.normalize("NFC", cell.strip())


def too_large(name: str) -> FileError:
    return FileError(
        name,
        Message(
            "the table spreads over more than {rows:,} rows or {cells:,} cells. "
            "Delete any stray cell far from the others, or split it.",
            rows=MAX_ROWS,
            cells=MAX_CELLS,
        ),
    )
