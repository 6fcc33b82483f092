"""Boards for the tests, and a literal count that tries every layout with a tracer of its own."""

from itertools import combinations, permutations

from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Bounce

# The pairs of a cell's sides that each glyph joins.
JOINS = {".": "NS EW", "W": "NS EW", "/": "NW SE", "\\": "NE SW", "|": "NS", "=": "EW", "#": "", "O": ""}
JOINS |= {"L": "NE", "F": "SE", "7": "SW", "J": "NW"}
STEP = {"N": (-1, 0, "S"), "S": (1, 0, "N"), "E": (0, 1, "W"), "W": (0, -1, "E")}
COMMON, EVERY_KIND = "///\\\\\\||==#O", "//\\\\|=#OLF7J"


def layout(rows, **settings):
    return ReflectionBoard(grid=tuple(rows.split()), **settings)


def scattered(random, size, pieces, kinds=COMMON, warps=False):
    height, width = size
    flat = random.choices(kinds, k=pieces) + ["W", "W"] * warps
    flat += "." * (height * width - len(flat))
    random.shuffle(flat)
    grid = tuple("".join(flat[row * width : (row + 1) * width]) for row in range(height))
    return ReflectionBoard(grid=grid, bounce=random.choice(list(Bounce)))


def fired(held, size, row, column, side):
    """How a beam ends, and the cells that it crosses one way."""
    crossed, warps = 0, [cell for cell, glyph in held.items() if glyph == "W"]
    while 1 <= row <= size[0] and 1 <= column <= size[1]:
        crossed, glyph = crossed + 1, held.get((row, column), ".")
        way = next((pair for pair in JOINS[glyph].split() if side in pair), None)
        if way is None:
            return ("gray" if glyph == "O" else "yellow"), crossed
        if glyph == "W":
            crossed, (row, column) = crossed + 1, warps[warps[0] == (row, column)]
        down, right, side = STEP[way.replace(side, "")]
        row, column = row + down, column + right
    return "green", crossed


def starts(size):
    rows, columns = range(1, size[0] + 1), range(1, size[1] + 1)
    yield from ((1, column, "N") for column in columns)
    yield from ((row, size[1], "E") for row in rows)
    yield from ((size[0], column, "S") for column in columns)
    yield from ((row, 1, "W") for row in rows)


def every_answer(board):
    wanted = list(zip(starts(board.size), ((clue.colour, clue.depth) for clue in board.clues), strict=True))
    warps, free = dict.fromkeys(board.holding("W"), "W"), board.holding(board.GLYPHS.replace("W", ""))
    return {
        tuple((*cell, glyph) for cell, glyph in zip(cells, glyphs, strict=True))
        for number in range(len(board.stock) + 1)
        for glyphs in set(permutations(board.stock, number))
        for cells in combinations(free, number)
        if (held := warps | dict(zip(cells, glyphs, strict=True))) is not None
        and all(fired(held, board.size, *start) == clue for start, clue in wanted)
    }


def verdict_of(board, answers):
    if any(len(answer) < len(board.stock) for answer in answers):
        return "shortcut"
    return ("none", "unique", "multiple")[min(len(answers), 2)]
