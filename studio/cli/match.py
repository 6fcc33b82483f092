"""The command that serves a match."""

from typing import Annotated

import typer

from studio.cli.common import DEFAULT_BOARDS, Boards, complain

commands = typer.Typer()

_TRUST = (
    "The match is open to the local network. Its address and token give access to this computer, "
    "so give them only to people you trust."
)


@commands.command()
def match(
    lan: Annotated[bool, typer.Option("--lan", help="Let other computers on the local network join.")] = False,
    port: Annotated[int | None, typer.Option(min=1, max=65535, metavar="N", help="The port to listen on.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Serve a match, for players with a browser each."""
    from studio.ui.match.serving import serve_match

    if lan:
        complain(_TRUST, "yellow")
    serve_match(boards, lan, port, not no_browser)
