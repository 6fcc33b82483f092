"""One attempt at a board, as it is logged."""

import datetime as dt
import math
import uuid
from dataclasses import dataclass, field
from enum import StrEnum

from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.words import same_name

LONGEST_PLAY = 7 * 24 * 3600  # seconds
LONGEST_NAME = 100

_MOST_MOVES = 10**18


class PlayOutcome(StrEnum):
    WON = "won"
    GAVE_UP = "gave up"
    UNFINISHED = "unfinished"
    OUT_OF_TIME = "out of time"


_OUTCOMES = {outcome: outcome for outcome in PlayOutcome}


@dataclass(slots=True)  # a frozen one takes three times as long to make
class PlayLog:
    """One attempt at a board. Recording the same `id` again, further on, replaces it."""

    board: Board
    seconds: float  # active ones. NaN for a win from a log that does not give its time
    outcome: PlayOutcome
    tester: str = ""
    taps: int | None = None  # None where the source does not count them
    hints: int = 0
    own: bool = False  # the player made the board or had seen its answer, so calibration leaves the play out
    date: dt.date | None = None  # the board's day in the calendar, if it had one
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    revision: int = 0  # higher for a later import
    marks: str | None = None  # for a row of a table, checksums of the cells that tell it from equal rows

    def __post_init__(self) -> None:
        if self.seconds < 0 or self.seconds > LONGEST_PLAY:
            raise InputError(f"seconds is {self.seconds:g}; the limit is 0 to {LONGEST_PLAY:,}")
        if not (0 <= self.hints <= _MOST_MOVES and 0 <= (self.taps or 0) <= _MOST_MOVES):
            name, count = ("taps", self.taps) if 0 <= self.hints <= _MOST_MOVES else ("hints", self.hints)
            raise InputError(f"{name} is {count}; the limit is 0 to {_MOST_MOVES:,}")
        self.outcome = _OUTCOMES.get(self.outcome) or PlayOutcome(self.outcome)
        if self.tester != "":
            self.tester = " ".join(self.tester.split())[:LONGEST_NAME]

    @property
    def timed(self) -> bool:
        return not math.isnan(self.seconds)

    @property
    def progress(self) -> tuple[bool, float, bool]:
        """A key that orders the logs of one play by how far it had got."""
        seconds = self.seconds if self.timed else 0
        return self.outcome is not PlayOutcome.UNFINISHED, seconds, self.outcome is PlayOutcome.WON

    @property
    def result(self) -> tuple[dt.date | None, float | None, PlayOutcome, int]:
        """What any export of this play says of it, whichever other columns that export has."""
        return self.date, self.seconds if self.timed else None, self.outcome, self.hints


def is_author(board: Board, tester: str) -> bool:
    return bool(tester.strip()) and same_name(tester, board.labels.author)
