import csv

import pytest

from annot.errors import FileError
from exports.files import File
from exports.ratings import read_ratings

HEADER = "annotator;item;substitute;rating\n"


def read(text):
    found = read_ratings(File("r", text.encode()))
    found.problems.check()
    return found.rows


@pytest.mark.parametrize(
    ("cell", "rating"), [("0", 0), (" 2 ", 2), ("2.0", 2), ("2,00", 2), ("-1", -1), ("", None), ("?", None)]
)
def test_a_rating_is_a_whole_number_or_unknown(cell, rating):
    assert read(f"{HEADER}Ann;007; été ;{cell}")[0][:6] == (2, "Ann", "007", "été", rating, not cell)


@pytest.mark.parametrize("cell", ["2.5", "2,5", "bien", "NA", "1_0", "1.000", "9" * 5000], ids=range(7))
def test_anything_else_is_refused(cell):
    with pytest.raises(FileError, match=r"line 2: .* is not a rating"):
        read(f"{HEADER}Ann;1;a;{cell}")


def test_a_pair_rated_twice_must_agree():
    assert len(read(f"{HEADER}Ann;1;a;2\nAnn;1;a;2.0\nBob;1;a;3")) == 2
    with pytest.raises(FileError, match="line 3: Ann rated “a” for sentence 1 differently on line 2"):
        read(f"{HEADER}Ann;1;a;0\nAnn;1;a;")


def test_a_status_leaves_ratings_out():
    rows = read("Juge,Item,Mot,Note,Statut\nA,1,a,1,counted\nB,1,a,1,Excluded\nC,1,a,1,withdrawn")
    assert [row.left_out for row in rows] == [False, True, True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("annotator,item,substitute\nAnn,1,a", "no column “rating”"),
        (f"{HEADER}Ann;1;;2", "“substitute” is empty"),
    ],
)
def test_a_missing_column_or_cell_is_named(text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_real_ratings_are_read_whole(data):
    content = (data / "synbest" / "ratings.csv").read_text()
    expected = [(*cells[:3], int(cells[3])) for cells in csv.reader(content.splitlines()[1:])]
    assert [row[1:5] for row in read(content)] == expected
