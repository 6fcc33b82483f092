"""Starts the server of a match."""

import os
from pathlib import Path

from studio.match.location import match_workspace, open_match
from studio.ui.launch import serve_app
from studio.workspace.default import VARIABLE

_EVERY_ADDRESS = "0.0.0.0"


def server_arguments(lan: bool, port: int | None, browser: bool) -> list[str]:
    """`serve_app` adds the token, and loopback unless an address is given here."""
    wanted = {f"--Voila.ip={_EVERY_ADDRESS}": lan, f"--port={port}": port is not None, "--no-browser": not browser}
    return [argument for argument, on in wanted.items() if on]


def serve_match(boards: Path, lan: bool, port: int | None, browser: bool) -> None:
    workspace = match_workspace(boards)
    open_match(workspace, "race").snapshot()  # a file that cannot be used is reported here, not in every browser
    os.environ[VARIABLE] = str(workspace.folder)
    serve_app(Path(__file__).with_name("match.ipynb"), server_arguments(lan, port, browser))
