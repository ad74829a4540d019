"""The `lexgold` command. A command's module loads only when it is called, to keep start-up short."""

import importlib
import io
import sys
from typing import Any

import click

from annot import __version__
from annot.cli.output import printable
from annot.errors import FileError, UserError

# Each module in this package defines `command`.
COMMANDS = {
    "serve": "serve",
    "new": "new",
    "sample": "sample",
    "invite": "invite",
    "study": "study",
    "revoke": "revoke",
    "erase": "erase",
    "set": "settings",
    "progress": "progress",
    "import": "imports",
    "imports": "import_list",
    "agreement": "agreement",
    "export": "export",
    "release": "release",
    "diff": "diff",
    "backup": "backup",
    "restore": "restore",
    "score": "score",
    "harem": "harem",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"annot.cli.{COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            lines = str(error.in_full if isinstance(error, FileError) else error).split("\n")
            raise click.ClickException("\n".join(map(printable, lines))) from error
        except BrokenPipeError:
            raise  # Click ends quietly when the reader of a pipe has gone.
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="lexgold")
def main() -> None:
    """Run a lexical substitution campaign, from sentences to leaderboard.

    Example: lexgold serve
    """
    # The scorers need UTF-8, whatever the code page of the console or the pipe.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
