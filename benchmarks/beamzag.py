"""Beamzag proofs through the public call, beside CP-SAT and CaDiCaL."""

from collections.abc import Callable, Iterator, Mapping
from math import inf

import studio
from benchmarks.measure import Row, against, generated, spread, timed
from studio.core.board import Board
from studio.core.recipe import Band, Recipe
from studio.games.beamzag.solver.recount import recount
from studio.games.beamzag.week import WEEK

LARGE = Recipe((12, 12), {"mirrors": 12, "lasers": 1}, Band(0, inf))
_BOARDS, _BOARDS_FOR_PEERS, _LARGE_BOARDS = 60, 20, 5


def run() -> Iterator[Row]:
    from benchmarks.beamzag_peers import cadical, cp_sat

    for name, recipe in (("Saturday", WEEK[5]), ("Sunday", WEEK[6])):
        boards = generated("beamzag", recipe, _BOARDS + 1)
        yield _race(name, boards, {"CP-SAT": cp_sat, "CaDiCaL": cadical}, "300× CP-SAT")
    # The general solvers are too slow at this size to run each time.
    boards = generated("beamzag", LARGE, _LARGE_BOARDS + 1)
    yield _race("12×12, 12 mirrors", boards, {"The export's plain solver": lambda board: recount(board).count})


def _race(name: str, boards: list[Board], peers: Mapping[str, Callable[..., int]], aim: str = "") -> Row:
    ours, shared = timed(_proving(lambda board: studio.solve(board).count), boards), boards[: _BOARDS_FOR_PEERS + 1]
    beside = [against(peer, ours, timed(_proving(count), shared)) for peer, count in peers.items()]
    return Row(f"Beamzag proof, {name}", spread(ours), "; ".join(beside), aim)


def _proving(count: Callable[..., int]) -> Callable[[object], None]:
    def prove(board: object) -> None:
        if (found := count(board)) != 1:
            raise SystemExit(f"{count.__name__} counts {found} answers on a unique board: {board}")

    return prove
