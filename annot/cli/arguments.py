"""The arguments that several commands share."""

from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
PATH = click.Path(dir_okay=False, path_type=Path)


campaign = click.argument("path", metavar="DB", type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print every figure, unrounded, as JSON.")
