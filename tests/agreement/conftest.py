import pytest

from annot.agreement.flags import by_annotator
from benchmarks.cheats import public_answers


@pytest.fixture(scope="session")
def synbest(data):
    return public_answers("synbest")


@pytest.fixture(scope="session")
def semdis2014(data):
    """The dealt answers, less the official gold's slips: the target as its own substitute, and a plural."""
    answers, targets = public_answers("semdis2014")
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
