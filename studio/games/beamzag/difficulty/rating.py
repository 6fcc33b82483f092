"""Rate a Beamzag board: solve it as a player does, measure what that took, and weigh the measures."""

from dataclasses import replace
from functools import cached_property

from studio.core.rating import LazySequence, Rating, Weights, answer_to_rate
from studio.core.watch import Watch
from studio.games.beamzag.board import WALL, BeamzagBoard
from studio.games.beamzag.difficulty import metrics as measure
from studio.games.beamzag.difficulty import steps
from studio.games.beamzag.difficulty.hints import hints
from studio.games.beamzag.difficulty.model import MODEL, interest
from studio.games.beamzag.difficulty.motifs import motifs_of
from studio.games.beamzag.difficulty.outline import Outline, outline_of
from studio.games.beamzag.difficulty.player import solve_as_player
from studio.games.beamzag.difficulty.routes import Route
from studio.games.beamzag.solver.solving import solve


def rate(board: BeamzagBoard, watch: Watch | None = None) -> Rating:
    watch = watch or Watch()
    return Appraisal(board.with_answer(answer_to_rate(solve(board, watch=watch), watch)), watch).rating


def is_fair(solved: BeamzagBoard, watch: Watch | None = None) -> bool:
    """Return whether a unique board needs no guess."""
    return not solve_as_player(solved, watch or Watch()).guesses


class Appraisal:
    """The rating of a unique board with its answer laid, worked out only as far as it is asked for.

    The generator turns most boards down on their tries or their score, which cost least.
    """

    def __init__(self, solved: BeamzagBoard, watch: Watch) -> None:
        self.board, self._watch = solved, watch
        self.reasoning = solve_as_player(solved, watch)

    @cached_property
    def route(self) -> Route:
        """The answer. It is the player's own, unless the player gave up."""
        view, known = self.reasoning.view, self.reasoning.known
        if self.reasoning.route:
            return self.reasoning.route
        grid = bytearray(view.packed.squares)
        for row, column, glyph in self.board.answer:
            grid[view.square((row, column))] = ord(view.back.inverse.glyphs(glyph))
        return Route.of(known, bytes(grid))

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.reasoning, self.route)

    @cached_property
    def scored(self) -> Rating:
        """A rating with the score and the steps. It lacks the motifs, the interest and the metrics that cost most."""
        metrics = measure.of_the_solve(self.board, self.reasoning, self.route)
        told = LazySequence(lambda: steps.walkthrough(self.outline))
        hinted = LazySequence(lambda: hints(self.outline))
        return Rating(MODEL.score(metrics), told, metrics, self.board.answer, hints=hinted)

    def weighable(self, weights: Weights | None) -> Rating:
        """Return the cheapest rating that has every metric of some weights."""
        return self.scored if (weights or {}).keys() <= self.scored.metrics.keys() else self.rating

    @cached_property
    def rating(self) -> Rating:
        rivals = measure.past_walls(self.board, self._watch)
        metrics = {
            **self.scored.metrics,
            **measure.of_the_steps(self.outline.rungs()),
            **measure.of_the_clues(self.board, len(rivals), self._watch),
        }
        motifs = motifs_of(self.board, metrics, rivals)
        metrics["interest"] = interest(metrics, idle_walls=len(self.board.holding(WALL)) - len(rivals))
        return replace(self.scored, metrics={name: metrics[name] for name in MODEL.metrics}, motifs=motifs)
