import gzip
import itertools
import json

import pytest

from annot.errors import FileError
from exports.answers import read_answers
from exports.files import File
from exports.tables import FORMATS, write_table


def read(text):
    return read_answers(File("a", text.encode())).rows


@pytest.mark.parametrize(
    "text",
    [
        "annotator,item,substitute\nZoé,007,vrai\nBob,007,NA\nZoe\u0301,007, bon sens ",
        'annotator,item,substitute\nZoé,007,"vrai, bon sens;"\nBob,007,NA',
        'Juge;Mot;Id;Note\nZoé;"vrai\nbon sens";007;pas sûre\nBob;NA;007',
        "annotator,item,substitute1,Substitute 2,substitute_3\nZoé,007,vrai,,bon sens\nBob,007,NA,,",
        "annotateur,id,phrase n°,mot,mot 2\nZoé,1,007,vrai,\nBob,2,007,NA,\nZoé,3,007,,bon sens",
        "id,lemma,pos,sentence,Zoé,Bob,Léa\n007,a,n,[a],vrai;bon sens,NA,\n8,a,n,[a],,,",
        '{"annotator": "Zoé", "item": "007", "substitutes": ["vrai", "bon sens"]}\n'
        '{"annotator": "Bob", "item": "007", "substitutes": "NA"}',
    ],
)
def test_every_layout_gives_the_same_answers(text):
    assert [answer[1:] for answer in read(text)] == [
        ("Zoé", "007", ("vrai", "bon sens"), False, False),
        ("Bob", "007", ("NA",), False, False),
    ]


def test_an_empty_substitute_means_none_fits_even_in_a_gzipped_file():
    data = gzip.compress(b"annotator,item,substitute\n\nAnn,1,\n")
    assert read_answers(File("a.csv.gz", data)).rows == [(3, "Ann", "1", (), False, False)]


def test_a_wide_row_of_words_that_are_also_column_names_is_not_taken_for_the_header():
    assert [answer.words for answer in read("item,judge1,N\n1,a,b\n2,phrase,note")] == [
        ("a",), ("b",), ("phrase",), ("note",)
    ]  # fmt: skip


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_comes_back_with_its_lemmas_and_statuses(format):
    statuses = [("1", "tir", "counted"), ("1", "zz", "rejected"), ("1", "a,b", "counted"), ("2", "", "none")]
    statuses += [("3", "zz", "rejected"), ("4", "but", "excluded"), ("5", "but", "withdrawn")]
    rows = [["Ann", item, word, "typed", status, "", 1.5, ""] for item, word, status in statuses]
    columns = ["annotator", "item", "substitute", "typed", "status", "flag", "seconds", "time"]
    assert [answer[2:] for answer in read_answers(File("a", write_table(columns, rows, format))).rows] == [
        ("1", ("tir", "a,b"), True, False),
        ("2", (), True, False),
        ("3", (), True, True),
        ("4", ("but",), True, True),
        ("5", ("but",), True, True),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("annotator,item,substitute,rating\nAnn,1,a,2", "line 1: this is a table of ratings"),
        ("id,lemma,pos,sentence\n1,a,n,[a]", "line 1: this is a table of sentences"),
        ("Ann,1,a\nAnn,2,b", "line 1: there is no column “item”"),
        ("who,item,substitute\nAnn,1,a", "no column “annotator”"),
        ("who,item,what\nAnn,1,a\nBob,1,b", "line 3: sentence “1” is already on line 2"),
        ("who,item,word\nAnn,1,a", "no column “annotator”"),
        ("item,Ann,Ann\n1,a,b", "two columns are named “Ann”"),
        ("annotator,judge,item,substitute\nA,B,1,a", "“annotator” and “judge” mean the same"),
        ("annotator,item,substitute\n,1,a\nAnn,,b", "line 2: .*“annotator” is empty.*\n.*line 3: .*“item”"),
        ("annotator,item,substitute\nAnn,1,a,b", "line 2: “b” is under no column name"),
        ("annotator,item,substitute,typed,status\nAnn,1,a,a,\x1bok", r"line 2: “\\x1bok” is not a status"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_real_answers_give_their_published_agreement(data):
    path = data / "synbest" / "answers.csv"
    answers = sorted(read_answers(File("a", path.read_bytes())).rows, key=lambda answer: answer.item)
    overlaps = [
        len(one & other) / len(one | other)
        for _, group in itertools.groupby(answers, key=lambda answer: answer.item)
        for one, other in itertools.combinations([set(a.words) for a in group if a.words], 2)
    ]
    expected = json.loads((data / "synbest" / "expected-agreement.json").read_text())
    assert len(overlaps) == expected["pairs"]
    assert sum(overlaps) / len(overlaps) == pytest.approx(expected["pairwise"], abs=1e-9)
