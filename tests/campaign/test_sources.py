import json

import pytest

from annot.languages import typography


def test_the_semdis_sentences_download_with_their_credit(tmp_path, mirror, data, lexgold):
    (mirror / "test.xml").symlink_to(data / "semdis2014" / "lexsubfr_semdis2014_test.xml")
    said = lexgold("new", tmp_path / "a.db", "--semdis2014").stderr
    assert "300 sentences" in said
    assert "CC BY-NC-SA 3.0" in said


@pytest.mark.parametrize("content", [None, "<corpus/>"])
def test_a_missing_or_altered_download_points_to_the_publishers(tmp_path, mirror, lexgold, content):
    if content:
        (mirror / "test.xml").write_text(content)
    assert "redac.univ-tlse2.fr" in lexgold("new", tmp_path / "a.db", "--semdis2014", ok=False).stderr
    assert not (tmp_path / "a.db").exists()


def test_the_demo_says_that_a_model_labelled_it(tmp_path, lexgold):
    assert "written by a model" in lexgold("new", tmp_path / "a.db", "--demo").stderr
    found = json.loads(lexgold("progress", tmp_path / "a.db", "--json").stdout)
    assert found["sentences"] == 30
    assert [row["annotator"] for row in found["annotators"]] == [f"model-{n}" for n in range(1, 6)]


@pytest.mark.parametrize(
    ("stored", "language", "shown"),
    [
        ("C' est l' [eau ] , dit - il ; ( enfin ) ...", "fr", "C’est l’[eau], dit-il\u202f; (enfin)…"),
        ('Un " [mot] " : 3,5 % ?', "fr", "Un «\u202f[mot]\u202f»\u00a0: 3,5\u00a0%\u202f?"),
        ("Peut - être celle - ci - il [faut] voir", "fr", "Peut-être celle-ci – il [faut] voir"),
        (
            "[Venez] - vous ? A - t - il le ' la ' ?",
            "fr",
            "[Venez]-vous\u202f? A-t-il le «\u202fla\u202f»\u202f?",
        ),
        (
            "Voir http://a.fr/?b à 10:30, l'[an] prochain!",
            "fr",
            "Voir http://a.fr/?b à 10:30, l’[an] prochain\u202f!",
        ),
        ("The [dog] 's bone ; it is n't , is it ?", "en", "The [dog]'s bone; it isn't, is it?"),
    ],
)
def test_tokenised_text_is_shown_as_printed(stored, language, shown):
    before, form, after = stored.replace("]", "[").split("[")
    assert "{}[{}]{}".format(*typography.display(before, form, after, language)) == shown
