import json

import pytest

from annot.campaign import people, settings
from annot.errors import FileError, Refusal
from annot.gold import releases
from annot.gold.releases import Draft
from annot.reports import releasing
from annot.review import decisions
from annot.scoring.scorer import Scorer
from annot.task import humans, kit, leaderboard, publication, submissions
from annot.task.leaderboard import Board
from db import runs, sentences
from db.connection import opened
from exports.archives import unpack, write_zip
from exports.files import File
from exports.runs import Run, RunLine


def run(*guesses, name="run.txt"):
    return File(name, f"frappe.n 1 :: {' ; '.join(guesses)}\n".encode())


def ranking(db, release=None, graded=False, measure=None):
    """By run: the ranking's row."""
    return Board(db, releases.load(db, release), graded).ranking(measure).set_index("run")


@pytest.fixture(autouse=True)
def _no_baselines(db):
    settings.change(db, bundled_thesaurus=False)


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
    submissions.withdraw(db, 1)
    submissions.submit(db, team, [run("but")], "none")
    assert submissions.as_received(db, 3) == run("but").data
    with pytest.raises(Refusal, match="already has its 2 runs"):
        submissions.put_back(db, 1)
    assert len(submissions.standing(db)) == 2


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
    submissions.submit(
        db, None, [run("tir", name="x"), run("tir", "but", name="y"), run("coup", name="z")], ""
    )
    found = ranking(db).drop("annotators")
    assert found["rank"].dropna().to_dict() == {"x": 1, "y": 1, "z": 3}
    assert found["best"].to_dict() == pytest.approx(
        {"context-blind": 5 / 6, "perfect": 5 / 6, "x": 1 / 3, "y": 1 / 3, "z": 1 / 6}
    )


@pytest.mark.parametrize("release", [None, "v1"])
def test_the_human_row_is_the_mean_of_each_annotator_against_the_others(db, bring, release):
    bring(["a,1,coup;tir", "b,1,tir", "c,1,tir;coup", "a,2,but", "a,3,test", "b,3,test"])
    releasing.freeze(db, "v1")
    each = humans.table(Board(db, releases.load(db, release)).annotators).set_index("annotator")
    assert each["best"].to_dict() == pytest.approx({"a": 2 / 3, "b": 3 / 4, "c": 2 / 3})
    row = ranking(db, release).loc["annotators"]
    assert (row["kind"], row["best"]) == ("human", pytest.approx((2 / 3 + 3 / 4 + 2 / 3) / 3))
    assert row["low"] <= row["best"] <= row["high"]


def test_the_leaderboard_tells_how_much_of_a_run_was_rated_and_how_the_ranking_moves(db, bring):
    bring(["a,1,tir;essai", "b,1,tir"])
    bring(["a,1,tir,1", "a,1,essai,2", "a,1,coup,3", "a,1,pomme,0"], "ratings")
    sent = [run("tir", "pomme", "but", "jet", name="x"), run("essai", name="y"), run("coup", name="z")]
    submissions.submit(db, None, sent, "")
    assert ranking(db, graded=True)["rated"][["x", "y", "z"]].tolist() == [0.5, 1.0, 1.0]
    counted, graded = (Board(db, Draft.load(db), flag).ranking("best") for flag in (False, True))
    assert leaderboard.two_golds(counted, graded, "best")[1] == pytest.approx(-1)


def test_a_guess_rated_under_its_lemma_earns_that_rating(db, bring):
    bring(["a,1,coup,3", "a,1,tir,1"], "ratings")
    submissions.submit(db, None, [run("coups")], "")
    assert ranking(db, graded=True).loc["run", "best_norm"] == 1


def test_inflected_runs_are_warned_for_good_and_count_as_lemmas_once_the_task_says_so(db, team, bring):
    bring(["a,1,tir"])
    submissions.submit(db, team, [run("tirs", "coups", "buts")], "none")
    assert "100% of the guesses are inflected" in submissions.listing(db, team)["warnings"][0][-1]
    assert ranking(db).loc["team/run", "best"] == 0
    settings.change(db, lemmatise_runs=True)
    assert ranking(db).loc["team/run", "best"] == 1


def test_a_run_sent_while_a_sentence_is_withdrawn_keeps_that_line_for_earlier_releases(db, team, bring):
    bring(["a,1,tir", "a,3,test"])
    releasing.freeze(db, "v1")
    decisions.on_sentence(db, team, sentences.find(db, "3"), withdraw=True)
    sent = File("run.txt", b"frappe.n 1 :: tir\nexamen.n 3 :: test\n")
    assert not any("unknown" in w.text() for w in submissions.submit(db, team, [sent], "none")[0].warnings)
    assert ranking(db, "v1").loc["team/run", "best"] == 1


