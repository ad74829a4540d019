from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from annot.cli import arguments
from annot.cli.output import print_frame, print_json, print_table, printable

if TYPE_CHECKING:
    from pandas import DataFrame


@click.command("agreement")
@arguments.campaign
@click.option("--ratings", is_flag=True, help="The second round's agreement.")
@click.option(
    "--by",
    metavar="PART",
    help="Break it down by pos, word, item, annotator, group, or an extra column of the sentences.",
)
@arguments.as_json
def command(path: Path, ratings: bool, by: str | None, as_json: bool) -> None:
    """Measure agreement between annotators, or between raters.

    By annotator, it also flags work that looks careless, and says why.

    Example: lexgold agreement campaign.db --by pos
    """
    from annot.agreement import tables
    from annot.gold.counted import Study
    from annot.gold.graded import Grading
    from db.connection import opened

    with opened(path) as db:
        work = Grading.load(db) if ratings else Study.load(db)
        details = {"by": tables.of(db, work, by)} if by else {}
        [overall] = tables.as_json(tables.of(db, work))
    if by == "group":
        details["between"] = tables.between_groups(work)
    if as_json:
        print_json(overall | {name: tables.as_json(table) for name, table in details.items()})
        return
    for table in details.values():
        of_people = by in ("annotator", "group")
        _print_details(tables.labelled(table, work.people.values()) if of_people else table)
    figures = {name: value for name, value in overall.items() if not isinstance(value, dict)}
    print_table(
        ["measure", "value", "note"], [(*figure, _note(overall, figure[0])) for figure in figures.items()]
    )


def _print_details(table: "DataFrame") -> None:
    ends = [name for name in table.columns[1:] if name.endswith(("_low", "_high"))]
    print_frame(table.drop(columns=["reasons"] if "annotator" in table else ends))
    click.echo()
    if "annotator" in table and table["flagged"].any():
        for name, reasons in zip(table["annotator"], table["reasons"], strict=True):
            for reason in reasons:
                click.echo(printable(f"{name}: {reason}"))
        click.echo()


def _note(overall: dict[str, Any], name: str) -> str:
    if interval := overall["intervals"].get(name):
        return f"95% interval: {interval[0]:.4f} to {interval[1]:.4f}"
    return str(overall["undefined"].get(name, ""))
