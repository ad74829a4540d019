import json
import re

import pytest

from annot.campaign import settings
from annot.errors import FileError, Refusal
from annot.gold.counted import Study
from annot.rounds import tasks, training
from annot.rounds.outlook import outlook, people_needed
from annot.rounds.round import ANSWERS
from annot.web.annotator import payloads, trial
from db import answers, sentences
from exports.files import File

PRACTICE = """id,lemma,pos,sentence,accepted,feedback
1,voiture,n,Sa [voiture] démarre .,"automobile, véhicule",Pensez au sens général.
2,rapide,a,Un coureur [rapide] .,véloce; vif,
"""
CHECKS = """id,lemma,pos,sentence,accepted
c1,lire,v,"Pour montrer que vous [lisez] , tapez le mot table .",table
c2,chaise,n,Tapez le mot [chaise] .,chaise
c3,maison,n,Il rentre à la [maison] .,"demeure, foyer"
"""
RIGHT = {"c1": ["Table"], "c2": ["chaise"], "c3": ["logis", "demeures"]}


def add(db, use, text):
    return training.add(db, use, File(f"{use}.csv", text.encode()))


def outcomes(db, page):
    own = training.results(db).query("person == @page.n")
    return sorted(zip(own["kind"], own["passed"], strict=True))


def test_practice_comes_first_gives_feedback_and_stays_out_of_the_campaign(db, pages):
    add(db, "practice", PRACTICE)
    (a,) = pages("a")
    assert (a.work().stage, a.work().done, a.work().total) == ("practice", 0, 2)
    first, second = a.items()
    assert list(a.answer(first, "Véhicules").feedback.values()) == [
        (True, ["automobile", "véhicule"], "Pensez au sens général.")
    ]
    assert list(a.answer(second, "lent").feedback.values()) == [(False, ["véloce", "vif"], "")]
    assert (a.work().stage, a.work().done, sorted(a.items())) == ("work", 0, list("123456"))
    assert (list(answers.log.history(db)), len(sentences.every(db))) == ([], 6)
    assert outcomes(db, a) == [("practice", False), ("practice", True)]


@pytest.mark.parametrize(("mark", "stage"), [(50, "work"), (51, "failed")])
def test_the_pass_mark_judges_first_tries(db, pages, mark, stage):
    add(db, "practice", PRACTICE)
    settings.change(db, pass_mark=mark)
    (a,) = pages("a")
    first, second = a.items()
    a.answer(first, "vélo")
    a.answer(first, "automobile")  # Copied from the feedback.
    a.answer(second, "vif")
    assert (a.work().stage, outlook(db, ANSWERS).left) == (stage, 6 * (stage == "work"))
    assert bool(a.answer("1", "tir").held) == (stage == "failed")


def test_practice_added_later_does_not_stop_those_at_work(db, pages):
    (a,) = pages("a")
    a.answer("1", "tir")
    add(db, "practice", PRACTICE)
    assert a.work().stage == "work"


def test_checks_are_part_of_the_quota_and_reach_no_gold(db, pages, more_sentences):
    more_sentences(60)
    add(db, "checks", CHECKS)
    settings.change(db, per_item=2, per_person=15)
    assert people_needed(db, ANSWERS) == 10
    careful, careless = pages("a", "b")
    assert (careful.work().done, careful.work().total) == (0, 15)
    done = careful.finish(lambda task: RIGHT.get(task.sentence.id, ["mot"]))
    other = careless.finish()
    places = [[turn for turn, task in enumerate(each) if task.sentence.id in RIGHT] for each in (done, other)]
    assert [len(done), *map(len, places)] == [15, 3, 3]
    assert all(1 <= first <= 5 <= second <= 10 <= third for first, second, third in places)
    assert (len(Study.load(db).answers), careful.work().stage) == (24, "finished")
    for page, passed in ((careful, True), (careless, False)):
        assert outcomes(db, page) == [("attention", passed), ("attention", passed), ("known", passed)]


def test_nothing_that_a_browser_receives_marks_a_check_or_gives_its_answer(db, pages):
    add(db, "checks", CHECKS)
    (a,) = pages("a")
    sent = payloads.work(db, a.person, a.work(), "en")
    assert len(sent["sentences"]) == sent["total"] == 9
    assert all(re.fullmatch("[0-9a-f]{16}", item) for item in sent["sentences"])
    assert len({tuple(sentence) for sentence in sent["sentences"].values()}) == 1
    assert not re.search('demeure|foyer|attention"|known"', json.dumps(sent))
    receipts = [a.answer(item, "demeure") for item in a.items()]
    assert {(len(r.saved), len(r.held), len(r.feedback)) for r in receipts} == {(1, 0, 0)}
    assert len([task for task in a.work().tasks if task.given and task.ref]) == 9


def test_neighbours_are_hidden_while_a_check_would_be_the_only_sentence_without(
    db, pages, lexgold, campaign, tmp_path
):
    (tmp_path / "s.csv").write_text(
        "id,lemma,pos,sentence,previous\n7,but,n,Quel [but] !,Il tire .\n", encoding="utf-8"
    )
    lexgold("import", "sentences", campaign, tmp_path / "s.csv")
    (a,) = pages("a")
    assert any(task.sentence.previous for task in a.to_do())
    assert "neighbouring" in str(add(db, "checks", CHECKS).warnings[0])
    assert not any(task.sentence.previous for task in a.to_do())


def test_someone_who_finds_no_work_gets_no_check(db, pages):
    add(db, "checks", CHECKS)
    settings.change(db, per_item=1, per_person=10)
    a, b = pages("a", "b")
    assert len(a.finish()) == 8
    assert (b.items(), b.work().stage) == ([], "finished")


def test_a_file_can_be_added_again_and_new_accepted_words_mark_earlier_answers_again(db, pages):
    add(db, "checks", CHECKS)
    (a,) = pages("a")
    a.finish(lambda task: ["logis"])
    assert add(db, "checks", CHECKS.replace("foyer", "foyer, logis"))[:3] == (0, 1, 2)
    table = training.table(db)
    assert table[["item", "kind", "answers", "passed"]].values.tolist() == [
        ["c1", "attention", 1, 0],
        ["c2", "attention", 1, 0],
        ["c3", "known", 1, 1],
    ]
    training.remove(db, table["exercise"].tolist()[:2])
    assert outcomes(db, a) == [("known", True)]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("id,lemma,pos,sentence\n1,but,n,Un [but] .\n", "add a column “accepted”"),
        (CHECKS.replace(",table\n", ",\n"), "line 2: sentence c1 has no accepted answer"),
        (CHECKS.replace("foyer", "dÃ©pÃ´t"), "garbled"),
    ],
)
def test_a_faulty_file_adds_nothing(db, text, problem):
    with pytest.raises(FileError, match=problem):
        add(db, "checks", text)
    assert training.table(db).empty


def test_a_sentence_can_be_typed_in_and_tried_without_storing_anything(db):
    with pytest.raises(Refusal, match="square brackets"):
        training.add_typed(db, "practice", "Sans cible.", "n", "but")
    training.add_typed(db, "practice", "Les [voitures] roulent.", "n", "auto")
    tried = tasks.trial(db, ANSWERS, practice=True)
    assert (tried.stage, [task.sentence.lemma for task in tried.tasks]) == ("practice", ["voiture"])
    assert db.table("leases").count == db.table("workers").count == 0
    assert trial.parts(db) == ["practice", "answers"]
    training.remove(db, training.table(db)["exercise"].tolist())
    assert trial.parts(db) == ["answers"]