@pytest.mark.parametrize("guess", ["tir, coup, but", "a ; b :: c", "tir 3", '"tir"', "a\nb"])
def test_what_is_accepted_can_always_be_scored(db, team, bring, guess):
    bring(["a,1,tir"])
    submissions.submit(
        db, team, [File("run.jsonl", json.dumps({"id": 1, "substitutes": [guess]}).encode())], "none"
    )
    assert ranking(db).loc["team/run", "best"] == 0


def test_a_run_that_an_earlier_version_accepted_with_bad_separators_breaks_nothing(db, bring):
    bring(["a,1,tir"])
    submissions.submit(db, None, [run("tir")], "")
    runs.update(db, runs.every(db)[0], content="frappe.n 1 :: tir, coup, but\n")
    assert ranking(db).loc["run", "best"] == 0


def test_a_run_too_long_to_score_quickly_is_refused(db):
    with pytest.raises(FileError, match=r"line 1: .* 1,000 guesses"):
        submissions.submit(db, None, [run(*(f"mot{n}" for n in range(1001)))], "")


def test_runs_keep_their_names(db):
    members = {"bert/run.txt": "tir", "gpt/run.txt": "coup", "all/lab.run1": "but", "all/lab.run2.txt": "jet"}
    archive = File("runs.zip", write_zip([run(word, name=name) for name, word in members.items()]))
    names = [accepted.name for accepted in submissions.submit(db, None, [archive], "")]
    assert names == ["bert/run", "gpt/run", "lab.run1", "lab.run2"]


def test_a_baseline_replaces_its_earlier_self_and_no_system_of_its_name(db):
    submissions.submit(db, None, [run("tir", name="walk.txt")], "")
    for word in ("coup", "but"):
        submissions.keep_baseline(db, Run("walk", [RunLine("1", "frappe.n", (word,))]), "model@1", word)
    found = [(kept.kind, kept.name, submissions.load(db, kept).lines[0].guesses) for kept in runs.every(db)]
    assert found == [("run", "walk", ("tir",)), ("baseline", "walk", ("but",))]


def test_a_team_learns_of_a_withdrawal_and_its_reason(db, team):
    submissions.submit(db, team, [run("tir")], "none")
    submissions.withdraw(db, 1, "Sent twice.")
    assert submissions.listing(db, team)[["withdrawn", "reason"]].to_numpy().tolist() == [
        [True, "Sent twice."]
    ]


def test_publishing_freezes_the_ranking_with_its_gold_and_measure(db, team, bring):
    bring(["a,1,tir", "b,1,tir"])
    bring(["a,1,tir,1", "a,1,coup,3"], "ratings")
    releasing.freeze(db, "v1")
    submissions.submit(db, team, [run("coups", "tir")], "none")
    publication.publish(db, publication.of_board(Board(db, releases.find(db, "v1"), graded=True), "oot"))
    submissions.submit(db, None, [run("coup", name="trial.txt")], "")
    submissions.withdraw(db, 1)
    shown = publication.results(db)
    assert (shown.release, shown.graded, shown.basis) == ("v1", True, ("semdis", "oot"))
    assert shown.ranking.dropna(subset="rank")[["run", "rank", "oot"]].to_numpy().tolist() == [
        ["team/run", 1, 1]
    ]


def test_a_ranking_that_misses_a_run_is_not_published(db, team, bring):
    bring(["a,1,tir"])
    releasing.freeze(db, "v1")
    seen = publication.of_board(Board(db, releases.find(db, "v1")))
    submissions.submit(db, team, [run("tir")], "none")
    with pytest.raises(Refusal, match="meanwhile"):
        publication.publish(db, seen)
    assert publication.results(db) is None


def test_results_published_by_command_are_frozen_and_lose_an_erased_team(db, team, bring, campaign, lexgold):
    bring(["a,1,tir"])
    releasing.freeze(db, "v1")
    submissions.submit(db, team, [run("tir")], "none")
    lexgold("set", campaign, "published", "v1")
    submissions.submit(db, None, [run("coup", name="trial.txt")], "")
    assert publication.results(db).ranking.dropna(subset="rank")["run"].tolist() == ["team/run"]
    lexgold("erase", campaign, "team", "--yes")
    assert publication.results(db).ranking["run"].tolist() == ["context-blind", "perfect"]


