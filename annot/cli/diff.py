from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import print_json, print_table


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
    if as_json:
        print_json({part: [change._asdict() for change in changes] for part, changes in found.items()})
    elif rows := [(part, *change) for part, changes in found.items() for change in changes]:
        shown = [["-" if cell is None else cell for cell in row] for row in rows]
        print_table(["file", *releases.Change._fields], shown, 2)
    else:
        click.echo("No difference.", err=True)
