"""A board as its player meets it."""

from abc import ABC, abstractmethod

from studio.core.board import Board
from studio.core.geometry import Cell


class Play(ABC):
    """One attempt at a board, changed in place."""

    # Where the player chooses among kinds of piece, the glyph that the next tap puts down.
    in_hand: str | None = None
    par: int | None = None  # where the game has one
    hints_left = 0
    hints_used = 0
    hint_reason = ""  # the reasoning behind the latest hint
    locked: frozenset[Cell] = frozenset()  # hinted cells
    taps = 0  # those that counted

    @property
    @abstractmethod
    def board(self) -> Board:
        """The puzzle with the player's pieces laid on it."""

    @property
    @abstractmethod
    def won(self) -> bool: ...

    @abstractmethod
    def tap(self, row: int, column: int) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def reset(self) -> None: ...

    def lifts(self, cell: Cell) -> bool:
        """Whether a tap there only picks a piece up. A right click then does the same."""
        return False

    def hint(self) -> None:  # noqa: B027 - a game without hints has none left
        """Put down one right piece and lock it."""

    @property
    def flawless(self) -> bool:
        return self.won and self.taps == self.par and not self.hints_used

    def share_card(self) -> str:
        """Empty where the game has none."""
        return ""
