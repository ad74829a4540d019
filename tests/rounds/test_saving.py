import sqlite3
import time

import pytest

from annot.campaign import people, settings
from annot.gold.counted import Study
from annot.rounds import holds, saving
from annot.rounds.round import ANSWERS
from db import answers
from db.connection import now


@pytest.fixture
def send(db):
    person = people.invite(db, ["a"], "annotator")[0].person
    return lambda *entries: saving.receive(db, ANSWERS, person, entries)


def entry(sent_as, *words, item="1", **more):
    return {"id": sent_as, "item": item, "words": list(words), **more}


def counted(db, item="1"):
    return Study.load(db).sets[item].get("a")


def test_an_id_sent_again_changes_nothing(db, send):
    send(entry("x", "tir"), entry("y", "coup"))
    assert send(entry("x", "essai")).saved == ["x"]
    assert len(list(answers.history(db))) == 2
    assert counted(db) == {"coup"}


def test_null_leaves_an_optional_key_out_but_never_means_none_fits(db, send):
    receipt = send(
        entry("x", "tir", comment=None, at=None, kind=None), {"id": "y", "item": "1", "words": None}
    )
    assert (receipt.saved, counted(db)) == (["x"], {"tir"})


def test_an_older_answer_arriving_late_is_kept_but_never_replaces_a_newer_one(db, send):
    send(entry("new", "coup", at=now() - 1000))
    assert send(entry("old", "tir", at=now() - 60_000)).saved == ["old"]
    assert counted(db) == {"coup"}
    assert [answer.typed for answer in answers.history(db)] == ["coup", "tir"]


@pytest.mark.parametrize("at", [1e300, 10**30, float("inf")])
def test_a_clock_in_the_future_cannot_make_an_answer_final(db, send, at):
    send(entry("x", "tir", at=at))
    send(entry("y", "coup", at=now() + 5))
    assert counted(db) == {"coup"}


def test_a_skip_or_a_report_does_not_erase_an_answer(db, send):
    send(entry("x", "tir"), entry("y", kind="skip"), entry("z", kind="report", comment="coupée"))
    assert counted(db) == {"tir"}
    assert [report.comment for report in Study.load(db).reports] == ["coupée"]


def test_a_word_is_stored_as_typed_beside_its_lemma(db, send):
    send(entry("x", "Tirs", "coups", "epreuve", keep=["coups"]))
    assert answers.current(db)[0][3:6] == ("Tirs;coups;epreuve", "tir;coups;epreuve", ";;unknown")


def test_the_target_cannot_be_smuggled_in_by_keeping_it(db, send):
    send(entry("x", "frappes", "tir", keep=["frappes"]))
    assert counted(db) == {"tir"}


@pytest.mark.parametrize(
    "bad",
    [
        entry("bad", "a;b"),
        entry("bad", "a\u037eb"),  # The Greek question mark, which NFC turns into a semicolon.
        entry("bad", "a:\u200b:b"),
        entry("bad", "\ud800"),
        entry("bad", "a\x00b"),
        entry("bad", "a" * 101),
        entry("bad", "tir", "coup", "essai", "but"),
        entry("bad", "tir", item="99"),
        entry("bad", "tir", item="\ud800"),
        entry("bad", "tir", kind="none"),
        entry("bad", kind="report", comment="a" * 2001),
        entry("bad", 7),
        entry("\ud800", "tir"),
        {"id": "bad", "item": "1"},
        {"id": ["bad"], "item": "1", "words": []},
        None,
    ],
)
def test_a_bad_entry_is_refused_alone(db, send, bad):
    receipt = send(entry("before", "tir", item="2"), bad, entry("after", "épreuve", item="3"))
    assert receipt.saved == ["before", "after"]
    assert len(receipt.refused) == 1
    assert len(list(answers.history(db))) == 2


def test_a_setting_forbids_phrases_but_not_pronominal_verbs(db, send):
    settings.change(db, phrases=False)
    receipt = send(entry("x", "coup de pied"), entry("y", "se saisir", "s'emparer", item="5"))
    assert (receipt.saved, receipt.refused[0][0]) == (["y"], "x")


def test_an_answer_typed_before_the_close_counts_and_a_later_one_waits_for_the_organiser(db, send):
    closed_at = settings.change(db, answers_round="closed").answers_closed_at
    time.sleep(0.002)
    receipt = send(entry("early", "tir", at=closed_at - 1), entry("late", "coup", item="2"))
    assert counted(db) == {"tir"}
    assert Study.load(db).held == len(receipt.held) == 1
    holds.admit(db, ANSWERS, holds.table(db, ANSWERS)["entry"])
    assert (counted(db, "2"), Study.load(db).held) == ({"coup"}, 0)


@pytest.mark.parametrize("sql", ["DELETE FROM answers", "UPDATE answers SET typed = ''"])
def test_the_file_itself_refuses_to_change_an_answer(db, send, sql):
    send(entry("x", "tir"))
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute(sql)
