"""Every role against every route, and requests that no page of ours would make."""

import json
import re
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from annot.campaign import create as campaigns
from annot.campaign import people
from annot.web import guard
from db import answers
from db.connection import opened
from exports.files import File
from tests.conftest import SENTENCES
from tests.harness import Server

ROLES = (None, "annotator", "participant", "organiser")
PAGES = ["progress", "people", "study"]
ANSWER = [{"id": "x", "item": "1", "words": ["tir"]}]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    path = tmp_path_factory.mktemp("access") / "campaign.db"
    with campaigns.create(path) as db:
        campaigns.add_sentences(db, File("s", SENTENCES.encode()))
    with Server(path) as running:
        yield running
    assert "Traceback" not in running.output()


@pytest.fixture(scope="module")
def clients(site):
    return [site.client(role, role) for role in ROLES]


@pytest.mark.parametrize(
    ("method", "path", "body", "statuses"),
    [
        ("GET", "/_stcore/health", None, (200, 200, 200, 200)),
        ("GET", "/join/nonsense", None, (401, 401, 401, 401)),
        ("GET", "/enter/nonsense", None, (404, 404, 404, 404)),
        ("POST", "/enter/nonsense", None, (404, 404, 404, 404)),
        ("PUT", "/enter/nonsense", None, (401, 404, 404, 404)),
        ("GET", "/signed-out", None, (200, 200, 200, 200)),
        ("GET", "/desk", None, (401, 403, 403, 303)),
        ("POST", "/api/review/take", None, (401, 403, 403, 400)),
        ("GET", "/_stcore/bidi-components/a/b", None, (401, 403, 404, 404)),
        ("GET", "/component/a/b", None, (401, 404, 404, 404)),
        ("GET", "/elsewhere/_stcore/metrics", None, (401, 404, 404, 404)),
        ("GET", "/", None, (401, 307, 200, 200)),
        ("GET", "/annotate", None, (401, 200, 403, 200)),
        ("GET", "/api/work", None, (401, 200, 403, 200)),
        ("POST", "/api/answers", [], (401, 200, 403, 200)),
        ("POST", "/api/ratings", [], (401, 200, 403, 200)),
        ("POST", "/api/check", {"item": "1", "words": ["tirs"]}, (401, 200, 403, 200)),
        ("POST", "/api/language", "fr", (401, 200, 403, 200)),
        ("GET", "/api/pulse", None, (401, 200, 403, 200)),
        ("POST", "/api/read", {"round": "answers", "stamp": "ab"}, (401, 200, 403, 200)),
        ("POST", "/api/release", None, (401, 200, 403, 200)),
        ("POST", "/api/ending", None, (401, 200, 403, 200)),
        ("POST", "/api/trial", [], (401, 403, 403, 200)),
        ("GET", "/api/work?trial=answers", None, (401, 403, 403, 200)),
        ("GET", "/api/answers", None, (401, 404, 404, 404)),
        ("GET", "/api/unknown", None, (401, 404, 404, 404)),
        ("GET", "/sentences.xml", None, (401, 403, 200, 200)),
        ("GET", "/media/0.txt", None, (401, 403, 403, 404)),
        ("GET", "/_stcore/host-config", None, (401, 403, 200, 200)),
        ("GET", "/_stcore/metrics", None, (401, 404, 404, 404)),
        ("GET", "/_stcore/agent/openapi.json", None, (401, 404, 404, 404)),
        ("GET", "/auth/login", None, (401, 404, 404, 404)),
        ("GET", "/widget/%2e%2e/routes.py", None, (400, 400, 400, 400)),
        ("PUT", "/_stcore/upload_file/a/b", None, (401, 403, 400, 400)),
        # The shell of a page holds nothing: what a participant's session draws is tested in a browser.
        *[("GET", f"/{page}", None, (401, 403, 200, 200)) for page in PAGES],
    ],
)
def test_each_role_reaches_only_its_routes(clients, method, path, body, statuses):
    assert tuple(client.request(method, path, json=body).status_code for client in clients) == statuses


