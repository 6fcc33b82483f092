"""The compiled search: follow the beams, and try `/`, `\\` and nothing on each cell that they first touch.

It runs in rounds. A round finds the answers with exactly `mirrors` mirrors, of which exactly `doubles` are hit twice,
and rounds go up by `mirrors`. So each answer is found once, and the shortest come first. Within a round:

- The beams turn `mirrors + doubles` times. The tables of `search_bounds` say how many turns they still need.
- They use at most `mirrors - doubles + beams` runs (wall-free lines of cells). Lift the mirrors that are hit twice,
  and the light falls into a strand for each beam and some closed loops, over the same runs. A loop has as many
  stretches as mirrors, and a strand one more.

Until there is an answer, rounds with many doubles are skipped. One double joins a loop to the rest, and one more can
set twin strands to their own sockets. Any further doubles could be lifted to leave a shorter answer.
"""

import numpy as np

from studio.core.jit import compiled
from studio.games.beamzag.solver.bounds import EMPTY, GEM, NEVER, PORT_STOP, STOPS, WALL, Bytes, Ints

# The search writes its choices into the grid: an empty cell goes through the first three in turn.
SLASH, BACKSLASH, CROSSED, LIT = b"/\\+o"

# `status`: all that the search must remember between calls, besides the grid and `memory`.
FOUND, MIRRORS, DOUBLES, DEPTH, SHORTEST, EFFORT, FINISHED = range(7)
STATUS_SIZE = 7

# Columns of `memory`. The first five are by square. A run is named by the square of the wall before it.
RUN, USES, BIT = 0, 2, 4  # RUN and USES have a column for each axis
# The rest are the stack, with a row for each cell touched: what held as the beam entered it.
SQUARE, HEADING, TOUR, MIRRORS_LEFT, DOUBLES_LEFT, RUNS_LEFT = range(5, 11)
MEMORY_COLUMNS = 11


