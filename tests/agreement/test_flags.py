import csv
import json
import random
import tracemalloc
from dataclasses import replace

import pandas as pd
import pytest
from msgspec import structs

from annot.agreement import signs
from annot.agreement.annotators import annotator_pairs
from annot.campaign import people
from annot.review import decisions
from benchmarks.alpha import study_of
from benchmarks.cheats import CHEATS, DEALS, dealt, with_cheats
from db.connection import opened
from tests.agreement.strategies import campaign

REASONS = {
    "fast": "Too fast",
    "none fits": "“none fits” for",
    "one word": "the same word",
    "mashing": "at random",
    "random": "words at random",
    "frequent": "words at random",
    "copying": "exactly the same answer as worker",
    "pasting": "Pasted text",
}


def said(table):
    return {name: " ".join(map(str, found)) for name, found in table["reasons"].items() if found}


def crowd(answers_of_last, others=lambda item, name: f"w{item // 4}.{int(item % 4 == name)}", size=12):
    """Four people who mostly agree on target words of four sentences each, and one more."""
    given = {str(i): {f"p{name}": frozenset([others(i, name)]) for name in range(4)} for i in range(size)}
    for item, word in zip(given, answers_of_last, strict=False):
        given[item]["last"] = frozenset(word.split())
    return study_of(given, {item: f"target{int(item) // 4}" for item in given})


@pytest.mark.parametrize("name", ["synbest", "semdis2014"])
@pytest.mark.parametrize("deal", DEALS)
def test_each_kind_of_cheat_is_flagged_in_a_crowd_of_real_answers(name, deal, judged, request):
    answers, targets = request.getfixturevalue(name)
    for seed, size in enumerate([12, 12, 12, 40]):
        chance = random.Random(seed)
        table = judged(with_cheats(dealt(answers, deal, chance), targets, size, chance))
        found = said(table)
        assert {cheat: REASONS[cheat] in found.get(cheat, "") for cheat in CHEATS} == dict.fromkeys(
            CHEATS, True
        )
        assert len(found.keys() - set(CHEATS)) <= 1
        assert set(table.index[: len(found)]) == set(found)


@pytest.mark.parametrize("name", ["synbest", "semdis2014"])
def test_nobody_is_flagged_in_the_public_data(name, request, judged):
    assert set(judged(study_of(*request.getfixturevalue(name)))["flagged"]) == {False}


def test_the_command_flags_imported_answers_and_an_exclusion_restores_the_figures(tmp_path, data, lexgold):
    path, folder = tmp_path / "synbest.db", data / "synbest"
    lexgold("new", path, folder / "items.csv", "--language", "en")
    lexgold("import", "answers", path, folder / "answers.csv")
    before = lexgold("agreement", path, "--json").stdout
    with (folder / "answers.csv").open(encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["substitute"].strip()]
    chance, lines = random.Random(3), ["annotator,item,substitute,seconds"]
    for row in chance.sample([row for row in rows if row["annotator"] == "C"], 12):
        lines += [
            f"copier,{row['item']},{row['substitute']},9",
            f"masher,{row['item']},{''.join(chance.choices('asdfjklgh', k=5))},9",
            f"random,{row['item']},{chance.choice(rows)['substitute']},0.8",
        ]
    (tmp_path / "cheats.csv").write_text("\n".join([*lines, f"newcomer,{rows[0]['item']},arrange,"]))
    lexgold("import", "answers", path, tmp_path / "cheats.csv")
    ranked = json.loads(lexgold("agreement", path, "--by", "annotator", "--json").stdout)["by"]
    found = {row["annotator"]: row for row in ranked}
    assert {name: row["flagged"] for name, row in found.items()} == {
        **dict.fromkeys("ACDFGHIJ", False),
        **dict.fromkeys(["copier", "masher", "random"], True),
        "newcomer": None,
    }
    assert found["copier"]["reasons"] == [
        "Gave exactly the same answer as C for 12 of the 12 sentences that both answered."
    ]
    assert "hit keys at random" in found["masher"]["reasons"][0]
    assert [reason[:19] for reason in found["random"]["reasons"]] == [
        "Too fast to have re",
        "Seems to give words",
    ]
    assert "masher: Seems to hit keys" in lexgold("agreement", path, "--by", "annotator").stdout
    exclude(path, ["copier", "masher", "random", "newcomer"])
    assert lexgold("agreement", path, "--json").stdout == before


