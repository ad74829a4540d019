"""The ways to start lexgold other than from this checkout's own command."""

import os
import pty
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.conftest import ROOT, require
from tests.harness import Server


def does_the_main_job(server):
    client = server.client("a")
    assert 'id="field"' in client.get("/annotate").text
    assert client.get("/widget/main.js").status_code == 200
    assert client.post("/api/check", json={"item": "1", "words": ["tirs"]}).json()["tirs"]["lemma"] == "tir"
    assert client.post("/api/answers", json=[{"id": "x", "item": "1", "words": ["tirs"]}]).json()["saved"]
    assert server.client().get("/").status_code == 401
    assert server.client().get("/_stcore/metrics").status_code == 401


def test_streamlit_run_serves_the_same_app_from_any_folder(campaign):
    streamlit = str(Path(sys.executable).with_name("streamlit"))
    command = [streamlit, "run", str(ROOT / "app.py"), "--server.port", "{port}"]
    with Server(campaign, command=command, cwd=campaign.parent) as server:
        does_the_main_job(server)
    assert "lexgold is serving campaign.db at http://127.0.0.1:" in server.output()


def test_a_wheel_holds_all_that_the_app_needs_and_no_campaign(tmp_path, campaign):
    require(shutil.which("git"), "git")
    source, target = tmp_path / "source", tmp_path / "installed"
    tracked = subprocess.run(
        ["git", "ls-files"], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout.split()
    for name in tracked:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    shutil.copy(campaign, source / "db" / "stray.sqlite3")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"],
        cwd=source,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(target)
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert shipped == {
        name for name in tracked if name.startswith(("annot/", "db/", "exports/", "lexgold/", ".streamlit/"))
    }
    command = [sys.executable, "-m", "annot.cli", "serve", str(campaign), "--port", "{port}"]
    with Server(campaign, command=command, cwd=target) as server:
        does_the_main_job(server)


def test_a_terminal_gets_an_organisers_link_and_a_desktop_opens_it(tmp_path):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    screen, terminal = pty.openpty()
    environment = {**os.environ, "DISPLAY": ":99", "BROWSER": str(browser)}
    with Server(tmp_path / "new.db", stdout=terminal, env=environment) as server, os.fdopen(screen) as lines:
        printed = next(match[0] for line in lines if (match := re.search(r"http\S+/join/\w+", line)))
        assert next(line for line in lines if line.startswith("opened")).split()[1] == printed
        assert "_organiser=" in server.client().get(printed).headers["set-cookie"]
    os.close(terminal)
