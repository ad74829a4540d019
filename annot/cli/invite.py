from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import warn


@click.command("invite")
@arguments.campaign
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--role",
    type=click.Choice(["annotator", "organiser", "participant"]),
    default="annotator",
    show_default=True,
)
@click.option("--url", metavar="BASE", help="The server's address.  [default: where it last ran]")
def command(path: Path, names: tuple[str, ...], role: str, url: str | None) -> None:
    """Print a personal link for each NAME. Someone already invited gets one more, and keeps their work.

    Example: lexgold invite campaign.db annotator1 annotator2
    """
    from annot.campaign import people, settings
    from db import settings as stored
    from db.connection import opened

    with opened(path) as db:
        base = settings.check("url", url) if url else stored.load(db).url
        for invitation in people.invite(db, names, role):
            click.echo(f"{invitation.person.name}\t{invitation.link(base)}")
            if invitation.had_link:
                warn(f"{invitation.person.name} already had a link, which works until `lexgold revoke`.")
