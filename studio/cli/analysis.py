"""Commands for analysis: report, and plays with its import, fit and undo."""

from pathlib import Path
from typing import Annotated

import typer

from studio.cli.shared import BAD_INPUT, DEFAULT_BOARDS, UNFIT, Boards, complain, open_workspace, say, watching
from studio.core.errors import InputError
from studio.core.words import counted
from studio.files.dates import read_date, span
from studio.files.outputs import write_output

commands, plays = typer.Typer(), typer.Typer()
commands.add_typer(plays, name="plays", help="Import logs of play, and fit the difficulty score to them.")


@commands.command()
def report(
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .csv file for the table, or .html with the charts.")],
    start: Annotated[str | None, typer.Option(metavar="DATE", help="Leave out earlier days.")] = None,
    days: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this many days.")] = None,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Write the table of scores and metrics, or a page of charts and findings."""
    from studio.analysis.rated_boards import Selection, rate_boards
    from studio.analysis.report import writer_for

    write, workspace = writer_for(out), open_workspace(boards)
    first = None if start is None else read_date(start, "--start")
    origin = first or min(workspace.state().calendar, default=None)
    selection = Selection(*span(origin, days)) if origin and days else Selection(first)
    with watching() as watch:
        rated = rate_boards(workspace, watch=watch)
        write_output(out, write(workspace, rated, selection, watch))
    say(f"Wrote {out}, on {counted(len(rated.entries(selection)), 'board')}.", "green")


_COLUMN_HELP = (
    "Say what a column holds. The choice is remembered. Roles: date, number, seconds, milliseconds, minutes, "
    "outcome, gave_up, tester, id, count, taps, hints; for daily totals, players, started, solved, solve_rate, "
    "failure_rate, median_seconds, median_milliseconds, median_minutes, flawless, flawless_rate, total_hints, "
    "hint_rate; and ignore."
)


@plays.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Testers' logs, or CSVs of plays or totals.")],
    column: Annotated[list[str] | None, typer.Option(metavar="ROLE=HEADING", help=_COLUMN_HELP)] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Take a day's totals even with fewer players.")] = False,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Add single plays or daily totals to the workspace. Importing twice counts once."""
    from studio.results.columns import read_choices
    from studio.results.importing import import_plays

    workspace, chosen, status = open_workspace(boards), read_choices(column or ()), 0
    for file in files:
        try:
            with watching() as watch:
                imported = import_plays(workspace, str(file), file, watch, chosen=chosen, replacing=replace)
        except InputError as error:
            complain(str(error))
            status = BAD_INPUT
            continue
        say("\n  ".join([f"{file}: {imported.summary}", *imported.notes]))
        if imported.warning:
            complain(f"{file}: {imported.warning}{' --replace takes them.' * bool(imported.fewer)}", "yellow")
        if imported.empty and (imported.strays or imported.skipped):
            status = max(status, UNFIT)
    raise typer.Exit(status)


@plays.command()
def fit(
    adopting: Annotated[bool, typer.Option("--adopt", help="Score with the fitted weights from now on.")] = False,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Fit the score's weights to the plays, and say how well they agree."""
    from studio.analysis.rated_boards import rate_boards
    from studio.results.fit import calibration_words as words
    from studio.results.fit.adoption import adopt
    from studio.results.fit.calibration import calibrate

    workspace = open_workspace(boards)
    with watching() as watch:
        calibration = calibrate(workspace, rated := rate_boards(workspace, watch=watch), watch)
    for fault in calibration.faults:
        complain(fault, "yellow")
    say(" ".join([f"{words.evidence(calibration)}.", *words.accounts(calibration)]))
    if calibration.fit:
        say(f"\n{'':26}{'Overall':26}Within weekdays", "bold")
        for label, *correlations in calibration.fit.agreements:
            say("".join(f"{cell:26}" for cell in (label, *map(words.correlation_text, correlations))).rstrip())
        say(f"{words.AGREEMENT}\n")
    say(words.conclusion(calibration), "bold")
    if adopting:
        adopt(workspace, rated, calibration)
        say("Adopted. `studio plays undo` takes it back.", "green")
    raise typer.Exit(0 if calibration.fit else UNFIT)


@plays.command()
def undo(boards: Boards = DEFAULT_BOARDS) -> None:
    """Go back to the weights and bands from before the latest adopted fit."""
    from studio.workspace.series.weights import undo_weights

    undo_weights(open_workspace(boards))
    say("The weights and bands are as they were before the fit.", "green")
