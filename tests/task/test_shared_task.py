import itertools

import pytest

from annot.campaign import people, settings
from annot.errors import FileError, Refusal
from annot.gold import editions, releases
from annot.gold.counted import Study
from annot.gold.graded import Grading, by_count
from annot.review import decisions
from annot.rounds import pooling, saving
from annot.rounds.tasks import current_round, to_rate
from annot.task import leaderboard, submissions
from db import runs, sentences
from exports.archives import write_zip
from exports.files import File


def run(*guesses, name="run.txt"):
    return File(name, f"frappe.n 1 :: {' ; '.join(guesses)}\n".encode())


@pytest.fixture
def team(db):
    return people.invite(db, ["team"], "participant")[0].person


def test_only_valid_runs_use_up_the_allowance_and_an_archive_is_all_or_nothing(db, team):
    settings.change(db, max_runs=2)
    with pytest.raises(FileError, match="line 1"):
        submissions.submit(db, team, [File("run.txt", b"examen.n 1 :: tir\n")], "none")
    archive = File("runs.zip", write_zip([run(word, name=f"{word}.txt") for word in ("tir", "coup", "but")]))
    with pytest.raises(Refusal, match="may submit 2"):
        submissions.submit(db, team, [archive], "none")
    assert runs.every(db) == []
    assert [a.name for a in submissions.submit(db, team, [run("tir"), run("coup")], "none")] == [
        "team/run",
        "team/run (2)",
    ]
    submissions.set_withdrawn(db, runs.every(db)[0], True)
    submissions.submit(db, team, [run("but")], "none")
    assert runs.upload_data(db, runs.every(db)[-1]) == run("but").data


def test_a_run_needs_its_resources_and_is_taken_once(db, team):
    with pytest.raises(Refusal, match="resources"):
        submissions.submit(db, team, [run("tir")], " ")
    submissions.submit(db, team, [run("tir")], "none")
    with pytest.raises(Refusal, match="same guesses"):
        submissions.submit(db, team, [run("tir", name="again.txt")], "none")


def test_what_a_participant_is_told_does_not_depend_on_the_gold(db, team, bring):
    before = submissions.submit(db, team, [run("Tir", "se emparer")], "none")[0].warnings
    bring(["a,1,tir"])
    assert submissions.submit(db, team, [run("Tir", "coup")], "none")[0].warnings == before


def test_the_deadline_is_in_the_campaigns_time_zone_and_binds_participants_only(db, team):
    current = settings.change(db, deadline="2020-07-01 12:00", time_zone="America/Montreal")
    assert settings.deadline(current).isoformat() == "2020-07-01T12:00:00-04:00"
    with pytest.raises(Refusal, match=r"2020-07-01 12:00 \(America/Montreal"):
        submissions.submit(db, team, [run("tir")], "none")
    assert submissions.submit(db, None, [run("tir")], "")


def test_ceilings_have_no_rank_and_equal_runs_share_one(db, bring):
    bring(["a,1,tir;coup", "b,1,tir", "a,3,zzz"])
    settings.change(db, bundled_thesaurus=False)
    submissions.submit(
        db, None, [run("tir", name="x"), run("tir", "but", name="y"), run("coup", name="z")], ""
    )
    entries = leaderboard.score_all(leaderboard.contestants(db), editions.Live.load(db), False)
    found = [(s.entry.run.name, s.rank, s.value) for s in leaderboard.standings(entries, "best")]
    assert found == [
        ("context-blind", None, pytest.approx(5 / 6)),
        ("perfect", None, pytest.approx(5 / 6)),
        ("x", 1, 1 / 3),
        ("y", 1, 1 / 3),
        ("z", 3, 1 / 6),
    ]


def test_an_annotator_is_scored_without_their_own_answers(db, bring):
    bring(["a,1,coup;tir", "b,1,tir", "c,1,tir;coup", "a,2,but"])
    scores = {
        s.run: (s.figures.items, s.figures.best, s.figures.oot)
        for s in leaderboard.annotators_against_others(Study.load(db))
    }
    assert scores == {"a": (1, 1 / 3, 1.0), "b": (1, 0.5, 0.5), "c": (1, 2 / 3, 1.0)}


