"""Layouts to order: scatter a stock, then move pieces until the ladder solves it and it meets the order.

Moves are kept if they leave the layout no further from that. The pieces that the ladder cannot place move first.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf, prod
from random import Random
from typing import NamedTuple

from studio.core.errors import Refused
from studio.core.geometry import Cell
from studio.core.rating import GUESSES, Rating
from studio.core.recipe import Order, TooSmall
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.core.words import counted
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.model import MODEL
from studio.games.reflection.difficulty.rating import Appraisal
from studio.games.reflection.generator.givens import Givens
from studio.games.reflection.generator.layouts import LayoutJudge
from studio.games.reflection.generator.stock import check_room, random_warps, rest_of_stock
from studio.games.reflection.pieces import PIECES, WARP
from studio.games.reflection.week import OPTIONS

# In the work of a `LayoutJudge`, up to 8×8. It goes on for longer if none is sound yet, or one is near the band.
_BUDGET, _PERSISTENCE = 3000, 4
_NEAR = 0.1  # of its score
_FRESH_TRIES = 4  # sound layouts drawn afresh before any is reworked, for the sake of variety
_STALL = 40  # moves without progress, up to 10×10, after which the layout is drawn again
_CULPRITS_FIRST = 0.75  # of the moves. The rest move any piece, since a sound one may be what hides the others
_NO_THEME = 1000  # further from the order than any score is
# Left alone, most boards turn on the same deduction. So each order hopes for one, and passes over a few boards for it.
_HOPES, _PASSED_OVER = ("distance", "partner", "crossing", "count", "shared"), 4
_HIDING = 5  # pieces: the hidden one, and one on each side of it. Warps can stand in for two


def generate(order: Order, watch: Watch | None = None) -> tuple[ReflectionBoard, Rating]:
    if given := order.like or order.keep:
        order = replace(order, recipe=replace(order.recipe, size=given.size))
    order.check(MODEL, OPTIONS)
    check_room(order.recipe)
    random = Random(order.seed)
    search = LayoutSearch(order, _starts(order, random), LayoutJudge(watch or Watch()), random)
    if not (found := search.run(_BUDGET * max(1, prod(order.recipe.size) / 64) ** 1.5)):
        raise search.refusal()
    return found[0], found[1].rating()


Start = Callable[[], tuple[Givens, ReflectionBoard]]


def _starts(order: Order, random: Random) -> Start:
    """Return the function that begins each fresh attempt."""
    recipe, keep, like = order.recipe, order.keep, order.like
    assert isinstance(keep, ReflectionBoard | None) and isinstance(like, ReflectionBoard | None)
    fixed, given = frozenset(keep.holding(PIECES) if keep else ()), like or keep
    warps = given.holding(WARP) if given else recipe.options["warps"]
    if order.motif == "through_the_warp" and not warps:
        raise TooSmall('The motif "through_the_warp" needs warps, which the weekday table has switched off.')
    if order.motif == "hidden_piece" and recipe.options["pieces"] + 2 * bool(warps) < _HIDING:
        raise TooSmall(f'The motif "hidden_piece" needs {_HIDING} pieces.')

    def near_like() -> tuple[Givens, ReflectionBoard]:
        assert like
        givens = Givens(layout := ReflectionBoard(grid=like.grid, bounce=like.bounce), fixed, order.symmetry)
        for _ in range(random.choice((1, 1, 2))):
            layout = givens.moved(layout, (), random)
        return givens, layout

    def afresh() -> tuple[Givens, ReflectionBoard]:
        start = ReflectionBoard(grid=keep.grid, bounce=keep.bounce) if keep else random_warps(recipe, random)
        givens = Givens(start, fixed, order.symmetry)
        return givens, givens.filled(rest_of_stock(keep or start, recipe, random), random)

    return near_like if like else afresh


class _Standing(NamedTuple):
    distance: tuple[float, ...]  # from the order; less is nearer
    layout: ReflectionBoard
    culprits: frozenset[Cell] = frozenset()


@dataclass
class LayoutSearch:
    """Searches for a sound layout: one that is unique and, unless the order allows guessing, fair."""

    order: Order
    start: Start
    judge: LayoutJudge
    random: Random
    wanted: Callable[[Appraisal], bool] = lambda appraisal: True  # what else a layout must have
    near: bool = False
    scores: list[float] = field(default_factory=list)  # of the sound layouts so far
    with_room: bool = False  # whether any layout had room for the motif
    with_theme: bool = False  # whether any of those had the deduction and motif asked for
    objection: str = ""

    @property
    def _guessing(self) -> bool:
        return self.order.recipe.guessing or self.order.rung in GUESSES

    def run(self, budget: float) -> tuple[ReflectionBoard, Appraisal] | None:
        order, judge, (height, width) = self.order, self.judge, self.order.recipe.size
        hope = None if order.rung or order.motif or order.like or order.keep else self.random.choice(_HOPES)
        fitting: list[tuple[ReflectionBoard, Appraisal]] = []
        best, stalled, began = None, 0, judge.spent
        while judge.spent - began < budget * (
            _PERSISTENCE if not fitting and (self.near or (self.with_room and not self.scores)) else 1
        ):
            judge.watch.report(f"Generating a board: {len(self.scores):,} rated")
            if best is None:
                givens, layout = self.start()
            else:
                layout = givens.moved(
                    best.layout, best.culprits if self.random.random() < _CULPRITS_FIRST else (), self.random
                )
            standing, appraisal = self._standing(layout)
            if appraisal and not any(standing.distance):
                fitting.append((layout, appraisal))
                if hope in (None, appraisal.crux):
                    return fitting[-1]
                if len(fitting) > _PASSED_OVER:
                    break
                continue
            stalled = 0 if best is None or standing.distance < best.distance else stalled + 1
            if best is None or standing.distance <= best.distance:
                best = standing
            if stalled > _STALL * max(1, height * width / 100) ** 2 or (appraisal and len(self.scores) < _FRESH_TRIES):
                best = None
        by_crux = {found[1].crux: found for found in sorted(fitting, key=lambda found: found[1].metrics["interest"])}
        return self.random.choice(list(by_crux.values())) if fitting else None

    def _standing(self, layout: ReflectionBoard) -> tuple[_Standing, Appraisal | None]:
        if short := self.judge.shortfall(layout, self.order.motif):
            return _Standing((inf, inf, short), layout), None
        self.with_room = True
        if stuck := self.judge.needing_a_guess(layout):
            if not self._guessing:
                return _Standing((inf, len(stuck)), layout, stuck), None
            if (candidate := self.judge.trial(layout)).verdict is not Verdict.UNIQUE:
                return _Standing((inf, *self.judge.faults(candidate)), layout, candidate.culprits), None
        appraisal = self.judge.appraisal(layout)
        if appraisal.metrics["guesses"] and not self._guessing:  # the easiest moves first can end otherwise
            return _Standing((inf, 0), layout), None
        return _Standing((self._miss(layout, appraisal),), layout), appraisal

    def _miss(self, board: ReflectionBoard, appraisal: Appraisal) -> float:
        """Measure how far a sound layout is from the order. It is 0 if the layout will do."""
        order, (low, high) = self.order, self.order.recipe.band
        self.scores.append(score := MODEL.score(appraisal.metrics, order.weights))
        gap = max(low - score, score - high, 0)
        if (order.motif and order.motif not in appraisal.motifs) or (
            order.rung and not appraisal.depends_on(order.rung)
        ):
            # The rare deductions are the hard ones, so a harder layout is nearer to needing them.
            used = order.rung and appraisal.metrics[f"steps_{order.rung}"]
            return gap + _NO_THEME + (0 if used else 1 / (1 + appraisal.metrics["scarcity"]))
        if not self.wanted(appraisal):
            return gap + _NO_THEME
        self.with_theme = True
        self.near |= 0 < gap <= _NEAR * abs(score)
        if not gap and order.like and board.identity == order.like.identity:
            return inf
        if not gap and order.objection and (objection := order.objection(board)):
            self.objection = objection
            return inf
        return gap

    def refusal(self) -> Refused:
        order, (height, width), (low, high) = self.order, self.order.recipe.size, self.order.recipe.band
        kind = f"{height}×{width} layout of {counted(order.recipe.options['pieces'], 'piece')}"
        if order.symmetry:
            kind += f" with {order.symmetry} symmetry"
        if order.keep:
            kind += " round the given ones"
        needs = [f'needs the deduction "{order.rung}"'] if order.rung else []
        if order.motif:
            needs.append(f'turns on the motif "{order.motif}"')
        if not self.scores and not order.motif:
            sound, ways_out = ("unique", "") if self._guessing else ("fair", ", or allow guessing")
            return Refused(f"No {sound} {kind} was found. Use fewer pieces or a larger grid{ways_out}.")
        if self.objection:
            return Refused(f"No new {kind} was found in the band: {self.objection}.")
        if not self.with_theme:
            return TooSmall(f"No {kind} was found that {' and '.join(needs)}.")
        return Refused(
            f"No {kind} was found that {' and '.join([f'scores from {low:.1f} to {high:.1f}', *needs])}. "
            f"Those found score from {min(self.scores):.1f} to {max(self.scores):.1f}."
        )
