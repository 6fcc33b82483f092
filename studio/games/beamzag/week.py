"""The default weekday table, and what a recipe can set."""

from studio.core.recipe import Band, Option, Recipe
from studio.games.beamzag.board import LARGEST_TRAY

OPTIONS = (Option("mirrors", "Mirrors", 1, LARGEST_TRAY), Option("lasers", "Lasers", 1, 2))
WISHES = (Option("gems", "Gems", 1, 40), Option("walls", "Walls", 0, 100))

# The bands are what scripts/derive_bands.py prints.
WEEK = tuple(
    Recipe((side, side), {"mirrors": mirrors, "lasers": lasers}, Band(low, high))
    for side, mirrors, lasers, low, high in (
        (5, 2, 1, 3.5, 8.0),
        (6, 3, 1, 9.0, 14.0),
        (6, 4, 1, 12.0, 20.0),
        (7, 4, 1, 13.5, 21.5),
        (7, 5, 1, 17.0, 25.5),
        (8, 6, 1, 20.5, 30.0),
        (8, 6, 2, 23.5, 36.0),
    )
)
