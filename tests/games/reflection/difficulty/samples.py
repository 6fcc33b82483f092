"""Seeded random boards of every kind of piece, and the ratings of those that are unique."""

from functools import cache
from random import Random

import studio
from tests.games.reflection.literal import COMMON, EVERY_KIND, scattered


@cache
def random_boards():
    random = Random(8)
    sizes = [(random.randint(4, 10), random.randint(4, 10)) for _ in range(150)]
    return [
        scattered(random, size, sum(size) * 3 // 4, random.choice([COMMON, EVERY_KIND]), warps=number % 3 == 0)
        for number, size in enumerate(sizes)
    ]


@cache
def rated():
    return [(board, studio.rate(board.puzzle)) for board in random_boards() if studio.solve(board).verdict == "unique"]
