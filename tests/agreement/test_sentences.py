from collections import Counter
from itertools import combinations
from math import isnan
from statistics import fmean

import pytest
from hypothesis import given
from scipy import stats

from annot.agreement import senses
from annot.agreement.growth import saturation
from annot.agreement.sentences import by_sentence, search
from annot.gold.counted import Study
from benchmarks.alpha import study_of
from tests.agreement.strategies import answers, campaign, labels


def weights(sets):
    return Counter(word for words in sets for word in words)


def mode(sets):
    (word, first), (_, second), *_ = [*weights(sets).most_common(), (None, 0)]
    return word if first > second else None


def test_each_sentence_has_its_text_agreement_entropy_and_mode(db, bring):
    bring(
        [
            "a,1,tir;coup",
            "b,1,tir",
            "c,1,tir;envoi",
            "a,2,tir",
            "b,2,coup",
            "a,3,test",
            "b,3,test",
            "a,4,étude",
        ]
    )
    table = by_sentence(db, Study.load(db)).set_index("item")
    assert list(table.index) == ["2", "1", "3", "4", "5", "6"]
    assert table.loc["1", ["excerpt", "answers", "mode"]].tolist() == [
        "Sa [frappe] a surpris le gardien .",
        3,
        "tir",
    ]
    assert table["pairwise"][:3].tolist() == pytest.approx([0, (1 / 2 + 1 / 2 + 1 / 3) / 3, 1])
    assert table["entropy"]["1"] == pytest.approx(stats.entropy([3, 1, 1], base=2))
    assert str(table["entropy"]["3"]) == "0.0"
    assert table["mode"].isna().tolist() == [True, False, False, True, True, True]
    assert table.loc["4", ["pairwise", "entropy"]].isna().all()


@pytest.mark.parametrize(
    ("query", "items"),
    [
        ("", "123456"),
        ("3", "3"),
        ("REVELE", "4"),
        ("l’ examen", "3"),
        ("corde elle", "5"),
        ("saisir.v", "5"),
        ("(", ""),
    ],
)
def test_a_search_finds_an_id_or_words_whatever_their_accents(db, query, items):
    assert "".join(search(Study.load(db), query)) == items


def test_sentences_of_one_sense_sit_together_with_their_substitutes():
    study = campaign("ab a b", "xy x y", "a ab a", "y xy x", "b b ab")
    grid = senses.grid(senses.substitutes(study, study.active))
    blocks = "".join("1" if item in "024" else "2" for item in grid.index)
    words = "".join("1" if word in "ab" else "2" for word in grid.columns)
    assert (blocks, words) in [("11122", "1122"), ("22111", "2211")]
    assert grid.loc["2", "a"] == 3


@given(answers, labels)
def test_saturation_is_the_mean_over_every_choice_of_annotators(answers, targets):
    points = list(saturation(study_of(answers, targets)).itertuples(index=False))
    counted = [list(each.values()) for each in answers.values() if len(each) > 1]
    assert [point.annotators for point in points] == list(range(1, max(map(len, counted), default=0) + 1))
    for k, sentences, substitutes, new, stability in points:
        kept = [sets for sets in counted if len(sets) >= k]
        before, now = (
            fmean(fmean(len(weights(some)) for some in combinations(sets, n)) for sets in kept)
            for n in (k - 1, k)
        )
        assert (sentences, substitutes, new) == pytest.approx((len(kept), now, now - before))
        same = [
            fmean(mode(some) == mode(sets) for some in combinations(sets, k)) for sets in kept if mode(sets)
        ]
        assert (
            stability == pytest.approx(fmean(same), abs=0.12 / len(same) ** 0.5) if same else isnan(stability)
        )


def test_saturation_in_a_lecture_hall_follows_the_hypergeometric_law():
    hall = {str(number): frozenset("a" if number < 275 else "b") for number in range(500)}
    given = dict.fromkeys(map(str, range(10)), hall)
    points = list(saturation(study_of(given, dict.fromkeys(given, "word"))).itertuples())
    for k in (1, 2, 25, 100, 500):
        draws = stats.hypergeom(500, 275, k)
        assert points[k - 1].substitutes == pytest.approx(2 - draws.pmf(0) - draws.pmf(k))
        assert points[k - 1].mode_stability == pytest.approx(draws.sf(k // 2), abs=0.04)
