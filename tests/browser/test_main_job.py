import json
import os
import shutil
import socket
import subprocess
import time

import pytest
from playwright.sync_api import expect

from tests.browser.steps import all_saved, answer, begin, download, drop, go_to, press, settle, skip_to, told
from tests.conftest import ROOT, SENTENCES, require
from tests.harness import Server, free_port

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


def invite(desk, *names):
    go_to(desk, "People")
    desk.get_by_label("Names, one a line").fill("\n".join(names))
    press(desk, "Create links")
    told(desk, "cannot be shown again")
    return desk.locator("code").all_inner_texts()


def load_semdis(desk, request):
    source = request.getfixturevalue("data") / "semdis2014" / "lexsubfr_semdis2014_test.xml"
    (request.getfixturevalue("mirror") / "test.xml").symlink_to(source)
    expect(desk.get_by_text("CC BY-NC-SA 3.0")).to_be_visible()
    press(desk, "Download the SemDis 2014 sentences")
    told(desk, "300 sentences")


def load_own_file(desk, request):
    drop(desk, "mine.csv", f"{SENTENCES}8,affection,n,Cette [affection] se soigne bien .\n".encode())
    press(desk, "Add these sentences")
    told(desk, "7 sentences added")


@pytest.mark.usefixtures("mirror")
@pytest.mark.parametrize("load", [load_semdis, load_own_file], ids=["SemDis", "without the public data"])
def test_from_the_set_up_page_to_a_gold_and_a_baseline(tmp_path, request, load, visit, lexgold):
    with Server(tmp_path / "campaign.db") as server:
        desk = visit(server.link("boss", "organiser"))
        load(desk, request)
        for link, words in zip(invite(desk, "a", "b"), ("maladies, maux", "Maladie"), strict=True):
            page = begin(visit(link))
            skip_to(page, "8")
            answer(page, words)
            all_saved(page)
        go_to(desk, "Agreement")
        assert desk.get_by_test_id("stMetricValue").all_inner_texts()[:3] == ["0.500", "1.000", "undefined"]
        go_to(desk, "Export")
        (tmp_path / "gold.txt").write_bytes(download(desk, "Gold file"))
        (tmp_path / "run.txt").write_bytes(download(desk, "Baseline run"))
        (tmp_path / "backup.db").write_bytes(download(desk, "Backup"))
    assert (tmp_path / "gold.txt").read_text() == "affection.n 8 ::  maladie 2; mal 1;\n"
    assert lexgold("export", "gold", tmp_path / "backup.db").stdout == (tmp_path / "gold.txt").read_text()
    (score,) = json.loads(
        lexgold("score", "-g", tmp_path / "gold.txt", tmp_path / "run.txt", "--json").stdout
    )
    guesses = (tmp_path / "run.txt").read_text().strip().partition(" :: ")[2].split(" ; ")
    assert score["oot"] == (2 * ("maladie" in guesses) + ("mal" in guesses)) / 3 > 0


def test_a_revoked_organiser_loses_an_open_desk(server, visit, lexgold):
    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "People")
    desk.get_by_label("Names, one a line").fill("intruder")
    lexgold("revoke", server.path, "boss")
    press(desk, "Create links")
    expect(desk.get_by_text("no longer valid")).to_be_visible()
    assert "Nobody is called" in lexgold("revoke", server.path, "intruder", ok=False).stderr


def documented_proxy(folder, port, upstream):
    """The server block of the deployment page, moved to loopback."""
    block = (ROOT / "docs" / "deployment.md").read_text().split("```nginx")[1].split("```")[0]
    for written, here in {
        "listen 443 ssl": f"listen 127.0.0.1:{port} ssl",
        "127.0.0.1:8501": f"127.0.0.1:{upstream}",
        "/etc/ssl/lab.example": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert written in block
        block = block.replace(written, here)
    paths = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {paths} {block} }}"
    )
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    proxy = subprocess.Popen([NGINX, "-c", folder / "nginx.conf", "-e", folder / "error.log"])
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                break
        time.sleep(0.05)
    return proxy


def test_behind_nginx_over_https_under_a_sub_path(tmp_path, campaign, visit):
    require(NGINX and shutil.which("openssl"), "nginx and openssl")
    (folder := tmp_path / "nginx").mkdir()
    port = free_port()
    public = f"https://localhost:{port}/lexgold"
    with Server(campaign, "--url", public) as server:
        proxy = documented_proxy(folder, port, server.port)
        try:
            desk = visit(
                server.link("boss", "organiser").replace(server.url, public), ignore_https_errors=True
            )
            (link,) = invite(desk, "a")
            assert link.startswith(f"{public}/join/")
            page = begin(visit(link, ignore_https_errors=True))
            shown = answer(page, "aaa")
            all_saved(page)
            assert [(c["secure"], c["httpOnly"], c["path"]) for c in page.context.cookies()] == [
                (True, True, "/lexgold")
            ]
            go_to(desk, "Import")
            drop(desk, "answers.csv", f"annotator,item,substitute\nb,{shown},aaa\n".encode())
            press(desk, "Import this file")
            told(desk, "Imported")
            desk.goto(f"{public}/export")
            settle(desk)
            assert download(desk, "Gold file").endswith(f" {shown} ::  aaa 2;\n".encode())
            server.kill()
            assert visit("data:,", ignore_https_errors=True).goto(link).status == 502
        finally:
            proxy.terminate()
            proxy.wait()
    logs = server.output() + "".join(path.read_text() for path in folder.glob("*.log"))
    assert "/lexgold/annotate" in logs
    assert link.rpartition("/")[2] not in logs
