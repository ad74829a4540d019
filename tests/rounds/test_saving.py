import sqlite3

import pytest

from annot.campaign import people, settings
from annot.gold.counted import Study
from annot.rounds import holds, saving
from annot.rounds.round import ANSWERS
from db import answers
from db.answers import Answer
from db.connection import now, writing
from tests.rounds.conftest import Page


@pytest.fixture
def send(db):
    person = people.invite(db, ["a"], "annotator")[0].person
    return lambda *entries: saving.receive(db, ANSWERS, person, entries)


def entry(sent_as, *words, item="1", **more):
    return {"id": sent_as, "item": item, "words": list(words), **more}


def close(db):
    ANSWERS.set_state(db, "closed")
    closed_at = ANSWERS.closed_at(settings.change(db))
    while now() <= closed_at:
        pass
    return closed_at


def reasons(db):
    return holds.table(db, ANSWERS)["reason"].tolist()


def counted(db, item="1"):
    lemmas = Study.load(db).sets[item].get("a")
    return lemmas and set(lemmas)


def test_an_id_sent_again_changes_nothing(db, send):
    send(entry("x", "tir"), entry("y", "coup"))
    assert send(entry("x", "essai")).saved == ["x"]
    assert len(list(answers.log.history(db))) == 2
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
    assert [answer.typed for answer in answers.log.history(db)] == ["coup", "tir"]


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
    (stored,) = answers.log.current(db)
    assert (stored.typed, stored.lemmas, stored.flags) == (
        "Tirs;coups;epreuve",
        "tir;coups;epreuve",
        ";;unknown",
    )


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
    assert len(list(answers.log.history(db))) == 2


def test_a_setting_forbids_phrases_but_not_pronominal_verbs(db, send):
    settings.change(db, phrases=False)
    receipt = send(entry("x", "coup de pied"), entry("y", "se saisir", "s'emparer", item="5"))
    assert (receipt.saved, receipt.refused[0][0]) == (["y"], "x")


def test_an_answer_typed_before_the_close_counts_and_a_later_one_waits_for_the_organiser(db, send):
    closed_at = close(db)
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


def test_an_answer_counts_if_it_met_the_rules_on_screen(db, pages):
    (a,) = pages("a")
    offline = a.work().rules
    settings.change(db, max_words=2, phrases=False)
    a.work()
    assert a.answer("1", "tir", "coup de pied", "but", rules=offline).held == []
    assert counted(db) == {"tir", "coup de pied", "but"}


def test_an_answer_against_the_rules_is_stored_and_held_even_if_it_names_rules_never_shown(db, pages):
    (a,) = pages("a")
    a.work()
    a.answer("1", "tir", "coup", "but", "essai", rules="10-phrases")
    a.answer("2", "tir", "a::b", "!!")
    assert (reasons(db), counted(db)) == (["rules", "rules"], None)
    assert [answer.comment for answer in answers.log.history(db)] == ["", "a::b !!"]
    holds.admit(db, ANSWERS, holds.table(db, ANSWERS)["entry"][1:])
    assert (counted(db), counted(db, "2")) == (None, {"tir"})


@pytest.mark.parametrize("at", [None, 1])
def test_a_page_never_replaces_an_answer_that_it_did_not_show(db, pages, at):
    (phone,) = pages("a")
    computer = Page(db, phone.person)
    computer.work()
    phone.answer("1", "tir")
    assert computer.answer("1", "Tirs", at=at).held == []  # The same answer is no conflict.
    computer.known.clear()
    receipt = computer.answer("1", "coup", at=at)
    assert (list(receipt.why.values()), counted(db)) == (["unseen"], {"tir"})
    assert [(held.given.typed, held.reason) for held in phone.work().held] == [("coup", "unseen")]
    assert holds.table(db, ANSWERS)["held"].tolist() == ["coup"]
    holds.admit(db, ANSWERS, holds.table(db, ANSWERS)["entry"])
    assert (counted(db), phone.work().held) == ({"coup"}, [])


def test_answering_again_settles_a_held_answer_whatever_the_clock_says(db, pages):
    (a,) = pages("a")
    Page(db, a.person).answer("1", "tir")
    a.answer("1", "coup")
    a.work()
    a.answer("1", "but", at=1)
    assert (counted(db), reasons(db), a.work().held) == ({"but"}, [], [])


def test_a_clock_set_back_does_not_make_a_late_answer_count(db, pages):
    (a,) = pages("a")
    closed_at = close(db)
    assert a.answer("1", "tir", at=closed_at - 60_000, age=0).held
    assert not a.answer("2", "tir", at=closed_at - 60_000, age=60_000).held
    assert reasons(db) == ["late"]


@pytest.mark.parametrize(
    ("item", "words"), [("1", ["frappes"]), ("1", ["Frappe", "..."]), ("1", ["?"]), ("5", ["saisît"])]
)
def test_an_answer_with_nothing_but_the_target_is_stored_and_leaves_the_sentence_to_do(
    db, pages, item, words
):
    (a,) = pages("a")
    a.work()
    assert list(a.answer(item, *words).why.values()) == ["no_word"]
    assert (item in a.items(), a.work().done, len(list(answers.log.history(db)))) == (True, 0, 1)
    assert (reasons(db), Study.load(db).held) == ([], 0)
    a.answer(item, kind="report")
    assert a.work().held == []


def test_words_typed_before_a_report_are_kept_and_count_for_nothing(db, send):
    send(entry("x", "tir", kind="report", comment="coupée"))
    assert ([answer.typed for answer in answers.log.history(db)], counted(db)) == (["tir"], None)


def test_a_resumed_link_shows_and_changes_only_what_it_typed_itself(db, pages):
    (a,) = pages("a")
    a.answer("1", "tir")
    other = Page(db, a.person, resumed="second device")
    other.answer("2", "coup")
    a.answer("3", "épreuve")
    work = other.work()
    assert ([task.item for task in work.tasks if task.given], work.done) == (["2"], 3)
    assert sorted(other.items()) == list("456")
    guessed = [entry.ref for entry in answers.log.latest(db, a.n)]
    for word, replaces in [("but", None), ("but", guessed), ("tir", [])]:
        assert other.answer("1", word, replaces=replaces).held
    assert not other.answer("2", "but").held
    assert (counted(db), counted(db, "2")) == ({"tir"}, {"but"})


def test_a_retracted_import_lets_earlier_answers_stand_again_and_later_ones_stay(db, pages):
    (a,) = pages("a")
    a.answer("1", "tir", at=1)
    with writing(db):
        answers.log.add_imported(db, [Answer(a.n, n, "words", "but", "but", "", 2) for n in (1, 2, 3)], 7)
    a.work()
    a.answer("2", "coup")
    assert answers.log.typed_in_browser(db) == {(a.n, 2)}
    with writing(db):
        assert answers.log.retract(db, 7) == 3
    assert [counted(db, item) for item in "123"] == [{"tir"}, {"coup"}, None]
    assert db.table("answers").count == 5
