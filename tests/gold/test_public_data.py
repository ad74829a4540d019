"""Whole campaigns on public data, against figures that other programs gave."""

import csv
import io
import json

import pytest

from annot.gold import releases
from annot.task import baselines, leaderboard
from db.connection import opened
from exports.files import File, read_file
from exports.gold import read_gold
from exports.sentences import read_sentences


def weights(lines):
    return {(line.item, line.target, word): n for line in lines for word, n in line.weights}


def assert_figures(found, expected_file):
    expected = json.loads(expected_file.read_text())
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-9)


def test_the_dealt_answers_give_the_official_gold_but_for_its_four_slips(semdis, data, lexgold):
    folder = data / "semdis2014"
    lexgold("import", "answers", semdis, folder / "answers-dealt.csv")
    ours = weights(read_gold(File("gold", lexgold("export", "gold", semdis).stdout_bytes)))
    expected = weights(read_gold(read_file(folder / "semdis2014_lexsub_gold.txt")))
    for item, target in (("202", "mince.a"), ("280", "couverture.n"), ("281", "maintenir.v")):
        del expected[item, target, target[:-2]]
    expected["210", "affection.n", "mal"] += expected.pop(("210", "affection.n", "maux"))
    assert ours == expected
    assert (len(ours), sum(ours.values())) == (2148, 3958)
    assert_figures(
        json.loads(lexgold("agreement", semdis, "--json").stdout), folder / "expected-agreement.json"
    )


def test_an_english_campaign_goes_from_import_to_score(tmp_path, data, lexgold):
    path, folder = tmp_path / "synbest.db", data / "synbest"
    lexgold("new", path, folder / "items.csv", "--language", "en", "--scale", "1-5")
    lexgold("set", path, "forms", "typed")
    lexgold("import", "answers", path, folder / "answers.csv")
    lexgold("import", "ratings", path, folder / "ratings.csv")
    assert_figures(
        json.loads(lexgold("agreement", path, "--json").stdout), folder / "expected-agreement.json"
    )
    rated = json.loads(lexgold("agreement", path, "--ratings", "--json").stdout)
    assert_figures(rated, folder / "expected-rating-agreement.json")

    assert "import synonyms" in lexgold("export", "baseline", path, "--method", "walk", ok=False).stderr
    (tmp_path / "synonyms.tsv").write_text("order\tcommand\norder\tpurchase\n")
    lexgold("import", "synonyms", path, tmp_path / "synonyms.tsv")
    lexgold("export", "baseline", path, "--method", "walk", "-o", tmp_path / "run.txt")
    lexgold("export", "gold", path, "-o", tmp_path / "gold.txt")
    (score,) = json.loads(
        lexgold("score", "-g", tmp_path / "gold.txt", tmp_path / "run.txt", "--json").stdout
    )
    orders = [
        dict(line.weights) for line in read_gold(read_file(tmp_path / "gold.txt")) if line.target == "order.v"
    ]
    earned = sum((w.get("command", 0) + w.get("purchase", 0)) / sum(w.values()) for w in orders)
    assert score["oot"] == pytest.approx(earned / 260)
    assert earned > 0


def test_the_official_gold_imports_as_a_release_that_scores_as_the_official_script(semdis, data, lexgold):
    folder = data / "semdis2014"
    lexgold("import", "gold", semdis, folder / "semdis2014_lexsub_gold.txt", "--name", "official")
    lexgold("import", "run", semdis, folder / "runs" / "dropout-00.txt")
    exported = lexgold("export", "gold", semdis, "--release", "official").stdout_bytes
    assert exported == (folder / "semdis2014_lexsub_gold.txt").read_bytes()
    with opened(semdis) as db:
        baselines.update(db)
        scores = leaderboard.Board(db, releases.find(db, "official")).ranking().set_index("run")
    rows = csv.DictReader(io.StringIO((folder / "expected-scores.tsv").read_text()), delimiter="\t")
    expected = next(row for row in rows if row["run"] == "runs/dropout-00.txt")
    assert tuple(scores.loc["dropout-00", ["best", "oot"]]) == pytest.approx(
        (float(expected["best"]), float(expected["oot"])), abs=1e-9
    )
    assert scores.loc["walk", "best"] > 0.0454
    assert "no sentence" in lexgold("import", "gold", semdis, folder / "trial_gold.txt", ok=False).stderr


@pytest.mark.parametrize(("name", "count"), [("lexsub_test.xml", 1710), ("lexsub_trial.xml", 300)])
@pytest.mark.parametrize("form", ["xml", "csv"])
def test_semeval_sentences_come_back_out_whole(tmp_path, data, lexgold, name, count, form):
    source = data / "semeval2007" / name
    assert f"{count} sentences, language en" in lexgold("new", tmp_path / "en.db", source).stderr
    exported = lexgold("export", "items", tmp_path / "en.db", "--format", form).stdout_bytes

    def trimmed(file):
        return [(*s[:4], s.before.lstrip(), s.form, s.after.rstrip()) for s in read_sentences(file).sentences]

    assert trimmed(File("out", exported)) == trimmed(read_file(source))
