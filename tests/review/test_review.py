import csv
import itertools
import json
import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as effort
from hypothesis import strategies as st

from annot.agreement import figures
from annot.campaign import create as campaigns
from annot.campaign import people, settings
from annot.errors import Refusal
from annot.gold.counted import Study
from annot.reports import catalogue
from annot.review import decisions
from annot.review import queue as review
from annot.review.decisions import Verdict
from annot.rounds import importing, saving
from db import sentences
from db.connection import opened, writing
from exports.files import File
from tests.conftest import SENTENCES


@pytest.fixture
def decide(db):
    boss = people.invite_host(db).person

    def run(action, word, replacement=None, item="1", scope="target", typed=None):
        verdict = Verdict(action, word, [sentences.find(db, item)], replacement, typed)
        return decisions.on_words(db, boss, [verdict], scope, "why")

    return run


def gold(db):
    return {line.item: dict(line.weights) for line in Study.load(db).gold}


def test_the_queue_groups_every_kind_of_doubt_most_frequent_first(db, bring):
    bring(
        ["a,3,epreuve;contrôler", "b,4,epreuve;mise au point", "a,5,suis", "a,1,entraineur", "b,2,entraîneur"]
    )
    queue = review.queue(Study.load(db))
    assert [(d.word, d.flag, d.uses) for d in queue] == [
        ("epreuve", "unknown", 2),
        ("contrôler", "pos", 1),
        ("entraineur", "near_duplicate", 1),
        ("mise au point", "phrase", 1),
        ("être", "ambiguous", 1),
    ]
    assert [review.suggestions(queue[n], "fr")[0] for n in (0, 2, 4)] == ["épreuve", "entraîneur", "suivre"]


@pytest.mark.parametrize(("scope", "changed"), [("sentence", "1"), ("target", "12"), ("campaign", "123")])
def test_a_decision_covers_its_scope_and_later_answers(db, bring, decide, scope, changed):
    decide("correct", "essay", "essai", scope=scope)
    bring([f"a,{item},essay" for item in "123"])
    assert "".join(item for item, words in gold(db).items() if "essai" in words) == changed
    assert sum(doubt.uses for doubt in review.queue(Study.load(db))) == 3 - len(changed)


def test_two_of_one_annotators_words_that_merge_count_once(db, bring, decide):
    bring(["a,1,tir;shoot", "b,1,shoot"])
    decide("merge", "shoot", "tir")
    assert gold(db) == {"1": {"tir": 2}}


def test_a_word_corrected_to_the_target_or_rejected_leaves_a_missing_answer(db, bring, decide):
    bring(["a,1,frape", "b,1,zzz", "c,1,tir"])
    decide("correct", "frape", "Frappe")
    decide("reject", "zzz")
    assert Study.load(db).sets["1"] == {"c": {"tir"}}


def test_decisions_chain_and_the_latest_of_two_opposite_merges_stands(db, bring, decide):
    bring(["a,1,tir", "b,1,coup", "c,1,cou"])
    decide("correct", "cou", "coup")
    decide("merge", "coup", "tir")
    assert gold(db) == {"1": {"tir": 3}}
    decide("merge", "tir", "coup")
    assert gold(db) == {"1": {"coup": 3}}


def test_the_narrowest_decision_wins_but_an_old_acceptance_is_no_shield(db, bring, decide):
    bring([f"a,{item},zzz;tir" for item in "123"])
    decide("correct", "zzz", "coup", scope="sentence")
    decide("accept", "zzz", item="3")
    decide("reject", "zzz", scope="campaign")
    decide("accept", "zzz", item="2", scope="sentence")
    assert gold(db) == {"1": {"coup": 1, "tir": 1}, "2": {"zzz": 1, "tir": 1}, "3": {"tir": 1}}


def test_settling_an_ambiguous_form_spares_those_who_typed_the_lemma(db, bring, decide):
    bring(["a,5,Suis", "b,5,être"])
    decide("correct", "être", "suivre", item="5", typed="suis")
    assert gold(db) == {"5": {"suivre": 1, "être": 1}}


