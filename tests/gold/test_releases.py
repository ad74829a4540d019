import hashlib
import io
import json
import re
import zipfile

import pytest

from annot.campaign import groups, people, settings
from annot.reports import releasing
from annot.reports.catalogue import KINDS, Request
from annot.review import decisions
from db import sentences


def test_a_release_exports_the_same_bytes_whatever_happens_next(db, bring, campaign, lexgold):
    bring(["a,1,tir;coup", "b,1,tir", "a,5,s'emparer"])
    bring(["a,1,tir,3", "a,1,pomme,0"], "ratings")
    lexgold("release", campaign, "v1")

    def everything():
        frozen = [(kind, form) for kind in ("gold", "graded", "pool") for form in KINDS[kind].formats]
        asked = [["--format", form, kind] for kind, form in frozen] + [["mapping"], ["sheet"], ["facts"]]
        return [lexgold("export", *words, campaign, "--release", "v1").stdout_bytes for words in asked]

    before = everything()
    bring(["c,1,essai", "a,5,prendre"])
    bring(["b,1,pomme,2"], "ratings")
    decisions.exclude(db, people.invite_host(db).person, [people.named(db, "a")])
    settings.change(db, min_judges=2, title="another")
    assert everything() == before
    assert "never changes" in lexgold("release", campaign, "V1", ok=False).stderr


def test_diff_names_each_change_and_tells_rated_zero_from_never_rated(bring, campaign, lexgold):
    bring(["a,1,tir;coup"])
    lexgold("release", campaign, "v1")
    assert "No difference" in lexgold("diff", campaign, "v1").stderr
    bring(["a,1,tir;essai", "b,1,tir"])
    bring(["a,1,pomme,0"], "ratings")
    lexgold("release", campaign, "v2")
    found = json.loads(lexgold("diff", campaign, "v1", "v2", "--json").stdout)
    assert {part: [list(change.values())[2:] for change in changes] for part, changes in found.items()} == {
        "gold": [["coup", 1, None], ["essai", None, 1], ["tir", 1, 2]],
        "graded": [["pomme", None, 0.0]],
    }


def test_the_data_sheet_gives_counts_agreement_and_credit_and_no_name(db, bring, campaign, lexgold):
    bring(["first-name,1,tir;coup", "second-name,1,tir", "first-name,2,"])
    settings.change(db, credit="![x](http://host/) <b>", licence="CC0")
    lexgold("release", campaign, "v1")
    sheet = lexgold("export", "sheet", campaign, "--release", "v1").stdout
    gold = lexgold("export", "gold", campaign, "--release", "v1").stdout_bytes
    for line in (
        "| Annotators | 2 |",
        "| Answers | 3 |",
        "| Pairwise agreement | 0.500 |",
        "| Licence | CC0 |",
    ):
        assert line in sheet
    assert "| Krippendorff’s α, MASI | undefined |" in sheet
    assert r"\!\[x\](http\://host/) \<b\>" in sheet
    assert hashlib.sha256(gold).hexdigest() in sheet
    assert "-name" not in sheet


def test_there_is_no_release_of_nothing(campaign, lexgold):
    assert "no gold" in lexgold("release", campaign, "v1", ok=False).stderr
    assert "no release called" in lexgold("export", "gold", campaign, "--release", "v1", ok=False).stderr


def test_the_mapping_covers_pronominal_verbs_and_participles(bring, campaign, lexgold):
    bring(["a,5,s'emparer", "a,6,détaillé;net", "a,1,tir"])
    assert sorted(lexgold("export", "mapping", campaign).stdout.splitlines()[1:]) == [
        "détailler(clair.a)-->détaillé",
        "s'emparer(saisir.v)-->emparer",
        "se emparer(saisir.v)-->emparer",
    ]


