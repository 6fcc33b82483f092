"""A design studio for daily laser-and-mirrors puzzles. `__all__` is the public surface; the rest is private."""

import datetime as dt
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from studio.core import play as _play
from studio.core.board import Board, Piece
from studio.core.errors import BoardError, InputError, Refused
from studio.core.game import Change, Request
from studio.core.rating import Rating
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch
from studio.files.boards import dumps, load, loads
from studio.games import game_of

if TYPE_CHECKING:
    from pandas import DataFrame

    from studio.analysis import charts
    from studio.workspace import Workspace

__all__ = [
    "BoardError",
    "Play",
    "Refused",
    "Verdict",
    "Watch",
    "Workspace",
    "charts",
    "dumps",
    "export",
    "findings",
    "generate",
    "load",
    "loads",
    "plays",
    "rate",
    "repair",
    "results",
    "screen",
    "solve",
    "table",
    "what_if",
]


def solve(board: Board, limit: int | None = 2, seconds: float | None = None, *, watch: Watch | None = None) -> Solution:
    """Prove a board. The verdict is exact whatever the `limit` on counting; `None` counts every answer."""
    if limit is not None and limit < 1:
        raise InputError(f"limit is {limit}; it must be at least 1, or None to count every answer")
    if seconds is not None and not seconds >= 0:
        raise InputError(f"seconds is {seconds}; it must be at least 0, or None for no time limit")
    return game_of(board).solver.solve(board, limit, seconds, watch)


def what_if(board: Board, *, watch: Watch | None = None) -> Mapping[Piece, Verdict]:
    """The verdict after painting each one cell, keyed by `(row, column, glyph)`."""
    return game_of(board).assistant.what_if(board, watch)


def repair(board: Board, *, watch: Watch | None = None) -> list[Change]:
    """Small changes that make the board unique, best first. Each has `.board` and `.text`."""
    return game_of(board).assistant.repair(board, Request(watch or Watch()))


def rate(board: Board, *, watch: Watch | None = None) -> Rating:
    """Solve a unique board as a person would: `.score`, `.steps` and `.metrics`."""
    return game_of(board).difficulty.rate(board, watch)


def generate(
    weekday: str | None = None,
    *,
    game: str | None = None,
    boards: str | PathLike[str] | None = None,
    seed: int | str | None = None,
    where: Callable[[Board], object] | None = None,
    keep: Board | str | PathLike[str] | None = None,
    symmetry: str | None = None,
    symmetric_gems: bool = False,
    motif: str | None = None,
    deduction: str | None = None,
    guessing: bool = False,
    watch: Watch | None = None,
    **recipe: object,
) -> Iterator[Board]:
    """Different unique boards with their answers laid, made as they are asked for. Raises `Refused` when it runs out.

    `weekday` picks a row of the default table, or of the workspace `boards`. `recipe` overrides that row's keys,
    such as `rows`, `mirrors` or `band`, or sets `gems` and `walls`. The same `seed` gives the same boards.
    """
    from studio.workspace import Workspace
    from studio.workspace.filling.orders import Theme
    from studio.workspace.filling.stream import stream

    for name, switch in (("guessing", guessing), ("symmetric_gems", symmetric_gems)):
        if switch not in (True, False):
            raise InputError(f"{name} is {switch!r}; it must be True or False")
    kept = load(keep) if isinstance(keep, str | PathLike) else keep
    theme = Theme({}, deduction, motif, symmetry, bool(symmetric_gems), kept, bool(guessing))
    made = stream(Workspace(boards) if boards else None, game, weekday, recipe, theme, seed, watch or Watch(), where)
    return (candidate.board for candidate in made)


def Play(board: Board) -> _play.Play:
    """A fresh attempt at a board, under its game's rules of play."""
    return game_of(board).playing.play(board)


def screen(name: str = "design", boards: str | PathLike[str] | None = None) -> object:
    """The studio as a widget, open at design, calendar, analysis, play or export."""
    from studio.ui.shell import open_studio

    return open_studio(name, boards).frame.widget


def table(
    boards: str | PathLike[str] | Iterable[Board] | None = None,
    start: dt.date | str | None = None,
    end: dt.date | str | None = None,
    metrics: Mapping[str, Callable[[Board], object]] | None = None,
) -> "DataFrame":
    """A row for each board of a workspace, or of its days from `start` to `end`: status, verdict, score and metrics.

    `boards` may also be any boards, which the column `board` then holds. `metrics` adds a column for each function.
    """
    from studio.analysis import frames

    return frames.table(boards, start, end, metrics)


def findings(
    boards: str | PathLike[str] | None = None, start: dt.date | str | None = None, end: dt.date | str | None = None
) -> "DataFrame":
    """A row for each thing amiss with the difficulty curve, in plain words, with what would fix it."""
    from studio.analysis import frames

    return frames.findings(boards, start, end)


def plays(boards: str | PathLike[str] | None = None) -> "DataFrame":
    """A row for each play that a workspace has logged."""
    from studio.analysis import frames

    return frames.plays(boards)


def results(boards: str | PathLike[str] | None = None) -> "DataFrame":
    """A row for each day that has been played: `players`, `solve_rate`, `median_seconds`, and the board's `score`."""
    from studio.analysis import frames

    return frames.results(boards)


def export(
    out: str | PathLike[str],
    boards: str | PathLike[str] | None = None,
    start: dt.date | str | None = None,
    days: int | None = None,
    **options: Any,
) -> Path:
    """Prove the days again and write a pack, as `studio export` does. Raises `Refused` with each day in the way.

    The `options` are `answers`, `release`, `seconds`, `paper`, `supporter` and `playtest`.
    """
    from studio.files.dates import read_date
    from studio.packs import exporting, pack
    from studio.workspace import Workspace
    from studio.workspace.default import default_folder

    workspace, first = Workspace(boards or default_folder()), read_date(start, "start") if start else None
    exported = exporting.export(workspace, Path(out), first, days, pack.Options(**options), Watch())
    for text in exported.warnings:
        warnings.warn(text, stacklevel=2)
    return exported.path


def __getattr__(name: str) -> object:
    """`studio.charts` needs matplotlib, and `Workspace` would slow `--help`, so each is imported when first used."""
    if name == "Workspace":
        from studio.workspace import Workspace

        return Workspace
    if name != "charts":
        raise AttributeError(f"module 'studio' has no attribute {name!r}")
    from studio.analysis import charts

    return charts


def _portrait(board: Board) -> str:
    from studio.drawing.svg import board_svg

    return board_svg(board)


Board.portrait = _portrait
