"""The evidence for a step about one beam: each of its ways, drawn, with the reason that the wrong ones fail."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.core.board import EMPTY, Piece
from studio.core.geometry import DOWN, LEFT, RIGHT, UP, Cell, Port, port_at
from studio.core.rating import GUESSES, Case
from studio.core.scene import Ray
from studio.core.words import counted, listed, place
from studio.games.reflection.difficulty.deductions import Deduction
from studio.games.reflection.difficulty.marks import marks_of, sure_way
from studio.games.reflection.difficulty.viewpoint import Viewpoint
from studio.games.reflection.difficulty.ways import (
    ARRIVES,
    BLOCKED,
    CLOSED,
    COUNTING,
    EXAMPLE,
    LEAVES,
    LISTED,
    OVERDRAWN,
    SPOILS,
    TOO_FAR,
    USED,
    Ways,
    examine,
    in_reach,
    ways_for,
)
from studio.games.reflection.pieces import ANGLED, CORNERS, NAMES, WARP, one_of
from studio.games.reflection.scene import rays_along
from studio.games.reflection.solver.packed import BORDER, EMPTY_BIT, ENDS, GREEN, WAYS, YELLOW, heading_of, square_of

_TO_THE_EDGE = 0.55  # of a step from one cell's centre to the next
_HEADINGS = {UP: "up", DOWN: "down", LEFT: "left", RIGHT: "right"}
_FAULTS = {
    BLOCKED: "is stopped too soon",
    LEAVES: "leaves the grid",
    TOO_FAR: "misses its partner",
    OVERDRAWN: "runs out of pieces",
    SPOILS: "spoils another clue",
}


class Way(NamedTuple):
    fate: int
    detail: int
    states: list[int]
    kinds: list[int]
    known: int  # the cells before its first state


def _way(found: Ways, row: int, known: int) -> Way:
    fate, cells, detail = found.ends[row].tolist()
    return Way(fate, detail, found.states[row, :cells].tolist(), found.kinds[row, :cells].tolist(), int(known))


class Evidence:
    """`earlier` are the moves before this one, which say why a cell is closed."""

    def __init__(self, view: Viewpoint, move: Deduction, earlier: Sequence[Deduction]) -> None:
        self._view, self._move, self._earlier, self._beam = view, move, earlier, move.subject
        self.marks, found = marks_of(view.puzzle, move.before), ways_for(view.puzzle)
        examine(view.puzzle, self.marks, found, move.subject, move.means)
        ways = [_way(found, row, self.marks.crossed[self._beam]) for row in range(found.totals[LISTED])]
        self.counts = bool(found.totals[USED] & COUNTING)  # whether the stock rules a move out
        self.arriving = [way for way in ways if way.fate == ARRIVES]
        # The way with fewest new pieces is the one that a player tries first.
        self.failing = sorted((way for way in ways if way.fate != ARRIVES), key=lambda way: len(self._supposed(way)))
        self.closed = [] if self.failing else self._closed(found)

    def _closed(self, found: Ways) -> list[Way]:
        """A turn that looks right but is where another beam passes. It may lie before the tip."""
        puzzle = self._view.puzzle
        marks = self.marks._replace(tip=self.marks.tip.copy(), crossed=self.marks.crossed.copy())
        marks.tip[self._beam], marks.crossed[self._beam] = puzzle.start[self._beam], 0
        examine(puzzle, marks, found, self._beam, self._move.means)
        way = _way(found, EXAMPLE, 0)
        own = f"the beam from {self._view.ports[self._beam]}"
        return [way] if way.states and self._passer(way.states[-1], way.kinds[-1]) not in ("", own) else []

    def cases(self) -> tuple[Case, ...]:
        return tuple(map(self._case, self.failing or self.closed))

    def rivals(self) -> list[Port]:
        """The equal greens, besides its partner, that are the right distance away."""
        view, marks, beam = self._view, self.marks, self._beam
        alike = [other for other in range(len(view.ports)) if other != beam and view.shown(other) == view.shown(beam)]
        near = [o for o in alike if in_reach(view.puzzle, marks, beam, o, marks.tip[beam], marks.crossed[beam])]
        return [view.ports[other] for other in near if view.ports[other] != view.paths[beam].exit]

    def fault(self, way: Way) -> str:
        """Why a way fails, in a few words."""
        if way.fate == BLOCKED and self._ends(way):
            return "has nothing to bounce off" if self._view.puzzle.colour[self._beam] == YELLOW else "finds no hole"
        return _FAULTS[way.fate]

    def rays(self, way: Way, style: int = 0) -> list[Ray]:
        view, cells = self._view, self._cells(way)
        if way.fate in (BLOCKED, OVERDRAWN, SPOILS) or (way.fate == ARRIVES and self._ends(way)):
            return rays_along(view.board, view.ports[self._beam], cells, style, stopped=way.fate != ARRIVES)
        cells, reach = [*cells, *view.cells([way.detail])], 1 if way.fate == ARRIVES else _TO_THE_EDGE
        return rays_along(view.board, view.ports[self._beam], cells, style, reach, way.fate != ARRIVES)

    def _cells(self, way: Way) -> list[Cell]:
        return self._view.paths[self._beam].cells[: way.known] + self._view.cells(way.states)

    def _ends(self, way: Way) -> bool:
        """Whether its last cell is the one in which a yellow or gray beam must end."""
        puzzle, beam = self._view.puzzle, self._beam
        return bool(puzzle.colour[beam] != GREEN and way.known + len(way.states) == puzzle.length[beam])

    def _supposed(self, way: Way) -> list[Piece]:
        """The pieces that it needs before its last cell."""
        view, before = self._view, self._move.before
        needs = zip(way.states[:-1], way.kinds, strict=False)
        new = [(square_of(s), k) for s, k in needs if not k & EMPTY_BIT and k != before[square_of(s)]]
        return list(dict.fromkeys((*view.cell(square), view.glyphs(kinds)[0]) for square, kinds in new))

    def _passer(self, state: int, kinds: int) -> str:
        """The beam whose passing closed a cell to some kinds, if one did."""
        for move in self._earlier:
            if move.before[square_of(state)] & kinds and not move.after[square_of(state)] & kinds:
                by_beam = move.rung not in ("stock", *GUESSES)
                return f"the beam from {self._view.ports[move.subject]}" if by_beam else ""
        return ""

    def _case(self, way: Way) -> Case:
        view, pieces, cells = self._view, self._supposed(way), self._cells(way)
        turns = [piece[:2] for piece in pieces if piece[2] in ANGLED + CORNERS]
        lead = f"Turned at {listed(f'({row},{column})' for row, column in turns)},"
        if len(turns) == 1:
            (row, column), after = turns[0], cells[cells.index(turns[0]) + 1]
            lead = f"Sent {_HEADINGS[after[0] - row, after[1] - column]} at {place(turns[0])},"
        rays, ghost = self.rays(way), ""
        if way.fate in (CLOSED, SPOILS):
            ghost, lead = view.glyphs(way.kinds[-1]), f"{lead} {view.clue(self._beam)} needs" if turns else ""
            if way.fate == CLOSED:
                ghost, harm = ghost[0], f"turn {self._passer(way.states[-1], way.kinds[-1])}, which passes there"
            else:
                harm, more = self._harm(way)
                rays += more
            text = f"{lead} {one_of(ghost)} at {place(cells[-1])}{', which' * bool(turns)} would {harm}".strip()
        else:
            failure, ghost = self._failure(way, cells)
            lead = lead if turns else "With no new mirror," if self._bends(way) else "Straight on,"
            text = f"{lead} {view.clue(self._beam)} {failure}"
        wrong = [
            piece for piece in [*pieces, *[(*cells[-1], g) for g in ghost[:1]]] if view.board[piece[:2]] != piece[2]
        ]
        text, tried = f"{text[0].upper()}{text[1:]}.", tuple(sorted(wrong))
        return Case(tried, tuple(cells), text, (cells[-1],), tuple(rays), tried, "clue")

    def _bends(self, way: Way) -> bool:
        return len({heading_of(state) for state in way.states}) > 1

    def _failure(self, way: Way, cells: list[Cell]) -> tuple[str, str]:
        """What goes wrong, and the glyphs that the way would need in its last cell."""
        view, state, held, where = self._view, way.states[-1], way.kinds[-1], place(cells[-1])
        stopping = int(ENDS[view.puzzle.colour[self._beam], heading_of(state)]) if self._ends(way) else 0
        if way.fate == OVERDRAWN:
            group = int(view.puzzle.groups[way.detail])
            glyphs = view.glyphs(group & held & (stopping or int(WAYS[heading_of(state), 1:].sum())))
            piece = f"another {NAMES[glyphs]}" if len(glyphs) == 1 else "another piece"
            return f"needs {piece} at {where}, and none is left", glyphs
        if way.fate == LEAVES:
            port = port_at(view.board.size, view.cells([way.detail])[0])
            return f"leaves at {port} after {counted(len(cells), 'cell')}", ""
        if way.fate != BLOCKED:
            return f"gets to {where}, and cannot reach a partner from there", ""
        if not stopping:
            return f"is stopped too soon, by the piece at {where}", ""
        if not held & EMPTY_BIT:
            return f"would end at {where}, but {one_of(view.glyphs(held))} there does not stop it", ""
        if view.board[cells[-1]] not in EMPTY + view.board.PLACED:
            return f"would end on the warp at {where}", ""
        ghost = view.glyphs(stopping & view.puzzle.blank[square_of(state)])
        if passer := self._passer(state, stopping):
            return f"would end at {where}, but {passer} passes there", ghost
        if self._move.before[square_of(state)] & stopping:
            return f"would end at {where}, which it has already passed", ghost
        if len(cells) == 1 or view.puzzle.colour[self._beam] != YELLOW or view.board[cells[-2]] == WARP:
            return f"would end at {where}, and no piece is left that could stop it there", ghost
        going = _HEADINGS[cells[-1][0] - cells[-2][0], cells[-1][1] - cells[-2][1]]
        return f"would end at {where}, and no piece is left that bounces a beam going {going}", ghost

    def _harm(self, way: Way) -> tuple[str, list[Ray]]:
        """What the way's last piece does to the other beam, which has no choice from there on."""
        view, puzzle, other, domain = self._view, self._view.puzzle, way.detail, self._move.before.copy()
        domain[[square_of(state) for state in way.states]] = way.kinds
        domain[square_of(way.states[-1])] &= -way.kinds[-1]  # any one of them will do
        states, to_go = [int(self.marks.tip[other])], puzzle.length[other] - self.marks.crossed[other]
        while len(states) < to_go and (turn := sure_way(domain[square_of(states[-1])], states[-1])) >= 0:
            states.append(int(puzzle.onward[states[-1], turn]))
        cells = view.paths[other].cells[: self.marks.crossed[other]] + view.cells(states)
        held, clue, green = domain[square_of(states[-1])], view.clue(other), puzzle.colour[other] == GREEN
        if held == BORDER:
            harm = f"send {clue} out at {port_at(view.board.size, cells[-1])}"
        elif not green and len(states) == to_go:
            harm = f"leave nothing to stop {clue} at {place(cells[-1])}, where it must end"
        elif not (held & WAYS[heading_of(states[-1])]).any():
            harm = f"stop {clue} after {counted(len(cells), 'cell')}"
        else:
            harm = f"send {clue} away from every partner"
        reach = _TO_THE_EDGE if held == BORDER else 1
        return harm, rays_along(view.board, view.ports[other], cells, 1, reach, stopped=True)
