"""Sketch the most obvious route, as a player does.

A sketch keeps every fact. Of such routes, the obvious one lights the gems soonest, which mostly means the nearest
first. It may overlook one thing that the player has not been made to heed: it may run through a wall, pass a gem by,
or take more mirrors than the tray holds. So each route has a cost, and the sketch is the cheapest.

Invariant: a mirror goes only on a free cell that no beam has crossed, and no beam hits one mirror twice.
"""

from typing import NamedTuple

import numpy as np

from studio.core.jit import compiled, compiled_helper, compiled_no_refcount
from studio.games.beamzag.solver.bounds import NEVER, STOPS, Bounds, bounds_of
from studio.games.beamzag.solver.squares import (
    AXIS,
    BACKSLASH,
    BY_BACKSLASH,
    BY_SLASH,
    CROSSED,
    EMPTY,
    GEM,
    HEADINGS,
    MOST_PORTS,
    SECOND_LASER,
    SLASH,
    WALL,
    Bytes,
    Ints,
    Puzzle,
    as_int64,
    is_mirror,
    steps_of,
)

# What a route costs, where each cell that it crosses costs 1. These are round values, chosen so that sketches fail on
# the boards where the labelled solves had failed tries, and so that a plain wall is preferred to a count of mirrors.
_WAITING_GEM = 2  # for each cell that is crossed while a gem is still dark
_NEW_MIRROR = 1  # that the sketch before did not have
_THROUGH_A_WALL, _PAST_A_GEM = 1, 14
OVER_THE_TRAY, OVER_THE_TRAY_AGAIN = 2, 26  # at first, and how much more after each sketch that failed so

NOTHING, THE_TRAY = 0, -1  # what a sketch overlooks, when that is not the wall or the gem on some square
NO_SKETCH = 1 << 40  # the cost of a sketch that was not found
_TRACKED = 11  # gems whose turns are counted ahead. Each doubles the tables
_EFFORT = 4_000_000  # steps for a sketch. Daily boards take a few thousand

# Columns of the stack, which has a row for each cell that the light enters. DARK has a bit for each tracked gem, and
# WAITING counts all the dark gems. PLAN is a hash of the order and the axes in which gems have been lit.
_COLUMNS = 11
_SQUARE, _HEADING, _BEAM, _DARK, _WAITING, _MIRRORS, _TURNS, _COST, _OVERLOOKED, _PLAN, _CHOICE = range(_COLUMNS)
_STRAIGHT, _BY_SLASH, _BY_BACKSLASH, _DONE = range(4)
_HASH_BASE, _HASH_PRIME = 8191, 2**31 - 1
_FIGURES = 4
COST, OVERLOOKED, PLAN, STEPS = range(_FIGURES)


class Player(NamedTuple):
    """What a player brings to the next sketch."""

    puzzle: Puzzle  # its grid has the known mirrors, and CROSSED where there is known to be none
    shares: int  # 1 if twin beams are known to share a mirror
    heeded: Bytes  # by square: 1 for a wall or a gem that will not be overlooked
    tray_price: int  # what it costs to take too many mirrors
    plans: Ints  # those that have failed. None is sketched again, unless it can be made to win
    last: Bytes  # the grid of the sketch before
    barred: int  # a way that the sketch must not take: twice a gem's square plus an axis, or NOTHING


class Sketch(NamedTuple):
    grid: Bytes  # with its mirrors
    figures: Ints  # COST, OVERLOOKED, PLAN and STEPS


class _Sight(NamedTuple):
    """Lower bounds, which only spare the search from routes that could not be the cheapest."""

    walled: Bounds  # the turns that are still needed
    opened: Bounds  # the same, if the walls that are not heeded were not there
    places: Ints  # by square: its row, its column, and 1 if crossing it costs anything


class _Walk(NamedTuple):
    """The route so far."""

    grid: Bytes  # the known one, with the route's mirrors laid
    visits: Bytes  # by square: a bit for each beam and axis that enters it
    bits: Ints  # by square: the bit of a tracked gem
    stack: Ints


@compiled_helper
def _turns_needed(bounds: Bounds, square: int, heading: int, beam: int, dark: int) -> int:
    fewest, state, tour = np.uint8(NEVER), HEADINGS * square + heading, beam << bounds.tracked | dark
    for stop in range(STOPS):
        fewest = min(fewest, np.uint8(bounds.legs[state, stop] + bounds.tours[tour, stop]))
    return as_int64(fewest)


@compiled_helper
def _apart(places: Ints, one: int, other: int) -> int:
    return abs(places[one, 0] - places[other, 0]) + abs(places[one, 1] - places[other, 1])


