"""A player's time at the play screen: the board in play, the tutorial, and the log."""

import datetime as dt
from contextlib import suppress

from studio.core.board import Board
from studio.core.errors import BoardError
from studio.core.move import Move
from studio.results.plays import PlayOutcome, is_author
from studio.results.store import played_here, record
from studio.ui.browsing import nearest
from studio.ui.play.attempt import Attempt
from studio.workspace import Entry, Workspace


class PlaySession:
    def __init__(self, workspace: Workspace, answers_seen: set[str]) -> None:
        self._workspace, self._answers_seen = workspace, answers_seen
        self.tester = ""  # of the next play
        self.lesson: int | None = None
        self.current: Attempt | None = None  # it waits while the tutorial is open
        self._practice: Attempt | None = None
        self.editing: Board | None = None  # what the editor held at the last visit
        self._waiting: dict[tuple[str, str], Attempt] = {}  # half played, by fingerprint and tester
        self._shown_by_playing: set[str] = set()  # of the answers_seen boards, those whose answer only their player saw

    @property
    def attempt(self) -> Attempt | None:
        return self.current if self.lesson is None else self._practice

    def take_up(self, board: Board, entry: Entry | None, own: bool = False) -> None:
        """Start a board, or carry on with it if it is half played. Raises `BoardError` if it is not yet a puzzle."""
        fresh = Attempt(board, entry, self.tester)
        fresh.declared = own or None
        self.step_away()
        if (old := self.current) and old.under_way:
            self._waiting[old.board.fingerprint, old.tester] = old
        self.current, self.lesson = self._waiting.pop((board.fingerprint, self.tester), fresh), None
        self._judge(self.current)

    def arrive(self, editing: Board | None, entry: Entry | None, today: dt.date) -> None:
        """Choose a board to play: a game under way, the editor's changed board, the last one, or else today's."""
        changed, self.editing = editing != self.editing, editing
        if editing and changed and not (self.current and self.current.under_way):
            with suppress(BoardError):
                self.take_up(editing, entry, own=True)
        if not self.current and (entry := nearest(self._workspace.state(), today)) and entry.board:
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
        """Name the player of the game at hand, or once that is over, of the next."""
        self.tester = " ".join(tester.split())
        if self.current and not self.current.over:
            self.correct_name(tester)

    def correct_name(self, tester: str) -> None:
        if attempt := self.current:
            tester = " ".join(tester.split())
            self.tester, attempt.tester = tester if self.tester == attempt.tester else self.tester, tester
            self._judge(attempt)
            self._log()

    def mark_own(self, own: bool) -> None:
        if self.current:
            self.current.declared = self.current.own = own
            self._log()

    def _judge(self, attempt: Attempt) -> None:
        """Decide whether the player knew the answer. One with no name may be anyone who has played it here before."""
        board, name = attempt.board, attempt.tester.casefold()
        earlier = (log for log in played_here(self._workspace, board) if log.id != attempt.id)
        again = any(
            log.outcome is not PlayOutcome.UNFINISHED and name in ("", log.tester.casefold()) for log in earlier
        )
        shown = board.fingerprint in self._answers_seen - self._shown_by_playing
        attempt.own = again or shown or is_author(board, name) if attempt.declared is None else attempt.declared

    def step_away(self) -> None:
        if self.attempt:
            self.attempt.attend(False)
        if self.current and not self.current.over:
            self._log()

    def _note_end(self) -> None:
        if (attempt := self.attempt) and attempt is self.current and attempt.over:
            self._shown_by_playing |= {attempt.board.fingerprint} - self._answers_seen
            self._answers_seen.add(attempt.board.fingerprint)
            self._log()

    def _log(self) -> None:
        if self.current and (log := self.current.log()):
            record(self._workspace, log)
