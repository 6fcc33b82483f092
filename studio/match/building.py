"""Laying out the stock: by a player, with the taps that solve a board, or at random."""

import time
from random import Random

from studio.core.board import EMPTY, Board
from studio.core.errors import InputError
from studio.core.geometry import Cell, inside
from studio.core.play import Play
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.core.words import place
from studio.games import game_of

_SECONDS_TO_GENERATE = 4.0


def unlaid(board: Board) -> list[str]:
    """Return a glyph for each piece that is still in the stock."""
    return [each.glyph for each in game_of(board).rules.scene(board).supplies for _ in range(each.total - each.laid)]


class Building(Play):
    """A player's layout in the making. A tap puts down the piece in hand, or picks up one that the player laid."""

    won = False

    def __init__(self, blank: Board) -> None:
        self._boards = [blank]
        self.in_hand = unlaid(blank)[0]

    @property
    def board(self) -> Board:
        return self._boards[-1]

    def lifts(self, cell: Cell) -> bool:
        return self.board[cell] in self.board.PLACED

    def tap(self, row: int, column: int) -> None:
        board, cell = self.board, (row, column)
        if not inside(board.size, cell):
            raise InputError(f"{place(cell)} is off the grid")
        if self.lifts(cell):
            self.in_hand = board[cell]
            self._boards.append(board.painted(cell, EMPTY))
        elif board[cell] == EMPTY and self.in_hand and self.in_hand in unlaid(board):
            self._boards.append(board.painted(cell, self.in_hand))

    def undo(self) -> None:
        del self._boards[max(len(self._boards) - 1, 1) :]

    def reset(self) -> None:
        """Clear the layout, in a way that can be undone."""
        self._boards.append(self._boards[0])


def generated(blank: Board, seed: str, watch: Watch) -> Board:
    """Lay out the match's stock at random, with one answer if such a layout is found in time.

    Any answer wins a round.
    """
    random, glyphs, end = Random(seed), unlaid(blank), None
    while True:
        board = blank
        for cell, glyph in zip(random.sample(blank.holding(EMPTY), len(glyphs)), glyphs, strict=True):
            board = board.painted(cell, glyph)
        verdict = game_of(board).solver.solve(board, 2, _SECONDS_TO_GENERATE / 4, watch).verdict
        watch.check()
        end = end or time.monotonic() + _SECONDS_TO_GENERATE  # the first proof may have had to compile
        if verdict is Verdict.UNIQUE or time.monotonic() > end:
            return board