def opens_socket(site, client, **options):
    cookie = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
    try:
        address = f"ws://127.0.0.1:{site.port}/_stcore/stream"
        with connect(address, additional_headers={"Cookie": cookie}, proxy=None, **options):
            return True
    except InvalidStatus:
        return False


def test_only_the_desks_roles_get_a_streamlit_session(site, clients):
    assert [opens_socket(site, client) for client in clients] == [False, False, True, True]
    assert not opens_socket(site, clients[-1], origin="http://127.0.0.1:1")


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused(clients, origin):
    assert clients[1].post("/api/answers", json=ANSWER, headers={"origin": origin}).status_code == 403
    assert clients[1].get("/api/work", headers={"origin": origin}).status_code == 403


def test_another_host_name_is_refused(clients):
    assert clients[1].get("/api/work", headers={"host": "elsewhere.example"}).status_code == 400


def test_a_link_sets_a_guarded_cookie_that_names_its_campaign(site, server):
    cookies = [s.client().get(s.link("a")).headers["set-cookie"] for s in (site, server)]
    assert all("HttpOnly" in cookie and "SameSite=lax" in cookie for cookie in cookies)
    assert len({cookie.partition("=")[0] for cookie in cookies}) == 2
    assert site.link("a").rpartition("/")[2] not in site.output()
    assert "/join/" not in site.output()


def test_an_annotator_receives_nobody_elses_words(site):
    site.client("first").post("/api/answers", json=[{"id": "x", "item": "1", "words": ["estocade"]}])
    other = site.client("second")
    assert other.post("/api/answers", json=ANSWER).json()["saved"] == ["x"]
    assert all("estocade" not in other.get(path).text for path in ("/annotate", "/api/work?all"))
    assert '"tir"' in other.get("/api/work").text


def test_a_check_corrects_spelling_and_never_completes_a_word(clients):
    checked = (
        clients[1]
        .post("/api/check", json={"item": "3", "words": ["epreuve", "épreuv", "tirs", "\ufffd;"]})
        .json()
    )
    assert (checked["epreuve"]["suggestions"], checked["épreuv"]["suggestions"]) == (["épreuve"], [])
    assert checked["tirs"]["lemma"] == "tir"
    assert "error" in checked["\ufffd;"]


def test_a_revoked_link_stops_at_once_and_a_new_one_finds_the_work(site, lexgold):
    client = site.client("leaver")
    client.post("/api/answers", json=ANSWER)
    lexgold("revoke", site.path, "LEAVER")
    assert client.get("/api/work").status_code == 401
    assert site.client("leaver").get("/api/work").json()["done"] == 1


def test_an_invitation_never_hands_out_another_role(site, clients, lexgold):
    assert "another role" in lexgold("invite", site.path, "organiser", ok=False).stderr


def test_an_organiser_who_opens_a_link_keeps_the_desk_and_answers_are_never_misfiled(site):
    client = site.client("boss", "organiser")
    own = json.loads(client.get("/annotate").text.split('id="start-data">')[1].split("</script>")[0])["me"]
    client.get(site.link("guest"))
    assert client.get("/progress").status_code == 200
    client.post("/api/answers", json=[{"id": "a", "item": "6", "words": ["net"]}])
    client.post(
        "/api/answers",
        json=[{"id": "b", "item": "6", "words": ["limpide"]}],
        headers={"x-lexgold-person": own},
    )
    assert (
        site.client("stranger")
        .post("/api/answers", json=ANSWER, headers={"x-lexgold-person": own})
        .status_code
        == 409
    )
    with opened(site.path) as db:
        for name, word in (("guest", "net"), ("boss", "limpide")):
            assert [e.record.typed for e in answers.log.latest(db, people.named(db, name).n)] == [word]


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b"{", 400),
        (b"\xff", 400),
        (b"{}", 400),
        (b"[" * 500_000, 400),
        (b" " * 2**21, 413),
        (b"[" + b"0," * 1000 + b"0]", 413),
    ],
    ids=["cut", "binary", "object", "nested", "large", "many"],
)
def test_a_bad_request_gets_its_cause(clients, content, status):
    reply = clients[1].post("/api/answers", content=content)
    assert reply.status_code == status
    assert reply.json()["error"].keys() >= {"en", "fr"}


