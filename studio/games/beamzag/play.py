"""Beamzag as its player meets it."""

from functools import cached_property

from studio.core.board import EMPTY, Piece
from studio.core.errors import InputError, Refused
from studio.core.geometry import Cell, inside
from studio.core.hints import hints_of
from studio.core.play import Play
from studio.core.rating import Rating
from studio.core.words import place
from studio.games.beamzag import beams
from studio.games.beamzag.board import GEM, BeamzagBoard
from studio.games.beamzag.tries import own_try

HINTS = 2
_AFTER_TAP = {EMPTY: "/", "/": "\\", "\\": EMPTY}
_DARK, _SOME_LIT, _WON, _HINT = "⬛", "🟨", "🟩", "💡"


class BeamzagPlay(Play):
    """One attempt at a Beamzag board. A board that is not unique can be played, but has no par and no hints."""

    def __init__(self, board: BeamzagBoard) -> None:
        self._bare = board.with_answer(())
        # The player's own mirrors, the one put down latest last. Flipping one keeps its place.
        self._laid: dict[Cell, str] = {}
        self._labels = board.labels
        self._hinted: dict[Cell, str] = {}
        # For each tap or Reset that can be undone, the cells that it changed and what they held before.
        self._history: list[dict[Cell, str]] = []
        self._squares: list[str] = []

    @cached_property
    def _rating(self) -> Rating | None:
        """The rating, which is worked out only when needed, so that a board that is slow to prove plays at once."""
        from studio.games.beamzag.difficulty.rating import rate

        try:
            return rate(self._bare)
        except Refused:
            return None

    @property
    def par(self) -> int | None:  # type: ignore[override]
        return beams.par(self._rating.answer) if self._rating else None

    @property
    def hints_left(self) -> int:  # type: ignore[override]
        return HINTS - self.hints_used if self._rating else 0

    @property
    def board(self) -> BeamzagBoard:
        return self._bare.with_answer(self._mirrors)

    @property
    def won(self) -> bool:
        return beams.trace(self._bare, self._mirrors).won

    @property
    def _mirrors(self) -> list[Piece]:
        return [(*cell, glyph) for cell, glyph in (self._laid | self._hinted).items()]

    @property
    def _tray_is_empty(self) -> bool:
        return len(self._laid) + len(self._hinted) >= self._bare.tray

    def tap(self, row: int, column: int) -> None:
        cell = row, column
        if not inside(self._bare.size, cell):
            height, width = self._bare.size
            raise InputError(f"{place(cell)} is off the grid, which has rows 1 to {height} and columns 1 to {width}")
        held = self._laid.get(cell, EMPTY)
        if self.won or self._bare[cell] != EMPTY or cell in self._hinted or (held == EMPTY and self._tray_is_empty):
            return
        self._history.append({cell: held})
        self._put(cell, _AFTER_TAP[held])
        self.taps += 1
        outcome = beams.trace(self._bare, self._mirrors)
        some_lit = len(outcome.dark) < len(self._bare.holding(GEM))
        self._squares.append(_WON if outcome.won else _SOME_LIT if some_lit else _DARK)

    def undo(self) -> None:
        """Take back the last tap or Reset. A mirror whose place in the tray a hint has since taken stays off."""
        before = dict(self._laid)
        while self._history and self._laid == before and not self.won:
            for cell, held in self._history.pop().items():
                if cell in self._laid or not self._tray_is_empty:
                    self._put(cell, held)
                else:
                    self._forget(cell)
        if self._laid != before and self.won:
            # After a hint, an undo can win. The last tap's square then becomes the winning one.
            del self._squares[max(at for at, square in enumerate(self._squares) if square != _HINT)]
            self._squares.append(_WON)

    def reset(self) -> None:
        if self._laid and not self.won:
            self._history.append(self._laid)
            self._laid = {}

    def hint(self) -> None:
        if self.won or not self.hints_left or not self._rating:
            return
        own, answer = tuple(self._mirrors), self._rating.answer
        (row, column, glyph), reason = next(h for h in hints_of(self._rating, self._labels) if h.piece not in own)
        cell = row, column
        wrong = [(*at, laid) for at, laid in self._laid.items() if (*at, laid) not in answer]
        taken_back = next((piece for piece in wrong if piece[:2] == cell), None)
        if not taken_back and self._tray_is_empty:
            taken_back = wrong[-1]
        if wrong:
            # The hint's own try may be the very route that the player laid, and they need not see it fail twice.
            rest = (step for step in reason if [set(case.attempt) for case in step.cases] != [set(own)])
            reason = (own_try(self._bare, own, answer, taken_back), *rest)
        if taken_back:
            self._forget(taken_back[:2])
        self._forget(cell)
        self._hinted[cell] = glyph
        self.reasons = {**self.reasons, cell: reason}
        self._squares.append(_HINT)

    def share_card(self) -> str:
        return "".join(self._squares)

    def _put(self, cell: Cell, glyph: str) -> None:
        if glyph == EMPTY:
            del self._laid[cell]
        else:
            self._laid[cell] = glyph

    def _forget(self, cell: Cell) -> None:
        """Lift the player's mirror from a cell, if there is one, and put its taps beyond undo."""
        self._laid.pop(cell, None)
        for change in self._history:
            change.pop(cell, None)
