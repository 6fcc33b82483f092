"""The compiled search: follow the beams, and try `/`, `\\` and nothing on each cell that they first touch.

It runs in rounds. A round finds the answers with exactly `mirrors` mirrors, of which exactly `doubles` are hit twice,
and rounds go up by `mirrors`. So each answer is found once, and the shortest come first. Within a round:

- The beams turn `mirrors + doubles` times. The tables of `bounds` say how many turns they still need.
- They use at most `mirrors - doubles + beams` runs (wall-free lines of cells). Lift the mirrors that are hit twice,
  and the light falls into a strand for each beam and some closed loops, over the same runs. A loop has as many
  stretches as mirrors, and a strand one more.

Until there is an answer, rounds with many doubles are skipped. One double joins a loop to the rest, and one more can
set twin strands to their own sockets. Any further doubles could be lifted to leave a shorter answer.
"""

from typing import NamedTuple

import numpy as np

from studio.core.jit import compiled, compiled_helper
from studio.games.beamzag.solver.bounds import NEVER, PORT_STOP, STOPS, Bounds, bounds_of
from studio.games.beamzag.solver.squares import (
    AXIS,
    BACKSLASH,
    BY_BACKSLASH,
    BY_SLASH,
    CROSSED,
    EMPTY,
    GEM,
    HEADINGS,
    LASER,
    LIT,
    MOST_PORTS,
    SECOND_LASER,
    SLASH,
    SOCKET,
    WALL,
    Bytes,
    Ints,
    Puzzle,
    as_int64,
    steps_of,
)

_AXES = 2
_MIRRORS_A_LOOP = 5  # four corners, and the double that joins it to the rest
_STEPS_A_TABLE_ROW = 2  # so that effort tracks time

# `Search.status`. The round is MIRRORS and DOUBLES, and SHORTEST counts the mirrors of the first answer.
_FIGURES = 7
FOUND, MIRRORS, DOUBLES, DEPTH, SHORTEST, EFFORT, FINISHED = range(_FIGURES)
# Columns of `Search.stack`: what held as a beam entered a cell.
_COLUMNS = 6
SQUARE, HEADING, TOUR, MIRRORS_LEFT, DOUBLES_LEFT, RUNS_LEFT = range(_COLUMNS)


class Search(NamedTuple):
    """All that a search must remember between calls. It also writes its choices into the puzzle's grid."""

    puzzle: Puzzle
    bounds: Bounds
    runs: Ints  # by axis and square: the run through it, named by the square of the wall before it
    uses: Ints  # by axis and run: the ports and mirrors that hold it open
    port_runs: int  # how many runs the ports open
    bits: Ints  # by square: a tracked gem's bit in a tour
    stack: Ints  # from row 1, the cells that the beams have touched, in order
    status: Ints


@compiled
def begin(puzzle: Puzzle, tracked: int, least: int, spent: int) -> Search:
    """Start a search for answers of `least` mirrors or more, with `spent` steps behind it.

    It owns the puzzle's grid.
    """
    grid, width, ports, inward, _ = puzzle
    bounds = bounds_of(puzzle, tracked)
    runs, uses = np.zeros((_AXES, grid.size), np.int64), np.zeros((_AXES, grid.size), np.int64)
    for square in range(grid.size):
        wall = grid[square] == WALL
        runs[0, square] = square if wall else runs[0, square - 1]
        runs[1, square] = square if wall else runs[1, square - width]
    port_runs = 0
    for port in range(ports.size):
        axis = inward[port] & AXIS
        run = runs[axis, ports[port] + steps_of(width)[inward[port]]]
        port_runs += uses[axis, run] == 0
        uses[axis, run] = 1
    bits = np.zeros(grid.size, np.int64)
    for gem in range(tracked):
        bits[bounds.gems[gem]] = 1 << gem
    stack = np.empty((grid.size, _COLUMNS), np.int64)  # a row for each cell; the border's pay for row 0 and the laser
    status = np.zeros(_FIGURES, np.int64)
    status[MIRRORS], status[DOUBLES] = least, -1
    status[EFFORT] = spent + _STEPS_A_TABLE_ROW * (len(bounds.legs) + len(bounds.tours))
    grid[ports[LASER]] = GEM  # so that it has one choice, as row 1 of the stack
    return Search(puzzle, bounds, runs, uses, port_runs, bits, stack, status)


