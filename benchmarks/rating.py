"""Rating a Beamzag board, with its proof and its walkthrough."""

from collections.abc import Iterator

import studio
from benchmarks.measure import Row, generated, spread, timed
from studio.games.beamzag.week import WEEK


def run() -> Iterator[Row]:
    for name, recipe, aim in (("Saturday", WEEK[5], "median 20 ms"), ("Sunday", WEEK[6], "")):
        yield Row(f"Rating, {name}", spread(timed(studio.rate, generated("beamzag", recipe, 61))), aim=aim)
