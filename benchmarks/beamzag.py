"""Beamzag proofs through the public call, beside CP-SAT and CaDiCaL."""

from collections.abc import Callable, Iterator
from math import inf

import studio
from benchmarks.measure import Row, against, generated, spread, timed
from studio.beamzag.week import WEEK
from studio.core.recipe import Band, Recipe

LARGE = Recipe((12, 12), {"mirrors": 12, "lasers": 1}, Band(0, inf))
# What, its recipe, how many boards the studio and the peers are timed on, and the aim.
SETS = (
    ("Saturday", WEEK[5], 60, 30, "300× CP-SAT"),
    ("Sunday", WEEK[6], 60, 30, "300× CP-SAT"),
    ("12×12, 12 mirrors", LARGE, 8, 3, ""),
)


def run() -> Iterator[Row]:
    from benchmarks.beamzag_peers import cadical, cp_sat

    for name, recipe, count, shared, aim in SETS:
        boards = generated("beamzag", recipe, count + 1)
        ours = timed(_proving(lambda board: studio.solve(board).count), boards)
        peers = {"CP-SAT": cp_sat, "CaDiCaL": cadical}
        beside = [against(peer, ours, timed(_proving(call), boards[: shared + 1])) for peer, call in peers.items()]
        yield Row(f"Beamzag proof, {name}", spread(ours), "; ".join(beside), aim)


def _proving(count: Callable[..., int]) -> Callable[[object], None]:
    def prove(board: object) -> None:
        if (found := count(board)) != 1:
            raise SystemExit(f"{count.__name__} counts {found} answers on a unique board: {board}")

    return prove
