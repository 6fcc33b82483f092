"""Commands for analysis: report, and plays with its import, list, remove, fit and undo."""

import os
import shlex
from pathlib import Path
from subprocess import list2cmdline
from typing import Annotated

import typer

from studio.cli.common import BAD_INPUT, DEFAULT_BOARDS, UNFIT, Boards, complain, open_workspace, say, watching
from studio.core.errors import InputError
from studio.core.words import counted
from studio.files.dates import read_date, span
from studio.files.outputs import write_output
from studio.results.reading.roles import MEANINGS, ROLES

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


_COLUMN_HELP = f"Say what a column holds. The answer is remembered. Roles: {', '.join(ROLES)}."
_VALUE_HELP = (
    f"Say what a word of an event or an outcome means: {', '.join(MEANINGS)}. "
    "A segment's label can be overall or segment."
)
_REPLACE_HELP = "Take a day's totals even with fewer players, and a new name for a tester's plays."


@plays.command("import")
def import_(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Testers' logs, or CSV, .xlsx or JSON Lines tables.")
    ],
    column: Annotated[list[str] | None, typer.Option(metavar="ROLE=HEADING", help=_COLUMN_HELP)] = None,
    value: Annotated[list[str] | None, typer.Option(metavar="MEANING=WORD", help=_VALUE_HELP)] = None,
    replace: Annotated[bool, typer.Option("--replace", help=_REPLACE_HELP)] = False,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Add plays, events or daily totals to the workspace. Importing a file again replaces what it added."""
    from studio.results.importing import Question, import_plays
    from studio.results.reading.answers import read_answers

    workspace, answers, status = open_workspace(boards), read_answers(column or (), value or ()), 0
    options = [*(["--replace"] if replace else []), *(["--boards", str(boards)] if boards != DEFAULT_BOARDS else [])]
    for file in files:
        try:
            with watching() as watch:
                imported = import_plays(workspace, str(file), file, watch, answers=answers, replacing=replace)
        except Question as question:
            command = _command("import", str(file), *question.table.proposal.options, *options)
            complain(question.text(f"run:\n  {command}"), "red" if question.table.fault else "yellow")
            status = BAD_INPUT
            continue
        except InputError as error:
            complain(str(error))
            status = BAD_INPUT
            continue
        say("\n  ".join([f"{file}: {imported.summary}", *imported.notes]))
        if imported.warning:
            way = " --replace takes them." if imported.fewer or imported.unrenamed else ""
            complain(f"{file}: {imported.warning}{way}", "yellow")
        if imported.empty and imported.rows.skipped:
            status = max(status, UNFIT)
    raise typer.Exit(status)


def _command(*words: str) -> str:
    """Return a `studio plays` command, quoted for this system's terminal."""
    return (list2cmdline if os.name == "nt" else shlex.join)(["studio", "plays", *words])


@plays.command("list")
def list_(boards: Boards = DEFAULT_BOARDS) -> None:
    """List the imports, the latest first, each with its id."""
    from studio.results.store import read_plays

    stored = read_plays(open_workspace(boards))
    for fault in stored.faults:
        complain(fault, "yellow")
    say("\n".join(f"{each.id}  {each.title}: {each.contents}" for each in stored.imports) or "Nothing is imported.")


@plays.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="FILE|ID", help="The imported file's name, or the import's id.")],
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Take an import back. Whatever another imported file holds too stays."""
    from studio.results.removing import find_import, take_back

    found = find_import(workspace := open_workspace(boards), name)
    take_back(workspace, found.source)
    say(f"Took back {found.title}: {found.contents}.", "green")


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
    """Go back to the weights and bands from before the latest adopted fit. `remove` takes an import back."""
    from studio.workspace.series.weights import undo_weights

    edited = undo_weights(open_workspace(boards))
    say(f"The weights {'' if edited else 'and bands '}are as they were before the fit. {edited}".strip(), "green")
