"""A board as its player meets it."""

from abc import ABC, abstractmethod
from dataclasses import replace

from studio.core.board import Board, Labels, Piece
from studio.core.geometry import Cell
from studio.core.rating import Case, Rating, Step
from studio.core.words import place


def hint_steps(rating: Rating, labels: Labels) -> list[tuple[Piece, Step]]:
    """Each piece of the answer in the order of the reasoning, with the step that a hint shows for it.

    A hint stands alone, so it begins with the deductions that were made since the piece before, and has their
    cases after its own.
    """
    reworded = {(row, column): text for row, column, text in labels.hints}
    hints: list[tuple[Piece, Step]] = []
    before: list[Step] = []
    for step in rating.steps:
        if step.effort or step.placed:  # the rest only restate the rules
            before.append(step)
        if step.placed:
            text = " ".join(each.text for each in before)
            cells = tuple(dict.fromkeys(cell for each in before[::-1] for cell in each.cells))
            hint = replace(step, cells=cells, cases=tuple(case for each in before[::-1] for case in each.cases))
            hints += [(piece, _worded(hint, reworded.get(piece[:2], text))) for piece in step.placed]
            before = []
    return hints


def _worded(step: Step, text: str) -> Step:
    """A case that the text tells already is only named, so that nobody reads it twice."""
    cases = (replace(case, text=_name(case)) if case.text.lower() in text.lower() else case for case in step.cases)
    return replace(step, text=text, cases=tuple(cases))


def _name(case: Case) -> str:
    return f"The wrong move at {place(case.pieces[0][:2])}." if case.pieces else "The wrong way."


class Play(ABC):
    """One attempt at a board, changed in place."""

    # Where the player chooses among kinds of piece, the glyph that the next tap puts down.
    in_hand: str | None = None
    par: int | None = None  # where the game has one
    hints_left = 0
    hints_used = 0
    hint_reason = ""  # the reasoning behind the latest hint
    hint_step: Step | None = None  # the same, with its cases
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
