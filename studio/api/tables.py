"""The calls that return DataFrames, and the one that imports players' results."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

# The first import of a package binds its name in `studio`. It happens here, before `studio` binds the function
# `results`, because a later one would put the package in the function's place.
import studio.results  # noqa: F401
from studio.api import arguments
from studio.api.arguments import File
from studio.core.board import Board
from studio.core.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame

    from studio.results.imported import ImportedPlays


def table(
    boards: File | Iterable[Board] | None = None,
    start: dt.date | str | None = None,
    end: dt.date | str | None = None,
    metrics: Mapping[str, Callable[[Board], object]] | None = None,
) -> "DataFrame":
    """Return a row for each board of a workspace, or from `start` to `end`, with its status, score and metrics.

    `boards` may also be any boards, which the column `board` then holds. `metrics` adds a column for each function.
    """
    from studio.analysis import frames

    return frames.table(boards, start, end, metrics)


def findings(
    boards: File | None = None, start: dt.date | str | None = None, end: dt.date | str | None = None
) -> "DataFrame":
    """Return a row for each thing amiss with the difficulty curve, in plain words, with what would fix it."""
    from studio.analysis import frames

    return frames.findings(boards, start, end)


def plays(boards: File | None = None) -> "DataFrame":
    """Return a row for each play that a workspace has logged."""
    from studio.analysis import frames

    return frames.plays(boards)


def results(boards: File | None = None) -> "DataFrame":
    """Return a row for each day that was played, with `players`, `solve_rate`, `median_seconds` and `score`."""
    from studio.analysis import frames

    return frames.results(boards)


def import_plays(
    file: File,
    boards: File | None = None,
    *,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    values: Mapping[str, str | Sequence[str]] | None = None,
    replace: bool = False,
) -> "ImportedPlays":
    """Add a file's plays or daily totals, as `studio plays import` does.

    `columns` maps roles to headings, and `values` maps meanings to words. Either may give a list for one key.
    """
    from studio.results import importing
    from studio.results.reading.answers import read_answers

    def options(given: object, name: str, example: str) -> list[str]:
        if not isinstance(given, Mapping | None):
            raise InputError(f"{name}: expected a dict, as in {example}")
        lists = {key: each if isinstance(each, list | tuple) else [each] for key, each in (given or {}).items()}
        return [f"{key}={item}" for key, items in lists.items() for item in items]

    answers = read_answers(
        options(columns, "columns", '{"seconds": "Time"}'), options(values, "values", '{"won": "level_end"}')
    )
    path, replacing = arguments.path(file, "file").expanduser(), arguments.switch(replace, "replace")
    return importing.import_plays(arguments.workspace(boards), path.name, path, answers=answers, replacing=replacing)
