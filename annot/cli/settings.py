from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import print_table

_TYPES = {bool: click.BOOL, int: click.INT, str: click.STRING}


@click.command("set")
@arguments.campaign
@click.argument("name", required=False)
@click.argument("value", required=False)
def command(path: Path, name: str | None, value: str | None) -> None:
    """Change a setting or, without a VALUE, show the settings.

    Example: lexgold set campaign.db answers-round closed
    """
    from annot.campaign import settings
    from annot.rounds.round import BY_SETTING
    from db import settings as stored
    from db.connection import opened

    key = name and name.replace("-", "_")
    known = (*settings.EDITABLE, *BY_SETTING)
    if key and key not in known:
        raise click.UsageError(f"There is no setting {name}. `lexgold set {path}` lists them.")
    with opened(path) as db:
        if key and value is not None:
            if key == "published":
                from annot.task import publication

                publication.set_published(db, value)
            elif key in BY_SETTING:
                BY_SETTING[key].set_state(db, value)
            else:
                read = _TYPES[type(getattr(stored.Settings, key))]
                settings.change(db, **{key: read(value)})
        current = stored.load(db)
    shown = [key] if key else known
    print_table(["setting", "value"], [(n.replace("_", "-"), str(getattr(current, n))) for n in shown])
