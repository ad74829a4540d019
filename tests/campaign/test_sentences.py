import pytest

from annot.campaign import people, sentences
from annot.errors import Refusal
from db import sentences as stored
from db import settings
from db.connection import opened

HEADER = "id,lemma,pos,sentence\n"
GERMAN = HEADER + "1,anfangen,v,Wir [fangen] heute mit der ganzen Arbeit [an]."


@pytest.fixture
def new(tmp_path, lexgold):
    def run(text, *options, ok=True):
        (tmp_path / "s.csv").write_text(text, encoding="utf-8")
        return lexgold("new", tmp_path / "new.db", tmp_path / "s.csv", *options, ok=ok).stderr

    return run


def test_sentences_that_are_plainly_not_french_need_their_language(tmp_path, new):
    assert "--language" in new(GERMAN, ok=False)
    assert not (tmp_path / "new.db").exists()
    assert "language de" in new(GERMAN, "--language", "Deutsch")


def test_a_language_may_be_given_by_its_name_and_forms_kept_as_typed(tmp_path, new, lexgold):
    assert "language fr," in new(HEADER + "1,tir,n,Des [tirs].", "--language", "français", "--forms", "typed")
    (tmp_path / "a.csv").write_text("item,a\n1,coups")
    lexgold("import", "answers", tmp_path / "new.db", tmp_path / "a.csv")
    assert lexgold("export", "gold", tmp_path / "new.db").stdout == "tir.n 1 ::  coups 1;\n"


def test_doubtful_sentences_are_loaded_with_a_warning_each(new):
    rows = ["1,chat,n,Le [chien] dort.", "2,aller,v,Il [ira].", "3,aller,v,Il [ira].", "4,Aller,v,[Allez] !"]
    said = new(HEADER + "\n".join([*rows, "tir.n.5,coup,n,Un [coup]."])).splitlines()
    assert sorted(line.partition("s.csv: ")[2] for line in said[:-1]) == [
        "line 2: “chien” does not seem to be a form of “chat”.",
        "line 4: sentence 3 repeats sentence 2.",
        "line 5: Aller.v differs from aller.v in sentence 2 by its capitals, and is another target word.",
        "line 6: the lemma “coup” contradicts “tir.n.5”.",
    ]
    assert "5 sentences" in said[-1]


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl"])
def test_exported_sentences_start_the_same_campaign(tmp_path, new, lexgold, format):
    new(GERMAN.replace("sentence", "sentence,genre,source,next") + ",Presse,taz,Gut.", "--language", "de")
    lexgold("export", "items", tmp_path / "new.db", "-o", tmp_path / f"out.{format}")
    lexgold("new", tmp_path / "again.db", tmp_path / f"out.{format}", "--language", "de")
    with opened(tmp_path / "new.db") as one, opened(tmp_path / "again.db") as other:
        assert stored.every(one) == stored.every(other)
        assert sentences.extra_columns(other) == {"genre": {"1": "Presse"}}
        assert stored.find(other, "1")[10:] == ("an", 29, "taz", "", "Gut.", (("genre", "Presse"),))


def test_a_correction_keeps_the_old_text_and_never_overwrites_another(tmp_path, campaign, db, lexgold):
    boss, old = people.invite_host(db).person, "Elle [saisit] la corde ."
    assert sentences.correct(db, "5", "Il a [saisi] la corde.", shown=old, author=boss)
    with pytest.raises(Refusal, match="just corrected"):
        sentences.correct(db, "5", "Elle [saisit] le fil.", shown=old, author=boss)
    with pytest.raises(Refusal, match="no target is marked"):
        sentences.correct(db, "5", "Il a saisi.", shown="Il a [saisi] la corde.", author=boss)
    assert sentences.marked(stored.find(db, "5")) == "Il a [saisi] la corde."
    assert sentences.corrections(db)["former_sentence"].tolist() == [old]
    assert stored.every(db, as_of=stored.corrections(db)[0].at - 1)[4].form == "saisit"
    assert "6 already there" in lexgold("import", "sentences", campaign, tmp_path / "sentences.csv").stderr


@pytest.mark.parametrize(
    ("path", "language", "count", "forms"),
    [
        ("tsar2022/tsar2022_en_test_none.tsv", "en", 373, "typed"),
        ("tsar2022/tsar2022_es_test_gold.tsv", "es", 368, "typed"),
        ("mlsp2024/multilex_trial_fr_ls.tsv", "fr", 30, "typed"),
        ("swords/swords-v1.1_dev.json.gz", "en", 370, "lemmas"),
        ("melamud/lst_all.xml", "en", 2010, "lemmas"),
        ("melamud/coinco_all.no_problematic.preprocessed", "en", 15_415, "lemmas"),
        ("synbest/items.csv", "en", 260, "lemmas"),
    ],
)
def test_published_benchmarks_start_a_campaign(tmp_path, data, lexgold, path, language, count, forms):
    lexgold("new", tmp_path / "c.db", data / path, "--language", language)
    with opened(tmp_path / "c.db") as db:
        assert (stored.count(db), settings.load(db).forms) == (count, forms)
