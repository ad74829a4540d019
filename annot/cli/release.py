from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import print_table, printable, warn


@click.command("release")
@arguments.campaign
@click.argument("name", required=False)
def command(path: Path, name: str | None) -> None:
    """Freeze the gold, its settings and its agreement under a NAME or, without one, list the releases.

    Example: lexgold release campaign.db v1
    """
    from annot.reports import releasing, tables
    from db import releases as stored
    from db.connection import opened

    with opened(path) as db:
        if name is None:
            print_table(["release", "time"], [(r.name, tables.timestamp(r.at)) for r in stored.every(db)])
            return
        facts = releasing.freeze(db, name)
    click.echo(printable(f"Released {facts['name']}."), err=True)
    for key, what in (("unreviewed", "words still waiting for review"), ("held", "late answers not counted")):
        if count := (facts["answers"] or {}).get(key):
            warn(f"{what}: {count}.")
