import json
from collections import Counter
from itertools import combinations
from statistics import fmean

import krippendorff
import numpy as np
import pytest
from hypothesis import given

from annot.agreement.annotators import annotator_pairs
from annot.agreement.growth import saturation
from annot.agreement.tables import of_answers
from benchmarks.alpha import generate, nltk_alpha, study_of
from tests.agreement.strategies import answers, backwards, campaign, labels, values, why

UNDEFINED = dict.fromkeys(["pairwise", "mode_agreement", "alpha_masi", "alpha_choice"])


@pytest.mark.parametrize("name", ["synbest", "semdis2014"])
def test_agreement_equals_the_reference_values(name, data, request):
    expected = json.loads((data / name / "expected-agreement.json").read_text())
    assert values(of_answers(study_of(*request.getfixturevalue(name))))[0] == pytest.approx(
        expected, abs=1e-9
    )


def by_definition(answers, targets):
    counted = {item: list(each.values()) for item, each in answers.items() if len(each) > 1}
    pairs = [len(a & b) / len(a | b) for sets in counted.values() for a, b in combinations(sets, 2)]
    shares, choices = [], []
    for item, sets in counted.items():
        weights = Counter(word for words in sets for word in words)
        first, second, *_ = [*sorted(weights.values(), reverse=True), 0]
        shares += [first / len(sets)] * (first > second)
        pool = {
            w
            for other in answers
            if targets[other] == targets[item]
            for s in answers[other].values()
            for w in s
        }
        choices += [(len(sets) - weights[word], weights[word]) for word in pool]
    varied = len(counted) > 1 and len({words for sets in counted.values() for words in sets}) > 1
    return {
        "items": len(counted),
        "pairs": len(pairs),
        "pairwise": fmean(pairs) if pairs else None,
        "items_with_mode": len(shares),
        "mode_agreement": fmean(shares) if shares else None,
        "alpha_masi": nltk_alpha(answers) if varied else None,
        "alpha_choice": krippendorff.alpha(value_counts=choices, level_of_measurement="nominal")
        if any(no for no, _ in choices)
        else None,
    }


@given(answers, labels)
def test_agreement_equals_nltk_krippendorff_and_the_definitions(answers, targets):
    assert values(of_answers(study_of(answers, targets)))[0] == pytest.approx(
        by_definition(answers, targets), abs=1e-12
    )


@given(answers, labels, labels)
def test_each_value_of_an_extra_column_is_measured_as_if_it_were_alone(answers, targets, genres):
    study = study_of(answers, targets)
    for n, sentence in study.sentences.items():
        study.sentences[n] = sentence._replace(extra=(("genre", genres[sentence.id]),))
    found = {row.pop("genre"): row for row in values(of_answers(study, "genre"))}
    assert list(found) == sorted({genres[item] for item in answers})
    for name, result in found.items():
        alone = {item: each for item, each in answers.items() if genres[item] == name}
        assert result == pytest.approx(by_definition(alone, targets), abs=1e-12)


def test_the_order_of_the_input_changes_no_bit_of_any_result():
    answers, targets = generate(np.random.default_rng(0), 6, 5)
    one, other = study_of(answers, targets), study_of(backwards(answers), targets)
    for by in (None, "word"):
        assert of_answers(one, by).equals(of_answers(other, by))
    assert saturation(one).equals(saturation(other))


@pytest.mark.parametrize("sentences", [(), ("",), ("a", "ab"), ("a -", "- a")])
def test_without_two_answers_to_a_sentence_nothing_is_invented(sentences, judged):
    study = campaign(*sentences)
    result = of_answers(study)
    assert values(result) == [{"items": 0, "pairs": 0, "items_with_mode": 0, **UNDEFINED}]
    assert set(why(result).values()) == {"No sentence has answers from two annotators."}
    assert values(of_answers(study, "pos")) == [{"pos": "n", **row} for row in values(result) if sentences]
    assert saturation(study).empty
    assert judged(study)[["pairwise", "flagged"]].isna().all(axis=None)
    assert annotator_pairs(study, "AB")["pairwise"].isna().all()


def test_identical_answers_agree_fully_but_have_no_alpha():
    result = of_answers(campaign(*["abc abc abc"] * 6))
    assert result["pairwise"].item() == 1
    assert "tie for first place" in why(result)["mode_agreement"]
    assert "All answers are the same" in why(result)["alpha_masi"]
    assert "always got the same answer" in why(result)["alpha_choice"]


def test_unanimous_answers_that_differ_between_sentences_have_an_alpha_of_one():
    [result] = values(of_answers(campaign("ab ab", "bc bc")))
    assert (result["alpha_masi"], result["alpha_choice"]) == (1, 1)


def test_one_sentence_has_no_alpha_masi():
    assert "It takes two sentences" in why(of_answers(campaign("a ab c")))["alpha_masi"]


def test_a_word_in_every_answer_is_counted_without_listing_its_pairs():
    """Listing them would take 800 million pairs. Any two of these answers have a MASI similarity of 1/9."""
    given = {
        str(item): {str(n): frozenset(["same", f"{item}.{n}"]) for n in range(200)} for item in range(200)
    }
    [result] = values(of_answers(study_of(given, dict.fromkeys(given, "word"))))
    assert (result["pairwise"], result["alpha_masi"]) == pytest.approx((1 / 3, 0), abs=1e-9)
