"""`lexgold score`: best, oot and GAP of any run against any gold, without a campaign."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from annot.cli.arguments import FILE, mapping_beside
from annot.cli.output import print_json, print_table, warn

if TYPE_CHECKING:
    from annot.scoring.rules import Gold, Rules
    from annot.scoring.scores import Grouping, Measure, Score
    from annot.scoring.significance import Comparison

DIGITS = 5
SHOWN: dict[str, list[Measure]] = {
    "best": ["best", "best_mode", "best_norm"],
    "oot": ["oot", "oot_mode", "oot_norm"],
    "gap": ["gap"],
    "all": ["best", "oot", "best_mode", "oot_mode", "best_norm", "oot_norm", "gap"],
    "detail": ["best", "oot", "gap"],
}


@click.command("score")
@click.argument("runs", nargs=-1, type=FILE)
@click.option("-g", "--goldfile", "--gold", type=FILE, required=True, help="A counted or a graded gold.")
@click.option("-t", "--testfile", type=FILE, multiple=True, help="A run, as for the official script.")
@click.option(
    "-m",
    "--measure",
    type=click.Choice(list(SHOWN)),
    default="all",
    show_default=True,
    help="The measures in the table; detail gives a row for each sentence.",
)
@click.option("-nn", "--nonormalize", is_flag=True, help="Apply no mapping.")
@click.option("--mapping", type=FILE, help="The mapping.  [default: mapping.txt beside the gold, if any]")
@click.option(
    "--rules",
    type=click.Choice(["semdis", "semeval"]),
    default="semdis",
    show_default=True,
    help="Those of SemDis 2014 or of SemEval-2007.",
)
@click.option("--single-words", is_flag=True, help="Drop words with a space or a hyphen from gold and runs.")
@click.option("--by", type=click.Choice(["pos", "word", "item"]), help="Break the scores down.")
@click.option("--significance", is_flag=True, help="Add 95% intervals, and a paired test for each two runs.")
@click.option("--json", "as_json", is_flag=True, help="Print every figure, unrounded, as JSON.")
def command(
    runs: tuple[Path, ...],
    goldfile: Path,
    testfile: tuple[Path, ...],
    measure: str,
    nonormalize: bool,
    mapping: Path | None,
    rules: Rules,
    single_words: bool,
    by: Grouping | None,
    significance: bool,
    as_json: bool,
) -> None:
    """Score runs against a gold: best, oot and GAP.

    Each of RUNS is a text file, or a .zip, .tar or .tar.gz of them.

    Example: lexgold score -g gold.txt run1.txt run2.txt --significance
    """
    if not runs and not testfile:
        raise click.UsageError("Name at least one run, as in: lexgold score -g gold.txt run.txt")
    if nonormalize and mapping:
        raise click.UsageError("-nn turns the mapping off: give either -nn or --mapping.")
    mapping = None if nonormalize else mapping or mapping_beside(goldfile)
    gold, targets = _load_gold(goldfile, mapping, rules, single_words)
    scores = [score for path in (*testfile, *runs) for score in _score_file(path, gold, targets)]
    by = by or ("item" if measure == "detail" else None)
    comparisons = _compare(scores, SHOWN[measure]) if significance else {}
    if as_json:
        print_json([_record(index, score, by, comparisons) for index, score in enumerate(scores)])
        return
    _print_scores(scores, SHOWN[measure], by, rules)
    if comparisons:
        _print_comparisons(scores, comparisons)
    click.echo(f"\nSignature: {gold.signature}")


def _load_gold(
    path: Path, mapping: Path | None, rules: Rules, single_words: bool
) -> tuple[Gold, dict[str, str]]:
    from annot.scoring.rules import prepare_gold
    from exports.files import read_file
    from exports.gold import read_gold
    from exports.mapping import read_mapping

    lines = read_gold(read_file(path))
    replacements = read_mapping(read_file(mapping)) if mapping else None
    gold = prepare_gold(lines, replacements, rules, single_words=single_words)
    return gold, {line.item: line.target for line in lines}


def _score_file(path: Path, gold: Gold, targets: Mapping[str, str]) -> list[Score]:
    from annot.scoring.checks import check_run
    from annot.scoring.scores import near_misses, score_run
    from exports.files import read_file
    from exports.runs import read_runs

    scores = []
    for run in read_runs(read_file(path)):
        warnings = check_run(run, targets, gold.rules)
        scores.append(score_run(run, gold))
        for warning in warnings + near_misses(run, scores[-1], gold):
            warn(f"{run.name}: {warning.text()}")
    return scores


def _compare(scores: Sequence[Score], measures: Sequence[Measure]) -> dict[Measure, Comparison]:
    from annot.scoring.significance import compare_runs

    return {measure: compare_runs(scores, measure) for measure in measures}


def _record(
    index: int, score: Score, by: Grouping | None, comparisons: Mapping[Measure, Comparison]
) -> dict[str, Any]:
    from annot.scoring.scores import breakdown

    record = {"run": score.run, **score.figures._asdict(), "signature": score.signature}
    if by:
        record["by"] = [{by: key, **figures._asdict()} for key, figures in breakdown(score, by).items()]
    if comparisons:
        record["intervals"] = {measure: found.intervals[index] for measure, found in comparisons.items()}
        record["p_values"] = {measure: found.p_values[index] for measure, found in comparisons.items()}
    return record


def _print_scores(
    scores: Sequence[Score], measures: Sequence[Measure], by: Grouping | None, rules: Rules
) -> None:
    from annot.scoring.scores import breakdown

    columns = ["items", "answered", *measures]
    if rules == "semeval":
        columns += [f"{measure}_precision" for measure in measures if measure in ("best", "oot")]
    if by == "item":
        rows = [
            [score.run, s.item, s.target, len(s.guesses), *(getattr(s, measure) for measure in measures)]
            for score in scores
            for s in score.sentences
        ]
        print_table(["run", "item", "word", "guesses", *measures], rows, DIGITS)
        click.echo()
    elif by:
        rows = [
            [score.run, key, *(getattr(figures, column) for column in columns)]
            for score in scores
            for key, figures in sorted(breakdown(score, by).items())
        ]
        print_table(["run", by, *columns], rows, DIGITS)
        click.echo()
    rows = [[score.run, *(getattr(score.figures, column) for column in columns)] for score in scores]
    print_table(["run", *columns], rows, DIGITS)


def _print_comparisons(scores: Sequence[Score], comparisons: Mapping[Measure, Comparison]) -> None:
    click.echo("\n95% intervals, resampling target words:")
    rows = [
        [score.run, measure, getattr(score.figures, measure), *(interval or (None, None))]
        for measure, comparison in comparisons.items()
        for score, interval in zip(scores, comparison.intervals, strict=True)
    ]
    print_table(["run", "measure", "score", "low", "high"], rows, DIGITS)
    if len(scores) > 1:
        click.echo("\nPaired tests: two-sided p-values, not corrected for the number of tests:")
        rows = [
            [
                scores[a].run,
                scores[b].run,
                *(comparison.p_values[a][b] for comparison in comparisons.values()),
            ]
            for a, b in itertools.combinations(range(len(scores)), 2)
        ]
        print_table(["run", "against", *comparisons], rows)
