"""Unique boards to reason through."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import studio
from studio.core.geometry import Port, Side, ports
from studio.core.recipe import Band, Order
from studio.games.beamzag.board import Beam, BeamzagBoard
from studio.games.beamzag.generator.generating import generate
from studio.games.beamzag.week import WEEK

ANY = Band(0, 1000)
LABELLED = [json.loads(line) for line in Path(__file__).with_name("labelled.jsonl").read_text("utf-8").splitlines()]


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
    return [
        generate(Order(replace(WEEK[day], band=ANY, guessing=True), f"{day} {n}", score_only=True))[0]
        for n in range(count)
    ]


# The obvious sketch means one twin to take the gem, but that twin hits the wall and the other lights it.
STOPPED_TWIN = BeamzagBoard(
    grid=("...", "...", "..#", ".*.", "..."),
    tray=5,
    beams=(Beam(Port(Side.RIGHT, 1), Port(Side.BOTTOM, 1)), Beam(Port(Side.LEFT, 1), Port(Side.RIGHT, 5))),
)


def samples():
    return [
        *blind_boards(),
        STOPPED_TWIN,
        *(studio.loads(case["board"]) for case in LABELLED),
        *generated(5, 90),
        *generated(6, 60),
    ]


@cache
def rated():
    return [(board, studio.rate(board)) for board in samples()]
