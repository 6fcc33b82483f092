"""Commands that arrange the calendar: list, move, swap, trash, restore and number."""

from typing import TYPE_CHECKING, Annotated

import typer

from studio.cli.common import (
    DEFAULT_BOARDS,
    AsJson,
    Boards,
    complain,
    find_entry,
    open_workspace,
    say,
    say_json,
    showing_warnings,
)
from studio.files.dates import read_date

if TYPE_CHECKING:
    from studio.workspace import Entry, Workspace

commands = typer.Typer()

File = Annotated[str, typer.Argument(metavar="FILE", help="A board file, or the date that it is on.")]
_STYLES = {"approved": "green", "published": "blue", "lapsed": "yellow", "rejected": "dim", "broken": "red"}


@commands.command("list")
def list_boards(
    trash: Annotated[bool, typer.Option("--trash", help="List the trash instead.")] = False,
    starred: Annotated[bool, typer.Option("--starred", help="Only the shortlist.")] = False,
    mine: Annotated[bool, typer.Option("--awaits-me", help="Only what you are to review or change.")] = False,
    as_json: AsJson = False,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """List the boards, with their dates and statuses."""
    from studio.workspace.review import designer

    workspace = open_workspace(boards)
    state = workspace.state()
    every = workspace.trashed() if trash else state.entries
    me = designer.name(workspace.folder) if mine else ""
    listed = [
        each for each in map(state.activity, every) if (each.starred or not starred) and (not mine or each.awaits(me))
    ]
    entries = [each.entry for each in listed]
    width = max((len(entry.name) for entry in entries), default=0)
    for entry, activity in zip(entries, listed, strict=True):
        title = entry.board.labels.title if entry.board else ""
        if as_json:
            values = {"file": entry.name, "date": entry.date, "status": entry.status, "title": title}
            by, at = (decision.by, decision.at.isoformat()) if (decision := activity.decision) else (None, None)
            marks = {"starred": activity.starred, "needs_changes": bool(activity.needs_changes)}
            say_json(values | marks | {"decided_by": by, "decided_at": at})
        else:
            day = f"{entry.date:%a} {entry.date}" if entry.date else "unscheduled"
            words = ["*", *title.split()] if activity.starred else title.split()
            if activity.needs_changes:
                words.append("(needs changes)")
            line = f"{day:14}  {entry.status:9}  {entry.name:{width}}  {' '.join(words)}"
            say(line.rstrip(), _STYLES.get(entry.status))
    if every and not entries:
        complain("No board is like that.", "yellow")
    elif not entries:
        complain("The trash is empty." if trash else "There are no boards. `studio generate` makes some.", "yellow")


@commands.command()
def move(
    file: File,
    date: Annotated[str, typer.Argument(metavar="DATE", help='A free date, or "none" to unschedule.')],
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Schedule a board, move it to another date, or unschedule it."""
    day = None if date.strip().lower() == "none" else read_date(date, "DATE")
    workspace = open_workspace(boards, file)
    _report(workspace, workspace.schedule(find_entry(workspace.folder, workspace.state(), file).name, day))


@commands.command()
def swap(one: File, other: File, boards: Boards = DEFAULT_BOARDS) -> None:
    """Exchange the dates of two boards."""
    workspace = open_workspace(boards, one, other)
    state = workspace.state()
    for entry in workspace.swap(*(find_entry(workspace.folder, state, file).name for file in (one, other))):
        _report(workspace, entry)


@commands.command()
def trash(file: File, boards: Boards = DEFAULT_BOARDS) -> None:
    """Move a board to the workspace's trash."""
    workspace = open_workspace(boards, file)
    entry = find_entry(workspace.folder, workspace.state(), file)
    with showing_warnings():
        say(f"{workspace.trash(entry)} is in the trash. `studio restore` brings it back.")


@commands.command()
def restore(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name from `studio list --trash`.")],
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Bring a board back from the trash."""
    workspace = open_workspace(boards)
    _report(workspace, workspace.restore(name))


@commands.command()
def number(
    date: Annotated[str, typer.Argument(metavar="DATE", help="The series' first date.")],
    first_number: Annotated[int, typer.Argument(metavar="NUMBER", min=1, max=10**9, help="Its puzzle's number.")],
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Set the date and number that all the puzzles count from."""
    workspace = open_workspace(boards)
    day = read_date(date, "DATE")
    workspace.configure(first_date=day, first_number=first_number)
    say(f"{day} is number {workspace.number(day)}.")


def _report(workspace: "Workspace", entry: "Entry") -> None:
    from studio.workspace import Status
    from studio.workspace.planning.placement import placement_warning

    say(f"{entry.name} is {f'on {entry.date:%A} {entry.date}' if entry.date else 'unscheduled'}.")
    if entry.status is Status.LAPSED:
        complain(f"Its approval has lapsed. {entry.reason}", "yellow")
    elif warning := placement_warning(workspace, entry):
        complain(warning, "yellow")
