"""What a row of the weekday table would give, before it is saved."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from math import ceil, floor, sqrt
from statistics import fmean, pvariance, quantiles
from typing import NamedTuple

from studio.core.game import AnyGame
from studio.core.geometry import LARGEST_SIDE
from studio.core.rating import Weights
from studio.core.recipe import ANY_SCORE, WEEKDAYS, Band, Order, Recipe
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.workspace.filling.orders import Candidate
from studio.workspace.filling.search import search, while_found
from studio.workspace.rules import REST_WEEKS

BOARDS = 24
_WEEKS_A_YEAR = 52
_LONG_ENOUGH = 3 * _WEEKS_A_YEAR


class WeekdaySample(NamedTuple):
    boards: Sequence[Candidate]  # easiest first, made with no band

    @property
    def scores(self) -> list[float]:
        return [each.score for each in self.boards]

    @property
    def interests(self) -> list[float]:
        return [each.rating.interest for each in self.boards]

    @property
    def band(self) -> Band:
        return band_of(self.scores)


def sample(game: AnyGame, recipe: Recipe, weights: Weights | None, watch: Watch, count: int = BOARDS) -> WeekdaySample:
    """Make boards for a row with no band. The same row gives the same sample. Raises `Refused` if it has no boards."""
    order, made = Order(replace(recipe, band=ANY_SCORE), "sample", weights=weights), []
    watch.report("Sampling boards", 0)
    for candidate in islice(while_found(search(game, [order], watch)), count):
        made.append(candidate)
        watch.report(f"Sampled {len(made)} of {count} boards", len(made) / count)
    return WeekdaySample(sorted(made, key=lambda each: each.score))


def band_of(scores: Sequence[float]) -> Band:
    """Return the band from the scores' 5th to their 95th percentile, widened to the nearest half point."""
    low, *_, high = quantiles(scores, n=20, method="inclusive") if len(scores) > 1 else [*scores, *scores]
    return Band(floor(2 * low) / 2, ceil(2 * high) / 2)


def compared(
    day: int, old: WeekdaySample, new: WeekdaySample, before: WeekdaySample | None, after: WeekdaySample | None
) -> str:
    """Say how a changed row compares with the saved one, and with the days `before` and `after` it in the rise."""
    hard = ("Easier than", "About as hard as", "Harder than")[1 + _difference(new.scores, old.scores)]
    interesting = ("less", "about as", "more")[1 + _difference(new.interests, old.interests)]
    text = f"{hard} the saved {WEEKDAYS[day]}, and {interesting} interesting."
    places, faults = [], []
    for other, neighbour, wanted, word in ((day - 1, before, 1, "harder"), (day + 1, after, -1, "easier")):
        if neighbour and _difference(new.scores, neighbour.scores) == wanted:
            places.append(f"{word} than {WEEKDAYS[other]}")
        elif neighbour:
            faults.append(f"not clearly {word} than {WEEKDAYS[other]}")
    if faults:
        return f"{text} It is {', but '.join([*places, listed(faults)])}."
    return f"{text} It is {listed(places)}, so the week still rises." if places else text


def _difference(one: Sequence[float], other: Sequence[float]) -> int:
    """Return 1 if the first sample's mean is higher by more than two standard errors, -1 if lower, and else 0."""
    gap = fmean(one) - fmean(other)
    error = sqrt(pvariance(one) / len(one) + pvariance(other) / len(other))
    return 0 if abs(gap) <= 2 * error else 1 if gap > 0 else -1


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
    """Work out how long a weekday's routes will last. Return None if routes may recur, or are too many to count."""
    recipe, pieces = week[day], game.options[0]
    if (routes := game.generator.route_count(recipe)) is None:
        return None
    sharing = sum((sorted(each.size), each.options) == (sorted(recipe.size), recipe.options) for each in week)
    larger = replace(recipe, size=(recipe.size[0] + 1, recipe.size[1] + 1))
    fuller = replace(recipe, options={**recipe.options, pieces.name: recipe.options[pieces.name] + 1})
    remedies = [("{}×{}".format(*larger.size), larger)] if max(larger.size) <= LARGEST_SIDE else []
    remedies += [(f"one more {game.piece}", fuller)]
    gains = [f"{name} gives {game.generator.route_count(each) or 'hundreds more'}" for name, each in remedies]
    remedy = "; ".join(gains)
    return RouteLife(routes, routes // sharing, f"{remedy[0].upper()}{remedy[1:]}.")
