import json

import pytest

from annot.campaign import settings
from annot.errors import Refusal
from annot.gold.graded import Grading
from annot.reports import releasing
from annot.rounds import holds
from annot.rounds.outlook import outlook
from annot.rounds.round import ANSWERS, RATINGS, current
from annot.task import pooling, submissions
from exports.files import File
from tests.rounds.conftest import Page

TEN = "frappe.n 1 :: coup ; but ; essai ; balle ; botte ; choc ; jet ; lancer ; volée ; estoc\n"


@pytest.fixture
def plan(db, bring):
    bring(["z,1,tir", "z,5,s'emparer"])
    releasing.freeze(db, "v1")

    def of(text, depth=10):
        submissions.submit(db, None, [File("run.txt", text.encode())], "")
        return pooling.plan(db, "v1", pooling.run_names(db), depth)

    return of


def test_the_pool_is_mapped_lemmatised_and_free_of_repeats_and_of_the_target(db, plan):
    first = plan(
        "frappe.n 1 :: coups ; coup ; frappes ; ... ; Tirs ; deep\nsaisir.v 5 :: se emparer ; prend\n", 5
    )
    assert first.new == [(1, "coup"), (1, "tir"), (5, "emparer"), (5, "prendre")]
    assert first.hours == pytest.approx(4 * 3 * pooling.ASSUMED_SECONDS / 3600)
    pooling.open_round(db, first)
    assert plan("frappe.n 1 :: coup ; but\n", 5).new == [(1, "but")]


def test_what_was_previewed_is_added_and_its_depth_remembered(db, plan):
    previewed = plan(TEN, 2)
    plan("frappe.n 2 :: coup\n")
    assert (pooling.open_round(db, previewed), pooling.open_round(db, previewed)) == (4, 0)
    assert (len(Grading.load(db).pool), settings.change(db).pool_depth) == (4, 2)


def test_a_guess_can_earn_the_rating_of_its_lemma(db, plan, pages, campaign, lexgold, tmp_path):
    planned = plan("frappe.n 1 :: Buts ; frappes\n")
    pooling.open_round(db, planned)
    pages("a")[0].rate("1", "but", 3)
    lexgold("export", "graded", campaign, "-o", tmp_path / "graded.txt")
    (tmp_path / "run.txt").write_text("frappe.n 1 :: Buts ; frappes\n")
    scored = lexgold(
        "score", "-g", tmp_path / "graded.txt", tmp_path / "run.txt", "--lemmatise", "fr", "--json"
    )
    assert json.loads(scored.stdout)[0]["best"] == 1


def test_the_two_rounds_are_never_open_together(db, plan, campaign, lexgold):
    with pytest.raises(Refusal, match="nothing to rate"):
        RATINGS.set_state(db, "open")
    pooling.open_round(db, plan(TEN))
    assert (ANSWERS.state(settings.change(db)), current(db)) == ("closed", RATINGS)
    lexgold("set", campaign, "answers-round", "open")
    assert (RATINGS.state(settings.change(db)), current(db)) == ("paused", ANSWERS)
    lexgold("set", campaign, "answers-round", "shut", ok=False)


def test_each_pair_gets_its_raters_each_in_their_own_order(db, plan, pages):
    pooling.open_round(db, plan(TEN))
    orders = set()
    for page in pages(*"abcd"):
        coming = page.to_do()
        orders.add(tuple(task.substitute for task in coming if task.item == "1"))
        for task in coming:
            page.rate(task.item, task.substitute, 2)
    assert len(orders) == 4  # Three orders, and nothing for the fourth.
    assert {pair.ratings for pair in Grading.load(db).pool} == {3}


def test_ratings_still_wanted_reach_zero_when_no_rater_can_give_more(db, plan, pages):
    pooling.open_round(db, plan("frappe.n 1 :: coup\n"))
    raters = pages(*"abc")
    assert outlook(db, RATINGS).left == 9
    for page in raters:
        for task in page.to_do():
            page.rate(
                task.item, task.substitute, None if task.substitute == "coup" and page is raters[0] else 3
            )
    found = outlook(db, RATINGS)
    assert (found.left, found.lacking, found.more_people) == (0, 1, 1)
    assert [task.substitute for task in pages("d")[0].to_do()] == ["coup"]


def test_a_raters_quota_holds_and_a_stale_page_replaces_no_rating(db, plan, pages):
    pooling.open_round(db, plan(TEN))
    settings.change(db, per_person=4)
    (a,) = pages("a")
    coming = a.to_do()
    assert (len(coming), a.work().total) == (4, 4)
    for task in coming:
        a.rate(task.item, task.substitute, 3)
    Page(db, a.person).rate(coming[0].item, coming[0].substitute, 0)
    extra = pooling.unrated(db).iloc[0]
    a.rate(extra["item"], extra["substitute"], 1)
    assert holds.table(db, RATINGS)[["held", "standing", "reason"]].values.tolist() == [
        ["0", "3", "unseen"],
        ["1", "", "quota"],
    ]
    assert (a.work().stage, {pair.mean for pair in Grading.load(db).pool}) == ("finished", {3, None})


def test_a_held_answer_is_still_told_in_the_second_round(db, plan, pages):
    (a,) = pages("a")
    a.work()
    pooling.open_round(db, plan(TEN))
    a.answer("1", "tir", age=-1)
    assert [(held.round, held.reason) for held in a.work().held] == [(ANSWERS, "late")]


def test_unrated_pairs_can_be_removed_and_a_rating_on_its_way_is_not_lost(db, plan, pages):
    pooling.open_round(db, plan(TEN))
    (a,) = pages("a")
    a.work()
    shown = pooling.unrated(db)["pair"].tolist()
    a.rate("1", "coup", 3)
    assert pooling.remove(db, shown) == len(shown) - 1
    assert a.to_do() == []
    a.rate("1", "but", 2)
    assert {pair.substitute: pair.mean for pair in Grading.load(db).pool} == {"coup": 3, "but": 2}
