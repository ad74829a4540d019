import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot.campaign import groups, people, settings
from annot.review import decisions
from annot.rounds import assignment, progress
from annot.rounds.outlook import outlook
from annot.rounds.round import ANSWERS
from db import sentences, workers
from db.connection import now, writing


@pytest.fixture
def later(monkeypatch):
    return lambda minutes: monkeypatch.setattr(assignment, "now", lambda: now() + minutes * 60_000)


def coverage(db):
    return outlook(db, ANSWERS).coverage


@given(st.lists(st.sampled_from([1, 1, 1, 2, 2, 3, 4]), max_size=40), st.text(max_size=5))
def test_an_order_holds_every_sentence_and_keeps_a_target_apart_wherever_it_can(targets, seed):
    order = assignment.own_order(targets, seed)
    assert sorted(order) == list(range(1, len(targets) + 1))
    commonest = max(Counter(targets).values(), default=0)
    neighbours = sum(targets[a - 1] == targets[b - 1] for a, b in itertools.pairwise(order))
    assert neighbours == max(0, 2 * commonest - len(targets) - 1)


def test_orders_are_stable_personal_and_well_spread():
    targets = [n // 10 for n in range(300)]
    order = assignment.own_order(targets, "a")
    assert order == assignment.own_order(targets, "a") != assignment.own_order(targets, "b")
    assert len({targets[n - 1] for n in order[:30]}) == 30


@pytest.mark.parametrize("per_item", [0, 1])
def test_a_skipped_sentence_comes_back_last_and_a_reported_one_does_not(db, pages, per_item):
    settings.change(db, per_item=per_item)
    (a,) = pages("a")
    first, second, third, *rest = a.items()
    a.answer(first, kind="skip")
    a.answer(second, kind="report")
    a.answer(third)
    assert (sorted(a.items()[:-1]), a.items()[-1]) == (sorted(rest), first)
    assert (a.work().done, a.work().total) == (2, 6)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("quota", [0, 13])
def test_each_sentence_gets_its_answers_and_no_more_whoever_comes_and_goes(
    db, pages, boss, more_sentences, seed, quota
):
    more_sentences(30)
    settings.change(db, per_item=2, per_person=quota)
    crowd, chance = pages(*"abcdefgh"), random.Random(seed)
    for step in itertools.count():
        if step == 25:
            decisions.exclude(db, boss, [crowd.pop().person])
        if not (busy := [(page, items) for page in crowd if (items := page.items())]):
            break
        page, items = chance.choice(busy)
        if chance.random() < 0.2:
            assignment.leave(db, page.person)
        else:
            page.answer(items[0])
    assert set(coverage(db).values()) == {2}
    assert outlook(db, ANSWERS).left == 0
    assert {page.work().stage for page in crowd} == {"finished"}
    assert max(page.work().done for page in crowd) <= (quota or 30)


def test_the_least_covered_sentence_comes_first(db, pages):
    settings.change(db, per_item=3)
    a, b, *_ = pages(*"abcdefghijklmnopqr")  # Eighteen people for eighteen answers: one at a time.
    for item in "12346":
        a.answer(item)
    assert b.items() == ["5"]


def test_nobody_is_done_while_another_holds_sentences_and_idle_holds_go_to_who_ran_out(db, pages, later):
    settings.change(db, per_item=1)
    (a,) = pages("a")
    assert len(a.items()) == 6
    (b,) = pages("b")
    assert (b.work().stage, b.items()) == ("waiting", [])
    assert progress.holdings(db, ANSWERS)[["annotator", "in_hand"]].values.tolist() == [["a", 6]]
    before = workers.pulse(db, a.n)
    later(assignment.IDLE_MINUTES + 1)
    item = b.items()[0]
    assert workers.pulse(db, a.n) != before
    b.answer(item)
    assert a.answer(item).held == []  # It was on their screen, and still counts.
    assert coverage(db)[int(item)] == 2


def test_idle_holds_stay_while_other_sentences_are_free(db, pages, later):
    settings.change(db, per_item=1)
    a, b = pages("a", "b")
    held = a.items()
    later(60)
    assert not set(b.items()) & set(held)
    assert a.items() == held


def test_leaving_frees_sentences_at_once(db, pages):
    settings.change(db, per_item=1)
    a, b = pages("a", "b")
    a.items()
    b.finish()
    assert b.work().stage == "waiting"
    assignment.leave(db, a.person)
    assert len(b.finish()) == 3
    assert (b.work().stage, b.work().done, b.work().total) == ("finished", 6, 6)


def test_revoking_or_excluding_someone_frees_their_sentences(db, pages, boss):
    settings.change(db, per_item=1)
    (a,) = pages("a")
    a.items()
    a.answer("1")
    people.revoke(db, a.person)
    (b,) = pages("b")
    assert b.work().total == 5
    decisions.exclude(db, boss, [a.person])
    assert b.work().total == 6


@pytest.mark.parametrize("per_item", [0, 1])
def test_a_withdrawn_sentence_or_a_paused_round_is_not_handed_out(db, pages, boss, per_item):
    settings.change(db, per_item=per_item)
    (a,) = pages("a")
    a.items()
    decisions.on_sentence(db, boss, sentences.find(db, "3"), withdraw=True)
    assert sorted(a.items()) == list("12456")
    decisions.restore(db, boss, sentences.find(db, "3"))
    assert len(a.items()) == 6
    ANSWERS.set_state(db, "paused")
    assert (a.items(), a.work().stage) == ([], "work")


def test_a_quota_alone_spreads_people_over_the_sentences_and_is_never_exceeded(db, pages):
    settings.change(db, per_person=2)
    crowd = pages(*"abc")
    assert [(page.work().done, page.work().total) for page in crowd] == [(0, 2)] * 3
    done = [page.finish() for page in crowd]
    assert set(coverage(db).values()) == {1}
    assert list(crowd[0].answer(done[1][0].item).why.values()) == ["quota"]
    assert crowd[0].answer(done[0][0].item, "autre").held == []  # A correction uses no more of it.
    assert (crowd[0].work().stage, sum(coverage(db).values())) == ("finished", 6)


@pytest.mark.parametrize("quota", [0, 4])
def test_a_pilot_keeps_to_its_sentences_and_uses_up_none_unless_it_counts(db, pages, quota):
    settings.change(db, per_item=1, per_person=quota)
    *pilots, worker = pages("p", "q", "w")
    group = groups.put(db, [page.person for page in pilots], "pilot")
    with writing(db):
        db.table("groups").update(group.n, {"counts": False})
        db.table("group_sentences").insert_all({"group_n": group.n, "sentence": n} for n in (2, 5))
    assert groups.sentences_for(db, pilots[0].n) == {2, 5}
    assert [sorted(task.item for task in page.finish()) for page in pilots] == [["2", "5"]] * 2
    assert worker.work().total == (quota or 6)
    with writing(db):
        db.table("groups").update(group.n, {"counts": True})
    assert sorted(task.item for task in worker.finish()) == list("1346")


def test_asking_for_work_costs_no_more_in_a_larger_and_busier_campaign(db, pages, more_sentences):
    def steps(names):
        *others, newcomer = pages(*names)
        for page in others:
            page.work()
        counted = itertools.count()
        db.conn.set_progress_handler(lambda: next(counted) < 0, 10)
        assert len(newcomer.items()) == 20
        db.conn.set_progress_handler(None, 0)
        return next(counted)

    settings.change(db, per_item=3)
    more_sentences(100)
    small = steps(["a", "b"])
    more_sentences(3000)
    assert steps([f"p{n}" for n in range(40)]) < 1.5 * small


def test_the_pulse_moves_with_the_rules_and_ones_own_answers_but_not_with_those_of_others(db, pages):
    a, b = pages("a", "b")
    first = a.work().pulse
    b.answer("1")
    assert workers.pulse(db, a.n) == first
    assert a.answer("1").version == first.version + 1
    settings.change(db, max_words=2)
    assert workers.pulse(db, a.n).stamp != first.stamp
