import socket
from pathlib import Path

import click

from annot.cli.arguments import PATH


@click.command("serve")
@click.argument("path", metavar="[DB]", type=PATH, default="campaign.db")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other computers in.")
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
@click.option("--url", metavar="PUBLIC_URL", help="The address that people use, behind a proxy.")
def command(path: Path, host: str, port: int, url: str | None) -> None:
    """Serve a campaign in the browser. DB is campaign.db unless named, and is created if need be.

    Example: lexgold serve semdis.db --url https://lab.example/lexgold
    """
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "If another server is running, stop it or choose another --port."
        ) from error

    from annot.web.server import serve

    serve(path, host, port, url)
