"""The arguments that several commands share."""

from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
PATH = click.Path(dir_okay=False, path_type=Path)


campaign = click.argument("path", metavar="DB", type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print every figure, unrounded, as JSON.")


def mapping_beside(gold: Path) -> Path | None:
    """As with the official script, a `mapping.txt` beside a gold goes with it."""
    beside = gold.with_name("mapping.txt")
    return beside if beside.is_file() else None
