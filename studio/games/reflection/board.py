"""A Reflection board: a layout, and the clues and stock that it gives or that were typed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import dist
from typing import Self

from studio.core.board import EMPTY, Board, Labels, Piece, digest, overlaid, reframed_grid
from studio.core.errors import BoardError
from studio.core.geometry import Cell, Port, Size, ports
from studio.core.symmetry import SYMMETRIES, Symmetry
from studio.core.words import counted, place
from studio.games.reflection import beams
from studio.games.reflection.clues import Bounce, Clue, check
from studio.games.reflection.pieces import CORNERS, LARGEST_STOCK, NAMES, PIECES, WARP, as_stock


@dataclass(frozen=True, kw_only=True)
class ReflectionBoard(Board):
    """A layout with its clues and its stock.

    Whichever of those two is None is worked out from the layout. Under typed clues, the layout is only an attempt.
    """

    game = "reflection"
    GLYPHS = EMPTY + PIECES + WARP
    PLACED = PIECES

    bounce: Bounce = Bounce.TWICE
    fixed_stock: str | None = None  # never None under typed clues
    typed_clues: tuple[Clue | None, ...] | None = None  # in the order of `ports`
    corners: bool = False  # whether the editor offers corner mirrors; true wherever there is one

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fixed_stock is not None:
            object.__setattr__(self, "fixed_stock", as_stock(self.fixed_stock))
        elif self.typed_clues is not None:
            object.__setattr__(self, "fixed_stock", self.laid)
        if self.has_corner:
            object.__setattr__(self, "corners", True)

    @property
    def has_corner(self) -> bool:
        glyphs = "".join(self.grid) + (self.fixed_stock or "")
        return any(corner in glyphs for corner in CORNERS)

    @property
    def laid(self) -> str:
        """The pieces on the grid, as a stock."""
        return as_stock(self.grid)

    @cached_property
    def stock(self) -> str:
        return self.laid if self.fixed_stock is None else self.fixed_stock

    @cached_property
    def clues(self) -> tuple[Clue | None, ...]:
        return beams.clues_of(self.grid, self.bounce) if self.typed_clues is None else self.typed_clues

    @property
    def clue_at(self) -> dict[Port, Clue | None]:
        return dict(zip(beams.entrances(self.size), self.clues, strict=True))

    def validate(self) -> None:
        if sum(row.count(WARP) for row in self.grid) not in (0, 2):
            warps = self.holding(WARP)
            where = "; ".join(map(place, warps[:4]))
            raise BoardError(f"grid: {counted(len(warps), 'warp')} ({where}), but a board has none or exactly two")
        if len(self.stock) > LARGEST_STOCK:
            raise BoardError(f"stock: {len(self.stock):,} pieces; the limit is {LARGEST_STOCK}")
        if self.typed_clues is not None:
            check(self.clue_at, self.size, self.bounce)
        if not self.stock:
            way_out = "Lay a piece on the grid" if self.fixed_stock is None else "List the pieces to be placed"
            raise BoardError(f"the stock is empty. {way_out}")

    def is_answer(self, pieces: Iterable[Piece]) -> bool:
        """Return whether pieces are all or part of the stock, avoid the warps, and give every clue."""
        pieces = list(pieces)
        grid = overlaid(self.bare_grid, pieces)
        laid = as_stock(grid)
        return (
            len(laid) == len(pieces)
            and all(laid.count(glyph) <= self.stock.count(glyph) for glyph in set(laid))
            and all(self[row, column] != WARP for row, column, _ in pieces)
            and beams.clues_of(grid, self.bounce) == self.clues
        )

    def painted(self, cell: Cell, glyph: str) -> Self:
        """Return the board with one cell painted. Warps come as a pair, so painting a third moves the nearer one."""
        if glyph == WARP and len(warps := self.holding(WARP)) == 2:
            nearer = min(warps, key=lambda warp: dist(warp, cell))
            return replace(self, grid=overlaid(self.grid, [(*nearer, EMPTY), (*cell, WARP)]))
        return super().painted(cell, glyph)

    def with_answer(self, answer: Iterable[Piece]) -> Self:
        """Return the same puzzle with other pieces laid. Its clues and stock are kept, even if those give others."""
        grid = overlaid(self.bare_grid, answer)
        if beams.clues_of(grid, self.bounce) != self.clues:
            return replace(self, grid=grid, fixed_stock=self.stock, typed_clues=self.clues)
        fixed_by_choice = self.fixed_stock is not None and self.typed_clues is None
        stock = self.stock if fixed_by_choice or as_stock(grid) != self.stock else None
        return replace(self, grid=grid, fixed_stock=stock, typed_clues=None)

    @property
    def puzzle(self) -> Self:
        return replace(
            self, grid=self.bare_grid, fixed_stock=self.stock, typed_clues=self.clues, corners=False, labels=Labels()
        )

    @cached_property
    def fingerprint(self) -> str:
        clues = ",".join(map(str, self.clues))
        return digest(f"reflection;{self.bounce};{self.stock};{clues};{','.join(self.bare_grid)}")

    @cached_property
    def identity(self) -> str:
        return digest(self.normal_form[0])

    @cached_property
    def normal_form(self) -> tuple[str, Symmetry]:
        """The puzzle as text that ignores turns, flips and how a bounce counts, and a symmetry that gives it."""
        shown = [f"{clue.colour}{clue.depth}" if clue else "" for clue in self.clues]
        bare = self.bare_grid
        return min(
            (
                f"{','.join(shown[index] for index in _port_sources(self.size, symmetry))};"
                f"{as_stock(symmetry.glyphs(self.stock))};{','.join(symmetry.grid(bare))}",
                symmetry,
            )
            for symmetry in SYMMETRIES
        )

    def copies(self) -> Iterator[Self]:
        """Yield the turned and flipped copies and, if the layout is known, those that count a bounce the other way."""
        for turned in super().copies():
            yield turned
            if turned.is_answer(turned.answer):
                yield from (replace(turned, bounce=bounce, typed_clues=None) for bounce in Bounce)

    def transformed(self, symmetry: Symmetry) -> Self:
        stock, clues = self.fixed_stock, self.typed_clues
        return replace(
            self,
            grid=symmetry.grid(self.grid),
            fixed_stock=stock and symmetry.glyphs(stock),
            typed_clues=clues and tuple(clues[index] for index in _port_sources(self.size, symmetry)),
        )

    def reframed(self, size: Size, shift: Cell) -> tuple[Self, list[str]]:
        grid, lost = reframed_grid(self, size, shift)
        changes = [f"the {NAMES[self[cell]]} at {place(cell)} is gone" for cell in lost]
        if self.typed_clues is None:
            return replace(self, grid=grid), changes
        typed = {port: clue for port, clue in self.clue_at.items() if clue}
        sources = [Port(port.side, port.number - shift[1 if port.inward[0] else 0]) for port in ports(size)]
        changes += [f"the clue at {port} is gone" for port in typed if port not in sources]
        return replace(self, grid=grid, typed_clues=tuple(map(typed.get, sources))), changes


@cache
def _port_sources(size: Size, symmetry: Symmetry) -> list[int]:
    """Return, for each port of the turned grid, the index that it had before."""
    turned = symmetry.size(size)
    return [ports(size).index(symmetry.inverse.port(turned, port)) for port in ports(turned)]
