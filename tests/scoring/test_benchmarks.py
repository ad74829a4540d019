import gzip
import json

import pytest

from annot.scoring.report import Report
from annot.scoring.rules import RULES
from annot.scoring.scorer import Scorer
from exports.archives import unpack
from exports.benchmarks import Context, read_contexts
from exports.files import File, read_file
from exports.gold import Gold, GoldLine, dump_gold, load_gold, placed, read_gold, write_layout
from exports.runs import read_runs

TSAR_GOLD = (
    '"A big dog ran.\tbig \tlarge\tlarge\tbig\tbig\tbig\thuge, very\t\t\nThe Cat saw a cat.\tcat\tkitten\n'
)
TSAR_RUN = 'The Cat saw a cat.\tcat\tcat\tkitten\n"A big dog ran.\tbig\tbig\tsmall\tlarge\tlarge\n'
SENTENCES = [Context("7", "big.a", "A\n", "big", " dog."), Context("8", "run.v", "𝒳 ", "ran", ".")]
GOLD = Gold(
    "counted", [GoldLine("7", "big.a", (("large", 2), ("huge", 1))), GoldLine("8", "run.v", (("race", 1),))]
)


def swords(labels):
    return json.dumps(
        {
            "contexts": {"c": {"context": "A Big dog.\nA big cat."}},
            "targets": {
                t: {"context_id": "c", "target": "Big", "offset": 2, "pos": "ADJ"} for t in ("t", "none")
            },
            "substitutes": {word: {"target_id": "t", "substitute": word} for word in labels},
            "substitute_labels": labels,
        }
    )


@pytest.fixture
def scored(tmp_path):
    """The record of a run against a gold, both given as text, with the warnings."""

    def score(gold, run, name="gold", **options):
        (tmp_path / name).write_text(gold, "utf-8")
        (tmp_path / "run").write_text(run, "utf-8")
        warnings = []
        [record] = Report(tmp_path / name, [tmp_path / "run"], warn=warnings.append, **options).records()
        return record | {"warnings": "\n".join(warnings)}

    return score


@pytest.fixture
def official(data, lexgold):
    return lambda gold, run, *flags: json.loads(
        lexgold("score", "-g", data / gold, data / run, "--json", *flags).stdout
    )[0]


@pytest.mark.parametrize(
    ("folder", "gold", "run"),
    [
        ("tsar2022", "tsar2022_en_test_gold.tsv", "en_UniHD_1.tsv"),
        ("tsar2022", "tsar2022_en_test_gold.tsv", "en_UniHD_3.tsv"),
        ("tsar2022", "tsar2022_es_test_gold.tsv", "es_UniHD_1.tsv"),
        ("mlsp2024", "multilex_trial_fr_ls.tsv", "run_fr.tsv"),
        ("swords", "swords-v1.1_test-subset.json.gz", "humans.test-subset.lsr.json"),
    ],
)
def test_figures_equal_the_official_evaluators(data, official, folder, gold, run):
    expected = json.loads((data / folder / "expected.json").read_text())
    expected = expected.get(run.removesuffix(".tsv"), expected)
    found = official(f"{folder}/{gold}", f"{folder}/{run}", "--significance")
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-9)
    assert all(low <= found[key] <= high for key, (low, high) in found["intervals"].items())


@pytest.mark.parametrize(("run", "gap"), [("oracle", 1), ("random", 0.272813851726)])
def test_gap_equals_melamuds_on_his_files(official, run, gap):
    assert official("melamud/lst_all.gold", f"melamud/lst.{run}.ranked")["gap"] == pytest.approx(
        gap, abs=1e-11
    )


@pytest.mark.parametrize(("measure", "recall", "mode"), [("best", 5.75, 5.72), ("oot", 45.57, 45.31)])
def test_coinco_equals_score_pl_but_for_the_words_that_it_misreads(official, measure, recall, mode):
    found = official("melamud/coinco_all.no_problematic.gold", f"melamud/coinco.random.{measure}")
    assert (found["items"], found["answered"], round(100 * found[measure], 2)) == (15_399, 15_398, recall)
    assert 100 * found[f"{measure}_mode"] == pytest.approx(mode, abs=0.025)