def kit(campaign, lexgold, *options):
    with zipfile.ZipFile(io.BytesIO(lexgold("export", "kit", campaign, *options).stdout_bytes)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_starting_kit_and_the_baselines_do_not_depend_on_the_answers(bring, campaign, lexgold):
    before = kit(campaign, lexgold, "--start"), lexgold("export", "baseline", campaign).stdout
    bring(["a,3,épreuve", "a,5,s'emparer"])
    assert (kit(campaign, lexgold, "--start"), lexgold("export", "baseline", campaign).stdout) == before
    assert sorted(before[0]) == [
        "README.md",
        *(f"baselines/{m}.txt" for m in ("frequency", "random", "walk")),
        "sentences.xml",
    ]


def test_the_full_kit_scores_as_its_readme_says(tmp_path, bring, campaign, lexgold):
    bring(["a,3,épreuve;étude", "a,5,prendre;attraper", "a,6,net"])
    files = kit(campaign, lexgold)
    for name in ("gold.txt", "mapping.txt", "baselines/walk.txt"):
        (tmp_path / name.rpartition("/")[2]).write_text(files[name], encoding="utf-8")
    (score,) = json.loads(
        lexgold("score", "-g", tmp_path / "gold.txt", tmp_path / "walk.txt", "--json").stdout
    )
    assert f"| walk | baseline | {score['best']:.4f} | {score['oot']:.4f} |" in files["README.md"]
    assert score["oot"] > 0
    # The official script stops at a run's sentence that the gold lacks.
    assert re.findall(r" (\d) ::", files["baselines/walk.txt"]) == ["3", "5", "6"]


@pytest.mark.parametrize("command", ["backup", "export gold"])
def test_no_output_overwrites_a_campaign(campaign, bring, lexgold, command):
    bring(["a,1,tir"])
    before = campaign.read_bytes()
    lexgold(*command.split(), campaign, *["-o"] * (command != "backup"), campaign, ok=False)
    assert campaign.read_bytes() == before


def test_a_graded_release_made_from_an_imported_gold_keeps_the_counted_gold(
    bring, campaign, lexgold, tmp_path
):
    published = "frappe.n 1 :: tir 4; coup 2;\nexamen.n 3 :: test 3;\nsaisir.v 5 :: emparer 2;\n"
    (tmp_path / "official.txt").write_text(published)
    (tmp_path / "mapping.txt").write_text("prendre(saisir.v)-->emparer\n")
    lexgold("import", "gold", campaign, tmp_path / "official.txt")
    bring(["organiser-trial,1,essai"])
    bring(["a,1,tir,3", "a,3,test,2", "a,5,emparer,1"], "ratings")
    assert "“official”" in lexgold("release", campaign, "v2").stderr

    def exported(kind):
        return lexgold("export", kind, campaign, "--release", "v2").stdout

    assert exported("gold") == published
    assert "tir 3.0" in exported("graded")
    assert "prendre(saisir.v)-->emparer" in exported("mapping")
    assert "essai" not in exported("answers")
    assert "Only the ratings were collected here" in exported("sheet")


def test_releasing_and_exporting_give_the_same_warnings(db, bring, campaign, lexgold):
    bring(["a,1,patologie"])
    bring(["a,1,tir,3", "b,1,tir,3", "c,1,tir,?", "a,1,coup,2"], "ratings")
    live = [lexgold("export", kind, campaign).stderr for kind in ("gold", "graded")]
    assert "1 doubtful word has not been reviewed" in live[0]
    assert "5 sentences have no substitute" in live[0]
    assert "1 pair out of 2 has fewer ratings" in live[1]
    assert lexgold("release", campaign, "v1").stderr == "Released v1.\n" + "".join(live)
    assert [
        lexgold("export", kind, campaign, "--release", "v1").stderr for kind in ("gold", "graded")
    ] == live


def test_a_release_still_has_a_sentence_withdrawn_since(db, bring, campaign, lexgold):
    bring(["a,1,tir", "a,3,test"])
    lexgold("release", campaign, "v1")
    decisions.on_sentence(db, people.invite_host(db).person, sentences.find(db, "3"), withdraw=True)
    assert "trois heures" not in lexgold("export", "items", campaign).stdout
    assert "trois heures" in lexgold("export", "items", campaign, "--release", "v1").stdout
    assert "trois heures" in kit(campaign, lexgold, "--release", "v1")["sentences.xml"]


@pytest.mark.parametrize("form", ["csv", "xlsx", "jsonl", "tsar", "swords"])
def test_an_exported_gold_imports_again(bring, campaign, lexgold, tmp_path, form):
    bring(["a,1,tir;coup de pied", "b,1,tir", "a,3,épreuve", "a,5,s'emparer"])
    (tmp_path / "out").write_bytes(lexgold("export", "gold", campaign, "--format", form).stdout_bytes)
    lexgold("import", "gold", campaign, tmp_path / "out")
    assert (
        lexgold("export", "gold", campaign, "--release", "out").stdout
        == lexgold("export", "gold", campaign).stdout
    )


@pytest.mark.parametrize("form", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize("kind", ["graded", "pool"])
def test_an_exported_graded_gold_imports_again(bring, campaign, lexgold, tmp_path, kind, form):
    bring(["a,1,tir,3", "a,1,coup,2", "a,1,pomme,0", "a,3,test,?"], "ratings")
    (tmp_path / "out").write_bytes(lexgold("export", kind, campaign, "--format", form).stdout_bytes)
    lexgold("import", "gold", campaign, tmp_path / "out")
    assert (
        lexgold("export", "graded", campaign, "--release", "out").stdout
        == "frappe.n 1 :: tir 3.0; coup 2.0;\n"
    )


@pytest.mark.parametrize("options", [[], ["--release", "v1"]])
@pytest.mark.parametrize("form", ["csv", "xlsx", "jsonl"])
def test_exported_tables_rebuild_the_campaign(db, bring, campaign, lexgold, tmp_path, form, options):
    bring(["a,1,tirs;coup;frappe", "b,1,tir", "b,3,", "gpt,1,ballon"])
    bring(["a,1,tir,3", "b,1,tir,?", "gpt,1,tir,0"], "ratings")
    groups.put(db, [people.named(db, "gpt")], "LLM")
    lexgold("release", campaign, "v1")
    for kind in ("items", "answers", "ratings"):
        lexgold("export", kind, campaign, "-o", tmp_path / f"{kind}.{form}", *options)
    lexgold("new", again := tmp_path / "again.db", tmp_path / f"items.{form}")
    for kind in ("answers", "ratings"):
        lexgold("import", kind, again, tmp_path / f"{kind}.{form}")
    for kind in ("gold", "graded", "items"):
        assert lexgold("export", kind, again).stdout == lexgold("export", kind, campaign).stdout


def test_a_release_takes_the_write_lock_only_to_store_itself(db, bring):
    bring(["a,1,tir", "b,1,tir"])
    statements = []
    db.conn.set_trace_callback(statements.append)
    releasing.freeze(db, "v1")
    locked = statements[statements.index("BEGIN IMMEDIATE") :]
    assert not [sql for sql in locked if re.search(r'FROM "?(answers|ratings|sentences)', sql)]


def test_a_downloaded_mapping_goes_with_its_releases_gold(bring, campaign, lexgold, tmp_path):
    bring(["a,5,s'emparer"])
    lexgold("release", campaign, "v1.2-b")
    gold, mapping = (tmp_path / Request(kind, release="v1.2-b").file_name() for kind in ("gold", "mapping"))
    lexgold("export", "gold", campaign, "-o", gold)
    lexgold("export", "mapping", campaign, "-o", mapping)
    (tmp_path / "run.txt").write_text("saisir.v 5 :: s'emparer\n")
    assert json.loads(lexgold("score", "-g", gold, tmp_path / "run.txt", "--json").stdout)[0]["best"] == 1
