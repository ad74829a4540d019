import json
import re
import shlex
import subprocess
import sys

import pytest

import lexgold as api
from tests.conftest import ROOT


def test_the_documented_example_runs_without_streamlit(tmp_path, monkeypatch, lexgold):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    commands, program = (re.search(f"(?s)```{kind}\n(.*?)```", page)[1] for kind in ("sh", "python"))
    for line in commands.splitlines():
        lexgold(*shlex.split(line)[1:])
    checks = """
import sys
assert not {"streamlit", "starlette", "uvicorn"} & set(sys.modules)
oot = ranking.set_index("run")["oot"]
assert 0 < scores["oot"] == oot["mine"] < oot["annotators"]
"""
    done = subprocess.run([sys.executable, "-c", program + checks], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_tables_are_the_commands(released, campaign, bring, lexgold):
    bring(["Zoé,1,essai"])
    opened = api.open(str(campaign))
    assert (
        opened.gold().to_csv(index=False).split()
        == lexgold("export", "gold", campaign, "--format", "csv").stdout.split()
    )
    assert set(opened.gold()["substitute"]) - set(opened.gold("v1")["substitute"]) == {"essai"}
    assert opened.gold(graded=True)["weight"].tolist() == [2.5]
    assert opened.answers().query("status == 'counted'").shape[0] == opened.gold()["weight"].sum()
    assert opened.ratings()["rating"].isna().sum() == 1
    assert str(opened.answers()["time"].dt.tz) == "UTC"
    assert all(row.sentence[row.start : row.end] == row.form for row in opened.sentences().itertuples())
    assert (
        opened.agreement()["pairwise"].item()
        == json.loads(lexgold("agreement", campaign, "--json").stdout)["pairwise"]
    )
    assert len(opened.agreement(by="annotator")) == 3


def test_an_empty_campaign_has_empty_tables(campaign):
    opened = api.open(campaign)
    assert [len(table()) for table in (opened.answers, opened.ratings, opened.gold, opened.sentences)] == [
        0,
        0,
        0,
        6,
    ]


def test_an_older_campaign_opens_and_is_left_as_it_was(format_1):
    before = format_1.read_bytes()
    opened = api.open(format_1)
    assert opened.answers().query("status == 'counted'").shape[0] >= len(opened.gold()) > 0
    assert format_1.read_bytes() == before
    assert [path.name for path in format_1.parent.glob("former*")] == ["former.db"]


def test_a_dict_and_a_file_score_as_the_official_script(data, lexgold):
    folder = data / "semdis2014"
    gold, run = folder / "semdis2014_lexsub_gold.txt", folder / "baseline_dicosyn.txt"
    [expected] = json.loads(lexgold("score", "-g", gold, run, "--json").stdout)
    assert api.score(gold, run) == expected
    assert (round(expected["best"], 3), round(expected["oot"], 3)) == (0.045, 0.324)
    lines = re.findall(r"(\d+) :: *(.*)", run.read_text(encoding="utf-8"))
    guesses = {
        int(item): [word.strip() for word in words.split(";") if word.strip()] for item, words in lines
    }
    assert api.score(str(gold), guesses) | {"run": expected["run"]} == expected
    assert api.score(gold, run, mapping=False)["signature"] != expected["signature"]


def test_mistakes_raise_one_kind_of_error(tmp_path, campaign):
    with pytest.raises(api.UserError, match="no such campaign"):
        api.open(tmp_path / "missing.db")
    with pytest.raises(api.UserError, match="no release called"):
        api.open(campaign).gold("v9")
    assert not (tmp_path / "missing.db").exists()
