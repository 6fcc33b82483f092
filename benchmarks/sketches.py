"""The wait for the first completion of a few sketches, and for the last."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.measure import Row, duration
from studio.core.game import Request
from studio.core.recipe import Recipe
from studio.core.watch import Watch
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.editing import blank
from studio.games.beamzag.game import BEAMZAG
from studio.games.beamzag.week import WEEK

_SEEDS = 5
_HEART = "........ .xx..xx. x..xx..x x......x .x....x. ..x..x.. ...xx... ........"
_SKETCHES: tuple[tuple[str, str, Recipe | None], ...] = (
    ("three gems, Saturday", "........ .*...... ........ ........ ......*. ........ ...*.... ........", WEEK[5]),
    (
        "a heart of 8 gems, Saturday",
        "........ ........ ..*.*... .*.*.*.. ..*.*... ...*.... ........ ........",
        WEEK[5],
    ),
    ("a heart of walls, Sunday", _HEART.replace("x", "#"), WEEK[6]),
    ("a heart of 16 gems, any tray", _HEART.replace("x", "*"), None),
)


def run() -> Iterator[Row]:
    for name, rows, recipe in _SKETCHES:
        sketch = BeamzagBoard(grid=tuple(rows.split()), tray=6, beams=blank(WEEK[5]).beams)
        first, last, counts = zip(*[_waits(sketch, recipe, seed) for seed in range(_SEEDS + 1)][1:], strict=True)
        figures = f"{duration(median(first))}; all {median(counts)} in {duration(median(last))}"
        yield Row(f"First completion, {name}", figures, aim="1 s")


def _waits(sketch: BeamzagBoard, recipe: Recipe | None, seed: int) -> tuple[float, float, int]:
    request = Request(Watch(), frozenset(sketch.holding("*#")), recipe=recipe, seed=str(seed))
    start = time.perf_counter()
    times = [time.perf_counter() - start for _ in BEAMZAG.assistant.complete(sketch, request)]
    return times[0], times[-1], len(times)
