import csv

import pytest

from annot.agreement.flags import by_annotator
from benchmarks.alpha import read_answers


@pytest.fixture(scope="session")
def synbest(data):
    with (data / "synbest/items.csv").open(encoding="utf-8", newline="") as file:
        targets = {row["id"]: f"{row['lemma']}.{row['pos']}" for row in csv.DictReader(file)}
    return read_answers(data / "synbest/answers.csv"), targets


@pytest.fixture(scope="session")
def semdis2014(data):
    """The dealt answers, less the official gold's slips: the target as its own substitute, and a plural."""
    lines = (data / "semdis2014/semdis2014_lexsub_gold.txt").read_text(encoding="utf-8").splitlines()
    targets = {line.split()[1]: line.split()[0] for line in lines}
    answers = read_answers(data / "semdis2014/answers-dealt.csv")
    for item in ("202", "280", "281"):
        left = {name: words - {targets[item].split(".")[0]} for name, words in answers[item].items()}
        answers[item] = {name: words for name, words in left.items() if words}
    answers["210"] = {
        name: frozenset("mal" if word == "maux" else word for word in words)
        for name, words in answers["210"].items()
    }
    return answers, targets


@pytest.fixture
def judged(db):
    """The table of annotators by name, for a study made in memory."""
    return lambda study: by_annotator(db, study).set_index("annotator")
