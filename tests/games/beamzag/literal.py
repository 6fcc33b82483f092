"""The rules restated for the tests, with no pruning and none of the studio's tracing, and seeded boards to try."""

from itertools import combinations, product
from random import Random

from studio.core.geometry import Port, cells, port_at, ports
from studio.games.beamzag.board import Beam, BeamzagBoard

TURNS = {
    "/": {(0, 1): (-1, 0), (1, 0): (0, -1), (0, -1): (1, 0), (-1, 0): (0, 1)},
    "\\": {(0, 1): (1, 0), (1, 0): (0, 1), (0, -1): (-1, 0), (-1, 0): (0, -1)},
}


def drawn(rows, tray, *ends):
    """A board from rows parted by spaces, and ports in the order laser, socket, laser, socket."""
    beams = tuple(Beam(*map(Port.parse, pair)) for pair in zip(ends[::2], ends[1::2], strict=True))
    return BeamzagBoard(grid=tuple(rows.split()), tray=tray, beams=beams)


def shine(size, walls, laser, mirrors):
    """The cells that one beam crosses, with repeats, and the square where it stops."""
    cell, heading, crossed = laser.outside(size), laser.inward, []
    while True:
        cell = cell[0] + heading[0], cell[1] + heading[1]
        if cell in walls or not (0 < cell[0] <= size[0] and 0 < cell[1] <= size[1]):
            return crossed, cell
        crossed.append(cell)
        if cell in mirrors:
            heading = TURNS[mirrors[cell]][heading]


def _answer(mirrors):
    return tuple(sorted((*cell, glyph) for cell, glyph in mirrors.items()))


def by_placement(board):
    """Every answer, by trying every way to put down up to a tray of mirrors."""
    size, walls, gems, found = board.size, set(board.holding("#")), set(board.holding("*")), []
    sockets = [beam.socket.outside(size) for beam in board.beams]
    for count in range(board.tray + 1):
        for where, how in product(combinations(board.holding("./\\"), count), product("/\\", repeat=count)):
            mirrors = dict(zip(where, how, strict=True))
            paths = [shine(size, walls, beam.laser, mirrors) for beam in board.beams]
            if [stop for _, stop in paths] == sockets and gems.union(where) <= {c for path, _ in paths for c in path}:
                found.append(_answer(mirrors))
    return sorted(found)


def by_route(board):
    """The same for larger trays: put each next mirror anywhere on the light beyond the one before."""
    size, walls, gems, found = board.size, set(board.holding("#")), set(board.holding("*")), []

    def extend(mirrors, settled):
        lit, home = [], True
        for laser, socket in board.beams:
            if home:
                path, stop = shine(size, walls, laser, mirrors)
                lit, home = lit + path, stop == socket.outside(size)
        if home and gems <= set(lit):
            found.append(_answer(mirrors))
        for index in range(settled, len(lit) if len(mirrors) < board.tray else 0):
            if lit[index] not in gems and lit[index] not in lit[:index]:
                for glyph in "/\\":
                    extend({**mirrors, lit[index]: glyph}, index + 1)

    extend({}, 0)
    return sorted(found)


def verdict_of(board, answers):
    if any(len(answer) < board.tray for answer in answers):
        return "shortcut"
    return ("none", "unique", "multiple")[min(len(answers), 2)]


def doubles(board, answer):
    """How many of an answer's mirrors are hit twice."""
    mirrors = {piece[:2]: piece[2] for piece in answer}
    paths = [shine(board.size, (), beam.laser, mirrors)[0] for beam in board.beams]
    return sum(cell in mirrors for path in paths for cell in path) - len(mirrors)


def planted(random, size, trays, lasers=1, gems=0.25, walls=0.2):
    """A board with a winning route laid. `gems` and `walls` are the shares of cells on and off it that get one.

    Its number of mirrors is one of `trays`.
    """
    while True:
        strewn = {cell: random.choice("/\\") for cell in cells(size) if random.random() < 0.4}
        starts = random.sample(ports(size), lasers)
        paths = [shine(size, (), laser, strewn) for laser in starts]
        beams = tuple(Beam(laser, port_at(size, stop)) for laser, (_, stop) in zip(starts, paths, strict=True))
        route = {cell for path, _ in paths for cell in path}
        laid = len(route & strewn.keys())
        if laid in trays and len({port for beam in beams for port in beam}) == 2 * lasers:
            break

    def glyph(cell):
        if cell in route:
            return strewn.get(cell) or ("*" if random.random() < gems else ".")
        return "#" if random.random() < walls else "."

    rows = tuple("".join(glyph((r, c)) for c in range(1, size[1] + 1)) for r in range(1, size[0] + 1))
    return BeamzagBoard(grid=rows, tray=laid, beams=beams)


def assorted(seed, count, sides, trays):
    """Single and twin boards of every verdict: planted, and then some given a stray clue or another tray."""
    random = Random(seed)
    for _ in range(count):
        size = random.choice(sides), random.choice(sides)
        tray = min(random.choice(trays), size[0] * size[1] // 3)
        board = planted(random, size, [tray], random.choice((1, 2)), random.random() * 0.6, random.random() * 0.5)
        if random.random() < 0.2:
            board = board.painted(random.choice(cells(size)), random.choice("*#"))
        if random.random() < 0.2:
            board = BeamzagBoard(grid=board.grid, tray=random.choice(trays), beams=board.beams)
        yield board


OPEN_FIELD = drawn(" ".join(["." * 16] * 16), 20, "left 2", "right 15")