@compiled
def _prepare(grid: Bytes, width: int, ends: Ints, gems: Ints, tracked: int, memory: Ints) -> int:
    """Name the runs and open those at the ports. Returns how many that is."""
    for square in range(grid.size):
        wall = grid[square] == WALL
        memory[square, RUN] = square if wall else memory[square - 1, RUN]
        memory[square, RUN + 1] = square if wall else memory[square - width, RUN + 1]
    for gem in range(tracked):
        memory[gems[gem], BIT] = 1 << gem
    opened = 0
    for port in range(ends.size // 2):
        heading = ends[2 * port + 1]
        axis = heading & 1
        run = memory[ends[2 * port] + (1, width, -1, -width)[heading], RUN + axis]
        opened += memory[run, USES + axis] == 0
        memory[run, USES + axis] = 1
    return opened


@compiled
def _useful_doubles(mirrors: int, ends: Ints, legs: Bytes) -> int:
    """The most doubles that a shortest answer can have. A loop takes four mirrors, and one to join it."""
    if ends.size == 4:
        return (mirrors - legs[4 * ends[0] + ends[1], PORT_STOP + 1]) // 5
    bent = 0  # ports that face no other, so that their strand takes a mirror
    for port in range(4):
        state, nearest = 4 * ends[2 * port] + ends[2 * port + 1], NEVER
        for stop in range(PORT_STOP, STOPS):
            nearest = min(nearest, legs[state, stop])
        bent += nearest > 0
    return 1 + (mirrors - 1 - bent // 2) // 5


@compiled
def _next_round(status: Ints, tray: int, ends: Ints, legs: Bytes, fewest: int) -> bool:
    """Move on to the next round that could hold an answer, if there is one."""
    parity = 0  # every turn swaps the axis
    for port in range(ends.size // 2):
        parity ^= ends[2 * port + 1] & 1
    mirrors, doubles = status[MIRRORS], status[DOUBLES]
    while mirrors <= tray:
        shorter = status[FOUND] > 0 and status[SHORTEST] < mirrors
        doubles += 1
        if doubles > (mirrors if shorter else _useful_doubles(mirrors, ends, legs)):
            mirrors, doubles = mirrors + 1, -1
        elif mirrors + doubles >= fewest and (mirrors + doubles) & 1 == parity:
            status[MIRRORS], status[DOUBLES] = mirrors, doubles
            return True
    return False


@compiled
def advance(
    grid: Bytes,
    width: int,
    ends: Ints,
    tray: int,
    tracked: int,
    gems: Ints,
    legs: Bytes,
    tours: Bytes,
    fewest: int,
    memory: Ints,
    status: Ints,
    kept: Bytes,
    wanted: int,
    effort: int,
) -> None:
    """Search on until `wanted` answers are found, `effort` steps are taken in all, or nothing is left.

    `memory` and `status` start as zeros, but for effort already spent. `kept` gets the grid at the first answers.
    The rows of the stack up to `depth` are the cells that the beams have touched, in order, and each holds its
    current choice in `grid`. Row 1 is the first laser, which is treated as a gem so that it has one choice.
    """
    steps, beams = (1, width, -1, -width), ends.size // 4
    if grid[ends[0]] == WALL:  # the first call
        memory[0, RUNS_LEFT] = beams - _prepare(grid, width, ends, gems, tracked, memory)
        grid[ends[0]], status[DOUBLES] = GEM, -1
    depth, spent = status[DEPTH], status[EFFORT]
    claimed = np.zeros((2, grid.size), np.int64)  # the step at which each run was last set aside for a gem
    while spent < effort and status[FOUND] < wanted:
        spent += 1
        if depth == 0:
            if not _next_round(status, tray, ends, legs, fewest):
                status[FINISHED] = 1
                break
            depth = 1
            memory[1, SQUARE], memory[1, HEADING], memory[1, TOUR] = ends[0], ends[1], (1 << tracked) - 1
            memory[1, MIRRORS_LEFT], memory[1, DOUBLES_LEFT] = status[MIRRORS], status[DOUBLES]
            memory[1, RUNS_LEFT] = memory[0, RUNS_LEFT] + status[MIRRORS] - status[DOUBLES]
        square, heading, tour = memory[depth, SQUARE], memory[depth, HEADING], memory[depth, TOUR]
        mirrors, doubles, runs = memory[depth, MIRRORS_LEFT], memory[depth, DOUBLES_LEFT], memory[depth, RUNS_LEFT]

        # Make the next choice on this cell, or step back if there is none.
        glyph, across = grid[square], ~heading & 1
        run = memory[square, RUN + across]
        if glyph == GEM:
            grid[square] = LIT
            tour ^= memory[square, BIT]
        elif glyph == LIT or glyph == CROSSED:  # noqa: SIM109 - numba compiles `in` to a loop
            grid[square] = GEM if glyph == LIT else EMPTY
            depth -= 1
            continue
        elif glyph == BACKSLASH or not mirrors:
            grid[square] = CROSSED
            memory[run, USES + across] -= glyph == BACKSLASH
        else:
            grid[square] = SLASH if glyph == EMPTY else BACKSLASH
            memory[run, USES + across] += glyph == EMPTY
            heading ^= 3 if glyph == EMPTY else 1
            mirrors -= 1
            runs -= memory[run, USES + across] == 1

        state, turns = 4 * square + heading, np.uint8(NEVER)
        for stop in range(STOPS):
            turns = min(turns, np.uint8(legs[state, stop] + tours[tour, stop]))
        if turns > mirrors + doubles:
            continue
        if heading != memory[depth, HEADING]:
            # Gems on no open run need one each, as long as they share none.
            spare = min(runs, mirrors)
            for gem in range(gems.size):
                row, column = memory[gems[gem], RUN], memory[gems[gem], RUN + 1]
                if memory[row, USES] | memory[column, USES + 1]:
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
                memory[depth, SQUARE], memory[depth, HEADING], memory[depth, TOUR] = square, heading, tour
                memory[depth, MIRRORS_LEFT], memory[depth, DOUBLES_LEFT] = mirrors, doubles
                memory[depth, RUNS_LEFT] = runs
                break
            if glyph == SLASH or glyph == BACKSLASH:  # noqa: SIM109
                heading ^= 3 if glyph == SLASH else 1
                doubles -= 1
            elif glyph == WALL:
                if square != ends[4 * beam + 2]:
                    break
                if beam + 1 == beams:
                    if mirrors == 0 and doubles == 0:
                        _record(grid, ends[0], gems, status, kept)
                    break
                square, heading, tour = ends[4], ends[5], tour + (1 << tracked)
    status[DEPTH], status[EFFORT] = depth, spent


@compiled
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
