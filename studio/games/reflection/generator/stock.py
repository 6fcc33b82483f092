"""Random stocks and layouts, for the generator and for matches."""

from random import Random

from studio.core.board import EMPTY, check_size, empty_grid, overlaid
from studio.core.errors import Refused
from studio.core.geometry import cells
from studio.core.recipe import Recipe
from studio.core.words import counted
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.pieces import (
    ANGLED,
    CORNERS,
    DOUBLE,
    HOLE,
    LARGEST_STOCK,
    SQUARE,
    WARP,
    as_stock,
    stock_words,
    without,
)

_MATCH_SIDES, _MATCH_PIECES = range(4, 13), range(3, 31)


def check_room(recipe: Recipe) -> None:
    (height, width), pieces = recipe.size, recipe.options["pieces"]
    check_size(recipe.size)
    if not 1 <= pieces <= LARGEST_STOCK:
        raise Refused(f"A stock of {pieces} cannot be drawn: the limit is 1 to {LARGEST_STOCK}.")
    if pieces > (room := height * width - 2 * recipe.options["warps"]):
        raise Refused(f"{pieces} pieces do not fit on a {height}×{width} grid with {counted(room, 'free cell')}.")


def _random_stock(recipe: Recipe, random: Random) -> str:
    """Draw a stock that is at least half angled mirrors, with one of each extra kind if there is room."""
    pieces = recipe.options["pieces"]
    extras = [kinds for option, kinds in (("holes", HOLE), ("corners", CORNERS)) if recipe.options[option]]
    kinds = (extras + [ANGLED] * ((pieces + 1) // 2))[:pieces]
    kinds += random.choices([ANGLED, DOUBLE, DOUBLE, DOUBLE, SQUARE, *extras], k=pieces - len(kinds))
    return as_stock(map(random.choice, kinds))


def rest_of_stock(sketch: ReflectionBoard, recipe: Recipe, random: Random) -> str:
    """Return the pieces still to lay: what a fixed stock has left, or else random ones up to the recipe's number."""
    if sketch.fixed_stock:
        if over := without(sketch.laid, sketch.fixed_stock):
            raise Refused(f"The given pieces are {stock_words(over)} more than the fixed stock.")
        return without(sketch.fixed_stock, sketch.laid)
    if (wanted := recipe.options["pieces"] - len(sketch.laid)) < 0:
        raise Refused(f"{len(sketch.laid)} pieces are given, and the stock is only {recipe.options['pieces']}.")
    return "".join(random.sample(without(_random_stock(recipe, random), sketch.laid), wanted))


def random_warps(recipe: Recipe, random: Random) -> ReflectionBoard:
    """Return an empty board with any warps that the recipe asks for. They never share a row or a column."""
    grid = empty_grid(recipe.size)
    if recipe.options["warps"]:
        one = random.choice(cells(recipe.size))
        other = random.choice([cell for cell in cells(recipe.size) if cell[0] != one[0] and cell[1] != one[1]])
        grid = overlaid(grid, [(*one, WARP), (*other, WARP)])
    return ReflectionBoard(grid=grid)


def random_layout(recipe: Recipe, random: Random) -> ReflectionBoard:
    bare, stock = random_warps(recipe, random), _random_stock(recipe, random)
    places = random.sample(bare.holding(EMPTY), len(stock))
    return ReflectionBoard(grid=overlaid(bare.grid, [(*cell, g) for cell, g in zip(places, stock, strict=True)]))


def match_board(recipe: Recipe, seed: str) -> ReflectionBoard:
    (height, width), pieces = recipe.size, recipe.options["pieces"]
    if height not in _MATCH_SIDES or width not in _MATCH_SIDES:
        raise Refused(f"A match is played on a grid from 4×4 to 12×12, not {height}×{width}.")
    if pieces not in _MATCH_PIECES:
        raise Refused(f"A match is played with 3 to 30 pieces, not {pieces}.")
    check_room(recipe)
    random = Random(seed)
    return ReflectionBoard(grid=random_warps(recipe, random).grid, fixed_stock=_random_stock(recipe, random))
