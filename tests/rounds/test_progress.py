import json
from datetime import UTC, datetime

import pytest

from annot.campaign import groups, people, settings
from annot.review import decisions
from annot.rounds import progress
from annot.rounds.outlook import outlook
from annot.rounds.round import ANSWERS
from db import sentences


def test_only_those_who_can_answer_are_awaited(db, pages, bring):
    a, typo = pages("a", "typo")
    bring(["imported,1,tir"])
    a.answer("1", "tir")
    a.answer("2", kind="skip")
    a.answer("3", kind="report")
    assert outlook(db, ANSWERS).left == 4 + 6
    people.revoke(db, typo.person)
    assert outlook(db, ANSWERS).left == 4
    ANSWERS.set_state(db, "closed")
    assert outlook(db, ANSWERS).left == 0


@pytest.mark.parametrize(
    ("names", "quota", "expected"),
    [("", 0, (18, 0, 0)), ("ab", 0, (12, 6, 1)), ("abc", 0, (18, 0, 0)), ("ab", 4, (8, 10, 3))],
)
def test_what_the_people_at_hand_cannot_do_is_told_apart(db, pages, names, quota, expected):
    settings.change(db, per_item=3, per_person=quota)
    if names:
        pages(*names)
    found = outlook(db, ANSWERS)
    assert (found.left, found.lacking, found.more_people) == expected


def test_the_command_gives_each_annotators_figures(db, pages, campaign, lexgold):
    assert json.loads(lexgold("progress", campaign, "--json").stdout)["annotators"] == []
    a, _ = pages("a", "b")
    a.answer("1", "tir", "epreuve", ms=4000)
    a.answer("2", kind="none", ms=2000)
    found = json.loads(lexgold("progress", campaign, "--json").stdout)
    assert (found["answers"], found["left"], found["hours_left"], found["coverage"]["2"]) == (
        2,
        10,
        30 / 3600,
        1,
    )
    assert found["annotators"][0] == {
        "annotator": "a",
        "answered": 2,
        "skipped": 0,
        "reported": 0,
        "none_rate": 0.5,
        "words_per_answer": 2.0,
        "flagged_rate": 0.5,
        "median_seconds": 3.0,
        "excluded": False,
    }
    assert found["annotators"][1]["median_seconds"] is None
    assert "median_seconds" in lexgold("progress", campaign).stdout


def test_skips_a_withdrawn_sentence_and_a_pilots_limit_are_counted_apart(db, pages, boss):
    a, pilot = pages("a", "pilot")
    a.answer("1", "tir", ms=1000)
    a.answer("2", kind="skip", ms=9000)
    a.answer("3", kind="report")
    a.answer("4", "test", ms=9000)
    pilot.answer("1", "tir", ms=5000)
    pilot.answer("6", "net", ms=7000)
    groups.change(db, groups.put(db, [pilot.person], "pilot")._replace(counts=False), ["1", "2"])
    decisions.on_sentence(db, boss, sentences.find(db, "4"), withdraw=True)
    found = progress.progress(db)
    assert (found.sentences, found.answers, found.median_seconds, found.outlook.left) == (5, 1, 1, 3 + 1)
    shown = found.annotators[["answered", "skipped", "reported", "median_seconds"]]
    assert shown.values.tolist() == [[1, 1, 1, 1], [2, 0, 0, 6]]
    assert found.pace["so_far"].tolist() == [1]


def test_the_pace_follows_the_hours_of_the_campaigns_clock(db, pages):
    settings.change(db, time_zone="Asia/Kolkata")
    (a,) = pages("a")
    for item, minute in zip("123", (10, 40, 50), strict=True):
        a.answer(item, at=datetime(2024, 1, 1, 12, minute, tzinfo=UTC).timestamp() * 1000)
    pace = progress.progress(db).pace
    assert pace["hour"].dt.tz_convert("Asia/Kolkata").dt.strftime("%H:%M").tolist() == ["17:00", "18:00"]
    assert pace["so_far"].tolist() == [1, 3]