@compiled_helper
def _cost_to_come(sight: _Sight, ports: Ints, square: int, beam: int, dark: int) -> int:
    """Return a lower bound on what the rest of a route will cost."""
    places, gems, socket = sight.places, sight.walled.gems, ports[2 * beam + 1]
    cells, waits, is_last = _apart(places, square, socket) - 1, 0, 2 * beam + 2 == ports.size
    for gem in range(sight.walled.tracked):
        if dark >> gem & 1:
            away = _apart(places, square, gems[gem])
            if is_last:
                cells = max(cells, away + _apart(places, gems[gem], socket) - 1)
            else:
                away = min(away, cells + _apart(places, ports[SECOND_LASER], gems[gem]))
            waits += away
    if not is_last:
        cells += _apart(places, ports[SECOND_LASER], ports[MOST_PORTS - 1]) - 1
    return cells + _WAITING_GEM * waits


@compiled_helper
def _finish(player: Player, sight: _Sight, grid: Bytes, visits: Bytes, row: Ints, best: Sketch) -> None:
    """Keep a route that has got home, if it is one that a player would sketch and is the cheapest so far."""
    cost, overlooked, tray = row[_COST], row[_OVERLOOKED], player.puzzle.tray
    passes_a_gem = overlooked > 0 and grid[overlooked] == GEM
    if row[_WAITING] != passes_a_gem or (overlooked == THE_TRAY and row[_MIRRORS] <= tray):
        return
    for plan in range(player.plans.size if overlooked else 0):
        if player.plans[plan] == row[_PLAN]:
            return
    if passes_a_gem:
        # Only a near miss tempts. It spends the whole tray, and pays for the walk to the gem and back.
        if row[_MIRRORS] < tray:
            return
        nearest = grid.size
        for square in range(grid.size):
            nearest = min(nearest, _apart(sight.places, square, overlooked)) if visits[square] else nearest
        cost += 2 * nearest
    if cost >= best.figures[COST]:
        return
    for square in range(grid.size):
        if is_mirror(grid[square]) and not visits[square]:
            return  # it leaves out a mirror that is known, such as one that a hint gave
    best.figures[COST], best.figures[OVERLOOKED], best.figures[PLAN] = cost, overlooked, row[_PLAN]
    for square in range(grid.size):
        best.grid[square] = grid[square]


@compiled_no_refcount
def _look(player: Player, sight: _Sight, walk: _Walk, overlooked: int, price: int, best: Sketch) -> None:
    """Go through the routes that overlook the tray, or one gem, or else at most one wall. Keep the cheapest."""
    known, width, ports, inward, tray = player.puzzle
    grid, visits, bits, stack = walk
    # Twins that ought to share a mirror go over the tray by not sharing it. Anything else takes two turns more.
    most_mirrors = tray + (2 - player.shares if overlooked == THE_TRAY else 0)
    most_turns = max(most_mirrors, tray + player.shares)
    steps, depth = steps_of(width), 0
    for column in range(_COLUMNS):
        stack[0, column] = 0
    stack[0, _SQUARE], stack[0, _HEADING] = ports[0] + steps[inward[0]], inward[0]
    stack[0, _DARK] = (1 << sight.walled.tracked) - 1 & ~bits[max(overlooked, 0)]
    stack[0, _WAITING], stack[0, _COST], stack[0, _OVERLOOKED] = sight.walled.gems.size, price, overlooked
    while depth >= 0 and best.figures[STEPS] < _EFFORT:
        best.figures[STEPS] += 1

        # Make the next choice on this cell, or step back if there is none.
        square, heading, beam = stack[depth, _SQUARE], stack[depth, _HEADING], stack[depth, _BEAM]
        choice, visit = stack[depth, _CHOICE], 1 << 2 * beam + (heading & AXIS)
        is_first_visit = visits[square] & ~visit == 0
        is_free = is_first_visit and known[square] == EMPTY
        if choice == _DONE or (choice != _STRAIGHT and not is_free):
            visits[square] ^= visit
            grid[square] = EMPTY if is_free else grid[square]
            depth -= 1
            continue
        stack[depth, _CHOICE] += 1
        visits[square] |= visit
        if choice != _STRAIGHT:
            grid[square] = SLASH if choice == _BY_SLASH else BACKSLASH

        # Pass through the cell.
        mirrors, turns, missed = stack[depth, _MIRRORS], stack[depth, _TURNS], stack[depth, _OVERLOOKED]
        dark, waiting, plan = stack[depth, _DARK] & ~bits[square], stack[depth, _WAITING], stack[depth, _PLAN]
        cost = stack[depth, _COST] + sight.places[square, 2] * (1 + _WAITING_GEM * waiting)
        if is_mirror(grid[square]):
            heading ^= BY_SLASH if grid[square] == SLASH else BY_BACKSLASH
            mirrors, turns = mirrors + is_first_visit, turns + 1
            cost += _NEW_MIRROR * (is_first_visit and player.last[square] != grid[square])
        elif grid[square] == GEM and is_first_visit:
            plan, waiting = (plan * _HASH_BASE + 16 * square + visit) % _HASH_PRIME, waiting - 1
        if mirrors > most_mirrors or turns > mirrors + player.shares:
            continue
        if missed:
            needed = _turns_needed(sight.walled, square, heading, beam, dark)
        else:
            needed = _turns_needed(sight.opened, square, heading, beam, dark)
        if grid[square] == WALL:
            missed, cost = square, cost + _THROUGH_A_WALL
        if turns + needed > most_turns or cost + _cost_to_come(sight, ports, square, beam, dark) >= best.figures[COST]:
            continue

        # Enter the next cell, if the light can.
        square += steps[heading]
        if square == ports[2 * beam + 1]:
            beam += 1
            if 2 * beam < ports.size:
                square, heading = ports[2 * beam] + steps[inward[2 * beam]], inward[2 * beam]
        row = stack[depth + 1]
        row[_SQUARE], row[_HEADING], row[_BEAM], row[_CHOICE] = square, heading, beam, _STRAIGHT
        row[_DARK], row[_WAITING], row[_PLAN] = dark, waiting, plan
        row[_MIRRORS], row[_TURNS], row[_COST], row[_OVERLOOKED] = mirrors, turns, cost, missed
        if 2 * beam == ports.size:
            _finish(player, sight, grid, visits, row, best)
        elif grid[square] == WALL:
            # Nobody aims a mirror at a wall that is right beside it.
            depth += not missed and not player.heeded[square] and not is_mirror(grid[square - steps[heading]])
        elif is_mirror(grid[square]):
            depth += visits[square] >> 2 * beam & 3 == 0
        else:
            depth += square != overlooked and 2 * square + (heading & AXIS) != player.barred


