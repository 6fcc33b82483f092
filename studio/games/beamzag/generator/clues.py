"""Paint gems and walls until a planted route is the only answer, then lift those that are not needed.

Invariant: the route wins throughout. A cell on it can only get a gem and a cell off it only a wall, and neither can
make a new answer. So a set of clues is a set of squares, and each square rules out some of the route's rivals.
"""

from typing import NamedTuple

import numpy as np

from studio.core.jit import compiled, compiled_helper, compiled_no_refcount
from studio.games.beamzag.difficulty.walks import has_shorter_walk
from studio.games.beamzag.solver.search import EFFORT, FINISHED, FOUND, search_once
from studio.games.beamzag.solver.squares import (
    BY_BACKSLASH,
    BY_SLASH,
    CROSSED,
    EMPTY,
    GEM,
    LIT,
    SLASH,
    WALL,
    Bytes,
    Ints,
    Puzzle,
    as_int64,
    is_mirror,
    steps_of,
)

STUCK, PAUSED, UNIQUE = range(3)
# What a wall closes: nothing shorter than the route, a route of fewer cells, or one of fewer mirrors.
NO_WAY, SHORTER_WAY, SHORTCUT = range(3)
# What may happen on a square.
FIXED, FREE, NEEDED = range(3)

_RIVALS = 32  # looked at together, to tell a sweeping clue from a slight one. Each is a bit of a number
_SPARING_NOISE = 0.5  # so that repairs of one board differ
_PLAIN = 8.0  # times the worth of a clue that shows a gem's line, where those are preferred
_STREWINGS = 8  # tried for a detour
_OPENED = 6  # answers looked at when a wall is lifted
# Steps for one search. A board that needs more gets another clue, so every generated board is quick to prove.
_EFFORT = 300_000
_SLICE = 1_000_000  # steps before a pause, in which the caller can cancel
_SEARCH_COST = 1_500  # of setting a search up, in steps


class Style(NamedTuple):
    """How clues are chosen."""

    first_gems: int  # strewn along the route before any rival is looked at
    gem_weight: float  # against a wall's 1
    most_gems: int
    most_walls: int
    paired_gems: bool  # the symmetry governs gems as well as walls
    shortcut: bool = False  # one is left tempting, with one wall its only fault
    walls_go_first: bool = False  # when idle clues are lifted
    detour: bool = False  # the first gems are strewn so that the route does not take them in the nearest order
    open_gems: bool = False  # no gem lies beside a wall or the edge, which would give its line away
    plain_gems: bool = False  # such gems are preferred
    sparing: bool = False  # as few clues as can be matters more than their looks, as in a repair


class Painting(NamedTuple):
    puzzle: Puzzle  # its grid gets the clues
    route: Bytes  # marked as a search marks an answer
    partners: Ints  # by square: its image under the symmetry, or itself
    states: Bytes  # by square: FIXED, FREE or NEEDED


@compiled_helper
def _clue(mark: int) -> int:
    """Return the clue that spares an answer with this mark on its square, or EMPTY if neither does."""
    return GEM if mark == CROSSED or mark == LIT else EMPTY if is_mirror(mark) else WALL  # noqa: SIM109


@compiled_helper
def _partner(painting: Painting, style: Style, square: int) -> int:
    return painting.partners[square] if style.paired_gems or _clue(painting.route[square]) == WALL else square