@pytest.mark.parametrize(
    ("sentences", "gold", "count"),
    [
        ("tsar2022/tsar2022_en_test_none.tsv", "tsar2022/tsar2022_en_test_gold.tsv", 373),
        ("swords/swords-v1.1_dev.json.gz", "swords/swords-v1.1_dev.json.gz", 370),
        ("melamud/coinco_all.no_problematic.preprocessed", "melamud/coinco_all.no_problematic.gold", 15_415),
    ],
)
def test_a_benchmarks_sentences_meet_its_gold_and_a_release_keeps_all_that_scores_need(
    data, sentences, gold, count
):
    contexts, read = read_contexts(unpack(read_file(data / sentences))[0]), read_gold(read_file(data / gold))
    kept = load_gold(dump_gold(placed(read, contexts, gold)))
    assert len(contexts) == len(kept) == count
    assert Scorer(kept, RULES[kept.rules]).signature == Scorer(read, RULES[read.rules]).signature


def test_tsar_drops_the_target_from_the_gold_and_mlsp_keeps_it(scored):
    tsar, mlsp = scored(TSAR_GOLD, TSAR_RUN), scored(TSAR_GOLD, TSAR_RUN, "multilex_en.tsv")
    assert (tsar["acc@2@top1"], tsar["recall@3"], tsar["map@3"]) == pytest.approx(
        (1, 3 / 4, (1 / 6 + 1 / 3) / 2)
    )
    assert (mlsp["acc@2@top1"], mlsp["recall@3"]) == pytest.approx((1 / 2, 2 / 3))
    assert "--rules mlsp" in tsar["warnings"]
    assert "--rules" not in mlsp["warnings"]


def test_a_short_tsar_run_is_not_rewarded(scored):
    assert scored(TSAR_GOLD, TSAR_RUN.splitlines()[0])["potential@1"] == 0.5


def test_lemmas_apply_to_both_sides_of_an_inflected_gold(scored):
    gold, run = "Les chats dorment.\tchats\tmatous\tchat\n", "Les chats dorment.\tchats\tchat\tmatou\n"
    found = scored(gold, run, lemmatise="fr")
    assert (found["precision@3"], found["recall@1"]) == (1, 1)


def test_swords_measures_equal_their_values_worked_out_by_hand(scored):
    gold = swords(
        {
            "large": ["TRUE", "FALSE", "UNSURE"],
            "Large ": ["TRUE_IMPLICIT"],
            "huge": ["TRUE", "FALSE"],
            "red": ["FALSE"],
            "odd": ["UNSURE"],
            "big": ["TRUE"],
        }
    )
    run = json.dumps({"substitutes": {"t": [["red", 1], ["odd", 5], ["BIG", 9], ["LARGE", 2], ["large", 0]]}})
    found = scored(gold, run)
    assert (found["lenient_a_p@10"], found["strict_a_p@10"], found["strict_c_r@10"]) == (1 / 2, 1 / 3, 1 / 2)
    assert (found["strict_c_f@10"], found["items"], found["gap_items"]) == (2 / 5, 2, 1)
    assert found["gap"] == pytest.approx((2 / 2) / (2 + 3 / 2))


@pytest.mark.parametrize(
    ("gold", "run", "rules", "best"),
    [
        ("a.n 1 :: big 3;vast 1;", "a.n 1 :: big;fat", "semeval", 3 / 8),
        ("a.n 1 :: big 3;vast 1;", "a.n 1 :: big ; fat", "semeval", 3 / 8),
        ("a.n 1 :: big 3; vast 1;", "a.n 1 :: big;fat", "semdis", 3 / 4),
        ("a.n 1 :: big 3.0;vast 1.0;", "a.n 1 :: big;fat", "semdis", 3 / 4),
        ("a.n 1 :: big 3;", "a.n 1 ::: big;fat", "semeval", 1 / 2),
        ("a.n 1 :: big 3;", "a.n 1 :: big;fat", "semdis", 1),
    ],
)
def test_the_rules_are_those_that_the_files_show(scored, gold, run, rules, best):
    found = scored(gold, run)
    assert (found["signature"].split("|")[0], found["best"]) == (f"rules:{rules}", best)


