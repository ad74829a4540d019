from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import warn


@click.command("restore")
@arguments.campaign
@click.argument("backup", metavar="BACKUP", type=arguments.FILE)
def command(path: Path, backup: Path) -> None:
    """Put a backup in the place of a campaign that is not being served.

    The file that was there is kept under another name, and links revoked since the backup stay revoked.

    Example: lexgold restore campaign.db monday.db
    """
    from db.backups import restore

    restored = restore(path, backup)
    click.echo(f"{path} is now a copy of {backup}.", err=True)
    if restored.former:
        click.echo(f"The file that was there is kept as {restored.former}.", err=True)
    if not restored.links_known:
        warn("The links are those of the backup. Revoke again any that you revoked since.")
    warn("Anyone erased since the backup is in it again. Erase them once more.")
