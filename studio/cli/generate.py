"""The command that fills the calendar."""

from typing import Annotated

import typer

from studio.cli.shared import DEFAULT_BOARDS, Boards, complain, say, warn_of_numbering, watching
from studio.core.words import counted
from studio.files.dates import read_date, span

commands = typer.Typer()


@commands.command()
def generate(
    start: Annotated[str, typer.Option(metavar="DATE", help="The first date to fill.")],
    days: Annotated[int, typer.Option(metavar="N", help="How many days, counting those that have a board.")],
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed gives the same boards.")] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="The game of a new workspace.")] = None,
    gems: Annotated[int | None, typer.Option(metavar="N", help="Exactly this many gems a board.")] = None,
    walls: Annotated[int | None, typer.Option(metavar="N", help="Exactly this many walls a board.")] = None,
    deduction: Annotated[str | None, typer.Option(metavar="RUNG", help="A deduction that each board needs.")] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes to use. By default, as needed.")] = None,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Fill the empty dates with drafts that follow the weekday table."""
    from studio.workspace import Workspace
    from studio.workspace.filling.fill import fill

    first, last = span(read_date(start, "--start"), days)
    wishes = {name: count for name, count in (("gems", gems), ("walls", walls)) if count is not None}
    workspace = Workspace.create(boards, game)
    with watching() as watch:
        filled = fill(workspace, first, days, seed, watch, workers, wishes, deduction)
    if not filled.entries:
        say(f"Every date from {first} to {last} has a board already.")
        return
    say(f"Generated {counted(len(filled.entries), 'draft')} from {first} to {last}, with the seed {filled.seed}.")
    for week in filled.uneven:
        complain(week.text, "yellow")
    warn_of_numbering(workspace)
