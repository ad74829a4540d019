from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import print_json, print_table, printable


@click.command("diff")
@arguments.campaign
@click.argument("first", metavar="RELEASE")
@click.argument("second", metavar="[RELEASE]", required=False)
@arguments.as_json
def command(path: Path, first: str, second: str | None, as_json: bool) -> None:
    """Show what changed in the golds from one release to another or, given one, to the live campaign.

    Example: lexgold diff campaign.db v1 v2
    """
    from annot.gold import releases
    from db.connection import opened

    with opened(path) as db:
        before, after = releases.find(db, first), releases.load(db, second)
    found = {part: releases.changes(before, after, part == "graded") for part in ("gold", "graded")}
    records = {part: changes.to_dict("records") for part, changes in found.items()}
    if as_json:
        print_json(records)
        return
    click.echo(printable(f"From {before.name} to {after.name or 'the live gold'}."), err=True)
    rows = [
        [part, *("-" if cell is None else cell for cell in change.values())]
        for part, changes in records.items()
        for change in changes
    ]
    if rows:
        print_table(["file", *found["gold"].columns], rows, 2)
    else:
        click.echo("No difference.", err=True)
