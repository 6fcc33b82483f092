"""Reflection as its player meets it."""

from studio.core.board import EMPTY
from studio.core.errors import InputError
from studio.core.geometry import Cell, inside
from studio.core.play import Play
from studio.core.words import place
from studio.games.reflection.beams import clues_of
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.pieces import without


class ReflectionPlay(Play):
    """A tap puts down the piece in hand, or picks up the one that lies there. After a win, nothing changes."""

    def __init__(self, board: ReflectionBoard) -> None:
        board.validate()
        self._boards = [board.puzzle]
        self.in_hand = board.stock[0]

    @property
    def board(self) -> ReflectionBoard:
        return self._boards[-1]

    @property
    def won(self) -> bool:
        """Any layout that gives every clue wins, even with pieces left over."""
        return clues_of(self.board.grid, self.board.bounce) == self.board.clues

    def lifts(self, cell: Cell) -> bool:
        return self.board[cell] in self.board.PLACED

    def tap(self, row: int, column: int) -> None:
        board, cell = self.board, (row, column)
        if not inside(board.size, cell):
            raise InputError(f"{place(cell)} is off the grid")
        if self.won:
            return
        if self.lifts(cell):
            self.in_hand = board[cell]
            self._boards.append(board.painted(cell, EMPTY))
        elif board[cell] == EMPTY and self.in_hand and self.in_hand in set(without(board.stock, board.laid)):
            self._boards.append(board.painted(cell, self.in_hand))
        else:
            return
        self.taps += 1

    def undo(self) -> None:
        if len(self._boards) > 1 and not self.won:
            self._boards.pop()

    def reset(self) -> None:
        if not self.won:
            del self._boards[1:]