def test_scores_break_down_by_the_organisers_columns(tmp_path, lexgold):
    files = {
        "s.csv": "id,target,sentence,genre\n1,big.a,A [big] dog,x\n2,big.a,A [big] lie,y\n",
        "gold.txt": "big.a 1 :: large 1; huge 1;\nbig.a 2 :: gross 2;\n",
        "mine.txt": "big.a 1 :: large\nbig.a 2 :: gross\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    lexgold("new", tmp_path / "en.db", tmp_path / "s.csv", "--language", "en")
    lexgold("import", "gold", tmp_path / "en.db", tmp_path / "gold.txt", "--name", "v1")
    lexgold("import", "run", tmp_path / "en.db", tmp_path / "mine.txt")
    with opened(tmp_path / "en.db") as db:
        found = Board(db, releases.find(db, "v1")).breakdown(db, "column:genre", "best")
    assert found[["group", "score"]].to_numpy().tolist() == [["x", 0.5], ["y", 1]]


def test_hiding_the_results_does_not_reopen_submissions(db, team, bring):
    bring(["a,1,tir"])
    releasing.freeze(db, "v1")
    publication.set_published(db, "v1")
    publication.set_published(db, "")
    assert publication.results(db) is None
    with pytest.raises(Refusal, match="have been shown"):
        submissions.submit(db, team, [run("tir")], "none")
    publication.reopen(db)
    assert submissions.submit(db, team, [run("tir")], "none")


def test_the_kit_holds_no_gold_while_a_team_can_submit_unless_told_so(db, team, bring):
    def names(*arguments, **options):
        return {
            file.name.removeprefix("kit/")
            for file in unpack(File("kit", kit.build(db, *arguments, **options)))
        }

    bring(["a,1,tir"])
    with pytest.raises(Refusal, match="--reveal-gold"):
        kit.build(db, Draft.load(db))
    assert "gold.txt" not in names(None)
    assert "gold.txt" in names(Draft.load(db), reveal=True)
    settings.change(db, deadline="2020-07-01 12:00")
    assert "gold.txt" in names(Draft.load(db))


@pytest.mark.parametrize(
    ("sentences", "gold", "sent"),
    [
        (
            "tsar2022/tsar2022_en_test_none.tsv",
            "tsar2022/tsar2022_en_test_gold.tsv",
            "tsar2022/en_UniHD_1.tsv",
        ),
        ("mlsp2024/multilex_trial_fr_ls.tsv", "mlsp2024/multilex_trial_fr_ls.tsv", "mlsp2024/run_fr.tsv"),
        (*["swords/swords-v1.1_test-subset.json.gz"] * 2, "swords/humans.test-subset.lsr.json"),
        ("melamud/lst_all.xml", "melamud/lst_all.gold", "melamud/lst.random.ranked"),
    ],
)
def test_a_benchmark_scores_alike_by_command_in_a_campaign_and_from_its_kit(
    tmp_path, data, lexgold, sentences, gold, sent
):
    def scored(gold, *flags):
        return json.loads(lexgold("score", "-g", gold, data / sent, "--json", *flags).stdout)[0]

    path = tmp_path / "benchmark.db"
    lexgold("new", path, data / sentences, "--language", "fr" if "mlsp" in gold else "en", "--forms", "typed")
    lexgold("import", "gold", path, data / gold, "--name", "official")
    lexgold("import", "run", path, data / sent)
    with opened(path) as db:
        board = Board(db, releases.find(db, "official"))
        [kept] = [file for file in unpack(File("kit", kit.build(db, board.release))) if "/gold." in file.name]
    (tmp_path / "kept").write_bytes(kept.data)
    figures = board.entries[0].score.figures
    for found in (scored(data / gold), scored(tmp_path / "kept", "--rules", board.basis.rules)):
        assert {name: found[name] for name in figures} == pytest.approx(figures, abs=1e-12)


def test_scores_kept_ahead_are_those_of_the_same_gold_and_guesses_only(db, bring, monkeypatch):
    bring(["a,1,tir;coup", "b,1,tir"])
    releasing.freeze(db, "v1")
    submissions.submit(db, None, [run("coups", "tir", name="x.txt")], "")
    fresh = ranking(db, "v1")
    leaderboard.score_ahead(db)
    with monkeypatch.context() as patch:
        patch.delattr(Scorer, "score")
        assert ranking(db, "v1").equals(fresh)
    bring(["c,1,tir"])
    assert (fresh.loc["x", "oot"], ranking(db).loc["x", "oot"]) == (2 / 3, 3 / 4)
    settings.change(db, lemmatise_runs=True)
    assert ranking(db, "v1").loc["x", "oot"] == 1


def test_teams_of_a_ranking_published_in_format_1_still_see_the_baselines(db, bring):
    settings.change(db, bundled_thesaurus=True)
    bring(["a,1,tir"])
    releasing.freeze(db, "v1")
    settings.change(db, published="v1")
    assert {"random", "frequency", "walk"} < set(publication.results(db).ranking["run"])


def test_a_board_without_any_run_has_an_empty_ranking_to_show(db, bring):
    bring(["a,1,tir"])
    releasing.freeze(db, "v1")
    assert publication.of_board(Board(db, releases.find(db, "v1"), rules="tsar")).ranking.empty
