"""XLSX workbooks."""

import datetime
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from annot.errors import FileError
from annot.locale import Message
from exports.archives import unzip
from exports.files import File
from exports.tables.rows import MAX_CELLS, MAX_ROWS, NotText, Row, Value, cell_text, too_large

MAX_WORKBOOK_MB = 250

NOT_XLSX = Message("this is not a readable XLSX workbook. Save it as XLSX or CSV, without a password.")
_DOES_NOT_FIT = Message(
    "the table has too many rows, or too long a cell, for a spreadsheet. Export it as CSV."
)

# Cells that only carry a style close at once, with `/>`, and take no room.
_FILLED_COLUMN = re.compile(rb'c r="([A-Z]{1,9})\d{1,12}"[^<>/]{0,99}>')
_FILLED_ROW = re.compile(rb'row r="(\d{1,12})"[^<>/]{0,999}>')
_SHARED_STRING_USE = re.compile(rb't="s"[^<>]{0,99}><v>(\d{1,12})<')


def read_sheets(file: File) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any, by the sheet's name."""
    import python_calamine as calamine

    _check_extent(file)
    sheets = {}
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as workbook:
            for about in workbook.sheets_metadata:
                if (about.typ, about.visible) == (
                    calamine.SheetTypeEnum.WorkSheet,
                    calamine.SheetVisibleEnum.Visible,
                ):
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                    sheets[about.name] = _rows(sheet.to_python(skip_empty_area=False, preserve_errors=True))
    except calamine.CalamineError as error:
        raise FileError(file.name, NOT_XLSX) from error
    return {name: rows for name, rows in sheets.items() if rows}


def write_workbook(columns: Sequence[str], rows: Iterable[Sequence[Value]]) -> bytes:
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"constant_memory": True}) as workbook:
        workbook.set_properties({"created": datetime.datetime(2000, 1, 1)})  # the default is the clock
        # The Text format keeps a cell from turning into a formula or a number once someone edits it.
        text = workbook.add_format({"num_format": "@"})
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(columns) - 1, 16)
        for line, row in enumerate(chain([columns], rows)):
            for column, value in enumerate(row):
                if not (content := cell_text(value)):
                    continue
                if isinstance(value, bool) or not isinstance(value, int | float):
                    failed = sheet.write_string(line, column, content.encode(errors="replace").decode(), text)
                else:
                    failed = sheet.write_number(line, column, value)
                if failed:  # xlsxwriter cuts what does not fit, and only tells by this code
                    raise FileError("XLSX", _DOES_NOT_FIT)
    return buffer.getvalue()


def _rows(grid: Iterable[Sequence[object]]) -> list[Row]:
    rows = []
    for line, values in enumerate(grid, 1):
        cells = tuple([value if type(value) is str else _text(value) for value in values])
        if "".join(cells).strip():
            rows.append(Row(line, cells))
    return rows


def _text(value: object) -> str:
    error = getattr(value, "value", None)  # only calamine's CellError has one: #N/A, #NAME?
    return NotText(error) if error else cell_text(value)


def _check_extent(file: File) -> None:
    """calamine allocates a sheet's whole rectangle, and a copy of a shared string for each use of it."""
    parts = {part.name: part.data for part in unzip(file, MAX_WORKBOOK_MB)}
    if "xl/workbook.xml" not in parts:
        raise FileError(file.name, NOT_XLSX)
    lengths = [len(string) for string in parts.get("xl/sharedStrings.xml", b"").split(b"</si>")]
    cells = characters = 0
    for xml in (xml for name, xml in parts.items() if "worksheets/" in name):
        height = max(map(int, _FILLED_ROW.findall(xml)), default=0)
        cells += height * max(map(_column_number, set(_FILLED_COLUMN.findall(xml))), default=0)
        uses = Counter(_SHARED_STRING_USE.findall(xml))
        characters += sum(count * lengths[int(index) % len(lengths)] for index, count in uses.items())
        if height > MAX_ROWS or cells > MAX_CELLS or characters > MAX_WORKBOOK_MB * 2**20:
            raise too_large(file.name)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
