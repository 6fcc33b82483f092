"""What a layout must respect while its pieces are moved about: cells that stay, and a symmetry."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from studio.core.board import EMPTY, overlaid
from studio.core.errors import Refused
from studio.core.geometry import Cell, cells
from studio.core.symmetry import PATTERNS
from studio.core.words import counted, place
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.generator.layouts import swapped
from studio.games.reflection.pieces import PIECES, WARP


@dataclass(frozen=True)
class Givens:
    start: ReflectionBoard  # the warps, and the pieces that a new layout begins with
    fixed: frozenset[Cell] = frozenset()  # these stay as `start` has them, and so do its warps
    symmetry: str | None = None  # of the cells that hold a piece

    def _pair(self, cell: Cell) -> tuple[Cell, ...]:
        """Return a cell, with its image under the symmetry if that is another cell."""
        image = PATTERNS[self.symmetry].cell(self.start.size, cell) if self.symmetry else cell
        return (cell,) if image == cell else (cell, image)

    @cached_property
    def _free(self) -> list[Cell]:
        return [cell for cell in cells(self.start.size) if cell not in self.fixed and self.start[cell] != WARP]

    @cached_property
    def _movable(self) -> frozenset[Cell]:
        """The cells that may be filled or emptied."""
        free = set(self._free)
        return frozenset(cell for cell in free if free.issuperset(self._pair(cell)))

    def filled(self, glyphs: str, random: Random) -> ReflectionBoard:
        """Return `start` with these pieces added at random."""
        start, total = self.start, len(self.start.laid) + len(glyphs)
        places = [image for cell in start.holding(PIECES) for image in self._pair(cell) if start[image] not in PIECES]
        if blocked := [cell for cell in places if cell not in self._free]:
            raise Refused(
                f"{self.symmetry} symmetry needs a piece at {place(blocked[0])}, which must stay as it is.".capitalize()
            )
        if len(places) > len(glyphs):
            needed = counted(len(start.laid) + len(places), "piece")
            raise Refused(f"Making the given pieces symmetric takes {needed}, not {total}.")
        empty = [cell for cell in sorted(self._movable) if all(start[each] == EMPTY for each in self._pair(cell))]
        pairs = [pair for pair in map(self._pair, empty) if pair[0] == min(pair)]
        random.shuffle(pairs)
        singles = sum(len(pair) == 1 for pair in pairs)
        for pair in pairs:
            singles -= len(pair) == 1
            # An odd number left to place needs a cell that is its own image.
            if (left := len(glyphs) - len(places) - len(pair)) >= 0 and (singles or not left % 2 or len(pair) == 2):
                places += pair
        if len(places) < len(glyphs):
            if len(empty) < len(glyphs):
                raise Refused(
                    f"{counted(total, 'piece')} do not fit: only {counted(len(empty), 'cell')} may be filled."
                )
            raise Refused(f"{total} pieces cannot have {self.symmetry} symmetry here: the number must be even.")
        added = zip(random.sample(places, len(places)), glyphs, strict=True)
        return replace(start, grid=overlaid(start.grid, [(*cell, glyph) for cell, glyph in added]))

    def moved(self, layout: ReflectionBoard, culprits: Collection[Cell], random: Random) -> ReflectionBoard:
        """Swap a culprit, or else any piece, with a random cell, and its image likewise. It may stay where it is."""
        pieces = [cell for cell in layout.holding(PIECES) if cell not in self.fixed]
        if not pieces:
            return layout
        piece, target = (
            random.choice([cell for cell in pieces if cell in culprits] or pieces),
            random.choice(self._free),
        )
        if layout[target] != EMPTY:
            return swapped(layout, piece, target)
        old, new = self._pair(piece), self._pair(target)
        if len(old) == len(new) and self._movable.issuperset(old + new):
            for one, other in zip(old, new, strict=True):
                layout = swapped(layout, one, other)
        return layout