@pytest.fixture
def pool(db, bring):
    bring(["a,1,tir", "a,5,s'emparer"])
    releases.freeze(db, "v1")

    def add(text, depth=10):
        submissions.submit(db, None, [File("run.txt", text.encode())], "")
        plan = pooling.plan(
            db, editions.release(db, "v1"), [submissions.load(db, r) for r in runs.every(db)], depth
        )
        pooling.open_round(db, plan)
        return plan

    return add


def test_the_pool_is_mapped_lemmatised_and_free_of_repeats_and_of_the_target(db, pool):
    plan = pool(
        "frappe.n 1 :: coups ; coup ; frappes ; ... ; Tirs ; deep\nsaisir.v 5 :: se emparer ; prend\n",
        depth=5,
    )
    assert plan.new == {1: {"coup", "tir"}, 5: {"emparer", "prendre"}}
    assert plan.hours == pytest.approx(4 * 3 * pooling.ASSUMED_SECONDS / 3600)
    assert pool("frappe.n 1 :: coup ; but\n", depth=5).new == {1: {"but"}, 5: set()}


def test_the_two_rounds_are_never_open_together(db, pool):
    pool("frappe.n 1 :: coup\n")
    assert (settings.change(db).answers_round, current_round(db)) == ("closed", "ratings")
    assert (settings.change(db, answers_round="open").ratings_round, current_round(db)) == (
        "paused",
        "answers",
    )


def test_each_pair_gets_its_raters_each_in_their_own_order(db, pool):
    pool("frappe.n 1 :: coup ; but ; essai ; balle ; botte ; choc ; jet ; lancer ; volée ; estoc\n")
    raters, ids, orders = (
        [i.person for i in people.invite(db, list("wxyz"), "annotator")],
        itertools.count(),
        set(),
    )
    for rater in raters:
        tasks = to_rate(db, rater).tasks
        orders.add(tuple(task.substitute for task in tasks if task.sentence.id == "1"))
        entries = [
            {"id": str(next(ids)), "item": t.sentence.id, "substitute": t.substitute, "rating": 2}
            for t in tasks
        ]
        for entry in entries:
            if (rater.name, entry["substitute"]) == ("w", "estoc"):
                entry["rating"] = None  # Someone else must then rate it.
        saving.receive(db, "ratings", rater, entries)
    assert {pair.ratings for pair in Grading.load(db).pool} == {3}
    assert len(orders) == 4
    assert ("estoc",) in orders


def test_the_leaderboard_tells_how_much_of_a_run_was_rated_and_how_the_ranking_moves(db, bring):
    bring(["a,1,tir;essai", "b,1,tir"])
    bring(["a,1,tir,1", "a,1,essai,2", "a,1,coup,3", "a,1,pomme,0"], "ratings")
    settings.change(db, bundled_thesaurus=False)
    submissions.submit(db, None, [run("tir", "pomme", "but", "jet"), run("essai"), run("coup")], "")
    live, field = editions.Live.load(db), leaderboard.contestants(db)
    counted, graded = (leaderboard.score_all(field, live, flag) for flag in (False, True))
    assert leaderboard.rated_shares(db, live, graded[:3]) == [0.5, 1.0, 1.0]
    assert leaderboard.ranking_change(counted, graded, "best") == -1
    assert by_count(live.pool(), live.gold()) == [(0, 1.5, 2), (1, 2.0, 1), (2, 1.0, 1)]


def test_a_run_sent_while_a_sentence_is_withdrawn_keeps_that_line_for_earlier_releases(db, team, bring):
    bring(["a,1,tir", "a,3,test"])
    releases.freeze(db, "v1")
    decisions.on_sentence(db, team, sentences.find(db, "3"), withdraw=True)
    sent = File("run.txt", b"frappe.n 1 :: tir\nexamen.n 3 :: test\n")
    assert not any("unknown" in w.text() for w in submissions.submit(db, team, [sent], "none")[0].warnings)
    first = leaderboard.score_all(leaderboard.contestants(db), editions.release(db, "v1"), graded=False)[0]
    assert (first.run.name, first.score.figures.best) == ("team/run", 1)
