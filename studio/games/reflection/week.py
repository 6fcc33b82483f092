"""The default weekday table, and what a recipe can set."""

from studio.core.recipe import Band, Option, Recipe
from studio.games.reflection.pieces import LARGEST_STOCK

OPTIONS = (
    Option("pieces", "Pieces", 1, LARGEST_STOCK),
    Option("holes", "Black holes", 0, 1),
    Option("warps", "Warps", 0, 1),
    Option("corners", "Corner mirrors", 0, 1),
)

# The bands hold about nine in ten fair boards (`scripts/derive_bands.py reflection`).
WEEK = tuple(
    Recipe((side, side), {"pieces": pieces, "holes": 0, "warps": 0, "corners": 0}, Band(low, high))
    for side, pieces, low, high in (
        (4, 4, 5.0, 8.5),
        (5, 5, 7.0, 11.0),
        (6, 6, 8.5, 14.0),
        (7, 8, 11.5, 18.0),
        (8, 10, 14.0, 21.5),
        (9, 12, 16.5, 25.0),
        (10, 14, 19.5, 28.0),
    )
)
