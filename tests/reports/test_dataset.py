import json
import re

import yaml
from hypothesis import given
from hypothesis import strategies as st

from annot.campaign import groups, people, sentences, settings
from annot.errors import Refusal
from annot.reports import dataset
from annot.review import decisions
from db import sentences as stored
from db.sentences import Sentence
from tests.reports.hub import load


def test_the_unzipped_folder_loads_in_datasets(released, campaign, lexgold, tmp_path):
    archive = lexgold("export", "dataset", campaign).stdout_bytes
    assert load(archive, tmp_path)["test"][0] == {
        "id": "1",
        "sentence": "Sa frappe a surpris le gardien .",
        "start": 3,
        "end": 9,
        "form": "frappe",
        "lemma": "frappe",
        "pos": "n",
        "substitutes": [{"substitute": "tir", "weight": 2}, {"substitute": "coup", "weight": 1}],
    }
    assert load(archive, tmp_path, "graded")["test"][0]["substitutes"] == [
        {"substitute": "tir", "weight": 2.5}
    ]
    answers = load(archive, tmp_path, "answers")["test"]
    assert sorted((row["id"], row["substitutes"], row["typed"]) for row in answers)[:4] == [
        ("1", ["tir"], ["tir"]),
        ("1", ["tir", "coup"], ["tirs", "coup"]),
        ("3", [], []),
        ("3", ["épreuve"], ["épreuve"]),
    ]
    assert sorted(map(str, load(archive, tmp_path, "ratings")["test"]["rating"])) == ["0", "2", "3", "None"]


def test_own_columns_and_two_pieces_load_as_text_at_their_code_points(tmp_path, lexgold):
    (tmp_path / "s.csv").write_text(
        "id,lemma,pos,sentence,genre,start,year\n"
        "007,anfangen,v,😀 Wir [fangen] jetzt [an] .,,x,1999\n"
        "8,Haus,n,Das [Haus] steht .,news,y,2000\n",
        encoding="utf-8",
    )
    (tmp_path / "a.csv").write_text(
        "annotator,item,substitute\na,007,beginnen\na,8,Gebäude\n", encoding="utf-8"
    )
    lexgold("new", path := tmp_path / "de.db", tmp_path / "s.csv", "--language", "de")
    lexgold("import", "answers", path, tmp_path / "a.csv")
    exported = lexgold("export", "dataset", path)
    assert "no release" in exported.stderr
    first, second = load(exported.stdout_bytes, tmp_path)["test"]
    text = first["sentence"]
    assert (text[first["start"] : first["end"]], text[first["second_start"] : first["second_end"]]) == (
        "fangen",
        "an",
    )
    assert [first[key] for key in ("id", "start", "genre", "year", "start_own")] == [
        "007",
        6,
        "",
        "1999",
        "x",
    ]
    assert (second["genre"], second["second_start"]) == ("news", None)


def test_it_is_the_same_bytes_whatever_happens_next(released, db, bring, campaign, lexgold):
    before = lexgold("export", "dataset", campaign, "--release", "v1").stdout_bytes
    host = people.invite_host(db).person
    bring(["Zoé,1,essai"])
    decisions.exclude(db, host, [people.named(db, "Barnabé")])
    decisions.on_sentence(db, host, stored.find(db, "3"), withdraw=True)
    sentences.correct(db, "1", "Quelle [frappe] !", shown=sentences.marked(stored.find(db, "1")), author=host)
    groups.put(db, [people.named(db, "Aliénor Duval")], "pilot")
    settings.change(db, title="Another", max_words=1, answers_guidelines_en="Other guidelines")
    assert lexgold("export", "dataset", campaign, "--release", "v1").stdout_bytes == before
    assert lexgold("export", "dataset", campaign).stdout_bytes == before


def test_it_holds_no_name_and_no_time(released, db, bring, campaign, lexgold, unzipped):
    bring(["Cheat,1,tir"])
    host = people.invite_host(db).person
    decisions.exclude(db, host, [people.named(db, "Cheat")], "copied ALIENOR duval's answers")
    lexgold("release", campaign, "v2")
    files = unzipped("dataset")
    assert (
        re.findall(
            r"(?i)ali.nor|duval|barnab|cheat|\d{4}-\d\d-\d\d|\d\d:\d\d|\b\d{13}\b|frozen on", str(files)
        )
        == []
    )
    assert r"| copied \[…\] \[…\]'s answers | 1 |" in files["README.md"]
    assert len({json.loads(line)["annotator"] for line in files["data/answers/test.jsonl"].splitlines()}) == 2


def test_erasure_takes_a_person_out_of_a_release_and_leaves_its_gold(released, campaign, lexgold, unzipped):
    before = unzipped("dataset")
    assert "v1" in lexgold("erase", campaign, "Barnabé", "--yes").output
    after = unzipped("dataset")
    assert after["data/gold/test.jsonl"] == before["data/gold/test.jsonl"]
    assert "attraper" in before["data/answers/test.jsonl"]
    assert "attraper" not in after["data/answers/test.jsonl"]
    assert "The answers of 1 person were erased" in after["README.md"]


