import json

import pytest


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
