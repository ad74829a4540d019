import json

import pytest

ANSWERS = ["a,1,tir", "b,1,tir;coup", "a,3,test", "b,3,épreuve", "a,5,prendre", "b,5,prendre"]


def figures(lexgold, campaign, *options):
    return json.loads(lexgold("agreement", campaign, "--json", *options).stdout)


def test_the_table_by_annotator_prints_when_only_some_can_be_judged(tmp_path, lexgold):
    path = tmp_path / "many.db"
    sentences = [f"{n},frappe,n,Une [frappe] numéro {n} ." for n in range(20)]
    (tmp_path / "s.csv").write_text("\n".join(["id,lemma,pos,sentence", *sentences]), encoding="utf-8")
    rows = [f"{name},{n},tir" for name in "abc" for n in range(20)]
    (tmp_path / "a.csv").write_text("\n".join(["annotator,item,substitute", *rows, "d,1,tir"]))
    lexgold("new", path, tmp_path / "s.csv", "--language", "fr")
    lexgold("import", "answers", path, tmp_path / "a.csv")
    lines = lexgold("agreement", path, "--by", "annotator").stdout.splitlines()
    assert [(line.split()[0], line.split()[-1]) for line in lines[:5]] == [
        ("annotator", "flagged"),
        *((name, "False") for name in "abc"),
        ("d", "undefined"),
    ]


@pytest.mark.parametrize("by", ["pos", "word", "item", "annotator", "group"])
@pytest.mark.parametrize("round_option", [[], ["--ratings"]])
def test_an_empty_campaign_has_undefined_figures_in_every_breakdown(lexgold, campaign, by, round_option):
    assert "undefined" in lexgold("agreement", campaign, "--by", by, *round_option).stdout
    found = figures(lexgold, campaign, "--by", by, *round_option)
    assert len(found["undefined"]) == (3 if round_option else 4)


def test_json_has_the_documented_keys(lexgold, campaign, bring):
    bring(ANSWERS)
    found = figures(lexgold, campaign, "--by", "pos")
    keys = "items pairs items_with_mode pairwise mode_agreement alpha_masi alpha_choice intervals undefined"
    assert list(found) == [*keys.split(), "by"]
    assert [(row["pos"], row["pairwise"]) for row in found["by"]] == [("a", None), ("n", 0.25), ("v", 1)]


def test_agreement_is_broken_down_by_a_column_of_the_organisers(tmp_path, lexgold):
    path = tmp_path / "genres.db"
    (tmp_path / "s.csv").write_text(
        "id,lemma,pos,sentence,genre,pairs\n1,frappe,n,Sa [frappe] .,sport,x\n3,examen,n,Un [examen] .,,x\n"
        "5,saisir,v,Elle [saisit] la corde .,sport,x\n"
    )
    (tmp_path / "a.csv").write_text("\n".join(["annotator,item,substitute", *ANSWERS]), encoding="utf-8")
    lexgold("new", path, tmp_path / "s.csv", "--language", "fr")
    lexgold("import", "answers", path, tmp_path / "a.csv")
    rows = figures(lexgold, path, "--by", "genre")["by"]
    assert [(row["genre"], row["pairwise"]) for row in rows] == [("", 0), ("sport", 0.75)]
    assert [(row["pairs_value"], row["pairs"]) for row in figures(lexgold, path, "--by", "pairs")["by"]] == [
        ("x", 3)
    ]
    assert "annotator, group, genre, pairs" in lexgold("agreement", path, "--by", "split", ok=False).output


def test_a_model_is_compared_with_people_without_moving_their_figures(tmp_path, lexgold, campaign, bring):
    bring(ANSWERS)
    before = figures(lexgold, campaign)
    (tmp_path / "m.csv").write_text("annotator,item,substitute\nbert,1,tir\nbert,3,essai\n")
    lexgold("import", "answers", campaign, tmp_path / "m.csv", "--group", "model")
    found = figures(lexgold, campaign, "--by", "group")
    assert {key: found[key] for key in before} == before
    assert [(row["group"], row["models"], row["in_gold"], row["items"]) for row in found["by"]] == [
        ("", False, True, 3),
        ("model", True, False, 0),
    ]
    [across] = [row for row in found["between"] if (row["first"], row["second"]) == ("", "model")]
    assert (across["items"], across["pairs"], across["pairwise"]) == (2, 4, 1.5 / 4)
    for by in ("group", "annotator"):
        assert "model (models)" in lexgold("agreement", campaign, "--by", by).stdout


def test_raters_are_compared_within_and_between_groups(tmp_path, lexgold, campaign, bring):
    def rows(name, grades):
        return [
            f"{name},1,{word},{grade}" for word, grade in zip(["tir", "coup", "mur"], grades, strict=True)
        ]

    bring([*rows("a", "321"), *rows("b", "320")], "ratings")
    (tmp_path / "m.csv").write_text("\n".join(["annotator,item,substitute,rating", *rows("bert", "123")]))
    lexgold("import", "ratings", campaign, tmp_path / "m.csv", "--group", "model")
    found = figures(lexgold, campaign, "--ratings", "--by", "group")
    assert found["spearman"] == pytest.approx(1)
    assert [(row["group"], row["rated"]) for row in found["by"]] == [("", 3), ("model", 0)]
    assert [(row["second"], row["couples"], row["spearman"]) for row in found["between"]] == [
        ("", 1, pytest.approx(1)),
        ("model", 2, pytest.approx(-1)),
    ]
    assert figures(lexgold, campaign, "--by", "annotator")["by"] == []
