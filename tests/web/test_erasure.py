"""Personal data: exported, and erased to the last byte while the campaign is served."""

import json

import pytest

from annot.campaign import erasure, groups, people, study_link
from annot.errors import Refusal
from annot.task import submissions
from db import people as stored
from exports.files import File


def bytes_of(path):
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*")).lower()


@pytest.fixture
def worker(server, db, bring, lexgold):
    """Someone who entered by a platform, worked, was renamed and mentioned, and is in a release."""
    questions = study_link.read_questions("Town?\nAge?\n- thirties\n- other")
    link = study_link.link(
        study_link.change(db, places=5, param="id", consent="Yes", questions=questions), server.url
    )
    client = server.client()
    client.post(f"{link}?id=pid77zq", data={"reply0": "Zanzibar", "reply1": "thirties"})
    client.post("/api/answers", json=[{"id": "a", "item": "1", "words": ["tir"]}])
    bring(["bob,1,tir"])
    lexgold("release", server.path, "v1")
    client.post("/api/answers", json=[{"id": "b", "item": "2", "words": ["estocade"]}])
    people.rename(db, people.named(db, "pid77zq"), "Quiterie")
    report = {"id": "c", "item": "3", "kind": "report", "comment": "quiterie told me"}
    assert server.client("eve").post("/api/answers", json=[report]).json()["saved"]
    assert all(word in bytes_of(server.path) for word in (b"pid77zq", b"quiterie", b"zanzibar", b"estocade"))
    return client


def test_a_person_gets_their_own_data_and_nobody_elses(worker, db):
    held = json.loads(erasure.personal_data(db, people.named(db, "Quiterie")))
    assert [(a["sentence"], a["typed"]) for a in held["answers"]] == [("1", "tir"), ("2", "estocade")]
    assert held["enrolments"][0]["consent"] == {"version": 1, "text": "Yes"}
    assert {reply["reply"] for reply in held["replies"]} == {"Zanzibar", "thirties"}
    assert "bob" not in str(held)


@pytest.mark.parametrize(
    ("options", "gone", "gold"),
    [
        (["pid77zq"], [b"estocade"], "frappe.n 1 ::  tir 1;\n"),
        (["quiterie", "--keep-answers"], [], "frappe.n 1 ::  tir 2;\nfrappe.n 2 ::  estocade 1;\n"),
        (["--all-names"], [b"bob"], "frappe.n 1 ::  tir 2;\nfrappe.n 2 ::  estocade 1;\n"),
    ],
    ids=["whole", "identity", "everyone"],
)
def test_erasure_leaves_no_byte_and_moves_no_release(worker, server, lexgold, options, gone, gold):
    assert "cannot be undone" in lexgold("erase", server.path, *options, ok=False).output
    told = lexgold("erase", server.path, *options, "--yes").stderr
    assert "Backups" in told
    assert ("release v1" in told) == (options != ["--all-names"])
    assert [
        word for word in (b"pid77zq", b"quiterie", b"zanzibar", *gone) if word in bytes_of(server.path)
    ] == []
    assert lexgold("export", "gold", server.path).stdout == gold
    assert lexgold("export", "gold", server.path, "--release", "v1").stdout == "frappe.n 1 ::  tir 2;\n"
    assert worker.get("/api/work").status_code == 401
    assert (
        server.client("next")
        .post("/api/answers", json=[{"id": "a", "item": "1", "words": ["but"]}])
        .json()["saved"]
    )


def test_erasure_keeps_the_campaign_sound_and_an_organisers_decisions(db, bring):
    bring(["ann,1,tir", "ann,1,zzword", "bob,1,tir"])
    boss, ann = people.invite(db, ["Theboss"], "organiser")[0].person, people.named(db, "ann")
    decision = {"batch": 1, "author": boss.n, "reason": "", "at": 1}
    for ruling in ({"word": "tir"}, {"word": "zzword"}, {"action": "exclude", "annotator": ann.n}):
        db.table("decisions").insert({"action": "reject", **decision, **ruling})
    db.table("undoings").insert({"decision": 3, "author": boss.n, "at": 2})
    triggers = db.triggers_dict
    for person in (ann, boss):
        erasure.erase(db, person)
    assert [row["word"] for row in db.table("decisions").rows] == ["tir"]
    assert [person.name for person in people.everyone(db)] == ["bob", boss.pseudonym]
    assert (db.execute("PRAGMA foreign_key_check").fetchall(), db.triggers_dict) == ([], triggers)


def test_a_team_is_erased_with_its_runs_and_its_place_in_the_results(db, campaign, bring, lexgold):
    bring(["ann,1,tir"])
    lexgold("release", campaign, "v1")
    for name, guess in (("Zorglab", "zzguess"), ("Stayers", "tir")):
        team = people.invite(db, [name], "participant")[0].person
        submissions.submit(
            db, team, [File(f"{name}.txt", f"frappe.n 1 :: {guess}".encode())], f"{name} lexicon"
        )
    lexgold("set", campaign, "published", "v1")
    assert b"zzguess" in bytes_of(campaign)
    erasure.erase(db, people.named(db, "Zorglab"))
    assert not any(word in bytes_of(campaign) for word in (b"zorglab", b"zzguess"))
    assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    erasure.remove_every_name(db)
    assert b"stayers" not in bytes_of(campaign)
    assert len(submissions.standing(db)) == 1


def test_only_someone_who_did_nothing_is_removed_and_their_number_is_not_reused(db, bring):
    bring(["ann,1,tir"])
    typo = people.invite(db, ["bbo"], "annotator")[0].person
    with pytest.raises(Refusal, match="already called"):
        people.rename(db, typo, "ANN")
    with pytest.raises(Refusal, match="already done"):
        erasure.remove(db, people.named(db, "ann"))
    erasure.remove(db, typo)
    assert people.invite(db, ["bob"], "annotator")[0].person.n > typo.n
    assert stored.awaited(db) == {people.named(db, "bob").n}


def test_someone_who_came_with_an_undone_import_can_be_removed(db, campaign, bring, lexgold):
    bring(["wrong column,1,tir"])
    lexgold("imports", campaign, "--undo", 1)
    erasure.remove(db, people.named(db, "wrong column"))
    assert people.everyone(db) == []


def test_a_group_of_models_does_not_count_until_it_is_told_to(db, campaign, bring, lexgold):
    bring(["ann,1,tir", "gpt,1,but", "expert,1,tir"])
    models = groups.put(db, [people.named(db, "gpt")], "Modèles")
    groups.put(db, [people.named(db, "expert")], "modelling experts")
    assert lexgold("export", "gold", campaign).stdout == "frappe.n 1 ::  tir 2;\n"
    assert [p.n for p in people.everyone(db) if p.counts] == [r["n"] for r in db.view("counted_people").rows]
    with pytest.raises(Refusal, match="No sentence"):
        groups.change(db, models._replace(counts=True), ["99"])
    assert not people.named(db, "gpt").counts
    groups.change(db, models._replace(counts=True), ["2", "1"])
    assert "but 1" in lexgold("export", "gold", campaign).stdout
    assert groups.limited_to(db, models) == ["1", "2"]
