import csv
import io

import pytest

from annot.campaign import groups, people
from annot.errors import FileError, Refusal
from annot.review import decisions
from annot.rounds import importing, saving
from annot.rounds.round import ANSWERS
from db import ratings, sentences
from db.connection import opened, revision
from exports.files import File


@pytest.fixture
def gold(campaign, lexgold):
    return lambda: lexgold("export", "gold", campaign).stdout


@pytest.fixture
def bring_text(tmp_path, campaign, lexgold):
    def run(text, *options, kind="answers", ok=True):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        return lexgold("import", kind, campaign, tmp_path / "in.csv", *options, ok=ok)

    return run


LONG = "annotator,item,substitute\n"


def typed_in_browser(db, person, item, words, **more):
    saving.receive(db, ANSWERS, person, [{"id": f"{item}-{words}", "item": item, "words": words, **more}])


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


def test_a_good_file_repairs_a_bad_one(bring, gold):
    bring(["a,1,tir", "a,2,tir"])
    good = gold()
    assert "2 superseding" in bring(["a,1,coup", "a,2,zzz"]).stderr
    assert "2 superseding" in bring(["a,1,tir", "a,2,tir"]).stderr
    assert gold() == good


def test_an_import_is_undone_whole_and_later_work_stays(bring, campaign, db, lexgold, gold):
    bring(["a,1,tir", "a,2,tir"])
    bring(["a,1,coup", "a,2,coup", "b,1,essai"])
    typed_in_browser(db, people.named(db, "a"), "2", ["but"])
    assert "3 rows taken back" in lexgold("imports", campaign, "--undo", 2).stderr
    assert gold() == "frappe.n 1 ::  tir 1;\nfrappe.n 2 ::  but 1;\n"
    rows = [line.split() for line in lexgold("imports", campaign).stdout.splitlines()[1:]]
    assert [(*row[:5], row[-1]) for row in rows] == [
        ("1", "answers", "answers.csv", "2", "0", "no"),
        ("2", "answers", "answers.csv", "1", "2", "yes"),
    ]
    assert "already undone" in lexgold("imports", campaign, "--undo", 2, ok=False).stderr
    assert "no import 3" in lexgold("imports", campaign, "--undo", 3, ok=False).stderr
    assert "1 new" in bring(["b,1,essai"]).stderr


def test_undoing_ratings_takes_their_pairs_out_of_the_pool(bring, db):
    bring(["a,1,tir,3"], "ratings")
    bring(["a,1,tir,1", "a,1,coup,2"], "ratings")
    importing.undo(db, 2)
    assert [pair.substitute for pair in ratings.pairs(db)] == ["tir"]
    assert [rating.rating for rating in ratings.log.current(db)] == [3]


def test_added_sentences_are_taken_back_unless_they_have_answers(bring, bring_text, db):
    bring_text("id,lemma,pos,sentence\n7,clair,a,Un ciel [clair].", kind="sentences")
    importing.undo(db, 1)
    assert sentences.count(db) == 6
    bring_text("id,lemma,pos,sentence\n7,clair,a,Une eau [claire].", kind="sentences")
    bring(["a,7,limpide"])
    with pytest.raises(Refusal, match="Withdraw them"):
        importing.undo(db, 2)
    assert sentences.find(db, "7").form == "claire"


def test_an_answer_typed_in_the_browser_is_replaced_only_on_confirmation(bring, bring_text, db, gold):
    bring(["a,1,tir"])
    typed_in_browser(db, people.named(db, "a"), "1", ["essai"])
    assert "1 ignored" in bring(["a,1,tir"]).stderr
    assert "--replace" in bring(["a,1,coup", "a,2,coup"], ok=False).stderr
    assert gold() == "frappe.n 1 ::  essai 1;\n"
    shown = bring_text(LONG + "a,1,coups", "--preview").stdout.splitlines()[1]
    assert shown.split() == ["2", "a", "1", "superseding", "essai", "coups", "→", "coup"]
    bring_text(LONG + "a,1,coup\na,2,coup", "--keep")
    assert gold() == "frappe.n 1 ::  essai 1;\nfrappe.n 2 ::  coup 1;\n"
    bring_text(LONG + "a,1,coup", "--replace")
    assert gold() == "frappe.n 1 ::  coup 1;\nfrappe.n 2 ::  coup 1;\n"