def test_models_are_labelled_whether_or_not_they_count(db, bring, campaign, lexgold, rows, unzipped):
    bring(["a,1,tir", "gpt,1,coup"])
    models = groups.put(db, [people.named(db, "gpt")], "LLM")
    assert rows("data/gold/test.jsonl")[0]["substitutes"] == [{"substitute": "tir", "weight": 1}]
    found = {
        tuple(row["substitutes"]): (row["model"], row["counts"]) for row in rows("data/answers/test.jsonl")
    }
    assert found == {("tir",): (False, True), ("coup",): (True, False)}
    assert "Group LLM (models), not in the gold" in unzipped("dataset")["README.md"]
    assert re.search(
        r"gpt,1,coup,coup,group,.*,LLM \(models\)", lexgold("export", "answers", campaign).stdout
    )

    groups.change(db, models._replace(counts=True))
    card = unzipped("dataset")["README.md"]
    assert "model-labelled" in card
    assert "| of which models | 1 |" in card
    assert "machine-generated" in card


def test_practice_and_checks_stay_out_of_every_export_of_sentences(bring, campaign, lexgold, tmp_path):
    for use in ("practice", "checks"):
        (tmp_path / "t.csv").write_text(
            "id,lemma,pos,sentence,accepted\nx,zèbre,n,Un [zèbre] passe .,cheval\n"
        )
        lexgold("import", use, campaign, tmp_path / "t.csv")
    bring(["a,1,tir"])
    for words in (["items"], ["items", "--format", "csv"], ["dataset"], ["kit", "--start"], ["baseline"]):
        assert "zèbre".encode() not in lexgold("export", *words, campaign).stdout_bytes


def test_splits_load_and_score_apart(released, campaign, lexgold, tmp_path, unzipped):
    options = ("--dev-share", "0.5", "--seed", "3")
    loaded = load(lexgold("export", "dataset", campaign, *options).stdout_bytes, tmp_path)
    dev, test = (set(loaded[split]["lemma"]) for split in ("dev", "test"))
    assert (len(dev), len(test), dev & test) == (2, 2, set())
    files = unzipped("dataset", *options)
    assert set(re.findall(r"(?m)^(\w+)\.", files["scoring/dev/gold.txt"])) == dev
    assert "empty" in lexgold("export", "dataset", campaign, "--dev-share", "0.01", ok=False).stderr


@given(
    st.lists(st.tuples(st.integers(0, 40), st.sampled_from("nva")), min_size=1),
    st.floats(0.05, 0.95),
    st.integers(),
)
def test_splits_part_the_targets_and_give_each_part_of_speech_its_share(targets, share, seed):
    every = [
        Sentence(n, str(n), f"w{w}.{pos}", f"w{w}", pos, "", "w", "", "", False)
        for n, (w, pos) in enumerate(targets)
    ]
    try:
        found = dataset.splits(every, share, seed)
    except Refusal:
        assert min(share, 1 - share) * len(set(targets)) <= 0.5001
        return
    assert sorted(found["dev"] + found["test"]) == every
    assert {s.target for s in found["dev"]}.isdisjoint(s.target for s in found["test"])
    for pos in "nva":
        in_dev, in_all = (len({s.target for s in part if s.pos == pos}) for part in (found["dev"], every))
        assert abs(in_dev - share * in_all) <= 1.0001
    assert dataset.splits(every[::-1], share, seed)["dev"] == found["dev"][::-1]


def test_the_card_and_the_citation_say_what_was_stated_and_invent_nothing(
    released, campaign, lexgold, unzipped
):
    files = unzipped("dataset")
    assert yaml.safe_load(files["README.md"].split("---\n")[1])["license"] == ["unknown"]
    assert "license" not in yaml.safe_load(files["CITATION.cff"])
    assert "### Pay\n\nNot stated." in files["README.md"]
    assert "Give words that could replace" in files["guidelines/en.md"]

    stated = {
        "authors": "Roe, Jo\nLab: X",
        "licence": "cc by-sa 4.0",
        "sentences-licence": "CC BY-NC 3.0",
        "pay": "<12 €>",
    }
    said = lexgold(
        "release", campaign, "v1", *(word for pair in stated.items() for word in ("--state", *pair))
    ).stderr
    assert "looser" in said
    assert "looser" in lexgold("export", "dataset", campaign).stderr
    lexgold("release", campaign, "v2")
    files = unzipped("dataset")
    citation = yaml.safe_load(files["CITATION.cff"])
    assert citation["authors"] == [{"family-names": "Roe", "given-names": "Jo"}, {"name": "Lab: X"}]
    assert (citation["license"], citation["version"]) == ("CC-BY-SA-4.0", "v2")
    assert yaml.safe_load(files["README.md"].split("---\n")[1])["license"] == ["cc-by-sa-4.0", "cc-by-nc-3.0"]
    assert "### Pay\n\n> \\<12 €\\>" in files["README.md"]


def test_the_citation_keeps_texts_as_texts_and_repeats_no_author(released, campaign, lexgold, unzipped):
    lexgold("release", campaign, "08")
    lexgold("release", campaign, "08", "--state", "authors", "Roe, Jo\n2e5\nRoe,Jo")
    citation = unzipped("dataset")["CITATION.cff"]
    assert yaml.safe_load(citation)["authors"] == [
        {"family-names": "Roe", "given-names": "Jo"},
        {"name": "2e5"},
    ]
    assert '"08"' in citation
    assert '"2e5"' in citation


def test_an_older_release_exports_what_it_holds_and_says_what_it_lacks(format_1, lexgold, tmp_path, unzipped):
    exported = lexgold("export", "dataset", format_1)
    assert "earlier lexgold" in exported.stderr
    assert len(load(exported.stdout_bytes, tmp_path)["test"]) > 0
    files = unzipped("dataset", path=format_1)
    assert "earlier lexgold" in files["README.md"]
    assert not [name for name in files if name.startswith(("data/answers", "guidelines"))]
    assert "tables/corpus.tex" in unzipped("paper", path=format_1)
