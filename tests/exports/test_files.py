import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from annot.errors import FileError
from exports.files import MAX_FILE_BYTES, File, read_file

FRENCH = "Zoé a préféré « l’œuvre » à côté, où ça coûte 3 €.\r\n"


@given(st.text().filter(lambda text: not text.startswith("\ufeff")))
@example("«11")
@example("àa»a»\n")
@example('<?xml version="1.0" encoding="windows-1252"?><a>é</a>')
def test_valid_utf8_is_never_garbled_or_refused(text):
    assert File("f", text.encode()).text() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_french_reads_the_same_in_each_usual_encoding(encoding):
    assert File("f", FRENCH.encode(encoding)).text() == FRENCH


ROWS = "judge1,12,appréhender\njudge1,13,saisir\njudge2,12,comprendre\n" * 300


@pytest.mark.parametrize(
    "data",
    [
        bytes(range(256)),
        ROWS.encode() + b"judge3,1,\xe9t\xe9",
        ROWS.encode("cp1252") + "judge3,1,été".encode(),
        ROWS.encode("cp850"),
        ROWS.encode("mac_roman"),
    ],
    ids=["binary", "mostly UTF-8", "mostly Windows", "DOS", "Mac"],
)
def test_binary_mixed_and_old_encodings_are_refused(data):
    with pytest.raises(FileError, match="Save it as UTF-8"):
        File("f", data).text()


def test_an_oversized_file_is_refused(tmp_path):
    path = tmp_path / "big.csv"
    with path.open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(FileError, match="larger than 50 MB"):
        read_file(path)
