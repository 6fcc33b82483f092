"""The evidence for a step about one beam: each of its ways, drawn, with the reason that the wrong ones fail.

A case can be laid on the board. It has one of these faults:

- `stopped`: a piece stops the beam before its clue says.
- `lost`: the beam leaves the grid where its clue says that it does not.
- `far`: the beam can no longer reach a partner in the right number of cells.
- `unstopped`: what the beam's last cell holds does not end it as its clue says.
- `stock`: the try needs a piece that is not left.
- `crossing`: a piece of the try is in the way of a beam that is known to pass there.
- `spoils`: a piece of the try makes another clue wrong.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from studio.core.board import EMPTY, Answer, Piece
from studio.core.geometry import Cell, Port, inside
from studio.core.rating import Case
from studio.core.scene import Ray
from studio.core.words import counted
from studio.games.reflection.difficulty.deductions import Deduction
from studio.games.reflection.difficulty.marks import marks_of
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
    USED,
    Ways,
    examine,
    ways_for,
)
from studio.games.reflection.pieces import NAMES, WARP, one_of, without
from studio.games.reflection.scene import TO_THE_EDGE, rays_along
from studio.games.reflection.solver.packed import (
    EMPTY_BIT,
    ENDS,
    GREEN,
    WAYS,
    WAYS_ON,
    YELLOW,
    Ints,
    heading_of,
    square_of,
)

_ACROSS_A_CELL = 0.45  # from a cell's centre, to just within its edge


class Way(NamedTuple):
    """One way that a beam can go on. `ways.py` says what its fate and detail mean."""

    fate: int
    detail: int
    states: list[int]  # from the beam's port
    domain: Ints  # what each square holds if the beam goes this way


class _Failure(NamedTuple):
    fault: str
    text: str
    needs: int = 0  # the kinds that the try has in its last cell, if they are not those of its way


class Evidence:
    """The ways of the beam that a move is about. `earlier` holds the evidence of the beam moves before it."""

    def __init__(self, view: Viewpoint, move: Deduction, earlier: Sequence["Evidence"]) -> None:
        self._view, self.move, self._earlier, self.beam = view, move, earlier, move.subject
        self._marks, found = marks_of(view.puzzle, move.before), ways_for(view.puzzle)
        examine(view.puzzle, self._marks, found, self.beam, move.means)
        known = view.sure_states(move.before, self.beam)[: self._marks.crossed[self.beam]]
        ways = [self._way(found, row, known) for row in range(found.totals[LISTED])]
        self.counts = bool(found.totals[USED] & COUNTING)  # whether the stock rules a move out
        self.arriving = [way for way in ways if way.fate == ARRIVES]
        self._failing = [way for way in ways if way.fate != ARRIVES]

    def _way(self, found: Ways, row: int, known: list[int]) -> Way:
        fate, cells, detail = found.ends[row].tolist()
        states, domain = found.states[row, :cells].tolist(), self.move.before.copy()
        domain[[square_of(state) for state in states]] = found.kinds[row, :cells]
        return Way(fate, detail, known + states, domain)

    def route(self, way: Way) -> list[Cell]:
        """Return the squares of a way that gives the clue, from its port to the cell or the port where it ends."""
        view = self._view
        return [view.ports[self.beam].outside(view.board.size), *view.cells(view.sure_states(way.domain, self.beam))]

    def rays(self, domain: Ints) -> list[Ray]:
        """Return what is known of the beam in a later position: its start, and the stretches that its ways share."""
        view = self._view
        rays = view.known_rays(domain, self.beam)
        if len(self.arriving) == 1:
            return rays
        known = set(view.cells(view.sure_states(domain, self.beam)[:-1]))
        shared = set.intersection(*(set(_straight_steps(self.route(way))) for way in self.arriving))
        steps = _straight_steps(self.route(self.arriving[0]))
        for heading, run in groupby(steps, lambda step: step[1] if step in shared and step[0] not in known else None):
            if heading:
                cells = [cell for cell, _ in run]
                first, last, (down, right) = cells[0], cells[-1], (part * _ACROSS_A_CELL for part in heading)
                rays.append(Ray(((first[0] - down, first[1] - right), (last[0] + down, last[1] + right))))
        return rays

    def cases(self) -> tuple[Case, ...]:
        """Return the ways that fail. The one with fewest new pieces comes first, since a player tries it first."""
        cases = map(self._case, self._failing or self._closed_turn())
        return tuple(sorted(cases, key=lambda case: len(case.attempt)))

    def _closed_turn(self) -> list[Way]:
        """Return a turn that looks right but is where another beam passes, if there is one."""
        puzzle, found = self._view.puzzle, ways_for(self._view.puzzle)
        marks = self._marks._replace(tip=self._marks.tip.copy(), crossed=self._marks.crossed.copy())
        marks.tip[self.beam], marks.crossed[self.beam] = puzzle.start[self.beam], 0
        examine(puzzle, marks, found, self.beam, self.move.means)
        way = self._way(found, EXAMPLE, [])
        if not way.states or square_of(way.states[-1]) in map(square_of, way.states[:-1]):
            return []
        square = square_of(way.states[-1])
        passer = self._passer(square, self._spare(way.domain[square]))
        return [way] if passer and passer.beam != self.beam and not self._is_partner(passer.beam) else []

    def _is_partner(self, other: int) -> bool:
        return self._view.ports[other].outside(self._view.board.size) in [self.route(way)[-1] for way in self.arriving]

    def _spare(self, kinds: int) -> int:
        """Return those of the kinds that the stock has and that are not used up."""
        puzzle = self._view.puzzle
        for group in puzzle.groups[self._marks.left <= 0].tolist():
            kinds &= ~group
        return int(kinds & puzzle.groups[-1])

    def _passer(self, square: int, kinds: int) -> "Evidence | None":
        """Return the evidence of the beam whose passing closed a square to some kinds, if one did."""
        closing = (e for e in self._earlier if e.move.before[square] & kinds and not e.move.after[square] & kinds)
        return next(closing, None)

    def _case(self, way: Way) -> Case:
        view, port, last = self._view, self._view.ports[self.beam], square_of(way.states[-1])
        failure, domain, states = self._failure(way), way.domain.copy(), way.states
        domain[last] = failure.needs or domain[last]
        squares = [square_of(state) for state in states]
        if failure.fault == "stock":  # the cells that use up the stock belong to the try, even off its way
            squares += [at for at, kinds in enumerate(domain.tolist()) if view.glyphs(kinds) and not kinds & EMPTY_BIT]
        ports: tuple[Port, ...] = (port,)
        path, failing, rays = view.cells(states), (view.cell(last),), []
        if failure.fault == "lost":
            rays = rays_along(view.board, port, [*path, *view.cells([way.detail])], reach=TO_THE_EDGE, stopped=True)
        elif failure.fault == "far":
            path += view.cells([way.detail])
        if failure.fault == "spoils":
            domain[last] &= -domain[last]  # any one of the kinds will do
            spoilt, ports = view.sure_states(domain, way.detail), (port, view.ports[way.detail])
            squares += [square_of(state) for state in spoilt]
            reach = 1 if inside(view.board.size, view.cells(spoilt)[-1]) else TO_THE_EDGE
            rays = rays_along(view.board, port, path) + rays_along(view.board, ports[1], view.cells(spoilt), 1, reach)
        attempt = self._attempt(domain, squares)
        return Case(
            pieces=tuple(piece for piece in attempt if piece not in view.right),
            path=tuple(path),
            text=failure.text,
            cells=() if failure.fault == "lost" else (path[-1],) if failure.fault == "far" else failing,
            rays=tuple(rays or rays_along(view.board, port, path)),
            attempt=attempt,
            fault=failure.fault,
            ports=ports,
            beside=self._beams_across(squares),
        )

    def _attempt(self, domain: Ints, squares: Iterable[int]) -> Answer:
        """Return the known pieces, and one for each of the squares that must hold a piece, of a spare kind if any."""
        view = self._view
        pieces: dict[Cell, str] = {piece[:2]: piece[2] for piece in view.pieces(domain)}
        for square in squares:
            if (glyphs := view.glyphs(domain[square])) and EMPTY not in glyphs and view.cell(square) not in pieces:
                left = without(view.board.stock, "".join(pieces.values()))
                pieces[view.cell(square)] = max(glyphs, key=left.__contains__)
        laid: list[Piece] = [(*cell, glyph) for cell, glyph in pieces.items()]
        return tuple(sorted(laid))

    def _beams_across(self, squares: Sequence[int]) -> tuple[Ray, ...]:
        """Return the other known beams that narrowed what any of the squares can hold."""
        others = (each for each in self._earlier if each.beam != self.beam)
        across = (each for each in others if (each.move.before[squares] != each.move.after[squares]).any())
        return tuple(dict.fromkeys(ray for each in across for ray in each.rays(self.move.before)))

    def _failure(self, way: Way) -> _Failure:
        view, puzzle, state = self._view, self._view.puzzle, way.states[-1]
        held, heading, clue = int(way.domain[square_of(state)]), heading_of(state), view.clues[self.beam]
        colour, cells = puzzle.colour[self.beam], counted(len(way.states), "cell")
        stopping = int(ENDS[colour, heading]) if colour != GREEN and len(way.states) == puzzle.length[self.beam] else 0
        if way.fate == CLOSED:
            text = "It cannot turn in the crossed cell, because the mirror would be in another beam's way."
            return _Failure("crossing", text, self._spare(held))
        if way.fate == SPOILS:
            needed = one_of(view.glyphs(held)) if len(view.glyphs(held)) <= 2 else "such a piece"
            harm = "would miss every partner" if puzzle.colour[way.detail] == GREEN else "would come out wrong"
            other = view.clues[way.detail]
            return _Failure("spoils", f"With {needed} in the crossed cell, the {other} with the dashed beam {harm}.")
        if way.fate == OVERDRAWN:
            return self._overdrawn(way, held & (stopping or int(WAYS[heading].sum())))
        if way.fate == BLOCKED and stopping:
            return self._unstopped(way, stopping)
        if way.fate == BLOCKED:
            return _Failure("stopped", f"This way, the piece in the crossed cell stops it after only {cells}.")
        needs = next(held & int(WAYS[heading, on]) for on in range(WAYS_ON) if puzzle.onward[state, on] == way.detail)
        if way.fate == LEAVES:
            where = f", and not as a {clue}" if colour == GREEN else ""
            return _Failure("lost", f"This way, it leaves the grid after {cells}{where}.", needs)
        text = f"This way, it can no longer reach a free {clue} in exactly {counted(puzzle.length[self.beam], 'cell')}."
        return _Failure("far", text, needs)

    def _overdrawn(self, way: Way, fitting: int) -> _Failure:
        needs = fitting & int(self._view.puzzle.groups[way.detail])
        if len(glyphs := self._view.glyphs(self._view.puzzle.groups[way.detail])) == 1:
            return _Failure("stock", f"This way needs more {NAMES[glyphs]}s than the stock has.", needs)
        return _Failure("stock", "This way needs a piece in the crossed cell, and none that fits is left.", needs)

    def _unstopped(self, way: Way, stopping: int) -> _Failure:
        """Say why a yellow or gray beam cannot end in the cell that it reaches last."""
        view, square = self._view, square_of(way.states[-1])
        ending = "bounce back" if view.puzzle.colour[self.beam] == YELLOW else "be swallowed"
        lead, spare = f"This way it must {ending} in the crossed cell", self._spare(stopping)
        if view.board[view.cell(square)] == WARP:
            return _Failure("unstopped", f"{lead}, but that holds a warp.")
        if not way.domain[square] & EMPTY_BIT:
            return _Failure("unstopped", f"{lead}, but the piece there does not do that.")
        if square in map(square_of, way.states[:-1]):
            return _Failure("unstopped", f"{lead}, but it has already passed through there.")
        if not spare:
            any_kind = stopping & int(view.puzzle.groups[-1]) or stopping
            return _Failure("stock", f"{lead}, but no piece is left that does that.", any_kind & -any_kind)
        if self._passer(square, spare):
            return _Failure("crossing", f"{lead}, but a piece for that would be in another beam's way.", spare)
        return _Failure("unstopped", f"{lead}, but an earlier step ruled that out.")


def _straight_steps(route: Sequence[Cell]) -> list[tuple[Cell, tuple[int, int] | None]]:
    """Return each cell within a route, with its heading if the route passes straight through it."""
    headings = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(route)]
    return [
        (cell, coming if coming == going and abs(coming[0]) + abs(coming[1]) == 1 else None)
        for cell, (coming, going) in zip(route[1:], pairwise(headings), strict=False)
    ]
