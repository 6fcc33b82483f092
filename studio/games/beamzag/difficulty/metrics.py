"""The figures of `model.METRICS`."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, log2

from studio.core.board import EMPTY
from studio.core.geometry import Cell
from studio.core.rating import Step
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.games.beamzag.beams import Path, par
from studio.games.beamzag.board import GEM, MIRRORS, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.ladder import HEIGHT, Advance
from studio.games.beamzag.difficulty.position import Position
from studio.games.beamzag.solver.packed import PackedBoard

Metrics = dict[str, float]

_MOST_MISSES = 50  # counted for each gem, and for the extra mirror
# Steps for each of those searches. Daily boards need far fewer; on a huge one the counts are lower bounds.
_EFFORT = 400_000


def structure(board: BeamzagBoard, paths: Sequence[Path]) -> Metrics:
    """What can be measured from a board with its answer laid."""
    visits = Counter(cell for path in paths for cell in path.cells)
    sockets = [beam.socket.outside(board.size) for beam in board.beams]
    return {
        "rows": board.size[0],
        "columns": board.size[1],
        "mirrors": board.tray,
        "gems": len(board.holding(GEM)),
        "walls": len(board.holding(WALL)),
        "route_length": visits.total(),
        "par": par(board.intended),
        "crossings": sum(count > 1 and board[cell] not in MIRRORS for cell, count in visits.items()),
        "turns_away": sum(_turns_away(board, path, socket) for path, socket in zip(paths, sockets, strict=True)),
    }


def _turns_away(board: BeamzagBoard, path: Path, socket: Cell) -> int:
    def distance(cell: Cell) -> int:
        return abs(cell[0] - socket[0]) + abs(cell[1] - socket[1])

    pairs = zip(path.cells, path.cells[1:], strict=False)
    return sum(board[cell] in MIRRORS and distance(onward) > distance(cell) for cell, onward in pairs)


def reasoning(advances: Sequence[Advance], steps: Sequence[Step]) -> Metrics:
    rungs = Counter(step.rung for step in steps)
    tries = sum(advance.refutation.tries for advance in advances)
    return {
        "hardest_rung": max(HEIGHT[rung] for rung in rungs),
        **{f"steps_{rung}": rungs[rung] for rung in HEIGHT},
        "choice_bits": fsum(log2(advance.choices) for advance in advances),
        "lookahead": fsum(log2(1 + (advance.choices - 1) * (advance.position.turns - 1)) for advance in advances),
        "refutation_effort": tries,
        "refutation_bits": log2(1 + tries),
        "refutation_depth": max(advance.refutation.depth for advance in advances),
        "openings": fsum(advance.openings for advance in advances) / len(advances),
        "bottlenecks": sum(advance.openings == 1 for advance in advances),
    }


def twin_interplay(opening: Position, paths: Sequence[Path]) -> int:
    if len(paths) == 1:
        return 0
    contested = opening.reach()[1][:, opening.gems[:, 0]].all(axis=0)
    return len(set(paths[0].cells) & set(paths[1].cells)) + int(contested.sum())


def near_misses(board: BeamzagBoard, watch: Watch) -> Metrics:
    """A route misses just one gem if it wins with a wall in that gem's place."""
    sketch = PackedBoard.of(board)

    def count(changed: PackedBoard) -> int:
        found = changed.search(_MOST_MISSES, keep=0, effort=_EFFORT, watch=watch).found
        watch.check()
        return found

    gem = sum(count(sketch.painted(cell, WALL)) for cell in board.holding(GEM))
    mirror = max(count(sketch._replace(tray=board.tray + 1)) - 1, 0)
    return {"near_misses_gem": gem, "near_misses_mirror": mirror, "near_miss_bits": log2(1 + gem + mirror)}


def clutter(board: BeamzagBoard, watch: Watch) -> int:
    sketch, idle = PackedBoard.of(board), 0
    for cell in board.holding(GEM + WALL):
        idle += sketch.painted(cell, EMPTY).search(keep=0, effort=_EFFORT, watch=watch).verdict is Verdict.UNIQUE
        watch.check()
    return idle
