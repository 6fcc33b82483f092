"""The figures of `model.METRICS`."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, log2

from studio.core.board import EMPTY, Answer
from studio.core.geometry import Cell
from studio.core.verdict import KEPT_ANSWERS, Verdict
from studio.core.watch import Watch
from studio.games.beamzag.beams import Path, par
from studio.games.beamzag.board import GEM, MIRRORS, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.counting import Work
from studio.games.beamzag.difficulty.faults import GEM_TOO_FAR, fault
from studio.games.beamzag.difficulty.position import DARK, Position
from studio.games.beamzag.difficulty.reasoning import Deduction, bound_ports
from studio.games.beamzag.difficulty.rungs import HEIGHT
from studio.games.beamzag.difficulty.upright import turned_upright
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


def rungs(board: BeamzagBoard, told: Sequence[Deduction]) -> Counter[str]:
    """The steps on each rung. A walkthrough opens with the ports' lines, and for twins with their parity."""
    opening = Counter(ends=len(bound_ports(board)), count=len(board.beams) - 1)
    return opening + Counter(str(deduction.rung) for deduction in told)


def reasoning(board: BeamzagBoard, told: Sequence[Deduction]) -> Metrics:
    steps, tries = rungs(board, told), sum(deduction.tries for deduction in told)
    moves = [deduction for deduction in told if not deduction.is_only_line]
    return {
        "hardest_rung": max(HEIGHT[rung] for rung in steps),
        **{f"steps_{rung}": steps[rung] for rung in HEIGHT},
        "guesses": steps["trial"],
        "crux": max(deduction.effort for deduction in told),
        "choice_bits": fsum(log2(move.choices) for move in moves),
        "lookahead": fsum(move.lookahead for move in moves),
        "refutation_effort": tries,
        "refutation_bits": log2(1 + tries),
        "refutation_depth": max(move.depth for move in moves),
        "openings": fsum(move.openings for move in moves) / len(moves),
        "bottlenecks": sum(move.openings == 1 for move in moves),
    }


def twin_interplay(start: Position, work: Work, paths: Sequence[Path]) -> int:
    if len(paths) == 1:
        return 0
    fault(start, work, GEM_TOO_FAR, left := int(start["turns"]))  # it counts each beam's trip through each dark gem
    affordable = work["cost"][: (start["squares"] == DARK).sum()] + work["least"][::-1] <= left
    return len(set(paths[0].cells) & set(paths[1].cells)) + int(affordable.all(axis=1).sum())


def near_misses(board: BeamzagBoard, watch: Watch, upright: bool = False) -> Metrics:
    """A route misses just one gem if it wins with a wall in that gem's place."""
    packed = PackedBoard.of(board)
    changed = [*(packed.painted(cell, WALL) for cell in board.holding(GEM)), packed._replace(tray=board.tray + 1)]
    searches = []
    for each in changed:
        searches.append(found := each.search(_MOST_MISSES, keep=0, effort=_EFFORT, watch=watch))
        watch.check()
        # A search that runs out of effort finds the same in every copy only if it is always given the same one.
        if not upright and not found.finished and found.found < _MOST_MISSES:
            return near_misses(turned_upright(board), watch, True)
    *gems, longer = searches
    gem, mirror = sum(each.found for each in gems), max(longer.found - 1, 0)
    return {
        "near_misses_gem": gem,
        "near_misses_mirror": mirror,
        "near_miss_bits": log2(1 + gem + mirror),
        "decoys": sum(each.verdict is Verdict.SHORTCUT for each in gems) if len(gems) > 1 else 0,
    }


def past_walls(board: BeamzagBoard, watch: Watch) -> dict[Cell, list[Answer]]:
    """For each wall, the other answers that there would be without it, shortest first."""
    packed, answer, rivals = PackedBoard.of(board), board.intended, {}
    for wall in board.holding(WALL):
        found = packed.painted(wall, EMPTY).search(KEPT_ANSWERS, effort=_EFFORT, watch=watch)
        watch.check()
        if found.verdict is not Verdict.UNIQUE:
            rivals[wall] = [rival for rival in found.answers if rival != answer]
    return rivals


def clutter(board: BeamzagBoard, needed_walls: int, watch: Watch) -> int:
    packed, idle = PackedBoard.of(board), len(board.holding(WALL)) - needed_walls
    for cell in board.holding(GEM):
        idle += packed.painted(cell, EMPTY).search(keep=0, effort=_EFFORT, watch=watch).verdict is Verdict.UNIQUE
        watch.check()
    return idle
