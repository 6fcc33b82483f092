"""A board as its player meets it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from studio.core.board import Board
from studio.core.geometry import Cell
from studio.core.rating import Step


class Play(ABC):
    """One attempt at a board, changed in place."""

    # Where the player chooses among kinds of piece, the glyph that the next tap puts down.
    in_hand: str | None = None
    par: int | None = None  # where the game has one
    hints_left = 0
    taps = 0  # those that counted
    # The reason of each hinted cell, in the order of the hints. A hint replaces the mapping, and never changes it.
    reasons: Mapping[Cell, tuple[Step, ...]] = {}

    @property
    def reason(self) -> tuple[Step, ...]:
        """The steps that explain the latest hint. There are none before the first hint."""
        return next(reversed(list(self.reasons.values())), ())

    @property
    def locked(self) -> frozenset[Cell]:
        """The cells that hold a hinted piece."""
        return frozenset(self.reasons)

    @property
    def hints_used(self) -> int:
        return len(self.reasons)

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
        """Return whether a tap there only picks a piece up. A right click then does the same."""
        return False

    def hint(self) -> None:  # noqa: B027 - a game without hints has none left
        """Put down one right piece, and add its reason to `reasons`, which locks it."""

    @property
    def flawless(self) -> bool:
        return self.won and self.taps == self.par and not self.hints_used

    def share_card(self) -> str:
        """Return the text that a player shares after a win. It is empty in a game that has none."""
        return ""
