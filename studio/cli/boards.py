"""Commands on board files, in a workspace or not: solve, trace and rate."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from studio.cli.common import UNFIT, AsJson, complain, exit_status, open_workspace, say, say_json, watching
from studio.core.board import EMPTY, Answer, Board
from studio.core.errors import Cancelled, InputError, Refused, StudioError
from studio.core.geometry import Cell
from studio.core.hints import hint_frames
from studio.core.rating import Run, Step
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch
from studio.core.words import counted, duration, from_to, listed
from studio.files.boards import load
from studio.files.frames import frame_values
from studio.games import game_of

commands = typer.Typer()

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Board files.", show_default=False)]
_SHOWN_ANSWERS = 4


def _each(files: list[str], job: Callable[[str, Board, Watch], bool]) -> None:
    """Run a job on each file. A bad file does not stop the rest, and the worst outcome is the exit status."""
    status = 0
    with watching() as watch:
        for file in files:
            try:
                fit = job(file, load(file), watch)
                status = max(status, 0 if fit else UNFIT)
            except Cancelled:
                raise
            except StudioError as error:
                complain(f"{file}: {error}" if isinstance(error, Refused) else str(error))
                status = max(status, exit_status(error))
            watch.check()
    raise typer.Exit(status)


@commands.command()
def solve(
    files: Files,
    as_json: AsJson = False,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Stop counting at N answers; 0 counts all.")] = 2,
    seconds: Annotated[float | None, typer.Option(min=0, metavar="S", help="Give up on a board after this.")] = None,
) -> None:
    """Prove boards: the verdict and the answers."""
    if seconds is not None and math.isnan(seconds):
        raise InputError("--seconds: expected a number")

    def job(file: str, board: Board, watch: Watch) -> bool:
        solution = game_of(board).solver.solve(board, limit or None, seconds, watch)
        if as_json:
            say_json({"file": file, **solution._asdict(), "answers": [list(answer) for answer in solution.answers]})
        else:
            _show_solution(file, board, solution)
        return solution.verdict is Verdict.UNIQUE

    _each(files, job)


def _show_solution(file: str, board: Board, solution: Solution) -> None:
    from studio.workspace.rules import verdict_sentence

    unique = solution.verdict is Verdict.UNIQUE
    say(f"{file}: {solution.verdict}", "bold green" if unique else "bold red")
    found = "" if unique or not solution.count else f" {counted(solution.count, 'answer')}"
    found += found and (" in all." if solution.complete else " found, and there may be more.")
    say(f"  {verdict_sentence(board, solution.verdict)}{found}")
    if unique and board.answer and (why := game_of(board).rules.why_not(board)):
        say(f"  The intended {game_of(board).piece}s are not that answer. {why}", "yellow")
    _show_grids([board.with_answer(answer) for answer in sorted(solution.answers, key=len)[:_SHOWN_ANSWERS]])


def _show_grids(boards: list[Board]) -> None:
    """Print grids side by side, as many as fit a narrow terminal."""
    room = max(2, 80 // (2 * boards[0].size[1] + 4)) if boards else 0
    for rows in zip(*(board.grid for board in boards[:room]), strict=True):
        accents = {re.escape(EMPTY): "dim", f"[{re.escape(boards[0].PLACED)}]": "bold cyan"}
        say("  " + "     ".join(" ".join(row) for row in rows), accents=accents)


@commands.command()
def trace(file: Annotated[str, typer.Argument(metavar="FILE", help="A board file.")], as_json: AsJson = False) -> None:
    """Follow the beams through the grid's own pieces."""
    board = load(file)
    traced = game_of(board).rules.trace(board)
    if as_json:
        say_json(traced.data)
        return
    _show_grids([board])
    say()
    for line in traced.lines:
        say(line)


@commands.command()
def rate(
    files: Files,
    as_json: AsJson = False,
    explain: Annotated[bool, typer.Option("--explain", help="Give the reasoning, step by step.")] = False,
    boards: Annotated[Path | None, typer.Option(metavar="DIR", help="Use this workspace's adopted weights.")] = None,
) -> None:
    """Estimate how hard unique boards are, and say why."""
    settings = open_workspace(boards).settings if boards else None

    def job(file: str, board: Board, watch: Watch) -> bool:
        game = game_of(board)
        weights = settings.weights if settings and settings.game is game else None
        rating = game.difficulty.rate(board, watch)
        score = game.difficulty.model.score(rating.metrics, weights) if weights else rating.score
        if as_json:
            steps, frames = list(map(str, rating.steps)), list(map(frame_values, hint_frames(rating.steps)))
            say_json({"file": file, "score": score, "metrics": dict(rating.metrics), "steps": steps, "frames": frames})
            return True
        basis = "fitted to plays" if weights else "a model's estimate, not yet calibrated on players"
        if settings and weights and (seconds := settings.expected_seconds(score)):
            basis += f": about {duration(seconds)}"
        say(f"{file}: {score:.1f} ({basis})", "bold")
        if reasons := game.difficulty.model.main_reasons(rating.metrics, weights):
            say(f"  Mainly: {listed(reasons)}.")
        if explain:
            _explain(rating.steps)
        return True

    _each(files, job)


def _explain(steps: Sequence[Step]) -> None:
    """Print the steps and their cases. There is no picture here, so each is followed by what it points at."""
    for number, step in enumerate(steps, 1):
        shaded = [*map(_run, step.lines), *(f"{_run(run)} faintly" for run in step.possible_lines)]
        letters = ", ".join(f"{letter} at {_cells([(round(r), round(c))])}" for r, c, letter in step.letters)
        marked = [cell for cell in hint_frames([step])[0].lit if cell not in {piece[:2] for piece in step.placed}]
        say(f"  {number:>2}. {step}")
        pointed = ", ".join(filter(None, (*map(str, step.ports), _cells(marked))))
        pieces = {"sketches": _pieces(step.sketch), "places": _pieces(step.placed)}
        _say_places(6, marks=pointed, shades=", ".join(shaded), writes=letters, **pieces)
        for case in step.cases:
            say(f"      - {case}")
            _say_places(8, tries=_pieces(case.attempt), crosses=_cells(case.cells))


def _say_places(indent: int, **places: str) -> None:
    if line := "; ".join(f"{verb} {text}" for verb, text in places.items() if text):
        say(f"{' ' * indent}{line}", "dim")


def _cells(cells: Iterable[Cell]) -> str:
    return ", ".join(f"r{row}c{column}" for row, column in cells)


def _run(run: Run) -> str:
    return from_to(*(_cells([end]) for end in run))


def _pieces(pieces: Answer) -> str:
    return ", ".join(f"{_cells([(row, column)])} {glyph}" for row, column, glyph in pieces)
