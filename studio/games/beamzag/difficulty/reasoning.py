"""A unique board as a position, and the deductions that finish it, with a trial wherever the ladder is stuck."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log2
from typing import NamedTuple

import numpy as np

from studio.core.board import EMPTY
from studio.core.geometry import DOWN, LEFT, RIGHT, UP, Cell, Port
from studio.core.watch import Watch
from studio.games.beamzag.beams import Path
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.difficulty import ladder
from studio.games.beamzag.difficulty.counting import WORK, Work
from studio.games.beamzag.difficulty.faults import DEAD_END, NO_FAULT, TOO_FAR, TOO_MANY_LINES, fault
from studio.games.beamzag.difficulty.position import (
    CLEAR,
    DARK,
    MOST_ENDS,
    MOST_MOVES,
    NONE,
    OPEN,
    PORTS,
    POSITION,
    SOLID,
    SQUARES,
    STRIDE,
    Position,
    list_moves,
    make,
    settle,
)
from studio.games.beamzag.difficulty.rungs import HEIGHT, RUNGS

HEADINGS = (RIGHT, DOWN, LEFT, UP)
# No person follows a longer refutation. The solver has proved that it ends, so counting can stop here.
MOST_TRIES = 200
_CODES = bytes.maketrans((EMPTY + GEM + WALL).encode(), bytes((OPEN, DARK, SOLID)))
_RUNGS = (None, *RUNGS)
_BATCH = 16  # deductions between looks at the watch
# The effort of a deduction that has nothing to count ahead. 1 is a glance.
_EFFORT = dict(zip(RUNGS, (1.0, 1.0, 1.2, 1.2, 1.8, 1.8, 2.2, 2.4, 2.4, 3.0, 3.4, 6.0), strict=True))

Move = tuple[int, int]  # a square, and the heading with which a beam leaves it


class Deduction(NamedTuple):
    """The fields of `ladder.DEDUCTION`, and for a trial what it took."""

    end: int
    square: int
    heading: int
    height: int
    hardest: int
    choices: int
    rank: int
    openings: int
    turns: int
    places: int
    loose: int
    tries: int = 0
    depth: int = 0

    @property
    def rung(self) -> str | None:
        return _RUNGS[self.height]

    @property
    def is_only_line(self) -> bool:
        return self.end == NONE and self.hardest == DEAD_END

    @property
    def lookahead(self) -> float:
        return log2(1 + (self.choices - 1) * max(self.turns - 1, 0)) if self.hardest >= TOO_FAR else 0.0

    @property
    def effort(self) -> float:
        return _EFFORT[self.rung] + 0.6 * self.lookahead + 0.5 * log2(1 + self.tries) if self.rung else 0.0


class Reasoning(NamedTuple):
    board: BeamzagBoard  # with its answer laid, and twin beams in an order that the puzzle alone decides
    numbers: tuple[int, ...]  # each of those beams' place in the designer's own order
    paths: list[Path]
    start: Position
    work: Work
    deductions: list[Deduction]


def bound_ports(board: BeamzagBoard) -> list[tuple[int, Port]]:
    """The ports whose line must hold a mirror, each with its loose end. A twin that faces its socket may need none."""
    return [
        (end, port)
        for number, (laser, socket) in enumerate(board.beams)
        if len(board.beams) == 1
        or (laser.number, laser.inward) != (socket.number, (-socket.inward[0], -socket.inward[1]))
        for end, port in enumerate((laser, socket), 2 * number)
    ]


def square_of(cell: Cell) -> int:
    return cell[0] * STRIDE + cell[1]


def cell_of(square: int) -> Cell:
    return divmod(int(square), STRIDE)


def opening(board: BeamzagBoard, paths: list[Path]) -> tuple[Position, Work]:
    """The position before any move. The answer's `paths` serve only to break ties.

    On a unique board no beam hits a mirror twice, and twin beams share at most one: otherwise a loop could be run
    backwards, or two stretches exchanged, to give a rival. So parity tells how many turns there are.
    """
    position = np.full(POSITION.itemsize, NONE, np.int8).view(POSITION)[0]
    rows = "".join(f"{WALL}{row}".ljust(STRIDE, WALL) for row in ("", *board.bare_grid))
    squares = position["squares"]
    squares[:] = np.frombuffer(rows.ljust(SQUARES, WALL).encode().translate(_CODES), np.int8)
    shut, ports = squares == SOLID, [port for beam in board.beams for port in beam]
    for end, port in enumerate(ports):
        square, heading = square_of(port.outside(board.size)), HEADINGS.index(port.inward)
        position["at"][end], position["heading"][end] = square, heading
        position["met"][4 * square + (heading ^ 2)], shut[square] = end, False
    # A mirror in a corridor could only turn a beam into its side.
    corridor = shut[STRIDE - 1 : -STRIDE - 1] & shut[STRIDE + 1 : 1 - STRIDE] | shut[: -2 * STRIDE] & shut[2 * STRIDE :]
    inner = squares[STRIDE:-STRIDE]
    inner[corridor & (inner == OPEN)] = CLEAR
    position["shared"] = shared = (board.tray + sum(abs(port.inward[0]) for port in ports)) % 2
    position["turns"] = board.tray + shared
    settle(position)

    gems, forward = set(board.holding(GEM)), dict[Cell, list[int]]()
    for path in paths:
        for cell, onward in pairwise([*path.cells, path.stop]):
            if cell in gems:
                heading = HEADINGS.index((onward[0] - cell[0], onward[1] - cell[1]))
                forward.setdefault(cell, [0, 1])[heading & 1] = heading
    work = np.empty(1, WORK)[0]
    work["gem_count"] = count = len(forward)
    if count:
        work["gems"][:count], work["forward"][:count] = list(map(square_of, forward)), list(forward.values())
    return position, work


def loose_ends(position: Position) -> list[int]:
    return [end for end, square in enumerate(position["at"].tolist()) if square != NONE]


def are_both_loose(position: Position) -> bool:
    """Whether there are twin beams, and neither is home."""
    return NONE not in (position["at"][0], position["at"][2])


def moves_of(position: Position, end: int) -> list[Move]:
    entries = np.empty(MOST_MOVES, np.int64)
    return [divmod(entry, 4) for entry in entries[: list_moves(position, end, entries)].tolist()]


def after(position: Position, end: int, move: Move) -> Position:
    make(moved := position.copy(), end, *move)
    return moved


def glyph_of(position: Position, end: int, move: Move) -> str:
    """The mirror that a move turns at, or nothing."""
    return {0: "", 1: "\\", 3: "/"}[move[1] ^ int(position["heading"][end])]


def deduce(position: Position, work: Work, watch: Watch) -> list[Deduction]:
    """Advance a position as far as it goes without a guess."""
    made: list[Deduction] = []
    batch, count = np.empty(_BATCH, ladder.DEDUCTION), _BATCH
    while count == _BATCH:
        watch.report("Reasoning through the board")
        watch.check()
        count = ladder.climb(position, work, batch)
        made += [Deduction(*row) for row in batch[:count].tolist()]
    return made


def reason(start: Position, work: Work, answer: Mapping[int, str], watch: Watch) -> list[Deduction]:
    """The deductions that finish a position. `answer`, by square, serves only to spare the right move a trial."""
    made = deduce(position := start.copy(), work, watch)
    while loose_ends(position):
        made.append(trial := _by_trial(position, work, answer, watch))
        make(position, trial.end, trial.square, trial.heading)
        made += deduce(position, work, watch)
    return made


def worth_telling(deductions: Sequence[Deduction]) -> list[int]:
    """The indexes of those that a reader is told, in order. A gem's only line waits until it is used, if ever."""
    told: list[int] = []
    waiting: dict[int, int] = {}  # by loose end, the deduction that made it
    for index, deduction in enumerate(deductions):
        waiting = {end: made for end, made in waiting.items() if deduction.loose >> end & 1}
        if deduction.is_only_line:
            free = [end for end in range(PORTS, MOST_ENDS) if not deduction.loose >> end & 1]
            waiting |= dict.fromkeys(free[:2], index)
        elif deduction.rung:
            counts_lines = deduction.hardest == TOO_MANY_LINES
            used = {made for end, made in waiting.items() if counts_lines or end == deduction.end}
            waiting = {end: made for end, made in waiting.items() if made not in used}
            told += [*sorted(used), index]
    return told


