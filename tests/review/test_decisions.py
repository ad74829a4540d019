import itertools
import tempfile
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import settings as effort
from hypothesis import strategies as st

from annot import languages
from annot.campaign import create, people, settings
from annot.gold.counted import Study
from annot.reports import catalogue
from annot.review import decisions, queue
from annot.rounds import importing, saving
from annot.rounds.round import ANSWERS
from db import sentences
from exports.files import File
from tests.conftest import SENTENCES


@pytest.fixture
def decide(db):
    boss = people.invite_host(db).person

    def run(action, word, replacement=None, item="1", scope="target", typed=None):
        taken = decisions.about_word(action, word, [sentences.find(db, item)], scope, replacement, typed)
        return decisions.record(db, boss, taken, "why")

    return run


def gold(db):
    return {line.item: dict(line.weights) for line in Study.load(db).gold}


def test_the_queue_groups_every_kind_of_doubt_most_frequent_first(db, bring):
    bring(
        ["a,3,epreuve;contrôler", "b,4,epreuve;mise au point", "a,5,suis", "a,1,entraineur", "b,2,entraîneur"]
    )
    settings.change(db, phrases=False)
    found = queue.queue(Study.load(db))
    assert [(d.word, d.flag, len(d.uses)) for d in found] == [
        ("epreuve", "unknown", 2),
        ("contrôler", "pos", 1),
        ("entraineur", "near_duplicate", 1),
        ("mise au point", "phrase", 1),
        ("être", "ambiguous", 1),
    ]
    assert [queue.suggestions(found[n], languages.load("fr"))[0] for n in (0, 2, 4)] == [
        "épreuve",
        "entraîneur",
        "suivre",
    ]


@pytest.mark.parametrize(("scope", "changed"), [("sentence", "1"), ("target", "12"), ("campaign", "123")])
def test_a_decision_covers_its_scope_and_later_answers(db, bring, decide, scope, changed):
    decide("correct", "essay", "essai", scope=scope)
    bring([f"a,{item},essay" for item in "123"])
    assert "".join(item for item, words in gold(db).items() if "essai" in words) == changed
    assert sum(len(doubt.uses) for doubt in queue.queue(Study.load(db))) == 3 - len(changed)


def test_two_of_one_annotators_words_that_merge_count_once(db, bring, decide):
    bring(["a,1,tir;shoot", "b,1,shoot"])
    decide("merge", "shoot", "tir")
    assert gold(db) == {"1": {"tir": 2}}


def test_a_word_corrected_to_the_target_or_rejected_leaves_a_missing_answer(db, bring, decide):
    bring(["a,1,frape", "b,1,zzz", "c,1,tir"])
    decide("correct", "frape", "frappe")
    decide("reject", "zzz")
    assert Study.load(db).sets["1"] == {"c": ("tir",)}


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


def test_a_report_waits_until_the_sentence_is_kept_or_withdrawn(db, bring):
    bring(["a,1,tir", "a,2,tir"])
    boss, reports = people.invite_host(db).person, [{"id": n, "item": n, "kind": "report"} for n in "12"]
    saving.receive(db, ANSWERS, boss, reports)
    assert len(queue.reported(Study.load(db))) == 2
    decisions.on_sentence(db, boss, sentences.find(db, "1"), withdraw=False)
    decisions.on_sentence(db, boss, sentences.find(db, "2"), withdraw=True)
    assert (queue.reported(Study.load(db)), list(gold(db))) == ({}, ["1"])
    decisions.restore(db, boss, sentences.find(db, "2"))
    assert (list(queue.reported(Study.load(db))), list(gold(db))) == ([2], ["1", "2"])


def test_a_report_that_arrives_after_the_decision_waits_too(db):
    boss = people.invite_host(db).person
    decisions.on_sentence(db, boss, sentences.find(db, "1"), withdraw=False)
    saving.receive(db, ANSWERS, boss, [{"id": "x", "item": "1", "kind": "report", "at": 5}])
    assert list(queue.reported(Study.load(db))) == [1]


