import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlite_utils import Migrations

from annot.campaign import people
from annot.rounds import saving
from annot.rounds.round import ANSWERS
from db import migrations
from db.connection import opened
from tests.conftest import ROOT
from tests.harness import free_port

FIXTURES = ROOT / "tests" / "fixtures"


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_campaign_is_strict_and_durable(db):
    pragmas = [
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous", "foreign_keys")
    ]
    assert pragmas == ["wal", 2, 1]
    assert {table.name for table in db.tables if not table.strict} <= {"sqlite_sequence"}


@pytest.mark.parametrize("kind", ["text", "empty", "database", "newer"])
@pytest.mark.parametrize("command", [["progress"], ["invite", "a"], ["serve", "--port", "PORT"]])
def test_a_stranger_or_a_newer_file_is_refused_untouched(campaign, lexgold, kind, command):
    path = campaign if kind == "newer" else campaign.with_name("other.db")
    if kind in ("text", "empty"):
        path.write_text("id,lemma\n" * 200 * (kind == "text"))
    else:
        sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE mine (a)", "PRAGMA user_version = 99")
    before = snapshot(path.parent)
    message = lexgold(
        command[0], path, *(w.replace("PORT", str(free_port())) for w in command[1:]), ok=False
    ).stderr
    assert ("newer lexgold" if kind == "newer" else "not a lexgold campaign") in message
    assert snapshot(path.parent) == before


def test_new_never_overwrites_and_leaves_nothing_when_it_fails(tmp_path, campaign, lexgold):
    (tmp_path / "bad.csv").write_text("id,lemma,pos,sentence\n1,mot,n,Sans cible.\n")
    before = snapshot(tmp_path)
    assert "never overwrites" in lexgold("new", campaign, "--demo", ok=False).stderr
    assert "line 2" in lexgold("new", tmp_path / "b.db", tmp_path / "bad.csv", ok=False).stderr
    assert "3-0" in lexgold("new", tmp_path / "b.db", "--demo", "--scale", "3-0", ok=False).stderr
    assert "no such campaign" in lexgold("agreement", tmp_path / "b.db", ok=False).stderr
    assert snapshot(tmp_path) == before


def test_a_backup_holds_what_is_still_in_the_log(tmp_path, db, campaign, lexgold):
    saving.receive(db, ANSWERS, people.invite_host(db).person, [{"id": "x", "item": "1", "words": ["tir"]}])
    lexgold("backup", campaign, tmp_path / "copy.db")
    assert lexgold("export", "gold", tmp_path / "copy.db").stdout == "frappe.n 1 ::  tir 1;\n"


def test_tokens_are_stored_hashed(campaign, lexgold):
    token = lexgold("invite", campaign, "a").stdout.strip().rpartition("/")[2]
    assert len(token) == 40
    assert token.encode() not in campaign.read_bytes()


def dies_in(function, *arguments):
    """Run a command in a process that is killed outright just after `function` has done its work."""
    module, _, name = function.partition(":")
    script = (
        f"import os, {module} as m; real = m.{name}\n"
        f"m.{name} = lambda *a, **k: (real(*a, **k), os._exit(9))\n"
        "from annot.cli import main; main()"
    )
    assert subprocess.run([sys.executable, "-c", script, *map(str, arguments)], cwd=ROOT).returncode == 9


def test_an_interrupted_import_leaves_the_old_state_whole(tmp_path, campaign, bring, lexgold):
    bring(["a,1,tir"])
    before = lexgold("export", "history", campaign).stdout
    (tmp_path / "more.csv").write_text("annotator,item,substitute\na,1,coup\nb,2,but\n")
    dies_in("db.log:Log.add_imported", "import", "answers", campaign, tmp_path / "more.csv")
    assert lexgold("export", "history", campaign).stdout == before
    assert sql(campaign, "SELECT name FROM people") == [("a",)]


def test_an_interrupted_export_leaves_the_old_file_whole(tmp_path, campaign, bring):
    bring(["a,1,tir"])
    (tmp_path / "gold.txt").write_text("old")
    dies_in("os:fsync", "export", "gold", campaign, "-o", tmp_path / "gold.txt")
    assert (tmp_path / "gold.txt").read_text() == "old"


def test_an_interrupted_migration_leaves_the_old_format_whole(campaign, monkeypatch):
    later, fails = Migrations("lexgold"), [True, False]

    @later()
    def format_next(db):
        db.execute("ALTER TABLE people ADD COLUMN extra TEXT")
        db.execute(f"PRAGMA user_version = {migrations.FORMAT_VERSION}")
        if fails.pop(0):
            raise KeyboardInterrupt

    before = sql(campaign, "SELECT sql FROM sqlite_schema"), sql(campaign, "PRAGMA user_version")
    monkeypatch.setattr(migrations, "migrations", later)
    monkeypatch.setattr(migrations, "FORMAT_VERSION", migrations.FORMAT_VERSION + 1)
    with pytest.raises(KeyboardInterrupt), opened(campaign):
        pass
    assert (sql(campaign, "SELECT sql FROM sqlite_schema"), sql(campaign, "PRAGMA user_version")) == before
    with opened(campaign) as db:
        assert "extra" in db.table("people").columns_dict


@pytest.mark.parametrize("version", range(1, migrations.FORMAT_VERSION + 1))
def test_a_campaign_of_each_format_opens_whole(tmp_path, lexgold, version):
    """The fixtures are frozen: never regenerate one. A new format adds its own pair of files."""
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FIXTURES / f"format_{version}.sql").read_text(encoding="utf-8"))
    expected = json.loads((FIXTURES / f"format_{version}.json").read_text(encoding="utf-8"))
    assert {
        command: lexgold(*command.replace("DB", str(path)).split()).stdout for command in expected
    } == expected
    with opened(path) as db:
        annotator = people.holder(db, "a-frozen-token")
        assert saving.receive(db, ANSWERS, annotator, [{"id": "new", "item": "2", "words": ["but"]}]).saved
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