def exclude(path, names):
    with opened(path) as db:
        decisions.exclude(db, people.invite_host(db).person, [people.named(db, name) for name in names])


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([""] * 12, "Answered “none fits” for 12 of 12 sentences."),
        (["chose"] * 12, "Gave the same word, “chose”, in 12 of 12 answers."),
        (
            [f"target{item // 4}" for item in range(12)],
            "Gave back the target word itself for 12 of 12 sentences.",
        ),
        (["asdf", "qwerty", "aaaa", "lkjh"] * 3, "Seems to hit keys at random: 12 of 12 words"),
        ([f"odd{item}" for item in range(12)], "Seems to give words at random: 0 of 12 different answers"),
    ],
)
def test_twelve_answers_are_enough_for_a_blatant_case_and_a_few_are_not(judged, words, reason):
    [(name, found)] = said(judged(crowd(words))).items()
    assert (name, found[: len(reason)]) == ("last", reason)
    assert judged(crowd(words[:5]))["flagged"]["last"] is pd.NA


def test_an_excluded_person_keeps_their_flag_and_vouches_for_nobody(judged):
    study = crowd([f"odd{item}" for item in range(12)])
    study.people[9] = study.people[1]._replace(n=9, name="twin", excluded=True)
    study.answers.extend(
        [structs.replace(answer, person=9) for answer in study.answers if answer.person == 1]
    )
    found = said(judged(study))
    assert set(found) == {"last", "twin"}
    assert "words at random" in found["last"]


def test_sentences_that_nobody_can_answer_and_one_good_word_for_a_target_flag_nobody(judged):
    blank = {str(item): dict.fromkeys("ABC", frozenset()) for item in range(12)}
    assert said(judged(study_of(blank, dict.fromkeys(blank, "word")))) == {}
    assert said(judged(campaign(*["a ab b", "a b ac"] * 10))) == {}


@pytest.mark.parametrize("sentence", ["a a a abc", "a b c d", "a a a a"])
def test_neither_long_answers_nor_unanimity_flag_anyone(sentence, judged):
    varied = [sentence.translate({ord(c): 256 + 4 * n + ord(c) for c in "abcd"}) for n in range(50)]
    assert set(judged(campaign(*varied))["flagged"]) == {False}


def test_good_words_in_the_wrong_sentences_are_flagged_once_it_cannot_be_bad_luck(judged):
    sentences = ["a a a a", "b b b b"] * 4 + ["a a a b", "b b b a"] * 6
    assert said(judged(campaign(*sentences))) == {}
    assert said(judged(campaign(*sentences * 20))) == {
        "D": "Seldom agrees with anyone: their answer and another person’s have a word in common 40% of the "
        "time. Two other people’s do 100% of the time."
    }


@pytest.mark.parametrize(("imported", "flagged"), [(False, {"last"}), (True, {"last", "p0"})])
def test_the_time_of_typed_answers_tells_the_copier_from_the_source(judged, imported, flagged):
    def own(item, name):
        return f"w{item // 4}.{(item + name * (1 + item % 3)) % 5}"

    study = crowd([own(item, 0) for item in range(12)], own)
    timed = [
        structs.replace(answer, at=int(answer.person == 1), imported=imported) for answer in study.answers
    ]
    assert set(said(judged(replace(study, answers=timed)))) == flagged


def test_one_failed_attention_check_is_a_reason_but_a_known_answer_that_many_miss_is_not():
    def reasons(kind, *people):
        rows = [(n, e, kind, mark == "+") for n, marks in enumerate(people) for e, mark in enumerate(marks)]
        results = pd.DataFrame(rows, columns=["person", "exercise", "kind", "passed"])
        return {person: str(reason) for person, reason in signs.failed_checks(results)}

    assert reasons("attention", "++", "+-", "--") == {
        1: "Failed 1 attention check out of 2.",
        2: "Failed 2 attention checks out of 2.",
    }
    assert reasons("known", "++", "++", "--") == {
        2: "Gave no accepted word for 2 of 2 sentences with known answers."
    }
    assert reasons("known", "++", "+-", "-+", "--") == reasons("practice", "++", "--") == {}


def test_memory_follows_the_answers_and_not_the_pairs_of_people(judged):
    """A table of every two of these 5,000 people would take 200 MB."""
    chance = random.Random(0)
    given = {str(item): {} for item in range(20)}
    for name in range(5000):
        for item in chance.sample(sorted(given), 3):
            given[item][str(name)] = frozenset([f"w{int(chance.paretovariate(1))}"])
    study = study_of(given, dict.fromkeys(given, "word"))
    tracemalloc.start()
    table = judged(study)
    pairs = annotator_pairs(study, table.index[:20].tolist())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(table), len(pairs)) == (5000, 380)
    assert peak < 40e6
