import csv
import re
from collections import Counter
from pathlib import Path

import annot
from annot.languages import load


def rows(name):
    with (Path(annot.__file__).parent / "campaign" / "demo" / name).open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def test_each_demo_sentence_marks_a_form_of_its_target():
    sentences = rows("sentences.csv")
    assert list(Counter(row["lemma"] for row in sentences).values()) == [5] * 6
    for row in sentences:
        (form,) = re.findall("<head>(.*?)</head>", row["sentence"])
        assert load("fr").analyse(form, row["pos"]).lemma == row["lemma"]


def test_the_demo_answers_are_complete_and_give_the_review_queue_work():
    pos = {row["id"]: row["pos"] for row in rows("sentences.csv")}
    answers = rows("answers.csv")
    sizes = Counter((row["annotator"], row["item"]) for row in answers)
    assert set(sizes) == {(f"model-{number}", item) for number in range(1, 6) for item in pos}
    assert max(sizes.values()) == 3
    flags = {load("fr").analyse(row["substitute"], pos[row["item"]]).flag for row in answers}
    assert flags == {"", "unknown", "pos", "ambiguous", "phrase"}
