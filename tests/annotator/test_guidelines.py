import re
from dataclasses import replace

import pytest

from annot.rounds import guidelines
from db.settings import Settings

TONGUES = ("en", "fr", "de", "es", "it", "pt")


def read(settings, round_name, tongue="en"):
    return " ".join(rule.text(tongue) for rule in guidelines.rules(settings, round_name))


def test_the_rules_follow_the_settings_whatever_the_text_says():
    edited = Settings(answers_guidelines_en="Be brief.")
    assert "up to 3" in read(edited, "answers")
    changed = replace(edited, max_words=2, phrases=False, forms="typed", scale="1-5")
    assert guidelines.text(changed, "answers", "de") == "Be brief."
    assert all(said in read(changed, "answers") for said in ("up to 2", "no phrases", "as it would stand"))
    assert "from 1 (impossible) to 5" in read(changed, "ratings")


@pytest.mark.parametrize("round_name", ["answers", "ratings"])
def test_each_language_has_its_text_and_its_examples_and_none_states_a_number(round_name):
    texts = {guidelines.built_in(Settings(language=code), round_name, t) for code in TONGUES for t in TONGUES}
    assert len(texts) == 36
    assert not any(re.search(r"\d", text) for text in texts)


def test_examples_keep_to_the_forms_and_the_limit_or_come_in_the_readers_language():
    assert "→ pulled, closed" in guidelines.built_in(Settings(language="en", forms="typed"), "answers", "fr")
    assert guidelines.built_in(Settings(language="en", max_words=1), "answers", "en").endswith("→ pull")
    assert "[Spiele]" in guidelines.built_in(Settings(language="he"), "answers", "de")


def test_french_does_not_ask_for_easy_words():
    for phrases in (True, False):
        rules = read(Settings(phrases=phrases), "answers", "fr")
        assert "un seul mot" in rules
        assert "simple" not in rules


def test_only_what_the_round_shows_changes_its_stamp():
    stamps = [
        guidelines.stamp(Settings(**change), "answers")
        for change in ({}, {"title": "x"}, {"scale": "1-5"}, {"max_words": 2}, {"answers_guidelines_fr": "x"})
    ]
    assert [stamp == stamps[0] for stamp in stamps] == [True, True, True, False, False]
