"""Starts the server of a match."""

import os
from functools import partial
from pathlib import Path

from studio.games.warming import compiling_ahead
from studio.match.location import match_workspace, open_match
from studio.match.rules import Phase
from studio.ui.server.address import keep_address, kept_address, new_address
from studio.ui.server.app import serve_app
from studio.workspace.discovery import VARIABLE

_EVERY_ADDRESS = "0.0.0.0"


def server_arguments(lan: bool, port: int | None, browser: bool) -> list[str]:
    """Return the server's flags. `serve_app` adds the token, and loopback unless an address is given here."""
    wanted = {f"--Voila.ip={_EVERY_ADDRESS}": lan, f"--port={port}": port is not None, "--no-browser": not browser}
    return [argument for argument, on in wanted.items() if on]


def serve_match(boards: Path, lan: bool, port: int | None, browser: bool) -> None:
    """Serve the workspace's match. Its address stays the same through restarts, until the match is over."""
    workspace = match_workspace(boards)
    now = open_match(workspace, "race").snapshot()  # a file that cannot be used is reported here, not in every browser
    address = None if now and now.phase is Phase.OVER else kept_address(workspace.folder)
    os.environ[VARIABLE] = str(workspace.folder)
    with compiling_ahead(workspace.game):
        serve_app(
            Path(__file__).with_name("match.ipynb"),
            server_arguments(lan, port, browser),
            address or new_address(),
            partial(keep_address, workspace.folder),
        )