@pytest.mark.parametrize("options", [[], ["--blanks", "none", "--replace"], ["--blanks", "skip"]])
def test_an_empty_cell_never_replaces_words(bring, bring_text, gold, options):
    bring(["a,1,tir", "a,2,coup"])
    assert "2 empty rows skipped" in bring_text(LONG + "a,1,\na,2,\na,3,test", *options).stderr
    assert gold().splitlines() == [
        "frappe.n 1 ::  tir 1;",
        "frappe.n 2 ::  coup 1;",
        "examen.n 3 ::  test 1;",
    ]


@pytest.mark.parametrize(("blanks", "new"), [("none", 3), ("skip", 1)])
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("answers", LONG + "a,1,\na,2,\na,3,test"),
        ("ratings", "annotator,item,substitute,rating\na,1,tir,\na,1,coup,\na,1,but,2"),
    ],
)
def test_many_blanks_are_asked_about(bring_text, db, kind, text, blanks, new):
    said = bring_text(text, kind=kind, ok=False).stderr
    assert "empty: a (2/3)" in said
    assert "--blanks" in said
    assert not people.by_name(db)
    assert f"{new} new" in bring_text(text, "--blanks", blanks, kind=kind).stderr


def test_a_preview_needs_no_write_lock(campaign, db):
    with opened(campaign) as other:
        other.execute("BEGIN IMMEDIATE")
        db.execute("PRAGMA busy_timeout = 0")
        plan = importing.plan(db, "answers", File("a.csv", b"item,x,y\n1,tir,coup\n"))
    assert (plan.counts["new"], list(plan.newcomers)) == (2, ["x", "y"])
    assert not people.by_name(db)


def test_a_plan_is_refused_if_its_own_rows_were_typed_meanwhile_and_only_then(bring, db, gold):
    bring(["a,3,test"])
    person, file = people.named(db, "a"), File("a.csv", b"item,a\n1,tir\n")
    plan = importing.plan(db, "answers", file)
    typed_in_browser(db, person, "2", ["but"])
    importing.undo(db, importing.apply(db, plan))
    plan = importing.plan(db, "answers", file)
    typed_in_browser(db, person, "1", ["essai"])
    with pytest.raises(Refusal, match="has changed"):
        importing.apply(db, plan)
    assert gold().startswith("frappe.n 1 ::  essai 1;")


def test_all_the_problems_of_a_file_come_at_once(db):
    rows = ["a,1,fortunÃ©", "a,99,tir", "a,2,?;-", ",3,test", "a,4,a;b;c;d", "A,4,test"]
    with pytest.raises(FileError) as caught:
        importing.plan(db, "answers", File("a", (LONG + "\n".join(rows)).encode()))
    assert [problem.line for problem in caught.value.problems] == [2, 3, 4, 4, 5, 6, 7]


def test_a_lemma_that_contradicts_the_id_is_pointed_out(bring_text):
    said = bring_text("item,lemma,a\n1,Frappe,tir\n3,frappe,coup").stderr
    assert "line 3: the file says “frappe”, but the target of sentence 3 is “examen”" in said
    assert "line 2" not in said


