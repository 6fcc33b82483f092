"""The default weekday table, and what a recipe can set."""

from studio.beamzag.board import LARGEST_TRAY
from studio.core.recipe import Band, Option, Recipe

OPTIONS = (Option("mirrors", "Mirrors", 1, LARGEST_TRAY), Option("lasers", "Lasers", 1, 2))
WISHES = (Option("gems", "Gems", 1, 40), Option("walls", "Walls", 0, 100))

WEEK = tuple(
    Recipe((side, side), {"mirrors": mirrors, "lasers": lasers}, Band(low, high))
    for side, mirrors, lasers, low, high in (
        (5, 2, 1, 0, 100),
        (6, 3, 1, 0, 100),
        (6, 4, 1, 0, 100),
        (7, 4, 1, 0, 100),
        (7, 5, 1, 0, 100),
        (8, 6, 1, 0, 100),
        (8, 6, 2, 0, 100),
    )
)
