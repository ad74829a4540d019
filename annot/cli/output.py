"""How every command prints: results on standard output, warnings on standard error."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from pandas import DataFrame

# Controls, line separators, direction overrides and lone surrogates: a terminal would obey or choke on them.
_UNSAFE_BEYOND_C0 = r"\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"


def printable(text: str) -> str:
    """People's text on one line, with whatever a terminal would obey spelled out as an escape."""
    return text if text.isprintable() else re.sub(rf"[\x00-\x1f{_UNSAFE_BEYOND_C0}]", _escape, text)


def print_json(value: object) -> None:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=2)
    click.echo(re.sub(f"[{_UNSAFE_BEYOND_C0}]", _escape, text))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 4) -> None:
    """Aligned text. Columns of numbers are set to the right, and None is shown as "undefined"."""
    values = list(rows)
    table = [[_cell(value, digits) for value in row] for row in [columns, *values]]
    for index in range(len(columns)):
        numeric = all(isinstance(row[index], int | float | None) for row in values)
        widths = [_width(row[index]) for row in table]
        widest = max(widths)
        for row, width in zip(table, widths, strict=True):
            padding = " " * (widest - width)
            row[index] = padding + row[index] if numeric else row[index] + padding
    click.echo("\n".join("  ".join(row).rstrip() for row in table))


def print_frame(frame: "DataFrame", digits: int = 4) -> None:
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False)
    print_table(list(frame.columns), rows, digits)


def warn(message: object) -> None:
    click.echo(f"Warning: {printable(str(message))}", err=True)


def _escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def _cell(value: object, digits: int) -> str:
    if value is None:
        return "undefined"
    return f"{value:.{digits}f}" if isinstance(value, float) else printable(str(value))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
