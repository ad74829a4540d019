"""Tables as CSV, TSV, XLSX, ODS, XLS or JSON Lines. The format is recognised by content; every cell is text."""

from typing import TYPE_CHECKING

from annot.errors import FileError
from annot.locale import Message
from exports.archives import unpack
from exports.files import File
from exports.problems import Problems, listed
from exports.tables.delimited import read_delimited, write_csv
from exports.tables.header import Table, find_header
from exports.tables.jsonlines import is_json, read_json_lines, write_json_lines
from exports.tables.rows import Row, cell_text
from exports.tables.workbook import Sheet, is_workbook, read_sheets
from exports.tables.xlsx import write_xlsx

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["FORMATS", "Row", "Table", "read_rows", "read_table", "write_table"]

FORMATS = ("csv", "xlsx", "jsonl")


def read_rows(file: File, problems: Problems | None = None) -> list[Row]:
    """The rows that hold something, header and titles included."""
    problems = problems or Problems(file.name)
    if is_workbook(file):
        return _only_table(read_sheets(file), problems)
    text = file.text()
    return read_json_lines(text, problems) if is_json(text) else read_delimited(file.name, text)


def read_table(file: File, *kinds: str) -> Table:
    """The rows under the header, from a table or from an archive that holds just one.

    A reader that names the `kinds` of export that it takes is given no other.
    """
    member, *others = unpack(file)
    if others:
        raise FileError(
            file.name, Message("this archive holds several files. Unpack it and give one table at a time.")
        )
    problems = Problems(member.name)
    rows = read_rows(member, problems)
    table = Table(rows, find_header(rows) or 0, problems)
    if kinds and table.export not in (None, *kinds):
        raise table.refusal(
            Message(
                "this table comes from `lexgold export {kind}`. Bring it in with `lexgold import {command}`.",
                kind=table.export,
                command="answers" if table.export == "history" else table.export,
            )
        )
    return table


def write_table(frame: "DataFrame", format: str, *, spreadsheet: bool = False) -> bytes:
    """The table in one of FORMATS: the same bytes every time, and no cell that can become a formula."""
    columns = [column.astype(object).where(column.notna(), None).tolist() for _, column in frame.items()]
    if format != "jsonl":
        columns = [[cell_text(v) if isinstance(v, list | dict) else v for v in values] for values in columns]
    names, rows = list(map(str, frame.columns)), zip(*columns, strict=True)
    if format == "csv":
        return write_csv(names, rows, spreadsheet)
    return {"xlsx": write_xlsx, "jsonl": write_json_lines}[format](names, rows)


def _width(row: Row) -> int:
    _, cells = row
    return sum(map(bool, cells))


def _only_table(sheets: list[Sheet], problems: Problems) -> list[Row]:
    """Sheets of notes are passed over, but a second table is never dropped silently."""
    if hidden := [sheet.name for sheet in sheets if sheet.hidden]:
        problems.warn(None, Message("hidden sheets are not read: {names}.", names=listed(hidden)))
    visible = {sheet.name: sheet.rows for sheet in sheets if not sheet.hidden}
    headers = {name: rows[at] for name, rows in visible.items() if (at := find_header(rows)) is not None}
    widths = {_width(row) for row in headers.values()} - {2}  # Notes too come in two columns.
    # A sheet as wide as the table may be its continuation, without the header.
    tables = [name for name, rows in visible.items() if name in headers or _width(rows[0]) in widths]
    if len(tables) > 1:
        raise problems.fatal(
            None,
            Message(
                "several sheets hold a table ({names}). Hide all but one, or save each as its own file.",
                names=listed(tables),
            ),
        )
    others = [name for name in visible if not tables][1:]
    if others:
        problems.warn(None, Message("only the first sheet is read, not {names}.", names=listed(others)))
    return visible[tables[0]] if tables else next(iter(visible.values()), [])
