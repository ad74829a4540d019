import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot import languages
from annot.campaign import language, settings
from annot.errors import Refusal
from annot.task import baselines
from annot.task.baselines import QUICK, job
from annot.task.baselines.synonyms import Thesaurus
from db import runs
from exports.files import File
from exports.synonyms import SynonymSet

METHODS = list(QUICK)
BIG = ("big", "a")
ENGLISH = [SynonymSet(("big", "Large", "huge"), "a"), SynonymSet(("huge", "vast", "giant"), headed=True)]
WORDS = st.sampled_from([*"abcdefghijklmn", "A", "x;y", "x::y", " "])
LISTS = st.lists(
    st.lists(st.builds(SynonymSet, st.lists(WORDS, max_size=6).map(tuple), headed=st.booleans()), min_size=1),
    min_size=1,
    max_size=3,
)


def rank_synonyms(method, targets, code, lists=(), counts=None, bundled=True):
    thesaurus = Thesaurus(languages.load(code), targets, lists, [counts] if counts else [], bundled)
    return {target: QUICK[method](thesaurus, thesaurus.spelt(*target), target[1]) for target in targets}


def test_the_documented_scores_on_the_official_gold(semdis, data, lexgold, tmp_path):
    def scores(method):
        lexgold("export", "baseline", semdis, "--method", method, "-o", tmp_path / f"{method}.txt")
        gold = data / "semdis2014/semdis2014_lexsub_gold.txt"
        (found,) = json.loads(
            lexgold("score", "-g", gold, tmp_path / f"{method}.txt", "-nn", "--json").stdout
        )
        return round(found["best"], 3), round(found["oot"], 3)

    assert [scores(method) for method in METHODS] == [(0.012, 0.119), (0.032, 0.198), (0.060, 0.242)]
    for path in sorted((data / "synonyms").glob("*.tab")):
        lexgold("import", "synonyms", semdis, path)
    assert scores("walk") == (0.091, 0.285)


def test_the_walk_goes_beyond_direct_synonyms_and_the_others_do_not():
    assert rank_synonyms("walk", [BIG], "en", [ENGLISH]) == {BIG: ["huge", "large", "giant", "vast"]}
    assert sorted(rank_synonyms("random", [BIG], "en", [ENGLISH])[BIG]) == ["huge", "large"]
    assert rank_synonyms("frequency", [BIG], "en", [ENGLISH], {"huge": 3, "Large": 2, "large": 2}) == {
        BIG: ["large", "huge"]
    }


@pytest.mark.parametrize("method", METHODS)
def test_a_target_in_no_list_of_its_part_of_speech_gets_no_guess(method):
    assert rank_synonyms(method, [("big", "n")], "en", [ENGLISH], {"big": 1}) == {("big", "n"): []}


def test_french_lists_add_to_the_thesaurus_or_replace_it():
    target = ("Cœur", "n")
    lists = [[SynonymSet(("coeur", "tournevis", "rapidement", "tirs"))]]
    assert rank_synonyms("walk", [target], "fr", lists, bundled=False) == {target: ["tournevis"]}
    added = rank_synonyms("frequency", [target], "fr", lists, {"tournevis": 2, "centre": 1})
    assert added[target][:2] == ["tournevis", "centre"]
    assert "tournevis" not in rank_synonyms("frequency", [target], "fr", (), {"tournevis": 2})[target]


@pytest.mark.parametrize(
    ("changes", "method", "fix"),
    [
        ({"language": "en"}, "walk", "import synonyms"),
        ({"bundled_thesaurus": False}, "walk", "bundled-thesaurus yes"),
        ({}, "oracle", "random, frequency, walk"),
    ],
)
def test_a_missing_resource_is_refused_with_its_fix(db, changes, method, fix):
    settings.change(db, **changes)
    with pytest.raises(Refusal, match=fix):
        baselines.baseline(db, method)
    assert runs.every(db) == []


def test_frequencies_come_with_most_languages(db):
    language.add_list(db, "synonyms", File("list.csv", b"examen,scrutiny;test\n"))
    settings.change(db, language="en")
    assert baselines.baseline(db, "frequency").lines[2].guesses == ("test", "scrutiny")
    settings.change(db, language="br")
    with pytest.raises(Refusal, match="import frequencies"):
        baselines.baseline(db, "frequency")


def test_a_baseline_is_stored_until_what_it_came_from_changes(db):
    assert baselines.stale(db) == METHODS
    first = baselines.baseline(db, "frequency")
    assert [run.name for run in baselines.current(db)] == ["frequency"]
    assert (
        baselines.baseline(db, "frequency", progress=pytest.fail).lines[0].guesses == first.lines[0].guesses
    )
    last = first.lines[0].guesses[-1]
    language.add_list(db, "frequencies", File("list.csv", f"{last},1000\n".encode()))
    assert baselines.current(db) == []
    baselines.update(db)
    assert baselines.stale(db) == []
    assert len(runs.every(db)) == 3
    assert baselines.baseline(db, "frequency").lines[0].guesses[0] == last


def test_a_job_makes_the_baselines_in_another_process_and_only_once(campaign, db):
    started = job.start(campaign, "inputs")
    assert job.start(campaign, "inputs") is started
    while started.running:
        time.sleep(0.05)
    assert (started.done, started.total, started.error) == (18, 18, {})
    assert baselines.stale(db) == []


@given(LISTS, st.sampled_from(METHODS))
def test_guesses_fit_a_run_and_ignore_the_order_of_the_lists(lists, method):
    def rank(lists):
        return rank_synonyms(method, [("a", "n")], "en", lists, {"b": 1})["a", "n"]

    guesses = rank(lists)
    assert len(set(guesses)) == len(guesses) <= 10
    assert set(guesses) <= set("bcdefghijklmn")
    assert guesses == rank([sets[::-1] for sets in lists[::-1]])


@given(
    st.lists(st.sets(st.tuples(st.integers(0, 14), st.integers(0, 14)), min_size=1), min_size=1, max_size=3)
)
def test_the_walk_ranks_as_the_cube_of_the_transition_matrix(edge_lists):
    names = "abcdefghijklmno"
    weights = np.eye(len(names))
    for edges in edge_lists:
        for one, other in {pair for a, b in edges if a != b for pair in [(a, b), (b, a)]}:
            weights[one, other] += 1
    chances = np.linalg.matrix_power(weights / weights.sum(axis=1, keepdims=True), 3)[0].round(12)
    expected = [name for chance, name in sorted(zip(-chances[1:], names[1:], strict=True)) if chance][:10]
    lists = [[SynonymSet((names[a], names[b])) for a, b in edges] for edges in edge_lists]
    assert rank_synonyms("walk", [("a", "n")], "en", lists)["a", "n"] == expected


def test_two_processes_draw_the_same_guesses():
    script = "from tests.task.test_baselines import *\n"
    script += "print([rank_synonyms(m, [('vite', 'r')], 'fr') for m in METHODS])"
    printed = subprocess.check_output(
        [sys.executable, "-c", script],
        encoding="utf-8",
        env=os.environ | {"PYTHONHASHSEED": "1", "PYTHONUTF8": "1"},
    )
    assert printed.strip() == str([rank_synonyms(method, [("vite", "r")], "fr") for method in METHODS])
    assert "rapidement" in printed
