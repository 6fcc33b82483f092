"""What every board is: an immutable grid with the designer's labels."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from studio.core.errors import BoardError
from studio.core.geometry import LARGEST_SIDE, SMALLEST_SIDE, Cell, Port, Size, inside
from studio.core.symmetry import SYMMETRIES, Symmetry

EMPTY = "."

Piece = tuple[int, int, str]  # row, column, glyph
Answer = tuple[Piece, ...]  # sorted


class Labels(NamedTuple):
    """The designer's words about a board. They never affect the puzzle."""

    title: str = ""
    author: str = ""
    notes: str = ""
    tags: tuple[str, ...] = ()
    hints: tuple[tuple[int, int, str], ...] = ()  # row, column and a new wording of the hint that places a piece there

    def moved(self, move: Callable[[Cell], Cell]) -> "Labels":
        """Return these labels with each hint moved to where its piece goes when the grid is turned or shifted."""
        return self._replace(hints=tuple(sorted((*move((row, column)), text) for row, column, text in self.hints)))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def check_size(size: Size) -> None:
    for count, what in zip(size, ("rows", "columns"), strict=True):
        if not SMALLEST_SIDE <= count <= LARGEST_SIDE:
            raise BoardError(f"the grid has {count} {what}; the limit is {SMALLEST_SIDE} to {LARGEST_SIDE}")


@dataclass(frozen=True, kw_only=True)
class Board(ABC):
    """A board of any game, as a hashable value: every edit returns a new board.

    `grid` holds a string a row and includes the designer's intended answer.
    """

    game: ClassVar[str]
    GLYPHS: ClassVar[str]  # all that a cell can hold
    PLACED: ClassVar[str]  # those that the player puts down
    # Set by the package root, so that a board shows itself without importing the layers above it.
    portrait: ClassVar[Callable[["Board"], str]]

    grid: tuple[str, ...]
    labels: Labels = Labels()  # noqa: RUF009 - a named tuple is immutable

    def __post_init__(self) -> None:
        widths = [len(row) for row in self.grid]
        usual = max(widths, key=widths.count, default=0)
        check_size((len(widths), usual))
        for row, glyphs in enumerate(self.grid, 1):
            if unknown := glyphs.strip(self.GLYPHS):
                raise BoardError(
                    f'grid row {row}, column {glyphs.index(unknown[0]) + 1}: unknown glyph "{unknown[0]}". '
                    f"Use {' '.join(self.GLYPHS)}"
                )
            if len(glyphs) != usual:
                raise BoardError(f"grid row {row} has {len(glyphs)} cells, but the others have {usual}")

    def _repr_svg_(self) -> str:
        return Board.portrait(self)

    def __getitem__(self, cell: Cell) -> str:
        return self.grid[cell[0] - 1][cell[1] - 1]

    @property
    def size(self) -> Size:
        return len(self.grid), len(self.grid[0])

    def holding(self, glyphs: str) -> list[Cell]:
        """Return the cells that hold any of `glyphs`, in reading order."""
        text, width, found = "".join(self.grid), len(self.grid[0]), []
        for glyph in set(glyphs):  # `find` skips other cells far faster than a loop, and every proof calls this
            index = -1
            while (index := text.find(glyph, index + 1)) >= 0:
                found.append((index // width + 1, index % width + 1))
        return sorted(found)

    @property
    def answer(self) -> Answer:
        """The pieces that the designer has laid as the intended answer. They need not win."""
        return tuple((*cell, self[cell]) for cell in self.holding(self.PLACED))

    @property
    def ports(self) -> dict[str, str]:
        """The port of each fixture, as text such as "left 2"."""
        return {name: str(port) for name, port in self.fixtures.items()}

    def painted(self, cell: Cell, glyph: str) -> Self:
        return replace(self, grid=overlaid(self.grid, [(*cell, glyph)]))

    def labelled(self, labels: Labels) -> Self:
        return replace(self, labels=labels)

    def with_answer(self, answer: Iterable[Piece]) -> Self:
        """Return the same puzzle and labels, with these pieces in place of the intended ones."""
        return replace(self, grid=overlaid(self.bare_grid, answer))

    @property
    def bare_grid(self) -> tuple[str, ...]:
        """The grid without the pieces that the player puts down."""
        lift = str.maketrans(self.PLACED, EMPTY * len(self.PLACED))
        return tuple(row.translate(lift) for row in self.grid)

    @property
    def fixtures(self) -> Mapping[str, Port]:
        """Things that stand on a port and can be dragged along the edge, by tool name."""
        return {}

    def fixture_label(self, fixture: str) -> str:
        """Return what the screens call a fixture."""
        return fixture

    def moved(self, fixture: str, port: Port) -> Self:
        raise BoardError(f"this board has no {fixture}")

    def copies(self) -> Iterator[Self]:
        """Yield every board that has this one's `identity`, so that a stored `fingerprint` can be looked for."""
        return map(self.transformed, SYMMETRIES)

    def validate(self) -> None:  # noqa: B027 - most games have no half-finished boards
        """Raise `BoardError` for a state that the editor may pass through but a file may not hold."""

    @property
    @abstractmethod
    def puzzle(self) -> Self:
        """What the player is given: no intended answer and no labels."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A digest of `puzzle`. Approvals store it, so its recipe can never change."""

    @property
    @abstractmethod
    def identity(self) -> str:
        """A digest of `puzzle` that is the same for every turned, flipped or reversed copy."""

    @abstractmethod
    def transformed(self, symmetry: Symmetry) -> Self:
        """Return the board turned or flipped."""

    @abstractmethod
    def reframed(self, size: Size, shift: Cell) -> tuple[Self, list[str]]:
        """Return the board moved by `shift` onto a grid of `size`, and a phrase for each thing lost or displaced."""


def empty_grid(size: Size) -> tuple[str, ...]:
    return (EMPTY * size[1],) * size[0]


def overlaid(grid: tuple[str, ...], pieces: Iterable[Piece]) -> tuple[str, ...]:
    rows = list(grid)
    for row, column, glyph in pieces:
        if not inside((len(grid), len(grid[0])), (row, column)):
            raise BoardError(f"row {row}, column {column} is off the grid")
        rows[row - 1] = rows[row - 1][: column - 1] + glyph + rows[row - 1][column:]
    return tuple(rows)


def reframed_grid(board: Board, size: Size, shift: Cell) -> tuple[tuple[str, ...], list[Cell]]:
    """Return the grid for `Board.reframed`, and the cells whose content fell off it."""
    check_size(size)
    moves = {c: (c[0] + shift[0], c[1] + shift[1]) for c in board.holding(board.GLYPHS.replace(EMPTY, ""))}
    kept = [(*new, board[old]) for old, new in moves.items() if inside(size, new)]
    lost = [old for old, new in moves.items() if not inside(size, new)]
    return overlaid(empty_grid(size), kept), lost
