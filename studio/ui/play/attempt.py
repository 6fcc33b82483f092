"""One go at a board, with its active time."""

import time
import uuid
from collections.abc import Callable
from typing import NamedTuple

from studio.core.board import Board
from studio.core.geometry import Cell
from studio.core.hints import HintFrame, hint_frames
from studio.core.move import Move
from studio.games import game_of
from studio.results.plays import LONGEST_PLAY, PlayLog, PlayOutcome
from studio.workspace import Entry

LONGEST_THOUGHT = 300.0  # seconds with no move, after which the player is taken to have walked away


class HintPlace(NamedTuple):
    """Where a player is in the reason of a hinted piece."""

    cell: Cell
    frame: int = 0


class Attempt:
    def __init__(
        self, board: Board, entry: Entry | None = None, tester: str = "", clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.board, self.entry, self.tester = board, entry, tester
        self.own = False  # whether the player made the board, or knew its answer
        self.declared: bool | None = None  # the same, where the player or the editor has said so
        self.reading: HintPlace | None = None  # the frame of a reason that the board shows, until the next move
        self.play = game_of(board).playing.play(board)
        self.outcome = PlayOutcome.UNFINISHED
        self.id, self._clock = uuid.uuid4().hex, clock
        self._banked = 0.0
        self._since: float | None = None

    @property
    def over(self) -> bool:
        return self.outcome is not PlayOutcome.UNFINISHED

    @property
    def under_way(self) -> bool:
        return not self.over and bool(self.play.taps or self.play.hints_used)

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else min(self._clock() - self._since, LONGEST_THOUGHT))

    @property
    def frames(self) -> list[HintFrame]:
        """The frames of the reason that is being read. There are none while the board shows the player's pieces."""
        return hint_frames(self.play.reasons[self.reading.cell]) if self.reading else []

    def attend(self, present: bool) -> None:
        """Run the clock while the player is looking at the board, and stop it otherwise."""
        self._banked = self.seconds
        self._since = self._clock() if present and not self.over else None

    def move(self, move: Move) -> None:
        if not self.over:
            hinted = self.play.locked
            move.make(self.play)
            self.outcome = PlayOutcome.WON if self.play.won else PlayOutcome.UNFINISHED
            self.reading = None if self.over else next(map(HintPlace, self.play.locked - hinted), None)
            self.attend(True)

    def give_up(self) -> None:
        if not self.over:
            self.outcome, self.reading = PlayOutcome.GAVE_UP, None
            self.attend(False)

    def log(self) -> PlayLog | None:
        """Return the play to record, or None if the board was only looked at."""
        play, date = self.play, self.entry.date if self.entry else None
        if not (self.over or self.under_way):
            return None
        seconds = round(min(self.seconds, LONGEST_PLAY), 1)
        return PlayLog(
            self.board, seconds, self.outcome, self.tester, play.taps, play.hints_used, self.own, date, self.id
        )
