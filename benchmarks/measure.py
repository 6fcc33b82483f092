"""What the benchmarks share: a row of the table, timing, and generated boards."""

import time
from collections.abc import Callable, Iterable, Sequence
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

from studio.core.board import Board
from studio.core.recipe import Order, Recipe
from studio.games import GAMES

T = TypeVar("T")


class Row(NamedTuple):
    what: str
    studio: str
    beside: str = ""
    aim: str = ""


def generated(game: str, recipe: Recipe, count: int) -> list[Board]:
    """Unique boards from the studio's generator, the same on every run."""
    return [GAMES[game].generator.generate(Order(recipe, f"benchmark {number}"))[0] for number in range(count)]


def timed(call: Callable[[T], object], inputs: Sequence[T]) -> list[float]:
    """The seconds that each input takes, seen once. The first only warms up, and is left out."""
    seconds = []
    for each in inputs:
        start = time.perf_counter()
        call(each)
        seconds.append(time.perf_counter() - start)
    return seconds[1:]


def duration(seconds: float) -> str:
    figure, unit = (seconds, "s") if seconds >= 1 else (seconds * 1000, "ms")
    return f"{figure:.0f} {unit}" if figure >= 10 else f"{figure:#.2g} {unit}"


def spread(seconds: Sequence[float]) -> str:
    return f"{duration(median(seconds))}, p95 {duration(quantiles(seconds, n=20, method='inclusive')[-1])}"


def against(peer: str, ours: Iterable[float], theirs: Sequence[float]) -> str:
    """A peer's median time, and the median over boards of its time divided by the studio's."""
    ratio = median(slow / fast for fast, slow in zip(ours, theirs, strict=False))
    return f"{peer} {duration(median(theirs))} ({ratio:,.{0 if ratio >= 10 else 1}f}×)"
