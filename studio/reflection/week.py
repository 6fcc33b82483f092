"""The default weekday table, and what a recipe can set."""

from studio.core.recipe import Band, Option, Recipe
from studio.reflection.pieces import LARGEST_STOCK

OPTIONS = (
    Option("pieces", "Pieces", 1, LARGEST_STOCK),
    Option("holes", "Black holes", 0, 1),
    Option("warps", "Warps", 0, 1),
    Option("corners", "Corner mirrors", 0, 1),
)

WEEK = tuple(
    Recipe((side, side), {"pieces": pieces, "holes": 0, "warps": 0, "corners": 0}, Band(low, high))
    for side, pieces, low, high in (
        (4, 4, 0, 1000),
        (5, 5, 0, 1000),
        (6, 6, 0, 1000),
        (7, 8, 0, 1000),
        (8, 10, 0, 1000),
        (9, 12, 0, 1000),
        (10, 14, 0, 1000),
    )
)
