import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from annot.errors import FileError
from annot.scoring.ceilings import context_blind_run, perfect_run
from annot.scoring.checks import Sentences, check_run
from annot.scoring.hints import near_misses
from annot.scoring.rules import RULES
from annot.scoring.scorer import Scorer
from annot.scoring.scores import GROUPINGS
from exports.benchmarks import Context
from exports.files import File, read_file
from exports.gold import Gold, GoldLine, read_gold
from exports.runs import Run, RunLine, read_runs

GOLD = "léger.a 1 :: fin 3; mince 2; frêle 1;\npresser.v 2 :: hâter 2; serrer 2;"
TARGETS = Sentences([Context("1", "léger.a"), Context("2", "presser.v")])
MAPPING = {("presser.v", "se hâter"): "hâter"}


def run_of(text):
    return read_runs(File("run.txt", text.encode()))[0]


def score(run, gold=GOLD, mapping=None, rules="semdis"):
    return Scorer(read_gold(File("gold", gold.encode())), RULES[rules], mapping).score(run_of(run))


def check(run, sentences=TARGETS, rules="semdis"):
    return check_run(run, sentences, RULES[rules])


def test_each_measure_equals_its_value_worked_out_by_hand():
    figures = score("léger.a 1 :: mince ; lourd ; fin\npresser.v 2 :: pousser ; serrer").figures
    assert figures["best"] == approx((2 / 6 + 0) / 2)
    assert figures["oot"] == approx((5 / 6 + 2 / 4) / 2)
    assert (figures["items_with_mode"], figures["best_mode"], figures["oot_mode"]) == (1, 0, 1)
    assert figures["best_norm"] == approx((2 / 3 + 0) / 2)
    assert figures["gap"] == approx(((2 + 5 / 3) / (3 + 5 / 2 + 6 / 3) + (2 / 2) / (2 + 4 / 2)) / 2)


def test_a_missing_sentence_scores_nothing_and_stays_in_the_mean():
    figures = score("léger.a 1 :: fin").figures
    assert (figures["items"], figures["answered"], figures["best"], figures["best_precision"]) == (
        2,
        1,
        0.25,
        0.5,
    )


def test_oot_takes_the_first_ten_distinct_guesses_after_the_mapping():
    run = "presser.v 2 :: se hâter ; hâter ; hâter ; a;b;c;d;e;f;g;h; serrer"
    assert score(run, mapping=MAPPING).by_sentence()[1]["oot"] == 1
    assert score(run).by_sentence()[1]["oot"] == 0.5


def test_graded_weights_keep_their_decimals_and_norm_divides_by_what_ten_could_earn():
    gold = "mot.n 1 :: a 2.25; nul 0.0; " + "".join(f"{word} 0.5;" for word in "bcdefghijkl")
    figures = score("mot.n 1 :: a ; nul", gold).figures
    assert (figures["oot"], figures["oot_norm"], figures["best_norm"]) == approx(
        (2.25 / 7.75, 2.25 / 6.75, 1)
    )


def test_a_measure_that_applies_nowhere_is_undefined():
    groups = score("léger.a 1 :: fin").breakdown(GROUPINGS["pos"])
    assert (groups["a"]["best_mode"], groups["v"]["best_mode"], groups["v"]["best_precision"]) == (
        1,
        None,
        None,
    )


def test_near_misses_earn_nothing_and_are_reported_apart_from_the_checks():
    def warning(text, gold_text):
        return next(near_misses(run_of(text), Scorer(read_gold(File("gold", gold_text.encode()))))).text()

    run, gold = "mot.n 1 :: Centre ; cœur ; Autre", "mot.n 1 :: centre 1; coeur 1;"
    assert score(run, gold).figures["oot"] == 0
    assert "2 (Centre, cœur)" in warning(run, gold)
    assert check(run_of(run), Sentences([Context("1", "mot.n")])) == []
    assert "1 (coeur)" in warning("mot.n 1 :: coeur", "mot.n 1 :: cœur 1;")


@pytest.mark.parametrize(
    ("gold", "guesses", "expected"),
    [
        ("slim 3;lean 1;", "slim;fat", {"best": 3 / 4 / 2, "oot": 3 / 4, "best_mode": 1}),
        ("slim 3;lean 1;", " slim ;slim;slim", {"best": 3 / 4, "oot": 3 / 4}),
        ("pn 3;slim 2;", "slim", {"best": 1, "best_mode": 1, "gap": 2 / (3 + 5 / 2)}),
        ("pn 3;slim 1;", "slim", {"items": 0, "best": None, "gap_items": 1}),
        ("paper-thin 2;lean 1;", "paper-thin", {"best": 2 / 3, "best_mode": 0}),
        ("paper-thin 2;lean 1;", "paper thin", {"best": 2 / 3, "gap": 0}),
        ("nonfat 2;lean 2;", "non-fat;non fat", {"best": 1 / 2, "gap": 0}),
        ("large 3;huge 2;large 1;", "huge", {"best": 2 / 3, "best_mode": 0, "gap": 2 / (3 + 5 / 2 + 6 / 3)}),
        ("seat 2;pew 1;; 1;", "seat", {"best": 2 / 3}),
        (", 6;", ",", {"items": 0}),
        ("@card@ day 2;x 1;", "day;x", {"oot": 1}),
        ("model's 2;frêle 2;", "models;frêle", {"oot": 1}),
    ],
)
def test_semeval_rules(gold, guesses, expected):
    figures = score(f"thin.a 1 :: {guesses}", f"thin.a 1 :: {gold}", rules="semeval").figures
    assert {name: figures[name] for name in expected} == approx(expected)


