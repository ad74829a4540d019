import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot.errors import Refusal
from annot.scoring.rules import prepare_gold
from annot.scoring.scores import score_run
from annot.task.baselines.synonyms import METHODS, rank_synonyms
from exports.files import read_file
from exports.gold import read_gold
from exports.runs import Run, RunLine
from exports.synonyms import SynonymSet, read_synonyms

BIG = ("big", "a")
ENGLISH = [SynonymSet(("big", "Large", "huge"), "a"), SynonymSet(("huge", "vast", "giant"), headed=True)]
WORDS = st.sampled_from([*"abcdefghijklmn", "A", "x;y", "x::y", " "])
LISTS = st.lists(
    st.lists(st.builds(SynonymSet, st.lists(WORDS, max_size=6).map(tuple), headed=st.booleans()), min_size=1),
    min_size=1,
    max_size=3,
)


@pytest.fixture(scope="module")
def scores(data):
    lines = read_gold(read_file(data / "semdis2014/semdis2014_lexsub_gold.txt"))
    targets = {line.target: tuple(line.target.split(".")) for line in lines}

    def score(method, lists=()):
        ranked = rank_synonyms(method, targets.values(), "fr", lists)
        run = [RunLine(line.item, line.target, tuple(ranked[targets[line.target]])) for line in lines]
        figures = score_run(Run(method, run), prepare_gold(lines)).figures
        return round(figures.best, 3), round(figures.oot, 3)

    return score


def test_the_documented_scores_on_the_official_gold(scores, data):
    lists = [read_synonyms(read_file(path)) for path in sorted((data / "synonyms").glob("*.tab"))]
    assert [scores(method) for method in METHODS] == [(0.012, 0.119), (0.032, 0.198), (0.060, 0.242)]
    assert scores("walk", lists) == (0.091, 0.285)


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
    ("arguments", "fix"),
    [
        (("walk", [BIG], "en"), "import synonyms"),
        (("walk", [BIG], "fr", (), None, False), "bundled-thesaurus yes"),
        (("frequency", [BIG], "en", [ENGLISH]), "import frequencies"),
        (("oracle", [BIG], "fr"), "random, frequency, walk"),
    ],
)
def test_a_missing_resource_is_refused_with_its_fix(arguments, fix):
    with pytest.raises(Refusal, match=fix):
        rank_synonyms(*arguments)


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
    script = "from annot.task.baselines.synonyms import *; print([rank_synonyms(m, [('vite', 'r')], 'fr') for m in METHODS])"
    printed = subprocess.check_output(
        [sys.executable, "-c", script],
        encoding="utf-8",
        env=os.environ | {"PYTHONHASHSEED": "1", "PYTHONUTF8": "1"},
    )
    assert printed.strip() == str([rank_synonyms(method, [("vite", "r")], "fr") for method in METHODS])
    assert "rapidement" in printed
