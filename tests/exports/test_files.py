import pytest
from ftfy.badness import is_bad
from hypothesis import example, given
from hypothesis import strategies as st

from annot.errors import FileError
from exports.files import MAX_FILE_BYTES, File, read_file
from exports.problems import is_garbled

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


@pytest.mark.parametrize(
    ("language", "word", "encoding"),
    [
        ("ru", "спокойный", "cp1251"),
        ("hu", "erőteljes", "cp1250"),
        ("el", "ήσυχος", "cp1253"),
        ("ja", "清潔", "cp932"),
    ],
)
def test_the_legacy_code_page_is_that_of_the_language(language, word, encoding):
    assert File("f", f"A,1,{word}".encode(encoding)).in_language(language).text() == f"A,1,{word}"
    assert File("f", word.encode()).in_language(language).text() == word


def test_json_lines_may_be_larger_than_other_files(tmp_path):
    with (tmp_path / "big.jsonl").open("wb") as stream:
        stream.write(b"{")
        stream.truncate(MAX_FILE_BYTES + 1)
    assert len(read_file(tmp_path / "big.jsonl").data) == MAX_FILE_BYTES + 1


def test_an_oversized_file_is_refused(tmp_path):
    path = tmp_path / "big.csv"
    with path.open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(FileError, match="larger than 50 MB"):
        read_file(path)


@given(st.text("aA .1?àâçéèïôùÿÃ©Âœ’", max_size=5))
@example("fortunÃ©")
def test_whatever_ftfy_finds_is_garbled(text):
    assert is_garbled(text) == is_bad(text)
