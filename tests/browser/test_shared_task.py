import json

import pytest
from playwright.sync_api import expect

from annot.task import submissions
from annot.web.desk import menu
from exports.archives import write_zip
from exports.files import File
from tests.browser.steps import (
    all_saved,
    begin,
    choose,
    download,
    drop,
    fill,
    go_to,
    item,
    press,
    settle,
    told,
)
from tests.harem.samples import document
from tests.harness import Server


def attach(page, name, content, nth=0):
    with page.expect_response(lambda response: response.request.method == "PUT"):
        drop(page, name, content, nth)
    expect(page.get_by_test_id("stFileUploader").nth(nth).get_by_role("progressbar")).to_have_count(0)
    settle(page)


def submit(page, name, content, clicks=1):
    attach(page, name, content)
    page.get_by_role("button", name="Submit", exact=True).click(click_count=clicks)


def row(page, text):
    """What a table holds for screen readers."""
    return page.locator("canvas tr", has_text=text).first


def test_a_team_goes_from_link_to_results_with_the_gold_out_of_reach(server, db, bring, visit, lexgold):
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
    submit(team, "runs.zip", write_zip([*members, File("__MACOSX/._run0.txt", b"\0\5")]), clicks=2)
    told(team, "Accepted: team/run0, team/run1")
    expect(team.get_by_text("missing sentences: 5 of 6").first).to_be_visible()
    assert len(submissions.standing(db)) == 5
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
    go_to(desk, "Runs")
    told(desk, "team/run0 — missing sentences")
    choose(desk, "Look at a run", "team/run3")
    desk.get_by_label("Reason, shown to the team").fill("Made by hand.")
    desk.get_by_role("button", name="Withdraw it").dblclick()
    told(desk, "Withdrawn: team/run3")
    team.goto(server.url)
    told(team, "withdrew your run “team/run3”")
    told(team, "Made by hand.")
    fill(team, "Resources used", "none")
    submit(team, "lab.run1", b"frappe.n 1 :: coup\n")
    told(team, "Accepted: team/lab.run1")
    press(desk, "Put it back")
    told(desk, "already has its 5 runs")

    go_to(desk, "Leaderboard")
    expect(row(desk, "Mean annotator")).to_be_attached()
    expect(desk.get_by_text("Computing the baselines")).to_have_count(0, timeout=120_000)
    expect(row(desk, "Walk over synonyms")).to_be_attached()
    choose(desk, "Measure", "oot, scaled")
    press(desk, "Publish the results")
    told(desk, "The results are published")
    submissions.submit(db, None, [File("trial.txt", b"frappe.n 1 :: tir\n")], "")

    for name in (
        name for entry in menu.ORGANISER for name in entry.pages if name in ("runs", "gold", "export")
    ):
        team.goto(f"{server.url}/{menu.address(name)}")
        expect(team.locator("h1")).to_have_text("Submit a run")
    told(team, "results are published")
    team.goto(f"{server.url}/results")
    expect(
        team.get_by_text("Ranked by “oot, scaled” (SemDis rules), against the gold of v1.")
    ).to_be_visible()
    expect(team.get_by_test_id("stVegaLiteChart")).to_contain_text("team/run4")
    expect(team.get_by_test_id("stVegaLiteChart")).not_to_contain_text("trial")
    expect(row(team, "team/run0")).to_contain_text("0.167")  # A third of one sentence's weight, over two.
    assert team.get_by_test_id("stDownloadButton").count() == 0
    assert [frame for frame in received if b"team/run4" in frame]
    assert not [frame for frame in received if b"estocade" in frame]

    press(desk, "Hide the results")
    told(desk, "Submissions stay closed")
    team.goto(server.url)
    told(team, "have been shown to the teams")
    go_to(desk, "Runs")
    press(desk, "Let the teams submit again")
    told(desk, "can submit again")


def test_a_benchmark_is_ranked_under_its_own_rules_in_every_view(tmp_path, visit, lexgold):
    rows = [f"The {word} dog ran.\t{word}" for word in ("big", "old", "shy")]
    (tmp_path / "tsar.tsv").write_text("".join(f"{line}\tlarge\tlarge\taged\n" for line in rows))
    lexgold("new", tmp_path / "c.db", tmp_path / "tsar.tsv", "--language", "en", "--forms", "typed")
    lexgold("import", "gold", tmp_path / "c.db", tmp_path / "tsar.tsv", "--name", "official")
    with Server(tmp_path / "c.db") as server:
        desk = visit(server.link("boss", "organiser"))
        go_to(desk, "Runs")
        submit(desk, "one.tsv", f"{rows[2]}\tshy\taged\n".encode())
        told(desk, "Accepted: one")
        submit(desk, "two.jsonl", b'{"id": 1, "substitutes": ["large"]}\n{"id": 2, "substitutes": ["large"]}')
        told(desk, "Accepted: two")
        go_to(desk, "Leaderboard")
        expect(desk.get_by_text("How often the first guess is in the gold.")).to_be_visible()
        expect(row(desk, "one")).to_contain_text("0.333")
        desk.get_by_text("By group of sentences").click()
        choose(desk, "Group by", "Target word")
        expect(desk.get_by_test_id("stVegaLiteChart")).to_contain_text("shy")
        desk.get_by_text("Two runs").click()
        expect(desk.get_by_text("Paired test over target words: p = 1.0000")).to_be_visible()
    assert "Traceback" not in server.output()


def test_the_harem_scenario_survives_a_change_of_language(server, visit):
    desk = visit(server.link("boss", "organiser"))
    go_to(desk, "HAREM scorer")
    attach(desk, "gold.sgml", document("[Lisboa] e [Porto] e [Ana/PESSOA:INDIVIDUAL]").encode())
    attach(desk, "run.sgml", document("[Lisboa] e Porto e Ana").encode(), 1)
    choose(desk, "Inventory", "MiniHAREM")
    fill(desk, "Only these categories and types", "LOCAL")
    desk.get_by_text("Relative scenario").click()
    desk.get_by_text("List the alignments").click()
    expect(row(desk, "Porto")).to_contain_text("missing")
    before = download(desk, "Ida2Sem")
    assert b"selectivo relativo" in before
    assert b"mini" in before
    press(desk, "Français")
    expect(desk.get_by_text("Inventaire")).to_be_visible()
    expect(desk.get_by_role("combobox", name="Mesure")).to_have_value("Catégories")
    choose(desk, "Mesure", "Types")
    assert download(desk, "Ida2Sem") == before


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

        lexgold("export", "graded", semdis, "-o", tmp_path / "graded.txt")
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
