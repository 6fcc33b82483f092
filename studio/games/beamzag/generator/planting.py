"""Plant a route: a random depth-first walk that lays the whole tray and lights every gem that is already there.

Invariant: a mirror goes only on a cell that no beam has crossed, and no beam hits a mirror twice, since that loop
could be run backwards. So the route wins, and clues can usually make it the one answer.
"""

from typing import NamedTuple

import numpy as np

from studio.core.jit import compiled_helper, compiled_no_refcount
from studio.games.beamzag.solver.squares import (
    AXIS,
    BACKSLASH,
    BY_BACKSLASH,
    BY_SLASH,
    CROSSED,
    EMPTY,
    GEM,
    HEADINGS,
    LIT,
    SLASH,
    SOCKET,
    WALL,
    Bytes,
    Ints,
    as_int64,
    is_mirror,
    steps_of,
)

ANY = -1
_STEPS_A_WALK = 40  # for each mirror and gem. A walk that began badly is cheaper to start again than to mend

# Columns of the stack, which has a row for each stretch of a beam and each choice of a laser. SQUARE and HEADING are
# where the stretch starts. MIRRORS are those not yet hit, of which LAID are on the site already.
_COLUMNS = 8
_SQUARE, _HEADING, _BEAM, _MIRRORS, _LAID, _SHARES, _OPTIONS, _CHOSEN = range(_COLUMNS)


class Site(NamedTuple):
    """What a route must fit."""

    grid: Bytes  # gems, walls and mirrors that stay, and CROSSED on a cell that must stay empty
    width: int
    ports: Ints  # two squares for each beam, or ANY
    inward: Ints  # by square: a port's heading into the grid, and ANY elsewhere
    partners: Ints  # by square: its image under the symmetry, or itself
    tray: int


class Shape(NamedTuple):
    """What is wanted of a route."""

    turns: int = ANY  # bit `n` is set if the `n`th mirror turns the beam left
    first: int = ANY  # mirrors that the first of two beams hits
    shares: int = 0  # 1 if twin beams are to hit one mirror
    roomy: bool = False  # no mirror comes straight after another
    turns_at_once: bool = False  # the first mirror is on the first cell
    crossing: float = 0.7  # the appeal of a cell that is crossed twice
    pairing: float = 0.0  # the appeal of a cell whose partner could hold a gem too


