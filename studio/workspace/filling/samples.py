"""What a row of the weekday table would give, before it is saved."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, floor
from statistics import quantiles
from typing import NamedTuple

from studio.core.game import AnyGame
from studio.core.geometry import LARGEST_SIDE
from studio.core.rating import Weights
from studio.core.recipe import ANY_SCORE, Band, Order, Recipe
from studio.core.watch import Watch
from studio.core.words import counted
from studio.workspace.filling.orders import Candidate, make
from studio.workspace.rules import REST_WEEKS

BOARDS = 24
_WEEKS_A_YEAR = 52
_LONG_ENOUGH = 3 * _WEEKS_A_YEAR


class WeekdaySample(NamedTuple):
    boards: Sequence[Candidate]  # easiest first, made with no band

    @property
    def band(self) -> Band:
        return band_of([each.score for each in self.boards])


def sample(game: AnyGame, recipe: Recipe, weights: Weights | None, watch: Watch, count: int = BOARDS) -> WeekdaySample:
    """The same row gives the same sample. Raises `Refused` if the row has no boards."""
    made = []
    for number in range(count):
        watch.report(f"Sampling board {number + 1} of {count}", number / count)
        order = Order(replace(recipe, band=ANY_SCORE), f"sample {number}", weights=weights)
        made.append(make(game, order, watch.muted()))
    return WeekdaySample(sorted(made, key=lambda each: each.score))


def band_of(scores: Sequence[float]) -> Band:
    """From the 5th to the 95th percentile, widened to the nearest half point."""
    low, *_, high = quantiles(scores, n=20, method="inclusive")
    return Band(floor(2 * low) / 2, ceil(2 * high) / 2)


class RouteLife(NamedTuple):
    routes: int
    weeks: int  # until every route has been used, by all the weekdays that share the row
    remedy: str

    @property
    def short(self) -> bool:
        return self.weeks < _LONG_ENOUGH

    @property
    def brief(self) -> str:
        years = round(self.weeks / _WEEKS_A_YEAR)
        span = "about a year" if years == 1 else f"about {years} years"
        return (
            f"Its {counted(self.routes, 'route')} run out in {span if self.weeks > 44 else counted(self.weeks, 'week')}"
        )

    def __str__(self) -> str:
        rested = self.weeks >= REST_WEEKS
        return f"{self.brief}, and then {'come back' if rested else 'filling stops'}. {self.remedy}"


def route_life(game: AnyGame, week: Sequence[Recipe], day: int) -> RouteLife | None:
    """None where routes may recur, or are too many to count."""
    recipe, pieces = week[day], game.options[0]
    if (routes := game.generator.route_count(recipe)) is None:
        return None
    sharing = sum((sorted(each.size), each.options) == (sorted(recipe.size), recipe.options) for each in week)
    larger = replace(recipe, size=(recipe.size[0] + 1, recipe.size[1] + 1))
    fuller = replace(recipe, options={**recipe.options, pieces.name: recipe.options[pieces.name] + 1})
    remedies = [("{}×{}".format(*larger.size), larger)] * (max(larger.size) <= LARGEST_SIDE)
    remedies += [(f"one more {game.piece}", fuller)]
    gains = [f"{name} gives {game.generator.route_count(each) or 'hundreds more'}" for name, each in remedies]
    remedy = "; ".join(gains)
    return RouteLife(routes, routes // sharing, f"{remedy[0].upper()}{remedy[1:]}.")