def test_the_signature_follows_content_and_rules_but_not_layout():
    def signature(*arguments):
        return score("léger.a 1 :: fin", *arguments).signature

    assert signature() == signature("presser.v 2::serrer 2;hâter 2\r\nléger.a 1::fin 3;mince 2;frêle 1")
    others = [signature(GOLD.replace("3", "4")), signature(GOLD, MAPPING), signature(GOLD, None, "semeval")]
    assert len({signature(), *others}) == 4


letters = st.sampled_from("abcdefghijklmn")


@given(
    st.lists(
        st.dictionaries(letters, st.integers(1, 7) | st.floats(0.1, 3), min_size=1), min_size=1, max_size=4
    ),
    st.lists(letters).map(tuple),
)
def test_no_run_beats_its_ceiling(weights, guesses):
    lines = [GoldLine(str(item), "mot.n", tuple(words.items())) for item, words in enumerate(weights)]
    gold = Gold("graded", lines)
    any_run = Run("any", [RunLine(line.item, line.target, guesses) for line in lines])
    found, blind, perfect = (
        Scorer(gold).score(r).figures for r in (any_run, context_blind_run(gold), perfect_run(gold))
    )
    assert 0 <= found["best"] <= blind["best"] + 1e-12 <= perfect["best"] + 2e-12
    assert 0 <= found["oot"] <= blind["oot"] + 1e-12 <= perfect["oot"] + 2e-12
    assert found["gap"] <= 1 + 1e-12
    assert (perfect["best_norm"], perfect["oot_norm"], perfect["gap"]) == (1, 1, 1)


def test_the_ceilings_of_the_official_gold(data):
    gold = read_gold(read_file(data / "semdis2014/semdis2014_lexsub_gold.txt"))
    perfect, blind = (Scorer(gold).score(make(gold)).figures for make in (perfect_run, context_blind_run))
    assert (perfect["best"], perfect["oot"], blind["best"], blind["oot"]) == approx(
        (0.343, 0.9865, 0.164, 0.662), abs=5e-4
    )


@pytest.mark.parametrize(
    ("rest", "warning"),
    [
        ("", "missing sentences: 1 of 2 (2)"),
        ("presser.v 2 ::", "line 2: sentences without a guess: 1"),
        ("presser.v 2 :: a\nmot.n 3 :: a\nmot.n 4 :: a", "line 3: unknown sentences: 2 (also on line 4)"),
        ("presser.v 2 :: a\npresser.v 2 :: a", "line 3: repeated sentences: 1"),
        ("presser.v 2 :: se\u00a0hâter", "line 2: sentences with a tab, a no-break space"),
        ("presser.v 2 :: a ; a", "line 2: sentences with repeated guesses: 1"),
        ("Presser.V 2 :: a;b;c;d;e;f;g;h;i;j;k", "line 2: sentences with more than 10 guesses: 1"),
    ],
)
def test_a_fault_that_leaves_the_score_certain_is_one_warning(rest, warning):
    [found] = check(run_of(f"léger.a 1 :: a;b;c;d;e;f;g;h;i;j\n{rest}"), TARGETS)
    assert found.text().startswith(warning)


@pytest.mark.parametrize(
    ("run", "error"),
    [
        ("léger.a 1 :: a\nmot.n 2 :: a", "line 2: the target of sentence “2” is “presser.v”, not “mot.n”"),
        (
            "léger.a 1 :: a\nléger.a 1 :: b",
            "line 2: sentence “1” is repeated, with other guesses than on line 1",
        ),
        ("léger.a 01 :: a", "unknown: it has the ids 01 instead of 1, 2"),
        ("léger.a 1 ::", "no sentence has a guess"),
    ],
)
def test_a_fault_that_leaves_the_score_in_doubt_is_refused(run, error):
    with pytest.raises(FileError, match=error):
        check(run_of(run), TARGETS)


def test_semeval_rules_go_by_the_id_and_the_first_line():
    run = "mot.n 1 :: fin\nléger.a 1 :: mince\npresser.v 2 :: a"
    assert [warning.line for warning in check(run_of(run), TARGETS, "semeval")] == [2, 1]
    assert score(run, rules="semeval").by_sentence()[0]["best"] == 0.5
