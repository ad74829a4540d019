from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import print_frame, printable, warn


@click.command("release")
@arguments.campaign
@click.argument("name", required=False)
@click.option(
    "--state",
    nargs=2,
    multiple=True,
    metavar="TOPIC TEXT",
    help="Instead, complete the data sheet of the release NAME: its authors, licence, pay and so on.",
)
def command(path: Path, name: str | None, state: tuple[tuple[str, str], ...]) -> None:
    """Freeze the gold, its answers and its agreement under a NAME or, without one, list the releases.

    Example: lexgold release campaign.db v1
    """
    from annot.gold import releases
    from annot.reports import cautions, releasing, statements
    from db.connection import opened

    if state and name is None:
        raise click.UsageError("Name the release whose data sheet this is for.")
    with opened(path) as db:
        if name is None:
            table = releases.listing(db)[["release", "time"]]
            print_frame(table.assign(time=table["time"].dt.strftime("%Y-%m-%dT%H:%M:%SZ")))
            return
        if state:
            release = releases.find(db, name)
            statements.change(release, db, **dict(state))
            report, warnings = "Saved.", statements.cautions(release, statements.of(db, release))
        else:
            release = releasing.freeze(db, name)
            report, warnings = f"Released {release.name}.", cautions.of(release)
    click.echo(printable(report), err=True)
    for warning in warnings:
        warn(warning.text())