@compiled_helper
def _useful_doubles(mirrors: int, ports: Ints, inward: Ints, legs: Bytes) -> int:
    """Return the most doubles that a shortest answer can have."""
    if ports.size < MOST_PORTS:
        return (mirrors - legs[HEADINGS * ports[LASER] + inward[LASER], PORT_STOP + SOCKET]) // _MIRRORS_A_LOOP
    bent = 0  # ports that face no other, so that their strand takes a mirror
    for port in range(MOST_PORTS):
        nearest = NEVER
        for stop in range(PORT_STOP, STOPS):
            nearest = min(nearest, legs[HEADINGS * ports[port] + inward[port], stop])
        bent += nearest > 0
    return 1 + (mirrors - 1 - bent // 2) // _MIRRORS_A_LOOP


@compiled_helper
def _next_round(status: Ints, puzzle: Puzzle, bounds: Bounds) -> bool:
    """Move on to the next round that could hold an answer, if there is one."""
    _, _, ports, inward, tray = puzzle
    parity = 0  # every turn swaps the axis
    for port in range(ports.size):
        parity ^= inward[port] & AXIS
    mirrors, doubles = status[MIRRORS], status[DOUBLES]
    while mirrors <= tray:
        shorter = status[FOUND] > 0 and status[SHORTEST] < mirrors
        doubles += 1
        if doubles > (mirrors if shorter else _useful_doubles(mirrors, ports, inward, bounds.legs)):
            mirrors, doubles = mirrors + 1, -1
        elif mirrors + doubles >= bounds.fewest and (mirrors + doubles) % 2 == parity:
            status[MIRRORS], status[DOUBLES] = mirrors, doubles
            return True
    return False


@compiled
def advance(search: Search, kept: Bytes, wanted: int, effort: int) -> None:
    """Search on until `wanted` answers are found, `effort` steps are taken in all, or nothing is left.

    Each row of `kept` gets the marked grid of an answer. Each cell on the stack holds its current choice in the
    grid: an empty one goes through SLASH, BACKSLASH and CROSSED in turn.
    """
    puzzle, bounds, runs, uses, port_runs, bits, stack, status = search
    grid, width, ports, inward, _ = puzzle
    gems, tracked, legs, tours, _ = bounds
    steps, beams = steps_of(width), ports.size // 2
    depth, spent = status[DEPTH], status[EFFORT]
    claimed = np.zeros((_AXES, grid.size), np.int64)  # by run, the step at which it was last set aside for a gem
    while spent < effort and status[FOUND] < wanted:
        spent += 1
        if depth == 0:
            if not _next_round(status, puzzle, bounds):
                status[FINISHED] = 1
                break
            depth = 1
            stack[1, SQUARE], stack[1, HEADING], stack[1, TOUR] = ports[LASER], inward[LASER], (1 << tracked) - 1
            stack[1, MIRRORS_LEFT], stack[1, DOUBLES_LEFT] = status[MIRRORS], status[DOUBLES]
            stack[1, RUNS_LEFT] = status[MIRRORS] - status[DOUBLES] + beams - port_runs
        square, heading, tour = stack[depth, SQUARE], stack[depth, HEADING], stack[depth, TOUR]
        mirrors, doubles, spare_runs = stack[depth, MIRRORS_LEFT], stack[depth, DOUBLES_LEFT], stack[depth, RUNS_LEFT]

        # Make the next choice on this cell, or step back if there is none.
        glyph, across = grid[square], ~heading & AXIS
        run = runs[across, square]
        if glyph == GEM:
            grid[square] = LIT
            tour ^= bits[square]
        elif glyph == LIT or glyph == CROSSED:  # noqa: SIM109 - numba compiles `in` to a loop
            grid[square] = GEM if glyph == LIT else EMPTY
            depth -= 1
            continue
        elif glyph == BACKSLASH or not mirrors:
            grid[square] = CROSSED
            uses[across, run] -= glyph == BACKSLASH
        else:
            grid[square] = SLASH if glyph == EMPTY else BACKSLASH
            uses[across, run] += glyph == EMPTY
            heading ^= BY_SLASH if glyph == EMPTY else BY_BACKSLASH
            mirrors -= 1
            spare_runs -= uses[across, run] == 1

        state, turns = HEADINGS * square + heading, np.uint8(NEVER)
        for stop in range(STOPS):
            turns = min(turns, np.uint8(legs[state, stop] + tours[tour, stop]))
        if turns > mirrors + doubles:
            continue
        if heading != stack[depth, HEADING]:
            # Gems on no open run need one each, as long as they share none.
            spare = min(spare_runs, mirrors)
            for gem in range(gems.size):
                row, column = runs[0, gems[gem]], runs[1, gems[gem]]
                if uses[0, row] | uses[1, column]:
                    continue
                if claimed[0, row] != spent and claimed[1, column] != spent:
                    claimed[0, row] = claimed[1, column] = spent
                    spare -= 1
            if spare < 0:
                continue

        # Follow the beams to the next untouched cell.
        while doubles >= 0:
            square += steps[heading]
            glyph, beam = grid[square], tour >> tracked
            if glyph == EMPTY or glyph == GEM:  # noqa: SIM109
                depth += 1
                stack[depth, SQUARE], stack[depth, HEADING], stack[depth, TOUR] = square, heading, tour
                stack[depth, MIRRORS_LEFT], stack[depth, DOUBLES_LEFT] = mirrors, doubles
                stack[depth, RUNS_LEFT] = spare_runs
                break
            if glyph == SLASH or glyph == BACKSLASH:  # noqa: SIM109
                heading ^= BY_SLASH if glyph == SLASH else BY_BACKSLASH
                doubles -= 1
            elif glyph == WALL:
                if square != ports[2 * beam + SOCKET]:
                    break
                if beam + 1 == beams:
                    if mirrors == 0 and doubles == 0:
                        _record(grid, ports[LASER], gems, status, kept)
                    break
                square, heading, tour = ports[SECOND_LASER], inward[SECOND_LASER], tour + (1 << tracked)
    status[DEPTH], status[EFFORT] = depth, spent


@compiled_helper
def _record(grid: Bytes, laser: int, gems: Ints, status: Ints, kept: Bytes) -> None:
    """Count the mirrors in the grid as an answer, if they light every gem."""
    for gem in range(gems.size):
        if grid[gems[gem]] != LIT:
            return
    if status[FOUND] == 0:
        status[SHORTEST] = status[MIRRORS]
    if status[FOUND] < kept.shape[0]:
        for square in range(grid.size):
            kept[status[FOUND], square] = WALL if square == laser else grid[square]
    status[FOUND] += 1


@compiled
def search_once(puzzle: Puzzle, tracked: int, least: int, kept: Bytes, wanted: int, effort: int) -> Ints:
    """Search without pausing, and return the status. Handing a `Search` to Python would cost as much as a proof."""
    search = begin(puzzle, tracked, least, as_int64(0))
    advance(search, kept, wanted, effort)
    return search.status