def test_a_run_in_another_layout_than_its_gold_is_pointed_out(scored):
    assert "--rules semeval" in scored("a.n 1 :: big 3; vast 1;", "a.n 1 ::: big;fat")["warnings"]


@pytest.mark.parametrize("entries", ["seat 2;pew 1;; 1;", "pew 3;seat 2;pew 1;"])
def test_a_slip_of_a_published_gold_is_a_warning(scored, entries):
    found = scored(f"bench.N 1 :: {entries}", "bench.N 1 :: seat")
    assert found["best"] == pytest.approx(2 / 3)
    assert "twice, or a weight without a word (1)" in found["warnings"]


def test_a_stray_space_matches_in_a_ranking(scored):
    assert scored("thin.a 1 :: slim 3;lean  2;", "RANKED\tthin.a 1\tslim 0.9\tlean  0.5")["gap"] == 1


@pytest.mark.parametrize("rules", ["semdis", "semeval"])
def test_ids_may_restart_for_each_target(scored, rules):
    found = scored(
        "big.a 1 :: large 2;\nrun.v 1 :: race 2;", "run.v 1 :: race\nbig.a 1 :: large", rules=rules
    )
    assert (found["best"], found["items"], found["warnings"]) == (1, 2, "")


def test_a_joiner_is_part_of_a_word(scored):
    found = scored("زیبا.a 1 :: دل\u200cنشین 2;", "زیبا.a 1 :: دل\u200cنشین")
    assert (found["best"], found["warnings"]) == (1, "")


@pytest.mark.parametrize("layout", ["semdis", "tsar", "swords"])
def test_a_gold_is_read_back_from_each_layout(layout):
    read = read_gold(File("gold.gz", gzip.compress(write_layout(GOLD, layout, SENTENCES).encode())))
    found = placed(read, SENTENCES[::-1], "gold")
    assert [(item, target, dict(words)) for item, target, words in found] == [
        (item, target, dict(words)) for item, target, words in GOLD
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("thin.J\t12\t2\ta very thin slice", [("12", "a very ", "thin", " slice")]),
        ("thin.J \t 12\t2\t a  very thin slice", [("12", "a very ", "thin", " slice")]),
        ('"thin.J"\t"12"\t"0"\t"thin , too"', [("12", "", "thin", " , too")]),
        ('thin.J\t12\t1\t" thin . "', [("12", '" ', "thin", ' . "')]),
        ('thin.J\t12\t1\t""" thin . """', [("12", '" ', "thin", ' . "')]),
        ('thin.J\t12\t1\t" thin " or " fat "', [("12", '" ', "thin", ' " or " fat "')]),
        ("A catalog of a Cat.\tcat\nA catalog of a Cat.\tcat", [("1", "A catalog of a ", "Cat", ".")]),
        ("彼は大きな犬を見た。\t大きな", [("1", "彼は", "大きな", "犬を見た。")]),
        ("A b c d.\tx\nA cat.\tcat\nA dog.\tdog", [("1", "A b c d. (", "x", ")")]),
    ],
)
def test_the_target_is_found_in_its_sentence(text, expected):
    found = read_contexts(File("s", text.encode()))
    assert [(c.id, c.before, c.form, c.after) for c in found if c.form not in ("cat", "dog")] == expected


def test_a_table_with_a_header_is_no_benchmark():
    assert read_contexts(File("s", b"sentence\tword\tid\nA cat.\tcat\t1\nA dog.\tdog\t2")) is None


def test_a_tsar_run_that_went_through_a_spreadsheet_still_finds_its_sentences():
    scorer = Scorer(read_gold(File("g", b'He said "hi", twice.\ttwice\tagain, too')), RULES["tsar"])
    [run] = read_runs(File("r", b'"He said ""hi"", twice."\t"twice"\t"again, too"\t\t\r\n'))
    assert scorer.score(run).figures["map@1"] == 1