def _standing(position: Position, work: Work, end: int) -> list[Move]:
    left = int(position["turns"])
    return [
        move
        for move in moves_of(position, end)
        if fault(after(position, end, move), work, TOO_MANY_LINES, left) > TOO_MANY_LINES
    ]


def _by_trial(position: Position, work: Work, answer: Mapping[int, str], watch: Watch) -> Deduction:
    """The move of the end with the fewest moves that stand, after following each of the others until it fails."""
    ends = loose_ends(position)
    end, standing = min(((e, _standing(position, work, e)) for e in ends), key=lambda pair: len(pair[1]))
    move = next((m for m in standing if answer.get(m[0]) == glyph_of(position, end, m)), standing[-1])
    tries, depth = _refute(position, work, end, [other for other in standing if other != move], MOST_TRIES, watch)
    turns, places, loose = int(position["turns"]), bool(glyph_of(position, end, move)), sum(1 << e for e in ends)
    return Deduction(end, *move, HEIGHT["trial"], NO_FAULT, len(standing), 0, 1, turns, places, loose, tries, depth)


def _refute(position: Position, work: Work, end: int, moves: list[Move], most: int, watch: Watch) -> tuple[int, int]:
    """The tries and the depth that it takes. At `most` tries the result does not depend on the order of the moves."""
    tries = depth = 0
    for move in moves:
        watch.check()
        below = 0, 0
        if tries + 1 < most:
            moved = after(position, end, move)
            below = _refute(moved, work, *_narrowest(moved, work), most - tries - 1, watch)
        tries, depth = tries + 1 + below[0], max(depth, 1 + below[1])
        if tries >= most:
            return most, int(position["turns"] - position["shared"])
    return tries, depth


def _narrowest(position: Position, work: Work) -> tuple[int, list[Move]]:
    """The end with the fewest moves that stand, and those moves."""
    found = []
    for end in loose_ends(position):
        found.append((end, standing := _standing(position, work, end)))
        if len(standing) <= 1:
            break
    assert found, "a move that is not in the answer led to a win"
    return min(found, key=lambda pair: len(pair[1]))
