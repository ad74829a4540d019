"""Reading workbooks: XLSX, ODS and XLS.

calamine gives the values. It does not tell which empty cells hide something, nor refuse a sheet
too large for the memory: for these, the sheets' XML is looked over first.
"""

import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat

import python_calamine as calamine

from annot.errors import FileError
from annot.locale import Message
from exports.archives import is_zip, unzip
from exports.files import File
from exports.tables.rows import MAX_CELLS, MAX_ROWS, NotText, Number, Row, cell_text, too_large

MAX_WORKBOOK_MB = 250

_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"  # XLS, and any workbook with a password
_UNREADABLE = Message("this is not a readable workbook. Save it as XLSX or CSV, without a password.")

_READING_ERRORS = (calamine.CalamineError, ElementTree.ParseError, expat.ExpatError, LookupError, ValueError)

# Cells that only carry a style close at once, with `/>`, and take no room.
_FILLED_COLUMN = re.compile(rb'c r="([A-Z]{1,9})\d{1,12}"[^<>/]{0,99}>')
_FILLED_ROW = re.compile(rb'row r="(\d{1,12})"[^<>/]{0,999}>')
_SHARED_STRING_USE = re.compile(rb't="s"[^<>]{0,99}><v>(\d{1,12})<')
# A script that writes a formula stores no result, or 0. A result that is an empty text says t="str".
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"(?![^<>]{0,99}t="str")[^<>/]{0,99}>'
    rb"<f[^<>]{0,99}>(?:[^<]*+</f>)?(?:<v>(0?)</v>|<v ?/>)?</c>"
)

Area = tuple[tuple[int, int], tuple[int, int]]  # The first and the last (row, column), from 0.


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    hidden: bool


def is_workbook(file: File) -> bool:
    return is_zip(file) or file.data.startswith(_OLD_OFFICE_MARK)


def read_sheets(file: File) -> list[Sheet]:
    """The sheets that hold something."""
    parts = {part.name: part.data for part in unzip(file, MAX_WORKBOOK_MB)} if is_zip(file) else {}
    is_ods = "content.xml" in parts
    if is_zip(file) and not is_ods and "xl/workbook.xml" not in parts:
        raise FileError(file.name, _UNREADABLE)
    sheets = []
    try:
        merged = _OdsSurvey(file.name, parts["content.xml"]).merged if is_ods else {}
        uncomputed = _survey_xlsx(file.name, parts) if parts and not is_ods else {}
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as workbook:
            for about in workbook.sheets_metadata:
                if about.typ != calamine.SheetTypeEnum.WorkSheet:
                    continue
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
                if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
                    raise too_large(file.name)
                areas = merged.get(about.name, []) if is_ods else sheet.merged_cell_ranges
                grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                rows = _rows(file.name, grid, areas, uncomputed.get(about.name, []))
                sheets.append(Sheet(about.name, rows, about.visible != calamine.SheetVisibleEnum.Visible))
    except _READING_ERRORS as error:
        raise FileError(file.name, _UNREADABLE) from error
    return [sheet for sheet in sheets if sheet.rows]


def _rows(
    name: str, grid: Iterable[Sequence[object]], merged: list[Area], uncomputed: list[tuple[int, int]]
) -> list[Row]:
    texts = [[value if type(value) is str else _text(value) for value in values] for values in grid]
    if sum((end[0] - start[0] + 1) * (end[1] - start[1] + 1) for start, end in merged) > MAX_CELLS:
        raise too_large(name)
    covered = (
        place
        for start, end in merged
        for place in product(range(start[0], end[0] + 1), range(start[1], end[1] + 1))
        if place != start
    )
    for row, column in (*covered, *uncomputed):
        if row < len(texts) and column < len(texts[row]):
            texts[row][column] = NotText("")
    return [(line, tuple(cells)) for line, cells in enumerate(texts, 1) if "".join(cells).strip()]


def _text(value: object) -> str:
    if isinstance(value, calamine.CellError):
        return NotText(value.value)
    return Number(cell_text(value)) if type(value) in (int, float) else cell_text(value)


def _survey_xlsx(name: str, parts: dict[str, bytes]) -> dict[str, list[tuple[int, int]]]:
    """By sheet, the formulas that have no result."""
    # calamine allocates a sheet's whole rectangle, and a copy of a shared string for each use of it.
    lengths = [len(string) for string in parts.get("xl/sharedStrings.xml", b"").split(b"</si>")]
    cells = characters = 0
    for xml in (xml for part, xml in parts.items() if "worksheets/" in part):
        height = max(map(int, _FILLED_ROW.findall(xml)), default=0)
        cells += height * max(map(_column_number, set(_FILLED_COLUMN.findall(xml))), default=0)
        uses = Counter(_SHARED_STRING_USE.findall(xml))
        characters += sum(count * lengths[int(index) % len(lengths)] for index, count in uses.items())
        if height > MAX_ROWS or cells > MAX_CELLS or characters > MAX_WORKBOOK_MB * 2**20:
            raise too_large(name)

    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    paths = {link.get("Id"): link.attrib["Target"].lstrip("/").removeprefix("xl/") for link in links}
    never_computed = b'fullCalcOnLoad="1"' in parts["xl/workbook.xml"]
    uncomputed = {}
    for sheet in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        xml = parts.get(f"xl/{paths.get(link)}", b"")
        uncomputed[sheet.attrib["name"]] = [
            (int(row) - 1, _column_number(letters) - 1)
            for letters, row, zero in (_UNCOMPUTED.findall(xml) if b"<f" in xml else ())
            if never_computed or not zero
        ]
    return uncomputed


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


class _OdsSurvey:
    """Finds the merged areas of each sheet. In ODS, a few bytes can repeat a cell a million times."""

    def __init__(self, name: str, xml: bytes) -> None:
        self.merged: dict[str, list[Area]] = {}
        self._name = name
        self._areas: list[Area] = []
        self._row = self._next_row = self._column = self._width = self._cells = self._earlier_cells = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        def count(what: str) -> int:
            return int(attributes.get(f"table:number-{what}", 1))

        if tag == "table:table":
            self._areas = self.merged.setdefault(attributes["table:name"], [])
            self._next_row, self._width, self._earlier_cells = 0, 0, self._cells
        elif tag == "table:table-row":
            self._row, self._column = self._next_row, 0
            self._next_row += count("rows-repeated")
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            start = self._row, self._column
            end = self._row + count("rows-spanned") - 1, self._column + count("columns-spanned") - 1
            if end != start:
                self._areas.append((start, end))
            self._column += count("columns-repeated")
            if "office:value-type" in attributes:
                self._width = max(self._width, self._column)
                self._cells = self._earlier_cells + self._next_row * self._width
                if self._next_row > MAX_ROWS or self._cells > MAX_CELLS:
                    raise too_large(self._name)
