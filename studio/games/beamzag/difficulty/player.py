"""Solve a board as a player does, without looking at its answer.

The player takes the facts that can be seen at a glance, and sketches the obvious route. Where that fails, they heed
what it failed on and mend the sketch, until one wins or they give up.
"""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from studio.core.watch import Watch
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.difficulty import sketching
from studio.games.beamzag.difficulty.facts import learn_facts
from studio.games.beamzag.difficulty.knowledge import Knowledge
from studio.games.beamzag.difficulty.routes import Mend, Route, mend_of
from studio.games.beamzag.difficulty.sketching import NO_SKETCH, NOTHING, THE_TRAY, Player
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, WALL, Bytes

MOST_TRIES = 4  # that may fail on a fair board
_AT_ANY_PRICE = -1000  # for going over the tray, so that no other sketch is preferred to it


class Reasoning(NamedTuple):
    """How the player got on."""

    view: View
    known: Knowledge  # what was seen at a glance
    tries: list[Route]  # the sketches that failed
    mends: list[Mend]  # the idea that followed each of them, unless the player gave up there
    route: Route | None  # the sketch that won. It is None if the player gave up
    steps: int  # the work of sketching, which is the same on every machine

    @property
    def guesses(self) -> int:
        """The number of sketches that no failed try suggested. Giving up counts as one, since only a guess is left."""
        return sum(mend.rung == "trial" for mend in self.mends) + (self.route is None)


def solve_as_player(board: BeamzagBoard, watch: Watch) -> Reasoning:
    """Reason through a board that has exactly one answer. Any mirrors that are laid on it are ignored."""
    view = View.of(board)
    learn_facts(known := Knowledge(view.packed), counting=False)
    tries: list[Route] = []
    mends: list[Mend] = []
    steps = 0
    for route, steps in _sketches(known, watch):
        if route is None or (route.overlooked != NOTHING and len(tries) == MOST_TRIES):
            break
        if tries:
            mends.append(mend_of(tries, route))
        if route.overlooked == NOTHING:
            return Reasoning(view, known, tries, mends, route, steps)
        tries.append(route)
    return Reasoning(view, known, tries, mends, None, steps)


def sketch_round(known: Knowledge, blocked: Route) -> Route | None:
    """Return the obvious way round a try's wall, which takes too many mirrors.

    It keeps the try's order of gems, and crosses those that the try lit in the same direction.
    """
    reached = _before_the_wall(blocked)
    kept = [visit for order in blocked.orders for visit in order if visit[0] in reached]
    player = _player(known)._replace(tray_price=_AT_ANY_PRICE)
    for _ in range(MOST_TRIES):
        grid, figures = sketching.sketch(player)
        if figures[sketching.OVERLOOKED] != THE_TRAY:
            break
        route = Route.of(known, grid.tobytes(), THE_TRAY)
        same_order = [list(dict(order)) for order in route.orders] == [list(dict(order)) for order in blocked.orders]
        if same_order and all(visit in order for visit in kept for order in route.orders if visit[0] in dict(order)):
            return route
        player = player._replace(plans=np.append(player.plans, figures[sketching.PLAN]))
    return None


def sketch_across(known: Knowledge, gem: int, axis: int) -> Route | None:
    """Return the obvious route of a player who will cross a gem only along one axis, if they can think of any."""
    return next(_sketches(known, Watch(), gem, axis))[0]


def _sketches(known: Knowledge, watch: Watch, gem: int = 0, axis: int = 0) -> Iterator[tuple[Route | None, int]]:
    """Yield sketch after sketch, each the wiser for how the last one failed, with the work done so far.

    If a gem is given, every sketch crosses it along that axis alone.
    """
    player, steps = _player(known), 0
    if gem:
        player = player._replace(barred=2 * gem + (axis ^ AXIS))
        player.heeded[gem] = 1
    while True:
        watch.report("Reasoning through the board")
        watch.check()
        grid, figures = sketching.sketch(player)
        cost, overlooked, plan, spent = figures.tolist()
        steps += spent
        if cost == NO_SKETCH:
            yield None, steps
            return
        route = Route.of(known, grid.tobytes(), overlooked)
        if overlooked == THE_TRAY:
            player = player._replace(tray_price=player.tray_price + sketching.OVER_THE_TRAY_AGAIN)
        else:
            player.heeded[overlooked] = 1
        if not _meets_a_wall_early(known, route):
            yield route, steps
            player = player._replace(last=grid, plans=np.append(player.plans, plan))


def _player(known: Knowledge) -> Player:
    puzzle = known.packed.puzzle()._replace(grid=np.array(known.grid, np.uint8))
    heeded, no_plans = _heeded_at_once(known), np.zeros(0, np.int64)
    return Player(puzzle, int(known.is_odd), heeded, sketching.OVER_THE_TRAY, no_plans, puzzle.grid, NOTHING)


def _meets_a_wall_early(known: Knowledge, route: Route) -> bool:
    """Return whether the overlooked wall leaves most gems dark.

    A player sees that coming, and does not draw the try.
    """
    if route.overlooked in (NOTHING, THE_TRAY) or known.grid[route.overlooked] != WALL:
        return False
    return 2 * len(_before_the_wall(route).intersection(known.gems)) <= len(known.gems) - 1


def _before_the_wall(route: Route) -> set[int]:
    """Return the squares that a try's light reaches before the wall that it overlooks."""
    return {square for path in route.paths for square, _ in takewhile(lambda at: at[0] != route.overlooked, path)}


def _heeded_at_once(known: Knowledge) -> Bytes:
    """Return, by square, 1 for the edge and for each wall or gem that the facts have drawn the eye to."""
    heeded = _edge(len(known.grid) // known.width, known.width).copy()
    seen = [wall for fact in known.facts for wall in fact.walls]
    for line in known.lit:
        cells = known.cells_of(line)
        seen += [cells.start - cells.step, cells[-1] + cells.step]
    # Nobody passes the only gem by, nor one of the many that make up a picture.
    is_plain = not 1 < len(known.gems) <= known.packed.tray
    seen += [gem for gem in known.gems if is_plain or known.is_crossed(gem)]
    for square in seen:
        heeded[square] = 1
    return heeded


@cache
def _edge(height: int, width: int) -> Bytes:
    """Return, by square, 1 on the border of a grid."""
    return np.pad(np.zeros((height - 2, width - 2), np.uint8), 1, constant_values=1).ravel()