@pytest.mark.parametrize("replacement", [None, "", "tir", "a;b", "a::b", "\ud800"])
def test_a_replacement_must_be_another_word_fit_for_a_gold(decide, replacement):
    with pytest.raises(Refusal):
        decide("correct", "tir", replacement)


def test_a_report_waits_until_the_sentence_is_kept_or_withdrawn(db, bring):
    bring(["a,1,tir", "a,2,tir"])
    boss, reports = people.invite_host(db).person, [{"id": n, "item": n, "kind": "report"} for n in "12"]
    saving.receive(db, "answers", boss, reports)
    assert len(review.reported(Study.load(db))) == 2
    decisions.on_sentence(db, boss, sentences.find(db, "1"), withdraw=False)
    step = decisions.on_sentence(db, boss, sentences.find(db, "2"), withdraw=True)
    assert (review.reported(Study.load(db)), list(gold(db))) == ({}, ["1"])
    decisions.undo_step(db, boss, step)
    assert (list(review.reported(Study.load(db))), list(gold(db))) == ([2], ["1", "2"])


def test_a_report_that_arrives_after_the_decision_waits_too(db):
    boss = people.invite_host(db).person
    decisions.on_sentence(db, boss, sentences.find(db, "1"), withdraw=False)
    saving.receive(db, "answers", boss, [{"id": "x", "item": "1", "kind": "report", "at": 5}])
    assert list(review.reported(Study.load(db))) == [1]


def test_gold_options_and_the_count_of_waiting_words(db, bring, campaign, lexgold):
    bring(["a,1,tir;coup de pied;essai", "b,1,tir;coup de pied"])
    assert "waiting for review: 1" in lexgold("export", "gold", campaign).stderr
    settings.change(db, min_judges=2)
    assert gold(db) == {"1": {"tir": 2, "coup de pied": 2}}
    settings.change(db, single_words=True)
    assert gold(db) == {"1": {"tir": 2}}


def test_in_another_language_a_lemma_is_offered_and_never_applied(tmp_path):
    with campaigns.create(tmp_path / "en.db") as db:
        campaigns.add_sentences(db, File("s", b"id,lemma,pos,sentence\n1,match,n,Two [matches].\n"), "en")
        importing.import_answers(db, File("a", b"annotator,item,substitute\na,1,Games;matches\n"))
        (doubt,) = review.queue(Study.load(db))
        assert (gold(db), review.suggestions(doubt, "en")) == ({"1": {"games": 1}}, ["game"])


def test_an_annotator_who_draws_at_random_ranks_last_is_flagged_and_can_be_excluded(tmp_path, data, lexgold):
    path = tmp_path / "synbest.db"
    lexgold("new", path, data / "synbest" / "items.csv", "--language", "en")
    lexgold("import", "answers", path, data / "synbest" / "answers.csv")
    before = lexgold("agreement", path, "--json").stdout
    with (data / "synbest" / "answers.csv").open(encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["substitute"].strip()]
    chance = random.Random(3)
    drawn = [
        f"random,{item},{chance.choice(rows)['substitute']}" for item in sorted({r["item"] for r in rows})
    ]
    (tmp_path / "random.csv").write_text("\n".join(["annotator,item,substitute", *drawn]))
    lexgold("import", "answers", path, tmp_path / "random.csv")
    ranked = json.loads(lexgold("agreement", path, "--by", "annotator", "--json").stdout)["by"]
    assert [(one["annotator"] == "random", one["flagged"]) for one in ranked] == [(False, False)] * 8 + [
        (True, True)
    ]
    with opened(path) as db:
        careless = people.named(db, "random")
        foreseen = figures.outcome_if_toggled(Study.load(db), careless)
        decisions.exclude(db, people.invite_host(db).person, careless)
    assert lexgold("agreement", path, "--json").stdout == before
    assert foreseen.agreement.pairwise.value == json.loads(before)["pairwise"]


