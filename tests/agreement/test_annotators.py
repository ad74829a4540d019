from itertools import product
from math import nan
from statistics import fmean

import pytest
from hypothesis import HealthCheck, given, settings

from annot.agreement import tables
from annot.agreement.annotators import annotator_pairs
from benchmarks.alpha import study_of
from tests.agreement.strategies import answers, campaign, labels, values


def overlaps(answers, firsts, seconds):
    return [
        len(each[first] & each[second]) / len(each[first] | each[second])
        for each in answers.values()
        for first, second in product(firsts, seconds)
        if first != second and first in each and second in each
    ]


def mean_of(numbers):
    return pytest.approx(fmean(numbers) if numbers else nan, nan_ok=True)


def with_models(study, names):
    for n, person in study.people.items():
        if person.name in names:
            study.people[n] = person._replace(group="bots", group_counts=False, model=True)
    return study


@given(answers, labels)
def test_annotators_are_compared_on_the_sentences_they_share(answers, targets):
    pairs = annotator_pairs(study_of(answers, targets), "ABD")
    assert len(pairs) == 6
    for row in pairs.itertuples():
        expected = overlaps(answers, row.first, row.second)
        assert (row.items, row.pairs, row.pairwise) == (len(expected), len(expected), mean_of(expected))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(answers=answers, targets=labels)
def test_each_annotator_is_compared_with_the_others_who_count(judged, answers, targets):
    for name, pairwise in judged(with_models(study_of(answers, targets), "DE"))["pairwise"].items():
        assert pairwise == mean_of(overlaps(answers, name, "ABC"))


@settings(max_examples=25)
@given(answers, labels)
def test_groups_are_measured_alone_and_against_each_other(answers, targets):
    study, members = with_models(study_of(answers, targets), "DE"), {"": "ABC", "bots": "DE"}
    for row in tables.between_groups(study).itertuples():
        expected = overlaps(answers, members[row.first], members[row.second])
        assert (row.pairs, row.pairwise) == (
            len(expected) / (1 + (row.first == row.second)),
            mean_of(expected),
        )
    for row in values(tables.of_answers(study, "group")):
        name = row.pop("group")
        assert (row.pop("models"), row.pop("in_gold")) == (name == "bots", name != "bots")
        alone = {item: {n: each[n] for n in each if n in members[name]} for item, each in answers.items()}
        assert row == pytest.approx(values(tables.of_answers(study_of(alone, targets)))[0])


def test_hit_rates_set_an_annotator_beside_the_others(judged):
    rows = judged(campaign("ab b c c", "a a a", "a b"))
    assert rows["answers"]["A"] == 3
    assert rows["hit_rate"][["A", "D"]].tolist() == pytest.approx([(1 / 3 + 1) / 2, 1 / 3])
    assert rows["others_hit_rate"][["B", "C", "D"]].tolist() == pytest.approx([2 / 3, 2 / 3, 1 / 3])


def test_the_effect_of_excluding_people_is_known_beforehand():
    study = campaign("a a b c", "a a a z")
    effect = tables.if_excluded(study, [study.people[3], study.people[4]], True)
    assert effect["pairwise"].tolist() == pytest.approx([4 / 12, 1])
    assert effect["gold_entries"].tolist() == [5, 2]
