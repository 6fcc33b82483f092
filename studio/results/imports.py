"""What one import added to a workspace, and the file that holds it.

The file holds the boards that its plays were made on, so a play outlives an edit or a deletion. It is named after its
content, so two designers never write different things under one name.
"""

import datetime as dt
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import index
from pathlib import Path
from typing import Any

from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.words import counted, from_to
from studio.files.boards import puzzle_values, read_puzzle
from studio.files.dates import read_date
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, decode, prefix_errors, read_bytes
from studio.results.plays import LONGEST_NAME, PlayLog
from studio.results.totals import DayTotals
from studio.workspace.migrations.plays import upgraded

FORMAT = 3
_LARGEST_FILE = 128 * MB
_ABOUT = ("source", "name", "order", "layout", "reading", "marks", "repeats", "overrides")


@dataclass(frozen=True, eq=False)
class Import:
    source: str  # a digest of the imported file
    name: str = ""  # of that file. Empty if an earlier release imported it
    order: int = 0  # above that of every import that was here before
    layout: str = ""  # a digest of a table's headings
    reading: str = ""  # a digest of what its columns and words were taken for
    marks: Sequence[str] | None = None  # the headings of the plays' marks. None unless they are rows of a table
    # By source, the dates on which the file held all the plays of that earlier import. They are not stored twice.
    repeats: Mapping[str, Sequence[str]] = field(default_factory=dict)
    overrides: Sequence[str] = ()  # the sources whose totals give way to these, even if they have more players
    plays: Sequence[PlayLog] = ()
    totals: Sequence[DayTotals] = ()
    path: Path | None = None

    @property
    def id(self) -> str:
        return self.source[:8]

    @property
    def is_early(self) -> bool:
        """Whether it was made by a release that did not note which file it imported, or how it read the columns."""
        return not self.name

    @property
    def title(self) -> str:
        return self.name or "an earlier release’s import"

    @cached_property
    def contents(self) -> str:
        """A phrase on what is stored, as in "40 plays, 2027-03-01 to 2027-03-07"."""
        repeated = (_date(text) for dates in self.repeats.values() for text in dates if text != "None")
        dates = sorted({*repeated, *(each.date for group in (self.plays, self.totals) for each in group if each.date)})
        what = f"the totals of {counted(len(dates), 'day')}" if self.totals else counted(len(self.plays), "play")
        what += " besides those of earlier imports" if self.repeats else ""
        return f"{what}, {from_to(dates[0], dates[-1])}" if dates else what

    def text(self) -> str:
        """Write a line for each board, play and day, so that the file reads well in a diff."""
        played = [*(log.board for log in self.plays), *(day.board for day in self.totals if day.board)]
        boards = {board.fingerprint: board for board in played}
        encode = json.JSONEncoder(default=str).encode
        return '{{"format": {}, "import": {}, "boards": {{\n{}\n}}, "plays": [\n{}\n], "totals": [\n{}\n]}}\n'.format(
            FORMAT,
            encode({key: getattr(self, key) for key in _ABOUT}),
            ",\n".join(f'"{fingerprint}": {encode(_board_values(board))}' for fingerprint, board in boards.items()),
            ",\n".join(encode(_play_values(log)) for log in self.plays),
            ",\n".join(encode(day.write()) for day in self.totals),
        )


def _board_values(board: Board) -> dict[str, Any]:
    labels = {"title": board.labels.title[:LONGEST_NAME], "author": board.labels.author[:LONGEST_NAME]}
    return {"game": board.game} | labels | puzzle_values(board)


def _play_values(log: PlayLog) -> list[object]:
    who = [log.id, log.board.fingerprint, log.date and str(log.date), log.tester]
    how = [log.seconds if log.timed else None, log.taps, log.hints, log.outcome, bool(log.own)]
    return [*who, *how, log.revision, log.marks]


def read_import(path: Path) -> Import:
    data = read_bytes(path, _LARGEST_FILE)
    try:
        values = json.loads(data.decode("ascii"))  # as the studio writes it. The strict reader takes ten times as long
    except (ValueError, RecursionError):
        values = parse_json(decode(data))
    check_format(values, FORMAT)
    try:
        return _from_values(upgraded(values, path.name), path)
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else f"{error!s:.80}"
        raise InputError(f"it is not as the studio wrote it: {cause}") from None


def _from_values(values: Mapping[str, Any], path: Path) -> Import:
    about, boards = values["import"], {key: _board(key, board) for key, board in values["boards"].items()}
    with prefix_errors("totals"):
        totals = [DayTotals.read(day, boards) for day in values["totals"]]
    plays = [
        PlayLog(
            boards[board],
            math.nan if seconds is None else float(seconds),
            outcome,
            tester,
            taps if taps is None else index(taps),
            index(hints),
            own is True,
            _date(date) if date else None,
            str(key),
            index(revision),
            marks if marks is None else str(marks),
        )
        for key, board, date, tester, seconds, taps, hints, outcome, own, revision, marks in values["plays"]
    ]
    return Import(
        str(about["source"]),
        str(about["name"]),
        index(about["order"]),
        str(about["layout"]),
        str(about["reading"]),
        None if about["marks"] is None else tuple(map(str, about["marks"])),
        {source: list(map(str, dates)) for source, dates in about["repeats"].items()},
        list(map(str, about["overrides"])),
        plays,
        totals,
        path,
    )


@lru_cache(maxsize=4096)
def _date(text: str) -> dt.date:
    """Read a date once, since a live game's plays are many and their dates few."""
    return read_date(text, "date")


_parsed: dict[str, tuple[object, Board]] = {}  # by fingerprint, with what it was read from


def _board(key: str, values: object) -> Board:
    """Parse a board once, however many files hold it."""
    if not (known := _parsed.get(key)) or known[0] != values:
        with prefix_errors(f"boards, {key:.40}"):
            known = _parsed[key] = values, read_puzzle(values, ("title", "author"))
    return known[1]