class Walk(NamedTuple):
    """The route so far."""

    grid: Bytes  # the site's, with the mirrors laid
    visits: Bytes  # by square: how often light crosses it
    beams: Bytes  # by square: a bit for each beam that has crossed it once
    ports: Ints
    gems: Ints  # their squares
    stack: Ints
    options: Ints  # for each row of the stack, the states in which its stretch could still end

    @classmethod
    def on(cls, site: Site) -> "Walk":
        rows = site.tray + site.ports.size + 2  # one for each turn and port, a shared mirror, and one to look ahead
        border = 2 * (site.width + site.grid.size // site.width)  # more than the ports, or the turns in one line
        grid, visits, beams = np.zeros((3, site.grid.size), np.uint8)
        stack, options = np.zeros((rows, _COLUMNS), np.int64), np.zeros((rows, border), np.int64)
        return cls(grid, visits, beams, site.ports.copy(), np.flatnonzero(site.grid == GEM), stack, options)


@compiled_helper
def _options(site: Site, shape: Shape, walk: Walk, depth: int) -> int:
    """List the states in which a stretch can end, and count them."""
    grid, beams, ports, row, options = walk.grid, walk.beams, walk.ports, walk.stack[depth], walk.options[depth]
    square, heading, beam, count = row[_SQUARE], row[_HEADING], row[_BEAM], 0
    wanted = site.ports[2 * beam + (square != ANY)]
    if square == ANY:
        for port in range(grid.size):
            if port == wanted or (wanted == ANY and _is_free(site, ports, port)):
                options[count] = HEADINGS * port + site.inward[port]
                count += 1
        return count
    hit, last = site.tray - row[_MIRRORS], 2 * beam + 2 == ports.size
    may_end = row[_MIRRORS] + row[_SHARES] == 0 if last else shape.first == ANY or shape.first == hit
    may_turn = row[_MIRRORS] > 0 and (last or shape.first != hit)
    while True:
        square += steps_of(site.width)[heading]
        glyph, huddled = grid[square], shape.roomy and is_mirror(grid[square - steps_of(site.width)[heading]])
        if glyph == WALL:
            if may_end and (square == wanted or (wanted == ANY and _is_free(site, ports, square))):
                options[count] = HEADINGS * square + heading
                count += 1
            return count
        for mirror, onward in ((SLASH, heading ^ BY_SLASH), (BACKSLASH, heading ^ BY_BACKSLASH)):
            if beams[square]:
                fits = glyph == mirror and row[_SHARES] > 0 and not beams[square] >> beam & 1
            else:
                left = onward == (heading - 1) % HEADINGS
                fits = glyph == mirror or (glyph == EMPTY and row[_MIRRORS] > row[_LAID] and not huddled)
                fits &= may_turn and (shape.turns == ANY or shape.turns >> hit & 1 == left)
            if fits:
                options[count] = HEADINGS * square + onward
                count += 1
        if is_mirror(glyph) or (shape.turns_at_once and depth == 1):
            return count


@compiled_helper
def _is_free(site: Site, ports: Ints, square: int) -> bool:
    free = site.inward[square] != ANY
    for port in range(ports.size):
        free &= square != ports[port] and square != site.ports[port]
    return free


@compiled_helper
def _lines_needed(gems: Ints, visits: Bytes, width: int, square: int, heading: int) -> int:
    """Count the dark gems that share no row or column with each other, and are off the beam's own line."""
    rows = columns = needed = 0
    for gem in range(gems.size):
        row, column = gems[gem] // width, gems[gem] % width
        ahead = square != ANY and (column == square % width if heading & AXIS else row == square // width)
        if not (visits[gems[gem]] or ahead or rows >> row & 1 or columns >> column & 1):
            rows, columns, needed = rows | 1 << row, columns | 1 << column, needed + 1
    return needed


@compiled_helper
def _try(site: Site, shape: Shape, walk: Walk) -> tuple[bool, int]:
    """Try for one route. Returns whether it found one, and the steps taken."""
    grid, visits, beams, ports, gems, stack, options = walk
    laid = 0
    for square in range(grid.size):
        grid[square], visits[square], beams[square] = site.grid[square], 0, 0
        laid += is_mirror(grid[square])
    for port in range(ports.size):
        ports[port] = ANY
    stack[0, _BEAM] = 0
    row, depth, take_up = stack[0], 0, as_int64(-1)
    row[_SQUARE], row[_MIRRORS], row[_LAID], row[_SHARES], row[_CHOSEN] = ANY, site.tray, laid, shape.shares, ANY
    row[_OPTIONS] = _options(site, shape, walk, as_int64(0))
    for spent in range(_STEPS_A_WALK * (site.tray + gems.size)):
        row = stack[depth]
        if row[_CHOSEN] != ANY:
            _mark(site, walk, row, take_up)
            row[_CHOSEN] = ANY
        if not row[_OPTIONS]:
            depth -= 1
            if depth < 0:
                break
            continue
        pick = int(np.random.random() * row[_OPTIONS])
        row[_OPTIONS] -= 1
        row[_CHOSEN], options[depth, pick] = options[depth, pick], options[depth, row[_OPTIONS]]
        square, heading, after = row[_CHOSEN] // HEADINGS, row[_CHOSEN] % HEADINGS, stack[depth + 1]
        for column in range(_COLUMNS):
            after[column] = row[column]
        after[_SQUARE], after[_HEADING], after[_CHOSEN] = square, heading, ANY
        if grid[square] != WALL:
            after[_SHARES if visits[square] else _MIRRORS] -= 1
            after[_LAID] -= grid[square] != EMPTY and not visits[square]
        elif row[_SQUARE] != ANY:
            after[_SQUARE], after[_BEAM] = ANY, row[_BEAM] + 1
        _mark(site, walk, row, -take_up)
        lines = after[_MIRRORS] + after[_SHARES] + ports.size // 2 - after[_BEAM] - (after[_SQUARE] != ANY)
        if _lines_needed(gems, visits, site.width, after[_SQUARE], heading) > lines:
            continue
        if 2 * after[_BEAM] == ports.size:
            return not after[_LAID], spent
        depth += 1
        after[_OPTIONS] = _options(site, shape, walk, depth)
    return False, spent


@compiled_helper
def _mark(site: Site, walk: Walk, row: Ints, sign: int) -> None:
    """Lay the stretch that a row of the stack has chosen, or with a `sign` of -1 take it up."""
    grid, visits, beams, ports, _, _, _ = walk
    end, onward, beam = row[_CHOSEN] // HEADINGS, row[_CHOSEN] % HEADINGS, row[_BEAM]
    if grid[end] == WALL:
        ports[2 * beam + SOCKET * (row[_SQUARE] != ANY)] = end if sign > 0 else ANY
    square = row[_SQUARE]
    while square != ANY and square != end:
        square += steps_of(site.width)[row[_HEADING]]
        if grid[square] != WALL:
            visits[square] += sign
            beams[square] ^= 1 << beam
    if site.grid[end] == EMPTY:
        grid[end] = (SLASH if onward == row[_HEADING] ^ BY_SLASH else BACKSLASH) if sign > 0 or visits[end] else EMPTY


@compiled_helper
def _appeal(site: Site, shape: Shape, grid: Bytes, visits: Bytes) -> float:
    """Score a route. It is higher for one that ranges widely and crosses, and neither huddles nor hugs the rim."""
    width, height = site.width, grid.size // site.width
    ninths = cells = rim = crossings = huddles = pairs = 0
    for square in range(grid.size):
        if visits[square]:
            row, column = square // width, square % width
            ninths |= 1 << 3 * ((row - 1) * 3 // (height - 2)) + (column - 1) * 3 // (width - 2)
            cells += 1
            rim += min(row, column, height - 1 - row, width - 1 - column) == 1
            if is_mirror(grid[square]):
                huddles += is_mirror(grid[square + 1]) + is_mirror(grid[square + width])
            else:
                crossings += visits[square] > 1
                pairs += visits[site.partners[square]] > 0 and not is_mirror(grid[site.partners[square]])
    spread = 0
    for ninth in range(3 * 3):
        spread += ninths >> ninth & 1
    return spread - 1.5 * huddles - 4 * rim / cells + shape.crossing * min(crossings, 2) + shape.pairing * pairs


@compiled_no_refcount
def plant(
    site: Site, shape: Shape, walk: Walk, seed: int, compared: int, effort: int, marks: Bytes, ports: Ints
) -> int:
    """Put the most appealing of `compared` routes in `marks`, as a search marks an answer, and its ports in `ports`.

    Both are left alone if `effort` steps find none. Returns the steps taken.
    """
    np.random.seed(seed)
    grid, visits, ends = walk.grid, walk.visits, walk.ports
    spent, best = 0, -np.inf
    while compared and spent < effort:
        found, steps = _try(site, shape, walk)
        spent += steps + 1
        compared -= found
        appeal = _appeal(site, shape, grid, visits) if found else best
        if appeal > best:
            best = appeal
            for port in range(ports.size):
                ports[port] = ends[port]
            for square in range(grid.size):
                glyph = grid[square]
                if glyph == EMPTY or glyph == CROSSED:  # noqa: SIM109
                    glyph = CROSSED if visits[square] else EMPTY
                marks[square] = LIT if glyph == GEM else glyph
    return spent
