from pathlib import Path

import click

from annot.cli import arguments


@click.command("backup")
@arguments.campaign
@click.argument("copy", metavar="FILE", type=arguments.PATH)
def command(path: Path, copy: Path) -> None:
    """Write a consistent copy of a campaign, even while it is served. The copy is a campaign itself.

    Example: lexgold backup campaign.db monday.db
    """
    from db.backups import back_up

    back_up(path, copy)
    click.echo(f"Wrote {copy}.", err=True)