@compiled_helper
def _count(grid: Bytes, width: int) -> tuple[int, int]:
    """Count the gems, and the walls inside the border."""
    gems, walls = 0, 4 - 2 * (width + grid.size // width)
    for square in range(grid.size):
        gems += grid[square] == GEM
        walls += grid[square] == WALL
    return gems, walls


@compiled_helper
def _answers(puzzle: Puzzle, kept: Bytes, wanted: int) -> tuple[int, bool, int]:
    """Search for answers. Return how many are in `kept`, whether the route is proved alone, and the steps taken."""
    grid, width, ports, inward, tray = puzzle
    tracked = min(_count(grid, width)[0], max(5, min(tray, 11)))  # larger tables repay only a longer search
    copy, least, effort = Puzzle(grid.copy(), width, ports, inward, tray), as_int64(0), as_int64(_EFFORT)
    status = search_once(copy, tracked, least, kept, wanted, effort)
    return status[FOUND], status[FINISHED] > 0 and status[FOUND] == 1, status[EFFORT] + _SEARCH_COST


@compiled_helper
def _looks(painting: Painting, square: int, glyph: int) -> float:
    """Score how well a clue looks on a square. Gems look best apart, and walls best when joined into shapes."""
    grid, width, route, looks = painting.puzzle.grid, painting.puzzle.width, painting.route, 1.0
    for step in steps_of(width):
        near = square + step
        if glyph == WALL:
            looks *= 1.2 if grid[near] == WALL and painting.states[near] != FIXED else 1.0
            continue
        looks *= 0.3 if grid[near] == GEM else 1.0
        while _clue(route[near]) == GEM:
            looks *= 0.3 if grid[near] == GEM else 1.0
            near += step
    return looks


@compiled_helper
def _touches(grid: Bytes, width: int, square: int, glyph: int) -> bool:
    touches = False
    for step in steps_of(width):
        touches |= grid[square + step] == glyph
    return touches


@compiled_helper
def _beaten(painting: Painting, kept: Bytes, found: int, square: int) -> int:
    """Return a bit for each answer in `kept` that a clue on a square would rule out."""
    beaten, clue = 0, _clue(painting.route[square])
    for answer in range(found):
        beaten |= (_clue(kept[answer, square]) != clue) << answer
    return beaten


@compiled_no_refcount
def _add(painting: Painting, style: Style, kept: Bytes, found: int, only: int) -> bool:
    """Paint the best clue against the answers in `kept`, or any clue if none is a rival. `only` may name its glyph.

    False if some rival is beyond the reach of every clue.
    """
    grid, route, states = painting.puzzle.grid, painting.route, painting.states
    rivals = reached = 0  # each has a bit for each answer
    for square in range(grid.size):
        for answer in range(found if is_mirror(route[square]) and grid[square] == EMPTY else 0):
            rivals |= (kept[answer, square] != route[square]) << answer
    gems, walls = _count(grid, painting.puzzle.width)
    best, chosen = 0.0, 0
    for square in range(grid.size):
        glyph, partner = _clue(route[square]), _partner(painting, style, square)
        if grid[square] != EMPTY or glyph == EMPTY or _clue(route[partner]) != glyph or only not in (EMPTY, glyph):
            continue
        room = style.most_gems - gems if glyph == GEM else style.most_walls - walls
        if states[square] == FIXED or states[partner] == FIXED or room <= (partner != square):
            continue
        shows_a_line = _touches(grid, painting.puzzle.width, square, as_int64(GEM + WALL) - glyph)
        if style.open_gems and shows_a_line:
            continue
        both, count = _beaten(painting, kept, found, square), 0
        if partner != square and grid[partner] == EMPTY:
            both |= _beaten(painting, kept, found, partner)
        reached |= both
        while both:
            both, count = both & both - 1, count + 1
        if count or not rivals:
            worth = max(count, 1) * (style.gem_weight if glyph == GEM else 1.0)
            worth *= _PLAIN if style.plain_gems and shows_a_line else 1.0
            if style.sparing:
                worth *= (1 + _SPARING_NOISE * np.random.random()) / max(found - count, 1)
            else:
                worth *= _looks(painting, square, glyph) * (1 + np.random.random())
            if worth > best:
                best, chosen = worth, square
    if not chosen or rivals & ~reached:
        return False
    grid[chosen] = grid[_partner(painting, style, chosen)] = _clue(route[chosen])
    return True


@compiled_helper
def _extent(puzzle: Puzzle, marks: Bytes) -> tuple[int, int]:
    """Count the turns that an answer's beams make, and the cells that they cross."""
    turns = cells = 0
    for laser in range(0, puzzle.ports.size, 2):
        square, heading = puzzle.ports[laser], puzzle.inward[laser]
        while marks[square + steps_of(puzzle.width)[heading]] != WALL:
            square += steps_of(puzzle.width)[heading]
            cells += 1
            if is_mirror(marks[square]):
                turns, heading = turns + 1, heading ^ (BY_SLASH if marks[square] == SLASH else BY_BACKSLASH)
    return turns, cells


@compiled_no_refcount
def _close_a_shortcut(painting: Painting, style: Style, kept: Bytes, found: int) -> bool:
    """Close the shortcut that is most like the route with one wall, and bar every other clue that would break it."""
    puzzle, route, partners, states = painting
    shortcut, most = -1, 0.0
    for answer in range(found):
        common = np.random.random()
        for square in range(route.size):
            common += _clue(route[square]) == GEM and _clue(kept[answer, square]) == GEM
        if common > most and _extent(puzzle, kept[answer])[0] < puzzle.tray:
            shortcut, most = answer, common
    wall, best = 0, 0.0
    for square in range(route.size if shortcut >= 0 and _count(puzzle.grid, puzzle.width)[1] < style.most_walls else 0):
        if puzzle.grid[square] == EMPTY and _clue(kept[shortcut, square]) != _clue(route[square]):
            partner, rank = partners[square], np.random.random()
            fits = states[square] == states[partner] == FREE and _clue(route[square]) == _clue(route[partner]) == WALL
            fits = fits and not (style.open_gems and _touches(puzzle.grid, puzzle.width, square, as_int64(GEM)))
            if fits and rank > best and (partner == square or _clue(kept[shortcut, partner]) == WALL):
                wall, best = square, rank
    if not wall:
        return False
    for square in range(route.size):
        if puzzle.grid[square] == EMPTY and _clue(kept[shortcut, square]) != _clue(route[square]):
            states[square] = FIXED
    puzzle.grid[wall] = puzzle.grid[partners[wall]] = WALL
    states[wall] = states[partners[wall]] = NEEDED
    return True


@compiled_helper
def _next_to_lift(painting: Painting, style: Style) -> int:
    grid, best, chosen = painting.puzzle.grid, 0.0, 0
    for square in range(grid.size):
        if grid[square] != EMPTY and painting.states[square] == FREE:
            rank = 1 + np.random.random() + ((grid[square] == WALL) == style.walls_go_first)
            if rank > best:
                best, chosen = rank, square
    return chosen


@compiled
def traits(painting: Painting) -> tuple[bool, bool, bool]:
    """Return whether the route is a detour, whether it is direct, and whether a twin lights no gem of its own.

    A direct route never moves away from its sockets.
    """
    (grid, width, ports, inward, _), route = painting.puzzle, painting.route
    stops, lit_by = np.empty((grid.size, 2), np.int64), np.zeros(grid.size, np.uint8)
    count = second = spare_cells = as_int64(0)
    for laser in range(0, ports.size, 2):
        square, heading, socket, second = ports[laser], inward[laser], ports[laser + 1], count
        spare_cells -= abs(square // width - socket // width) + abs(square % width - socket % width)
        while True:
            if square == ports[laser] or square == socket or (grid[square] == GEM and not lit_by[square]):
                stops[count, 0], stops[count, 1] = square // width, square % width
                count += 1
            if square == socket:
                break
            lit_by[square] |= 1 << laser // 2
            if is_mirror(route[square]):
                heading ^= BY_SLASH if route[square] == SLASH else BY_BACKSLASH
            square, spare_cells = square + steps_of(width)[heading], spare_cells + 1
    lone_lighters = 0  # a bit for each beam that alone lights some gem
    for square in range(grid.size):
        lone_lighters |= lit_by[square] if grid[square] == GEM and lit_by[square] != 3 else 0
    return has_shorter_walk(stops[:count], second), spare_cells == 0, ports.size > 2 and lone_lighters != 3


@compiled_helper
def _strew_gems(painting: Painting, style: Style, kept: Bytes) -> bool:
    """Paint the first gems. False if they were to make a detour, and the route has none to offer."""
    grid, width = painting.puzzle.grid, painting.puzzle.width
    before = grid.copy()
    for _ in range(_STREWINGS):
        for _ in range(style.first_gems):
            if _count(grid, width)[0] < style.first_gems:
                _add(painting, style, kept, as_int64(0), as_int64(GEM))
        if not style.detour or not style.first_gems or traits(painting)[0]:
            return True
        for square in range(grid.size):
            grid[square] = before[square]
    return False


@compiled
def paint(painting: Painting, style: Style, seed: int, begun: bool) -> tuple[int, int, int]:
    """Paint clues. Return STUCK, PAUSED or UNIQUE, the most that one wall was seen to close, and the steps taken.

    After a pause, call it again with `begun`.
    """
    np.random.seed(seed)
    puzzle, route, _, states = painting
    grid, closed, spent = puzzle.grid, NO_WAY, 0
    kept = np.empty((_RIVALS, grid.size), np.uint8)
    if not begun and not _strew_gems(painting, style, kept):
        return STUCK, closed, spent
    while True:
        found, unique, steps = _answers(puzzle, kept, as_int64(_RIVALS))
        spent += steps
        if unique:
            break
        if style.shortcut and not begun and spent == steps and _close_a_shortcut(painting, style, kept, found):
            closed = SHORTCUT
        elif not _add(painting, style, kept, found, as_int64(EMPTY)):
            return STUCK, closed, spent
        if spent > _SLICE:
            return PAUSED, closed, spent
    (turns, cells), proving = _extent(puzzle, route), spent
    while spent <= _SLICE + proving:
        square = _next_to_lift(painting, style)
        if not square:
            return UNIQUE, closed, spent
        glyph, partner = grid[square], _partner(painting, style, square)
        grid[square] = grid[partner] = EMPTY
        found, unique, steps = _answers(puzzle, kept, _OPENED if glyph == WALL else 2)
        spent += steps
        if not unique:
            grid[square] = grid[partner] = glyph
            states[square] = states[partner] = NEEDED
            for answer in range(found if glyph == WALL else 0):
                fewer, shorter = _extent(puzzle, kept[answer])
                closed = max(closed, SHORTCUT if fewer < turns else SHORTER_WAY if shorter < cells else NO_WAY)
    return PAUSED, closed, spent


@compiled
def add_idle(painting: Painting, style: Style, seed: int, glyph: int) -> bool:
    """Paint one more clue, with its partner, where it looks best. False if there is no room."""
    np.random.seed(seed)
    return _add(painting, style, np.empty((0, 0), np.uint8), as_int64(0), glyph)
