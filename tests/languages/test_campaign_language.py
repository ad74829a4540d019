import pytest

from annot.campaign import language, settings
from annot.errors import FileError, Refusal
from db import sentences, word_lists
from db.connection import opened
from exports.files import File


@pytest.fixture
def start(tmp_path, lexgold):
    """A campaign of one sentence, and a function that imports one substitute an annotator and gives the gold."""

    def run(row, *options):
        (tmp_path / "s.csv").write_text(f"id,lemma,pos,sentence\n{row}\n", encoding="utf-8")
        lexgold("new", tmp_path / "c.db", tmp_path / "s.csv", *options)

        def gold(*words, ok=True):
            rows = "".join(f"P{n},1,{word}\n" for n, word in enumerate(words))
            (tmp_path / "a.csv").write_text(f"annotator,item,substitute\n{rows}", encoding="utf-8")
            imported = lexgold("import", "answers", tmp_path / "c.db", tmp_path / "a.csv", ok=ok)
            return lexgold("export", "gold", tmp_path / "c.db").stdout if ok else imported.output

        return tmp_path / "c.db", gold

    return run


def test_non_words_are_refused_by_line_outside_french(start):
    _, gold = start("1,big,a,A [big] dog.", "--language", "en")
    refusal = gold("large", "large.", "-", "{}", "?", "#NAME?", ok=False)
    assert [line for line in range(2, 8) if f"line {line}:" in refusal] == [4, 5, 6, 7]
    assert "large 2;" in gold("large", "large.")


def test_a_german_phrase_enters_the_gold_with_its_capital(start):
    _, gold = start("1,helfen,v,Wir [helfen] gern.", "--language", "de")
    assert "Hilfe leisten 2;" in gold("Hilfe leisten", "Hilfe leisten")


def test_typed_forms_reach_the_gold(start):
    _, gold = start("1,dog,n,The [dogs] bark.", "--language", "en", "--forms", "typed")
    assert "hounds 1;" in gold("Hounds", "dog")


def test_the_organisers_list_checks_spelling_in_any_language_until_it_is_removed(start):
    path, _ = start("1,тихий,a,Это [тихий] дом.", "--language", "ru")
    with opened(path) as db:
        assert language.of(db).analyse("спакойный", "a").flag == ""
        assert language.add_list(db, "spelling", File("ru.txt", "Спокойный\nмирный\n".encode("cp1251"))) == 2
        checking = language.of(db)
        assert [checking.analyse(word, "a").flag for word in ("спокойный", "спакойный")] == ["", "unknown"]
        assert checking.suggest("спакойный", "a") == ("спокойный",)
        assert language.of(db) is checking
        language.remove_list(db, word_lists.every(db)[0])
        assert language.of(db).analyse("спакойный", "a").flag == ""


def test_the_organisers_list_adds_to_a_lexicon(db):
    language.add_list(db, "spelling", File("jargon.csv", b"mot;frequence\nzlataner;3\n"))
    assert [language.of(db).analyse(word, "v").flag for word in ("zlataner", "courir")] == ["", ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no words"), ("fortunÃ©".encode(), "garbled"), (b"a,b\nc,d\n", "line 1: expected one word")],
)
def test_a_bad_spelling_list_changes_nothing(db, content, cause):
    with pytest.raises(FileError, match=cause):
        language.add_list(db, "spelling", File("list.csv", content))
    assert word_lists.every(db) == []


def test_the_language_changes_until_the_first_answer_and_the_targets_follow(start):
    path, gold = start("1,haus,n,Das [Haus] steht.", "--language", "fr")
    with opened(path) as db:
        settings.change(db, language="Deutsch")
        assert (language.of(db).code, sentences.every(db)[0].own) == ("de", "Haus")
        assert "Gebäude 1;" in gold("Gebäuden", "Häuser")
        for change in ({"language": "en"}, {"forms": "typed"}):
            with pytest.raises(Refusal, match="once there are answers"):
                settings.change(db, **change)
        assert (language.of(db).code, language.of(db).forms) == ("de", "lemmas")
