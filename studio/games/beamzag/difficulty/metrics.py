"""The figures of `model.METRICS`."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise

from studio.core.board import EMPTY, Answer
from studio.core.geometry import Cell
from studio.core.verdict import KEPT_ANSWERS, Verdict
from studio.core.watch import Watch
from studio.games.beamzag.beams import par
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.knowledge import AXES, Knowledge
from studio.games.beamzag.difficulty.model import EFFORTS, RUNGS
from studio.games.beamzag.difficulty.player import Reasoning
from studio.games.beamzag.difficulty.routes import Route
from studio.games.beamzag.solver import squares
from studio.games.beamzag.solver.packed import PackedBoard

Metrics = dict[str, float]

# Steps for each search with a clue lifted. Daily boards need far fewer; on a huge one the counts are lower bounds.
_EFFORT = 400_000
_MOST_FALSE_LINES = 4  # a picture has many, and they do not make it so much harder


def of_the_solve(solved: BeamzagBoard, reasoning: Reasoning, route: Route) -> Metrics:
    """Return what can be measured from the player's tries and the answer, with no more search."""
    known, walls = reasoning.known, solved.holding(WALL)
    visits = Counter(square for path in route.paths for square, _ in path[1:-1])
    legs = [[path[0][1], *(heading for square, heading in path if square in route.mirrors)] for path in route.paths]
    return {
        "rows": solved.size[0],
        "columns": solved.size[1],
        "mirrors": solved.tray,
        "twin": len(route.paths) - 1,
        "gems": len(known.gems),
        "walls": len(walls),
        "route_length": visits.total(),
        "par": par(solved.answer),
        "tries": len(reasoning.tries),
        "guesses": reasoning.guesses,
        "u_turns": sum(
            one ^ other == squares.BACK for each in legs for one, other in zip(each, each[2:], strict=False)
        ),
        "false_lines": _false_lines(known, route),
        "crossings": sum(count > 1 and square not in route.mirrors for square, count in visits.items()),
        "loops": sum(len(path) - len(dict(path)) for path in route.paths),
        "shared_mirrors": len(route.shared),
        "turns_away": _turns_away(known, route),
        "reach": _reach(known, route),
    }


def _false_lines(known: Knowledge, route: Route) -> int:
    """Count the lines on which a gem lies with another gem or a port, and the light does not run between them."""
    false = set()
    for axis in AXES:
        along = {square for path in route.paths for square, heading in path if heading & squares.AXIS == axis}
        stops: dict[tuple[int, int], list[int]] = {}
        for gem in known.gems:
            stops.setdefault(known.line(gem, axis), []).append(gem)
        for port, heading in zip(known.ports, known.inward, strict=True):
            if heading & squares.AXIS == axis and (line := known.line(port + known.steps[heading], axis)) in stops:
                stops[line].append(port)
        for line, on_it in stops.items():
            for one, other in combinations(sorted(on_it), 2):
                between = range(one + known.steps[axis], other, known.steps[axis])
                gems = [square for square in (one, other) if square not in known.ports]
                if gems and (not along.issuperset(gems) or any(square in route.mirrors for square in between)):
                    false.add(line)
    return min(len(false), _MOST_FALSE_LINES)


def _turns_away(known: Knowledge, route: Route) -> int:
    def distance(one: int, other: int) -> int:
        return abs(one // known.width - other // known.width) + abs(one % known.width - other % known.width)

    return sum(
        square in route.mirrors and distance(onward, path[-1][0]) > distance(square, path[-1][0])
        for path in route.paths
        for (square, _), (onward, _) in pairwise(path)
    )


def _reach(known: Knowledge, route: Route) -> int:
    """Return the route's length with the empty rows and columns left out, so that padding a board adds nothing."""
    things = [*known.gems, *route.mirrors]
    rows, columns = {square // known.width for square in things}, {square % known.width for square in things}
    return sum(
        onward % known.width in columns if heading & squares.AXIS == 0 else onward // known.width in rows
        for path in route.paths
        for (_, heading), (onward, _) in pairwise(path)
    )


def of_the_steps(rungs: Sequence[str]) -> Metrics:
    hardest = max(rungs, key=list(RUNGS).index)
    counts = {f"steps_{rung}": rungs.count(rung) for rung in RUNGS}
    return {"hardest_rung": list(RUNGS).index(hardest) + 1, "crux": EFFORTS[hardest], **counts}


def past_walls(solved: BeamzagBoard, watch: Watch) -> dict[Cell, list[Answer]]:
    """Return, for each wall that is needed, the other answers that there would be without it, shortest first."""
    packed, answer, rivals = PackedBoard.of(solved), solved.answer, {}
    for wall in solved.holding(WALL):
        found = packed.painted(wall, EMPTY).search(KEPT_ANSWERS, effort=_EFFORT, watch=watch)
        watch.check()
        if found.verdict is not Verdict.UNIQUE:
            rivals[wall] = [rival for rival in found.answers if rival != answer]
    return rivals


def of_the_clues(solved: BeamzagBoard, needed_walls: int, watch: Watch) -> Metrics:
    """Return the clutter and the decoys. A route misses just one gem if it wins with a wall in that gem's place."""
    packed, gems = PackedBoard.of(solved), solved.holding(GEM)

    def verdict(gem: Cell, glyph: str) -> Verdict:
        found = packed.painted(gem, glyph).search(keep=0, effort=_EFFORT, watch=watch, settle=True)
        watch.check()
        return found.verdict

    lifted = {gem: verdict(gem, EMPTY) for gem in gems}
    shortened = [gem for gem in gems if lifted[gem] is Verdict.SHORTCUT and len(gems) > 1]
    return {
        "clutter": len(solved.holding(WALL)) - needed_walls + list(lifted.values()).count(Verdict.UNIQUE),
        "decoys": sum(verdict(gem, WALL) is Verdict.SHORTCUT for gem in shortened),
    }
