"""The context baseline, on a model of a few kilobytes made here: nothing is downloaded."""

import re
import time

import pytest

from annot.campaign import language, settings
from annot.errors import Refusal
from annot.task import baselines
from annot.task.baselines import job, masked
from db import runs
from exports.files import File
from tests.languages import tiny_model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_model.save(tmp_path_factory.mktemp("models") / "tiny")


def guesses(db, model):
    return baselines.baseline(db, "context", str(model)).lines[2].guesses  # L' [examen] dure trois heures .


def test_without_synonyms_the_guesses_are_the_models_lemmas_of_that_part_of_speech(db, model):
    settings.change(db, bundled_thesaurus=False)
    assert guesses(db, model) == ("épreuve", "contrôle", "tir")


def test_typed_forms_get_inflected_guesses(db, model):
    settings.change(db, bundled_thesaurus=False, forms="typed")
    assert guesses(db, model)[0] == "épreuves"


def test_a_listed_synonym_goes_before_a_word_that_the_model_likes_a_little_more(db, model):
    settings.change(db, bundled_thesaurus=False)
    language.add_list(db, "synonyms", File("list.csv", b"examen,tir\n"))
    found = guesses(db, model)
    assert found.index("tir") < found.index("contrôle")


def test_the_command_stores_the_run_with_the_models_name_and_revision(campaign, db, lexgold, model):
    made = lexgold("export", "baseline", campaign, "--method", "context", "--model", model).stdout
    (stored,) = baselines.current(db)
    assert re.fullmatch("tiny@[0-9a-f]{12}, Dicollecte thesaurus", stored.resources)
    assert len(made.splitlines()) == 6
    assert lexgold("export", "baseline", campaign, "--method", "context").stdout == made


def test_a_model_that_was_not_named_is_not_downloaded(db, model, monkeypatch, tmp_path):
    monkeypatch.setattr(masked, "DEFAULT_MODEL", str(tmp_path / "absent"))
    with pytest.raises(Refusal, match="add: --model"):
        baselines.baseline(db, "context")


def test_a_model_without_a_word_predicting_head_is_refused(db, model, tmp_path):
    import transformers

    transformers.BertModel.from_pretrained(model).save_pretrained(tmp_path / "headless")
    with pytest.raises(Refusal, match="cannot fill in a masked word"):
        guesses(db, tmp_path / "headless")
    assert runs.every(db) == []


def test_a_job_reports_a_bad_folder_in_each_language(campaign, model, tmp_path):
    job.start_context(campaign, str(tmp_path))
    while (started := job.latest(campaign, context=True)).running:
        time.sleep(0.05)
    assert "could not be loaded" in started.error["en"]
    assert "fr" in started.error


def test_without_the_extra_the_refusal_says_how_to_install_it(db, monkeypatch):
    monkeypatch.setattr(masked, "installed", lambda: False)
    with pytest.raises(Refusal, match=r"pip install '\.\[models\]'"):
        baselines.baseline(db, "context")
