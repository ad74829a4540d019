import math

import numpy as np
import pytest
from scipy import stats

from annot.scoring import significance, swords
from annot.scoring.scorer import Scorer
from exports.gold import Gold, GoldLine
from exports.runs import Run, RunLine

SIZES = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])
FIRST = np.array([1, 2, 2, 4, 3, 1, 7, 4, 6, 9, 2, 10])
SECOND = np.array([0, 2, 3, 1, 1, 2, 3, 4, 2, 5, 4, 7])


def compare_runs(found, measure):
    return significance.compare_runs(found, [measure])[measure]


def prepare_gold(lines, *rules):
    return Scorer(Gold("counted", list(lines)), *rules)


def scores(sizes, *runs):
    """Each run is the number of sentences it gets right for each target word."""
    places = [(f"{t}-{n}", f"mot{t}.n", t, n) for t, size in enumerate(sizes) for n in range(size)]
    gold = prepare_gold(GoldLine(item, target, (("oui", 1),)) for item, target, _, _ in places)
    lines = [
        [RunLine(item, target, ("oui",)) for item, target, t, n in places if n < right[t]] for right in runs
    ]
    return [gold.score(Run("run", run)) for run in lines]


def test_the_interval_agrees_with_scipys_bootstrap_over_target_words():
    expected = stats.bootstrap(
        (FIRST, SIZES),
        lambda right, sizes, axis: right.sum(axis) / sizes.sum(axis),
        paired=True,
        method="percentile",
        confidence_level=1 - 2 * stats.norm.cdf(math.sqrt(12 / 11) * stats.t.ppf(0.025, 11)),
        n_resamples=50_000,
        rng=1,
    ).confidence_interval
    assert compare_runs(scores(SIZES, FIRST), "best").intervals[0] == pytest.approx(
        tuple(expected), abs=0.015
    )


def test_the_paired_test_agrees_with_scipys_exact_one():
    expected = stats.permutation_test(
        (FIRST, SECOND),
        lambda a, b, axis: (a - b).sum(axis),
        permutation_type="samples",
        n_resamples=math.inf,
    ).pvalue
    p_values = compare_runs(scores(SIZES, FIRST, SECOND), "oot").p_values
    assert p_values[0][1] == p_values[1][0] == pytest.approx(expected, abs=0.007)


def test_many_sentences_of_few_target_words_prove_little():
    assert not compare_runs(scores([50] * 3, [50] * 3, [0] * 3), "best").differ(0, 1)
    assert compare_runs(scores([1] * 10, [1] * 10, [0] * 10), "best").differ(0, 1)


def test_figures_are_repeatable_and_do_not_depend_on_the_other_runs():
    pair = compare_runs(scores(SIZES, FIRST, SECOND), "best")
    more = compare_runs(scores(SIZES, SIZES, FIRST, SECOND, FIRST), "best")
    assert (more.intervals[1:3], more.p_values[1][2]) == (pair.intervals, pair.p_values[0][1])
    assert more.p_values[1][3] == 1


def test_one_target_word_gives_no_interval_and_no_test():
    found = compare_runs(scores([10], [10], [0]), "best")
    assert (found.intervals, found.p_values[0][1], found.differ(0, 1)) == ([None, None], None, False)


def test_a_measure_that_applies_nowhere_gives_no_interval():
    gold = prepare_gold(GoldLine(item, f"{item}.n", (("a", 1), ("b", 1))) for item in "xy")
    assert compare_runs([gold.score(Run("run", []))], "best_mode").intervals == [None]


def test_scores_against_different_golds_are_not_compared():
    with pytest.raises(ValueError, match="same gold"):
        compare_runs(scores([1, 2], [1, 1]) + scores([2, 1], [1, 1]), "best")


def test_runs_resampled_in_several_batches_get_the_same_figures(monkeypatch):
    together = compare_runs(scores(SIZES, FIRST, SECOND, SIZES), "best")
    monkeypatch.setattr(significance, "_WAITING_BYTES", 0)
    assert compare_runs(iter(scores(SIZES, FIRST, SECOND, SIZES)), "best") == together


def test_the_paired_test_of_a_pooled_measure_agrees_with_scipys_exact_one():
    words = tuple((f"w{n}", 1) for n in range(4))
    gold = prepare_gold((GoldLine(str(t), f"mot{t}.n", words) for t in range(8)), swords.RULES)
    # For each target word, 10 times the right guesses plus the wrong ones.
    runs = [40, 31, 20, 42, 15, 30, 23, 41], [11, 35, 20, 14, 26, 3, 29, 10]

    def guesses(code):
        return (*(f"w{n}" for n in range(code // 10)), *(f"x{n}" for n in range(code % 10)))

    def f(codes, axis):
        return 2 * (codes // 10).sum(axis) / (codes // 10 + codes % 10 + 4).sum(axis)

    found = [
        gold.score(Run("run", [RunLine(str(t), "", guesses(c)) for t, c in enumerate(run)])) for run in runs
    ]
    expected = stats.permutation_test(
        runs, lambda a, b, axis: f(a, axis) - f(b, axis), permutation_type="samples", n_resamples=math.inf
    )
    assert compare_runs(found, "strict_a_f@10").p_values[0][1] == pytest.approx(expected.pvalue, abs=0.007)
