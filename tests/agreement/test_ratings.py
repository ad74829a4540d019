import csv
import json
from collections import defaultdict
from itertools import combinations
from statistics import fmean, stdev

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from scipy import stats

from annot.agreement import ratings as module
from annot.agreement.ratings import Ratings, by_count
from annot.gold.graded import Graded
from exports.gold import GoldLine
from tests.agreement.strategies import backwards, labels, ratings, values, why


def overall(given):
    return Ratings(given).measured()


def test_rating_agreement_equals_the_reference_values(data):
    table = defaultdict(dict)
    with (data / "synbest/ratings.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            table[row["item"], row["substitute"]][row["annotator"]] = int(row["rating"])
    expected = json.loads((data / "synbest/expected-rating-agreement.json").read_text())
    assert values(overall(table))[0] == pytest.approx(expected, abs=1e-9)


def mean_or_none(numbers):
    return fmean(numbers) if numbers else None


def correlations(ratings):
    found = {}
    for couple in combinations("ABCDE", 2):
        columns = [[each[name] for each in ratings.values() if set(couple) <= set(each)] for name in couple]
        if all(len(set(column)) > 1 for column in columns):
            found[couple] = stats.spearmanr(*columns).statistic
    return found


def by_definition(ratings):
    counted = [each for each in ratings.values() if len(each) > 1]
    table = [[each.get(name, np.nan) for each in counted] for name in "ABCDE"]
    varied = len(counted) > 1 and len({rating for each in counted for rating in each.values()}) > 1
    alphas = {
        f"alpha_{level}": krippendorff.alpha(table, level_of_measurement=level) if varied else None
        for level in ("ordinal", "interval")
    }
    return {"rated": len(counted), **alphas, "spearman": mean_or_none(correlations(ratings).values())}


@given(ratings, labels)
def test_the_whole_and_each_group_equal_krippendorff_and_scipy(ratings, groups):
    assert values(overall(ratings))[0] == pytest.approx(by_definition(ratings), abs=1e-12)
    part = {item: "xyz".index(name) for item, name in groups.items()}
    for name, result in zip("xyz", values(Ratings(ratings, part).measured(3)), strict=True):
        alone = {pair: each for pair, each in ratings.items() if groups[pair[0]] == name}
        assert result == pytest.approx(by_definition(alone), abs=1e-12)


def test_raters_taken_a_few_at_a_time_give_the_same_correlations(monkeypatch):
    grades = np.random.default_rng(0).integers(4, size=(30, 5)).tolist()
    given = {("1", str(word)): dict(zip("ABCDE", each, strict=True)) for word, each in enumerate(grades)}
    monkeypatch.setattr(module, "_CO_RATINGS_AT_ONCE", 100)
    assert overall(given)["spearman"].item() == pytest.approx(fmean(correlations(given).values()))


@given(ratings)
def test_each_rater_is_compared_with_the_others_on_the_same_pairs(ratings):
    rhos = correlations(ratings)
    for row in values(Ratings(ratings).by_rater().sort_values("rater")):
        own = [each for each in ratings.values() if row["rater"] in each]
        gaps = [
            each[row["rater"]] - fmean(each[n] for n in each if n != row["rater"])
            for each in own
            if len(each) > 1
        ]
        rho = mean_or_none([rho for couple, rho in rhos.items() if row["rater"] in couple])
        expected = {
            "rater": row["rater"],
            "ratings": len(own),
            "severity": mean_or_none(gaps),
            "spearman": rho,
        }
        assert row == pytest.approx(expected)


@given(ratings)
def test_the_order_of_the_ratings_changes_nothing(ratings):
    one, other = Ratings(ratings), Ratings(backwards(ratings))
    assert one.measured().equals(other.measured())
    assert one.by_rater().equals(other.by_rater())
    assert one.disputed(5).equals(other.disputed(5))


def test_the_most_disputed_pairs_come_first():
    table = {"calm": [2, 2], "lone": [3], "mild": [1, 2], "torn": [0, 3, 3], "unrated": []}
    given = {("1", word): dict(zip("ABC", each, strict=False)) for word, each in table.items()}
    assert Ratings(given).disputed(9).to_numpy().tolist() == [
        ["1", "torn", 3, 2, pytest.approx(stdev([0, 3, 3])), "A 0, B 3, C 3"],
        ["1", "mild", 2, 1.5, pytest.approx(stdev([1, 2])), "A 1, B 2"],
    ]
    assert Ratings(given).disputed(1)["substitute"].tolist() == ["torn"]


def test_ratings_are_set_against_the_first_gold_on_its_own_sentences_only():
    pool = [
        Graded("1", "tir", 3, 2),
        Graded("1", "mur", 1, 2),
        Graded("1", "but", None, 0),
        Graded("2", "tir", 3, 2),
    ]
    table = by_count(pool, [GoldLine("1", "frappe.n", (("tir", 4), ("but", 1)))])
    assert table.to_numpy().tolist() == [[0, 1, 1], [4, 3, 1]]


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ([], "No substitute has"),
        ([{"A": 1}, {"A": 2}], "No substitute has"),
        ([{"A": 1, "B": 2}], "It takes two"),
        ([{"A": 3, "B": 3}, {"A": 3, "B": 3}, {"A": 0}], "All ratings are the same"),
    ],
)
def test_too_few_or_identical_ratings_invent_no_figure(table, reason):
    given = {("1", str(word)): each for word, each in enumerate(table)}
    reasons = why(overall(given))
    assert list(reasons) == ["alpha_ordinal", "alpha_interval", "spearman"]
    assert reasons["alpha_ordinal"].startswith(reason)
    assert reasons["alpha_interval"].startswith(reason)
    assert Ratings(given).by_rater()["spearman"].isna().all()
