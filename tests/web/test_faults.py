import itertools
import random
import resource
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import httpx

from annot.campaign import settings
from db.connection import opened, writing
from tests.conftest import require

KILLS = 20


def stored_ids(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [sent_as for (sent_as,) in db.execute("SELECT id FROM answers")]


def post(client, sent_as, item="1"):
    return client.post("/api/answers", json=[{"id": sent_as, "item": item, "words": ["tir"]}])


def test_twenty_kills_under_load_lose_no_acknowledged_answer_and_store_none_twice(server):
    acknowledged, stop = [], threading.Event()

    def annotate(name, client):
        for n in itertools.count():
            while not stop.wait(0.01):  # As an outbox does: the same id, until it is acknowledged.
                try:
                    if saved := post(client, f"{name}-{n}", str(n % 6 + 1)).json().get("saved"):
                        acknowledged.extend(saved)
                        break
                except httpx.TransportError:
                    stop.wait(0.05)
            else:
                return

    threads = [threading.Thread(target=annotate, args=(name, server.client(name))) for name in "abcdefgh"]
    for thread in threads:
        thread.start()
    chance = random.Random(9)
    try:
        for _ in range(KILLS):
            wanted, deadline = len(acknowledged) + chance.randint(10, 60), time.monotonic() + 30
            while len(acknowledged) < wanted:
                assert time.monotonic() < deadline
                time.sleep(0.001)
            server.kill()
            server.start()
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    stored = stored_ids(server.path)
    assert len(stored) == len(set(stored))
    assert set(stored) >= set(acknowledged)


def test_a_locked_campaign_acknowledges_nothing_until_it_clears(server):
    client = server.client("a")
    with closing(sqlite3.connect(server.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        reply = post(client, "x")
        assert reply.status_code == 503
        assert "locked" in reply.json()["error"]["en"]
        assert client.get("/api/pulse").status_code == 200
    assert stored_ids(server.path) == []
    assert post(client, "x").json()["saved"] == ["x"]


def test_a_save_waits_for_a_long_write_and_a_check_waits_for_nothing(server):
    saver, asker, typist = map(server.client, "abc")
    with opened(server.path) as db, ThreadPoolExecutor() as pool:
        settings.change(db, per_item=2)
        typist.post("/api/check", json={"item": "1", "words": ["tirr"]})
        with writing(db):
            waiting = [pool.submit(post, saver, "x"), pool.submit(asker.get, "/api/work")]
            assert not wait(waiting, timeout=2).done
            assert typist.post("/api/check", json={"item": "1", "words": ["tirs"]}).status_code == 200
        assert [request.result().status_code for request in waiting] == [200, 200]


def test_a_full_disk_acknowledges_nothing_until_it_clears(server):
    require(hasattr(resource, "prlimit"), "Linux, to limit another process's files")
    client = server.client("a")
    post(client, "before")
    # No file of the server may grow: its writes fail as they do on a full disk.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    reply = post(client, "x")
    assert reply.status_code == 503
    assert "disk" in reply.json()["error"]["en"]
    assert stored_ids(server.path) == ["before"]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert post(client, "x").json()["saved"] == ["x"]
    assert stored_ids(server.path) == ["before", "x"]


def test_commands_work_while_the_server_runs(server, bring, lexgold):
    client = server.client("a")
    post(client, "x")
    bring(["b,1,tirs"])
    assert lexgold("export", "gold", server.path).stdout == "frappe.n 1 ::  tir 2;\n"
    assert lexgold("invite", server.path, "c").stdout.startswith(f"c\t{server.url}/join/")
    assert "another --port" in lexgold("serve", server.path, "--port", server.port, ok=False).stderr


def test_a_stopped_server_leaves_one_file_that_can_be_copied_alone(server):
    post(server.client("a"), "x")
    server.process.terminate()
    server.process.wait(20)
    assert [path.name for path in server.path.parent.glob("campaign.db*")] == ["campaign.db"]
    assert stored_ids(server.path) == ["x"]
