"""A puzzle's grade, for a player who has no weekday to go by."""

from bisect import bisect

from studio.core.recipe import Band
from studio.workspace.series.settings import Settings

GRADES = ("Gentle", "Easy", "Medium", "Hard", "Expert")
_LAST_DAYS = (0, 1, 3, 4)  # of each grade but the last: Monday, Tuesday, Thursday and Friday


def grade_bands(settings: Settings) -> list[Band]:
    """Return the range of scores of each grade.

    They follow the game's own week, unless adopted weights have changed the scale.
    """
    bands = [recipe.band for recipe in (settings.week if settings.weights else settings.game.week)]
    middles = sorted((low + high) / 2 for low, high in bands)
    ends = [min(bands)[0], *((middles[day] + middles[day + 1]) / 2 for day in _LAST_DAYS), max(b.high for b in bands)]
    return [Band(*ends[index : index + 2]) for index in range(len(GRADES))]


def grade_of(settings: Settings, score: float) -> int:
    """Return a score's grade, counting from 1."""
    return bisect([band.low for band in grade_bands(settings)[1:]], score) + 1
