import threading
from contextlib import suppress
from pathlib import Path

import click

from figwright.author.serving.server import Server
from figwright.author.serving.state import Draft
from figwright.author.serving.watcher import follow
from figwright.cli.terminal import Terminal
from figwright.project.config import find_config
from figwright.project.files import Folder


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.pass_obj
def serve(root: Path, port: int, host: str) -> None:
    """Show a draft of the site that follows every save. site/ is left alone."""
    root, draft, terminal = root.resolve(), Draft(), Terminal()
    find_config(Folder(root))
    with Server(root, draft, host, port) as server, suppress(KeyboardInterrupt):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        terminal.note(f"serving the draft at {server.url} (Ctrl-C stops)")
        follow(root, draft, terminal)
