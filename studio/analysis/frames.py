"""The DataFrames of the public API."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any

import pandas as pd

from studio.analysis import results as played
from studio.analysis.findings import KINDS, find
from studio.analysis.rated_boards import DATE, EVERYTHING, RatedBoards, Selection, rate_boards, table_of_boards
from studio.core.board import Board
from studio.core.errors import InputError
from studio.files.boards import as_board
from studio.results.fit.refitting import refitted
from studio.results.store import Plays, read_plays
from studio.workspace.discovery import default_folder
from studio.workspace.facts import facts_of
from studio.workspace.workspace import Day, Workspace

FolderPath = str | PathLike[str] | None
Metrics = Mapping[str, Callable[[Board], object]]


def _open(boards: FolderPath) -> Workspace:
    if not isinstance(boards, str | PathLike | None):
        raise InputError(f"boards: expected a workspace or its folder, not a {type(boards).__name__}")
    workspace = Workspace(boards or default_folder())
    workspace.state().sound()
    return refitted(workspace)


def table(
    boards: FolderPath | Iterable[object], start: Day | None, end: Day | None, metrics: Metrics | None
) -> pd.DataFrame:
    selection = Selection.between(start, end)
    if not (metrics is None or (isinstance(metrics, Mapping) and all(map(callable, metrics.values())))):
        raise InputError('metrics: expected names with functions of a board, as in {"rows": lambda b: len(b.grid)}')
    found: list[Board | None]
    if isinstance(boards, str | PathLike | None):
        rated = rate_boards(workspace := _open(boards), selection)
        frame, found = rated.table(selection), [entry.board for entry in rated.entries(selection)]
        frame.attrs["boards"] = str(workspace.folder.absolute())
    elif selection != EVERYTHING:
        raise InputError("start and end choose among a workspace's days, and these boards have no dates")
    else:
        frame = table_of_boards([as_board(each) for each in _each(boards)])
        found = list(frame["board"])
    for name, measure in (metrics or {}).items():
        if name in frame:
            raise InputError(f'metrics: the table has a column "{name}" already. Choose another name')
        frame[name] = pd.Series([_measured(name, measure, board) for board in found], dtype=object).infer_objects()
    return frame


def _each(boards: object) -> Iterable[Any]:
    if isinstance(boards, pd.DataFrame):
        if "board" not in boards:
            raise InputError('boards: this table has no column "board"')
        return boards["board"]
    return boards if isinstance(boards, Iterable) else [boards]


def _measured(name: str, measure: Callable[[Board], object], board: Board | None) -> object:
    try:
        return measure(board) if board else float("nan")
    except Exception as error:
        error.add_note(f'In the metric "{name}", on this board:\n' + "\n".join(board.grid if board else ()))
        raise


def findings(boards: FolderPath, start: Day | None, end: Day | None) -> pd.DataFrame:
    selection, workspace = Selection.between(start, end), _open(boards)
    kinds: dict[str, Any] = {"kind": pd.CategoricalDtype([kind.value for kind in KINDS]), "date": DATE}
    kinds |= dict.fromkeys(("text", "fix", "file", "swap_with"), "string")
    rated = rate_boards(workspace)
    found = find(rated, selection, results=played.results(rated, _read(workspace)))
    rows = [(each.kind.value, each.date, each.text, each.fix, *(*each.names, None, None)[:2]) for each in found]
    return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)


def plays(boards: FolderPath) -> pd.DataFrame:
    return played.plays_table(_read(_open(boards)).logs)


def results(boards: FolderPath) -> pd.DataFrame:
    """Return a row for each day that was played. Only those days' boards are rated."""
    found, state = _read(workspace := _open(boards)), workspace.state()
    boards_played = [
        *(log.board for log in found.logs),
        *(day.board for day in played.with_boards(state, found.totals)),
    ]
    known = {board.fingerprint for board in boards_played if board}
    entries = [entry for entry in state.entries if entry.board and entry.board.fingerprint in known]
    frame = played.results(RatedBoards(state, facts_of(workspace, entries)), found)
    frame.attrs["boards"] = str(workspace.folder.absolute())
    return frame


def _read(workspace: Workspace) -> Plays:
    found = read_plays(workspace)
    for fault in found.faults:
        warnings.warn(fault, stacklevel=4)
    return found
