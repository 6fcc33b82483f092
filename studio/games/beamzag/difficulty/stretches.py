"""The proved stretches of a position, as cells and as rays to draw."""

from collections.abc import Iterator, Mapping

from studio.core.geometry import Cell
from studio.core.scene import Ray
from studio.games.beamzag.difficulty.position import BACKSLASH, NONE, PORTS, SLASH, SOLID, STEPS, Position
from studio.games.beamzag.difficulty.reasoning import HEADINGS, Move, cell_of

_STEPS = STEPS.tolist()
_CHANGE = {BACKSLASH: 1, SLASH: 3}  # of heading, at a mirror
TO_THE_WALL = 0.56  # of a step


def shine(position: Position, square: int, heading: int, mirrors: Mapping[int, str] = {}) -> Iterator[Move]:
    """Each square from this one, with the heading out of it, up to the one that stops the beam or closes a loop."""
    squares, start = position["squares"].tobytes(), (square, heading)
    yield start
    while True:
        square += _STEPS[heading]
        code = {"/": SLASH, "\\": BACKSLASH}.get(mirrors.get(square, ""), squares[square])
        heading ^= _CHANGE.get(code, 0)
        yield square, heading
        if code == SOLID or (square, heading) == start:
            return


def stretch(position: Position, end: int) -> list[Move]:
    """The stretch of a loose end, from its port or its other end."""
    back: list[Move] = []
    mate = int(position["mate"][end]) if end >= PORTS else NONE
    last = None if mate == NONE else (int(position["at"][mate]), int(position["heading"][mate]))
    square, heading = int(position["at"][end]), int(position["heading"][end])
    if position["squares"][square] == SOLID:  # it has not left its port
        return [(square, heading)]
    for move in shine(position, square, heading ^ 2 ^ _CHANGE.get(position["squares"][square], 0)):
        back.append((move[0], heading))
        heading = move[1] ^ 2
        if move == last:
            break
    return back[::-1]


def beyond(cell: Cell, heading: int, share: float) -> tuple[float, float]:
    return cell[0] + share * HEADINGS[heading][0], cell[1] + share * HEADINGS[heading][1]


def corners(moves: list[Move]) -> list[Cell]:
    """The first and last squares, and those where the beam turns."""
    last = len(moves) - 1
    return [cell_of(square) for i, (square, way) in enumerate(moves) if i in (0, last) or way != moves[i - 1][1]]


def proved_ray(position: Position, end: int, style: int) -> Ray:
    """It reaches to the edge of the square ahead, which the beam must enter."""
    moves = stretch(position, end)
    points = [*corners(moves), beyond(cell_of(moves[-1][0]), moves[-1][1], 0.5)]
    if end >= PORTS:
        points.insert(0, beyond(cell_of(moves[0][0]), int(position["heading"][position["mate"][end]]), 0.5))
    return Ray(tuple(points), style)


def stopped_ray(moves: list[Move], style: int) -> Ray:
    """A beam that ends at the face of its last square."""
    square, heading = moves[-2]
    return Ray((*corners(moves[:-1]), beyond(cell_of(square), heading, TO_THE_WALL)), style, stopped=True)
