"""Reflection as its player meets it."""

from dataclasses import replace
from functools import cached_property
from itertools import groupby

from studio.core.board import EMPTY, Piece, overlaid
from studio.core.errors import InputError, Refused
from studio.core.geometry import Cell, inside
from studio.core.hints import hints_of
from studio.core.play import Play
from studio.core.rating import Hint, Step
from studio.core.words import place
from studio.games.reflection.beams import clues_of
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.mistakes import mistake_steps
from studio.games.reflection.pieces import PIECES, without

HINTS = 2

Layout = tuple[Piece, ...]  # the piece put down latest comes last


class ReflectionPlay(Play):
    """One attempt at a Reflection board. A tap puts down the piece in hand, or picks up the one that lies there."""

    def __init__(self, board: ReflectionBoard) -> None:
        board.validate()
        self._puzzle, self._labels = board.puzzle, board.labels
        self._layouts: list[Layout] = [()]
        self.in_hand = board.stock[0]

    @cached_property
    def _hints(self) -> list[Hint]:
        """The hints, which are worked out only when needed. A board that is not unique has none."""
        from studio.games.reflection.difficulty.rating import rate

        try:
            return hints_of(rate(self._puzzle), self._labels)
        except Refused:
            return []

    @property
    def hints_left(self) -> int:  # type: ignore[override]
        return HINTS - self.hints_used if self._hints else 0

    @property
    def board(self) -> ReflectionBoard:
        return replace(self._puzzle, grid=overlaid(self._puzzle.grid, self._layouts[-1]))

    @property
    def won(self) -> bool:
        """Whether the layout gives every clue. It wins even with pieces left over."""
        return clues_of(self.board.grid, self._puzzle.bounce) == self._puzzle.clues

    def lifts(self, cell: Cell) -> bool:
        return self.board[cell] in PIECES and cell not in self.locked

    def tap(self, row: int, column: int) -> None:
        board, cell, laid = self.board, (row, column), self._layouts[-1]
        if not inside(board.size, cell):
            raise InputError(f"{place(cell)} is off the grid")
        if self.won:
            return
        if self.lifts(cell):
            self.in_hand = board[cell]
            self._layouts.append(tuple(piece for piece in laid if piece[:2] != cell))
        elif board[cell] == EMPTY and self.in_hand and self.in_hand in set(without(board.stock, board.laid)):
            self._layouts.append((*laid, (row, column, self.in_hand)))
        else:
            return
        self.taps += 1

    def undo(self) -> None:
        if len(self._layouts) > 1 and not self.won:
            self._layouts.pop()

    def reset(self) -> None:
        if self._layouts[-1] != self._layouts[0] and not self.won:
            self._layouts.append(self._layouts[0])

    def hint(self) -> None:
        """Put down the next right piece. It joins every earlier layout too, so that undo and reset leave it alone."""
        if self.won or not self.hints_left:
            return
        piece, reason = next(hint for hint in self._hints if hint.piece not in self._layouts[-1])
        reason = (*self._about_mistakes(piece), *reason)
        self._layouts = [layout for layout, _ in groupby(self._with(piece, each) for each in self._layouts)]
        self.reasons = {**self.reasons, piece[:2]: reason}

    def _about_mistakes(self, hinted: Piece) -> list[Step]:
        """Return the steps that come before a hint's own reason if the player has a wrong piece down."""
        laid, answer = self._layouts[-1], {hint.piece for hint in self._hints}
        wrong = [piece for piece in laid if piece not in answer]
        taken = [piece for piece in wrong if piece not in self._with(hinted, laid)]
        return mistake_steps(self.board, self.locked, wrong, taken) if wrong else []

    def _with(self, hinted: Piece, layout: Layout) -> Layout:
        """Return a layout with a hinted piece added.

        If none of its kind is left, the latest wrong one is taken back.
        """
        kept = [piece for piece in layout if piece[:2] != hinted[:2]]
        alike = [piece for piece in kept if piece[2] == hinted[2]]
        if len(alike) >= self._puzzle.stock.count(hinted[2]):
            kept.remove([piece for piece in alike if all(piece != right for right, _ in self._hints)][-1])
        return hinted, *kept