def test_a_model_stays_out_of_the_gold_here_and_after_an_export(
    tmp_path, campaign, db, bring, bring_text, lexgold, gold
):
    bring(["a,1,tir", "b,1,tir"])
    assert "does not count" in bring_text(LONG + "gpt,1,coup", "--group", "models").stderr
    assert "b will move" in bring_text(LONG + "b,2,but", "--group", "pilot").stderr
    groups.change(db, groups.find(db, "pilot")._replace(counts=False))
    assert gold() == "frappe.n 1 ::  tir 1;\n"
    lexgold("export", "answers", campaign, "-o", tmp_path / "out.csv")
    lexgold("new", other := tmp_path / "other.db", tmp_path / "sentences.csv")
    assert "3 new" not in lexgold("import", "answers", other, tmp_path / "out.csv").stderr
    assert lexgold("export", "gold", other).stdout == gold()
    importing.undo(db, 3)
    assert gold() == "frappe.n 1 ::  tir 2;\n"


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


@pytest.mark.parametrize("form", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize("options", [[], ["--pseudonyms"]])
def test_an_export_gives_the_same_gold_elsewhere_and_changes_nothing_at_home(
    tmp_path, campaign, db, bring, lexgold, gold, form, options
):
    bring(["=a,1,tirs;essay", "b,1,zzz", "b,2,frappe", "c,1,coup", "b,3,", "b,4,zzz;=1+1"])
    boss, first = people.invite_host(db).person, sentences.find(db, "1")
    typed_in_browser(db, boss, "1", ["coups"], keep=["coups"])
    decisions.record(db, boss, decisions.about_word("correct", "essay", [first], "campaign", "essai"))
    decisions.record(db, boss, decisions.about_word("reject", "zzz", [first], "campaign"))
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
    assert "1 superseding" in bring(["a,1,tirs,3"], "ratings").stderr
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
        ("de", "Masse,Substantiv,Die [Masse].", "Maße;masse", ["Maß"]),
    ],
)
def test_the_target_and_nothing_else_is_left_out(tmp_path, lexgold, language, sentence, words, counted):
    (tmp_path / "s.csv").write_text(f"id,lemma,pos,sentence\n1,{sentence}", encoding="utf-8")
    (tmp_path / "a.csv").write_text(f"annotator,item,substitute\na,1,{words}", encoding="utf-8")
    lexgold("new", tmp_path / "c.db", tmp_path / "s.csv", "--language", language)
    lexgold("import", "answers", tmp_path / "c.db", tmp_path / "a.csv")
    assert lexgold("export", "gold", tmp_path / "c.db").stdout.partition("::")[2].split()[::2] == counted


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
    assert f"holds answers): {unread}.\n" in message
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


@pytest.mark.parametrize("form", ["csv", "xlsx", "jsonl"])
def test_decisions_the_pool_and_ratings_import_again(tmp_path, campaign, db, bring, lexgold, gold, form):
    bring(["a,1,essay;zzz", "b,1,coup", "a,2,tir", "a,3,test"])
    bring(["a,1,tir,3", "b,1,tir,?", "a,1,coup,"], "ratings")
    boss, first = people.invite_host(db).person, sentences.find(db, "1")
    decisions.record(db, boss, decisions.about_word("correct", "essay", [first], "target", "essai"), "a slip")
    decisions.record(db, boss, decisions.about_word("reject", "zzz", [first], "sentence"))
    decisions.on_sentence(db, boss, sentences.find(db, "2"), withdraw=True)
    decisions.exclude(db, boss, [people.named(db, "b")])
    decisions.restore(db, boss, sentences.find(db, "2"))
    lexgold("new", other := tmp_path / "other.db", tmp_path / "sentences.csv")
    lexgold("import", "answers", other, tmp_path / "answers.csv")
    for kind, said in (("decisions", "added: 3."), ("pool", "pool: 2."), ("ratings", "2 new")):
        lexgold("export", kind, campaign, "-o", file := tmp_path / f"out.{form}")
        assert said in lexgold("import", kind, other, file).stderr
        before = revision(db)
        lexgold("import", kind, campaign, file)
        assert revision(db) == before
    assert lexgold("export", "gold", other).stdout == gold()
    assert lexgold("export", "pool", other).stdout == lexgold("export", "pool", campaign).stdout
