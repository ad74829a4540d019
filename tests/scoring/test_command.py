import csv
import json
import subprocess
import sys

import pytest

from annot.cli.output import print_json, print_table, warn


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "task").mkdir()
    for name, text in {
        "task/gold.txt": "léger.a 1 :: fin 3; mince 1;\npresser.v 2 :: hâter 1; serrer 1;\n",
        "task/mapping.txt": "se hâter(presser.v)-->hâter\n",
        "empty.txt": "",
        "a.txt": "léger.a 1 :: fin\npresser.v 2 :: se hâter\n",
        "b.txt": "léger.a 1 :: mince ; fin\n",
    }.items():
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def scored(lexgold):
    return lambda gold, *rest: json.loads(lexgold("score", "-g", gold, *rest, "--json").stdout)


@pytest.mark.parametrize(("flags", "suffix"), [([], ""), (["-nn"], "_unmapped")])
def test_scores_equal_the_official_semdis_scripts(data, scored, flags, suffix):
    semdis = data / "semdis2014"
    expected = list(csv.DictReader((semdis / "expected-scores.tsv").read_text().splitlines(), delimiter="\t"))
    found = scored(semdis / "semdis2014_lexsub_gold.txt", *flags, *(semdis / row["run"] for row in expected))
    assert len(found) == 24
    for row, record in zip(expected, found, strict=True):
        for measure in ("best", "oot"):
            assert record[measure] == pytest.approx(float(row[measure + suffix]), abs=1e-9)


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        ("trial-baseline.best", (295, 10.52, 203, 12.81)),
        ("trial-baseline.oot", (295, 21.57, 203, 29.06)),
        ("test-word2vec.best", (1696, 3.54, 1230, 5.20)),
        ("test-word2vec.oot", (1696, 13.72, 1230, 19.84)),
    ],
)
def test_scores_equal_the_official_semeval_scripts(data, scored, run, expected):
    part, measure = run.split("-")[0], run.split(".")[1]
    [found] = scored(data / f"semeval2007/gold.{part}", data / "semeval2007/runs" / run, "--rules", "semeval")
    score, mode = (round(100 * found[name], 2) for name in (measure, f"{measure}_mode"))
    assert (found["items"], score, found["items_with_mode"], mode) == expected
    assert found[f"{measure}_precision"] == found[measure]


@pytest.mark.parametrize(
    ("flags", "expected"), [([], (0.421153292267, 1703)), (["--single-words"], (0.471048572886, 1688))]
)
def test_gap_equals_melamuds_script(data, scored, flags, expected):
    run = data / "semeval2007/runs/test-word2vec.ranked"
    [found] = scored(data / "semeval2007/gold.test", run, "--rules", "semeval", *flags)
    assert (found["gap"], found["gap_items"]) == pytest.approx(expected, abs=1e-11)


def test_a_truncated_run_is_not_rewarded(data, lexgold):
    semdis = data / "semdis2014"
    result = lexgold(
        "score", "-g", semdis / "semdis2014_lexsub_gold.txt", "-t", semdis / "truncated-run.txt", "-m", "oot"
    )
    assert result.stdout.splitlines()[1].split()[-5:-2] == ["300", "4", "0.00278"]
    assert "missing sentences: 296 of 300" in result.stderr


def test_a_trial_run_scores_against_the_trial_gold_and_is_refused_by_the_test_gold(
    data, lexgold, scored, tmp_path
):
    trial, run = data / "semdis2014/trial_gold.txt", tmp_path / "trial.txt"
    first_entries = (line.split(";")[0].rsplit(" ", 1)[0] for line in trial.read_text("utf-8").splitlines())
    run.write_text("\n".join(first_entries), "utf-8")
    [found] = scored(trial, run)
    assert (found["items"], found["answered"], found["best_norm"]) == (100, 100, 1)
    refusal = lexgold("score", "-g", data / "semdis2014/semdis2014_lexsub_gold.txt", run, ok=False)
    assert "line 1: the target of sentence “1” is" in refusal.stderr
    assert refusal.stdout == ""


@pytest.mark.parametrize(
    ("flags", "best"),
    [([], 0.625), (["-nn"], 0.375), (["--nonormalize"], 0.375), (["--mapping", "empty.txt"], 0.375)],
)
def test_the_mapping_beside_the_gold_applies_unless_told_otherwise(folder, scored, flags, best):
    assert scored("task/gold.txt", "-t", "a.txt", *flags)[0]["best"] == best


def test_json_lists_the_runs_in_order_with_breakdown_and_significance(folder, scored):
    b, a = scored("task/gold.txt", "b.txt", "a.txt", "--by", "word", "--significance")
    assert (b["run"], b["answered"], a["run"], a["answered"]) == ("b.txt", 1, "a.txt", 2)
    assert [(group["word"], group["best"], group["best_mode"]) for group in a["by"]] == [
        ("léger.a", 0.75, 1),
        ("presser.v", 0.5, None),
    ]
    assert a["intervals"]["best"] == [0.5, 0.75]
    assert a["p_values"]["best"] == [pytest.approx(0.5, abs=0.02), 1]


