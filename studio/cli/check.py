"""The command that reports the calendar's health."""

from typing import Annotated

import typer

from studio.cli.common import DEFAULT_BOARDS, UNFIT, AsJson, Boards, open_workspace, say, say_json, watching
from studio.core.words import counted

commands = typer.Typer()

_KEYS = ("kind", "text", "dates", "names", "fault")


@commands.command()
def check(
    as_json: AsJson = False,
    min_days: Annotated[int, typer.Option(min=0, metavar="N", help="Fail with fewer approved days left.")] = 0,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Report gaps, repeats, lapsed approvals, damaged files and the days left."""
    from studio import checking

    with watching() as watch:
        report = checking.check(workspace := open_workspace(boards, damaged=True), watch=watch)
    ok = report.ok and report.days_left >= min_days
    if as_json:
        problems = [{key: getattr(problem, key) for key in _KEYS} for problem in report.problems]
        say_json({"ok": ok, "days_left": report.days_left, "runs_out": report.runs_out, "problems": problems})
    workspace.state().sound()  # the rest of the report rests on the settings and the record
    if not as_json:
        for problem in report.problems:
            say(f"{'Fault' if problem.fault else 'Warning'}: {problem.text}", "red" if problem.fault else "yellow")
        if report.days_left < min_days:
            say(f"Fault: There should be at least {counted(min_days, 'approved day')} left.", "red")
        if not report.problems:
            say("No gaps, repeats or lapsed approvals to put right.", "green")
        say(report.outlook, "bold")
    raise typer.Exit(0 if ok else UNFIT)
