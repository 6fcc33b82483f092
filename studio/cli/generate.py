"""The command that generates boards: onto the calendar's empty dates, or with no date."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studio.cli.common import DEFAULT_BOARDS, Boards, complain, say, watching
from studio.core.errors import InputError
from studio.core.words import counted
from studio.files.boards import load
from studio.files.dates import read_date, span

if TYPE_CHECKING:
    from studio.workspace import Workspace
    from studio.workspace.filling.fill import Filled
    from studio.workspace.filling.orders import Theme

commands = typer.Typer()

_MOST_UNSCHEDULED = 10_000
_SYMMETRIES = "half-turn, left-right, top-bottom or diagonal."


@commands.command()
def generate(
    start: Annotated[str | None, typer.Option(metavar="DATE", help="The first date to fill.")] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="How many days, counting those with a board.")] = None,
    count: Annotated[int | None, typer.Option(metavar="N", help="Make this many drafts with no date.")] = None,
    weekday: Annotated[str | None, typer.Option(metavar="DAY", help="With --count: the row to follow.")] = None,
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed gives the same boards.")] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="The game of a new workspace.")] = None,
    motif: Annotated[str | None, typer.Option(metavar="NAME", help="A motif that each board depends on.")] = None,
    deduction: Annotated[str | None, typer.Option(metavar="RUNG", help="A deduction that each board needs.")] = None,
    symmetry: Annotated[str | None, typer.Option(metavar="KIND", help=_SYMMETRIES)] = None,
    symmetric_gems: Annotated[bool, typer.Option("--symmetric-gems", help="The gems are symmetric too.")] = False,
    keep: Annotated[Path | None, typer.Option(metavar="FILE", help="A board whose size and picture stay.")] = None,
    guessing: Annotated[bool, typer.Option("--guessing", help="Let a board need a guess.")] = False,
    gems: Annotated[int | None, typer.Option(metavar="N", help="Exactly this many gems a board.")] = None,
    walls: Annotated[int | None, typer.Option(metavar="N", help="Exactly this many walls a board.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Take the first board that fits, not the best.")] = False,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes to use. By default, as needed.")] = None,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Fill the empty dates with drafts that follow the weekday table, or make unscheduled ones."""
    from studio.workspace import Workspace
    from studio.workspace.filling.fill import fill
    from studio.workspace.filling.orders import Theme

    wishes = {name: number for name, number in (("gems", gems), ("walls", walls)) if number is not None}
    theme = Theme(wishes, deduction, motif, symmetry, symmetric_gems, load(keep) if keep else None, guessing)
    game = game or (theme.keep.game if theme.keep else None)
    if count is not None and start is None and days is None:
        if not 1 <= count <= _MOST_UNSCHEDULED:
            raise InputError(f"--count is {count}; the limit is 1 to {_MOST_UNSCHEDULED:,}")
        return _unscheduled(Workspace.create(boards, game), count, weekday, theme, seed)
    if start is None or days is None or count is not None:
        raise InputError("Give --start and --days to fill dates, or --count alone for boards with no date")
    if weekday:
        raise InputError("--weekday goes with --count. A date has a weekday of its own")
    first, last = span(read_date(start, "--start"), days)
    workspace = Workspace.create(boards, game)
    with watching() as watch:
        filled = fill(workspace, first, days, seed, watch, workers, theme, quick)
    if not filled.entries:
        return say(f"Every date from {first} to {last} has a board already.")
    say(f"Generated {counted(len(filled.entries), 'draft')} from {first} to {last}, with the seed {filled.seed}.")
    _warn(workspace, filled)


def _warn(workspace: "Workspace", filled: "Filled") -> None:
    for text in filled.warnings:
        complain(text, "yellow")
    settings = workspace.settings
    misfits = [
        (e.date, why) for e in filled.entries if e.board and e.date and (why := settings.misfit(e.board, e.date))
    ]
    if misfits:
        need = "needs" if len(misfits) == 1 else "need"
        date, why = misfits[0]
        complain(f"{counted(len(misfits), 'draft')} {need} an exception to be approved. {date}: {why}", "yellow")


def _unscheduled(workspace: "Workspace", count: int, weekday: str | None, theme: "Theme", seed: str | None) -> None:
    from studio.workspace.filling.fill import keep_as_drafts
    from studio.workspace.filling.orders import seed_text
    from studio.workspace.filling.stream import stream

    seed = seed_text(seed)
    with watching() as watch:
        made = islice(stream(workspace, None, weekday, {}, theme, seed, watch), count)
        entries = keep_as_drafts(workspace, made, count, watch)
    say(f"Generated {counted(len(entries), 'unscheduled draft')}, with the seed {seed}.")