@compiled_helper
def _places(puzzle: Puzzle) -> Ints:
    """Return `_Sight.places`. A walled corridor from a port gives a player nothing to weigh, so it has no length."""
    grid, width, ports, inward, _ = puzzle
    places = np.ones((grid.size, 3), np.int64)
    for square in range(grid.size):
        places[square, 0], places[square, 1] = square // width, square % width
    for port in range(ports.size):
        step, side, mouth = steps_of(width)[inward[port]], steps_of(width)[inward[port] ^ AXIS], ports[port]
        while grid[mouth + step] != WALL and grid[mouth + step + side] == grid[mouth + step - side] == WALL:
            mouth += step
        for square in range(ports[port], mouth + step, step):
            places[square, 0], places[square, 1], places[square, 2] = mouth // width, mouth % width, 0
    return places


@compiled
def sketch(player: Player) -> Sketch:
    """Return the most obvious route. Its cost is NO_SKETCH if the player can think of none."""
    known, width, ports, inward, tray = player.puzzle
    walled, opened, gems = known.copy(), known.copy(), 0
    for square in range(known.size):
        gems += known[square] == GEM
        if is_mirror(known[square]):
            walled[square] = opened[square] = EMPTY
        elif known[square] == WALL and not player.heeded[square]:
            opened[square] = CROSSED
    tracked = min(gems, _TRACKED)
    sight = _Sight(
        bounds_of(Puzzle(walled, width, ports, inward, tray), tracked),
        bounds_of(Puzzle(opened, width, ports, inward, tray), tracked),
        _places(player.puzzle),
    )
    best = Sketch(known.copy(), np.zeros(_FIGURES, np.int64))
    best.figures[COST] = NO_SKETCH
    stack = np.empty((2 * known.size, _COLUMNS), np.int64)
    walk = _Walk(known.copy(), np.zeros(known.size, np.uint8), np.zeros(known.size, np.int64), stack)
    for gem in range(tracked):
        walk.bits[sight.walled.gems[gem]] = 1 << gem
    _look(player, sight, walk, as_int64(NOTHING), as_int64(0), best)
    _look(player, sight, walk, as_int64(THE_TRAY), player.tray_price, best)
    for gem in range(tracked):
        if not player.heeded[sight.walled.gems[gem]]:
            _look(player, sight, walk, sight.walled.gems[gem], as_int64(_PAST_A_GEM), best)
    return best
