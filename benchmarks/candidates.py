"""Fair Beamzag boards, generated and rated on one core, beside one CP-SAT proof."""

from collections.abc import Iterator
from statistics import fmean, median

import studio
from benchmarks.measure import Row, duration, generated, timed
from studio.games.beamzag.week import WEEK

_BOARDS, _PROOFS = 300, 20


def run() -> Iterator[Row]:
    from benchmarks.beamzag_peers import cp_sat

    proof = median(timed(cp_sat, generated("beamzag", WEEK[5], _PROOFS + 1)))  # type: ignore[arg-type]
    for name, boards, aim in (
        ("Saturday", studio.generate("saturday", seed=0), "20 a CP-SAT proof"),
        ("Sunday", studio.generate("sunday", seed=0), ""),
        ("symmetric Saturday", studio.generate("saturday", seed=0, symmetry="half-turn"), ""),
    ):
        each = fmean(timed(next, [boards] * (_BOARDS + 1)))
        yield Row(f"Generating a fair {name}", duration(each), f"CP-SAT {duration(proof)} ({proof / each:.0f}×)", aim)
