"""Rating a Beamzag board, with its proof. Steps are put into words only when they are read."""

from collections.abc import Iterator

import studio
from benchmarks.measure import Row, generated, spread, timed
from studio.games.beamzag.week import WEEK


def run() -> Iterator[Row]:
    for name, recipe, aim in (("Saturday", WEEK[5], "median 20 ms"), ("Sunday", WEEK[6], "")):
        boards = generated("beamzag", recipe, 61)
        yield Row(f"Rating, {name}", spread(timed(studio.rate, boards)), aim=aim)
        yield Row(
            f"The same with every step and case, {name}", spread(timed(lambda b: [*studio.rate(b).steps], boards))
        )
