"""Boards, entries, offers or the rows of a table, as thumbnails."""

from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from studio.api import arguments
from studio.api.results import Gallery
from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.fields import whole_number
from studio.core.game import Change
from studio.files.boards import as_board
from studio.files.system import expand_home


def gallery(boards: Any, *, answers: bool = True, limit: int = 60, caption: str | None = None) -> Gallery:
    """Show boards as thumbnails in a notebook cell.

    For a table's rows, `caption` names the column to put under each.
    """
    if (limit := whole_number(limit, "limit")) < 1:
        raise InputError(f"limit is {limit}; it must be at least 1")
    found = list(islice(_captioned(boards, caption), limit + 1))
    return Gallery(tuple(found[:limit]), arguments.switch(answers, "answers"), len(found) > limit)


def _captioned(boards: Any, caption: str | None) -> Iterator[tuple[Board, str]]:
    if hasattr(boards, "columns"):
        yield from _rows(boards, caption)
        return
    if isinstance(boards, str | PathLike) and expand_home(boards).is_dir():
        boards = [entry for entry in arguments.workspace(boards).entries() if entry.board]
    elif isinstance(boards, str | PathLike | Board) or not hasattr(boards, "__iter__"):
        boards = [boards]
    for each in boards:
        board = as_board(each)
        title = offer_caption(each) if isinstance(each, Change) else board.labels.title
        yield board, _joined(getattr(each, "date", None), title)


def offer_caption(offer: Change) -> str:
    return offer.text + (" (needs a guess)" if not offer.fair else "")


def _rows(table: Any, caption: str | None) -> Iterator[tuple[Board, str]]:
    if "board" not in table.columns and "file" not in table.columns:
        raise InputError('the table has no "board" or "file" column. Keep the one that `studio.table` gave it')
    arguments.check_names([caption] if caption else [], list(map(str, table.columns)), "a column of the table")
    if "board" not in table.columns:
        named = arguments.workspace(table.attrs.get("boards")).state().named
    for _, row in table.iterrows():
        row = row.dropna()
        if "board" in table.columns:
            board = row.get("board")
        elif (name := Path(row["file"]).name) in named:
            board = named[name].board
        else:
            raise InputError(f"{name} is no longer in the workspace. Make the table again")
        if board is not None:
            shown = caption or "score"
            value = row.get(shown)
            figure = (
                None if value is None else f"{shown} {value:.1f}" if isinstance(value, float) else f"{shown} {value}"
            )
            date = f"{row['date']:%Y-%m-%d}" if "date" in row else None
            yield board, _joined(date, board.labels.title, figure)


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
