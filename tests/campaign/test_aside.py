import pytest

from annot.campaign import aside
from annot.errors import FileError, Refusal
from annot.gold import releases
from annot.reports import releasing
from annot.rounds import importing
from exports.files import File


@pytest.fixture
def run(db, campaign, monkeypatch):
    monkeypatch.setattr(aside, "LARGE", 0)
    return lambda job, *arguments: aside.run(db, campaign, job, *arguments)


def test_a_plan_made_aside_can_be_applied_and_released(db, run):
    file = File("a.csv", b"annotator,item,substitute\na,1,tirs;zzzz\n")
    plan = run(importing.plan, "answers", file)
    assert plan == importing.plan(db, "answers", file)
    importing.apply(db, plan)
    name, warnings = run(releasing.freeze_and_tell, " v1 ")
    assert releases.find(db, name).text("gold") == "frappe.n 1 ::  tir 1; zzzz 1;\n"
    assert "1 doubtful word has not been reviewed." in map(str, warnings)


def test_a_refusal_comes_back_whole(run):
    with pytest.raises(FileError) as caught:
        run(importing.plan, "answers", File("a.csv", b"annotator,item,substitute\na,99,tir\n"))
    assert caught.value.message.text("fr").startswith("a.csv : ligne 2")
    with pytest.raises(Refusal, match="no gold to release"):
        run(releasing.freeze_and_tell, "v1")
