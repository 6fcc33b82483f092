"""The default weekday table, and what a recipe can set."""

from studio.core.recipe import Band, Option, Recipe
from studio.games.beamzag.board import LARGEST_TRAY

OPTIONS = (Option("mirrors", "Mirrors", 1, LARGEST_TRAY), Option("lasers", "Lasers", 1, 2))
WISHES = (Option("gems", "Gems", 1, 40), Option("walls", "Walls", 0, 100))

# The bands are what scripts/derive_bands.py prints.
WEEK = tuple(
    Recipe((side, side), {"mirrors": mirrors, "lasers": lasers}, Band(low, high))
    for side, mirrors, lasers, low, high in (
        (5, 2, 1, 7.0, 10.5),
        (6, 3, 1, 11.0, 18.5),
        (6, 4, 1, 14.5, 21.0),
        (7, 4, 1, 16.0, 24.0),
        (7, 5, 1, 22.0, 32.0),
        (8, 6, 1, 26.0, 37.5),
        (8, 6, 2, 28.0, 38.0),
    )
)
