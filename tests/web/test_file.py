"""The campaign file under a running server: whole, watched, served once, and put back from a backup."""

import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from annot.campaign import people
from db.connection import opened
from tests.harness import LEXGOLD, Server, free_port


def post(client, sent_as, item="1"):
    return client.post("/api/answers", json=[{"id": sent_as, "item": item, "words": ["tir"]}])


def ids_in_a_copy(path):
    """What someone finds who copies the file alone."""
    copy = shutil.copy(path, path.with_name("alone.sqlite"))
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as db:
        return [sent_as for (sent_as,) in db.execute("SELECT id FROM answers ORDER BY n")]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_file_alone_comes_to_hold_every_save_and_what_commands_write(server, bring):
    post(server.client("a"), "x")
    until(lambda: ids_in_a_copy(server.path) == ["x"])
    bring(["b,1,tir"])
    until(lambda: ids_in_a_copy(server.path) == ["x", None])


@pytest.mark.parametrize(
    "signals", [[signal.SIGHUP], [signal.SIGINT, signal.SIGINT]], ids=["hangup", "twice"]
)
def test_the_file_alone_is_whole_after_any_stop_that_can_be_caught(campaign, signals):
    def as_in_a_terminal():
        for number in signals:
            signal.signal(number, signal.SIG_DFL)

    with Server(campaign, preexec_fn=as_in_a_terminal) as server:
        client = server.client("a")
        for n in range(100):
            post(client, str(n))
        for number in signals:
            server.process.send_signal(number)
            time.sleep(0.01)  # Or the system would merge the two.
        server.process.wait(60)
    assert len(ids_in_a_copy(campaign)) == 100


def test_a_file_that_is_moved_or_replaced_takes_no_save_until_it_is_back(server, lexgold):
    path, client = server.path, server.client("a")
    lexgold("backup", path, path.with_name("old.db"))
    post(client, "before")
    moved = path.rename(path.with_name("moved.db"))
    refused = post(client, "x")
    assert (refused.status_code, "moved, deleted or replaced" in refused.text) == (503, True)
    until(lambda: ids_in_a_copy(moved) == ["before"])
    shutil.copy(path.with_name("old.db"), path)
    assert post(client, "x").status_code == 503
    moved.replace(path)
    until(lambda: post(client, "x").status_code == 200)
    os.utime(path)  # As a backup program may.
    assert post(client, "y").status_code == 200

    until(lambda: ids_in_a_copy(path) == ["before", "x", "y"] and not Path(f"{path}-wal").stat().st_size)
    shutil.copyfile(path.with_name("old.db"), path)  # The same file to the system, with another content.
    assert post(client, "z").status_code == 503
    server.process.terminate()
    server.process.wait(60)
    assert path.read_bytes() == path.with_name("old.db").read_bytes()


def test_a_deleted_file_takes_no_save_and_is_rescued(server):
    client = server.client("a")
    post(client, "before")
    server.path.unlink()
    assert post(client, "x").status_code == 503
    until(lambda: "Its content is saved as" in server.output())
    assert ids_in_a_copy(next(server.path.parent.glob("campaign-rescued-*.db"))) == ["before"]


def test_a_served_campaign_is_neither_served_again_nor_restored(server, lexgold):
    (alias := server.path.with_name("alias.db")).symlink_to(server.path)
    for path in (server.path, alias):
        assert "being served" in lexgold("serve", path, "--port", free_port(), ok=False).stderr
    lexgold("backup", server.path, backup := server.path.with_name("old.db"))
    assert "being served" in lexgold("restore", server.path, backup, ok=False).stderr


def test_restoring_after_a_kill_replays_no_log_and_keeps_links_as_they_are(server, lexgold):
    path, stayer, leaver = server.path, server.client("stayer"), server.client("leaver")
    post(stayer, "early")
    lexgold("backup", path, backup := path.with_name("monday.db"))
    lexgold("revoke", path, "leaver")
    reissued = server.client("leaver")
    with closing(sqlite3.connect(path)) as reader:  # It keeps the last save in the log.
        reader.executescript("BEGIN; SELECT * FROM people")
        post(stayer, "late", "2")
        server.kill()
        stale = Path(f"{path}-wal").read_bytes()
        crashed = path.read_bytes()
    path.write_bytes(crashed)
    Path(f"{path}-wal").write_bytes(stale)

    lexgold("restore", path, backup)
    server.start()
    assert [c.get("/api/work").status_code for c in (stayer, leaver, reissued)] == [200, 401, 200]
    assert stayer.get("/api/work").json()["done"] == 1
    with opened(next(path.parent.glob("campaign-before-restore-*.db"))) as former:
        assert former.table("answers").count == 2


def test_restoring_mends_a_damaged_or_missing_file_and_refuses_a_wrong_backup(campaign, bring, lexgold):
    bring(["a,1,tir"])
    lexgold("backup", campaign, backup := campaign.with_name("monday.db"))
    lexgold("new", other := campaign.with_name("other.db"), "--demo")
    (cut := campaign.with_name("cut.db")).write_bytes(backup.read_bytes()[:20_000])
    before = campaign.read_bytes()
    for wrong, cause in (
        (other, "another campaign"),
        (cut, "damaged"),
        (campaign, "same file"),
        (campaign.with_name("sentences.csv"), "not a lexgold campaign"),
    ):
        assert cause in lexgold("restore", campaign, wrong, ok=False).stderr
        assert campaign.read_bytes() == before
    for spoil in (lambda: campaign.write_bytes(before[:20_000]), campaign.unlink):
        spoil()
        assert "Revoke again" in lexgold("restore", campaign, backup).stderr
        assert lexgold("export", "gold", campaign).stdout == "frappe.n 1 ::  tir 1;\n"


@pytest.mark.parametrize("killed", [False, True], ids=["stopped", "killed"])
def test_a_backup_needs_no_room_beside_the_campaign(tmp_path, campaign, lexgold, killed):
    with opened(campaign) as db:
        people.invite(db, ["a"], "annotator")
        if killed:  # Its log still holds the invitation.
            (full := tmp_path / "full").mkdir()
            for suffix in ("", "-wal"):
                shutil.copy(f"{campaign}{suffix}", full)
    path = full / campaign.name if killed else campaign
    Path(f"{path}-shm").symlink_to(
        tmp_path / "no" / "room"
    )  # SQLite cannot make its index, as on a full disk.
    lexgold("backup", path, tmp_path / "copy.db")
    with opened(tmp_path / "copy.db") as copy:
        assert people.named(copy, "a")


def test_a_killed_backup_leaves_nothing_once_another_is_made(tmp_path, campaign, lexgold):
    (folder := tmp_path / "backups").mkdir()

    def killed_past_100_kb():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    script = "import signal as s; s.signal(s.SIGXFSZ, s.SIG_DFL); from annot.cli import main; main()"
    python = Path(LEXGOLD).with_name("python")
    subprocess.run(
        [python, "-Bc", script, "backup", campaign, folder / "a.db"], preexec_fn=killed_past_100_kb
    )
    assert list(folder.glob(".*.part"))
    lexgold("backup", campaign, folder / "b.db")
    assert [path.name for path in folder.iterdir()] == ["b.db"]


def test_an_old_sqlite_and_a_network_share_are_named(campaign, lexgold, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(Path, "resolve", lambda path: path)
        assert "network share" in lexgold("invite", r"\\server\share\campaign.db", "a", ok=False).stderr
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    for command in (["invite", campaign, "a"], ["new", campaign.with_name("new.db"), "--demo"]):
        assert "needs 3.37" in lexgold(*command, ok=False).stderr
