import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot.languages import Analysis, load

FRENCH = load("fr")


@pytest.mark.parametrize(
    ("typed", "pos", "meant"),
    [
        ("epreuve", "n", "épreuve"),
        ("EPREUVES", "n", "épreuve"),
        ("déclanchera", "v", "déclencher"),
        ("auxilliaires", "n", "auxiliaire"),
        ("simplante", "v", "implanter"),
        ("se basser", "v", "passer"),
        ("additionel", "a", "additionnel"),
        ("rapdiement", "r", "rapidement"),
        ("élève", "a", "élevé"),
    ],
)
def test_the_likeliest_word_comes_first(typed, pos, meant):
    assert FRENCH.suggest(typed, pos)[0] == meant


@pytest.mark.parametrize("typed", ["tirs", "rapidement", "prise en compte", "xqzwkjh", "", "a" * 10_000])
def test_nothing_is_suggested_without_a_likely_slip(typed):
    assert FRENCH.suggest(typed, "n") == ()


@given(st.text("aeéirstn'-ß\u0301", max_size=8), st.sampled_from("nvar"))
def test_suggestions_are_a_few_distinct_sound_lemmas(typed, pos):
    found = FRENCH.suggest(typed, pos)
    assert len(set(found)) == len(found) <= 3
    assert [FRENCH.analyse(lemma, pos) for lemma in found] == [Analysis(lemma) for lemma in found]
