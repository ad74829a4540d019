"""`lexgold score`: any run against any gold, under the rules of its benchmark, without a campaign."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from annot.cli.arguments import FILE, as_json
from annot.cli.output import print_json, print_table, warn
from annot.scoring.report import Record, Report
from annot.scoring.rule_set import RuleSet
from annot.scoring.rules import RULES

DIGITS = 5


@click.command("score")
@click.argument("runs", nargs=-1, type=FILE)
@click.option("-g", "--goldfile", "--gold", type=FILE, required=True, help="The gold, in any layout.")
@click.option("-t", "--testfile", type=FILE, multiple=True, help="A run, as for the official script.")
@click.option(
    "-m",
    "--measure",
    default="all",
    show_default=True,
    help="The measures in the table: those whose name begins so, such as best, oot, gap, map or strict. "
    "detail gives a row for each sentence.",
)
@click.option("-nn", "--nonormalize", "no_mapping", is_flag=True, help="Apply no mapping.")
@click.option("--mapping", type=FILE, help="The mapping.  [default: mapping.txt beside the gold, if any]")
@click.option(
    "--rules",
    type=click.Choice(list(RULES)),
    help="The benchmark's rules.  [default: those that the files show]",
)
@click.option("--lemmatise", metavar="LANGUAGE", help="Count each guess as its lemma in this language.")
@click.option("--single-words", is_flag=True, help="Drop words with a space or a hyphen from gold and runs.")
@click.option("--by", metavar="pos|word|item|COLUMN", help="Break the scores down.")
@click.option("--sentences", type=FILE, help="The table of sentences that has the COLUMN of --by.")
@click.option("--significance", is_flag=True, help="Add 95% intervals, and a paired test for each two runs.")
@as_json
def command(
    runs: tuple[Path, ...],
    goldfile: Path,
    testfile: tuple[Path, ...],
    measure: str,
    by: str | None,
    sentences: Path | None,
    significance: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Score runs against a gold of SemDis, SemEval, CoInCo, TSAR, MLSP or Swords.

    Each of RUNS is a text file, or a .zip, .tar or .tar.gz of them.

    Example: lexgold score -g gold.txt run1.txt run2.txt --significance
    """
    if not runs and not testfile:
        raise click.UsageError("Name at least one run, as in: lexgold score -g gold.txt run.txt")
    if options["no_mapping"] and options["mapping"]:
        raise click.UsageError("-nn turns the mapping off: give either -nn or --mapping.")
    report = Report(goldfile, (*testfile, *runs), warn=warn, **options)
    measures = _measures(report.rules, measure)
    by = by or ("item" if measure == "detail" else None)
    records = report.records(by, measures if significance else (), sentences)
    if as_json:
        print_json(records)
        return
    _print_scores(records, measures, by, report.rules)
    if significance:
        _print_comparisons(records, measures)
    _print_terms(report, options["no_mapping"])


def _measures(rules: RuleSet, asked: str) -> list[str]:
    if asked == "detail" and "oot" in rules.measures:
        return ["best", "oot", "gap"]
    if asked in ("all", "detail"):
        return rules.shown
    for names in (rules.shown, rules.measures):
        if found := [name for name in names if name.startswith(asked)]:
            return found
    raise click.UsageError(f"The {rules.title} rules have these measures: {', '.join(rules.measures)}.")


def _print_scores(records: Sequence[Record], measures: Sequence[str], by: str | None, rules: RuleSet) -> None:
    columns = ["items", "answered", *measures]
    if rules.name == "semeval":
        columns += [f"{measure}_precision" for measure in measures if measure in ("best", "oot")]
    if by:
        shown = ["item", "word", "answered", *measures] if by == "item" else [by, *columns]
        rows = [
            [record["run"], *map(group.get, shown)]
            for record in records
            for group in (record["by"] if by == "item" else sorted(record["by"], key=lambda group: group[by]))
        ]
        print_table(["run", *shown], rows, DIGITS)
        click.echo()
    print_table(["run", *columns], ([record["run"], *map(record.get, columns)] for record in records), DIGITS)


def _print_comparisons(records: Sequence[Record], measures: Sequence[str]) -> None:
    click.echo("\n95% intervals, resampling target words:")
    rows = [
        [record["run"], measure, record[measure], *(record["intervals"][measure] or (None, None))]
        for measure in measures
        for record in records
    ]
    print_table(["run", "measure", "score", "low", "high"], rows, DIGITS)
    if len(records) > 1:
        click.echo("\nPaired tests: two-sided p-values, not corrected for the number of tests:")
        rows = [
            [first["run"], second["run"], *(first["p_values"][measure][index] for measure in measures)]
            for (_, first), (index, second) in itertools.combinations(enumerate(records), 2)
        ]
        print_table(["run", "against", *measures], rows)


def _print_terms(report: Report, no_mapping: bool) -> None:
    source = ", as the files show" if report.rules_shown else ""
    click.echo(f"\nRules: {report.rules.title}{source}. --rules chooses others.")
    if report.scorer.mapping:
        click.echo(f"Mapping: {report.mapping}")
    elif report.mapping or no_mapping or report.rules.name != "semdis":
        click.echo("No mapping was applied.")
    else:
        click.echo("No mapping was applied: there is no mapping.txt beside the gold, and no --mapping.")
    click.echo(f"Signature: {report.scorer.signature}")
