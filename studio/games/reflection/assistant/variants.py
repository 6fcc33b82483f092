"""Unique layouts one move away that are harder, or easier."""

from dataclasses import replace

from studio.core.game import Change, Request
from studio.core.verdict import Verdict
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.model import MODEL
from studio.games.reflection.difficulty.rating import rate
from studio.games.reflection.generator.layouts import MOST_OFFERS, LayoutJudge, change, one_move_from

_BUDGET = 3000  # in the work of a `LayoutJudge`


def variants(board: ReflectionBoard, request: Request, harder: bool) -> list[Change]:
    """List harder or easier layouts one move away: the fair ones first, and then by the change of score."""
    rating = rate(board, request.watch)
    start = replace(board.with_answer(rating.answer), fixed_stock=None)
    score, judge = MODEL.score(rating.metrics, request.weights), LayoutJudge(request.watch)
    ranks: dict[ReflectionBoard, tuple[bool, float]] = {}
    for layout in one_move_from(start, (), request.locked):
        if judge.spent >= _BUDGET:
            break
        request.watch.report("Rating nearby layouts", judge.spent / _BUDGET)
        kept = all(layout[cell] == board[cell] for cell in request.locked)
        if kept and (not judge.needing_a_guess(layout) or judge.trial(layout).verdict is Verdict.UNIQUE):
            metrics = judge.appraisal(layout).metrics
            if (gain := (MODEL.score(metrics, request.weights) - score) * (1 if harder else -1)) > 0:
                ranks[layout] = not metrics["guesses"], gain
    best = sorted(ranks, key=ranks.__getitem__, reverse=True)[:MOST_OFFERS]
    return [change(board.with_answer(rating.answer), layout, fair=ranks[layout][0]) for layout in best]
