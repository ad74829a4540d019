from pathlib import Path

import click

from annot.cli import arguments


@click.command("revoke")
@arguments.campaign
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def command(path: Path, names: tuple[str, ...]) -> None:
    """End every link of each NAME. Their work stays, and `invite` gives them a new link.

    Example: lexgold revoke campaign.db annotator2
    """
    from annot.campaign import people
    from db.connection import opened, writing

    with opened(path) as db, writing(db):
        ended = sum(people.revoke(db, people.named(db, name)) for name in names)
    click.echo(f"Links revoked: {ended}.", err=True)
