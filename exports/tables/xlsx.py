"""Writing XLSX: one sheet of text and numbers."""

import io
import re
import shutil
import zipfile
from collections.abc import Iterable, Sequence
from xml.sax.saxutils import escape

from annot.errors import FileError
from annot.locale import Message
from exports.tables.rows import cell_text

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767


def write_xlsx(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    from rustpy_xlsxwriter import Format, write_worksheet

    cells = list(rows)
    if len(cells) >= _MOST_ROWS or len(columns) > _MOST_COLUMNS:
        raise _too_large()
    texts = [name for at, name in enumerate(columns) if any(isinstance(row[at], str) for row in cells)]
    buffer = io.BytesIO()
    write_worksheet(
        (dict(zip(columns, map(_cell, row), strict=True)) for row in cells or [[None] * len(columns)]),
        buffer,
        freeze_row=1,
        column_width=16,
        # The Text format keeps a cell from becoming a formula or a number once someone edits it.
        column_formats={name: Format().set_num_format("@") for name in texts},
        # This takes memory, but keeps a large export within the size that can be imported again.
        dedupe_strings=True,
    )
    return _undated(buffer)


def _cell(value: object) -> object:
    if value is None or type(value) in (int, float):
        return value
    text = cell_text(value)
    if len(text) > _LONGEST_CELL:
        raise _too_large()
    if text.startswith("<r>") and text.endswith("</r>"):  # The library would copy this in as markup.
        text = f'<r><t xml:space="preserve">{escape(text)}</t></r>'
    return text if text.isascii() else text.encode(errors="replace").decode()


def _too_large() -> FileError:
    return FileError(
        "XLSX",
        Message("the table has too many rows, or too long a cell, for a spreadsheet. Export it as CSV."),
    )


def _undated(workbook: io.BytesIO) -> bytes:
    """The library writes the time into the file. The same table must give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(workbook) as dated, zipfile.ZipFile(buffer, "w") as archive:
        for name in dated.namelist():
            entry = zipfile.ZipInfo(name)
            entry.compress_type = zipfile.ZIP_DEFLATED
            with dated.open(name) as source, archive.open(entry, "w") as copy:
                if name == "docProps/core.xml":
                    copy.write(re.sub(rb"\d{4}-[\dT:-]+Z", b"2000-01-01T00:00:00Z", source.read()))
                else:
                    shutil.copyfileobj(source, copy)
    return buffer.getvalue()