@pytest.mark.parametrize(
    ("flags", "row"),
    [
        (["-m", "best"], "a.txt 2 2 0.62500 1.00000 1.00000"),
        (["-m", "detail"], "b.txt 1 léger.a 1 0.25000 1.00000 0.60000"),
        (["-m", "oot", "--by", "pos"], "a.txt v 1 1 0.50000 undefined 0.50000"),
        (["-m", "best", "--significance"], "a.txt best 0.62500 0.50000 0.75000"),
        (["-m", "best", "--rules", "semeval"], "b.txt 2 1 0.25000 0.00000 0.33333 0.50000"),
    ],
)
def test_tables_show_what_was_asked_and_the_signature(folder, lexgold, flags, row):
    lines = lexgold("score", "-g", "task/gold.txt", "a.txt", "b.txt", *flags).stdout.splitlines()
    assert row.split() in [line.split() for line in lines]
    assert lines[-1].startswith("Signature: rules:")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least one run"),
        (["a.txt", "-nn", "--mapping", "empty.txt"], "either -nn or --mapping"),
        (["a.txt", "empty.txt"], "empty.txt: there is no run"),
    ],
)
def test_a_mistake_gives_a_message_and_no_score(folder, lexgold, arguments, cause):
    result = lexgold("score", "-g", "task/gold.txt", *arguments, ok=False)
    assert cause in result.stderr
    assert result.stdout == ""


def test_scores_break_down_by_a_column_of_the_sentences(folder, scored, lexgold):
    (folder / "s.csv").write_text(
        "id,target,sentence,genre\n1,léger.a,Un <head>léger</head> vent,roman\n"
        "2,presser.v,Il <head>presse</head>,presse\n",
        "utf-8",
    )
    [found] = scored("task/gold.txt", "a.txt", "--by", "genre", "--sentences", "s.csv")
    assert [(group["genre"], group["best"]) for group in found["by"]] == [("roman", 0.75), ("presse", 0.5)]
    assert "--sentences" in lexgold("score", "-g", "task/gold.txt", "a.txt", "--by", "genre", ok=False).stderr


def test_it_says_whether_a_mapping_was_applied(folder, lexgold):
    assert "Mapping: task" in lexgold("score", "-g", "task/gold.txt", "a.txt").stdout
    (folder / "task/mapping.txt").unlink()
    assert "No mapping was applied" in lexgold("score", "-g", "task/gold.txt", "a.txt").stdout


def test_inflected_guesses_are_pointed_out_and_earn_as_lemmas_on_request(folder, lexgold, scored):
    (folder / "raw.txt").write_text(
        "léger.a 1 :: fines ; fins ; minces\npresser.v 2 :: se hâter ; serrait\n", "utf-8"
    )
    assert "--lemmatise" in lexgold("score", "-g", "task/gold.txt", "raw.txt").stderr
    [raw], [lemmas] = (
        scored("task/gold.txt", "raw.txt"),
        scored("task/gold.txt", "raw.txt", "--lemmatise", "fr"),
    )
    assert (raw["oot"], lemmas["oot"], lemmas["best"]) == (0.25, 1, 0.625)
    assert "|lemmatise:fr|" in lemmas["signature"]
    assert (
        "no lemmas"
        in lexgold("score", "-g", "task/gold.txt", "raw.txt", "--lemmatise", "nl", ok=False).stderr
    )


def test_a_run_in_json_lines_scores_like_its_text(folder, scored):
    lines = [{"id": 1, "substitutes": ["fin"], "model": "x"}, {"id": "2", "substitutes": [" se hâter "]}]
    (folder / "a.jsonl").write_text("\n".join(map(json.dumps, lines)), "utf-8")
    text, as_json = scored("task/gold.txt", "a.txt", "a.jsonl")
    assert as_json == text | {"run": "a.jsonl"}


def test_a_plain_score_loads_no_heavy_library(folder):
    command = [sys.executable, "-X", "importtime", "-m", "annot.cli", "score", "-g", "task/gold.txt", "a.txt"]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "exports.runs" in loaded
    assert not loaded & {"streamlit", "pandas", "scipy", "sqlite_utils"}


def test_tables_align_and_name_the_undefined(capsys):
    print_table(["word", "score"], [["e\u0301té", 0.5], ["日本語", None]])
    assert capsys.readouterr().out == "word        score\ne\u0301té        0.5000\n日本語  undefined\n"


def test_control_characters_never_reach_the_terminal(capsys):
    text = "a\x1b]0;x\x07\x9b\r\u202e\ud800é"
    print_json([text])
    as_json = capsys.readouterr().out
    assert json.loads(as_json) == [text]
    print_table([text], [[text]])
    warn(text)
    assert (as_json + "".join(capsys.readouterr())).replace("\n", "").isprintable()
