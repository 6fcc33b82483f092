"""The default weekday table, and what a recipe can set."""

from studio.core.recipe import Band, Option, Recipe
from studio.games.reflection.pieces import LARGEST_STOCK

OPTIONS = (
    Option("pieces", "Pieces", 1, LARGEST_STOCK),
    Option("holes", "Black holes", 0, 1),
    Option("warps", "Warps", 0, 1),
    Option("corners", "Corner mirrors", 0, 1),
)

# The bands are what `scripts/derive_bands.py reflection` prints.
WEEK = tuple(
    Recipe((side, side), {"pieces": pieces, "holes": 0, "warps": 0, "corners": 0}, Band(low, high))
    for side, pieces, low, high in (
        (4, 4, 5.0, 8.0),
        (5, 5, 7.0, 10.5),
        (6, 6, 8.5, 12.5),
        (7, 8, 11.0, 18.5),
        (8, 10, 14.0, 27.5),
        (9, 12, 16.0, 44.5),
        (10, 14, 19.0, 77.0),
    )
)
