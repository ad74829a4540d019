import csv
import io

import pytest

from annot.campaign import people
from annot.review import decisions
from annot.review.decisions import Verdict
from annot.rounds import importing, saving
from db import sentences
from db.connection import revision
from exports.files import File


@pytest.fixture
def gold(campaign, lexgold):
    return lambda: lexgold("export", "gold", campaign).stdout


def test_an_import_lemmatises_and_leaves_out_the_target_and_repeats(bring, gold):
    bring(["a,1,tirs", "a,1,Tir", "a,1,frappes", "b,1,tir; coups", "c,1,", "a,5,s'emparer", "a,6,limpides"])
    assert gold().splitlines() == [
        "frappe.n 1 ::  tir 2; coup 1;",
        "saisir.v 5 ::  emparer 1;",
        "clair.a 6 ::  limpide 1;",
    ]


def test_two_unicode_forms_are_one_word(bring, gold):
    bring(["a,3,épreuve", "b,3,e\u0301preuve"])
    assert gold() == "examen.n 3 ::  épreuve 2;\n"


def test_a_repeated_import_changes_nothing(bring, db):
    assert "2 new" in bring(["a,1,tirs", "b,1,"]).stderr
    before = revision(db)
    assert "0 new, 0 superseding an earlier one, 2 unchanged" in bring(["A,1,tirs", "b,1,"]).stderr
    assert revision(db) == before


def test_a_different_answer_supersedes_and_an_old_file_never_comes_back(bring, db, gold):
    bring(["a,1,tir", "a,2,tir"])
    assert "1 superseding" in bring(["a,1,coup"]).stderr
    saving.receive(db, "answers", people.named(db, "a"), [{"id": "x", "item": "2", "words": ["essai"]}])
    assert "2 ignored" in bring(["a,1,tir", "a,2,tir"]).stderr
    assert gold() == "frappe.n 1 ::  coup 1;\nfrappe.n 2 ::  essai 1;\n"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,99,tir", "no sentence with the id “99”"),
        ("b,1,tir;coup;essai;but", "at most 3"),
        ("b,1,a::b", "gold file cannot carry"),
        ("b,1," + "a" * 101, "longer than 100"),
        ("b,1,?!", "is not a word"),
        ("A,1,coup", "another spelling"),
    ],
)
def test_one_bad_row_refuses_the_file_with_its_line(bring, db, row, cause):
    before = revision(db)
    message = bring(["a,1,tir", row], ok=False).stderr
    assert "answers.csv: line 3" in message
    assert cause in message
    assert revision(db) == before
    assert not people.by_name(db)


def test_a_preview_reports_and_stores_nothing(db):
    report = importing.import_answers(db, File("a.csv", b"item,x,y\n1,tir,coup\n"), preview=True)
    assert (report.new, report.newcomers) == (2, ("x", "y"))
    assert not people.by_name(db)


