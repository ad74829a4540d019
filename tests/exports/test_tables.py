import csv
import datetime
import io
import json
import re
import shutil
import subprocess
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import example, given
from hypothesis import strategies as st

from annot.errors import FileError
from exports.archives import write_zip
from exports.files import File
from exports.tables import FORMATS, read_rows, read_table, workbook, write_table
from tests.conftest import require
from tests.exports.samples import table_of

FORMULAS = ["=1+1", "+a", "-a", "@a", "\t=1", "\r=1", " =1", "'=1", "a;=1", "a\n=1", "{=1}", "<r>a</r>"]
CELLS = st.text(st.sampled_from("=+-@'\";,\t\r\n \0\x1b_é\u2028a")) | st.text()


def cells(data):
    return [found for _, found in read_rows(File("t", data))]


def spreadsheet(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True, "default_date_format": "d/m/y"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(line, 0, row)
            if name == "hidden":
                sheet.hide()
    return buffer.getvalue()


@pytest.mark.parametrize("format", FORMATS)
@given(st.lists(st.tuples(st.just("007"), CELLS, CELLS), min_size=1, max_size=4))
@example([("007", text, "NA") for text in [*FORMULAS, "_x0041_", "vrai", "null", "\uffff"]])
def test_writing_then_reading_gives_the_same_text(format, rows):
    assert cells(table_of(["id", "=a", "b;c"], rows, format)) == [("id", "=a", "b;c"), *rows]


@pytest.mark.parametrize("format", FORMATS)
def test_values_of_every_type_read_back_as_text(format):
    data = table_of(list("abcdefg"), [[-3, 8, 0.25, None, float("nan"), True, "a\ud800"]], format)
    assert cells(data)[1] == ("-3", "8", "0.25", "", "", "true", "a?")


@pytest.mark.parametrize("separator", ",;\t")
def test_no_csv_cell_starts_a_formula_however_a_spreadsheet_cuts_it(separator):
    text = table_of(["a", "b"], [["x", formula] for formula in FORMULAS], "csv").decode()
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    assert len(rows) > len(FORMULAS)
    assert [cell for row in rows for cell in row if re.match(r"[\t\r]| *[=+\-@]", cell)] == []


def test_a_workbook_holds_text_and_numbers_but_no_formula_and_no_clock():
    data = table_of(["a", "b"], [[text, -2] for text in ["=1+1", "{=1}", "http://a.example"]], "xlsx")
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert [(a.data_type, a.hyperlink, b.value) for a, b in book.active[2:4]] == [("s", None, -2)] * 3
    assert book.active["A2"].number_format == "@"
    assert {info.date_time[0] for info in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {1980}


def test_plain_readers_understand_the_output():
    columns, rows = ["item", "word"], [[8, "été\u2028"]]
    text = table_of(columns, rows, "csv").decode()
    assert list(csv.DictReader(io.StringIO(text))) == [{"item": "8", "word": "été\u2028"}]
    lines = table_of(columns, rows, "jsonl").decode().splitlines()
    assert [json.loads(line) for line in lines] == [{"item": 8, "word": "été\u2028"}]


def test_a_cell_too_long_for_a_spreadsheet_is_not_cut_silently():
    with pytest.raises(FileError, match="Export it as CSV"):
        table_of(["a"], [["x" * 40_000]], "xlsx")


@pytest.mark.parametrize(
    "text",
    [
        'item,substitute\n007,"a, b, c"\n',
        "item;substitute\r\n007;a, b, c\r\n;\r\n",
        "item\tsubstitute\r007\ta, b, c",
        "sep=;\nitem;substitute\n007;a, b, c",
        'item, substitute\n007, "a, b, c"',
        "Campagne, mars, 2031\n\nN°;Substitut (lemme)\n007;a, b, c\nN°;Substitut (lemme)",
        ',Substitutes,ITEM ,,\n0,"a, b, c",007,,',
        '{"item": "007", "substitute": "a, b, c"}',
        '[\n {\n  "substitute": "a, b, c",\n  "item": "007"\n }\n]',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    table = read_table(File("t", text.encode()))
    columns = [table.column("item", "id"), table.column("substitute")]
    assert [found for _, found in table.cells(columns)] == [("007", "a, b, c")]


def test_lines_are_those_of_the_file():
    assert [line for line, _ in read_rows(File("t", b'sep=,\na,b\n\n1,"x\ny"\n2,z'))] == [2, 4, 6]
    assert [line for line, _ in read_rows(File("t", b'\n{"a": 1}\n\n{"b": 2}'))] == [2, 2, 4]
    assert read_rows(File("t", spreadsheet(one={2: ["a"], 5: [8.0]}))) == [(3, ("a",)), (6, ("8",))]


def test_an_unquoted_tsv_keeps_its_quotation_marks():
    assert cells(b'id\tsentence\n1\t" Non " , dit-il\n')[1] == ("1", '" Non " , dit-il')


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'a,b\n1,"x\n2,y\n', "line 2: .*quotation mark"),
        (b'{"a": 1}\n{"a": \n', "line 2: this is not a valid JSON object"),
        (b'// note\n{"a": 1}', "line 1: this is not a valid JSON object"),
        (b'{"a": ' + b"[" * 100_000, "line 1: this is not a valid JSON object"),
        (b'{"a": "\\ud83d\\ude00"}\n{"a": "\\ud83d"}', r"^t: line 2: \\ud83d is only half"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as XLSX or CSV"),
        (b"a,b\n" + b"\n" * 2_000_001, "more than 2,000,000 rows"),
    ],
    ids=range(7),
)
def test_a_broken_table_is_refused_with_its_cause(data, message):
    with pytest.raises(FileError, match=message):
        cells(data)


def test_short_rows_under_a_wide_header_count_at_its_width():
    with pytest.raises(FileError, match="10,000,000 cells"):
        read_table(File("t", b"item" + b"," * 1900 + b"Ann\n" + b"1\n" * 6000))


def test_the_table_is_found_among_notes_but_a_second_one_is_never_dropped():
    rows = [["item", "Ann"], ["1", "x"]]
    assert cells(spreadsheet(notes=[["Read me"]], one=rows, hidden=rows)) == [("item", "Ann"), ("1", "x")]
    with pytest.raises(FileError, match=r"several sheets hold a table \(one, two\)"):
        cells(spreadsheet(one=rows, two=rows))
    with pytest.raises(FileError, match=r"several sheets hold a table \(one, more\)"):
        cells(spreadsheet(one=[["item", "Ann", "Bob"], ["1", "x", "y"]], more=[["2", "x", "z"]]))


@pytest.mark.parametrize("value", [True, datetime.date(2031, 2, 1)])
def test_what_a_spreadsheet_converted_is_refused_only_where_it_is_used(value):
    rows = [["item", "substitute", "checked"], ["1", "vrai", value], ["2", value]]
    table = read_table(File("t", spreadsheet(one=rows)))
    assert list(table.cells([0, 1])) == [(2, ("1", "vrai"))]
    with pytest.raises(FileError, match=r"line 3: .*Text format"):
        table.problems.check()


def test_a_small_workbook_that_would_fill_the_memory_is_refused(monkeypatch):
    with pytest.raises(FileError, match="stray cell"):
        cells(spreadsheet(one={0: [None] * 89 + ["a"], 1_000_000: ["b"]}))
    monkeypatch.setattr(workbook, "MAX_WORKBOOK_MB", 1)
    with pytest.raises(FileError, match="split it"):
        cells(spreadsheet(one=[["x" * 30_000]] * 100))
    with pytest.raises(FileError, match="larger than 1 MB"):
        cells(spreadsheet(one=[[f"{number}" + "x" * 30_000] for number in range(100)]))


def problems_in(data):
    table = read_table(File("t", data))
    list(table.cells([0, 1]))
    with pytest.raises(FileError) as caught:
        table.problems.check()
    return [
        (problem.line, "merged with another, or is a formula" in problem.text())
        for problem in caught.value.problems
    ]


def with_hollow_cells():
    book = openpyxl.Workbook()
    for row in (["Title"], ["item", "substitute"], ["1", "riche"], ["2"], ["3", '=LOWER("FACILE")'], ["4"]):
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B3:B4")
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_a_merged_cell_and_a_formula_without_a_result_are_not_empty_cells():
    assert problems_in(with_hollow_cells()) == [(4, True), (5, True)]
    assert problems_in(spreadsheet(one=[["item", "substitute"], ["1", "=A1"]])) == [(2, True)]


def test_hidden_sheets_are_named():
    rows = [["item", "Ann"], ["1", "x"]]
    (warning,) = read_table(File("t", spreadsheet(one=rows, hidden=rows))).problems.warnings
    assert warning.text() == "hidden sheets are not read: hidden."


def test_a_small_ods_that_would_fill_the_memory_is_refused():
    cell = '<table:table-cell office:value-type="float" table:number-columns-repeated="9000"/>'
    xml = f'<table:table table:name="a"><table:table-row table:number-rows-repeated="9000">{cell}'
    with pytest.raises(FileError, match="stray cell"):
        cells(write_zip([File("content.xml", xml.encode())]))


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory):
    """Open files in LibreOffice Calc, and save them in another format."""
    require(shutil.which("soffice"), "LibreOffice Calc")
    folder = tmp_path_factory.mktemp("office")

    def convert(files, format):
        paths = [folder / name for name in files]
        for path, data in zip(paths, files.values(), strict=True):
            path.write_bytes(data)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        # Unlike the dialog, the command takes a CSV for Latin-1 unless it is told to detect the encoding.
        detect = ["--infilter=CSV:44/59,34,0"] * (paths[0].suffix == ".csv")
        command = [
            "soffice",
            profile,
            "--headless",
            *detect,
            "--convert-to",
            format,
            "--outdir",
            folder / "out",
            *paths,
        ]
        subprocess.run(command, check=True, capture_output=True)
        return [(folder / "out" / f"{path.stem}.{format}").read_bytes() for path in paths]

    return convert


@pytest.mark.parametrize("format", ["ods", "xls"])
def test_what_libreoffice_opens_and_saves_reads_back(libreoffice, format):
    frame = pd.DataFrame({"item": ["a1", "a2"], "substitute": ["fortuné;清", "=1+1"], "weight": [2, 0.5]})
    (from_csv,) = libreoffice({"a.csv": write_table(frame, "csv", spreadsheet=True)}, format)
    from_xlsx, hollow = libreoffice(
        {"b.xlsx": write_table(frame, "xlsx"), "c.xlsx": with_hollow_cells()}, format
    )
    assert cells(from_xlsx)[1:] == [("a1", "fortuné;清", "2"), ("a2", "=1+1", "0.5")]
    assert cells(from_csv)[1:] == [("a1", "fortuné;清", "2"), ("a2", "'=1+1", "0.5")]
    assert problems_in(hollow) == [(4, True)]
