"""`lexgold harem`: score named entities as the First HAREM did."""

from pathlib import Path
from typing import Any

import click

from annot import harem
from annot.cli.arguments import FILE
from annot.cli.output import print_frame, print_json, warn
from exports.files import read_file
from exports.harem.selection import read_selection


@click.command("harem")
@click.argument("gold", type=FILE)
@click.argument("run", type=FILE, required=False)
@click.option("--relative", is_flag=True, help="Classify only the entities that were identified.")
@click.option(
    "--select",
    metavar="LABELS",
    multiple=True,
    help="Score only these categories and types, as in 'PESSOA(CARGO;MEMBRO):LOCAL'.",
)
@click.option(
    "--inventory",
    type=click.Choice(list(harem.INVENTORIES), case_sensitive=False),
    default="first",
    show_default=True,
    help="The labels of the First HAREM or of MiniHAREM.",
)
@click.option("--genre", help="Score only the documents of this genre, such as Web.")
@click.option("--origin", help="Score only the documents of this origin, such as PT.")
@click.option("--by-category", is_flag=True, help="Add the figures of each category.")
@click.option("--alignments", is_flag=True, help="Add the alignments behind the totals.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of the Portuguese report.")
def command(
    gold: Path,
    run: Path | None,
    select: tuple[str, ...],
    by_category: bool,
    alignments: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Score a run's named entities against a HAREM golden collection.

    Without RUN, GOLD is a file of evaluated alignments, as Ida2Sem took.

    Example: lexgold harem gold.sgml run.xml --relative --json
    """
    selection = read_selection(":".join(line.strip("#: ") for line in select)) if select else None
    scenario = harem.Scenario(selection=selection, **options)
    evaluation = harem.evaluate(read_file(gold), read_file(run) if run else None, scenario)
    for message in evaluation.warnings:
        warn(message.text())
    if as_json:
        print_json(harem.as_json(evaluation, by_category=by_category, alignments=alignments))
        return
    click.echo(harem.as_text(evaluation), nl=False)
    if by_category or alignments:
        from annot.harem import tables  # pandas is slow to import, and the report does without it.
    if by_category:
        click.echo()
        print_frame(tables.by_category(evaluation))
    if alignments:
        click.echo()
        print_frame(tables.alignments(evaluation).astype(object).fillna("-"))
