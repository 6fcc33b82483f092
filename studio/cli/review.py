"""Commands that decide about boards: approve, reject, withdraw and rebuild."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studio.cli.common import (
    BAD_INPUT,
    DEFAULT_BOARDS,
    UNFIT,
    Boards,
    complain,
    find_entry,
    open_workspace,
    say,
    showing_warnings,
    watching,
)
from studio.core.errors import InputError
from studio.core.words import counted
from studio.files.dates import days_from, read_date, span

if TYPE_CHECKING:
    from studio.workspace import Entry, Workspace

commands = typer.Typer()


@commands.command()
def approve(
    files: Annotated[list[str] | None, typer.Argument(metavar="FILE...", help="Board files, or dates.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every draft and lapsed approval, unless sent back.")
    ] = False,
    exception: Annotated[str | None, typer.Option(metavar="WHY", help="Why they need not fit their weekday.")] = None,
    seconds: Annotated[float, typer.Option(min=0, metavar="S", help="The time limit for each proof.")] = 60,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Approve what passes every check, and say why the rest did not."""
    from studio.workspace import Status
    from studio.workspace.review.approval import approve_all

    if everything == bool(files):
        raise InputError("name the boards to approve, or give --all, but not both")
    if everything and exception is not None:
        raise InputError("an exception is for particular boards: name them in place of --all")
    workspace = open_workspace(boards, *files or ())
    state, status = workspace.state(), 0
    waiting = (Status.DRAFT, Status.LAPSED, Status.BROKEN)
    chosen = {entry.name: entry for entry in state.entries if everything and entry.status in waiting}
    for file in files or ():
        try:
            entry = find_entry(workspace.folder, state, file)
            chosen[entry.name] = entry
        except InputError as error:
            complain(str(error))
            status = BAD_INPUT
    with watching() as watch:
        outcomes = approve_all(
            workspace, list(chosen.values()), exception, seconds=seconds, watch=watch, overrule=not everything
        )
    for entry, failures in outcomes:
        if failures:
            complain(f"{entry.mention} is not approved. {' '.join(failures)}")
            status = max(status, UNFIT if entry.board else BAD_INPUT)
        elif not entry.publication and (objection := state.activity(state.named[entry.name]).objection):
            say(f"{entry.mention} is {entry.status}, which overrules this: {objection}", "yellow")
        elif len(outcomes) <= 31:
            say(f"{entry.mention} is {entry.status}.")
    _warn_of_guesses(workspace, [entry for entry, failures in outcomes if not failures])
    passed = sum(not outcome.failures for outcome in outcomes)
    if everything or len(outcomes) > 1:
        say(
            f"Approved {passed:,} of {counted(len(outcomes), 'board')}." if outcomes else "Nothing awaits approval.",
            "bold",
        )
    raise typer.Exit(status)


def _warn_of_guesses(workspace: "Workspace", approved: list["Entry"]) -> None:
    from studio.workspace import facts, rules

    with watching() as watch:
        known, settings = facts.facts_of(workspace, approved, watch=watch), workspace.settings
    for entry in approved:
        if guess := rules.guess(settings, entry.date, known[entry.name].fair):
            complain(f"Warning: {rules.with_board_named(entry, guess).text}", "yellow")


@commands.command()
def reject(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A board file, or a date.")],
    reason: Annotated[str, typer.Option(metavar="WHY", help="Kept in the board's file.")],
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Reject a board. Its date is freed, and it is not generated again."""
    workspace = open_workspace(boards, file)
    entry = find_entry(workspace.folder, workspace.state(), file)
    with showing_warnings():
        workspace.reject(entry.name, reason)
        say(f"{entry.name} is rejected." + (f" {entry.date} is free." if entry.date else ""))


@commands.command()
def withdraw(
    date: Annotated[str, typer.Argument(metavar="DATE", help="A published day.")],
    days: Annotated[int, typer.Option(metavar="N", help="How many days from it.")] = 1,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Take days off the published record, so that they can be changed."""
    from studio.workspace import publishing

    first = read_date(date, "DATE")
    withdrawn = publishing.withdraw(open_workspace(boards), days_from(*span(first, days)))
    say(f"Withdrew {counted(len(withdrawn), 'day')} from {first}. Players may already have the pack.")


@commands.command()
def rebuild(
    packs: Annotated[list[Path], typer.Argument(metavar="PACK...", help="Released .json, .csv or .zip packs.")],
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Put the days of released packs on a published record that has lost or disputes them."""
    from studio.packs.rebuilding import rebuild_record

    workspace = open_workspace(boards)
    recorded, differences = rebuild_record(workspace, packs)
    for difference in differences:
        complain(difference)
    span = f" ({' to '.join(map(str, dict.fromkeys((recorded[0], recorded[-1]))))})" if recorded else ""
    say(f"Recorded {counted(len(recorded), 'day')} as published{span}.")
    state = workspace.state()
    if state.astray or state.unrecorded or state.disputes or state.renumbered:
        complain("The record and the calendar still differ. `studio check` says how.", "yellow")
    raise typer.Exit(UNFIT if differences else 0)