WORDS = st.sampled_from(
    ["tir", "tirs", "coup", "essai", "epreuve", "frappe", "coup de pied", "=a", "Œil", "x 2"]
)
ANSWERS = st.dictionaries(
    st.tuples(st.sampled_from("abc"), st.sampled_from("1235")), st.lists(WORDS, max_size=3)
)
STEPS = st.lists(
    st.tuples(
        st.sampled_from(["accept", "correct", "merge", "reject"]),
        WORDS,
        st.sampled_from(["but", "tir"]),
        st.sampled_from(decisions.SCOPES),
    ),
    max_size=4,
)


def figures_after(answers=(), steps=(), *, undo=False, table=None):
    with tempfile.TemporaryDirectory() as folder, campaigns.create(Path(folder) / "c.db") as db:
        campaigns.add_sentences(db, File("s", SENTENCES.encode()))
        boss, ids = people.invite_host(db).person, itertools.count()
        for (name, item), typed in answers:
            person = people.annotators_named(db, [name])[name]
            assert saving.receive(
                db, "answers", person, [{"id": str(next(ids)), "item": item, "words": typed}]
            ).saved
        if table:
            importing.import_answers(db, File("answers.csv", table))
        for action, word, replacement, scope in (step for step in steps if step[1] != step[2]):
            step = decisions.on_words(
                db, boss, [Verdict(action, word, [sentences.find(db, "1")], replacement)], scope
            )
            if undo:
                decisions.undo_step(db, boss, step)
        study = Study.load(db)
        exported = [catalogue.build(db, catalogue.Request(kind)).data for kind in ("gold", "answers")]
        return (exported[0], figures.outcome(study, figures.encoded(study))), exported[1]


@effort(max_examples=25)
@given(ANSWERS, STEPS, st.randoms())
def test_order_does_not_matter_undo_restores_and_an_export_gives_the_same_gold(answers, steps, chance):
    listed = list(answers.items())
    result, table = figures_after(listed, steps)
    assert figures_after(chance.sample(listed, len(listed)), steps)[0] == result
    assert figures_after(table=table)[0] == result
    assert figures_after(listed, steps, undo=True)[0] == figures_after(listed)[0]


ENTRIES = st.fixed_dictionaries(
    {"item": st.sampled_from("135"), "at": st.integers(1, 5)},
    optional={"words": st.lists(WORDS, max_size=2), "kind": st.sampled_from(["skip", "report"])},
)
EVENTS = st.tuples(st.sampled_from("ab"), st.lists(ENTRIES, max_size=3)) | st.sampled_from(
    ["reject", "withdraw", "exclude"]
)


@effort(max_examples=25)
@given(st.lists(EVENTS, min_size=4, max_size=12))
def test_a_refreshed_study_is_the_one_that_loading_would_give(events):
    with tempfile.TemporaryDirectory() as folder:
        with campaigns.create(Path(folder) / "c.db") as db:
            campaigns.add_sentences(db, File("s", SENTENCES.encode()))
            boss, team = people.invite_host(db).person, people.annotators_named(db, "ab")
        with opened(Path(folder) / "c.db") as db:
            study, ids, first = Study.load(db), map(str, itertools.count()), sentences.find(db, "1")
            for event in events:
                if event == "reject":
                    decisions.on_words(db, boss, [Verdict("reject", "tir", [first])], "campaign")
                elif event == "withdraw":
                    decisions.on_sentence(db, boss, first, withdraw=True)
                elif event == "exclude":
                    decisions.exclude(db, boss, team["b"])
                else:
                    with writing(db, routine=True):  # As the server does.
                        saving.receive(
                            db, "answers", team[event[0]], [{"id": next(ids), **e} for e in event[1]]
                        )
                study, loaded = study.refreshed(db), Study.load(db)
                for part in ("answers", "reports", "sets", "gold", "vocabulary"):
                    assert getattr(study, part) == getattr(loaded, part)