def test_an_oversized_upload_is_refused_before_it_is_read(site, clients):
    cookie = "; ".join(
        f"{name}={value}" for name, value in site.client("uploader", "participant").cookies.items()
    )
    headers = f"Host: localhost\r\nCookie: {cookie}\r\nContent-Length: {10**9}"
    head = f"PUT /_stcore/upload_file/a/b HTTP/1.1\r\n{headers}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", site.port), timeout=10) as connection:
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_one_person_cannot_flood_the_server_and_others_go_on(site, clients):
    client, padded = site.client("flood"), b"[]" + b" " * 999_998
    statuses = [client.post("/api/answers", content=padded).status_code for _ in range(guard.BURST // 5)]
    assert (statuses[0], 429 in statuses) == (200, True)
    assert clients[1].post("/api/answers", json=[]).status_code == 200


def test_the_server_listens_on_loopback_alone(site):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", site.port), timeout=5)


def test_signing_out_ends_the_link_that_history_and_open_tabs_keep(site):
    for role in ROLES[1:]:
        link, other_link = site.link(f"leaving {role}", role), site.link(f"leaving {role}", role)
        client, tab = site.client(), site.client()
        client.get(link)
        tab.cookies = dict(client.cookies)
        for ahead in ({"sec-fetch-site": "cross-site"}, {"sec-purpose": "prefetch"}):
            assert client.get("/leave", headers=ahead).status_code == 403
        way_back = re.search(r"http\S+/join/\w+", client.get("/leave").text)[0]
        assert [client.get(link).status_code, client.get("/").status_code, tab.get("/").status_code] == [
            401
        ] * 3
        assert "/join/" not in tab.get("/leave").text
        assert [client.get(kept).status_code for kept in (way_back, other_link)] == [303, 303]


def test_an_organiser_who_tries_a_link_does_not_end_it(site):
    client, link = site.client("trier", "organiser"), site.link("tried", "participant")
    client.get(link)
    client.get("/leave")
    assert client.get("/").status_code == 401
    assert site.client().get(link).status_code == 303


def test_an_organiser_reissues_their_own_link_and_stays_in(site, clients):
    assert [client.post("/reissue").status_code for client in clients[:3]] == [401, 403, 403]
    client, old = site.client(), site.link("careless", "organiser")
    client.get(old)
    new = re.search(r"http\S+/join/\w+", client.post("/reissue").text)[0]
    assert client.get("/").status_code == 200
    assert [site.client().get(link).status_code for link in (old, new)] == [401, 303]


def test_each_start_ends_the_link_of_the_start_before(db):
    invited, first = people.invite(db, ["organiser"], "organiser")[0], people.invite_host(db)
    people.rename(db, first.person, "Ada")
    second = people.invite_host(db)
    assert [bool(people.holder(db, i.token)) for i in (invited, first, second)] == [True, False, True]
    assert second.person.name == "Ada"


def test_serving_a_backup_signs_nobody_out_and_a_moved_campaign_keeps_its_people(site, tmp_path, lexgold):
    boss, annotator = site.client("keeper", "organiser"), site.client("keen")
    lexgold("backup", site.path, tmp_path / "backup.db")
    with Server(tmp_path / "backup.db") as backup:
        assert annotator.get(f"{backup.url}/api/work").status_code == 200
        for client in (boss, annotator):
            client.get(backup.link("only here", "organiser"))
            client.get(f"{backup.url}/leave")
            assert client.get(f"{backup.url}/api/work").status_code == 401
            assert client.get("/api/work").status_code == 200


def test_a_stray_base_path_moves_no_route_past_the_guard(campaign):
    (campaign.parent / ".streamlit").mkdir()
    (campaign.parent / ".streamlit" / "config.toml").write_text('server.baseUrlPath = "widget"')
    with Server(campaign, cwd=campaign.parent) as server:
        team = server.client("team", "participant")
        assert [team.get(f"{base}/_stcore/metrics").status_code for base in ("", "/widget")] == [404, 404]
        assert opens_socket(server, team)
