"""Make a fair, unique board to order: plant a route, paint out its rivals, and mutate toward the band."""

from enum import IntEnum, auto
from random import Random
from typing import NamedTuple

from studio.core.board import Piece
from studio.core.errors import Refused
from studio.core.rating import GUESSES, Rating
from studio.core.recipe import Order
from studio.core.watch import Watch
from studio.games.beamzag.board import WALL, BeamzagBoard
from studio.games.beamzag.difficulty.model import EFFORTS, MODEL
from studio.games.beamzag.difficulty.provable import has_short_proofs
from studio.games.beamzag.difficulty.rating import Appraisal
from studio.games.beamzag.generator import orders, taste
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Draft, Drafter
from studio.games.beamzag.generator.fairness import appraised, made_fair
from studio.games.beamzag.generator.mutation import mutated
from studio.games.beamzag.generator.taste import Opening, Strictness

# Work is counted in steps of the search, as `Drafter.spent` is.
_BUDGET_PER_MIRROR = 12_000_000
_PATIENCE = 3  # times the budget, for a theme or a picture that has a route, or once a board has come close to the band
_CLOSE = 0.1  # of its score
_RATING_COST, _OBJECTION_COST = 6_000, 10_000  # for each mirror, and once
_FEWEST_TRIES = 12  # however dear they are
# Strictness gives way after so many tries or steps without a board, or so many boards that the order turned down.
_SETBACKS, _SETBACK_STEPS, _MISSES = 40, 3_000_000, 25
_MISSES_AN_AIM = 4
_MISSES_FOR_A_VARIANT = 12  # after which any turn pattern will do, since the band may have no room for that one
_FRESH_MISSES = 4  # after which two tries in three mutate the board nearest the band
_MISSES_PER_CLIMB = 20  # after which that board is given up, since it may lead nowhere
_MISSES_FOR_THE_CRUX = 40  # after which the deduction of a theme need not be the board's hardest
_BLANKS_A_PATTERN, _PATIENCE_IN_TURN = 4, 8  # a pattern whose turn it is gets that many times more
_OBJECTIONS_PER_IDLE_WALL, _MOST_IDLE = 10, 3
_PROVED_TRAYS = range(3, 8)  # facts always settle a smaller tray, and seldom a larger one
# After so many, it aims for another way in. Few boards with open gems have short proofs.
_SPARES_FOR_AN_OPEN_BOARD = 12
# After so many steps a board will do although its hints are no proofs. A theme makes each board dearer already.
_STEPS_FOR_PROOFS, _STEPS_FOR_PROOFS_OF_A_THEME = 60_000_000, 10_000_000


class _Spare(NamedTuple):
    """A board that meets the order, but whose first hints have no short proofs."""

    appraisal: Appraisal
    strictness: Strictness
    spent: int


class Stage(IntEnum):
    """The conditions, in the order that a candidate meets them."""

    ROUTE = auto()
    UNIQUE = auto()
    FAIR = auto()
    OBJECTION = auto()
    THEME = auto()
    BAND = auto()


def generate(order: Order, watch: Watch | None = None) -> tuple[BeamzagBoard, Rating]:
    return _Generation(orders.checked(order), watch or Watch()).run()