@pytest.mark.parametrize("form", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize("options", [[], ["--pseudonyms"]])
def test_an_export_gives_the_same_gold_elsewhere_and_changes_nothing_at_home(
    tmp_path, campaign, db, bring, lexgold, gold, form, options
):
    bring(["=a,1,tirs;essay", "b,1,zzz", "b,2,frappe", "c,1,coup", "b,3,", "b,4,zzz;=1+1"])
    boss, first = people.invite_host(db).person, sentences.find(db, "1")
    saving.receive(db, "answers", boss, [{"id": "x", "item": "1", "words": ["coups"], "keep": ["coups"]}])
    verdicts = [Verdict("correct", "essay", [first], "essai"), Verdict("reject", "zzz", [first])]
    decisions.on_words(db, boss, verdicts, "campaign")
    decisions.exclude(db, boss, people.named(db, "c"))
    assert gold().startswith("frappe.n 1 ::  coups 1; essai 1; tir 1;\n")

    file, before = tmp_path / f"out.{form}", revision(db)
    lexgold("export", "answers", campaign, "-o", file, *options)
    lexgold("import", "answers", campaign, file)
    assert revision(db) == before
    lexgold("new", tmp_path / "other.db", tmp_path / "sentences.csv")
    lexgold("import", "answers", tmp_path / "other.db", file)
    assert lexgold("export", "gold", tmp_path / "other.db").stdout == gold()


def test_pseudonyms_are_stable_and_hide_names_and_times(bring, campaign, lexgold):
    bring(["first-name,1,tir"])
    (before,) = csv.DictReader(io.StringIO(lexgold("export", "answers", campaign, "--pseudonyms").stdout))
    bring(["another-name,1,tir"])
    after = lexgold("export", "answers", campaign, "--pseudonyms").stdout
    assert before["annotator"] in after
    assert "-name" not in after
    assert before["time"] == ""


def test_ratings_add_their_pairs_as_typed_and_keep_to_the_scale(bring, campaign, lexgold):
    assert "line 3" in bring(["a,1,tirs,3", "a,1,coup,4"], "ratings", ok=False).stderr
    bring(["a,1,tirs,3", "b,1,tirs,2", "a,1,pomme,0", "b,1,pomme,0", "a,1,estoc,"], "ratings")
    assert lexgold("export", "graded", campaign).stdout == "frappe.n 1 :: tirs 2.5;\n"
    pool = lexgold("export", "pool", campaign).stdout.splitlines()
    assert pool[1:] == ["1,estoc,,0", "1,pomme,0,2", "1,tirs,2.5,2"]
    assert "1 superseding" in bring(["a,1,tirs,1"], "ratings").stderr
    assert "1 ignored" in bring(["a,1,tirs,3"], "ratings").stderr
    assert "scale cannot change" in lexgold("set", campaign, "scale", "1-5", ok=False).stderr


def test_a_capital_or_a_full_stop_does_not_split_the_ratings_of_a_word(bring, campaign, lexgold):
    bring(["a,1,Tir,3", "b,1,tir,2", "c,1,tir.,1", "a,2,Shoot,3"], "ratings")
    bring(["d,1,TIR,0", "b,2,shoot,2"], "ratings")
    assert lexgold("export", "pool", campaign).stdout.split()[1:] == ["1,tir,1.5,4", "2,Shoot,2.5,2"]
    assert "under another spelling" in bring(["e,1,Tir,3", "e,1,tir,2"], "ratings", ok=False).stderr


def test_added_sentences_keep_their_ids_as_text_and_cannot_replace_one(tmp_path, campaign, lexgold, db):
    (tmp_path / "more.csv").write_text("id,lemma,pos,sentence\n007,clair,a,Un ciel [clair].\n")
    assert "1 new" in lexgold("import", "sentences", campaign, tmp_path / "more.csv").stderr
    assert sentences.find(db, "007").form == "clair"
    (tmp_path / "more.csv").write_text(
        "id,lemma,pos,sentence\n8,clair,a,Eau [claire].\n1,clair,a,Un ciel [clair].\n"
    )
    assert (
        "another sentence with the id 1"
        in lexgold("import", "sentences", campaign, tmp_path / "more.csv", ok=False).stderr
    )
    assert sentences.count(db) == 7


@pytest.mark.parametrize(
    ("language", "sentence", "words", "counted"),
    [
        ("fr", "se hâter,v,Il [se hâte].", "se hâter;hâtons;courir", ["courir"]),
        ("fr", "lunettes,n,Ses [Lunettes].", "lunettes;lunette;besicles", ["besicles"]),
        ("de", "Masse,Substantiv,Die [Masse].", "Maße;masse", ["Maße"]),
    ],
)
def test_the_target_and_nothing_else_is_left_out(tmp_path, lexgold, language, sentence, words, counted):
    (tmp_path / "s.csv").write_text(f"id,lemma,pos,sentence\n1,{sentence}", encoding="utf-8")
    (tmp_path / "a.csv").write_text(f"annotator,item,substitute\na,1,{words}", encoding="utf-8")
    lexgold("new", tmp_path / "c.db", tmp_path / "s.csv", "--language", language)
    lexgold("import", "answers", tmp_path / "c.db", tmp_path / "a.csv")
    assert lexgold("export", "gold", tmp_path / "c.db").stdout.partition("::")[2].split()[::2] == counted


def test_a_capital_cannot_split_a_target_word(tmp_path, campaign, lexgold):
    (tmp_path / "s.csv").write_text("id,lemma,pos,sentence\n7,Clair,a,[Clair] matin.", encoding="utf-8")
    message = lexgold("import", "sentences", campaign, tmp_path / "s.csv", ok=False).stderr
    assert "clair.a in sentence 6 and Clair.a in sentence 7" in message


@pytest.mark.parametrize(
    ("table", "unread"),
    [
        ("annotator,item,substitute,2e choix,vide\na,1,tir,coup,", "2e choix"),
        ("item,a,Cat\n1,tir,coup", "Cat"),
    ],
)
def test_a_preview_names_the_filled_columns_that_are_not_read(tmp_path, campaign, lexgold, table, unread):
    (tmp_path / "a.csv").write_text(table, encoding="utf-8")
    message = lexgold("import", "answers", campaign, tmp_path / "a.csv", "--preview").stderr
    assert message.endswith(f"holds answers): {unread}.\n")
    assert lexgold("export", "gold", campaign).stdout == ""


def test_an_export_edited_by_hand_comes_back_edited(tmp_path, bring, campaign, lexgold):
    bring(["a,3,soins"])
    edited = lexgold("export", "answers", campaign).stdout.replace("a,3,soin,", "a,3,soins,") + "b,3,test\n"
    (tmp_path / "a.csv").write_text(edited, encoding="utf-8")
    assert "not read" not in lexgold("import", "answers", campaign, tmp_path / "a.csv").stderr
    assert lexgold("export", "gold", campaign, "-o", "-").stdout == "examen.n 3 ::  soins 1; test 1;\n"


def test_stricter_rules_bind_new_answers_only(bring, campaign, lexgold):
    bring(["a,1,tir;coup"])
    lexgold("set", campaign, "max-words", "1")
    assert "1 unchanged" in bring(["a,1,tir;coup"]).stderr
    assert "line 3: Too many substitutes" in bring(["a,1,tir;coup", "b,1,tir;coup"], ok=False).stderr
    assert "\nb," not in lexgold("export", "answers", campaign).stdout


def test_a_file_never_gets_another_format_than_its_name_says(tmp_path, campaign, lexgold):
    assert "csv, xlsx" in lexgold("export", "answers", campaign, "-o", tmp_path / "a.tsv", ok=False).stderr
    assert not (tmp_path / "a.tsv").exists()
