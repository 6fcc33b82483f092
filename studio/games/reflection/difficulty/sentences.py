"""The ladder's moves as sentences about the board as the designer sees it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from studio.core.board import EMPTY
from studio.core.geometry import Cell, Port, ports
from studio.core.rating import Step
from studio.core.symmetry import Symmetry
from studio.core.words import counted, listed, place
from studio.games.reflection.beams import Path, trace
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Colour
from studio.games.reflection.difficulty.ladder import Deduction
from studio.games.reflection.pieces import ANGLED, CORNERS, DOUBLE, NAMES, PIECES, WARP, named
from studio.games.reflection.solver.narrowing import OUT_OF_STOCK
from studio.games.reflection.solver.packed import BORDER, KINDS, bits, cell_of, glyphs_of

_MOST_NAMED = 3  # cells or clues in a list
_SLIGHT = 3  # findings of this rank or more are told only where there is little else


class _Shift(NamedTuple):
    """What a cell could hold before a move, and after it."""

    before: str
    after: str


class Narrator:
    """The ladder works on the board turned by `symmetry`. `solved` is the board itself, with its answer laid."""

    def __init__(self, solved: ReflectionBoard, symmetry: Symmetry) -> None:
        self._board, self._paths = solved, trace(solved.grid)
        self._size, self._back = symmetry.size(solved.size), symmetry.inverse
        self._ports = [self._back.port(self._size, port) for port in ports(self._size)]

    def step(self, move: Deduction) -> Step:
        shifts = dict(
            sorted(
                (self._cell(index), _Shift(self._glyphs(move.before[index]), self._glyphs(move.after[index])))
                for index in np.flatnonzero(move.before != move.after).tolist()
            )
        )
        settled = {cell: shift.after for cell, shift in shifts.items() if len(shift.after) == 1}
        cells = list(shifts)
        if move.rung == "stock":
            text = self._stock(move, shifts)
        elif move.rung == "count":
            text = f"{self._count(move)}, so {_findings(shifts)}."
        elif move.guess:
            text = self._trial(move, shifts)
        elif move.doubt:
            text = f"{self._choice(move.beams)}, {_findings(shifts)}."
        else:
            path = self._paths[self._ports[move.beams[0]]]
            text, cells = f"{self._route(move, path)}, so {_findings(shifts)}.", list(dict.fromkeys(path.cells))
        placed = tuple((*cell, glyph) for cell, glyph in settled.items() if glyph != EMPTY)
        cleared = tuple(cell for cell, glyph in settled.items() if glyph == EMPTY)
        return Step(text[0].upper() + text[1:], move.rung, tuple(cells), placed, cleared)

    def _cell(self, index: int) -> Cell:
        return self._back.cell(self._size, cell_of(self._size, index))

    def _glyphs(self, kinds: int) -> str:
        return _turned_glyphs(int(kinds), self._back)

    def _clue(self, beam: int) -> str:
        port = self._ports[beam]
        return f"{self._paths[port].clue(self._board.bounce)} at {port}"

    def _route(self, move: Deduction, path: Path) -> str:
        """Why a beam has only one route."""
        clue, depth, port = self._clue(move.beams[0]), len(path.cells), self._ports[move.beams[0]]
        if path.colour is Colour.GREEN:
            if move.rung == "straight":
                through = " through the warps" if any(self._board[cell] == WARP for cell in path.cells) else ""
                return f"{clue} can only run straight{through} to its partner at {path.exit}"
            return f"{clue} pairs with {path.exit}, and only one route of {counted(depth, 'cell')} joins them"
        ending = "bounces back" if path.colour is Colour.YELLOW else "is swallowed"
        if depth == 1:
            return f"{clue} {ending} in its very first cell"
        way = "straight ahead" if _is_straight(port, path) else "by the only route left"
        return f"{clue} {ending} {depth} cells in, {way}"

    def _choice(self, beams: Sequence[int]) -> str:
        if len(beams) > 1:
            clues = [self._clue(beam) for beam in beams]
            some = clues if len(clues) <= _MOST_NAMED else [*clues[:2], f"{len(clues) - 2} more clues"]
            return f"compare the routes left to {listed(some)}. Whichever they take"
        colour = self._paths[self._ports[beams[0]]].colour
        goal = {Colour.GREEN: "a partner", Colour.YELLOW: "a bounce", Colour.GRAY: "a black hole"}[colour]
        return f"{self._clue(beams[0])} has several routes to {goal}. Whichever it takes"

    def _left(self, move: Deduction) -> int:
        """The pieces that have no cell yet."""
        taken = (move.before & (BORDER - 1) > 0) & (move.before & bits(EMPTY) == 0)
        return len(self._board.stock) - int(taken.sum())

    def _count(self, move: Deduction) -> str:
        routes = counted(move.doubt + 1, "route") if move.doubt else "one route"
        left = counted(self._left(move), "piece")
        return f"with {left} left, only {routes} can be built for {self._clue(move.beams[0])}"

    def _stock(self, move: Deduction, shifts: dict[Cell, _Shift]) -> str:
        struck = [glyph for glyph in PIECES if any(glyph in s.before and glyph not in s.after for s in shifts.values())]
        filled = {cell: shift for cell, shift in shifts.items() if EMPTY not in shift.after}
        if not self._left(move):
            text = "every piece of the stock has its cell, so all the other cells are empty."
        else:
            every = listed(f"every {NAMES[glyph]}" for glyph in struck)
            text = f"{every} in the stock {'is' if len(struck) == 1 else 'are'} placed, so no other cell holds one."
        return f"{text} That means {_findings(filled)}." if filled else text

    def _trial(self, move: Deduction, shifts: dict[Cell, _Shift]) -> str:
        assert move.guess
        cell, glyphs = self._cell(move.guess.square), self._glyphs(move.guess.kinds)
        if move.rung == "deep":
            subject = f"the way of {self._clue(move.beams[0])}" if move.beams else place(cell)
            return f"no single trial settles {subject}. Trials within trials show that {_findings(shifts)}."
        if EMPTY in glyphs:
            supposed = f"{self._clue(move.beams[0])} passes straight through {place(cell)}"
        else:
            supposed = f"{place(cell)} holds {listed(map(named, glyphs), 'or')}"
        outcome = "the stock runs out" if move.failed == OUT_OF_STOCK else f"{self._clue(move.failed)} has no route"
        after = f", after following {move.effort} beams," if move.effort > 2 else ""
        return f"suppose that {supposed}. Then{after} {outcome}. So {_findings(shifts)}."


@cache
def _turned_glyphs(kinds: int, symmetry: Symmetry) -> str:
    return "".join(sorted(symmetry.glyphs(glyphs_of(kinds)), key=KINDS.index))


def _is_straight(port: Port, path: Path) -> bool:
    return all(cell[bool(port.inward[0])] == port.number for cell in path.cells)


def _findings(shifts: dict[Cell, _Shift]) -> str:
    """What has become known, with the cells that share a finding named together. Pieces come first."""
    cells: dict[tuple[int, str, str], list[Cell]] = defaultdict(list)
    for cell, shift in shifts.items():
        cells[_finding(shift)].append(cell)
    groups = sorted(cells.items())
    told = [(finding, group) for index, (finding, group) in enumerate(groups) if finding[0] < _SLIGHT or index < 2]
    phrases = [f"{_where(group)} {one if len(group) == 1 else many}" for (_, one, many), group in told]
    if untold := len(shifts) - sum(len(group) for _, group in told):
        phrases.append(f"{untold} more {'cell has' if untold == 1 else 'cells have'} fewer choices")
    return "; ".join(phrases)


@lru_cache(maxsize=4096)
def _finding(shift: _Shift) -> tuple[int, str, str]:
    """A rank, and a predicate for one cell and for several."""
    if shift.after == EMPTY:
        return 2, "is empty", "are empty"
    if EMPTY not in shift.after:
        options = listed(map(named, shift.after), "or")
        return len(shift.after) > 1, f"holds {options}", f"each hold {options}"
    if len(shift.after) == 2:
        return _SLIGHT, f"is empty or holds {named(shift.after[1])}", f"are empty or hold {named(shift.after[1])}"
    struck = _families("".join(glyph for glyph in shift.before if glyph not in shift.after))
    return _SLIGHT + 1, f"holds no {struck}", f"hold no {struck}"


def _families(glyphs: str) -> str:
    names = []
    for family, name in ((ANGLED, "angled mirror"), (DOUBLE, "double mirror"), (CORNERS, "corner mirror")):
        if set(family) <= set(glyphs):
            names.append(name)
            glyphs = "".join(glyph for glyph in glyphs if glyph not in family)
    return listed(names + [NAMES[glyph] for glyph in glyphs], "or")


def _where(cells: Sequence[Cell]) -> str:
    rows, columns = zip(*cells, strict=True)
    if len(cells) == 1:
        return place(cells[0])
    if len(set(rows)) == 1:
        return f"{_numbers('column', columns)} of row {rows[0]}"
    if len(set(columns)) == 1:
        return f"{_numbers('row', rows)} of column {columns[0]}"
    if len(cells) <= _MOST_NAMED:
        return listed(f"({row},{column})" for row, column in cells)
    return f"{len(cells)} of the marked cells"


def _numbers(noun: str, numbers: Sequence[int]) -> str:
    unbroken = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{noun}s {f'{numbers[0]} to {numbers[-1]}' if unbroken else listed(numbers)}"
