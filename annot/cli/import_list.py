from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import print_frame, printable


@click.command("imports")
@arguments.campaign
@click.option("--undo", type=int, metavar="N", help="Take import N back. What it replaced stands again.")
def command(path: Path, undo: int | None) -> None:
    """List the imports of answers, ratings and added sentences, or undo one.

    Example: lexgold imports campaign.db --undo 2
    """
    from annot.rounds import importing
    from db.connection import opened

    with opened(path) as db:
        if undo is not None:
            click.echo(printable(importing.undo(db, undo).text()), err=True)
        elif (made := importing.listing(db)).empty:
            click.echo("Nothing has been imported yet.", err=True)
        else:
            print_frame(made.assign(undone=made["undone"].map({True: "yes", False: "no"})))
