import json

import pytest
from playwright.sync_api import expect

from annot.web.desk.pages import ORGANISER
from exports.archives import write_zip
from exports.files import File
from tests.browser.steps import all_saved, begin, download, drop, fill, go_to, item, press, settle, told
from tests.harness import Server


def submit(page, name, content):
    drop(page, name, content)
    expect(page.get_by_role("button", name="Submit", exact=True)).to_be_enabled()
    settle(page)
    page.get_by_role("button", name="Submit", exact=True).click()


def test_a_participant_goes_from_link_to_results_with_the_gold_out_of_reach(server, bring, visit, lexgold):
    bring(["a,1,estocade;tir", "b,1,estocade", "a,3,épreuve"])
    lexgold("release", server.path, "v1")
    lexgold("set", server.path, "deadline", "2999-01-31 23:59")
    team, received = visit("data:,"), []
    team.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    team.goto(server.link("team", "participant"))
    expect(team.get_by_text("2999-01-31 23:59 Europe/Paris (UTC+0100)")).to_be_visible()
    assert "<head>frappe</head>" in team.request.get(f"{server.url}/sentences.xml").text()

    fill(team, "Resources used", "a thesaurus")
    submit(team, "run.txt", b"frappe.n 1 :: tir\nexamen.n 2 :: test\n")
    told(team, "line 2: the target of sentence “2” is")
    team.reload()
    fill(team, "Resources used", "a thesaurus")
    members = [File(f"run{n}.txt", f"frappe.n 1 :: tir ; mot{n}\n".encode()) for n in range(5)]
    submit(team, "runs.zip", write_zip([*members, File("__MACOSX/._run0.txt", b"\0\5")]))
    told(team, "Accepted: team/run0, team/run1")
    expect(team.get_by_text("missing sentences: 5 of 6").first).to_be_visible()
    submit(team, "sixth.txt", b"frappe.n 1 :: coup\n")
    told(team, "may submit 5 runs")
    go_to(team, "Results")
    told(team, "not published")
    assert not [frame for frame in received if b"best" in frame and b"oot" in frame]

    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "Export")
    with desk.expect_download() as gold:
        press(desk, "Gold file")
    assert desk.request.get(gold.value.url).status == 200
    assert team.request.get(gold.value.url).status == 403
    go_to(desk, "Leaderboard")
    press(desk, "Publish the results")
    told(desk, "Participants see")

    for view in (view for views in ORGANISER.values() for view in views):
        team.goto(f"{server.url}/{view.name}")
        expect(team.locator("h1")).to_have_text("Submit a run")
    told(team, "results are published")
    team.goto(f"{server.url}/results")
    expect(team.get_by_test_id("stVegaLiteChart")).to_contain_text("team/run4")
    row = team.locator("canvas tr", has_text="team/run0")  # What the grid holds for screen readers.
    expect(row).to_contain_text("0.1666")  # A third of one sentence's weight, over two sentences.
    assert team.get_by_test_id("stDownloadButton").count() == 0
    assert [frame for frame in received if b"team/run4" in frame]
    assert not [frame for frame in received if b"estocade" in frame]


def test_real_runs_are_pooled_rated_through_a_restart_and_scored_on_the_graded_gold(
    tmp_path, semdis, data, visit, lexgold
):
    folder = data / "semdis2014"
    lexgold("import", "gold", semdis, folder / "semdis2014_lexsub_gold.txt", "--name", "official")
    with Server(semdis) as server:
        desk = visit(server.link("boss", "organiser"))
        go_to(desk, "Runs")
        submit(
            desk,
            "runs.zip",
            write_zip([File(path.name, path.read_bytes()) for path in (folder / "runs").iterdir()]),
        )
        told(desk, "Accepted")
        go_to(desk, "Pool")
        fill(desk, "Guesses from each run", "2")
        assert int(desk.get_by_test_id("stMetricValue").first.inner_text().replace(",", "")) > 2152
        press(desk, "open the round")
        told(desk, "Pairs added")

        page = begin(visit(server.link("rater")))
        protocol, sentence, words = page.context.new_cdp_session(page), item(page), []

        def rate(key, code):
            words.append(page.locator("#candidate").inner_text())
            protocol.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})

        rate("1", "Digit1")
        page.keyboard.press("ArrowUp")
        page.keyboard.press("3")  # On second thoughts.
        server.kill()
        rate("é", "Digit2")  # AZERTY, without Shift.
        rate("à", "Digit0")
        expect(page.locator("#unsent")).to_contain_text("unsent")
        server.start()
        rate("x", "KeyX")
        rate("1", "Numpad1")
        page.keyboard.press("7")  # Not on the scale.
        all_saved(page)
        expect(page.locator("#count")).to_contain_text("5 /")
        assert (item(page), len(set(words))) == (sentence, 5)

        desk.goto(f"{server.url}/ratings")
        (tmp_path / "graded.txt").write_bytes(download(desk, "Graded gold file"))
    head, _, entries = (tmp_path / "graded.txt").read_text(encoding="utf-8").partition(" :: ")
    assert entries == f"{words[0]} 3.0; {words[1]} 2.0; {words[4]} 1.0;\n"
    (tmp_path / "run.txt").write_text(f"{head} :: {words[1]} ; {words[2]} ; {words[0]}\n", encoding="utf-8")
    (score,) = json.loads(
        lexgold("score", "-g", tmp_path / "graded.txt", tmp_path / "run.txt", "--json").stdout
    )
    # The run earns 2, 0 and 3, out of 6. GAP: (2/1 + 5/3) over the ideal 3/1 + 5/2 + 6/3.
    assert [score[name] for name in ("best", "oot", "best_norm", "gap")] == pytest.approx(
        [2 / 6, 5 / 6, 2 / 3, 22 / 45]
    )


def test_a_rater_with_too_few_ratings_to_trust_rho_is_named(bring, server, visit):
    regulars = [f"{name},1,mot{n},{n % 4}" for name in ("ana", "bob") for n in range(20)]
    bring([*regulars, "passer-by,1,mot0,3", "passer-by,1,mot3,0"], "ratings")
    desk = visit(server.link("boss", "organiser"))
    settle(desk)
    go_to(desk, "Ratings")
    told(desk, "Under 20 ratings: passer-by.")
