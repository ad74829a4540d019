import gzip
import itertools
import json
from pathlib import Path

import pytest

from annot.errors import FileError
from exports.answers import read_answers, split_words
from exports.files import File
from exports.tables import FORMATS
from tests.exports.samples import table_of


def read(text, items=("007", "8")):
    found = read_answers(File("a", text if isinstance(text, bytes) else text.encode()), items)
    found.problems.check()
    return found.rows


@pytest.mark.parametrize("case", json.loads(Path(__file__).with_name("splitting.json").read_text("utf-8")))
def test_one_rule_splits_an_answer_into_words(case):
    assert split_words(case["text"]) == case["words"]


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
        "item,Zoé,Bob\n007,vrai / bon sens,NA",
        'annotator,item,answer\nZoé,007,"[\'vrai\', \'bon sens\']"\nBob,007,"{""text"":[""NA""]}"',
        "ResponseID,StartDate,007,8\nZoé,2031-01-01,vrai;bon sens,\nBob,2031-01-02,NA,",
        "Enquête\nID;Nom;007. Un [a];007 second word\n1;Zoé;vrai;bon sens\n2;Bob;NA;",
        'StartDate,ResponseId,007\nStart,Id,A [a]\n"{""ImportId"":""start""}",x,y\n1,Zoé,vrai;bon sens\n2,Bob,NA',
    ],
)
def test_every_layout_gives_the_same_answers(text):
    assert [(answer.annotator, answer.item, list(answer.words)) for answer in read(text)] == [
        ("Zoé", "007", ["vrai", "bon sens"]),
        ("Bob", "007", ["NA"]),
    ]


def test_an_empty_substitute_means_none_fits_even_in_a_gzipped_file():
    data = gzip.compress(b"annotator,item,substitute\n\nAnn,1,\n")
    assert [(row.line, row.annotator, row.words) for row in read(data)] == [(3, "Ann", ())]


def test_a_wide_row_of_words_that_are_also_column_names_is_not_taken_for_the_header():
    found = read("item,judge1,N\n1,a,b\n2,phrase,note")
    assert [list(answer.words) for answer in found] == [["a"], ["b"], ["phrase"], ["note"]]


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_comes_back_with_its_lemmas_and_statuses(format):
    statuses = [("1", "tir", "counted"), ("1", "zz", "rejected"), ("1", "a,b", "counted"), ("2", "", "none")]
    statuses += [("3", "zz", "rejected"), ("4", "but", "excluded"), ("5", "but", "withdrawn")]
    rows = [["Ann", item, word, "typed", status, "", 1.5, ""] for item, word, status in statuses]
    columns = ["annotator", "item", "substitute", "typed", "status", "flag", "seconds", "time"]
    assert [(a.item, list(a.words), a.left_out, a.ms) for a in read(table_of(columns, rows, format))] == [
        ("1", ["tir", "a,b"], False, 1500),
        ("2", [], False, 1500),
        ("3", [], True, 1500),
        ("4", ["but"], True, 1500),
        ("5", ["but"], True, 1500),
    ]


def test_a_history_gives_the_latest_answers_whatever_its_columns_order():
    text = (
        "Time,Annotator,Item,Kind,Typed,Lemma,Seconds\n"
        "10:05,Ann,8,words,tirs,tir,2\n10:05,Ann,8,words,but,but,2\n10:00,Ann,8,words,coup,coup,3\n"
        "10:06,Ann,8,skip,,,1\n10:07,Bob,8,none,,,1\n"
    )
    assert [(row.annotator, row.words, row.typed) for row in read(text)] == [
        ("Ann", ("tir", "but"), ("tirs", "but")),
        ("Bob", (), ()),
    ]
    sorted_apart = read_answers(File("a", f"{text}10:05,Ann,8,words,essai,essai,2".encode()))
    assert sorted_apart.problems.warnings[0].text().startswith("line 7: this replaces an answer")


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
        ("item,Ann,Seconds spent\n1,a,12", "line 1: the column “Seconds spent” holds numbers"),
        ("item,WorkerId,Ann\n1,ABC,a", "line 1: the column “WorkerId” holds numbers, dates or ids"),
        ('annotator,item,substitute\nA,1,"a\nB,1,b\nC,1,c"', "line 2: .*opens a quotation mark"),
        ("annotator,item,substitute\nA,1,\"{'a': 1, 'b': 2}\"", "line 2: .* is not a plain list"),
        ("name,007\nAnn,a\nAnn,b", "line 3: “Ann” is already on line 2"),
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


def test_a_stray_quotation_mark_in_a_tsv_swallows_no_row():
    found = read('annotator\titem\tsubstitute\nA\t1\t"large\nB\t1\thuge\nC\t1\tvast"\n')
    assert [answer.annotator for answer in found] == ["A", "B", "C"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_garbled_word_is_refused_in_any_format(format):
    data = table_of(["annotator", "item", "substitute"], [["A", "1", "aisé"], ["A", "2", "fortunÃ©"]], format)
    with pytest.raises(FileError, match="“fortunÃ©” is garbled"):
        read(data)


ROWS = "annotator,item,substitute\n" + "A,12,appréhender\n"


@pytest.mark.parametrize(
    "data",
    [
        ROWS.encode() + b"B,1,\xe9t\xe9",
        ROWS.encode("cp1252") + "B,1,été".encode(),
        ROWS.encode("cp850"),
        ROWS.encode("mac_roman"),
        ROWS.encode("ascii", "ignore").replace(b"rh", "r\ufffdh".encode()),
    ],
    ids=["mostly UTF-8", "mostly Windows", "DOS", "Mac", "a lost letter"],
)
def test_mixed_and_old_encodings_are_refused(data):
    with pytest.raises(FileError, match=r"line \d: .* is garbled"):
        read(data)
