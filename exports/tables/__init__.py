"""Tables as CSV, TSV, XLSX or JSON Lines. The format is recognised by content, and every cell is text."""

import codecs
from typing import Any

from annot.errors import FileError
from annot.locale import Message
from exports.archives import is_zip, unpack
from exports.files import File
from exports.problems import shown
from exports.tables.delimited import read_delimited, write_csv
from exports.tables.header import Table, find_header
from exports.tables.jsonlines import is_json, read_json_lines, write_json_lines
from exports.tables.rows import Row, Value, columns_of
from exports.tables.workbook import NOT_XLSX, read_sheets, write_workbook

__all__ = ["FORMATS", "Row", "Table", "Value", "read_rows", "read_table", "write_table"]

_WRITERS = {"csv": write_csv, "xlsx": write_workbook, "jsonl": write_json_lines}
FORMATS = tuple(_WRITERS)

_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"  # XLS, and any workbook with a password


def read_rows(file: File) -> list[Row]:
    """The rows that hold something, header and titles included."""
    if is_zip(file):
        return _only_table(file, read_sheets(file))
    if file.data.startswith(_OLD_OFFICE_MARK):
        raise FileError(file.name, NOT_XLSX)
    text = file.text()
    return read_json_lines(file.name, text) if is_json(text) else read_delimited(file.name, text)


def read_table(file: File) -> Table:
    """The rows under the header, from a table or from an archive that holds just one."""
    member, *others = unpack(file)
    if others:
        raise FileError(
            file.name,
            Message("this archive holds several files. Unpack it and give one table at a time."),
        )
    return Table(member.name, read_rows(member))


def write_table(frame: Any, format: Any, old: str = "", *, spreadsheet: bool = False) -> bytes:
    """The table in one of FORMATS: the same bytes every time, and no cell that can become a formula.

    A CSV for a `spreadsheet` has the byte-order mark without which Excel garbles its accents.
    """
    if old:
        return _WRITERS[old](frame, format)
    data = _WRITERS[format](list(map(str, frame.columns)), zip(*columns_of(frame), strict=True))
    return codecs.BOM_UTF8 + data if spreadsheet and format == "csv" else data


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _only_table(file: File, sheets: dict[str, list[Row]]) -> list[Row]:
    """Sheets of notes are passed over, but a second table is never dropped silently."""
    headers = {name: rows[at] for name, rows in sheets.items() if (at := find_header(rows)) is not None}
    widths = {_width(row) for row in headers.values()} - {2}  # Notes too come in two columns.
    # A sheet as wide as the table may be its continuation, without the header.
    tables = [name for name, rows in sheets.items() if name in headers or _width(rows[0]) in widths]
    if len(tables) > 1:
        names = ", ".join(map(shown, tables))
        raise FileError(
            file.name,
            Message(
                "several sheets hold a table ({names}). Hide all but one, or save each as its own file.",
                names=names,
            ),
        )
    return sheets[tables[0]] if tables else next(iter(sheets.values()), [])
