import csv

from annot.campaign import people
from annot.review import decisions
from db import answers, exercises, sentences
from db.answers import Answer
from db.connection import writing


def test_each_person_has_a_state_minutes_checks_and_flags(db, bring, campaign, lexgold, tmp_path):
    (tmp_path / "checks.csv").write_text(
        "id,lemma,pos,sentence,accepted\n"
        "c1,mot,n,Tapez le [mot] table .,table\n"
        "c2,mot,n,Tapez le [mot] chaise .,chaise\n"
        "c3,auto,n,Son [auto] roule .,voiture\n"
    )
    lexgold("import", "checks", campaign, tmp_path / "checks.csv")
    worker, _ = (invitation.person for invitation in people.invite(db, ["worker", "idle"], "annotator"))
    bring(["imported,1,tir", "imported,2,", "cheat,1,tir"])
    decisions.exclude(db, people.invite_host(db).person, [people.named(db, "cheat")])
    with writing(db):
        answers.log.add(
            db, Answer(worker.n, sentences.find(db, "1").n, "words", "tir", "tir", "", 1, 60_000), "a"
        )
        for n, exercise in exercises.every(db).items():
            word = "voiture" if exercise.kind == "known" else "porte"
            exercises.log.add(db, Answer(worker.n, n, "words", word, word, "", 2, 10_000), f"check{n}")
    header, *rows = csv.reader(lexgold("export", "people", campaign).stdout.splitlines())
    found = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert {name: (row["state"], row["answers"]) for name, row in found.items()} == {
        "worker": ("started", "1"),
        "idle": ("not_started", "0"),
        "imported": ("no_link", "2"),
        "cheat": ("excluded", "1"),
    }
    figures = ("active_minutes", "checks", "checks_failed", "attention_checks_failed")
    assert [found["worker"][name] for name in figures] == ["1.5", "3", "2", "2"]
    assert "check" in found["worker"]["flags"]
    assert found["imported"]["flags"] == ""
    assert "worker" in lexgold("export", "person", campaign, "--name", "worker").stdout


def test_the_table_of_decisions_says_who_decided_what_and_why(db, bring, campaign, lexgold):
    bring(["cheat,1,tir"])
    host = people.invite_host(db).person
    decisions.exclude(db, host, [people.named(db, "cheat")], "too fast")
    [row] = csv.DictReader(lexgold("export", "decisions", campaign).stdout.splitlines())
    assert row.pop("time").endswith("Z")
    assert {name: cell for name, cell in row.items() if cell} == {
        "decision": "1",
        "action": "exclude",
        "annotator": "cheat",
        "author": host.name,
        "reason": "too fast",
    }
