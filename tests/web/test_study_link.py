"""The public study link, over HTTP."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from annot.campaign import groups, people, settings, study_link
from annot.errors import Refusal
from annot.rounds import ending, enrolment, payment
from annot.rounds.round import ANSWERS, RATINGS
from annot.web.guard import Allowance
from db import enrolments
from db.connection import now

QUESTIONS = "First language?\n- French\n- Another *\n\nWhere <b>do</b> you live?"
ANSWER = [{"id": "x", "item": "1", "words": ["estocade"]}]


def submit(client, link, **typed):
    hidden = dict(re.findall(r'type="hidden" name="(ticket|version)" value="(\w*)"', client.get(link).text))
    return client.post(link, data=hidden | typed)


def link_of(server, lexgold, *options):
    return lexgold("study", server.path, *options).stdout.splitlines()[-1]


def test_a_class_enters_by_name_and_no_name_opens_anothers_work(server, db, lexgold):
    link, marie, namesake = link_of(server, lexgold, "--places", 3), server.client(), server.client()
    for _ in range(5):
        assert "set-cookie" not in server.client().get(link).headers
    assert enrolments.places_taken(db) == 0
    assert "give your name" in submit(marie, link, name=" ").text
    assert submit(marie, link, name="Marie").headers["location"] == "/annotate"
    marie.post("/api/answers", json=ANSWER)
    assert marie.get(link).headers["location"] == "/annotate"
    marie.post(link, data={"name": "Marie"})
    submit(namesake, link, name="marie")
    assert (marie.get("/api/work").json()["done"], namesake.get("/api/work").json()["done"]) == (1, 0)

    twice = {"name": "Paul", "ticket": people.new_token()}  # A double click, sent before any cookie came.
    clicks = [server.client(), server.client()]
    assert [client.post(link, data=twice).status_code for client in clicks] == [303, 303]
    assert dict(clicks[0].cookies) == dict(clicks[1].cookies)
    assert [person.name for person in people.everyone(db)] == ["Marie", "marie (2)", "Paul"]
    assert "places in this study are taken" in server.client().get(link).text

    link_of(server, lexgold, "--places", 9, "--close")
    assert "not taking new people" in submit(server.client(), link, name="Late").text
    assert marie.get(link).status_code == 303
    fresh = link_of(server, lexgold, "--open", "--replace")
    assert [submit(server.client(), at, name="Late").status_code for at in (link, fresh)] == [404, 303]
    assert marie.get("/api/work").status_code == 200


def test_a_rush_takes_no_more_places_than_there_are(server, db, lexgold):
    link, clients = link_of(server, lexgold, "--places", 7), [server.client() for _ in range(20)]
    with ThreadPoolExecutor(20) as pool:
        statuses = list(pool.map(lambda client: client.post(link, data={"name": "X"}).status_code, clients))
    assert sorted(statuses) == [303] * 7 + [403] * 13
    assert len({person.name for person in people.everyone(db)}) == enrolments.places_taken(db) == 7


def test_a_platforms_id_resumes_elsewhere_without_showing_or_changing_answers(server, db, lexgold):
    link = link_of(server, lexgold, "--places", 1, "--param", "prolific")
    for query in ("", "?PROLIFIC_PID={{%PROLIFIC_PID%}}"):
        assert "lacks your participant id" in submit(server.client(), link + query).text
    laptop, phone, link = server.client(), server.client(), f"{link}?PROLIFIC_PID=5f3a&STUDY_ID=1"
    submit(laptop, link)
    laptop.post("/api/answers", json=ANSWER)
    assert "Welcome back" in phone.get(link).text
    submit(phone, link)
    assert phone.get("/api/work").json()["done"] == 1
    assert all("estocade" not in phone.get(path).text for path in ("/annotate", "/api/work?all"))
    phone.post("/api/answers", json=[{"id": "y", "item": "1", "words": ["tir"]}])
    assert lexgold("export", "gold", server.path).stdout == "frappe.n 1 ::  estocade 1;\n"
    assert "estocade" in laptop.get("/api/work?all").text

    way_back = re.search(r"http\S+/join/\w+", phone.get("/leave").text)[0]
    phone.get(way_back)
    assert "estocade" not in phone.get("/api/work?all").text
    assert "are taken" in laptop.get(link.replace("5f3a", "other")).text
    lexgold("revoke", server.path, "5f3a")
    assert "ended your access" in submit(server.client(), link).text


def test_consent_and_questions(server, db):
    settings.change(db, completion_code="DONE", return_url="https://platform.example/end?cc=DONE")
    study = study_link.change(
        db,
        places=1,
        param="id",
        consent="I <agree>.",
        questions=study_link.read_questions(QUESTIONS),
        no_consent_code="NO",
        screened_out_code="OUT",
        group=groups.ensure(db, "crowd").n,
    )
    link, client = study_link.link(study, server.url), server.client()
    page = client.get(f"{link}?id=w1").text
    assert html.escape("I <agree>.") in page
    assert not re.search("<b>|DONE|OUT|\\*</label>", page)

    assert "end?cc=NO" in client.post(f"{link}?id=declines", data={"decline": "1"}).text
    assert (people.everyone(db), dict(client.cookies)) == ([], {})
    assert "every question" in submit(client, f"{link}?id=w1", reply0="Breton", reply1="Brest").text

    turned_away = submit(client, f"{link}?id=w1", reply0="Another", reply1="Graz").text
    assert ("end?cc=OUT" in turned_away, "DONE" in turned_away) == (True, False)
    assert "OUT" in submit(server.client(), f"{link}?id=w1", reply0="French", reply1="Graz").text
    assert client.get("/api/work").json()["tasks"] == []

    stale = re.search(r'name="version" value="(\w+)"', page)[1]
    study_link.change(db, consent="I agree to more.")
    replies = {"reply0": "French", "reply1": "Brest"}
    assert "just changed" in server.client().post(f"{link}?id=w2", data={"version": stale, **replies}).text
    began = now()
    assert submit(server.client(), f"{link}?id=w2", **replies).status_code == 303
    entered = enrolments.by_platform_id(db, "w2")
    assert (entered.consent, began <= entered.entered_at <= now()) == (2, True)
    assert people.named(db, "w2").group == "crowd"
    assert list(enrolments.replies(db)[entered.person].values()) == ["French", "Brest"]
    assert server.client().post(f"{link}?id=w3", content=b"x" * 2**18).status_code == 413


def test_a_worker_in_the_second_round_goes_from_the_link_through_a_quota_to_the_code(
    server, db, bring, lexgold
):
    bring([f"earlier,1,{word},3" for word in ("tir", "coup", "but")], "ratings")
    RATINGS.set_state(db, "open")
    settings.change(db, per_person=2, completion_code="DONE")
    worker = server.client()
    submit(worker, link_of(server, lexgold, "--places", 1, "--param", "prolific") + "?PROLIFIC_PID=w1")
    work = worker.get("/api/work").json()
    assert (work["round"], work["total"]) == ("ratings", 2)
    for item, word, _ in work["tasks"]:
        assert worker.post("/api/ending").json() == {}
        worker.post("/api/ratings", json=[{"id": word, "item": item, "substitute": word, "rating": 2}])
    assert worker.post("/api/ending").json()["url"] == f"{PROLIFIC}DONE"
    assert enrolments.by_platform_id(db, "w1").outcome == "completed"


@pytest.mark.parametrize(
    ("state", "minutes", "code", "expected"),
    [
        ("closed", 0, "DONE", ["DONE", "NONE"]),
        ("paused", 4, "DONE", [None, None]),
        ("paused", 6, "DONE", ["NONE", "NONE"]),
        ("paused", 6, "", [None, None]),  # A class has no code to leave with, and is still awaited.
    ],
)
def test_a_round_that_stops_strands_no_worker(server, db, state, minutes, code, expected):
    settings.change(db, completion_code=code)
    study = study_link.change(db, places=2, param="id", no_work_code=code and "NONE")
    workers = [server.client(), server.client()]
    for n, worker in enumerate(workers):
        submit(worker, f"{study_link.link(study, '')}?id=w{n}")
    workers[0].post("/api/answers", json=ANSWER)
    ANSWERS.set_state(db, state)
    db.execute("UPDATE enrolments SET seen_at = seen_at - ?", [minutes * 60_000])
    db.execute("UPDATE workers SET active = active - ?", [minutes * 60_000])
    assert [worker.post("/api/ending").json().get("code") for worker in workers] == expected
    assert [bool(entered.outcome) for entered in enrolments.every(db)] == list(map(bool, expected))
    ANSWERS.set_state(db, "open")
    assert workers[0].get("/api/work").json()["stage"] == "work"


def enter(db, worker):
    token = enrolment.enter(db, study_link.current(db).token, {"id": worker}, None, enrolment.Form("", []))
    return people.holder(db, token)


def test_an_abandoned_place_is_freed_and_a_finished_one_never(db, monkeypatch):
    study_link.change(db, places=2, param="id")
    idler, finisher = enter(db, "idler"), enter(db, "finisher")
    ending.finish(db, finisher, "completed")
    with pytest.raises(Refusal, match="are taken"):
        enter(db, "third")
    monkeypatch.setattr(enrolment, "now", lambda: now() + 61 * 60_000)
    enter(db, "third")
    assert ending.turned_away(db, idler).outcome == "abandoned"
    for late in ("fourth", "idler"):
        with pytest.raises(Refusal, match="are taken"):
            enter(db, late)
    study_link.change(db, places=3)
    assert enter(db, "idler").n == idler.n
    assert (ending.turned_away(db, idler), enrolments.places_taken(db)) == (None, 3)


SONA = "https://lab.sona-systems.com/webstudy_credit.aspx?experiment_id=1&credit_token=ab&survey_code="
PROLIFIC = "https://app.prolific.com/submissions/complete?cc="


@pytest.mark.parametrize(
    ("param", "code", "url", "outcome", "expected"),
    [
        ("prolific", "C1", "", "completed", ("C1", PROLIFIC + "C1")),
        ("prolific", "", PROLIFIC + "C1", "completed", ("C1", PROLIFIC + "C1")),
        ("prolific", "", PROLIFIC + "C1", "failed_practice", ("OUT", PROLIFIC + "OUT")),
        ("prolific", "C1", PROLIFIC + "C1", "no_work", ("C1", PROLIFIC + "C1")),
        ("prolific", "C1", PROLIFIC + "C1", "no_consent", ("", "")),
        ("sona", "", SONA + "XXXX", "completed", ("", SONA + "30%2B1")),
        ("sona", "", SONA + "XXXX", "screened_out", ("OUT", "")),
        ("cloudresearch", "C1", "https://platform.example/done", "screened_out", ("OUT", "")),
    ],
)
def test_only_the_work_earns_the_completion_code_and_its_address(db, param, code, url, outcome, expected):
    settings.change(db, completion_code=code, return_url=url)
    study_link.change(db, places=1, param=param, screened_out_code="OUT")
    assert ending.ending(db, outcome, "30+1")[2:] == expected


def test_failing_the_practice_is_final_and_frees_the_place(db):
    study_link.change(db, places=1, param="id")
    person = enter(db, "w1")
    ending.finish(db, person, "failed_practice")
    assert ending.finish(db, person, "completed").outcome == "failed_practice"
    assert enter(db, "w2")


@pytest.mark.parametrize("text", ["- Yes", "Age?\nAge?", "Age?\n- 1 *\n- 2*", "Age?\nUnder 18 *", "Age?\n-"])
def test_questions_that_cannot_work_are_refused(text):
    with pytest.raises(Refusal):
        study_link.read_questions(text)


def test_a_form_stores_its_own_edits_and_not_over_anothers(db):
    seen = study_link.setup(db)
    study_link.change_setup(db, seen, places=5, questions=QUESTIONS, per_person=3)
    study_link.change_setup(db, seen, completion_code="C1")
    with pytest.raises(settings.Overtaken):
        study_link.change_setup(db, seen, places=6)
    stored = study_link.setup(db)
    assert [stored[name] for name in ("places", "questions", "per_person")] == [5, QUESTIONS, 3]


def test_an_allowance_limits_each_address_alone():
    allowance = Allowance(3, 1e-6)
    assert [allowance.spend("hall") for _ in range(4)] == [True, True, True, False]
    assert allowance.spend("elsewhere")


def test_the_lists_to_approve_and_to_pay():
    rows = [
        ("good", "completed", 10, 0, 2, []),
        ("odd", "completed", 10, 0, 2, ["too fast"]),
        ("late", "no_work", 0, 0, 0, []),
        ("left", "abandoned", 1, 2, 0, []),
        ("cheat", "excluded", 10, 0, 2, ["too fast"]),
        ("other", "screened_out", 0, 0, 0, []),
    ]
    table = pd.DataFrame(rows, columns=["id", "state", "answers", "ratings", "checks", "flags"])
    assert (payment.to_approve(table), payment.to_look_at(table)) == (["good", "late"], ["odd"])
    assert payment.to_pay(table) == ["good", "odd", "late", "left"]
    assert payment.to_pay(table, "0,035") == ["good,0.42", "odd,0.42", "left,0.11"]
    with pytest.raises(Refusal):
        payment.to_pay(table, "5p")
