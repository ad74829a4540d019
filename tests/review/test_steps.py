import itertools

import pytest

from annot.campaign import people
from annot.errors import Refusal
from annot.gold.counted import Study
from annot.review import decisions, steps
from annot.review.steps import Card, Step


@pytest.fixture
def organisers(db):
    return [invitation.person for invitation in people.invite(db, ["ana", "ben"], "organiser")]


@pytest.fixture
def take(db, organisers):
    count = itertools.count()

    def run(action, word, replacement="", *, by=0, sentences=(1,), **options):
        card = Card(list(sentences), word, replacement=replacement)
        options = {"id": f"screen{by}-{next(count)}", "seen": 0, **options}
        return steps.take(db, organisers[by], Step(action=action, cards=[card], **options))

    return run


def gold(db):
    return {line.item: dict(line.weights) for line in Study.load(db).gold}


def test_a_replacement_gets_its_lemma_unless_it_is_kept(db, bring, take):
    bring(["a,1,zzz;yyy"])
    take("replace", "zzz", "amours")
    take("replace", "yyy", "tirs", keep=True)
    assert gold(db) == {"1": {"amour": 1, "tirs": 1}}


def test_a_misspelt_replacement_needs_confirming(db, bring, take):
    bring(["a,1,zzz"])
    with pytest.raises(Refusal, match="doubtful"):
        take("replace", "zzz", "patologie")
    assert gold(db) == {"1": {"zzz": 1}}
    take("replace", "zzz", "patologie", confirmed=True)
    assert gold(db) == {"1": {"patologie": 1}}


@pytest.mark.parametrize("replacement", ["", "?", "tir", "tirs", "a;b", "a::b", "\ud800"])
def test_a_replacement_must_be_another_word_fit_for_a_gold(db, take, replacement):
    with pytest.raises(Refusal):
        take("replace", "tir", replacement, confirmed=True)
    assert Study.load(db).decisions == []


def test_a_step_sent_twice_is_stored_once(db, bring, take):
    bring(["a,1,zzz"])
    assert take("reject", "zzz", id="s-1") == take("reject", "zzz", id="s-1")
    assert len(Study.load(db).decisions) == 1


def test_the_effect_counts_uses_and_names_the_sentences_that_a_narrower_decision_keeps(db, bring, take):
    bring(["a,1,tir", "a,2,tir", "b,2,shoot", "a,3,tir", "c,2,tir"])
    decisions.exclude(db, people.named(db, "ana"), people.named(db, "c"))
    assert str(take("replace", "shoot", "tir").effect) == "1 use changes in the gold."
    take("replace", "tir", "coup", scope="sentence")
    taken = take("reject", "tir", sentences=(1, 2))
    assert taken.incomplete
    assert str(taken.effect).startswith("2 uses leave the gold. 1 use stays as it was, because a narrower")
    assert "(sentence 1)" in str(taken.effect)
    assert gold(db) == {"1": {"coup": 1}, "3": {"tir": 1}}


def test_the_second_organiser_is_told_and_can_insist(db, bring, take):
    bring(["a,1,zzz", "a,3,zzz"])
    take("replace", "zzz", "tir")
    with pytest.raises(steps.Overtaken, match=r"ana decided first \(replaced “zzz” with “tir”"):
        take("reject", "zzz", by=1)
    take("reject", "zzz", by=1, sentences=(3,))  # Another target word: ana said nothing of it.
    assert gold(db) == {"1": {"tir": 1}}
    take("reject", "zzz", by=1, seen=10)
    assert gold(db) == {}


def test_undo_reaches_only_ones_own_steps_of_the_screen_and_names_them(db, bring, take, organisers):
    ana = organisers[0]
    bring(["a,1,zzz;tir", "b,1,pomme;yyy"])
    take("reject", "zzz")
    take("reject", "yyy", by=1)
    decisions.exclude(db, ana, people.named(db, "b"))
    (step,) = steps.recent(db, ana)
    assert str(steps.undo(db, ana, step.id)) == "Undone: rejected “zzz”."
    assert (gold(db), steps.recent(db, ana)) == ({"1": {"zzz": 1, "tir": 1}}, [])
