"""A player's time at the play screen: the board in play, the tutorial, and the log."""

import datetime as dt
from contextlib import suppress

from studio.core.board import Board
from studio.core.errors import BoardError
from studio.core.move import Move
from studio.ui.browsing import nearest
from studio.ui.play.attempt import Attempt
from studio.workspace import Entry, Workspace
from studio.workspace.plays.log import is_author, record


class PlaySession:
    def __init__(self, workspace: Workspace, spoilt: set[str]) -> None:
        self._workspace, self._spoilt = workspace, spoilt
        self.tester = ""
        self.lesson: int | None = None
        self.own_board: Attempt | None = None  # it waits while the tutorial is open
        self._practice: Attempt | None = None
        self._editing: Board | None = None

    @property
    def attempt(self) -> Attempt | None:
        return self.own_board if self.lesson is None else self._practice

    def take_up(self, board: Board, entry: Entry | None, own: bool = False, afresh: bool = False) -> None:
        """A board that is half played carries on. Raises `BoardError` for one that is not yet a puzzle."""
        old = self.own_board
        if afresh or not old or old.over or old.board.fingerprint != board.fingerprint:
            known = own or is_author(board, self.tester) or board.fingerprint in self._spoilt
            fresh = Attempt(board, entry, known)
            self.step_away()
            self.own_board = fresh
        self.lesson = None

    def arrive(self, editing: Board | None, entry: Entry | None, today: dt.date) -> None:
        """With no board asked for: the editor's if that has changed, else the one in play, else today's."""
        changed, self._editing = editing != self._editing, editing
        if editing and changed:
            with suppress(BoardError):
                self.take_up(editing, entry, own=True)
        if not self.own_board and (entry := nearest(self._workspace.state(), today)) and entry.board:
            self.take_up(entry.board, entry)

    def open_lesson(self, lesson: int | None) -> None:
        self.step_away()
        self.lesson = lesson
        self._practice = None if lesson is None else Attempt(self._workspace.game.playing.lessons()[lesson].board)

    def move(self, move: Move) -> None:
        if self.attempt:
            self.attempt.move(move)
            self._note_end()

    def give_up(self) -> None:
        if self.attempt:
            self.attempt.give_up()
            self._note_end()

    def sign(self, tester: str) -> None:
        self.tester = tester
        if self.own_board:
            self.mark_own(self.own_board.own or is_author(self.own_board.board, tester))

    def mark_own(self, own: bool) -> None:
        if self.own_board:
            self.own_board.own = own
            self._log()

    def step_away(self) -> None:
        if self.attempt:
            self.attempt.attend(False)
        if self.own_board and not self.own_board.over:
            self._log()

    def _note_end(self) -> None:
        if (attempt := self.attempt) and attempt is self.own_board and attempt.over:
            self._spoilt.add(attempt.board.fingerprint)
            self._log()

    def _log(self) -> None:
        if self.own_board and (log := self.own_board.log(self.tester)):
            record(self._workspace, log)
