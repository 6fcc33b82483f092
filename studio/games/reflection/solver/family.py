"""The answers whose beams run exactly alike. They differ only in pieces that no beam would notice."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb

from studio.core.board import EMPTY, Answer, overlaid
from studio.core.geometry import Cell, cells
from studio.games.reflection.beams import trace
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.pieces import ONWARD, WARP, without


class Family:
    """A set of answers whose beams run alike. It is made from any one member, which the plain tracer checks."""

    def __init__(self, board: ReflectionBoard, member: Answer) -> None:
        self._bare = board.bare_grid
        grid = overlaid(self._bare, member)
        paths = trace(grid)
        laid = "".join(glyph for _, _, glyph in member)
        overdrawn = any(laid.count(glyph) > board.stock.count(glyph) for glyph in set(laid))
        if overdrawn or tuple(path.clue(board.bounce) for path in paths.values()) != board.clues:
            raise AssertionError(f"the search gave {member}, which is not an answer")
        # For each cell that a beam enters, what it may hold for the beams to run as they do.
        self.allowed: dict[Cell, str] = {}
        for port, path in paths.items():
            heading = port.inward
            for cell in path.cells:
                glyph = grid[cell[0] - 1][cell[1] - 1]
                onward = ONWARD[glyph].get(heading)
                if glyph == WARP:
                    continue
                if onward != heading:
                    self.allowed[cell], heading = glyph, onward or heading
                    continue
                along = ".|" if heading[0] else ".="
                if (before := self.allowed.setdefault(cell, along)) != along and before[0] == EMPTY:
                    self.allowed[cell] = EMPTY
        self.needed = tuple(piece for piece in member if EMPTY not in self.allowed.get(piece[:2], EMPTY))
        self.spare = Counter(without(board.stock, "".join(glyph for _, _, glyph in self.needed)))
        self._member = member

    def _untouched(self) -> list[Cell]:
        size = len(self._bare), len(self._bare[0])
        return [(r, c) for r, c in cells(size) if (r, c) not in self.allowed and self._bare[r - 1][c - 1] != WARP]

    def _along(self, glyph: str) -> list[Cell]:
        """List the cells where a double mirror can lie along a beam."""
        return sorted(cell for cell, glyphs in self.allowed.items() if glyphs == EMPTY + glyph)

    @property
    def count(self) -> int:
        """The number of members. It is worked out, since there can be more than could ever be listed."""
        if not self.spare:
            return 1
        room = len(self._untouched())
        ways = Counter({0: 1})  # by the number of untouched cells taken
        for glyph, spare in self.spare.items():
            along, before, ways = len(self._along(glyph)), ways, Counter()
            for taken, number in before.items():
                for strewn in range(min(spare, room - taken) + 1):
                    others = sum(comb(along, laid) for laid in range(spare - strewn + 1))
                    ways[taken + strewn] += number * comb(room - taken, strewn) * others
        return ways.total()

    def __iter__(self) -> Iterator[Answer]:
        """Yield the members: first the one with fewest pieces, then the one that was given, then the rest."""
        first = list(dict.fromkeys([self.needed, self._member]))
        yield from first
        if self.spare:
            members = self._strewn(self.needed, list(self.spare), self._untouched())
            yield from (member for member in members if member not in first)

    def _strewn(self, laid: Answer, glyphs: list[str], room: list[Cell]) -> Iterator[Answer]:
        if not glyphs:
            yield tuple(sorted(laid))
            return
        glyph, places = glyphs[0], room + self._along(glyphs[0])
        for number in range(self.spare[glyph] + 1):
            for chosen in combinations(places, number):
                more = (*laid, *((*cell, glyph) for cell in chosen))
                yield from self._strewn(more, glyphs[1:], [cell for cell in room if cell not in chosen])
