"""The DataFrames of the public API."""

import warnings
from os import PathLike
from typing import Any

import pandas as pd

from studio.analysis.findings import KINDS, find
from studio.analysis.rated_boards import DATE, Selection, rate_boards
from studio.workspace.default import default_folder
from studio.workspace.plays.log import PlayOutcome, read_plays
from studio.workspace.workspace import Day, Workspace

Folder = str | PathLike[str] | None


def _open(boards: Folder) -> Workspace:
    workspace = Workspace(boards or default_folder())
    workspace.state().sound()
    return workspace


def table(boards: Folder, start: Day | None, end: Day | None) -> pd.DataFrame:
    selection = Selection.between(start, end)
    return rate_boards(_open(boards), selection).table(selection)


def findings(boards: Folder, start: Day | None, end: Day | None) -> pd.DataFrame:
    selection = Selection.between(start, end)
    kinds: dict[str, Any] = {"kind": pd.CategoricalDtype([kind.value for kind in KINDS]), "date": DATE}
    kinds |= dict.fromkeys(("text", "fix", "file", "swap_with"), "string")
    found = find(rate_boards(_open(boards)), selection)
    rows = [(each.kind.value, each.date, each.text, each.fix, *(*each.names, None, None)[:2]) for each in found]
    return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)


def plays(boards: Folder) -> pd.DataFrame:
    logs, faults = read_plays(_open(boards))
    for fault in faults:
        warnings.warn(fault, stacklevel=3)
    outcomes = pd.CategoricalDtype([outcome.value for outcome in PlayOutcome])
    columns = {
        "date": pd.Series([log.date for log in logs], dtype=DATE),
        "title": pd.Series([log.board.labels.title for log in logs], dtype="string"),
        "tester": pd.Series([log.tester for log in logs], dtype="string"),
        "seconds": pd.Series([log.seconds for log in logs], dtype="float64"),
        "taps": pd.Series([log.taps for log in logs], dtype="Int64"),
        "hints": pd.Series([log.hints for log in logs], dtype="Int64"),
        "outcome": pd.Series([log.outcome.value for log in logs], dtype=outcomes),
        "own": pd.Series([log.own for log in logs], dtype="bool"),
        "fingerprint": pd.Series([log.board.fingerprint for log in logs], dtype="string"),
        "id": pd.Series([log.id for log in logs], dtype="string"),
    }
    return pd.DataFrame(columns).sort_values(["date", "tester", "id"], ignore_index=True)
