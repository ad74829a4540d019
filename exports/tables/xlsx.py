"""Writing XLSX: one sheet of text and numbers.

A campaign's tables repeat few values many times. Each is laid out once here, which a library that
takes cells one by one cannot do.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from xml.sax.saxutils import escape

from annot.errors import FileError
from annot.locale import Message
from exports.tables.rows import cell_text

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767
# What XML cannot hold is written _x001B_, and so is an underscore that would be read as such an escape.
_ESCAPED = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>""",
    "xl/workbook.xml": f"""<workbook {_MAIN} xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>
<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_RELATION}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{_RELATION}/sharedStrings" Target="sharedStrings.xml"/>
<Relationship Id="rId3" Type="{_RELATION}/styles" Target="styles.xml"/></Relationships>""",
    # Style 1 is the Text format, which keeps a cell from becoming a formula or a number once it is edited.
    "xl/styles.xml": f"""<styleSheet {_MAIN}>
<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>""",
}
_SHEET = f"""<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="16" defaultRowHeight="15"/><sheetData>{{}}</sheetData></worksheet>"""


def write_xlsx(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    texts: dict[str, int] = {}

    @lru_cache(maxsize=None, typed=True)
    def cell(value: object) -> str:
        if not (text := cell_text(value)):
            return "<c/>"
        if isinstance(value, int | float) and not isinstance(value, bool):
            return f"<c><v>{text}</v></c>"
        return f'<c s="1" t="s"><v>{texts.setdefault(text, len(texts))}</v></c>'

    lines = [
        f'<row r="{n}">{"".join(map(cell, row))}</row>' for n, row in enumerate(chain([columns], rows), 1)
    ]
    longest = max(map(len, texts), default=0)
    if len(lines) > _MOST_ROWS or len(columns) > _MOST_COLUMNS or longest > _LONGEST_CELL:
        raise FileError(
            "XLSX",
            Message("the table has too many rows, or too long a cell, for a spreadsheet. Export it as CSV."),
        )
    strings = "".join(f'<si><t xml:space="preserve">{_escaped(text)}</t></si>' for text in texts)
    parts = _FIXED_PARTS | {
        "xl/worksheets/sheet1.xml": _SHEET.format("".join(lines)),
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{strings}</sst>",
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, xml in parts.items():
            data = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'.encode(errors="replace")
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=3)
    return buffer.getvalue()


def _escaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text))
