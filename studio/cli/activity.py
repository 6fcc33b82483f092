"""Commands for working with another editor: comment, activity, star and name."""

import re
from typing import Annotated

import typer

from studio.cli.calendar import File
from studio.cli.common import DEFAULT_BOARDS, AsJson, Boards, complain, find_entry, open_workspace, say, say_json
from studio.core.errors import InputError
from studio.core.words import counted

commands = typer.Typer()


@commands.command()
def comment(
    file: File,
    text: Annotated[str, typer.Argument(metavar="TEXT")],
    cell: Annotated[str | None, typer.Option(metavar="ROW,COLUMN", help="The cell that it is about.")] = None,
    needs_changes: Annotated[bool, typer.Option("--needs-changes", help="Send the board back.")] = False,
    resubmit: Annotated[bool, typer.Option("--resubmit", help="Return a board that was sent back.")] = False,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Comment on a board. That changes neither its file nor its approval."""
    if needs_changes and resubmit:
        raise InputError("give --needs-changes or --resubmit, but not both")
    found = re.fullmatch(r"\D*(\d{1,4})\D+(\d{1,4})\D*", cell or "")
    if cell is not None and not found:
        raise InputError(f'--cell: "{cell:.40}" is not a row and a column, such as 2,3')
    workspace = open_workspace(boards, file)
    entry = find_entry(workspace.folder, workspace.state(), file)
    act = workspace.send_back if needs_changes else workspace.resubmit if resubmit else workspace.comment
    say(str(act(entry.name, text, (int(found[1]), int(found[2])) if found else None)))


@commands.command()
def activity(file: File, as_json: AsJson = False, boards: Boards = DEFAULT_BOARDS) -> None:
    """Show who commented on a board, starred, approved or rejected it, and when."""
    workspace = open_workspace(boards, file)
    state = workspace.state()
    found = state.activity(find_entry(workspace.folder, state, file))
    for event in found.events:
        if as_json:
            say_json(
                {"act": event.act, "by": event.by, "at": event.at.isoformat(), "text": event.text, "cell": event.cell}
            )
        else:
            say(str(event), "yellow" if event in found.requests else None)
    if not found.events:
        complain(f"Nothing has been said or decided about {found.entry.name}.", "yellow")


@commands.command()
def star(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Board files, or dates.")],
    remove: Annotated[bool, typer.Option("--remove", help="Take them off it.")] = False,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Put boards on the shortlist, which `studio list --starred` shows."""
    workspace = open_workspace(boards, *files)
    state = workspace.state()
    names = {find_entry(workspace.folder, state, file).name for file in files}
    workspace.star(*sorted(names), on=not remove)
    say(f"{'Unstarred' if remove else 'Starred'} {counted(len(names), 'board')}.")


@commands.command()
def name(
    typed: Annotated[str | None, typer.Argument(metavar="[NAME]", help="By default it is git's.")] = None,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Show or set the name that your decisions and comments are signed with."""
    from studio.workspace.review import designer

    folder = open_workspace(boards).folder
    say(designer.name(folder) if typed is None else designer.choose_name(folder, typed))
