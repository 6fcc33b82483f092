"""Unique boards to reason through."""

from dataclasses import replace
from functools import cache
from random import Random

import studio
from studio.core.geometry import ports
from studio.core.recipe import Band, Order
from studio.games.beamzag.board import Beam, BeamzagBoard
from studio.games.beamzag.generator.generating import generate
from studio.games.beamzag.week import WEEK
from tests.games.beamzag import literal

ANY = Band(0, 1000)
# Generated boards that need share, reach, owner and split.
RARE = [
    literal.drawn(
        "........ ....#... ........ #..#*.*. .......* ........ ........ ........",
        6,
        "bottom 5",
        "left 1",
        "bottom 8",
        "top 1",
    ),
    literal.drawn("...... ...#.. *..... ....*. ...*.. ......", 4, "top 5", "top 6"),
    literal.drawn(
        "........ ........ .#*.*... ....#... ........ .....*.. .*...... ........",
        6,
        "top 1",
        "top 3",
        "right 7",
        "left 2",
    ),
    literal.drawn(
        ".......* ........ *....... ..*.#... ........ ........ ......*. ....*...",
        6,
        "bottom 4",
        "top 8",
        "left 8",
        "left 5",
    ),
]


def drawn(random):
    """A board drawn blindly, so that it owes nothing to the generator's taste."""
    size = random.randint(3, 6), random.randint(3, 6)
    grid = tuple("".join(random.choices(".*#", (8, 2, 1), k=size[1])) for _ in range(size[0]))
    ends = random.sample(ports(size), random.choice((2, 4)))
    return BeamzagBoard(grid=grid, tray=10, beams=tuple(map(Beam, ends[::2], ends[1::2])))


@cache
def blind_boards(count=150):
    random, boards = Random(1), []
    while len(boards) < count:
        board = drawn(random)
        shortest = studio.solve(board, limit=1).answers
        if (
            shortest
            and shortest[0]
            and studio.solve(board := replace(board, tray=len(shortest[0]))).verdict == "unique"
        ):
            boards.append(board)
    return boards


@cache
def generated(day, count=30):
    return [generate(Order(replace(WEEK[day], band=ANY, guessing=True), f"{day} {n}"))[0] for n in range(count)]


def samples():
    return [*blind_boards(), *RARE, *generated(5), *generated(6)]


@cache
def rated():
    return [(board, studio.rate(board)) for board in samples()]
