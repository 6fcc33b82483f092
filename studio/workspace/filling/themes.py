"""Find out once, for each weekday, whether its row can hold a theme, so that no week waits for the same refusal."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from studio.core.errors import Refused
from studio.core.game import AnyGame
from studio.core.recipe import ANY_SCORE, WEEKDAYS, Band, Order
from studio.core.watch import Watch
from studio.workspace.filling.orders import Theme, banded, make
from studio.workspace.series.settings import Settings

_SAMPLE = 4


class WeekOrders(NamedTuple):
    orders: tuple[Order, ...]  # Monday first
    off_theme: dict[int, str]  # for each weekday that gets ordinary boards, why


def week_orders(settings: Settings, theme: Theme, seed: str, weekdays: Collection[int], watch: Watch) -> WeekOrders:
    """Only the `weekdays` are tried. A motif or a deduction can give way; anything else raises `Refused`."""
    theme.check(settings.game)
    orders, off_theme = [theme.order(recipe, seed, settings.weights) for recipe in settings.week], {}
    for day in sorted(weekdays) if theme.moves_scores else ():
        watch.report(f"Trying the theme on a {WEEKDAYS[day]}")
        try:
            orders[day] = _with_reachable_band(settings.game, orders[day], watch.muted())
        except Refused as refusal:
            if not (theme.rung or theme.motif):
                raise Refused(f"No board for a {WEEKDAYS[day]}. {refusal}") from None
            plain = replace(theme, rung=None, motif=None)
            orders[day], off_theme[day] = week_orders(settings, plain, seed, [day], watch).orders[day], str(refusal)
    return WeekOrders(tuple(orders), off_theme)


def _with_reachable_band(game: AnyGame, order: Order, watch: Watch) -> Order:
    """Where the theme's boards miss the row's band, the band is stretched to take in the nearer half of them."""
    scores: list[float] = []
    (low, high), trial = order.recipe.band, banded(order, ANY_SCORE)
    scores.append(make(game, trial, watch).score)
    with suppress(Refused):
        while len(scores) < _SAMPLE and not order.recipe.band.holds(scores[-1]):
            scores.append(make(game, replace(trial, seed=f"{order.seed} {len(scores)}"), watch).score)
    if order.recipe.band.holds(scores[-1]):
        return order
    return banded(order, Band(min(low, median(scores)), max(high, median(scores))))
