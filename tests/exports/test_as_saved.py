"""Small campaigns from files as people really save them, by the command."""

import io

import openpyxl
import pytest

BIG = "1,big,a,A [big] dog."
LONG = "annotator,item,substitute\n"


@pytest.fixture
def imported(tmp_path, lexgold):
    """The gold that a file of answers gives, or why it is refused."""

    def run(language, sentences, answers, *, encoding="utf-8", ok=True):
        path = tmp_path / "c.db"
        (tmp_path / "s.csv").write_bytes(f"id,lemma,pos,sentence\n{sentences}".encode(encoding))
        (tmp_path / "a").write_bytes(answers if isinstance(answers, bytes) else answers.encode(encoding))
        lexgold("new", path, tmp_path / "s.csv", "--language", language)
        said = lexgold("import", "answers", path, tmp_path / "a", ok=ok).stderr
        gold = lexgold("export", "gold", path).stdout
        assert ok or not gold
        return " ".join(gold.split()) if ok else said

    return run


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in (["annotator", "item", "substitute"], *rows):
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("language", "encoding", "target", "word"),
    [("ru", "cp1251", "тихий", "спокойный"), ("hu", "cp1250", "erős", "erőteljes")],
)
def test_a_legacy_file_is_read_in_the_code_page_of_the_campaign(imported, language, encoding, target, word):
    gold = imported(language, f"1,{target},a,[{target}]", f"{LONG}A,1,{word}", encoding=encoding)
    assert gold == f"{target}.a 1 :: {word} 1;"


@pytest.mark.parametrize(
    ("language", "sentences", "answers", "gold"),
    [
        (
            "ja",
            "1,綺麗,a,[綺麗]です。",
            LONG + "A,1,清潔、美しい\nB,1,清潔；美しい",
            "綺麗.a 1 :: 清潔 2; 美しい 2;",
        ),
        ("ar", "1,جميل,a,بيت [جميل].", LONG + "A,1,رائع، حسن\nB,1,رائع؛ حسن", "جميل.a 1 :: حسن 2; رائع 2;"),
        ("en", BIG, "item,A,B\n1,large / huge,huge / km/h", "big.a 1 :: huge 2; km/h 1; large 1;"),
        ("en", BIG, LONG + "A,1,large\nB,1,large.", "big.a 1 :: large 2;"),
        ("en", BIG, LONG + "A,1.0,large", "big.a 1 :: large 1;"),
        ("en", "00" + BIG, workbook(["A", 1, "large"]), "big.a 001 :: large 1;"),
        ("en", BIG, 'annotator\titem\tsubstitute\nA\t1\t"large\nB\t1\tlarge"', "big.a 1 :: large 2;"),
        (
            "en",
            "Q" + BIG,
            "ResponseID,StartDate,Q1\nR_1,2031-01-01,fat\nR_2,2031-01-01,fat",
            "big.a Q1 :: fat 2;",
        ),
        ("de", "1,helfen,v,Wir [helfen].", LONG + "A,1,Hilfe leisten", "helfen.v 1 :: Hilfe leisten 1;"),
    ],
    ids=range(9),
)
def test_the_file_gives_the_gold_that_was_meant(imported, language, sentences, answers, gold):
    assert imported(language, sentences, answers) == gold


@pytest.mark.parametrize("word", ["-", "?", "{}", "#NAME?"])
def test_what_is_no_word_is_refused_in_any_language(imported, word):
    assert f"line 2: “{word}” is not a word" in imported("en", BIG, f"{LONG}A,1,{word}", ok=False)


def test_a_number_that_could_be_two_ids_is_refused(imported):
    sentences = "1.1,big,a,A [big] dog.\n1.10,big,a,A [big] cat."
    said = imported("en", sentences, workbook(["A", "1.10", "large"], ["B", 1.1, "fat"]), ok=False)
    assert "line 3: The number 1.1 could be any of the ids 1.1, 1.10" in said
    assert "line 2" not in said