class _Generation:
    def __init__(self, order: Order, watch: Watch) -> None:
        self.order, self.watch, self.random = order, watch, Random(order.seed)
        self.givens, self.like = orders.givens(order), orders.parent(order, watch)
        self.drafter = Drafter(self.random, watch)
        self.paired_gems = bool(order.symmetry and order.symmetric_gems)
        self.theme = order.motif or order.rung
        # A picture seldom has short proofs.
        self._wants_proofs = not (order.score_only or order.keep) and self.givens.tray in _PROVED_TRAYS
        self.strictness = Strictness.FULL
        self.tries = self.misses = self.objections = 0
        self.aim = self._new_aim()
        self.blanks = 0  # tries in a row that gave no draft
        self.progress = 0, 0  # the tries and steps at the last good board or concession
        self.stuck_at = Stage.ROUTE  # the furthest that any candidate got
        self.objection, self.was_objected_to = "", False
        self.scores: list[float] = []
        self.near: BeamzagBoard | None = None
        self.gap = 0.0  # from the band to the score of `near`: negative if that is too easy
        self.patient = bool(order.rung or order.motif)

    def run(self) -> tuple[BeamzagBoard, Rating]:
        budget = _BUDGET_PER_MIRROR * max(self.givens.tray, 5)
        spares: list[_Spare] = []
        while self.drafter.spent < budget * (_PATIENCE if self.patient else 1) or self.tries < _FEWEST_TRIES:
            self.watch.report(f"Generating a board: {self.tries:,} tried")
            self.tries += 1
            if not (appraisal := self._candidate()):
                if self._is_stalled():
                    self._concede()
            elif not self._meets_the_order(appraisal):
                self._missed(keep_aim=bool(spares))
            elif self._explains_itself(appraisal):
                return self._rated(appraisal)
            else:
                spares.append(_Spare(appraisal, self.strictness, self.drafter.spent))
                self.progress = self.tries, self.drafter.spent
                if len(spares) >= _SPARES_FOR_AN_OPEN_BOARD and self.aim.opening is Opening.OPEN:
                    self.aim = self.aim._replace(opening=Opening.END)
            if spares and self._should_settle_for(spares[0]):
                break
        if spares:
            return self._rated(spares[0].appraisal)
        raise Refused(self._refusal())

    def _explains_itself(self, appraisal: Appraisal) -> bool:
        """Return whether a board's hints are short proofs, or need not be."""
        return not self._wants_proofs or bool(appraisal.reasoning.guesses) or has_short_proofs(appraisal.reasoning)

    def _should_settle_for(self, spare: _Spare) -> bool:
        """Return whether the search for proofs has cost too much, or could go on only with poorer boards."""
        is_dear = self.drafter.spent - spare.spent > (_STEPS_FOR_PROOFS_OF_A_THEME if self.theme else _STEPS_FOR_PROOFS)
        return is_dear or self.strictness > max(spare.strictness, Strictness.ANY_SHAPE)

    def _rated(self, appraisal: Appraisal) -> tuple[BeamzagBoard, Rating]:
        return appraisal.board, appraisal.weighable(self.order.weights) if self.order.score_only else appraisal.rating

    def _new_aim(self) -> taste.Aim:
        variant = self.order.variant if self.misses < _MISSES_FOR_A_VARIANT and not self.strictness else None
        return taste.aim(self.givens, self.random, self.theme, self.paired_gems, self._wants_proofs, variant)

    def _is_stalled(self) -> bool:
        """Return whether too long has passed with no progress. Routes round a picture are rare, and get longer."""
        times, (tries, spent) = _PATIENCE if self.order.keep else 1, self.progress
        return self.tries - tries >= times * _SETBACKS or self.drafter.spent - spent >= times * _SETBACK_STEPS

    def _concede(self) -> None:
        self.strictness = Strictness(min(self.strictness + 1, max(Strictness)))
        self.progress = self.tries, self.drafter.spent
        if self.strictness > Strictness.ANY_WAYS:
            self.aim = self._new_aim()

    def _missed(self, keep_aim: bool) -> None:
        """Note a board that met the aim but not the order, and perhaps draw another aim.

        An aim that has met the order before is kept, or those whose boards are easiest to prove would take over.
        """
        self.misses += 1
        self.progress = self.tries, self.drafter.spent
        # A plain turn pattern misses a high band more often than not, and would die out if it were dropped at once.
        is_stale = not keep_aim and (not self.misses % _MISSES_AN_AIM or self.stuck_at is not Stage.BAND)
        if is_stale or self.was_objected_to:
            self.aim = self._new_aim()
        self.near = self.near if self.misses % _MISSES_PER_CLIMB else None
        # A rare theme is no reason for a poorer board.
        if not self.misses % (_MISSES * (8 if self.order.rung or self.order.motif else 1)):
            self._concede()

    def _candidate(self) -> Appraisal | None:
        """Try once for a unique board that suits the aim, and is fair if it must be."""
        givens, strictness = self.givens, self.strictness
        parent = self.like or (self.near if self.misses >= _FRESH_MISSES and self.tries % 3 else None)
        start: list[Piece] = []
        if parent:
            route, start = mutated(self.drafter, givens, parent, strictness if self.like else 0)
        else:
            shape = taste.shape(givens, self.aim, strictness, self.random)
            route = self.drafter.route(givens, shape, taste.routes_compared(givens, strictness))
            if route and self.aim.opening is Opening.END and strictness < Strictness.ANY_WAYS:
                route = route.reversed() if self.random.random() < 0.5 else route
                start = taste.opening_wall(givens, route)
        if not route:
            return None
        self.stuck_at = max(self.stuck_at, Stage.UNIQUE)
        self.patient |= bool(self.order.keep)
        style = self._style()
        draft = self.drafter.painted(
            givens,
            route,
            style._replace(first_gems=0) if parent else style,
            start,
            taste.giveaways(givens, route, self.aim, strictness),
        )
        self._note_the_draft(draft)
        if not draft or taste.falls_short(givens, draft, self.aim, strictness) or not self._topped_up(draft, style):
            return None
        if not parent and taste.lacks_its_opening(givens, draft, self.aim, strictness):
            return None
        if (parent and draft.board().grid == parent.grid) or taste.misses_its_twist(draft, self.aim, strictness):
            return None
        self.stuck_at = max(self.stuck_at, Stage.FAIR)
        if (appraisal := self._solved_well(draft, style)) or parent or any(givens.ports):
            return appraisal
        # With laser and socket swapped the board is still unique, but a player sketches it quite differently.
        return self._solved_well(draft._replace(route=draft.route.reversed()), style)

    def _solved_well(self, draft: Draft, style: Style) -> Appraisal | None:
        """Return a draft's appraisal if the player's way through it is fair, where it must be, and suits the aim."""
        givens, strictness = self.givens, self.strictness
        appraisal: Appraisal | None
        if self.order.recipe.guessing or self.order.rung in GUESSES:
            appraisal = appraised(self.drafter, draft)
        else:
            appraisal = made_fair(self.drafter, draft, style, taste.clues_for_fairness(givens, strictness))
        return None if not appraisal or taste.solves_dully(appraisal, self.aim, strictness) else appraisal

    def _note_the_draft(self, draft: Draft | None) -> None:
        """Count the tries that gave no draft, and after too many change the turn pattern, which may have no detour."""
        self.blanks = 0 if draft else self.blanks + 1
        if self.aim.detour and self.blanks >= _BLANKS_A_PATTERN * (_PATIENCE_IN_TURN if self.aim.is_in_turn else 1):
            shape = taste.with_new_turns(self.givens, self.aim.shape, self.random, self.theme, detour=True)
            self.aim, self.blanks = self.aim._replace(shape=shape, is_in_turn=False), 0

    def _style(self) -> Style:
        wishes, style = (
            self.order.wishes,
            taste.style(self.givens, self.aim, self.strictness, self.random, self.paired_gems),
        )
        return style._replace(
            most_gems=wishes.get("gems", style.most_gems),
            most_walls=wishes.get("walls", style.most_walls),
            # Twins have short proofs only where a glance shows most of their lines.
            plain_gems=self._wants_proofs and len(self.givens.ports) > 2,
        )

    def _topped_up(self, draft: Draft, style: Style) -> bool:
        """Add the clues that are wished for but not needed. False if they have no room."""
        wishes, loose = self.order.wishes, self.strictness >= Strictness.MORE_CLUES
        gems = wishes.get("gems", 1 if loose else taste.least_gems(self.givens))
        walls = wishes.get("walls", orders.SYMMETRIC_WALLS if self.order.symmetry else 0)
        if not self.drafter.top_up(draft, style, gems, walls):
            return False
        # Small boards run out. A wall that nothing needs makes a new one, and gives less away than a gem would.
        for _ in range(self.random.randint(0, min(self.objections // _OBJECTIONS_PER_IDLE_WALL, _MOST_IDLE))):
            self.drafter.add_idle(draft, style._replace(most_walls=wishes.get("walls", draft.walls + 2)), WALL)
        if self.strictness >= Strictness.IDLE_CLUES and self.misses and self.gap >= 0:
            for _ in range(self.random.randint(0, _MOST_IDLE + min(int(self.gap), self.givens.tray))):
                self.drafter.add_idle(draft, style)
        return True

    def _meets_the_order(self, appraisal: Appraisal) -> bool:
        order, board = self.order, appraisal.board
        self.stuck_at = max(self.stuck_at, Stage.OBJECTION)
        objection = order.objection(board) if order.objection else None
        self.was_objected_to = bool(objection)
        if objection:
            self.objection, self.objections = objection, self.objections + 1
            self.drafter.spent += _OBJECTION_COST
            return False
        self.stuck_at = max(self.stuck_at, Stage.THEME)
        self.drafter.spent += _RATING_COST * board.tray
        if not self._needs_the_rung(appraisal) or (order.motif and not self._turns_on_the_motif(appraisal.rating)):
            return False
        self.stuck_at = Stage.BAND
        rating = appraisal.weighable(order.weights)
        score, band = MODEL.score(rating.metrics, order.weights), order.recipe.band
        if band.holds(score):
            return True
        self.scores.append(score)
        gap = score - (band.low if score < band.low else band.high)
        self.patient |= abs(gap) <= _CLOSE * abs(score)
        if not self.near or abs(gap) < abs(self.gap):
            self.near, self.gap = board, gap
        return False

    def _needs_the_rung(self, appraisal: Appraisal) -> bool:
        """Return whether the deduction that was asked for is the board's crux or, after many misses, any step."""
        if not (rung := self.order.rung):
            return True
        rungs = appraisal.outline.rungs()
        return rung in rungs and (rung == max(rungs, key=EFFORTS.__getitem__) or self.misses >= _MISSES_FOR_THE_CRUX)

    def _turns_on_the_motif(self, rating: Rating) -> bool:
        """Return whether the board has the motif that was asked for, and not by the chance of an idle clue."""
        asked_for_clues = self.order.keep or self.order.symmetry or self.order.wishes
        is_lean = asked_for_clues or self.strictness >= Strictness.MORE_CLUES or not rating.metrics["clutter"]
        return self.order.motif in rating.motifs and bool(is_lean)

    def _refusal(self) -> str:
        order, tried = self.order, f"in {self.tries:,} tries"
        boards = orders.described(order)
        if self.stuck_at is Stage.BAND:
            low, high = order.recipe.band
            return (
                f"The band of {low:g} to {high:g} cannot be met: {tried}, the {boards} scored "
                f"{min(self.scores):.1f} to {max(self.scores):.1f} and none fell in it. Move or widen the band."
            )
        if self.stuck_at is Stage.THEME:
            return f"None of the {boards} depended on {orders.theme(order)} {tried}."
        if self.stuck_at is Stage.OBJECTION:
            return f"None of the {boards} would do {tried}: {self.objection}."
        if self.stuck_at is Stage.FAIR:
            return f"None of the {boards} could be solved without a guess {tried}. Allow guessing, or more clues."
        if order.keep and self.stuck_at is Stage.ROUTE:
            return f"None of the {boards} had a route {tried}. Try more mirrors, or keep fewer gems and walls."
        problem = "had room for a route" if self.stuck_at is Stage.ROUTE else "could be made unique"
        remedy = f"Change the {orders.wished(order)}, or try" if order.wishes else "Try"
        return f"None of the {boards} {problem} {tried}. {remedy} a larger grid or fewer mirrors."
