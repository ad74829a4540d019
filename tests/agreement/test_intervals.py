import numpy as np
import pytest

from annot.agreement.tables import MEASURES, as_json, of_answers
from benchmarks.alpha import coverage, generate, study_of
from tests.agreement.strategies import campaign


def intervals(study):
    return as_json(of_answers(study))[0]["intervals"]


@pytest.mark.parametrize(("targets", "sentences"), [(10, 4), (1, 10)])
def test_intervals_cover_the_mean_of_many_simulated_campaigns(targets, sentences):
    shares = coverage(targets, sentences, campaigns=300, annotators=5)
    assert shares == pytest.approx(dict.fromkeys(MEASURES, 0.945), abs=0.045)


def test_a_sentence_drawn_twice_does_not_pull_alpha_down():
    """No word occurs in two sentences, and all are alike in shape: every resample must give the same α."""
    study = campaign("a a b", "c c d", "e e f", "g g h", "i i j")
    assert of_answers(study)["alpha_masi"].item() == pytest.approx(1 - (2 / 3) / (1 - 10 / 210))
    assert "alpha_masi" not in intervals(study)


def test_a_part_has_the_intervals_it_would_have_alone():
    answers, targets = generate(np.random.default_rng(1), 16, 4, 6)
    parts = {item: target if int(target) < 3 else f"pos{int(target) % 2}" for item, target in targets.items()}
    study = study_of(answers, targets)
    study.sentences.update({n: s._replace(pos=parts[s.id]) for n, s in study.sentences.items()})
    for name, row in of_answers(study, "pos").set_index("pos").iterrows():
        alone = of_answers(
            study_of({item: answers[item] for item in answers if parts[item] == name}, targets)
        )
        assert row["alpha_masi_low"] < row["alpha_masi"] < row["alpha_masi_high"]
        assert row.to_dict() == pytest.approx(alone.iloc[0].to_dict(), abs=1e-12, nan_ok=True)


def test_repeating_a_target_words_sentences_does_not_narrow_the_interval():
    answers, targets = generate(np.random.default_rng(2), 8, 4)
    once = intervals(study_of(answers, targets))["pairwise"]
    for copied in (answers, targets):
        copied |= {f"{item} again": each for item, each in copied.items()}
    assert intervals(study_of(answers, targets))["pairwise"] == pytest.approx(once)


@pytest.mark.parametrize(("targets", "sentences"), [(4, 10), (1, 4)])
def test_too_few_units_give_a_figure_without_an_interval(targets, sentences):
    study = study_of(*generate(np.random.default_rng(0), targets, 7, sentences))
    assert of_answers(study)["pairwise"].item() > 0
    assert intervals(study) == {}


def test_only_sentences_with_a_mode_count_towards_its_interval():
    found = intervals(campaign("a a b", "a a a", "a b", "a b", "c d", "c d"))
    assert "pairwise" in found
    assert "mode_agreement" not in found
