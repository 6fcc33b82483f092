"""Make a unique board to order: plant a route, paint out its rivals, and steer toward the band."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from random import Random
from typing import NamedTuple

from studio.core.errors import Refused
from studio.core.rating import Rating
from studio.core.recipe import Order
from studio.core.watch import Watch
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.rating import appraise, completed
from studio.games.beamzag.generator.clues import Clues, Painter
from studio.games.beamzag.generator.orders import check, described, wished
from studio.games.beamzag.generator.routes import Route, plant

# Work is counted in steps of the search, never in seconds, so that an order gives the same result everywhere.
_BUDGET_PER_MIRROR = 12_000_000
_PATIENCE = 3  # times the budget, for a rare deduction or once a board has come close to the band
_CLOSE = 0.1  # of its score
_PLANTING_COST, _RATING_COST, _TRIAL_COST = 4_000, 36_000, 30_000  # for each mirror, mirror and try
_FEWEST_TRIES = 12  # however dear they are
_ROUTES_COMPARED = 6  # at first; taste gives way as tries fail
_CHOOSY_TRIES = 6
_TRIES_PER_CONCESSION = 12
_TRIES_PER_CLIMB = 75  # after which the nearest board is given up, since its route may lead nowhere
_EASING = 0.7  # of the tries that rework a board that is too hard
_MOST_IDLE = 3
_GLYPHS = {"gems": GEM, "walls": WALL}


class Stage(IntEnum):
    """The conditions, in the order that a candidate meets them."""

    ROUTE = auto()
    UNIQUE = auto()
    OBJECTION = auto()
    RUNG = auto()
    BAND = auto()


class Near(NamedTuple):
    """The candidate closest to the band so far."""

    gap: float  # negative if it is too easy
    route: Route
    clues: Clues


def generate(order: Order, watch: Watch | None = None) -> tuple[BeamzagBoard, Rating]:
    check(order)
    return _Generation(order, watch or Watch(), Random(order.seed)).run()


@dataclass
class _Generation:
    order: Order
    watch: Watch
    random: Random
    tries: int = 0
    spent: int = 0
    stuck_at: Stage = Stage.ROUTE  # the furthest that any candidate got
    objection: str = ""
    scores: list[float] = field(default_factory=list)
    near: Near | None = None
    came_close: bool = False

    @property
    def tray(self) -> int:
        return self.order.recipe.options["mirrors"]

    def run(self) -> tuple[BeamzagBoard, Rating]:
        budget = _BUDGET_PER_MIRROR * max(self.tray, 5)
        while (
            self.spent < budget * (_PATIENCE if self.came_close or self.order.rung else 1) or self.tries < _FEWEST_TRIES
        ):
            self.watch.check()
            self.watch.report(f"Generating a board: {self.tries:,} tried")
            if found := self._try():
                return found
            self.tries += 1
            self.near = self.near if self.tries % _TRIES_PER_CLIMB else None
        raise Refused(self._refusal())

    def _try(self) -> tuple[BeamzagBoard, Rating] | None:
        # Two tries in three rework the nearest board, once fresh ones have had their chance.
        near = self.near if self.tries > _CHOOSY_TRIES and self.tries % 3 else None
        route = near.route if near else self._route()
        if not route:
            return None
        self.stuck_at = max(self.stuck_at, Stage.UNIQUE)
        counts = {_GLYPHS[name]: count for name, count in self.order.wishes.items()}
        painter = Painter(self.order.recipe.size, route, counts, self.random, self.watch)
        clues = self._clues(painter, near)
        self.spent += painter.spent
        if not clues or self._too_bare(clues):
            return None
        board = BeamzagBoard(grid=painter.grid(clues), tray=self.tray, beams=route.beams)
        return self._judge(board, route, clues)

    def _route(self) -> Route | None:
        size, lasers = self.order.recipe.size, self.order.recipe.options["lasers"]
        # Two mirrors give too few routes to be choosy among.
        compared = max(min(_ROUTES_COMPARED, 3 * self.tray - 4) - self.tries // _TRIES_PER_CONCESSION, 1)
        self.spent += compared * self.tray * _PLANTING_COST
        routes = [route for _ in range(compared) if (route := plant(size, self.tray, lasers, self.random))]
        room = self.tray + self.order.wishes.get("gems", 1), size[0] * size[1] - self.order.wishes.get("walls", 0)
        fitting = [route for route in routes if room[0] <= len(route.cells) <= room[1]]
        if self.tries < _TRIES_PER_CONCESSION:
            fitting = [route for route in fitting if all(route.own_cells())]
        return max(fitting, key=lambda route: route.appeal(size), default=None)

    def _too_bare(self, clues: Clues) -> bool:
        bare = WALL not in clues.values() or len(clues) < self.tray
        return bare and self.tries < self.tray // 2 and not self.order.wishes

    def _clues(self, painter: Painter, near: Near | None) -> Clues | None:
        """Idle clues are a late resort. They make a board easier, or unlike those that were objected to."""
        concessions = self.tries // _TRIES_PER_CONCESSION
        if near and near.gap > 0 and self.tries > 2 * _CHOOSY_TRIES and self.random.random() < _EASING:
            count = self.random.randint(1, 1 + min(int(near.gap), self.tray))
            if eased := painter.eased(near.clues, count):
                return eased
        idle = self.random.randint(0, min(concessions, _MOST_IDLE)) if self.objection else 0
        return painter.paint(painter.loosened(near.clues) if near else painter.first_gems(), idle)

    def _judge(self, board: BeamzagBoard, route: Route, clues: Clues) -> tuple[BeamzagBoard, Rating] | None:
        order = self.order
        self.stuck_at = max(self.stuck_at, Stage.OBJECTION)
        if order.objection and (objection := order.objection(board)):
            self.objection = objection
            return None
        rating = appraise(board, self.watch)
        if order.weights and not order.weights.keys() <= rating.metrics.keys():
            rating = completed(board, rating, self.watch)
        self.spent += _RATING_COST * self.tray + _TRIAL_COST * int(rating.metrics["refutation_effort"])
        self.stuck_at = max(self.stuck_at, Stage.RUNG)
        if order.rung and not rating.metrics[f"steps_{order.rung}"]:
            return None
        self.stuck_at = Stage.BAND
        score, band = MODEL.score(rating.metrics, order.weights), order.recipe.band
        if band.holds(score):
            return board, completed(board, rating, self.watch)
        self.scores.append(score)
        gap = score - (band.low if score < band.low else band.high)
        self.came_close |= abs(gap) <= _CLOSE * abs(score)
        if not self.near or abs(gap) < abs(self.near.gap):
            self.near = Near(gap, route, clues)
        return None

    def _refusal(self) -> str:
        order, tried = self.order, f"in {self.tries:,} tries"
        boards = described(order)
        if self.stuck_at is Stage.BAND:
            low, high = order.recipe.band
            return (
                f"The band of {low:g} to {high:g} cannot be met: {tried}, the {boards} scored "
                f"{min(self.scores):.1f} to {max(self.scores):.1f} and none fell in it. Move or widen the band."
            )
        if self.stuck_at is Stage.RUNG and order.rung:
            return f'None of the {boards} needed the deduction "{order.rung}" ({MODEL.rungs[order.rung]}) {tried}.'
        if self.stuck_at is Stage.OBJECTION:
            return f"None of the {boards} would do {tried}: {self.objection}."
        problem = "had room for a route" if self.stuck_at is Stage.ROUTE else "could be made unique"
        remedy = f"Change the {wished(order)}, or try" if order.wishes else "Try"
        return f"None of the {boards} {problem} {tried}. {remedy} a larger grid or fewer mirrors."
