import itertools
import random
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from annot.campaign import people, settings
from annot.gold.counted import Study
from annot.review import decisions
from annot.rounds import assignment, progress, saving, tasks
from annot.rounds.round import ANSWERS
from db import sentences
from db.connection import now

_ids = map(str, itertools.count())


def invite(db, *names):
    return [invitation.person for invitation in people.invite(db, names, "annotator")]


def coming(db, person):
    return [t.sentence.id for t in tasks.work(db, person).tasks if not t.given or t.given.kind == "skip"]


def answer(db, person, item, **fields):
    saving.receive(db, ANSWERS, person, [{"id": next(_ids), "item": item, **(fields or {"words": ["mot"]})}])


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


def test_a_skipped_sentence_comes_back_last_and_a_reported_one_does_not(db):
    (a,) = invite(db, "a")
    first, second, third, *rest = coming(db, a)
    answer(db, a, first, kind="skip")
    answer(db, a, second, kind="report")
    answer(db, a, third)
    assert coming(db, a) == [*rest, first]
    assert (tasks.work(db, a).done, tasks.work(db, a).total) == (2, 6)


def test_each_sentence_goes_to_exactly_n_different_annotators(db):
    settings.change(db, per_item=2)
    crowd, chance = invite(db, *"abcde"), random.Random(1)
    while busy := [(person, items) for person in crowd if (items := coming(db, person))]:
        person, items = chance.choice(busy)
        answer(db, person, items[0])
    found = progress.progress(Study.load(db))
    assert set(found.coverage.values()) == {2}
    assert found.left == 0


def test_the_least_covered_sentence_comes_first(db):
    settings.change(db, per_item=3)
    a, b, *_ = invite(db, *"abcdefghijklmnopqr")  # Eighteen people for eighteen answers: one at a time.
    for item in "12346":
        answer(db, a, item)
    assert coming(db, b) == ["5"]


def test_work_held_by_someone_who_leaves_returns_and_their_late_answer_is_kept(db, monkeypatch):
    settings.change(db, per_item=1)
    (a,) = invite(db, "a")
    held = coming(db, a)
    (b,) = invite(db, "b")
    assert (len(held), coming(db, b)) == (6, [])
    monkeypatch.setattr(assignment, "now", lambda: now() + 31 * 60_000)
    item = coming(db, b)[0]
    answer(db, b, item)
    answer(db, a, item)
    assert progress.progress(Study.load(db)).coverage[item] == 2


def test_revoking_or_excluding_someone_frees_their_sentences(db):
    settings.change(db, per_item=1)
    (a,) = invite(db, "a")
    coming(db, a)
    answer(db, a, "1")
    people.revoke(db, a)
    (b,) = invite(db, "b")
    assert tasks.work(db, b).total == 5
    decisions.exclude(db, people.invite_host(db).person, a)
    assert tasks.work(db, b).total == 6


def test_a_withdrawn_sentence_or_a_paused_round_is_not_handed_out(db):
    (a,), boss = invite(db, "a"), people.invite_host(db).person
    decisions.on_sentence(db, boss, sentences.find(db, "3"), withdraw=True)
    assert sorted(coming(db, a)) == list("12456")
    decisions.restore(db, boss, sentences.find(db, "3"))
    assert len(coming(db, a)) == 6
    settings.change(db, answers_round="paused")
    assert coming(db, a) == []