def test_gold_options_and_the_count_of_waiting_words(db, bring, campaign, lexgold):
    bring(["a,1,tir;coup de pied;essai", "b,1,tir;coup de pied"])
    assert "review" not in lexgold("export", "gold", campaign).stderr  # The phrase is permitted.
    settings.change(db, phrases=False)
    assert "review" in lexgold("export", "gold", campaign).stderr
    settings.change(db, min_judges=2)
    assert gold(db) == {"1": {"tir": 2, "coup de pied": 2}}
    settings.change(db, single_words=True)
    assert gold(db) == {"1": {"tir": 2}}


def test_in_a_language_without_a_lexicon_a_lemma_is_offered_and_never_preselected(tmp_path):
    with create.create(tmp_path / "nl.db") as db:
        create.add_sentences(db, File("s", b"id,lemma,pos,sentence\n1,woning,n,Twee [woningen].\n"), "nl")
        importing.import_answers(db, File("a", b"annotator,item,substitute\na,1,Huizen;woningen\n"))
        (doubt,), dutch = queue.queue(Study.load(db)), languages.load("nl")
        assert gold(db) == {"1": {"huizen": 1}}
        assert (queue.suggestions(doubt, dutch), queue.correction(doubt, dutch)) == (["huis"], None)


def test_two_real_words_that_differ_by_an_accent_are_shown_but_not_preselected(db, bring):
    bring(["a,1,côte;epreuve", "b,1,côté", "c,1,côté"])
    french = languages.load("fr")
    found = {doubt.word: queue.correction(doubt, french) for doubt in queue.queue(Study.load(db))}
    assert found == {"côte": None, "epreuve": "épreuve"}


def test_any_substitute_is_found_by_itself_or_by_its_target(db, bring):
    bring(["a,3,épreuve;test", "b,4,test", "a,1,tir"])
    study = Study.load(db)
    assert [doubt.word for doubt in queue.search(study, "EPREUVE")] == ["épreuve"]
    assert [(d.word, len(d.uses)) for d in queue.search(study, "examen")] == [("test", 2), ("épreuve", 1)]


WORDS = st.sampled_from(
    ["tir", "tirs", "coup", "essai", "epreuve", "frappe", "coup de pied", "=a", "Œil", "x 2"]
)
TYPED = st.dictionaries(
    st.tuples(st.sampled_from("abc"), st.sampled_from("1235")), st.lists(WORDS, max_size=3)
)
STEPS = st.lists(
    st.tuples(
        st.sampled_from(["accept", "correct", "merge", "reject"]),
        WORDS,
        st.sampled_from(["but", "tir"]),
        st.sampled_from(get_args(decisions.Scope)),
    ),
    max_size=4,
)


def figures_after(answers=(), steps=(), *, undo=False, table=None):
    with tempfile.TemporaryDirectory() as folder, create.create(Path(folder) / "c.db") as db:
        create.add_sentences(db, File("s", SENTENCES.encode()))
        boss, ids = people.invite_host(db).person, itertools.count()
        for (name, item), typed in answers:
            person = people.annotators_named(db, [name])[name]
            assert saving.receive(
                db, ANSWERS, person, [{"id": str(next(ids)), "item": item, "words": typed}]
            ).saved
        if table:
            importing.import_answers(db, File("answers.csv", table))
        for action, word, replacement, scope in (step for step in steps if step[1] != step[2]):
            decisions.record(
                db, boss, decisions.about_word(action, word, [sentences.find(db, "1")], scope, replacement)
            )
            if undo:
                decisions.undo(db, boss, [decision.n for decision in Study.load(db).decisions])
        study = Study.load(db)
        exported = [catalogue.build(db, catalogue.Request(kind)).data for kind in ("gold", "answers")]
        return (exported[0], study.sets), exported[1]


@effort(max_examples=25)
@given(TYPED, STEPS, st.randoms())
def test_order_does_not_matter_undo_restores_and_an_export_gives_the_same_gold(answers, steps, chance):
    listed = list(answers.items())
    result, table = figures_after(listed, steps)
    assert figures_after(chance.sample(listed, len(listed)), steps)[0] == result
    assert figures_after(table=table)[0] == result
    assert figures_after(listed, steps, undo=True)[0] == figures_after(listed)[0]
